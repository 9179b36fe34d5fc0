//! Particles that make particles: a class's emitters, and a weapon's.

use glam::Vec3;

use super::{EMITTERS, Launch, Particle, SECONDS_PER_TICK};
use crate::{level::Level, sim::World};

impl World {
    /// The fire key: one burst from each emitter of the weapon's particle, or else that particle.
    pub(in crate::sim) fn fire(&mut self, level: &Level, index: usize) {
        let character = &mut self.characters[index];
        let Some(weapon) = character.weapon.map(|class| &level.classes.weapons[class]) else {
            return;
        };
        let Some(muzzle) = weapon.muzzle.filter(|_| self.tick >= character.next_shot) else {
            return;
        };
        (character.next_shot, character.holstered) =
            (self.tick + weapon.ticks_between_shots.max(1), false);
        let position = character.body.position + Vec3::Y * (character.height(&self.tuning) * 0.75);
        let launch = Launch {
            position,
            direction: character.aim(),
            velocity: Vec3::ZERO,
            owner: Some(index),
        };
        match level.classes.particles[muzzle].emitters.len() {
            0 => _ = self.spawn_particle(level, muzzle, launch),
            count => (0..count).for_each(|emitter| self.emit(level, muzzle, emitter, launch)),
        }
    }

    pub(super) fn run_emitters(&mut self, level: &Level, index: usize) {
        let Particle { class, alive, .. } = self.particles[index];
        for (slot, emitter) in
            level.classes.particles[class].emitters.iter().enumerate().take(EMITTERS)
        {
            let Some(mut wait) = self.particles[index].emitters[slot].filter(|_| alive) else {
                continue;
            };
            let mut running = true;
            // Half a tick of slack keeps rounding from making an emission late.
            while running && wait < SECONDS_PER_TICK / 2.0 {
                self.emit(level, class, slot, self.launch_from(index));
                running = emitter.interval.is_some();
                wait += self.draw(emitter.interval.unwrap_or_default()).max(SECONDS_PER_TICK / 4.0);
            }
            self.particles[index].emitters[slot] = running.then_some(wait - SECONDS_PER_TICK);
        }
    }

    /// One emission, from a point and straight ahead.
    pub(super) fn emit(&mut self, level: &Level, parent: usize, emitter: usize, from: Launch) {
        let Some(emitter) = level.classes.particles[parent].emitters.get(emitter) else { return };
        let Some(class) = emitter.class else { return };
        for _ in 0..emitter.copies {
            if emitter.probability >= 1.0 || self.random() < emitter.probability {
                let inherited = if emitter.inherits_velocity { from.velocity } else { Vec3::ZERO };
                let velocity = from.direction * self.draw(emitter.speed) + inherited;
                self.spawn_particle(level, class, Launch { velocity, ..from });
            }
        }
    }
}
