//! What is said of a body, or called for it, never passes to whoever takes its slot.

use crate::{
    level::placements::CharacterHook,
    sim::{BODY_LIMIT, BodyId},
    testing::{Trial, assert_mentions, entry, lab, lab_level},
};

const REPLACE_KICKER: &str = "chr_delete kicker; ai2_spawn sleeper";
/// The player, at the origin, runs into the kicker.
const RUN_INTO_KICKER: &str =
    "chr_location kicker 0 0 15; chr_lock_active kicker; chr_holdkey 0 forward 30; sleep 30";

/// The lab, in which the death of the kicker or the sleeper calls `died`, which prints its argument.
fn lab_with_death_script(functions: &str) -> Trial {
    let mut level = lab_level();
    for spawn in &mut level.spawns {
        if ["kicker", "sleeper"].contains(&&*spawn.name) {
            spawn.scripts[CharacterHook::Die as usize] = "died".into();
        }
    }
    let script = format!("func died(string who) {{ dprint(died, who) }} {functions}");
    Trial::scripted(level, Some(&script))
}

#[test]
fn a_character_does_not_inherit_its_predecessors_history() {
    let mut lab = lab();
    lab.run("chr_location kicker 0 20 40; chr_lock_active kicker; sleep 1");
    lab.run("chr_holdkey kicker jump 1; sleep 90");
    assert_mentions(&lab.ask("sim_why kicker"), &["kicker landed"]);
    lab.run(REPLACE_KICKER).run("chr_location sleeper 0 0 40; chr_lock_active sleeper; sleep 2");
    assert_eq!(&*lab.world().characters[1].name, "sleeper");
    assert_mentions(&lab.ask("sim_why sleeper"), &["nothing has stopped, pushed or dropped it"]);
}

#[test]
fn an_item_does_not_inherit_its_predecessors_history() {
    let mut lab = lab();
    let pistol = BodyId::Item(0);
    lab.run("goto 580 0 313; sleep 30");
    let contact = |lab: &Trial| lab.session.game().history.get(lab.world(), pistol).contact;
    assert!(contact(&lab).is_some());
    lab.run("sim_play 1 swap; sim_play 1 drop");
    assert!(lab.world().items[0].present);
    let dropped_at = lab.world().tick;
    assert!(contact(&lab).is_none_or(|contact| contact.first_tick == dropped_at));
}

#[test]
fn a_stop_is_not_blamed_on_whoever_takes_the_slot() {
    let mut lab = lab();
    assert_mentions(&lab.run(RUN_INTO_KICKER).ask("sim_why"), &["blocked by kicker"]);
    let why = lab.run(REPLACE_KICKER).ask("sim_why");
    assert_mentions(&why, &["blocked by a character that has since gone"]);
}

#[test]
fn a_push_is_not_blamed_on_whoever_takes_the_slot() {
    let mut lab = lab();
    lab.run("sim_object 108 position 0 5 55; chr_location kicker 0 0 40; chr_lock_active kicker");
    lab.run("chr_holdkey kicker forward 15; sleep 40");
    assert_mentions(&lab.ask("sim_why 108"), &["pushed by kicker"]);
    let why = lab.run(REPLACE_KICKER).ask("sim_why 108");
    assert_mentions(&why, &["pushed by a character that has since gone"]);
}

#[test]
fn a_bake_ends_when_its_character_is_deleted() {
    let mut lab = lab();
    lab.run("prop_bake kicker walk 100; sleep 10").run(REPLACE_KICKER).run("sleep 100");
    assert_mentions(&lab.remarks, &["OBANwalk ends early"]);
    assert_mentions(&lab.output.join("\n"), &["baked OBANwalk: 11 frames"]);
}

#[test]
fn a_death_script_is_told_who_died_though_the_slot_is_taken_in_the_same_run() {
    let mut lab =
        lab_with_death_script(&format!("func main {{ ai2_kill kicker; {REPLACE_KICKER} }}"));
    assert_eq!(lab.ask("sleep 5"), "died kicker");
    assert_eq!(&*lab.world().characters[1].name, "sleeper");
}

#[test]
fn a_scripts_kill_is_dated_to_its_tick_and_answered_in_it() {
    let mut lab = lab_with_death_script("func main { ai2_kill kicker }");
    assert_eq!(lab.ask("sleep 1"), "died kicker");
    assert_mentions(&lab.ask("sim_why kicker"), &["killed at tick 1;"]);
}

#[test]
fn a_refusal_names_who_was_refused_though_the_slot_is_taken_in_the_same_run() {
    let script =
        format!("func replace {{ chr_lock_active kicker; {REPLACE_KICKER} }} func main {{}}");
    let mut level = lab_level();
    let crate_entry = entry(&mut level, 108).clone();
    level.objects = vec![crate_entry; BODY_LIMIT];
    let mut lab = Trial::scripted(level, Some(&script));
    assert_mentions(&lab.run("replace").remarks, &["kicker is refused a body"]);
}
