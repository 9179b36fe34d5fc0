//! Why OniSplit did not join two rooms with a ghost that stands near their border.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    Plan,
    borders::{Border, ROOM_HEIGHT, WIDEST_GAP, nearest_on_edge},
    extent,
};
use crate::{
    collide::QuadFlags,
    game::describe::{number, point},
};

/// OniSplit looks for a ghost's rooms this many units to either side of its middle, and so far up.
const REACH: f32 = 1.0;
const RISE: f32 = 2.0;
/// Its two lowest corners must be level within this many units.
const LEVEL: f32 = 0.1;
/// A ghost this many units from a border may have been meant for it.
const NEAR: f32 = 2.0 * WIDEST_GAP;
/// Each is compared with every border, and more would tell nothing new.
const MOST_GHOSTS: usize = 1000;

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
    let portals = QuadFlags::PORTALS.difference(QuadFlags::DoorFrame);
    let quads = (0..).zip(plan.ground.level.quads().all());
    let loose = quads.filter(|(index, it)| it.flags.intersects(portals) && !linked.contains(index));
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

    /// All that is wrong with it, as words that follow its name.
    pub fn faults(&self, plan: &Plan, border: &Border) -> String {
        let faults = [self.tilt(), self.height(plan, border), self.place(plan, border)];
        match Vec::from_iter(faults.into_iter().flatten()).join(", and ") {
            none if none.is_empty() => "is in none of the level's links".into(),
            faults => faults,
        }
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

    fn place(&self, plan: &Plan, border: &Border) -> Option<String> {
        let middle = self.middle.xz();
        let step = self.normal * REACH.copysign(self.normal.dot(border.outward));
        let probes = [(border.rooms[0], middle - step), (border.rooms[1], middle + step)];
        if probes.iter().all(|&(room, at)| plan.outlines[room].contains(at)) {
            let (room, _) =
                probes.iter().find(|&&(room, at)| plan.outlines[room].beyond_walls(at) > 0.0)?;
            return Some(format!("stands at the part that room {room} loses by not being convex"));
        }
        let offset = middle - border.nearest(middle);
        let across = offset.dot(border.outward);
        let edge = extent(&border.ends);
        Some(if border.gap >= 2.0 * REACH {
            let gap = number(border.gap);
            format!("cannot span the gap of {gap} between them; it reaches {REACH} to each side")
        } else if across.abs().max(border.gap - across) >= REACH {
            let distance = number(across.abs().max(border.gap - across));
            format!("is {distance} from the shared edge {edge}; the tolerance is {REACH}")
        } else {
            format!("has its middle beyond the end of the shared edge {edge}")
        })
    }
}
