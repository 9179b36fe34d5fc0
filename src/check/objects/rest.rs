//! Findings about where objects come to rest: over a floor, and pushed against a wall.

use glam::Vec3;

use super::{TOLERANCE, about, slipping};
use crate::{
    check::{Code, Finding, Severity, code::Cause, geometry::starts::unsound_floor, trial::Ground},
    collide::QuadFlags,
    game::{
        describe::{self, number},
        forecast::{Footing, Forecast, Rest, SIDES, Settled, WALL_TOLERANCE},
    },
    level::{
        WORLD_LIMIT,
        objects::{ObjectEntry, SMALLEST_RADIUS},
    },
    sim::{Party, object::Object},
};

/// In units. A mesh that is deeper in the floor than this was not meant to stand on it.
const MEANT_TO_STAND: f32 = 1.0;

const NO_COLLISION: Cause = Cause::data(
    "NoCollision turns floors off too, but leaves gravity on (OB-1).",
    "Give it NoGravity, or take NoCollision off.",
);
const PLACED_UNDER_THE_FLOOR: Cause = Cause::data(
    "It is placed with its origin under the floor, which holds nothing that is behind it (BO-3).",
    "`sim_fit ID` stands it on the floor, and `sim_export` writes the files.",
);
const NEVER_TILTS: Cause = Cause::engine(
    "Objects never tilt (BO-1), so on a slope or an edge a mesh that suits its sphere still misses the floor.",
    "Its radius is right. Move it to where the floor is level.",
);

/// Lets objects fall where they stand.
pub fn check(ground: &Ground, batch: &[usize]) -> Vec<Finding> {
    let settled = Settled::new(&ground.level, &ground.world, batch.iter().copied());
    let mut findings = Vec::new();
    for &index in batch {
        let entry = &ground.level.objects[index];
        let object = &settled.world.objects[index];
        let at = object.body.position;
        let forecast = settled.forecast(index);
        let of_floor = match forecast.rest {
            Rest::FallsOut => Some(fall(ground, entry, &forecast)),
            Rest::OverFloor(footing) => {
                findings.extend(slipping::check(ground, index, footing));
                misfit(ground, entry, object, footing).map(|finding| finding.at(at))
            }
            Rest::OverNothing => None,
        };
        if let Some(finding) = of_floor {
            findings.push(with_replay(ground, finding, at, settled.ticks));
        }
        if entry.is_pushable() && entry.collides() {
            findings.extend(against_walls(entry, &forecast));
        }
    }
    findings
}

fn fall(ground: &Ground, entry: &ObjectEntry, forecast: &Forecast) -> Finding {
    if !entry.collides() {
        let what = "has NoCollision but not NoGravity, so it falls for ever";
        return about(entry, Code::ObjectFallsForever, what).because(NO_COLLISION);
    }
    let level = &ground.level;
    let Some((floor, depth)) = level.floor_above_origin(entry, forecast.radius) else {
        return about(entry, Code::ObjectFallsForever, &how_it_falls(ground, entry));
    };
    let what = format!(
        "starts with its origin {} units under {}, so it falls through at once",
        number(depth),
        describe::quad(level, floor)
    );
    let finding = slipping::falls_through(entry, floor, &what);
    let gap = entry.clearance(&entry.placement(), &level.quads()[floor].plane.facing(Vec3::Y));
    let is_misplaced = gap.is_some_and(|gap| gap < -MEANT_TO_STAND);
    if is_misplaced { finding.because(PLACED_UNDER_THE_FLOOR) } else { finding }
}

fn how_it_falls(ground: &Ground, entry: &ObjectEntry) -> String {
    let (level, at, mask) = (&ground.level, entry.position, QuadFlags::OBJECT_MASK);
    if let Some(hit) = ground.world.cast(level, at, at.with_y(-WORLD_LIMIT), mask) {
        return format!(
            "slides off {}, and no floor is under that",
            describe::quad(level, hit.quad)
        );
    }
    format!("has no floor under it{}", unsound_floor(level, at, mask).unwrap_or_default())
}

fn misfit(
    ground: &Ground,
    entry: &ObjectEntry,
    object: &Object,
    footing: Footing,
) -> Option<Finding> {
    let Footing { floor, hover, support: Some(Party::Quad(_)), .. } = footing else { return None };
    if hover.abs() <= TOLERANCE {
        return None;
    }
    let sphere = object.body.tree().root;
    let is_embedded = ground.level.quads()[floor].embeds(sphere, TOLERANCE);
    let suits_level_floor =
        !is_embedded && entry.level_hover(&object.matrix, sphere.radius).abs() <= TOLERANCE;
    let radius = number(sphere.radius);
    let cause = if is_embedded {
        format!("as its sphere of radius {radius} starts inside the floor, and stays there")
    } else if suits_level_floor {
        "as it lies on a slope or an edge, and objects never tilt".into()
    } else if hover > 0.0 {
        format!("on a sphere of radius {radius}")
    } else {
        format!("as its radius is only {radius}")
    };
    let (code, what) = if hover > 0.0 {
        (Code::ObjectHovers, format!("hovers {hover:.1} units above the floor, {cause}"))
    } else {
        (Code::ObjectSinks, format!("sinks {:.1} units into the floor, {cause}", -hover))
    };
    let finding = about(entry, code, &what).value(hover.abs()).quad(floor);
    Some(if suits_level_floor {
        finding.because(NEVER_TILTS).severity(Severity::Note)
    } else {
        finding
    })
}

/// The side that stops furthest short, and the one that goes furthest in.
fn against_walls(entry: &ObjectEntry, forecast: &Forecast) -> Vec<Finding> {
    let [east, west, north, south] = forecast.wall_gaps;
    let radius_without = |both_gaps: f32| (forecast.radius - both_gaps / 2.0).max(SMALLEST_RADIUS);
    let along_x = radius_without(east + west);
    let along_z = radius_without(north + south);

    let mut findings = Vec::new();
    if let Some((gap, sides)) = worst_sides(forecast.wall_gaps) {
        let what = format!("stops {gap:.1} units short of a wall at {sides}");
        let finding = about(entry, Code::ObjectWallGap, &what).value(gap);
        findings.push(finding.advising("RADIUS", &number(along_x.min(along_z))));
    }
    if let Some((depth, sides)) = worst_sides(forecast.wall_gaps.map(|gap| -gap)) {
        let what = format!("goes {depth:.1} units into a wall at {sides}");
        let finding = about(entry, Code::ObjectEntersWall, &what).value(depth);
        findings.push(finding.advising("RADIUS", &number(along_x.max(along_z))));
    }
    findings
}

/// The greatest error and the sides that have it, if it is worth telling.
fn worst_sides(errors: [f32; 4]) -> Option<(f32, String)> {
    let worst = errors.into_iter().fold(0.0, f32::max);
    if worst <= WALL_TOLERANCE {
        return None;
    }
    let sides = SIDES.iter().zip(errors).filter(|&(_, error)| error > worst - 0.05);
    let names = Vec::from_iter(sides.map(|((name, _), _)| *name));
    Some((worst, names.join(", ")))
}

fn with_replay(ground: &Ground, finding: Finding, end: Vec3, ticks: u32) -> Finding {
    let (Some(id), Some([x, y, z])) = (finding.script_id, finding.position) else { return finding };
    let mut replay = ground.preamble();
    replay.extend([
        format!("obj_create {id}"),
        format!("sim_camera {} {} {} {x} {y} {z}", x + 25.0, y + 12.0, z - 40.0),
        "ob_show_debug = 1".into(),
        format!("sleep {ticks}"),
        format!("sim_expect \"object.{id}.position.y\" {} 0.3", end.y),
        format!("sim_why {id}"),
    ]);
    Finding { replay, ..finding }
}
