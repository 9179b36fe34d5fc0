//! Props with the rest of the program: rewinding, recordings, bakes, edits and messages.

use glam::vec3;

use super::{export_to, mechanics::G};
use crate::{
    level::{Level, thinning::degrees_between},
    testing::{Trial, assert_mentions, assert_near, lab},
};

fn hashes(trial: &mut Trial, ticks: usize) -> Vec<u64> {
    trial.watch(ticks, |trial| trial.session.game().hash())
}

/// A bit of everything, in the lab.
const BUSY: &str = "prop_rigid 131; prop_rigid 132 5 0.4 0.3; prop_spin 132 3 1 2; prop_rigid 124; sim_impulse 124 0.3 0.5 0
    prop_ragdoll 201 645 60 481; prop_rope 220 5 600 40 470 615 40 470; prop_cloth 230 672 20 480 14 14 4
    prop_rigid 144 900; prop_vehicle 144 240; prop_drive 144; chr_holdkey 0 backward 60
    prop_wind 600 0 400 700 100 500 20 0 0";

#[test]
fn rewinding_and_recordings_give_the_same_bits() {
    let (mut lab, folder) = (lab(), tempfile::tempdir().unwrap());
    let first = hashes(lab.run(BUSY), 200);
    assert_eq!(hashes(lab.run("sim_rewind 70"), 70), first[130..]);
    assert_eq!(hashes(lab.run("sim_rewind 190"), 190), first[10..]);
    let file = folder.path().join("props.oniconsole");
    lab.run(&format!("sim_record \"{}\"", file.display()));
    let recording = std::fs::read_to_string(file).unwrap().replace("sim_level", "# sim_level");
    assert_eq!(self::lab().run(&recording).session.game().hash(), first[199]);
}

#[test]
fn a_rewind_keeps_the_props_that_were_made_before_an_edit() {
    for edit in ["sim_fit 146", "sim_remove 145; sim_undo", "sim_shape box 900 0 20 40 5 5 5"] {
        let mut lab = lab();
        let first = hashes(lab.run(BUSY).run(edit), 20);
        assert_eq!(hashes(lab.run("sim_rewind 5"), 5), first[15..], "{edit}");
    }
}

#[test]
fn a_stage_without_props_leaves_the_hash_alone() {
    assert_eq!(hashes(lab().run("prop_wind 0 0 0 9 9 9 1 0 0"), 60), hashes(&mut lab(), 60));
}

#[test]
fn exported_bakes_follow_the_live_paths_without_props() {
    let ids = Vec::from_iter([125, 132, 144, 240].into_iter().chain(201..=213));
    let poses = |trial: &Trial| {
        Vec::from_iter(ids.iter().map(|&id| (trial.object(id).pose(), trial.object(id).scale())))
    };
    let pelvis = |trial: &Trial| trial.world().player().pelvis(&trial.world().tuning);
    let (mut live, folder) =
        (Trial::of(crate::testing::posed_lab_level()), tempfile::tempdir().unwrap());
    live.run(BUSY)
        .run("prop_rigid 125; sleep 5; prop_bake 201 doll 150 240; prop_bake 0 rider 150");
    live.run("prop_bake 125 tilted 150; prop_bake 132 \"OBANcrate\" 150; prop_bake 144 van 150");
    let path = live.watch(150, |live| (poses(live), pelvis(live)));
    let printed = live.ask(&export_to(folder.path()));
    let script = printed.split_once("from the level's script:").unwrap().1;

    for dropped in ["OBANcrate.xml", "OBANcrate.oni"] {
        let exported = tempfile::tempdir().unwrap();
        for file in crate::files::Files::on_disk()
            .children(folder.path())
            .into_iter()
            .filter(|file| !file.ends_with(dropped))
        {
            std::fs::copy(&file, exported.path().join(file.file_name().unwrap())).unwrap();
        }
        let mut again =
            Trial::of(Level::clone(super::lab_with(exported.path()).session.game().level()));
        again.run(script);
        for (tick, (poses_then, pelvis_then)) in path.iter().enumerate() {
            assert!(
                pelvis(again.run("sleep 1")).distance(*pelvis_then) <= 0.05,
                "the rider at tick {tick}"
            );
            for ((played, scale), (was, old_scale)) in poses(&again).iter().zip(poses_then) {
                assert!(
                    played.1.distance(was.1) <= 0.05 && degrees_between(played.0, was.0) <= 0.5,
                    "at tick {tick}"
                );
                assert!(scale.abs_diff_eq(*old_scale, 0.001));
            }
        }
        assert!(again.session.game().props().is_none());
        assert!(
            again.object(230).mesh_box().bounds().min.y < 9.5,
            "the cloth hangs over its pedestal"
        );
    }
}

#[test]
fn an_export_waits_for_a_bake_and_a_take_can_be_played_at_once() {
    let (mut lab, folder) = (lab(), tempfile::tempdir().unwrap());
    lab.run("sim_shape box 1 0 80 0 4 4 4; prop_rigid 1; prop_bake 1 fall 60");
    let printed = lab.ask(&export_to(folder.path()));
    // A chord of n ticks misses a parabola by g n^2 / 8, so keys are 3 ticks apart.
    assert_mentions(&printed, &["61 frames in 21 keys", "env_setanim(1, \"fall\")"]);
    assert_near(lab.run("env_setanim 1 fall; sleep 30").place(1).y, 80.0 - G * 450.0, 0.08);
    assert!(lab.session.game().state().props.is_empty() && !lab.session.has_unexported_work());
}

#[test]
fn a_prop_that_is_reset_removed_or_undone_is_one_no_longer() {
    let mut lab = lab();
    lab.run(BUSY).run("sleep 10; sim_reset 131; obj_kill 132; sim_remove 202; sim_undo; sim_undo; sim_undo; obj_hide 124; sleep 10");
    let props =
        Vec::from_iter(lab.session.game().state().props.iter().filter_map(|prop| prop.script_id));
    assert!(
        props.contains(&124) && [131, 132, 202, 220].iter().all(|id| !props.contains(id)),
        "{props:?}"
    );
    assert!(lab.run("sim_reset; sleep 1").session.game().props().is_none());
}

#[test]
fn a_cloth_whose_id_has_been_taken_freezes_under_another() {
    let mut lab = lab();
    lab.run("prop_cloth 147 0 9 0 8 8 2; sim_shape box 147 40 5 0 4 4 4; prop_freeze 147");
    assert_eq!(lab.place(148), vec3(0.0, 9.0, 0.0));
    assert!(lab.session.game().cloths().is_empty());
}

#[test]
fn a_line_that_fails_halfway_leaves_nothing_behind() {
    let mut lab = lab();
    assert_mentions(&lab.refuse("prop_ragdoll 200 9000 0 0"), &["reaches outside the world"]);
    assert!(
        lab.session.game().props().is_none() && lab.session.game().document().steps().is_empty()
    );
}

#[test]
fn mistakes_get_a_clear_message() {
    let mut lab = lab();
    lab.run("prop_rigid 110");
    for (line, message) in [
        ("prop_rigid 108 0", "the mass, in kg, must be from 0.001 to 1000000, not 0"),
        ("prop_rigid 108 5 0.5 2", "the bounce must be from 0 to 1"),
        ("prop_rigid 999", "no object or character has script id 999"),
        ("prop_rigid player", "is not an object"),
        ("prop_slider 110 world 1 0 0 5 -5", "reversed: the lower one comes first, as in `-5 5`"),
        ("prop_slider 110 world 1 0 0 5", "give both limits"),
        ("prop_hinge 110 world 0 0 0 0 0 0", "the axis has no length"),
        ("prop_weld 110 110", "cannot be joined to itself"),
        (
            "prop_weld 108 world",
            "object 108 (crate_linear) is not a prop; `prop_rigid` makes it one",
        ),
        ("prop_drive 110", "it has no wheels"),
        ("prop_ragdoll 100 0 0 0", "has that script id"),
        ("prop_bake 110 \"../up\" 10", "cannot name an OBAN"),
        ("prop_bake 110 van_anim 10", "the level has an OBANvan_anim of its own"),
        ("prop_bake 110 long 70000", "from 1 to 65534 ticks"),
        (
            "prop_rope 200 64 0 99 0 0 9 0; prop_rope 300 64 9 99 0 9 9 0",
            "it needs 64 of the game's 128 bodies",
        ),
    ] {
        assert_mentions(&lab.refuse(line), &[message]);
    }
    assert_mentions(
        &lab.run("sleep 30").ask("sim_why 110"),
        &["a prop of 20 kg", "presses on the level"],
    );
}
