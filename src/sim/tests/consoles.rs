//! Consoles (CO, EV). The dummy's stands at (0, 0, 40), with its marker at (0, 9, 46), facing −Z.

use super::{dummy::*, forge::*, *};
use crate::{format::device::Signal, level::Level, sim::console::ConsoleState};

fn level(edit: impl FnOnce(&mut Level)) -> Level {
    let mut level = level_of(&Dummy::new().open());
    edit(&mut level);
    level
}

fn scripted(level: Level) -> Trial {
    let mut lab = Trial::scripted(
        level,
        Some("func main {} func on_console(string who) { dprint used who }"),
    );
    lab.run("chr_main_class dummy");
    lab
}

fn is_used_from(lab: &mut Trial, place: &str, facing: f32) -> bool {
    lab.run(&format!(
        "console_reset; goto {place}; sim_look {facing}; sim_play 1 action; sleep 240"
    ));
    lab.world().consoles[0].used
}

/// CO-1, CO-2, CO-3
#[test]
fn a_console_is_reached_from_2_behind_to_10_before_8_aside_and_70_degrees_off() {
    let mut lab = dummy();
    for (place, facing, beyond, beyond_facing, words) in [
        ("0 0 55.9", 180.0, "0 0 56.1", 180.0, "10.1 units in front of its marker"),
        ("0 0 44.1", 180.0, "0 0 43.9", 180.0, "2.1 units behind its marker"),
        ("7.9 0 50", 180.0, "-8.1 0 50", 180.0, "8.1 units to one side"),
        ("0 0 50", 111.0, "0 0 50", 251.0, "the facing is 71 degrees off"),
        ("0 7.9 50", 180.0, "0 8.1 50", 180.0, "8.1 units above its marker"),
    ] {
        assert!(is_used_from(&mut lab, place, facing), "{place}");
        assert!(!is_used_from(&mut lab, beyond, beyond_facing), "{beyond}");
        assert_mentions(&lab.remarks, &[words]);
    }
    let advice = lab.remarks.split('`').nth(1).unwrap().to_owned();
    assert!(lab.run(&advice).run("sim_play 1 action; sleep 60").world().consoles[0].used);
    assert!(
        !is_used_from(&mut lab, "0 0 -30", 0.0) && lab.remarks.is_empty(),
        "from afar it is not meant"
    );
}

/// CO-3
#[test]
fn somebody_in_the_way_or_a_weapon_that_cannot_be_holstered_prevents_it() {
    let cannon = instance("ONWCcannon", |_| Bytes::zeros(0x71C).word(0xD4, 2));
    let mut lab = Dummy::new().with(cannon).play();
    lab.run("chr_location kicker 0 0 49; chr_lock_active kicker");
    assert!(!is_used_from(&mut lab, "0 0 55.9", 180.0));
    assert_mentions(&lab.remarks, &["kicker is in the way"]);
    assert!(!is_used_from(lab.run("chr_delete kicker; chr_giveweapon 0 cannon"), "0 0 50", 180.0));
    assert!(is_used_from(lab.run("chr_giveweapon 0 lab_pistol"), "0 0 50", 180.0));
}

/// CO-4, CO-5, EV-1, UN-26
#[test]
fn the_user_glides_to_the_marker_and_the_events_run_at_the_action_frame_once() {
    // From 6 away, 16 ticks of 0.25 bring it within 2. Then come 10 frames, or 30 ticks without any.
    for (class, ticks) in [("dummy", 16 + 10), ("lab_runner", 16 + 30)] {
        let mut lab = scripted(level(|_| {}));
        lab.run(&format!(
            "chr_main_class {class}; goto 0 0 52; sim_look 150; chr_holdkey 0 action 200"
        ));
        assert_eq!(lab.run("sleep 1").ask(&format!("sim_play {} backward 3", ticks - 1)), "");
        assert_eq!((lab.feet(), lab.world().player().facing), (vec3(0.0, 0.0, 46.0), 180.0));
        assert!(lab.world().doors[1].locked);
        assert_eq!(lab.ask("sleep 1"), "used char_0");
        assert!(!lab.world().doors[1].locked);
        assert!(lab.run("sleep 200").remarks.is_empty(), "a held key is one press");
        assert_eq!(lab.ask("sim_play 1 action; sleep 60"), "");
        assert_mentions(&lab.remarks, &["runs its events only once", "`console_reset 1`"]);
    }
}

/// CO-4
#[test]
fn a_blow_or_the_deadline_ends_the_attempt() {
    let mut lab = dummy();
    lab.run("goto 0 0 55; sim_look 180; sim_play 1 action; sleep 5; sim_shoot lab_bullet -20 12 53 600 0 0");
    assert!(!lab.run("sleep 200").world().consoles[0].used);

    let mut lab = scripted(level(|level| level.consoles[0].position.y = 2.5));
    assert!(!is_used_from(&mut lab, "0 0 50", 180.0));
    assert_mentions(&lab.ask("sim_why"), &["tried console 1 at tick 182", "still 2.5 long"]);
}

/// CO-5
#[test]
fn commands_switch_and_reset_consoles_and_an_inactive_one_does_nothing() {
    let mut lab = scripted(level(|_| {}));
    let mut state = |lines: &str| lab.run(lines).world().consoles[0];
    assert_eq!(state("console_deactivate; sim_use 1"), ConsoleState { active: false, used: false });
    assert_eq!(
        state("console_activate 65535; sim_use 1"),
        ConsoleState { active: true, used: true }
    );
    assert_eq!(
        state("console_deactivate 1; console_reset 1"),
        ConsoleState { active: true, used: false }
    );
    assert_mentions(&lab.refuse("console_activate 7"), &["no console 7; there is only 1"]);
    assert_mentions(
        &lab.ask("console_deactivate 1; sim_why console 1"),
        &["`console_activate 1` changes this"],
    );
}

/// CO-3, DO-5
#[test]
fn a_console_takes_the_key_before_a_manual_door() {
    let opens = |facing: f32| {
        let mut lab = scripted(level(|level| {
            level.doors[0].flags |= crate::level::machinery::DoorFlags::Manual;
            level.doors[0].placement.translation = vec3(0.0, 0.0, 60.0);
        }));
        is_used_from(&mut lab, "0 0 50", facing);
        lab.world().doors[0].phase != crate::sim::door::Phase::Shut
    };
    assert_eq!([opens(180.0), opens(0.0)], [false, true]);
}

/// EV-1, TU-2
#[test]
fn events_switch_consoles_lasers_and_turrets_in_order_and_a_turret_times_out() {
    let turret = record(b"TURR", 144, Vec3::ZERO).put(0x24, "gun").short(0x63, 4).short(0x65, 2);
    let class = instance("TURRgun", |_| Bytes::zeros(0x620).word(0x608, 50));
    let mut level = level_of(&Dummy::new().with(collection("Turret", [turret])).with(class).open());
    level.consoles[0].events = vec![
        Signal::LaserOn(1),
        Signal::LaserOff(65535),
        Signal::ConsoleOff(1),
        Signal::TurretOn(4),
    ];
    let mut lab = scripted(level);
    lab.run("sim_expect \"turret.4.active\" false; sim_use 1; sleep 49");
    lab.run("sim_expect \"laser.1.active\" false; sim_expect \"console.1.active\" false");
    lab.run("sim_expect \"turret.4.active\" true; sleep 1; sim_expect \"turret.4.active\" false");
    lab.run(
        "reset_mechanics; sim_expect \"laser.1.active\" true; sim_expect \"console.1.used\" false",
    );
}

/// CO-2, UN-26
#[test]
fn the_marker_turns_with_the_record_and_a_console_without_its_class_has_a_stand_in() {
    let turned = record(b"CONS", 296, vec3(0.0, 0.0, 40.0)).floats(0x18, &[0.0, 90.0, 0.0]);
    let turned = turned.put(0x24, "absent").short(0x65, 8);
    let mut lab = Dummy::new().with(collection("Console", [turned])).play();
    assert!(is_used_from(&mut lab, "12 0 40", -90.0));
    assert!(lab.feet().abs_diff_eq(vec3(6.0, 0.0, 40.0), 1e-4));
}
