//! parry3d's queries, on two triangles for each quad.

use parry3d::{
    math::{Pose, Vector},
    query::{Ray, RayCast, ShapeCastOptions, cast_shapes},
    shape::{Ball, TriMesh},
};

use crate::scene::{Quad, SPHERE_RADIUS, Segment, triangles};

pub fn vector(v: glam::Vec3) -> Vector {
    Vector::from_array(v.to_array())
}

pub struct Parry(TriMesh);

impl Parry {
    /// Cutting the quads into triangles is done first, so that it is not timed.
    pub fn builder(quads: &[Quad]) -> impl Fn() -> Self + use<> {
        let (vertices, indices) = triangles(quads);
        let vertices: Vec<Vector> = vertices.into_iter().map(Vector::from_array).collect();
        move || Self(TriMesh::new(vertices.clone(), indices.clone()).unwrap())
    }

    pub fn ray(&self, s: &Segment) -> Option<f32> {
        self.0.cast_local_ray(&Ray::new(vector(s.origin), vector(s.direction)), s.length, false)
    }

    pub fn sweep(&self, s: &Segment) -> Option<f32> {
        let (start, ball) = (Pose::from_translation(vector(s.origin)), Ball::new(SPHERE_RADIUS));
        let options = ShapeCastOptions::with_max_time_of_impact(s.length);
        let hit = cast_shapes(
            &Pose::IDENTITY,
            Vector::ZERO,
            &self.0,
            &start,
            vector(s.direction),
            &ball,
            options,
        );
        hit.unwrap().map(|hit| hit.time_of_impact)
    }
}
