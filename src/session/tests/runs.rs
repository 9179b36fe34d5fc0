//! Random runs of console lines, with edits, props and saved files. However one comes back to the
//! same point, by rewinding, by a recording or through an export, the state is the same.

use proptest::prelude::*;

use crate::{
    document::Source,
    files::{Files, MemoryFiles},
    level::objects::RadiusRule,
    testing::{Trial, cube, memory_lab, replayed, seeded},
};

#[derive(Clone, Debug)]
enum Act {
    /// It may well fail, as when its object has been removed.
    Line(String),
    Save(&'static str, String),
}

fn line() -> impl Strategy<Value = String> {
    let id = || prop::sample::select(vec![128, 145, 146, 500, 501]);
    let point = || (-40..40, 8..30, 20..60).prop_map(|(x, y, z)| format!("{}.25 {y} {z}", x + 100));
    let one_of =
        |lines: &[&'static str]| prop::sample::select(lines.to_vec()).prop_map(String::from);
    prop_oneof![
        3 => (1..50).prop_map(|ticks| format!("sleep {ticks}")),
        2 => (1..40, -2..2).prop_map(|(ticks, turn)| format!("sim_play {ticks} forward {turn}")),
        2 => (id(), point()).prop_map(|(id, at)| format!("sim_object {id} position {at}")),
        2 => (500..502, point()).prop_map(|(id, at)| format!("sim_shape box {id} {at} 6 4 5")),
        2 => (500..502).prop_map(|id| format!("sim_spawn crate.obj {id}")),
        2 => id().prop_map(|id| format!("sim_fit {id}")),
        1 => id().prop_map(|id| format!("sim_remove {id}")),
        2 => id().prop_map(|id| format!("prop_rigid {id}; sim_impulse {id} 1 1 0")),
        1 => (id(), 1..30).prop_map(|(id, ticks)| format!("prop_bake {id} take{id} {ticks}")),
        1 => id().prop_map(|id| format!("env_setanim {id} take{id}")),
        1 => point().prop_map(|at| format!("prop_rope 600 3 {at} 100 6 40")),
        1 => point().prop_map(|at| format!("prop_cloth 900 {at} 10 10 3")),
        3 => one_of(&["sim_undo", "sim_redo"]),
        3 => one_of(&[
            "prop_freeze 900", "sim_reset", "sim_reload", "script_reload", "fix_mesh_radius = 1",
            "sim_friction_keep = 0.3", "chr_teleport 0 131", "ai2_spawn kicker", "chr_delete kicker",
            "door_open 1", "sim_why 146", "chr_teleport 0 99999",
        ]),
    ]
}

fn act() -> impl Strategy<Value = Act> {
    let script = |ticks| format!("func main {{ sleep {ticks}; obj_kill 110 }}");
    prop_oneof![
        12 => line().prop_map(Act::Line),
        1 => (2..9).prop_map(|half| Act::Save("crate.obj", cube(half as f32))),
        1 => (2..9).prop_map(|half| Act::Save("m/bench.obj", cube(half as f32))),
        1 => (1..60).prop_map(move |ticks| Act::Save("m/lab_main.bsl", script(ticks))),
    ]
}

fn play(acts: &[Act]) -> (MemoryFiles, Trial) {
    let contents = [("m/lab_main.bsl", "func main { }"), ("crate.obj", &cube(4.0))];
    let (files, mut lab) = memory_lab(&contents, &["m"]);
    for act in acts {
        match act {
            Act::Line(line) => _ = lab.attempt(line),
            Act::Save(path, text) => files.insert(path, text.as_str()),
        }
    }
    // A save waits for any bake to end.
    lab.run("sleep 30");
    (files, lab)
}

/// All that can be seen of it, and the hash.
fn state(lab: &Trial) -> String {
    serde_json::to_string(&lab.session.game().state()).unwrap()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_rewind_and_the_same_lines_again_give_the_same_state(
        acts in prop::collection::vec(act(), 0..16),
        lines in prop::collection::vec(line(), 1..12),
    ) {
        let (_, mut lab) = play(&acts);
        let (start, before) = (lab.session.timeline().steps().len(), state(&lab));
        let mut go_on_and_back = || {
            // A rewind keeps the lines of the moment that it goes back to.
            lab.run("sleep 1");
            let outcomes = Vec::from_iter(lines.iter().map(|line| lab.attempt(line)));
            let after = state(lab.run("sleep 30"));
            let passed = lab.session.timeline().steps().len() - start;
            (outcomes, after, state(lab.run(&format!("sim_rewind {passed}"))))
        };
        let (first, second) = (go_on_and_back(), go_on_and_back());
        prop_assert_eq!(&first.2, &before);
        prop_assert_eq!(first, second);
    }

    #[test]
    fn a_recording_replays_to_the_same_state(acts in prop::collection::vec(act(), 0..28)) {
        let (files, mut lab) = play(&acts);
        prop_assert_eq!(state(&replayed(&files, &mut lab)), state(&lab));
    }

    #[test]
    fn an_export_loaded_back_starts_and_plays_as_the_edited_level_does(
        acts in prop::collection::vec(act(), 0..28),
    ) {
        // A baked object becomes an animated one in an export.
        let is_plain = |act: &&Act| {
            !matches!(act, Act::Line(line) if line.starts_with("prop_bake"))
        };
        let (files, mut lab) = play(&Vec::from_iter(acts.iter().filter(is_plain).cloned()));
        lab.run("fix_mesh_radius = 0; sim_friction_keep = 0.5; sim_reset; sim_export out");
        files.insert("s/lab_main.bsl", files.get("m/lab_main.bsl").unwrap());
        let source = Source { mods: vec!["out".into(), "s".into()], ..Source::default() };
        let mut loaded = Trial::open(&Files::new(files), source);
        loaded.run("sim_friction_keep = 0.5");

        let entries = |lab: &Trial| {
            let entries = lab.session.game().level().objects.iter().filter(|entry| entry.is_object());
            Vec::from_iter(entries.map(|entry| (entry.script_id, entry.position, entry.radius(RadiusRule::ONI))))
        };
        prop_assert_eq!(entries(&loaded), entries(&lab));
        prop_assert_eq!(state(loaded.run_from(131, 60)), state(lab.run_from(131, 60)));
    }
}
