//! Trigger volumes (TV).

use glam::Vec3;

use super::{BodyId, Event, Hook, Limit, World, character::Character};
use crate::level::{Level, machinery::Volume};

/// TV-2.
pub const VOLUMES_PER_CHARACTER: usize = 4;

/// The three scripts, in the order of their names and flags.
pub const ENTRY: usize = 0;
pub const INSIDE: usize = 1;
pub const EXIT: usize = 2;
/// TV-2: shifted left by the script's number.
const FIRES_ONCE: u8 = 1;
pub const SCRIPT_OFF: u8 = 8;
pub const VOLUME_OFF: u8 = 0x40;
const PLAYER_ONLY: u8 = 0x80;

#[derive(Clone, Debug)]
pub struct VolumeState {
    pub flags: u8,
    /// Function names; empty for none.
    pub scripts: [std::sync::Arc<str>; 3],
}

impl VolumeState {
    pub fn new(volume: &Volume) -> Self {
        Self {
            flags: volume.flags,
            scripts: volume.scripts.each_ref().map(|name| name.as_str().into()),
        }
    }
}

impl World {
    /// TV-1: the character is only an upright segment here.
    pub fn is_inside(&self, volume: &Volume, character: &Character) -> bool {
        let [bottom, top] = character.span(&self.tuning).map(|y| character.position + Vec3::Y * y);
        let local = |point: Vec3| {
            volume.placement.matrix3.transpose() * (point - volume.placement.translation)
        };
        volume.bounds.meets_segment(local(bottom), local(top))
    }

    /// WO-6, step 2, for one volume.
    pub fn update_volume(&mut self, level: &Level, index: usize) {
        let volume = &level.volumes[index];
        for who in 0..self.characters.len() {
            for &script in self.track(volume, index, who) {
                self.fire_volume(index, script, who);
                if let Some(parent) = volume.parent {
                    self.fire_volume(parent, script, who);
                }
            }
        }
    }

    /// Notes whether a character is in a volume, and returns the scripts that this calls for.
    fn track(&mut self, volume: &Volume, index: usize, who: usize) -> &'static [usize] {
        let flags = self.volumes[index].flags;
        let character = &self.characters[who];
        let slot = character.volumes.iter().position(|&entered| entered == Some(index));
        if flags & VOLUME_OFF != 0 {
            // Switching a volume off makes characters forget it, without an exit.
            if let Some(slot) = slot {
                self.characters[who].volumes[slot] = None;
            }
            return &[];
        }
        if !character.is_active() {
            return &[];
        }
        let is_of_its_teams = volume.teams & (1 << character.team as u8) != 0;
        let counts = is_of_its_teams && (flags & PLAYER_ONLY == 0 || who == self.focus);
        let is_inside = counts && self.is_inside(volume, character);
        match (slot, is_inside) {
            (None, false) => &[],
            (None, true) => self.enter(who, index),
            (Some(_), true) => &[INSIDE],
            (Some(slot), false) => {
                self.characters[who].volumes[slot] = None;
                &[EXIT]
            }
        }
    }

    fn enter(&mut self, who: usize, volume: usize) -> &'static [usize] {
        match self.characters[who].volumes.iter_mut().find(|slot| slot.is_none()) {
            Some(slot) => {
                *slot = Some(volume);
                &[ENTRY, INSIDE]
            }
            None => {
                self.events.push(Event::Refused {
                    limit: Limit::VolumesEntered,
                    who: Some(BodyId::Character(who)),
                });
                &[]
            }
        }
    }

    fn fire_volume(&mut self, volume: usize, script: usize, character: usize) {
        let state = &mut self.volumes[volume];
        if state.flags & (VOLUME_OFF | SCRIPT_OFF << script) != 0
            || state.scripts[script].is_empty()
        {
            return;
        }
        if state.flags & FIRES_ONCE << script != 0 {
            state.flags |= SCRIPT_OFF << script;
        }
        self.events.push(Event::Call { hook: Hook::Volume { volume, script }, character });
    }
}
