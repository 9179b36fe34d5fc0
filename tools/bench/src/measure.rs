//! Best-of-N timing, which tolerates a busy machine. All times are in seconds.

use std::{hint::black_box, time::Instant};

use glam::Vec3;

use crate::scene::{Segment, TIMED_TICKS, WARM_UP_TICKS};

const PASSES: usize = 5;

fn timed<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let _kept = black_box(work());
    start.elapsed().as_secs_f64()
}

pub fn best<T>(passes: usize, mut work: impl FnMut() -> T) -> f64 {
    (0..passes).map(|_| timed(&mut work)).fold(f64::MAX, f64::min)
}

/// The time of one `cast`, and the answers of all.
pub fn queries(
    segments: &[Segment],
    cast: impl Fn(&Segment) -> Option<f32>,
) -> (f64, Vec<Option<f32>>) {
    // Chunks are shorter than a scheduler's time slice, so most are timed undisturbed at least once.
    const CHUNK: usize = 250;
    let mut best = vec![f64::MAX; segments.len().div_ceil(CHUNK)];
    for _ in 0..PASSES {
        for (chunk, best) in segments.chunks(CHUNK).zip(&mut best) {
            *best = best.min(timed(|| chunk.iter().filter_map(&cast).sum::<f32>()));
        }
    }
    (best.iter().sum::<f64>() / segments.len() as f64, segments.iter().map(cast).collect())
}

/// A deterministic simulation of the tick workload.
pub trait Simulation {
    /// What is not the engine's work, and so is not timed.
    fn prepare(&mut self, _tick: usize) {}
    fn step(&mut self, tick: usize);
    fn positions(&self) -> Vec<Vec3>;
}

pub struct Ticks {
    /// The mean over the ticks of each tick's best time.
    pub time: f64,
    pub allocations: u64,
    /// The share of the bodies whose position a tick changes.
    pub displaced: f64,
}

pub fn ticks<S: Simulation>(passes: usize, new: impl Fn() -> S) -> Ticks {
    let mut best = vec![f64::MAX; WARM_UP_TICKS + TIMED_TICKS];
    let (mut allocations, mut displaced) = (0, 0.0);
    for _ in 0..passes {
        let mut simulation = new();
        for (tick, best) in best.iter_mut().enumerate() {
            simulation.prepare(tick);
            let before = simulation.positions();
            let heap =
                allocation_counter::measure(|| *best = best.min(timed(|| simulation.step(tick))));
            if tick >= WARM_UP_TICKS {
                let moved =
                    simulation.positions().iter().zip(&before).filter(|(a, b)| a != b).count();
                displaced += moved as f64 / (before.len() * TIMED_TICKS * passes) as f64;
                allocations += heap.count_total;
            }
        }
    }
    Ticks {
        time: best[WARM_UP_TICKS..].iter().sum::<f64>() / TIMED_TICKS as f64,
        allocations,
        displaced,
    }
}
