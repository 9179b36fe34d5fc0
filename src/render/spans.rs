//! Which pixels a face covers.
//!
//! The corners stay homogeneous, so each edge is one plane through the eye and a face that
//! reaches behind the camera needs no clipping. The near plane is simply a fifth edge.

use std::ops::Range;

use glam::Vec3;
use wide::f32x4;

use super::lens::NEAR;

/// Four pixels or rows in a run, from the first.
pub const LANE_OFFSETS: f32x4 = f32x4::from_array([0.0, 1.0, 2.0, 3.0]);

pub struct Outline {
    /// The inverse of the distance at pixel (x, y) is this dotted with (x, y, 1).
    pub depth: Vec3,
    rows: Range<i32>,
    /// Each edge's column is `slope * row + offset`. Unused ones are far outside.
    left: [[f32; 2]; 4],
    right: [[f32; 2]; 4],
    counts: [usize; 2],
}

impl Outline {
    /// `None` if the face surely covers nothing of these rows and columns.
    #[inline]
    pub fn new(corners: &[Vec3; 4], mut rows: Range<i32>, width: i32) -> Option<Self> {
        let [a, b, c, d] = *corners;
        let [x, y, w] =
            [0, 1, 2].map(|axis| f32x4::from_array([a[axis], b[axis], c[axis], d[axis]]));
        let (top, bottom) = (rows.start as f32 - 0.01, rows.end as f32 - 0.99);
        let behind = w.simd_lt(f32x4::splat(NEAR));
        let outside = [
            behind,
            y.simd_lt(w * top),
            y.simd_gt(w * bottom),
            x.simd_lt(-w),
            x.simd_gt(w * width as f32),
        ];
        if outside.into_iter().any(f32x4::all) {
            return None;
        }
        if behind.none() {
            let [p, q, r, s] = (y / w).to_array();
            let (low, high) = (p.min(q).min(r.min(s)), p.max(q).max(r.max(s)));
            rows = rows.start.max((low + 0.99) as i32)..rows.end.min((high + 1.01) as i32);
            if rows.is_empty() {
                return None;
            }
        }

        let normal = (b - a).cross(c - a);
        let volume = normal.dot(a);
        if !volume.is_normal() {
            return None;
        }
        let mut outline = Self {
            depth: normal / volume,
            rows,
            left: [[0.0; 2]; 4],
            right: [[0.0; 2]; 4],
            counts: [0; 2],
        };
        // A neighbour computes the exact negative of a shared edge, so no pixel falls between them.
        for (from, to) in [(a, b), (b, c), (c, d), (d, a)] {
            outline.add_edge(from.cross(to) * volume.signum());
        }
        if behind.any() {
            outline.add_edge(Vec3::Z / NEAR - outline.depth);
        }
        Some(outline)
    }

    /// Keeps the pixels for which `edge · (x, y, 1)` is positive.
    #[inline]
    fn add_edge(&mut self, edge: Vec3) {
        if edge.x != 0.0 {
            let (side, count) = if edge.x > 0.0 {
                (&mut self.left, &mut self.counts[0])
            } else {
                (&mut self.right, &mut self.counts[1])
            };
            if let Some(slot) = side.get_mut(*count) {
                let scale = -edge.x.recip();
                *slot = [edge.y * scale, edge.z * scale];
                *count += 1;
            }
        } else if edge.y > 0.0 {
            self.rows.start = self.rows.start.max((-edge.z / edge.y).ceil() as i32);
        } else if edge.y < 0.0 {
            self.rows.end = self.rows.end.min((-edge.z / edge.y).ceil() as i32);
        } else if edge.z < 0.0 {
            self.rows.end = self.rows.start;
        }
    }

    /// Visits each row with the columns covered in it.
    #[inline]
    pub fn for_each_span(&self, width: i32, mut visit: impl FnMut(i32, Range<usize>)) {
        let (zero, full) = (f32x4::ZERO, f32x4::splat(width as f32));
        let mut first = self.rows.start;
        while first < self.rows.end {
            let rows = LANE_OFFSETS + first as f32;
            let column = |&[slope, offset]: &[f32; 2]| rows * slope + offset;
            let left = self.left[..self.counts[0]]
                .iter()
                .map(column)
                .fold(zero, |best, x| x.fast_max(best));
            let right = self.right[..self.counts[1]]
                .iter()
                .map(column)
                .fold(full, |best, x| x.fast_min(best));
            let [left, right] = [left.fast_min(full), right.fast_max(zero)]
                .map(|x| (x + 0.999).fast_trunc_int().to_array());
            for (row, (left, right)) in (first..self.rows.end).zip(left.into_iter().zip(right)) {
                if 0 <= left && left < right {
                    visit(row, left as usize..right.min(width) as usize);
                }
            }
            first += 4;
        }
    }
}
