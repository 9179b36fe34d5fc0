//! Clipping a quad to an upright square column, as the floor probe does (CH-4).

use glam::{Vec3, Vec3Swizzles};

/// Each of the four cuts can add a corner, or two if the quad is not convex.
const MAX_CORNERS: usize = 12;

#[derive(Clone, Copy)]
pub struct Polygon {
    corners: [Vec3; MAX_CORNERS],
    count: usize,
}

impl Polygon {
    const EMPTY: Self = Self { corners: [Vec3::ZERO; MAX_CORNERS], count: 0 };

    /// The part of a quad strictly within `half_side` of `centre` along both x and z.
    pub fn clipped_to_square(quad: &[Vec3; 4], centre: Vec3, half_side: f32) -> Self {
        let mut polygon = Self::EMPTY;
        for &corner in quad {
            polygon.push(corner);
        }
        polygon
            .keep(|p| p.x - (centre.x - half_side))
            .keep(|p| (centre.x + half_side) - p.x)
            .keep(|p| p.z - (centre.z - half_side))
            .keep(|p| (centre.z + half_side) - p.z)
    }

    pub fn corners(&self) -> &[Vec3] {
        &self.corners[..self.count]
    }

    pub fn edges(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        let corners = self.corners();
        corners.last().into_iter().chain(corners).copied().zip(corners.iter().copied())
    }

    fn push(&mut self, corner: Vec3) {
        if let Some(slot) = self.corners.get_mut(self.count) {
            *slot = corner;
            self.count += 1;
        }
    }

    /// The part where `depth` is positive.
    #[inline]
    fn keep(&self, depth: impl Fn(Vec3) -> f32) -> Self {
        let mut kept = Self::EMPTY;
        for (a, b) in self.edges() {
            let depth_a = depth(a);
            let depth_b = depth(b);
            if (depth_a > 0.0) != (depth_b > 0.0) {
                kept.push(a + (b - a) * (depth_a / (depth_a - depth_b)));
            }
            if depth_b > 0.0 {
                kept.push(b);
            }
        }
        kept
    }
}

/// Whether a point is strictly inside an outline, seen from above.
#[inline]
pub fn surrounds(&[a, b, c, d]: &[Vec3; 4], point: Vec3) -> bool {
    let side = |from: Vec3, to: Vec3| (to - from).xz().perp_dot((point - from).xz());
    // A triangle's third edge has no length.
    let (first, second, third, last) = (side(a, b), side(b, c), side(c, d), side(d, a));
    ((first > 0.0) & (second > 0.0) & (third >= 0.0) & (last > 0.0))
        | ((first < 0.0) & (second < 0.0) & (third <= 0.0) & (last < 0.0))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn an_outline_that_surrounds_the_feet_is_never_clipped_away(places in any::<[[i8; 2]; 4]>(), is_triangle: bool, scale in 0.001_f32..30.0) {
            let mut corners = places.map(|[x, z]| Vec3::new(x.into(), 1.0, z.into()) * scale);
            if is_triangle { corners[3] = corners[2]; }
            let clipped = Polygon::clipped_to_square(&corners, Vec3::ZERO, 1.5);
            prop_assert!(!surrounds(&corners, Vec3::ZERO) || clipped.corners().len() >= 3);
            prop_assert!(clipped.corners().iter().all(|corner| corner.y == scale));
        }
    }
}
