//! Noticing that a body has gone through a quad, and what let it.

use glam::Vec3;

use super::{Record, survey::Survey};
use crate::{
    collide::{Aabb, Capsule, Quad, QuadFlags, QuadSet},
    level::Level,
    sim::{
        BodyId, World,
        character::floor::{FLOOR_NORMAL_Y, STEP_LIMIT},
        door::Phase,
        fixes::Fix,
    },
};

/// A normal that points up by less than this is a wall's.
pub const UPRIGHT: f32 = 0.05;

#[derive(Clone, Copy, Debug)]
pub struct Passage {
    pub tick: u32,
    pub quad: u32,
    pub at: Vec3,
    /// Of the side that it came from.
    pub normal: Vec3,
    pub leak: Leak,
}

/// Why a quad did not stop a body. Of several causes it is the first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leak {
    /// BO-1: only types 2 and 4 test the level.
    Animated,
    /// `env_collision = 0`.
    LevelOff,
    /// OB-1, CH-8.
    BodyOff,
    /// QU-1.
    NotInOctree,
    Flagged(QuadFlags),
    Hidden,
    /// UN-25.
    Broken,
    /// UN-11.
    DoorsOff,
    /// QU-2.
    FromBehind,
    /// CH-4.
    TooSteep,
    FlaggedAsWall,
    /// CH-4: the floor probe lifts a character, whatever is above it.
    Lifted,
    /// QU-4.
    TooManyQuads,
    /// BO-2, BO-3: it was touching already, and crept behind the plane.
    Crept,
}

/// The first quad that a body's last move took it through.
pub fn find(
    world: &World,
    level: &Level,
    survey: &Survey,
    id: BodyId,
    record: &Record,
) -> Option<Passage> {
    let Track { from, to, head } = Track::of(world, level, id)?;
    let mut first: Option<(f32, Passage)> = None;
    let capsule = Capsule { ends: [from, from + head], radius: from.distance(to) };
    survey.quads_near(world, level, id, &capsule, |index, quad| {
        let is_floor_or_ceiling = quad.plane.normal.y.abs() > FLOOR_NORMAL_Y;
        let cross = |offset: Vec3| Some((crossing(quad, from + offset, to + offset)?, offset));
        let by_head = || cross(head).filter(|_| !is_floor_or_ceiling);
        let Some(((fraction, normal), offset)) = cross(Vec3::ZERO).or_else(by_head) else { return };
        let is_sooner = first.is_none_or(|(soonest, it)| (fraction, index) < (soonest, it.quad));
        let is_open_door = world.hidden_quads.contains(index as usize)
            && survey.door_of(index).is_some_and(|door| world.doors[door].phase != Phase::Shut);
        // Which quads are proposed depends on what is cached, and the answer must not.
        let is_on_track =
            QuadSet::indexed_bounds(quad).overlaps(&Aabb::between(from, to).swept(head));
        if is_sooner && is_on_track && !is_open_door && !is_marker(quad) {
            let leak = quad_leak(world, level, id, index, survey.door_of(index).is_some())
                .unwrap_or_else(|| solid_leak(world, id, quad, normal, record));
            let at = from.lerp(to, fraction) + offset;
            first = Some((fraction, Passage { tick: world.tick, quad: index, at, normal, leak }));
        }
    });
    first.map(|(_, passage)| passage)
}

/// The move of the point that stands for a body.
struct Track {
    from: Vec3,
    to: Vec3,
    /// From there to a character's head, which counts against walls too.
    head: Vec3,
}

impl Track {
    fn of(world: &World, level: &Level, id: BodyId) -> Option<Self> {
        let body = world.body(id);
        let (offset, head) = match id {
            // What is lower than this is a step, and is meant to be walked through.
            BodyId::Character(index) => {
                let character = &world.characters[index];
                let head = character.height(&world.tuning) - character.leaf_radius() - STEP_LIMIT;
                let head = if character.is_lying() { 0.0 } else { head };
                (Vec3::Y * STEP_LIMIT, Vec3::Y * head)
            }
            BodyId::Object(index) if level.objects[index].is_door() => return None,
            BodyId::Object(index)
                if !body.moves_by_velocity || world.fixes.has(Fix::BoxCollision) =>
            {
                (world.objects[index].mesh_box().centre - body.position, Vec3::ZERO)
            }
            _ => (Vec3::ZERO, Vec3::ZERO),
        };
        Some(Self { from: body.previous_position + offset, to: body.position + offset, head })
    }
}

/// How far along a move it crosses a quad, from either side, and that side's normal. BO-3 counts
/// the plane itself as in front.
fn crossing(quad: &Quad, from: Vec3, to: Vec3) -> Option<(f32, Vec3)> {
    let [start, end] = [from, to].map(|point| quad.plane.distance(point));
    if (start < 0.0) == (end < 0.0) {
        return None;
    }
    let fraction = start / (start - end);
    let normal = if start < 0.0 { -quad.plane.normal } else { quad.plane.normal };
    quad.encloses(from.lerp(to, fraction)).then_some((fraction, normal))
}

/// Whether it is there only for the AI.
fn is_marker(quad: &Quad) -> bool {
    let unseen_danger = QuadFlags::Danger | QuadFlags::Invisible | QuadFlags::NoCollision;
    quad.flags.intersects(QuadFlags::PORTALS) || quad.flags.contains(unseen_danger)
}

/// Why the body does not meet the quad at all, if it does not.
fn quad_leak(world: &World, level: &Level, id: BodyId, index: u32, is_door: bool) -> Option<Leak> {
    let (mask, is_prop) = match id {
        BodyId::Character(_) => (QuadFlags::CHARACTER_MASK, false),
        BodyId::Object(object) => (QuadFlags::OBJECT_MASK, world.objects[object].is_driven),
        BodyId::Item(_) => (QuadFlags::OBJECT_MASK, false),
    };
    let flagged = level.quads()[index].flags & mask;
    Some(match world.body(id) {
        body if !body.moves_by_velocity && !is_prop => Leak::Animated,
        _ if !world.tuning.switches.level_collides => Leak::LevelOff,
        body if !body.collides && !is_prop => Leak::BodyOff,
        _ if !flagged.is_empty() => Leak::Flagged(flagged),
        _ if !level.environment.in_octree[index as usize] => Leak::NotInOctree,
        _ if !world.hidden_quads.contains(index as usize) => return None,
        _ if is_door && !world.tuning.shut_doors_block => Leak::DoorsOff,
        _ if world.is_broken(index) => Leak::Broken,
        _ => Leak::Hidden,
    })
}

/// Why a quad that the body does meet has let it through the side with this normal.
fn solid_leak(world: &World, id: BodyId, quad: &Quad, normal: Vec3, record: &Record) -> Leak {
    let is_character = matches!(id, BodyId::Character(_));
    match normal.y {
        _ if normal != quad.plane.normal && !quad.flags.collides_on_both_sides() => {
            Leak::FromBehind
        }
        up if is_character && up > FLOOR_NORMAL_Y && quad.flags.contains(QuadFlags::Vertical) => {
            Leak::FlaggedAsWall
        }
        up if is_character && up > UPRIGHT && up <= FLOOR_NORMAL_Y => Leak::TooSteep,
        _ if record.overflowed == Some(world.tick) => Leak::TooManyQuads,
        up if is_character && up < -UPRIGHT => Leak::Lifted,
        _ => Leak::Crept,
    }
}
