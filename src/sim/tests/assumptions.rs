//! Each assumption's variable, changed at the console, has the effect that its rule predicts.
//! A test's name starts with its variable's.

use super::{dummy::Dummy, particle_actions::on_glass, *};
use crate::{
    game::variables::{self, Group},
    sim::{Event, GRAVITY, Input, Keys, Party},
};

#[test]
fn every_assumption_has_a_test_that_changes_it() {
    let source = include_str!("assumptions.rs");
    let assumptions = variables::all().filter(|variable| variable.group() == Group::Assumption);
    let names = Vec::from_iter(assumptions.map(|variable| variable.name));
    for name in &names {
        let test = source.split("#[test]\nfn ").find(|test| test.starts_with(&format!("{name}_")));
        let changes_it = test.is_some_and(|test| test.contains(&format!("{name} = ")));
        assert!(changes_it, "no test here is named for `{name}` and changes it");
    }
    assert_eq!(source.matches("\nfn sim_").count(), names.len(), "a test has no assumption");
}

/// The crate meets the floor on its 8th tick (NU-12). Friction then acts on the move that it made,
/// which is none, or else on the speed that it had.
#[test]
fn sim_hits_change_velocity_decides_whether_a_floor_takes_away_a_fall() {
    for (on, speed) in [(1, 0.0), (0, 0.75 * 8.0 * GRAVITY)] {
        let mut lab = edited_lab(|level| entry(level, 108).position.y = 15.0);
        lab.run(&format!("sim_hits_change_velocity = {on}; sleep 8"));
        assert_near(-lab.object(108).body.velocity.y, speed, 1e-4);
    }
}

#[test]
fn sim_friction_keep_is_the_ratio_of_one_ticks_slide_to_the_last() {
    let mut lab = lab();
    lab.run("sim_friction_keep = 0.25; sim_impulse 108 1 0 0; sleep 3");
    assert_near(lab.place(108).x, 1.0 + 0.25 + 0.25 * 0.25, 1e-4);
}

#[test]
fn sim_friction_loss_is_the_least_speed_lost_in_a_tick() {
    let mut lab = lab();
    lab.run("sim_friction_loss = 0.4; sim_impulse 108 1 0 0; sleep 100");
    assert_near(lab.place(108).x, 1.0 + 0.6 + 0.2, 1e-4);
}

#[test]
fn sim_scale_affects_radius_doubles_the_sphere_of_a_doubled_crate() {
    for (on, radius) in [(0, 5.0), (1, 10.0)] {
        let mut lab = lab();
        lab.run(&format!("sim_scale_affects_radius = {on}; sim_object 108 scale 2"));
        assert_eq!(lab.object(108).body.radius(), radius);
    }
}

/// The OBAN takes the object from z = 480 to 505 in 60 ticks.
#[test]
fn sim_sphere_follows_oban_or_stays_where_the_object_began() {
    for (on, z) in [(1, 505.0), (0, 480.0)] {
        let mut lab = lab();
        lab.run(&format!("sim_sphere_follows_oban = {on}; env_anim 113; sleep 60"));
        assert_eq!((lab.object(113).matrix.translation.z, lab.place(113).z), (505.0, z));
    }
}

#[test]
fn sim_oban_always_starts_plays_one_that_lacks_the_flag() {
    for (on, z) in [(0, 480.0), (1, 505.0)] {
        let mut lab = lab();
        lab.run(&format!("sim_oban_always_starts = {on}; obj_kill 113; obj_create 113; sleep 60"));
        assert_eq!(lab.place(113).z, z);
    }
}

/// The root, 9 up, touches a wall ahead at 4.1 and a slanted one at 4.3. Those points are
/// √(9² + 4.3²) − √(9² + 4.1²) = 0.085 apart in their distance from the feet.
#[test]
fn sim_contact_tie_lets_a_further_wall_that_is_entered_less_go_first() {
    let along = vec3(1.0, 0.0, -1.0).normalize();
    let nearest = vec3(1.0, 0.0, 1.0).normalize() * 4.3;
    let slanted = quad(nearest - along * 20.0, Vec3::Y * 40.0, along * 40.0);
    let level = arena([wall(4.1, 0.0, 40.0), slanted, floor(0.0, -50.0, 50.0)]);
    for (tie, first) in [(0.08, 0), (0.09, 1)] {
        let mut trial = Trial::of(level.clone());
        let mut world = trial.run(&format!("sim_contact_tie = {tie}")).world().clone();
        world.step(&level, Input { keys: Keys::Forward, ..Input::default() });
        let hit = world.events.iter().find_map(|event| match *event {
            Event::Hit { other, .. } => Some(other),
            _ => None,
        });
        assert_eq!(hit, Some(Party::Quad(first)), "with a tie of {tie}");
    }
}

/// Flag 38 faces a ceiling of 17.
#[test]
fn sim_standing_height_decides_which_ceiling_is_walked_under() {
    for (height, passes) in [(16.9, true), (17.1, false)] {
        let mut lab = lab();
        lab.run(&format!("sim_standing_height = {height}")).run_from(38, 150);
        assert_eq!(lab.feet().z > 200.0, passes, "{height} tall");
    }
}

#[test]
fn sim_low_height_decides_which_ceiling_is_crouched_under() {
    for (height, passes) in [(16.9, true), (17.1, false)] {
        let mut lab = lab();
        lab.run(&format!("sim_low_height = {height}; chr_holdkey 0 crouch 600")).run_from(38, 600);
        assert_eq!(lab.feet().z > 200.0, passes, "{height} tall");
    }
}

#[test]
fn sim_tuck_raises_the_lowest_sphere_only_in_the_air() {
    let gap_under_body = |lab: &Trial| {
        let lowest = lab.world().player().body.tree().leaves().next().unwrap();
        lowest.centre.y - lowest.radius - lab.feet().y
    };
    let mut lab = lab();
    assert_near(gap_under_body(lab.run("sim_tuck = 3; sleep 1")), 0.0, 1e-4);
    assert_near(gap_under_body(lab.run("sim_play 5 jump")), 3.0, 1e-4);
}

#[test]
fn sim_crouch_speed_is_the_step_of_a_crouch() {
    let feet = lab().run("sim_crouch_speed = 0.5; sim_play 10 \"forward crouch\"").feet();
    assert_near(feet.z, 10.0 * 0.5, 1e-4);
}

#[test]
fn sim_walk_speed_is_the_step_of_a_walk() {
    let feet = lab().run("sim_walk_speed = 0.5; sim_play 10 \"forward walk\"").feet();
    assert_near(feet.z, 10.0 * 0.5, 1e-4);
}

#[test]
fn sim_run_speed_is_the_step_of_a_run() {
    assert_near(lab().run("sim_run_speed = 2; sim_play 10 forward").feet().z, 10.0 * 2.0, 1e-4);
}

#[test]
fn sim_sprint_speed_is_the_step_after_a_double_tap() {
    let mut lab = lab();
    lab.run("sim_sprint_speed = 2; sim_play 1 forward; sleep 1; sim_play 10 forward");
    assert_near(lab.feet().z, 0.8 + 10.0 * 2.0, 1e-4);
}

/// A step of 0.8 into an overhang of 45 degrees slides 0.4 on and 0.4 down. Clamped, it meets the
/// overhang again and stops dead (BO-2). Unclamped, it does the same against a floor.
#[test]
fn sim_clamp_slide_stops_dead_what_would_slide_down_an_overhang() {
    let down_it = vec3(0.0, -1.0, 1.0).normalize();
    let over_top_leaf = Vec3::Y * 14.0 + vec3(0.0, 1.0, 1.0).normalize() * 4.2;
    let corner = over_top_leaf + down_it * 10.0 - Vec3::X * 20.0;
    let overhang = quad(corner, down_it * -20.0, Vec3::X * 40.0);
    for (on, has_floor, step) in [(1, false, 0.0), (0, false, 0.4), (0, true, 0.0)] {
        let ground = has_floor.then(|| floor(0.0, -50.0, 50.0));
        let mut trial = Trial::of(arena(ground.into_iter().chain([overhang.clone()])));
        trial.run(&format!("sim_clamp_slide = {on}; sim_play 1 forward"));
        assert_near(trial.feet().z, step, 1e-4);
    }
}

/// With all 19 taken away, a held jump is a tapped one (NU-8).
#[test]
fn sim_extra_boosts_adds_to_the_19_of_a_held_jump() {
    let feet = lab().run("sim_extra_boosts = -19; sim_play 19 jump").feet();
    assert_near(feet.y, 19.0 * 0.56, 0.001);
}

#[test]
fn sim_inactive_ais_move_or_stay_where_they_are() {
    for on in [0, 1] {
        let mut lab = lab();
        let start = lab.character("walker").body.position;
        let walker =
            lab.run(&format!("sim_inactive_ais_move = {on}; sleep 100")).character("walker");
        assert!(!walker.is_active());
        assert_eq!(walker.body.position != start, on == 1);
    }
}

/// Flag 69 faces a locked door at z = 320.
#[test]
fn sim_shut_doors_block_or_are_walked_through() {
    for on in [0, 1] {
        let mut lab = lab();
        lab.run(&format!("sim_shut_doors_block = {on}")).run_from(69, 120);
        lab.run("sim_expect door.2.state shut");
        assert_eq!(lab.feet().z < 320.0, on == 1);
    }
}

/// A dart feels a quarter of it, and moves before it gains speed.
#[test]
fn sim_particle_gravity_sets_how_far_a_dart_falls() {
    let mut lab = lab();
    lab.run("sim_particle_gravity = 360; p3_killall; sim_shoot lab_dart 0 200 0 30 0 0; sleep 60");
    let fallen = 0.25 * 360.0 / 3600.0 * (59.0 * 60.0 / 2.0);
    assert_near(lab.world().particles[0].position.y, 200.0 - fallen, 0.01);
}

/// The pistol lies 20 units away, and under 1 above the feet.
#[test]
fn sim_reach_is_how_far_away_a_weapon_is_picked_up() {
    for (reach, is_taken) in [(19.9, false), (20.1, true)] {
        let mut lab = lab();
        lab.run(&format!("sim_reach = {reach}; goto 580 0 300; sleep 30; sim_play 1 swap"));
        assert_eq!(lab.world().player().weapon.is_some(), is_taken, "with a reach of {reach}");
    }
}

#[test]
fn sim_weapon_radius_is_the_height_at_which_one_without_a_mesh_rests() {
    let mut lab = lab();
    lab.run("sim_weapon_radius = 0.5; weapon_spawn w1_tap 1; sleep 100");
    let (_, weapon) = lab.world().loose_items().last().unwrap();
    assert_between(weapon.body.position.y, 0.5, 0.5 + GRAVITY);
}

/// The probe finds a step of 0.5 from 1.5 away (NU-5). Its edge is then √(1.5² + 3.5²) = 3.81 from
/// the centre of the lowest leaf, and so 0.19 inside it.
#[test]
fn sim_edge_margin_lets_a_sphere_pass_an_edge_that_it_overlaps_by_less() {
    for (margin, is_climbed) in [(0.15, false), (0.25, true)] {
        let step = [floor(0.0, -50.0, 10.0), wall(10.0, 0.0, 0.5), floor(0.5, 10.0, 50.0)];
        let mut trial = Trial::of(arena(step));
        trial.run(&format!("sim_edge_margin = {margin}; sim_run_speed = 0.1"));
        let furthest = trial.run("sim_play 150 forward").feet().z;
        assert_eq!(furthest > 10.0, is_climbed, "with a margin of {margin}");
    }
}

/// The camera is 33 behind and 23 up, and looks down by 8 in 33. So the AI's feet are 66.6 deep and
/// 90 away, which is 42.2 degrees from the axis: 22.5 more than 19.7.
#[test]
fn sim_sight_angle_decides_how_far_to_the_side_an_ai_is_seen() {
    for (angle, is_seen) in [(19, false), (20, true)] {
        let mut lab = lab();
        lab.run(&format!("sim_sight_angle = {angle}; chr_location dummy 60 0 30; sleep 1"));
        assert_eq!(lab.character("dummy").is_active(), is_seen, "within {angle} degrees");
    }
}

/// Object 118 does not collide, and so falls freely.
#[test]
fn sim_world_has_edge_or_a_body_falls_for_ever() {
    let start = lab().place(118).y;
    let height_after = |ticks: u16| start - GRAVITY * f32::from(ticks) * f32::from(ticks + 1) / 2.0;
    let first_outside = (0..300).map(height_after).find(|&y| y < -4096.0).unwrap();
    for (on, y) in [(1, first_outside), (0, height_after(300))] {
        let mut lab = lab();
        lab.run(&format!("sim_world_has_edge = {on}; sleep 300"));
        assert_near(lab.place(118).y, y, 0.5);
    }
}

/// NU-19: at a scale of 1 its top is at 18.732.
#[test]
fn sim_body_size_runs_from_the_least_scale_to_the_greatest() {
    for (size, scale) in [(0.0, 1.0), (1.0, 2.0)] {
        let mut lab = Dummy::new().scaled(1.0, 2.0).play();
        lab.run(&format!("sim_body_size = {size}; sleep 1"));
        assert_near(super::bodies::pose(&lab).top(), scale * 18.732, 0.01);
    }
}

#[test]
fn sim_scale_affects_speed_doubles_the_run_of_a_doubled_body() {
    for (on, distance) in [(0, 7.5), (1, 15.0)] {
        let mut lab = Dummy::new().scaled(2.0, 2.0).play();
        lab.run(&format!("sim_scale_affects_speed = {on}; chr_animate 0 dummy_run_lt; sleep 10"));
        assert_near(lab.feet().z, distance, 1e-4);
    }
}

/// The film is 150 ticks long.
#[test]
fn sim_films_block_to_end_or_only_until_an_earlier_one_has_ended() {
    for (on, tick) in [(0, 0), (1, 151)] {
        let lines = format!("sim_films_block_to_end = {on}; playback_block 0 dummy_hop");
        assert_eq!(Dummy::new().open().run(&lines).world().tick, tick);
    }
}

#[test]
fn sim_film_turn_is_the_radians_for_a_unit_of_mouse_motion() {
    let turned = |radians: f32| {
        let mut lab = lab();
        lab.run("sim_film 0 take 5; sim_play 5 \"\" 2");
        lab.run(&format!("sim_film_turn = {radians}; playback 0 take; sleep 5"));
        crate::sim::heading(lab.world().player().facing).angle_between(Vec3::Z).to_degrees()
    };
    assert_near(turned(1.0 / 60.0), 10.0, 0.01);
    assert_near(turned(1.0 / 20.0), 30.0, 0.01);
}

#[test]
fn sim_glass_strength_is_the_most_damage_that_glass_withstands() {
    for (strength, broken) in [(4.9, "1"), (5.0, "0")] {
        let (mut lab, _) = on_glass(&[(29, &[5.0]), super::particle_actions::DIE]);
        lab.run(&format!("sim_glass_strength = {strength}; p3_killall"));
        lab.run("sim_shoot test 30 2.5 30 0 -60 0; sleep 10");
        assert_eq!(lab.ask("dprint(env_broken(5, 9));"), broken);
    }
}

#[test]
fn sim_console_ticks_is_how_long_the_stand_in_takes_over_a_console() {
    let ticks_to_use = |ticks: u32| {
        let mut lab = Dummy::new().without("TRAMdummy_console").play();
        lab.run(&format!(
            "sim_console_ticks = {ticks}; goto 0 0 47; sim_look 180; sim_play 1 action"
        ));
        lab.watch(100, |lab| lab.world().consoles[0].used).iter().position(|&used| used).unwrap()
    };
    assert_eq!(ticks_to_use(50) - ticks_to_use(10), 40);
}
