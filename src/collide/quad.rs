//! One quad of the level, and the two tests against it: a moving sphere and a segment.

use bitflags::bitflags;
use fearless_simd::prelude::*;
use glam::Vec3;

use super::{Aabb, Sphere, lanes::Vec3x4, simd::with_simd};

/// QU-3: how far past its radius a sphere reaches for a quad's box, in units.
const BOX_MARGIN: f32 = 0.001;
/// How far outside its box a segment may cross a quad, in units. OniSplit rounds normals, so a
/// quad's stored plane can miss its own corners.
pub const PLANE_SLACK: f32 = 0.25;

bitflags! {
    /// Named as in OniSplit's XML.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct QuadFlags: u32 {
        const DoorFrame = 1;
        const Ghost = 2;
        const StairsUp = 4;
        const StairsDown = 8;
        const Stairs = 0x10;
        const Triangle = 0x40;
        const Transparent = 0x80;
        const TwoSided = 0x200;
        const NoCollision = 0x800;
        const Invisible = 0x2000;
        const NoObjectCollision = 0x4000;
        const NoCharacterCollision = 0x8000;
        const NoOcclusion = 0x1_0000;
        const Danger = 0x2_0000;
        const Horizontal = 0x8_0000;
        const Vertical = 0x10_0000;
        const GridIgnore = 0x40_0000;
        const NoDecals = 0x80_0000;
        const Furniture = 0x100_0000;
        const SoundTransparent = 0x800_0000;
        const Impassable = 0x1000_0000;
    }
}

impl QuadFlags {
    /// QU-1: the quads that a character's walls skip.
    pub const CHARACTER_MASK: Self = Self::NoCollision.union(Self::NoCharacterCollision);
    /// QU-1: the quads that the floor probe skips.
    pub const FLOOR_MASK: Self = Self::CHARACTER_MASK.union(Self::Vertical);
    /// QU-1: the quads that objects, items and (UN-13) particles skip.
    pub const OBJECT_MASK: Self = Self::NoCollision.union(Self::NoObjectCollision);
    /// Markers for the AI, which are never drawn although they lack the Invisible flag.
    pub const PORTALS: Self =
        Self::DoorFrame.union(Self::Ghost).union(Self::StairsUp).union(Self::StairsDown);
    pub const UNDRAWN: Self = Self::PORTALS.union(Self::Invisible);

    /// QU-2.
    pub fn collides_on_both_sides(self) -> bool {
        self.intersects(Self::TwoSided.union(Self::Transparent))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    pub normal: Vec3,
    pub offset: f32,
}

impl Plane {
    pub fn distance(&self, point: Vec3) -> f32 {
        self.normal.dot(point) + self.offset
    }

    /// The same plane, with its front toward `direction`.
    pub fn facing(self, direction: Vec3) -> Self {
        if self.normal.dot(direction) < 0.0 {
            Self { normal: -self.normal, offset: -self.offset }
        } else {
            self
        }
    }
}

#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub struct Quad {
    /// As the file stores it, even where that misses the corners.
    pub plane: Plane,
    /// A triangle repeats its third corner.
    pub corners: [Vec3; 4],
    pub bounds: Aabb,
    pub flags: QuadFlags,
}

impl Quad {
    /// A quad whose plane and box come from its counter-clockwise corners.
    pub fn from_corners(corners: [Vec3; 4], flags: QuadFlags) -> Self {
        let [a, b, c, d] = corners;
        let normal = (c - a).cross(d - b).normalize_or_zero();
        let plane = Plane { normal, offset: -normal.dot(a) };
        Self { plane, bounds: Aabb::around(corners), flags, corners }
    }

    /// With the flag, Vertical or Horizontal, that its slope calls for.
    pub fn wall_or_floor(corners: [Vec3; 4]) -> Self {
        let quad = Self::from_corners(corners, QuadFlags::Horizontal);
        let is_wall = quad.plane.normal.y.abs() < 0.342;
        Self { flags: if is_wall { QuadFlags::Vertical } else { quad.flags }, ..quad }
    }

    /// QU-2: the normal of each side that collides, the front first.
    #[inline]
    pub fn solid_sides(&self) -> impl Iterator<Item = Vec3> + use<> {
        let count = if self.flags.collides_on_both_sides() { 2 } else { 1 };
        [self.plane.normal, -self.plane.normal].into_iter().take(count)
    }

    pub fn edges(&self) -> [(Vec3, Vec3); 4] {
        let [a, b, c, d] = self.corners;
        [(a, b), (b, c), (c, d), (d, a)]
    }

    pub fn centre(&self) -> Vec3 {
        self.corners.iter().sum::<Vec3>() / 4.0
    }

    /// Whether a point of the plane is within the outline, whichever way the corners wind.
    pub fn encloses(&self, point: Vec3) -> bool {
        with_simd!(simd => self.encloses_in(simd, point))
    }

    #[inline(always)]
    pub fn encloses_in<S: Simd>(&self, simd: S, point: Vec3) -> bool {
        let starts = Vec3x4::new(simd, self.corners);
        let sides = (starts.rotated() - starts)
            .cross(Vec3x4::splat(simd, point) - starts)
            .dot(Vec3x4::splat(simd, self.plane.normal));
        sides.simd_gt(0.0).any_true() != sides.simd_lt(0.0).any_true()
    }

    /// Whether a sphere is more than `depth` into its face, rather than leaning on an edge.
    pub fn embeds(&self, sphere: Sphere, depth: f32) -> bool {
        let height = self.plane.distance(sphere.centre);
        height.abs() < sphere.radius - depth
            && self.encloses(sphere.centre - self.plane.normal * height)
    }

    /// QU-3: the contact point of a moving sphere. A corner or an edge must be nearer than the
    /// radius by `edge_margin` (UN-15).
    pub fn sweep(&self, sphere: Sphere, motion: Vec3, edge_margin: f32) -> Option<Vec3> {
        with_simd!(simd => self.sweep_in(simd, sphere, motion, edge_margin))
    }

    #[inline(always)]
    pub fn sweep_in<S: Simd>(
        &self,
        simd: S,
        sphere: Sphere,
        motion: Vec3,
        edge_margin: f32,
    ) -> Option<Vec3> {
        let Sphere { centre: start, radius } = sphere;
        let end = start + motion;
        let heights = [self.plane.distance(start), self.plane.distance(end)];
        let clear_of_plane = (heights[0] > radius && heights[1] > radius)
            || (heights[0] < -radius && heights[1] < -radius);
        if clear_of_plane
            || !self.bounds.grown(radius + BOX_MARGIN).overlaps(&Aabb::between(start, end))
        {
            return None;
        }

        for (centre, height) in [(start, heights[0]), (end, heights[1])] {
            let projection = centre - self.plane.normal * height;
            if height.abs() <= radius && self.encloses_in(simd, projection) {
                return Some(projection);
            }
        }
        let reach = (radius - edge_margin).max(0.0);
        match self.sweep_outline(simd, start, motion, reach) {
            None => Some(self.crossing(simd, start, motion, heights)?.1),
            point => point,
        }
    }

    /// QU-3, cases 3 and 4.
    #[inline(always)]
    fn sweep_outline<S: Simd>(
        &self,
        simd: S,
        start: Vec3,
        motion: Vec3,
        reach: f32,
    ) -> Option<Vec3> {
        let (end, corners) = (start + motion, Vec3x4::new(simd, self.corners));
        let (from, path) = (Vec3x4::splat(simd, start), Vec3x4::splat(simd, motion));
        let near_corners = corners.is_within(reach, corners.nearest_on_segment(from, path));
        if near_corners.any_true() {
            return corners.first_of(near_corners.to_bitmask());
        }
        let near_edges =
            corners.spans_overlap(corners.rotated(), &Aabb::between(start, end).grown(reach));
        if near_edges == 0 {
            return None;
        }

        let (to, edges) = (Vec3x4::splat(simd, end), corners.rotated() - corners);
        let by_start = from.nearest_on_segment(corners, edges);
        let by_end = to.nearest_on_segment(corners, edges);
        // Where each edge is nearest to the line of the move. It is not finite if they are parallel.
        let across = edges.cross(path);
        let along = (from - corners).cross(path).dot(across) / across.dot(across);
        let by_path = corners.advanced(edges, along.max(0.0).min(1.0));

        let (at_start, at_end) = (by_start.is_within(reach, from), by_end.is_within(reach, to));
        let on_the_way =
            along.is_finite() & by_path.is_within(reach, by_path.nearest_on_segment(from, path));
        let points = by_start.where_else(at_start, by_end.where_else(at_end, by_path));
        points.first_of((at_start | at_end | on_the_way).to_bitmask() & near_edges)
    }

    /// QU-4: how far along `span` a point meets the quad, as a fraction. QU-2 decides whether it
    /// can do so from behind.
    pub fn cast(&self, from: Vec3, span: Vec3) -> Option<f32> {
        with_simd!(simd => self.cast_in(simd, from, span))
    }

    #[inline(always)]
    pub fn cast_in<S: Simd>(&self, simd: S, from: Vec3, span: Vec3) -> Option<f32> {
        let heights = [self.plane.distance(from), self.plane.distance(from + span)];
        if heights[0] < heights[1] && !self.flags.collides_on_both_sides() {
            return None;
        }
        let (fraction, point) = self.crossing(simd, from, span, heights)?;
        self.bounds.grown(PLANE_SLACK).contains(point).then_some(fraction)
    }

    #[inline(always)]
    fn crossing<S: Simd>(
        &self,
        simd: S,
        from: Vec3,
        span: Vec3,
        [start, end]: [f32; 2],
    ) -> Option<(f32, Vec3)> {
        if (start > 0.0 && end > 0.0) || (start < 0.0 && end < 0.0) || start == end {
            return None;
        }
        let fraction = start / (start - end);
        let point = from + span * fraction;
        self.encloses_in(simd, point).then_some((fraction, point))
    }
}
