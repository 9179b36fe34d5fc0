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
        let was_above_1 = character.health > 1;
        character.health =
            character.health.saturating_sub(damage).max(i32::from(character.unkillable));
        character.errand = None;
        let is_defeated = character.unkillable && character.health == 1 && was_above_1;
        if character.health == 0 {
            return self.die(level, index, cause, direction, damage);
        }
        self.call_hook(level, index, CharacterHook::Hurt);
        // Assumed: this is what the script for "defeated" is for.
        if is_defeated {
            self.call_hook(level, index, CharacterHook::Defeated);
        }
    }

    /// Neither invincibility nor being unkillable helps against this.
    pub fn kill(&mut self, level: &Level, index: usize, cause: Cause) {
        if self.characters[index].is_alive() {
            self.die(level, index, cause, Vec3::ZERO, 0);
        }
    }

    pub fn is_invincible(&self, index: usize) -> bool {
        self.characters[index].invincible
            || (index == self.focus && self.tuning.switches.player_invincible)
    }

    fn die(&mut self, level: &Level, index: usize, cause: Cause, direction: Vec3, damage: i32) {
        let character = &mut self.characters[index];
        (character.health, character.reel) = (0, None);
        character.brain.stop();
        // AS-9: death plays the usual knockdown, wherever the blow came from.
        match character.actor() {
            Some(_) => self.knock_down(level, index, false),
            None => self.knock_down_toward(level, index, direction),
        }
        self.throw_belongings(level, index, direction, damage);
        self.events.push(Event::Died { character: index, cause });
        self.call_hook(level, index, CharacterHook::Die);
    }

    pub(in crate::sim) fn knock_down_toward(
        &mut self,
        level: &Level,
        index: usize,
        direction: Vec3,
    ) {
        let face_down = direction.dot(self.characters[index].forward()) > 0.0;
        self.knock_down(level, index, face_down);
    }

    pub fn knock_down(&mut self, level: &Level, index: usize, face_down: bool) {
        self.characters[index].errand = None;
        if self.characters[index].is_lying() {
            return;
        }
        self.ask_for_fall(level, index, face_down);
        let character = &mut self.characters[index];
        if character.actor().is_none() {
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
    pub fn revive(&mut self, level: &Level, index: usize, at: Vec3) {
        let character = &mut self.characters[index];
        character.health = character.max_health;
        character.posture = Posture::Standing;
        character.teleport(at);
        self.take_the_stage(level, index);
    }
}
