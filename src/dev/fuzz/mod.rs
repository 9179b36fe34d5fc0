//! Takes any bytes as one kind of input. Two targets only read it, which is quick, and the rest go on
//! to simulate and draw whatever opens. `tools/fuzz` and a seeded test both call them.

mod instances;
pub(crate) mod seeds;
mod sources;
mod templates;
#[cfg(test)]
mod tests;

use std::{
    cell::Cell,
    path::Path,
    sync::{Arc, LazyLock},
};

pub use self::seeds::seeds;
use self::templates::{LAB, patched_lab};
use crate::{
    document::{Loaded, Source, inputs::InputKind},
    files::{Files, MemoryFiles},
    game::{camera::Moment, message::Message},
    level::body::Film,
    render::{Canvas, Renderer},
    session::{
        Observer, Session, Trust,
        setup::{Opened, Setup},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Target {
    /// A byte that picks one `.oni` of a loaded level, and that file's bytes.
    Instance,
    /// Likewise, one file of a folder of text.
    Source,
    /// A file's name, a line end, and its bytes; likewise `Xml` and `Mesh`.
    Container,
    /// Patches to the fields of the lab's instances, ten bytes each.
    Template,
    /// One of the test body's files, named as for `Container`, among the rest of them.
    Body,
    /// A film as the game saves one.
    Film,
    Xml,
    Mesh,
    Script,
    Console,
}

pub const TARGETS: &[Target] = <Target as strum::VariantArray>::VARIANTS;
/// A line's statements and ticks together, so that a long `sleep` is not taken for a hang.
const STEPS_PER_LINE: usize = 12;
const LINES: usize = 40;
/// Each is tried, whether or not the one before it failed.
const EXERCISE: &str = r#"chr_all_active = 1; ob_show_debug = 1; chr_debug_sphere = 1; ai2_showgrids = 1; ai2_showdynamicgrids = 1; ai2_showpaths = 1; show_flags = 1
    ai2_comehere
    door_open 1
    env_anim 101 200
    chr_teleport 0 86
    sim_explode 900 10 340 100 2
    sim_play 10 "forward jump fire1"
    sim_why 147
    sim_fit 147
    prop_rigid 147
    prop_bake 147 take 3
    sim_step 3
    sim_export "out""#;

/// Likewise. Each line has only a few ticks, so scripts and films hold the keys.
const ACTING: &str = r#"chr_main_class dummy; chr_set_class 1 dummy; chr_location 1 0 0 9; chr_lock_active kicker
chr_debug_sphere = 1; sim_show_consoles = 1; show_triggers = 1; sim_show_glass = 1
chr_holdkey 0 forward 9; chr_holdkey kicker crouch 99; sleep 12
chr_holdkey 0 jump 1; sleep 12
fall_back; ai2_kill kicker; sleep 12
sim_respawn; playback 0 dummy_hop interp 3; sleep 12
sim_reset; chr_main_class dummy; goto 0 0 47; sim_look 180; chr_holdkey 0 action 1
sleep 12
goto 40 0 0; sleep 12
sim_why; sim_why console 1; sim_why laser 1; sim_break"#;

thread_local! {
/// Preparing the lab for drawing takes longer than most inputs do.
 static RENDERER: Cell<Renderer> = Cell::default();
}

/// Stops a line once it has had its share of statements and ticks.
struct Budget(usize);

impl Observer for Budget {
    fn hear(&mut self, _: Message) {}

    fn wants_more(&mut self) -> bool {
        self.0 = self.0.saturating_sub(1);
        self.0 > 0
    }
}

/// Returns whether the input opened. Anything but a panic or a hang is a pass.
pub fn run(target: Target, input: &[u8]) -> bool {
    match target {
        Target::Instance => instances::read(input).is_some(),
        Target::Source => sources::read(input).is_some(),
        _ => open(target, input).is_some_and(|opened| play(target, input, &opened)),
    }
}

fn play(target: Target, input: &[u8], opened: &Opened) -> bool {
    let mut session = Session::new(opened);
    if target == Target::Film {
        return measure(&session, input);
    }
    session.display_mut().renderer = RENDERER.take();
    let lines = match target {
        Target::Console => String::from_utf8_lossy(input),
        Target::Body => format!("{ACTING}\n{}", line_to_play(input)).into(),
        _ => EXERCISE.into(),
    };

    for line in lines.lines().take(LINES) {
        session.enqueue("fuzz", line, Trust::Stranger);
        session.run_until_idle(&mut Budget(STEPS_PER_LINE));
        session.stop_queue();
    }
    for _ in 0..3 {
        session.tick(Default::default(), &mut Budget(1));
    }
    let camera = session.game().camera(Moment::NOW);
    session.draw(&mut Canvas::new(64, 36), None, camera, Moment::NOW, Default::default());
    RENDERER.set(std::mem::take(&mut session.display_mut().renderer));
    serde_json::to_string(&session.state()).expect("the state as JSON");
    // `check` takes as long as a hundred runs without it.
    if target != Target::Console && input.iter().fold(0, |sum, byte| sum ^ byte) % 64 == 7 {
        crate::check::check(session.game(), None);
    }
    session.game().scripts().program.errors.is_empty()
        && (target != Target::Console || session.tally().lines_failed == 0)
}

/// The line that plays the file itself, if it is a TRAM.
fn line_to_play(input: &[u8]) -> String {
    let name = input.split(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_').next();
    format!("chr_animate 0 \"{}\" 9 2; sleep 12", String::from_utf8_lossy(name.unwrap_or_default()))
}

/// A film may last for hours, so only its start is played.
fn measure(session: &Session, input: &[u8]) -> bool {
    let Ok(film) = Film::from_saved("fuzz", input) else { return false };
    session.game().measure(Arc::new(Film { ticks: film.ticks.min(200), ..film }));
    true
}

/// Its files are in memory, so no input can touch the disk.
fn open(target: Target, input: &[u8]) -> Option<Opened> {
    static PLAIN: LazyLock<Loaded> = LazyLock::new(|| {
        Loaded::open(&Files::new(MemoryFiles::new()), &Source::default()).expect("the lab")
    });
    static BODY: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(seeds::body_files);
    let memory = MemoryFiles::new();
    let files = Files::new(memory.clone());
    let lab = |level| Opened::made_of(Loaded::made_of(files.clone(), level, PLAIN.program.clone()));
    let mut source = Source::default();
    match target {
        Target::Console | Target::Film => return Some(lab(PLAIN.level.clone())),
        Target::Template => return Some(lab(Arc::new(patched_lab(input)?))),
        Target::Script => {
            memory.insert("fuzz.bsl", input);
            source.scripts = Some("fuzz.bsl".into());
        }
        _ => {
            let (name, bytes) = input.split_at(input.iter().position(|&byte| byte == b'\n')?);
            let name = String::from_utf8_lossy(name).replace(['/', '\\', ':', '"'], "_");
            let file = Path::new(&name).to_owned();
            if target == Target::Body {
                let folder = Path::new("body");
                BODY.iter().for_each(|(name, whole)| memory.insert(folder.join(name), &whole[..]));
                memory.insert(folder.join(file), &bytes[1..]);
                source.mods.push(folder.into());
                return Setup { source, ..Setup::default() }.open(&files).ok();
            }
            memory.insert(&file, &bytes[1..]);
            if target == Target::Mesh {
                let source = Source { is_proving_ground: true, ..source };
                return Setup { source, meshes: vec![file], ..Setup::default() }.open(&files).ok();
            } else if InputKind::Packed.matches(&file) {
                memory.insert("level1_Final.raw", LAB[1]);
                source.level = Some(file);
            } else {
                source.mods.push(file);
            }
        }
    }
    Setup { source, ..Setup::default() }.open(&files).ok()
}
