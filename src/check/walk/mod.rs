//! `--walk`: floods all the floor that can be reached with short runs, jumps and falls.
//!
//! Each wave of places is tried in parallel and then merged in order, so the result does not
//! depend on the number of threads.

mod mishaps;

#[cfg(test)]
mod tests;

use std::{
    collections::BTreeSet,
    sync::atomic::{AtomicU64, Ordering},
};

use glam::Vec3;
use rayon::prelude::*;
use serde::Serialize;

pub(super) use self::mishaps::fell_out;
use self::mishaps::{sank, wedged};
use super::{
    Code, Finding, Severity, add_distinct,
    budgets::Budget,
    trial::{Ending, Ground, Trial},
};
use crate::{
    game::state::Vector,
    sim::{
        Keys, World,
        character::{ACTIVE_LIMIT, ROOT_RADIUS},
        sight::FOCUS_HEIGHT,
    },
};

/// One place is tried in each cell of this size, in units.
const CELL: Vec3 = Vec3::new(8.0, 6.0, 8.0);
/// Long enough to run into the next cell, diagonally too.
const RUN_TICKS: u32 = 13;
/// Long enough for every boost of a held jump.
const JUMP_TICKS: u32 = 22;
/// Falls nearer than this many units are through the same hole.
pub const SAME_HOLE: f32 = 70.0;
const SAME_PLACE: f32 = 24.0;
/// Who can be seen changes slowly, so the bodies are counted at only one place in this many.
const COUNT_EVERY: usize = 4;

#[derive(Serialize)]
pub struct Walk {
    pub places: usize,
    pub trials: usize,
    /// What the level wants where the most AIs can be seen and the most doors open.
    pub peak_bodies: usize,
    pub peak_position: Vector,
}

#[derive(Default)]
struct Visit {
    reached: Vec<Vec3>,
    /// Where a trial ended wedged, to be tried further once for each cell.
    wedges: Vec<(Trial, Ending)>,
    findings: Vec<Finding>,
    trials: usize,
}

pub fn walk(
    ground: &Ground,
    budget: &Budget,
    progress: &(dyn Fn(u64, u64) + Sync),
    findings: &mut Vec<Finding>,
) -> Walk {
    let level = &ground.level;
    let cell = |feet: Vec3| (feet / CELL).round().as_ivec3().to_array();
    // Scripts can put a character on any flag.
    let seeds = level
        .spawns
        .iter()
        .map(|spawn| spawn.position)
        .chain(level.flags.iter().map(|flag| flag.position))
        .chain([ground.world.player().position]);
    let mut seen = BTreeSet::new();
    let mut wave = Vec::new();
    for feet in seeds.filter_map(|seed| ground.floor(seed, 2.0, 20.0)) {
        if !ground.has_room(feet) {
            continue;
        }
        if seen.insert(cell(feet)) {
            wave.push(feet);
        }
    }
    let mut places = Vec::new();
    let mut trials = 0;
    let mut tried_wedges = BTreeSet::new();
    let done = AtomicU64::new(0);
    while !wave.is_empty() {
        let known = seen.len() as u64;
        let visit_and_count = |world: &mut World, &feet: &Vec3| {
            let visit = visit(ground, world, feet);
            progress(done.fetch_add(1, Ordering::Relaxed) + 1, known);
            visit
        };
        let visits: Vec<Visit> =
            wave.par_iter().map_init(|| ground.world.clone(), visit_and_count).collect();
        places.append(&mut wave);
        let mut wedges = Vec::new();
        for visit in visits {
            trials += visit.trials;
            for feet in visit.reached {
                if seen.insert(cell(feet)) {
                    wave.push(feet);
                }
            }
            for (trial, ending) in visit.wedges {
                if tried_wedges.insert(cell(ending.feet)) {
                    wedges.push((trial, ending));
                }
            }
            for finding in visit.findings {
                let distance =
                    if finding.code == Code::FallsOutOfWorld { SAME_HOLE } else { SAME_PLACE };
                add_distinct(findings, [finding], distance);
            }
        }
        let stuck: Vec<Finding> =
            wedges.par_iter().filter_map(|(trial, ending)| wedged(ground, trial, ending)).collect();
        add_distinct(findings, stuck, SAME_PLACE);
    }

    if places.is_empty() {
        let message = "no character or flag has room to stand on a floor, so nothing was walked";
        findings.push(Finding::new(Code::StartNoFloor, message.into()).severity(Severity::Error));
    }

    let (peak_bodies, peak_position) = busiest_place(ground, budget, &places);
    Walk { places: places.len(), trials, peak_bodies, peak_position: peak_position.into() }
}

/// The most bodies wanted, and the first place that wants so many.
fn busiest_place(ground: &Ground, budget: &Budget, places: &[Vec3]) -> (usize, Vec3) {
    let sample = places.par_iter().step_by(COUNT_EVERY);
    let counts: Vec<_> = sample.map(|&feet| (bodies_wanted(ground, budget, feet), feet)).collect();
    counts.into_iter().rev().max_by_key(|&(count, _)| count).unwrap_or((0, Vec3::ZERO))
}

/// Runs in eight directions, and jumps too wherever the run was stopped or ended in a fall.
fn visit(ground: &Ground, world: &mut World, feet: Vec3) -> Visit {
    let mut visit = Visit::default();
    for facing in (0..8).map(|turn| 45.0 * turn as f32) {
        let run = Trial { start: feet, facing, keys: Keys::Forward, ticks: RUN_TICKS };
        if !visit.attempt(ground, world, run) {
            visit.attempt(
                ground,
                world,
                Trial { keys: Keys::Forward | Keys::Jump, ticks: JUMP_TICKS, ..run },
            );
        }
    }
    visit
}

impl Visit {
    /// Returns whether it was an uneventful run.
    fn attempt(&mut self, ground: &Ground, world: &mut World, trial: Trial) -> bool {
        self.trials += 1;
        let ending = ground.run_in(world, &trial);
        let uneventful = ending.stopped_by.is_none() && !ending.was_airborne;
        if let Some(finding) =
            sank(ground, &trial, &ending).or_else(|| fell_out(ground, &trial, &ending))
        {
            self.findings.push(finding);
        } else if ending.is_wedged {
            self.wedges.push((trial, ending));
        } else if ending.is_alive && !ending.crossed_the_edge {
            self.reached.push(ending.feet);
        }
        uneventful
    }
}

/// With the player here and looking all round, and the AIs where they start.
fn bodies_wanted(ground: &Ground, budget: &Budget, feet: Vec3) -> usize {
    let (level, eye) = (&ground.level, feet + Vec3::Y * FOCUS_HEIGHT);
    let ais = level.spawns.iter().filter(|spawn| spawn.present_at_start && !spawn.is_player);
    let seen = ais
        .filter(|spawn| {
            ground.world.has_clear_view(level, eye, spawn.position + Vec3::Y * ROOT_RADIUS)
        })
        .count();
    let open = level.doors.iter().zip(&ground.world.doors).filter(|(door, _)| {
        door.placement.translation.distance_squared(feet) < door.radius_squared
    });
    (1 + seen).min(ACTIVE_LIMIT)
        + budget.objects
        + level.weapons.len()
        + open.map(|(_, state)| state.leaves.iter().flatten().count()).sum::<usize>()
}
