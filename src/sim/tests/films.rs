//! Films (FI). `dummy_hop` starts at the origin facing +X, runs for 120 ticks, jumps on the 61st,
//! moves the mouse by 0.5 on the 101st, and ends after 150.

use super::{dummy::*, forge::*, *};
use crate::{files::Files, level::body::Film};

/// FI-1, FI-2, UN-23, UN-24
#[test]
fn a_film_does_what_its_keys_would_do_and_shuts_the_players_own_out() {
    let mut by_hand = dummy();
    by_hand
        .run("sim_look 90; sim_play 60 forward; sim_play 1 \"forward jump\"; sim_play 39 forward");
    let mut filmed = dummy();
    filmed.run("goto 20 0 20; playback 0 dummy_hop; sim_play 100 backward");
    assert!(filmed.feet().abs_diff_eq(by_hand.feet(), 1e-3) && filmed.feet().y > 5.0);

    let facing = filmed.run("sim_play 50 backward").world().player().facing;
    assert_near(facing, 90.0 - (0.5_f32 / 60.0).to_degrees(), 1e-3);
    assert_eq!(
        [playing(&filmed), playing(filmed.run("sim_play 1 backward"))],
        ["stand", "back_lt"]
    );
}

/// FI-3, UN-23
#[test]
fn a_film_starts_at_its_own_place_or_from_here_or_glides_there() {
    let end = |mode: &str| {
        let mut lab = Dummy::new().open();
        lab.run(&format!("goto 0 0 30; sim_look 90; playback 0 dummy_hop {mode}; sleep 10")).feet()
    };
    for (mode, z) in
        [("", 0.0), ("normal", 0.0), ("FromHere", 30.0), ("interp 30", 20.0), ("interp 5", 0.0)]
    {
        assert!(end(mode).abs_diff_eq(vec3(8.0, 0.0, z), 1e-3), "{mode}: {}", end(mode));
    }
}

/// FI-2, UN-23
#[test]
fn an_ai_rests_during_a_film_and_the_blocking_form_waits_for_an_earlier_one() {
    let mut lab = Dummy::new().open();
    lab.run("goto 0 0 -60; playback walker dummy_hop; sleep 50");
    assert!(
        lab.character("walker")
            .body
            .position
            .abs_diff_eq(vec3(lab.character("walker").body.position.x, 0.0, 0.0), 1e-3)
    );
    assert!(lab.character("walker").body.position.x > 30.0);
    assert_eq!(lab.run("playback_block walker dummy_hop").world().tick, 151);
}

fn film_of(animation: &str, keys: u64) -> Oni {
    let entries = vec![crate::format::film::FilmEntry { mouse: [0.0; 2], keys, tick: 2 }];
    let animations = [animation.into(), String::new()];
    let (position, facing) = (vec3(0.0, 0.0, 48.0), 180.0);
    let film =
        Film { name: "made".into(), position, facing, pitch: 0.0, ticks: 200, animations, entries };
    ("FILMmade".into(), film.to_file().unwrap())
}

/// FI-1, FI-2
#[test]
fn a_films_keys_play_its_own_animation_but_use_no_console() {
    let mut lab = Dummy::new().with(film_of("dummy_fall_front", 1 << 3)).play();
    assert_sequence(lab.run("playback 0 made"), "", 5, &[(1, "stand"), (3, "fall_front")]);
    let mut lab = Dummy::new().with(film_of("", 1 << 33)).play();
    assert!(!lab.run("playback 0 made; sleep 190").world().consoles[0].used);
}

#[test]
fn a_faulty_film_gives_a_warning_and_moves_nobody() {
    let whole = Dummy::new().file("FILMdummy_hop");
    for files in [
        Dummy::new().with(("FILMdummy_hop".into(), whole[..whole.len() - 60].to_vec())),
        Dummy::new().set("FILMdummy_hop", 0x28, 1_u32.to_le_bytes()),
        Dummy::new().set("FILMdummy_hop", 0x3C, u32::MAX.to_le_bytes()),
        Dummy::new().set("FILMdummy_hop", 0x8, f32::NAN.to_le_bytes()),
    ] {
        let mut lab = files.open();
        assert_eq!(lab.run("playback 0 dummy_hop; sleep 20").feet(), Vec3::ZERO);
        assert_eq!(lab.remarks.matches("FILMdummy_hop: ").count(), 1, "{}", lab.remarks);
    }
}

#[test]
fn a_film_of_a_player_or_an_ai_outlasts_a_reload_and_plays_the_same_from_its_export() {
    let play = "sim_play 20 forward 1.5; sim_play 30 \"forward jump turnleft\"; sim_play 20 stepright -0.7 0.3";
    for (who, deeds) in [("char_0", play), ("kicker", "ai2_movetoflag kicker 1")] {
        let (files, mut lab) = memory_lab(&[("mod/x.bsl", "")], &["mod"]);
        let place = |lab: &Trial| (lab.character(who).body.position, lab.character(who).facing);
        lab.run("chr_location kicker -40 0 -40; chr_lock_active kicker; sleep 1");
        let start = lab.run(&format!("sim_film {who} take 120")).world().tick;
        let rest = start + 120 - lab.run(deeds).world().tick;
        let (feet, facing) = place(lab.run(&format!("sleep {rest}")));

        files.insert("mod/x.bsl", "# saved");
        lab.run("sleep 1");
        assert_mentions(&replayed(&files, &mut lab).ask("sim_export \"out\""), &["\"take\");"]);
        assert!(!lab.run("sim_export \"out\"").session.has_unexported_work());
        let source = crate::document::Source { mods: vec!["out".into()], ..Default::default() };
        let mut fresh = Trial::open(&Files::new(files), source);
        let (again, turned) = place(fresh.run(&format!("playback {who} take; sleep 120")));
        assert!(again.abs_diff_eq(feet, 0.01) && feet.length() > 15.0, "{who}: {again}, {feet}");
        assert_near(turned, facing, 0.01);
    }
}
