//! Wounds, knockback, falling over, death and coming back.

use glam::Vec3;

use super::Posture;
use crate::{
    level::{Level, placements::CharacterHook},
    sim::{Cause, Event, World, body::SPEED_LIMIT},
};

impl World {
    /// `direction` is that of the blow, in which a dying character's things are thrown (IT-4).
    pub fn hurt(
        &mut self,
        level: &Level,
        index: usize,
        damage: i32,
        direction: Vec3,
        cause: Cause,
    ) {
        let shielded = self.is_invincible(index);
        let character = &mut self.characters[index];
        if damage <= 0 || shielded || !character.is_alive() {
            return;
        }
        character.health =
            character.health.saturating_sub(damage).max(i32::from(character.unkillable));
        if character.health == 0 {
            self.die(level, index, cause, direction, damage);
        } else {
            self.call_hook(level, index, CharacterHook::Hurt);
        }
    }

    /// Neither invincibility nor being unkillable helps against this.
    pub fn kill(&mut self, level: &Level, index: usize, cause: Cause) {
        if self.characters[index].is_alive() {
            self.die(level, index, cause, Vec3::ZERO, 0);
        }
    }

    fn is_invincible(&self, index: usize) -> bool {
        self.characters[index].invincible
            || (index == self.focus && self.tuning.switches.player_invincible)
    }

    fn die(&mut self, level: &Level, index: usize, cause: Cause, direction: Vec3, damage: i32) {
        self.characters[index].health = 0;
        self.characters[index].brain.stop();
        self.knock_down_toward(index, direction);
        self.throw_belongings(level, index, direction, damage);
        self.events.push(Event::Died { character: index, cause });
        self.call_hook(level, index, CharacterHook::Die);
    }

    pub(in crate::sim) fn knock_down_toward(&mut self, index: usize, direction: Vec3) {
        let face_down = direction.dot(self.characters[index].forward()) > 0.0;
        self.knock_down(index, face_down);
    }

    pub fn knock_down(&mut self, index: usize, face_down: bool) {
        let character = &mut self.characters[index];
        if !character.is_lying() {
            character.posture = Posture::Lying { face_down, ticks: 0 };
        }
    }

    /// CH-7. Returns whether it had any effect.
    pub(in crate::sim) fn knock_back(&mut self, index: usize, push: Vec3) -> bool {
        let player_immune = index == self.focus && self.tuning.switches.player_unstoppable;
        let character = &mut self.characters[index];
        let moved = !character.unstoppable && !player_immune;
        if moved {
            character.knockback = (character.knockback + push).clamp_length_max(SPEED_LIMIT);
        }
        moved
    }

    /// Back on its feet at full health.
    pub fn revive(&mut self, index: usize, at: Vec3) {
        let character = &mut self.characters[index];
        character.health = character.max_health;
        character.posture = Posture::Standing;
        character.teleport(at);
    }
}
