//! Geometry only: spheres, boxes and quads, and the index that finds the quads worth testing.

mod aabb;
mod boxes;
pub mod clip;
pub mod huge_pages;
mod index;
mod lanes;
mod obb;
mod piercing;
mod quad;
mod quad_set;
pub mod separation;
pub mod simd;
mod sphere;
mod vicinity;

pub use aabb::Aabb;
pub use boxes::Boxes;
pub use obb::Obb;
pub use piercing::piercing;
pub use quad::{Plane, Quad, QuadFlags};
pub use quad_set::{QuadSet, RayHit};
pub use sphere::{Capsule, Sphere, SphereTree};
pub use vicinity::Vicinity;

use glam::Vec3;

/// Where a mover touches something, and the direction out of that thing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    pub point: Vec3,
    pub normal: Vec3,
}

/// The point of the segment from `start` along `span` that is nearest to `point`.
pub fn nearest_on_segment(start: Vec3, span: Vec3, point: Vec3) -> Vec3 {
    let along = (point - start).dot(span);
    if along <= 0.0 {
        return start;
    }
    start + span * (along / span.length_squared()).min(1.0)
}
