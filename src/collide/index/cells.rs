//! The grid, in the lattice's steps. Its outermost cells reach to infinity.

use std::hint::select_unpredictable;

use fearless_simd::{f32x4, i32x4, prelude::*};
use glam::IVec3;

use super::{lattice::Cuboid, ray::Ray};

const BOXES_PER_CELL: usize = 6;
/// A box that reaches into several cells is an item in each. Cells grow until that is in proportion.
const ITEMS_PER_BOX: usize = 4;
const SPARE_ITEMS: usize = 1 << 12;

/// The fourth lane of each is 0.
pub struct Cells {
    origin: [f32; 4],
    last: [f32; 4],
    /// From one cell to the next, in the list of them.
    strides: [i32; 4],
    count: usize,
    /// In steps.
    side: f32,
    per_step: f32,
}

impl Cells {
    #[inline(always)]
    pub fn fitting<S: Simd>(simd: S, boxes: &[Cuboid]) -> Self {
        let region = boxes
            .iter()
            .copied()
            .reduce(Cuboid::union)
            .unwrap_or(Cuboid([0, 0, 0, 0, !0, !0, !0, 0]));
        let mut side = 16;
        loop {
            let cells = Self::new(region, side);
            if cells.count <= boxes.len() / BOXES_PER_CELL + 1 {
                let mut items = 0;
                for cuboid in boxes {
                    let [first, last] = cells.ends(cuboid.corners(simd));
                    items += (last - first + 1).max(IVec3::ZERO).as_usizevec3().element_product();
                }
                if items <= boxes.len() * ITEMS_PER_BOX + SPARE_ITEMS {
                    return cells;
                }
                side += side / 4;
            }
            side += side / 16;
        }
    }

    fn new(region: Cuboid, side: i32) -> Self {
        let counts = region.size().max(IVec3::ZERO) / side + 1;
        Self {
            origin: [region.low(0), region.low(1), region.low(2), 0].map(f32::from),
            last: (counts - 1).as_vec3().extend(0.0).into(),
            strides: [counts.y, 1, counts.x * counts.y, 0],
            count: counts.as_u64vec3().element_product().try_into().unwrap_or(usize::MAX),
            side: side as f32,
            per_step: 1.0 / side as f32,
        }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    pub fn index(&self, cell: IVec3) -> usize {
        (cell.x * self.strides[0] + cell.y + cell.z * self.strides[2]) as usize
    }

    #[inline(always)]
    fn at<S: Simd>(&self, position: f32x4<S>) -> i32x4<S> {
        let simd = position.simd;
        let cell = (position - f32x4::load_array(simd, self.origin)) * self.per_step;
        cell.max_precise(0.0).min(f32x4::load_array(simd, self.last)).to_int()
    }

    /// The first and the last.
    #[inline(always)]
    fn ends<S: Simd>(&self, [low, high]: [f32x4<S>; 2]) -> [IVec3; 2] {
        let [first, last] = [self.at(low), self.at(high)];
        [IVec3::from_slice(first.as_slice()), IVec3::from_slice(last.as_slice())]
    }

    /// The part of a box in a cell, with a step to spare for a ray that rounding sends through the next.
    #[inline(always)]
    pub fn clip<S: Simd>(&self, cell: IVec3, [low, high]: [i32x4<S>; 2]) -> [i32x4<S>; 2] {
        let simd = low.simd;
        let cell: f32x4<S> = i32x4::load_array(simd, cell.extend(0).into()).to_float();
        let corner = cell * self.side + f32x4::load_array(simd, self.origin);
        [
            low.max((corner - 1.0).to_int::<i32x4<S>>()),
            high.min((corner + self.side + 1.0).to_int::<i32x4<S>>()),
        ]
    }

    /// The cells that a box reaches into, each with a bit for the axes on which it is not the first.
    #[inline(always)]
    pub fn under<S: Simd>(&self, corners: [f32x4<S>; 2]) -> Block {
        let [first, last] = self.ends(corners);
        Block { first, last, next: first }
    }

    #[inline(always)]
    pub fn crossing<S: Simd>(&self, ray: &Ray<S>) -> Crossing<S> {
        let simd = ray.start.simd;
        let cell = self.at(ray.start);
        let is_backward = ray.per_step.simd_lt(0.0);
        let (place, strides): (f32x4<S>, _) =
            (cell.to_float(), i32x4::load_array(simd, self.strides));
        let wall = is_backward.select(place, place + 1.0) * self.side
            + f32x4::load_array(simd, self.origin);
        let left = is_backward.select(place, f32x4::load_array(simd, self.last) - place);
        let exits = (wall - ray.start) * ray.per_step;
        Crossing {
            cell: self.index(IVec3::from_slice(cell.as_slice())),
            exits: left.simd_gt(0.0).select(exits, f32x4::splat(simd, f32::INFINITY)),
            per_cell: ray.per_step.abs() * self.side,
            strides: is_backward.select(-strides, strides),
            left,
        }
    }
}

pub struct Block {
    first: IVec3,
    last: IVec3,
    next: IVec3,
}

impl Block {
    #[inline(always)]
    pub fn is_done(&self) -> bool {
        self.next.z > self.last.z
    }
}

impl Iterator for Block {
    type Item = (IVec3, u32);

    /// One loop in place of three has only one end to mispredict.
    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.is_done() {
            return None;
        }
        let Self { first, last, next: cell } = *self;
        let ends_column = cell.y >= last.y;
        let ends_slice = ends_column & (cell.x >= last.x);
        self.next = IVec3::new(
            select_unpredictable(ends_slice, first.x, cell.x + i32::from(ends_column)),
            select_unpredictable(ends_column, first.y, cell.y + 1),
            cell.z + i32::from(ends_slice),
        );
        Some((cell, cell.cmpgt(first).bitmask()))
    }
}

/// A ray's way from cell to cell, with a lane for each axis.
pub struct Crossing<S: Simd> {
    pub cell: usize,
    /// The fraction of the ray at which it meets the next wall.
    exits: f32x4<S>,
    per_cell: f32x4<S>,
    strides: i32x4<S>,
    /// How many walls are ahead.
    left: f32x4<S>,
}

impl<S: Simd> Crossing<S> {
    /// Goes on to the next cell, if the ray reaches that within this fraction.
    #[inline(always)]
    pub fn advance_within(&mut self, fraction: f32) -> bool {
        let (simd, soonest) = (self.exits.simd, self.exits.reduce_min());
        if soonest > fraction {
            return false;
        }
        let crosses = self.exits.simd_eq(soonest);
        let stride = crosses.select(self.strides, i32x4::splat(simd, 0)).reduce_sum();
        self.cell = self.cell.wrapping_add_signed(stride as isize);
        self.left = crosses.select(self.left - 1.0, self.left);
        let next = self
            .left
            .simd_gt(0.0)
            .select(self.exits + self.per_cell, f32x4::splat(simd, f32::INFINITY));
        self.exits = crosses.select(next, self.exits);
        true
    }
}
