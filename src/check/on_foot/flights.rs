//! Stairs that stop a runner. One can often hop up them, but nobody builds stairs for that.

use glam::Vec3;
use rayon::prelude::*;

use super::{
    clearance::{across, lane_offset, points_along},
    floors::CELL,
    moves::Legs,
};
use crate::{
    check::trial::{Ending, Ground, Trial},
    collide::{Quad, QuadFlags},
    sim::character::floor::{PROBE_HALF_SIDE, STEP_LIMIT},
};

/// A higher step than this many units is a ledge, which is there to be jumped on.
pub const HIGHEST_RISER: f32 = 8.5;
/// A deeper tread than this many units is a landing.
const DEEPEST_TREAD: u32 = 16;
/// Fewer are a stack of crates, or few enough to be jumped.
const FEWEST_STEPS: u32 = 5;
const LONGEST_FLIGHT: u32 = 1000;
/// A rise of less than this many units is rounding.
const LEVEL: f32 = 0.05;
/// The most lines across a flight's width that are run up.
const MOST_LANES: i32 = 33;

#[derive(Clone, Copy)]
pub struct Flight {
    /// On the floor just before it, and just after.
    pub foot: Vec3,
    pub head: Vec3,
    half_width: f32,
}

pub fn broken(ground: &Ground, legs: &Legs) -> Vec<Flight> {
    let solid = ground.level.environment.colliding(QuadFlags::CHARACTER_MASK);
    let suspects: Vec<Flight> =
        solid.par_iter().filter_map(|(_, quad)| Flight::with_riser(ground, quad)).collect();
    let mut flights: Vec<Flight> = Vec::new();
    for suspect in suspects {
        if !flights.iter().any(|known| known.holds(suspect.foot.midpoint(suspect.head))) {
            flights.push(suspect);
        }
    }
    flights.into_par_iter().filter(|flight| flight.failed_climb(ground, legs).is_some()).collect()
}

/// The upright quad, no higher than a step, that ended a run.
pub fn riser_that_stopped(ground: &Ground, ending: &Ending) -> Option<u32> {
    ending.stopped_by?.into_iter().find(|&index| {
        let quad = &ground.level.quads()[index];
        is_upright(quad) && quad.bounds.max.y < ending.feet.y + HIGHEST_RISER
    })
}

fn is_upright(quad: &Quad) -> bool {
    quad.plane.normal.y.abs() < 0.3
}

/// Follows a floor for as long as it keeps going up (`sense` 1) or down (-1). Returns where it last
/// did, and how often.
fn follow(ground: &Ground, start: Vec3, direction: Vec3, sense: f32) -> (Vec3, u32) {
    let [above, below] = if sense > 0.0 { [HIGHEST_RISER, 0.5] } else { [0.5, HIGHEST_RISER] };
    let (mut at, mut end, mut steps, mut tread) = (start, start, 0, 0);
    for _ in 0..LONGEST_FLIGHT {
        let Some(floor) = ground.probe(at + direction, above, below) else { break };
        at = floor.point;
        tread += 1;
        if (at.y - end.y) * sense > LEVEL {
            (end, steps, tread) = (at, steps + 1, 0);
        } else if tread > DEEPEST_TREAD {
            break;
        }
    }
    (end, steps)
}

impl Flight {
    /// The flight that a quad is a riser of, whether or not a ramp covers it.
    fn with_riser(ground: &Ground, quad: &Quad) -> Option<Self> {
        if !is_upright(quad) {
            return None;
        }
        let is_on_top = |corner: Vec3| corner.y > quad.bounds.max.y - LEVEL;
        let mut edges = quad.edges().into_iter();
        let (a, b) = edges.find(|&(a, b)| a != b && is_on_top(a) && is_on_top(b))?;
        let up = -quad.plane.normal.with_y(0.0).try_normalize()?;
        let tread = ground.probe(a.midpoint(b) + up * 0.5, STEP_LIMIT / 2.0, 0.5)?.point;
        let before = ground.probe(tread - up * CELL / 2.0, 0.5, HIGHEST_RISER)?.point;
        if before.y > tread.y - LEVEL {
            return None;
        }
        let (foot, steps_down) = follow(ground, tread, -up, -1.0);
        let (head, steps_up) = follow(ground, tread, up, 1.0);
        let is_flight = steps_down + steps_up >= FEWEST_STEPS && head.y - foot.y > STEP_LIMIT;
        is_flight.then_some(Self { foot, head, half_width: a.distance(b) / 2.0 })
    }

    pub fn direction(&self) -> Vec3 {
        across(self.foot, self.head).normalize_or_zero()
    }

    /// Where one stands before the first step.
    pub fn bottom(&self) -> Vec3 {
        self.foot - self.direction() * CELL / 2.0
    }

    /// The height of the line from its foot to its head, if a point is over or under it.
    fn height_under(&self, at: Vec3) -> Option<f32> {
        let (run, offset) = (across(self.foot, self.head), across(self.foot, at));
        let share = offset.dot(run) / run.length_squared();
        let on_line = self.foot.lerp(self.head, share);
        let is_within = across(on_line, at).length() <= self.half_width + PROBE_HALF_SIDE;
        ((0.0..1.0).contains(&share) && is_within).then_some(on_line.y)
    }

    pub fn holds(&self, feet: Vec3) -> bool {
        self.height_under(feet).is_some_and(|height| (feet.y - height).abs() < HIGHEST_RISER)
    }

    /// Whether the way from one place to a higher one goes up it, in the air or not.
    pub fn lies_under(&self, from: Vec3, to: Vec3) -> bool {
        let heights = self.foot.y - HIGHEST_RISER..self.head.y + HIGHEST_RISER;
        from.y < to.y
            && heights.contains(&from.y)
            && points_along(from, to, CELL / 2.0).any(|at| self.height_under(at).is_some())
    }

    /// The most central run that a riser stops, unless any run gets to the top.
    pub fn failed_climb(&self, ground: &Ground, legs: &Legs) -> Option<(Trial, Ending)> {
        let spacing = (2.0 * self.half_width / MOST_LANES as f32).max(CELL / 2.0);
        let offsets = (1..=MOST_LANES).map(|lane| lane_offset(lane, spacing));
        let side = Vec3::Y.cross(self.direction());
        let ticks = legs.ticks_to_run(self.bottom(), self.head + self.direction() * CELL / 2.0);
        let mut failure = None;
        for offset in offsets.filter(|offset| offset.abs() < self.half_width) {
            let Some((start, _)) = ground.settle(self.bottom() + side * offset) else { continue };
            let trial = Trial::run_along(start, self.direction(), ticks);
            let ending = ground.run(&trial);
            if across(self.head, ending.feet).dot(self.direction()) >= 0.0 {
                return None;
            }
            if riser_that_stopped(ground, &ending).is_some() {
                failure.get_or_insert((trial, ending));
            }
        }
        failure
    }
}
