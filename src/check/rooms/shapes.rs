//! Rooms whose polygon OniSplit cannot make a room of.

use glam::Vec3Swizzles;

use super::{Plan, extent, on_floor};
use crate::{
    check::{Code, Finding, Severity},
    format::text::listed,
    game::describe::point,
    level::rooms::ROOM_TOLERANCE,
};

/// A corner that is left outside by less than this many units is a matter of rounding.
const SMALLEST_LOSS: f32 = 0.25;

pub fn inside_out(plan: &Plan, index: usize) -> Option<Finding> {
    let (room, outline) = (&plan.rooms.all[index], &plan.outlines[index]);
    outline.faces_down.then(|| {
        let message = format!("room {index}, at {}, faces down", extent(&outline.corners));
        Finding::new(Code::RoomInsideOut, message).at(on_floor(room, room.bounds.centre().xz()))
    })
}

pub fn concave(plan: &Plan, index: usize) -> Option<Finding> {
    let (room, outline) = (&plan.rooms.all[index], &plan.outlines[index]);
    let loss = outline.corners.iter().map(|&at| outline.beyond_walls(at)).fold(0.0, f32::max);
    if loss < SMALLEST_LOSS {
        return None;
    }
    let dents = Vec::from_iter(outline.dents().map(|corner| on_floor(room, corner)));
    let first = *dents.first()?;
    let left = match &outline.enclosed()[..] {
        part @ [_, _, _, ..] if !outline.faces_down => format!("only the part in {}", extent(part)),
        _ => "none of it".into(),
    };
    let message = format!(
        "room {index}, at {}, is not convex: it turns inward at {}, so {left} counts as inside{}",
        extent(&outline.corners),
        listed(dents.iter().map(|&dent| point(dent))),
        left_outside(plan, index),
    );
    let severity = if loss > ROOM_TOLERANCE || outline.faces_down {
        Severity::Warning
    } else {
        Severity::Note
    };
    Some(Finding::new(Code::RoomNotConvex, message).value(loss).at(first).severity(severity))
}

/// The flags and characters that stand in the polygon, but in no room.
fn left_outside(plan: &Plan, index: usize) -> String {
    let level = &plan.ground.level;
    let reach = plan.rooms.all[index].bounds.grown(ROOM_TOLERANCE);
    let is_lost = |at| {
        reach.contains(at) && plan.outlines[index].contains(at.xz()) && plan.rooms.at(at).is_none()
    };
    let flags = level.flags.iter().filter(|flag| is_lost(flag.position));
    let characters = level.spawns.iter().filter(|spawn| is_lost(spawn.position));
    let names = flags.map(|flag| format!("flag {}", flag.id));
    match listed(names.chain(characters.map(|spawn| spawn.name.clone()))) {
        none if none.is_empty() => none,
        names => format!(", which leaves {names} in no room"),
    }
}
