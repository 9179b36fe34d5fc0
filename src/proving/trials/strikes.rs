//! Run at and shot, through the middle of its mesh.

use glam::Vec3;

use super::{
    Finding, long_axis,
    pushes::{Pusher, RUN_UP, send},
};
use crate::{
    collide::Sphere,
    document::{edit::line::arguments, proving_ground::OPEN_FLOOR},
    game::{Game, forecast::WALL_TOLERANCE, table::Outcome},
    proving::rig::{Rig, SUBJECT},
    sim::{
        BodyId, Event, Party, TICKS_PER_SECOND,
        character::{PLAYER_LEAF_RADIUS, ROOT_RADIUS},
    },
};

/// In units. A runner is never advanced to the point of contact (BO-2), so it has a stride to spare.
const RUN_TOLERANCE: f32 = WALL_TOLERANCE + 1.0;
/// A runner covers a unit in fewer ticks than this.
const TICKS_PER_UNIT: f32 = 1.5;
const BULLET: &str = "lab_bullet";
/// It lives for longer than this.
const FLIGHT_TICKS: u32 = 100;
const SUBJECT_BODY: Party = Party::Body(BodyId::Object(SUBJECT));

/// A line through the middle of the mesh, with places as distances along it.
struct Lane {
    start: Vec3,
    way: Vec3,
    /// Where the mover meets the mesh, and where both that and the sphere are surely past.
    face: f32,
    end: f32,
}

impl Lane {
    /// For a mover of this radius, which meets a slanting face before its centre is near.
    fn through(rig: &mut Rig, way: Vec3, radius: f32) -> Outcome<Self> {
        rig.stand_on(OPEN_FLOOR)?;
        let (middle, half) = (rig.bounds().centre(), rig.reach() + ROOT_RADIUS + RUN_UP);
        let start = middle + way * ((OPEN_FLOOR - middle).dot(way) - half);
        let end = 2.0 * half;
        let hit = rig.object().mesh_box().cast(Sphere { centre: start, radius }, way * end);
        rig.film(middle.with_y(0.0), way, half);
        Ok(Self { start, way, face: hit.map_or(half - radius, |fraction| fraction * end), end })
    }

    /// From a mover with this centre to the mesh; negative once it is inside.
    fn gap(&self, point: Vec3) -> f32 {
        self.face - (point - self.start).dot(self.way)
    }
}

pub fn run_at(rig: &mut Rig) -> Outcome<Finding> {
    let lane = Lane::through(rig, long_axis(rig), PLAYER_LEAF_RADIUS)?;
    let ticks = (lane.end * TICKS_PER_UNIT) as u32;
    let sphere_gap = lane.gap(rig.position()) + rig.radius() + PLAYER_LEAF_RADIUS;
    send(rig, Pusher::Player, lane.start.with_y(0.0), lane.way, 2 * ticks)?;
    let meets = |game: &Game| {
        game.events().iter().any(|event| matches!(event, Event::Hit { other: SUBJECT_BODY, .. }))
    };
    if !rig.wait(ticks, meets) {
        return Ok(
            Finding::new(None, "a runner passes through it untouched").failing("is run through")
        );
    }
    let gap = lane.gap(rig.game().world().player().body.previous_position);
    let middle = lane.gap(rig.bounds().centre());
    let is_halfway = |game: &Game| lane.gap(game.world().player().body.position) < middle;
    let gets_past = rig.wait(ticks, is_halfway) && !rig.entry().is_pushable();
    let words = [
        "a runner meets it N before its mesh",
        "a runner meets it at its mesh",
        "a runner meets it N inside its mesh",
    ];
    let mut finding = Finding::of_gap(gap, RUN_TOLERANCE, words);
    if !rig.entry().is_pushable() {
        let aside = if gets_past { "only slows a runner" } else { "stops a runner" };
        finding.message += if gets_past { ", and is only slowed" } else { ", and is stopped" };
        finding.aside = Some(aside);
    }
    // Any sphere curves away from a runner's legs, so one that reaches the face is not to blame.
    let is_solid_to_its_face = rig.entry().has_box() && !rig.entry().is_pushable();
    let is_excused = gap < 0.0 && !is_solid_to_its_face && sphere_gap >= -WALL_TOLERANCE;
    Ok(if is_excused {
        finding
    } else {
        finding.within(RUN_TOLERANCE, ["blocks thin air", "is run into"])
    })
}

/// The shot is slow, since a fast one can skip the sphere in which a box counts (PA-4).
pub fn shoot(rig: &mut Rig) -> Outcome<Finding> {
    let lane = Lane::through(rig, Vec3::X + Vec3::Z - long_axis(rig), 0.0)?;
    let speed = (lane.end / FLIGHT_TICKS as f32).max(1.0);
    let velocity = lane.way * speed * TICKS_PER_SECOND as f32;
    rig.run(format!("sim_shoot {BULLET} {} {}", arguments(lane.start), arguments(velocity)))?;
    let mut struck = None;
    rig.wait((lane.end / speed) as u32, |game| {
        struck = game.events().iter().find_map(|event| match event {
            Event::ParticleHit { other: SUBJECT_BODY, touch, .. } => Some(touch.point),
            _ => None,
        });
        struck.is_some()
    });
    let words = [
        "a shot ends N before its mesh",
        "a shot ends at its mesh",
        "a shot ends N inside its mesh",
    ];
    Ok(match struck {
        Some(point) => Finding::of_gap(lane.gap(point), WALL_TOLERANCE, words),
        None => Finding::new(None, "a shot passes through its middle").failing("is shot through"),
    })
}
