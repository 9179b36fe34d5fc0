//! Rooms, their pathfinding grids (PF-3), the links between them, and the room of a point (PF-1).

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::{
    archive::Entry, check_count, check_numbers, check_points, environment::Planes,
    graph::check_acyclic, octree::Octree, pick,
};
use crate::{
    collide::{Aabb, Plane, Quad, QuadFlags},
    format::{
        FileError,
        environment::Akev,
        room::{Adjacency, RoomNode, RoomRecord, RoomSide, decode_grid},
    },
};

/// PF-1: how far outside a side, or under the floor, a point may be, in units.
const ROOM_TOLERANCE: f32 = 5.0;
/// PF-1: the most that the normal of a "near-vertical" side points up or down. Assumed.
const UPRIGHT_SIDE: f32 = 0.2;
/// Over all of a level's grids. The whole world at one storey is a sixteenth of this.
const MAX_TILES: usize = 1 << 26;
const MAX_LINKS: usize = 1 << 20;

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
    octree: Octree,
}

pub struct Room {
    pub bounds: Aabb,
    pub links: std::ops::Range<usize>,
    pub size: IVec2,
    pub tile_size: f32,
    /// The low corner of tile (0, 0).
    origin: Vec2,
    tiles: Vec<Tile>,
    /// The floor of a stair room.
    slope: Option<Plane>,
    root_node: usize,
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
    pub fn is_stairs(&self) -> bool {
        self.slope.is_some()
    }

    pub fn floor_height(&self, at: Vec2) -> f32 {
        self.slope.map_or(self.bounds.min.y, |plane| {
            -(plane.normal.xz().dot(at) + plane.offset) / plane.normal.y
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

    fn new(record: &RoomRecord, runs: &[u8]) -> Result<Self, String> {
        let bounds = Aabb { min: record.bounds.min.0, max: record.bounds.max.0 };
        check_points("its box", [bounds.min, bounds.max])?;
        if !(0.25..=256.0).contains(&record.tile_size) {
            return Err(format!("its tiles are {} units wide", record.tile_size));
        }
        let [x, y, z, offset] = record.floor;
        if record.is_sloped() {
            check_numbers("its floor", &record.floor)?;
        }
        let count = record.tiles[0] as usize * record.tiles[1] as usize;
        let values =
            if record.grid_offset == 0 { vec![0; count] } else { decode_grid(runs, count)? };
        Ok(Self {
            bounds,
            links: 0..0,
            size: if count == 0 {
                IVec2::ZERO
            } else {
                record.tiles.map(|side| side as i32).into()
            },
            tile_size: record.tile_size,
            origin: bounds.min.xz()
                + Vec2::from(record.grid_origin.map(f32::from)) * record.tile_size,
            tiles: values
                .into_iter()
                .map(|value| Tile::from_repr(value).unwrap_or(Tile::Impassable))
                .collect(),
            slope: (record.is_sloped() && y.abs() > 0.01)
                .then_some(Plane { normal: Vec3::new(x, y, z), offset }),
            root_node: record.root_node as usize,
        })
    }
}

impl Rooms {
    pub(super) fn load(
        entry: Entry,
        akev: &Akev,
        planes: &Planes,
        quads: &[Quad],
        octree: Octree,
    ) -> Result<Self, FileError> {
        let mut rooms = Self { octree, ..Self::default() };
        if akev.rooms.index().is_none() {
            return Ok(rooms);
        }
        let akbp = entry.need(akev.room_nodes, "AKBP")?;
        for node in akbp.short_array::<RoomNode>()? {
            rooms.nodes.push((planes.get(node.plane).map_err(|cause| akbp.error(cause))?, node));
        }
        let children = |node: usize| {
            let RoomNode { behind, in_front, .. } = rooms.nodes[node].1;
            [behind, in_front].into_iter().filter_map(|child| usize::try_from(child).ok())
        };
        check_acyclic(rooms.nodes.len(), children).map_err(|cause| akbp.error(cause))?;
        let sides: Vec<RoomSide> = entry.linked(akev.room_sides, "AKBA")?;
        let adjacencies: Vec<Adjacency> = entry.linked(akev.adjacencies, "AKAA")?;
        let akva = entry.need(akev.rooms, "AKVA")?;
        let records: Vec<RoomRecord> = akva.array()?;
        let (mut tile_count, mut link_count) = (0_usize, 0);
        for (from, record) in records.iter().enumerate() {
            let fail = |cause: String| akva.error(format!("room {from}: {cause}"));
            tile_count =
                tile_count.saturating_add(record.tiles[0] as usize * record.tiles[1] as usize);
            check_count("tiles so far", tile_count, MAX_TILES).map_err(fail)?;
            let runs = akva.raw(
                record.grid_offset,
                if record.grid_offset == 0 { 0 } else { record.grid_size as usize },
            )?;
            let mut room = Room::new(record, &runs).map_err(fail)?;
            room.links.start = rooms.links.len();
            let mut seen = std::collections::BTreeSet::new();
            for side in slice(&sides, record.sides, "sides").map_err(fail)? {
                let neighbours =
                    slice(&adjacencies, side.adjacencies, "neighbours").map_err(fail)?;
                link_count += neighbours.len() + 1;
                check_count("sides and links so far", link_count, MAX_LINKS).map_err(fail)?;
                for adjacency in neighbours {
                    pick(&records, adjacency.room, "room").map_err(fail)?;
                    let portal = pick(quads, adjacency.quad, "quad").map_err(fail)?;
                    if seen.insert((adjacency.room, adjacency.quad)) {
                        let to = adjacency.room as usize;
                        rooms.links.push(RoomLink {
                            from,
                            to,
                            quad: adjacency.quad,
                            sill: sill(portal),
                        });
                    }
                }
            }
            room.links.end = rooms.links.len();
            rooms.all.push(room);
        }
        Ok(rooms)
    }

    /// PF-1.
    pub fn at(&self, point: Vec3) -> Option<usize> {
        // A point on a floor is often exactly on a leaf's face, so look just above it.
        let candidates =
            self.octree.rooms_at(point + Vec3::Y * 0.5).iter().map(|&index| index as usize);
        let ranked = candidates.filter_map(|index| {
            let room = self.all.get(index)?;
            let height = point.y - room.floor_height(point.xz());
            let outside =
                self.distance_outside(room, point).filter(|_| height >= -ROOM_TOLERANCE)?;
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
        let (mut next, mut outside) = (room.root_node, 0.0_f32);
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

fn slice<'a, T>(items: &'a [T], [start, end]: [u32; 2], what: &str) -> Result<&'a [T], String> {
    if start == end {
        return Ok(&[]);
    }
    let count = items.len();
    items
        .get(start as usize..end as usize)
        .ok_or_else(|| format!("it names {what} {start} to {end}, but there are {count}"))
}

fn sill(portal: &Quad) -> [Vec3; 2] {
    let mut corners = portal.corners;
    let distinct = if portal.flags.contains(QuadFlags::Triangle) { 3 } else { 4 };
    corners[..distinct].sort_by(|a, b| a.y.total_cmp(&b.y));
    [corners[0], corners[1]]
}
