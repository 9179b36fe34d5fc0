//! Colliders that follow meshes. Each connected piece of a mesh is a solid if it is convex, and
//! otherwise a slab behind each face, so that hollows stay hollow.

use std::collections::BTreeMap;

use glam::Vec3;
use rapier3d::{
    parry::{query::RayCast, shape::Triangle},
    prelude::*,
};

use super::solver::Origin;
use crate::{
    level::objects::ObjectEntry,
    sim::{character::Character, tuning::Tuning},
};

/// Twice the triangles of the largest mesh that OniSplit takes without a warning.
const TRIANGLE_LIMIT: usize = 8192;
/// Of a slab behind the face of a closed mesh, in units, unless the mesh is thinner there.
const SLAB_DEPTH: f64 = 0.5;
/// Half the thickness of a face that has no inside, in units.
const SHEET: f64 = 0.05;
/// How far a point may be off a plane and count as on it, in units.
const FLAT: f64 = 0.01;
/// In square units. Anything smaller has no dependable normal.
const SMALLEST_FACE: f64 = 1e-5;

type Part = (Pose, SharedShape);

pub fn triangles_of(entry: &ObjectEntry, scale: Vec3) -> impl Iterator<Item = [Vec3; 3]> {
    let triangles = entry.meshes.iter().flat_map(|mesh| mesh.triangles());
    triangles.map(move |triangle| triangle.corners.map(|corner| corner * scale))
}

/// A character's, upright and centred on the origin.
pub fn capsule(character: &Character, tuning: &Tuning) -> Capsule {
    let radius = f64::from(character.leaf_radius());
    Capsule::new_y(f64::from(character.height(tuning)) / 2.0 - radius, radius)
}

/// Bare triangles, solid from both sides, for what props cannot move.
pub fn surface(triangles: impl Iterator<Item = [Vec3; 3]>, origin: Origin) -> Option<SharedShape> {
    mesh(triangles, origin, TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED).map(SharedShape::new)
}

pub fn solid(entry: &ObjectEntry, scale: Vec3) -> Result<SharedShape, String> {
    let empty = || format!("{} has no faces to collide with", entry.label());
    let flags = TriMeshFlags::MERGE_DUPLICATE_VERTICES | TriMeshFlags::CONNECTED_COMPONENTS;
    let whole = mesh(triangles_of(entry, scale), Origin::OF_MESH, flags).ok_or_else(empty)?;
    if whole.num_triangles() > TRIANGLE_LIMIT {
        let count = whole.num_triangles();
        return Err(format!(
            "{} has {count} triangles, and a prop at most {TRIANGLE_LIMIT}",
            entry.label()
        ));
    }
    let pieces =
        whole.connected_component_meshes(TriMeshFlags::empty()).into_iter().flatten().flatten();
    let mut parts = Vec::new();
    for piece in pieces {
        let is_closed = is_closed(&piece);
        if is_closed && let Some(part) = convex(&piece) {
            parts.push(part);
        } else {
            parts.extend(slabs(&piece, is_closed));
        }
    }
    match &parts[..] {
        [] => Err(empty()),
        [(pose, shape)] if pose.translation == Vector::ZERO => Ok(shape.clone()),
        _ => Ok(SharedShape::compound(parts)),
    }
}

fn mesh(
    triangles: impl Iterator<Item = [Vec3; 3]>,
    origin: Origin,
    flags: TriMeshFlags,
) -> Option<TriMesh> {
    // Adding zero makes −0 weld with 0.
    let triangles = triangles.map(|corners| corners.map(|corner| origin.point_in(corner) + 0.0));
    let points: Vec<Vector> = triangles
        .filter(|&corners| Triangle::from(corners).area() > SMALLEST_FACE)
        .flatten()
        .collect();
    let indices =
        (0..points.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]).collect();
    TriMesh::with_flags(points, indices, flags).ok()
}

/// Winding is not asked, since OniSplit can turn triangles inside out.
fn is_closed(piece: &TriMesh) -> bool {
    let mut uses = BTreeMap::new();
    for (from, to) in piece.indices().iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]) {
        *uses.entry((from.min(to), from.max(to))).or_insert(0) += 1;
    }
    uses.into_values().all(|count| count == 2)
}

fn normal(triangle: &Triangle) -> Vector {
    triangle.scaled_normal().normalize_or(Vector::Y)
}

fn convex(piece: &TriMesh) -> Option<Part> {
    let points = piece.vertices();
    let bounds = piece.local_aabb();
    let centre = bounds.center();
    let half = bounds.half_extents();
    let has_all_on_one_side = |face: Triangle| {
        let heights = || points.iter().map(|&point| (point - face.a).dot(normal(&face)));
        heights().all(|height| height < FLAT) != heights().all(|height| height > -FLAT)
    };
    if !piece.triangles().all(has_all_on_one_side) {
        return None;
    }
    let radius = points.iter().map(|point| point.distance(centre)).fold(0.0, f64::max);
    // Facets stand for a ball, and should not stop it rolling.
    let is_ball =
        piece.triangles().all(|face| (centre - face.a).dot(normal(&face)).abs() > 0.9 * radius);
    let is_box = points.len() == 8
        && points.iter().all(|&point| (point - centre).abs().abs_diff_eq(half, FLAT / 10.0));
    Some(match (is_ball, is_box) {
        (true, _) => (Pose::from_translation(centre), SharedShape::ball(radius)),
        (_, true) => (Pose::from_translation(centre), SharedShape::cuboid(half.x, half.y, half.z)),
        _ => (Pose::IDENTITY, SharedShape::convex_hull(points)?),
    })
}

fn slabs(piece: &TriMesh, is_closed: bool) -> Vec<Part> {
    let mut slabs = Vec::new();
    for group in by_plane(piece) {
        let slab = |faces: &[Triangle]| {
            let normal = normal(&faces[0]);
            let depth = if is_closed { depth_behind(piece, &faces[0]) } else { None };
            let depths = depth.map_or([-SHEET, SHEET], |depth| [0.0, depth]);
            let corners = faces.iter().flat_map(|face| face.vertices());
            let points = corners.flat_map(|&corner| depths.map(|depth| corner + normal * depth));
            let shape = SharedShape::convex_hull(&Vec::from_iter(points))?;
            let area = shape.mass_properties(1.0).mass() / (depths[1] - depths[0]).abs();
            let covered: f64 = faces.iter().map(Triangle::area).sum();
            (area <= covered * 1.02).then_some((Pose::IDENTITY, shape))
        };
        // One slab serves a flat group if the group is convex.
        match slab(&group) {
            Some(whole) => slabs.push(whole),
            None => slabs.extend(group.chunks(1).filter_map(slab)),
        }
    }
    slabs
}

fn by_plane(piece: &TriMesh) -> Vec<Vec<Triangle>> {
    let mut groups: Vec<Vec<Triangle>> = Vec::new();
    for face in piece.triangles() {
        let holds_it = |group: &&mut Vec<Triangle>| {
            face.vertices()
                .iter()
                .all(|&corner| (corner - group[0].a).dot(normal(&group[0])).abs() < FLAT / 10.0)
        };
        match groups.iter_mut().find(holds_it) {
            Some(group) => group.push(face),
            None => groups.push(vec![face]),
        }
    }
    groups
}

/// How far along its normal a slab goes into a closed mesh: the way that crosses an odd number of
/// faces. `None` if the two ways do not tell.
fn depth_behind(piece: &TriMesh, face: &Triangle) -> Option<f64> {
    // Off centre, so that the ray does not run along the diagonal of a facing quad.
    let start = face.a * 0.31 + face.b * 0.42 + face.c * 0.27;
    let inward = |sign: f64| {
        let ray = Ray::new(start, normal(face) * sign);
        let hits = piece.triangles().filter_map(|other| other.cast_local_ray(&ray, f64::MAX, true));
        let hits: Vec<f64> = hits.filter(|&distance| distance > FLAT).collect();
        (hits.len() % 2 == 1).then(|| sign * hits.into_iter().fold(SLAB_DEPTH, f64::min))
    };
    inward(1.0).xor(inward(-1.0))
}
