use super::*;

/// Fires along +Z from `from`, and returns where the particle was last seen.
fn shot(class: &str, from: Vec3) -> Vec3 {
    let mut lab = lab();
    lab.run(&format!(
        "p3_killall; chr_lock_active dummy; sim_shoot {class} {} {} {} 0 0 60",
        from.x, from.y, from.z
    ));
    lab.watch(110, |lab| lab.world().particles.first().map(|particle| particle.position))
        .into_iter()
        .flatten()
        .last()
        .unwrap()
}

/// PA-1, UN-13
#[test]
fn a_particle_falls_by_its_fraction_of_gravity_and_dies_on_time() {
    let mut lab = lab();
    lab.run("p3_killall; sim_shoot lab_dart 0 200 0 30 0 0; sim_shoot lab_bullet 0 200 0 0 10 0; sleep 60; sim_expect bodies.used 51");
    let fallen = 0.25 * 98.0 / 3600.0 * (59.0 * 60.0 / 2.0);
    assert!(lab.world().particles[0].position.abs_diff_eq(vec3(30.0, 200.0 - fallen, 0.0), 0.01));
    lab.run("sleep 59; sim_expect particles.count 2; sleep 1; sim_expect particles.count 1");
    lab.run(
        "p3_killall; sim_shoot lab_growing 0 200 0 0 0 0; sleep 2000; sim_expect particles.count 1",
    );
}

/// PA-2
#[test]
fn against_quads_a_particle_is_a_point_whatever_its_radius() {
    assert_between(shot("lab_slug", vec3(1015.0, 10.0, 300.5)).z, 378.0, 380.0);
    assert!(
        shot("lab_slug", vec3(387.0, 10.0, -40.0)).z > 60.0,
        "it passes one unit from the pillar"
    );
    assert!(shot("lab_wraith", vec3(1015.0, 10.0, 300.0)).z > 400.0);
}

/// PA-3, PA-5
#[test]
fn a_particle_meets_a_bodys_sphere_with_its_own_constant_radius() {
    assert_between(shot("lab_bullet", vec3(910.0, 10.0, 300.5)).z, 334.0, 335.0);
    assert_between(shot("lab_slug", vec3(910.0, 10.0, 300.5)).z, 331.0, 332.0);
    for point_sized in ["lab_bullet", "lab_growing"] {
        assert!(
            shot(point_sized, vec3(914.5, 14.5, 300.0)).z > 370.0,
            "{point_sized} passes the crate's corner"
        );
    }
    let mut lab = lab();
    lab.run("chr_lock_active dummy; sim_shoot lab_bullet 980 9 320 0 0 240; sim_shoot lab_dart 980 9 320 0 0 240; sleep 60");
    assert_eq!(lab.character("dummy").health, 377 - 7);
}

/// PA-4
#[test]
fn a_box_is_hit_only_from_within_its_objects_sphere() {
    assert_between(shot("lab_bullet", vec3(945.0, 10.0, 300.5)).z, 334.0, 336.0);
    assert!(shot("lab_bullet", vec3(949.5, 14.5, 300.0)).z > 370.0);
    assert!(shot("lab_slug", vec3(949.5, 14.5, 300.0)).z < 337.0);
}

/// PA-6, UN-13
#[test]
fn a_dart_sticks_and_a_bouncer_bounces_without_that_steps_gravity() {
    let mut lab = lab();
    lab.run("p3_killall; sim_shoot lab_bouncer 30 0.5 0 60 -60 0; sim_shoot lab_dart 263 10 -10 0 0 120; sleep 1");
    assert!(
        lab.world().particles[0].velocity.abs_diff_eq(vec3(60.0 * 0.875, 60.0 * 0.625, 0.0), 1e-3)
    );
    let stuck = lab.run("sleep 20").world().particles[1].position;
    assert_eq!(lab.run("sleep 60").world().particles[1].position, stuck);
}

#[test]
fn emitters_placed_particles_and_the_fire_key_make_particles() {
    let mut lab = lab();
    lab.run("p3_killall; goto 0 0 -70; p3_spawn lab_muzzle; sleep 31; sim_expect particles.count 4; sim_expect particles.1.velocity.z 240");
    lab.run("p3_killall; particle gun create; sim_expect particles.0.position.x 1015; particle gun kill; sim_expect particles.count 0");
    lab.run("chr_giveweapon 0 lab_pistol; sim_play 31 fire1; sim_expect particles.count 3; sim_expect player.health 200");
    lab.run("sim_shoot lab_growing 0 50 0 0 0 0; sim_shoot lab_growing 0 50 0 0 0 0");
    assert_eq!(lab.remarks.matches("AnimateLinear").count(), 1);
}
