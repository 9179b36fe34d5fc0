//! Slopes that look like a way up, but are no floor.

use glam::Vec3;
use rayon::prelude::*;

use super::{clearance::HIGHEST_STEP, floors::CELL};
use crate::{
    check::trial::Ground,
    collide::{Quad, QuadFlags},
    sim::character::floor::FLOOR_NORMAL_Y,
};

/// A normal that points up by less than this, at over 80 degrees, is a wall's.
const STEEPEST: f32 = 0.17;
/// One that points up by more than this is a level floor's.
const FLATTEST: f32 = 0.99;
/// How far a slope is followed beyond one quad, in units.
const LONGEST_SLOPE: u32 = 100;

#[derive(Clone, Copy)]
pub enum Flaw {
    Steep,
    /// The flags for which the floor probe skips it.
    Flagged(QuadFlags),
    UpsideDown,
}

#[derive(Clone, Copy)]
pub struct Ramp {
    pub quad: u32,
    pub flaw: Flaw,
    /// Where one stands before it, and after.
    pub bottom: Vec3,
    pub top: Vec3,
}

pub fn flawed(ground: &Ground) -> Vec<Ramp> {
    let quads = ground.level.environment.colliding(QuadFlags::PORTALS | QuadFlags::Danger);
    quads.into_par_iter().filter_map(|(index, quad)| Ramp::of(ground, index, quad)).collect()
}

fn flaw_of(quad: &Quad) -> Option<Flaw> {
    let (up, flags) = (quad.plane.normal.y, quad.flags & QuadFlags::FLOOR_MASK);
    let faces_up = up > 0.0 || quad.flags.collides_on_both_sides();
    match up.abs() {
        ..STEEPEST | FLATTEST.. => None,
        ..=FLOOR_NORMAL_Y => faces_up.then_some(Flaw::Steep),
        _ if !faces_up => flags.is_empty().then_some(Flaw::UpsideDown),
        _ => (!flags.is_empty()).then_some(Flaw::Flagged(flags)),
    }
}

impl Ramp {
    fn of(ground: &Ground, index: u32, quad: &Quad) -> Option<Self> {
        let flaw = flaw_of(quad)?;
        let normal = quad.plane.facing(Vec3::Y).normal;
        let downhill = normal.with_y(0.0).try_normalize()?;
        let edges = quad.edges().into_iter().filter(|(a, b)| a != b);
        let head = edges.map(|(a, b)| a.midpoint(b)).max_by(|a, b| a.y.total_cmp(&b.y))?;
        let (top, _) = ground.footing(head - downhill * CELL / 2.0)?;
        let run = (head.y - quad.bounds.min.y) * normal.y / normal.dot(downhill);
        let foot = foot_of(ground, (head + downhill * run).with_y(quad.bounds.min.y), downhill)?;
        let (bottom, _) = ground.settle(foot + downhill * CELL)?;
        Some(Self { quad: index, flaw, bottom, top })
    }
}

/// Follows a steep slope that is made of several quads down to a floor.
fn foot_of(ground: &Ground, mut at: Vec3, downhill: Vec3) -> Option<Vec3> {
    for _ in 0..LONGEST_SLOPE {
        at += downhill;
        let hit = ground.cast(at + Vec3::Y * HIGHEST_STEP, at - Vec3::Y / STEEPEST)?;
        at = hit.point;
        if hit.normal.y > FLOOR_NORMAL_Y {
            return Some(at);
        }
    }
    None
}
