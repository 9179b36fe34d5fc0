//! Findings about OBOA objects.

mod entries;
pub mod measure;

use glam::Vec3;

use super::{Code, Finding, Severity, trial::Ground};
use crate::{
    collide::{QuadFlags, Sphere},
    game::{
        Game,
        describe::{self, number, point},
    },
    level::objects::ObjectEntry,
    sim::{BODY_LIMIT, BodyId, Event, GRAVITY, Input, Party, character::floor::FLOOR_NORMAL_Y},
};

/// Long enough to fall out of the world from its very top.
const SETTLE_TICKS: u32 = 300;
/// Less than this many units is not worth a word. A resting object may be a tick's gravity high.
const TOLERANCE: f32 = GRAVITY + 0.2;

fn about(entry: &ObjectEntry, code: Code, what: &str) -> Finding {
    let finding = Finding::new(code, format!("{} {what}", entry.label())).at(entry.position);
    let advice = entry
        .script_id
        .map_or(finding.advice.clone(), |id| finding.advice.replace(" ID", &format!(" {id}")));
    Finding { script_id: entry.script_id, advice, ..finding }
}

pub fn check(game: &Game, ground: &Ground) -> Vec<Finding> {
    let level = &*game.level;
    let mut findings = entries::check(level, ground);
    let objects: Vec<usize> =
        (0..level.objects.len()).filter(|&index| level.objects[index].is_object()).collect();
    findings.extend(objects.iter().flat_map(|&index| overlaps(ground, index)));
    // In batches, so that no object is refused a body.
    for batch in objects.chunks(BODY_LIMIT - 1) {
        findings.extend(settle(ground, batch));
    }
    for entry in objects
        .iter()
        .map(|&index| &level.objects[index])
        .filter(|entry| entry.is_pushable() && entry.collides())
    {
        let gap = measure::wall_gap(entry, ground.world.fixes);
        if gap > 2.0 * TOLERANCE {
            findings.push(
                about(entry, Code::ObjectWallGap, &format!("stops {gap:.1} units short of a wall"))
                    .value(gap),
            );
        }
    }
    findings
}

/// Lets objects fall where they stand, and measures where they come to rest.
fn settle(ground: &Ground, batch: &[usize]) -> Vec<Finding> {
    let (mut world, level) = (ground.world.clone(), &*ground.level);
    world.player_mut().no_collision = true;
    batch.iter().for_each(|&index| world.create_object(level, index));
    for _ in 0..SETTLE_TICKS {
        world.events.clear();
        world.step(level, Input::default());
    }
    let finding = |index: usize| {
        let (entry, object) = (&level.objects[index], &world.objects[index]);
        let rests_on = |event: &Event| match *event {
            Event::Hit { body, other: Party::Quad(quad), .. } if body == BodyId::Object(index) => {
                Some(quad)
            }
            _ => None,
        };
        let finding = if object.body.position.y
            < level.environment.bounds.min.y - object.body.radius()
            && entry.is_pushable()
            && object.body.has_gravity
        {
            about(
                entry,
                Code::ObjectFallsForever,
                if entry.collides() {
                    "has no floor under it"
                } else {
                    "has NoCollision but not NoGravity, so it falls for ever"
                },
            )
        } else {
            let quad = world.events.iter().find_map(rests_on)?;
            let gap = measure::clearance(entry, &object.matrix, &level.quads()[quad].plane)?;
            let radius = number(object.body.radius());
            let finding = match gap {
                _ if gap > TOLERANCE => about(
                    entry,
                    Code::ObjectHovers,
                    &format!(
                        "hovers {gap:.1} units above the floor, on a sphere of radius {radius}"
                    ),
                ),
                _ if gap < -TOLERANCE => about(
                    entry,
                    Code::ObjectSinks,
                    &format!(
                        "sinks {:.1} units into the floor, as its radius is only {radius}",
                        -gap
                    ),
                ),
                _ => return None,
            };
            finding.value(gap.abs()).quad(quad).at(object.body.position)
        };
        let mut replay = ground.preamble();
        if let Some(id) = entry.script_id {
            let (Vec3 { x, y, z }, height) =
                (finding.position.map_or(entry.position, Vec3::from), object.body.position.y);
            replay.extend([
                format!("obj_create {id}"),
                format!("sim_camera {} {} {} {x} {y} {z}", x + 25.0, y + 12.0, z - 40.0),
                "ob_show_debug = 1".into(),
            ]);
            replay.extend([
                format!("sleep {SETTLE_TICKS}"),
                format!("sim_expect \"object.{id}.position.y\" {height} 0.3"),
                format!("sim_why {id}"),
            ]);
        }
        Some(Finding {
            replay: if entry.script_id.is_some() { replay } else { Vec::new() },
            ..finding
        })
    };
    batch.iter().filter_map(|&index| finding(index)).collect()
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
