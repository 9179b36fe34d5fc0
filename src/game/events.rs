//! Taking in the world's events: each is remembered, handed to the reporter, and answered with the
//! script that the level names for it.

use std::sync::Arc;

use super::{
    Game,
    explain::{Reporter, Why},
    message::Tone,
    requests::Call,
};
use crate::{
    bsl::Value,
    collide::Touch,
    format::device::Signal,
    level::Level,
    sim::{BodyId, Event, Hook, Limit, Party, World},
};

/// It shows what NoCollision does, which is no news to the lab's user.
const LABS_FALLING_OBJECT: &str = "nocollision";

/// The events of the last tick, and of the commands since.
#[derive(Clone, Default)]
pub(super) struct RecentEvents {
    latest: Vec<Event>,
    /// Scripts run before the world's clock moves on, but what they cause belongs to the new tick.
    tick_under_way: Option<u32>,
    of_tick_under_way: Vec<Event>,
}

impl RecentEvents {
    pub fn latest(&self) -> &[Event] {
        &self.latest
    }

    pub fn begin_tick(&mut self, tick: u32) {
        self.tick_under_way = Some(tick);
    }

    pub fn end_tick(&mut self) {
        self.tick_under_way = None;
        self.latest.clear();
        self.latest.append(&mut self.of_tick_under_way);
    }

    fn push(&mut self, event: Event) {
        match self.tick_under_way {
            Some(_) => self.of_tick_under_way.push(event),
            None => self.latest.push(event),
        }
    }
}

/// An entry of the collision log.
pub struct Collision {
    pub mover: Mover,
    pub other: Party,
    pub touch: Touch,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mover {
    Body(BodyId),
    Particle { class: usize },
}

impl Collision {
    pub fn of(event: &Event) -> Option<Self> {
        let walker = |index| Mover::Body(BodyId::Character(index));
        match *event {
            Event::Hit { body, other, touch, .. } => {
                Some(Self { mover: Mover::Body(body), other, touch })
            }
            Event::PropHit { object, other, touch } => {
                Some(Self { mover: Mover::Body(BodyId::Object(object)), other, touch })
            }
            Event::Blocked { character, by, touch } => {
                let other = Party::Body(BodyId::Character(by));
                Some(Self { mover: walker(character), other, touch })
            }
            Event::Landed { character, on, touch, .. } => {
                Some(Self { mover: walker(character), other: on, touch })
            }
            Event::ParticleHit { class, other, touch } => {
                Some(Self { mover: Mover::Particle { class }, other, touch })
            }
            _ => None,
        }
    }
}

impl Game {
    /// After a tick, a statement or an edit: takes in its events, and notes what no event tells.
    pub(super) fn catch_up(&mut self) {
        self.take_in_events();
        for fallen in self.history.watch(&self.world, &self.document) {
            if !self.is_there_to_fall(fallen) {
                self.say(Tone::Warning, self.why(fallen));
            }
        }
    }

    fn is_there_to_fall(&self, body: BodyId) -> bool {
        let BodyId::Object(index) = body else { return false };
        self.document.loaded().source.is_lab()
            && self.document.objects[index].name == LABS_FALLING_OBJECT
    }

    /// Events name slots, so this follows every command: the next may give a slot to another.
    pub(super) fn take_in_events(&mut self) {
        let tick = self.now();
        let mut events = std::mem::take(&mut self.world.events);
        for event in events.drain(..) {
            self.events.push(event);
            let is_new = self.history.record(&self.world, &self.document, tick, &event);
            if is_new {
                self.reporter(tick).report(event);
            }
            self.react_to(event, tick);
        }
        // The world keeps its buffer, so that a tick does not allocate.
        self.world.events = events;
    }

    /// The tick that whatever happens now belongs to.
    pub(super) fn now(&self) -> u32 {
        self.events.tick_under_way.unwrap_or(self.world.tick)
    }

    fn reporter(&mut self, tick: u32) -> Reporter<'_> {
        let why = Why::new(&self.document, &self.world, &self.history);
        Reporter::new(why, &self.view, tick, &mut self.log)
    }

    fn react_to(&mut self, event: Event, tick: u32) {
        match event {
            Event::Call { hook, character } => {
                if let Some(call) = self.call_for(hook, character)
                    && !self.requests.call_for_event(call)
                {
                    let refusal = Event::Refused { limit: Limit::QueuedCalls, who: None };
                    self.events.push(refusal);
                    self.reporter(tick).report(refusal);
                }
            }
            Event::Omitted(omission) => self.name_omission(omission),
            _ => {}
        }
    }

    fn call_for(&self, hook: Hook, character: usize) -> Option<Call> {
        let function = hooked_function(&self.document, &self.world, hook, character)?;
        let call = self.call_naming(function, character)?;
        Some(match hook {
            Hook::Machine { by_command: true, .. } => {
                Call { argument: Value::Text("none".into()), ..call }
            }
            Hook::Patrol { is_awaited: true, .. } => {
                Call { awaited_by: Some(self.world.handle(BodyId::Character(character))), ..call }
            }
            _ => call,
        })
    }

    /// A call with a character's name as its argument. A level opened without its scripts makes
    /// none, and so is not nagged about them.
    pub(super) fn call_naming(&self, function: Arc<str>, character: usize) -> Option<Call> {
        if function.is_empty() || !self.has_scripts() {
            return None;
        }
        let argument = Value::Text(self.world.characters[character].name.clone());
        Some(Call { function, argument, awaited_by: None })
    }
}

fn hooked_function(level: &Level, world: &World, hook: Hook, character: usize) -> Option<Arc<str>> {
    match hook {
        Hook::Volume { volume, script } => Some(world.volumes[volume].scripts[script].clone()),
        Hook::Patrol { number, .. } => Some(format!("patrolscript{number:04}").into()),
        Hook::Machine { machine, event, .. } => match &level.events_of(machine)[event] {
            Signal::Script(name) => Some(name.to_string().into()),
            _ => None,
        },
        Hook::Character(hook) => {
            let record = world.characters[character].spawn?;
            Some(level.spawns[record].scripts[hook as usize].as_str().into())
        }
    }
}
