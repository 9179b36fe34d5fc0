use glam::{Vec3, vec3};

use super::*;
use crate::{
    check::{Blame, check},
    collide::{Quad, QuadFlags},
    level::Level,
    testing::{self, arena, assert_mentions, city_level, lab_level, quad},
};

fn ground_of(level: &Level) -> Ground {
    Ground::new(testing::Trial::of(level.clone()).session.game())
}

/// Plays a finding's replay in a new session, whose `sim_why` must tell the same story.
#[track_caller]
fn assert_reproduces(level: &Level, finding: &Finding) {
    let mut trial = testing::Trial::of(level.clone());
    let why = trial.ask(&finding.replay.join("\n"));
    assert!(trial.session.tally().expectations_met > 0, "{}", finding.message);
    let mut parts = Vec::from_iter(finding.quad.map(|quad| format!("quad {quad} ")));
    parts.extend(
        ["out of the world", "wedged"]
            .map(String::from)
            .into_iter()
            .filter(|it| finding.message.contains(it)),
    );
    assert!(
        !parts.is_empty() && parts.iter().all(|it| why.contains(it)),
        "{}: {why}",
        finding.message
    );
    let blames_engine = why.contains("known fault of the engine");
    assert_eq!(blames_engine, finding.blame == Blame::Engine, "{}: {why}", finding.message);
}

fn walked(level: &Level) -> Vec<Finding> {
    let trial = testing::Trial::of(level.clone());
    let (game, mut findings) = (trial.session.game(), Vec::new());
    let budget = crate::check::budgets::check(game, &mut Vec::new());
    walk(&Ground::new(game), &budget, &|_, _| {}, &mut findings);
    findings.iter().for_each(|finding| assert_reproduces(level, finding));
    findings
}

/// Walls of this height round a square of 120, facing in.
fn fence(height: f32) -> [Quad; 4] {
    [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].map(|inward| {
        let along = Vec3::Y.cross(inward);
        quad(-(inward + along) * 60.0, along * 120.0, Vec3::Y * height)
    })
}

fn strip(from: f32, to: f32) -> Quad {
    quad(vec3(-60.0, 0.0, from), Vec3::Z * (to - from), Vec3::X * 120.0)
}

#[test]
fn every_replay_of_a_walk_of_the_lab_shows_what_its_finding_says() {
    let findings = walked(&lab_level());
    for code in [Code::FallsOutOfWorld, Code::SinksThrough, Code::Wedged] {
        assert!(findings.iter().any(|finding| finding.code == code), "{code}");
    }
}

/// The whole city takes too long for a test, so this is one building, up to its roof.
#[test]
fn every_replay_from_a_corner_of_the_city_shows_what_its_finding_says() {
    let level = city_level();
    let ground = ground_of(&level);
    let cells =
        (0..2400).map(|it| vec3((it % 20) as f32, (it / 400) as f32, (it / 20 % 20) as f32));
    let places = cells.map(|cell| cell * vec3(6.0, 36.0, 6.0) - vec3(557.0, 0.0, 557.0));
    let places =
        places.filter_map(|at| ground.floor(at, 17.0, 1.0)).filter(|&at| ground.has_room(at));
    let (mut findings, mut tried) = (Vec::new(), BTreeSet::new());
    for Visit { findings: found, mut wedges, .. } in
        places.map(|feet| visit(&ground, &mut ground.world.clone(), feet))
    {
        wedges.retain(|(_, end)| tried.insert((end.feet / CELL).round().as_ivec3().to_array()));
        let stuck = wedges.iter().filter_map(|(trial, end)| wedged(&ground, trial, end));
        add_distinct(&mut findings, found.into_iter().chain(stuck), SAME_PLACE);
    }
    for code in [Code::FallsOutOfWorld, Code::Wedged] {
        assert!(findings.iter().any(|finding| finding.code == code), "{code}");
    }
    findings.iter().for_each(|finding| assert_reproduces(&level, finding));
}

#[test]
fn a_gap_is_told_of_by_how_hard_it_is_to_leave() {
    let ground = ground_of(&city_level());
    // In how many of 720 directions one run or jump gets out, and what is said of the place.
    let judge = |start| {
        let frees = |facing: f32| {
            [Keys::Forward, Keys::Forward | Keys::Jump]
                .into_iter()
                .any(|keys| !ground.run(&Trial { start, facing, keys, ticks: 60 }).is_wedged)
        };
        let ways_out = (0..720).filter(|&half_degrees| frees(half_degrees as f32 / 2.0)).count();
        let trial = Trial::stand(start);
        (ways_out, wedged(&ground, &trial, &ground.run(&trial)))
    };
    let (ways_out, finding) = judge(vec3(109.635, 0.0, -154.89));
    assert!(ways_out > 2 && finding.is_none(), "{ways_out}");

    let (ways_out, finding) = judge(vec3(111.33226, 36.0, 245.11005));
    let finding = finding.unwrap();
    assert!(ways_out <= 4, "{ways_out}");
    assert!(!finding.message.contains("for good") && finding.severity == Severity::Warning);
    assert_mentions(finding.cause, &["within a degree"]);
}

#[test]
fn a_fall_names_the_floor_that_did_not_hold() {
    let sound = strip(20.0, 60.0);
    let [a, b, c, d] = sound.corners;
    let flagged = Quad { flags: QuadFlags::NoCharacterCollision, ..sound.clone() };
    let with = |far: Quad| arena([far, strip(-60.0, 20.0)].into_iter().chain(fence(60.0)));
    for (far, advice) in
        [(flagged, "Take that flag off"), (Quad::wall_or_floor([a, d, c, b]), "Flip")]
    {
        let findings = walked(&with(far));
        assert!(!findings.is_empty());
        for finding in findings {
            assert_mentions(&finding.message, &["falls through quad 0 "]);
            assert_mentions(&finding.advice, &[advice]);
        }
    }
    assert!(walked(&with(sound)).is_empty());
}

#[test]
fn a_fence_as_high_as_is_advised_keeps_a_jumper_in() {
    let with = |height| arena([strip(-60.0, 60.0)].into_iter().chain(fence(height)));
    let findings = walked(&with(12.0));
    assert_mentions(&findings[0].message, &["jumps from", "passes the last floor"]);
    assert_mentions(&findings[0].advice, &["20 units higher"]);
    assert!(walked(&with(20.0)).is_empty());
}

#[test]
fn the_side_of_the_world_is_no_hole_in_the_floor() {
    let shifted = |it: Quad| Quad::wall_or_floor(it.corners.map(|at| at + Vec3::X * 4060.0));
    let ground = ground_of(&arena([shifted(strip(-60.0, 60.0))]));
    let jump = Trial {
        start: Vec3::X * 4090.0,
        facing: 90.0,
        keys: Keys::Forward | Keys::Jump,
        ticks: 22,
    };
    let ending = ground.run(&jump);
    assert!(ending.crossed_the_edge && fell_out(&ground, &jump, &ending).is_none());
}

#[test]
fn a_replay_brings_the_assumptions_that_it_was_found_under() {
    let level = arena([strip(-60.0, 60.0)].into_iter().chain(fence(20.0)));
    let mut trial = testing::Trial::of(level.clone());
    trial.run("sim_tuck = 5");
    let report = check(trial.session.game(), Some(&|_, _| {}));
    let fall = report.findings.iter().find(|finding| finding.code == Code::FallsOutOfWorld);
    assert_reproduces(&level, fall.unwrap());
}
