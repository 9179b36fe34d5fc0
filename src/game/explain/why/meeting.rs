//! How a character lay against a quad that stopped it.

use glam::Vec3;

use crate::{
    collide::{Quad, SphereTree, nearest_on_segment},
    game::history::Stop,
};

/// How far past a plane or an edge to look, in units.
pub const JUST_PAST: f32 = 0.3;

pub struct Meeting<'a> {
    pub index: u32,
    pub quad: &'a Quad,
    pub stop: Stop,
    pub leaf_radius: f32,
    /// The character's, standing and crouched.
    pub heights: [f32; 2],
    /// Of the side that the character is on.
    pub normal: Vec3,
    /// The centre of the leaf that is nearest to the quad, and the quad's point nearest to that.
    pub leaf: Vec3,
    pub nearest: Vec3,
}

impl<'a> Meeting<'a> {
    pub fn new(
        index: u32,
        quad: &'a Quad,
        stop: Stop,
        leaf_radius: f32,
        heights: [f32; 2],
    ) -> Self {
        let tree = SphereTree::column(stop.at, Vec3::Y, stop.height, leaf_radius);
        let pairs = tree.leaves().map(|leaf| (leaf.centre, nearest_point(quad, leaf.centre)));
        let closest = pairs.min_by_key(|(leaf, nearest)| leaf.distance(*nearest).to_bits());
        let (leaf, nearest) = closest.unwrap_or((stop.at, stop.at));
        let normal = quad.plane.normal * quad.plane.distance(tree.root.centre).signum();
        Self { index, quad, stop, leaf_radius, heights, normal, leaf, nearest }
    }

    /// From where the leaf faces the plane to the quad; zero unless it has met an edge.
    pub fn past_edge(&self) -> Vec3 {
        (self.nearest - self.leaf).reject_from_normalized(self.normal)
    }

    pub fn is_beside(&self) -> bool {
        self.past_edge().with_y(0.0).length() > JUST_PAST
    }

    /// The point straight ahead at some height above the feet, and some depth behind the plane.
    pub fn behind(&self, height: f32, depth: f32) -> Vec3 {
        let from = self.stop.at + Vec3::Y * height;
        from - self.normal * (self.quad.plane.distance(from).abs() + depth)
    }
}

fn nearest_point(quad: &Quad, point: Vec3) -> Vec3 {
    let projection = point - quad.plane.normal * quad.plane.distance(point);
    if quad.encloses(projection) {
        return projection;
    }
    let on_edges = quad.edges().map(|(a, b)| nearest_on_segment(a, b - a, point));
    on_edges.into_iter().min_by_key(|it| it.distance(point).to_bits()).unwrap_or(projection)
}
