use std::sync::Arc;

use glam::{Quat, Vec3, vec3};

use super::*;
use crate::{
    check::{Blame, Severity},
    collide::{Aabb, Obb, Quad, QuadFlags},
    level::{Level, environment::Environment, placements::Flag},
    testing::{
        Trial, arena, assert_mentions, city_level, crowd_level, data, lab_level, open, quad,
    },
};

/// Turns, in degrees, and sideways shifts, in units, that take a level off the survey's own grid.
const PLACINGS: [(f32, f32); 5] = [(0.0, 0.0), (0.0, 3.3), (90.0, 5.9), (30.0, 1.0), (-133.0, 2.4)];

fn found(level: &Level, script: Option<&str>) -> Vec<Finding> {
    check(&Ground::new(Trial::scripted(level.clone(), script).session.game()))
}

fn block(min: [f32; 3], max: [f32; 3]) -> Vec<Quad> {
    let faces = Obb::from(Aabb { min: min.into(), max: max.into() }).faces();
    faces.map(|(_, [a, b, _, d])| quad(a, b - a, d - a)).into()
}

/// A floor across the hall.
fn floor(y: f32, from: f32, to: f32) -> Vec<Quad> {
    vec![quad(vec3(-40.0, y, from), Vec3::Z * (to - from), Vec3::X * 80.0)]
}

/// A hall 80 wide, from z = -20 to 220, with these parts, and flag 7 at z = 200 and this height.
fn hall(parts: &[Vec<Quad>], height: f32, (turn, shift): (f32, f32)) -> Level {
    let walls = [
        block([-42.0, -200.0, -20.0], [-40.0, 200.0, 220.0]),
        block([40.0, -200.0, -20.0], [42.0, 200.0, 220.0]),
        block([-40.0, -200.0, -22.0], [40.0, 200.0, -20.0]),
        block([-40.0, -200.0, 220.0], [40.0, 200.0, 222.0]),
    ];
    let place =
        |at: Vec3| Quat::from_rotation_y(turn.to_radians()) * (at + vec3(shift, 0.0, shift));
    let quads = walls.iter().chain(parts).flatten();
    let mut level = arena(quads.map(|it| Quad::from_corners(it.corners.map(place), it.flags)));
    // Without a player's record, the player starts at the first flag.
    level.flags =
        Vec::from([(0, Vec3::ZERO), (7, vec3(0.0, height, 200.0))].map(|(id, at)| Flag {
            id,
            note: String::new(),
            position: place(at),
            facing: 0.0,
        }));
    level
}

fn ground_floor() -> Vec<Quad> {
    floor(0.0, -20.0, 220.0)
}

fn storey(height: f32) -> Vec<Quad> {
    block([-40.0, 0.0, 140.0], [40.0, height, 220.0])
}

/// A ramp 30 wide, up to the storey.
fn ramp(height: f32, run: f32) -> Vec<Quad> {
    vec![quad(vec3(-15.0, 0.0, 140.0 - run), vec3(0.0, height, run), Vec3::X * 30.0)]
}

/// Boxes that stand on the floor, up to a storey at 40.
fn steps(count: u32, tread: f32, flags: QuadFlags) -> Vec<Quad> {
    let step = |index: u32| {
        let z = 140.0 - (count - index) as f32 * tread;
        block([-15.0, 0.0, z], [15.0, 40.0 * (index + 1) as f32 / count as f32, z + tread])
    };
    let flagged = |it: Quad| {
        if it.plane.normal.y == 0.0 { Quad { flags: it.flags | flags, ..it } } else { it }
    };
    (0..count).flat_map(step).map(flagged).collect()
}

/// A wall across the hall, with a doorway.
fn doorway(width: f32, height: f32, thickness: f32) -> Vec<Quad> {
    let far = 100.0 + thickness;
    let mut quads = [
        block([-40.0, 0.0, 100.0], [-width / 2.0, 200.0, far]),
        block([width / 2.0, 0.0, 100.0], [40.0, 200.0, far]),
        block([-width / 2.0, height, 100.0], [width / 2.0, 200.0, far]),
    ]
    .concat();
    quads.retain(|quad| quad.plane.normal.is_normalized());
    quads
}

/// The only finding, once its replay has been seen to end as it says.
#[track_caller]
fn only(level: &Level, parts: &[&str]) -> Finding {
    let mut findings = found(level, None);
    assert_eq!(findings.len(), 1, "{findings:#?}");
    let finding = findings.remove(0);
    assert_mentions(&finding.message, parts);
    let mut trial = Trial::of(level.clone());
    let why = trial.ask(&finding.replay.join("\n"));
    assert!(trial.session.tally().expectations_met > 0);
    if finding.message.contains("stopped") {
        assert_mentions(&why, &[&format!("quad {} ", finding.quad.unwrap())]);
    }
    finding
}

/// However the hall is placed, flag 7 is cut off for this reason.
#[track_caller]
fn assert_cut_off(parts: &[Vec<Quad>], height: f32, severity: Severity, reason: &[&str]) {
    for placing in PLACINGS {
        let finding = only(&hall(parts, height, placing), &[&["(flag 7)"], reason].concat());
        assert_eq!(finding.severity, severity, "{}", finding.message);
    }
}

#[track_caller]
fn assert_reached(parts: &[Vec<Quad>], height: f32) {
    for placing in PLACINGS {
        let findings = found(&hall(parts, height, placing), None);
        assert!(findings.is_empty(), "{placing:?}: {findings:#?}");
    }
}

#[test]
fn the_warehouses_upper_storey_is_cut_off_until_its_risers_are_flagged() {
    let mut level = open(&data("warehouse/level1_Final.dat"));
    let parts = ["the upper storey at y = 40", "quad 86 ", "NU-5", "the ramp, quad 0,"];
    let finding = only(&level, &parts);
    assert_eq!((finding.severity, finding.blame), (Severity::Warning, Blame::Data));
    assert_mentions(&finding.advice, &["riser", "NoCharacterCollision"]);

    let mut quads = level.quads().all().to_vec();
    let is_riser = |quad: &&mut Quad| quad.plane.normal.z < -0.9 && quad.bounds.min.x == 70.0;
    for riser in quads[1..97].iter_mut().filter(is_riser) {
        riser.flags |= QuadFlags::NoCharacterCollision;
    }
    let environment = Arc::get_mut(&mut level.environment).unwrap();
    environment.quads = crate::collide::QuadSet::new(quads, |index| environment.in_octree[index]);
    assert!(found(&level, None).is_empty());
}

#[test]
fn solid_stairs_cut_a_storey_off_though_they_can_be_hopped() {
    for (count, tread) in [(16, 5.0), (10, 3.0), (8, 12.0), (6, 9.0)] {
        let solid = [ground_floor(), storey(40.0), steps(count, tread, QuadFlags::empty())];
        assert_cut_off(&solid, 40.0, Severity::Warning, &["on the stairs", "a solid riser"]);
        let cleared = steps(count, tread, QuadFlags::NoCharacterCollision);
        let ramp = ramp(40.0, count as f32 * tread);
        assert_reached(&[ground_floor(), storey(40.0), cleared, ramp], 40.0);
    }
}

#[test]
fn solid_stairs_that_wind_are_named_too() {
    let step = |index: u32| {
        let at = |turn: u32, radius: f32, y: f32| {
            let (sin, cos) = libm::sincosf(std::f32::consts::PI * turn as f32 / 16.0);
            vec3(radius * cos, y, 140.0 - radius * sin)
        };
        let top = 2.5 * (index + 1) as f32;
        let [inner, outer] = [at(index, 8.0, top), at(index, 38.0, top)];
        let tread = [inner, outer, at(index + 1, 38.0, top), at(index + 1, 8.0, top)];
        [tread, [inner.with_y(0.0), outer.with_y(0.0), outer, inner]].map(Quad::wall_or_floor)
    };
    let slab = block([-40.0, 36.0, 140.0], [40.0, 40.0, 220.0]);
    let level = hall(&[ground_floor(), slab, (0..16).flat_map(step).collect()], 40.0, PLACINGS[0]);
    only(&level, &["(flag 7)", "on the stairs"]);
}

#[test]
fn broken_stairs_are_no_fault_of_a_storey_that_has_another_way() {
    let beside = ramp(40.0, 80.0).into_iter().map(|it| {
        Quad::wall_or_floor(it.corners.map(|corner| corner.with_x(corner.x / 2.0 + 30.0)))
    });
    let stairs = steps(16, 5.0, QuadFlags::empty());
    assert_reached(&[ground_floor(), storey(40.0), stairs, beside.collect()], 40.0);
}

#[test]
fn a_ramp_of_sixty_degrees_or_more_is_no_way_up() {
    let at = |degrees: f32| {
        [ground_floor(), storey(60.0), ramp(60.0, 60.0 / libm::tanf(degrees.to_radians()))]
    };
    assert_cut_off(&at(62.0), 60.0, Severity::Warning, &["slopes at 62 degrees", "CH-4"]);
    assert_cut_off(&at(78.0), 60.0, Severity::Warning, &["slopes at 78 degrees"]);
    assert_reached(&at(30.0), 60.0);
    assert_reached(&at(58.0), 60.0);
}

#[test]
fn a_ramp_that_is_flagged_or_flipped_is_no_way_up() {
    let with = |change: fn(Quad) -> Quad| {
        [ground_floor(), storey(40.0), ramp(40.0, 80.0).into_iter().map(change).collect()]
    };
    let flagged = with(|it| Quad { flags: QuadFlags::NoCollision, ..it });
    assert_cut_off(&flagged, 40.0, Severity::Warning, &["is flagged NoCollision"]);
    let flipped = with(|Quad { corners: [a, b, c, d], .. }| Quad::wall_or_floor([a, d, c, b]));
    assert_cut_off(&flipped, 40.0, Severity::Warning, &["faces down"]);
    assert_reached(&with(|it| it), 40.0);
}

#[test]
fn a_doorway_must_be_wider_than_the_body() {
    for thickness in [0.0, 2.0, 30.0] {
        let through = |width| [ground_floor(), doorway(width, 30.0, thickness)];
        assert_cut_off(&through(7.0), 0.0, Severity::Warning, &["is 7 wide", "CH-1"]);
        assert_reached(&through(8.5), 0.0);
        assert_reached(&through(10.0), 0.0);
    }
}

#[test]
fn a_doorway_must_be_higher_than_a_crouched_body() {
    let under = |height| [ground_floor(), doorway(20.0, height, 4.0)];
    assert_cut_off(&under(14.0), 0.0, Severity::Warning, &["leaves 14 of headroom"]);
    assert_reached(&under(17.0), 0.0);
    assert_reached(&under(22.0), 0.0);
}

#[test]
fn a_ramp_needs_a_hole_in_the_floor_above() {
    let slab = |from| block([-40.0, 34.0, from], [40.0, 40.0, 140.0]);
    let with = |slab| [ground_floor(), storey(40.0), ramp(40.0, 80.0), slab];
    assert_cut_off(&with(slab(-20.0)), 40.0, Severity::Warning, &["of headroom"]);
    assert_reached(&with(block([-40.0, 34.0, -20.0], [40.0, 40.0, 80.0])), 40.0);
}

#[test]
fn a_gap_is_a_fault_only_if_no_jump_crosses_it() {
    let across = |width: f32| [floor(0.0, -20.0, 60.0), floor(0.0, 60.0 + width, 220.0)];
    // JU-2: a held jump is aloft for 53 ticks, at 0.8 units a tick or, sprinting, at 1.1.
    assert_cut_off(&across(75.0), 0.0, Severity::Warning, &["the gap", "carries 42"]);
    for width in [5.0, 20.0, 42.0, 56.0] {
        assert_reached(&across(width), 0.0);
    }
}

#[test]
fn jumps_and_drops_are_ways() {
    assert_reached(&[ground_floor(), storey(17.0)], 17.0);
    let crates = [
        block([0.0, 0.0, 80.0], [10.0, 15.0, 90.0]),
        block([-20.0, 0.0, 110.0], [-10.0, 28.0, 120.0]),
    ];
    assert_reached(&[ground_floor(), crates.concat(), storey(40.0)], 40.0);
    assert_reached(&[ground_floor(), block([-40.0, 0.0, 100.0], [40.0, 14.0, 101.0])], 0.0);
    let down = |depth: f32| [floor(0.0, -20.0, 100.0), floor(-depth, -20.0, 220.0)];
    assert_reached(&down(120.0), -120.0);
    assert_cut_off(&down(160.0), -160.0, Severity::Note, &["a fall of over 135 kills"]);
}

#[test]
fn a_place_with_no_way_built_is_a_note_and_one_with_no_sign_is_nothing() {
    assert_cut_off(&[ground_floor(), storey(30.0)], 30.0, Severity::Note, &["it is 30 above"]);
    let wall = block([-40.0, 0.0, 100.0], [40.0, 200.0, 102.0]);
    assert_cut_off(&[ground_floor(), wall], 0.0, Severity::Note, &["is in the way"]);
    assert_reached(&[ground_floor(), block([-40.0, 40.0, 0.0], [40.0, 42.0, 220.0])], 0.0);
}

#[test]
fn each_of_two_obstacles_in_a_row_has_its_own_finding_and_flags() {
    let further = doorway(20.0, 12.0, 2.0).into_iter();
    let further = further.map(|it| Quad::wall_or_floor(it.corners.map(|at| at + Vec3::Z * 60.0)));
    let mut level =
        hall(&[ground_floor(), doorway(6.0, 30.0, 2.0), further.collect()], 0.0, PLACINGS[0]);
    for (id, x) in [(8, -20.0), (9, 20.0)] {
        level.flags.push(Flag { id, position: vec3(x, 0.0, 130.0), ..level.flags[0].clone() });
    }
    let [first, second] = &found(&level, None)[..] else { panic!() };
    assert_mentions(&first.message, &["(flags 8, 9)", "is 6 wide"]);
    assert_mentions(&second.message, &["(flag 7)", "12 of headroom"]);
}

#[test]
fn what_a_script_opens_or_teleports_the_player_to_is_reached() {
    let wall = block([-40.0, 0.0, 100.0], [40.0, 200.0, 102.0]);
    let mut level = hall(&[ground_floor(), wall], 0.0, PLACINGS[0]);
    let count = level.quads().all().len() as u32;
    let environment: &mut Environment = Arc::get_mut(&mut level.environment).unwrap();
    environment.scripted.insert(3, Vec::from_iter(count - 6..count));
    for (line, findings) in
        [("env_show 3 1", 1), ("env_show 3 0", 0), ("chr_teleport 5 7", 1), ("chr_teleport 0 7", 0)]
    {
        let script = format!("func main {{}} func later {{ {line} }}");
        assert_eq!(found(&level, Some(&script)).len(), findings, "{line}");
    }
}

#[test]
fn of_the_test_levels_only_the_labs_three_high_towers_are_out_of_reach() {
    // The lowest is within a jump of the slabs beside it.
    let towers = found(&lab_level(), None);
    assert_eq!(towers.len(), 3, "{towers:#?}");
    for (tower, flag) in towers.iter().zip(42..) {
        assert_mentions(&tower.message, &[&format!("flag {flag})"), "no solid stairs or ramp"]);
        assert_eq!(tower.severity, Severity::Note);
    }
    for level in [crowd_level(), city_level()] {
        let findings = found(&level, None);
        assert!(findings.is_empty(), "{findings:#?}");
    }
}
