//! The last thing of each kind that happened to each body, kept for `sim_why`.

use glam::Vec3;

use crate::{
    collide::{Sphere, Touch},
    level::Level,
    sim::{
        Body, BodyHandle, BodyId, Cause, Event, Limit, Party, World,
        character::{Character, Footing, floor::FLOOR_NORMAL_Y},
        object::Object,
    },
};

/// How far under the level's lowest quad a body has left the world, in units.
const OUT_OF_WORLD: f32 = 50.0;

/// A [`Party`] that can be kept: it never comes to mean the next body in the same slot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PartyHandle {
    Quad(u32),
    Body(BodyHandle),
}

impl PartyHandle {
    fn new(world: &World, party: Party) -> Self {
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
}

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub with: PartyHandle,
    pub first_tick: u32,
    pub last_tick: u32,
}

#[derive(Clone, Copy, Debug)]
pub enum Happening {
    Stopped(Stop),
    Pushed { by: BodyHandle },
    LostFloor { was: Option<PartyHandle>, at: Vec3 },
    Jumped,
    Landed { on: PartyHandle, fall: f32, damage: i32 },
    FellThrough { object: usize },
    Died(Cause),
}

pub type Dated<T> = Option<(u32, T)>;

#[derive(Clone, Copy, Debug, Default)]
pub struct Record {
    /// Its last hit of any kind.
    pub contact: Option<Contact>,
    pub stop: Dated<Happening>,
    pub push: Dated<Happening>,
    /// How it last left the ground.
    pub departure: Dated<Happening>,
    pub landing: Dated<Happening>,
    pub through: Dated<Happening>,
    /// The floor that its origin last sank behind.
    pub slipped: Dated<u32>,
    pub death: Dated<Happening>,
    pub refused_by: Option<Limit>,
    pub fell_out: Option<u32>,
    /// Where it last stood still on a floor.
    rest: Option<Vec3>,
}

#[derive(Clone, Debug, Default)]
pub struct History {
    /// For characters, objects and items, by slot: a record, and whose it is.
    records: [Vec<Option<(BodyHandle, Record)>>; 3],
}

fn key(body: BodyId) -> (usize, usize) {
    match body {
        BodyId::Character(index) => (0, index),
        BodyId::Object(index) => (1, index),
        BodyId::Item(index) => (2, index),
    }
}

impl History {
    pub fn get(&self, world: &World, body: BodyId) -> Record {
        let (kind, index) = key(body);
        match self.records[kind].get(index) {
            Some(&Some((owner, record))) if owner == world.handle(body) => record,
            _ => Record::default(),
        }
    }

    /// It starts afresh if the slot has changed hands.
    fn entry(&mut self, world: &World, body: BodyId) -> &mut Record {
        let handle = world.handle(body);
        let slot = self.slot(body);
        if slot.as_ref().is_some_and(|(owner, _)| *owner != handle) {
            *slot = None;
        }
        let (_, record) = slot.get_or_insert_with(|| (handle, Record::default()));
        record
    }

    fn slot(&mut self, body: BodyId) -> &mut Option<(BodyHandle, Record)> {
        let (kind, index) = key(body);
        let records = &mut self.records[kind];
        if index >= records.len() {
            records.resize(index + 1, None);
        }
        &mut records[index]
    }

    pub fn forget(&mut self, body: BodyId) {
        *self.slot(body) = None;
    }

    pub fn last_rest(&self, world: &World, character: usize) -> Option<Vec3> {
        self.get(world, BodyId::Character(character)).rest
    }

    /// Returns false for a contact that only goes on, as a resting object's does on every tick.
    pub fn record(&mut self, world: &World, tick: u32, event: &Event) -> bool {
        let who = BodyId::Character;
        let keep = |party| PartyHandle::new(world, party);
        match *event {
            Event::Hit { body, other, touch, second } => {
                let stop = Stop { by: keep(other), touch, second: second.map(keep) };
                return self.entry(world, body).note_hit(tick, body, stop);
            }
            Event::Blocked { character, by, touch } => {
                let stop = Stop { by: keep(Party::Body(who(by))), touch, second: None };
                return self.entry(world, who(character)).note_hit(tick, who(character), stop);
            }
            Event::Pushed { body, by } => {
                let push = Happening::Pushed { by: world.handle(by) };
                self.entry(world, body).push = Some((tick, push));
            }
            Event::LostFloor { character, was, at } => {
                let departure = Happening::LostFloor { was: was.map(keep), at };
                self.entry(world, who(character)).departure = Some((tick, departure));
            }
            Event::Jumped { character } => {
                self.entry(world, who(character)).departure = Some((tick, Happening::Jumped));
            }
            Event::Landed { character, on, fall, damage, .. } => {
                let landing = Happening::Landed { on: keep(on), fall, damage };
                self.entry(world, who(character)).landing = Some((tick, landing));
            }
            Event::Died { character, cause } => {
                self.entry(world, who(character)).death = Some((tick, Happening::Died(cause)));
            }
            Event::Refused {
                limit: limit @ (Limit::Bodies | Limit::ActiveCharacters),
                who: Some(body),
            } => self.entry(world, body).refused_by = Some(limit),
            _ => {}
        }
        true
    }

    /// Notes what no event tells, and returns the bodies that have just fallen out of the world.
    pub fn watch(&mut self, world: &World, level: &Level) -> Vec<BodyId> {
        let mut fallen = Vec::new();
        for &id in &world.bodies_in_use {
            let body = world.body(id);
            let record = self.entry(world, id);
            if !has_left_the_level(body, level) {
                record.fell_out = None;
            } else if record.fell_out.is_none() {
                record.fell_out = Some(world.tick);
                fallen.push(id);
            }
            if let BodyId::Character(index) = id {
                record.watch_character(world, &world.characters[index]);
            } else if let Some(floor) = world.floor_crossed_by(level, body) {
                record.slipped = Some((world.tick, floor));
            }
        }
        fallen
    }
}

impl Record {
    /// Returns whether the contact is new.
    fn note_hit(&mut self, tick: u32, body: BodyId, hit: Stop) -> bool {
        let ongoing = self.contact.filter(|it| it.with == hit.by && it.last_tick + 1 >= tick);
        let first_tick = ongoing.map_or(tick, |contact| contact.first_tick);
        self.contact = Some(Contact { with: hit.by, first_tick, last_tick: tick });

        let is_character_on_body =
            matches!((body, hit.by), (BodyId::Character(_), PartyHandle::Body(_)));
        let on_floor = hit.touch.normal.y > FLOOR_NORMAL_Y && !is_character_on_body;
        if !on_floor {
            self.stop = Some((tick, Happening::Stopped(hit)));
        } else if let Some(wall) = hit.second {
            // What matters is the wall that refused the slide along the floor.
            let stop = Stop { by: wall, second: Some(hit.by), ..hit };
            self.stop = Some((tick, Happening::Stopped(stop)));
        }
        ongoing.is_none()
    }

    fn watch_character(&mut self, world: &World, character: &Character) {
        let body = &character.body;
        let is_on_floor = matches!(character.footing, Footing::Ground(Some(_)));
        if is_on_floor && character.is_alive() && body.position == body.previous_position {
            self.rest = Some(body.position);
        }
        if let Some(object) = fallen_through(world, character) {
            self.through = Some((world.tick, Happening::FellThrough { object }));
        }
    }
}

pub fn has_left_the_level(body: &Body, level: &Level) -> bool {
    body.left_world || body.position.y < level.environment.bounds.min.y - OUT_OF_WORLD
}

/// The object whose top a character's feet have passed on the way down in the last tick.
fn fallen_through(world: &World, character: &Character) -> Option<usize> {
    let from = character.body.previous_position;
    let to = character.body.position;
    if matches!(character.footing, Footing::Ground(_)) || to.y >= from.y {
        return None;
    }
    // From a little higher, so that feet that start exactly on the top count too.
    let start = from + Vec3::Y * 0.01;
    world.objects.iter().position(|object| object.is_visible() && enters_top(object, start, to))
}

fn enters_top(object: &Object, from: Vec3, to: Vec3) -> bool {
    let solid = object.mesh_box();
    let Some(fraction) = solid.cast(Sphere { centre: from, radius: 0.0 }, to - from) else {
        return false;
    };
    let (touch, _) = solid.nearest(from.lerp(to, fraction));
    fraction > 0.0 && touch.normal.y > FLOOR_NORMAL_Y
}
