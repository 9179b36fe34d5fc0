//! Characters, flags and items that start with no floor, or inside a wall.

use glam::Vec3;

use crate::{
    check::{Code, Finding, Severity, trial::Ground},
    collide::{QuadFlags, SphereTree},
    game::describe::{self, point},
    level::WORLD_LIMIT,
    sim::character::{AI_LEAF_RADIUS, PLAYER_LEAF_RADIUS, floor::STEP_LIMIT},
};

pub fn check(ground: &Ground) -> Vec<Finding> {
    let level = &ground.level;
    let characters = level.spawns.iter().map(|spawn| {
        (
            format!("character {}", spawn.name),
            spawn.position,
            Some(if spawn.is_player { PLAYER_LEAF_RADIUS } else { AI_LEAF_RADIUS }),
            QuadFlags::FLOOR_MASK,
        )
    });
    let flags = level
        .flags
        .iter()
        .map(|flag| (format!("flag {}", flag.id), flag.position, None, QuadFlags::FLOOR_MASK));
    let weapons = level.weapons.iter().map(|weapon| {
        (
            format!("weapon {}", level.classes.weapons[weapon.class].name),
            weapon.position,
            None,
            QuadFlags::OBJECT_MASK,
        )
    });
    let powerups = level.powerups.iter().map(|powerup| {
        (format!("powerup {}", powerup.kind), powerup.position, None, QuadFlags::NoCollision)
    });

    let mut findings = Vec::new();
    for (name, at, leaf_radius, mask) in characters.chain(flags).chain(weapons).chain(powerups) {
        let place = format!("{name} at {}", point(at));
        let above = if mask == QuadFlags::FLOOR_MASK { STEP_LIMIT } else { 2.0 };
        if ground.world.cast(level, at + Vec3::Y * above, at.with_y(-WORLD_LIMIT), mask).is_none() {
            let severity = if leaf_radius.is_some() { Severity::Error } else { Severity::Warning };
            findings.push(
                Finding::new(Code::StartNoFloor, format!("{place} has no floor below it"))
                    .at(at)
                    .severity(severity),
            );
        }
        // From a little higher, so that the floor's own edges and low kerbs do not count.
        let tree =
            leaf_radius.map(|radius| SphereTree::column(at + Vec3::Y, Vec3::Y, 16.0, radius - 0.5));
        let touched =
            tree.and_then(|tree| ground.world.overlapped_walls(level, &tree).first().copied());
        if let Some((quad, _)) = touched {
            findings.push(
                Finding::new(
                    Code::StartInWall,
                    format!("{place} is partly inside {}", describe::quad(level, quad)),
                )
                .at(at)
                .quad(quad),
            );
        } else if ground.is_inside_solid(at + Vec3::Y) {
            findings
                .push(Finding::new(Code::StartInWall, format!("{place} is inside a wall")).at(at));
        }
    }
    findings
}
