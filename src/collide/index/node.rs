//! A node of a cell's tree: eight boxes, which are tested at once.

use fearless_simd::{f32x8, i32x4, i32x8, mask32x8, prelude::*, u32x8};

use super::lattice::Cuboid;

pub const WIDTH: usize = 8;
/// Marks a child that is an item, and not a node.
pub const LEAF: u32 = 1 << 31;
/// A walk keeps at most this many children waiting, which limits a tree's depth.
pub const MOST_WAITING: usize = 64;

#[derive(Clone, Copy)]
#[repr(C, align(128))]
pub struct Node {
    /// The low sides and then the high sides, of each child.
    sides: [[i16; WIDTH]; 6],
    pub children: [u32; WIDTH],
}

impl Node {
    pub const EMPTY: Self = {
        let [low, high] = [[i16::MAX; WIDTH], [i16::MIN; WIDTH]];
        Self { sides: [low, low, low, high, high, high], children: [0; WIDTH] }
    };

    pub fn set(&mut self, slot: usize, bounds: Cuboid, child: u32) {
        for axis in 0..3 {
            self.sides[axis][slot] = bounds.low(axis);
            self.sides[axis + 3][slot] = bounds.high(axis);
        }
        self.children[slot] = child;
    }

    #[inline(always)]
    fn steps<S: Simd>(&self, simd: S, side: usize) -> i32x8<S> {
        let steps = &self.sides[side];
        i32x8::from_fn(
            simd,
            #[inline(always)]
            |lane| steps[lane].into(),
        )
    }

    #[inline(always)]
    pub fn side<S: Simd>(&self, simd: S, side: usize) -> f32x8<S> {
        self.steps(simd, side).to_float()
    }

    /// The children, and which of them overlap a box.
    #[inline(always)]
    pub fn overlapping<S: Simd>(&self, [low, high]: [i32x4<S>; 2]) -> (u32x8<S>, mask32x8<S>) {
        let simd = low.simd;
        let above = self.steps(simd, 0).simd_gt(high[0])
            | self.steps(simd, 1).simd_gt(high[1])
            | self.steps(simd, 2).simd_gt(high[2]);
        let below = self.steps(simd, 3).simd_lt(low[0])
            | self.steps(simd, 4).simd_lt(low[1])
            | self.steps(simd, 5).simd_lt(low[2]);
        (u32x8::load_array_ref(simd, &self.children), !(above | below))
    }
}
