use std::sync::Arc;

use glam::{Affine3, Quat};

use super::*;
use crate::{
    collide::{Aabb, Obb, Sphere, SphereTree},
    format::{
        animation::{AnimationFlags, Key, Oban},
        primitive::{Matrix, Rotation, Vector},
    },
    level::{animation::Animation, objects::faulty_radius},
    sim::{GRAVITY, playback::Playback},
};

/// NU-10, OB-3, OB-4
#[test]
fn a_planks_radius_depends_on_where_it_stands() {
    let plank = entry(&mut lab_level(), 122).clone();
    assert_eq!(faulty_radius(plank.vertices(), Vec3::ZERO), 20.0);
    assert_eq!(faulty_radius(plank.vertices(), Vec3::Z * 500.0), 3.0);
    assert_eq!(faulty_radius([Vec3::splat(0.2)].into_iter(), Vec3::ZERO), 1.0);
    assert_eq!(lab().object(122).body.tree().root, Sphere { centre: plank.position, radius: 3.0 });
}

/// NU-12, UN-1, BO-2
#[test]
fn a_dropped_crate_stops_short_of_the_floor_and_then_creeps_down() {
    let gaps = edited_lab(|level| entry(level, 108).position.y = 15.0)
        .watch(30, |lab| lab.place(108).y - 5.0);
    assert_near(gaps[6], 10.0 - GRAVITY * 28.0, 0.001);
    assert_eq!(gaps[7], gaps[6]);
    assert_near(gaps[29], 10.0 - GRAVITY * 34.0, 0.001);
}

/// NU-13, BO-6, UN-2
#[test]
fn a_shoved_crate_coasts_3_98_units() {
    assert_near(lab().run("sim_impulse 108 1 0 0; sleep 100").place(108).x, 3.98, 0.005);
    assert_near(
        lab().run("sim_friction_keep = 0.5; sim_impulse 108 1 0 0; sleep 100").place(108).x,
        2.0,
        0.01,
    );
}

/// OB-8
#[test]
fn an_object_that_starts_too_low_stays_embedded() {
    assert_eq!(lab().run("sleep 60").place(122).y, 1.0);
}

/// BO-1, OB-2, OB-7
#[test]
fn types_2_and_4_can_be_pushed_unless_they_have_an_oban() {
    for (flag, id) in (90..100).zip(106..) {
        let moved = lab().run_from(flag, 110).place(id).z > 480.1;
        assert_eq!(moved, id == 108 || id == 110, "object {id}");
    }
    let [linear, newton] =
        [(92, 108), (94, 110)].map(|(flag, id)| lab().run_from(flag, 110).place(id).z);
    assert_eq!(linear, newton);
    assert!(
        lab().run("sim_impulse 139 0 0 6; sleep 60").place(140).z > 480.0,
        "one object pushes another"
    );
}

/// OB-1, QU-1, UN-17
#[test]
fn flags_switch_off_gravity_and_collision() {
    let mut lab = lab();
    lab.run("sim_impulse 101 0 0 12; sim_impulse 102 0 0 12; sleep 300");
    assert_eq!(lab.place(116).y, 30.0);
    assert!(
        lab.place(101).z < 340.0 && lab.place(102).z > 340.0,
        "only NoObjectCollision lets a ball through"
    );
    assert!(lab.object(121).body.collides, "a box overrides NoCollision");
    let lost = lab.place(118);
    assert!(
        lost.y < -4096.0
            && lab.run("sleep 10").place(118) == lost
            && lab.object(118).body.slot == crate::sim::Slot::Held
    );
}

/// OB-12
#[test]
fn obj_show_honours_nocollision_even_with_a_box() {
    let mut lab = lab();
    assert!(lab.run("obj_hide 119").run_from(103, 110).feet().z > 500.0);
    assert!(lab.run("obj_show 119").run_from(103, 110).feet().z < 475.0);
    assert!(!lab.run("obj_hide 121; obj_show 121").object(121).body.collides);
}

/// OB-13, UN-4
#[test]
fn an_object_that_a_script_names_waits_for_obj_create() {
    let mut lab = Trial::scripted(lab_level(), Some("func main { sleep 10\n obj_create 107 108 }"));
    assert!(lab.object(106).created && !lab.object(107).created && !lab.object(108).created);
    assert!(lab.run("sleep 11").object(108).created);
    assert!(!lab.run("obj_kill 108").object(108).created);
    assert_mentions(&lab.refuse("obj_create 65535"), &["no object has script id 65535"]);
}

/// OB-5, OB-6, BO-5
#[test]
fn the_ends_of_a_long_box_are_hollow() {
    let boxed = || {
        edited_lab(|level| {
            let plank = entry(level, 122);
            plank.physics_type = Default::default();
            plank.position.y = 9.0;
            plank.flags |= crate::format::object::ObjectFlags::FaceCollision;
        })
    };
    assert_between(517.0 - boxed().run("goto 428 0 500; sim_play 50 forward").feet().z, 3.0, 4.0);
    assert!(boxed().run("goto 443 0 500; sim_play 50 forward").feet().z > 535.0);

    let mut flat = entry(&mut lab_level(), 122).clone();
    Arc::make_mut(&mut flat.meshes[0]).data.face_normals = vec![Vector(Vec3::Y)];
    assert_eq!(flat.collision_box().min.x, -flat.vertices().next().unwrap().y);
}

/// BO-5
#[test]
fn a_box_counts_only_if_a_leaf_touches_it() {
    let solid = Obb::from(Aabb { min: Vec3::splat(-5.0), max: Vec3::splat(5.0) });
    let faces = |z: f32, motion| {
        solid
            .touches(&SphereTree::column(vec3(0.0, -5.0, z), Vec3::Y, 18.0, 4.0), motion)
            .filter(|t| t.normal == Vec3::NEG_Z)
            .count()
    };
    assert_eq!((faces(-9.5, Vec3::Z), faces(-8.5, Vec3::Z), faces(-8.5, Vec3::NEG_Z)), (0, 3, 0));
}

/// BO-4
#[test]
fn a_fast_sphere_passes_another_unless_its_path_enters_it() {
    let target = SphereTree::single(Vec3::ZERO, 2.0);
    let meets = |x: f32| SphereTree::single(vec3(x, 0.0, -20.0), 3.0).meet(Vec3::Z * 40.0, &target);
    assert!(meets(2.1).is_none() && meets(1.9).is_some());
    assert_eq!(meets(0.0).map(|touch| (touch.point.z, touch.normal)), Some((-9.5, Vec3::NEG_Z)));
    assert_eq!(target.meet(Vec3::ZERO, &target).unwrap().normal, Vec3::Y);
}

/// QU-3
#[test]
fn a_sphere_meets_a_quads_face_then_corner_then_edge_then_crossing() {
    let square = quad(Vec3::ZERO, Vec3::Z * 10.0, Vec3::X * 10.0);
    let sweep = |centre, motion| square.sweep(Sphere { centre, radius: 2.0 }, motion, 0.001);
    assert_eq!(sweep(vec3(5.0, 2.1, 5.0), Vec3::X), None);
    assert_eq!(sweep(vec3(1.0, 1.0, 1.0), Vec3::X), Some(vec3(1.0, 0.0, 1.0)));
    assert_eq!(sweep(vec3(-1.0, 1.0, 1.0), Vec3::ZERO), Some(Vec3::ZERO));
    assert_eq!(sweep(vec3(-1.0, 1.0, 5.0), Vec3::ZERO), Some(vec3(0.0, 0.0, 5.0)));
    assert_eq!(sweep(vec3(-1.0, 9.0, 5.0), Vec3::Y * -18.0), Some(vec3(0.0, 0.0, 5.0)));
    assert_eq!(sweep(vec3(5.0, 9.0, 5.0), Vec3::Y * -18.0), Some(vec3(5.0, 0.0, 5.0)));
    assert_eq!(sweep(vec3(-2.0, 0.0, 5.0), Vec3::ZERO), None);
}

/// OB-10, UN-3
#[test]
fn an_animated_object_passes_through_a_character_standing_still() {
    let mut lab = lab();
    lab.run("goto 160 0 505; env_anim 113; sleep 60");
    assert_eq!((lab.place(113), lab.feet()), (vec3(160.0, 5.0, 505.0), vec3(160.0, 0.0, 505.0)));
    assert_eq!(lab.run("env_setanim 107 lift_anim; sleep 60").place(107), vec3(905.0, 21.0, 480.0));
}

fn animation(flags: AnimationFlags, fixed: Affine3, keys: [(u32, Quat, Vec3); 2]) -> Animation {
    let keys = keys
        .map(|(frame, turn, place)| Key {
            rotation: Rotation(turn),
            position: Vector(place),
            frame,
        })
        .to_vec();
    let (frames, fixed) = (keys[1].frame as u16 + 1, Matrix(fixed));
    Animation::new(
        "test",
        Oban { flags, initial: fixed, fixed, ticks_per_frame: 80, frames, open_frame: 0, keys },
    )
    .unwrap()
}

/// AN-1
#[test]
fn an_oban_stops_loops_or_turns_back_at_its_end() {
    let frames = |flags| {
        let mut playback = Playback::stopped(Arc::new(animation(
            flags,
            Affine3::IDENTITY,
            [0, 2].map(|frame| (frame, Quat::IDENTITY, Vec3::ZERO)),
        )));
        playback.start(0.5);
        [(); 7].map(|()| {
            playback.playing.then(|| playback.advance());
            playback.frame
        })
    };
    assert_eq!(frames(AnimationFlags::empty()), [1, 2, 2, 2, 2, 2, 2]);
    assert_eq!(frames(AnimationFlags::NormalLoop), [1, 2, 0, 1, 2, 0, 1]);
    assert_eq!(frames(AnimationFlags::BackToBackLoop), [1, 2, 2, 1, 0, 1, 2]);
    assert_eq!(frames(AnimationFlags::RandomStartFrame)[0], 2);
    // The van has 301 frames and only the autostart flag.
    assert_eq!(lab().run("sleep 311").place(144), lab().run("sleep 10").place(144));
    assert_eq!(lab().run("sleep 60").place(113).z, 480.0);
}

/// AN-2
#[test]
fn a_pose_mixes_rotations_linearly_along_the_shorter_arc() {
    let keys = [
        (0, Quat::IDENTITY, Vec3::ZERO),
        (4, -Quat::from_rotation_y(120_f32.to_radians()), Vec3::Y * 8.0),
    ];
    let pose =
        animation(AnimationFlags::empty(), Affine3::from_scale(Vec3::splat(2.0)), keys).pose(1);
    let (sin, cos) = 60_f32.to_radians().sin_cos();
    let angle = 2.0 * (0.25 * sin).atan2(0.75 + 0.25 * cos);
    assert!(
        pose.transform_point3(Vec3::Z)
            .abs_diff_eq(vec3(2.0 * angle.sin(), 2.0, 2.0 * angle.cos()), 1e-5)
    );
    let local = animation(AnimationFlags::ZAxisUp, Affine3::IDENTITY, keys);
    assert!(
        local
            .world_pose(99, &Affine3::from_translation(Vec3::X))
            .translation
            .abs_diff_eq(vec3(1.0, 0.0, 8.0), 1e-5)
    );
}
