//! The finding for a trial that went wrong, with its real cause.

use glam::Vec3;

use crate::{
    check::{
        Code, Finding, Severity,
        code::Cause,
        trial::{Ending, Ground, Trial},
    },
    collide::{Quad, QuadFlags},
    game::describe::{self, point},
    level::WORLD_LIMIT,
    sim::{
        Keys,
        character::floor::{FLOOR_NORMAL_Y, STEP_LIMIT},
    },
};

const FLOOR_WITHOUT_COLLISION: Cause = Cause::data(
    "The floor probe skips a quad that is flagged as a wall, or as having no collision (QU-1), and no other floor lies below.",
    "Take that flag off the floor, or put a solid one under it.",
);
const FLOOR_UPSIDE_DOWN: Cause = Cause::data(
    "A quad is no floor from behind (QU-2, CH-4), and no other floor lies below.",
    "Flip the quad, so that it faces up.",
);
const JUMP_OVER_THE_EDGE: Cause = Cause::data(
    "A jump carries a character past the last floor, and it dies after 300 ticks in the air (JU-5).",
    "Fence the place with an invisible barrier 20 units higher than the floor that is jumped from. If it is meant to kill, allow this code.",
);
const DROP_THROUGH_A_WALL: Cause = Cause::engine(
    "Only the floor probe sees a character's drop, and only walls its move (CH-2), so between them it can pass a quad.",
    "Keep characters off the quad with an upright invisible barrier.",
);

const ONLY_EXACT_AIM: Cause = Cause::engine(
    "Between walls that face each other nearly every move is refused (CH-10). Only one that is aimed to within a degree gets out.",
    "Widen the gap to 8 units, close it, or lid it with an invisible floor.",
);

/// A normal that points up by less than this is a wall's.
const UPRIGHT: f32 = 0.02;

/// If it went through a solid quad on the way, that is the fault.
pub fn fell_out(ground: &Ground, trial: &Trial, ending: &Ending) -> Option<Finding> {
    let at = ending.fell_out_at?;
    if ending.sank_through.is_some() {
        return sank(ground, trial, ending);
    }
    let is_jump = trial.keys.contains(Keys::Jump);
    let who = format!(
        "a character that {} {}",
        if is_jump { "jumps from" } else { "runs off" },
        point(at)
    );
    let path = ground.path(trial, ending.ticks);
    let finding = |message| Finding::new(Code::FallsOutOfWorld, message).at(at);
    let finding = if let Some((quad, cause)) = false_floor(ground, &path) {
        let name = describe::quad(&ground.level, quad);
        finding(format!("{who} falls through {name} and out of the world"))
            .quad(quad)
            .because(cause)
    } else if is_jump {
        let is_over_floor =
            |feet: &&Vec3| ground.cast(**feet + Vec3::Y, feet.with_y(-WORLD_LIMIT)).is_some();
        let edge = point(*path.iter().rfind(is_over_floor).unwrap_or(&at));
        finding(format!("{who} passes the last floor at {edge} and falls out of the world"))
            .because(JUMP_OVER_THE_EDGE)
    } else {
        finding(format!("{who} falls out of the world"))
    };
    Some(ground.with_replay(finding, trial, ending))
}

/// The first quad that looks like a floor and let the fall through, and why.
fn false_floor(ground: &Ground, path: &[Vec3]) -> Option<(u32, Cause)> {
    let is_level = |_, quad: &Quad| {
        quad.plane.normal.y.abs() > FLOOR_NORMAL_Y && !quad.flags.intersects(QuadFlags::UNDRAWN)
    };
    let quads = ground.level.quads();
    let mut drops = path.windows(2).filter(|leg| leg[1].y < leg[0].y);
    drops.find_map(|leg| {
        // Anything lower than a step is walked through, on the way off a ledge.
        let [above, below] = [leg[0], leg[1]].map(|feet| feet + Vec3::Y * STEP_LIMIT);
        let from_front = quads.cast(above, below, is_level).map(|hit| hit.quad);
        match from_front.filter(|&quad| quads[quad].flags.intersects(QuadFlags::FLOOR_MASK)) {
            Some(quad) => Some((quad, FLOOR_WITHOUT_COLLISION)),
            None if from_front.is_some() => None,
            None => Some((quads.cast(below, above, is_level)?.quad, FLOOR_UPSIDE_DOWN)),
        }
    })
}

pub fn sank(ground: &Ground, trial: &Trial, ending: &Ending) -> Option<Finding> {
    let (hit, _) = ending.sank_through?;
    let is_slope = hit.normal.y > UPRIGHT && hit.normal.y <= FLOOR_NORMAL_Y;
    let name = describe::quad(&ground.level, hit.quad);
    let mut message = format!("a character sinks through {name} at {}", point(hit.point));
    if is_slope {
        let angle = libm::acosf(hit.normal.y).to_degrees();
        message += &format!(", where it slopes at {angle:.0} degrees");
    }
    let mut finding = Finding::new(Code::SinksThrough, message).at(hit.point).quad(hit.quad);
    if !is_slope {
        finding = finding.because(DROP_THROUGH_A_WALL);
    }
    if ending.fell_out_at.is_some() {
        finding.message += ", and falls out of the world";
        finding = finding.severity(Severity::Error);
    }
    Some(ground.with_replay(finding, trial, ending))
}

pub fn wedged(ground: &Ground, trial: &Trial, ending: &Ending) -> Option<Finding> {
    if !ground.is_stuck_without_exact_aim(ending) {
        return None;
    }
    let tree = ground.world.player().body.shape.translated(ending.feet);
    let walls = ground.world.overlapped_walls(&ground.level, &tree);
    let pairs = walls.iter().flat_map(|a| walls.iter().map(move |b| (a, b)));
    let (&(first, _), &(second, _)) =
        pairs.min_by(|(a, b), (c, d)| a.1.dot(b.1).total_cmp(&c.1.dot(d.1)))?;
    let [one, other] = [first, second].map(|quad| describe::quad(&ground.level, quad));
    let finding = |how: &str| {
        let (from, at) = (point(trial.start), point(ending.feet));
        let message =
            format!("a character from {from} ends up {how} at {at}, between {one} and {other}");
        Finding::new(Code::Wedged, message).at(ending.feet).quad(first)
    };
    let finding = if ground.is_stuck_for_good(ending) {
        finding("wedged for good")
    } else {
        finding("wedged").because(ONLY_EXACT_AIM).severity(Severity::Warning)
    };
    Some(ground.with_replay(finding, trial, ending))
}
