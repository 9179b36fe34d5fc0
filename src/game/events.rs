//! Turns the world's events into script calls, and into what the user should hear unasked.

use std::sync::Arc;

use super::{
    Game,
    describe::{self, number, point},
    message::Tone,
};
use crate::{
    bsl::Value,
    collide::Touch,
    format::collection::DoorEvent,
    sim::{
        BODY_LIMIT, BodyId, Cause, Event, Hook, Limit, Party, QUAD_LIMIT,
        character::{ACTIVE_LIMIT, CHARACTER_LIMIT},
        item::WEAPON_LIMIT,
        particle::PARTICLE_LIMIT,
    },
};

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
        let (mover, other, touch) = match *event {
            Event::Hit { body, other, touch, .. } => (Mover::Body(body), other, touch),
            Event::Blocked { character, by, touch } => (
                Mover::Body(BodyId::Character(character)),
                Party::Body(BodyId::Character(by)),
                touch,
            ),
            Event::Landed { character, on, touch, .. } => {
                (Mover::Body(BodyId::Character(character)), on, touch)
            }
            Event::ParticleHit { class, other, touch } => (Mover::Particle { class }, other, touch),
            _ => return None,
        };
        Some(Self { mover, other, touch })
    }
}

impl Game {
    pub(super) fn take_in_events(&mut self) {
        let first = self.events.len();
        self.events.append(&mut self.world.events);
        for index in first..self.events.len() {
            let event = self.events[index];
            let is_new = self.history.record(self.world.tick, &event);
            if is_new {
                self.log_collision(&event);
            }
            self.announce(event);
        }
        for body in self.history.watch(&self.world, &self.level) {
            self.say(Tone::Warning, self.why(body));
        }
    }

    pub fn mover_name(&self, mover: Mover) -> String {
        match mover {
            Mover::Body(body) => self.name(body),
            Mover::Particle { class } => {
                format!("particle {}", self.level.classes.particles[class].name)
            }
        }
    }

    fn log_collision(&mut self, event: &Event) {
        let Some(Collision { mover, other, touch }) = Collision::of(event) else { return };
        let report = &self.view.report;
        let wanted = match mover {
            Mover::Body(body) => report.collisions && matches!(body, BodyId::Character(_)),
            Mover::Particle { .. } => report.impacts,
        };
        if wanted || report.events {
            let (mover, other) = (self.mover_name(mover), self.party(other));
            self.print(format!(
                "tick {}: {mover} hit {other} at {}, normal {}",
                self.world.tick,
                point(touch.point),
                point(touch.normal)
            ));
        }
    }

    fn announce(&mut self, event: Event) {
        let tick = self.world.tick;
        let character = |game: &Self, index| game.name(BodyId::Character(index));
        match event {
            Event::Call { hook, character } => self.call_for(hook, character),
            Event::Refused { limit, who } => self.say_once(Tone::Warning, self.refusal(limit, who)),
            Event::RouteFailed { character: index, failure } => {
                let cause =
                    describe::route_failure(&self.level, failure, |party| self.party(party));
                self.say(
                    Tone::Warning,
                    format!("{} found no way at tick {tick}: {cause}", character(self, index)),
                );
            }
            Event::Arrived { character: index } if self.view.report.routes => {
                self.print(format!("tick {tick}: {} arrived", character(self, index)))
            }
            Event::Landed { character: index, fall, damage, .. } if self.view.report.falls => {
                self.print(format!(
                    "tick {tick}: {} fell {} units and lost {damage} health",
                    character(self, index),
                    number(fall)
                ));
            }
            Event::Died { character: index, cause } if index == self.world.focus => {
                let how = if cause == Cause::Wounds { "died" } else { "died of a fall" };
                self.say(
                    Tone::Note,
                    format!("the player {how} at tick {tick}; `sim_respawn` brings it back"),
                );
            }
            Event::ParticleMade { class } => {
                let class = &self.level.classes.particles[class];
                let skipped = Vec::from_iter(class.skipped.iter().map(String::as_str)).join(", ");
                self.say_once(
                    Tone::Note,
                    format!("particle {}: not simulated, so skipped: {skipped}", class.name),
                );
            }
            _ => {}
        }
    }

    pub(super) fn refusal(&self, limit: Limit, who: Option<BodyId>) -> String {
        let name = who.map(|body| match body {
            BodyId::Item(_) => {
                format!("{} at {}", self.name(body), point(self.world.body(body).position))
            }
            _ => self.name(body),
        });
        let name = name.unwrap_or_default();
        match limit {
            Limit::Bodies => format!("{name} is refused a body: all {BODY_LIMIT} are in use (WO-2), so it has no physics; `ph_status` shows what holds them"),
            Limit::ActiveCharacters => format!("{name} is refused a body: {ACTIVE_LIMIT} characters are active already (WO-3)"),
            Limit::Characters => format!("a character is refused: there are {CHARACTER_LIMIT} already (WO-3)"),
            Limit::Weapons => format!("a weapon is refused: there are {WEAPON_LIMIT} already (WO-3)"),
            Limit::Particles => format!("a particle is refused: onisim simulates at most {PARTICLE_LIMIT}"),
            Limit::QuadsInQuery => format!("{name} touches more than {QUAD_LIMIT} quads at once, and the farther ones do not collide (QU-4)"),
            Limit::VolumesEntered => format!("{name} is in four trigger volumes already, so a fifth is not noticed (TV-2)"),
            Limit::QueuedCalls => "trigger volumes called more than 128 scripts in one tick, and the rest are dropped (TV-2)".into(),
        }
    }

    fn call_for(&mut self, hook: Hook, character: usize) {
        let function: Arc<str> = match hook {
            Hook::Volume { volume, script } => self.world.volumes[volume].scripts[script].clone(),
            Hook::Patrol(number) => format!("patrolscript{number:04}").into(),
            Hook::Door { door, event } => match &self.level.doors[door].events[event] {
                DoorEvent::Script(name) => name.to_string().into(),
                _ => return,
            },
            Hook::Character(hook) => match self.world.characters[character].spawn {
                Some(record) => self.level.spawns[record].scripts[hook as usize].as_str().into(),
                None => return,
            },
        };
        if let (Hook::Volume { volume, .. }, true) = (hook, self.view.report.triggers) {
            let who = self.name(BodyId::Character(character));
            self.print(format!(
                "tick {}: volume {} calls {function} for {who}",
                self.world.tick, self.level.volumes[volume].name
            ));
        }
        self.queue_call(function, character);
    }

    /// The function starts on the next tick, with the character's name. A level opened without
    /// its scripts is not nagged about them.
    pub(super) fn queue_call(&mut self, function: Arc<str>, character: usize) {
        if !function.is_empty() && !self.scripts.program.initialisers.is_empty() {
            self.queued_calls
                .push((function, Value::Text(self.world.characters[character].name.clone())));
        }
    }
}
