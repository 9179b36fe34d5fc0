//! Which keys each character holds this tick: the player's, a script's and its own brain's.

use glam::Vec2;

use super::Character;
use crate::{
    level::{Level, classes::Gait},
    sim::{Input, Keys, World, shortest_turn},
};

/// CA-2: forward pressed twice within this many ticks sprints.
const DOUBLE_TAP_TICKS: u32 = 15;
/// Assumed: how fast the turn keys turn, in degrees per tick.
const KEY_TURN: f32 = 3.0;
/// How far up or down a character can aim, in degrees.
pub const PITCH_LIMIT: f32 = 70.0;

#[derive(Clone, Debug, Default)]
pub struct Controls {
    pub keys: Keys,
    /// The keys that went down this tick.
    pub pressed: Keys,
    /// By how many degrees the mouse, a film or the brain turned it left and aimed it up this tick.
    pub look: Vec2,
    pub(in crate::sim) sprinting: bool,
    /// For each key, the ticks for which `chr_holdkey` still holds it.
    holds: [u32; Keys::COUNT],
    scripted: Keys,
    last_forward_press: Option<u32>,
}

impl Controls {
    pub fn hold(&mut self, key: Keys, ticks: u32) {
        self.holds[hold_index(key)] = ticks;
        self.scripted.set(key, ticks > 0);
    }

    pub fn is_scripted(&self) -> bool {
        !self.scripted.is_empty()
    }

    pub fn gait(&self) -> Gait {
        match self.keys {
            keys if keys.contains(Keys::Crouch | Keys::Walk) => Gait::CrouchWalk,
            keys if keys.contains(Keys::Crouch) => Gait::Crouch,
            keys if keys.contains(Keys::Walk) => Gait::Walk,
            _ if self.sprinting => Gait::Sprint,
            _ => Gait::Run,
        }
    }

    fn take_scripted(&mut self) -> Keys {
        let held = self.scripted;
        for key in held {
            self.hold(key, self.holds[hold_index(key)] - 1);
        }
        held
    }

    /// The player and scripts give the `commanded` keys. An AI stops and starts often,
    /// so its brain's keys never count as a double tap.
    fn update(&mut self, commanded: Keys, by_brain: Keys, tick: u32) {
        let keys = commanded | by_brain;
        self.pressed = keys - self.keys;
        self.keys = keys;
        if (self.pressed & commanded).contains(Keys::Forward) {
            let previous = self.last_forward_press.replace(tick);
            self.sprinting = previous.is_some_and(|then| tick - then <= DOUBLE_TAP_TICKS);
        }
        self.sprinting &= keys.contains(Keys::Forward);
    }
}

fn hold_index(key: Keys) -> usize {
    key.bits().trailing_zeros() as usize % Keys::COUNT
}

impl Character {
    fn turn_and_tilt(&mut self, look: Vec2, keys: Keys) {
        let turn = look.x + keys.axis(Keys::TurnLeft, Keys::TurnRight) * KEY_TURN;
        if turn != 0.0 && self.can_turn() {
            self.facing = shortest_turn(self.facing + turn);
        }
        self.pitch = (self.pitch + look.y).clamp(-PITCH_LIMIT, PITCH_LIMIT);
    }
}

impl World {
    /// WO-6, step 1.
    pub(in crate::sim) fn read_controls(&mut self, level: &Level, input: Input) {
        for index in 0..self.characters.len() {
            if !self.characters[index].present {
                continue;
            }
            // Keys mean nothing to a character without a body.
            if self.characters[index].controls.is_scripted() {
                self.activate(level, index);
            }
            self.read_keys(level, index, input);
            self.try_console(level, index);
        }
    }

    fn read_keys(&mut self, level: &Level, index: usize, input: Input) {
        let filmed = self.run_reel(level, index);
        let facing = self.characters[index].facing;
        let by_brain = if filmed.is_none() { self.think(level, index) } else { Keys::empty() };
        let character = &mut self.characters[index];
        let steered = shortest_turn(character.facing - facing);
        let is_played = index == self.focus && !character.brain.steers;
        let played = is_played.then(|| (input.keys, input.look()));
        let (keys, look) = filmed.or(played).unwrap_or_default();
        let commanded = keys | character.controls.take_scripted();
        if character.errand.is_some() {
            // So that a key which is still held afterwards is no new press.
            character.controls.update(commanded & Keys::Action, Keys::empty(), self.tick);
            (character.controls.pressed, character.controls.look) = Default::default();
        } else if character.is_alive() {
            character.controls.update(commanded, by_brain, self.tick);
            character.controls.look = look + Vec2::X * steered;
            character.turn_and_tilt(look, commanded);
        } else {
            character.controls.update(Keys::empty(), Keys::empty(), self.tick);
            character.controls.look = Vec2::ZERO;
        }
    }
}
