//! What a save keeps, and what it puts out of reach.

use std::sync::Arc;

use glam::vec3;

use crate::testing::{Trial, assert_mentions, cube, lab, memory_lab, replayed};

const SCRIPT: &str = "func main { }";

fn with_script() -> (crate::files::MemoryFiles, Trial) {
    memory_lab(&[("m/lab_main.bsl", SCRIPT), ("crate.obj", &cube(4.0))], &["m"])
}

#[test]
fn going_back_never_brings_back_an_old_mesh() {
    let (files, mut lab) = with_script();
    lab.run("sim_spawn crate.obj 500 100 20 40; sim_fit 500; sleep 300");
    files.insert("crate.obj", cube(8.0));
    lab.run("sleep 60; sim_rewind 200");
    assert_mentions(&lab.remarks, &["only 60 ticks have passed since the files were read"]);
    assert_eq!(lab.object(500).body.radius(), 8.0);

    lab.run("sim_undo; sim_undo");
    files.insert("crate.obj", cube(6.0));
    assert_mentions(&lab.refuse("sim_redo"), &["no undone edit"]);
}

#[test]
fn a_reload_of_unchanged_files_can_be_rewound_past() {
    let mut lab = lab();
    let before = lab.run("sim_fit 146 4").run_from(131, 50).ask("sim_hash");
    lab.run("sleep 10; sim_reload");
    let after = lab.ask("sleep 10; sim_hash");
    assert_eq!(lab.ask("sleep 5; sim_rewind 5; sim_hash"), after);
    assert_eq!(lab.ask("sim_rewind 20; sim_hash"), before);
}

#[test]
fn a_save_keeps_the_save_point_the_settings_and_the_view() {
    let (files, mut lab) = with_script();
    lab.run("save_point = 3; sim_reach = 12.5; fix_unwedge = 1; invincible = 1; cm_distance = 0.1");
    lab.run("goto 20.25 30 40; sim_look 33.5 -10; chr_nocollision 0 1; sim_camera 1 2 3 1 2 9");
    let question = "save_point; sim_reach; fix_unwedge; invincible; cm_distance";
    let before = lab.ask(question);
    files.insert("m/lab_main.bsl", "func main { dprint(save_point) }");
    assert_eq!(lab.ask(""), "reloaded");
    assert_eq!(lab.ask(question), before);
    let player = lab.world().player();
    assert_eq!((lab.feet(), player.facing, player.pitch), (vec3(20.25, 30.0, 40.0), 33.5, -10.0));
    assert!(player.no_collision);
    assert_eq!(
        lab.session.game().camera(crate::game::camera::Moment::NOW).eye,
        vec3(1.0, 2.0, 3.0)
    );
    assert_eq!([lab.ask("sleep 2"), lab.ask("sim_reset; sleep 2")], ["3", "3"]);
}

#[test]
fn a_fit_keeps_the_rule_that_it_was_made_under() {
    let (files, mut lab) = with_script();
    lab.run("sim_object 146 scale 2; sim_scale_affects_radius = 1; sim_fit 146 8");
    lab.run("sim_scale_affects_radius = 0");
    files.insert("m/lab_main.bsl", SCRIPT);
    assert_eq!(lab.run("sleep 5").object(146).body.radius(), 4.0);
    assert_eq!(replayed(&files, &mut lab).object(146).body.radius(), 4.0);
}

#[test]
fn an_edit_whose_object_is_missing_from_one_save_comes_back_with_the_next() {
    let physics = |id| {
        format!(
            "<Oni><Physics><Object><Geometry>bench</Geometry><ScriptId>{id}</ScriptId></Object></Physics></Oni>"
        )
    };
    let (files, mut lab) = memory_lab(&[("m/P.xml", &physics(7))], &["m"]);
    lab.run("sim_object 7 position 100 30 40");
    files.insert("m/P.xml", physics(8));
    assert_mentions(&lab.run("").remarks, &["no object has script id 7", "tried again"]);
    assert_mentions(&lab.refuse("sim_undo"), &["no edit"]);
    files.insert("m/P.xml", physics(7));
    assert_eq!(lab.run("").place(7), vec3(100.0, 30.0, 40.0));
}

#[test]
fn a_reload_reads_only_what_has_changed() {
    let (files, mut lab) = with_script();
    let level = lab.session.game().level().clone();
    files.insert("m/lab_main.bsl", SCRIPT);
    assert!(Arc::ptr_eq(&level, lab.run("").session.game().level()));
    files.insert("m/bench.obj", cube(3.0));
    let new = lab.run("").session.game().level();
    assert!(!Arc::ptr_eq(&level, new) && Arc::ptr_eq(&level.environment, &new.environment));
}

#[test]
fn a_file_that_is_added_removed_or_first_found_is_a_save() {
    let textured = format!("mtllib t.mtl\nusemtl paint\n{}", cube(4.0));
    let (files, mut lab) = memory_lab(&[("m/lab_main.bsl", SCRIPT), ("t.obj", &textured)], &["m"]);
    lab.run("sim_spawn t.obj");
    let changes: [&dyn Fn(); 3] = [
        &|| files.insert("m/deep/more.bsl", "func more { }"),
        &|| files.remove("m/deep/more.bsl"),
        &|| files.insert("t.mtl", "newmtl paint"),
    ];
    for change in changes {
        change();
        assert_eq!([lab.ask(""), lab.ask("")], ["reloaded", ""]);
    }
    files.insert("m/notes.txt", "");
    files.insert("m/level2_Final/bench.obj", cube(1.0));
    assert_eq!(lab.ask(""), "");
}

#[cfg(feature = "props")]
#[test]
fn a_save_waits_for_a_bake_and_keeps_it_and_the_props() {
    let (files, mut lab) = with_script();
    lab.run("prop_rigid 128; prop_bake 128 tumble 200; prop_cloth 900 0 30 40 20 20; sleep 100");
    files.insert("m/lab_main.bsl", SCRIPT);
    assert_mentions(&lab.run("").remarks, &["when the bake has ended"]);
    assert_mentions(&lab.ask("sleep 150"), &["OBANtumble: 201 frames", "reloaded"]);
    lab.run("sim_expect tick 50; sim_expect props.count 1; sim_expect cloths.count 1");
    lab.run("env_setanim 128 tumble; sleep 20; sim_export out");
    let mut again = replayed(&files, &mut lab);
    again.run("sim_export again");
    assert!(files.get("out/OBANtumble.xml").is_some());
    for file in files.list("out") {
        assert_eq!(
            files.get(format!("out/{}", file.display())),
            files.get(format!("again/{}", file.display()))
        );
    }
}

#[cfg(feature = "props")]
#[test]
fn a_frozen_cloth_keeps_its_folds_and_a_reset_rope_its_links() {
    let (files, mut lab) = with_script();
    lab.run("prop_rope 600 3 0 60 40 0 40 40; sim_reset");
    lab.run("prop_cloth 900 0 30 40 20 20 24; prop_pin 900 0 30 40; sleep 60; prop_freeze 900");
    let added = |lab: &Trial| {
        let entries = lab.session.game().level().objects.iter();
        let entries = entries.filter(|entry| entry.script_id >= Some(600));
        Vec::from_iter(entries.map(|entry| (entry.position, Vec::from_iter(entry.vertices()))))
    };
    let before = added(&lab);
    files.insert("m/lab_main.bsl", SCRIPT);
    lab.run("sim_expect cloths.count 0; sim_expect props.count 0");
    assert_eq!((added(&lab).len(), added(&lab)), (4, before.clone()));
    assert_eq!(added(&replayed(&files, &mut lab)), before);
}

#[cfg(feature = "props")]
#[test]
fn a_running_bake_and_a_cloth_are_unexported_work_and_a_name_is_one_bodys() {
    for line in ["prop_bake 128 tumble 30", "prop_cloth 900 0 30 40 20 20"] {
        let (_, mut lab) = with_script();
        assert!(lab.run(line).session.has_unexported_work(), "{line}");
        assert!(!lab.run("sim_export out").session.has_unexported_work(), "{line}");
    }
    for wait in [0, 40] {
        let mut lab = lab();
        lab.run(&format!("prop_bake 128 tumble 30; sleep {wait}"));
        assert_mentions(&lab.refuse("prop_bake 129 Tumble 30"), &["the bake of object 128"]);
        lab.run("prop_bake 128 tumble 10");
    }
}

#[test]
fn redo_makes_undone_edits_again_until_another_is_made() {
    let mut lab = lab();
    lab.run("sim_shape box 500 0 20 40 4 4 4; sim_object 500 position 9 20 40; sim_remove 145");
    lab.run("sim_undo; sim_undo; sim_undo; sim_expect object.145.script_id 145; sim_redo");
    assert_eq!(lab.place(500).x, 0.0);
    assert_eq!(lab.run("sim_redo").place(500).x, 9.0);
    lab.run("sim_fit 146 4");
    assert_mentions(&lab.refuse("sim_redo"), &["no undone edit"]);
}

#[test]
fn a_line_that_only_reads_is_not_logged_and_one_that_fails_leaves_no_trace() {
    let mut lab = lab();
    let hash =
        lab.run("sleep 130; goto 5 5 5; sim_why 145; where; dprint hi; ph_status").ask("sim_hash");
    assert_eq!(lab.session.timeline().changes().len(), 1);
    for _ in 0..2 {
        lab.refuse("if (1) { goto(9, 9, 9); chr_teleport(0, 99999); }");
        assert_eq!(lab.ask("sim_hash"), hash);
    }
}
