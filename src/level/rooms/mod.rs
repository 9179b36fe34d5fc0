//! Rooms, their pathfinding grids (PF-3), the links between them, and the room of a point (PF-1).

mod doors;
mod load;
pub mod outline;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::octree::Octree;
use crate::{
    collide::{Aabb, Plane},
    format::room::RoomNode,
};

/// PF-1: how far outside a side, or under the floor, a point may be, in units.
pub const ROOM_TOLERANCE: f32 = 5.0;
/// PF-1: the most that the normal of a side points up or down.
const UPRIGHT_SIDE: f32 = 0.5;
/// A room is looked up this many units above the feet, which are often exactly on its floor.
const ABOVE_FEET: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, strum::FromRepr, strum::Display)]
#[strum(serialize_all = "kebab-case")]
#[repr(u8)]
pub enum Tile {
    Clear,
    NearWall,
    Border1,
    Border2,
    SemiPassable,
    Border3,
    Border4,
    Stairs,
    Danger,
    Impassable,
}

#[derive(Default)]
pub struct Rooms {
    pub all: Vec<Room>,
    /// Each way through each portal; those that leave one room are together.
    pub links: Vec<RoomLink>,
    nodes: Vec<(Plane, RoomNode)>,
    pub octree: Octree,
}

pub struct Room {
    pub bounds: Aabb,
    pub links: std::ops::Range<usize>,
    pub size: IVec2,
    pub tile_size: f32,
    /// The low corner of tile (0, 0).
    origin: Vec2,
    tiles: Vec<Tile>,
    /// Only a stair room has one.
    slope: Option<Slope>,
    /// PF-2: whether routes can use it.
    pub is_node: bool,
    /// `None` if its record could not be read. It then only keeps the others' numbers right.
    root_node: Option<usize>,
}

#[derive(Clone, Copy)]
struct Slope {
    floor: Plane,
    /// From the floor straight up to the ceiling.
    headroom: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct RoomLink {
    pub from: usize,
    pub to: usize,
    pub quad: u32,
    /// The ends of the portal's bottom edge.
    pub sill: [Vec3; 2],
}

impl RoomLink {
    pub fn middle(&self) -> Vec3 {
        self.sill[0].midpoint(self.sill[1])
    }
}

impl Room {
    pub fn is_left_out(&self) -> bool {
        self.root_node.is_none()
    }

    pub fn is_stairs(&self) -> bool {
        self.slope.is_some()
    }

    pub fn floor_height(&self, at: Vec2) -> f32 {
        self.slope.map_or(self.bounds.min.y, |Slope { floor, .. }| {
            -(floor.normal.xz().dot(at) + floor.offset) / floor.normal.y
        })
    }

    /// May be outside the grid.
    pub fn cell_at(&self, point: Vec3) -> IVec2 {
        const FAR: f32 = 1e6;
        ((point.xz() - self.origin) / self.tile_size)
            .floor()
            .clamp(Vec2::splat(-FAR), Vec2::splat(FAR))
            .as_ivec2()
    }

    /// The middle of a tile, on the floor.
    pub fn centre_of(&self, cell: IVec2) -> Vec3 {
        let at = self.origin + (cell.as_vec2() + 0.5) * self.tile_size;
        Vec3::new(at.x, self.floor_height(at), at.y)
    }

    pub fn index_of(&self, cell: IVec2) -> Option<usize> {
        let inside = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all();
        inside.then(|| (cell.y * self.size.x + cell.x) as usize)
    }

    pub fn cell_of(&self, index: usize) -> IVec2 {
        IVec2::new(index as i32 % self.size.x, index as i32 / self.size.x)
    }

    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    pub fn tile(&self, cell: IVec2) -> Tile {
        self.index_of(cell).map_or(Tile::Impassable, |index| self.tiles[index])
    }

    /// PF-1: whether a point this high above its floor can belong to it.
    fn takes_height(&self, height: f32) -> bool {
        match self.slope {
            Some(slope) => (0.0..=slope.headroom).contains(&(height + ABOVE_FEET)),
            None => height >= -ROOM_TOLERANCE,
        }
    }
}

impl Rooms {
    /// PF-1.
    pub fn at(&self, point: Vec3) -> Option<usize> {
        let candidates =
            self.octree.rooms_at(point + Vec3::Y * ABOVE_FEET).iter().map(|&index| index as usize);
        let ranked = candidates.filter_map(|index| {
            let room = self.all.get(index)?;
            let height = point.y - room.floor_height(point.xz());
            let outside =
                self.distance_outside(room, point).filter(|_| room.takes_height(height))?;
            let volume = room.bounds.size().element_product();
            Some(((outside > 0.0, !room.is_stairs(), height.abs() + outside, volume), index))
        });
        ranked.reduce(|best, next| if next < best { next } else { best }).map(|(_, index)| index)
    }

    /// 0 inside; `None` if the point is above the ceiling or too far beyond a side.
    pub fn distance_outside(&self, room: &Room, point: Vec3) -> Option<f32> {
        if !room.bounds.grown(ROOM_TOLERANCE).contains(point) {
            return None;
        }
        let (mut next, mut outside) = (room.root_node?, 0.0_f32);
        loop {
            let (plane, node) = self.nodes.get(next)?;
            let distance = plane.distance(point);
            let mut child = node.behind;
            if distance > 1e-5 {
                let upright = plane.normal.y.abs() <= UPRIGHT_SIDE;
                if node.in_front >= 0 {
                    child = node.in_front;
                } else if distance > ROOM_TOLERANCE || (!upright && plane.normal.y > 0.0) {
                    return None;
                } else if upright {
                    outside = outside.max(distance);
                }
            }
            let Ok(child) = usize::try_from(child) else { return Some(outside) };
            next = child;
        }
    }
}
