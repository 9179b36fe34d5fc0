//! The sphere that would suit a mesh best.

use glam::Vec3Swizzles;

use crate::{
    collide::Aabb,
    game::forecast::{FLOOR_TOLERANCE, WALL_TOLERANCE},
    level::objects::{ObjectEntry, SMALLEST_RADIUS},
};

/// In units. A shove ends up to this far short of a wall.
pub const SHORTFALL: f32 = 0.05;

pub struct Shape(Aabb);

impl Shape {
    pub fn of(entry: &ObjectEntry) -> Self {
        Self(entry.extent())
    }

    /// Half of its narrow side and half of its long one.
    fn half_widths(&self) -> [f32; 2] {
        let half = self.0.size().xz() / 2.0;
        [half.min_element(), half.max_element()]
    }

    /// Halfway between them, but never so large that it stops visibly short of a wall.
    pub fn best_radius(&self) -> f32 {
        let [narrow, long] = self.half_widths();
        let radius = narrow.midpoint(long).min(narrow + WALL_TOLERANCE - SHORTFALL);
        ((radius * 100.0).round() / 100.0).max(SMALLEST_RADIUS)
    }

    /// With its origin where that sphere would have it.
    pub fn fitted(&self) -> Self {
        let origin = self.0.centre().with_y(self.0.min.y + self.best_radius());
        Self(Aabb { min: self.0.min - origin, max: self.0.max - origin })
    }

    pub fn is_suited_by(&self, radius: f32) -> bool {
        (self.best_radius() - WALL_TOLERANCE
            ..=self.half_widths()[0].max(SMALLEST_RADIUS) + WALL_TOLERANCE)
            .contains(&radius)
    }

    /// Whether a radius alone could suit both the floor and the walls.
    pub fn has_its_origin_right(&self) -> bool {
        self.0.centre().xz().abs().max_element() <= FLOOR_TOLERANCE
            && self.is_suited_by(-self.0.min.y)
    }

    /// Of a sphere round its origin that holds all of its box (OB-6).
    pub fn enclosing_radius(&self) -> f32 {
        self.0.max.max(-self.0.min).length().ceil().max(SMALLEST_RADIUS)
    }
}
