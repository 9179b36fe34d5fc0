//! Findings about rooms and patrol paths.

use glam::Vec3;

use super::{Code, Finding, Severity, trial::Ground};
use crate::{
    game::describe::{self, number, point},
    level::{
        WORLD_LIMIT,
        placements::{Patrol, Spawn},
        rooms::{Room, Tile},
    },
    sim::{Input, Party, World, ai::Job},
};

/// How far a room's floor may be from the real one, in units.
const FLOOR_TOLERANCE: f32 = 2.0;
/// No leg of a patrol takes an AI this many ticks.
const LONGEST_LEG: u32 = 30_000;

pub fn check(ground: &Ground) -> Vec<Finding> {
    // Scripts unlock doors, and without a body an AI is stopped only by the rooms and grids.
    let mut world = ground.world.clone();
    world.tuning.switches.locks_ignored = true;
    world.tuning.switches.sight_ignored = true;
    world.player_mut().teleport(Vec3::splat(WORLD_LIMIT));
    world.player_mut().no_collision = true;

    let mut findings = cut_off_rooms(ground, &world);
    for (index, room) in ground.level.environment.rooms.all.iter().enumerate() {
        findings.extend(floor_mismatch(ground, index, room));
    }
    for patrol in &ground.level.patrols {
        findings.extend(unreachable_leg(ground, &world, patrol));
    }
    findings
}

/// The first, if there is one. A patrol of one point is tried from that point to itself.
fn unreachable_leg(ground: &Ground, world: &World, patrol: &Patrol) -> Option<Finding> {
    let mut points =
        Vec::from_iter(patrol.steps.iter().filter_map(|&step| ground.level.destination(step)));
    if let [only] = points[..] {
        points.push(only);
    }
    for leg in points.windows(2) {
        let (from, _) = leg[0];
        let (to, radius) = leg[1];
        if let Some(cause) = try_leg(ground, world, from, to, radius) {
            let journey = format!("from {} to {}", point(from), point(to));
            let message = format!("patrol {} cannot get {journey}: {cause}", patrol.name);
            return Some(Finding::new(Code::PatrolUnreachable, message).at(to));
        }
    }
    None
}

/// Why an AI cannot make this journey.
fn try_leg(ground: &Ground, world: &World, from: Vec3, goal: Vec3, radius: f32) -> Option<String> {
    let (mut world, level) = (world.clone(), &*ground.level);
    let index = world.add_character(level, &Spawn { position: from, ..Spawn::default() }, None)?;
    world.characters[index].brain.assign(Job::GoTo { goal, radius, facing: None });
    while world.characters[index].brain.job != Job::Idle && world.tick < LONGEST_LEG {
        world.step(level, Input::default());
    }
    let name = |party| {
        if let Party::Quad(quad) = party { describe::quad(level, quad) } else { "a body".into() }
    };
    world.characters[index]
        .brain
        .last_failure
        .map(|failure| describe::route_failure(level, failure, name))
}

/// The rooms that usable links join, the largest group first.
fn room_groups(ground: &Ground, world: &World) -> Vec<Vec<usize>> {
    let rooms = &ground.level.environment.rooms;
    let mut groups: Vec<Vec<usize>> = Vec::new();
    let mut grouped = vec![false; rooms.all.len()];
    for first in 0..rooms.all.len() {
        if grouped[first] {
            continue;
        }
        grouped[first] = true;
        let mut group = vec![first];
        let mut next = 0;
        while let Some(&room) = group.get(next) {
            for link in rooms.all[room].links.clone() {
                let other = rooms.links[link].to;
                if !grouped[other] && world.refusal(&ground.level, link).is_none() {
                    grouped[other] = true;
                    group.push(other);
                }
            }
            next += 1;
        }
        groups.push(group);
    }
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    groups
}

fn cut_off_rooms(ground: &Ground, world: &World) -> Vec<Finding> {
    let (level, rooms) = (&ground.level, &ground.level.environment.rooms);
    let finding = |group: &Vec<usize>| {
        let bounds = rooms.all[group[0]].bounds;
        let centre = bounds.centre().with_y(bounds.min.y);
        let stranded = level
            .spawns
            .iter()
            .find(|spawn| rooms.at(spawn.position).is_some_and(|room| group.contains(&room)));
        let others = if group.len() > 1 {
            format!(", with {} more,", group.len() - 1)
        } else {
            String::new()
        };
        let who =
            stranded.map(|spawn| format!("; {} starts there", spawn.name)).unwrap_or_default();
        let message = format!(
            "room {} at {}{others} has no usable link to the rest{who}",
            group[0],
            point(centre)
        );
        Finding::new(Code::RoomCutOff, message)
            .value(group.len() as f32)
            .at(centre)
            .severity(if stranded.is_some() { Severity::Warning } else { Severity::Note })
    };
    room_groups(ground, world).iter().skip(1).map(finding).collect()
}

fn floor_mismatch(ground: &Ground, index: usize, room: &Room) -> Option<Finding> {
    const SAMPLES: usize = 24;
    const SEARCH: f32 = 16.0;
    let rooms = &ground.level.environment.rooms;
    let clear = (0..room.tiles().len())
        .filter(|&tile| room.tiles()[tile] < Tile::SemiPassable)
        .map(|tile| room.centre_of(room.cell_of(tile)));
    let inside: Vec<Vec3> =
        clear.filter(|&at| rooms.distance_outside(room, at + Vec3::Y) == Some(0.0)).collect();
    let offset = |&at: &Vec3| {
        let from = |above: f32| ground.cast(at + Vec3::Y * above, at - Vec3::Y * SEARCH);
        (
            from(FLOOR_TOLERANCE)
                .or_else(|| from(SEARCH))
                .map_or(-SEARCH, |hit| hit.point.y - at.y),
            at,
        )
    };
    let mut offsets: Vec<(f32, Vec3)> =
        inside.iter().step_by(inside.len() / SAMPLES + 1).map(offset).collect();
    offsets.sort_by(|a, b| a.0.abs().total_cmp(&b.0.abs()));
    // Steps and ramps stand in many rooms, so it takes three quarters of the samples.
    let &(offset, at) =
        offsets.get(offsets.len() / 4).filter(|(offset, _)| offset.abs() > FLOOR_TOLERANCE)?;
    let how = match offset {
        _ if offset <= -SEARCH => format!("more than {SEARCH} below, or absent"),
        _ if offset < 0.0 => format!("{} below", number(-offset)),
        _ => format!("{} above", number(offset)),
    };
    Some(
        Finding::new(
            Code::RoomFloorMismatch,
            format!("in room {index} at {}, the real floor is {how}", point(at)),
        )
        .value(offset.abs())
        .at(at),
    )
}
