//! Whether an AI can get from one flag to another, learnt by sending one in a copy of the world.

use std::collections::VecDeque;

use glam::Vec3;

use super::{
    Why,
    describe::{number, point},
};
use crate::{
    format::text::counted,
    game::{Game, history::History, table::Outcome},
    level::placements::Flag,
    sim::{
        BodyId, Event, Party, World,
        ai::{Arrival, RouteFailure, Trip},
    },
};

/// Points of the path that are nearer than this to the last one are left out.
const LEAST_STRIDE: f32 = 1.0;
const MOST_ROOMS_TOLD: usize = 12;
/// Of the last things that it has run into, among which its obstacle is sought.
const MOST_BUMPS: usize = 600;

pub struct Way {
    /// Where it went.
    pub path: Vec<Vec3>,
    pub goal: Vec3,
    /// Where it was stopped, if it was.
    pub block: Option<Vec3>,
    /// What it kept running into.
    pub obstacle: Option<Party>,
    pub answer: String,
}

impl Game {
    /// With the doors, quads and objects as they are, but without the characters, who will move.
    pub fn way_between(&self, from: &Flag, to: &Flag) -> Outcome<Way> {
        let level = &**self.level();
        let mut empty = self.world.clone();
        empty.remove_all_but_objects();
        empty.send_player_away();

        let (mut world, mut history) = (empty.clone(), History::new(level));
        let (mut path, mut rooms, mut bumps) = (vec![from.position], Vec::new(), VecDeque::new());
        let trip = Trip { from: from.position, goal: to.position, radius: 0.0, is_seen: true };
        let watch = |world: &World, runner: usize| {
            for event in &world.events {
                history.record(world, level, world.tick, event);
                if let &Event::Hit { body, other, .. } = event
                    && body == BodyId::Character(runner)
                {
                    bumps.push_front(other);
                    bumps.truncate(MOST_BUMPS);
                }
            }
            history.watch(world, level);
            let feet = world.characters[runner].position;
            if path.last().is_none_or(|last| last.distance(feet) >= LEAST_STRIDE) {
                path.push(feet);
                rooms.extend(level.environment.rooms.at(feet));
            }
        };
        let (runner, arrival) =
            world.try_trip(level, trip, watch).ok_or("there is no room for an AI")?;
        world.characters[runner].name = "it".into();
        let (why, end) = (Why::new(level, &world, &history), world.characters[runner].position);
        let (journey, ticks) =
            (format!("from flag {} to flag {}", from.id, to.id), world.tick - empty.tick);

        let is_held_up =
            matches!(arrival, Arrival::Never | Arrival::Refused(RouteFailure::Stuck { .. }));
        let obstacle = commonest(&bumps).filter(|_| is_held_up);
        let reason = match arrival {
            Arrival::Arrived => {
                let (time, summary) = (counted(ticks as usize, "tick"), summary(&path, rooms));
                let answer = format!("an AI gets {journey} in {time}: {summary}");
                return Ok(Way { path, goal: to.position, block: None, obstacle, answer });
            }
            _ if let Some(obstacle) = obstacle => format!(
                "at {} it keeps running into {}, of which its route takes no account (PF-5, PF-6). Leave room to pass, or put a Danger quad under it.",
                point(end.round()),
                why.describer().party(obstacle)
            ),
            Arrival::Refused(
                failure @ (RouteFailure::StartInNoRoom(_) | RouteFailure::GoalInNoRoom(_)),
            ) => {
                why.failed_route(runner, failure)
                    + " If a room is there, `sim_check` tells what is wrong with it."
            }
            Arrival::Refused(failure) => why.failed_route(runner, failure),
            Arrival::Died => why.body(BodyId::Character(runner)),
            Arrival::Never => {
                format!("after {ticks} ticks it has got no further than {}.", point(end))
            }
        };
        let mut answer = format!("an AI cannot get {journey}: {reason}");
        let unseen = empty.try_trip(level, Trip { is_seen: false, ..trip }, |_, _| {});
        if let Some((_, Arrival::Arrived)) = unseen {
            answer += " Out of the player's sight it has no body, and does get there (CH-9).";
        }
        Ok(Way {
            path,
            goal: to.position,
            block: Some(self.place_of(arrival).unwrap_or(end)),
            obstacle,
            answer,
        })
    }

    fn place_of(&self, arrival: Arrival) -> Option<Vec3> {
        let rooms = &self.level().environment.rooms;
        let Arrival::Refused(failure) = arrival else { return None };
        match failure {
            RouteFailure::GoalInNoRoom(at) => Some(at),
            RouteFailure::LinkCovered { link, .. } | RouteFailure::LinkBarred { link, .. } => {
                Some(rooms.links[link].middle())
            }
            RouteFailure::TileRefused { room, cell, .. } => Some(rooms.all[room].centre_of(cell)),
            _ => None,
        }
    }
}

/// Not simply the last, which may have been passing by.
fn commonest(bumps: &VecDeque<Party>) -> Option<Party> {
    bumps.iter().copied().max_by_key(|party| bumps.iter().filter(|other| *other == party).count())
}

fn summary(path: &[Vec3], mut rooms: Vec<usize>) -> String {
    let length: f32 = path.windows(2).map(|stride| stride[0].distance(stride[1])).sum();
    rooms.dedup();
    let through = match rooms.len() {
        0 => String::new(),
        1 => format!(" in room {}", rooms[0]),
        2..=MOST_ROOMS_TOLD => {
            format!(
                " through rooms {}",
                Vec::from_iter(rooms.iter().map(usize::to_string)).join(", ")
            )
        }
        count => format!(" through {count} rooms"),
    };
    format!("it runs {} units{through}", number(length.round()))
}
