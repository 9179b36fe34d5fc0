//! Directing props, taking a scene, and exporting it ready to play.

use std::{collections::BTreeSet, path::Path};

use glam::{Vec3, vec3};
use proptest::prelude::*;

use super::mechanics::G;
use crate::{
    collide::Obb,
    document::Source,
    files::{Files, MemoryFiles},
    testing::{Trial, assert_mentions, assert_near, block, lab, memory_lab, replayed, seeded},
};

const GATE: &str =
    "sim_shape box 220 15 10 40 30 14 1; prop_rigid 220 80; prop_hinge 220 world 0 10 40 0 1 0";
const STACK: &str = "sim_shape box 201 0 23 40 6 6 6; prop_rigid 201; sim_shape box 202 1 33 40 6 6 6; prop_rigid 202";

fn travel(trial: &Trial) -> f32 {
    trial.session.game().readings()[0].travel.unwrap()
}

fn written(files: &MemoryFiles, start: &str) -> Vec<String> {
    let names = files
        .list("out")
        .into_iter()
        .map(|it| it.file_name().unwrap().to_string_lossy().into_owned());
    names.filter(|name| name.starts_with(start) && !name.ends_with(".xml")).collect()
}

fn exported(files: &MemoryFiles) -> Trial {
    Trial::open(
        &Files::new(files.clone()),
        Source { mods: vec!["out".into()], ..Source::default() },
    )
}

#[test]
fn a_motor_turns_at_its_speed_to_its_angle_and_holds_it_against_gravity() {
    let mut gate = lab();
    // Getting up to speed takes a quarter of a second, and so loses an eighth.
    assert_near(travel(gate.run(GATE).run("prop_motor 220 90 40; sleep 60")), 35.0, 0.5);
    let rest = gate.watch(150, travel);
    assert!(rest.iter().all(|&angle| angle < 90.05) && rest[149] > 89.95, "{rest:?}");
    assert_near(travel(gate.run("prop_motor 220 -400 400; sleep 120")), -40.0, 0.05);

    let mut boom = lab();
    boom.run(
        "sim_shape box 220 15 40 40 30 2 2; prop_rigid 220 100; prop_hinge 220 world 0 40 40 0 0 1",
    );
    assert_near(travel(boom.run("prop_motor 220 30; sleep 300")), 30.0, 0.1);
    // Level, it takes 100 kg x 9.81 x 1.5 m = 1,472 newton metres.
    assert_near(travel(boom.run("prop_motor 220 0 45 1600; sleep 400")), 0.0, 0.1);
    assert!(travel(boom.run("prop_motor 220 0 45 1350; sleep 60")) < -3.0);
}

#[test]
fn a_hinge_stops_at_half_a_turn_and_a_motor_is_refused_an_angle_beyond_its_limits() {
    let mut lab = lab();
    lab.run(&format!("{GATE} -180 180; prop_spin 220 0 6 0"));
    let angles = lab.watch(400, travel);
    assert!(
        angles.iter().any(|&it| it > 179.0)
            && angles.windows(2).all(|it| (it[1] - it[0]).abs() < 10.0)
    );
    assert_mentions(&lab.refuse("prop_motor 220 200"), &["only from -180 to 180"]);
    assert_mentions(&lab.refuse("prop_rigid 110; prop_motor 110 5"), &["no hinge"]);
}

/// On open ground, facing +X from the origin, with flag 1 at `goal`.
fn van(goal: Vec3, mass: f32) -> Trial {
    let mut level = crate::testing::arena([crate::testing::quad(
        vec3(-900.0, 0.0, -900.0),
        Vec3::Z * 1800.0,
        Vec3::X * 1800.0,
    )]);
    level.flags = crate::testing::lab_level().flags;
    level.flags.iter_mut().find(|flag| flag.id == 1).unwrap().position = goal;
    let mut trial = Trial::of(level);
    trial.run(&format!("goto 0 0 -800; sim_shape box 9 0 9 0 36 12 16; prop_rigid 9 {mass}; prop_vehicle 9; sleep 30"));
    trial
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_vehicle_gets_to_any_flag_and_stops_there(
        distance in prop_oneof![3.0..60_f32, 60.0..400_f32],
        bearing in -180.0..180_f32,
        speed in 30.0..150_f32,
    ) {
        let goal = crate::sim::heading(bearing) * distance;
        let mut van = van(goal, 1500.0);
        let there = van.run(&format!("prop_drive 9 1 {speed}; sleep 1500")).place(9);
        prop_assert!(there.with_y(0.0).distance(goal) < 2.5, "{there} is not at {goal}");
        prop_assert!(van.run("sleep 60").place(9).distance(there) < 0.01);
    }
}

#[test]
fn a_toy_handles_as_a_lorry_does() {
    let [toy, lorry] = [0.01, 20_000.0].map(|mass| {
        van(Vec3::ZERO, mass).run("prop_drive 9; sim_play 150 \"forward stepleft\"").place(9)
    });
    assert!(toy.distance(lorry) < 0.5 && lorry.z.abs() > 30.0, "{toy} {lorry}");
}

#[test]
fn a_cutscene_takes_the_keys_from_the_player_but_not_from_a_vehicle() {
    let [free, in_cutscene] = ["", "begin_cutscene"].map(|line| {
        van(Vec3::ZERO, 900.0).run("prop_drive 9").run(line).run("sim_play 60 forward").place(9)
    });
    assert!(free.x > 15.0 && free == in_cutscene);
}

#[test]
fn a_vehicles_weight_tips_a_seesaw() {
    let mut lab = van(Vec3::ZERO, 1500.0);
    lab.run("sim_shape box 8 0 6 100 140 1 30; prop_rigid 8; prop_hinge 8 world 0 6 100 0 0 1");
    lab.run("sim_shape box 7 45 16 100 36 12 16; prop_rigid 7 1500; prop_vehicle 7; sleep 180");
    // Its end comes down 5.5 over 70.
    lab.run("sim_expect prop.8.travel -4.5 0.2");
}

#[test]
fn a_fast_ball_meets_a_slab_that_is_falling() {
    for offset in [0.0, 1.3, 2.6, 3.9] {
        let mut lab = van(Vec3::ZERO, 1.0);
        lab.run("sim_shape box 1 200 100 100 0.5 40 40; prop_rigid 1 5000; sim_impulse 1 0 -0.5 0");
        lab.run(&format!(
            "sim_shape ball 2 {} 100 100 1 1 1; prop_rigid 2 1; sim_impulse 2 20 0 0",
            150.0 + offset
        ));
        assert!(lab.run("sleep 10").place(2).x < lab.place(1).x, "{offset}");
    }
}

#[test]
fn a_thin_fast_slider_is_not_held_back_by_what_it_is_joined_to() {
    let mut lab = van(Vec3::ZERO, 1.0);
    lab.run("sim_shape box 1 200 100 100 1 40 40; prop_rigid 1; prop_weld 1 world");
    lab.run("sim_shape box 2 190 100 100 0.2 4 4; prop_rigid 2; prop_slider 2 1 1 0 0; sim_impulse 2 4 0 0");
    assert_near(lab.run("sleep 10").place(2).x, 230.0, 0.1);
}

#[test]
fn a_hidden_prop_waits_where_it_is_unless_it_is_joined_to_something() {
    let mut lab = lab();
    lab.run(STACK).run("obj_hide 202; sleep 100");
    assert_eq!(lab.place(202), vec3(1.0, 33.0, 40.0));
    assert_near(lab.run("obj_show 202; sleep 20").place(202).y, 33.0 - G * 200.0, 0.05);
    assert_near(
        travel(self::lab().run(GATE).run("obj_hide 220; prop_motor 220 9; sleep 60")),
        9.0,
        0.1,
    );
}

#[test]
fn the_log_has_each_collision_of_a_prop_once() {
    let mut lab = lab();
    lab.run("sim_alone 0 0 0; sim_log_collisions = 1").run(STACK);
    let log = lab.ask("sleep 200");
    let of_props = Vec::from_iter(log.lines().filter(|line| line.contains("object 20")));
    // It falls 20, which takes sqrt(2 * 20 / G) = 38.3 ticks.
    assert_mentions(of_props[0], &["tick 39", "object 201", "quad", "(0, 1, 0)"]);
    assert_mentions(of_props[1], &["object 201", "object 202"]);
    assert_eq!(of_props.len(), 2, "{log}");
}

#[test]
fn a_take_has_every_prop_and_part_until_all_is_at_rest_and_a_retake_replaces_it() {
    let (files, mut lab) = memory_lab(&[], &[]);
    let load = "prop_rigid 210 300; prop_damp 210 3; prop_rope 211 3 -20 60 40 210";
    lab.run(STACK).run("sim_shape ball 210 -30 40 40 8 8 8").run(load);
    assert_mentions(&lab.ask("prop_take drop; sim_export out"), &["`drop`: 6 objects", "at rest"]);
    assert!(!lab.remarks.contains("warning"), "{}", lab.remarks);
    assert_eq!(written(&files, "OBAN").len(), 6);
    assert_eq!(written(&files, "M3GM"), ["M3GMball_210.oni", "M3GMbox.oni", "M3GMlink.oni"]);

    lab.run("sim_reset").run(&load.replace("211 3", "211 2")).run("prop_take drop; sim_export out");
    assert_eq!(written(&files, "OBAN"), [210, 211, 212].map(|id| format!("OBANdrop_{id}.oni")));
    assert!(lab.session.game().level().objects.iter().all(|it| it.script_id != Some(213)));
    assert_eq!(
        lab.ask("sim_reload; sim_hash"),
        replayed(&files, &mut lab).ask("sim_reload; sim_hash")
    );
}

#[test]
fn the_exported_script_shows_at_each_tick_what_was_staged() {
    let (files, mut lab) = memory_lab(&[], &[]);
    let ids = [106, 107, 142, 201, 202, 203];
    let seen = |trial: &Trial, id| {
        let objects = trial.session.game().level().objects.iter().zip(&trial.world().objects);
        let mut shown =
            objects.filter(|(entry, it)| entry.script_id == Some(id) && it.is_visible());
        shown.next().map(|(_, object)| object.mesh_box().corners())
    };
    let all = |trial: &Trial| ids.map(|id| seen(trial, id));
    lab.run(STACK).run("prop_spin 201 1 2 3; obj_hide 202; obj_hide 107; prop_take show 200");
    let mut staged = lab.watch(30, all);
    staged.extend(lab.run("obj_show 202; obj_kill 106; obj_hide 142").watch(60, all));
    staged.extend(
        lab.run("obj_kill 201; obj_show 142; sim_shape ball 203 9 20 9 4 4 4; prop_rigid 203")
            .watch(100, all),
    );
    assert_mentions(
        &lab.ask("sim_export out"),
        &["played show.bsl back", "3 objects", "show_play();"],
    );

    files.insert("out/lab_main.bsl", "func main { show_setup(); show_play(); dprint over }");
    let mut played = exported(&files);
    assert!(!played.object(201).created, "it waits for the set-up, as in the game");
    for (tick, (played, staged)) in played.watch(190, all).into_iter().zip(staged).enumerate() {
        for (played, staged) in played.into_iter().zip(staged) {
            assert_eq!(played.is_some(), staged.is_some(), "at tick {tick}");
            let mut pairs = played.into_iter().flatten().zip(staged.into_iter().flatten());
            assert!(pairs.all(|(a, b)| a.distance(b) <= 0.1), "at tick {tick}");
        }
    }
    assert!(played.ask("sleep 200").contains("over") && played.session.game().props().is_none());
}

#[test]
fn an_object_that_is_baked_twice_waits_where_the_first_begins() {
    let (files, mut lab) = memory_lab(&[], &[]);
    lab.run(STACK)
        .run("prop_bake 201 b 100; sleep 100; sim_impulse 201 0 0.3 0; prop_bake 201 a 90");
    lab.run("sim_export out");
    assert_eq!(exported(&files).run("sleep 5").place(201), vec3(0.0, 23.0, 40.0));
}

#[test]
fn what_will_not_be_as_it_was_staged_is_named_at_the_export() {
    let swing = "sim_shape box 207 0 50 60 8 8 8; prop_rigid 207 200; prop_rope 210 2 0 60 30 207";
    for (lines, parts) in [
        ("prop_take a 0 40", ["will freeze", "207", "211"]),
        ("prop_bake 207 a 40", ["have no bake", "210", "211"]),
        (
            "prop_damp 207 9; prop_take a; sleep 2000; obj_hide 207",
            ["since their bakes", "207", "least"],
        ),
        ("prop_take a 0 9; sleep 9; sim_object 207 move 1 0 0", ["edited since", "207", "again"]),
        ("prop_take a 0 9; sim_reset", ["bake of `a`", "abandoned", "warning"]),
        (
            &format!("{GATE}; prop_take a 0 9; sleep 9; prop_motor 220 90"),
            ["not got where", "220", "first"],
        ),
        (
            "obj_kill 101 146; prop_rope 300 64 9 199 0 9 9 0; prop_rope 400 9 -9 99 0 -9 9 0; prop_take a 0 5",
            ["of 128", "does not move", "WO-2"],
        ),
    ] {
        let (_, mut lab) = memory_lab(&[], &[]);
        assert_mentions(&lab.run(swing).run(&format!("{lines}; sim_export out")).remarks, &parts);
    }
}

#[test]
fn a_take_waits_for_something_to_happen_and_a_ragdoll_comes_to_rest() {
    let mut gate = lab();
    gate.run(GATE).run("prop_take a; sleep 100; prop_motor 220 90");
    // It turns for two seconds and a quarter, and is then watched for one.
    assert_eq!(gate.ask("sleep 185"), "");
    assert_mentions(&gate.ask("sleep 25"), &["at rest"]);
    for place in ["-30 10 0", "0 0 30", "20 25 -20"] {
        let told = lab().ask(&format!("prop_ragdoll 240 {place}; prop_take r; sleep 900"));
        assert_mentions(&told, &["13 objects", "at rest"]);
    }
}

#[test]
fn an_export_has_no_false_warning_after_a_reload_a_removal_or_a_larger_export() {
    let (files, mut lab) = memory_lab(&[], &[]);
    lab.run(STACK).run("sim_shape wheel 9 30 3 30 2 6 6; prop_take a; sim_export out");
    lab.run("sim_reload; sim_remove 9; sim_remove 201; sim_export out");
    assert_eq!(lab.remarks, "");
    assert_eq!(exported(&files).run("a_setup(); a_play()").remarks, "");
}

#[test]
fn a_scene_can_be_taken_again_in_a_level_that_has_it_already() {
    let scene = include_str!("../../../data/examples/delivery.oniconsole");
    let (files, mut first) = memory_lab(&[], &[]);
    first.run(&scene.replace("sim_export \"delivery\"", "sim_export out"));
    let mut second = exported(&files);
    second.run(scene);
    let ids = |it: &Trial| {
        BTreeSet::from_iter(it.session.game().level().objects.iter().flat_map(|it| it.script_id))
    };
    assert_eq!(ids(&first), ids(&second));
    assert!(first.place(230).distance(second.place(230)) < 0.5);
    assert_mentions(&second.refuse("sim_shape box 201 0 9 0 1 1 1"), &["has that script id"]);
    assert_mentions(
        &exported(&files).refuse("sim_shape ball 201 0 9 0 1 1 1"),
        &["has that script id"],
    );
}

#[test]
fn the_proof_finds_an_object_that_does_not_follow_its_bake() {
    let mut lab = lab();
    lab.run(STACK).run("prop_take drop; sleep 300");
    let (game, mut level) = (lab.session.game(), lab.session.level_to_export(false).unwrap());
    let exported = level.clone();
    let other = level.animations["drop_201"].clone();
    level.animations.insert("drop_202".into(), other);
    // It starts 10 higher and 1 aside.
    let verdict = &game.prove_scenes(&exported, &level.into())[0];
    assert_mentions(&verdict.to_string(), &["warning", "error is 10.0", "object 202"]);
}

#[test]
fn a_mods_link_and_wheel_take_the_place_of_ours_at_the_right_size() {
    let (link, wheel) =
        (block(vec3(-1.0, 0.0, -1.0), vec3(1.0, 20.0, 1.0)), block(Vec3::ONE, vec3(2.0, 4.0, 4.0)));
    let lines =
        "prop_rope 210 2 0 60 30 0 40 30; sim_shape box 9 -40 9 30 36 12 16; prop_rigid 9 900
        prop_vehicle 9 220; prop_drive 9 0; sleep 60";
    let (files, mut own) = memory_lab(&[("m/Link.obj", &link), ("m/wheel.obj", &wheel)], &["m"]);
    assert_eq!(own.run(lines).remarks, "");
    let mut stock = lab();
    stock.run(lines);
    let height = |it: Obb| it.bounds().size().y;
    for id in [210, 211, 220, 223] {
        let [own, stock] = [&own, &stock].map(|it| it.object(id).mesh_box());
        assert!(
            own.centre.distance(stock.centre) < 0.05 && (height(own) - height(stock)).abs() < 0.02,
            "{id}"
        );
    }
    assert_near(own.object(210).mesh_box().bounds().size().x, 1.0, 0.01);
    assert_mentions(&own.ask("prop_take t; sim_export out"), &["the largest error is 0.0"]);
    assert_eq!(written(&files, "M3GM"), ["M3GMLink.oni", "M3GMbox.oni", "M3GMwheel.oni"]);
}

#[test]
fn saving_a_scenes_file_takes_it_again_and_keeps_what_was_typed() {
    let scene = include_str!("../../../data/examples/delivery.oniconsole");
    let (files, mut lab) = memory_lab(&[("scene.oniconsole", scene)], &[]);
    lab.session.enqueue_file(Path::new("scene.oniconsole"), scene);
    lab.session.start_watching();
    let bake = || files.get("delivery/OBANdelivery_203.oni").unwrap();
    lab.run("sim_remove 145");
    let first = bake();

    files.insert("scene.oniconsole", scene.replace("prop_rigid 210 300", "prop_rigid 210 -1"));
    assert_mentions(&lab.refuse(""), &["scene.oniconsole:12", "mass"]);
    files.insert("scene.oniconsole", scene.replace("prop_rigid 210 300", "prop_rigid 210 600"));
    assert_mentions(
        &lab.ask(""),
        &["running scene.oniconsole again", "baked `delivery`", "played"],
    );
    assert!(bake() != first && lab.session.conclude());
    assert!(lab.session.game().level().objects.iter().all(|it| it.script_id != Some(145)));
    files.insert("scene.oniconsole", scene);
    lab.run("");
    assert!(bake() == first);
}
