//! Takes any bytes as one kind of input, and goes on to simulate and draw whatever opens. The
//! targets in `tools/fuzz` and a seeded test both call it. It is no part of the public API.

mod seeds;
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
    document::Source,
    format::text::has_extension,
    game::camera::Moment,
    render::{Canvas, Renderer},
    session::{
        Progress, Session, Trust,
        setup::{Loaded, Setup, check_mesh},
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
    /// `$` stands for the one folder that may be written in.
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
    sim_export "$/out""#;

thread_local! {
/// Preparing the lab for drawing takes longer than most inputs do.
 static RENDERER: Cell<Renderer> = Cell::default();
}

/// Returns whether the input opened. Anything but a panic or a hang is a pass.
pub fn run(target: Target, input: &[u8]) -> bool {
    let folder = tempfile::tempdir().expect("a folder to work in");
    let Some(loaded) = open(target, input, folder.path()) else { return false };
    let mut session = Session::new(loaded);
    session.home = folder.path().to_owned();
    session.renderer = RENDERER.take();
    let lines =
        if target == Target::Console { String::from_utf8_lossy(input) } else { EXERCISE.into() };

    for line in lines.replace('$', &folder.path().to_string_lossy()).lines().take(LINES) {
        session.enqueue("fuzz", line, Trust::File);
        let mut steps = 0..STEPS_PER_LINE;
        while steps.next().is_some() && session.work() != Progress::Idle {}
        session.stop_queue();
    }
    (0..3).for_each(|_| session.tick(Default::default()));
    let camera = session.game.camera(Moment::NOW);
    session.draw(&mut Canvas::new(64, 36), camera, Moment::NOW, Default::default());
    RENDERER.set(std::mem::take(&mut session.renderer));
    serde_json::to_string(&session.game.state()).expect("the state as JSON");
    // `check` takes as long as a hundred runs without it.
    if target != Target::Console && input.iter().fold(0, |sum, byte| sum ^ byte) % 64 == 7 {
        crate::check::check(&session.game, None);
    }
    session.game.scripts().program.errors.is_empty()
        && (target != Target::Console || session.tally.lines_failed == 0)
}

fn open(target: Target, input: &[u8], folder: &Path) -> Option<Loaded> {
    static PLAIN: LazyLock<Loaded> = LazyLock::new(|| Setup::default().load().expect("the lab"));
    let write = |name: &str, bytes: &[u8]| {
        std::fs::write(folder.join(name), bytes).ok().map(|()| folder.join(name))
    };
    match target {
        Target::Console => Some(PLAIN.clone()),
        Target::Template => Some(Loaded { level: Arc::new(patched_lab(input)?), ..PLAIN.clone() }),
        Target::Script => {
            let setup = Setup { scripts: Some(write("fuzz.bsl", input)?), ..Setup::default() };
            Some(Loaded { program: setup.compile("lab").ok()?, setup, ..PLAIN.clone() })
        }
        Target::Container | Target::Xml | Target::Mesh => {
            let (name, bytes) = input.split_at(input.iter().position(|&byte| byte == b'\n')?);
            let file = write(
                &String::from_utf8_lossy(name).replace(['/', '\\', ':', '"'], "_"),
                &bytes[1..],
            )?;
            let mut setup = Setup::default();
            if target == Target::Mesh {
                check_mesh(&file, &PLAIN.level).ok()?;
                return Some(Loaded {
                    setup: Setup { mesh: Some(file), ..setup },
                    ..PLAIN.clone()
                });
            } else if has_extension(&file, "dat") {
                write("level1_Final.raw", LAB[1])?;
                setup.source = Source::new(&file);
            } else {
                setup.source.mods.push(file);
            }
            setup.load().ok()
        }
    }
}
