//! Whether an AI can get from one flag to another, learnt by sending one in a copy of the world.

use glam::Vec3;

use super::{
    Why,
    describe::{number, point},
};
use crate::{
    game::{Game, history::History, table::Outcome},
    level::placements::Flag,
    sim::{
        BodyId, World,
        ai::{Arrival, RouteFailure, Trip},
    },
};

/// Points of the path that are nearer than this to the last one are left out.
const LEAST_STRIDE: f32 = 1.0;
const MOST_ROOMS_TOLD: usize = 12;

pub struct Way {
    /// Where it went.
    pub path: Vec<Vec3>,
    pub goal: Vec3,
    /// Where it was stopped, if it was.
    pub block: Option<Vec3>,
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
        let (mut path, mut rooms) = (vec![from.position], Vec::new());
        let trip = Trip { from: from.position, goal: to.position, radius: 0.0, is_seen: true };
        let watch = |world: &World, runner: usize| {
            for event in &world.events {
                history.record(world, level, world.tick, event);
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

        let reason = match arrival {
            Arrival::Arrived => {
                let answer =
                    format!("an AI gets {journey} in {ticks} ticks: {}", summary(&path, rooms));
                return Ok(Way { path, goal: to.position, block: None, answer });
            }
            Arrival::Refused(failure) => why.failed_route(runner, failure),
            Arrival::Died => why.body(BodyId::Character(runner)),
            Arrival::Never => {
                format!("after {ticks} ticks it is still on its way, at {}.", point(end))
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
