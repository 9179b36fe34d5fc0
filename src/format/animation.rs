//! OBAN, a rigid animation.

use binrw::binrw;
use bitflags::bitflags;
use glam::{Quat, Vec3};

use super::primitive::{Matrix, Rotation, Vector};

bitflags! {
    /// Named as in OniSplit's exported XML.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct AnimationFlags: u32 {
        const NormalLoop = 1;
        const BackToBackLoop = 2;
        const RandomStartFrame = 4;
        const Autostart = 8;
        const ZAxisUp = 0x10;
    }
}

#[binrw]
#[derive(Clone, Debug)]
pub struct Oban {
    #[brw(pad_before = 12)]
    #[br(map = AnimationFlags::from_bits_retain)]
    #[bw(map = AnimationFlags::bits)]
    pub flags: AnimationFlags,
    pub initial: Matrix,
    /// Applied to the mesh first.
    pub fixed: Matrix,
    pub ticks_per_frame: u16,
    pub frames: u16,
    /// For a door, where opening ends and closing begins.
    pub open_frame: u16,
    #[bw(try_calc = u16::try_from(keys.len()))]
    count: u16,
    #[br(count = count)]
    pub keys: Vec<Key>,
}

#[binrw]
#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub rotation: Rotation,
    pub position: Vector,
    pub frame: u32,
}

impl Key {
    pub fn new(frame: u32, (rotation, position): (Quat, Vec3)) -> Self {
        Self { rotation: Rotation(rotation), position: Vector(position), frame }
    }
}
