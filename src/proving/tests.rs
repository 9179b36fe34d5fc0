use std::path::Path;

use glam::{Vec3, vec3};
use proptest::prelude::*;
use strum::VariantArray;

use super::{fault::Cause, *};
use crate::{
    document::Source,
    files::{Files, MemoryFiles},
    format::object::ObjectFlags,
    game::forecast::{FLOOR_TOLERANCE, WALL_TOLERANCE},
    level::objects::RadiusRule,
    session::{Session, setup::Setup},
    sim::GRAVITY,
    testing::{self, assert_between, assert_mentions, assert_near, block, lab, seeded},
};

/// The proving ground, with `m.obj` laid out as object 147.
fn ground(mesh: &str) -> (MemoryFiles, testing::Trial) {
    let files = MemoryFiles::new();
    files.insert("m.obj", mesh);
    let source = Source { is_proving_ground: true, ..Source::default() };
    let setup = Setup { source, meshes: vec!["m.obj".into()], ..Setup::default() };
    let session = Session::new(&setup.open(&Files::new(files.clone())).unwrap());
    (files, testing::Trial::of_session(session))
}

fn subject(trial: &testing::Trial) -> Subject {
    let game = trial.session.game();
    Subject::of_mesh(game, &game.document().import(Path::new("m.obj")).unwrap(), 147).unwrap()
}

fn judge(mesh: &str) -> Verdict {
    subject(&ground(mesh).1).judge().unwrap()
}

fn judge_id(trial: &testing::Trial, id: u16) -> Verdict {
    let game = trial.session.game();
    Subject::of_entry(game, Namesake { id, nth: 1 }.find(game.level()).unwrap(), None)
        .unwrap()
        .judge()
        .unwrap()
}

fn causes(verdict: &Verdict) -> Vec<Cause> {
    verdict.faults.iter().map(|fault| fault.cause).collect()
}

fn corner(range: std::ops::Range<f32>) -> impl Strategy<Value = Vec3> {
    [range.clone(), range.clone(), range].prop_map(|it| (Vec3::from(it) * 8.0).round() / 8.0)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_figures_follow_from_the_mesh(min in corner(-20.0..5.0), size in corner(0.5..30.0)) {
        let (max, verdict) = (min + size, judge(&block(min, min + size)));
        // OB-4: far from the origin the last coordinate of the last vertex to be used wins.
        let last = verdict.entry.vertices().last().unwrap();
        let radius = last.z.abs().max(1.0);
        assert_eq!(verdict.radius, radius);
        assert_between(verdict.hover.unwrap(), radius + min.y, radius + min.y + GRAVITY);
        let gaps = [radius - max.x, radius + min.x, radius - max.z, radius + min.z];
        for (found, expected) in verdict.wall_gaps.into_iter().zip(gaps) {
            assert_between(found, expected, expected + 0.05);
        }
        let stack = verdict.trial(Trial::Stack).unwrap().value.unwrap();
        assert_near(stack, 2.0 * radius - size.y, 2.0 * GRAVITY);

        let [least, most] = verdict.radius_range.unwrap();
        assert!(least <= radius && most == min.abs().max(max.abs()).max_element().max(1.0));
        let worst = gaps.into_iter().fold(0.0, |worst: f32, gap| worst.max(gap.abs()));
        if worst > WALL_TOLERANCE + 0.05 || (radius + min.y).abs() > FLOOR_TOLERANCE + GRAVITY {
            assert!(!verdict.passed && !verdict.faults.is_empty());
        }
    }

    #[test]
    fn the_advised_repairs_make_any_block_pass_and_stand(
        min in corner(-20.0..5.0),
        size in prop_oneof![corner(0.5..30.0), corner(0.5..8.0).prop_map(|it| it * vec3(1.0, 7.0, 1.0))],
        turn in prop_oneof![Just(0), 0..90],
        skips_the_safe_one: bool,
    ) {
        let (_, mut trial) = ground(&block(min, min + size));
        let first = judge_id(trial.run(&format!("sim_object 147 rotation 0 {turn} 0")), 147);
        let (safe, others): (Vec<_>, Vec<_>) = first.faults.iter().partition(|it| it.is_safe);
        if let Some(fault) = safe.first().filter(|_| others.is_empty() || !skips_the_safe_one) {
            let fitted = judge_id(trial.run(&fault.repair.join("; ")), 147);
            assert_eq!(causes(&fitted), Vec::from_iter(others.iter().map(|it| it.cause)));
        }
        if let Some(fault) = others.first() {
            if fault.cause == Cause::Thin {
                assert!(size.min_element() < 2.0, "{}", table::lines(&[first]).join("\n"));
                return Ok(());
            }
            assert_near(judge_id(trial.run(&fault.repair.join("; ")), 147).hover.unwrap(), 0.0, 0.001);
        }
        let last = judge_id(&trial, 147);
        assert!(last.passed, "{}", table::lines(&[last]).join("\n"));
    }
}

#[test]
fn what_fitting_cannot_cure_is_blamed_on_the_shape() {
    for (half, setup, left) in [
        (vec3(2.0, 20.0, 2.0), "sim_fit 147 2 rest", &[Cause::Tall][..]),
        (
            vec3(15.0, 1.0, 2.0),
            "sim_object 147 rotation 0 45 0; sim_fit 147 12 rest",
            &[Cause::Oblong],
        ),
        // No radius is under 1, which leaves just the gap that is allowed.
        (vec3(0.0, 0.8, 0.8), "sim_fit 147 1 rest", &[]),
    ] {
        let (_, mut trial) = ground(&block(-half, half));
        assert_eq!(causes(&judge_id(trial.run(setup), 147)), left, "{half}");
    }
}

#[test]
fn a_box_that_runners_pass_under_cannot_be_pushed() {
    let (_, mut trial) = ground(&block(vec3(-18.0, 0.0, -4.0), vec3(18.0, 6.0, 4.0)));
    let verdict = judge_id(trial.run("sim_object 147 flags FaceCollision; sim_fit 147 18"), 147);
    assert!(verdict.symptoms().contains(&"cannot be pushed"));
}

#[test]
fn a_centred_cube_of_any_size_passes_and_one_on_its_origin_does_not() {
    for half in [1.0, 1.5, 2.0, 5.0, 9.0, 20.0, 60.0, 120.0] {
        let centred = judge(&block(Vec3::splat(-half), Vec3::splat(half)));
        assert!(centred.passed && centred.radius_range == Some([half; 2]), "{half}");
        assert_eq!(centred.trials.len(), Trial::VARIANTS.len() - 1);
    }
    for half in [1.0, 5.0, 20.0] {
        let on_base = judge(&block(vec3(-half, 0.0, -half), vec3(half, 2.0 * half, half)));
        assert_eq!((on_base.symptoms()[0], causes(&on_base)), ("hovers", vec![Cause::Origin]));
    }
    let in_millimetres = judge(&testing::cube(500.0));
    assert_eq!((in_millimetres.passed, causes(&in_millimetres)), (false, vec![Cause::TooLarge]));
}

#[test]
fn every_replay_ends_as_its_trial_did_in_any_session() {
    let (files, mut on_ground) = ground(&block(vec3(-6.0, 0.0, -2.0), vec3(6.0, 9.0, 3.0)));
    on_ground.run("sim_friction_keep = 0.6; fix_unwedge = 1");
    let verdict = judge_all(&[subject(&on_ground)], true).unwrap().remove(0);
    let of_variants = verdict.variants.iter().filter_map(|variant| variant.trial(Trial::RunAt));
    let mut in_lab = testing::Trial::open(&Files::new(files), Source::default());
    for trial in verdict.trials.iter().chain(of_variants) {
        for session in [&mut in_lab, &mut on_ground] {
            let met = session.session.tally().expectations_met;
            session.run(&trial.replay.join("\n"));
            assert_eq!(session.session.tally().expectations_met, met + 3, "{}", trial.name);
        }
    }
}

#[test]
fn a_levels_object_has_the_radius_of_its_place_and_its_repair_works() {
    let mut lab = lab();
    let level = lab.session.game().level().clone();
    let mut seen = std::collections::BTreeSet::new();
    for entry in level.objects.iter().filter(|entry| entry.is_object()) {
        let id = entry.script_id.unwrap();
        let mut verdict = judge_id(&lab, id);
        assert_eq!(verdict.radius, entry.radius(RadiusRule::ONI), "{id}");
        assert_eq!(verdict.passed, verdict.faults.is_empty(), "{id}");
        while let Some(fault) = verdict.faults.first() {
            let cause = fault.cause;
            seen.insert(cause);
            verdict = judge_id(lab.run(&fault.repair.join("; ")), id);
            assert!(!causes(&verdict).contains(&cause), "{id} still has {cause}");
        }
        assert!(verdict.passed, "{id}");
    }
    use Cause::*;
    assert_eq!(Vec::from_iter(seen), [NoCollision, Animated, Origin, Radius, Oblong, NoBox]);
}

#[test]
fn a_box_that_is_hollow_fails_until_its_sphere_holds_it() {
    let (_, mut trial) = ground(&block(vec3(-30.0, -6.0, -4.0), vec3(30.0, 6.0, 4.0)));
    let hollow =
        judge_id(trial.run("sim_object 147 type static; sim_object 147 flags FaceCollision"), 147);
    assert_eq!(causes(&hollow), [Cause::HollowBox]);
    let solid = judge_id(trial.run(&hollow.faults[0].repair[0]), 147);
    assert!(solid.passed);
    assert_mentions(&solid.trial(Trial::RunAt).unwrap().message, &["at its mesh, and is stopped"]);
}

#[test]
fn the_variants_are_each_type_with_and_without_a_box_as_it_is_and_fitted() {
    let (_, trial) = ground(&block(vec3(-5.0, 0.0, -5.0), vec3(5.0, 10.0, 5.0)));
    let verdict = judge_all(&[subject(&trial)], true).unwrap().remove(0);
    assert_eq!(verdict.variants.len(), 8);
    for variant in &verdict.variants {
        let name = variant.variant.as_deref().unwrap();
        let has_box = variant.entry.flags.contains(ObjectFlags::FaceCollision);
        let kind = (variant.entry.is_pushable(), has_box, variant.entry.is_fitted());
        assert_eq!(kind, (name.contains("Newton"), name.contains("Face"), name.contains("fitted")));
        let expected = match kind {
            (true, _, false) => "FAILS: hovers",
            (true, _, true) => "ok",
            // OB-11.
            (false, false, _) => "ok; only slows a runner",
            (false, true, _) => "ok; stops a runner",
        };
        assert_eq!(variant.summary(), expected, "{name}");
    }
}

#[test]
fn what_is_said_of_every_object_shows_in_its_trials() {
    let cube = judge(&testing::cube(5.0));
    assert!(cube.trial(Trial::Slope).unwrap().value.unwrap() > 10.0);
    // A sphere of 5 meets an edge that is 2 high from 4 away.
    assert_near(cube.trial(Trial::Step).unwrap().value.unwrap(), -1.0, 0.2);
}

#[test]
fn objects_without_an_id_of_their_own_are_tried_but_given_no_line() {
    let mut lab = testing::edited_lab(|level| {
        for id in [145, 146] {
            testing::entry(level, id).script_id = None;
        }
    });
    let game = lab.session.game();
    let index = Namesake { id: u16::MAX, nth: 2 }.find(game.level()).unwrap();
    let bench = Subject::of_entry(game, index, None).unwrap().judge().unwrap();
    assert!(bench.radius == 15.0 && !bench.passed && bench.safe_repairs().next().is_none());
    lab.run(&bench.trials[0].replay.join("\n"));
}
