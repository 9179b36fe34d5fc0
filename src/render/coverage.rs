//! Which opaque face is nearest at each pixel of a band, and how near.

use std::ops::Range;

use fearless_simd::{f32x8, i32x8, prelude::*};

use super::{
    lens::Footprint,
    spans::{LANE_OFFSETS, Outline},
};
use crate::collide::simd::{LANES, set_bits};

/// Lets lines and decals win against the surface that they lie on.
pub const DEPTH_BIAS: f32 = 1.004;
/// The owner of a pixel that no face covers.
const SKY: i32 = -1;

/// Rows are padded, so that a group of lanes can run past the last column.
#[derive(Default)]
pub struct Coverage {
    pub rows: Range<i32>,
    pub width: usize,
    /// The inverse of the distance; 0 is infinitely far.
    depths: Vec<f32>,
    owners: Vec<i32>,
}

impl Coverage {
    pub fn clear(&mut self, rows: Range<i32>, width: usize) {
        let count = (width + LANES) * rows.len();
        (self.rows, self.width) = (rows, width);
        self.depths.clear();
        self.depths.resize(count, 0.0);
        self.owners.clear();
        self.owners.resize(count, SKY);
    }

    /// The whole band.
    pub fn window(&self) -> Footprint {
        Footprint {
            columns: [0, self.width as i32],
            rows: [self.rows.start, self.rows.end],
            nearest: 0.0,
        }
    }

    #[inline(always)]
    fn row_start(&self, row: i32) -> usize {
        (row - self.rows.start) as usize * (self.width + LANES)
    }

    /// From the start of a row.
    #[inline(always)]
    pub fn depths(&self, row: i32) -> &[f32] {
        &self.depths[self.row_start(row)..]
    }

    /// Whether anything drawn so far in a footprint is farther than it.
    #[inline(always)]
    pub fn could_show<S: Simd>(&self, simd: S, footprint: &Footprint) -> bool {
        let Footprint { columns: [left, right], rows: [top, bottom], nearest } = *footprint;
        let rows = top.max(self.rows.start)..bottom.min(self.rows.end);
        if rows.is_empty() {
            return false;
        }
        let limit = f32x8::splat(simd, DEPTH_BIAS / nearest);
        for column in (left..right).step_by(LANES) {
            let mut farthest = limit;
            for row in rows.clone() {
                let start = self.row_start(row) + column as usize;
                farthest =
                    farthest.min(f32x8::from_slice(simd, &self.depths[start..start + LANES]));
            }
            let is_inside = f32x8::load_array(simd, LANE_OFFSETS).simd_lt((right - column) as f32);
            if (farthest.simd_lt(limit) & is_inside).any_true() {
                return true;
            }
        }
        false
    }

    /// Gives `owner` the pixels where it is nearest.
    #[inline(always)]
    pub fn cover<S: Simd>(&mut self, simd: S, outline: &Outline, owner: usize) {
        let (owner, plane) = (i32x8::splat(simd, owner as i32), outline.depth);
        outline.for_each_span(
            simd,
            self.width as i32,
            #[inline(always)]
            |row, span| {
                let start = self.row_start(row) + span.start;
                let reach = start..start + span.len().next_multiple_of(LANES);
                let depths = self.depths[reach.clone()].as_chunks_mut::<LANES>().0;
                let owners = self.owners[reach].as_chunks_mut::<LANES>().0;
                let base = plane.y * row as f32 + plane.z;
                let mut columns = f32x8::load_array(simd, LANE_OFFSETS) + span.start as i32 as f32;
                for (depths, owners) in depths.iter_mut().zip(owners) {
                    let (depth, known) =
                        (columns * plane.x + base, f32x8::load_array_ref(simd, depths));
                    let wins = depth.simd_gt(known) & columns.simd_lt(span.end as i32 as f32);
                    wins.select(depth, known).store_array(depths);
                    wins.select(owner, i32x8::load_array_ref(simd, owners)).store_array(owners);
                    columns += LANES as f32;
                }
            },
        );
    }

    /// Visits each run of a row's pixels that have one owner. The sky's is no index of any list.
    #[inline(always)]
    pub fn for_each_run<S: Simd>(
        &self,
        simd: S,
        row: i32,
        mut visit: impl FnMut(usize, Range<usize>),
    ) {
        let owners = &self.owners[self.row_start(row)..][..self.width + LANES];
        let mut start = 0;
        // The ends of many runs are found at once, so that finding one never waits for the last.
        for first in (0..self.width).step_by(u64::BITS as usize) {
            let mut ends = 0;
            for column in (first..self.width.min(first + u64::BITS as usize)).step_by(LANES) {
                let own = i32x8::from_slice(simd, &owners[column..column + LANES]);
                let next = i32x8::from_slice(simd, &owners[column + 1..column + 1 + LANES]);
                ends |= own.simd_ne(next).to_bitmask() << (column - first);
            }
            ends |= 1_u64.unbounded_shl((self.width - 1 - first) as u32);
            for last in set_bits(ends) {
                visit(owners[start] as usize, start..first + last + 1);
                start = first + last + 1;
            }
        }
    }
}
