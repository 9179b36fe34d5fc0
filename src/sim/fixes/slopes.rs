//! `steep_slopes`: a slope too steep for the floor probe is a wall, and sheds whoever lands on it.
//! In Oni it lifts a character by less than the drop lowers it, and so swallows it (CH-2, CH-4).

use glam::Vec3;

use super::Fix;
use crate::{
    collide::QuadFlags,
    level::Level,
    sim::{BodyId, World, character::floor::FLOOR_NORMAL_Y, contact::Workspace},
};

fn is_too_steep(normal: Vec3) -> bool {
    normal.y > 0.0 && normal.y <= FLOOR_NORMAL_Y
}

#[inline]
pub fn contact_normal(world: &World, mover: BodyId, normal: Vec3) -> Vec3 {
    let applies = world.fixes.has(Fix::SteepSlopes) && matches!(mover, BodyId::Character(_));
    if applies && is_too_steep(normal) { normal.with_y(0.0).normalize_or_zero() } else { normal }
}

/// The horizontal move that takes the lowest leaf out of the slope that it has dropped into.
pub fn slide_off(world: &World, level: &Level, index: usize, work: &mut Workspace) -> Vec3 {
    let lowest = world.characters[index].body.tree().leaves().next();
    let Some(leaf) = lowest.filter(|_| world.fixes.has(Fix::SteepSlopes)) else {
        return Vec3::ZERO;
    };
    world.gather_quads(level, &leaf.bounds(), QuadFlags::CHARACTER_MASK, work);
    world.sweep_gathered(level, leaf, Vec3::ZERO, work);
    work.touched.sort_unstable_by_key(|&(quad, _)| quad);
    let escapes = work.touched.iter().filter_map(|&(quad, point)| {
        let plane = level.quads()[quad].plane;
        let sideways = plane.normal.with_y(0.0);
        (is_too_steep(plane.normal)
            && plane.distance(leaf.centre) > 0.0
            && sideways.length() > FLOOR_NORMAL_Y)
            .then(|| {
                sideways * ((leaf.radius - point.distance(leaf.centre)) / sideways.length_squared())
            })
    });
    escapes.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or(Vec3::ZERO)
}
