//! What the rasteriser draws: flat convex faces, in models that can be placed.

use glam::{Vec2, Vec3};

use super::sieve::FaceLanes;
use crate::{
    collide::{Aabb, Obb, simd::LANES},
    sim::heading,
};

/// For a face that is not part of the level.
pub const NO_QUAD: u32 = u32::MAX;
/// The texture of whatever is plainly coloured.
pub const PLAIN: u32 = 0;

#[derive(Clone, Copy)]
pub struct Face {
    /// A triangle repeats its third corner.
    pub corners: [Vec3; 4],
    /// Points to the side that it is seen from.
    pub normal: Vec3,
    pub two_sided: bool,
    /// Below 1 it is blended with what is behind it, and so is a `transparent` one.
    pub opacity: f32,
    pub transparent: bool,
    pub quad: u32,
    pub texture: u32,
    /// At the first three corners, from which the fourth follows.
    pub uvs: [Vec2; 3],
    pub light: [Vec3; 3],
}

impl Face {
    pub fn plain(corners: [Vec3; 4], colour: Vec3) -> Self {
        let [a, b, c, d] = corners;
        Self {
            corners,
            normal: (c - a).cross(d - b).normalize_or_zero(),
            two_sided: false,
            opacity: 1.0,
            transparent: false,
            quad: NO_QUAD,
            texture: PLAIN,
            uvs: [Vec2::ZERO; 3],
            light: [colour; 3],
        }
    }

    /// Shifts the coordinates by whole repeats to just above zero, where truncating is flooring.
    pub fn textured(self, texture: u32, uvs: [Vec2; 3]) -> Self {
        let fourth = uvs[0] + uvs[2] - uvs[1];
        let lowest = uvs.into_iter().fold(fourth, Vec2::min).floor() - 1.0;
        Self { texture, uvs: uvs.map(|uv| uv - lowest), ..self }
    }
}

/// Faces that are culled together.
pub struct Model {
    pub faces: Vec<Face>,
    /// The same faces, eight to each.
    pub lanes: Vec<FaceLanes>,
    pub bounds: Aabb,
}

impl Model {
    pub fn new(faces: Vec<Face>) -> Self {
        let bounds = Aabb::around(faces.iter().flat_map(|face| face.corners));
        Self { bounds, lanes: faces.chunks(LANES).map(FaceLanes::of).collect(), faces }
    }

    pub fn faded(mut self, opacity: f32) -> Self {
        self.faces.iter_mut().for_each(|face| face.opacity = opacity);
        self
    }

    /// Of radius 1.
    pub fn ball() -> Self {
        const AROUND: usize = 10;
        const RINGS: usize = 6;
        let point = |around: usize, ring: usize| {
            let (across, up) = libm::sincosf(std::f32::consts::PI * ring as f32 / RINGS as f32);
            heading(360.0 * (around % AROUND) as f32 / AROUND as f32) * across.max(0.0)
                + Vec3::Y * up
        };
        let mut faces = Vec::new();
        for ring in 0..RINGS {
            for around in 0..AROUND {
                let mut corners = [
                    point(around, ring),
                    point(around, ring + 1),
                    point(around + 1, ring + 1),
                    point(around + 1, ring),
                ];
                // At the lower pole two corners meet, and the first three must span the face.
                if ring == RINGS - 1 {
                    corners.rotate_right(1);
                }
                let light = [0, 1, 2].map(|corner| Vec3::splat(0.88 + 0.12 * corners[corner].y));
                faces.push(Face { light, ..Face::plain(corners, Vec3::ONE) });
            }
        }
        Self::new(faces)
    }

    /// From −1 to 1 on each axis.
    pub fn cube() -> Self {
        let solid = Obb::from(Aabb { min: Vec3::NEG_ONE, max: Vec3::ONE });
        Self::new(solid.faces().map(|(_, corners)| Face::plain(corners, Vec3::ONE)).into())
    }
}
