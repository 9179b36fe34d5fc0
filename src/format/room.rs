//! AKVA, the rooms ("BNVs"), with their BSP nodes, neighbours and pathfinding grids.

use binrw::binrw;

use super::primitive::Bounds;

#[binrw]
pub struct RoomRecord {
    #[brw(pad_after = 4)]
    pub root_node: u32,
    #[brw(pad_after = 12)]
    pub sides: [u32; 2],
    pub tiles: [u32; 2],
    pub grid_offset: u32,
    pub grid_size: u32,
    pub tile_size: f32,
    pub bounds: Bounds,
    #[brw(pad_after = 16)]
    pub grid_origin: [i16; 2],
    pub flags: u32,
    /// Valid only in a sloped room.
    pub floor: [f32; 4],
    /// Likewise: from the floor to the ceiling, along the floor's normal.
    pub height: f32,
}

impl RoomRecord {
    pub fn is_sloped(&self) -> bool {
        self.flags & 1 != 0
    }

    /// PF-2.
    pub fn is_node(&self) -> bool {
        self.flags & 4 != 0
    }
}

/// An element of AKBP. A negative child is inside when behind, and outside when in front.
#[binrw]
pub struct RoomNode {
    pub plane: u32,
    pub behind: i32,
    pub in_front: i32,
}

/// An element of AKBA.
#[binrw]
pub struct RoomSide {
    #[brw(pad_before = 4, pad_after = 16)]
    pub adjacencies: [u32; 2],
}

/// An element of AKAA.
#[binrw]
pub struct Adjacency {
    pub room: u32,
    #[brw(pad_after = 4)]
    pub quad: u32,
}

/// Expands a grid's runs into `count` tiles, X varying fastest. Those that no run reaches are clear.
pub fn decode_grid(runs: &[u8], count: usize) -> Vec<u8> {
    let mut tiles = Vec::new();
    let mut bytes = runs.iter().copied();
    while tiles.len() < count
        && let Some(run) = bytes.next()
    {
        let length = match run >> 4 {
            0 => bytes.next().unwrap_or(0),
            length => length,
        };
        tiles.resize(tiles.len() + usize::from(length), run & 0xF);
    }
    tiles.resize(count, 0);
    tiles
}
