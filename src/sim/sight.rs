//! Oni's follow camera (CA-1), and what it counts as seeing (CH-9, UN-16).

use glam::Vec3;

use super::{Body, World};
use crate::{
    collide::{Quad, QuadFlags},
    level::Level,
};

/// CA-1, in units.
pub const FOCUS_HEIGHT: f32 = 15.0;
pub const DISTANCE: f32 = 33.0;
pub const RISE_UNARMED: f32 = 8.0;
pub const RISE_ARMED: f32 = 7.0;
/// CH-9: a character is seen this many degrees further from the axis than the field of view.
const SIGHT_MARGIN: f32 = 22.5;
/// CH-9, in units.
const FAR_PLANE: f32 = 10_000.0;

/// A fixed cone behind the player. It ignores the window and the camera's variables, so that
/// no result depends on the view.
pub struct Sight {
    eye: Vec3,
    axis: Vec3,
    /// The cosine of the widest angle from the axis.
    spread: f32,
}

impl Sight {
    pub fn new(world: &World) -> Self {
        let player = world.player();
        let rise = if player.weapon.is_some() { RISE_ARMED } else { RISE_UNARMED };
        let back = Vec3::Y * rise - player.forward() * DISTANCE;
        let widest = (world.tuning.sight_angle + SIGHT_MARGIN).min(180.0);
        Self {
            eye: player.body.position + Vec3::Y * FOCUS_HEIGHT + back,
            axis: -back.normalize(),
            spread: libm::cosf(widest.to_radians()),
        }
    }

    /// The feet must be in the cone. UN-16: a clear line stands in for the game's marked leaves.
    pub fn sees(&self, world: &World, level: &Level, body: &Body) -> bool {
        let offset = body.position - self.eye;
        let distance = offset.length();
        distance < FAR_PLANE
            && self.axis.dot(offset) >= distance * self.spread
            && world.has_clear_view(level, self.eye, body.centre())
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
