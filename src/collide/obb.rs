//! An object's box, carried by its matrix.

use glam::{Affine3, Vec3};

use super::{Aabb, Sphere, SphereTree, Touch};

#[derive(Clone, Copy, Debug)]
pub struct Obb {
    pub centre: Vec3,
    /// Of unit length.
    pub axes: [Vec3; 3],
    pub half_size: Vec3,
}

impl Obb {
    pub fn new(local: &Aabb, matrix: &Affine3) -> Self {
        let columns = [matrix.matrix3.x_axis, matrix.matrix3.y_axis, matrix.matrix3.z_axis];
        Self {
            centre: matrix.transform_point3(local.centre()),
            axes: [0, 1, 2].map(|axis| columns[axis].normalize_or(Vec3::AXES[axis])),
            half_size: local.size().abs() * 0.5 * Vec3::from(columns.map(Vec3::length)),
        }
    }

    fn local(&self, point: Vec3) -> Vec3 {
        Vec3::from(self.axes.map(|axis| axis.dot(point - self.centre)))
    }

    fn world(&self, local: Vec3) -> Vec3 {
        self.centre + self.axes[0] * local.x + self.axes[1] * local.y + self.axes[2] * local.z
    }

    /// In the order of [`Aabb::corners`].
    pub fn corners(&self) -> [Vec3; 8] {
        Aabb { min: -self.half_size, max: self.half_size }
            .corners()
            .map(|corner| self.world(corner))
    }

    pub fn bounds(&self) -> Aabb {
        let reach = Vec3::from(Vec3::AXES.map(|direction| self.reach(direction)));
        Aabb { min: self.centre - reach, max: self.centre + reach }
    }

    /// How far the box extends from its centre along a unit vector.
    pub fn reach(&self, direction: Vec3) -> f32 {
        Vec3::from(self.axes.map(|axis| axis.dot(direction).abs())).dot(self.half_size)
    }

    /// Each face's outward normal and corners.
    pub fn faces(&self) -> [(Vec3, [Vec3; 4]); 6] {
        std::array::from_fn(|face| {
            let axis = face / 2;
            let sign = if face % 2 == 0 { 1.0 } else { -1.0 };
            let [n, u, v] =
                [0, 1, 2].map(|i| (axis + i) % 3).map(|i| self.axes[i] * self.half_size[i]);
            let middle = self.centre + n * sign;
            let u = u * sign;
            (
                self.axes[axis] * sign,
                [middle - u - v, middle + u - v, middle + u + v, middle - u + v],
            )
        })
    }

    /// The nearest point of the surface, the way out there, and the distance, negative inside.
    pub fn nearest(&self, point: Vec3) -> (Touch, f32) {
        let local = self.local(point);
        let excess = local.abs() - self.half_size;
        if excess.max_element() > 0.0 {
            let on_surface = self.world(local.max(-self.half_size).min(self.half_size));
            if let Some(normal) = (point - on_surface).try_normalize() {
                return (Touch { point: on_surface, normal }, point.distance(on_surface));
            }
        }
        let axis = excess.max_position();
        let normal = if local[axis] < 0.0 { -self.axes[axis] } else { self.axes[axis] };
        (Touch { point: point - normal * excess[axis], normal }, excess[axis])
    }

    /// The fraction of `span` at which a moving sphere first touches the box.
    pub fn cast(&self, sphere: Sphere, span: Vec3) -> Option<f32> {
        const TOUCHING: f32 = 0.001;
        // The distance to a convex shape is convex, so Newton's steps never pass the contact.
        let mut fraction = 0.0;
        for _ in 0..16 {
            let (touch, distance) = self.nearest(sphere.centre + span * fraction);
            let gap = distance - sphere.radius;
            let closing = -touch.normal.dot(span);
            if gap <= TOUCHING {
                return Some(fraction);
            }
            fraction += gap / closing;
            if closing <= 0.0 || fraction > 1.0 {
                break;
            }
        }
        None
    }

    /// BO-5, steps 2 and 3: the faces touched by each sphere on the way down to the first leaf
    /// that touches any.
    pub fn touches(&self, tree: &SphereTree, motion: Vec3) -> impl Iterator<Item = Touch> {
        let touching = move |sphere: Sphere| self.touched_faces(sphere, motion).next().is_some();
        let mut path = [None; 3];
        if touching(tree.root) && tree.confirms(touching) {
            path[0] = Some(tree.root);
            for (middle, leaves) in tree.branches() {
                if touching(middle)
                    && let Some(leaf) = leaves.into_iter().find(|&leaf| touching(leaf))
                {
                    path[1] = Some(middle);
                    path[2] = Some(leaf);
                    break;
                }
            }
        }
        path.into_iter().flatten().flat_map(move |sphere| self.touched_faces(sphere, motion))
    }

    fn touched_faces(&self, sphere: Sphere, motion: Vec3) -> impl Iterator<Item = Touch> {
        let local = self.local(sphere.centre);
        let outside = (local.abs() - self.half_size).max(Vec3::ZERO);
        (0..6).filter_map(move |face| {
            let axis = face / 2;
            let sign = if face % 2 == 0 { 1.0 } else { -1.0 };
            let normal = self.axes[axis] * sign;
            let height = local[axis] * sign - self.half_size[axis];
            let mut to_face = outside;
            to_face[axis] = height;
            (to_face.length_squared() <= sphere.radius * sphere.radius && motion.dot(normal) <= 0.0)
                .then(|| Touch { point: sphere.centre - normal * height, normal })
        })
    }
}

impl From<Aabb> for Obb {
    fn from(bounds: Aabb) -> Self {
        Self { centre: bounds.centre(), axes: Vec3::AXES, half_size: bounds.size() * 0.5 }
    }
}
