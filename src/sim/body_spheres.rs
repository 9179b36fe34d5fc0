//! Every body's outermost sphere in SIMD lanes, to find which bodies are near a mover.

use fearless_simd::{f32x8, prelude::*};

use super::BODY_LIMIT;
use crate::collide::{
    Sphere,
    simd::{LANES, with_simd},
};

/// Covers rounding, so that this never rejects what the exact test would accept.
const MARGIN: f32 = 0.05;

/// x, y, z and radius.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Block([[f32; LANES]; 4]);

#[derive(Default)]
pub struct BodySpheres {
    blocks: Vec<Block>,
    count: usize,
}

impl BodySpheres {
    pub fn reset(&mut self, count: usize) {
        self.count = count;
        self.blocks.resize(count.div_ceil(LANES), Block::default());
    }

    #[inline]
    pub fn set(&mut self, place: usize, sphere: Sphere) {
        let Block(block) = &mut self.blocks[place / LANES];
        for (lanes, value) in block.iter_mut().zip(sphere.centre.extend(sphere.radius).to_array()) {
            lanes[place % LANES] = value;
        }
    }

    /// The places of the spheres that may overlap `reach`, lowest first.
    #[inline]
    pub fn near(&self, reach: Sphere) -> impl Iterator<Item = usize> + use<> {
        let (mut found, count) = (with_simd!(simd => self.overlapping(simd, &reach)), self.count);
        std::iter::from_fn(move || {
            let place = found.trailing_zeros() as usize;
            found &= found.wrapping_sub(1);
            (place < count).then_some(place)
        })
    }

    /// A bit for each.
    #[inline(always)]
    fn overlapping<S: Simd>(&self, simd: S, reach: &Sphere) -> u128 {
        const { assert!(BODY_LIMIT <= u128::BITS as usize) };
        let mut found = 0;
        for Block([x, y, z, radius]) in self.blocks.iter().rev() {
            let x = f32x8::load_array_ref(simd, x) - reach.centre.x;
            let y = f32x8::load_array_ref(simd, y) - reach.centre.y;
            let z = f32x8::load_array_ref(simd, z) - reach.centre.z;
            let limit = f32x8::load_array_ref(simd, radius) + (reach.radius + MARGIN);
            found = found << LANES
                | u128::from((x * x + y * y + z * z).simd_le(limit * limit).to_bitmask());
        }
        found
    }
}
