//! Findings about rooms and patrol paths.

use glam::Vec3;

use super::{Code, Finding, Severity, trial::Ground};
use crate::{
    game::describe::{self, number, point},
    level::{
        WORLD_LIMIT,
        placements::Spawn,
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
    (world.tuning.switches.locks_ignored, world.tuning.switches.sight_ignored) = (true, true);
    world.player_mut().teleport(Vec3::splat(WORLD_LIMIT));
    world.player_mut().no_collision = true;

    let mut findings = cut_off_rooms(ground, &world);
    findings.extend(
        ground
            .level
            .environment
            .rooms
            .all
            .iter()
            .enumerate()
            .filter_map(|(index, room)| floor_mismatch(ground, index, room)),
    );
    for patrol in &ground.level.patrols {
        let points: Vec<(Vec3, f32)> =
            patrol.steps.iter().filter_map(|&step| ground.level.destination(step)).collect();
        let legs = points
            .iter()
            .zip(points.iter().skip(1).chain(points.first().filter(|_| points.len() == 1)));
        findings.extend(legs.into_iter().find_map(|(&(from, _), &(to, radius))| {
            let cause = try_leg(ground, &world, from, to, radius)?;
            Some(
                Finding::new(
                    Code::PatrolUnreachable,
                    format!(
                        "patrol {} cannot get from {} to {}: {cause}",
                        patrol.name,
                        point(from),
                        point(to)
                    ),
                )
                .at(to),
            )
        }));
    }
    findings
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

fn cut_off_rooms(ground: &Ground, world: &World) -> Vec<Finding> {
    let (level, rooms) = (&ground.level, &ground.level.environment.rooms);
    let mut groups: Vec<Vec<usize>> = Vec::new();
    let mut grouped = vec![false; rooms.all.len()];
    for first in 0..rooms.all.len() {
        if std::mem::replace(&mut grouped[first], true) {
            continue;
        }
        let (mut group, mut next) = (vec![first], 0);
        while let Some(&room) = group.get(next) {
            let usable =
                rooms.all[room].links.clone().filter(|&link| world.refusal(level, link).is_none());
            group.extend(
                usable
                    .map(|link| rooms.links[link].to)
                    .filter(|&other| !std::mem::replace(&mut grouped[other], true)),
            );
            next += 1;
        }
        groups.push(group);
    }
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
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
    groups.iter().skip(1).map(finding).collect()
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
