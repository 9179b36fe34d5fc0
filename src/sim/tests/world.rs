use rand_core::{RngCore, SeedableRng};
use strum::VariantArray;

use super::*;
use crate::{
    collide::{Quad, QuadFlags, QuadSet},
    sim::{Input, Keys, fixes::Fix},
};

/// WO-2, UN-5
#[test]
fn the_129th_body_is_refused_by_name() {
    let mut crowd = Trial::of(crowd_level());
    crowd.run(
        "chr_all_active = 1; sleep 5; sim_expect bodies.used 128; sim_expect bodies.refused 2",
    );
    assert_mentions(&crowd.remarks, &["extra_9 is refused a body", "extra_10 is refused a body"]);
    assert_mentions(
        &crowd.ask("ph_status"),
        &["characters 10, objects 110, door leaves 0, weapons 8, powerups 0; peak 128, refused 2"],
    );
    crowd.run("obj_kill 101 102; sleep 1; sim_expect bodies.used 128; sim_expect bodies.refused 0");
}

/// WO-3
#[test]
fn there_are_at_most_128_characters_64_active_and_64_weapons() {
    let mut lab = lab();
    lab.run("obj_kill 101 146; chr_all_active = 1; schedule ai2_spawn(sleeper, force) repeat 200 every 1; sleep 201");
    lab.run("sim_expect characters.count 128; sim_expect bodies.kinds.characters 64; sim_expect bodies.refused 64");
    // The walker holds one.
    lab.run("schedule weapon_spawn(lab_pistol, 1) repeat 99 every 1; sleep 100; sim_expect weapons.count 63");
}

/// WO-1, WO-6
#[test]
fn scripts_see_a_character_one_move_late() {
    let mut lab = lab();
    assert_mentions(&lab.ask("sim_play 60 forward; where"), &["(0, 0, 47.2)"]);
    assert_near(lab.feet().z, 48.0, 0.001);
}

/// QU-4
#[test]
fn a_wall_beyond_the_255_nearest_quads_does_not_collide() {
    for (clutter, stopped) in [(250, true), (260, false)] {
        // Slivers that run through the body, and so are always nearer than the wall.
        let slivers = (0..clutter)
            .map(|i| quad(vec3(0.001 * i as f32, 9.0, -40.0), Vec3::Z * 120.0, Vec3::X * 0.001));
        // Flagged as walls, or they would crowd the floor out of the floor probe too.
        let slivers = slivers.map(|sliver| Quad { flags: QuadFlags::Vertical, ..sliver });
        let mut arena =
            Trial::of(arena(slivers.chain([floor(0.0, -50.0, 90.0), wall(20.0, 0.0, 40.0)])));
        arena.run("sim_play 24 forward");
        assert_eq!(arena.feet().z < 16.01, stopped, "{clutter} quads: {}", arena.feet());
    }
}

/// QU-1
#[test]
fn a_quad_outside_the_octree_does_not_collide() {
    let mut level = arena([]);
    let quads =
        QuadSet::new(vec![floor(0.0, -50.0, 50.0), wall(20.0, 0.0, 40.0)], |index| index == 0);
    std::sync::Arc::get_mut(&mut level.environment).unwrap().quads = quads;
    assert!(Trial::of(level).run("sim_play 50 forward").feet().z > 30.0);
}

#[test]
fn a_full_world_survives_100_000_ticks_of_random_input() {
    let mut crowd = Trial::of(crowd_level());
    let game = &mut crowd.run("chr_all_active = 1; invincible = 1").session.game().clone();
    let mut random = rand_pcg::Pcg32::seed_from_u64(7);
    let mut input = Input::default();
    for tick in 0..100_000 {
        if tick % 20 == 0 {
            let mut keys = || Keys::from_bits_truncate(random.next_u32());
            input = Input { keys: keys() & keys(), turn: random.next_u32() as i16 / 64, tilt: 0 };
            let character = random.next_u32() as usize % game.world().characters.len();
            game.world_mut().characters[character]
                .controls
                .hold(Keys::from_bits_truncate(1 << (random.next_u32() % 7)), 200);
            let body = game.world().bodies_in_use
                [random.next_u32() as usize % game.world().bodies_in_use.len()];
            game.world_mut()
                .push(body, Vec3::from([(); 3].map(|()| (random.next_u32() % 9) as f32 - 4.0)));
        }
        if tick == 95_000 {
            let level = game.level().clone();
            for &fix in Fix::VARIANTS {
                game.world_mut().set_fix(&level, fix, true);
            }
        }
        game.step(input);
        assert!(
            game.world()
                .bodies_in_use
                .iter()
                .map(|&id| game.world().body(id))
                .all(|body| body.position.is_finite() && body.velocity.is_finite())
        );
    }
    assert_eq!((game.world().peak_bodies, game.world().tick), (128, 100_000));
}
