//! How low or how narrow the place is where a run was stopped.

use glam::Vec3;

use super::{
    clearance::points_along,
    floors::{CELL, Crossing},
};
use crate::{
    check::trial::{Ending, Ground, Trial},
    sim::{
        character::{PLAYER_LEAF_RADIUS, ROOT_RADIUS},
        heading,
    },
};

pub const BODY_WIDTH: f32 = 2.0 * PLAYER_LEAF_RADIUS;
/// A normal that points up or down by less than this is a wall's.
const UPRIGHT: f32 = 0.05;

/// What ended a run from overhead, and the room under it.
pub fn overhang(ground: &Ground, trial: &Trial, ending: &Ending) -> Option<(u32, f32)> {
    let feet = ending.feet;
    ending.quads_met().find_map(|index| {
        let quad = &ground.level.quads()[index];
        let normal = quad.plane.facing(feet + Vec3::Y * ROOT_RADIUS - quad.centre()).normal;
        let distance = quad.plane.distance(feet).abs();
        if normal.y < -UPRIGHT {
            // On a ramp the runner is stopped before the room runs out, so a stride ahead counts too.
            let ahead = ground.footing(feet + heading(trial.facing) * PLAYER_LEAF_RADIUS);
            let ahead = ahead.map_or(distance, |(floor, _)| quad.plane.distance(floor).abs());
            return Some((index, distance.min(ahead) / -normal.y));
        }
        let floor = ground.footing(feet - normal * distance).map_or(feet, |(floor, _)| floor);
        let headroom = quad.bounds.min.y - floor.y;
        (normal.y < UPRIGHT && headroom > PLAYER_LEAF_RADIUS).then_some((index, headroom))
    })
}

/// The least width of a crossing, if the body does not fit. `wall` is the one that the opening is
/// in, or else its jamb.
pub fn narrowest(ground: &Ground, crossing: Crossing, wall: u32) -> Option<f32> {
    /// BO-2: a body is never advanced to the point of contact, so it needs this many units to spare.
    const PLAY: f32 = 0.25;
    let [from, to] = [crossing.from, crossing.to].map(|at| at + Vec3::Y * (ROOT_RADIUS - 1.0));
    let normal = ground.level.quads()[wall].plane.normal.with_y(0.0).try_normalize()?;
    let width = |at: Vec3, side: Vec3| {
        let clear = |way: Vec3| Some(ground.cast(at, at + way * BODY_WIDTH)?.point.distance(at));
        Some(clear(side)? + clear(-side)?)
    };
    let between_jambs = points_along(from, to, PLAY)
        .flat_map(|at| [normal, Vec3::Y.cross(normal)].map(|side| width(at, side)));
    let least = between_jambs.flatten().chain(slit(ground, from, to, wall)).reduce(f32::min)?;
    (least <= BODY_WIDTH + PLAY).then_some((least * 10.0).round() / 10.0)
}

/// The width of an opening in a wall that has no thickness, and so no jambs to measure between.
fn slit(ground: &Ground, from: Vec3, to: Vec3, wall: u32) -> Option<f32> {
    const STEP: f32 = 0.02;
    let plane = ground.level.quads()[wall].plane.facing(from - to);
    let [near, far] = [from, to].map(|at| plane.distance(at));
    let middle = from.lerp(to, Some(near / (near - far)).filter(|it| (0.0..1.0).contains(it))?);
    let is_shut = |at: Vec3| ground.cast(at + plane.normal, at - plane.normal).is_some();
    let clear = |way: Vec3| {
        let mut offsets = (0..(CELL / STEP) as u32).map(|step| step as f32 * STEP);
        offsets.find(|&offset| is_shut(middle + way * offset))
    };
    let side = Vec3::Y.cross(plane.normal);
    Some(clear(side)? + clear(-side)? - STEP).filter(|&width| width > 0.0)
}
