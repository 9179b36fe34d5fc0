//! ONCC, a character class, and the TRBS that is its body (BD-1, BD-2).

use binrw::{BinRead, binrw};

use super::primitive::{Link, at};

#[derive(BinRead)]
pub struct Oncc {
    #[br(seek_before = at(0xC))]
    pub jump: Jump,
    #[br(seek_before = at(0x12C))]
    pub turn_factor: f32,
    #[br(seek_before = at(0xC3C))]
    pub bodies: Link,
    pub textures: Link,
    #[br(seek_before = at(0xC58))]
    pub health: u32,
    /// The least and the greatest.
    #[br(seek_before = at(0xC60))]
    pub scales: [f32; 2],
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
pub struct Trbs {
    /// The finest of five, which is the one that physics uses.
    #[br(seek_before = at(0x18))]
    pub finest: Link,
}

#[derive(BinRead)]
pub struct Trcm {
    #[br(seek_before = at(0x5C))]
    pub meshes: Link,
    pub origins: Link,
    pub kin: Link,
}

/// An element of TRIA. 0 is none. The parent is left out, as one retail body has a wrong one.
#[binrw]
pub struct Kin {
    #[brw(pad_before = 1)]
    pub first_child: u8,
    #[brw(pad_after = 1)]
    pub next_sibling: u8,
}
