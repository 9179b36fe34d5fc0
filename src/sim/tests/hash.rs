//! What will change a later tick changes the hash at once, before anything has moved.

use super::*;
use crate::sim::{World, particle::Particle};

fn hash_after(lines: &str) -> String {
    lab().run(lines).ask("sim_hash")
}

#[test]
fn an_objects_rotation_and_scale_are_hashed() {
    for [one, other] in [["rotation 0 0 0", "rotation 0 45 0"], ["scale 1", "scale 2"]] {
        let [one, other] = [one, other].map(|edit| hash_after(&format!("sim_object 108 {edit}")));
        assert_ne!(one, other);
    }
}

#[test]
fn which_quads_are_hidden_is_hashed_and_not_which_once_were() {
    let hash = |hidden: &[u32], shown_again: &[u32]| {
        let mut world = lab().world().clone();
        world.show_quads(hidden, false);
        world.show_quads(shown_again, true);
        world.digest().finish()
    };
    assert_ne!(hash(&[1], &[]), hash(&[2], &[]));
    assert_eq!(hash(&[1, 900], &[900]), hash(&[1], &[]));
}

#[test]
fn orders_and_switches_that_have_yet_to_act_are_hashed() {
    let untouched = hash_after("chr_who");
    for lines in [
        "obj_kill 108; obj_create 108",
        "chr_changeteam 0 TCTF",
        "chr_givepowerup 0 hypo",
        "chr_nocollision 0 1",
        "ai2_movetoflag kicker 0",
        "ai2_setmovementmode kicker run",
    ] {
        assert_ne!(hash_after(lines), untouched, "{lines}");
    }
}

#[test]
fn timers_and_what_a_body_remembers_are_hashed() {
    fn particle(world: &mut World) -> &mut Particle {
        &mut world.particles[0]
    }
    let changes: [fn(&mut World); 13] = [
        |world| world.player_mut().fall_start += 50.0,
        |world| world.player_mut().next_shot += 1,
        |world| world.player_mut().controls.sprinting = true,
        |world| world.characters[1].unseen_ticks += 1,
        |world| world.characters[1].brain.wait_until += 1,
        |world| world.objects.iter_mut().find(|o| o.created).unwrap().matrix.translation.x += 1.0,
        |world| world.items[0].dropped_for = Some(1),
        |world| world.items[0].has_landed = true,
        |world| world.characters[1].brain.awaits_script = true,
        |world| particle(world).switched_off = 1,
        |world| particle(world).up *= -1.0,
        |world| particle(world).stuck = true,
        |world| particle(world).emitters[0] = Some(0.5),
    ];
    let world = lab().run("p3_killall; sim_shoot lab_dart 0 200 0 30 0 0").world().clone();
    for (number, change) in changes.into_iter().enumerate() {
        let mut changed = world.clone();
        change(&mut changed);
        assert_ne!(changed.digest().finish(), world.digest().finish(), "change {number}");
    }
}
