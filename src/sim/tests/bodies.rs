//! From the pose to collision (BD, PO), and bodies that cannot be read.

use std::sync::Arc;

use glam::{Affine3, Quat};

use super::{dummy::*, forge::*, *};
use crate::{
    format::animation::Key,
    level::{Level, animation::Animation},
    sim::character::acting::Pose,
};

const HEAD: usize = 10;

pub fn pose(lab: &Trial) -> &Pose {
    &lab.world().player().actor().unwrap().pose
}

/// BD-2, BD-5, PO-2, PO-3, NU-19 to NU-24
#[test]
fn the_dummys_poses_have_the_boxes_and_heads_that_are_worked_out_for_them() {
    for (clip, frame, extent, span, head) in [
        ("stand", 0, [-0.366, 18.732], [0.0, 18.732], vec3(0.0, 17.0, 0.0)),
        ("run_lt", 10, [-0.864, 18.232], [0.0, 18.232], vec3(0.0, 16.5, 0.0)),
        ("crouch", 0, [-0.122, 14.732], [0.0, 15.878], vec3(0.0, 13.0, 0.0)),
        ("fly", 0, [5.325, 18.732], [5.325, 21.325], vec3(0.0, 17.0, 0.0)),
        ("lie_back", 0, [-1.068, 3.569], [0.0, 14.932], vec3(0.0, 1.25, -8.0)),
        ("fall_back", 15, [-1.712, 12.216], [0.0, 14.288], vec3(0.0, 10.48, -5.82)),
    ] {
        let mut lab = dummy();
        lab.run(&format!("chr_animate 0 dummy_{clip}; sleep {frame}"));
        let state = &lab.session.state().characters[0];
        let actual = [pose(&lab).extent, [state.bottom, state.top]].concat();
        for (actual, expected) in actual.into_iter().zip([extent, span].concat()) {
            assert_near(actual, expected, 0.005);
        }
        assert!(pose(&lab).spheres[HEAD].centre.abs_diff_eq(head, 0.005), "{clip}");
        assert_eq!(
            (state.animation.clone(), state.frame),
            (Some(format!("dummy_{clip}")), Some(frame))
        );
    }
}

/// BD-1, UN-21
#[test]
fn the_scale_is_the_middle_of_the_range_and_changes_the_pose_but_not_the_speed() {
    let mut lab = Dummy::new().scaled(1.0, 2.0).play();
    assert_near(pose(&lab).top(), 1.5 * 18.732, 0.01);
    assert_near(lab.run("chr_animate 0 dummy_run_lt; sleep 10").feet().z, 7.5, 1e-4);
}

/// PO-4. The lab's ceilings at flags 38 and 39 are 17 and 20 high.
#[test]
fn the_tree_follows_the_pose_and_starts_at_the_feet_only_on_the_ground() {
    let mut lab = dummy();
    let ends = |lab: &Trial| {
        let (root, feet) = (lab.world().player().body.tree().root, lab.feet());
        [-1.0, 1.0]
            .map(|side| ((root.centre.y + side * root.radius - feet.y) * 1000.0).round() / 1000.0)
    };
    assert_eq!(ends(lab.run("sim_play 60 crouch")), [0.0, 15.878]);
    assert_eq!(ends(lab.run("chr_animate 0 dummy_fly; sleep 1")), [0.0, 21.325]);
    assert_eq!(ends(dummy().run("sim_play 1 jump; sleep 20")), [5.325, 21.325]);

    let covered = |keys: &str| {
        let mut lab = dummy();
        let start = lab.run("chr_teleport 0 38; chr_facetoflag 0 38").feet();
        lab.run(&format!("sim_play 300 \"{keys}\"")).feet().distance(start)
    };
    assert!(covered("forward crouch") > covered("forward") + 30.0);
}

/// PO-5
#[test]
fn a_tucked_jumper_lands_only_once_its_feet_are_under_the_floor_and_is_then_raised() {
    let mut lab = dummy();
    let heights = lab
        .run("sim_play 1 jump")
        .watch(80, |lab| (lab.feet().y, lab.world().player().on_ground()));
    let landing = heights.windows(2).position(|pair| !pair[0].1 && pair[1].1).unwrap();
    // It falls at under 1.7 units a tick by then.
    assert_between(heights[landing].0, -5.325, -5.325 + 1.7);
    assert_eq!([heights[landing + 1].0, heights[79].0], [0.0; 2]);
}

/// PO-7, PA-3. The head of a lying dummy is 8 behind its feet, and its tree only 4 wide.
#[test]
fn shots_and_other_characters_meet_the_parts_and_not_the_tree() {
    let mut lab = dummy();
    lab.run("chr_animate 0 dummy_lie_back 500");
    assert_mentions(&lab.ask("sim_ray -20 1.25 -8 20 1.25 -8"), &["the player"]);
    assert_mentions(&lab.ask("sim_ray -20 10 0 20 10 0"), &["nothing"]);

    // Two chests of radius 2.318 are the first to touch, at the same height.
    let mut lab = dummy();
    lab.run("chr_set_class 1 dummy; chr_location kicker 0 0 30; chr_lock_active kicker");
    lab.run("chr_animate kicker dummy_stand 900; sim_play 200 \"forward walk\"");
    assert_between(30.0 - lab.feet().z, 4.0, 2.0 * 2.319 + 2.0);
    assert!(30.0 - lab.feet().z < 4.0 + 3.0, "the two trees would have met sooner");
}

/// PO-7, TV-1
#[test]
fn a_volume_is_tested_from_the_bottom_to_the_top() {
    let mut lab = dummy();
    let mut is_inside = |clip: &str, low: f32, high: f32| {
        let world = lab.run(&format!("chr_animate 0 dummy_{clip}")).world();
        let mut volume = lab_level().volumes[0].clone();
        volume.placement = Affine3::IDENTITY;
        volume.bounds = crate::collide::Aabb::between(vec3(-9.0, low, -9.0), vec3(9.0, high, 9.0));
        world.is_inside(&volume, world.player())
    };
    assert_eq!([is_inside("stand", 18.5, 30.0), is_inside("crouch", 16.0, 30.0)], [true, false]);
    assert_eq!([is_inside("stand", 0.0, 5.0), is_inside("fly", 0.0, 5.0)], [true, false]);
}

/// SA-4, SA-5
#[test]
fn an_oban_carries_the_posed_pelvis_and_turns_the_body_with_a_quarter_turn() {
    let mut level = level_of(&dummy());
    let keys = [0, 99].map(|frame| Key::new(frame, (Quat::IDENTITY, vec3(0.0, 40.0, 0.0))));
    let path = Animation::from_keys("path", Affine3::IDENTITY, keys.to_vec()).unwrap();
    level.animations.insert("path".into(), Arc::new(path));
    // The crouched head is 8 above a pelvis that is 5 high. The quarter turn takes up to +Z.
    for (option, head) in [("", vec3(0.0, 40.0, 8.0)), ("norotation", vec3(0.0, 48.0, 0.0))] {
        let mut lab = Trial::of(Level::clone(&level));
        lab.run("chr_main_class dummy; sim_look 90; chr_animate 0 dummy_crouch 500");
        lab.run(&format!("chr_envanim 0 path {option}; sleep 3"));
        assert_near(lab.feet().y, 35.0, 1e-4);
        assert!(
            (lab.feet() + pose(&lab).spheres[HEAD].centre).abs_diff_eq(head, 0.005),
            "{option}"
        );
    }
}

/// SA-4
#[test]
fn a_bake_of_a_posed_character_holds_its_pelvis() {
    let mut lab = dummy();
    lab.run("sim_play 40 crouch; prop_bake player low 5; sim_play 5 crouch");
    assert_near(lab.session.game().animation("low").unwrap().pose(3).translation.y, 5.0, 1e-4);
}

#[test]
fn the_labs_own_body_is_lower_crouched_and_rolling_and_has_the_stand_ins_speeds() {
    let mut lab = Trial::of(posed_lab_level());
    let standing = pose(&lab).top();
    assert_near(lab.run("sim_play 20 forward").feet().z, 20.0 * 0.8, 1e-3);
    assert_eq!(playing(lab.run("sim_play 15 \"forward crouch\"")), "lab_player_roll");
    assert!(pose(&lab).top() < 16.0 && standing > 17.0);
    assert!(pose(lab.run("sim_play 60 crouch")).top() < 16.0);
    let keys = ["", "walk", "crouch", "crouch walk"].into_iter().flat_map(|gait| {
        ["forward", "backward", "stepleft", "stepright", "jump"].map(|key| format!("{gait} {key}"))
    });
    for keys in keys {
        lab.run(&format!("goto 0 0 0; sleep 70; sim_play 20 \"{keys}\""));
        assert!(lab.feet().length() > 3.0 && lab.remarks.is_empty(), "{keys}: {}", lab.remarks);
        assert_ne!(playing(&lab), "", "{keys}");
    }
}

#[test]
fn a_faulty_body_or_collection_gives_a_warning_and_the_stand_in() {
    let own_parent = instance("TRACdummy", |_| Bytes::zeros(0x20).word(0x18, 1));
    let cut = |name: &str, lost: usize| {
        let file = Dummy::new().file(name);
        Dummy::new().with((name.into(), file[..file.len() - lost].to_vec()))
    };
    let kin = |offset, part: u8| Dummy::new().set_in("TRBSdummy", b"TRIA", offset, [part]);
    for (files, words) in [
        (Dummy::new().with(own_parent), "TRACdummy: its parents form a cycle"),
        (cut("TRACdummy", 200), "TRACdummy: it is cut short"),
        (kin(0x20 + 4 * 3 + 1, 1), "form a cycle at part 1"),
        (kin(0x20 + 4 * 3 + 1, 19), "it names part 19"),
        (kin(0x20 + 4 * 9 + 1, 0), "9 of its parts are not joined"),
        (Dummy::new().set_in("TRBSdummy", b"TRTA", 0x1E, [18]), "it has 18 parts"),
        (
            Dummy::new().set_in("TRBSdummy", b"TRTA", 0x2C, f32::NAN.to_le_bytes()),
            "a part's origin",
        ),
    ] {
        let mut lab = files.play();
        assert_eq!(lab.remarks.matches(words).count(), 1, "{words}: {}", lab.remarks);
        assert_mentions(&lab.remarks, &["warning: ", "keeps the stand-in"]);
        assert!(lab.run("sim_play 10 forward").feet().z > 7.0 && playing(&lab).is_empty());
    }
}

#[test]
fn a_faulty_animation_costs_only_what_needs_it() {
    let run = Dummy::new().file("TRAMdummy_run_lt");
    for (files, words) in [
        (
            Dummy::new().with(("TRAMdummy_run_lt".into(), run[..run.len() - 90].to_vec())),
            "TRAMdummy_run_lt",
        ),
        (Dummy::new().set_short("run_lt", 0x160, 8), "only 6 and 16 are known"),
        (Dummy::new().set_short("run_lt", 0x16A, 20), "it moves 20 parts"),
        (Dummy::new().set_short("run_lt", 0x16C, 0), "it lacks frames"),
        (Dummy::new().set_short("run_lt", 0x16C, 60_000), "past the end of the file"),
    ] {
        let mut lab = files.play();
        assert_mentions(&lab.remarks, &["warning: ", words]);
        assert!(lab.run("sleep 5; sim_play 70 forward").feet().z > 20.0, "{words}");
        assert_eq!(playing(lab.run("sleep 40; sim_play 40 crouch")), "crouch");
    }
}

#[test]
fn a_class_without_its_body_says_so_once() {
    let mut lab = Dummy::new().without("TRBS").play();
    assert_mentions(&lab.remarks, &["class dummy keeps the stand-in, as TRBSdummy was not found"]);
    assert!(!lab.run("chr_set_class 1 dummy; chr_lock_active kicker").remarks.contains("stand-in"));
    assert_mentions(&lab.run("chr_animate 0 dummy_fly").remarks, &["does nothing to class dummy"]);
}

/// BD-5. A quaternion is stored with its w negated.
#[test]
fn keys_of_16_bytes_are_quaternions_and_mix_along_the_shorter_arc() {
    let turn = |degrees: f32| Quat::from_rotation_x(degrees.to_radians());
    let key = |it: Quat| Bytes::default().floats(0, &[it.x, it.y, it.z, -it.w]).0;
    let track = [key(turn(-10.0)), vec![2], key(-turn(50.0))].concat();
    let clip = instance("TRAMtilt", |writer| {
        let rotations = writer.add_raw(&[38_u16.to_le_bytes().repeat(19), track].concat());
        let fields = Bytes::zeros(0x188).word(0xC, writer.add_raw(&[0; 12])).word(0x34, rotations);
        fields.short(0x160, 16).short(0x16A, 19).short(0x16C, 3)
    });
    let level = level_of(&Dummy::new().with(clip).open());
    let clip = level.classes.library.clip("TILT").unwrap().unwrap();
    assert!(clip.frames().unwrap().rotations(1)[4].abs_diff_eq(turn(20.0), 1e-5));
}
