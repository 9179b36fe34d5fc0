//! Why OniSplit did not join two rooms with a ghost that stands near their border.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    Plan,
    borders::{Border, ROOM_HEIGHT, WIDEST_GAP, nearest_on_edge},
    extent,
};
use crate::{
    check::{Code, code::Cause},
    collide::{Quad, QuadFlags},
    game::describe::{number, point},
};

/// OniSplit looks for a ghost's rooms this many units to either side of its middle, and so far up.
pub const REACH: f32 = 1.0;
const RISE: f32 = 2.0;
/// Its two lowest corners must be level within this many units.
const LEVEL: f32 = 0.1;
/// A ghost this many units from a border may have been meant for it.
const NEAR: f32 = 2.0 * WIDEST_GAP;
const GHOST_TEXTURE: &str = "_marker_ghost";
/// Each is compared with every border, and more would tell nothing new.
const MOST_GHOSTS: usize = 1000;

pub const ROOMS_APART: Cause = Cause::data(
    "A ghost reaches only 1 unit to each side, so it cannot join rooms that do not meet.",
    "Extend the rooms until they share an edge, and stand a ghost on that.",
);

pub struct Ghost {
    pub quad: u32,
    /// Of its bottom edge.
    pub middle: Vec3,
    sill: [Vec3; 2],
    normal: Vec2,
}

/// Those that are among the level's quads, but in no link.
pub fn unlinked(plan: &Plan) -> Vec<Ghost> {
    let linked = BTreeSet::from_iter(plan.rooms.links.iter().map(|link| link.quad));
    let environment = &plan.ground.level.environment;
    let portals = QuadFlags::PORTALS.difference(QuadFlags::DoorFrame);
    // In a level with stairs, OniSplit leaves an unlinked ghost its texture but not its flag.
    let is_ghost = |index: u32, quad: &Quad| {
        quad.flags.intersects(portals) || environment.texture_name(index) == GHOST_TEXTURE
    };
    let quads = (0..).zip(environment.quads.all());
    let loose = quads.filter(|&(index, quad)| is_ghost(index, quad) && !linked.contains(&index));
    let ghosts = loose.take(MOST_GHOSTS).map(|(index, quad)| {
        let mut corners = quad.corners;
        corners.sort_by(|a, b| a.y.total_cmp(&b.y));
        let sill = [corners[0], corners[1]];
        let normal = quad.plane.normal.xz();
        Ghost { quad: index, middle: sill[0].midpoint(sill[1]), sill, normal }
    });
    ghosts.collect()
}

impl Ghost {
    pub fn name(&self) -> String {
        format!("the ghost at {}, quad {},", point(self.middle), self.quad)
    }

    /// The border that it was most likely meant for.
    pub fn border<'a>(&self, plan: &Plan, borders: &'a [Border]) -> Option<&'a Border> {
        let near = borders.iter().filter_map(|border| {
            let on_sill = nearest_on_edge((self.sill[0].xz(), self.sill[1].xz()), border.middle());
            let on_border = border.nearest(on_sill);
            let distance = on_border.distance(on_sill);
            let is_parallel = self.normal.dot(border.outward).abs() > 0.5;
            let height = self.middle.y - border.floors(plan, on_border)[0];
            // A ghost that is too high reaches down to no floor, so it belongs to the one below.
            let is_in_reach = (-ROOM_HEIGHT / 2.0..2.0 * ROOM_HEIGHT).contains(&height);
            let off_centre = border.nearest(self.middle.xz()).distance(self.middle.xz());
            (distance <= NEAR && is_parallel && is_in_reach)
                .then_some((distance + off_centre + height.abs() / ROOM_HEIGHT, border))
        });
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, border)| border)
    }

    /// All that is wrong with it, as words that follow its name, and the cause to mend first.
    pub fn faults(&self, plan: &Plan, border: &Border) -> (String, Cause) {
        let (place, cause) = self.place(plan, border).unzip();
        let faults = [self.tilt(), self.height(plan, border), place];
        let words = match Vec::from_iter(faults.into_iter().flatten()).join(", and ") {
            none if none.is_empty() => "is in none of the level's links".into(),
            faults => faults,
        };
        (words, cause.unwrap_or(Code::GhostUnlinked.about().cause))
    }

    fn tilt(&self) -> Option<String> {
        let tilt = self.sill[1].y - self.sill[0].y;
        (tilt > LEVEL).then(|| {
            format!("has a bottom edge {} out of level; the tolerance is {LEVEL}", number(tilt))
        })
    }

    fn height(&self, plan: &Plan, border: &Border) -> Option<String> {
        let [here, there] = border.floors(plan, border.nearest(self.middle.xz()));
        let (above, below) = (self.middle.y - here.min(there), here.max(there) - self.middle.y);
        let highest = ROOM_HEIGHT - RISE;
        if above > highest {
            return Some(format!(
                "starts {} above the floor; the tolerance is {highest}",
                number(above)
            ));
        }
        (below > RISE)
            .then(|| format!("starts {} below the floor; the tolerance is {RISE}", number(below)))
    }

    fn place(&self, plan: &Plan, border: &Border) -> Option<(String, Cause)> {
        let middle = self.middle.xz();
        let step = self.normal * REACH.copysign(self.normal.dot(border.outward));
        let probes = [(border.rooms[0], middle - step), (border.rooms[1], middle + step)];
        if probes.iter().all(|&(room, at)| plan.outlines[room].contains(at)) {
            let (room, _) =
                probes.iter().find(|&&(room, at)| plan.outlines[room].beyond_walls(at) > 0.0)?;
            let words = format!("stands at the part that room {room} loses by not being convex");
            return Some((words, Code::RoomNotConvex.about().cause));
        }
        if border.gap >= 2.0 * REACH {
            let gap = number(border.gap);
            return Some((format!("cannot span the gap of {gap} between them"), ROOMS_APART));
        }
        let across = (middle - border.nearest(middle)).dot(border.outward);
        let (distance, edge) = (across.abs().max(border.gap - across), extent(&border.ends));
        let words = if distance >= REACH {
            format!("is {} from the shared edge {edge}; the tolerance is {REACH}", number(distance))
        } else {
            format!("has its middle beyond the end of the shared edge {edge}")
        };
        Some((words, Code::GhostUnlinked.about().cause))
    }
}
