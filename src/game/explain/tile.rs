//! What has given a tile of a stored grid its value. The grid does not say, so this looks at what
//! stands there.

use glam::{IVec2, Vec3};

use super::describe;
use crate::{
    collide::{Aabb, Obb, Quad, QuadFlags, separation::box_meets_quad},
    level::{
        Level,
        rooms::{Room, Tile},
    },
    sim::character::{ROOT_RADIUS, floor::STEP_LIMIT},
};

/// How many tiles from a danger its borders reach (PF-3).
const BORDER_TILES: f32 = 4.0;
/// What is no higher than this many units above a room's floor is that floor.
const FLOOR_SLACK: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TileCause {
    Quad(u32),
    DangerQuad(u32),
    /// There is no floor, there or just beside it.
    Drop,
    OutsideRoom,
    Stairs,
    Unknown,
}

impl TileCause {
    pub fn of(level: &Level, room: usize, cell: IVec2) -> Self {
        let room = &level.environment.rooms.all[room];
        let centre = room.centre_of(cell);
        let is_outside = !room.bounds.contains(centre.with_y(room.bounds.centre().y));
        let found = match room.tile(cell) {
            Tile::Stairs => Some(Self::Stairs),
            Tile::Impassable => obstacle(level, room, centre)
                .map(Self::Quad)
                .or(is_outside.then_some(Self::OutsideRoom))
                .or_else(|| hazard(level, room, centre)),
            _ => hazard(level, room, centre),
        };
        found.unwrap_or(Self::Unknown)
    }

    pub fn of_link(level: &Level, link: usize) -> Self {
        let rooms = &level.environment.rooms;
        let link = &rooms.links[link];
        Self::of(level, link.from, rooms.all[link.from].cell_at(link.middle()))
    }

    /// To follow the name of the tile's value.
    pub fn clause(self, level: &Level) -> String {
        match self {
            Self::Quad(quad) => format!(" because {} is over it", describe::quad(level, quad)),
            Self::DangerQuad(quad) => format!(" because of {}", describe::quad(level, quad)),
            Self::Drop => " because the floor ends there".into(),
            Self::OutsideRoom => " because it is outside the room".into(),
            Self::Stairs => ", which is entered only on the way to a stair room".into(),
            Self::Unknown => ", though nothing is there now".into(),
        }
    }
}

/// The nearest quad in a tile's column, or else in its neighbours'. One that collides comes first.
fn obstacle(level: &Level, room: &Room, centre: Vec3) -> Option<u32> {
    let counts = |quad: &Quad| !quad.flags.intersects(QuadFlags::PORTALS | QuadFlags::GridIgnore);
    [0.55, 1.5].into_iter().find_map(|tiles| {
        let reach = Vec3::new(1.0, 0.0, 1.0) * tiles * room.tile_size;
        let top = Vec3::Y * (2.0 * ROOT_RADIUS + STEP_LIMIT);
        let column =
            Aabb { min: centre - reach + Vec3::Y * FLOOR_SLACK, max: centre + reach + top };
        let rank = |quad: &Quad| {
            let distance = quad.plane.distance(centre + Vec3::Y * STEP_LIMIT).abs();
            let is_lenient = quad.flags.intersects(QuadFlags::CHARACTER_MASK);
            (is_lenient, !quad.flags.contains(QuadFlags::Vertical), distance.to_bits())
        };
        let quads = quads_in(level, column).filter(|(_, quad)| counts(quad));
        quads.min_by_key(|(_, quad)| rank(quad)).map(|(index, _)| index)
    })
}

fn hazard(level: &Level, room: &Room, centre: Vec3) -> Option<TileCause> {
    let around = Aabb::at(centre).grown(BORDER_TILES * room.tile_size);
    let dangers = quads_in(level, around).filter(|(_, it)| it.flags.contains(QuadFlags::Danger));
    let gap = |quad: &Quad| centre.max(quad.bounds.min).min(quad.bounds.max).distance(centre);
    if let Some((index, _)) = dangers.min_by_key(|(_, quad)| gap(quad).to_bits()) {
        return Some(TileCause::DangerQuad(index));
    }
    let lacks_floor = |step: Vec3| {
        let (at, span) = (centre + step * room.tile_size, Vec3::Y * STEP_LIMIT);
        let is_floor = |_, quad: &Quad| !quad.flags.intersects(QuadFlags::FLOOR_MASK);
        level.quads().cast(at + span, at - span, is_floor).is_none()
    };
    let steps = [Vec3::ZERO, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];
    steps.into_iter().any(lacks_floor).then_some(TileCause::Drop)
}

/// Grids are built from all quads, whether the octree lists them or not.
fn quads_in(level: &Level, bounds: Aabb) -> impl Iterator<Item = (u32, &Quad)> {
    (0..).zip(level.quads().all()).filter(move |(_, quad)| {
        quad.bounds.overlaps(&bounds)
            && box_meets_quad(&Obb::from(bounds), Vec3::ZERO, quad).is_some()
    })
}
