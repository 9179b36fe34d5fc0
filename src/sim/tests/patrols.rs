use super::*;
use crate::{
    format::{
        collection::PatrolStep::{self, *},
        decode,
        primitive::Vector,
    },
    level::{Level, classes::Gait},
    sim::ai::Job,
};

/// Flag 82 is where the walker starts, and 83 is 90 along +Z. It faces +Z, and has no TRAMs.
fn with_patrol(steps: &[PatrolStep]) -> Level {
    let mut level = lab_level();
    level.patrols[0].steps = steps.to_vec();
    level.patrols[0].rejoin_at_nearest = false;
    let class = level.spawns[0].class;
    let walker = level.spawns.iter_mut().find(|spawn| spawn.name == "walker").unwrap();
    (walker.class, walker.facing) = (class, 0.0);
    level
}

fn patrolling(steps: &[PatrolStep]) -> Trial {
    Trial::of(with_patrol(steps))
}

fn walked(trial: &Trial) -> f32 {
    trial.character("walker").body.position.z - 275.0
}

fn step_of(trial: &Trial) -> Option<usize> {
    match trial.character("walker").brain.job {
        Job::Patrol { step, .. } => step,
        _ => None,
    }
}

const AHEAD: PatrolStep = MoveToFlag(83);

/// PF-7
#[test]
fn an_ai_walks_unless_its_mode_says_otherwise() {
    assert_near(walked(patrolling(&[AHEAD]).run("sleep 20")), 20.0 * 0.25, 0.01);
    for (mode, speed) in [(0, 0.25), (3, 0.2), (4, 0.25), (5, 0.25), (6, 0.8), (7, 0.8)] {
        let mut lab = patrolling(&[MovementMode(7), MovementMode(mode), AHEAD]);
        assert_near(walked(lab.run("sleep 20")), 20.0 * speed, 0.01);
    }
    for (mode, speed) in [("", 0.25), ("by_alert_level", 0.25), ("run_noaim", 0.8), ("creep", 0.2)]
    {
        let mut lab = patrolling(&[]);
        lab.run(&format!("ai2_setmovementmode walker run; ai2_setmovementmode walker {mode}"));
        assert_near(walked(lab.run("ai2_movetoflag walker 83; sleep 20")), 20.0 * speed, 0.01);
    }
}

/// PF-8
#[test]
fn steps_that_take_no_time_follow_each_other_in_one_tick() {
    let mut lab = patrolling(&[MovementMode(7), Pause(0), MoveToFlag(82), CallScript(1), AHEAD]);
    assert_near(walked(lab.run("sleep 1")), 0.8, 0.001);
    let mut lab = patrolling(&[Pause(10), AHEAD]);
    assert_eq!(walked(lab.run("sleep 10")), 0.0);
    assert_near(walked(lab.run("sleep 1")), 0.25, 0.001);

    let point = |z: f32| MoveToPoint(Vector(vec3(755.0, 0.0, 275.0 + z)));
    let mut lab = patrolling(&[point(10.0), point(20.0), AHEAD]);
    assert_near(walked(lab.run("sleep 100")), 100.0 * 0.25, 0.01);
    assert_eq!(
        patrolling(&[MovementMode(5)]).run("sleep 1").character("walker").brain.job,
        Job::Idle
    );
}

/// PF-8
#[test]
fn a_patrol_with_nothing_that_takes_time_goes_round_once_a_tick() {
    let script = "func main {} func patrolscript0001 { dprint round }";
    let mut lab = Trial::scripted(with_patrol(&[CallScript(1), Loop]), Some(script));
    assert_eq!(lab.run("sleep 3").output.len(), 3);
}

/// PF-8
#[test]
fn step_19_takes_the_flags_facing_and_0_frames_is_for_good() {
    let waiting = |ticks| {
        let mut level = with_patrol(&[MoveToFlagAndWait { ticks, flag: 82 }, AHEAD]);
        level.flags.iter_mut().find(|flag| flag.id == 82).unwrap().facing = 30.0;
        Trial::of(level)
    };
    let mut lab = waiting(20);
    assert_eq!(lab.run("sleep 20").character("walker").facing, 30.0);
    assert!(walked(&lab) == 0.0 && walked(lab.run("sleep 20")) > 0.0);
    let mut lab = waiting(0);
    assert_eq!((walked(lab.run("sleep 500")), step_of(&lab)), (0.0, Some(0)));
    assert!(walked(lab.run("ai2_movetoflag walker 83; sleep 40")) > 0.0, "an order ends the wait");
}

/// PF-8
#[test]
fn step_16_goes_to_the_next_if_it_names_itself_and_to_the_last_if_it_names_none() {
    let after_a_tick = |steps: &[PatrolStep]| step_of(patrolling(steps).run("sleep 1"));
    assert_eq!(after_a_tick(&[LoopFrom(2), Stop, AHEAD, Stop]), Some(2));
    assert_eq!(after_a_tick(&[LoopFrom(0), AHEAD, AHEAD]), Some(1));
    assert_eq!(after_a_tick(&[LoopFrom(9), Stop, AHEAD]), Some(2));
    assert_eq!(after_a_tick(&[MoveToFlag(82), LoopFrom(1)]), Some(0));
}

/// PF-8
#[test]
fn step_21_waits_for_its_script_and_step_20_does_not() {
    let script = "func main {} func patrolscript0007(string who) { dprint who; sleep 30 }";
    let scripted = |step| Trial::scripted(with_patrol(&[step, AHEAD]), Some(script));
    let mut lab = scripted(ForkScript(7));
    assert_eq!(lab.ask("sleep 1"), "walker");
    assert_eq!(walked(lab.run("sleep 29")), 0.0);
    assert_near(walked(lab.run("sleep 10")), 10.0 * 0.25, 0.01);
    assert_near(walked(scripted(CallScript(7)).run("sleep 10")), 10.0 * 0.25, 0.01);

    assert!(walked(scripted(ForkScript(8)).run("sleep 2")) > 0.0, "there is no such function");
    let ordered = "sleep 1; ai2_movetoflag walker 83; sleep 4";
    assert_near(walked(scripted(ForkScript(7)).run(ordered)), 4.0 * 0.25, 0.01);
}

#[test]
fn a_step_that_does_nothing_here_is_named_once_and_passed() {
    let look: PatrolStep = decode(&[3, 0, 0, 0, 82, 0], 0).unwrap();
    for (step, words) in [
        (MovementMode(12), "its movement mode is 12"),
        (MovementMode(1), "movement mode 1 is not simulated"),
        (MoveToFlag(999), "no flag 999"),
        (MoveToFlagAndWait { ticks: 0, flag: 999 }, "no flag 999"),
        (look, "LookAtFlag is not simulated"),
    ] {
        let mut lab = patrolling(&[MovementMode(7), step, Pause(1), LoopFrom(1)]);
        assert_eq!(lab.run("sleep 9").remarks.matches(words).count(), 1, "{}", lab.remarks);
        assert_mentions(&lab.remarks, &["step 1 of patrol square"]);
        assert_eq!((lab.character("walker").brain.gait, step_of(&lab)), (Gait::Run, Some(3)));
    }
}

/// PF-6
#[test]
fn a_goal_up_to_22_5_above_counts_as_level() {
    for (height, arrives) in [(22.4, true), (22.6, false)] {
        let mut lab = patrolling(&[MoveToPoint(Vector(vec3(755.0, height, 275.0))), AHEAD]);
        assert_eq!(step_of(lab.run("sleep 1")) == Some(1), arrives, "at {height}");
    }
}
