//! What a character takes from its class, from an OBAN that carries it, and from the camera.

use std::{f32::consts::FRAC_PI_2, sync::Arc};

use glam::{Affine3, Mat3, Quat};

use super::{forge::*, *};
use crate::{
    format::animation::{AnimationFlags, Key},
    level::animation::Animation,
};

/// A TRAM of two frames that both cover `speed`.
fn tram(name: &str, kind: u16, [from, to]: [u16; 2], speed: f32) -> Oni {
    instance(&format!("TRAM{name}"), |writer| {
        let motion = writer.add_raw(&Bytes::default().floats(0, &[0.0, speed, speed, 0.0]).0);
        let fields = Bytes::zeros(0x188).word(0x10, motion).short(0x162, kind);
        fields.short(0x166, from).short(0x168, to).short(0x16C, 2)
    })
}

/// The player, with these as all its animations.
fn animated(mut trams: Vec<Oni>) -> Trial {
    trams.push(instance("TRAClab_animations", |writer| {
        let header = Bytes::default().short(0x1E, trams.len() as u16);
        let links = trams.iter().map(|(name, _)| writer.refer(name).0).enumerate();
        links.fold(header, |fields, (index, link)| fields.word(0x28 + 12 * index, link))
    }));
    let mut lab = lab_with(trams);
    lab.run("chr_set_class 0 lab_runner");
    lab
}

fn covered(lab: &mut Trial, keys: &str) -> Vec3 {
    lab.run(&format!("goto 0 0 0; sleep 20; sim_play 10 \"{keys}\"")).feet()
}

/// UN-7
#[test]
fn each_gait_and_direction_has_the_speed_of_its_own_tram() {
    let gaits = [
        ("", [3, 9, 10, 11]),
        ("walk", [2, 15, 13, 14]),
        ("crouch", [58, 60, 62, 63]),
        ("crouch walk", [59, 61, 64, 65]),
    ];
    let speed = |kind: u16| f32::from(kind) / 64.0;
    let kinds = gaits.iter().flat_map(|(_, kinds)| *kinds).chain([17]);
    let mut lab = animated(kinds.map(|it| tram(&it.to_string(), it, [7, 7], speed(it))).collect());
    let ways = [
        ("forward", Vec3::Z),
        ("backward", -Vec3::Z),
        ("stepleft", Vec3::X),
        ("stepright", -Vec3::X),
    ];
    for (gait, kinds) in gaits {
        for ((key, way), kind) in ways.into_iter().zip(kinds) {
            let moved = covered(&mut lab, &format!("{key} {gait}"));
            assert!(moved.abs_diff_eq(way * 10.0 * speed(kind), 0.001), "type {kind}: {moved}");
        }
    }
}

/// UN-7
#[test]
fn a_start_and_a_pose_are_no_gait_and_a_missing_one_is_assumed() {
    let mut lab = animated(vec![
        tram("start", 9, [15, 16], 2.0),
        tram("left", 9, [16, 17], 0.5),
        tram("right", 9, [17, 16], 0.5),
        tram("pose", 17, [19, 19], 1.0),
        tram("run", 3, [2, 3], 1.5),
    ]);
    for (keys, speed) in
        [("backward", 0.5), ("forward crouch", 0.2), ("forward", 1.5), ("stepleft", 0.8)]
    {
        assert_near(covered(&mut lab, keys).length(), 10.0 * speed, 0.001);
    }
}

/// `path` goes 1 along +Z in each of 100 frames, 20 above the floor.
fn with_path(flags: AnimationFlags, rotation: Quat) -> Trial {
    edited_lab(|level| {
        let keys = [0, 99].map(|frame| Key::new(frame, (rotation, vec3(0.0, 20.0, frame as f32))));
        let plain = Animation::from_keys("path", Affine3::IDENTITY, keys.to_vec()).unwrap();
        let mut oban = plain.record().clone();
        oban.flags = flags;
        level.animations.insert("path".into(), Arc::new(Animation::new("path", oban).unwrap()));
    })
}

/// CH-8, UN-6
#[test]
fn an_oban_carries_the_pelvis_from_its_second_frame_to_its_last() {
    let mut lab = with_path(AnimationFlags::NormalLoop, Quat::IDENTITY);
    let seen = |lab: &Trial| lab.world().player().position;
    assert!(seen(lab.run("chr_envanim 0 path; sleep 1")).abs_diff_eq(vec3(0.0, 11.0, 1.0), 1e-4));
    assert!(lab.feet().abs_diff_eq(seen(&lab), 1e-4));
    assert_near(seen(lab.run("sleep 98")).z, 99.0, 1e-4);
    assert!(lab.run("sleep 60").feet().abs_diff_eq(vec3(0.0, 0.0, 99.0), 1e-3), "it does not loop");
}

/// SA-6, SA-7. The path is at its last frame after 98 ticks, which a thread sees as the next begins.
#[test]
fn the_blocking_form_waits_for_an_earlier_oban_and_a_stop_ends_one_early() {
    let mut lab = with_path(AnimationFlags::empty(), Quat::IDENTITY);
    assert_eq!(lab.run("chr_envanim_block 0 path").world().tick, 0);
    assert_eq!(lab.run("chr_envanim_block 0 path").world().tick, 99);
    let stopped = lab.run("sleep 9; chr_envanim_stop 0").feet().z;
    assert_near(stopped, 10.0, 1e-3);
    assert_eq!(lab.run("sleep 60").feet(), vec3(0.0, 0.0, stopped));
}

/// CH-8, AN-1
#[test]
fn an_oban_with_flag_4_carries_from_a_random_frame() {
    let mut lab = with_path(AnimationFlags::RandomStartFrame, Quat::IDENTITY);
    for _ in 0..3 {
        let frame = (lab.world().random.clone().fraction() * 100.0).floor();
        assert_near(lab.run("chr_envanim 0 path; sleep 1").feet().z, frame + 1.0, 1e-3);
    }
}

/// SA-5
#[test]
fn a_carried_body_has_a_quarter_turn_about_x_and_a_bake_allows_for_it() {
    let upright = Quat::from_rotation_y(1.0) * Quat::from_rotation_x(-FRAC_PI_2);
    for (option, facing) in [("", 1.0), ("norotation", 0.0)] {
        let mut lab = with_path(AnimationFlags::empty(), upright);
        let player =
            lab.run(&format!("sim_look 30; chr_envanim 0 path {option}; sleep 1")).world().player();
        assert!(player.turn().abs_diff_eq(Mat3::from_rotation_y(facing), 1e-5), "{option}");
        assert_eq!(player.facing, 30.0, "the stored facing stays");
    }
    let mut lab = lab();
    lab.run("sim_look 90; prop_bake player stand 5; sleep 5");
    let root = lab.session.game().animation("stand").unwrap().pose(0)
        * Affine3::from_rotation_x(FRAC_PI_2);
    let expected =
        Affine3::from_rotation_translation(Quat::from_rotation_y(FRAC_PI_2), Vec3::Y * 9.0);
    assert!(root.abs_diff_eq(expected, 1e-5), "{root}");
}

/// CH-9. The camera is 33 behind and 23 up, and looks down by 8 in 33.
#[test]
fn an_ai_is_seen_up_to_67_5_degrees_from_the_cameras_axis() {
    let (eye, axis) = (vec3(0.0, 23.0, -33.0), vec3(0.0, -8.0, 33.0).normalize());
    let depth = (vec3(0.0, 0.0, -20.0) - eye).dot(axis);
    for (degrees, is_seen) in [(67.0_f32, true), (68.0, false)] {
        let distance = depth / libm::cosf(degrees.to_radians());
        let x = (distance * distance - 23.0 * 23.0 - 13.0 * 13.0).sqrt();
        let mut lab = lab();
        lab.run(&format!("chr_location dummy {x} 0 -20; sleep 1"));
        assert_eq!(lab.character("dummy").is_active(), is_seen, "at {degrees} degrees");
    }
}

/// IT-4
#[test]
fn a_weapons_flags_say_how_far_death_throws_it() {
    for (flags, share) in [(1, 0.07), (2, 0.07), (2 | 8, 0.07), (8, 0.1), (0x1000, 0.12)] {
        let mut lab = lab_with([instance("ONWCgun", |_| Bytes::zeros(0x71C).word(0xD4, flags))]);
        lab.run("chr_lock_active dummy; chr_giveweapon dummy gun; chr_set_health dummy 1");
        lab.run("sim_shoot lab_bullet 974 9 340 240 0 0; sleep 1");
        let (_, weapon) = lab.world().loose_items().last().unwrap();
        assert_near(weapon.body.velocity.x, 7.0 * share, 1e-5);
    }
}
