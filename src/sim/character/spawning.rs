//! How a character comes into the world and leaves it.

use glam::Vec3;

use super::{CHARACTER_LIMIT, Character};
use crate::{
    level::{
        Level,
        classes::USUAL_CLASS,
        placements::{CharacterHook, Spawn},
    },
    sim::{BodyId, Event, Hook, Limit, World, handle::fill_slot},
};

impl World {
    /// The characters that exist, with their slots.
    pub fn present_characters(&self) -> impl Iterator<Item = (usize, &Character)> + Clone {
        self.characters.iter().enumerate().filter(|(_, character)| character.present)
    }

    /// A level without a player's record gets one at its first flag.
    pub(in crate::sim) fn spawn_player(&mut self, level: &Level) {
        if let Some(record) = level.spawns.iter().position(|spawn| spawn.is_player) {
            self.spawn(level, record, true);
        } else {
            let position = level.flags.first().map_or(Vec3::ZERO, |flag| flag.position);
            let class = level.classes.character(USUAL_CLASS).unwrap_or(0);
            let spawn = Spawn {
                name: "char_0".into(),
                is_player: true,
                class,
                position,
                ..Spawn::default()
            };
            self.add_character(level, &spawn, None);
        }
    }

    pub(in crate::sim) fn spawn_starting_ais(&mut self, level: &Level) {
        for (record, spawn) in level.spawns.iter().enumerate() {
            if spawn.present_at_start && !spawn.is_player {
                self.spawn(level, record, false);
            }
        }
    }

    /// A record spawns once, unless it allows repeats or is forced.
    pub fn spawn(&mut self, level: &Level, record: usize, force: bool) -> Option<usize> {
        let spawn = &level.spawns[record];
        if self.spawned.contains(record) && !force && !spawn.repeats {
            return None;
        }
        self.spawned.grow_and_insert(record);
        let index = self.add_character(level, spawn, Some(record))?;
        self.call_hook(level, index, CharacterHook::Spawn);
        Some(index)
    }

    /// An AI starts inactive, and gets its body when it is first seen (CH-9). An AISA entry
    /// without a name is called after its slot.
    pub fn add_character(
        &mut self,
        level: &Level,
        spawn: &Spawn,
        record: Option<usize>,
    ) -> Option<usize> {
        if self.present_characters().count() == CHARACTER_LIMIT {
            self.events.push(Event::Refused { limit: Limit::Characters, who: None });
            return None;
        }
        let mut character = Character::new(level, spawn, record, self.generation.advance());
        if character.weapon.is_some() && !self.has_room_for_weapon() {
            character.weapon = None;
        }
        character.body.shape = character.upright_shape(&self.tuning);
        let index = fill_slot(&mut self.characters, character, |slot| !slot.present);
        if spawn.name.is_empty() && spawn.script_id.is_some() {
            self.characters[index].name = format!("ai_{index}").into();
        }
        if spawn.is_player {
            self.claim_body(BodyId::Character(index));
            self.take_the_stage(level, index);
        } else if self.tuning.switches.all_active {
            self.activate(level, index);
        }
        Some(index)
    }

    /// Health keeps its share of the maximum.
    pub fn change_class(&mut self, level: &Level, index: usize, class: usize) {
        let character = &mut self.characters[index];
        let share = character.health as f32 / character.max_health as f32;
        character.class = class;
        character.max_health = level.classes.characters[class].health;
        character.health = (share * character.max_health as f32).ceil() as i32;
        self.take_the_stage(level, index);
    }

    /// The character in focus cannot be deleted, since the camera needs it.
    pub fn delete_character(&mut self, index: usize) -> bool {
        if index == self.focus {
            return false;
        }
        self.release_body(BodyId::Character(index));
        self.characters[index].present = false;
        for character in &mut self.characters {
            character.brain.forget(index);
        }
        true
    }

    /// All but the one in focus.
    pub(in crate::sim) fn delete_characters(&mut self) {
        for index in 0..self.characters.len() {
            self.delete_character(index);
        }
    }

    pub fn reset_ais(&mut self, level: &Level) {
        let player = self.present_characters().find(|(_, character)| !character.is_ai);
        self.focus = player.map_or(self.focus, |(index, _)| index);
        self.delete_characters();
        self.spawned.clear();
        self.spawn_starting_ais(level);
    }

    pub(in crate::sim) fn call_hook(
        &mut self,
        level: &Level,
        character: usize,
        hook: CharacterHook,
    ) {
        let record = self.characters[character].spawn.and_then(|record| level.spawns.get(record));
        if record.is_some_and(|spawn| !spawn.scripts[hook as usize].is_empty()) {
            self.events.push(Event::Call { hook: Hook::Character(hook), character });
        }
    }
}
