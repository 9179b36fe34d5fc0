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
        let (entry, forecast) = (&ground.level.objects[index], settled.forecast(index));
        let at = settled.world.objects[index].body.position;
        let of_floor = match forecast.rest {
            Rest::FallsOut => Some(fall(ground, entry, &forecast)),
            Rest::OverFloor(footing) => {
                findings.extend(slipping::check(ground, index, footing));
                misfit(ground, entry, &settled.world.objects[index], footing)
                    .map(|finding| finding.at(at))
            }
            Rest::OverNothing => None,
        };
        findings.extend(of_floor.map(|finding| with_replay(ground, finding, at, settled.ticks)));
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
    let sphere = object.body.tree().root;
    let is_embedded = ground.level.quads()[floor].embeds(sphere, TOLERANCE);
    let suits_level_floor =
        !is_embedded && entry.level_hover(&object.matrix, sphere.radius).abs() <= TOLERANCE;
    let radius = number(sphere.radius);
    let cause = match hover > 0.0 {
        _ if is_embedded => {
            format!("as its sphere of radius {radius} starts inside the floor, and stays there")
        }
        _ if suits_level_floor => "as it lies on a slope or an edge, and objects never tilt".into(),
        true => format!("on a sphere of radius {radius}"),
        false => format!("as its radius is only {radius}"),
    };
    let (code, what) = match hover > 0.0 {
        true => (Code::ObjectHovers, format!("hovers {hover:.1} units above the floor, {cause}")),
        false => (Code::ObjectSinks, format!("sinks {:.1} units into the floor, {cause}", -hover)),
    };
    let mut finding = about(entry, code, &what).value(hover.abs()).quad(floor);
    if suits_level_floor {
        finding.advice = "Its radius is right. Move it to where the floor is level.".into();
        finding.severity = Severity::Note;
    }
    (hover.abs() > TOLERANCE).then_some(finding)
}

/// The side that stops furthest short, and the one that goes furthest in.
fn against_walls(entry: &ObjectEntry, forecast: &Forecast) -> impl Iterator<Item = Finding> {
    let [east, west, north, south] = forecast.wall_gaps;
    let [x, z] = [east + west, north + south]
        .map(|gaps| (forecast.radius - gaps / 2.0).max(SMALLEST_RADIUS));
    let worst = |code, sign: f32, [verb, relation]: [&str; 2], better_radius: f32| {
        let size = forecast.wall_gaps.map(|gap| gap * sign).into_iter().fold(0.0, f32::max);
        let sides =
            SIDES.iter().zip(forecast.wall_gaps).filter(|(_, gap)| gap * sign > size - 0.05);
        let sides = Vec::from_iter(sides.map(|((side, _), _)| *side)).join(", ");
        let finding =
            about(entry, code, &format!("{verb} {size:.1} units {relation} a wall at {sides}"));
        let advice = finding.advice.replace("RADIUS", &number(better_radius));
        (size > 2.0 * TOLERANCE).then(|| Finding { advice, ..finding.value(size) })
    };
    let short = worst(Code::ObjectWallGap, 1.0, ["stops", "short of"], x.min(z));
    short.into_iter().chain(worst(Code::ObjectEntersWall, -1.0, ["goes", "into"], x.max(z)))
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
