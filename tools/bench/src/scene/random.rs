//! Seeded choices, so that every run and every engine gets the same work.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};

/// SplitMix64.
pub struct Rng(pub u64);

impl Rng {
    pub fn range(&mut self, low: f32, high: f32) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut z = self.0;
        z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        low + (high - low) * ((z ^ (z >> 31)) >> 40) as f32 / (1 << 24) as f32
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.range(0.0, count as f32) as usize % count
    }

    pub fn chance(&mut self, p: f32) -> bool {
        self.range(0.0, 1.0) < p
    }

    pub fn direction(&mut self) -> Vec3 {
        let y = self.range(-1.0, 1.0);
        heading(self.range(0.0, TAU)) * (1.0 - y * y).sqrt() + Vec3::Y * y
    }
}

pub fn heading(angle: f32) -> Vec3 {
    vec3(angle.cos(), 0.0, -angle.sin())
}
