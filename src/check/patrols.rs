//! Findings about patrol paths: those that the game cannot hold, and those that lead nowhere.

use glam::Vec3;

use super::{Code, Finding, Severity, code::Cause, rooms::open_world, trial::Ground};
use crate::{
    format::collection::PatrolStep,
    game::describe::{self, point},
    level::{
        Level,
        placements::{Patrol, Spawn, flag_of},
    },
    sim::{
        Party, World,
        ai::{Arrival, RouteFailure, Trip},
    },
};

/// As the wiki's page on PATR gives it.
const POINT_LIMIT: usize = 64;
/// PF-7.
const LAST_MODE: u32 = 7;

const TOO_LONG: Cause = Cause::data(
    "The wiki gives 64 points as the most for a path. What the game does with more is not known.",
    "Use fewer points, or split the path and change over with `ai2_dopath`.",
);
const LOOPS_TO_NOTHING: Cause = Cause::data(
    "A loop to a point that is not there goes to the last point instead (PF-8).",
    "Loop to one of the path's points; they are counted from 0.",
);
const NO_SUCH_FLAG: Cause = Cause::data(
    "A patrol path leads to a flag that the level does not have.",
    "Add the flag, or mend its id in the path.",
);
const IN_NO_ROOM: Cause = Cause::data(
    "An AI finds its way only from and to places that are in a room (PF-1).",
    "Move the flag or the character onto a room's floor, or add a room there.",
);
const TILE_IN_THE_WAY: Cause = Cause::data(
    "The room's grid has no open way there (PF-4).",
    "Move the flag onto open floor, or clear a way and build the level again.",
);
const TOO_FAR: Cause = Cause::data(
    "A search gives up after 199 links, or after 10,240 tiles of one room (PF-2, PF-4).",
    "Put more flags on the way.",
);
const STUCK: Cause = Cause::data(
    "An AI gives up after four new routes that do not get it there (PF-6).",
    "Move the flag onto the floor that the room's grid lies on.",
);

/// Where an AI starts or is sent, and how near it must get.
#[derive(Clone)]
struct Stop {
    name: String,
    position: Vec3,
    radius: f32,
}

pub fn check(ground: &Ground) -> Vec<Finding> {
    let (level, world) = (&*ground.level, open_world(ground));
    let mut findings = Vec::new();
    for (index, patrol) in level.patrols.iter().enumerate() {
        let place = patrol.steps.iter().find_map(|&step| level.destination(step));
        let position = place.map(|(position, _)| position.into());
        let of_path = invalid(patrol).into_iter().chain(absent_flags(level, patrol));
        findings.extend(of_path.map(|finding| Finding { position, ..finding }));
        let mut legs = legs(level, patrol).into_iter().chain(ways_in(level, index));
        findings.extend(legs.find_map(|leg| unreachable(level, &world, patrol, &leg)));
    }
    findings
}

fn invalid(patrol: &Patrol) -> Vec<Finding> {
    let (name, count) = (&patrol.name, patrol.steps.len());
    let finding = |what: String| Finding::new(Code::PatrolInvalid, format!("patrol {name} {what}"));
    let mut findings = Vec::new();
    if count > POINT_LIMIT {
        let too_long = finding(format!("has {count} points; the limit is {POINT_LIMIT}"));
        findings.push(too_long.because(TOO_LONG).severity(Severity::Warning).value(count as f32));
    }
    for (at, &step) in patrol.steps.iter().enumerate() {
        findings.extend(match step {
            PatrolStep::MovementMode(mode) if mode > LAST_MODE => {
                Some(finding(format!("sets movement mode {mode} at point {at}")).value(mode as f32))
            }
            PatrolStep::LoopFrom(to) if to as usize >= count => Some(
                finding(format!("loops to point {to}, but its last is {}", count - 1))
                    .because(LOOPS_TO_NOTHING)
                    .severity(Severity::Warning),
            ),
            _ => None,
        });
    }
    findings
}

fn absent_flags(level: &Level, patrol: &Patrol) -> Vec<Finding> {
    let mut absent: Vec<(i32, bool)> = Vec::new();
    for &step in &patrol.steps {
        absent.extend(match step {
            PatrolStep::Gesture(gesture) => gesture.flag.map(|id| (id.into(), false)),
            _ => flag_of(step).map(|id| (id, true)),
        });
    }
    absent.retain(|&(id, _)| level.flag(id).is_none());
    absent.sort_unstable();
    absent.dedup();
    let finding = |(id, goes_there): (i32, bool)| {
        let message =
            format!("patrol {} names flag {id}, which the level does not have", patrol.name);
        match goes_there {
            true => Finding::new(Code::PatrolUnreachable, message).because(NO_SUCH_FLAG),
            false => Finding::new(Code::ScriptMissingReference, message),
        }
    };
    absent.into_iter().map(finding).collect()
}

fn stop_of(level: &Level, step: PatrolStep) -> Option<Stop> {
    let (position, radius) = level.destination(step)?;
    let flag = flag_of(step).map(|id| format!("flag {id} at ")).unwrap_or_default();
    Some(Stop { name: format!("{flag}{}", point(position)), position, radius })
}

/// PF-8: the stops in the order in which they are walked, until the first comes round again.
fn stops(level: &Level, patrol: &Patrol) -> Vec<Stop> {
    let count = patrol.steps.len();
    let (mut stops, mut visits, mut at) = (Vec::new(), vec![0; count], 0);
    while let Some(&step) = patrol.steps.get(at).filter(|_| visits[at] < 2) {
        visits[at] += 1;
        if let Some(stop) = stop_of(level, step) {
            stops.push(stop);
            if visits[at] == 2 {
                break;
            }
        }
        at = match step {
            PatrolStep::Stop => count,
            PatrolStep::Loop => 0,
            PatrolStep::LoopFrom(to) => match (to as usize).min(count - 1) {
                to if to == at => (at + 1) % count,
                to => to,
            },
            _ => at + 1,
        };
    }
    stops
}

fn legs(level: &Level, patrol: &Patrol) -> Vec<[Stop; 2]> {
    stops(level, patrol).windows(2).map(|leg| [leg[0].clone(), leg[1].clone()]).collect()
}

/// From each character whose job it is, to where that one joins it.
fn ways_in(level: &Level, index: usize) -> impl Iterator<Item = [Stop; 2]> {
    let patrol = &level.patrols[index];
    let stops = stops(level, patrol);
    let walkers = level.spawns.iter().filter(move |it| it.patrol == Some(index) && !it.is_player);
    walkers.filter_map(move |Spawn { name, position, .. }| {
        let distance = |stop: &Stop| stop.position.distance_squared(*position);
        let first = match patrol.rejoin_at_nearest {
            true => stops.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))),
            false => stops.first(),
        };
        let name = format!("the start of {name} at {}", point(*position));
        Some([Stop { name, position: *position, radius: 0.0 }, first?.clone()])
    })
}

fn unreachable(level: &Level, world: &World, patrol: &Patrol, leg: &[Stop; 2]) -> Option<Finding> {
    let [from, to] = leg;
    let failure = try_leg(level, world, from.position, to)?;
    let name = |party| match party {
        Party::Quad(quad) => describe::quad(level, quad),
        Party::Body(_) => "a body".into(),
    };
    let reason = describe::route_failure(level, failure, name);
    let message =
        format!("patrol {} cannot get from {} to {}: {reason}", patrol.name, from.name, to.name);
    let finding = Finding::new(Code::PatrolUnreachable, message).at(to.position);
    Some(match failure {
        RouteFailure::StartInNoRoom(at) | RouteFailure::GoalInNoRoom(at) => {
            finding.because(IN_NO_ROOM).at(at)
        }
        RouteFailure::TileRefused { .. } => finding.because(TILE_IN_THE_WAY),
        RouteFailure::TooManyLinks | RouteFailure::TooManyTiles { .. } => finding.because(TOO_FAR),
        RouteFailure::Stuck { .. } => finding.because(STUCK),
        _ => finding,
    })
}

/// Why an AI cannot make this journey.
fn try_leg(level: &Level, world: &World, from: Vec3, to: &Stop) -> Option<RouteFailure> {
    let trip = Trip { from, goal: to.position, radius: to.radius, is_seen: false };
    match world.clone().try_trip(level, trip, |_, _| {})? {
        (_, Arrival::Refused(failure)) => Some(failure),
        _ => None,
    }
}
