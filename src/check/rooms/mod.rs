//! Findings about the rooms in which AIs find their way, and the ghosts between them.

mod borders;
mod cut_off;
mod floors;
mod ghosts;
mod shapes;

use glam::{Vec2, Vec3};

use super::{Finding, trial::Ground};
use crate::{
    game::describe::number,
    level::rooms::{Room, Rooms, outline::Outline},
    sim::World,
};

/// The rooms, each with the polygon that it was made from.
struct Plan<'a> {
    ground: &'a Ground,
    rooms: &'a Rooms,
    outlines: Vec<Outline>,
}

pub fn check(ground: &Ground) -> Vec<Finding> {
    let rooms = &ground.level.environment.rooms;
    let outlines = rooms.all.iter().map(|room| rooms.outline(room)).collect();
    let plan = Plan { ground, rooms, outlines };
    let mut findings = Vec::new();
    // A room that is wrong in itself is told of once, and not again for the links that it loses.
    let mut is_unusable = Vec::from_iter(rooms.all.iter().map(Room::is_left_out));
    for (index, unusable) in is_unusable.iter_mut().enumerate().filter(|(_, it)| !**it) {
        let faces_down = plan.outlines[index].faces_down;
        // A concave room faces down if it turns inward at its second corner.
        let shape = shapes::concave(&plan, index).or_else(|| shapes::inside_out(&plan, index));
        let floor = if faces_down { None } else { floors::mismatch(&plan, index) };
        *unusable = faces_down || floor.is_some();
        findings.extend(shape.into_iter().chain(floor));
    }
    findings.extend(cut_off::check(&plan, &is_unusable));
    findings
}

/// Scripts unlock doors, and without a body an AI is stopped only by the rooms and grids.
pub fn open_world(ground: &Ground) -> World {
    let mut world = ground.world.clone();
    world.tuning.switches.locks_ignored = true;
    world.send_player_away();
    world
}

fn on_floor(room: &Room, at: Vec2) -> Vec3 {
    Vec3::new(at.x, room.floor_height(at), at.y)
}

/// As in "x 40 to 120, z 0".
fn extent(points: &[Vec2]) -> String {
    let range = |axis: usize| {
        let along = points.iter().map(|point| (point[axis] * 10.0).round() / 10.0);
        let low = along.clone().fold(f32::INFINITY, f32::min);
        let high = along.fold(f32::NEG_INFINITY, f32::max);
        if low == high { number(low) } else { format!("{} to {}", number(low), number(high)) }
    };
    format!("x {}, z {}", range(0), range(1))
}
