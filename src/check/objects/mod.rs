//! Findings about OBOA objects.

mod entries;
mod rest;
mod slipping;

use glam::Vec3;

use super::{Code, Finding, Severity, code::Cause, trial::Ground};
use crate::{
    collide::{
        Obb, QuadFlags, Sphere,
        separation::{Meeting, box_meets_box, box_meets_quad},
    },
    game::{
        describe::{self, point},
        forecast::FLOOR_TOLERANCE as TOLERANCE,
    },
    level::{Level, objects::ObjectEntry},
    sim::{BODY_LIMIT, character::floor::FLOOR_NORMAL_Y},
};

const SPHERES_OVERLAP: Cause = Cause::engine(
    "Objects collide as spheres, which here overlap although the meshes do not (OB-3, OB-4), and nothing ever pushes a body out of an overlap (BO-2).",
    "Move them apart by at least the sum of their radii, or give them smaller ones with `sim_fit`.",
);
const SPHERE_IN_WALL: Cause = Cause::engine(
    "Against the level an object is a sphere, which here is in a wall although the mesh is not, and nothing ever pushes it out (OB-8).",
    "Move it until it is a radius clear, or give it a smaller one with `sim_fit`.",
);
const SPHERE_IN_FLOOR: Cause = Cause::engine(
    "Against the level an object is a sphere, which here is in the floor although the mesh is not, and nothing ever pushes it out (OB-8).",
    "`sim_fit ID` stands both on the floor, and `sim_export` writes the files.",
);

pub(super) fn about(entry: &ObjectEntry, code: Code, what: &str) -> Finding {
    let finding = Finding::new(code, format!("{} {what}", entry.label())).at(entry.position);
    Finding { script_id: entry.script_id, ..finding.subject(&entry.name) }
}

fn with_id(finding: Finding) -> Finding {
    match finding.script_id {
        Some(id) => finding.advising(" ID", &format!(" {id}")),
        None => finding,
    }
}

fn mesh_box(entry: &ObjectEntry) -> Obb {
    Obb::new(&entry.mesh_bounds(), &entry.placement())
}

fn is_embedded(meeting: Option<Meeting>) -> bool {
    matches!(meeting, Some(Meeting::Embedded { depth, .. }) if depth > TOLERANCE)
}

pub fn check(ground: &Ground) -> Vec<Finding> {
    let level = &*ground.level;
    let mut findings = entries::check(level, ground);
    let objects = Vec::from_iter(level.object_indices());
    for &index in objects.iter().filter(|&&index| can_overlap(&level.objects[index])) {
        findings.extend(inside_object(ground, index));
        findings.extend(inside_wall(ground, index));
    }
    // In batches, so that no object is refused a body.
    for batch in objects.chunks(BODY_LIMIT - 1) {
        findings.extend(rest::check(ground, batch));
    }
    findings.into_iter().map(with_id).collect()
}

fn can_overlap(entry: &ObjectEntry) -> bool {
    entry.collides() && entry.animation.is_none() && entry.is_object()
}

fn starting_sphere(ground: &Ground, index: usize) -> Sphere {
    Sphere {
        centre: ground.level.objects[index].position,
        radius: ground.world.objects[index].body.radius(),
    }
}

/// The earlier object that this one starts deepest inside. Those that cannot move may be set into
/// each other on purpose, so they count only if an origin is buried.
fn inside_object(ground: &Ground, index: usize) -> Option<Finding> {
    let entry = &ground.level.objects[index];
    let ours = starting_sphere(ground, index);
    let mut overlaps = Vec::new();
    for (other_index, other) in ground.level.objects[..index].iter().enumerate() {
        if !can_overlap(other) {
            continue;
        }
        let theirs = starting_sphere(ground, other_index);
        let depth = ours.radius + theirs.radius - ours.centre.distance(theirs.centre);
        let can_move = entry.is_pushable() || other.is_pushable();
        let allowed = if can_move { TOLERANCE } else { ours.radius.min(theirs.radius) };
        if depth > allowed {
            overlaps.push((depth, other));
        }
    }
    let (depth, other) = overlaps.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
    let what = format!("starts {depth:.1} units inside {}", other.label());
    let finding = about(entry, Code::ObjectOverlaps, &what).value(depth);
    let meshes_overlap = is_embedded(box_meets_box(&mesh_box(entry), Vec3::ZERO, &mesh_box(other)));
    Some(if meshes_overlap { finding } else { finding.because(SPHERES_OVERLAP) })
}

/// Likewise for the level's quads.
fn inside_wall(ground: &Ground, index: usize) -> Option<Finding> {
    let Ground { level, world, .. } = ground;
    let entry = &level.objects[index];
    let ours = starting_sphere(ground, index);
    let allowed = if entry.is_pushable() { TOLERANCE } else { ours.radius * 0.75 };
    let mut deepest = (allowed, None);
    level.quads().near(&ours.bounds(), |quad_index, quad| {
        let matters = entry.is_pushable() || quad.flags.contains(QuadFlags::Vertical);
        if !matters || !world.is_solid(quad_index, quad, QuadFlags::OBJECT_MASK) {
            return;
        }
        let Some(touch) = quad.sweep(ours, Vec3::ZERO, 0.0) else { return };
        let candidate = (ours.radius - touch.distance(ours.centre), Some(quad_index));
        if candidate > deepest {
            deepest = candidate;
        }
    });
    let at = point(entry.position);
    let (depth, Some(quad)) = deepest else {
        let is_buried = ground.is_inside_solid(ours.centre + Vec3::Y * 0.1);
        let what = format!("at {at} starts wholly inside a wall");
        return is_buried.then(|| about(entry, Code::ObjectInWall, &what).value(ours.radius));
    };
    Some(inside_quad(level, entry, quad, depth))
}

fn inside_quad(level: &Level, entry: &ObjectEntry, index: u32, depth: f32) -> Finding {
    let (quad, name) = (&level.quads()[index], describe::quad(level, index));
    let mesh_is_inside = is_embedded(box_meets_quad(&mesh_box(entry), Vec3::ZERO, quad))
        && entry.clearance(&entry.placement(), &quad.plane).is_some_and(|gap| gap < -TOLERANCE);
    let verb = if mesh_is_inside { "starts" } else { "has a sphere that starts" };
    let what = format!("at {} {verb} {depth:.1} units inside {name}", point(entry.position));
    let finding = about(entry, Code::ObjectInWall, &what).value(depth).quad(index);
    // Sunk into a floor, it keeps its height, which is often what was wanted.
    match (quad.plane.normal.y > FLOOR_NORMAL_Y, mesh_is_inside) {
        (true, true) => finding.severity(Severity::Note),
        (true, false) => finding.because(SPHERE_IN_FLOOR).severity(Severity::Note),
        (false, true) => finding,
        (false, false) => finding.because(SPHERE_IN_WALL),
    }
}
