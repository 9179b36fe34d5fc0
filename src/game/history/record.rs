//! What is remembered of one body.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};

use super::{DoorSeen, Leak, Overlap, Passage, has_left_the_level};
use crate::{
    collide::Touch,
    level::Level,
    sim::{
        BodyHandle, BodyId, Cause, Limit, Party, World,
        ai::{Job, Marker, RouteFailure},
        character::{Character, Footing, floor::FLOOR_NORMAL_Y},
        console::Attempt,
        fixes::Fixes,
    },
};

/// For this many ticks after a body has gone into something, a back face is only its way out.
const WAY_OUT_TICKS: u32 = 120;

/// A [`Party`] that can be kept: it never comes to mean the next body in the same slot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PartyHandle {
    Quad(u32),
    Body(BodyHandle),
}

impl PartyHandle {
    pub(super) fn new(world: &World, party: Party) -> Self {
        match party {
            Party::Quad(index) => Self::Quad(index),
            Party::Body(body) => Self::Body(world.handle(body)),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Stop {
    pub by: PartyHandle,
    pub touch: Touch,
    pub second: Option<PartyHandle>,
    /// Where the body was afterwards.
    pub at: Vec3,
    /// How far it moved on the level in that tick.
    pub slid: f32,
    /// For a character.
    pub height: f32,
    pub was_airborne: bool,
    /// The door that `by` or `second` is part of, as it was then.
    pub door: Option<DoorSeen>,
}

impl Stop {
    pub(super) fn new(world: &World, id: BodyId, by: Party, touch: Touch) -> Self {
        let body = world.body(id);
        Self {
            by: PartyHandle::new(world, by),
            touch,
            second: None,
            at: body.position,
            slid: body.position.xz().distance(body.previous_position.xz()),
            height: 2.0 * body.radius(),
            was_airborne: matches!(id, BodyId::Character(it) if !world.characters[it].on_ground()),
            door: None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub with: PartyHandle,
    pub first_tick: u32,
    pub last_tick: u32,
}

#[derive(Clone, Copy, Debug)]
pub enum Departure {
    /// `lying` is the way that it lay, if it did.
    LostFloor {
        was: Option<PartyHandle>,
        at: Vec3,
        lying: Option<Vec3>,
    },
    Jumped,
}

#[derive(Clone, Copy, Debug)]
pub enum Jolt {
    /// CH-7.
    Blow,
    Fix,
}

#[derive(Clone, Copy, Debug)]
pub struct Landing {
    pub on: PartyHandle,
    pub fall: f32,
    pub damage: i32,
}

/// A failed route, with the causes that may not last.
#[derive(Clone, Copy, Debug)]
pub struct Refusal {
    pub failure: RouteFailure,
    pub marker: Option<Marker>,
    pub door: Option<DoorSeen>,
}

impl Refusal {
    pub fn new(world: &World, level: &Level, character: usize, failure: RouteFailure) -> Self {
        let mut marker = None;
        let mut door = None;
        if let RouteFailure::TileRefused { room, cell, by_obstacle: true, .. } = failure {
            marker = world.marker_of(level, character, room, cell);
        }
        if let Some(Marker::Door(index)) = marker {
            let feet = world.characters[character].body.position;
            door = Some(DoorSeen::from(world, level, index, feet));
        }
        if let RouteFailure::LinkBarred { link, door: index } = failure {
            let rooms = &level.environment.rooms;
            let side = rooms.all[rooms.links[link].from].bounds.centre();
            door = Some(DoorSeen::from(world, level, index, side));
        }
        Self { failure, marker, door }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub place: Vec3,
    radius: f32,
}

impl Goal {
    /// Its place, and how far outside its radius these feet are.
    pub(super) fn missed_from(self, feet: Vec3) -> (Vec3, f32) {
        (self.place, feet.xz().distance(self.place.xz()) - self.radius)
    }
}

pub type Dated<T> = Option<(u32, T)>;

#[derive(Clone, Debug, Default)]
pub struct Record {
    /// Where it started, or was last put.
    pub start: Vec3,
    /// What happened before this tick happened somewhere else.
    pub since: u32,
    /// Its last hit of any kind.
    pub contact: Option<Contact>,
    pub stop: Dated<Stop>,
    pub push: Dated<BodyHandle>,
    /// The last time that something other than a body moved it.
    pub jolt: Dated<Jolt>,
    /// How it last left the ground.
    pub departure: Dated<Departure>,
    pub landing: Dated<Landing>,
    /// The last quad that it went through, and the first since it left the ground.
    pub passage: Option<Passage>,
    pub first_of_fall: Option<Passage>,
    /// The last object that it was inside.
    pub overlap: Option<Overlap>,
    /// For an animated object: whom it last went through.
    pub ran_through: Dated<BodyHandle>,
    pub death: Dated<Cause>,
    /// The last console that it tried, and the last laser that it set off.
    pub console: Dated<(usize, Attempt)>,
    pub laser: Dated<usize>,
    pub refused_by: Option<Limit>,
    /// The last tick on which it touched more quads than a query holds.
    pub overflowed: Option<u32>,
    /// With where it was then.
    pub fell_out: Dated<Vec3>,
    pub refusal: Dated<Refusal>,
    /// What its last order named, if the level lacks that.
    pub void_order: Option<Arc<str>>,
    /// With the goal and by how much it missed that, if it had a journey to make.
    pub arrival: Dated<Option<(Vec3, f32)>>,
    pub(super) goal: Option<Goal>,
    /// Where it last stood still on a floor.
    pub(super) rest: Option<Vec3>,
    /// Where it was when it was last watched.
    seen: Option<Vec3>,
    /// The length of its knockback then.
    knockback: f32,
}

impl Record {
    /// Returns whether the contact is new.
    pub(super) fn note_hit(&mut self, tick: u32, body: BodyId, hit: Stop) -> bool {
        let ongoing = self.contact.filter(|it| it.with == hit.by && it.last_tick + 1 >= tick);
        let first_tick = ongoing.map_or(tick, |contact| contact.first_tick);
        self.contact = Some(Contact { with: hit.by, first_tick, last_tick: tick });

        let is_character_on_body =
            matches!((body, hit.by), (BodyId::Character(_), PartyHandle::Body(_)));
        let on_floor = hit.touch.normal.y > FLOOR_NORMAL_Y && !is_character_on_body;
        if !on_floor {
            self.stop = Some((tick, hit));
        } else if let Some(wall) = hit.second {
            // What matters is the wall that refused the slide along the floor.
            self.stop = Some((tick, Stop { by: wall, second: Some(hit.by), ..hit }));
        }
        ongoing.is_none()
    }

    pub(super) fn depart(&mut self, tick: u32, departure: Departure) {
        self.departure = Some((tick, departure));
        self.first_of_fall = None;
    }

    /// Notes a teleport, and returns whether the body has made a move since it was last watched.
    pub(super) fn follow(&mut self, world: &World, id: BodyId) -> bool {
        let body = world.body(id);
        let seen = self.seen.replace(body.position);
        if seen == Some(body.position) {
            return false;
        }
        let has_moved = body.position != body.previous_position;
        if seen != Some(body.previous_position) {
            self.start = body.previous_position;
            self.since = if seen.is_none() { 0 } else { world.tick + u32::from(!has_moved) };
            (self.passage, self.first_of_fall) = (None, None);
            (self.overlap, self.fell_out) = (None, None);
        }
        has_moved
    }

    pub(super) fn note_passage(&mut self, passage: Passage) {
        let has_gone_in = self.passage.is_some_and(|earlier| {
            earlier.leak != Leak::FromBehind && passage.tick <= earlier.tick + WAY_OUT_TICKS
        });
        if !(has_gone_in && passage.leak == Leak::FromBehind) {
            self.passage = Some(passage);
            self.first_of_fall.get_or_insert(passage);
        }
    }

    /// Returns whether it has just left the world. What is merely kept under the level has not.
    pub(super) fn note_leaving(&mut self, world: &World, level: &Level, id: BodyId) -> bool {
        let body = world.body(id);
        if !has_left_the_level(body, level) {
            self.fell_out = None;
            return false;
        }
        let can_fall = match id {
            BodyId::Character(index) => world.characters[index].footing != Footing::Ground(None),
            BodyId::Object(index) => body.moves_by_velocity || world.objects[index].is_driven,
            BodyId::Item(_) => true,
        };
        let is_falling = can_fall && body.position.y < body.previous_position.y;
        let has_just_left = self.fell_out.is_none() && (body.left_world || is_falling);
        if has_just_left {
            self.fell_out = Some((world.tick, body.position));
        }
        has_just_left
    }

    fn watch_jolts(&mut self, world: &World, character: &Character) {
        let body = &character.body;
        let before = std::mem::replace(&mut self.knockback, character.knockback.length());
        let is_passive = character.ground_velocity == Vec3::ZERO
            && before == 0.0
            && body.is_solid()
            && !character.is_directed();
        let has_moved = body.position.xz() != body.previous_position.xz() && character.on_ground();
        let has_landed = self.landing.is_some_and(|(tick, _)| tick == world.tick);
        if self.knockback > before && self.push.is_none_or(|(tick, _)| tick < world.tick) {
            self.jolt = Some((world.tick.max(self.since), Jolt::Blow));
        } else if is_passive && has_moved && !has_landed && world.fixes != Fixes::default() {
            self.jolt = Some((world.tick, Jolt::Fix));
        }
    }

    pub(super) fn watch_character(&mut self, world: &World, character: &Character) {
        self.watch_jolts(world, character);
        let body = &character.body;
        let is_on_floor = matches!(character.footing, Footing::Ground(Some(_)));
        let is_still = character.is_active() && body.position == body.previous_position;
        if is_on_floor && character.is_alive() && is_still {
            self.rest = Some(body.position);
        }
        self.goal = match character.brain.job {
            Job::GoTo { goal, radius, .. } => Some(Goal { place: goal, radius }),
            _ => None,
        };
        if character.brain.job != Job::Idle {
            self.arrival = None;
        }
    }
}
