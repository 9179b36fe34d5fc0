//! What can be told about an object from its entry.

use std::collections::BTreeMap;

use glam::Vec3;

use super::about;
use crate::{
    check::{Code, Finding, code::Cause, trial::Ground},
    collide::{Obb, QuadFlags, Sphere},
    format::animation::AnimationFlags,
    game::describe::{self, number, point},
    level::{
        Level,
        objects::{ObjectEntry, RadiusRule},
    },
    sim::character::{AI_LEAF_RADIUS, PLAYER_LEAF_RADIUS, ROOT_RADIUS},
};

/// Radii within this share of each other count as the same.
const SAME_RADIUS: f32 = 0.05;
/// A flat top of at least this many square units looks like somewhere to stand.
const STANDING_ROOM: f32 = 36.0;

const PATH_THROUGH_A_WALL: Cause = Cause::data(
    "An animated object is simply put where its OBAN says, whatever is there (BO-1).",
    "Change the path, unless it is meant to go through.",
);

pub fn check(level: &Level, ground: &Ground) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut by_id = BTreeMap::<u16, Vec<&ObjectEntry>>::new();
    for (entry, object) in
        level.objects.iter().zip(&ground.world.objects).filter(|(entry, _)| entry.is_object())
    {
        if let Some(id) = entry.script_id {
            by_id.entry(id).or_default().push(entry);
        }
        if let Some(animation) = &entry.animation
            && entry.physics_type.moves_by_velocity()
        {
            let what = format!(
                "has type {}, but its OBAN {} makes it type 3, so it cannot be pushed",
                entry.physics_type as u32, animation.name
            );
            findings.push(about(entry, Code::ObjectUnpushable, &what));
        }
        findings.extend(mismatch(entry));
        findings.extend(blocked_path(level, ground, entry));
        if entry.collides() && !entry.meshes.is_empty() {
            let radius = object.body.radius();
            findings.extend(
                [
                    odd_radius(entry, radius),
                    varying_radius(level, entry, ground.world.radius_rule()),
                    hollow_box(entry, radius),
                    false_floor(ground, entry),
                ]
                .into_iter()
                .flatten(),
            );
        }
    }
    for sharers in by_id.values().filter(|sharers| sharers.len() > 1) {
        let what = format!(
            "shares its script id with {} more, such as {} at {}",
            sharers.len() - 1,
            sharers[1].name,
            point(sharers[1].position)
        );
        findings.push(about(sharers[0], Code::ObjectIdRepeated, &what).value(sharers.len() as f32));
    }
    findings
}

fn differ(a: f32, b: f32) -> bool {
    (a - b).abs() > SAME_RADIUS * a.max(b)
}

fn odd_radius(entry: &ObjectEntry, radius: f32) -> Option<Finding> {
    let largest = entry.radius(RadiusRule::FROM_MESH);
    (differ(radius, largest) && !entry.is_fitted()).then(|| {
        about(
            entry,
            Code::ObjectRadius,
            &format!(
                "gets a radius of {}, though its mesh reaches {}",
                number(radius),
                number(largest)
            ),
        )
        .value(radius)
        .advising("RADIUS", &number(largest))
    })
}

/// The rule changes near the planes x = 0, y = 0 and z = 0, so it is tried on them and away from them.
fn varying_radius(level: &Level, entry: &ObjectEntry, rule: RadiusRule) -> Option<Finding> {
    let radius = entry.radius(rule);
    let bounds = level.environment.bounds;
    let places = bounds
        .corners()
        .into_iter()
        .chain([entry.position])
        .flat_map(|at| [at, at.with_x(0.0), at.with_z(0.0), at * Vec3::Y]);
    let radii = places
        .map(|at| at.max(bounds.min).min(bounds.max).with_y(entry.position.y))
        .map(|at| (ObjectEntry { position: at, ..entry.clone() }.radius(rule), at));
    let (other, at) = radii.max_by(|a, b| (a.0 - radius).abs().total_cmp(&(b.0 - radius).abs()))?;
    let what = format!(
        "has a radius of {} where it is, but would have {} at {}",
        number(radius),
        number(other),
        point(at)
    );
    let finding = about(entry, Code::ObjectRadiusVaries, &what).value(other);
    (differ(radius, other) && !entry.is_fitted())
        .then(|| finding.advising("RADIUS", &number(radius)))
}

/// A runner is stopped only if the two root spheres overlap by the time its leaf reaches the box.
fn hollow_box(entry: &ObjectEntry, radius: f32) -> Option<Finding> {
    let corners = Obb::new(&entry.collision_box(), &entry.placement()).corners();
    let reach = corners
        .into_iter()
        .map(|corner| (corner - entry.position).with_y(0.0).length())
        .fold(0.0, f32::max);
    let what = format!(
        "has a box that reaches {:.1} units past its sphere, where it is hollow",
        reach - radius
    );
    (entry.has_box() && reach + PLAYER_LEAF_RADIUS > radius + ROOT_RADIUS).then(|| {
        let finding = about(entry, Code::ObjectHollowBox, &what).value(reach - radius);
        finding.advising("RADIUS", &number(reach.ceil()))
    })
}

fn false_floor(ground: &Ground, entry: &ObjectEntry) -> Option<Finding> {
    let matrix = entry.placement();
    let top = Obb::new(&entry.mesh_bounds(), &matrix).bounds();
    let triangles = entry
        .meshes
        .iter()
        .flat_map(|mesh| mesh.triangles())
        .map(|triangle| triangle.corners.map(|corner| matrix.transform_point3(corner)));
    let area: f32 = triangles
        .filter(|corners| corners.iter().all(|corner| corner.y > top.max.y - 0.25))
        .map(|[a, b, c]| (b - a).cross(c - a).y.abs() / 2.0)
        .sum();
    let is_covered = ground.floor(top.centre().with_y(top.max.y), 1.0, 1.0).is_some();
    (area >= STANDING_ROOM && !is_covered).then(|| {
        about(
            entry,
            Code::ObjectNotWalkable,
            &format!("has a flat top of {area:.0} square units that nobody can stand on"),
        )
        .value(area)
    })
}

/// OniSplit leaves an animated entry's matrix as it was given, so there the two may rightly differ.
fn mismatch(entry: &ObjectEntry) -> Option<Finding> {
    let (placed, stored) = (entry.placement(), entry.transform);
    let what = if placed.translation.distance(stored.translation) > 0.05 {
        format!(
            "has Position {} but a Transform at {}",
            point(placed.translation),
            point(stored.translation)
        )
    } else {
        "has a Rotation or Scale that its Transform does not have".into()
    };
    (entry.animation.is_none() && !placed.abs_diff_eq(stored, 0.05)).then(|| {
        about(entry, Code::ObjectPlacementMismatch, &what)
            .value(placed.translation.distance(stored.translation))
            .advising("X Y Z", &entry.position.to_array().map(|at| at.to_string()).join(" "))
    })
}

fn blocked_path(level: &Level, ground: &Ground, entry: &ObjectEntry) -> Vec<Finding> {
    let Some(animation) = &entry.animation else { return Vec::new() };
    // A local animation's matrix is the only placement that it has.
    let origin = if animation.has(AnimationFlags::ZAxisUp) {
        entry.transform
    } else {
        glam::Affine3::IDENTITY
    };
    let solid = |frame| Obb::new(&entry.mesh_bounds(), &animation.world_pose(frame, &origin));
    let wall = |frame| {
        let (from, to) = (solid(frame - 1).centre, solid(frame).centre);
        let quad = ground.world.cast(level, from, to, QuadFlags::OBJECT_MASK)?.quad;
        Some((frame, describe::quad(level, quad), Some(quad)))
    };
    let character = |frame| {
        let now = solid(frame);
        let touches = |at: Vec3| {
            let leaf = |up| Sphere { centre: at + Vec3::Y * up, radius: AI_LEAF_RADIUS };
            [3.0, 9.0, 15.0].into_iter().any(|up| now.cast(leaf(up), Vec3::ZERO).is_some())
        };
        let spawn = level.spawns.iter().find(|it| it.present_at_start && touches(it.position))?;
        Some((frame, format!("character {}", spawn.name), None))
    };
    let frames = || 1..animation.frames();
    let met = frames().find_map(wall).into_iter().chain(frames().find_map(character));
    let finding = |(frame, what, quad): (i32, String, Option<u32>)| {
        let what = format!("passes through {what} at frame {frame} of {}", animation.name);
        let finding = about(entry, Code::ObjectPathBlocked, &what);
        let finding = if quad.is_some() { finding.because(PATH_THROUGH_A_WALL) } else { finding };
        Finding { quad, ..finding.value(frame as f32).at(solid(frame).centre) }
    };
    met.map(finding).collect()
}
