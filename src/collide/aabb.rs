//! World-aligned boxes.

use glam::{BVec3, Vec3};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    pub min: Vec3,
    pub max: Vec3,
}

impl Aabb {
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    pub fn at(point: Vec3) -> Self {
        Self { min: point, max: point }
    }

    pub fn between(a: Vec3, b: Vec3) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().map(Self::at).fold(Self::EMPTY, Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The box that holds this one before and after a move.
    pub fn swept(self, motion: Vec3) -> Self {
        self.union(Self { min: self.min + motion, max: self.max + motion })
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    pub fn contains(&self, point: Vec3) -> bool {
        self.overlaps(&Self::at(point))
    }

    pub fn centre(&self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }

    /// Bits 0, 1 and 2 of a corner's index pick its high x, y and z.
    pub fn corners(&self) -> [Vec3; 8] {
        std::array::from_fn(|i| {
            Vec3::select(BVec3::new(i & 1 != 0, i & 2 != 0, i & 4 != 0), self.max, self.min)
        })
    }

    /// Whether any part of the segment from `from` to `to` lies in the box.
    pub fn meets_segment(&self, from: Vec3, to: Vec3) -> bool {
        let span = to - from;
        let mut enter = 0.0_f32;
        let mut leave = 1.0_f32;
        for axis in (0..3).filter(|&axis| span[axis] != 0.0) {
            let [a, b] = [self.min, self.max].map(|side| (side - from)[axis] / span[axis]);
            enter = enter.max(a.min(b));
            leave = leave.min(a.max(b));
        }
        enter <= leave && self.overlaps(&Self::between(from, to))
    }
}
