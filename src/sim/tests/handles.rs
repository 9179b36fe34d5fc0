//! Whoever takes a slot inherits nothing from the one who had it.

use super::*;
use crate::sim::{
    BodyId, Party,
    ai::{Job, RouteFailure},
};

const KICKER: BodyId = BodyId::Character(1);
const REPLACE_KICKER: &str = "chr_delete kicker; ai2_spawn kicker force";

#[test]
fn a_characters_handle_outlasts_its_body_and_its_life_but_not_its_deletion() {
    let mut lab = lab();
    let first = lab.world().handle(KICKER);
    lab.run("chr_lock_active kicker; sleep 1; ai2_kill kicker; sleep 1");
    assert_eq!(lab.world().resolve(first), Some(KICKER));

    let vacant = lab.run("chr_delete kicker").world().handle(KICKER);
    assert_eq!([first, vacant].map(|handle| lab.world().resolve(handle)), [None, None]);

    let second = lab.run("ai2_spawn kicker force").world().handle(KICKER);
    let resolved = [first, vacant, second].map(|handle| lab.world().resolve(handle));
    assert_eq!(resolved, [None, None, Some(KICKER)]);
}

#[test]
fn an_items_handle_ends_when_it_is_picked_up() {
    let mut lab = lab();
    let pistol = lab.world().handle(BodyId::Item(0));
    assert_eq!(lab.run("goto 580 0 313; sleep 30").world().resolve(pistol), Some(BodyId::Item(0)));
    lab.run("sim_play 1 swap; sim_play 1 drop");
    assert!(lab.world().items[0].present);
    assert_eq!(lab.world().resolve(pistol), None);
}

#[test]
fn an_objects_handle_lasts_as_long_as_its_entry() {
    let index = lab_level().objects.iter().position(|entry| entry.script_id == Some(128)).unwrap();
    let mut lab = lab();
    let handle = lab.world().handle(BodyId::Object(index));
    for line in ["obj_kill 128", "obj_create 128", "sim_object 128 scale 2"] {
        assert_eq!(lab.run(line).world().resolve(handle), Some(BodyId::Object(index)), "{line}");
    }
}

#[test]
fn generations_are_not_hashed() {
    let once = lab().run(REPLACE_KICKER).ask("sim_hash");
    assert_eq!(lab().run(REPLACE_KICKER).run(REPLACE_KICKER).ask("sim_hash"), once);
}

#[test]
fn a_follower_does_not_follow_whoever_takes_its_leaders_slot() {
    let mut lab = lab();
    let start = lab.character("dummy").body.position;
    lab.run("chr_focus 1; ai2_followme dummy; chr_focus 0");
    lab.run("chr_delete kicker; ai2_spawn sleeper; sleep 100");
    assert_eq!(lab.character("dummy").body.position, start);
    assert_eq!(lab.character("dummy").brain.job, Job::Idle);
}

#[test]
fn a_shot_spares_its_owner_but_not_whoever_takes_its_slot() {
    let damage = |lines: &str| {
        let mut lab = lab();
        lab.run("chr_focus 1; p3_spawn lab_bullet 60; chr_focus 0; sleep 20").run(lines);
        lab.run("chr_location kicker 580 0 300; chr_lock_active kicker; sleep 40");
        lab.character("kicker").max_health - lab.character("kicker").health
    };
    assert_eq!([damage("chr_who"), damage(REPLACE_KICKER)], [0, 7]);
}

/// PF-5: the marks stay for 20 ticks, and an AI ignores only its own.
#[test]
fn an_ai_does_not_take_its_predecessors_mark_on_the_grid_for_its_own() {
    let heads_straight_for_the_mark = |lines: &str| {
        let mut lab = lab();
        lab.run("goto -40 0 -60; chr_location kicker 0 0 0; chr_lock_active kicker; sleep 1");
        lab.run("chr_location dummy 40 0 -60; ai2_movetoflag dummy 0; sleep 1").run(lines);
        lab.run("chr_location kicker 0 0 -60; ai2_movetoflag kicker 0; sleep 1");
        lab.character("kicker").brain.waypoints[0].position == Vec3::ZERO
    };
    assert!(heads_straight_for_the_mark("chr_who"));
    assert!(!heads_straight_for_the_mark(REPLACE_KICKER));
}

#[test]
fn a_stuck_ai_does_not_blame_whoever_takes_the_slot_of_what_stopped_it() {
    let level = lab_level();
    let mut world = lab().world().clone();
    let stuck = |against| Some(RouteFailure::Stuck { at: Vec3::ZERO, against });
    world.characters[3].brain.last_failure = stuck(Some(Party::Body(KICKER)));
    world.delete_character(2);
    assert_eq!(world.characters[3].brain.last_failure, stuck(Some(Party::Body(KICKER))));

    let record = world.characters[1].spawn.unwrap();
    world.delete_character(1);
    assert_eq!(world.spawn(&level, record, true), Some(1));
    assert_eq!(world.characters[3].brain.last_failure, stuck(None));
}

#[cfg(feature = "props")]
#[test]
fn a_swing_does_not_carry_whoever_takes_its_riders_slot() {
    let mut lab = lab();
    lab.run("chr_focus 1; prop_swing 580 40 260; chr_focus 0").run(REPLACE_KICKER);
    lab.run("chr_lock_active kicker; sleep 1");
    assert_mentions(&lab.refuse("prop_drive"), &["riding nothing"]);
}

#[cfg(feature = "props")]
#[test]
fn a_vehicle_lets_go_of_a_wheel_that_has_become_a_prop() {
    let mut lab = lab();
    lab.run("sim_shape box 300 0 10 -40 20 8 40; prop_rigid 300; prop_vehicle 300 301; sleep 5");
    lab.run("sim_object 301 position 0 30 40; prop_rigid 301; sleep 5");
    assert_near(lab.place(301).z, 40.0, 0.01);
}
