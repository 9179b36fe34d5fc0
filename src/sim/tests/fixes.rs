use super::*;

/// The same trial as Oni has it, and with a fix.
fn off_and_on<T>(fix: &str, trial: impl Fn(&mut Trial) -> T) -> [T; 2] {
    [0, 1].map(|on| trial(lab().run(&format!("fix_{fix} = {on}"))))
}

#[test]
fn stand_on_objects_holds_a_character_and_carries_it_without_launching_it() {
    assert_eq!(
        off_and_on("stand_on_objects", |lab| lab.run("goto 0 30 480; sleep 100").feet().y),
        [0.0, 10.0]
    );
    let [left, carried] =
        off_and_on("stand_on_objects", |lab| lab.run("goto 905 2 480; sleep 120").feet().y);
    assert_eq!(left, 0.0);
    assert_near(carried, 42.0, 0.01);

    let mut lab = lab();
    lab.run("fix_stand_on_objects = 1; goto 160 10 480; sleep 2; env_anim 113; sleep 60");
    assert!(lab.feet().abs_diff_eq(vec3(160.0, 10.0, 505.0), 0.01), "{}", lab.feet());
    let last_ride = lab.run("sim_play 10 stepleft").feet().z;
    assert_near(lab.run("sleep 60").feet().z, last_ride, 0.01);
    assert_eq!(
        lab.run("goto 0 10 480; sleep 2; sim_play 30 forward; sleep 30").place(108),
        vec3(0.0, 5.0, 480.0)
    );
}

#[test]
fn solid_objects_stop_characters_and_animated_ones_push() {
    let [through, stopped] = off_and_on("solid_objects", |lab| lab.run_from(91, 150).feet().z);
    assert!(through > 490.0);
    assert_between(475.0 - stopped, 4.0, 4.8);
    let [still, pushed] = off_and_on("solid_objects", |lab| {
        lab.run("goto 160 0 505; env_anim 113; sleep 125").feet().z
    });
    assert_eq!(still, 505.0);
    assert_near(pushed, 530.0 + 5.0 + 4.0, 0.01);
    assert!(
        lab().run("fix_solid_objects = 1").run_from(92, 110).place(108).z > 490.0,
        "a crate can still be pushed"
    );
}

#[test]
fn mesh_radius_rests_a_ball_on_the_floor() {
    assert_eq!(off_and_on("mesh_radius", |lab| lab.object(123).body.radius()), [1.25, 5.0]);
    assert_near(lab().run("sleep 60; fix_mesh_radius = 1; sleep 60").place(123).y, 5.0, 0.3);
}

#[test]
fn box_collision_rests_objects_on_the_floor_reaches_the_wall_and_stacks() {
    let [hovering, resting] = off_and_on("box_collision", |lab| lab.run("sleep 100").place(145).y);
    assert!(hovering >= 5.0);
    assert_near(resting, 0.0, 0.011);
    let [short, touching] = off_and_on("box_collision", |lab| {
        66.0 - 3.0 - lab.run("sleep 60").run_from(131, 500).place(146).z
    });
    assert_between(short, 12.0, 12.8);
    assert_near(touching, 0.0, 0.011);

    let mut lab = lab();
    lab.run("fix_box_collision = 1; sleep 200");
    let stack = [131, 132, 134].map(|id| lab.place(id));
    assert!(
        stack[1].abs_diff_eq(vec3(645.0, 15.0, 480.0), 0.02)
            && stack[2].abs_diff_eq(vec3(673.0, 15.0, 481.0), 0.02),
        "{stack:?}"
    );
    lab.run("sleep 600");
    assert_eq!([131, 132, 134].map(|id| lab.place(id)), stack);
}

#[test]
fn fallen_body_keeps_a_lying_character_out_of_walls_and_on_ledges() {
    let [poking, clear] = off_and_on("fallen_body", |lab| {
        lab.run("goto 305 0 -4.5; fall_front; sleep 30").feet().z + 9.0
    });
    assert!(poking > 0.0 && clear <= 0.001, "the head is at {poking} and {clear}");
    assert_eq!(
        off_and_on("fallen_body", |lab| lab.run("goto 810 24 42; fall_front; sleep 90").feet().y),
        [0.0, 24.0]
    );
    assert_eq!(
        off_and_on("fallen_body", |lab| lab.run("goto 810 24 41; fall_front; sleep 90").feet().y),
        [24.0, 24.0]
    );
}

#[test]
fn steep_slopes_stop_a_runner_and_shed_a_jumper() {
    for flag in [31, 32] {
        let [inside, outside] = off_and_on("steep_slopes", |lab| lab.run_from(flag, 200).feet().z);
        assert!(inside > 115.0 && outside < 115.0, "{inside} and {outside}");
    }
    let [inside, outside] =
        off_and_on("steep_slopes", |lab| lab.run("goto 190 30 123; sleep 120").feet().z);
    assert!(inside == 123.0 && outside < 115.0, "{inside} and {outside}");
}

#[test]
fn unwedge_lets_a_wedged_character_jump_free() {
    assert_eq!(
        off_and_on("unwedge", |lab| lab
            .run("goto 979 0 0; sleep 90; sim_play 30 jump; sleep 120")
            .feet()
            .y),
        [-30.0, 0.0]
    );
    let [usual, fixed] =
        off_and_on("unwedge", |lab| lab.run("sim_play 10 \"forward jump\"").feet());
    assert_eq!(usual, fixed);
}

#[test]
fn dynamic_grid_sends_an_ai_round_a_crate_instead_of_into_it() {
    let moved = off_and_on("dynamic_grid", |lab| {
        lab.run("chr_delete walker; chr_teleport kicker 83; chr_facetoflag kicker 83; chr_lock_active kicker; ai2_movetoflag kicker 84; sleep 400");
        lab.place(103) != vec3(800.0, 5.0, 365.0)
    });
    assert_eq!(moved, [true, false]);
}
