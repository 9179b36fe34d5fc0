//! Where an AI wants to go, and the keys that it presses to get there (PF). There is no combat.

pub mod dynamic_grid;
mod grid_search;
mod patrol;
mod room_route;
mod search;
mod steering;

use glam::{IVec2, Vec3};

pub use self::dynamic_grid::DynamicGrid;
use self::search::Search;
use super::{
    BodyId, Event, Keys, Party, World, character::floor::FLOOR_NORMAL_Y, horizontal_distance,
};
use crate::level::{Level, classes::Gait, placements::CharacterHook, rooms::Tile};

/// Assumed: how near a follower stays, in units, and how often it looks again, in ticks.
const FOLLOW_DISTANCE: f32 = 15.0;
const FOLLOW_INTERVAL: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Job {
    Idle,
    GoTo {
        goal: Vec3,
        radius: f32,
        facing: Option<f32>,
    },
    /// It ends when the leader is deleted.
    Follow {
        leader: usize,
        is_chump: bool,
    },
    /// `step` is `None` until it has joined the path.
    Patrol {
        path: usize,
        step: Option<usize>,
    },
}

impl Job {
    pub fn patrol(path: usize) -> Self {
        Self::Patrol { path, step: None }
    }

    pub fn approach(goal: Vec3) -> Self {
        Self::GoTo { goal, radius: FOLLOW_DISTANCE, facing: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RouteFailure {
    /// PF-1.
    StartInNoRoom(Vec3),
    GoalInNoRoom(Vec3),
    /// PF-2.
    NotConnected {
        from: usize,
        to: usize,
    },
    LinkCovered {
        link: usize,
        tile: Tile,
    },
    LinkBarred {
        link: usize,
        door: usize,
    },
    TooManyLinks,
    /// PF-4: `cell` is the goal if that is impassable, or else the tile in the way.
    TileRefused {
        room: usize,
        cell: IVec2,
        tile: Tile,
        by_obstacle: bool,
    },
    TooManyTiles {
        room: usize,
    },
    /// PF-6.
    Stuck {
        at: Vec3,
        against: Option<Party>,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Waypoint {
    pub position: Vec3,
    /// PF-3: it is passed within this many units.
    radius: f32,
}

#[derive(Clone, Copy, Debug)]
struct Journey {
    goal: Vec3,
    radius: f32,
    room: usize,
    /// PF-6.
    hits: u32,
    new_routes: u32,
    last_hit: Option<Party>,
    /// The way out of what it last hit, and for how many more ticks it steers by that.
    avoiding: Option<(Vec3, u32)>,
}

#[derive(Clone, Debug)]
pub struct Brain {
    /// Whether the brain, rather than the keyboard, drives this character.
    pub steers: bool,
    pub passive: bool,
    pub gait: Gait,
    pub job: Job,
    /// The links still to cross and the waypoints in this room, each with the next one last.
    pub links: Vec<usize>,
    pub waypoints: Vec<Waypoint>,
    pub last_failure: Option<RouteFailure>,
    journey: Option<Journey>,
    wait_until: u32,
}

#[derive(Default)]
pub struct Workspace {
    search: Search,
    tiles: Vec<Tile>,
    cells: Vec<IVec2>,
}

impl Brain {
    pub fn new(steers: bool, job: Job) -> Self {
        let (gait, links, waypoints) = Default::default();
        Self {
            steers,
            passive: false,
            gait,
            job,
            links,
            waypoints,
            last_failure: None,
            journey: None,
            wait_until: 0,
        }
    }

    pub fn assign(&mut self, job: Job) {
        self.end_journey();
        (self.job, self.wait_until, self.last_failure) = (job, 0, None);
    }

    pub fn stop(&mut self) {
        self.assign(Job::Idle);
    }

    pub fn room(&self) -> Option<usize> {
        self.journey.map(|journey| journey.room)
    }

    pub fn goal(&self) -> Option<Vec3> {
        self.journey.map(|journey| journey.goal)
    }

    pub fn next_link(&self) -> Option<usize> {
        self.links.last().copied()
    }

    /// Sliding up a ramp and kicking a weapon along are not collisions to steer away from.
    pub(super) fn note_hit(&mut self, other: Party, normal: Vec3) {
        let harmless = matches!(other, Party::Body(BodyId::Item(_)))
            || (matches!(other, Party::Quad(_)) && normal.y > FLOOR_NORMAL_Y);
        if let Some(journey) = self.journey.as_mut().filter(|_| !harmless) {
            (journey.hits, journey.last_hit) = (journey.hits + 1, Some(other));
            journey.avoiding =
                normal.with_y(0.0).try_normalize().map(|away| (away, steering::AVOID_TICKS));
        }
    }

    /// Drops every mention of a deleted character, whose slot the next one will take.
    pub(super) fn forget(&mut self, character: usize) {
        if self.leader() == Some(character) {
            self.stop();
        }
        let deleted = Some(Party::Body(BodyId::Character(character)));
        if let Some(journey) = &mut self.journey
            && journey.last_hit == deleted
        {
            journey.last_hit = None;
        }
        if let Some(RouteFailure::Stuck { against, .. }) = &mut self.last_failure
            && *against == deleted
        {
            *against = None;
        }
    }

    fn leader(&self) -> Option<usize> {
        match self.job {
            Job::Follow { leader, .. } => Some(leader),
            _ => None,
        }
    }

    fn end_journey(&mut self) {
        self.journey = None;
        self.links.clear();
        self.waypoints.clear();
    }
}

impl World {
    /// The keys that a character's brain holds this tick. It also turns the character.
    pub(super) fn think(&mut self, level: &Level, index: usize) -> Keys {
        let character = &self.characters[index];
        let brain = &character.brain;
        let unable = !character.is_alive() || character.is_lying() || character.carried.is_some();
        if !brain.steers || brain.job == Job::Idle || unable || self.tick < brain.wait_until {
            return Keys::empty();
        }
        // A passive AI takes orders, but starts nothing of its own.
        if (brain.passive || self.tuning.switches.ais_held)
            && !matches!(brain.job, Job::GoTo { .. })
        {
            return Keys::empty();
        }
        match self.pursue_job(level, index) {
            Ok(keys) => keys,
            Err(failure) => {
                let brain = &mut self.characters[index].brain;
                brain.end_journey();
                let is_new_topic = brain.last_failure.replace(failure).is_none();
                match brain.job {
                    Job::Follow { .. } => brain.wait_until = self.tick + FOLLOW_INTERVAL,
                    _ => brain.job = Job::Idle,
                }
                if is_new_topic {
                    self.events.push(Event::RouteFailed { character: index, failure });
                    self.call_hook(level, index, CharacterHook::NoPath);
                }
                Keys::empty()
            }
        }
    }

    fn pursue_job(&mut self, level: &Level, index: usize) -> Result<Keys, RouteFailure> {
        match self.characters[index].brain.job {
            Job::Idle => Ok(Keys::empty()),
            Job::Patrol { path, step } => self.patrol(level, index, path, step),
            Job::GoTo { goal, radius, facing } => {
                let keys = self.travel(level, index, goal, radius)?;
                if keys.is_none() {
                    let character = &mut self.characters[index];
                    character.facing = facing.unwrap_or(character.facing);
                    character.brain.job = Job::Idle;
                    self.events.push(Event::Arrived { character: index });
                }
                Ok(keys.unwrap_or_default())
            }
            Job::Follow { leader, is_chump } => {
                let leader = &self.characters[leader];
                if (!leader.on_ground() && self.characters[index].brain.journey.is_none())
                    || (is_chump && self.tuning.switches.chump_stopped)
                {
                    return Ok(Keys::empty());
                }
                let (target, grounded) = (leader.position, leader.on_ground());
                let brain = &mut self.characters[index].brain;
                let moved = brain
                    .goal()
                    .is_some_and(|goal| horizontal_distance(goal, target) > FOLLOW_DISTANCE);
                if moved && grounded && self.tick.is_multiple_of(FOLLOW_INTERVAL) {
                    brain.end_journey();
                }
                Ok(self.travel(level, index, target, FOLLOW_DISTANCE)?.unwrap_or_default())
            }
        }
    }
}
