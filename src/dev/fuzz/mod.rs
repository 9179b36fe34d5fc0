//! Takes any bytes as one kind of input, and goes on to simulate and draw whatever opens. The
//! targets in `tools/fuzz` and a seeded test both call it. It is no part of the public API.

pub(crate) mod seeds;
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
    render::{Canvas, Renderer},
    session::{
        Observer, Session, Trust,
        setup::{Opened, Setup},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Target {
    /// A file's name, a line end, and its bytes; likewise `Xml` and `Mesh`.
    Container,
    /// Patches to the fields of the lab's instances, ten bytes each.
    Template,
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
    let Some(opened) = open(target, input) else { return false };
    let mut session = Session::new(&opened);
    session.display_mut().renderer = RENDERER.take();
    let lines =
        if target == Target::Console { String::from_utf8_lossy(input) } else { EXERCISE.into() };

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

/// Its files are in memory, so no input can touch the disk.
fn open(target: Target, input: &[u8]) -> Option<Opened> {
    static PLAIN: LazyLock<Loaded> = LazyLock::new(|| {
        Loaded::open(&Files::new(MemoryFiles::new()), &Source::default()).expect("the lab")
    });
    let memory = MemoryFiles::new();
    let files = Files::new(memory.clone());
    let lab = |level| Opened::made_of(Loaded::made_of(files.clone(), level, PLAIN.program.clone()));
    let mut source = Source::default();
    match target {
        Target::Console => return Some(lab(PLAIN.level.clone())),
        Target::Template => return Some(lab(Arc::new(patched_lab(input)?))),
        Target::Script => {
            memory.insert("fuzz.bsl", input);
            source.scripts = Some("fuzz.bsl".into());
        }
        Target::Container | Target::Xml | Target::Mesh => {
            let (name, bytes) = input.split_at(input.iter().position(|&byte| byte == b'\n')?);
            let name = String::from_utf8_lossy(name).replace(['/', '\\', ':', '"'], "_");
            let file = Path::new(&name).to_owned();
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
