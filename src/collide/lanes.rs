//! Four vectors in SIMD lanes: a quad's corners or edges at once. Each operation keeps the order of
//! its scalar twin, and so gives the same bits.

use std::ops::Sub;

use fearless_simd::{f32x4, mask32x4, prelude::*};
use glam::Vec3;

use super::Aabb;

#[derive(Clone, Copy)]
pub struct Vec3x4<S: Simd>([f32x4<S>; 3]);

impl<S: Simd> Vec3x4<S> {
    #[inline(always)]
    pub fn new(simd: S, [a, b, c, d]: [Vec3; 4]) -> Self {
        Self([
            [a.x, b.x, c.x, d.x].simd_into(simd),
            [a.y, b.y, c.y, d.y].simd_into(simd),
            [a.z, b.z, c.z, d.z].simd_into(simd),
        ])
    }

    #[inline(always)]
    pub fn splat(simd: S, Vec3 { x, y, z }: Vec3) -> Self {
        Self([x.simd_into(simd), y.simd_into(simd), z.simd_into(simd)])
    }

    /// Each lane gets the next one's vector.
    #[inline(always)]
    pub fn rotated(self) -> Self {
        let [x, y, z] = self.0;
        Self([x.slide::<1>(x), y.slide::<1>(y), z.slide::<1>(z)])
    }

    #[inline(always)]
    pub fn dot(self, Self([x, y, z]): Self) -> f32x4<S> {
        self.0[0] * x + self.0[1] * y + self.0[2] * z
    }

    #[inline(always)]
    pub fn cross(self, Self([u, v, w]): Self) -> Self {
        let [x, y, z] = self.0;
        Self([y * w - v * z, z * u - w * x, x * v - u * y])
    }

    /// As [`super::nearest_on_segment`].
    #[inline(always)]
    pub fn nearest_on_segment(self, start: Self, span: Self) -> Self {
        let along = (self - start).dot(span);
        let fraction = (along / span.dot(span)).min(1.0);
        start.advanced(span, along.simd_gt(0.0).select(fraction, f32x4::splat(along.simd, 0.0)))
    }

    #[inline(always)]
    pub fn advanced(self, Self([u, v, w]): Self, fraction: f32x4<S>) -> Self {
        let [x, y, z] = self.0;
        Self([x + u * fraction, y + v * fraction, z + w * fraction])
    }

    #[inline(always)]
    pub fn is_within(self, distance: f32, other: Self) -> mask32x4<S> {
        (self - other).dot(self - other).simd_lt(distance * distance)
    }

    /// In the lanes of the mask it is itself, and in the rest the other.
    #[inline(always)]
    pub fn where_else(self, mask: mask32x4<S>, Self([u, v, w]): Self) -> Self {
        let [x, y, z] = self.0;
        Self([mask.select(x, u), mask.select(y, v), mask.select(z, w)])
    }

    /// That of the lowest lane that has its bit set.
    #[inline(always)]
    pub fn first_of(self, lanes: u64) -> Option<Vec3> {
        let ([x, y, z], lane) = (self.0, lanes.trailing_zeros() as usize);
        if lane < 4 { Some(Vec3::new(x[lane], y[lane], z[lane])) } else { None }
    }

    /// A bit for each lane in which the box between the two points overlaps `bounds`.
    #[inline(always)]
    pub fn spans_overlap(self, Self([u, v, w]): Self, Aabb { min, max }: &Aabb) -> u64 {
        let [x, y, z] = self.0;
        let from_below =
            x.min(u).simd_le(max.x) & y.min(v).simd_le(max.y) & z.min(w).simd_le(max.z);
        let from_above =
            x.max(u).simd_ge(min.x) & y.max(v).simd_ge(min.y) & z.max(w).simd_ge(min.z);
        (from_below & from_above).to_bitmask()
    }
}

impl<S: Simd> Sub for Vec3x4<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, Self([u, v, w]): Self) -> Self {
        let [x, y, z] = self.0;
        Self([x - u, y - v, z - w])
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use strum::VariantArray;

    use super::*;
    use crate::{
        collide::{
            nearest_on_segment,
            simd::{Instructions, with_simd},
        },
        testing::seeded,
    };

    fn vector() -> impl Strategy<Value = Vec3> {
        prop_oneof![9 => any::<[i16; 3]>().prop_map(|v| Vec3::from(v.map(f32::from)) / 77.0), 1 => Just(Vec3::ZERO)]
    }

    fn compare<S: Simd>(simd: S, points: [Vec3; 4], a: Vec3, b: Vec3) {
        let (lanes, bounds) = (Vec3x4::new(simd, points), Aabb::at(b).grown(200.0));
        let triple =
            (lanes - Vec3x4::splat(simd, a)).cross(lanes.rotated()).dot(Vec3x4::splat(simd, b));
        for (lane, point) in points.into_iter().enumerate() {
            assert_eq!(triple[lane], (point - a).cross(points[(lane + 1) % 4]).dot(b));
            let nearest = lanes.nearest_on_segment(Vec3x4::splat(simd, a), Vec3x4::splat(simd, b));
            assert_eq!(nearest.first_of(1 << lane), Some(nearest_on_segment(a, b, point)));
            let overlaps = lanes.spans_overlap(Vec3x4::splat(simd, a), &bounds) >> lane & 1 == 1;
            assert_eq!(overlaps, bounds.overlaps(&Aabb::between(point, a)));
        }
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn each_lane_equals_its_scalar_twin(points in prop::array::uniform4(vector()), a in vector(), b in vector()) {
            for instructions in Instructions::VARIANTS {
                with_simd!(instructions.level(), simd => compare(simd, points, a, b));
            }
        }
    }
}
