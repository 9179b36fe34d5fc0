//! How much of the player's input reaches the world: `input`, `lock_keys` and cutscenes.

use crate::sim::{Input, Keys};

#[derive(Clone)]
pub struct InputGate {
    allowed_keys: Keys,
    is_enabled: bool,
    in_cutscene: bool,
}

impl Default for InputGate {
    fn default() -> Self {
        Self { allowed_keys: Keys::all(), is_enabled: true, in_cutscene: false }
    }
}

impl InputGate {
    pub fn is_open(&self) -> bool {
        self.is_enabled && !self.in_cutscene
    }

    pub fn in_cutscene(&self) -> bool {
        self.in_cutscene
    }

    pub fn filter(&self, input: Input) -> Input {
        if !self.is_open() {
            return Input::default();
        }
        Input { keys: input.keys & self.allowed_keys, ..input }
    }

    pub fn set_enabled(&mut self, on: bool) {
        self.is_enabled = on;
    }

    pub fn set_cutscene(&mut self, on: bool) {
        self.in_cutscene = on;
    }

    pub fn lock_all_keys(&mut self) {
        self.allowed_keys = Keys::empty();
    }

    pub fn allow(&mut self, keys: Keys) {
        self.allowed_keys |= keys;
    }
}
