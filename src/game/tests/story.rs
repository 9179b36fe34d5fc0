//! Getting to the end of a level: fights, waits that cannot end, save points and the outcome.

use glam::vec3;

use crate::{
    level::placements::{CharacterHook, Team},
    testing::{Trial, assert_mentions, lab, lab_level},
};

/// The lines that a message advises typing.
fn advice(message: &str) -> String {
    message.rsplit_once("type `").unwrap().1.split('`').next().unwrap().to_owned()
}

#[test]
fn the_enemies_nearby_are_defeated_and_their_scripts_run() {
    let mut level = lab_level();
    for spawn in &mut level.spawns {
        spawn.scripts[CharacterHook::Die as usize] = "died".into();
        spawn.scripts[CharacterHook::Defeated as usize] = "yielded".into();
    }
    let script = "func main {} func died(string who) { dprint died who } func yielded(string who) { dprint yielded who }";
    let mut lab = Trial::scripted(level, Some(script));
    assert_mentions(
        &lab.ask("sim_defeat"),
        &["no enemy is within 200 units; the nearest is kicker"],
    );
    lab.run("chr_location kicker 0 0 199; chr_location walker 0 0 201; chr_location dummy 0 0 20");
    assert_eq!(lab.character("dummy").team, Team::Neutral);
    assert_eq!(lab.ask("sim_defeat; sleep 1"), "defeated: kicker\ndied kicker");
    assert_eq!(lab.ask("chr_invincible walker 1; sim_defeat 900"), "invincible, so unhurt: walker");
    lab.run("chr_invincible walker 0; chr_unkillable walker 1");
    assert_mentions(
        &lab.ask("sim_defeat walker; sleep 1"),
        &["1 health: walker", "yielded walker"],
    );
    assert!(lab.character("dummy").is_alive() && lab.world().player().is_alive());
}

#[test]
fn a_wait_that_cannot_end_names_its_line_once_and_what_is_advised_ends_it() {
    for wait in [
        "chr_wait_health kicker 5",
        "chr_wait_animtype 0 punch kick",
        "chr_wait_animstate 0 run_slide",
        "chr_wait_animation 0 KONOKOjump_fw_start",
        "env_anim 142; env_anim_block 142",
        "cm_anim both lift_anim; cm_wait",
    ] {
        let script = format!("func main\n{{\n{wait}\ndprint on\n}}");
        let mut lab = Trial::scripted(lab_level(), Some(&script));
        let note = lab.run("sleep 100").remarks.clone();
        assert_eq!(note.matches("test.bsl:3").count(), 1, "{wait}: {note}");
        assert_eq!(format!("note: {}", lab.ask("sim_waiting")), note);
        assert!(lab.run(&advice(&note)).ask("sleep 2").ends_with("on"), "{wait}");
        assert_mentions(&lab.ask("sim_waiting"), &["no script is waiting"]);
    }
}

#[test]
fn a_wait_that_a_key_can_end_is_listed_but_neither_remarked_on_nor_skipped() {
    let mut lab =
        Trial::scripted(lab_level(), Some("func main { chr_wait_animtype 0 run; dprint on }"));
    assert_eq!(lab.run("sleep 5; sim_skip; sleep 5").remarks, "");
    assert_mentions(&lab.ask("sim_waiting"), &["waits in `chr_wait_animtype"]);
    assert_eq!(lab.ask("sim_play 3 forward"), "on");
}

#[test]
fn a_level_starts_at_a_save_point_as_it_was_saved_or_where_it_would_be() {
    let script = "var int point = save_point;
        func main { if (point > 0) restore_game }
        func gate_in { fork keep }
        func keep { save_game 2 autosave }";
    let mut lab = Trial::scripted(lab_level(), Some(script));
    let gate = lab_level().volumes[0].clone();
    lab.run("sim_save_point 2; sleep 1");
    assert_mentions(&lab.remarks, &["not reached in this run", "trigger volume"]);
    assert!(lab.world().is_inside(&gate, lab.world().player()) && lab.feet().y == 0.0);

    lab.run("sleep 5; goto 10 0 20; chr_set_health 0 50; keep; sim_save_point 2; sleep 1");
    assert_eq!((lab.feet(), lab.world().player().health), (vec3(10.0, 0.0, 20.0), 50));
    assert_mentions(&lab.run("sim_save_point 3; sleep 1").remarks, &["so the player stays"]);
}

#[test]
fn the_first_of_win_and_lose_is_reported_and_hashed_and_a_rewind_takes_it_back() {
    let mut lab = lab();
    let hash = lab.run("sleep 2").ask("sim_hash");
    assert_mentions(
        &lab.ask("lose; win; sim_expect outcome lose"),
        &["the level is lost at tick 2"],
    );
    assert_ne!(lab.ask("sim_hash"), hash);
    lab.run("sim_respawn; sim_expect outcome none; sleep 1; win; lose; sim_expect outcome win");
    lab.run("sim_rewind 2; sim_expect outcome none");
    assert_eq!(lab.ask("killed_griffen 1; sim_reset; dprint(did_kill_griffen());"), "1");
}

#[test]
fn skipping_a_wait_for_a_kick_does_not_end_the_wait_for_the_players_death() {
    let script = "func main { fork watch; chr_wait_animtype 0 kick; dprint on }
        func watch { chr_wait_health 0 0; lose }";
    let mut lab = Trial::scripted(lab_level(), Some(script));
    assert!(lab.ask("sleep 5; sim_skip; sleep 5; sim_expect outcome none").ends_with("on"));
}

#[test]
fn a_word_or_a_save_point_that_has_no_effect_is_named() {
    let mut lab = Trial::scripted(lab_level(), Some("func main { }"));
    assert_mentions(
        &lab.run("chr_envanim 0 lift_anim norotaton").remarks,
        &["norotaton", "norotation"],
    );
    assert_eq!(lab.run("chr_envanim 0 lift_anim NoRotation").remarks, "");
    assert_mentions(&lab.run("sim_save_point 2").remarks, &["no script reads `save_point`"]);
}
