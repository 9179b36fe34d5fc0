//! Each reason is provoked and read, and each line that it advises is tried.

mod ais;
mod doors;
mod falls;
mod objects;
mod through;
mod walls;

use glam::{Vec3, vec3};

use crate::{
    collide::{Quad, QuadFlags},
    level::Level,
    testing::{Trial, arena, assert_mentions, floor, lab_level, quad, wall},
};

const DATA: &str = "the level's data";
const ENGINE: &str = "known fault of the engine";
const ORDER: &str = "A script or the console";

/// Some trouble, and how to bring it about.
struct Scene {
    level: Level,
    /// Advice is followed after the `setup`, and before the `action`.
    setup: String,
    action: String,
    who: &'static str,
}

impl Scene {
    fn new(level: Level, setup: &str, action: &str) -> Self {
        Self { level, setup: setup.into(), action: action.into(), who: "0" }
    }

    fn lab(setup: &str, action: &str) -> Self {
        Self::new(lab_level(), setup, action)
    }

    /// The player runs from one of the lab's flags.
    fn from_flag(flag: u32, ticks: u32) -> Self {
        Self::lab(&format!("chr_teleport 0 {flag}; chr_facetoflag 0 {flag}"), &forward(ticks))
    }

    /// The player runs along +Z from the origin.
    fn among(quads: impl IntoIterator<Item = Quad>, ticks: u32) -> Self {
        Self::new(arena(quads), "", &forward(ticks))
    }

    fn of(self, who: &'static str) -> Self {
        Self { who, ..self }
    }

    fn after(self, setup: &str) -> Self {
        Self { setup: format!("{}; {setup}", self.setup), ..self }
    }

    fn play_with(&self, advice: &str) -> Trial {
        let mut trial = Trial::of(self.level.clone());
        trial.run(&self.setup).run(advice).run(&self.action);
        trial
    }

    fn play(&self) -> Trial {
        self.play_with("")
    }

    fn why(&self) -> String {
        self.play().ask(&format!("sim_why {}", self.who))
    }

    #[track_caller]
    fn says(self, parts: &[&str]) -> Self {
        assert_mentions(&self.why(), parts);
        self
    }

    #[track_caller]
    fn never_says(self, part: &str) -> Self {
        let why = self.why();
        assert!(!why.contains(part), "`{part}` is in: {why}");
        self
    }

    /// The answer must advise each of these remedies, and each must end the trouble by itself.
    #[track_caller]
    fn assert_changed_by(self, remedies: &[&str], is_troubled: impl Fn(&Trial) -> bool) {
        let mut trial = self.play();
        let why = trial.ask(&format!("sim_why {}", self.who));
        assert!(is_troubled(&trial), "there is no trouble: {why}");
        for remedy in remedies {
            remedy.split("; ").for_each(|line| assert_mentions(&why, &[&format!("`{line}`")]));
            let mut trial = self.play_with(remedy);
            assert!(!is_troubled(&trial), "`{remedy}` is no help: {}", trial.ask("where; sim_why"));
        }
    }
}

fn forward(ticks: u32) -> String {
    format!("chr_holdkey 0 forward {ticks}; sleep {ticks}")
}

fn flagged(quad: Quad, flags: QuadFlags) -> Quad {
    Quad { flags: quad.flags | flags, ..quad }
}

fn turned_round(quad: Quad) -> Quad {
    let [a, b, c, d] = quad.corners;
    Quad::from_corners([d, c, b, a], quad.flags)
}

/// A slope 400 wide that rises toward +Z from its foot; a negative height goes down to it.
fn slope(foot: Vec3, height: f32, degrees: f32) -> Quad {
    let run = height.abs() / libm::tanf(degrees.to_radians());
    quad(foot - Vec3::X * 200.0, vec3(0.0, height, run), Vec3::X * 400.0)
}

/// The octree lacks the last of these quads.
fn with_unlisted(quads: Vec<Quad>) -> Level {
    let mut level = arena(quads.clone());
    let last = quads.len() - 1;
    let environment = std::sync::Arc::get_mut(&mut level.environment).unwrap();
    environment.in_octree.remove(last);
    environment.quads = crate::collide::QuadSet::new(quads, |index| index != last);
    level
}

#[test]
fn asking_changes_nothing() {
    let scene = Scene::from_flag(91, 100);
    let [mut asked, mut left] = [scene.play(), scene.play()];
    asked.run("sim_why; sim_why 107; sim_why walker");
    assert_eq!(asked.ask("sleep 20; sim_hash; sim_why"), left.ask("sleep 20; sim_hash; sim_why"));
}

#[test]
fn what_is_over_is_not_told_as_the_present() {
    let stopped = || Scene::from_flag(2, 90);
    let mut trial = stopped().play();
    let why = trial.ask("chr_holdkey 0 backward 20; sleep 20; sim_why");
    assert!(why.starts_with("the player is held by"), "{why}");
    assert_mentions(&why, &["nothing hinders it now", "Before that, it was stopped by quad 552"]);

    let why = stopped().play().ask("goto 0 0 0; sleep 1; sim_why");
    assert_mentions(
        &why,
        &["nothing has stopped, pushed or dropped it since it was put at (0, 0, 0)"],
    );

    let why = Scene::from_flag(56, 120).play().ask("env_show 4 0; sim_why");
    assert!(why.contains("no longer collides") && !why.contains(DATA), "{why}");
}

#[test]
fn a_blow_and_a_fix_count_as_pushes() {
    Scene::lab("sleep 2", "sim_impulse 0 0 0 10; sleep 20")
        .says(&["knocked back at tick 2", "CH-7"]);
    Scene::lab("goto 0 0 0; sim_impulse 0 0 0 10", "sleep 20").says(&["knocked back"]);
    Scene::lab("goto 305 0 -4.3; fix_fallen_body = 1", "sleep 2; fall_front; sleep 9")
        .says(&["one of the fixes"]);
}

#[test]
fn a_switch_that_holds_or_frees_a_character_is_named() {
    let run = |switch| Scene::from_flag(2, 100).after(switch).says(&[ORDER]);
    let stands = |trial: &Trial| trial.feet().z == -60.0;
    run("ph_active = 0").assert_changed_by(&["ph_active = 1"], stands);
    run("chr_active = 0").assert_changed_by(&["chr_active = 1"], stands);
    let passes = |trial: &Trial| trial.feet().z > 0.0;
    run("chr_nocollision 0 1").assert_changed_by(&["chr_nocollision char_0 0"], passes);
    run("chr_enable_collision = 0").assert_changed_by(&["chr_enable_collision = 1"], passes);

    let pressed = |setup| Scene::lab(setup, "sim_play 10 forward").says(&["takes no input"]);
    pressed("input 0").assert_changed_by(&["input 1"], |trial| trial.feet().z == 0.0);
    pressed("begin_cutscene").assert_changed_by(&["end_cutscene"], |trial| trial.feet().z == 0.0);
    Scene::lab("chr_envanim 0 van_anim", "sleep 9")
        .assert_changed_by(&["chr_envanim_stop char_0"], |it| {
            it.world().player().carried.is_some()
        });
}
