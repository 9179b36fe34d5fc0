//! Rooms that do not lie on the level's floor.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Plan, extent, on_floor};
use crate::{
    check::{Code, Finding},
    collide::{Aabb, QuadFlags},
    game::describe::number,
    level::Level,
};

/// The wiki's page on ONLV: how far the real floor may be below and above a room's plane, in units.
const ALLOWED_BELOW: f32 = 0.5;
const ALLOWED_ABOVE: f32 = 4.0;
/// In units: stored planes are rounded.
const ROUNDING: f32 = 0.01;
/// How far up and down the real floor is looked for, in units. It is the height of a room.
const SEARCH: f32 = 20.0;
/// Along each side of the room's box.
const SAMPLES: usize = 6;

pub fn mismatch(plan: &Plan, index: usize) -> Option<Finding> {
    let (room, outline) = (&plan.rooms.all[index], &plan.outlines[index]);
    let places = Vec::from_iter(grid(&room.bounds).filter(|&at| outline.contains(at)));
    let mut wrong = Vec::new();
    for (tried, &place) in places.iter().enumerate() {
        // Steps, crates and pits stand in many rooms, so it takes three quarters of the samples.
        if (tried - wrong.len()) * 4 > places.len() {
            return None;
        }
        let at = on_floor(room, place);
        let offset = nearest_floor(&plan.ground.level, at);
        if offset.is_none_or(|offset| excess(offset) > ROUNDING) {
            wrong.push((offset, at));
        }
    }
    if wrong.len() * 4 < places.len() * 3 {
        return None;
    }
    let distance = |offset: Option<f32>| offset.map_or(SEARCH, f32::abs);
    wrong.sort_by(|a, b| distance(a.0).total_cmp(&distance(b.0)));
    let &(offset, at) = wrong.get(wrong.len() / 2)?;
    let how = match offset {
        None => format!("there is no floor within {SEARCH} of its plane"),
        Some(offset) if offset < 0.0 => {
            format!("the real floor is {} below its plane", number(-offset))
        }
        Some(offset) => format!("the real floor is {} above its plane", number(offset)),
    };
    let message = format!("in room {index}, at {}, {how}", extent(&outline.corners));
    Some(Finding::new(Code::RoomFloorMismatch, message).value(distance(offset)).at(at))
}

fn grid(bounds: &Aabb) -> impl Iterator<Item = Vec2> {
    let (corner, cell) = (bounds.min.xz(), bounds.size().xz() / SAMPLES as f32);
    let middle = |index: usize| Vec2::new((index % SAMPLES) as f32, (index / SAMPLES) as f32) + 0.5;
    (0..SAMPLES * SAMPLES).map(move |index| corner + middle(index) * cell)
}

/// How far an offset is outside what is allowed.
fn excess(offset: f32) -> f32 {
    (offset - ALLOWED_ABOVE).max(-offset - ALLOWED_BELOW)
}

/// The height over a point of the floor that comes nearest to being allowed.
fn nearest_floor(level: &Level, at: Vec3) -> Option<f32> {
    let (top, span) = (at + Vec3::Y * SEARCH, Vec3::NEG_Y * 2.0 * SEARCH);
    let mut nearest: Option<f32> = None;
    level.quads().near(&Aabb::between(top, top + span), |_, quad| {
        let is_floor = !quad.flags.intersects(QuadFlags::FLOOR_MASK);
        if let Some(fraction) = quad.cast(top, span).filter(|_| is_floor) {
            let offset = SEARCH + span.y * fraction;
            if nearest.is_none_or(|known| (excess(offset), offset) < (excess(known), known)) {
                nearest = Some(offset);
            }
        }
    });
    nearest
}
