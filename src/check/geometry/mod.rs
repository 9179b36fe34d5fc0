//! Findings about the level's quads. Shapes suggest where to look, and a trial decides.

mod edges;
mod faces;
pub mod starts;
mod walls;

use rayon::prelude::*;

use super::{Finding, add_distinct, trial::Ground};
use crate::{collide::QuadFlags, sim::character::floor::FLOOR_NORMAL_Y};

/// Findings of one kind nearer than this many units are the same fault.
const SAME_FAULT: f32 = 18.0;

pub fn check(ground: &Ground) -> Vec<Finding> {
    let solid = ground.level.environment.colliding(QuadFlags::CHARACTER_MASK);
    let tried: Vec<Finding> = solid
        .par_iter()
        .flat_map_iter(|&(index, quad)| {
            if quad.plane.normal.y > FLOOR_NORMAL_Y {
                edges::check(ground, index, quad)
            } else {
                walls::check(ground, index, quad)
            }
        })
        .collect();

    let mut findings = faces::check(&ground.level);
    findings.extend(starts::check(ground));
    let (holes, others): (Vec<_>, Vec<_>) =
        tried.into_iter().partition(|finding| finding.code == super::Code::FallsOutOfWorld);
    add_distinct(&mut findings, holes, super::walk::SAME_HOLE);
    add_distinct(&mut findings, others, SAME_FAULT);
    findings
}
