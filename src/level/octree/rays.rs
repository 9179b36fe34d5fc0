//! The leaves that a ray passes through, as the game's search for what to draw meets them (WO-4).

use glam::Vec3;

use super::{MAX_DEPTH, Octree};
use crate::{format::primitive::HIGH_BIT, level::WORLD_LIMIT};

/// In units: how far past a leaf's face the next one is looked for.
const NUDGE: f32 = 0.01;

/// A ray's way through one leaf.
pub struct Passage {
    pub leaf: usize,
    /// The leaf's edge, in units.
    pub size: f32,
    /// How far along the ray it starts and ends, in units.
    pub enters: f32,
    pub leaves: f32,
}

impl Octree {
    pub fn leaf_count(&self) -> usize {
        self.leaves.len()
    }

    /// The length of the list that the leaves' rooms are in.
    pub fn room_entries(&self) -> usize {
        self.rooms.len()
    }

    #[cfg(test)]
    pub fn pad_rooms(&mut self, entries: usize) {
        self.rooms.resize(entries, 0);
    }

    pub fn quads_of(&self, leaf: usize) -> &[u32] {
        self.quads.get(self.leaves[leaf].quads()).unwrap_or_default()
    }

    /// Each leaf that a ray enters within `length`. The `direction` is of unit length.
    pub fn along(&self, from: Vec3, direction: Vec3, length: f32) -> impl Iterator<Item = Passage> {
        let side = Vec3::ONE.copysign(direction);
        let per_unit = direction.abs().recip();
        let mut enters = 0.0;
        std::iter::from_fn(move || {
            let point = from + direction * enters + side * NUDGE;
            let is_within = enters < length && point.abs().max_element() < WORLD_LIMIT;
            let (leaf, centre, half) = self.cube_at(point).filter(|_| is_within)?;
            let to_faces = ((centre - from) * side + half) * per_unit;
            let leaves = to_faces.min_element().max(enters + NUDGE);
            let passage = Passage { leaf, size: 2.0 * half, enters, leaves };
            enters = leaves;
            Some(passage)
        })
    }

    /// The leaf round a point, with its centre and half its edge.
    fn cube_at(&self, point: Vec3) -> Option<(usize, Vec3, f32)> {
        let (mut node, mut centre, mut half) = (0, Vec3::ZERO, WORLD_LIMIT);
        for _ in 0..MAX_DEPTH {
            let upper = point.cmpge(centre);
            let child = self.nodes.get(node)?[upper.bitmask() as usize];
            half /= 2.0;
            centre += Vec3::select(upper, Vec3::splat(half), Vec3::splat(-half));
            if child & HIGH_BIT != 0 {
                return Some(((child & !HIGH_BIT) as usize, centre, half));
            }
            node = child as usize;
        }
        None
    }
}
