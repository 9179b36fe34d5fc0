//! The level's quads with their index. Immutable, so any number of threads can query it.

use glam::Vec3;

use super::{Aabb, Quad, grid::Grid, quad::PLANE_SLACK};

/// Covers rounding in the grid's own arithmetic, in units.
const INDEX_MARGIN: f32 = 0.05;

pub struct QuadSet {
    quads: Vec<Quad>,
    grid: Grid,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    pub quad: u32,
    pub fraction: f32,
    pub point: Vec3,
    /// Faces the start of the ray.
    pub normal: Vec3,
}

impl QuadSet {
    /// Queries find only the quads for which `indexed` holds (QU-1).
    pub fn new(quads: Vec<Quad>, indexed: impl Fn(usize) -> bool) -> Self {
        let mut boxes = Vec::with_capacity(quads.len());
        boxes.extend(
            (0..)
                .zip(&quads)
                .filter(|&(index, _)| indexed(index as usize))
                .map(|(index, quad)| (index, Self::indexed_bounds(quad))),
        );
        Self { grid: Grid::new(&boxes), quads }
    }

    /// No query meets a quad outside this box.
    pub fn indexed_bounds(quad: &Quad) -> Aabb {
        quad.bounds.grown(PLANE_SLACK + INDEX_MARGIN)
    }

    pub fn all(&self) -> &[Quad] {
        &self.quads
    }

    /// Visits every quad whose box overlaps `bounds`, and some nearby, in no particular order.
    #[inline]
    pub fn near(&self, bounds: &Aabb, mut visit: impl FnMut(u32, &Quad)) {
        self.grid.overlapping(bounds, |index| visit(index, &self[index]));
    }

    /// The first `solid` quad on a segment; the lower index wins a tie.
    #[inline]
    pub fn cast(&self, from: Vec3, to: Vec3, solid: impl Fn(u32, &Quad) -> bool) -> Option<RayHit> {
        let span = to - from;
        let mut nearest = (1.0, u32::MAX);
        self.grid.along(from, span, |index, [enters, leaves]| {
            let quad @ Quad { plane, .. } = &self[index];
            let start = plane.distance(from);
            let end = plane.distance(from + span);
            // A crossing outside this cell is met in the cell where it is.
            let crossing = start / (start - end);
            if (crossing >= enters) & (crossing <= leaves) & (crossing <= nearest.0)
                && solid(index, quad)
                && let Some(fraction) = quad.cast(from, span)
                && (fraction, index) < nearest
            {
                nearest = (fraction, index);
            }
            nearest.0
        });
        let (fraction, quad) = nearest;
        let normal = self.quads.get(quad as usize)?.plane.normal;
        let normal = if normal.dot(span) > 0.0 { -normal } else { normal };
        Some(RayHit { quad, fraction, point: from + span * fraction, normal })
    }
}

impl std::ops::Index<u32> for QuadSet {
    type Output = Quad;

    fn index(&self, index: u32) -> &Quad {
        &self.quads[index as usize]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{
        collide::{QuadFlags, Sphere},
        testing::seeded,
    };

    /// Whole numbers half the time, so that things land exactly on cell walls and on each other.
    fn vector(reach: f32) -> impl Strategy<Value = Vec3> {
        ([-reach..reach, -reach..reach, -reach..reach], 0..6).prop_map(|(v, style)| match style {
            0 | 1 => (Vec3::from(v) / 12.0).round() * 12.0,
            2 => Vec3::from(v).round() * Vec3::X,
            _ => Vec3::from(v),
        })
    }

    fn quad() -> impl Strategy<Value = Quad> {
        let size = prop_oneof![9 => Just(1.0), 1 => Just(25.0)];
        (vector(120.0), vector(30.0), vector(30.0), size, 0..3).prop_map(|(p, u, v, size, kind)| {
            let (u, v) = (u * size, v * size);
            match kind {
                0 => Quad::from_corners([p, p + u, p + v, p + v], QuadFlags::Triangle),
                1 => Quad::from_corners([p, p + u, p + u + v, p + v], QuadFlags::TwoSided),
                _ => Quad::from_corners([p, p + u, p + u + v, p + v], QuadFlags::empty()),
            }
        })
    }

    proptest! {
        #![proptest_config(seeded(48))]

        #[test]
        fn the_index_agrees_with_brute_force(
            quads in prop::collection::vec(quad(), 0..400),
            queries in prop::collection::vec((vector(200.0), vector(150.0), 0.5_f32..20.0), 100),
        ) {
            let listed = |index: usize| !index.is_multiple_of(7);
            let set = QuadSet::new(quads.clone(), listed);
            let every = || (0_u32..).zip(&quads).filter(|&(index, _)| listed(index as usize));
            for (from, span, radius) in queries {
                let to = from + span;
                let first = every()
                    .filter_map(|(index, quad)| Some((quad.cast(from, to - from)?, index)))
                    .reduce(|a, b| if b < a { b } else { a });
                let found = set.cast(from, to, |_, _| true).map(|hit| (hit.fraction, hit.quad));
                prop_assert_eq!(found, first);

                let (sphere, motion) = (Sphere { centre: from, radius }, span / 8.0);
                let touched = |quad: &Quad| quad.sweep(sphere, motion, 0.001).is_some();
                let expected: Vec<u32> = every().filter(|q| touched(q.1)).map(|q| q.0).collect();
                let mut found = Vec::new();
                set.near(&sphere.bounds().swept(motion), |index, quad| {
                    found.extend(touched(quad).then_some(index));
                });
                found.sort_unstable();
                prop_assert_eq!(found, expected);
            }
        }
    }
}
