//! Boxes in 16-bit steps, which makes a node of eight fit two cache lines.

use fearless_simd::{f32x4, i32x4, prelude::*};
use glam::{IVec3, Vec3};

use crate::collide::Aabb;

/// The steps from the middle to each side. It leaves room for rounding outwards.
const REACH: f32 = 32_000.0;
/// It is short of where an empty slot's sides are.
const LAST_STEP: f32 = 32_700.0;

#[inline(always)]
pub fn lanes<S: Simd>(simd: S, Vec3 { x, y, z }: Vec3) -> f32x4<S> {
    [x, y, z, 0.0].simd_into(simd)
}

/// Maps points to steps.
#[derive(Clone, Copy)]
pub struct Lattice {
    middle: [f32; 4],
    pub steps_per_unit: f32,
}

impl Lattice {
    pub fn over(region: Aabb) -> Self {
        let half = (region.size().max_element() / 2.0).max(1.0);
        Self { middle: region.centre().extend(0.0).into(), steps_per_unit: REACH / half }
    }

    #[inline(always)]
    pub fn position<S: Simd>(&self, simd: S, point: Vec3) -> f32x4<S> {
        (lanes(simd, point) - f32x4::load_array(simd, self.middle)) * self.steps_per_unit
    }

    #[inline(always)]
    pub fn corners<S: Simd>(&self, simd: S, bounds: &Aabb) -> [f32x4<S>; 2] {
        [self.position(simd, bounds.min), self.position(simd, bounds.max)]
    }
}

/// The whole steps round a box, as far as the lattice reaches.
#[inline(always)]
pub fn rounded_out<S: Simd>([low, high]: [f32x4<S>; 2]) -> [i32x4<S>; 2] {
    let low = (low - 1.0).max_precise(-LAST_STEP).min(LAST_STEP);
    let high = (high + 1.0).max_precise(-LAST_STEP).min(LAST_STEP);
    [low.to_int(), high.to_int()]
}

/// The low sides, the high sides inverted, and half of a number after each. So a union is one
/// instruction.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Cuboid(pub [i16; 8]);

impl Cuboid {
    pub const EMPTY: Self = Self([i16::MAX; 8]);

    #[inline(always)]
    pub fn new<S: Simd>([low, high]: [i32x4<S>; 2], number: u32) -> Self {
        let mut lanes = low.narrow(!high).to_array();
        [lanes[3], lanes[7]] = [number as i16, (number >> 16) as i16];
        Self(lanes)
    }

    #[inline(always)]
    pub fn span<S: Simd>(self, simd: S) -> [i32x4<S>; 2] {
        let (low, high) = fearless_simd::i16x8::load_array(simd, self.0).widen();
        [low, !high]
    }

    #[inline(always)]
    pub fn corners<S: Simd>(self, simd: S) -> [f32x4<S>; 2] {
        let [low, high] = self.span(simd);
        [low.to_float(), high.to_float()]
    }

    /// Its number means nothing.
    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|lane| self.0[lane].min(other.0[lane])))
    }

    #[inline(always)]
    pub fn number(&self) -> u32 {
        u32::from(self.0[3].cast_unsigned()) | u32::from(self.0[7].cast_unsigned()) << 16
    }

    #[inline(always)]
    pub fn low(&self, axis: usize) -> i16 {
        self.0[axis]
    }

    #[inline(always)]
    pub fn high(&self, axis: usize) -> i16 {
        !self.0[axis + 4]
    }

    #[inline(always)]
    pub fn twice_middle(&self, axis: usize) -> i32 {
        i32::from(self.low(axis)) + i32::from(self.high(axis))
    }

    #[inline(always)]
    pub fn size(&self) -> IVec3 {
        let along = |axis| i32::from(self.high(axis)) - i32::from(self.low(axis));
        IVec3::new(along(0), along(1), along(2))
    }

    /// Half that of its surface.
    #[inline(always)]
    pub fn area(&self) -> f32 {
        let Vec3 { x, y, z } = self.size().as_vec3();
        x * y + (x + y) * z
    }
}
