//! The colour of a face's pixels: a perspective-correct texture, times its light.

use glam::{Vec2, Vec3};
use wide::{f32x4, i32x4};

use super::{
    face::Face,
    mipmap::{MipLevel, Mipmap},
    scene::{Batch, Scene},
    spans::LANE_OFFSETS,
};

/// The mip level is chosen afresh after this many pixels.
const STRETCH: usize = 32;
/// A fixed light that only tells faces apart; the level's own light is baked into its corners.
const SUN: Vec3 = Vec3::new(0.36, 0.86, -0.36);
const SUN_STRENGTH: f32 = 0.24;
/// The share of its light that a face keeps when it is edge-on to the sun.
const AMBIENT: f32 = 0.8;

/// Each `Vec3` is a plane: dotted with (x, y, 1) it gives a quantity over the distance.
#[derive(Clone, Copy)]
pub struct Shader {
    depth: Vec3,
    uv: [Vec3; 2],
    light: Light,
    texture: u32,
}

#[derive(Clone, Copy)]
enum Light {
    Even(Vec3),
    Graded([Vec3; 3]),
}

impl Shader {
    pub fn new(scene: &Scene, batch: &Batch, face: &Face) -> Self {
        let [a, b, c] =
            [0, 1, 2].map(|corner| batch.to_screen.transform_point3(face.corners[corner]));
        let normal = (b - a).cross(c - a);
        let scale = normal.dot(a).recip();
        let depth = normal * scale;
        let toward_b = (c - a).cross(a) * scale;
        let toward_c = a.cross(b - a) * scale;
        let plane = |[at_a, at_b, at_c]: [f32; 3]| {
            depth * at_a + toward_b * (at_b - at_a) + toward_c * (at_c - at_a)
        };

        let seen_side = face.normal * face.normal.dot(batch.eye - face.corners[0]).signum();
        let facing = batch.to_world.transform_vector3(seen_side).normalize_or_zero();
        let sun = AMBIENT + SUN_STRENGTH * facing.dot(SUN);
        let baked = scene.relit.get(&face.quad).map_or(face.light, |&light| [light; 3]);
        let light = baked.map(|light| light * batch.tint * sun);
        Self {
            depth,
            uv: [0, 1].map(|axis| plane(face.uvs.map(|uv| uv[axis]))),
            light: if light[0] == light[1] && light[1] == light[2] {
                Light::Even(light[0])
            } else {
                Light::Graded([0, 1, 2].map(|channel| plane(light.map(|light| light[channel]))))
            },
            texture: face.texture,
        }
    }

    /// Fills `pixels`, which start at `(column, row)`. Their alpha is the texture's.
    #[inline]
    pub fn paint(&self, textures: &[Mipmap], column: usize, row: i32, pixels: &mut [u32]) {
        let texture = &textures[self.texture as usize];
        for (index, stretch) in pixels.chunks_mut(STRETCH).enumerate() {
            let start = Vec2::new((column + index * STRETCH) as f32, row as f32);
            let level = self.mip_level(texture, start + Vec2::X * (stretch.len() / 2) as f32);
            let (groups, rest) = stretch.as_chunks_mut::<4>();
            let mut columns = LANE_OFFSETS + start.x;
            for group in groups {
                *group = self.four_pixels(level, columns, start.y);
                columns += f32x4::splat(4.0);
            }
            if !rest.is_empty() {
                let colours = self.four_pixels(level, columns, start.y);
                for (pixel, colour) in rest.iter_mut().zip(colours) {
                    *pixel = colour;
                }
            }
        }
    }

    #[inline]
    fn mip_level<'a>(&self, texture: &'a Mipmap, at: Vec2) -> &'a MipLevel {
        let at = at.extend(1.0);
        let largest = &texture.levels[0];
        let distance = self.depth.dot(at).recip();
        let texels_per_pixel = |plane: Vec3, bits: u32| {
            let change = (plane - self.depth * (plane.dot(at) * distance)).truncate().abs();
            change.max_element() * distance * (1 << bits) as f32
        };
        let density = texels_per_pixel(self.uv[0], largest.width_bits)
            .max(texels_per_pixel(self.uv[1], largest.height_bits));
        // A float's exponent is its logarithm.
        let level = (density.to_bits() >> 23 & 0xFF).saturating_sub(127) as usize;
        &texture.levels[level.min(texture.levels.len() - 1)]
    }

    #[inline(always)]
    fn four_pixels(&self, level: &MipLevel, columns: f32x4, row: f32) -> [u32; 4] {
        let over_distance = |plane: Vec3| columns * plane.x + (plane.y * row + plane.z);
        let distance = f32x4::ONE / over_distance(self.depth);
        let texel = |plane: Vec3, bits: u32| {
            (over_distance(plane) * (1 << bits) as f32 * distance).fast_trunc_int()
                & i32x4::splat((1 << bits) - 1)
        };
        let across = texel(self.uv[0], level.width_bits);
        let down = texel(self.uv[1], level.height_bits);
        let indices = down << level.width_bits | across;
        let texels = i32x4::from_array(
            indices.to_array().map(|index| level.texels[index as usize].cast_signed()),
        );
        let light = match self.light {
            Light::Even(light) => light.to_array().map(f32x4::splat),
            Light::Graded(planes) => {
                planes.map(|plane| (over_distance(plane) * distance).fast_max(f32x4::ZERO))
            }
        };
        let channel = |index: u32| {
            let lit =
                (texels >> (8 * index) & i32x4::splat(255)).round_float() * light[index as usize];
            lit.fast_min(f32x4::splat(255.0)).fast_trunc_int() << (8 * index)
        };
        let alpha = texels & i32x4::splat(255 << 24);
        (channel(0) | channel(1) | channel(2) | alpha).to_array().map(i32::cast_unsigned)
    }
}
