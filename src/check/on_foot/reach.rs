//! Which patches the player can get to. Only the moves that could lead to a goal are simulated.

use std::collections::BTreeMap;

use glam::Vec3;
use rayon::prelude::*;

use super::{
    Terrain,
    clearance::{HIGHEST_STEP, across},
    floors::{CELL, Crossing},
};
use crate::sim::character::{PLAYER_LEAF_RADIUS, ROOT_RADIUS};

/// From the nearest spot on one side of a doorway or a crack to that on the other, in units.
pub const RUN_RANGE: f32 = 3.0 * CELL;
/// A class that could jump further is tried to this many units.
const FURTHEST_JUMP: f32 = 160.0;

#[derive(Clone, Copy, PartialEq)]
enum Effort {
    Run,
    Jump,
}

/// The crossings from one patch into another that look possible, the shortest first.
struct Way {
    source: usize,
    crossings: Vec<Crossing>,
    is_tried: bool,
}

pub struct Reach<'a> {
    terrain: &'a Terrain,
    reached: Vec<bool>,
    /// For each effort, the ways into each patch that has been looked at.
    ways: [BTreeMap<usize, Vec<Way>>; 2],
}

impl<'a> Reach<'a> {
    pub fn new(terrain: &'a Terrain) -> Self {
        let reached = vec![false; terrain.floors.patches.len()];
        Self { terrain, reached, ways: Default::default() }
    }

    pub fn has(&self, patch: usize) -> bool {
        self.reached[patch]
    }

    pub fn grant(&mut self, patch: usize) {
        self.reached[patch] = true;
    }

    /// Goes on until nothing is wanted, or no move is left that could lead there. Jumps come last.
    pub fn extend(&mut self, wanted: impl Fn(&Self) -> Vec<usize>) {
        loop {
            let wanted = wanted(self);
            if !self.advance(&wanted, &[Effort::Run])
                && !self.advance(&wanted, &[Effort::Run, Effort::Jump])
            {
                return;
            }
        }
    }

    /// Tries the ways that start from reached floor, or else looks for more. Returns whether there
    /// was anything to do.
    fn advance(&mut self, wanted: &[usize], efforts: &[Effort]) -> bool {
        let patches = self.leading_to(wanted, efforts);
        efforts.iter().any(|&effort| self.try_ways(&patches, effort))
            || efforts.iter().any(|&effort| self.find_ways(&patches, effort))
    }

    /// The unreached patches from which the known ways lead to a wanted one.
    fn leading_to(&self, wanted: &[usize], efforts: &[Effort]) -> Vec<usize> {
        let (mut is_done, mut patches, mut open) = (self.reached.clone(), vec![], wanted.to_vec());
        while let Some(patch) = open.pop() {
            if !std::mem::replace(&mut is_done[patch], true) {
                patches.push(patch);
                let ways = efforts.iter().filter_map(|&it| self.ways[it as usize].get(&patch));
                open.extend(ways.flatten().map(|way| way.source));
            }
        }
        patches
    }

    fn find_ways(&mut self, patches: &[usize], effort: Effort) -> bool {
        let (terrain, known) = (self.terrain, &mut self.ways[effort as usize]);
        let new = patches.par_iter().filter(|&patch| !known.contains_key(patch));
        let found: Vec<_> = new.map(|&patch| (patch, ways_into(terrain, patch, effort))).collect();
        let is_any = !found.is_empty();
        known.extend(found);
        is_any
    }

    fn try_ways(&mut self, patches: &[usize], effort: Effort) -> bool {
        let mut jobs = Vec::new();
        for &patch in patches {
            let ways = self.ways[effort as usize].get_mut(&patch).into_iter().flatten();
            for way in ways.filter(|way| self.reached[way.source] && !way.is_tried) {
                way.is_tried = true;
                jobs.push((patch, std::mem::take(&mut way.crossings)));
            }
        }
        let terrain = self.terrain;
        let landings: Vec<usize> = jobs
            .par_iter()
            .flat_map_iter(|(patch, crossings)| landings(terrain, *patch, crossings, effort))
            .collect();
        landings.into_iter().for_each(|patch| self.grant(patch));
        !jobs.is_empty()
    }
}

/// The patches that the player ends up on, in trying these crossings until one gets to `patch`.
fn landings(terrain: &Terrain, patch: usize, crossings: &[Crossing], effort: Effort) -> Vec<usize> {
    let Terrain { ground, legs, .. } = terrain;
    let mut patches = Vec::new();
    for &Crossing { from, to, .. } in crossings {
        let ends: Box<dyn Iterator<Item = Vec3>> = match effort {
            Effort::Run => Box::new(legs.runs(ground, from, to).into_iter()),
            Effort::Jump => Box::new(legs.jumps(ground, from, to)),
        };
        for landing in ends.filter_map(|end| terrain.patch_at(end)) {
            patches.push(landing);
            if landing == patch {
                return patches;
            }
        }
    }
    patches
}

fn ways_into(terrain: &Terrain, patch: usize, effort: Effort) -> Vec<Way> {
    let mut crossings = match effort {
        Effort::Run => runs_into(terrain, patch),
        Effort::Jump => jumps_into(terrain, patch),
    };
    let length = |crossing: &Crossing| crossing.from.distance(crossing.to);
    crossings.sort_by(|a, b| a.source.cmp(&b.source).then(length(a).total_cmp(&length(b))));
    let ways = crossings.chunk_by(|a, b| a.source == b.source);
    ways.map(|it| Way { source: it[0].source, crossings: it.to_vec(), is_tried: false }).collect()
}

fn runs_into(terrain: &Terrain, patch: usize) -> Vec<Crossing> {
    let Terrain { ground, legs, floors, broken } = terrain;
    let is_possible =
        |from: Vec3, to: Vec3| (-legs.lethal_fall..=2.0 * RUN_RANGE).contains(&(to.y - from.y));
    let mut crossings = floors.crossings_into(patch, RUN_RANGE, is_possible);
    crossings.retain(|&Crossing { from, to, .. }| {
        let [start, end] = [from, to].map(|feet| feet + Vec3::Y * ROOT_RADIUS);
        if to.y - from.y > HIGHEST_STEP {
            ground.sees(&[start, end]) && ground.has_floor_between(from, to)
        } else {
            ground.sees(&[start, end.with_y(start.y), end])
        }
    });
    // Stairs that stop a climber may still lead down.
    for flight in broken.iter().filter(|it| terrain.patch_at(it.bottom()) == Some(patch)) {
        let (from, to) = (flight.head, flight.bottom());
        crossings.extend(terrain.patch_at(from).map(|source| Crossing { source, from, to }));
    }
    crossings
}

fn jumps_into(terrain: &Terrain, patch: usize) -> Vec<Crossing> {
    let Terrain { ground, legs, floors, broken } = terrain;
    let range = legs.longest_jump(-legs.lethal_fall).unwrap_or(0.0).min(FURTHEST_JUMP);
    // The spots may each be a cell short of the brink.
    let slack = 2.0 * CELL;
    let height = legs.jump_height();
    let is_possible = |from: Vec3, to: Vec3| {
        let rise = to.y - from.y;
        (-legs.lethal_fall..=height + PLAYER_LEAF_RADIUS).contains(&rise)
            && legs
                .longest_jump(rise - PLAYER_LEAF_RADIUS)
                .is_some_and(|reach| across(from, to).length() <= reach + slack)
    };
    let mut crossings = floors.crossings_into(patch, range + slack, is_possible);
    crossings.retain(|&Crossing { from, to, .. }| {
        let [start, end] = [from, to].map(|feet| feet + Vec3::Y * PLAYER_LEAF_RADIUS);
        let tops = [0.0, 0.5, 1.0].map(|share| from.y + ROOT_RADIUS + share * height);
        let is_open = |top: f32| {
            // The last leg comes first, as a ceiling over the landing rules out the most.
            ground.sees(&[end.with_y(top), end])
                && ground.sees(&[start, start.with_y(top), end.with_y(top)])
        };
        tops.into_iter().any(|top| top >= end.y && is_open(top))
            && !broken.iter().any(|flight| flight.lies_under(from, to))
    });
    crossings
}
