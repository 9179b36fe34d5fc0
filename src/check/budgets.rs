//! The game's fixed limits against what the level asks for.

use glam::Vec3;
use rayon::prelude::*;
use serde::Serialize;

use super::{Code, Finding, Severity, add_distinct, code::Cause};
use crate::{
    collide::{Obb, Quad, QuadFlags, Sphere},
    game::{Game, describe::point, waits_for_script},
    level::{Level, environment::reaches_outside_world},
    sim::{
        BODY_LIMIT, QUAD_LIMIT,
        character::{ACTIVE_LIMIT, CHARACTER_LIMIT, PLAYER_LEAF_RADIUS, ROOT_RADIUS},
        item::WEAPON_LIMIT,
        volume::VOLUMES_PER_CHARACTER,
    },
};

/// WO-5.
const TRIANGLE_LIMIT: usize = 520_000;
const ROOM_ENTRY_LIMIT: usize = 1 << 16;

const TOO_MANY_CHARACTERS: Cause = Cause::data(
    "The game holds 128 characters, of which 64 can be active (WO-3).",
    "Flag some NotInitiallyPresent, and `ai2_spawn` them when they are needed.",
);
const TOO_MANY_ROOMS: Cause = Cause::engine(
    "The game reads 16 of the 24 bits that say where a leaf's rooms start, so beyond that AIs are put in the wrong rooms (WO-5).",
    "Use fewer rooms, or fewer quads within them, and build the level again.",
);
const TOO_MANY_VOLUMES: Cause = Cause::data(
    "A character is in four trigger volumes at most (TV-2).",
    "Merge some of the volumes, or move them apart.",
);

/// The most bodies of each kind that the level can want at once.
#[derive(Serialize)]
pub struct Budget {
    pub most: usize,
    pub limit: usize,
    pub characters: usize,
    pub objects: usize,
    pub door_leaves: usize,
    /// Those that are held count too, since death drops them.
    pub weapons: usize,
    /// Only those that characters drop have a body (IT-3).
    pub powerups: usize,
}

impl std::fmt::Display for Budget {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { most, limit, characters, objects, door_leaves, weapons, powerups } = self;
        write!(
            f,
            "up to {most} bodies of {limit}: {characters} characters, {objects} objects, {door_leaves} door leaves, {weapons} weapons, {powerups} dropped powerups"
        )
    }
}

impl Budget {
    pub fn of(level: &Level) -> Self {
        let characters = level.spawns.len().clamp(1, ACTIVE_LIMIT);
        let objects = level.objects.iter().filter(|entry| entry.is_object()).count();
        let door_leaves = level.doors.iter().flat_map(|door| level.leaves(door)).flatten().count();
        let weapons = all_weapons(level).min(WEAPON_LIMIT);
        let ais = level.spawns.iter().filter(|spawn| !spawn.is_player);
        let powerups: usize = ais.flat_map(|spawn| spawn.powerups).map(usize::from).sum();
        let most = characters + objects + door_leaves + weapons + powerups;
        Self { most, limit: BODY_LIMIT, characters, objects, door_leaves, weapons, powerups }
    }
}

pub fn check(game: &Game, findings: &mut Vec<Finding>) -> Budget {
    let level = game.level();
    let budget = Budget::of(level);
    findings.extend(too_many_bodies(game, &budget));
    findings.extend(exceeded_limits(level));
    add_distinct(findings, nested_volumes(level), 20.0);
    findings.extend(lost_quads(level));

    budget
}

fn characters_at_start(level: &Level) -> usize {
    level.spawns.iter().filter(|spawn| spawn.present_at_start || spawn.is_player).count().max(1)
}

fn all_weapons(level: &Level) -> usize {
    level.weapons.len() + level.spawns.iter().filter(|spawn| spawn.weapon.is_some()).count()
}

fn too_many_bodies(game: &Game, budget: &Budget) -> Option<Finding> {
    if budget.most <= BODY_LIMIT {
        return None;
    }
    let level = game.level();
    let waits = waits_for_script(&game.scripts().program);
    let at_load = level.objects.iter().filter(|entry| entry.is_object() && !waits(entry)).count();
    let active = characters_at_start(level).min(ACTIVE_LIMIT);
    let certain = active + at_load + level.weapons.len().min(WEAPON_LIMIT);
    let message = format!("the level can want {budget}; {certain} of them from the start");
    let finding = Finding::new(Code::BodyBudget, message).value(budget.most as f32);
    if certain <= BODY_LIMIT {
        return Some(finding.severity(Severity::Warning));
    }
    let replay = [
        "sim_reset",
        "chr_all_active = 1",
        "sleep 1",
        "ph_status",
        "sim_expect \"bodies.used\" 128",
    ];
    Some(Finding { replay: replay.map(String::from).into(), ..finding })
}

fn exceeded_limits(level: &Level) -> Vec<Finding> {
    let present = characters_at_start(level);
    let triangles = level
        .quads()
        .all()
        .iter()
        .map(|quad| if quad.flags.contains(QuadFlags::Triangle) { 1 } else { 2 })
        .sum();
    let room_entries = level.environment.rooms.octree.room_entries();
    let usual = Code::LimitExceeded.about().cause;
    let active = "characters at the start, which could all want to be active";
    let limits = [
        (present, CHARACTER_LIMIT, "characters at the start", Severity::Error, TOO_MANY_CHARACTERS),
        (present, ACTIVE_LIMIT, active, Severity::Note, TOO_MANY_CHARACTERS),
        (all_weapons(level), WEAPON_LIMIT, "weapons, loose or held", Severity::Warning, usual),
        (triangles, TRIANGLE_LIMIT, "triangles", Severity::Error, usual),
        (
            room_entries,
            ROOM_ENTRY_LIMIT,
            "entries in its octree's list of rooms",
            Severity::Error,
            TOO_MANY_ROOMS,
        ),
    ];
    let mut findings = Vec::new();
    for (count, limit, what, severity, cause) in limits {
        if count > limit {
            let message = format!("the level has {count} {what}; the limit is {limit}");
            let finding = Finding::new(Code::LimitExceeded, message).because(cause);
            findings.push(finding.value(count as f32).severity(severity));
        }
    }
    findings
}

/// TV-2.
fn nested_volumes(level: &Level) -> impl Iterator<Item = Finding> {
    let boxes: Vec<Obb> =
        level.volumes.iter().map(|volume| Obb::new(&volume.bounds, &volume.placement)).collect();
    (0..boxes.len()).filter_map(move |index| {
        let centre = boxes[index].centre;
        let count = boxes.iter().filter(|solid| solid.nearest(centre).1 < 0.0).count();
        if count <= VOLUMES_PER_CHARACTER {
            return None;
        }
        let overlap = format!("{count} trigger volumes overlap at {}", point(centre));
        let message = format!("{overlap}; a character notices only {VOLUMES_PER_CHARACTER}");
        Some(
            Finding::new(Code::LimitExceeded, message)
                .because(TOO_MANY_VOLUMES)
                .value(count as f32)
                .at(centre),
        )
    })
}

fn lost_quads(level: &Level) -> impl Iterator<Item = Finding> {
    let environment = &level.environment;
    let unlisted = environment.missing_from_octree();
    let outside = environment.meant_to_collide().filter(|(_, quad)| reaches_outside_world(quad));
    summary_of_lost(Code::QuadNotInOctree, "are missing from the octree", unlisted)
        .into_iter()
        .chain(summary_of_lost(Code::OutsideWorld, "reach outside the world", outside))
}

fn summary_of_lost<'a>(
    code: Code,
    what: &str,
    mut quads: impl Iterator<Item = (usize, &'a Quad)>,
) -> Option<Finding> {
    let (first, quad) = quads.next()?;
    let count = 1 + quads.count();
    let message = format!(
        "{count} quads {what}, so they do not collide there; the first is quad {first} at {}",
        point(quad.centre())
    );
    Some(Finding::new(code, message).value(count as f32).at(quad.centre()).quad(first as u32))
}

/// QU-4, for a standing character's root sphere at each quad.
pub(super) fn crowded_places(level: &Level) -> Vec<Finding> {
    let solid = |quad: &Quad| !quad.flags.intersects(QuadFlags::CHARACTER_MASK);
    let crowded = |quad: &Quad| {
        let sphere = Sphere {
            centre: quad.centre() + quad.plane.normal * PLAYER_LEAF_RADIUS,
            radius: ROOT_RADIUS,
        };
        let count = |test: &dyn Fn(&Quad) -> bool| {
            let mut count = 0;
            level.quads().near(&sphere.bounds(), |_, other| count += usize::from(test(other)));
            Some(count).filter(|&count| count > QUAD_LIMIT)
        };
        count(&|_| true)?;
        let count = count(&|other| solid(other) && other.sweep(sphere, Vec3::ZERO, 0.0).is_some())?;
        let message = format!(
            "a character at {} touches {count} quads, of which only {QUAD_LIMIT} collide",
            point(sphere.centre)
        );
        Some(Finding::new(Code::QuadsCrowded, message).value(count as f32).at(sphere.centre))
    };
    // A crowd holds hundreds of quads, so a sample of them finds it.
    level
        .quads()
        .all()
        .par_iter()
        .step_by(8)
        .filter(|quad| solid(quad))
        .filter_map(crowded)
        .collect()
}
