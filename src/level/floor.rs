//! Which of the level's quads is an object's floor.

use glam::{Affine3, Vec3};

use super::{Level, WORLD_LIMIT, objects::ObjectEntry};
use crate::collide::{Obb, QuadFlags, RayHit};

/// In units. An origin may be this far under the floor that was meant for it, whatever its mesh.
const LEAST_REACH: f32 = 0.1;

impl Level {
    /// The first one down from the middle of its mesh, or from its origin if that is higher.
    pub fn floor_under(&self, entry: &ObjectEntry, matrix: &Affine3) -> Option<u32> {
        let (origin, solid) = (matrix.translation, Obb::new(&entry.mesh_bounds(), matrix));
        let from_height = |y: f32| self.floor_between(origin.with_y(y + LEAST_REACH), -WORLD_LIMIT);
        let hit = from_height(solid.centre.y.max(origin.y));
        hit.or_else(|| from_height(solid.bounds().max.y)).map(|hit| hit.quad)
    }

    /// A floor that its sphere starts in but its origin under, and how far under.
    pub fn floor_above_origin(&self, entry: &ObjectEntry, radius: f32) -> Option<(u32, f32)> {
        let hit = self.floor_between(entry.position + Vec3::Y * radius, entry.position.y)?;
        let depth = -self.quads()[hit.quad].plane.facing(Vec3::Y).distance(entry.position);
        (depth > 0.0).then_some((hit.quad, depth))
    }

    fn floor_between(&self, top: Vec3, bottom: f32) -> Option<RayHit> {
        let no_floor = QuadFlags::OBJECT_MASK | QuadFlags::Vertical;
        self.quads().cast(top, top.with_y(bottom), |_, quad| !quad.flags.intersects(no_floor))
    }
}
