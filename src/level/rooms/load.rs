//! Reading the rooms. One that cannot be read is left out with a warning, and keeps its number.

use std::{borrow::Cow, collections::BTreeSet};

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::{Room, RoomLink, Rooms, Slope, Tile};
use crate::{
    collide::{Aabb, Plane, Quad, QuadFlags},
    format::{
        FileError,
        environment::Akev,
        room::{Adjacency, RoomNode, RoomRecord, RoomSide, decode_grid},
        text::listed,
    },
    level::{
        archive::Entry, check_count, check_numbers, check_points, environment::Planes,
        graph::sound_nodes, loader::Loader, octree::Octree, pick,
    },
};

/// Over all of a level's grids. The whole world at one storey is a sixteenth of this.
const MAX_TILES: usize = 1 << 26;
const MAX_LINKS: usize = 1 << 20;
/// PF-3, in units.
const USUAL_TILE_SIZE: f32 = 4.0;
const TILE_SIZES: std::ops::RangeInclusive<f32> = 0.25..=256.0;
/// The rooms left out after this many are only counted.
const ROOMS_NAMED: usize = 8;
/// PF-2.
const LINK_FLAGS: QuadFlags =
    QuadFlags::Ghost.union(QuadFlags::StairsUp).union(QuadFlags::StairsDown);

/// The arrays that rooms index into, and how much has been taken from them.
struct Reader<'a> {
    akva: Entry<'a>,
    records: &'a [RoomRecord],
    sides: Vec<RoomSide>,
    adjacencies: Vec<Adjacency>,
    quads: &'a [Quad],
    /// For each BSP node, whether every way down from it has a plane and an end.
    is_sound: Vec<bool>,
    tile_count: usize,
    link_count: usize,
    /// The quads between neighbours that are no links.
    false_portals: BTreeSet<u32>,
}

impl Rooms {
    pub(in crate::level) fn load(
        loader: &mut Loader,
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
        let nodes = entry.need(akev.room_nodes, "AKBP")?.short_array()?;
        let akva = entry.need(akev.rooms, "AKVA")?;
        let records: Vec<RoomRecord> = akva.array()?;
        let mut reader = Reader {
            akva,
            records: &records,
            sides: entry.linked(akev.room_sides, "AKBA")?,
            adjacencies: entry.linked(akev.adjacencies, "AKAA")?,
            quads,
            is_sound: rooms.take_nodes(nodes, planes),
            tile_count: 0,
            link_count: 0,
            false_portals: BTreeSet::new(),
        };
        let mut faults = Vec::new();
        for index in 0..records.len() {
            let (room, links) = reader.room(index).unwrap_or_else(|cause| {
                faults.push(format!("room {index}: {cause}; it is left out"));
                (Room::left_out(), Vec::new())
            });
            let first = rooms.links.len();
            rooms.links.extend(links);
            rooms.all.push(Room { links: first..rooms.links.len(), ..room });
        }
        for cause in reader.warnings(faults) {
            loader.warn(akva.error(cause));
        }
        Ok(rooms)
    }

    /// Returns which of them a room may start from.
    fn take_nodes(&mut self, nodes: Vec<RoomNode>, planes: &Planes) -> Vec<bool> {
        let found = Vec::from_iter(nodes.iter().map(|node| planes.get(node.plane).ok()));
        let children = |node: usize| {
            let RoomNode { behind, in_front, .. } = nodes[node];
            [behind, in_front].into_iter().filter_map(|child| usize::try_from(child).ok())
        };
        let is_sound = sound_nodes(nodes.len(), children, |node| found[node].is_some());
        let never_reached = Plane { normal: Vec3::ZERO, offset: 0.0 };
        self.nodes =
            found.into_iter().map(|plane| plane.unwrap_or(never_reached)).zip(nodes).collect();
        is_sound
    }
}

impl Reader<'_> {
    fn room(&mut self, index: usize) -> Result<(Room, Vec<RoomLink>), String> {
        let record = &self.records[index];
        let bounds = Aabb { min: record.bounds.min.0, max: record.bounds.max.0 };
        check_points("its box", [bounds.min, bounds.max])?;
        if !*pick(&self.is_sound, record.root_node, "BSP node")? {
            return Err(
                "its BSP nodes form a cycle, or name a node or plane that is unusable".into()
            );
        }
        let room = Room {
            bounds,
            slope: slope(record)?,
            is_node: record.is_node(),
            root_node: Some(record.root_node as usize),
            ..Room::left_out()
        };
        Ok((self.with_grid(room, record)?, self.links(index)?))
    }

    /// A room without a grid is all clear, whatever its record says of its tiles.
    fn with_grid(&mut self, room: Room, record: &RoomRecord) -> Result<Room, String> {
        let has_grid = record.grid_offset != 0 && record.grid_size != 0;
        let count = (record.tiles[0] as usize).saturating_mul(record.tiles[1] as usize);
        let usable = if TILE_SIZES.contains(&record.tile_size) {
            check_count("tiles so far", self.tile_count.saturating_add(count), MAX_TILES)
        } else {
            Err(format!("its tiles are {} units wide", record.tile_size))
        };
        if count == 0 || (usable.is_err() && !has_grid) {
            return Ok(room);
        }
        usable?;
        let mut runs = Cow::default();
        if has_grid {
            let part = self.akva.raw(record.grid_offset, record.grid_size as usize);
            runs = part.map_err(|error| error.cause)?;
        }
        self.tile_count += count;
        let tile = |value| Tile::from_repr(value).unwrap_or(Tile::Impassable);
        Ok(Room {
            size: record.tiles.map(|side| side as i32).into(),
            tile_size: record.tile_size,
            origin: room.bounds.min.xz()
                + Vec2::from(record.grid_origin.map(f32::from)) * record.tile_size,
            tiles: decode_grid(&runs, count).into_iter().map(tile).collect(),
            ..room
        })
    }

    fn links(&mut self, from: usize) -> Result<Vec<RoomLink>, String> {
        let (mut links, mut seen) = (Vec::new(), BTreeSet::new());
        for side in slice(&self.sides, self.records[from].sides, "sides")? {
            let neighbours = slice(&self.adjacencies, side.adjacencies, "neighbours")?;
            self.link_count += neighbours.len() + 1;
            check_count("sides and links so far", self.link_count, MAX_LINKS)?;
            for &Adjacency { room, quad } in neighbours {
                pick(self.records, room, "room")?;
                let portal = pick(self.quads, quad, "quad")?;
                if !portal.flags.intersects(LINK_FLAGS) {
                    self.false_portals.insert(quad);
                } else if seen.insert((room, quad)) {
                    links.push(RoomLink { from, to: room as usize, quad, sill: sill(portal) });
                }
            }
        }
        Ok(links)
    }

    fn warnings(&self, mut faults: Vec<String>) -> Vec<String> {
        let unnamed = faults.len().saturating_sub(ROOMS_NAMED);
        faults.truncate(ROOMS_NAMED);
        faults.extend((unnamed > 0).then(|| format!("{unnamed} more rooms are left out")));
        if !self.false_portals.is_empty() {
            faults.push(format!(
                "these quads join rooms but are neither ghosts nor stairs, so no route crosses them (PF-2): {}",
                listed(self.false_portals.iter().map(u32::to_string))
            ));
        }
        faults
    }
}

impl Room {
    fn left_out() -> Self {
        Self {
            bounds: Aabb::at(Vec3::ZERO),
            links: 0..0,
            size: IVec2::ZERO,
            tile_size: USUAL_TILE_SIZE,
            origin: Vec2::ZERO,
            tiles: Vec::new(),
            slope: None,
            is_node: false,
            root_node: None,
        }
    }
}

fn slope(record: &RoomRecord) -> Result<Option<Slope>, String> {
    if !record.is_sloped() {
        return Ok(None);
    }
    check_numbers("its floor", &record.floor)?;
    check_numbers("its height", &[record.height])?;
    let [x, y, z, offset] = record.floor;
    let floor = Plane { normal: Vec3::new(x, y, z), offset };
    Ok((y.abs() > 0.01).then(|| Slope { floor, headroom: record.height / y.abs() }))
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
