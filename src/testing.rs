//! What the tests share: the levels, and a session that must not fail.

use std::{
    fs::File,
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
};

use glam::{Vec3, vec3};
use proptest::test_runner::{Config, RngSeed};

use crate::{
    bsl::{Program, Source},
    collide::Quad,
    document::{self, Loaded},
    files::{Files, MemoryFiles},
    game::message::Tone,
    level::{Level, environment::Environment, objects::ObjectEntry},
    session::{
        Session, Trust,
        setup::{Opened, Setup},
    },
    sim::{World, character::Character, object::Object},
};

pub(crate) use crate::dev::fuzz::seeds::files_under;

pub fn container(path: &Path) -> crate::format::container::Container {
    document::load::containers::open(&Files::on_disk(), path, &mut Default::default()).unwrap()
}

pub fn data(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(path)
}

/// For a property test that tries the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn open(path: &Path) -> Level {
    let files = Files::on_disk();
    Level::clone(&Loaded::open(&files, &document::Source::new(&files, path)).unwrap().level)
}

/// The built-in lab with these mods, among files in memory, and watching them.
pub fn memory_lab(contents: &[(&str, &str)], mods: &[&str]) -> (MemoryFiles, Trial) {
    let files = MemoryFiles::new();
    for (path, text) in contents {
        files.insert(path, *text);
    }
    let source =
        document::Source { mods: mods.iter().map(PathBuf::from).collect(), ..Default::default() };
    let trial = Trial::open(&Files::new(files.clone()), source);
    (files, trial)
}

/// Records a trial among files in memory, and plays the recording in a new session. It must pass.
#[track_caller]
pub fn replayed(files: &MemoryFiles, trial: &mut Trial) -> Trial {
    let (files, path) = (Files::new(files.clone()), Path::new("bugs/r.oniconsole"));
    trial.run("sim_record \"bugs/r.oniconsole\"");
    let (text, mut setup) = (files.read_text(path, 1 << 26).unwrap(), Setup::default());
    setup.adopt_header(&files, false, path, &text);
    let mut replay = Trial::of_session(Session::new(&setup.open(&files).unwrap()));
    replay.session.enqueue_file(path, &text);
    assert!(replay.attempt("") && replay.session.conclude(), "{}\n{text}", replay.remarks);
    replay
}

/// An OBJ of a cube that is centred on its origin.
pub fn cube(half: f32) -> String {
    block(Vec3::splat(-half), Vec3::splat(half))
}

pub fn block(min: Vec3, max: Vec3) -> String {
    let corner = |index: u32| {
        [0, 1, 2].map(|axis| if index & 4 >> axis == 0 { min[axis] } else { max[axis] })
    };
    let vertices: String = (0..8).map(corner).map(|[x, y, z]| format!("v {x} {y} {z}\n")).collect();
    let faces =
        [[1, 2, 4, 3], [5, 7, 8, 6], [1, 5, 6, 2], [3, 4, 8, 7], [1, 3, 7, 5], [2, 6, 8, 4]];
    let triangles = faces.map(|[a, b, c, d]| format!("f {a} {b} {c}\nf {a} {c} {d}\n"));
    vertices + &triangles.concat()
}

/// Its player is the stand-in, whose figures are those of the rules.
pub fn lab_level() -> Level {
    document::proving_ground::lab().unwrap().clone()
}

/// The lab as it is built in, with its player's body.
pub fn posed_lab_level() -> Level {
    static LAB: LazyLock<Level> = LazyLock::new(|| open(Path::new("lab")));
    LAB.clone()
}

pub fn crowd_level() -> Level {
    open(&data("crowd/level2_Final.dat"))
}

pub fn city_level() -> Level {
    static CITY: LazyLock<Level> = LazyLock::new(|| {
        let folder = tempfile::tempdir().unwrap();
        let mut packed =
            flate2::read::GzDecoder::new(File::open(data("city/level3_Final.dat.gz")).unwrap());
        std::io::copy(
            &mut packed,
            &mut File::create(folder.path().join("level3_Final.dat")).unwrap(),
        )
        .unwrap();
        std::fs::copy(data("city/level3_Final.raw"), folder.path().join("level3_Final.raw"))
            .unwrap();
        open(&folder.path().join("level3_Final.dat"))
    });
    CITY.clone()
}

/// The example level, as a folder of `tests/data/court` has it packed.
pub fn court(folder: &str) -> Trial {
    Trial::of(open(&data("court").join(folder).join("level.dat")))
}

pub fn lab() -> Trial {
    Trial::of(lab_level())
}

pub fn edited_lab(edit: impl FnOnce(&mut Level)) -> Trial {
    let mut level = lab_level();
    edit(&mut level);
    Trial::of(level)
}

pub fn entry(level: &mut Level, id: u16) -> &mut ObjectEntry {
    level.objects.iter_mut().find(|entry| entry.script_id == Some(id)).unwrap()
}

/// Bare quads, with the player at the origin.
pub fn arena(quads: impl IntoIterator<Item = Quad>) -> Level {
    let environment = Arc::new(Environment::from_quads(quads.into_iter().collect()));
    Level { environment, classes: lab_level().classes, ..Level::default() }
}

/// A parallelogram that faces `u × v`.
pub fn quad(corner: Vec3, u: Vec3, v: Vec3) -> Quad {
    Quad::wall_or_floor([corner, corner + u, corner + u + v, corner + v])
}

/// A floor 400 wide, from one z to another.
pub fn floor(y: f32, from: f32, to: f32) -> Quad {
    quad(vec3(-200.0, y, from), Vec3::Z * (to - from), Vec3::X * 400.0)
}

/// A wall 400 wide across z, facing −Z.
pub fn wall(z: f32, bottom: f32, top: f32) -> Quad {
    quad(vec3(-200.0, bottom, z), Vec3::Y * (top - bottom), Vec3::X * 400.0)
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}

#[track_caller]
pub fn assert_between(actual: f32, low: f32, high: f32) {
    assert!((low - 0.002..=high + 0.002).contains(&actual), "{actual} is not from {low} to {high}");
}

#[track_caller]
pub fn assert_mentions(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "`{part}` is not in: {text}"));
}

pub struct Trial {
    pub session: Session,
    /// From the last lines run: what was printed, and all else that was said.
    pub output: Vec<String>,
    pub remarks: String,
}

impl Trial {
    pub fn of(level: Level) -> Self {
        Self::scripted(level, None)
    }

    pub fn scripted(level: Level, script: Option<&str>) -> Self {
        let program =
            Arc::new(Program::compile(script.map(|text| Source::script("test.bsl", text))));
        let loaded = Loaded::made_of(Files::on_disk(), Arc::new(level), program);
        Self::of_session(Session::new(&Opened::made_of(loaded)))
    }

    pub fn open(files: &Files, source: document::Source) -> Self {
        let mut session = Session::new(&Setup { source, ..Setup::default() }.open(files).unwrap());
        session.start_watching();
        Self::of_session(session)
    }

    pub fn of_session(session: Session) -> Self {
        Self { session, output: Vec::new(), remarks: String::new() }
    }

    /// Returns whether no line and no expectation failed.
    pub fn attempt(&mut self, lines: &str) -> bool {
        self.session.catch_up_with_saves();
        self.session.reload_if_saved();
        self.session.enqueue("test", lines, Trust::User);
        let mut messages = Vec::new();
        self.session.run_until_idle(&mut messages);
        let (output, remarks): (Vec<_>, Vec<_>) =
            messages.into_iter().partition(|message| message.is_output());
        self.output = output.into_iter().map(|message| message.text).collect();
        self.remarks = Vec::from_iter(remarks.iter().map(ToString::to_string)).join("\n");
        remarks.iter().all(|message| message.tone != Tone::Failure)
    }

    #[track_caller]
    pub fn run(&mut self, lines: &str) -> &mut Self {
        assert!(self.attempt(lines), "{}", self.remarks);
        self
    }

    /// Runs lines that must fail, and returns what was said.
    #[track_caller]
    pub fn refuse(&mut self, lines: &str) -> String {
        assert!(!self.attempt(lines), "`{lines}` did not fail");
        self.remarks.clone()
    }

    #[track_caller]
    pub fn ask(&mut self, lines: &str) -> String {
        self.run(lines).output.join("\n")
    }

    /// Puts the player on a flag, facing as it does, and holds forward.
    pub fn run_from(&mut self, flag: u32, ticks: u32) -> &mut Self {
        self.run(&format!("chr_teleport 0 {flag}; chr_facetoflag 0 {flag}; chr_holdkey 0 forward {ticks}; sleep {ticks}"))
    }

    /// A value after each of the next ticks.
    pub fn watch<T>(&mut self, ticks: usize, read: impl Fn(&Self) -> T) -> Vec<T> {
        (0..ticks).map(|_| read(self.run("sleep 1"))).collect()
    }

    pub fn world(&self) -> &World {
        self.session.game().world()
    }

    pub fn feet(&self) -> Vec3 {
        self.world().player().body.position
    }

    pub fn character(&self, name: &str) -> &Character {
        self.world().present_characters().find(|(_, character)| &*character.name == name).unwrap().1
    }

    pub fn object(&self, id: u16) -> &Object {
        &self.world().objects[self
            .session
            .game()
            .level()
            .objects
            .iter()
            .position(|entry| entry.script_id == Some(id))
            .unwrap()]
    }

    pub fn place(&self, id: u16) -> Vec3 {
        self.object(id).body.position
    }
}
