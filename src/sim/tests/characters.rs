use super::*;
use crate::collide::QuadFlags;

fn highest(heights: &[f32]) -> f32 {
    heights.iter().copied().fold(f32::MIN, f32::max)
}

/// NU-1, CH-3, UN-7
#[test]
fn a_character_stops_one_leaf_radius_from_a_wall_plus_under_one_step() {
    for (key, speed) in [("forward", 0.8), ("walk", 0.25), ("crouch", 0.2)] {
        let mut arena = Trial::of(arena([floor(0.0, -50.0, 50.0), wall(30.1, 0.0, 40.0)]));
        arena.run(&format!("chr_holdkey 0 {key} 200; chr_holdkey 0 forward 200; sleep 10"));
        assert_near(arena.feet().z, 10.0 * speed, 0.001);
        assert_between(30.1 - arena.run("sleep 190").feet().z, 4.0, 4.0 + speed);
    }
    let mut lab = lab();
    lab.run("chr_location kicker 305 0 -20; chr_holdkey kicker forward 60; sleep 60");
    assert_between(-lab.character("kicker").body.position.z, 3.0, 3.8);
}

/// CH-1, UN-6
#[test]
fn the_sphere_tree_is_four_leaves_in_a_root_and_stays_upright_when_fallen() {
    let mut lab = lab();
    for (line, height) in [("sleep 1", 18.0), ("fall_back; sleep 60", 16.0)] {
        let tree = lab.run(line).world().player().body.tree();
        assert_eq!((tree.root.centre, tree.root.radius), (Vec3::Y * height / 2.0, height / 2.0));
        for (i, leaf) in tree.leaves().enumerate() {
            assert!(
                leaf.centre.abs_diff_eq(Vec3::Y * (4.0 + i as f32 * (height - 8.0) / 3.0), 1e-4)
            );
            assert_eq!(leaf.radius, 4.0);
        }
        for (middle, _) in tree.branches() {
            assert_near(middle.radius, 4.0 + (height - 8.0) / 6.0, 1e-4);
        }
    }
}

/// CH-1
#[test]
fn a_ceiling_of_17_is_passed_only_crouching() {
    assert!(lab().run_from(38, 150).feet().z < 160.0);
    assert!(lab().run("chr_holdkey 0 crouch 600").run_from(38, 600).feet().z > 200.0);
    assert!(lab().run_from(39, 150).feet().z > 200.0);
}

/// NU-2, CH-4
#[test]
fn a_character_overhangs_a_ledge_by_half_its_probe_square() {
    let stands = |level, x: f32, z: f32| {
        Trial::of(level).run(&format!("goto {x} 0 {z}; sleep 20")).feet().y == 0.0
    };
    let straight = || arena([floor(0.0, -50.0, 0.0)]);
    assert!(stands(straight(), 0.0, 1.49) && !stands(straight(), 0.0, 1.51));
    let turned =
        || arena([quad(vec3(-50.0, 0.0, 50.0), vec3(100.0, 0.0, -100.0), vec3(-50.0, 0.0, -50.0))]);
    let along = |distance: f32| stands(turned(), distance / 2_f32.sqrt(), distance / 2_f32.sqrt());
    assert!(along(2.11) && !along(2.13));
}

/// NU-3, UN-15
#[test]
fn a_slot_under_3_wide_holds_and_a_runner_crosses_it() {
    for (width, holds) in [(2.98, true), (3.0, false)] {
        let mut arena =
            Trial::of(arena([floor(0.0, -50.0, -width / 2.0), floor(0.0, width / 2.0, 50.0)]));
        assert_eq!(arena.run("sleep 20").feet().y == 0.0, holds, "{width} wide");
    }
    assert!(lab().run_from(18, 150).feet().abs_diff_eq(vec3(903.0, 0.0, 60.0), 0.01));
}

/// NU-4
#[test]
fn a_step_without_a_solid_riser_is_climbed_if_it_is_under_6() {
    for (height, climbed) in [(5.9, true), (6.0, false)] {
        // One-sided, so the body passes it from below, and only the probe decides.
        let mut arena = Trial::of(arena([floor(0.0, -50.0, 50.0), floor(height, 10.0, 50.0)]));
        assert_eq!(
            arena.run("chr_holdkey 0 forward 40; sleep 40").feet().y,
            if climbed { height } else { 0.0 }
        );
    }
}

/// NU-5, QU-5
#[test]
fn a_solid_riser_stops_a_character_unless_it_is_under_a_third_of_a_unit() {
    let limit = 4.0 - (4.0_f32.powi(2) - 1.5_f32.powi(2)).sqrt();
    for (height, climbed) in [(limit - 0.02, true), (limit + 0.02, false)] {
        let mut arena = Trial::of(arena([
            floor(0.0, -50.0, 10.0),
            wall(10.0, 0.0, height),
            floor(height, 10.0, 50.0),
        ]));
        arena.run("sim_run_speed = 0.02; chr_holdkey 0 forward 700; sleep 700");
        assert_eq!(arena.feet().z > 10.0, climbed, "{height} high");
    }
    // OniSplit clears the risers up to 4 high.
    assert_eq!(lab().run_from(25, 80).feet().y, 4.0);
    assert!(lab().run_from(26, 120).feet().z < 160.0);
}

/// NU-6, CH-2
#[test]
fn ramps_under_60_degrees_are_floors_and_steeper_ones_swallow() {
    assert_near(
        lab().run("goto 130 12 135.7846; sleep 5").feet().y,
        12.0 + 1.5 * 30_f32.to_radians().tan(),
        0.02,
    );
    for flag in [28, 29, 30] {
        assert_near(
            highest(
                &lab()
                    .run_from(flag, 1)
                    .run("chr_holdkey 0 forward 170")
                    .watch(170, |lab| lab.feet().y),
            ),
            24.0,
            0.5,
        );
    }
    let feet = lab().run_from(31, 80).feet();
    assert!(feet.y == 0.0 && feet.z > 120.0, "it is inside the ramp, at {feet}");
    // Going down, the gap to the floor is closed at once, so it never leaves the ground.
    assert!(
        lab()
            .run("goto 160 24 145; chr_holdkey 0 backward 50")
            .watch(50, |lab| lab.world().player().on_ground())
            .iter()
            .all(|&on| on)
    );
    assert_eq!(lab().run_from(33, 140).feet().y, 40.0);
}

/// NU-7, CH-5
#[test]
fn a_character_sinks_6_units_over_12_ticks_before_it_falls() {
    let states =
        lab().run("goto 0 100 0").watch(14, |lab| (lab.feet().y, lab.world().player().on_ground()));
    assert_eq!(states[10..13], [(94.5, true), (94.0, false), (93.5, false)]);
    assert_near(states[13].0, 93.5 - 0.56, 1e-4);
}

/// NU-8, JU-1, JU-2
#[test]
fn a_tapped_jump_peaks_at_10_64_and_lands_on_tick_38() {
    let states = lab()
        .run("chr_holdkey 0 jump 1")
        .watch(40, |lab| (lab.feet().y, lab.world().player().on_ground()));
    assert_near(states[18].0, 19.0 * 0.56, 0.001);
    assert_eq!(states.iter().position(|&(_, on_ground)| on_ground), Some(37));
}

/// NU-9, UN-9
#[test]
fn a_held_jump_peaks_at_18_38() {
    for (extra, peak) in [(0, 18.38), (-1, 18.11), (1, 18.64)] {
        let mut lab = lab();
        lab.run(&format!("sim_extra_boosts = {extra}; chr_holdkey 0 jump 100"));
        assert_near(highest(&lab.watch(100, |lab| lab.feet().y)), peak, 0.005);
        assert_eq!(lab.feet().y, 0.0, "holding the key does not jump again");
    }
}

/// JU-1, JU-3
#[test]
fn a_jump_keeps_its_speed_and_only_turning_steers_it() {
    assert_near(lab().run("sim_play 1 \"forward jump\"; sim_play 9 backward").feet().z, 8.0, 0.001);
    assert_near(lab().run("sim_play 1 \"forward walk jump\"; sleep 9").feet().z, 5.5, 0.001);
    let feet = lab().run("sim_play 1 \"forward jump\"; sim_play 1 \"\" 90; sleep 9").feet();
    assert!(feet.with_y(0.0).abs_diff_eq(vec3(8.0, 0.0, 0.8), 0.001), "{feet}");
}

/// CA-2
#[test]
fn forward_twice_within_15_ticks_sprints() {
    for (pause, speed) in [(14, 1.1), (15, 0.8)] {
        assert_near(
            lab().run(&format!("sim_play 1 forward; sleep {pause}; sim_play 10 forward")).feet().z,
            0.8 + 10.0 * speed,
            0.001,
        );
    }
}

/// NU-15, JU-4
#[test]
fn a_fall_of_90_costs_half_of_the_health_and_one_over_135_kills() {
    for (height, share) in [(44.0, 1.0), (90.0, 0.5), (112.5, 0.25), (136.0, 0.0)] {
        let mut lab = lab();
        let player = lab.run(&format!("goto 0 {height} 0; sleep 200")).world().player();
        assert_eq!(player.health as f32, player.max_health as f32 * share, "from {height}");
    }
    assert_eq!(lab().run("invincible = 1; goto 0 300 0; sleep 200").world().player().health, 200);
}

/// JU-5, JU-2
#[test]
fn more_than_300_ticks_in_the_air_kill() {
    let mut lab = lab();
    lab.run("goto 1000 0 170; sleep 312");
    assert!(lab.world().player().is_alive());
    let before = lab.feet().y;
    assert!(!lab.run("sleep 1").world().player().is_alive());
    assert_near(lab.feet().y - before, -4.0, 0.001);
    assert!(lab.run("sim_respawn; sleep 5").world().player().is_alive());
}

/// UN-7
#[test]
fn a_class_brings_its_own_jump_health_and_root_motion() {
    let mut lab = lab();
    lab.run(
        "chr_set_class 0 lab_runner; sim_play 16 \"forward walk\"; sim_expect player.health 213",
    );
    assert_near(
        lab.feet().z,
        2.0 * (0..8).map(|frame| 0.125 + frame as f32 / 32.0).sum::<f32>(),
        0.001,
    );
    let peak: f32 = (0..30).map(|tick| 1.375 - 0.046875 * tick as f32).sum();
    assert_near(
        highest(&lab.run("chr_holdkey 0 jump 1").watch(60, |lab| lab.feet().y)),
        peak,
        0.001,
    );
}

/// NU-14, CH-7
#[test]
fn a_knockback_of_100_carries_99_91_in_96_ticks() {
    let places = lab().run("sim_impulse player 100 0 0").watch(100, |lab| lab.feet().x);
    assert_near(places[95], 100.0 * (1.0 - 0.93_f32.powi(96)), 0.005);
    assert!(places[94] < places[95] && places[95] == places[99]);
    assert_eq!(lab().run("sim_play 1 jump; sim_impulse player 100 0 0; sleep 60").feet().x, 0.0);
}

/// CH-6
#[test]
fn characters_block_each_other_without_pushing() {
    let mut lab = lab();
    assert_between(340.0 - lab.run_from(88, 150).feet().z, 6.0, 7.0);
    assert_eq!(lab.character("dummy").body.position, vec3(980.0, 0.0, 340.0));
    assert_eq!(lab.run("goto 980 30 340; sleep 90").feet().y, 0.0, "nor does one hold another up");
}

/// CH-8
#[test]
fn without_collision_a_character_passes_walls_and_keeps_its_height() {
    assert!(
        lab()
            .run("chr_nocollision 0 1; goto 263 7 -30; sim_play 100 forward")
            .feet()
            .abs_diff_eq(vec3(263.0, 7.0, 50.0), 0.01)
    );
    assert_eq!(
        lab().run("chr_envanim 0 oban_linear_anim; sleep 60").feet(),
        vec3(160.0, 5.0 - 9.0, 505.0)
    );
}

/// CH-9, UN-16
#[test]
fn an_ai_is_active_while_seen_and_for_90_ticks_after() {
    let mut lab = lab();
    assert!(!lab.run("sleep 1").character("dummy").is_active());
    assert!(
        lab.run("chr_location dummy 980 25 340; chr_teleport 0 88; sleep 1")
            .character("dummy")
            .is_active()
    );
    assert_eq!(lab.character("dummy").body.position.y, 0.0, "it is placed on the floor below");
    assert!(lab.run("chr_teleport 0 0; sleep 89").character("dummy").is_active());
    assert!(!lab.run("sleep 1").character("dummy").is_active());
    assert!(lab.run("chr_lock_active dummy; sleep 200").character("dummy").is_active());
}

/// CH-10
#[test]
fn a_character_that_drops_into_a_narrow_slot_cannot_move_across_it() {
    let mut lab = lab();
    assert_eq!(
        lab.run("goto 979 0 0; sleep 90; sim_play 30 forward; sim_play 30 backward").feet(),
        vec3(979.0, -30.0, 0.0)
    );
}

/// BO-2, UN-8
#[test]
fn a_character_slides_along_one_wall_and_stops_dead_against_two() {
    let mut along = Trial::of(arena([floor(0.0, -50.0, 50.0), wall(4.1, 0.0, 40.0)]));
    assert_near(
        along.run("sim_play 1 \"\" 30; sim_play 50 forward").feet().x,
        50.0 * 0.8 * 0.5,
        0.01,
    );
    let mut corner = lab();
    let feet = corner.run_from(8, 150).feet();
    assert_eq!(corner.run("sim_play 30 forward").feet(), feet);
    let mut under = lab();
    under.run("goto 510 0 180; chr_holdkey 0 jump 1");
    let heights = under.watch(30, |lab| (lab.feet().y, lab.world().player().on_ground()));
    assert!(
        heights.iter().all(|&(y, _)| y <= 2.0) && !heights[15].1,
        "a ceiling holds it up there until its speed is spent"
    );
}

/// QU-1, QU-2, BO-3
#[test]
fn a_quads_flags_and_side_decide_whether_it_stops_a_character() {
    for (flag, stopped) in
        [(50, false), (52, false), (54, true), (56, true), (58, true), (60, true)]
    {
        assert_eq!(
            lab().run("obj_kill 101 102").run_from(flag, 130).feet().z < 340.0,
            stopped,
            "from flag {flag}"
        );
    }
    for (flag, stopped) in [(57, false), (59, true)] {
        assert_eq!(
            lab().run_from(flag, 70).feet().z > 340.0,
            stopped,
            "from behind, at flag {flag}"
        );
    }
    assert!(lab().run("env_show 4 0").run_from(56, 130).feet().z > 340.0);
    for (x, held) in [(95, false), (121, false), (147, true), (173, true), (199, true)] {
        assert_eq!(
            lab().run(&format!("goto {x} 0 335; sleep 60")).feet().y == 0.0,
            held,
            "the lid at {x}"
        );
    }
    let mut glass = wall(20.0, 0.0, 40.0);
    glass.flags |= QuadFlags::Transparent;
    assert!(
        Trial::of(arena([floor(0.0, -50.0, 50.0), glass]))
            .run("goto 0 0 40; sim_play 60 backward")
            .feet()
            .z
            > 20.0
    );
}
