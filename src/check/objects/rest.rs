//! Findings about where objects come to rest: over a floor, and pushed against a wall.

use glam::Vec3;

use super::{TOLERANCE, about, slipping};
use crate::{
    check::{Code, Finding, trial::Ground},
    game::{
        describe::{self, number},
        forecast::{Footing, Forecast, Rest, SIDES, Settled},
    },
    level::objects::ObjectEntry,
    sim::Party,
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
                misfit(entry, &forecast, footing).map(|finding| finding.at(at))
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

fn misfit(entry: &ObjectEntry, forecast: &Forecast, footing: Footing) -> Option<Finding> {
    let Footing { floor, hover, height, support: Some(Party::Quad(_)) } = footing else {
        return None;
    };
    let radius = number(forecast.radius);
    let cause = match height < forecast.radius - TOLERANCE {
        true => {
            format!("as its sphere of radius {radius} starts inside the floor, and stays there")
        }
        false if hover > 0.0 => format!("on a sphere of radius {radius}"),
        false => format!("as its radius is only {radius}"),
    };
    let (code, what) = match hover > 0.0 {
        true => (Code::ObjectHovers, format!("hovers {hover:.1} units above the floor, {cause}")),
        false => (Code::ObjectSinks, format!("sinks {:.1} units into the floor, {cause}", -hover)),
    };
    (hover.abs() > TOLERANCE).then(|| about(entry, code, &what).value(hover.abs()).quad(floor))
}

/// The side that stops furthest short, and the one that goes furthest in.
fn against_walls(entry: &ObjectEntry, forecast: &Forecast) -> impl Iterator<Item = Finding> {
    let worst = |code, sign: f32, verb: &str, relation: &str| {
        let size = forecast.wall_gaps.map(|gap| gap * sign).into_iter().fold(0.0, f32::max);
        let sides =
            SIDES.iter().zip(forecast.wall_gaps).filter(|(_, gap)| gap * sign > size - 0.05);
        let sides = Vec::from_iter(sides.map(|((side, _), _)| *side)).join(", ");
        let what = format!("{verb} {size:.1} units {relation} a wall at {sides}");
        (size > 2.0 * TOLERANCE).then(|| about(entry, code, &what).value(size))
    };
    let short = worst(Code::ObjectWallGap, 1.0, "stops", "short of");
    short.into_iter().chain(worst(Code::ObjectEntersWall, -1.0, "goes", "into"))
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
