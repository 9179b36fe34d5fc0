//! ONWC, a weapon class, and ONGS, which names the powerups' meshes.

use binrw::BinRead;

use super::primitive::{Link, Text, at};

#[derive(BinRead)]
pub struct Onwc {
    #[br(seek_before = at(0x60))]
    pub mesh: Link,
    #[br(seek_before = at(0xCA))]
    pub shooter_count: u16,
    #[br(seek_before = at(0xD4))]
    pub flags: u32,
    #[br(seek_before = at(0x1D8))]
    pub first_shooter: Shooter,
}

pub const CANNOT_BE_HOLSTERED: u32 = 2;
pub const TWO_HANDED: u32 = 8;
/// IT-4: either of these shortens a throw. The flag that is named "heavy" does not.
pub const CUMBERSOME: u32 = 1 | 2;

#[derive(BinRead)]
pub struct Shooter {
    #[br(pad_before = 48)]
    pub particle: Text<16>,
    #[br(pad_before = 6)]
    pub ticks_between_shots: u16,
}

#[derive(BinRead)]
pub struct Ongs {
    #[br(seek_before = at(0xA0))]
    pub powerup_meshes: [Text<128>; 6],
}
