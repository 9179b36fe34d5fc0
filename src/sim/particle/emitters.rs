//! Particles that make particles: a class's emitters, and a weapon's.

use glam::Vec3;

use super::{Launch, Particle, SECONDS_PER_TICK};
use crate::{
    level::Level,
    sim::{Event, Omission, World},
};

/// Assumed: as a share of the character's height.
const MUZZLE_HEIGHT: f32 = 0.75;

impl World {
    /// The fire key: one burst from each emitter of the weapon's particle, or else that particle.
    pub(in crate::sim) fn fire(&mut self, level: &Level, index: usize) {
        let character = &mut self.characters[index];
        let Some(class) = character.weapon else { return };
        let weapon = &level.classes.weapons[class];
        if self.tick < character.next_shot {
            return;
        }
        character.next_shot = self.tick + weapon.ticks_between_shots.max(1);
        character.holstered = false;
        let Some(muzzle) = weapon.muzzle else {
            return self.events.push(Event::Omitted(Omission::Shot { class }));
        };

        let height = character.height(&self.tuning) * MUZZLE_HEIGHT;
        let launch = Launch {
            position: character.body.position + Vec3::Y * height,
            direction: character.aim(),
            velocity: Vec3::ZERO,
            owner: Some(index),
        };
        let emitters = level.classes.particles[muzzle].emitters.len();
        if emitters == 0 {
            self.spawn_particle(level, muzzle, launch);
        }
        for emitter in 0..emitters {
            self.emit(level, muzzle, emitter, launch);
        }
    }

    pub(super) fn run_emitters(&mut self, level: &Level, index: usize) {
        let Particle { class, alive, .. } = self.particles[index];
        if !alive {
            return;
        }
        let emitters = &level.classes.particles[class].emitters;
        for (slot, emitter) in emitters.iter().enumerate() {
            let Some(mut wait) = self.particles[index].emitters[slot] else {
                continue;
            };
            let mut running = true;
            // Half a tick of slack keeps rounding from making an emission late.
            while running && wait < SECONDS_PER_TICK / 2.0 {
                self.emit(level, class, slot, self.launch_from(index));
                running = emitter.interval.is_some();
                wait += self
                    .random
                    .draw(emitter.interval.unwrap_or_default())
                    .max(SECONDS_PER_TICK / 4.0);
            }
            self.particles[index].emitters[slot] = running.then_some(wait - SECONDS_PER_TICK);
        }
    }

    /// One emission, from a point and upward (PA-10).
    pub(super) fn emit(&mut self, level: &Level, parent: usize, emitter: usize, from: Launch) {
        let Some(emitter) = level.classes.particles[parent].emitters.get(emitter) else { return };
        let Some(class) = emitter.class else { return };
        for _ in 0..emitter.copies {
            if emitter.probability >= 1.0 || self.random.fraction() < emitter.probability {
                let inherited = if emitter.inherits_velocity { from.velocity } else { Vec3::ZERO };
                let velocity = from.direction * self.random.draw(emitter.speed) + inherited;
                self.spawn_particle(level, class, Launch { velocity, ..from });
            }
        }
    }
}
