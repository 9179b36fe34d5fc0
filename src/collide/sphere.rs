//! Spheres, and the trees of them that Oni moves.

use glam::Vec3;

use super::{Aabb, Touch, nearest_on_segment};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sphere {
    pub centre: Vec3,
    pub radius: f32,
}

impl Sphere {
    pub fn bounds(&self) -> Aabb {
        Aabb::at(self.centre).grown(self.radius)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let reach = self.radius + other.radius;
        self.centre.distance_squared(other.centre) < reach * reach
    }

    /// BO-4. Between the ends of the move only the other sphere's radius counts.
    pub fn meets(&self, motion: Vec3, other: &Self) -> bool {
        let passes = || {
            let nearest = nearest_on_segment(self.centre, motion, other.centre);
            nearest.distance_squared(other.centre) < other.radius * other.radius
        };
        self.overlaps(other)
            || Self { centre: self.centre + motion, ..*self }.overlaps(other)
            || passes()
    }

    /// The fraction of `span` at which a point from `from` is first inside.
    pub fn cast(&self, from: Vec3, span: Vec3) -> Option<f32> {
        let offset = from - self.centre;
        let outside = offset.length_squared() - self.radius * self.radius;
        if outside <= 0.0 {
            return Some(0.0);
        }
        let closing = -offset.dot(span);
        let length_squared = span.length_squared();
        let fraction =
            (closing - (closing * closing - length_squared * outside).sqrt()) / length_squared;
        (0.0..=1.0).contains(&fraction).then_some(fraction)
    }
}

/// All that is within a radius of a segment.
#[derive(Clone, Copy, Debug)]
pub struct Capsule {
    pub ends: [Vec3; 2],
    pub radius: f32,
}

impl Capsule {
    #[inline]
    pub fn bounds(&self) -> Aabb {
        Aabb::between(self.ends[0], self.ends[1]).grown(self.radius)
    }

    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        Self { radius: self.radius + margin, ..self }
    }
}

/// A root sphere, alone or holding two middle spheres that hold two leaves each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SphereTree {
    pub root: Sphere,
    column: Option<Column>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Column {
    first_leaf: Vec3,
    /// From one leaf to the next.
    spacing: Vec3,
    leaf_radius: f32,
    middle_radius: f32,
}

impl SphereTree {
    pub fn single(centre: Vec3, radius: f32) -> Self {
        Self { root: Sphere { centre, radius }, column: None }
    }

    /// CH-1: four leaves that fill `length` from `base` along the unit vector `axis`.
    pub fn column(base: Vec3, axis: Vec3, length: f32, leaf_radius: f32) -> Self {
        let gap = (length - 2.0 * leaf_radius).max(0.0) / 3.0;
        Self {
            root: Sphere { centre: base + axis * (length / 2.0), radius: length / 2.0 },
            column: Some(Column {
                first_leaf: base + axis * leaf_radius,
                spacing: axis * gap,
                leaf_radius,
                // UN-6: just large enough to hold its two leaves.
                middle_radius: leaf_radius + gap / 2.0,
            }),
        }
    }

    pub fn translated(&self, offset: Vec3) -> Self {
        Self {
            root: Sphere { centre: self.root.centre + offset, ..self.root },
            column: self.column.map(|c| Column { first_leaf: c.first_leaf + offset, ..c }),
        }
    }

    /// The middle spheres, each with its two leaves.
    pub fn branches(&self) -> impl Iterator<Item = (Sphere, [Sphere; 2])> + use<> {
        self.column.into_iter().flat_map(|column| [0.0, 2.0].map(|first| column.branch(first)))
    }

    /// A lone root is its own leaf.
    pub fn leaves(&self) -> impl Iterator<Item = Sphere> + use<> {
        let lone = self.column.is_none().then_some(self.root);
        self.branches().flat_map(|(_, leaves)| leaves).chain(lone)
    }

    /// It holds every leaf.
    #[inline]
    pub fn capsule(&self) -> Capsule {
        match self.column {
            None => Capsule { ends: [self.root.centre; 2], radius: self.root.radius },
            Some(Column { first_leaf, spacing, leaf_radius, .. }) => {
                Capsule { ends: [first_leaf, first_leaf + spacing * 3.0], radius: leaf_radius }
            }
        }
    }

    /// Whether `test` holds all the way from the root, which it is known to hold for, to a leaf.
    #[inline(always)]
    pub fn confirms(&self, mut test: impl FnMut(Sphere) -> bool) -> bool {
        let Some(column) = self.column else { return true };
        for first in [0.0, 2.0] {
            let (middle, [lower, upper]) = column.branch(first);
            // One call, so that a large test is inlined once.
            for (part, is_leaf) in [(middle, false), (lower, true), (upper, true)] {
                match (test(part), is_leaf) {
                    (true, true) => return true,
                    (false, false) => break,
                    _ => {}
                }
            }
        }
        false
    }

    /// BO-4: leaves decide whether the trees meet, but the contact comes from the roots.
    pub fn meet(&self, motion: Vec3, other: &Self) -> Option<Touch> {
        let a = self.root;
        let b = other.root;
        if !a.meets(motion, &b) {
            return None;
        }
        let reaches_leaf = |leaf: Sphere| other.confirms(|theirs| leaf.meets(motion, &theirs));
        let met = match self.column {
            None => reaches_leaf(a),
            Some(_) => self.branches().any(|(middle, leaves)| {
                middle.meets(motion, &b)
                    && leaves.into_iter().any(|leaf| leaf.meets(motion, &b) && reaches_leaf(leaf))
            }),
        };
        met.then(|| {
            let normal = (a.centre - b.centre).normalize_or(Vec3::Y);
            let point = (b.centre + normal * b.radius).midpoint(a.centre - normal * a.radius);
            Touch { point, normal }
        })
    }
}

impl Column {
    #[inline]
    fn branch(&self, first: f32) -> (Sphere, [Sphere; 2]) {
        let at =
            |place: f32, radius| Sphere { centre: self.first_leaf + self.spacing * place, radius };
        let leaves = [at(first, self.leaf_radius), at(first + 1.0, self.leaf_radius)];
        (at(first + 0.5, self.middle_radius), leaves)
    }
}
