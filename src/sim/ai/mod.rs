//! Where an AI wants to go, and the keys that it presses to get there (PF). There is no combat.

pub mod dynamic_grid;
mod grid_search;
mod jobs;
mod marker;
mod patrol;
mod room_route;
mod search;
mod steering;
mod trip;

use glam::{IVec2, Vec3, Vec3Swizzles};

use self::search::Search;
pub use self::{
    dynamic_grid::DynamicGrid,
    marker::Marker,
    room_route::Planner,
    trip::{Arrival, Trip},
};
use super::{BodyId, Party, character::floor::FLOOR_NORMAL_Y};
use crate::level::{classes::Gait, rooms::Tile};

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
    /// It lacks flag 4, or could not be read.
    NotANode {
        room: usize,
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
    /// PF-8: its patrol stands until a script has ended.
    pub awaits_script: bool,
    journey: Option<Journey>,
    pub(super) wait_until: u32,
}

#[derive(Default)]
pub struct Workspace {
    search: Search,
    tiles: Vec<Tile>,
    cells: Vec<IVec2>,
}

impl Brain {
    pub fn new(steers: bool, job: Job) -> Self {
        Self {
            steers,
            passive: false,
            gait: Gait::default(),
            job,
            links: Vec::new(),
            waypoints: Vec::new(),
            last_failure: None,
            awaits_script: false,
            journey: None,
            wait_until: 0,
        }
    }

    pub fn assign(&mut self, job: Job) {
        self.end_journey();
        self.job = job;
        self.wait_until = 0;
        self.awaits_script = false;
        self.last_failure = None;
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

    pub(super) fn next_link(&self) -> Option<usize> {
        self.links.last().copied()
    }

    /// Sliding up a ramp and kicking a weapon along are not collisions to steer away from.
    pub(super) fn note_hit(&mut self, other: Party, normal: Vec3) {
        let harmless = matches!(other, Party::Body(BodyId::Item(_)))
            || (matches!(other, Party::Quad(_)) && normal.y > FLOOR_NORMAL_Y);
        if !harmless && let Some(journey) = &mut self.journey {
            journey.hits += 1;
            journey.last_hit = Some(other);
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

fn horizontal_distance(a: Vec3, b: Vec3) -> f32 {
    a.xz().distance(b.xz())
}
