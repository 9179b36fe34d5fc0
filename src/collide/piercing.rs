//! Whether a quad goes into a mesh, rather than only touching it. Oni has no such test.

use glam::Vec3;

use super::Quad;

/// Surfaces that overlap by less than this many units are only touching.
const SLOP: f32 = 0.05;

/// A point of the quad that is in the mesh.
pub fn piercing(quad: &Quad, mesh: &[[Vec3; 3]]) -> Option<Vec3> {
    let centre = quad.centre();
    let is_enclosed =
        || [SLOP, -SLOP].iter().all(|&by| encloses(mesh, centre + quad.plane.normal * by));
    mesh.iter()
        .find_map(|triangle| crossing(quad, triangle))
        .or_else(|| is_enclosed().then_some(centre))
}

/// The middle of the line along which they cut each other.
fn crossing(quad: &Quad, triangle: &[Vec3; 3]) -> Option<Vec3> {
    let heights = triangle.map(|corner| quad.plane.distance(corner));
    if heights.iter().all(|&it| it < SLOP) || heights.iter().all(|&it| it > -SLOP) {
        return None;
    }
    let mut cuts = [(0, 1), (1, 2), (2, 0)].into_iter().filter_map(|(a, b)| {
        let share = heights[a] / (heights[a] - heights[b]);
        ((heights[a] > 0.0) != (heights[b] > 0.0)).then(|| triangle[a].lerp(triangle[b], share))
    });
    let (from, to) = (cuts.next()?, cuts.next()?);
    let (mut start, mut end) = (0.0_f32, 1.0_f32);
    for (a, b) in quad.edges() {
        let Some(across) = quad.plane.normal.cross(b - a).try_normalize() else { continue };
        let inward = across * across.dot(quad.centre() - a).signum();
        let [first, last] = [from, to].map(|point| inward.dot(point - a) - SLOP);
        match (first < 0.0, last < 0.0) {
            (true, true) => return None,
            (true, false) => start = start.max(first / (first - last)),
            (false, true) => end = end.min(first / (first - last)),
            (false, false) => {}
        }
    }
    (start <= end).then(|| from.lerp(to, start.midpoint(end)))
}

/// A ray from inside leaves through an odd number of faces. An open mesh would fool one ray, so
/// there are two, askew so that they meet no edge of an upright box.
fn encloses(mesh: &[[Vec3; 3]], point: Vec3) -> bool {
    const ASKEW: Vec3 = Vec3::new(0.61, 0.53, 0.59);
    [ASKEW, -ASKEW].into_iter().all(|ray| {
        let is_met = |triangle: &&[Vec3; 3]| {
            let [a, b, c] = triangle.map(|corner| corner - point);
            let side = a.cross(b).dot(c);
            [a.cross(b), b.cross(c), c.cross(a)].iter().all(|edge| edge.dot(ray) * side > 0.0)
        };
        mesh.iter().filter(is_met).count() % 2 == 1
    })
}

#[cfg(test)]
mod tests {
    use glam::{Affine3, vec3};

    use super::*;
    use crate::{
        collide::{Aabb, Obb},
        testing::{floor, quad},
    };

    /// A 10-unit cube.
    fn cube_at(centre: Vec3) -> Vec<[Vec3; 3]> {
        let solid = Obb::new(&Aabb::at(Vec3::ZERO).grown(5.0), &Affine3::from_translation(centre));
        solid.faces().into_iter().flat_map(|(_, [a, b, c, d])| [[a, b, c], [a, c, d]]).collect()
    }

    #[test]
    fn resting_on_a_quad_or_against_its_edge_is_not_piercing_it() {
        let pierces = |y, z| piercing(&floor(0.0, 0.0, 100.0), &cube_at(vec3(0.0, y, z))).is_some();
        assert!(!pierces(5.0, 50.0) && !pierces(-5.0, 50.0) && !pierces(0.0, 105.0));
        assert!(pierces(4.8, 50.0) && pierces(-4.8, 50.0) && pierces(0.0, 104.8));
    }

    #[test]
    fn a_quad_that_is_wholly_inside_pierces() {
        let chip = quad(Vec3::ZERO, Vec3::Z, Vec3::X);
        assert_eq!(piercing(&chip, &cube_at(Vec3::ONE)), Some(vec3(0.5, 0.0, 0.5)));
        assert_eq!(piercing(&chip, &cube_at(Vec3::splat(7.0))), None);
    }
}
