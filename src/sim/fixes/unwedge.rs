//! `unwedge`: the jump of a wedged character (CH-10) carries it to the nearest free floor.

use glam::Vec3;

use super::Fix;
use crate::{
    collide::{QuadFlags, SphereTree},
    level::Level,
    sim::{World, character::floor::FLOOR_NORMAL_Y, heading},
};

/// How far up, and how far out, it looks for a floor, in units.
const SEARCH_HEIGHT: f32 = 96.0;
const SEARCH_RINGS: [f32; 5] = [6.0, 10.0, 16.0, 24.0, 36.0];
/// How far above that floor the jump peaks.
const CLEARANCE: f32 = 4.0;

impl World {
    /// CH-10: whether a tree overlaps walls that face each other.
    pub fn is_wedged(&self, level: &Level, tree: &SphereTree) -> bool {
        let walls = self.overlapped_walls(level, tree);
        walls
            .iter()
            .any(|(_, a)| walls.iter().any(|(_, b)| a.with_y(0.0).dot(b.with_y(0.0)) < -0.1))
    }

    /// The walls that a character's leaves are inside, each with the normal of the side it is on.
    pub fn overlapped_walls(&self, level: &Level, tree: &SphereTree) -> Vec<(u32, Vec3)> {
        let mut walls = Vec::new();
        level.quads().near(&tree.root.bounds(), |index, quad| {
            let side = quad.plane.distance(tree.root.centre);
            let normal = quad.plane.normal * side.signum();
            if self.is_solid(index, quad, QuadFlags::CHARACTER_MASK)
                && (side >= 0.0 || quad.flags.collides_on_both_sides())
                && normal.y.abs() <= FLOOR_NORMAL_Y
                && tree.confirms(|part| {
                    quad.sweep(part, Vec3::ZERO, self.tuning.edge_margin).is_some()
                })
            {
                walls.push((index, normal));
            }
        });
        walls.sort_by_key(|&(quad, _)| quad);
        walls
    }
}

/// The take-off velocity, relative to the facing, if the character is wedged and there is a way out.
pub fn escape(world: &World, level: &Level, index: usize) -> Option<Vec3> {
    let character = &world.characters[index];
    if !world.fixes.has(Fix::Unwedge) || !world.is_wedged(level, &character.body.tree()) {
        return None;
    }
    let gravity = level.classes.characters[character.class].jump.gravity.max(0.001);
    let bearings = [0.0, 45.0, -45.0, 90.0, -90.0, 135.0, -135.0, 180.0];
    let ways = SEARCH_RINGS
        .into_iter()
        .flat_map(|distance| bearings.map(|bearing| heading(bearing) * distance));
    let (way, rise) = ways
        .into_iter()
        .find_map(|way| Some((way, free_floor(world, level, index, character.to_world(way))?)))?;
    let speed = (2.0 * gravity * (rise + CLEARANCE)).sqrt();
    let ticks = speed / gravity + (2.0 * CLEARANCE / gravity).sqrt();
    Some((way / ticks).with_y(speed))
}

/// How far up the lowest floor at `offset` is that can be reached by going straight up and across.
fn free_floor(world: &World, level: &Level, index: usize, offset: Vec3) -> Option<f32> {
    let body = &world.characters[index].body;
    let blocked = |from, to| world.cast(level, from, to, QuadFlags::CHARACTER_MASK).is_some();
    let stride = body.radius();
    let heights = (0..).map(|step| body.centre() + Vec3::Y * (stride * step as f32));
    for top in heights.take_while(|top| top.y - body.position.y < SEARCH_HEIGHT) {
        if blocked(body.centre(), top) {
            break;
        }
        let across = top + offset;
        if blocked(top, across) {
            continue;
        }
        let below = across - Vec3::Y * (stride + 0.5);
        if let Some(floor) = world.cast(level, across, below, QuadFlags::FLOOR_MASK)
            && floor.normal.y > FLOOR_NORMAL_Y
            && world.overlapped_walls(level, &body.shape.translated(floor.point)).is_empty()
        {
            return Some((floor.point.y - body.position.y).max(0.0));
        }
    }
    None
}
