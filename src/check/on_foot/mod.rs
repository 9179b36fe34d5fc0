//! Storeys and flags that the player cannot get to.
//!
//! Open floor is joined into patches by its shape alone. Between patches only a simulated run, drop
//! or jump counts, and only those are tried that could lead to a goal. What is left over is cut off:
//! its likeliest approach is simulated, told of, and then taken as mended, so that one cause makes
//! one finding.

mod approach;
mod causes;
mod clearance;
mod flights;
mod floors;
mod goals;
mod measures;
mod moves;
mod obstacle;
mod ramps;
mod reach;
mod wording;

#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use glam::Vec3;

use self::{
    approach::Approaches,
    flights::Flight,
    floors::{CELL, Floors, MOST_SPOTS},
    goals::Goal,
    moves::Legs,
    obstacle::Obstacle,
    reach::Reach,
};
use super::{Code, Finding, trial::Ground};
use crate::bsl::Program;

/// The level with every door open, and what is known of it before any search.
struct Terrain {
    ground: Ground,
    legs: Legs,
    broken: Vec<Flight>,
    floors: Floors,
}

/// The square of floor round a place where the player could stand.
pub(super) struct Standing {
    pub feet: Vec3,
    pub quad: u32,
    pub is_reached: bool,
    /// Whether it is on a room's floor, or the level has no rooms.
    pub is_in_a_room: bool,
}

/// In units.
pub(super) const STANDING_SIDE: f32 = CELL;
/// A floor with fewer such squares is a ledge or a landing.
pub(super) const SMALLEST_STOREY: usize = 20;

impl Terrain {
    fn survey(shut: &Ground) -> Option<Self> {
        let ground = opened(shut);
        let legs = Legs::measure(&ground);
        let broken = flights::broken(&ground, &legs);
        let floors = Floors::survey(&ground, &broken)?;
        Some(Self { ground, legs, broken, floors })
    }

    fn patch_at(&self, feet: Vec3) -> Option<usize> {
        Some(self.floors.locate(&self.ground, feet)?.patch)
    }

    /// Rather than on a tread or a ledge.
    fn is_on_a_storey(&self, feet: Vec3) -> bool {
        self.patch_at(feet).is_some_and(|patch| self.floors.patches[patch].len() >= SMALLEST_STOREY)
    }

    /// Nothing if the player has nowhere to stand, which has a finding of its own.
    fn explore(&self, goals: &[Goal]) -> Option<Reach<'_>> {
        let mut reach = Reach::new(self);
        let starts = goals::starts(self, &self.ground.program);
        starts.iter().for_each(|&patch| reach.grant(patch));
        (!starts.is_empty()).then(|| {
            pursue(&mut reach, goals);
            reach
        })
    }
}

pub(super) fn check(shut: &Ground) -> Vec<Finding> {
    let Some(terrain) = Terrain::survey(shut) else {
        let message = format!(
            "what can be reached was not checked, as the floors cover over {MOST_SPOTS} squares of {CELL} by {CELL}"
        );
        return vec![Finding::new(Code::UnreachableOnFoot, message).because(causes::TOO_LARGE)];
    };
    let goals = goals::all(&terrain);
    terrain
        .explore(&goals)
        .map_or(Vec::new(), |reach| regions_cut_off(shut, &terrain, &goals, reach))
}

fn regions_cut_off(
    shut: &Ground,
    terrain: &Terrain,
    goals: &[Goal],
    mut reach: Reach,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut cut_off = Vec::from_iter(goals.iter().filter(|goal| !is_met(&reach, goal)));
    if cut_off.is_empty() {
        return findings;
    }
    let mut approaches = Approaches::new(terrain, &reach);
    // The first obstacle since a goal was last met.
    let mut first: Option<Obstacle> = None;
    while let Some(approach) =
        cut_off.first().and_then(|goal| approaches.first_toward(terrain, &reach, goal))
    {
        let obstacle = obstacle::meet(terrain, &approach);
        let gets_there = obstacle.attempt.as_ref().is_some_and(|(_, ending)| {
            ending.is_alive && terrain.patch_at(ending.feet) == Some(approach.patch)
        });
        if !gets_there {
            first.get_or_insert(obstacle);
        }
        reach.grant(approach.patch);
        pursue(&mut reach, goals);
        let region = Vec::from_iter(cut_off.extract_if(.., |goal| is_met(&reach, goal)));
        if let Some(obstacle) = first.take_if(|_| !region.is_empty()) {
            let finding = wording::finding(terrain, &region, &obstacle);
            findings.push(with_replay(shut, finding, &obstacle));
        }
    }
    findings
}

/// The floors that are in play: those that have a start or a goal, or lie on the way to one.
pub(super) fn floors_in_play(shut: &Ground) -> Vec<Standing> {
    let Some(terrain) = Terrain::survey(shut) else { return Vec::new() };
    let goals = goals::all(&terrain);
    let reach = terrain.explore(&goals);
    let unmet = goals.iter().filter(|goal| reach.as_ref().is_none_or(|it| !is_met(it, goal)));
    let cut_off = BTreeSet::from_iter(unmet.map(|goal| goal.patches[0]));
    let standing = terrain.floors.spots.iter().filter_map(|spot| {
        let is_reached = reach.as_ref().is_some_and(|reach| reach.has(spot.patch));
        (is_reached || cut_off.contains(&spot.patch)).then(|| Standing {
            feet: spot.feet,
            quad: spot.quad,
            is_reached,
            is_in_a_room: shut.is_in_play(spot.feet),
        })
    });
    standing.collect()
}

fn is_met(reach: &Reach, goal: &Goal) -> bool {
    goal.patches.iter().any(|&patch| reach.has(patch))
}

fn pursue(reach: &mut Reach, goals: &[Goal]) {
    reach.extend(|reach| {
        let unmet = goals.iter().filter(|goal| !is_met(reach, goal));
        unmet.flat_map(|goal| &goal.patches).copied().collect()
    });
}

/// The script ids of the walls that a script may hide. One that has a floor stays.
fn hidden_by_scripts(ground: &Ground, program: &Program) -> BTreeSet<i32> {
    let scripted = &ground.level.environment.scripted;
    let hides = goals::calls(program, "env_show");
    let hides = hides.filter(|used| goals::number_at(used, 1).is_none_or(|shown| shown == 0));
    let ids = Vec::from_iter(hides.map(|used| goals::number_at(used, 0)));
    scripted.keys().copied().filter(|&id| ids.contains(&Some(id)) || ids.contains(&None)).collect()
}

/// Without the doors, or the walls that a script can hide.
fn opened(shut: &Ground) -> Ground {
    let (mut ground, level) = (shut.clone(), &shut.level);
    ground.world.tuning.shut_doors_block = false;
    ground.world.refresh_doors(level);
    ground.world.doors.iter_mut().for_each(|door| door.jammed = true);
    for id in hidden_by_scripts(shut, &shut.program) {
        let mut walls = level.environment.scripted[&id].clone();
        walls.retain(|&quad| !clearance::is_floor(&level.quads()[quad]));
        ground.world.show_quads(&walls, false);
    }
    ground
}

/// The doors are opened in the replay only if they would change it.
fn with_replay(shut: &Ground, finding: Finding, obstacle: &Obstacle) -> Finding {
    let Some((trial, ending)) = &obstacle.attempt else { return finding };
    let mut opening = Vec::new();
    if shut.run(trial).feet != ending.feet {
        let doors = BTreeSet::from_iter(shut.level.doors.iter().map(|door| door.id));
        opening.push("sim_shut_doors_block = 0".to_owned());
        opening.extend(doors.iter().map(|id| format!("door_jam {id}")));
        let ids = hidden_by_scripts(shut, &shut.program);
        opening.extend(ids.iter().map(|id| format!("env_show {id} 0")));
    }
    let mut finding = shut.with_replay(finding, trial, ending);
    let start = shut.preamble().len();
    finding.replay.splice(start..start, opening);
    finding
}
