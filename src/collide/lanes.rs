//! Four vectors in SIMD lanes: a quad's corners or edges at once. Each operation keeps the order of
//! its scalar twin, and so gives the same bits.

use std::ops::Sub;

use glam::Vec3;
use wide::f32x4;

use super::Aabb;

#[derive(Clone, Copy)]
pub struct Vec3x4([f32x4; 3]);

impl Vec3x4 {
    #[inline(always)]
    pub fn new([a, b, c, d]: [Vec3; 4]) -> Self {
        Self([
            [a.x, b.x, c.x, d.x].into(),
            [a.y, b.y, c.y, d.y].into(),
            [a.z, b.z, c.z, d.z].into(),
        ])
    }

    #[inline(always)]
    pub fn splat(vector: Vec3) -> Self {
        Self::new([vector; 4])
    }

    #[inline(always)]
    fn by_axis(lanes: impl Fn(usize) -> f32x4) -> Self {
        Self([lanes(0), lanes(1), lanes(2)])
    }

    #[inline(always)]
    pub fn dot(self, Self([x, y, z]): Self) -> f32x4 {
        self.0[0] * x + self.0[1] * y + self.0[2] * z
    }

    #[inline(always)]
    pub fn cross(self, Self([u, v, w]): Self) -> Self {
        let [x, y, z] = self.0;
        Self([y * w - v * z, z * u - w * x, x * v - u * y])
    }

    /// As [`super::nearest_on_segment`].
    #[inline(always)]
    pub fn nearest_on_segment(self, start: Vec3, span: Vec3) -> Self {
        let along = (self - Self::splat(start)).dot(Self::splat(span));
        let fraction = (along / span.length_squared()).min(f32x4::ONE);
        let fraction = along.simd_gt(f32x4::ZERO) & fraction;
        Self::by_axis(|axis| fraction * span[axis] + start[axis])
    }

    /// A bit for each lane in which the box between the two points overlaps `bounds`.
    #[inline(always)]
    pub fn spans_overlap(self, ends: Self, bounds: &Aabb) -> u32 {
        let Self([x, y, z]) = Self::by_axis(|axis| {
            let a = self.0[axis];
            let b = ends.0[axis];
            a.fast_min(b).simd_le(f32x4::splat(bounds.max[axis]))
                & a.fast_max(b).simd_ge(f32x4::splat(bounds.min[axis]))
        });
        (x & y & z).to_bitmask()
    }
}

impl Sub for Vec3x4 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::by_axis(|axis| self.0[axis] - other.0[axis])
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{collide::nearest_on_segment, testing::seeded};

    fn vector() -> impl Strategy<Value = Vec3> {
        prop_oneof![9 => any::<[i16; 3]>().prop_map(|v| Vec3::from(v.map(f32::from)) / 77.0), 1 => Just(Vec3::ZERO)]
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn each_lane_equals_its_scalar_twin(points in prop::array::uniform4(vector()), a in vector(), b in vector()) {
            let (lanes, bounds) = (Vec3x4::new(points), Aabb::at(b).grown(200.0));
            let triple = (lanes - Vec3x4::splat(a)).cross(lanes).dot(Vec3x4::splat(b));
            for (lane, point) in points.into_iter().enumerate() {
                prop_assert_eq!(triple.to_array()[lane], (point - a).cross(point).dot(b));
                let nearest = lanes.nearest_on_segment(a, b).0.map(|axis| axis.to_array()[lane]);
                prop_assert_eq!(Vec3::from(nearest), nearest_on_segment(a, b, point));
                let overlaps = lanes.spans_overlap(Vec3x4::splat(a), &bounds) >> lane & 1 == 1;
                prop_assert_eq!(overlaps, bounds.overlaps(&Aabb::between(point, a)));
            }
        }
    }
}
