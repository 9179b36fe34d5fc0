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

    /// Where each crosses four rows.
    #[inline]
    fn columns(&self, rows: f32x4) -> impl Iterator<Item = f32x4> {
        self.lines[..self.count].iter().map(move |&[slope, offset]| rows * slope + offset)
    }
}

impl Outline {
    /// `None` if the face surely covers nothing of these rows and columns.
    #[inline]
    pub fn new(corners: &[Vec3; 4], mut rows: Range<i32>, width: i32) -> Option<Self> {
        let [a, b, c, d] = *corners;
        let [x, y, w] =
            [0, 1, 2].map(|axis| f32x4::from_array([a[axis], b[axis], c[axis], d[axis]]));
        let top = rows.start as f32 - 0.01;
        let bottom = rows.end as f32 - 0.99;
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
            let low = p.min(q).min(r.min(s));
            let high = p.max(q).max(r.max(s));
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
        let mut outline =
            Self { depth: normal / volume, rows, left: Edges::default(), right: Edges::default() };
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
    #[inline]
    pub fn for_each_span(&self, width: i32, mut visit: impl FnMut(i32, Range<usize>)) {
        let zero = f32x4::ZERO;
        let full = f32x4::splat(width as f32);
        let round_up = |columns: f32x4| (columns + 0.999).fast_trunc_int().to_array();
        let mut first = self.rows.start;
        while first < self.rows.end {
            let rows = LANE_OFFSETS + first as f32;
            let left = self.left.columns(rows).fold(zero, |best, x| x.fast_max(best));
            let right = self.right.columns(rows).fold(full, |best, x| x.fast_min(best));
            let left = round_up(left.fast_min(full));
            let right = round_up(right.fast_max(zero));
            for (row, (left, right)) in (first..self.rows.end).zip(left.into_iter().zip(right)) {
                if 0 <= left && left < right {
                    visit(row, left as usize..right.min(width) as usize);
                }
            }
            first += 4;
        }
    }
}
