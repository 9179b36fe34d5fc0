//! The world's own generator. Every world starts from the same seed.

use rand_core::{RngCore, SeedableRng};

use crate::level::particle_class::Amount;

const SEED: u64 = 2001;

#[derive(Clone)]
pub struct Random(rand_pcg::Pcg32);

impl Default for Random {
    fn default() -> Self {
        Self(rand_pcg::Pcg32::seed_from_u64(SEED))
    }
}

impl Random {
    /// From 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f32 {
        (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// An amount that is fixed uses up no number.
    pub fn draw(&mut self, Amount(low, high): Amount) -> f32 {
        if low == high { low } else { low + (high - low) * self.fraction() }
    }

    /// The next number, without using it up.
    pub fn peek(&self) -> u32 {
        self.0.clone().next_u32()
    }
}
