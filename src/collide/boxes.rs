//! Boxes in lanes, so that eight are tested at once.

use fearless_simd::{f32x8, mask32x8, prelude::*};

use super::{
    Aabb,
    simd::{LANES, set_bits, with_simd},
};

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct BoxLanes {
    min: [[f32; LANES]; 3],
    max: [[f32; LANES]; 3],
}

impl BoxLanes {
    pub const EMPTY: Self = Self { min: [[f32::NAN; LANES]; 3], max: [[f32::NAN; LANES]; 3] };

    #[inline(always)]
    pub fn set(&mut self, lane: usize, bounds: &Aabb) {
        for axis in 0..3 {
            self.min[axis][lane] = bounds.min[axis];
            self.max[axis][lane] = bounds.max[axis];
        }
    }

    #[inline(always)]
    fn overlap_along<S: Simd>(&self, simd: S, axis: usize, bounds: &Aabb) -> mask32x8<S> {
        f32x8::load_array_ref(simd, &self.min[axis]).simd_le(bounds.max[axis])
            & f32x8::load_array_ref(simd, &self.max[axis]).simd_ge(bounds.min[axis])
    }

    #[inline(always)]
    pub fn overlap<S: Simd>(&self, simd: S, bounds: &Aabb) -> mask32x8<S> {
        self.overlap_along(simd, 0, bounds)
            & self.overlap_along(simd, 1, bounds)
            & self.overlap_along(simd, 2, bounds)
    }
}

/// A short list, which is searched from end to end.
#[derive(Default)]
pub struct Boxes {
    blocks: Vec<BoxLanes>,
    numbers: Vec<usize>,
}

impl Boxes {
    pub fn clear(&mut self) {
        self.blocks.clear();
        self.numbers.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.numbers.is_empty()
    }

    #[inline]
    pub fn push(&mut self, number: usize, bounds: &Aabb) {
        let place = self.numbers.len();
        if place.is_multiple_of(LANES) {
            self.blocks.push(BoxLanes::EMPTY);
        }
        self.blocks[place / LANES].set(place % LANES, bounds);
        self.numbers.push(number);
    }

    /// In the order in which they were pushed.
    pub fn overlapping(&self, bounds: &Aabb, mut visit: impl FnMut(usize)) {
        with_simd!(simd => for (place, block) in self.blocks.iter().enumerate() {
            for lane in set_bits(block.overlap(simd, bounds).to_bitmask()) {
                visit(self.numbers[place * LANES + lane]);
            }
        });
    }
}
