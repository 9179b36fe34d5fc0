//! When the scripts that the level calls start, and what doors call.

use super::*;
use crate::{
    format::{device::Signal, primitive::Text},
    level::{Level, placements::CharacterHook},
    sim::door::Phase,
};

fn scripted(level: Level, functions: &str) -> Trial {
    Trial::scripted(level, Some(&format!("func main {{}} {functions}")))
}

fn with_door_events(events: Vec<Signal>) -> Trial {
    let mut level = lab_level();
    level.doors[0].events = events;
    scripted(level, "func opened(string who) { dprint opened who }")
}

/// WO-6
#[test]
fn a_volumes_script_starts_before_the_characters_move_and_the_next_volume_is_tested() {
    let mut lab = scripted(lab_level(), "func gate_in { chr_teleport 0 1 }");
    assert_eq!(lab.run("goto 520 0 320; sleep 1").world().player().position, vec3(220.0, 0.0, 0.0));

    let mut level = lab_level();
    level.volumes.push(level.volumes[0].clone());
    level.volumes[1].name = "second".into();
    let mut lab = scripted(level, "func gate_in { dprint in; trigvolume_enable second 0 }");
    assert_eq!(lab.ask("goto 520 0 320; sleep 1"), "in");
}

/// WO-6
#[test]
fn a_wound_or_a_death_starts_its_script_in_the_same_tick() {
    let mut level = lab_level();
    level.spawns[0].scripts[CharacterHook::Hurt as usize] = "felt".into();
    level.spawns[0].scripts[CharacterHook::Die as usize] = "felt".into();
    for height in [90, 150] {
        let mut lab = scripted(level.clone(), "func felt { dprint felt }");
        lab.run(&format!("goto 0 {height} 0"));
        let ticks = lab.watch(120, |lab| (lab.world().player().health < 200, lab.output.len()));
        assert_eq!(ticks.iter().find(|(is_hurt, _)| *is_hurt), Some(&(true, 1)), "from {height}");
    }
}

/// WO-6
#[test]
fn the_script_of_a_door_that_opens_by_itself_waits_for_the_next_tick() {
    let mut lab = with_door_events(vec![Signal::Script(Text::new("opened"))]);
    assert_eq!(lab.ask("goto 280 0 300; sleep 1"), "");
    assert_eq!(lab.world().doors[0].phase, Phase::Opening);
    assert_eq!(lab.ask("sleep 1"), "opened char_0");
}

/// TV-2
#[test]
fn at_most_128_calls_wait_at_once() {
    let mut level = lab_level();
    level.doors[0].events = vec![Signal::Script(Text::new("opened")); 130];
    let mut lab = scripted(level, "func opened { dprint opened }");
    assert_eq!(lab.run("door_open 1; sleep 2").output.len(), 128);
    assert_mentions(&lab.remarks, &["more than 128 scripts"]);
}

/// DO-5
#[test]
fn commands_move_a_jammed_door_that_does_nothing_by_itself() {
    let mut lab = lab();
    let mut phase = |lines| lab.run(lines).world().doors[0].phase;
    assert_eq!(phase("door_jam 1; door_open 1; sleep 400"), Phase::Open);
    assert_eq!(phase("goto 280 0 300; door_close 1; sleep 100"), Phase::Shut);
}

/// DO-5
#[test]
fn reopening_a_closing_door_runs_its_events_again() {
    let mut lab = with_door_events(vec![Signal::Script(Text::new("opened"))]);
    assert_eq!(lab.ask("door_open 1; sleep 20; door_open 1; sleep 1"), "opened none");
    assert_eq!(lab.ask("door_close 1; sleep 5; door_open 1; sleep 1"), "opened none");
}

#[test]
fn a_doors_event_that_is_not_simulated_is_named_once() {
    let mut lab = with_door_events(vec![Signal::Other { kind: 6, id: 3 }]);
    lab.run("door_open 1; sleep 5; door_close 1; door_open 1");
    assert_eq!(lab.remarks.matches("door 1 switches alarm 3").count(), 1, "{}", lab.remarks);
}
