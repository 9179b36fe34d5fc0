//! AKEV, the static geometry, with its quads and its octree.

use binrw::{BinRead, binrw};

use super::primitive::{Bounds, Link, at};

#[derive(BinRead)]
pub struct Akev {
    pub points: Link,
    pub planes: Link,
    pub uvs: Link,
    pub quads: Link,
    pub quad_textures: Link,
    pub quad_collision: Link,
    pub quad_names: Link,
    pub textures: Link,
    pub rooms: Link,
    pub room_sides: Link,
    pub scripted_quads: Link,
    pub script_ids: Link,
    pub room_nodes: Link,
    #[br(seek_before = at(0x40))]
    pub octree: Link,
    pub adjacencies: Link,
}

/// An element of AGQG.
#[binrw]
pub struct QuadRecord {
    pub points: [u32; 4],
    pub uvs: [u32; 4],
    /// Baked light, as bytes B, G, R, A.
    pub colours: [u32; 4],
    pub flags: u32,
    /// `(kind << 24) | object id` of the collection record that it was baked from.
    pub owner: u32,
}

/// An element of AGQC.
#[binrw]
pub struct QuadCollision {
    /// An index into PLEA; bit 31 negates the plane.
    pub plane: u32,
    pub bounds: Bounds,
}

/// An element of AGDB (DB-1): where two names are in the raw part.
#[derive(BinRead)]
pub struct QuadNames {
    pub object: u32,
    pub file: u32,
}

/// An element of AGQR.
#[binrw]
pub struct QuadTexture(#[brw(pad_after = 2)] pub u16);

#[derive(BinRead)]
pub struct Akot {
    pub nodes: Link,
    pub leaves: Link,
    #[br(pad_before = 4)]
    pub quads: Link,
    pub rooms: Link,
}

/// An element of OTLF. Its own position is not read: sources disagree on the order of the axes.
#[binrw]
pub struct OctreeLeaf {
    quads: u32,
    #[brw(pad_before = 28)]
    rooms: u32,
}

impl OctreeLeaf {
    pub fn quads(&self) -> std::ops::Range<usize> {
        let first = (self.quads >> 12) as usize;
        first..first + (self.quads & 0xFFF) as usize
    }

    /// WO-5: OniSplit writes 24 bits of the start, and the game reads 16.
    pub fn rooms(&self) -> std::ops::Range<usize> {
        let first = (self.rooms >> 8 & 0xFFFF) as usize;
        first..first + (self.rooms & 0xFF) as usize
    }
}
