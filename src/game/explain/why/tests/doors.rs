use super::*;
use crate::{format::device::Signal, level::machinery::DoorFlags};

/// The lab's doors stand at this z.
const DOORWAY: f32 = 320.0;

fn is_kept_out(trial: &Trial) -> bool {
    trial.feet().z < DOORWAY
}

/// The player runs at door 1, which has been edited.
fn at_door(edit: impl FnOnce(&mut crate::level::machinery::Door)) -> Scene {
    let mut scene = Scene::from_flag(68, 160);
    edit(&mut scene.level.doors[0]);
    scene
}

#[test]
fn a_locked_door_is_named_with_its_place() {
    let scene = Scene::from_flag(69, 160);
    let scene =
        scene.says(&["door 2, at (350, 0, 320)", "stayed shut because it is locked", "DO-3", DATA]);
    scene.says(&["a key does not"]).assert_changed_by(&["door_unlock 2"], is_kept_out);
    at_door(|_| ())
        .after("door_lock 1")
        .says(&[ORDER])
        .assert_changed_by(&["door_unlock 1"], is_kept_out);
}

#[test]
fn every_bar_is_named_when_there_are_several() {
    at_door(|_| ())
        .after("door_jam 1")
        .says(&["is jammed"])
        .assert_changed_by(&["door_unjam 1"], is_kept_out);
    Scene::from_flag(69, 160)
        .after("door_jam 2")
        .assert_changed_by(&["door_unlock 2; door_unjam 2"], is_kept_out);
}

#[test]
fn a_manual_door_wants_the_action_key() {
    let manual = || at_door(|door| door.flags |= DoorFlags::Manual);
    manual()
        .says(&["is manual (DO-5)", "action key"])
        .assert_changed_by(&["door_open 1"], is_kept_out);
    assert!(!is_kept_out(manual().play().run("chr_holdkey 0 action 1").run(&forward(90))));
}

#[test]
fn a_one_way_door_names_the_side() {
    let one_way =
        |flags| at_door(|door| door.flags |= DoorFlags::Locked | DoorFlags::OneWay | flags);
    let scene = one_way(DoorFlags::empty()).says(&["one-way, opening only from the other side"]);
    scene.assert_changed_by(&["door_unlock 1"], is_kept_out);
    assert!(!is_kept_out(&one_way(DoorFlags::Reversed).never_says("locked").play()));
}

#[test]
fn a_radius_that_is_too_small_is_given_its_right_value() {
    let with_radius = |squared| at_door(|door| door.radius_squared = squared);
    let why = with_radius(4.0).says(&["only those within 2 units"]).why();
    let advised = why.split("at least ").nth(1).unwrap().split(',').next().unwrap();
    assert!(!is_kept_out(&with_radius(advised.parse().unwrap()).play()));
    with_radius(4.0).assert_changed_by(&["door_open 1"], is_kept_out);
}

#[test]
fn a_moving_door_is_said_to_be_moving() {
    let near = "goto 280 0 315";
    Scene::lab(near, &forward(6)).says(&["door 1", "still opening"]);
    let closing = Scene::lab(
        "door_open 1; sleep 60; door_close 1; sleep 40",
        &format!("{near}; {}", forward(5)),
    );
    closing.says(&["was closing"]).assert_changed_by(&["door_open 1"], |trial| {
        trial.world().doors[0].phase == crate::sim::door::Phase::Closing
    });
}

#[test]
fn a_door_that_has_since_been_unlocked_is_not_called_locked_now() {
    let why = Scene::from_flag(69, 100).play().ask("door_unlock 2; sleep 70; sim_why");
    assert!(why.contains("the door is open now") && !why.contains("door_unlock"), "{why}");
}

#[test]
fn standing_at_a_shut_door_is_enough_to_be_told() {
    let mut scene = Scene::lab("goto 350 0 300", "sleep 2");
    scene.level.doors[0].events = vec![Signal::Unlock(2)];
    let scene = scene.says(&["near door 2", "locked", "so does opening door 1"]);
    assert!(!scene.play().run("door_open 1").world().doors[1].locked);
}

#[test]
fn a_doors_quads_without_their_record_are_named() {
    let mut scene = Scene::from_flag(69, 100);
    scene.level.doors.pop();
    scene.level.link_doors.fill(None);
    scene.says(&["no DOOR record", "never opens"]);
}
