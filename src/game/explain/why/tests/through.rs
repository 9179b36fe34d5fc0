use super::*;

#[test]
fn each_way_through_a_wall_is_named() {
    Scene::from_flag(50, 120).says(&["passed through quad 1128", "tick 101", "it has NoCollision"]);
    Scene::from_flag(52, 120).says(&["it has NoCharacterCollision", DATA]);
    Scene::from_flag(5, 120).says(&["passed through quad 858", "from behind", "TwoSided"]);
    let hidden = Scene::from_flag(56, 120).after("env_show 4 0").says(&["had hidden it", ORDER]);
    hidden.assert_changed_by(&["env_show 4 1"], |trial| trial.feet().z > 340.0);
    let doors_off = Scene::from_flag(69, 100).after("sim_shut_doors_block = 0");
    doors_off.assert_changed_by(&["sim_shut_doors_block = 1"], |trial| trial.feet().z > 320.0);
    Scene::from_flag(68, 160).never_says("passed through");

    let ground = || floor(0.0, -50.0, 200.0);
    let unlisted = with_unlisted(vec![ground(), wall(20.0, 0.0, 30.0)]);
    Scene::new(unlisted, "", &forward(40))
        .says(&["passed through quad 1 ", "octree does not list it"]);
    let beam = flagged(wall(20.0, 12.0, 30.0), QuadFlags::NoCollision);
    Scene::among([ground(), beam], 40).says(&["passed through quad 1 "]);
    let two_sided = flagged(turned_round(wall(20.0, 0.0, 30.0)), QuadFlags::TwoSided);
    assert!(Scene::among([ground(), two_sided], 40).play().feet().z < 20.0);
}

#[test]
fn the_way_into_a_solid_is_blamed_and_not_the_way_out() {
    let front = flagged(wall(20.0, 0.0, 30.0), QuadFlags::NoCollision);
    let quads = [
        floor(0.0, -50.0, 200.0),
        front,
        turned_round(wall(30.0, 0.0, 30.0)),
        wall(60.0, 0.0, 30.0),
    ];
    Scene::among(quads, 90)
        .says(&["stopped by quad 3 ", "Before that, it passed through quad 1 "])
        .never_says("quad 2");
}

#[test]
fn a_floor_that_lies_just_over_the_real_one_is_named() {
    let carpet = flagged(floor(2.0, -50.0, 200.0), QuadFlags::NoCollision);
    Scene::among([floor(0.0, -50.0, 200.0), carpet], 5)
        .says(&["stands 2 units under quad 1 ", "NoCollision"]);
}

#[test]
fn an_animated_object_passes_through_a_character() {
    let still = || Scene::lab("goto 1010 0 500", "sleep 130");
    let told = still().says(&["object 144 (van) passed through the player at tick 92", "OB-10"]);
    told.never_says("nothing has").assert_changed_by(&["fix_solid_objects = 1"], |trial| {
        trial.feet() == vec3(1010.0, 0.0, 500.0)
    });
    still().of("144").says(&["passed through the player", "OB-10"]);
    let ai = Scene::lab("chr_location kicker 1010 0 500; chr_lock_active kicker", "sleep 130");
    ai.of("kicker").says(&["object 144 (van) passed through kicker"]);
    Scene::lab("sim_object 108 position 1010 5 500", "sleep 130")
        .of("108")
        .says(&["object 144 (van) passed through"]);
}

#[test]
fn a_lift_leaves_its_rider_behind() {
    let scene = Scene::lab("goto 905 2 480", "sleep 60").says(&["object 142 (lift)", "OB-9"]);
    scene.assert_changed_by(&["fix_stand_on_objects = 1"], |trial| trial.feet().y == 0.0);
}

#[test]
fn an_animated_object_passes_through_a_wall() {
    let mut level = lab_level();
    level.environment = arena([
        floor(0.0, -50.0, 50.0),
        quad(vec3(900.0, 0.0, 480.0), Vec3::Y * 30.0, Vec3::X * 200.0),
    ])
    .environment;
    level.link_doors.clear();
    level.spawns.truncate(1);
    level.objects.retain(|entry| entry.script_id == Some(144));
    level.weapons.clear();
    let after = |ticks| Scene::new(level.clone(), "", &format!("sleep {ticks}")).of("144");
    after(30).says(&["units into quad 1 ", "only types 2 and 4 test the level"]);
    after(120).says(&["went through quad 1 ", "only types 2 and 4 test the level"]);
}

#[test]
fn a_character_falls_through_an_objects_top() {
    let scene =
        Scene::lab("goto -30 30 480", "sleep 90").says(&["fell through object 107", "OB-9"]);
    scene.assert_changed_by(&["fix_stand_on_objects = 1"], |trial| trial.feet().y == 0.0);
}

#[test]
fn a_low_sphere_only_slows_a_runner() {
    let scene = Scene::from_flag(91, 140).says(&["passed through object 107", "OB-11"]);
    let remedies = ["fix_solid_objects = 1", "sim_object 107 flags FaceCollision; sim_fit 107 9"];
    scene.assert_changed_by(&remedies, |trial| trial.feet().z > 480.0);
}

#[test]
fn the_end_of_a_long_object_is_hollow() {
    // The plank is 40 long, and its sphere has a radius of 3 (NU-10).
    let at_its_end = |flags| {
        let setup = format!("sim_object 122 type 1; sim_object 122 flags {flags}; goto 445 0 500");
        Scene::lab(&setup, &forward(50))
    };
    let passes = |trial: &Trial| trial.feet().z > 525.0;
    let boxed = at_its_end("FaceCollision").says(&["passed through object 122", "hollow", "OB-6"]);
    boxed.assert_changed_by(&["fix_solid_objects = 1", "sim_fit 122 21"], passes);
    let bare = at_its_end("None").says(&["only as a sphere of radius 3"]);
    bare.assert_changed_by(&["sim_object 122 flags FaceCollision; sim_fit 122 21"], passes);
}

#[test]
fn an_object_without_collision_stops_nobody() {
    let scene = Scene::from_flag(101, 90).after("sim_object 117 flags NoCollision NoGravity");
    let scene = scene.says(&["passed through object 117", "it has NoCollision (OB-1)"]);
    scene.assert_changed_by(&["sim_object 117 flags NoGravity"], |trial| {
        trial.place(117).z == 480.0
    });
}

#[test]
fn a_mesh_round_the_whole_scene_is_no_news() {
    let sky = "sim_object 116 scale 40; sim_object 116 position 0 0 0; sim_object 116 flags NoCollision NoGravity";
    Scene::lab(sky, &forward(10)).says(&["nothing has stopped"]);
}
