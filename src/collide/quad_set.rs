//! The level's quads with their index. Immutable, so any number of threads can query it.

use glam::Vec3;

use super::{
    Aabb, Capsule, Quad, QuadFlags, Sphere, Vicinity, huge_pages, index::Index, quad::PLANE_SLACK,
    simd::with_simd,
};

/// Covers rounding in the index's own arithmetic, in units.
const INDEX_MARGIN: f32 = 0.05;
/// From the origin, in units: four times as far as Oni's world reaches.
const FAR: f32 = 16_384.0;

pub struct QuadSet {
    quads: Vec<Quad>,
    /// One for the quads near the world, and then one for any others, which would make the first coarse.
    indices: Vec<Index>,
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
        let listed = (0..).zip(&quads).filter(|&(index, _)| indexed(index as usize));
        let boxes = listed.map(|(index, quad)| (index, Self::indexed_bounds(quad)));
        let is_far = |bounds: &Aabb| (-bounds.min).max(bounds.max).max_element() > FAR;
        let (mut near, mut far) = (huge_pages::vec_with_capacity(quads.len()), Vec::new());
        boxes.for_each(|item| if is_far(&item.1) { far.push(item) } else { near.push(item) });
        let parts = [near, far].into_iter().filter(|part| !part.is_empty());
        Self {
            indices: parts.map(|part| with_simd!(simd => Index::new(simd, &part))).collect(),
            quads,
        }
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
        self.numbers_near(bounds, &mut |numbers| {
            numbers.iter().for_each(|&index| visit(index, &self[index]))
        });
    }

    /// One copy of the search serves every caller.
    fn numbers_near(&self, bounds: &Aabb, visit: &mut dyn FnMut(&[u32])) {
        with_simd!(simd => for index in &self.indices { index.overlapping(simd, bounds, &mut *visit); });
    }

    /// Visits each quad that a moving sphere touches, with the point (QU-3).
    #[inline]
    pub fn sweep(
        &self,
        sphere: Sphere,
        motion: Vec3,
        edge_margin: f32,
        mut visit: impl FnMut(u32, Vec3),
    ) {
        let bounds = sphere.bounds().swept(motion);
        with_simd!(simd => for index in &self.indices {
            index.overlapping(simd, &bounds, #[inline(always)] |numbers| for &number in numbers {
                if let Some(point) = self[number].sweep_in(simd, sphere, motion, edge_margin) {
                    visit(number, point);
                }
            });
        });
    }

    /// The first `solid` quad on a segment; the lower index wins a tie.
    #[inline]
    pub fn cast(&self, from: Vec3, to: Vec3, solid: impl Fn(u32, &Quad) -> bool) -> Option<RayHit> {
        self.first_hit(from, to - from, &solid).hit(self)
    }

    /// As [`Self::cast`], among the quads of a vicinity that covers the segment.
    #[inline]
    pub fn cast_among(
        &self,
        vicinity: &Vicinity,
        from: Vec3,
        to: Vec3,
        solid: impl Fn(u32, &Quad) -> bool,
    ) -> Option<RayHit> {
        let mut first = First::on(from, to - from);
        vicinity.touching(
            &Capsule { ends: [from, to], radius: 0.0 },
            QuadFlags::empty(),
            |index| {
                first.offer(index, self[index].cast(from, first.span), || {
                    solid(index, &self[index])
                });
            },
        );
        first.hit(self)
    }

    fn first_hit(&self, from: Vec3, span: Vec3, solid: &dyn Fn(u32, &Quad) -> bool) -> First {
        let mut first = First::on(from, span);
        with_simd!(simd => for index in &self.indices {
            index.along(simd, from, span, #[inline(always)] |number| {
                let quad = &self[number];
                first.offer(number, quad.cast_in(simd, from, span), || solid(number, quad));
                first.fraction
            });
        });
        first
    }
}

/// The first quad so far on a segment.
struct First {
    from: Vec3,
    span: Vec3,
    fraction: f32,
    quad: u32,
}

impl First {
    #[inline(always)]
    fn on(from: Vec3, span: Vec3) -> Self {
        Self { from, span, fraction: 1.0, quad: u32::MAX }
    }

    #[inline(always)]
    fn offer(&mut self, quad: u32, met_at: Option<f32>, is_solid: impl FnOnce() -> bool) {
        if let Some(fraction) = met_at
            && (fraction, quad) < (self.fraction, self.quad)
            && is_solid()
        {
            (self.fraction, self.quad) = (fraction, quad);
        }
    }

    #[inline(always)]
    fn hit(self, quads: &QuadSet) -> Option<RayHit> {
        let Self { from, span, fraction, quad } = self;
        let normal = quads.all().get(quad as usize)?.plane.normal;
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
    use crate::testing::seeded;

    /// Whole numbers half the time, so that things land exactly on cell walls and on each other.
    fn vector(reach: f32) -> impl Strategy<Value = Vec3> {
        ([-reach..reach, -reach..reach, -reach..reach], 0..6).prop_map(|(v, style)| match style {
            0 | 1 => (Vec3::from(v) / 12.0).round() * 12.0,
            2 => Vec3::from(v).round() * Vec3::X,
            _ => Vec3::from(v),
        })
    }

    fn quad() -> impl Strategy<Value = Quad> {
        let size = prop_oneof![30 => Just(1.0), 1 => Just(25.0), 1 => Just(900.0)];
        (vector(120.0), vector(30.0), vector(30.0), size, 0..3).prop_map(|(p, u, v, size, kind)| {
            let (u, v) = (u * size, v * size);
            match kind {
                0 => Quad::from_corners([p, p + u, p + v, p + v], QuadFlags::Triangle),
                1 => Quad::from_corners([p, p + u, p + u + v, p + v], QuadFlags::TwoSided),
                _ => Quad::from_corners([p, p + u, p + u + v, p + v], QuadFlags::empty()),
            }
        })
    }

    #[test]
    fn quads_that_no_cut_can_part_are_all_found() {
        let square = |side: f32| {
            [Vec3::ZERO, Vec3::Z, Vec3::X + Vec3::Z, Vec3::X]
                .map(|corner| (corner - 0.5).with_y(0.0) * side)
        };
        let sides = (0..20_000).map(|number| 4.0 + (number % 900) as f32);
        let set = QuadSet::new(
            sides.map(|side| Quad::from_corners(square(side), QuadFlags::empty())).collect(),
            |_| true,
        );
        let mut found = Vec::new();
        set.near(&Aabb::at(Vec3::ZERO).grown(500.0), |index, _| found.push(index));
        found.sort_unstable();
        assert!(found.into_iter().eq(0..20_000));
        for wanted in [0, 9_999, 19_999] {
            assert_eq!(
                set.cast(Vec3::ONE, Vec3::NEG_ONE, |index, _| index == wanted).unwrap().quad,
                wanted
            );
        }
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
                    set.sweep(sphere, motion, 0.001, |index, _| found.push(index));
    found.sort_unstable();
    prop_assert_eq!(&found, &expected);

    let mut vicinity = Vicinity::default();
    vicinity.fill(&set, Aabb::between(from, to).grown(radius));
    let among = set.cast_among(&vicinity, from, to, |_, _| true);
    prop_assert_eq!(among.map(|hit| (hit.fraction, hit.quad)), first);
    found.clear();
    let capsule = Capsule { ends: [from, from + motion], radius };
    vicinity.touching(&capsule, QuadFlags::empty(), |index| found.extend(touched(&set[index]).then_some(index)));
    found.sort_unstable();
    prop_assert_eq!(found, expected);
                }
            }
        }
}
