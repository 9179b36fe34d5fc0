//! Oni's follow camera (CA-1), and what it counts as seeing (UN-16).

use glam::Vec3;

use super::World;
use crate::{
    collide::{Quad, QuadFlags},
    level::Level,
};

/// CA-1, in units.
pub const FOCUS_HEIGHT: f32 = 15.0;
pub const DISTANCE: f32 = 33.0;
pub const RISE_UNARMED: f32 = 8.0;
pub const RISE_ARMED: f32 = 7.0;
const ASPECT: f32 = 4.0 / 3.0;

/// A fixed frustum behind the player. It ignores the window and the camera's variables, so that
/// no result depends on the view.
pub struct Sight {
    eye: Vec3,
    axes: [Vec3; 3],
    /// The tangent of half the vertical angle.
    spread: f32,
}

impl Sight {
    pub fn new(world: &World) -> Self {
        let player = world.player();
        let rise = if player.weapon.is_some() { RISE_ARMED } else { RISE_UNARMED };
        let back = Vec3::Y * rise - player.forward() * DISTANCE;
        let ahead = -back.normalize();
        let left = Vec3::Y.cross(player.forward());
        Self {
            eye: player.body.position + Vec3::Y * FOCUS_HEIGHT + back,
            axes: [left, ahead.cross(left), ahead],
            spread: libm::tanf(world.tuning.sight_angle.to_radians() / 2.0),
        }
    }

    pub fn sees(&self, world: &World, level: &Level, point: Vec3) -> bool {
        let [x, y, depth] = self.axes.map(|axis| axis.dot(point - self.eye));
        y.abs() <= depth * self.spread
            && x.abs() <= depth * self.spread * ASPECT
            && world.has_clear_view(level, self.eye, point)
    }
}

impl World {
    /// Whether no opaque quad is drawn between two points.
    pub fn has_clear_view(&self, level: &Level, eye: Vec3, point: Vec3) -> bool {
        let hides = |index: u32, quad: &Quad| {
            !quad.flags.intersects(QuadFlags::UNDRAWN | QuadFlags::Transparent)
                && !self.hidden_quads.contains(index as usize)
        };
        level.quads().cast(eye, point, hides).is_none()
    }
}
