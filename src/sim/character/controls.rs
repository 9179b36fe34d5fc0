//! Which keys each character holds this tick: the player's, a script's and its own brain's.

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
    fn turn_and_tilt(&mut self, input: Input, keys: Keys) {
        let turn = f32::from(input.turn) / Input::STEPS_PER_DEGREE
            + keys.axis(Keys::TurnLeft, Keys::TurnRight) * KEY_TURN;
        if turn != 0.0 && !self.is_lying() {
            self.facing = shortest_turn(self.facing + turn);
        }
        let pitch = self.pitch + f32::from(input.tilt) / Input::STEPS_PER_DEGREE;
        self.pitch = pitch.clamp(-PITCH_LIMIT, PITCH_LIMIT);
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
            let by_brain = self.think(level, index);
            let character = &mut self.characters[index];
            let is_played = index == self.focus && !character.brain.steers;
            let input = if is_played { input } else { Input::default() };
            let commanded = input.keys | character.controls.take_scripted();
            if character.is_alive() {
                character.controls.update(commanded, by_brain, self.tick);
                character.turn_and_tilt(input, commanded);
            } else {
                character.controls.update(Keys::empty(), Keys::empty(), self.tick);
            }
        }
    }
}
