//! Which pixels a face covers.
//!
//! The corners stay homogeneous, so each edge is one plane through the eye and a face that
//! reaches behind the camera needs no clipping. The near plane is simply a fifth edge.

use std::ops::Range;

use fearless_simd::{f32x8, i32x8, prelude::*};
use glam::Vec3;

use super::lens::NEAR;
use crate::collide::simd::{LANES, set_bits};

/// Pixels or rows in a run, from the first.
pub const LANE_OFFSETS: [f32; LANES] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];

pub struct Outline {
    /// The inverse of the distance at pixel (x, y) is this dotted with (x, y, 1).
    pub depth: Vec3,
    rows: Range<i32>,
    left: Edges,
    right: Edges,
}

/// Those that bound a face on one side.
#[derive(Default)]
struct Edges {
    /// Each one's column is `slope * row + offset`.
    lines: [[f32; 2]; 4],
    count: usize,
}

impl Edges {
    #[inline]
    fn add(&mut self, edge: Vec3) {
        if let Some(line) = self.lines.get_mut(self.count) {
            let scale = -edge.x.recip();
            *line = [edge.y * scale, edge.z * scale];
            self.count += 1;
        }
    }

    #[inline(always)]
    fn lines(&self) -> &[[f32; 2]] {
        &self.lines[..self.count]
    }
}

impl Outline {
    /// Within these rows. `None` if the face is seen edge-on.
    pub fn new([a, b, c, d]: [Vec3; 4], rows: Range<i32>) -> Option<Self> {
        let normal = (b - a).cross(c - a);
        let volume = normal.dot(a);
        if !volume.is_normal() {
            return None;
        }
        let mut outline =
            Self { depth: normal / volume, rows, left: Edges::default(), right: Edges::default() };
        // A neighbour computes the exact negative of a shared edge, so no pixel falls between them.
        for (from, to) in [(a, b), (b, c), (c, d), (d, a)] {
            outline.add_edge(from.cross(to) * volume.signum());
        }
        if a.z.min(b.z).min(c.z.min(d.z)) < NEAR {
            outline.add_edge(Vec3::Z / NEAR - outline.depth);
        }
        Some(outline)
    }

    /// Keeps the pixels for which `edge · (x, y, 1)` is positive.
    #[inline]
    fn add_edge(&mut self, edge: Vec3) {
        if edge.x != 0.0 {
            let side = if edge.x > 0.0 { &mut self.left } else { &mut self.right };
            side.add(edge);
        } else if edge.y > 0.0 {
            self.rows.start = self.rows.start.max((-edge.z / edge.y).ceil() as i32);
        } else if edge.y < 0.0 {
            self.rows.end = self.rows.end.min((-edge.z / edge.y).ceil() as i32);
        } else if edge.z < 0.0 {
            self.rows.end = self.rows.start;
        }
    }

    /// Visits each row with the columns covered in it.
    #[inline(always)]
    pub fn for_each_span<S: Simd>(
        &self,
        simd: S,
        width: i32,
        mut visit: impl FnMut(i32, Range<usize>),
    ) {
        let (zero, full) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, width as f32));
        for first in self.rows.clone().step_by(LANES) {
            let rows = f32x8::load_array(simd, LANE_OFFSETS) + first as f32;
            let (mut left, mut right) = (zero, full);
            for &[slope, offset] in self.left.lines() {
                left = (rows * slope + offset).max(left);
            }
            for &[slope, offset] in self.right.lines() {
                right = (rows * slope + offset).min(right);
            }
            let left: i32x8<S> = (left.min(full) + 0.999).to_int();
            let right: i32x8<S> = (right.max(zero) + 0.999).to_int();
            let (left, right) = (left.max(0), right.min(width));
            let has_pixels = left.simd_lt(right) & rows.simd_lt(self.rows.end as f32);
            for lane in set_bits(has_pixels.to_bitmask()) {
                visit(first + lane as i32, left[lane] as usize..right[lane] as usize);
            }
        }
    }
}
