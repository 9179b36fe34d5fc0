//! Where two rooms meet, and whether a character could walk from one to the other there.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Plan, on_floor};
use crate::{
    collide::{QuadFlags, nearest_on_segment},
    level::rooms::outline::Outline,
    sim::character::floor::STEP_LIMIT,
};

/// Rooms this many units apart or less were meant to meet, as across the thickness of a wall.
pub const WIDEST_GAP: f32 = 8.0;
/// OniSplit takes a room as this many units high when it looks for a ghost's rooms.
pub const ROOM_HEIGHT: f32 = 20.0;
/// In units: how far past an edge a room that touches it is looked for.
const JUST_PAST: f32 = 0.25;
/// In units: rooms that share less than this touch only at a corner.
const SHORTEST: f32 = 2.0;
/// In units: how far apart the places are at which an opening is looked for.
const SPACING: f32 = 2.0;
/// As many places in a row make an opening that an AI fits through.
const NARROWEST_OPENING: usize = 3;

/// A stretch of one room's edge, with another room beyond it.
#[derive(Clone, Copy)]
pub struct Border {
    pub rooms: [usize; 2],
    pub ends: [Vec2; 2],
    /// From the first room to the second.
    pub outward: Vec2,
    /// Between them, in units.
    pub gap: f32,
}

impl Border {
    pub fn middle(&self) -> Vec2 {
        self.ends[0].midpoint(self.ends[1])
    }

    pub fn nearest(&self, to: Vec2) -> Vec2 {
        nearest_on_edge((self.ends[0], self.ends[1]), to)
    }

    /// The heights of the two floors at a point of it.
    pub fn floors(&self, plan: &Plan, at: Vec2) -> [f32; 2] {
        self.rooms.map(|room| plan.rooms.all[room].floor_height(at))
    }

    /// The middle of its widest opening, if it has one.
    pub fn opening(&self, plan: &Plan) -> Option<Vec3> {
        let [a, b] = self.ends;
        let count = (a.distance(b) / SPACING).clamp(1.0, 4096.0) as usize;
        let places = (0..count).map(|index| a.lerp(b, (index as f32 + 0.5) / count as f32));
        let places = Vec::from_iter(places.map(|at| (at, self.is_open(plan, at))));
        let runs = places.chunk_by(|a, b| a.1 == b.1);
        let open = runs.filter(|run| run[0].1 && run.len() >= NARROWEST_OPENING);
        let widest = open.max_by_key(|run| run.len())?;
        let middle = widest[0].0.midpoint(widest[widest.len() - 1].0);
        Some(on_floor(&plan.rooms.all[self.rooms[0]], middle))
    }

    /// Whether there is floor on both sides, and nothing but a door between them.
    fn is_open(&self, plan: &Plan, at: Vec2) -> bool {
        let (ground, [here, there]) = (plan.ground, self.floors(plan, at));
        let across = Vec3::new(self.outward.x, 0.0, self.outward.y);
        let edge = Vec3::new(at.x, here.max(there), at.y);
        let [near, far] = [edge - across * SPACING, edge + across * (self.gap + SPACING)];
        let has_floor = |at| ground.floor(at, STEP_LIMIT, 2.0 * STEP_LIMIT).is_some();
        let doors = &ground.level.environment.door_quads;
        let is_clear = |from: Vec3, to: Vec3| {
            let lift = Vec3::Y * STEP_LIMIT;
            let wall = ground.level.quads().cast(from + lift, to + lift, |index, quad| {
                !quad.flags.intersects(QuadFlags::CHARACTER_MASK)
                    && !doors.values().any(|quads| quads.contains(&index))
            });
            wall.is_none()
        };
        (here - there).abs() < STEP_LIMIT
            && [near, near.midpoint(far), far].into_iter().all(has_floor)
            && is_clear(near, far)
            && is_clear(far, near)
            && !ground.is_inside_solid(near.midpoint(far) + Vec3::Y * STEP_LIMIT)
    }
}

/// The borders between the pairs of rooms that are `wanted`, seen from both sides.
pub fn find(plan: &Plan, wanted: impl Fn(usize, usize) -> bool) -> Vec<Border> {
    let bounds = |room: usize| plan.rooms.all[room].bounds;
    let mut order = Vec::from_iter(0..plan.rooms.all.len());
    order.sort_by(|&a, &b| bounds(a).min.x.total_cmp(&bounds(b).min.x));
    let mut borders = Vec::new();
    for (place, &room) in order.iter().enumerate() {
        let reach = bounds(room).grown(WIDEST_GAP);
        let later = order[place + 1..].iter().take_while(|&&it| bounds(it).min.x <= reach.max.x);
        for &other in later.filter(|&&it| reach.overlaps(&bounds(it)) && wanted(room, it)) {
            borders.extend(between(plan, [room, other]));
            borders.extend(between(plan, [other, room]));
        }
    }
    borders
}

fn between(plan: &Plan, rooms: [usize; 2]) -> impl Iterator<Item = Border> {
    let [ours, theirs] = rooms.map(|room| &plan.outlines[room]);
    let borders = ours.edges().filter_map(move |edge| {
        let outward = ours.outward(edge);
        let reaches = [JUST_PAST, WIDEST_GAP + JUST_PAST];
        let ends = reaches.into_iter().find_map(|by| part_facing(edge, outward * by, theirs))?;
        let middle = ends[0].midpoint(ends[1]);
        let distances = theirs.edges().map(|edge| nearest_on_edge(edge, middle).distance(middle));
        let gap = if theirs.contains(middle) { 0.0 } else { distances.fold(f32::MAX, f32::min) };
        Some(Border { rooms, ends, outward, gap })
    });
    borders.filter(|border| {
        let [here, there] = border.floors(plan, border.middle());
        (here - there).abs() <= ROOM_HEIGHT
    })
}

/// The longest part of an edge that is within a polygon once it is moved by `shift`.
fn part_facing((a, b): (Vec2, Vec2), shift: Vec2, polygon: &Outline) -> Option<[Vec2; 2]> {
    let (start, span) = (a + shift, b - a);
    let crossings =
        polygon.edges().map(|(c, d)| (c - start).perp_dot(d - c) / span.perp_dot(d - c));
    let mut cuts = Vec::from_iter(crossings.filter(|cut| (0.0..1.0).contains(cut)));
    cuts.extend([0.0, 1.0]);
    cuts.sort_by(f32::total_cmp);
    let is_inside = |part: &&[f32]| polygon.contains(start + span * part[0].midpoint(part[1]));
    let length = |part: &[f32]| (part[1] - part[0]) * span.length();
    let longest =
        cuts.windows(2).filter(is_inside).max_by(|a, b| length(a).total_cmp(&length(b)))?;
    (length(longest) >= SHORTEST).then(|| [a + span * longest[0], a + span * longest[1]])
}

pub fn nearest_on_edge((a, b): (Vec2, Vec2), to: Vec2) -> Vec2 {
    let lifted = |point: Vec2| Vec3::new(point.x, 0.0, point.y);
    nearest_on_segment(lifted(a), lifted(b - a), lifted(to)).xz()
}
