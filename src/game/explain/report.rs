//! What the user hears of events without asking.

use super::{
    Why,
    describe::{Describer, number, point},
};
use crate::{
    game::{
        events::{Collision, Mover},
        message::{Log, Tone},
        view::View,
    },
    sim::{BodyId, Cause, Event, Hook, Party, console::Attempt},
};

pub struct Reporter<'a> {
    why: Why<'a>,
    describer: Describer<'a>,
    /// It says which reports are wanted.
    view: &'a View,
    tick: u32,
    log: &'a mut Log,
}

impl<'a> Reporter<'a> {
    pub fn new(why: Why<'a>, view: &'a View, tick: u32, log: &'a mut Log) -> Self {
        Self { why, describer: why.describer(), view, tick, log }
    }

    pub fn report(&mut self, event: Event) {
        if let Some(collision) = Collision::of(&event) {
            self.collision(collision);
        }
        let wanted = &self.view.report;
        match event {
            Event::Call { hook: Hook::Volume { volume, script }, character } if wanted.triggers => {
                self.trigger(volume, script, character);
            }
            Event::Refused { limit, who } => {
                self.log.say_once(Tone::Warning, self.describer.refusal(limit, who));
            }
            Event::RouteFailed { character, failure } => {
                self.log.say(Tone::Warning, self.why.failed_route(character, failure));
            }
            Event::Arrived { character } if wanted.routes => {
                self.print(format!("{} arrived", self.character(character)));
            }
            Event::Landed { character, fall, damage, .. } if wanted.falls => {
                let who = self.character(character);
                self.print(format!("{who} fell {} units and lost {damage} health", number(fall)));
            }
            Event::Died { character, cause } if character == self.describer.world.focus => {
                self.player_death(cause);
            }
            Event::Console { character, console, attempt } => {
                self.console(character, console, attempt)
            }
            Event::LaserSetOff { character, laser } if wanted.triggers => {
                let id = self.describer.level.lasers[laser].id;
                self.print(format!("{} set off laser {id}", self.character(character)));
            }
            Event::Broke { quad } if wanted.glass => {
                self.print(format!("{} broke", self.describer.party(Party::Quad(quad))));
            }
            Event::ParticleMade { class } => self.skipped_actions(class),
            _ => {}
        }
    }

    fn collision(&mut self, Collision { mover, other, touch }: Collision) {
        let wanted = &self.view.report;
        let is_of_wanted_kind = match mover {
            Mover::Body(BodyId::Character(_)) => wanted.collisions,
            Mover::Body(_) => false,
            Mover::Particle { .. } => wanted.impacts,
        };
        if is_of_wanted_kind || wanted.events {
            self.print(format!(
                "{} hit {} at {}, normal {}",
                self.describer.mover(mover),
                self.describer.party(other),
                point(touch.point),
                point(touch.normal)
            ));
        }
    }

    fn trigger(&mut self, volume: usize, script: usize, character: usize) {
        let name = &self.describer.level.volumes[volume].name;
        let function = &self.describer.world.volumes[volume].scripts[script];
        self.print(format!("volume {name} calls {function} for {}", self.character(character)));
    }

    fn console(&mut self, character: usize, console: usize, attempt: Attempt) {
        if let Some(failure) = self.why.failed_attempt(character, console, attempt) {
            self.log.say(Tone::Note, failure);
        } else if attempt == Attempt::Used && self.view.report.consoles {
            let id = self.describer.level.consoles[console].id;
            self.print(format!("{} used console {id}", self.character(character)));
        }
    }

    fn player_death(&mut self, cause: Cause) {
        let how = if cause == Cause::Wounds { "died" } else { "died of a fall" };
        let text = format!("the player {how} at tick {}; `sim_respawn` brings it back", self.tick);
        self.log.say(Tone::Note, text);
    }

    fn skipped_actions(&mut self, class: usize) {
        let class = &self.describer.level.classes.particles[class];
        let skipped = Vec::from_iter(class.skipped.iter().map(String::as_str)).join(", ");
        let text = format!("particle {}: not simulated, so skipped: {skipped}", class.name);
        self.log.say_once(Tone::Note, text);
    }

    fn character(&self, index: usize) -> String {
        self.describer.name(BodyId::Character(index))
    }

    fn print(&mut self, text: String) {
        self.log.say(Tone::Output, format!("tick {}: {text}", self.tick));
    }
}
