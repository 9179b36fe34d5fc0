//! Facings, in degrees about the vertical.

use glam::Vec3;

/// The horizontal unit vector of a facing in degrees: 0 is +Z and 90 is +X.
pub fn heading(facing: f32) -> Vec3 {
    // Exact on the axes, so that walking along a wall does not creep into it.
    let quarter = (facing / 90.0).round();
    let (sin, cos) = libm::sincosf((facing - quarter * 90.0).to_radians());
    match (quarter as i32).rem_euclid(4) {
        0 => Vec3::new(sin, 0.0, cos),
        1 => Vec3::new(cos, 0.0, -sin),
        2 => Vec3::new(-sin, 0.0, -cos),
        _ => Vec3::new(-cos, 0.0, sin),
    }
}

/// The inverse of [`heading`].
pub fn facing_of(direction: Vec3) -> f32 {
    libm::atan2f(direction.x + 0.0, direction.z + 0.0).to_degrees()
}

/// An angle in degrees, brought within ±180.
#[inline]
pub fn shortest_turn(degrees: f32) -> f32 {
    // The usual case needs no rounding, which is a library call.
    if degrees.abs() < 179.0 {
        return degrees + 0.0;
    }
    degrees - (degrees / 360.0).round() * 360.0
}
