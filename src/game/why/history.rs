//! The last thing of each kind that happened to each body, kept for `sim_why`.

use glam::Vec3;

use crate::{
    collide::{Sphere, Touch},
    level::Level,
    sim::{
        Body, BodyId, Cause, Event, Limit, Party, World,
        character::{Character, Footing, floor::FLOOR_NORMAL_Y},
    },
};

/// How far under the level's lowest quad a body has left the world, in units.
const OUT_OF_WORLD: f32 = 50.0;

#[derive(Clone, Copy, Debug)]
pub enum Happening {
    Stopped { by: Party, touch: Touch, second: Option<Party> },
    Pushed { by: BodyId },
    LostFloor { was: Option<Party>, at: Vec3 },
    Jumped,
    Landed { on: Party, fall: f32, damage: i32 },
    FellThrough { object: usize },
    Died(Cause),
}

pub type Dated<T> = Option<(u32, T)>;

#[derive(Clone, Copy, Debug, Default)]
pub struct Record {
    /// Its last hit of any kind, and the tick on which that contact began.
    pub contact: Dated<(Party, u32)>,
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
    /// Characters, objects and items.
    records: [Vec<Record>; 3],
}

fn key(body: BodyId) -> (usize, usize) {
    match body {
        BodyId::Character(index) => (0, index),
        BodyId::Object(index) => (1, index),
        BodyId::Item(index) => (2, index),
    }
}

impl History {
    pub fn get(&self, body: BodyId) -> Record {
        let (kind, index) = key(body);
        self.records[kind].get(index).copied().unwrap_or_default()
    }

    fn entry(&mut self, body: BodyId) -> &mut Record {
        let (kind, index) = key(body);
        let records = &mut self.records[kind];
        if index >= records.len() {
            records.resize(index + 1, Record::default());
        }
        &mut records[index]
    }

    pub fn forget(&mut self, body: BodyId) {
        *self.entry(body) = Record::default();
    }

    pub fn last_rest(&self, character: usize) -> Option<Vec3> {
        self.get(BodyId::Character(character)).rest
    }

    /// Returns false for a contact that only goes on, as a resting object's does on every tick.
    pub fn record(&mut self, tick: u32, event: &Event) -> bool {
        let who = BodyId::Character;
        match *event {
            Event::Hit { body, other, touch, second } => {
                return self.hit(tick, body, other, touch, second);
            }
            Event::Blocked { character, by, touch } => {
                return self.hit(tick, who(character), Party::Body(who(by)), touch, None);
            }
            Event::Pushed { body, by } => {
                self.entry(body).push = Some((tick, Happening::Pushed { by }))
            }
            Event::LostFloor { character, was, at } => {
                self.entry(who(character)).departure =
                    Some((tick, Happening::LostFloor { was, at }))
            }
            Event::Jumped { character } => {
                self.entry(who(character)).departure = Some((tick, Happening::Jumped))
            }
            Event::Landed { character, on, fall, damage, .. } => {
                self.entry(who(character)).landing =
                    Some((tick, Happening::Landed { on, fall, damage }))
            }
            Event::Died { character, cause } => {
                self.entry(who(character)).death = Some((tick, Happening::Died(cause)))
            }
            Event::Refused {
                limit: limit @ (Limit::Bodies | Limit::ActiveCharacters),
                who: Some(body),
            } => self.entry(body).refused_by = Some(limit),
            _ => {}
        }
        true
    }

    fn hit(
        &mut self,
        tick: u32,
        body: BodyId,
        other: Party,
        touch: Touch,
        second: Option<Party>,
    ) -> bool {
        let record = self.entry(body);
        let since = record
            .contact
            .filter(|&(last, (party, _))| party == other && last + 1 >= tick)
            .map(|(_, (_, since))| since);
        record.contact = Some((tick, (other, since.unwrap_or(tick))));
        let on_floor = touch.normal.y > FLOOR_NORMAL_Y
            && !matches!((body, other), (BodyId::Character(_), Party::Body(_)));
        match second {
            // What matters is the wall that refused the slide along the floor.
            Some(wall) if on_floor => {
                record.stop =
                    Some((tick, Happening::Stopped { by: wall, touch, second: Some(other) }))
            }
            _ if on_floor => {}
            _ => record.stop = Some((tick, Happening::Stopped { by: other, touch, second })),
        }
        since.is_none()
    }

    /// Notes what no event tells, and returns the bodies that have just fallen out of the world.
    pub fn watch(&mut self, world: &World, level: &Level) -> Vec<BodyId> {
        let mut fallen = Vec::new();
        for &id in &world.roster {
            let body = world.body(id);
            let record = self.entry(id);
            if !has_left_the_level(body, level) {
                record.fell_out = None;
            } else if record.fell_out.is_none() {
                record.fell_out = Some(world.tick);
                fallen.push(id);
            }
            if let BodyId::Character(index) = id {
                let character = &world.characters[index];
                if matches!(character.footing, Footing::Ground(Some(_)))
                    && character.is_alive()
                    && body.position == body.previous_position
                {
                    record.rest = Some(body.position);
                }
                if let Some(object) = fallen_through(world, character) {
                    record.through = Some((world.tick, Happening::FellThrough { object }));
                }
            } else if let Some(floor) = world.floor_crossed_by(level, body) {
                record.slipped = Some((world.tick, floor));
            }
        }
        fallen
    }
}

pub fn has_left_the_level(body: &Body, level: &Level) -> bool {
    body.left_world || body.position.y < level.environment.bounds.min.y - OUT_OF_WORLD
}

/// The object whose top a character's feet have passed on the way down in the last tick.
fn fallen_through(world: &World, character: &Character) -> Option<usize> {
    let (from, to) = (character.body.previous_position, character.body.position);
    if matches!(character.footing, Footing::Ground(_)) || to.y >= from.y {
        return None;
    }
    world.objects.iter().position(|object| {
        // From a little higher, so that feet that start exactly on the top count too.
        let (solid, start) = (object.mesh_box(), from + Vec3::Y * 0.01);
        let entry = || {
            solid
                .cast(Sphere { centre: start, radius: 0.0 }, to - start)
                .filter(|&fraction| fraction > 0.0)
        };
        object.is_visible()
            && entry().is_some_and(|fraction| {
                solid.nearest(start.lerp(to, fraction)).0.normal.y > FLOOR_NORMAL_Y
            })
    })
}
