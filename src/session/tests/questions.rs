//! `sim_route` and `sim_sweep`, against what the game then does.

use glam::vec3;

use crate::testing::{Trial, assert_mentions, court, data, lab, open};

/// Whether the lab's `kicker`, sent in the game itself, ends at the flag.
fn is_reached(trial: &mut Trial, from: i32, to: i32) -> bool {
    trial.run(&format!(
        "chr_lock_active kicker; chr_teleport kicker {from}; ai2_setmovementmode kicker run; ai2_movetoflag kicker {to}; sleep 1500"
    ));
    let goal = trial.session.game().level().flag(to).unwrap().position;
    trial.character("kicker").position.distance(goal) < 6.0
}

#[test]
fn an_ai_that_is_sent_gets_where_sim_route_says_that_it_can_and_nowhere_else() {
    let mut verdicts = Vec::new();
    for (from, to) in
        [(1, 3), (15, 17), (33, 35), (41, 44), (48, 49), (68, 69), (10, 36), (28, 32), (41, 42)]
    {
        let mut lab = lab();
        let answer = lab.ask(&format!("sim_route {from} {to}"));
        verdicts.push(answer.starts_with("an AI gets"));
        assert_eq!(Some(&is_reached(&mut lab, from, to)), verdicts.last(), "{answer}");
    }
    assert!(verdicts.contains(&true) && verdicts.contains(&false), "{verdicts:?}");
}

#[test]
fn what_blocks_a_route_is_named_and_asking_changes_nothing() {
    let mut built = Trial::of(open(&data("court/built")));
    let hash = built.ask("sleep 5; sim_hash");
    assert_mentions(&built.ask("sim_route 1 2"), &["cannot get", "kerb in court.dae", "PF-2"]);
    assert_eq!(built.ask("sim_hash"), hash);
    assert_mentions(&built.refuse("sim_route 1 99"), &["flag 99"]);
    assert_mentions(&built.refuse("sim_route 1"), &["argument 2 is missing"]);
}

#[test]
fn a_sweep_tells_the_frames_in_which_the_mesh_is_in_a_quad_or_a_character() {
    // The load is 10 a side and goes 0.5 a frame from x = -40. The lintel is from x = -2 to 2, so
    // they overlap while the load's middle is within 7 of 0: after frame 66 and before frame 94.
    let mut court = court("packed");
    let told = court.ask("sim_sweep 2");
    assert_mentions(&told, &["161 frames", "clips 3 things", "nobody", "frames 67 to 93"]);
    court.run("chr_nocollision 0 1; goto 30 12 0; sleep 2");
    assert_mentions(&court.ask("sim_sweep 2"), &["passes through the player", "OB-10"]);
    court.run("sim_object 1 type 1; sim_object 1 position -20 20 0");
    assert_mentions(&court.ask("sim_sweep 2"), &["frames 21 to 59: clips object 1"]);

    assert_mentions(&court.refuse("sim_sweep 1"), &["has no animation"]);
    assert_mentions(&court.ask("sim_sweep 1 hoist"), &["object 1 (crate), in the 161 frames"]);
}

#[test]
fn a_sweep_follows_the_path_that_the_object_takes() {
    let mut court = court("packed");
    let animation = court.session.game().level().animations["hoist"].clone();
    let boxes = court.session.game().sweep(1, &animation).unwrap().boxes;
    assert_eq!(boxes[80].centre, vec3(0.0, 28.0, 0.0));
    for _ in 0..150 {
        let object = court.run("sleep 1").object(2);
        let centre = object.mesh_box().centre;
        assert!(boxes.iter().any(|solid| solid.centre.abs_diff_eq(centre, 1e-3)), "{centre}");
    }
    assert!(court.place(2).x > 30.0);
}

#[test]
fn an_answer_is_drawn_until_it_is_rubbed_out() {
    let mut court = court("packed");
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("answer.png");
    let mut picture = |lines: &str| {
        court.run(&format!("{lines}; sim_screenshot \"{}\" 160 90", file.display()));
        std::fs::read(&file).unwrap()
    };
    let plain = picture("sim_camera -80 60 0 0 10 0");
    for (asked, rubbed_out) in [("sim_route 1 2", "sim_route"), ("sim_sweep 2", "sim_sweep")] {
        assert!(picture(asked) != plain && picture(rubbed_out) == plain, "{asked}");
    }
}

#[test]
fn an_object_that_fills_the_doorway_is_named_and_not_one_that_passes_by() {
    let mut court = court("packed_repaired");
    court.run(
        "sim_shape box 20 0 10 0 6 20 44; sim_object 20 type 1; sim_object 20 flags FaceCollision",
    );
    assert_mentions(&court.ask("sim_route 1 2"), &["cannot get", "object 20"]);
    assert_mentions(&court.ask("sim_remove 20; sim_route 1 2"), &["an AI gets"]);
}
