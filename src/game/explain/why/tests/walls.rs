use super::*;

fn ground() -> Quad {
    floor(0.0, -50.0, 200.0)
}

#[test]
fn a_solid_riser_is_told_from_a_ledge_and_from_a_wall() {
    let step = |height, flags| {
        Scene::among(
            [ground(), flagged(wall(20.0, 0.0, height), flags), floor(height, 20.0, 200.0)],
            60,
        )
    };
    let solid = QuadFlags::empty();
    step(5.0, solid).says(&[
        "stopped by quad 1 ",
        "riser of a step 5 units high",
        "NoCharacterCollision",
        "QU-5",
    ]);
    step(2.0, solid).says(&["riser of a step 2 units"]).never_says("QU-5");
    assert_eq!(
        step(5.0, QuadFlags::NoCharacterCollision).never_says("quad 1 ").play().feet().y,
        5.0
    );
    step(8.0, solid).says(&["8 units above the feet", "under 6", "Jump"]);
    assert_eq!(
        step(8.0, solid)
            .play()
            .run("chr_holdkey 0 jump 20; chr_holdkey 0 forward 40; sleep 70")
            .feet()
            .y,
        8.0
    );
    // A wall that is made of low quads is still a wall.
    let courses = [ground(), wall(20.0, 0.0, 5.0), wall(20.0, 5.0, 40.0)];
    Scene::among(courses, 60).says(&["stopped by quad 1 ", DATA]).never_says("riser");
}

#[test]
fn a_riser_under_a_stairs_ramp_is_named_with_the_ramp() {
    let stairs = |degrees, z, flags| {
        let ramp = slope(vec3(0.0, 0.0, 20.0), 40.0, degrees);
        let ramp = flagged(ramp, QuadFlags::Stairs | QuadFlags::Invisible);
        Scene::among([ground(), ramp, flagged(wall(z, 0.0, 5.0), flags)], 70)
    };
    let solid = QuadFlags::empty();
    stairs(45.0, 25.0, solid).says(&[
        "quad 2 is a riser 5 units tall",
        "Stairs ramp, quad 1",
        "NoCharacterCollision",
    ]);
    assert!(stairs(45.0, 25.0, QuadFlags::NoCharacterCollision).play().feet().y > 10.0);
    stairs(26.0, 29.0, solid).says(&["quad 2 is the riser"]);
}

#[test]
fn trim_on_a_wall_is_neither_a_step_nor_a_ceiling() {
    for (bottom, top) in [(0.0, 4.0), (10.0, 14.0)] {
        let quads = [ground(), wall(20.0, 0.0, 40.0), wall(19.0, bottom, top)];
        Scene::among(quads, 40)
            .says(&["stopped by quad 2 "])
            .never_says("riser")
            .never_says("ceiling");
    }
}

#[test]
fn a_low_ceiling_gives_its_headroom_and_says_when_crouching_helps() {
    Scene::from_flag(37, 100).says(&["14 units of headroom", "18 tall"]).never_says("Crouch,");
    let low = Scene::from_flag(38, 100).says(&["17 units of headroom", "Crouch, or raise"]);
    assert!(low.play().run("chr_holdkey 0 crouch 100; sim_play 100 forward").feet().z > 165.0);
    Scene::lab("goto 510 0 180", "sim_play 1 jump; sleep 50").says(&["hit its head"]);
    Scene::from_flag(70, 100).says(&["Furniture", "9 units above the feet"]);
}

#[test]
fn an_invisible_barrier_is_called_one() {
    let scene = Scene::from_flag(56, 120).says(&["invisible barrier", "sim_show_invisible", DATA]);
    scene.assert_changed_by(&["env_show 4 0"], |trial| trial.feet().z < 340.0);
    let glass = flagged(turned_round(wall(20.0, 0.0, 30.0)), QuadFlags::Transparent);
    Scene::among([ground(), glass], 40).says(&["Transparent, so it collides from behind too"]);
}

#[test]
fn a_gap_an_edge_and_a_corner_are_told_apart() {
    Scene::from_flag(11, 100).says(&["gap beside it is 6 units wide", "body is 8"]);
    Scene::from_flag(13, 100).says(&["nothing has stopped"]);
    Scene::lab("goto 388 0 -20", &forward(40)).says(&["caught the edge of quad 562", "QU-3"]);
    Scene::from_flag(8, 120).says(&["stopped dead by", "corner", "BO-2"]).never_says(DATA);
}

#[test]
fn a_steep_slope_is_the_engines_fault() {
    let scene = Scene::from_flag(31, 90).says(&["sank into quad 947 ", "60 degrees", ENGINE]);
    scene
        .never_says(DATA)
        .assert_changed_by(&["fix_steep_slopes = 1"], |trial| trial.feet().z > 115.0);
    Scene::from_flag(31, 90).after("fix_steep_slopes = 1").says(&["stopped by", "slopes at 60"]);
}

#[test]
fn a_wedge_names_both_walls() {
    let scene = Scene::lab("goto 979 0 0", "sleep 90; sim_play 1 jump; sleep 150");
    let scene = scene.says(&["wedged between quad 867", "quad 868", "CH-10"]);
    scene.assert_changed_by(&["fix_unwedge = 1"], |trial| trial.feet().y < -20.0);
}

#[test]
fn a_fallen_body_in_a_wall_is_measured() {
    for (setup, fall) in
        [("goto 305 0 -4.3", "fall_front"), ("goto 305 0 -4.3; sim_look 180", "fall_back")]
    {
        let scene = Scene::lab(setup, &format!("sleep 5; {fall}; sleep 30"));
        // Half of 18, less 4.3.
        let scene = scene.says(&["4.7 units through quad 557", "CH-1"]);
        scene.assert_changed_by(&["fix_fallen_body = 1"], |trial| trial.feet().z > -8.99);
    }
    let along = Scene::lab("goto 305 0 -4.3; sim_look 90", "sleep 5; fall_front; sleep 5");
    along.says(&["lying down"]).never_says("fix_fallen_body");
    let killed = "chr_location kicker 305 0 -3.5; chr_lock_active kicker; ai2_lookatme kicker; chr_facetoflag kicker 3";
    Scene::lab(killed, "sleep 2; ai2_kill kicker; sleep 9")
        .of("kicker")
        .says(&["was killed", "5.5 units through quad 557"]);
}

#[test]
fn a_fallen_body_hangs_over_a_ledge_and_then_drops_whole() {
    let lying = "goto 810 24 38; sleep 2; fall_front";
    Scene::lab(lying, "sleep 5").says(&["7 units of its body hang over a ledge"]);
    let nudged = Scene::lab(lying, "sim_impulse 0 0 0 6; sleep 90").says(&["still over the floor"]);
    nudged.assert_changed_by(&["fix_fallen_body = 1"], |trial| trial.feet().y < 24.0);
    Scene::lab("goto 810 24 41", "sleep 5").says(&["middle over nothing", "CH-4"]);
}
