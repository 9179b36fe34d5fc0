//! Which of the level's quads is an object's floor.

use glam::{Affine3, Vec3};

use crate::{
    collide::{Obb, QuadFlags, RayHit, Sphere},
    level::{Level, WORLD_LIMIT, objects::ObjectEntry},
};

/// In units. An origin may be this far under the floor that was meant for it, whatever its mesh.
const LEAST_REACH: f32 = 0.1;

const NO_FLOOR: QuadFlags = QuadFlags::OBJECT_MASK.union(QuadFlags::Vertical);

impl Level {
    /// The first one down from the middle of its mesh, or from its origin if that is higher.
    pub fn floor_under(&self, entry: &ObjectEntry, matrix: &Affine3) -> Option<u32> {
        let (origin, solid) = (matrix.translation, Obb::new(&entry.mesh_bounds(), matrix));
        let from_height = |y: f32| self.floor_between(origin.with_y(y + LEAST_REACH), -WORLD_LIMIT);
        let hit = from_height(solid.centre.y.max(origin.y));
        hit.or_else(|| from_height(solid.bounds().max.y)).map(|hit| hit.quad)
    }

    /// How far its mesh could go straight down from its place before it touched its floor's plane.
    pub fn hover_of(&self, entry: &ObjectEntry) -> Option<f32> {
        let placement = entry.placement();
        let floor = self.quads()[self.floor_under(entry, &placement)?].plane.facing(Vec3::Y);
        Some(entry.clearance(&placement, &floor)? / floor.normal.y)
    }

    /// A floor that its sphere starts in but its origin under, and how far under.
    pub fn floor_above_origin(&self, entry: &ObjectEntry, radius: f32) -> Option<(u32, f32)> {
        let hit = self.floor_between(entry.position + Vec3::Y * radius, entry.position.y)?;
        let depth = -self.quads()[hit.quad].plane.facing(Vec3::Y).distance(entry.position);
        (depth > 0.0).then_some((hit.quad, depth))
    }

    /// How far a sphere must rise to clear the points of steps and slopes that it is sunk in.
    pub fn lift_off_floors(&self, sphere: Sphere) -> f32 {
        let mut lift = 0.0_f32;
        self.quads().near(&sphere.bounds(), |_, quad| {
            let is_floor = !quad.flags.intersects(NO_FLOOR) && quad.plane.normal.y > 0.0;
            let touch = quad.sweep(sphere, Vec3::ZERO, 0.0).map(|point| sphere.centre - point);
            if let Some(offset) = touch.filter(|offset| is_floor && offset.y > 0.0) {
                let height_squared =
                    sphere.radius * sphere.radius - offset.with_y(0.0).length_squared();
                lift = lift.max(height_squared.max(0.0).sqrt() - offset.y);
            }
        });
        lift
    }

    fn floor_between(&self, top: Vec3, bottom: f32) -> Option<RayHit> {
        self.quads().cast(top, top.with_y(bottom), |_, quad| !quad.flags.intersects(NO_FLOOR))
    }
}
