use super::*;
use crate::level::objects::ObjectEntry;

fn ledge() -> Quad {
    floor(0.0, -50.0, 20.0)
}

/// The player runs off the ledge. The warning must be the answer.
fn off_the_ledge(level: Level) -> Scene {
    let scene = Scene::new(level, "", "chr_holdkey 0 forward 60; sleep 250");
    let remarks = scene.play().remarks;
    assert!(remarks.contains(&scene.why()), "{remarks}");
    scene.says(&["the player fell out of the world"])
}

fn has_fallen_out(trial: &Trial) -> bool {
    trial.feet().y < -200.0
}

/// These quads with the lab's crate 108 at a place.
fn crate_among(quads: impl IntoIterator<Item = Quad>, position: Vec3) -> Level {
    let entry = crate::testing::entry(&mut lab_level(), 108).clone();
    Level { objects: vec![ObjectEntry { position, ..entry }], ..arena(quads) }
}

#[test]
fn only_a_real_hole_is_called_one() {
    off_the_ledge(arena([ledge()])).says(&["lost the floor at", "nothing lies below", DATA]);
    let beyond = || floor(0.0, 20.0, 400.0);
    let as_wall = Quad { flags: QuadFlags::Vertical, ..beyond() };
    let floors = [
        (flagged(beyond(), QuadFlags::NoCollision), "it has NoCollision"),
        (flagged(beyond(), QuadFlags::NoCharacterCollision), "it has NoCharacterCollision"),
        (flagged(floor(-30.0, 20.0, 400.0), QuadFlags::NoCollision), "it has NoCollision"),
        (turned_round(beyond()), "it faces down"),
        (as_wall, "flagged Vertical"),
    ];
    for (floor, cause) in floors {
        let scene = off_the_ledge(arena([ledge(), floor]));
        scene.says(&["fell through quad 1 ", cause, DATA]).never_says("nothing lies below");
    }
    let unlisted = off_the_ledge(with_unlisted(vec![ledge(), beyond()]));
    unlisted.says(&["fell through quad 1 ", "octree"]).never_says("nothing lies below");
}

#[test]
fn a_fall_through_a_steep_slope_is_the_engines_fault() {
    let run = 150.0 / libm::tanf(75_f32.to_radians());
    let down = slope(vec3(0.0, 0.0, 20.0), -150.0, 75.0);
    let level = arena([ledge(), down, floor(-150.0, 20.0 + run, 400.0)]);
    let scene =
        Scene::new(level, "", "chr_holdkey 0 walk 100; chr_holdkey 0 forward 100; sleep 300");
    let scene = scene.says(&[
        "fell through quad 1 ",
        "from (0, 0, 20) to (0, -150, 60.19)",
        "75 degrees",
        "CH-4",
    ]);
    scene.never_says(DATA).assert_changed_by(&["fix_steep_slopes = 1"], has_fallen_out);
}

#[test]
fn so_is_a_fall_behind_the_foot_of_one() {
    for degrees in [62.0, 70.0, 80.0] {
        let scene = Scene::among([ledge(), slope(vec3(0.0, 0.0, 20.0), 60.0, degrees)], 600);
        let scene = scene.says(&["fell out of the world", "quad 1 ", ENGINE]).never_says(DATA);
        scene.assert_changed_by(&["fix_steep_slopes = 1"], has_fallen_out);
    }
}

#[test]
fn so_is_a_fall_through_an_object() {
    let mut level = crate_among([ledge()], vec3(0.0, -5.0, 25.0));
    level.objects[0].physics_type = crate::level::objects::PhysicsType::Static;
    let scene =
        Scene::new(level, "goto 0 5 25", "sleep 150").says(&["fell through object 108", "OB-9"]);
    scene.never_says(DATA).assert_changed_by(&["fix_stand_on_objects = 1"], has_fallen_out);
}

#[test]
fn a_start_under_the_floor_is_no_hole() {
    let below =
        |depth: i32| Scene::new(arena([ledge()]), &format!("goto 0 -{depth} 0"), "sleep 150");
    below(8)
        .says(&["started 8 units under quad 0", "Place it 8 higher"])
        .never_says("nothing lies below");
    assert!(!has_fallen_out(&below(0).play()));
}

#[test]
fn the_edge_of_the_world_is_named_on_every_side() {
    for (facing, way, edge) in [
        (90, Vec3::X, "x = 4096"),
        (270, Vec3::NEG_X, "x = -4096"),
        (0, Vec3::Z, "z = 4096"),
        (180, Vec3::NEG_Z, "z = -4096"),
    ] {
        let start = way * 4080.0;
        let ground = quad(start - vec3(80.0, 0.0, 80.0), Vec3::Z * 160.0, Vec3::X * 160.0);
        let setup = format!("goto {} 0 {}; sim_look {facing}", start.x, start.z);
        let scene = Scene::new(arena([ground.clone()]), &setup, &forward(40));
        let scene = scene.says(&[&format!("crossed {edge}"), "WO-1", "4160", "nearer the origin"]);
        assert_mentions(&scene.never_says("below").play().remarks, &[edge]);

        let thrown = format!("sim_impulse 108 {} 0 {}; sleep 30", way.x * 20.0, way.z * 20.0);
        let level = crate_among([ground], start + Vec3::Y * 30.0);
        Scene::new(level, &setup, &thrown).of("108").says(&[&format!("crossed {edge}")]);
    }
    let high = Scene::new(arena([floor(4090.0, -50.0, 50.0)]), "goto 0 4090 0", "sim_play 20 jump");
    high.says(&["crossed y = 4096", "nearer the origin"]);
    let low = arena([floor(-4080.0, -50.0, 20.0), floor(-4110.0, 20.0, 200.0)]);
    Scene::new(low, "goto 0 -4080 0", &forward(90)).says(&["crossed y = -4096", "y = -4110"]);
    Scene::lab("goto 0 0 5000", "sleep 2").says(&["put at (0, 0, 5000), beyond z = 4096"]);
    Scene::lab("", "sim_impulse 110 0 300 0; sleep 20")
        .of("110")
        .says(&["y = 4096", "flown clear"]);
}

#[test]
fn an_object_falls_for_the_same_reasons() {
    let dropped_on = |floor: Quad, height: f32| {
        let level = crate_among([ledge(), floor], vec3(0.0, height, 100.0));
        Scene::new(level, "", "sleep 60").of("108").says(&["fell out of the world"])
    };
    let beyond = || floor(0.0, 20.0, 400.0);
    dropped_on(floor(0.0, 300.0, 400.0), 20.0).says(&["nothing lies below", DATA]);
    let causes = [
        (flagged(beyond(), QuadFlags::NoObjectCollision), 20.0, "it has NoObjectCollision"),
        (turned_round(beyond()), 20.0, "it faces down"),
        (beyond(), -1.0, "origin 1 units under quad 1"),
        (beyond(), -12.0, "started 12 units under quad 1"),
    ];
    for (floor, height, cause) in causes {
        dropped_on(floor, height).says(&[cause]).never_says("nothing lies below");
    }
}

#[test]
fn so_does_an_item() {
    let weapon_at = |position| {
        let lid = flagged(floor(0.0, 20.0, 60.0), QuadFlags::NoObjectCollision);
        let mut weapons = lab_level().weapons;
        weapons.truncate(1);
        weapons[0].position = position;
        Trial::of(Level { weapons, ..arena([ledge(), lid]) }).run("sleep 60").remarks.clone()
    };
    assert_mentions(
        &weapon_at(vec3(0.0, 5.0, 40.0)),
        &["weapon lab_pistol fell out", "NoObjectCollision"],
    );
    assert_mentions(&weapon_at(vec3(50.0, -5.0, 0.0)), &["started 3 units under quad 0"]);
    assert_mentions(&weapon_at(vec3(0.0, 5.0, 100.0)), &["nothing lies below"]);
}

#[test]
fn what_is_kept_under_the_level_has_not_fallen() {
    let mut level = crate_among([ledge()], vec3(0.0, -500.0, 0.0));
    level.objects[0].physics_type = crate::level::objects::PhysicsType::Static;
    Scene::new(level, "", "sleep 5").of("108").says(&["stays where it is"]);
}

#[test]
fn a_level_without_collision_is_no_hole() {
    let scene = Scene::lab("env_collision = 0", "sleep 150").says(&[ORDER]).never_says(DATA);
    scene.assert_changed_by(&["env_collision = 1"], has_fallen_out);
}

#[test]
fn a_lethal_fall_gives_the_heights() {
    Scene::lab("goto 659 140 180", "sleep 100").says(&[
        "died of a fall",
        "fall of 140",
        "lethal over 135",
    ]);
}
