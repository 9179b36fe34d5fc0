//! Patrol paths, and what records name.

use glam::vec3;

use super::{edited, findings, levels::lab_with};
use crate::{
    check::{Code, Finding, Severity},
    format::collection::PatrolStep::{self, Loop, LoopFrom, MoveToFlag, MovementMode, Pause, Stop},
    level::Level,
    testing::{Trial, assert_mentions, lab_level},
};

pub const LABS_FUNCTIONS: &str =
    "func main {} func gate_in(string who) {} func gate_out(string who) {}";

fn of_patrols(level: Level) -> Vec<Finding> {
    crate::check::patrols::check(&crate::check::Ground::new(Trial::of(level).session.game()))
}

fn walking(steps: &[PatrolStep]) -> Vec<Finding> {
    of_patrols(edited(lab_level(), |level| level.patrols[0].steps = steps.into()))
}

#[test]
fn a_path_that_the_game_cannot_hold_is_named() {
    let expected: [(_, &[&str]); 2] =
        [("bad_mode", &["dash", "mode 12"]), ("long_path", &["marathon", "70 points", "64"])];
    for (name, words) in expected {
        let [only] = &of_patrols(lab_with(name))[..] else { panic!("{name}") };
        assert!(only.code == Code::PatrolInvalid && only.severity <= Severity::Warning);
        assert_mentions(&only.message, words);
    }
}

#[test]
fn each_limit_of_a_path_is_exact() {
    assert_eq!([64, 65].map(|count| walking(&vec![Pause(1); count]).len()), [0, 1]);
    assert_eq!([7, 8].map(|mode| walking(&[MovementMode(mode)]).len()), [0, 1]);
    assert_eq!([1, 2].map(|to| walking(&[Pause(1), LoopFrom(to)]).len()), [0, 1]);
}

#[test]
fn the_legs_tried_are_those_that_are_walked() {
    // Flag 44 is on top of a tower.
    let tower = MoveToFlag(44);
    assert!(walking(&[MoveToFlag(82), Stop, tower]).is_empty());
    assert!(walking(&[MoveToFlag(82), MoveToFlag(83), Loop, tower]).is_empty());
    assert!(walking(&[MoveToFlag(82), LoopFrom(3), tower, MoveToFlag(83)]).is_empty());
    let names_itself = walking(&[MoveToFlag(82), LoopFrom(1), tower]);
    assert_mentions(&names_itself[0].message, &["from flag 82", "to flag 44"]);
    assert_mentions(&walking(&[tower])[0].message, &["from the start of walker", "to flag 44"]);
}

#[test]
fn an_ai_that_starts_in_no_room_is_told_so_and_does_fail() {
    let level = edited(lab_level(), |level| level.spawns[2].position = vec3(755.0, 0.0, 900.0));
    let finding = of_patrols(level.clone()).remove(0);
    assert_mentions(&finding.message, &["walker", "in no room"]);
    assert_mentions(&Trial::of(level).ask("sleep 2; ai2_report walker"), &["in no room"]);
}

#[test]
fn a_character_whose_path_is_missing_is_named_with_the_paths_that_there_are() {
    let found = findings(lab_with("missing_path"), None, false);
    let finding = found.iter().find(|it| it.code == Code::ScriptMissingReference).unwrap();
    assert_mentions(&finding.message, &["sentry", "patrol path 8", "there is only 1"]);
}

#[test]
fn every_loose_end_of_a_record_is_found_and_goes_once_it_is_tied() {
    let loose_ends = |name| {
        let codes = [Code::ScriptMissingReference, Code::ClassNotFound, Code::ObjectFileMissing];
        let found = findings(lab_with(name), Some(LABS_FUNCTIONS), false).into_iter();
        let found = found.filter(|it| codes.contains(&it.code) && it.severity != Severity::Note);
        Vec::from_iter(found.map(|finding| finding.message))
    };
    let mut expected = Vec::from(
        [
            "ONCClab_haevy, the class of character kicker, was not found; did you mean `lab_heavy`",
            "character walker has the job of walking patrol path 4",
            "trigger volume gate has as its parent trigger volume 5",
            "patrol square names flag 900",
            "patrol square calls an unknown function `patrolscript0003`",
            "door 7 has no leaf",
        ]
        .map(String::from),
    );
    for who in ["door 7", "console 1", "laser 1"] {
        let faults =
            ["calls an unknown function `on_use`", "switches door 9", "switches console 8"];
        expected.extend(faults.map(|fault| format!("{who} {fault}")));
    }
    let found = loose_ends("loose_ends");
    assert_mentions(&found.join("\n"), &Vec::from_iter(expected.iter().map(String::as_str)));
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    assert_eq!(loose_ends("tied_ends"), [""; 0]);
}

#[test]
fn a_mesh_that_a_class_lacks_is_named_once() {
    let level = edited(lab_level(), |level| {
        level.objects[0].absent_links.push("M3GMlid".into());
        level.missing.splice(..0, ["M3GMlid", "M3GMrifle"].map(String::from));
    });
    let found = findings(level, None, false);
    let naming = |name| found.iter().filter(|it| it.message.contains(name)).count();
    assert_eq!([naming("M3GMlid"), naming("M3GMrifle")], [1, 1]);
}

#[test]
fn a_class_that_the_games_level_0_may_have_is_only_a_note() {
    let found = crate::check::records::check(&lab_level());
    assert!(found.iter().all(|it| (it.code, it.severity) == (Code::ClassNotFound, Severity::Note)));
    assert_mentions(&found[0].message, &["ONCCkonoko_generic", "char_0", "level 0"]);
}
