//! Places from which the game would want to draw more quads than it can (WO-4).
//!
//! Counting one view as the game does takes 10,000 rays, so a survey with far fewer picks the
//! views that are worth it.

mod places;
mod survey;
mod view;

#[cfg(test)]
mod tests;

use fixedbitset::FixedBitSet;
use glam::{Vec3, Vec3Swizzles};
use rayon::prelude::*;

use self::{
    survey::Survey,
    view::{FIELD_OF_VIEW, Pose, Scene},
};
use super::{Code, Finding, trial::Ground};
use crate::{
    bsl::{Program, Use},
    collide::{Quad, QuadFlags},
    game::{Game, describe::point},
    level::Level,
};

/// The wiki's default for `gs_farclipplane_set`, in units.
const FAR_PLANE: f32 = 10_000.0;
/// Views are counted this many at a time, until none of a batch passes the limit.
const BATCH: usize = 4;
const MOST_COUNTED: usize = 3 * BATCH;
/// Views whose quads centre in one cell of this size, in units, are of the same quads.
const SAME_QUADS: f32 = 400.0;

struct Limit {
    code: Code,
    most: usize,
    /// The flags of the quads that count toward it.
    of: QuadFlags,
    noun: &'static str,
}

const LIMITS: [Limit; 2] = [
    Limit { code: Code::QuadsInView, most: 8192, of: QuadFlags::empty(), noun: "quads" },
    Limit {
        code: Code::TransparentInView,
        most: 2048,
        of: QuadFlags::Transparent,
        noun: "transparent quads",
    },
];

impl Limit {
    fn counts(&self, quad: &Quad) -> bool {
        quad.flags.contains(self.of) && !quad.flags.intersects(QuadFlags::UNDRAWN)
    }

    fn among<'a>(&self, level: &'a Level, quads: &FixedBitSet) -> Vec<&'a Quad> {
        let quads = quads.ones().map(|quad| &level.quads().all()[quad]);
        quads.filter(|quad| self.counts(quad)).collect()
    }
}

pub(super) fn check(ground: &Ground, program: &Program) -> Vec<Finding> {
    let level = &*ground.level;
    let scene = Scene { level, hidden: &ground.world.hidden_quads, far: far_plane(program) };
    let can_pass =
        |limit: &&Limit| limit.among(level, &level.environment.in_octree).len() > limit.most;
    LIMITS.iter().filter(can_pass).flat_map(|limit| passed(ground, &scene, limit)).collect()
}

/// What `sim_in_view` prints.
pub fn describe(game: &Game) -> String {
    let (level, player) = (&**game.level(), game.world().player());
    let far = far_plane(&game.scripts().program);
    let scene = Scene { level, hidden: &game.world().hidden_quads, far };
    let pose = Pose { feet: player.body.position, facing: player.facing, pitch: player.pitch };
    let marked = scene.view(pose).marked();
    let counts = LIMITS.each_ref().map(|limit| {
        let count = limit.among(level, &marked).len();
        format!("{} {} of {}", grouped(count), limit.noun, grouped(limit.most))
    });
    format!("in view of the follow camera, as the game counts (WO-4): {}", counts.join("; "))
}

/// A level whose `main` sets the far plane never has one beyond the furthest that it names.
fn far_plane(program: &Program) -> f32 {
    let sets = |used: &&Use| &*used.name == "gs_farclipplane_set";
    let distance = |used: &Use| Some(used.arguments.first()?.as_ref()?.number().ok()? as f32);
    if !program.functions.get("main").is_some_and(|main| main.uses.iter().any(|it| sets(&it))) {
        return FAR_PLANE;
    }
    let settings = program.uses().map(|(_, used)| used).filter(sets);
    settings.map(|used| distance(used).unwrap_or(FAR_PLANE)).fold(0.0, f32::max)
}

fn passed(ground: &Ground, scene: &Scene, limit: &Limit) -> Vec<Finding> {
    let poses = Survey::new(scene, limit).likely_views(&places::find(ground), MOST_COUNTED);
    let mut findings = Vec::new();
    for batch in poses.chunks(BATCH) {
        let over = batch.par_iter().filter_map(|&pose| {
            let quads = limit.among(scene.level, &scene.view(pose).marked());
            (quads.len() > limit.most).then(|| finding(ground, limit, pose, &quads))
        });
        let known = findings.len();
        findings.par_extend(over);
        if findings.len() == known {
            break;
        }
    }
    findings
}

fn finding(ground: &Ground, limit: &Limit, pose: Pose, quads: &[&Quad]) -> Finding {
    let (Pose { feet, facing, pitch }, middle) = (pose, median(quads));
    let is_start = feet.xz() == ground.world.player().body.position.xz();
    let message = format!(
        "{} {} are in view at once from {}{}, facing {facing} degrees with a pitch of {pitch}; they centre on {}, and the limit is {}",
        grouped(quads.len()),
        limit.noun,
        if is_start { "the player's start at " } else { "" },
        point(feet),
        point(middle.round()),
        grouped(limit.most),
    );
    let mut replay = ground.preamble();
    replay.extend([
        format!("sim_alone {} {} {} {facing}", feet.x, feet.y, feet.z),
        format!("sim_look {facing} {pitch}"),
        format!("gs_fov_set {FIELD_OF_VIEW}"),
        "sim_in_view".into(),
        "sleep 1".into(),
        format!("sim_expect \"player.position.y\" {} 2", feet.y),
    ]);
    let finding = Finding::new(limit.code, message).value(quads.len() as f32).at(feet);
    // Every player sees the view from the start, so it is never folded into another.
    let subject = (!is_start).then(|| point((middle / SAME_QUADS).round()));
    Finding { replay, subject, ..finding }
}

/// Of the centres of one quad or more, along each axis.
fn median(quads: &[&Quad]) -> Vec3 {
    Vec3::from([0, 1, 2].map(|axis| {
        let mut along = Vec::from_iter(quads.iter().map(|quad| quad.centre()[axis]));
        *along.select_nth_unstable_by(quads.len() / 2, f32::total_cmp).1
    }))
}

/// As in "8,192".
fn grouped(count: usize) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), count % 1000),
    }
}
