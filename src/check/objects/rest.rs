//! Findings about where objects come to rest: over a floor, and pushed against a wall.

use glam::Vec3;

use super::{TOLERANCE, about, slipping};
use crate::{
    check::{Code, Finding, Severity, trial::Ground},
    game::{
        describe::{self, number},
        forecast::{Footing, Forecast, Rest, SIDES, Settled},
    },
    level::objects::{ObjectEntry, SMALLEST_RADIUS},
    sim::{Party, object::Object},
};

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
        return about(entry, Code::ObjectFallsForever, what);
    }
    let Some((floor, depth)) = ground.level.floor_above_origin(entry, forecast.radius) else {
        return about(entry, Code::ObjectFallsForever, "has no floor under it");
    };
    let what = format!(
        "starts with its origin {} units under {}, so it falls through at once",
        number(depth),
        describe::quad(&ground.level, floor)
    );
    slipping::falls_through(entry, floor, &what)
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
    let mut finding = about(entry, code, &what).value(hover.abs()).quad(floor);
    if suits_level_floor {
        finding.advice = "Its radius is right. Move it to where the floor is level.".into();
        finding.severity = Severity::Note;
    }
    Some(finding)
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
        findings.push(advise_radius(finding, along_x.min(along_z)));
    }
    if let Some((depth, sides)) = worst_sides(forecast.wall_gaps.map(|gap| -gap)) {
        let what = format!("goes {depth:.1} units into a wall at {sides}");
        let finding = about(entry, Code::ObjectEntersWall, &what).value(depth);
        findings.push(advise_radius(finding, along_x.max(along_z)));
    }
    findings
}

/// The greatest error and the sides that have it, if it is worth telling.
fn worst_sides(errors: [f32; 4]) -> Option<(f32, String)> {
    let worst = errors.into_iter().fold(0.0, f32::max);
    if worst <= 2.0 * TOLERANCE {
        return None;
    }
    let sides = SIDES.iter().zip(errors).filter(|&(_, error)| error > worst - 0.05);
    let names = Vec::from_iter(sides.map(|((name, _), _)| *name));
    Some((worst, names.join(", ")))
}

fn advise_radius(finding: Finding, radius: f32) -> Finding {
    Finding { advice: finding.advice.replace("RADIUS", &number(radius)), ..finding }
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
