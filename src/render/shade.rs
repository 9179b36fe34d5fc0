//! The colour of a face's pixels: a perspective-correct texture, times its light.

use std::ops::Range;

use fearless_simd::{f32x4, i32x4, prelude::*};
use glam::{Vec2, Vec3};

use super::{
    face::Face,
    mipmap::{MipLevel, Mipmap},
    scene::{Batch, Scene},
};

/// The mip level is chosen afresh after this many pixels, and after this many rows.
const STRETCH: usize = 32;
const STRETCH_ROWS: i32 = 4;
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
    last_choice: Choice,
}

/// Of a mip level, and where it was made.
#[derive(Clone, Copy)]
struct Choice {
    level: usize,
    column: usize,
    row: i32,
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
            last_choice: Choice { level: 0, column: 0, row: -STRETCH_ROWS },
        }
    }

    /// Fills these columns of a row's `colours`, and up to three more. Their alpha is the texture's.
    #[inline(always)]
    pub fn paint<S: Simd>(
        &mut self,
        simd: S,
        textures: &[Mipmap],
        row: i32,
        columns: Range<usize>,
        colours: &mut [i32],
    ) {
        let texture = &textures[self.texture as usize];
        let mut start = columns.start;
        while start < columns.end {
            let length = STRETCH.min(columns.end - start);
            let last = self.last_choice;
            if last.row / STRETCH_ROWS != row / STRETCH_ROWS
                || last.column.abs_diff(start) >= STRETCH
            {
                let middle = Vec2::new((start + length / 2) as i32 as f32, row as f32);
                self.last_choice =
                    Choice { level: self.mip_level(texture, middle), column: start, row };
            }
            let level = &texture.levels[self.last_choice.level];
            let mut lanes = four_columns(simd, start);
            for group in colours[start..start + length.next_multiple_of(4)].as_chunks_mut().0 {
                self.four_pixels(level, lanes, row as f32).store_array(group);
                lanes += 4.0;
            }
            start += STRETCH;
        }
    }

    #[inline(always)]
    fn mip_level(&self, texture: &Mipmap, at: Vec2) -> usize {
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
        level.min(texture.levels.len() - 1)
    }

    #[inline(always)]
    fn four_pixels<S: Simd>(&self, level: &MipLevel, columns: f32x4<S>, row: f32) -> i32x4<S> {
        let simd = columns.simd;
        let distance = f32x4::splat(simd, 1.0) / on_row(self.depth, columns, row);
        let across = texel(on_row(self.uv[0], columns, row), distance, level.width_bits);
        let down = texel(on_row(self.uv[1], columns, row), distance, level.height_bits);
        let [a, b, c, d] = (down << level.width_bits | across).to_array();
        let fetch = |index: i32| level.texels[index as usize].cast_signed();
        let texels = i32x4::load_array(simd, [fetch(a), fetch(b), fetch(c), fetch(d)]);
        let mut colours = texels & (255 << 24);
        for index in 0..3 {
            let light = match self.light {
                Light::Even(light) => f32x4::splat(simd, light[index]),
                Light::Graded(planes) => (on_row(planes[index], columns, row) * distance).max(0.0),
            };
            let shift = 8 * index as u32;
            colours |= (channel(texels, shift) * light).min(255.0).to_int::<i32x4<S>>() << shift;
        }
        colours
    }
}

#[inline(always)]
pub fn four_columns<S: Simd>(simd: S, first: usize) -> f32x4<S> {
    f32x4::load_array(simd, [0.0, 1.0, 2.0, 3.0]) + first as i32 as f32
}

#[inline(always)]
pub fn on_row<S: Simd>(plane: Vec3, columns: f32x4<S>, row: f32) -> f32x4<S> {
    columns * plane.x + (plane.y * row + plane.z)
}

#[inline(always)]
pub fn channel<S: Simd>(colours: i32x4<S>, shift: u32) -> f32x4<S> {
    (colours >> shift & 255).to_float()
}

/// Along a side of `bits` bits, which repeats.
#[inline(always)]
fn texel<S: Simd>(over_distance: f32x4<S>, distance: f32x4<S>, bits: u32) -> i32x4<S> {
    (over_distance * (1 << bits) as f32 * distance).to_int::<i32x4<S>>() & ((1 << bits) - 1)
}
