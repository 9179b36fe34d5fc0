//! Every body's outermost sphere in SIMD lanes, to find which bodies are near a mover.

use wide::f32x8;

use super::BODY_LIMIT;
use crate::collide::Sphere;

const LANES: usize = 8;
/// Covers rounding, so that this never rejects what the exact test would accept.
const MARGIN: f32 = 0.05;

#[derive(Default)]
pub struct BodySpheres {
    /// x, y, z and radius.
    blocks: [[[f32; LANES]; 4]; BODY_LIMIT / LANES],
    count: usize,
}

impl BodySpheres {
    pub fn reset(&mut self, count: usize) {
        self.count = count;
    }

    pub fn set(&mut self, place: usize, sphere: Sphere) {
        let block = &mut self.blocks[place / LANES];
        for (lanes, value) in block.iter_mut().zip(sphere.centre.extend(sphere.radius).to_array()) {
            lanes[place % LANES] = value;
        }
    }

    /// The places of the spheres that may overlap `reach`, lowest first.
    pub fn near(&self, reach: Sphere) -> impl Iterator<Item = usize> + use<> {
        let mut masks = [0; BODY_LIMIT / LANES];
        for (index, block) in self.blocks[..self.count.div_ceil(LANES)].iter().enumerate() {
            let [x, y, z, radius] = block.map(f32x8::from_array);
            let x = x - reach.centre.x;
            let y = y - reach.centre.y;
            let z = z - reach.centre.z;
            let limit = radius + (reach.radius + MARGIN);
            masks[index] = (x * x + y * y + z * z).simd_le(limit * limit).to_bitmask() as u8;
        }
        let mut found = u128::from_le_bytes(masks);
        let count = self.count;
        std::iter::from_fn(move || {
            let place = found.trailing_zeros() as usize;
            found &= found.wrapping_sub(1);
            (place < count).then_some(place)
        })
    }
}
