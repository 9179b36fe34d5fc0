//! What Oni lacks: rigid bodies, joints, vehicles and cloth, on rapier. To the world a prop is an
//! animated object, which is given its next pose before each tick.

#[cfg(not(feature = "props"))]
mod absent;
#[cfg(feature = "props")]
pub mod world;

use glam::Vec3;

#[cfg(not(feature = "props"))]
pub use self::absent::PropWorld;
#[cfg(feature = "props")]
pub use self::world::PropWorld;

/// What can be measured of a prop. Times are in ticks, and angles in degrees.
pub struct Reading {
    /// Its index among the world's objects.
    pub object: usize,
    pub mass: f32,
    pub centre: Vec3,
    pub velocity: Vec3,
    pub spin: Vec3,
    /// How far its first slider has slid or its first hinge has turned, or its tether's length.
    pub travel: Option<f32>,
    pub is_held: bool,
    /// Whether its motor, or it as a vehicle, has yet to get where it was sent.
    pub has_orders: bool,
    /// `None` is the level.
    pub touches: Vec<Option<usize>>,
}

/// What the prop world holds besides objects, for drawing.
#[derive(Default)]
pub struct Rigging {
    /// Tethers, and the line from the player's hand to what it holds.
    pub lines: Vec<[Vec3; 2]>,
    /// Each joint's place and axis.
    pub joints: Vec<[Vec3; 2]>,
    pub areas: Vec<crate::collide::Aabb>,
}
