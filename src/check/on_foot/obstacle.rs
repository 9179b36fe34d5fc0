//! What stops the player on an approach, as a simulation shows it.

use glam::Vec3;

use super::{
    Terrain,
    approach::{Approach, Barrier},
    causes,
    clearance::{HIGHEST_STEP, across, is_floor},
    flights::{Flight, riser_that_stopped},
    measures::{BODY_WIDTH, narrowest, overhang},
    moves::{brink, until_through_a_ceiling},
    ramps::{Flaw, Ramp},
};
use crate::{
    check::{
        code::Cause,
        trial::{Ending, Ground, Trial},
    },
    game::describe::{self, number, point},
    sim::{
        Keys,
        character::{PLAYER_LEAF_RADIUS, ROOT_RADIUS},
        heading,
    },
};

/// Long enough for a held jump to come down again.
const JUMP_TICKS: u32 = 50;
/// UN-7: no gait is this many times slower than a run.
const CREEP: u32 = 5;
/// In units.
const FURTHEST_BACK: usize = 24;

pub struct Obstacle {
    /// Nothing if the place is too far off to be tried for.
    pub attempt: Option<(Trial, Ending)>,
    pub at: Vec3,
    pub reason: Reason,
}

pub struct Reason {
    pub cause: Cause,
    pub text: String,
    pub quad: Option<u32>,
    /// For a gap, how far a running jump carries.
    pub reach: Option<f32>,
}

impl Reason {
    fn new(cause: Cause, quad: Option<u32>, text: String) -> Self {
        Self { cause, text, quad, reach: None }
    }

    fn no_way(text: String) -> Self {
        Self::new(causes::NO_WAY, None, text)
    }

    /// Whether a way was built here and fails, rather than there being none.
    pub fn is_failed_way(&self) -> bool {
        self.cause.text != causes::NO_WAY.text
    }
}

pub fn meet(terrain: &Terrain, approach: &Approach) -> Obstacle {
    let Terrain { ground, legs, .. } = terrain;
    let (from, to) = (approach.crossing.from, approach.crossing.to);
    let run = Trial::run_along(from, across(from, to), legs.ticks_to_run(from, to));
    let jump = |reason: fn(&Terrain, Vec3, Vec3) -> Reason| {
        let start = brink(ground, from, to);
        let trial = Trial { start, keys: Keys::Forward | Keys::Jump, ticks: JUMP_TICKS, ..run };
        let attempt = Some((trial, ground.run(&trial)));
        Obstacle { attempt, at: start, reason: reason(terrain, start, to) }
    };
    match approach.barrier {
        Barrier::Stairs(flight) => {
            on_stairs(terrain, &flight).unwrap_or_else(|| in_the_way(ground, approach, run))
        }
        Barrier::Ramp(ramp) => on_ramp(ground, &ramp, run),
        Barrier::Opening | Barrier::Wall => in_the_way(ground, approach, run),
        Barrier::Gap => jump(gap),
        Barrier::Cliff => jump(cliff),
        Barrier::Drop => jump(drop),
        Barrier::Distance => {
            let text = format!(
                "it is {:.0} from the nearest floor that can be reached",
                from.distance(to)
            );
            Obstacle { attempt: None, at: to, reason: Reason::no_way(text) }
        }
    }
}

fn on_stairs(terrain: &Terrain, flight: &Flight) -> Option<Obstacle> {
    let ground = &terrain.ground;
    let (trial, ending) = flight.failed_climb(ground, &terrain.legs)?;
    let riser = riser_that_stopped(ground, &ending)?;
    let mut text = format!(
        "on the stairs at {} a runner is stopped for good by {}, a solid riser (NU-5)",
        point(ending.feet),
        describe::quad(&ground.level, riser)
    );
    let ahead = ending.feet + flight.direction() * PLAYER_LEAF_RADIUS / 2.0;
    let is_sloped = |&quad: &u32| ground.level.quads()[quad].plane.normal.y.abs() < 0.999;
    let mut cause = causes::BARE_STEPS;
    if let Some(ramp) = ground.footing(ahead).map(|(_, quad)| quad).filter(is_sloped) {
        let ramp = describe::quad_name(&ground.level, ramp);
        text += &format!(", although the ramp, {ramp}, covers it");
        cause = causes::RISERS_UNDER_RAMP;
    }
    let creep = Trial { keys: Keys::Forward | Keys::Walk, ticks: CREEP * trial.ticks, ..trial };
    if ground.run(&creep).feet.y > flight.head.y - 1.0 {
        text += "; the player gets past only by creeping or hopping";
    }
    let reason = Reason::new(cause, Some(riser), text);
    Some(Obstacle { at: ending.feet, attempt: Some((trial, ending)), reason })
}

fn on_ramp(ground: &Ground, ramp: &Ramp, mut trial: Trial) -> Obstacle {
    let (quads, mut quad) = (ground.level.quads(), ramp.quad);
    if let Some((hit, tick)) = ground.run(&trial).sank_through {
        trial.ticks = trial.ticks.min(tick);
        // A slope of several quads is named by the one that the replay meets.
        if matches!(ramp.flaw, Flaw::Steep) && hit.normal.dot(quads[quad].plane.normal) > 0.99 {
            quad = hit.quad;
        }
    }
    let (cause, flaw) = match ramp.flaw {
        Flaw::Steep => {
            let angle = libm::acosf(quads[quad].plane.normal.y.abs());
            (causes::STEEP_RAMP, format!("slopes at {:.0} degrees (CH-4)", angle.to_degrees()))
        }
        Flaw::Flagged(flags) => {
            let names = Vec::from_iter(flags.iter_names().map(|(name, _)| name));
            (causes::FLAGGED_RAMP, format!("is flagged {} (QU-1)", names.join(" and ")))
        }
        Flaw::UpsideDown => (causes::UPSIDE_DOWN_RAMP, "faces down (QU-2)".into()),
    };
    let name = describe::quad(&ground.level, quad);
    let text = format!("the way up from {}, {name}, {flaw}", point(ramp.bottom));
    let reason = Reason::new(cause, Some(quad), text);
    Obstacle { attempt: Some((trial, ground.run(&trial))), at: ramp.bottom, reason }
}

fn gap(terrain: &Terrain, edge: Vec3, to: Vec3) -> Reason {
    let far = brink(&terrain.ground, to, edge);
    let width = across(edge, far).length();
    let reach = terrain.legs.running_jump(far.y - edge.y).unwrap_or(0.0).floor();
    if width <= reach {
        let text = format!("no jump that was tried from {} lands at {}", point(edge), point(far));
        return Reason::no_way(text);
    }
    let text = format!(
        "the gap at {} is about {width:.0} wide, and a running jump carries {reach} (JU-2)",
        point(edge)
    );
    // Twice as far as a jump carries was not meant to be jumped.
    if width > 2.0 * reach {
        return Reason::no_way(text);
    }
    Reason { reach: Some(reach), ..Reason::new(causes::WIDE_GAP, None, text) }
}

fn cliff(terrain: &Terrain, edge: Vec3, to: Vec3) -> Reason {
    Reason::no_way(format!(
        "no solid stairs or ramp leads up; it is {} above {}, and a held jump rises {} (JU-2)",
        number(to.y - edge.y),
        point(edge),
        number(terrain.legs.jump_height())
    ))
}

fn drop(terrain: &Terrain, edge: Vec3, to: Vec3) -> Reason {
    Reason::no_way(format!(
        "no solid stairs or ramp leads down; it is {} below {}, and a fall of over {} kills (JU-4)",
        number(edge.y - to.y),
        point(edge),
        number(terrain.legs.lethal_fall)
    ))
}

/// A run that ends at a doorway, a ceiling, a step or a wall.
fn in_the_way(ground: &Ground, approach: &Approach, run: Trial) -> Obstacle {
    let run = with_headroom(ground, run);
    if let Some((trial, ceiling)) = until_through_a_ceiling(ground, run) {
        return lifted_through(ground, trial, ceiling);
    }
    let (mut trial, mut ending) = (run, ground.run(&run));
    if overhang(ground, &run, &ending).is_some() {
        // If a crouch is stopped too, that tells more.
        let crouch = Trial { keys: Keys::Forward | Keys::Crouch, ticks: CREEP * run.ticks, ..run };
        let crouched = ground.run(&crouch);
        if crouched.stopped_by.is_some() && until_through_a_ceiling(ground, crouch).is_none() {
            (trial, ending) = (crouch, crouched);
        }
    }
    let place = point(ending.feet);
    let reason = match stopper(ground, &ending, approach) {
        Some(wall) => small_opening(ground, approach, &trial, &ending, wall).unwrap_or_else(|| {
            let name = describe::quad(&ground.level, wall);
            let text = format!("at {place}, where it is nearest, {name} is in the way (CH-3)");
            Reason::new(causes::NO_WAY, Some(wall), text)
        }),
        None => Reason::no_way(format!("a runner who heads there ends up at {place}")),
    };
    Obstacle { at: ending.feet, attempt: Some((trial, ending)), reason }
}

/// CH-4: a level move is opposed by no ceiling, and the probe then lifts the body. Whether that
/// happens depends on the stride, so it is no way up.
fn lifted_through(ground: &Ground, trial: Trial, ceiling: u32) -> Obstacle {
    let (ending, plane) = (ground.run(&trial), ground.level.quads()[ceiling].plane);
    let text = format!(
        "at {}, {} leaves {} of headroom, and only a fault of the floor probe lifts this runner's head through it (CH-4)",
        point(ending.feet),
        describe::quad(&ground.level, ceiling),
        number((plane.distance(ending.feet) / plane.normal.y).abs())
    );
    let reason = Reason::new(causes::LOW_CEILING, Some(ceiling), text);
    Obstacle { at: ending.feet, attempt: Some((trial, ending)), reason }
}

/// Under a low ceiling, a run straight up the slope from where a runner can stand, since a head
/// that is already through a ceiling is not stopped by it.
fn with_headroom(ground: &Ground, run: Trial) -> Trial {
    let head = Vec3::Y * (ground.standing_height + 1.0);
    let has_room =
        |feet: Vec3, spare: f32| ground.sees(&[feet + Vec3::Y, feet + head + Vec3::Y * spare]);
    let floor = ground.probe(run.start, HIGHEST_STEP, HIGHEST_STEP);
    let downhill = floor.and_then(|floor| floor.normal.with_y(0.0).try_normalize());
    let climbs = |downhill: &Vec3| downhill.dot(heading(run.facing)) < 0.0;
    let Some(downhill) = downhill.filter(climbs).filter(|_| !has_room(run.start, HIGHEST_STEP))
    else {
        return run;
    };
    let step_back = |&feet: &Vec3| Some(ground.footing(feet + downhill)?.0);
    let mut starts = std::iter::successors(Some(run.start), step_back).take(FURTHEST_BACK);
    let start = starts.find(|&feet| has_room(feet, 0.0)).unwrap_or(run.start);
    Trial::run_along(start, -downhill, run.ticks + 2 * start.distance(run.start) as u32)
}

fn small_opening(
    ground: &Ground,
    approach: &Approach,
    trial: &Trial,
    ending: &Ending,
    wall: u32,
) -> Option<Reason> {
    if !matches!(approach.barrier, Barrier::Opening) {
        return None;
    }
    let (name, place) = (|quad| describe::quad(&ground.level, quad), point(ending.feet));
    if let Some(width) = narrowest(ground, approach.crossing, wall) {
        let text = format!(
            "the opening at {place}, beside {}, is {} wide, and the player is {BODY_WIDTH} (CH-1)",
            name(wall),
            number(width)
        );
        return Some(Reason::new(causes::NARROW_OPENING, Some(wall), text));
    }
    if let Some((quad, headroom)) = overhang(ground, trial, ending) {
        let text = format!(
            "at {place}, {} leaves {} of headroom ahead of a runner, who is {} tall (CH-1)",
            name(quad),
            number(headroom),
            ground.standing_height
        );
        return Some(Reason::new(causes::LOW_CEILING, Some(quad), text));
    }
    let riser = riser_that_stopped(ground, ending)?;
    let text = format!("at {place} a runner is stopped by {}, a solid riser (NU-5)", name(riser));
    Some(Reason::new(causes::BARE_STEPS, Some(riser), text))
}

/// The wall or ceiling that ended the run, or else the one that turned it aside.
fn stopper(ground: &Ground, ending: &Ending, approach: &Approach) -> Option<u32> {
    let hit = ending.quads_met().find(|&quad| !is_floor(&ground.level.quads()[quad]));
    let chest = |feet: Vec3| feet + Vec3::Y * ROOT_RADIUS;
    let (from, to) = (approach.crossing.from, approach.crossing.to);
    hit.or_else(|| Some(ground.cast(chest(from), chest(to))?.quad))
}
