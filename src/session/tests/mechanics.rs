//! Props against mechanics. The scenes in `data/examples` hold more such figures.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};

use crate::{
    game::state::Prop,
    testing::{Trial, arena, assert_between, assert_near, floor, lab, quad, wall},
};

/// In units per tick squared.
pub const G: f32 = 98.1 / 3600.0;

fn yard() -> Trial {
    let mut yard = Trial::of(arena([floor(0.0, -200.0, 200.0), wall(150.0, 0.0, 100.0)]));
    yard.run("goto 0 0 -100");
    yard
}

fn prop(trial: &Trial, id: u16) -> Prop {
    trial.session.game().state().props.into_iter().find(|prop| prop.script_id == Some(id)).unwrap()
}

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
            .level()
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
