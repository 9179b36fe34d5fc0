//! A posed body, and the room that it takes (PO-2, PO-3). All of it is relative to the feet.

use glam::{Affine3, Mat3, Quat, Vec3};

use crate::{
    collide::Sphere,
    level::body::{PARTS, Skeleton},
};

/// PO-3: the box holds the parts before the arms.
const BOXED_PARTS: usize = 11;
/// PO-3, in units.
pub const LEAST_HEIGHT: f32 = 16.0;

#[derive(Clone)]
pub struct Pose {
    rotations: [Quat; PARTS],
    height: f32,
    scale: f32,
    pub spheres: [Sphere; PARTS],
    /// The pelvis's, grown to hold them all.
    pub body_sphere: Sphere,
    /// The box's own bottom and top.
    pub extent: [f32; 2],
}

impl Pose {
    /// `height` is the pelvis's, with the scale applied.
    pub fn new(
        skeleton: &Skeleton,
        rotations: [Quat; PARTS],
        turn: Mat3,
        height: f32,
        scale: f32,
    ) -> Self {
        let matrices = skeleton.matrices(root(turn, height, scale), &rotations);
        let spheres: [Sphere; PARTS] = std::array::from_fn(|part| {
            let Sphere { centre, radius } = skeleton.parts[part].sphere;
            Sphere { centre: matrices[part].transform_point3(centre), radius: radius * scale }
        });

        let centre = spheres[0].centre;
        let reaches = spheres.iter().map(|part| part.centre.distance(centre) + part.radius);
        let boxed = spheres[..BOXED_PARTS].iter();
        let extent = boxed.fold([f32::INFINITY, f32::NEG_INFINITY], |[low, high], part| {
            [low.min(part.centre.y - part.radius), high.max(part.centre.y + part.radius)]
        });
        let body_sphere = Sphere { centre, radius: reaches.fold(0.0, f32::max) };
        Self { rotations, height, scale, spheres, body_sphere, extent }
    }

    /// For drawing, which may turn it between two ticks.
    pub fn matrices(&self, skeleton: &Skeleton, turn: Mat3) -> [Affine3; PARTS] {
        skeleton.matrices(root(turn, self.height, self.scale), &self.rotations)
    }

    pub fn bottom(&self) -> f32 {
        self.extent[0].max(0.0)
    }

    /// It is measured from the box's bottom, which is usually a little under the feet.
    pub fn top(&self) -> f32 {
        self.extent[1].max(self.extent[0] + LEAST_HEIGHT)
    }
}

fn root(turn: Mat3, height: f32, scale: f32) -> Affine3 {
    Affine3::from_mat3_translation(turn * scale, Vec3::Y * height)
}
