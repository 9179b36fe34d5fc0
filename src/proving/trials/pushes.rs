//! Pushed by characters, and shoved into what is in the way.

use glam::Vec3;

use super::Finding;
use crate::{
    collide::Aabb,
    document::{
        edit::line::arguments,
        proving_ground::{FOOT_OF_STEP, OPEN_FLOOR, PUSHER, STEP_HEIGHT, YARD},
    },
    game::{
        describe::tenths,
        forecast::{FLOOR_TOLERANCE, SIDES, WALL_TOLERANCE},
        table::Outcome,
        visit::VISITOR_ID,
    },
    proving::{rig::Rig, shape::SHORTFALL},
    sim::{character::ROOT_RADIUS, facing_of},
};

/// How far from what it will meet a mover starts, in units.
pub const RUN_UP: f32 = 10.0;
const PUSH_TICKS: u32 = 75;
/// In units per tick. A move that would touch is refused whole (BO-2), so each shove ends up to its
/// own speed short, and the next closes that gap.
const SHOVES: [f32; 6] = [4.0, 1.5, 0.5, 0.17, 0.06, 0.025];
const SHOVE_TICKS: u32 = 12;

#[derive(Clone, Copy)]
pub enum Pusher {
    Player,
    Ai,
}

/// Has a character hold forward from a place.
pub fn send(rig: &mut Rig, pusher: Pusher, from: Vec3, way: Vec3, ticks: u32) -> Outcome {
    let who = match pusher {
        Pusher::Player => {
            rig.run(format!("sim_look {}", facing_of(way)))?;
            "0"
        }
        // It appears facing +Z.
        Pusher::Ai => {
            rig.run(format!("ai2_spawn {PUSHER}"))?;
            PUSHER
        }
    };
    rig.run(format!("chr_location {who} {}", arguments(from)))?;
    rig.run(format!("chr_holdkey {who} forward {ticks}"))
}

pub fn by(rig: &mut Rig, pusher: Pusher) -> Outcome<Finding> {
    let start = OPEN_FLOOR - Vec3::Z * (rig.reach() + ROOT_RADIUS);
    let travel = 45.0 + 2.0 * rig.reach();
    rig.film(OPEN_FLOOR + Vec3::Z * travel, Vec3::Z, travel + OPEN_FLOOR.distance(start));
    rig.stand_on(OPEN_FLOOR)?;
    let ticks = PUSH_TICKS + (2.0 * rig.reach()) as u32;
    send(rig, pusher, start, Vec3::Z, ticks)?;
    rig.sleep(ticks);
    let moved = (rig.position() - OPEN_FLOOR).with_y(0.0).length();
    let who = if matches!(pusher, Pusher::Player) { "the player" } else { "an AI" };
    Ok(match moved {
        ..FLOOR_TOLERANCE => {
            Finding::new(moved, format!("{who} cannot move it")).failing("cannot be pushed")
        }
        _ => Finding::new(moved, format!("{who} pushes it {} along", tenths(moved))),
    })
}

fn shove(rig: &mut Rig, way: Vec3) -> Outcome {
    for speed in SHOVES {
        rig.run(format!("sim_impulse {VISITOR_ID} {}", arguments(way * speed + 0.0)))?;
        rig.sleep(SHOVE_TICKS);
    }
    Ok(())
}

/// From a box to the yard's wall at one side.
fn gap_at(bounds: Aabb, side: Vec3) -> f32 {
    let furthest = |it: Aabb| it.min.dot(side).max(it.max.dot(side));
    furthest(YARD) - furthest(bounds)
}

/// Moves it along one side until it has a run-up to that wall.
fn run_up_to(rig: &Rig, from: Vec3, side: Vec3) -> Vec3 {
    let index = SIDES.iter().position(|&(_, other)| other == side).unwrap_or(0);
    let Aabb { min, max } = rig.entry().extent();
    let gap_there = gap_at(Aabb { min: min + from, max: max + from }, side);
    from + side * (gap_there - rig.forecast().wall_gaps[index] - RUN_UP)
}

fn at_a_wall(gap: f32, words: [&str; 3]) -> Finding {
    let tolerance = WALL_TOLERANCE + if gap > 0.0 { SHORTFALL } else { 0.0 };
    Finding::of_gap(gap, tolerance, words)
        .within(tolerance, ["stops short of walls", "enters walls"])
}

pub fn into_wall(rig: &mut Rig, (name, side): (&str, Vec3)) -> Outcome<Finding> {
    let start = run_up_to(rig, OPEN_FLOOR, side);
    rig.film(start + side * RUN_UP, side, RUN_UP);
    rig.stand_on(start)?;
    shove(rig, side)?;
    let words = ["it stops N short of", "it meets", "it goes N into"];
    let mut finding = at_a_wall(gap_at(rig.bounds(), side), words);
    finding.message += &format!(" a wall at {name}");
    Ok(finding)
}

/// The value is the worse of its two gaps.
pub fn into_corner(rig: &mut Rig) -> Outcome<Finding> {
    let sides = [Vec3::X, Vec3::NEG_Z];
    let start = sides.into_iter().fold(OPEN_FLOOR, |from, side| run_up_to(rig, from, side));
    let way = sides[0] + sides[1];
    rig.film_from(start + way * RUN_UP / 2.0, -way.normalize(), RUN_UP);
    rig.stand_on(start)?;
    shove(rig, way)?;
    let [east, south] = sides.map(|side| gap_at(rig.bounds(), side));
    let worse = if east.abs() > south.abs() { east } else { south };
    let words = [
        "it stops N short of a corner's wall",
        "it fits into a corner",
        "it goes N into a corner's wall",
    ];
    Ok(at_a_wall(worse, words))
}

/// The value is from its mesh to the riser. A sphere meets a low edge late, whatever its mesh.
pub fn at_step(rig: &mut Rig) -> Outcome<Finding> {
    let start = FOOT_OF_STEP + Vec3::X * (rig.reach() + 2.0);
    rig.film(FOOT_OF_STEP, Vec3::NEG_X, RUN_UP);
    rig.stand_on(start)?;
    let mut before = Vec3::INFINITY;
    while before.x - rig.position().x > RUN_UP && rig.position().x > FOOT_OF_STEP.x {
        before = rig.position();
        shove(rig, Vec3::NEG_X)?;
    }
    let gap = rig.bounds().min.x - FOOT_OF_STEP.x;
    if rig.position().x < FOOT_OF_STEP.x {
        return Ok(Finding::new(gap, format!("it gets over a step {STEP_HEIGHT} high")));
    }
    let words = [
        "a step stops it, N short",
        "a step stops it",
        "a step stops it, with its mesh N past the edge",
    ];
    Ok(Finding::of_gap(gap, WALL_TOLERANCE, words))
}
