//! Lines, rewinding, recordings, probes and pictures.

use crate::testing::{Trial, assert_mentions, crowd_level, lab, lab_level};

#[test]
fn both_call_styles_work_and_lines_take_no_time() {
    let mut lab = lab();
    lab.run("chr_location 0 -30 5 480\nsim_expect player.position.x -30\nchr_teleport(0, 1);\nsim_expect tick 0\nsleep(7);\nsim_step 3\nsim_expect tick 10");
    assert_eq!(
        lab.ask("chr_debug_sphere=1\nchr_debug_sphere\ncm_height\nchr_is_player 0"),
        "bool: 1\nfloat: 15.000000\nbool: 1"
    );
}

#[test]
fn a_failed_line_ends_the_file_but_a_failed_expectation_does_not() {
    let mut lab = lab();
    assert_mentions(
        &lab.refuse("sleep 1\nsim_expect \"player.position.y\" 3 0.5\nsleep 1"),
        &["test:2", "player.position.y to be 3 within 0.5", "it is 0"],
    );
    assert_mentions(
        &lab.refuse("sim_screnshot a.png\nsleep 1"),
        &["did you mean `sim_screenshot`"],
    );
    assert_eq!(lab.world().tick, 2);
    let refusals = [
        ("chr_teleport 0", "chr_teleport WHO FLAG"),
        ("chr_teleport 0 999", "no flag 999"),
        ("chr_teleport kiker 1", "did you mean `kicker`"),
        ("goto 1e30 0 0", "not a number within"),
        ("sleep -1", "not a number of ticks"),
        ("sleep 2000000000", "more than the limit"),
        ("chr_debug_sphere 1", "chr_debug_sphere = 1"),
        ("sim_expect player.helth 1", "did you mean `health`"),
        ("sim_expect object.9.radius 1", "there is no object 9"),
        ("var int n;", "cannot declare"),
        ("env_anim_block 142", "gave up"),
    ];
    refusals.iter().for_each(|(line, cause)| assert_mentions(&lab.refuse(line), &[cause]));
}

#[test]
fn rewinding_restores_everything_and_the_same_input_gives_the_same_hash() {
    let script = "var int n; func main { schedule count() repeat 0 every 13; sleep 500\n obj_kill 145 } func count { n = n + 1\n p3_spawn lab_ghost 9 }";
    let mut lab = Trial::scripted(lab_level(), Some(script));
    let then = lab.run_from(131, 317).ask("sim_hash; n");
    let rest = "sim_play 100 \"forward jump\" 0.5; door_open 1; sleep 333; sim_hash; n";
    let later = lab.ask(rest);
    assert_eq!(lab.ask("ob_show_debug = 1; sim_rewind 433; sim_hash; n"), then);
    assert!(lab.session.game().view().show.object_shapes && lab.object(145).created);
    assert_eq!(lab.ask(rest), later);
}

#[test]
fn ten_minutes_can_be_rewound_from_a_bounded_number_of_snapshots() {
    let mut lab = lab();
    let early = lab.run_from(92, 200).ask("sim_hash");
    assert_eq!(lab.ask("sleep 36000; sim_rewind 36000; sim_hash"), early);
}

#[test]
fn sim_reset_gives_the_level_as_at_load() {
    let expected = lab().ask("sleep 50; sim_hash");
    let mut lab = lab();
    assert_eq!(lab.run_from(92, 200).ask("ph_active = 0; sim_reset; sleep 50; sim_hash"), expected);
    assert_eq!(lab.run_from(92, 200).run("sim_reset 108").place(108).z, 480.0);
}

#[test]
fn a_recording_replays_and_names_the_tick_at_which_it_diverges() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("bug.oniconsole");
    let mut original = lab();
    original.run("chr_teleport 0 131; sim_play 70 forward 0.07 -0.5; cm_interpolate lift_anim 20; cm_wait; sleep 30; sim_rewind 10; sim_impulse 145 1 0 0; sleep 40");
    let hash = original.ask(&format!("sim_record \"{}\"; sim_hash", file.display()));
    let text = std::fs::read_to_string(file).unwrap().replace("sim_level \"lab\"\n", "");
    assert_eq!(lab().run(&text).ask("sim_hash"), hash);
    let tampered = text.replace("145 1 0 0", "145 2 0 0");
    assert_mentions(&lab().refuse(&tampered), &["diverged from its recording at tick 112"]);
    assert_mentions(&lab().refuse("sim_recording 99 1"), &["needs a newer onisim"]);
}

#[test]
fn sim_why_names_the_cause_the_rule_and_the_fix() {
    let cases: [(&str, &[&str]); 9] = [
        (
            "goto 0 30 480; sleep 90; sim_why",
            &["fell through object 108", "OB-9", "invisible level quad", "fix_stand_on_objects"],
        ),
        ("sleep 90; sim_why 145", &["hovers 5.01", "OB-8", "fix_box_collision"]),
        ("sleep 90; sim_why 123", &["is sunk", "OB-4", "fix_mesh_radius"]),
        ("sim_why 113", &["linked OBAN", "OB-2"]),
        ("chr_teleport 0 131; sim_play 400 forward; sim_why 146", &["units short of it", "quad"]),
        (
            "chr_teleport 0 56; sim_play 130 forward; sim_why 0",
            &["stopped by quad", "Invisible", "tick 130"],
        ),
        (
            "chr_teleport 0 31; sim_play 60 forward; sim_why player",
            &["60 degrees", "fix_steep_slopes"],
        ),
        ("goto 979 0 0; sleep 90; sim_why", &["wedged", "CH-10", "fix_unwedge"]),
        ("goto 121 0 335; sleep 90; sim_why", &["landed on", "NoCharacterCollision", "QU-1"]),
    ];
    cases.iter().for_each(|(lines, parts)| assert_mentions(&lab().ask(lines), parts));
    assert_mentions(
        &lab().run("goto 1000 0 170; sleep 200").remarks,
        &["the player fell out of the world", "lost the floor at (1000, 0, 170)"],
    );
    assert_mentions(
        &Trial::of(crowd_level()).ask("chr_all_active = 1; sim_why extra_10"),
        &["refused a body", "WO-2"],
    );
}

#[test]
fn probes_name_what_they_meet_and_collisions_are_logged_once() {
    let mut lab = lab();
    assert_mentions(
        &lab.ask("sim_ray 13 10 300 13 10 400"),
        &["Invisible", "blocks characters, objects and shots from the front", "40 away"],
    );
    assert_mentions(
        &lab.ask("sim_ray 910 10 300 910 10 400"),
        &["object 104", "35 away", "cannot be pushed"],
    );
    lab.run("sleep 200; p3_killall; sim_log_collisions = 1").run_from(56, 130);
    assert!(
        matches!(&lab.output[..], [line] if line.contains("the player hit quad") && line.contains("normal (0, 0, -1)")),
        "{:?}",
        lab.output
    );
    lab.run("goto 8 0 490; sim_explode 4 5 485 20 3; sleep 60; sim_expect player.fallen true");
    assert!(lab.place(108).x < -1.0 && lab.feet().x > 10.0);
}

#[test]
fn the_tour_shows_nine_faults_and_pictures_are_written() {
    let mut lab = lab();
    assert_eq!(
        lab.run("sim_tour").output.iter().filter(|line| line.contains(" of 9. ")).count(),
        9
    );
    let folder = tempfile::tempdir().unwrap();
    let [png, gif] = ["new folder/é.png", "clip.gif"].map(|name| folder.path().join(name));
    lab.run(&format!(
        "sim_trail player; sim_play 30 forward; sim_screenshot \"{}\"; sim_clip \"{}\" 30 64 36",
        png.display(),
        gif.display()
    ));
    assert_eq!(image::image_dimensions(png).unwrap(), (960, 540));
    let clip =
        image::codecs::gif::GifDecoder::new(std::io::Cursor::new(std::fs::read(gif).unwrap()))
            .unwrap();
    assert_eq!(image::AnimationDecoder::into_frames(clip).count(), 10);
}
