//! OBOA, a level's objects; ENVP, placed particles; and DOOR, a door's class.

use binrw::{BinRead, binrw};
use bitflags::bitflags;
use glam::{Affine3, Quat};

use super::primitive::{Link, Matrix, Rotation, Text, Vector, at};

bitflags! {
    /// Named as in OniSplit's XML.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub struct ObjectFlags: u32 {
        const InUse = 0x200;
        const NoCollision = 0x400;
        const NoGravity = 0x800;
        const FaceCollision = 0x1000;
    }
}

#[binrw]
#[derive(Clone, Debug)]
pub struct OboaEntry {
    pub meshes: Link,
    pub animation: Link,
    pub particles: Link,
    #[br(map = ObjectFlags::from_bits_retain)]
    #[bw(map = ObjectFlags::bits)]
    pub flags: ObjectFlags,
    pub door_frame: u32,
    /// The door's id, plus 0x1000 for a second leaf; 0 if this is no door.
    pub door: u32,
    pub physics_type: u32,
    pub script_id: u32,
    pub position: Vector,
    pub rotation: Rotation,
    pub scale: f32,
    pub transform: Matrix,
    pub name: Text<64>,
    pub source_file: Text<64>,
}

impl OboaEntry {
    /// Every byte of it is zero.
    pub fn spare() -> Self {
        Self {
            meshes: Link(0),
            animation: Link(0),
            particles: Link(0),
            flags: ObjectFlags::empty(),
            door_frame: 0,
            door: 0,
            physics_type: 0,
            script_id: 0,
            position: Vector::default(),
            rotation: Rotation(Quat::from_xyzw(0.0, 0.0, 0.0, -0.0)),
            scale: 0.0,
            transform: Matrix(Affine3::ZERO),
            name: Text::new(""),
            source_file: Text::new(""),
        }
    }
}

#[binrw]
#[derive(Clone, Debug)]
pub struct EnvpEntry {
    pub class: Text<64>,
    pub tag: Text<48>,
    pub transform: Matrix,
    pub decal_scale: [f32; 2],
    #[brw(pad_after = 38)]
    pub flags: u16,
}

/// In ENVP entries and PART records.
pub const NOT_CREATED_AT_START: u16 = 2;

#[derive(BinRead)]
pub struct DoorClass {
    #[br(seek_before = at(0x10))]
    pub animation: Link,
}
