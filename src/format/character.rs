//! ONCC, a character class, and the TRAC and TRAM animations that give it its ground speed.

use binrw::{BinRead, binrw};

use super::primitive::{Link, at};

#[derive(BinRead)]
pub struct Oncc {
    #[br(seek_before = at(0xC))]
    pub jump: Jump,
    #[br(seek_before = at(0x12C))]
    pub turn_factor: f32,
    #[br(seek_before = at(0xC58))]
    pub health: u32,
    #[br(seek_before = at(0xC88))]
    pub animations: Link,
}

/// The figures behind JU-1, JU-2 and JU-4, in units and ticks.
#[derive(BinRead, Clone, Copy, Debug, PartialEq)]
pub struct Jump {
    pub gravity: f32,
    pub speed: f32,
    /// Negative.
    pub terminal_speed: f32,
    pub boost: f32,
    #[br(pad_before = 2)]
    pub boost_ticks: u16,
    pub harmless_fall: f32,
    pub lethal_fall: f32,
}

#[derive(BinRead)]
pub struct Trac {
    #[br(seek_before = at(0x18))]
    pub parent: Link,
    #[br(pad_before = 2)]
    _count: u16,
    #[br(count = _count)]
    pub entries: Vec<TracEntry>,
}

#[binrw]
pub struct TracEntry(#[brw(pad_before = 8)] pub Link);

#[derive(BinRead)]
pub struct Tram {
    /// The raw offset of an (x, z) motion for each frame.
    #[br(seek_before = at(0x10))]
    pub root_motion: u32,
    #[br(seek_before = at(0x162))]
    pub kind: u16,
    #[br(seek_before = at(0x166))]
    pub from_state: u16,
    pub to_state: u16,
    #[br(seek_before = at(0x16C))]
    pub frames: u16,
    #[br(seek_before = at(0x170))]
    pub variant: u16,
}
