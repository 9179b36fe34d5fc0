use super::*;
use crate::sim::{GRAVITY, Slot, item::ItemKind};

fn newest(lab: &Trial) -> &crate::sim::item::Item {
    lab.world().loose_items().last().unwrap().1
}

/// IT-1, IT-2, UN-14
#[test]
fn a_weapon_falls_and_rests_on_a_quarter_of_its_largest_coordinate() {
    let mut lab = lab();
    assert_eq!(lab.world().items[2].body.position.y, 32.0);
    let items = &lab.run("sleep 100").world().items;
    assert_between(items[2].body.position.y, 0.75, 0.75 + GRAVITY);
    assert_between(items[1].body.position.y, 1.5, 1.5 + GRAVITY);
    let before = items[2].body.position.y;
    assert_near(
        lab.run("sim_explode 620 -1 320 10 50; sleep 1").world().items[2].body.position.y - before,
        2.25,
        0.001,
    );
}

/// IT-2, IT-4, UN-14
#[test]
fn a_weapon_is_picked_up_dropped_at_rest_and_gone_after_5400_ticks() {
    let mut lab = lab();
    lab.run("goto 580 0 311; sleep 30; sim_play 1 swap; sim_expect player.weapon none");
    lab.run("goto 580 0 313; sleep 1; sim_play 1 swap; sim_expect player.weapon lab_pistol; sim_expect weapons.count 3");
    lab.run("chr_teleport 0 0; sim_play 1 drop");
    assert_eq!(lab.world().items[0].body.velocity, Vec3::NEG_Y * GRAVITY);
    lab.run("sleep 5398; sim_expect weapons.count 4; sleep 1; sim_expect weapons.count 3");
}

/// IT-3, IT-4
#[test]
fn only_a_dropped_powerup_has_a_body_and_only_until_it_has_settled() {
    let mut lab = lab();
    assert!(newest(lab.run("sleep 60")).body.position.y > 30.0, "a placed one stays in mid-air");
    lab.run("chr_givepowerup 0 hypo; chr_set_health 0 0");
    let thrown = newest(&lab).body;
    assert_eq!((thrown.velocity.y, thrown.slot, thrown.radius()), (1.5, Slot::Held, 2.0));
    assert_near(thrown.velocity.with_y(0.0).length(), 0.1, 1e-5);
    assert_eq!(newest(lab.run("sleep 120")).body.slot, Slot::Held);
    assert_eq!(newest(lab.run("sleep 60")).body.slot, Slot::Unwanted);
    assert_between(newest(&lab).body.position.y, 2.0, 2.0 + GRAVITY);
    lab.run("sim_respawn; sleep 1; sim_play 1 swap; sim_expect powerups.count 6");
}

/// IT-4
#[test]
fn death_throws_the_weapon_along_the_last_blow() {
    let mut lab = lab();
    lab.run("chr_lock_active dummy; chr_giveweapon dummy lab_pistol; chr_set_health dummy 1; sim_shoot lab_bullet 974 9 340 240 0 0; sleep 1");
    let weapon = newest(&lab);
    assert!(
        matches!(weapon.kind, ItemKind::Weapon(_))
            && weapon.body.velocity.abs_diff_eq(vec3(7.0 * 0.12, 1.5, 0.0), 1e-5)
    );
}

/// IT-5
#[test]
fn an_ai_kicks_a_weapon_along_and_the_player_does_not() {
    let kicked = |x: u32, lines: &str| {
        let mut lab = lab();
        lab.run(&format!(
            "sleep 30; chr_location kicker {x} 0 300; goto {x} 0 290; {lines}; sleep 80"
        ));
        lab.world().items[usize::from(x == 600)].body.position.z - 320.0
    };
    assert_eq!(kicked(600, "chr_delete kicker; sim_play 80 forward"), 0.0);
    assert!(kicked(600, "chr_delete kicker; wp_kickable = 1; sim_play 80 forward") > 0.5);
    assert_eq!(kicked(600, "chr_focus 1; sim_play 80 forward"), 0.0);
    let [small, large] =
        [580, 600].map(|x| kicked(x, "chr_focus 1; ai2_takecontrol 0; sim_play 80 forward"));
    assert!(0.0 < small && small < large, "{small} and {large}");
}

/// IT-5
#[test]
fn a_falling_weapon_stops_on_a_character() {
    let mut lab = lab();
    assert_between(
        lab.run("goto 620 0 320; sleep 100").world().items[2].body.position.y,
        18.75,
        18.75 + GRAVITY,
    );
    assert_eq!(lab.feet(), vec3(620.0, 0.0, 320.0));
}
