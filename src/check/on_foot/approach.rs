//! Of all the ways to a place that is cut off, the one that its builder most likely meant.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, BinaryHeap},
};

use glam::Vec3;
use rayon::prelude::*;

use super::{
    Terrain,
    clearance::{HIGHEST_STEP, across},
    flights::Flight,
    floors::{CELL, Crossing},
    goals::Goal,
    ramps::{self, Flaw, Ramp},
    reach::{RUN_RANGE, Reach},
};
use crate::{check::trial::Ground, sim::character::ROOT_RADIUS};

/// Floors further apart than this many units were not meant to be joined.
const RANGE: f32 = 100.0;
/// The least cost of an approach on which nothing was built.
const NO_WAY: u32 = 1000;

/// What lies between two spots, the likeliest to be meant as a way first.
#[derive(Clone, Copy)]
pub enum Barrier {
    Stairs(Flight),
    Ramp(Ramp),
    /// The floor goes on, and one can see through.
    Opening,
    Gap,
    Cliff,
    Drop,
    Wall,
    /// No floor is near.
    Distance,
}

#[derive(Clone, Copy)]
pub struct Approach {
    pub barrier: Barrier,
    pub crossing: Crossing,
    /// The patch that it leads into.
    pub patch: usize,
    cost: u32,
}

pub struct Approaches {
    /// The best one to a patch from each other, as far as they have been needed.
    best: BTreeMap<usize, Vec<Approach>>,
    /// By the patch that they lead to.
    built: BTreeMap<usize, Vec<Approach>>,
    /// The patches that can be reached before anything is taken as mended.
    reached: Vec<bool>,
}

impl Approaches {
    pub fn new(terrain: &Terrain, reach: &Reach) -> Self {
        let stairs =
            terrain.broken.iter().map(|&it| (Barrier::Stairs(it), it.bottom(), it.head, 1));
        let ramps = ramps::flawed(&terrain.ground).into_iter().map(|it| {
            // The underside of a sound ramp faces down too.
            let cost = if matches!(it.flaw, Flaw::UpsideDown) { 250 } else { 100 };
            (Barrier::Ramp(it), it.bottom, it.top, cost)
        });
        let mut built = BTreeMap::<usize, Vec<Approach>>::new();
        for (barrier, from, to, cost) in stairs.chain(ramps) {
            if let Some((source, patch)) = terrain.patch_at(from).zip(terrain.patch_at(to)) {
                let crossing = Crossing { source, from, to };
                built.entry(patch).or_default().push(Approach { barrier, crossing, patch, cost });
            }
        }
        let reached = (0..terrain.floors.patches.len()).map(|patch| reach.has(patch)).collect();
        Self { best: BTreeMap::new(), built, reached }
    }

    /// The first step off reached floor, on the cheapest way to a goal.
    pub fn first_toward(
        &mut self,
        terrain: &Terrain,
        reach: &Reach,
        goal: &Goal,
    ) -> Option<Approach> {
        let mut steps: Vec<Option<Approach>> = vec![None];
        let mut open = BinaryHeap::from([Reverse((0_u32, goal.patches[0], 0))]);
        let mut done = BTreeSet::new();
        while let Some(Reverse((cost, patch, step))) = open.pop() {
            if reach.has(patch) {
                return steps[step];
            }
            if !done.insert(patch) {
                continue;
            }
            let built = self.built.remove(&patch).unwrap_or_default();
            for &approach in
                &*self.best.entry(patch).or_insert_with(|| best_into(terrain, patch, built))
            {
                // Where no way was built, it is best told of from floor that the player can get to.
                let is_remote = approach.cost >= NO_WAY && !self.reached[approach.crossing.source];
                let cost = cost.saturating_add(approach.cost + if is_remote { NO_WAY } else { 0 });
                open.push(Reverse((cost, approach.crossing.source, steps.len())));
                steps.push(Some(approach));
            }
        }
        from_afar(terrain, reach, goal)
    }
}

fn from_afar(terrain: &Terrain, reach: &Reach, goal: &Goal) -> Option<Approach> {
    let floors = &terrain.floors;
    let nearest = |to: Vec3, is_wanted: &dyn Fn(usize) -> bool| {
        let spots = floors.spots.iter().filter(|spot| is_wanted(spot.patch));
        spots.min_by(|a, b| a.feet.distance(to).total_cmp(&b.feet.distance(to)))
    };
    let from = nearest(goal.at, &|patch| reach.has(patch))?;
    let to = nearest(from.feet, &|patch| patch == goal.patches[0])?;
    let crossing = Crossing { source: from.patch, from: from.feet, to: to.feet };
    Some(Approach { barrier: Barrier::Distance, crossing, patch: to.patch, cost: NO_WAY })
}

fn best_into(terrain: &Terrain, patch: usize, built: Vec<Approach>) -> Vec<Approach> {
    let crossings = terrain.floors.crossings_into(patch, RANGE, |_, _| true);
    let mut approaches: Vec<Approach> =
        crossings.into_par_iter().map(|crossing| judge(terrain, crossing, patch)).collect();
    approaches.extend(built);
    approaches.extend(winding_stairs(terrain, patch));
    approaches.sort_by_key(|approach| (approach.crossing.source, approach.cost));
    // Along an edge many are as good, and the one in the middle is the easiest to look at.
    let middle_of_the_best =
        |all: &[Approach]| all[all.partition_point(|it| it.cost == all[0].cost) / 2];
    approaches
        .chunk_by(|a, b| a.crossing.source == b.crossing.source)
        .map(middle_of_the_best)
        .collect()
}

/// Broken stairs that turn before they get anywhere, just below a patch.
fn winding_stairs(terrain: &Terrain, patch: usize) -> impl Iterator<Item = Approach> {
    terrain.broken.iter().filter_map(move |&flight| {
        let near = terrain.floors.around(flight.head, RANGE / 2.0);
        let above = near.filter(|spot| spot.patch == patch && spot.feet.y > flight.head.y);
        let distance = |feet: Vec3| feet.distance(flight.head);
        let to =
            above.map(|spot| spot.feet).min_by(|&a, &b| distance(a).total_cmp(&distance(b)))?;
        let source = terrain.patch_at(flight.bottom())?;
        let crossing = Crossing { source, from: flight.bottom(), to };
        let cost = 200 + distance(to) as u32;
        let approach = Approach { barrier: Barrier::Stairs(flight), crossing, patch, cost };
        (!terrain.is_on_a_storey(flight.head)).then_some(approach)
    })
}

/// The cost is a length in units, with a penalty that keeps the barriers in their order.
fn judge(terrain: &Terrain, mut crossing: Crossing, patch: usize) -> Approach {
    let (ground, Crossing { from, to, .. }) = (&terrain.ground, crossing);
    let [start, end] = [from, to].map(|feet| feet + Vec3::Y * ROOT_RADIUS);
    let top = start.y.max(end.y);
    let mut starts = [Some(from), square_to_wall(terrain, crossing)].into_iter().flatten();
    let sighting = starts.find_map(|from| Some((from, opening(ground, from, to)?)));
    let (barrier, penalty) = if let Some((from, (shift, hidden))) = sighting {
        crossing = Crossing { from: from + shift, to: to + shift, ..crossing };
        (Barrier::Opening, 4 * hidden)
    } else if !ground.sees(&[start, start.with_y(top), end.with_y(top), end]) {
        (Barrier::Wall, 3 * NO_WAY)
    } else if to.y - from.y > terrain.legs.jump_height() {
        (Barrier::Cliff, NO_WAY)
    } else if from.y - to.y > terrain.legs.lethal_fall {
        (Barrier::Drop, NO_WAY)
    } else {
        (Barrier::Gap, 300)
    };
    Approach { barrier, crossing, patch, cost: penalty + from.distance(to) as u32 + 1 }
}

/// A point beside `from` that is straight through the wall from `to`. Only such a line sees down a
/// long passage.
fn square_to_wall(terrain: &Terrain, Crossing { source, from, to }: Crossing) -> Option<Vec3> {
    let (ground, chest) = (&terrain.ground, Vec3::Y * ROOT_RADIUS);
    if (to.y - from.y).abs() > HIGHEST_STEP {
        return None;
    }
    let normal = ground.cast(from + chest, to + chest)?.normal.with_y(0.0).try_normalize()?;
    let start = (to - across(from, to).project_onto(normal)).with_y(from.y);
    let is_beside = start.distance(from) <= 2.0 * CELL;
    (is_beside && terrain.patch_at(start) == Some(source)).then_some(start)
}

/// If the floor goes on: the sideways shift that best sees through, and how many lines of sight fail.
fn opening(ground: &Ground, from: Vec3, to: Vec3) -> Option<(Vec3, u32)> {
    const SHIFTS: [f32; 5] = [0.0, -1.5, 1.5, -3.0, 3.0];
    const HEIGHTS: [f32; 3] = [2.0, 8.0, 14.0];
    let way = across(from, to);
    let is_far_below = way.length() > RUN_RANGE && from.y - to.y >= HIGHEST_STEP;
    if is_far_below || !ground.has_floor_between(from, to) {
        return None;
    }
    let side = Vec3::Y.cross(way.normalize_or_zero());
    let hidden = SHIFTS.map(|shift| {
        let offsets = HEIGHTS.map(|height| side * shift + Vec3::Y * height);
        let hidden = offsets.into_iter().filter(|&it| !ground.sees(&[from + it, to + it]));
        (side * shift, hidden.count())
    });
    let (shift, fewest) = hidden.into_iter().min_by_key(|&(_, count)| count)?;
    // Stairs that run into a ceiling were meant to go through it.
    let is_climb = to.y - from.y > HIGHEST_STEP / 2.0;
    (fewest < HEIGHTS.len() || is_climb)
        .then(|| (shift, hidden.iter().map(|&(_, count)| count as u32).sum()))
}
