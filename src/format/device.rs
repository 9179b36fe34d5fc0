//! Consoles, lasers and turrets: their records and their classes (CO-1, LA-1, TU-1).

use binrw::BinRead;

use super::primitive::{Link, Text, Vector, at};

/// EV-1: one entry in the list of events of a door, a console or a laser.
#[derive(BinRead, Clone, Debug, PartialEq)]
pub enum Signal {
    #[br(magic = 0u16)]
    Nothing,
    #[br(magic = 1u16)]
    Script(Text<32>),
    #[br(magic = 2u16)]
    TurretOn(u16),
    #[br(magic = 3u16)]
    TurretOff(u16),
    #[br(magic = 4u16)]
    ConsoleOn(u16),
    #[br(magic = 5u16)]
    ConsoleOff(u16),
    #[br(magic = 8u16)]
    LaserOn(u16),
    #[br(magic = 9u16)]
    LaserOff(u16),
    #[br(magic = 10u16)]
    Lock(u16),
    #[br(magic = 11u16)]
    Unlock(u16),
    /// Types 6 and 7 switch an alarm.
    Other { kind: u16, id: u16 },
}

#[derive(BinRead)]
pub struct ConsoleRecord {
    pub class: Text<63>,
    pub id: u16,
    pub flags: u16,
    #[br(seek_before = at(0x124))]
    _count: u16,
    #[br(count = _count)]
    pub events: Vec<Signal>,
}

#[derive(BinRead)]
pub struct ConsoleClass {
    #[br(seek_before = at(0xC))]
    pub action_point: Vector,
    pub direction: Vector,
}

#[derive(BinRead)]
pub struct LaserRecord {
    pub class: Text<63>,
    pub id: u16,
    pub flags: u16,
    /// Blue, green, red and alpha.
    pub colour: [u8; 4],
    pub start: f32,
    pub speed: f32,
    pub emitters: u16,
    pub ticks_on: u16,
    pub ticks_off: u16,
    _count: u16,
    #[br(count = _count)]
    pub events: Vec<Signal>,
}

#[derive(BinRead)]
pub struct LaserClass {
    #[br(seek_before = at(0x24))]
    pub emitter: Link,
    pub animation: Link,
}

#[derive(BinRead)]
pub struct Trge {
    pub start: Vector,
    pub direction: Vector,
}

#[derive(BinRead)]
pub struct TurretRecord {
    pub class: Text<63>,
    pub id: u16,
}

#[derive(BinRead)]
pub struct TurretClass {
    /// 0 is for ever.
    #[br(seek_before = at(0x608))]
    pub ticks_on: u32,
}
