//! The keys and the mouse as one tick's input (CA-2).

use glam::Vec2;

use crate::sim::{Input, Keys};

const DEGREES_PER_COUNT: f32 = 0.12;

#[derive(Default)]
pub struct Controls {
    pub held: Keys,
    /// Pressed since the last tick, so that a tap between two ticks is not lost.
    tapped: Keys,
    /// The turn to the left and the tilt up that no tick has applied yet, in degrees.
    pub look: Vec2,
}

impl Controls {
    pub fn set(&mut self, action: Keys, down: bool) {
        self.held.set(action, down);
        if down {
            self.tapped |= action;
        }
    }

    pub fn mouse_moved(&mut self, counts: Vec2) {
        self.look -= counts * DEGREES_PER_COUNT;
    }

    pub fn take_input(&mut self) -> Input {
        let steps = (self.look * Input::STEPS_PER_DEGREE).round().as_i16vec2();
        self.look -= steps.as_vec2() / Input::STEPS_PER_DEGREE;
        Input { keys: self.held | std::mem::take(&mut self.tapped), turn: steps.x, tilt: steps.y }
    }
}
