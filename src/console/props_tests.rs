//! Props against mechanics. The scenes in `data/examples` hold more such figures.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};

use super::setup::Setup;
use crate::{
    game::state::Prop,
    level::{Level, Source, thinning::degrees_between},
    testing::{Trial, arena, assert_between, assert_mentions, assert_near, floor, lab, quad, wall},
};

/// In units per tick squared.
const G: f32 = 98.1 / 3600.0;

fn yard() -> Trial {
    let mut yard = Trial::of(arena([floor(0.0, -200.0, 200.0), wall(150.0, 0.0, 100.0)]));
    yard.run("goto 0 0 -100");
    yard
}

fn prop(trial: &Trial, id: u16) -> Prop {
    trial.session.game.state().props.into_iter().find(|prop| prop.script_id == Some(id)).unwrap()
}

fn hashes(trial: &mut Trial, ticks: usize) -> Vec<u64> {
    trial.watch(ticks, |trial| trial.session.game.hash())
}

/// A bit of everything, in the lab.
const BUSY: &str = "prop_rigid 131; prop_rigid 132 5 0.4 0.3; prop_spin 132 3 1 2; prop_rigid 124; sim_impulse 124 0.3 0.5 0
    prop_ragdoll 201 645 60 481; prop_rope 220 5 600 40 470 615 40 470; prop_cloth 230 672 20 480 14 14 4
    prop_rigid 144 900; prop_vehicle 144 240; prop_drive 144; chr_holdkey 0 backward 60
    prop_wind 600 0 400 700 100 500 20 0 0";

#[test]
fn a_pendulum_keeps_its_period_within_one_percent_and_its_swing_for_ten_periods() {
    for length in [5.0_f32, 40.0, 150.0] {
        let (out, period) = (length * 0.05, TAU * (length / G).sqrt());
        let hook = 10.0 + (length * length - out * out).sqrt();
        let mut yard = yard();
        yard.run(&format!(
            "sim_shape ball 1 {out} 10 0 2 2 2; prop_rigid 1; prop_tether 1 world 0 {hook} 0"
        ));
        let xs = yard.watch((period * 10.5) as usize, |yard| yard.place(1).x);
        let crossings =
            Vec::from_iter((1..xs.len()).filter(|&tick| xs[tick - 1] > 0.0 && xs[tick] <= 0.0));
        assert_near((crossings[10] - crossings[0]) as f32 / 10.0 / period, 1.0, 0.01);
        assert_near(xs[crossings[9]..].iter().copied().fold(0.0, f32::min) / out, -1.0, 0.03);
    }
}

#[test]
fn a_tether_goes_slack_whether_it_is_elastic_or_not() {
    for stiffness in ["", "500"] {
        let mut yard = yard();
        yard.run(&format!("sim_shape ball 1 0 60 0 2 2 2; prop_rigid 1; prop_tether 1 world 0 62 0 40 {stiffness}; sleep 40"));
        assert_near(yard.place(1).y, 60.0 - G * 800.0, 0.05);
    }
}

#[test]
fn a_crate_holds_on_a_slope_below_its_friction_angle_and_slides_above_it() {
    for friction in [0.6_f32, 0.4] {
        let slope = quad(vec3(-200.0, -100.0, -200.0), vec3(0.0, 200.0, 400.0), Vec3::X * 400.0);
        let mut trial = Trial::of(arena([slope]));
        trial.run(&format!("goto 100 0 0; sim_shape box 1 0 5.59 0 10 10 10; sim_object 1 rotation -26.565 0 0; prop_rigid 1 20 {friction}; sleep 60"));
        let (sin, cos) = 0.5_f32.atan().sin_cos();
        assert_near(prop(&trial, 1).speed, 60.0 * G * (sin - friction * cos).max(0.0), 0.005);
    }
}

#[test]
fn a_crate_slides_over_the_seams_of_a_floor_without_tripping() {
    let mut trial = Trial::of(arena(
        (-5..20).map(|strip| floor(0.0, strip as f32 * 10.0, strip as f32 * 10.0 + 10.0)),
    ));
    trial.run("goto 50 0 0; sim_shape box 1 0 2 0 4 4 4; prop_rigid 1 20 0; sleep 5; sim_impulse 1 0 0 2; sleep 80");
    assert!(trial.place(1).abs_diff_eq(vec3(0.0, 2.0, 160.0), 0.05), "{}", trial.place(1));
}

#[test]
fn thin_walls_hold_at_speed() {
    for speed in [2, 10, 50] {
        let mut yard = yard();
        yard.run(&format!(
            "sim_shape ball 1 0 20 100 1 1 1; prop_rigid 1 0.1; sim_impulse 1 0 0 {speed}
            sim_shape tray 2 50 20 100 3 3 3; prop_rigid 2; sim_impulse 2 0 0 {speed}
            sim_shape tray 3 -50 3 0 10 6 10; prop_rigid 3
            sim_shape box 4 -50 40 0 1 1 1; prop_rigid 4 0.1; sim_impulse 4 0 -{speed} 0"
        ));
        let lowest = yard.watch(60, |yard| yard.place(4).y).into_iter().fold(f32::MAX, f32::min);
        assert!(yard.place(1).z < 150.0 && yard.place(2).z < 150.0, "at {speed}");
        assert_near(lowest, 0.4 + 0.5, 0.05);
    }
}

#[test]
fn a_die_stays_in_a_drawer_however_the_drawer_was_modelled() {
    let cuboid = |first: usize, [x, y, z]: [[f32; 2]; 3], faces: usize| {
        let corners = (0..8).map(|corner: usize| {
            format!("v {} {} {}\n", x[corner & 1], y[corner >> 2], z[corner >> 1 & 1])
        });
        let quads =
            [[1, 2, 4, 3], [1, 5, 6, 2], [2, 6, 8, 4], [4, 8, 7, 3], [3, 7, 5, 1], [5, 7, 8, 6]];
        let quads = quads[..faces]
            .iter()
            .map(|quad| quad.map(|corner| corner + first))
            .map(|[a, b, c, d]| format!("f {a} {b} {c} {d}\n"));
        corners.chain(quads).collect::<String>()
    };
    let (whole, tall, low, high) = ([-5.0, 5.0], [0.0, 6.0], [-5.0, -4.7], [4.7, 5.0]);
    let boards = [
        [whole, [0.0, 0.3], whole],
        [low, tall, whole],
        [high, tall, whole],
        [whole, tall, low],
        [whole, tall, high],
    ];
    let of_boards: String =
        boards.into_iter().enumerate().map(|(board, size)| cuboid(board * 8, size, 6)).collect();
    let folder = tempfile::tempdir().unwrap();
    for (obj, bottom) in [(cuboid(0, [whole, tall, whole], 5), 0.0), (of_boards, 0.3)] {
        let file = folder.path().join("drawer.obj");
        std::fs::write(&file, obj).unwrap();
        let mut yard = yard();
        yard.run(&format!("sim_spawn \"{}\" 1 0 0.2 0; prop_rigid 1 5 0.2", file.display()));
        yard.run("sim_shape box 2 1 30 1 1 1 1; prop_rigid 2 0.1 0.1; sleep 70; sim_impulse 1 1 0 0; sleep 240");
        let inside = yard.place(2) - yard.place(1);
        assert!(yard.place(1).x > 50.0 && inside.abs().max_element() < 4.6, "{inside}");
        assert_near(inside.y, bottom + 0.5, 0.11);
    }
}

#[test]
fn every_mesh_in_the_lab_comes_to_rest_on_the_floor_and_a_ball_rolls_under_the_table() {
    let mut lab = lab();
    lab.run("sleep 60");
    let ids = [122, 123, 124, 125, 126, 127, 138, 145, 146];
    lab.run(&ids.map(|id| format!("prop_rigid {id}\n")).concat()).run("sleep 300");
    for id in ids {
        let entry = lab
            .session
            .game
            .level
            .objects
            .iter()
            .find(|entry| entry.script_id == Some(id))
            .unwrap();
        let heights =
            entry.drawn_vertices().map(|vertex| lab.object(id).matrix.transform_point3(vertex).y);
        assert_between(heights.fold(f32::MAX, f32::min), -0.02, if id == 123 { 0.3 } else { 0.06 });
        assert!(prop(&lab, id).speed < 0.001, "{id}");
    }
    lab.run(
        "sim_shape ball 200 482 1 505 2 2 2; prop_rigid 200 1 0; sim_impulse 200 0 0 0.5; sleep 60",
    );
    assert_near(lab.place(200).z, 535.0, 0.1);
}

#[test]
fn hidden_quads_and_those_that_let_objects_through_do_not_stop_props() {
    let mut lab = lab();
    lab.run("prop_rigid 101 1 0; prop_rigid 102 1 0; sleep 20");
    let [start, other] = [101, 102].map(|id| lab.place(id));
    lab.run("sim_impulse 101 0 0 0.5; sim_impulse 102 0 0 0.5; sleep 100");
    assert!(lab.place(101).z - start.z < 45.0);
    assert_near(lab.place(102).z - other.z, 50.0, 0.1);

    let mut level = arena([floor(0.0, -200.0, 200.0), floor(20.0, 0.0, 50.0)]);
    std::sync::Arc::get_mut(&mut level.environment).unwrap().scripted.insert(7, vec![1]);
    let mut trial = Trial::of(level);
    assert_near(
        trial.run("sim_shape box 1 0 30 20 4 4 4; prop_rigid 1; sleep 60").place(1).y,
        22.0,
        0.02,
    );
    assert_near(trial.run("env_show 7 0; sleep 90").place(1).y, 2.0, 0.02);
}

#[test]
fn a_lift_carries_a_prop() {
    let mut lab = lab();
    lab.run("sim_shape box 200 905 8 480 4 4 4; prop_rigid 200; sleep 100");
    let top = lab.object(142).mesh_box().bounds().max.y;
    assert_near(lab.place(200).y, top + 2.0, 0.4);
}

#[test]
fn a_character_shoves_a_prop_no_faster_than_it_runs_and_never_lifts_it() {
    for (shape, mass) in [
        ("box 1 0 5 -80 10 10 10", 20.0),
        ("box 1 1 1 -80 2 2 2", 0.01),
        ("ball 1 0 3 -80 6 6 6", 0.5),
        ("box 1 0 3 -80 30 6 4", 10.0),
    ] {
        let mut yard = yard();
        yard.run(&format!("sim_shape {shape}; prop_rigid 1 {mass}; chr_holdkey 0 forward 400"));
        let start = yard.place(1);
        for prop in yard.watch(400, |yard| prop(yard, 1)) {
            assert!(prop.speed < 0.81 && prop.centre[2] < 150.0, "{shape}: {prop:?}");
            // At the wall a rolling ball climbs a little by its own spin.
            assert!(prop.centre[1] < start.y + 0.5 || prop.centre[2] > 146.0, "{shape}: {prop:?}");
        }
        assert!(yard.place(1).distance(start) > 3.0, "{shape}");
    }
}

#[test]
fn an_impulse_and_a_blast_give_a_prop_the_speed_that_they_give_any_object() {
    let mut yard = yard();
    yard.run("sim_shape box 1 10 50 0 4 4 4; prop_rigid 1 300; sim_impulse 1 0 0 0.5");
    assert_eq!(yard.ask("sim_explode 0 50 0 40 2"), "the blast moves 1 bodies");
    assert!(Vec3::from(prop(&yard, 1).velocity).abs_diff_eq(vec3(1.5, 0.0, 0.5), 1e-6));
}

#[test]
fn joints_keep_their_limits_and_joined_parts_pass_through_each_other() {
    let mut yard = yard();
    yard.run(
        "sim_shape box 1 0 50 0 10 10 10; sim_shape box 2 0 50 0 4 4 4; prop_rigid 1; prop_rigid 2
        prop_weld 1 world; prop_slider 2 1 0 1 0 -12 0
        sim_shape box 3 55 50 0 10 1 4; prop_rigid 3; prop_hinge 3 world 50 50 0 0 0 1 -40 10; sleep 20",
    );
    assert_near(prop(&yard, 2).travel.unwrap(), -G * 200.0, 0.02);
    yard.run("sleep 100");
    assert!(yard.place(2).abs_diff_eq(vec3(0.0, 38.0, 0.0), 0.01));
    assert_near(prop(&yard, 3).travel.unwrap(), -40.0, 0.05);
    assert_near(yard.run("prop_free 3; sleep 200").place(3).y, 0.5, 0.05);
}

#[test]
fn a_hand_pulls_with_800_newtons_at_most_and_holds_a_door_still_at_its_limit() {
    let mut yard = yard();
    yard.run(
        "sim_shape box 1 0 12 -85 4 4 4; prop_rigid 1 4000; prop_gravity -50 0 -150 50 50 0 0 0 0",
    );
    yard.run("sim_play 2 \"grab\"; sim_play 10 \"grab backward\"");
    let speed = prop(&yard, 1).speed;
    yard.run("sim_play 10 \"grab backward\"");
    assert_near((prop(&yard, 1).speed - speed) / 10.0, 8000.0 / 4000.0 / 3600.0, 1e-5);

    let mut yard = self::yard();
    yard.run(
        "sim_shape box 1 0 11 -88 10 20 1; prop_rigid 1 15; prop_hinge 1 world -5 0 -88 0 1 0 0 45",
    );
    yard.run(
        "sim_play 2 \"grab\"; sim_play 50 \"grab backward walk\"; chr_holdkey 0 grab 200; sleep 30",
    );
    for door in yard.watch(60, |yard| prop(yard, 1)) {
        assert!(door.held && door.speed < 1e-4 && door.tilt < 0.01, "{door:?}");
        assert_near(door.travel.unwrap(), 45.0, 0.05);
    }
}

#[test]
fn a_vehicle_turns_on_the_circle_that_its_wheels_give() {
    let mut yard = yard();
    yard.run(
        "sim_shape box 1 0 6 0 14 8 30; prop_rigid 1 1000; prop_vehicle 1; prop_drive 1; sleep 60",
    );
    // Wheels of radius 2.5, hung half of it above the floor of the body, sag by a quarter of it.
    assert_near(yard.place(1).y, 4.0 + 2.5 * (2.0 - 0.5 - 0.25), 0.05);
    yard.run("sim_play 45 \"forward stepleft\"; sim_play 20 \"stepleft\"");
    let van = prop(&yard, 1);
    let wheelbase = 30.0 * 0.65;
    let radius = (wheelbase / 30_f32.to_radians().tan()).hypot(wheelbase / 2.0);
    assert_near(van.speed / van.spin[1].to_radians() / radius, 1.0, 0.15);
    assert_near(yard.feet().y, yard.place(1).y + 4.0, 0.1);
    assert_near(yard.run("sim_play 90 \"action\"").feet().y, 0.0, 0.001);
}

#[test]
fn a_scene_3000_units_out_moves_as_it_does_at_the_origin() {
    let [near, far] = [0.0, 3000.0].map(|out: f32| {
        let mut trial = Trial::of(arena([quad(
            vec3(out - 200.0, 0.0, out - 200.0),
            Vec3::Z * 400.0,
            Vec3::X * 400.0,
        )]));
        trial.run(&format!("goto {} 0 {out}", out + 100.0));
        for (id, x, y) in [(1, 0.0, 4.0), (2, 2.5, 12.0), (3, 6.25, 20.0), (4, 9.0, 28.0)] {
            trial.run(&format!(
                "sim_shape box {id} {} {y} {} 8 8 8; prop_rigid {id}",
                out + x,
                out + x / 4.0
            ));
        }
        trial.run(&format!(
            "sim_shape ball 5 {} 20 {out} 2 2 2; prop_rigid 5; prop_tether 5 world {} 60 {out}",
            out - 40.125,
            out - 40.0
        ));
        trial.watch(240, |trial| [1, 2, 3, 4, 5].map(|id| trial.place(id) - vec3(out, 0.0, out)))
    });
    assert!(near[239][3].y < 7.0, "the stack has fallen");
    for (near, far) in near.as_flattened().iter().zip(far.as_flattened()) {
        assert!(near.abs_diff_eq(*far, 0.001), "{near} and {far}");
    }
}

#[test]
fn rewinding_and_recordings_give_the_same_bits() {
    let (mut lab, folder) = (lab(), tempfile::tempdir().unwrap());
    let first = hashes(lab.run(BUSY), 200);
    assert_eq!(hashes(lab.run("sim_rewind 70"), 70), first[130..]);
    assert_eq!(hashes(lab.run("sim_rewind 190"), 190), first[10..]);
    let file = folder.path().join("props.oniconsole");
    lab.run(&format!("sim_record \"{}\"", file.display()));
    let recording = std::fs::read_to_string(file).unwrap().replace("sim_level", "# sim_level");
    assert_eq!(self::lab().run(&recording).session.game.hash(), first[199]);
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
    let (mut live, folder) = (lab(), tempfile::tempdir().unwrap());
    live.run(BUSY)
        .run("prop_rigid 125; sleep 5; prop_bake 201 doll 150 240; prop_bake 0 rider 150");
    live.run("prop_bake 125 tilted 150; prop_bake 132 \"OBANcrate\" 150; prop_bake 144 van 150");
    let path = live.watch(150, |live| (poses(live), live.feet()));
    let printed = live.ask(&format!("sim_export \"{}\"", folder.path().display()));
    let script = printed.split_once("from the level's script:").unwrap().1;

    for dropped in ["OBANcrate.xml", "OBANcrate.oni"] {
        let exported = tempfile::tempdir().unwrap();
        for file in
            crate::level::files::children(folder.path()).filter(|file| !file.ends_with(dropped))
        {
            std::fs::copy(&file, exported.path().join(file.file_name().unwrap())).unwrap();
        }
        let source = Source { level: None, mods: vec![exported.path().into()] };
        let mut again =
            Trial::of(Level::clone(&Setup { source, ..Setup::default() }.load().unwrap().level));
        again.run(script);
        for (tick, (poses_then, feet)) in path.iter().enumerate() {
            assert!(
                again.run("sleep 1").feet().distance(*feet) <= 0.05,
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
        assert!(again.session.game.stage.is_none());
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
    let printed = lab.ask(&format!("sim_export \"{}\"", folder.path().display()));
    // A chord of n ticks misses a parabola by g n^2 / 8, so keys are 3 ticks apart.
    assert_mentions(&printed, &["61 frames in 21 keys", "env_setanim(1, \"fall\")"]);
    assert_near(lab.run("env_setanim 1 fall; sleep 30").place(1).y, 80.0 - G * 450.0, 0.08);
    assert!(lab.session.game.state().props.is_empty() && !lab.session.has_unexported_edits());
}

#[test]
fn a_prop_that_is_reset_removed_or_undone_is_one_no_longer() {
    let mut lab = lab();
    lab.run(BUSY).run("sleep 10; sim_reset 131; obj_kill 132; sim_remove 202; sim_undo; sim_undo; sim_undo; obj_hide 124; sleep 10");
    let props =
        Vec::from_iter(lab.session.game.state().props.iter().filter_map(|prop| prop.script_id));
    assert!(
        props.contains(&124) && [131, 132, 202, 220].iter().all(|id| !props.contains(id)),
        "{props:?}"
    );
    assert!(lab.run("sim_reset; sleep 1").session.game.stage.is_none());
}

#[test]
fn a_cloth_whose_id_has_been_taken_freezes_under_another() {
    let mut lab = lab();
    lab.run("prop_cloth 147 0 9 0 8 8 2; sim_shape box 147 40 5 0 4 4 4; prop_freeze 147");
    assert_eq!(lab.place(148), vec3(0.0, 9.0, 0.0));
    assert!(lab.session.game.cloths().is_empty());
}

#[test]
fn a_line_that_fails_halfway_leaves_nothing_behind() {
    let mut lab = lab();
    assert_mentions(&lab.refuse("prop_ragdoll 200 9000 0 0"), &["reaches outside the world"]);
    assert!(lab.session.game.stage.is_none() && lab.session.game.level.last_edit.is_none());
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
