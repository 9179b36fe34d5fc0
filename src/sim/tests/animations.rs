//! How animations are chosen, blended and played (AS, SA).

use super::{dummy::*, forge::*, *};

const FLAGS: usize = 0x3C;
const KIND: usize = 0x162;
const LONGEST_BLEND: usize = 0x17A;

/// A collection of these, each with its weight.
fn collection_of(name: &str, parent: Option<&str>, clips: &[(&str, u16)]) -> Oni {
    instance(name, |writer| {
        let header = Bytes::zeros(0x20).word(0x18, parent.map_or(0, |it| writer.refer(it).0));
        let entries = clips.iter().enumerate();
        entries.fold(header.short(0x1E, clips.len() as u16), |fields, (index, (clip, weight))| {
            let at = 0x20 + 12 * index;
            fields.short(at, *weight).word(at + 8, writer.refer(&format!("TRAMdummy_{clip}")).0)
        })
    })
}

fn copy(files: Dummy, from: &str, to: &str) -> Dummy {
    let file = files.file(&format!("TRAMdummy_{from}"));
    files.with((format!("TRAMdummy_{to}"), file))
}

/// AS-3, AS-4, AS-6, PO-1, PO-6, UN-19, UN-20
#[test]
fn a_run_blends_in_hands_over_between_its_feet_and_ends_with_its_stride() {
    let mut lab = dummy();
    assert_sequence(&mut lab, "forward", 50, &[(1, "run_lt"), (20, "run_rt"), (40, "run_lt")]);
    // The shortcut blends for 6 ticks, which move 0, 1, ... 5 sixths of the speed.
    assert_near(lab.feet().z, (50.0 - 3.5) * 0.75, 1e-3);
    assert_sequence(&mut lab, "", 30, &[(1, "run_lt"), (10, "stand")]);
    assert_near(lab.feet().z, (60.0 - 3.5) * 0.75, 1e-3);
}

/// AS-2, AS-4, UN-19
#[test]
fn a_blend_is_no_longer_than_the_new_animation_allows_and_a_flag_spares_the_velocity() {
    let covered = |files: Dummy| files.play().run("sim_play 10 forward").feet().z / 0.75;
    assert_near(covered(Dummy::new().set_short("run_lt", LONGEST_BLEND, 2)), 10.0 - 1.5, 1e-3);
    assert_near(covered(Dummy::new().set_short("run_lt", FLAGS, 0x4000)), 10.0, 1e-3);
}

/// PO-1, AS-6
#[test]
fn each_direction_moves_by_its_own_root_motion_and_forward_comes_first() {
    for (keys, step) in [
        ("backward", vec3(0.0, 0.0, -0.5)),
        ("stepleft", vec3(0.625, 0.0, 0.0)),
        ("stepright", vec3(-0.625, 0.0, 0.0)),
        ("forward stepleft", vec3(0.0, 0.0, 0.75)),
        ("forward walk", vec3(0.0, 0.0, 0.25)),
        ("forward crouch", vec3(0.0, 0.0, 0.375)),
        ("forward crouch walk", vec3(0.0, 0.0, 0.125)),
    ] {
        let mut lab = dummy();
        let before = lab.run(&format!("sim_play 30 \"{keys}\"")).feet();
        let moved = lab.run(&format!("sim_play 1 \"{keys}\"")).feet() - before;
        assert!(moved.abs_diff_eq(step, 1e-4), "{keys}: {moved}");
    }
}

/// AS-1, AS-5
#[test]
fn a_sprint_changes_the_variant_at_once_and_the_run_returns_with_the_next_foot() {
    let mut lab = dummy();
    lab.run("sim_play 2 forward; sleep 2");
    assert_sequence(&mut lab, "forward", 20, &[(1, "sprint_lt"), (16, "sprint_rt")]);
    assert_sequence(lab.run("sleep 40"), "forward", 2, &[(1, "run_lt")]);
}

/// AS-5. A variant that needs a pistol is never chosen without one.
#[test]
fn a_weapon_in_the_hand_brings_its_variant() {
    let files = copy(Dummy::new(), "stand", "armed").set_short("armed", 0x170, 0x800);
    let mut lab =
        files.with(collection_of("TRACdummy", None, &[("stand", 1), ("armed", 1)])).play();
    assert_sequence(&mut lab, "", 100, &[(1, "stand")]);
    assert_sequence(lab.run("chr_giveweapon 0 lab_pistol"), "", 100, &[(1, "armed")]);
}

/// AS-1, BD-3, UN-18
#[test]
fn equals_are_drawn_by_weight_and_a_parent_counts_only_where_its_child_has_none() {
    let files = copy(copy(Dummy::new(), "stand", "often"), "stand", "seldom");
    let parent = ("TRACparent".into(), files.file("TRACdummy"));
    let own = [("often", 3), ("seldom", 1), ("absent", 100)];
    let mut lab =
        files.with(parent).with(collection_of("TRACdummy", Some("TRACparent"), &own)).play();
    let drawn = Vec::from_iter((0..400).map(|_| playing(lab.run("sleep 30"))));
    let count = |name: &str| drawn.iter().filter(|it| *it == name).count();
    assert_eq!(count("often") + count("seldom"), 400);
    assert_near(count("often") as f32, 300.0, 30.0);
    assert_eq!(playing(lab.run("sim_play 1 forward")), "run_lt");
}

/// AS-2, AS-6, UN-20
#[test]
fn a_start_comes_before_its_gait_and_a_stop_cuts_the_stride() {
    let files = copy(copy(Dummy::new(), "run_lt", "start"), "stand", "stop");
    let files = files
        .set_short("start", KIND, 208)
        .set_short("start", 0x166, 7)
        .set_short("stop", KIND, 206)
        .set_short("stop", 0x166, 3);
    let clips = ["stand", "start", "stop", "run_lt", "run_rt"].map(|clip| (clip, 1));
    let mut lab = files.with(collection_of("TRACdummy", None, &clips)).play();
    assert_sequence(&mut lab, "forward", 25, &[(1, "start"), (20, "run_rt")]);
    assert_sequence(&mut lab, "", 40, &[(1, "stop"), (30, "stand")]);
}

/// AS-2
#[test]
fn a_pause_holds_a_run_back_once_its_animation_is_left() {
    let mut lab = Dummy::new().set_short("console", 0x150, 12).play();
    lab.run("chr_animate 0 dummy_console; sleep 30");
    assert_sequence(&mut lab, "forward", 20, &[(1, "stand"), (13, "run_lt")]);
}

/// AS-7, AS-8, JU-1
#[test]
fn a_jump_leaves_the_ground_when_its_animation_has_ended_and_keeps_the_speed() {
    let mut lab = dummy();
    let start = lab.run("sim_play 30 forward").feet();
    assert_sequence(&mut lab, "forward jump", 4, &[(1, "jump_forward"), (4, "fly")]);
    assert_eq!(lab.feet().y, 0.0);
    let moved = lab.run("sim_play 1 forward").feet() - start;
    assert!(moved.abs_diff_eq(vec3(0.0, 1.375, 5.0 * 0.75), 1e-4), "{moved}");
    let rest = Vec::from_iter(sequence(&mut lab, "", 100).into_iter().map(|(_, name)| name));
    assert_eq!(rest, ["fly", "land", "stand"]);
}

/// AS-7. A jump to the left has its own type, but the type for the right is a landing's.
#[test]
fn a_jump_to_the_right_is_always_the_jump_on_the_spot() {
    let files = copy(copy(Dummy::new(), "jump", "left"), "jump", "right");
    let files = files.set_short("left", KIND, 20).set_short("right", KIND, 21);
    let clips = ["stand", "fly", "jump", "left", "right"].map(|clip| (clip, 1));
    let files = files.with(collection_of("TRACdummy", None, &clips));
    for (key, clip) in [("stepleft", "left"), ("stepright", "jump")] {
        assert_eq!(playing(files.clone().play().run(&format!("sim_play 1 \"jump {key}\""))), clip);
    }
}

/// AS-7, AS-8. To the dummy a fall of over 52 does damage.
#[test]
fn a_long_fall_flails_and_one_that_hurts_lands_hard_and_cannot_be_cut() {
    let names = |height: u32, ticks| {
        let mut lab = dummy();
        lab.run(&format!("invincible = 1; goto 0 {height} 0"));
        Vec::from_iter(sequence(&mut lab, "", ticks).into_iter().map(|(_, name)| name)).join(" ")
    };
    assert_eq!(names(50, 90), "stand fly land stand");
    assert_eq!(names(500, 220), "stand fly flail land_hard stand");

    let mut lab = dummy();
    lab.run("goto 0 100 0; chr_wait_animtype 0 land_hard");
    assert_eq!(playing(lab.run("sim_play 30 forward")), "land_hard", "frames 0 to 30 are atomic");
    assert_eq!(playing(lab.run("sim_play 1 forward")), "run_lt");
}

/// AS-9
#[test]
fn a_fall_cannot_be_cut_and_forward_gets_the_player_up_and_an_ai_gets_up_by_itself() {
    let mut lab = dummy();
    assert_sequence(lab.run("fall_front"), "backward", 60, &[(1, "fall_front"), (30, "lie_front")]);
    assert!(lab.world().player().is_lying());
    assert_sequence(&mut lab, "forward", 45, &[(1, "getup_front"), (40, "run_lt")]);

    lab.run("chr_set_class 1 dummy; chr_location kicker 40 0 0; chr_lock_active kicker; sleep 1");
    assert!(lab.run("sim_explode 45 9 0 30 2; sleep 20").character("kicker").is_lying());
    assert!(!lab.run("sleep 20").character("kicker").is_lying());
}

/// AS-9
#[test]
fn the_dead_fall_backwards_and_then_stop_moving_and_blocking() {
    let mut lab = dummy();
    lab.run("chr_set_class 1 dummy; chr_location kicker 0 0 30; chr_lock_active kicker; ai2_kill kicker");
    let rest = lab.run("sleep 31").character("kicker").body.position;
    // 30 frames of 0.25, of which the blend of 8 ticks takes 4.5.
    assert_near(rest.distance(vec3(0.0, 0.0, 30.0)), (30.0 - 4.5) * 0.25, 1e-3);
    assert_eq!(lab.run("sim_play 100 forward").character("kicker").body.position, rest);
    assert!(lab.feet().z > 60.0);
}

/// UN-20
#[test]
fn the_stand_in_does_what_the_class_has_no_animation_for_and_says_so() {
    let mut lab = dummy();
    assert_near(lab.run("sim_play 10 \"backward walk\"").feet().z, -2.5, 1e-4);
    assert_mentions(&lab.remarks, &["class dummy has no WalkBackwards animation"]);
    assert_eq!([playing(&lab), playing(lab.run("sleep 1"))], ["", "stand"]);

    let mut lab = Dummy::new().without("TRAMdummy_jump").without("TRAMdummy_fall").play();
    assert_near(lab.run("sim_play 1 jump").feet().y, 1.375, 1e-4);
    assert_eq!(playing(lab.run("sleep 80")), "stand");
    assert!(lab.run("fall_back; sleep 40").world().player().is_lying());
    assert_eq!(playing(lab.run("sim_play 5 forward")), "run_lt");

    let mut lab = Dummy::new().without("TRAMdummy_getup").play();
    assert!(lab.run("fall_back; sleep 40; sim_play 80 forward").feet().z > 10.0);
}

/// SA-1, UN-21, UN-22
#[test]
fn a_scripts_animation_plays_once_or_for_its_hold_and_keys_cannot_cut_it() {
    let mut lab = dummy();
    assert_sequence(
        lab.run("chr_animate 0 DUMMY_walk_lt"),
        "",
        40,
        &[(1, "walk_lt"), (30, "stand")],
    );
    assert_near(lab.feet().z, 7.5, 1e-4);
    lab.run("chr_animate 0 dummy_console 70");
    assert_sequence(&mut lab, "forward", 75, &[(1, "console"), (70, "stand"), (71, "run_lt")]);

    let start = lab.run("chr_animate 0 dummy_console").world().tick;
    assert_eq!(lab.run("chr_animate_block 0 dummy_crouch").world().tick, start + 31);
    assert_mentions(&lab.refuse("chr_animate 0 dummy_flx"), &["did you mean `dummy_fly`"]);

    let mut lab = Dummy::new().set("TRAMdummy_console", 0x50, 1.0_f32.to_le_bytes()).play();
    assert_eq!(lab.run("chr_animate 0 dummy_console; sleep 29").world().player().facing, 0.0);
    assert_near(lab.run("sleep 1").world().player().facing, 1.0_f32.to_degrees(), 1e-4);
}

/// SA-2, UN-22
#[test]
fn a_script_waits_for_a_type_a_state_or_an_animation() {
    for (wait, ticks) in [
        ("chr_wait_animtype 0 jump Run", 2),
        ("chr_wait_animstate 0 running_left_down", 21),
        ("chr_wait_animation 0 dummy_fly dummy_RUN_rt", 21),
    ] {
        assert_eq!(dummy().run("chr_holdkey 0 forward 90").run(wait).world().tick, ticks, "{wait}");
    }
    let mut stand_in = lab();
    assert_eq!(stand_in.run("chr_holdkey 0 jump 1; chr_wait_animtype 0 jump").world().tick, 2);
    assert_mentions(&stand_in.refuse("chr_wait_animtype 0 jumb"), &["did you mean `Jump`"]);
}

/// AS-6
#[test]
fn a_posed_ai_walks_to_its_flag_and_an_inactive_one_has_no_animation() {
    let mut lab = dummy();
    lab.run("chr_set_class 1 dummy; chr_location kicker 0 0 40");
    assert!(lab.character("kicker").animator().is_none());
    lab.run("chr_lock_active kicker; goto 30 0 0; ai2_movetoflag kicker 0; sleep 400");
    // It arrives within 3 units, and finishes a stride of 7.5.
    assert!(lab.character("kicker").body.position.length() < 4.6);
}

#[test]
fn a_rewind_and_a_recording_cover_animations_films_consoles_and_lasers() {
    let files = crate::files::MemoryFiles::new();
    for file in files_under(&data("bodies"), &["oni"]) {
        files.insert(
            std::path::Path::new("mod").join(file.file_name().unwrap()),
            std::fs::read(&file).unwrap(),
        );
    }
    let source = crate::document::Source { mods: vec!["mod".into()], ..Default::default() };
    let mut lab = Trial::open(&crate::files::Files::new(files.clone()), source);
    lab.run("chr_main_class dummy; playback 0 dummy_hop; sleep 63");
    let state = |lab: &Trial| serde_json::to_string(&lab.session.state()).unwrap();
    let rest = "sleep 150; goto 0 0 52; sim_look 180; sim_play 1 action; sleep 60; goto 40 0 0; trig_reset 1; sleep 24";
    let (before, after) = (state(&lab), state(lab.run(rest)));
    assert!(lab.world().consoles[0].used && after.contains("\"set_off\":true"));
    assert_eq!(state(lab.run("sim_rewind 235")), before);
    assert_eq!(state(lab.run(rest)), after);
    assert_eq!(state(&replayed(&files, &mut lab)), after);
}
