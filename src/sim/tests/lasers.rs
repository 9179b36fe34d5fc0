//! Lasers (LA). The dummy's is at (40, 1, −40) and shines along +Z. Its rail rises 30 in 61 frames.

use super::{dummy::*, forge::*, *};
use crate::level::devices::Laser;

fn with_laser(edit: impl FnOnce(&mut Laser)) -> Trial {
    let mut level = level_of(&Dummy::new().open());
    edit(&mut level.lasers[0]);
    let mut lab =
        Trial::scripted(level, Some("func main {} func on_laser(string who) { dprint who }"));
    lab.run("chr_main_class dummy");
    lab
}

/// The frame of each emitter.
fn frames(lab: &Trial) -> Vec<i32> {
    let beams = lab.world().beams(lab.session.game().level(), 0);
    beams.map(|beam| ((beam.start.y - 1.0) * 2.0).round() as i32).collect()
}

/// LA-1, LA-2
#[test]
fn emitters_are_spread_along_the_rail_from_their_start() {
    let spread = |start| frames(&with_laser(|laser| (laser.emitters, laser.start) = (3, start)));
    assert_eq!([spread(0.0), spread(0.5), spread(1.0)], [[0, 20, 40], [30, 50, 10], [60, 60, 60]]);
}

/// LA-3, LA-8
#[test]
fn an_emitter_turns_round_or_wraps_at_an_end_and_moves_only_while_active() {
    let after = |lab: &mut Trial, lines: &str| frames(lab.run(lines))[0];
    let mut lab = with_laser(|_| {});
    assert_eq!(
        ["sleep 60", "sleep 1", "sleep 1"].map(|lines| after(&mut lab, lines)),
        [60, 60, 59]
    );
    assert_eq!(after(&mut lab, "trig_deactivate 1; sleep 9"), 59);
    assert_eq!(after(&mut lab, "trig_reset 1; trig_speed 1 3; trig_speed 1 .5; sleep 9"), 4);
    let mut lab =
        with_laser(|laser| (laser.goes_back_and_forth, laser.runs_backwards) = (false, true));
    assert_eq!(["sleep 1", "sleep 1"].map(|lines| after(&mut lab, lines)), [60, 59]);
}

/// LA-4, LA-6, LA-7
#[test]
fn only_the_player_sets_it_off_and_again_only_after_a_miss() {
    let still = |laser: &mut Laser| (laser.speed, laser.start) = (0.0, 0.4);
    let mut lab = with_laser(still);
    assert_eq!(lab.ask("chr_location kicker 40 0 -20; chr_lock_active kicker; sleep 5"), "");
    assert_eq!(lab.ask("goto 40 0 0; sleep 30; sim_expect \"laser.1.set_off\" true"), "char_0");
    assert_eq!(lab.ask("goto 0 0 0; sleep 1; trig_hide 1; goto 40 0 0; sleep 9"), "");
    assert_eq!(lab.ask("trig_show 1; sleep 1"), "char_0");

    let mut lab = with_laser(|laser| {
        still(laser);
        (laser.ticks_on, laser.ticks_off) = (10, 20);
    });
    assert_eq!(lab.ask("sleep 10; goto 40 0 0; sleep 20"), "");
    assert_eq!(lab.ask("sleep 1"), "char_0");
}

/// LA-6. The beam is 16 high, and the crouched head ends at 14.732, inside a tree of 15.878 or more.
#[test]
fn the_posed_parts_break_the_beam_so_a_crouch_passes_under_it() {
    for (keys, calls) in [("forward", "char_0"), ("forward crouch", "")] {
        let mut lab = with_laser(|laser| (laser.speed, laser.start) = (0.0, 29.0 / 60.0));
        assert_eq!(lab.ask(&format!("goto 15 0 0; sim_look 90; sim_play 120 \"{keys}\"")), calls);
        assert!(lab.feet().x > 50.0);
    }
}

/// LA-6
#[test]
fn with_several_emitters_standing_in_one_beam_fires_on_every_tick() {
    let mut lab = with_laser(|laser| (laser.speed, laser.emitters, laser.start) = (0.0, 2, 0.4));
    assert_eq!(lab.run("goto 40 0 0; sleep 25").output.len(), 25);
}

/// LA-5. The lab's door 1 is at (280, 0, 320).
#[test]
fn a_beam_keeps_the_length_that_it_had_when_a_door_was_shut() {
    let before_the_door = |laser: &mut Laser| {
        (laser.speed, laser.placement.translation) = (0.0, vec3(280.0, 12.0, 280.0));
    };
    let pass = "door_open 1; sleep 80; goto 280 0 335; sleep 5";
    let mut lab = with_laser(before_the_door);
    assert_eq!(lab.run("sleep 1").ask(pass), "");
    assert_mentions(&lab.ask("sim_why laser 1"), &["found once and kept"]);
    assert_eq!(with_laser(before_the_door).ask(pass), "char_0");
}

/// LA-1, UN-26
#[test]
fn a_laser_takes_the_first_class_if_its_own_is_missing_and_without_any_says_so() {
    let files = Dummy::new().with(("TRIGother".into(), Dummy::new().file("TRIGdummy")));
    assert_eq!(frames(&files.without("TRIGdummy").open()), [0]);
    let mut lab = Dummy::new().without("TRIG").open();
    assert_mentions(&lab.run("goto 40 0 0; sleep 60").remarks, &["these lasers do nothing", ": 1"]);
    assert!(!lab.world().lasers[0].set_off);
}
