//! Best-of-N timing, which tolerates a busy machine. All times are in seconds.

use std::{hint::black_box, time::Instant};

use glam::Vec3;

use crate::scene::{Segment, TIMED_TICKS, WARM_UP_TICKS};

const PASSES: usize = 5;
const TICK_PASSES: usize = 3;

fn timed<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let _kept = black_box(work());
    start.elapsed().as_secs_f64()
}

pub fn best<T>(passes: usize, mut work: impl FnMut() -> T) -> f64 {
    (0..passes).map(|_| timed(&mut work)).fold(f64::MAX, f64::min)
}

/// The best of a few. Each result is kept until the end, so that every build gets fresh pages from
/// the system, as opening a level does. Otherwise only a small one would find its memory ready.
pub fn build_time<T>(build: impl Fn() -> T) -> f64 {
    let mut kept = Vec::with_capacity(PASSES);
    best(PASSES, || kept.push(build()))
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

/// One engine's passes over the tick workload.
pub struct Ticks {
    best: Vec<f64>,
    pub allocations: u64,
    /// The share of the bodies whose position a tick changes.
    pub displaced: f64,
}

impl Ticks {
    /// The engines take turns, so that a busy spell of the machine falls on all.
    pub fn compare<'a, const N: usize>(
        engines: [&dyn Fn() -> Box<dyn Simulation + 'a>; N],
    ) -> [Self; N] {
        let mut all = engines.map(|_| Self {
            best: vec![f64::MAX; TIMED_TICKS],
            allocations: 0,
            displaced: 0.0,
        });
        for _ in 0..TICK_PASSES {
            all.iter_mut().zip(engines).for_each(|(ticks, start)| ticks.pass(&mut *start()));
        }
        all
    }

    /// The mean over the ticks of each tick's best time.
    pub fn time(&self) -> f64 {
        self.best.iter().sum::<f64>() / TIMED_TICKS as f64
    }

    fn pass(&mut self, simulation: &mut dyn Simulation) {
        for tick in 0..WARM_UP_TICKS {
            simulation.prepare(tick);
            simulation.step(tick);
        }
        for (tick, best) in (WARM_UP_TICKS..).zip(&mut self.best) {
            simulation.prepare(tick);
            let before = simulation.positions();
            let heap =
                allocation_counter::measure(|| *best = best.min(timed(|| simulation.step(tick))));
            let moved = simulation.positions().iter().zip(&before).filter(|(a, b)| a != b).count();
            self.displaced += moved as f64 / (before.len() * TIMED_TICKS * TICK_PASSES) as f64;
            self.allocations += heap.count_total;
        }
    }
}
