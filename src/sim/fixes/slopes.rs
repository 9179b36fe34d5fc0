//! `steep_slopes`: a slope too steep for the floor probe is a wall, and sheds whoever lands on it.
//! In Oni it lifts a character by less than the drop lowers it, and so swallows it (CH-2, CH-4).

use glam::Vec3;

use super::{Fix, Fixes};
use crate::{
    collide::QuadFlags,
    level::Level,
    sim::{
        BodyId, World,
        broad_phase::{TouchedQuad, Workspace},
        character::floor::FLOOR_NORMAL_Y,
    },
};

fn is_too_steep(normal: Vec3) -> bool {
    normal.y > 0.0 && normal.y <= FLOOR_NORMAL_Y
}

#[inline]
pub fn contact_normal(fixes: Fixes, mover: BodyId, normal: Vec3) -> Vec3 {
    let applies = fixes.has(Fix::SteepSlopes) && matches!(mover, BodyId::Character(_));
    if applies && is_too_steep(normal) { normal.with_y(0.0).normalize_or_zero() } else { normal }
}

/// The horizontal move that takes the lowest leaf out of the slope that it has dropped into.
pub fn slide_off(world: &World, level: &Level, index: usize, work: &mut Workspace) -> Vec3 {
    if !world.fixes.has(Fix::SteepSlopes) {
        return Vec3::ZERO;
    }
    let Some(leaf) = world.characters[index].body.tree().leaves().next() else {
        return Vec3::ZERO;
    };
    world.gather_quads(
        level,
        BodyId::Character(index),
        &leaf.bounds(),
        QuadFlags::CHARACTER_MASK,
        work,
    );
    work.sweep_quads(level, leaf, Vec3::ZERO, world.tuning.edge_margin);
    work.touched.sort_unstable_by_key(|touched| touched.quad);
    let escapes = work.touched.iter().filter_map(|&TouchedQuad { quad, point }| {
        let plane = level.quads()[quad].plane;
        let sideways = plane.normal.with_y(0.0);
        let sheds = is_too_steep(plane.normal)
            && plane.distance(leaf.centre) > 0.0
            && sideways.length() > FLOOR_NORMAL_Y;
        let depth = leaf.radius - point.distance(leaf.centre);
        sheds.then(|| sideways * (depth / sideways.length_squared()))
    });
    escapes.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or(Vec3::ZERO)
}
