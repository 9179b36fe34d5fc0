//! Characters, flags and items that start with no floor, or inside a wall.

use glam::Vec3;

use crate::{
    check::{Code, Finding, Severity, trial::Ground},
    collide::{QuadFlags, SphereTree},
    format::text::flag_names,
    game::describe::{self, point},
    level::{Level, WORLD_LIMIT, placements::Spawn},
    sim::character::{AI_LEAF_RADIUS, PLAYER_LEAF_RADIUS, floor::STEP_LIMIT},
};

/// How far above an item its floor may be, in units.
const ITEM_REACH: f32 = 2.0;

struct Start {
    name: String,
    at: Vec3,
    /// Only a character has one.
    leaf_radius: Option<f32>,
    /// The quads that do not hold it.
    mask: QuadFlags,
}

pub fn check(ground: &Ground) -> Vec<Finding> {
    let faults = |start: Start| [no_floor(ground, &start), in_wall(ground, &start)];
    starts(&ground.level).flat_map(faults).flatten().collect()
}

fn starts(level: &Level) -> impl Iterator<Item = Start> {
    let start = |name, at, mask| Start { name, at, leaf_radius: None, mask };
    // An AISA entry whose flag is missing has no place, and is told of for that.
    let has_place = |spawn: &&Spawn| {
        spawn.script_id.is_none() || level.flags.iter().any(|flag| flag.position == spawn.position)
    };
    let characters = level.spawns.iter().filter(has_place).map(move |spawn| Start {
        leaf_radius: Some(if spawn.is_player { PLAYER_LEAF_RADIUS } else { AI_LEAF_RADIUS }),
        ..start(format!("character {}", spawn.name), spawn.position, QuadFlags::FLOOR_MASK)
    });
    let flags = level
        .flags
        .iter()
        .map(move |flag| start(format!("flag {}", flag.id), flag.position, QuadFlags::FLOOR_MASK));
    let weapons = level.weapons.iter().map(move |weapon| {
        let name = format!("weapon {}", level.classes.weapons[weapon.class].name);
        start(name, weapon.position, QuadFlags::OBJECT_MASK)
    });
    let powerups = level.powerups.iter().map(move |powerup| {
        start(format!("powerup {}", powerup.kind), powerup.position, QuadFlags::NoCollision)
    });
    characters.chain(flags).chain(weapons).chain(powerups)
}

fn no_floor(ground: &Ground, start: &Start) -> Option<Finding> {
    let (level, &Start { at, mask, .. }) = (&ground.level, start);
    let top = at + Vec3::Y * if mask == QuadFlags::FLOOR_MASK { STEP_LIMIT } else { ITEM_REACH };
    if ground.world.cast(level, top, at.with_y(-WORLD_LIMIT), mask).is_some() {
        return None;
    }
    let why = floor_overhead(ground, start).or_else(|| unsound_floor(level, top, mask));
    let message =
        format!("{} at {} has no floor below it{}", start.name, point(at), why.unwrap_or_default());
    let severity = if start.leaf_radius.is_some() { Severity::Error } else { Severity::Warning };
    Some(Finding::new(Code::StartNoFloor, message).at(at).severity(severity))
}

fn floor_overhead(ground: &Ground, start: &Start) -> Option<String> {
    const REACH: f32 = 30.0;
    let hit = ground.world.cast(&ground.level, start.at + Vec3::Y * REACH, start.at, start.mask)?;
    Some(format!(": it is {:.1} units under the floor", hit.point.y - start.at.y))
}

/// What looks like a floor under a point but holds nothing, as words to end a message with.
pub fn unsound_floor(level: &Level, top: Vec3, mask: QuadFlags) -> Option<String> {
    let bottom = top.with_y(-WORLD_LIMIT);
    let first =
        |from, to| level.quads().cast(from, to, |_, it| !it.flags.intersects(QuadFlags::PORTALS));
    let (quad, fault) = match first(top, bottom) {
        Some(hit) => match flag_names(level.quads()[hit.quad].flags & mask)[..] {
            ["Vertical"] => (hit.quad, "is too steep".into()),
            [flag, ..] => (hit.quad, format!("has {flag}")),
            [] => return None,
        },
        None => (first(bottom, top)?.quad, "faces down".into()),
    };
    Some(format!(": {} is there, but {fault}", describe::quad(level, quad)))
}

fn in_wall(ground: &Ground, Start { name, at, leaf_radius, .. }: &Start) -> Option<Finding> {
    let finding = |what: &str| {
        Finding::new(Code::StartInWall, format!("{name} at {} is {what}", point(*at))).at(*at)
    };
    // From a little higher, so that the floor's own edges and low kerbs do not count.
    let tree =
        leaf_radius.map(|radius| SphereTree::column(*at + Vec3::Y, Vec3::Y, 16.0, radius - 0.5));
    let touched =
        tree.and_then(|tree| ground.world.overlapped_walls(&ground.level, &tree).first().copied());
    if let Some((quad, _)) = touched {
        let what = format!("partly inside {}", describe::quad(&ground.level, quad));
        return Some(finding(&what).quad(quad));
    }
    ground.is_inside_solid(*at + Vec3::Y).then(|| finding("inside a wall"))
}
