//! Turns real time into whole ticks, so that the frame rate never reaches the simulation.

use std::time::Duration;

use crate::sim::TICKS_PER_SECOND;

/// After a stall, the game runs on from where it was instead of racing to catch up.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Pacer {
    /// The part of a tick that real time is ahead.
    owed: f64,
}

impl Pacer {
    pub fn ticks_due(&mut self, elapsed: Duration, speed: f32) -> u32 {
        self.owed += elapsed.min(LONGEST_FRAME).as_secs_f64()
            * f64::from(TICKS_PER_SECOND)
            * f64::from(speed);
        let due = self.owed.floor();
        self.owed -= due;
        due as u32
    }

    /// How far to draw things between the last two ticks.
    pub fn share(&self) -> f32 {
        self.owed as f32
    }
}
