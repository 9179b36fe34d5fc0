//! Findings about OBOA objects.

mod entries;
mod rest;
mod slipping;

use glam::Vec3;

use super::{Code, Finding, Severity, trial::Ground};
use crate::{
    collide::{QuadFlags, Sphere},
    game::describe::{self, point},
    level::objects::ObjectEntry,
    sim::{BODY_LIMIT, GRAVITY, character::floor::FLOOR_NORMAL_Y},
};

/// Less than this many units is not worth a word. A resting object may be a tick's gravity high.
const TOLERANCE: f32 = GRAVITY + 0.2;

pub(super) fn about(entry: &ObjectEntry, code: Code, what: &str) -> Finding {
    let finding = Finding::new(code, format!("{} {what}", entry.label())).at(entry.position);
    Finding { script_id: entry.script_id, advice: with_id(&finding.advice, entry), ..finding }
}

fn with_id(advice: &str, entry: &ObjectEntry) -> String {
    entry.script_id.map_or(advice.into(), |id| advice.replace(" ID", &format!(" {id}")))
}

pub fn check(ground: &Ground) -> Vec<Finding> {
    let level = &*ground.level;
    let mut findings = entries::check(level, ground);
    let objects: Vec<usize> =
        (0..level.objects.len()).filter(|&index| level.objects[index].is_object()).collect();
    findings.extend(objects.iter().flat_map(|&index| overlaps(ground, index)));
    // In batches, so that no object is refused a body.
    for batch in objects.chunks(BODY_LIMIT - 1) {
        findings.extend(rest::check(ground, batch));
    }
    findings
}

/// What an object starts inside. One that cannot move may be set into things on purpose, so it
/// counts only if its origin is buried.
fn overlaps(ground: &Ground, index: usize) -> Vec<Finding> {
    let Ground { level, world } = ground;
    let entry = &level.objects[index];
    let sphere = |index: usize| Sphere {
        centre: level.objects[index].position,
        radius: world.objects[index].body.radius(),
    };
    let counts =
        |entry: &ObjectEntry| entry.collides() && entry.animation.is_none() && entry.is_object();
    if !counts(entry) {
        return Vec::new();
    }
    let (ours, mut findings) = (sphere(index), Vec::new());
    let deepest = level.objects[..index]
        .iter()
        .enumerate()
        .filter(|(_, other)| counts(other))
        .filter_map(|(other, theirs)| {
            let depth = ours.radius + sphere(other).radius - ours.centre.distance(theirs.position);
            let allowed = if entry.is_pushable() || theirs.is_pushable() {
                TOLERANCE
            } else {
                ours.radius.min(sphere(other).radius)
            };
            (depth > allowed).then_some((depth, theirs))
        });
    if let Some((depth, other)) = deepest.max_by(|a, b| a.0.total_cmp(&b.0)) {
        findings.push(
            about(
                entry,
                Code::ObjectOverlaps,
                &format!("starts {depth:.1} units inside {}", other.label()),
            )
            .value(depth),
        );
    }

    let mut deepest = (if entry.is_pushable() { TOLERANCE } else { ours.radius * 0.75 }, None);
    level.quads().near(&ours.bounds(), |quad_index, quad| {
        let matters = entry.is_pushable() || quad.flags.contains(QuadFlags::Vertical);
        if let Some(touch) = quad
            .sweep(ours, Vec3::ZERO, 0.0)
            .filter(|_| matters && world.is_solid(quad_index, quad, QuadFlags::OBJECT_MASK))
        {
            let candidate = (ours.radius - touch.distance(ours.centre), Some(quad_index));
            deepest = if candidate > deepest { candidate } else { deepest };
        }
    });
    if let (depth, Some(quad)) = deepest {
        // Sunk into a floor, it keeps its height, which is often what was wanted.
        let severity = if level.quads()[quad].plane.normal.y > FLOOR_NORMAL_Y {
            Severity::Note
        } else {
            Severity::Warning
        };
        findings.push(
            about(
                entry,
                Code::ObjectInWall,
                &format!(
                    "at {} starts {depth:.1} units inside {}",
                    point(entry.position),
                    describe::quad(level, quad)
                ),
            )
            .value(depth)
            .quad(quad)
            .severity(severity),
        );
    } else if ground.is_inside_solid(ours.centre + Vec3::Y * 0.1) {
        findings.push(
            about(
                entry,
                Code::ObjectInWall,
                &format!("at {} starts wholly inside a wall", point(entry.position)),
            )
            .value(ours.radius),
        );
    }
    findings
}
