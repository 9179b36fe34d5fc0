//! What is predicted of an object against what it then does, before `sim_fit` and after.

use glam::{Quat, Vec3, vec3};
use proptest::prelude::*;

use crate::{
    check::{Code, Finding, Severity, check},
    collide::Aabb,
    document::{
        edit::{
            Edit,
            solid::{Piece, Shape},
        },
        load::mods::rotation_of,
    },
    game::forecast::SIDES,
    level::Level,
    sim::GRAVITY,
    testing::{Trial, arena, assert_between, assert_mentions, assert_near, lab, quad, seeded},
};

/// From the middle of the room to each wall.
const HALF_ROOM: f32 = 90.0;

/// A crate, as object 1, in a square room whose floor's middle is `place`.
#[derive(Clone, Copy, Debug)]
struct Scene {
    size: Vec3,
    /// From 0 to 1 along each side of the crate.
    origin: Vec3,
    scale: f32,
    rotation: Quat,
    place: Vec3,
    /// Of the origin above the floor.
    height: f32,
}

impl Scene {
    const BASE_ON_THE_FLOOR: Self = Self {
        size: Vec3::splat(12.0),
        origin: vec3(0.5, 0.0, 0.5),
        scale: 1.0,
        rotation: Quat::IDENTITY,
        place: vec3(300.0, 0.0, 200.0),
        height: 0.0,
    };

    fn level(self) -> Level {
        let (corner, width) = (self.place - vec3(HALF_ROOM, 0.0, HALF_ROOM), 2.0 * HALF_ROOM);
        let walls = SIDES.map(|(_, side)| {
            let along = side.cross(Vec3::Y);
            quad(self.place + (side - along) * HALF_ROOM, along * width, Vec3::Y * 200.0)
        });
        let room = arena(walls.into_iter().chain([quad(corner, Vec3::Z * width, Vec3::X * width)]));
        let mut surface = Shape::Box.surface(self.size);
        surface.points.iter_mut().for_each(|point| *point += (0.5 - self.origin) * self.size);
        let piece = Piece::new(1, "crate", surface, self.place + Vec3::Y * self.height);
        let piece = Piece { rotation: self.rotation, is_pushable: true, ..piece };
        let mut level = room;
        Edit::Build(vec![piece]).apply(&mut level).unwrap();
        level.objects[0].scale = self.scale;
        level.objects[0].transform = level.objects[0].placement();
        level
    }

    fn start(self) -> Trial {
        let mut trial = Trial::of(self.level());
        trial.run("chr_nocollision 0 1; goto 0 3000 0");
        trial
    }

    /// From where the mesh really is: its height over the floor, and its gap to each wall.
    fn measure(self, trial: &Trial) -> (f32, [f32; 4]) {
        let vertices = trial.session.game().level().objects[0].drawn_vertices();
        let placed = vertices.map(|vertex| trial.object(1).matrix.transform_point3(vertex));
        let Aabb { min, max } = Aabb::around(placed.map(|vertex| vertex - self.place));
        (min.y, [max.x, -min.x, max.z, -min.z].map(|reach| HALF_ROOM - reach))
    }

    /// Shoves it at each wall in turn, ever more gently, since a refused move is not shortened.
    fn assert_predicted(self, trial: &mut Trial) {
        let predicted = trial.session.state().objects.remove(0);
        let hover = self.measure(trial.run("sleep 120")).0;
        assert_near(hover, predicted.hover.unwrap(), 0.002);
        for (wall, (_, side)) in SIDES.into_iter().enumerate() {
            trial.run("sim_reset 1; sleep 120");
            for (strength, ticks) in [(0.5, 90), (0.02, 60), (0.002, 40)] {
                let Vec3 { x, z, .. } = side * strength;
                trial.run(&format!("sim_impulse 1 {x} 0 {z}; sleep 1\n").repeat(ticks));
            }
            let (hover_now, gaps) = self.measure(trial);
            assert_near(gaps[wall], predicted.wall_gaps[wall], 0.02);
            assert_near(hover_now, hover, GRAVITY);
        }
    }

    /// The player runs at it from one side until long after it has met the wall.
    fn run_into_wall(self, trial: &mut Trial, side: Vec3) {
        let Vec3 { x, z, .. } = trial.place(1) - side * (trial.object(1).body.radius() + 12.0);
        let (y, facing) = (self.place.y, crate::sim::facing_of(side));
        trial.run(&format!("sim_alone {x} {y} {z} {facing}; chr_nocollision 0 0; obj_create 1"));
        trial.run("sleep 60; sim_play 300 forward; sleep 60");
    }
}

fn floor_findings(trial: &Trial) -> Vec<Finding> {
    let of_floor =
        [Code::ObjectHovers, Code::ObjectSinks, Code::ObjectFallsForever, Code::ObjectInWall];
    let findings = check(trial.session.game(), None).findings.into_iter();
    findings.filter(|finding| of_floor.contains(&finding.code)).collect()
}

fn scenes() -> impl Strategy<Value = Scene> {
    let share = || prop_oneof![Just(0.0), Just(0.5), Just(1.0), 0.0..1.0_f32];
    let angle = || prop_oneof![Just(0.0), Just(90.0), -180.0..180.0_f32];
    let coordinate = |reach: f32| prop_oneof![Just(0.0), -reach..reach].prop_map(f32::round);
    (
        [1.0..20.0_f32, 1.0..20.0, 1.0..20.0],
        [share(), share(), share()],
        prop_oneof![Just(1.0), 0.5..1.5_f32],
        [angle(), angle(), angle()],
        [coordinate(2000.0), coordinate(300.0), coordinate(2000.0)],
        prop_oneof![Just(0.0), 0.0..60.0_f32],
    )
        .prop_map(|(size, origin, scale, degrees, place, height)| Scene {
            size: size.into(),
            origin: origin.into(),
            scale,
            rotation: rotation_of(degrees.into()),
            place: place.into(),
            height,
        })
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn any_crate_does_as_predicted_and_once_fitted_stays_on_the_floor(scene in scenes()) {
        scene.assert_predicted(&mut scene.start());

        let mut trial = scene.start();
        scene.assert_predicted(trial.run("sim_fit 1"));
        assert!(floor_findings(&trial).is_empty(), "{:#?}", floor_findings(&trial));
        for (_, side) in SIDES {
            scene.run_into_wall(trial.run("sim_reset 1"), side);
            assert_between(scene.measure(&trial).0, 0.0, GRAVITY);
        }
    }
}

#[test]
fn a_crate_with_its_origin_on_the_floor_falls_as_foretold_and_is_told_the_true_reason() {
    let scene = Scene::BASE_ON_THE_FLOOR;
    let mut trial = scene.start();
    assert_mentions(&trial.ask("sim_object 1"), &["hover 0", "a push can send it through"]);
    let finding = floor_findings(&trial).remove(0);
    assert_eq!((finding.code, finding.severity), (Code::ObjectFallsForever, Severity::Error));
    assert_mentions(&finding.advice, &["`sim_fit 1`"]);
    assert_mentions(&trial.ask(&finding.replay.join("\n")), &["went through quad 4", "BO-3"]);
    assert_mentions(&trial.ask("sim_object 1"), &["at (300, 0, 200), now at", "falls out"]);

    let fitted = trial.ask("sim_fit 1");
    assert_mentions(&fitted, &["at (300, 6, 200);", "radius 6, hover 0, wall gap 0"]);
    assert!(floor_findings(&trial).is_empty());
}

#[test]
fn an_origin_just_under_the_floor_is_not_taken_for_a_missing_floor() {
    let mut trial = Scene { height: -0.02, ..Scene::BASE_ON_THE_FLOOR }.start();
    assert_mentions(&floor_findings(&trial)[0].message, &["origin 0.02 units under quad 4"]);
    assert_mentions(&trial.ask("sleep 60; sim_why 1"), &["origin 0.02 units under quad 4"]);
    assert!(floor_findings(trial.run("sim_fit 1")).is_empty());
}

#[test]
fn the_advice_for_each_side_of_a_bench_removes_its_finding_and_keeps_it_on_the_floor() {
    let bench = Scene { size: vec3(24.0, 5.0, 8.0), ..Scene::BASE_ON_THE_FLOOR };
    for scene in [bench, Scene { rotation: rotation_of(vec3(0.0, 20.0, 0.0)), ..bench }] {
        for code in [Code::ObjectWallGap, Code::ObjectEntersWall] {
            let finding = |trial: &Trial| {
                check(trial.session.game(), None).findings.into_iter().find(|it| it.code == code)
            };
            let mut trial = scene.start();
            let advice = finding(trial.run("sim_fit 1 9 rest")).unwrap().advice;
            scene.assert_predicted(trial.run(advice.split('`').nth(1).unwrap()));
            assert!(finding(&trial).is_none() && floor_findings(&trial).is_empty(), "{advice}");
        }
    }
}

#[test]
fn on_a_slope_or_by_a_step_a_fitted_crate_starts_clear_and_is_not_sent_to_be_fitted_again() {
    let scene = Scene::BASE_ON_THE_FLOOR;
    let step = quad(scene.place + vec3(4.0, 3.0, -20.0), Vec3::Z * 40.0, Vec3::X * 40.0);
    let slope = quad(scene.place + vec3(-8.0, 0.0, -20.0), Vec3::Z * 40.0, vec3(40.0, 20.0, 0.0));
    for uneven in [step, slope] {
        let mut level = Scene { height: 4.0, ..scene }.level();
        level.environment = arena(level.quads().all().iter().cloned().chain([uneven])).environment;
        let findings = floor_findings(Trial::of(level).run("sim_fit 1"));
        assert!(
            matches!(&findings[..], [only] if only.advice.contains("where the floor is level")),
            "{findings:#?}"
        );
    }
}

#[test]
fn every_rule_for_the_radius_is_predicted_and_counts_the_scale_once() {
    let scene =
        Scene { origin: Vec3::splat(0.5), scale: 2.0, height: 40.0, ..Scene::BASE_ON_THE_FLOOR };
    for (lines, radius) in [
        ("", 6.0),
        ("sim_scale_affects_radius = 1", 12.0),
        ("fix_mesh_radius = 1", 12.0),
        ("sim_scale_affects_radius = 1; fix_mesh_radius = 1", 12.0),
        ("sim_scale_affects_radius = 1; sim_fit 1 9", 9.0),
        ("fix_box_collision = 1", 6.0),
    ] {
        let mut trial = scene.start();
        scene.assert_predicted(trial.run(lines).run("sim_reset 1"));
        assert_eq!(trial.object(1).body.radius(), radius, "{lines}");
    }
}

#[test]
fn a_stack_a_fixed_object_and_a_fitted_radius_are_each_described_as_they_are() {
    let mut lab = lab();
    assert_mentions(&lab.ask("sim_object 132"), &["it rests on object 131"]);
    let fixed = lab.ask("sim_object 104");
    assert!(fixed.ends_with("radius 5, hover 5"), "{fixed}");
    let why = lab.ask("sim_fit 146 8; sleep 90; sim_why 146");
    assert!(why.contains("which `sim_fit` gave it") && !why.contains("OB-4"), "{why}");
}
