//! The last thing of each kind that happened to each body, kept for `sim_why`. It holds only what
//! cannot be worked out later, and the simulation never reads it.

mod door;
mod overlap;
mod passage;
mod record;
mod survey;

use std::sync::Arc;

pub use self::{
    door::DoorSeen,
    overlap::{Hollow, Overlap},
    passage::{Leak, Passage, UPRIGHT},
    record::{Contact, Departure, Jolt, Landing, PartyHandle, Record, Refusal, Stop},
};
use self::{overlap::Meshes, survey::Survey};
use crate::{
    level::Level,
    sim::{Body, BodyHandle, BodyId, Event, Limit, Party, Scratch, World},
};

/// How far under the level's lowest quad a body has left the world, in units.
const OUT_OF_WORLD: f32 = 50.0;

#[derive(Clone)]
pub struct History {
    /// For characters, objects and items, by slot: a record, and whose it is.
    records: [Vec<Option<(BodyHandle, Record)>>; 3],
    survey: Arc<Survey>,
    meshes: Scratch<Meshes>,
}

impl History {
    pub fn new(level: &Level) -> Self {
        Self {
            records: Default::default(),
            survey: Arc::new(Survey::of(level)),
            meshes: Scratch::default(),
        }
    }

    pub fn get(&self, world: &World, body: BodyId) -> Record {
        let (kind, index) = body.kind_and_slot();
        match self.records[kind].get(index) {
            Some(Some((owner, record))) if *owner == world.handle(body) => record.clone(),
            _ => Record::default(),
        }
    }

    /// It starts afresh if the slot has changed hands.
    #[inline]
    fn entry(&mut self, world: &World, body: BodyId) -> &mut Record {
        let handle = world.handle(body);
        let slot = self.slot(body);
        if slot.as_ref().is_some_and(|(owner, _)| *owner != handle) {
            *slot = None;
        }
        &mut slot.get_or_insert_with(|| (handle, Record::default())).1
    }

    #[inline]
    fn slot(&mut self, body: BodyId) -> &mut Option<(BodyHandle, Record)> {
        let (kind, index) = body.kind_and_slot();
        let records = &mut self.records[kind];
        if index >= records.len() {
            records.resize(index + 1, None);
        }
        &mut records[index]
    }

    pub fn forget(&mut self, body: BodyId) {
        *self.slot(body) = None;
    }

    pub fn last_rest(&self, world: &World, character: usize) -> Option<glam::Vec3> {
        self.get(world, BodyId::Character(character)).rest
    }

    /// `lacked` is what the order names, if it came to nothing because the level lacks that.
    pub fn note_order(&mut self, world: &World, character: usize, lacked: Option<String>) {
        let record = self.entry(world, BodyId::Character(character));
        record.void_order = lacked.map(Arc::from);
    }

    /// Returns false for a contact that only goes on, as a resting object's does on every tick.
    pub fn record(&mut self, world: &World, level: &Level, tick: u32, event: &Event) -> bool {
        let who = BodyId::Character;
        let keep = |party| PartyHandle::new(world, party);
        match *event {
            Event::Hit { body, other, touch, second } => {
                let door = self.door_met(world, level, body, [Some(other), second]);
                let stop = Stop::new(world, body, other, touch);
                let stop = Stop { second: second.map(keep), door, ..stop };
                return self.entry(world, body).note_hit(tick, body, stop);
            }
            Event::Blocked { character, by, touch } => {
                let stop = Stop::new(world, who(character), Party::Body(who(by)), touch);
                return self.entry(world, who(character)).note_hit(tick, who(character), stop);
            }
            Event::Pushed { body, by } => {
                self.entry(world, body).push = Some((tick, world.handle(by)));
            }
            // PO-5: legs that are still tucked from a jump lose the floor for a moment.
            Event::LostFloor { character, .. } if world.characters[character].is_landing() => {}
            Event::LostFloor { character, was, at } => {
                let faller = &world.characters[character];
                let lying = faller.is_lying().then(|| faller.forward());
                let departure = Departure::LostFloor { was: was.map(keep), at, lying };
                self.entry(world, who(character)).depart(tick, departure);
            }
            Event::Jumped { character } => {
                self.entry(world, who(character)).depart(tick, Departure::Jumped);
            }
            Event::Landed { character, on, fall, damage, .. } => {
                let landing = Landing { on: keep(on), fall, damage };
                self.entry(world, who(character)).landing = Some((tick, landing));
            }
            Event::Console { character, console, attempt } => {
                self.entry(world, who(character)).console = Some((tick, (console, attempt)));
            }
            Event::LaserSetOff { character, laser } => {
                self.entry(world, who(character)).laser = Some((tick, laser));
            }
            Event::Died { character, cause } => {
                self.entry(world, who(character)).death = Some((tick, cause));
            }
            Event::Refused { limit, who: Some(body) } => match limit {
                Limit::Bodies | Limit::ActiveCharacters => {
                    self.entry(world, body).refused_by = Some(limit);
                }
                Limit::QuadsInQuery => self.entry(world, body).overflowed = Some(tick),
                _ => {}
            },
            Event::RouteFailed { character, failure } => {
                let refusal = Refusal::new(world, level, character, failure);
                self.entry(world, who(character)).refusal = Some((tick, refusal));
            }
            Event::Arrived { character } => {
                let record = self.entry(world, who(character));
                let feet = world.characters[character].body.position;
                record.arrival =
                    Some((tick, record.goal.take().map(|goal| goal.missed_from(feet))));
            }
            _ => {}
        }
        true
    }

    /// The door whose quad or leaf is among what a body has hit.
    fn door_met(
        &self,
        world: &World,
        level: &Level,
        body: BodyId,
        hit: [Option<Party>; 2],
    ) -> Option<DoorSeen> {
        let door = hit.into_iter().flatten().find_map(|party| match party {
            Party::Quad(quad) => self.survey.door_of(quad),
            Party::Body(BodyId::Object(leaf)) if level.objects[leaf].is_door() => {
                world.doors.iter().position(|door| door.leaves.contains(&Some(leaf)))
            }
            Party::Body(_) => None,
        })?;
        Some(DoorSeen::from(world, level, door, world.body(body).position))
    }

    /// Notes what no event tells, and returns the bodies that have just fallen out of the world.
    /// Looking again before anything has moved changes nothing.
    pub fn watch(&mut self, world: &World, level: &Level) -> Vec<BodyId> {
        let survey = self.survey.clone();
        let mut meshes = std::mem::take(&mut *self.meshes);
        meshes.list(world, level);
        let mut fallen = Vec::new();
        for &id in &world.bodies_in_use {
            let record = self.entry(world, id);
            if record.follow(world, id)
                && let Some(passage) = passage::find(world, level, &survey, id, record)
            {
                record.note_passage(passage);
            }
            if record.note_leaving(world, level, id) {
                fallen.push(id);
            }
            if let Some(object) = meshes.watch(world, id, record) {
                let victim = world.handle(id);
                self.entry(world, BodyId::Object(object)).ran_through = Some((world.tick, victim));
            }
        }
        for (index, character) in world.present_characters() {
            self.entry(world, BodyId::Character(index)).watch_character(world, character);
        }
        *self.meshes = meshes;
        fallen
    }
}

pub fn has_left_the_level(body: &Body, level: &Level) -> bool {
    body.left_world || body.position.y < level.environment.bounds.min.y - OUT_OF_WORLD
}
