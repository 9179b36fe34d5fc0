//! BINA OBJC collections: characters, flags, doors, items, particles, volumes and patrol paths.

use binrw::BinRead;
use glam::{Affine3, Quat};

use super::{
    decode,
    device::Signal,
    primitive::{Tag, Text, Vector, at},
};

/// A BINA instance is only a pointer to its raw part.
#[derive(BinRead)]
pub struct Bina {
    pub size: u32,
    pub offset: u32,
}

#[derive(BinRead, Clone, Debug)]
pub struct RecordHeader {
    pub kind: Tag,
    pub id: u32,
    #[br(pad_before = 4)]
    pub position: Vector,
    pub degrees: Vector,
}

impl RecordHeader {
    /// Turned about X, then Y, then Z, and then moved.
    pub fn placement(&self) -> Affine3 {
        let [x, y, z] = self.degrees.0.to_array().map(f32::to_radians);
        let turn = Quat::from_rotation_z(z) * Quat::from_rotation_y(y) * Quat::from_rotation_x(x);
        Affine3::from_rotation_translation(turn, self.position.0)
    }
}

/// Where a record's own fields start.
pub const RECORD_BODY: u64 = 0x24;

/// Splits a collection into its records. The version is not checked: retail files have several.
pub fn records(collection: &[u8]) -> Result<Vec<&[u8]>, String> {
    if decode::<Tag>(collection, 0)? != "OBJC" {
        return Err("its raw part is not an OBJC collection".into());
    }
    let mut records = Vec::new();
    let mut rest = collection.get(12..).unwrap_or_default();
    while let Some((&size, after)) = rest.split_first_chunk() {
        let size = u32::from_le_bytes(size) as usize;
        if size == 0 {
            break;
        }
        let too_long = || format!("record {} runs past the end", records.len());
        let (record, after) = after.split_at_checked(size).ok_or_else(too_long)?;
        records.push(record);
        rest = after;
    }
    Ok(records)
}

#[derive(BinRead)]
pub struct CharRecord {
    pub flags: u32,
    pub class: Text<64>,
    pub name: Text<32>,
    pub weapon: Text<64>,
    pub scripts: [Text<32>; 8],
    pub extra_health: i32,
    pub job: u32,
    pub patrol: i16,
    /// How many ammo clips, cells, hypos, shields and cloaks it uses, and how many it drops.
    #[br(seek_before = at(0x1D8))]
    pub inventory: [[i16; 2]; 5],
    #[br(seek_before = at(0x1F0))]
    pub team: u32,
}

#[derive(BinRead)]
pub struct FlagRecord {
    #[br(seek_before = at(0x2A))]
    pub id: i16,
    pub note: Text<128>,
}

#[derive(BinRead)]
pub struct DoorRecord {
    pub class: Text<63>,
    pub id: u16,
    #[br(pad_before = 2)]
    pub flags: u16,
    #[br(pad_before = 12)]
    pub radius_squared: f32,
    #[br(seek_before = at(0xF7))]
    _event_count: u16,
    #[br(count = _event_count)]
    pub events: Vec<Signal>,
}

#[derive(BinRead)]
pub struct ParticleRecord {
    pub class: Text<64>,
    pub tag: Text<48>,
    pub flags: u16,
}

#[derive(BinRead)]
pub struct VolumeRecord {
    pub name: Text<63>,
    pub scripts: [Text<32>; 3],
    #[br(pad_after = 3)]
    pub teams: u8,
    pub size: Vector,
    pub id: i32,
    pub parent: i32,
    /// Old versions of the record end before this.
    #[br(try, seek_before = at(0x15B))]
    pub flags: Option<u8>,
}

#[derive(BinRead)]
pub struct PatrolRecord {
    pub name: Text<32>,
    _count: u32,
    pub id: u16,
    pub rejoin_at_nearest: u16,
    #[br(count = _count)]
    pub steps: Vec<PatrolStep>,
}

#[derive(BinRead, Clone, Copy, Debug)]
pub enum PatrolStep {
    #[br(magic = 0u32)]
    MoveToFlag(i16),
    #[br(magic = 1u32)]
    Stop,
    #[br(magic = 2u32)]
    Pause(u32),
    #[br(magic = 5u32)]
    MoveAndFaceFlag(i16),
    #[br(magic = 6u32)]
    Loop,
    #[br(magic = 7u32)]
    MovementMode(u32),
    #[br(magic = 8u32)]
    MoveToPoint(Vector),
    #[br(magic = 10u32)]
    MoveThroughFlag(i16, f32),
    #[br(magic = 11u32)]
    MoveThroughPoint(Vector, f32),
    #[br(magic = 15u32)]
    MoveNearFlag(i16, f32),
    #[br(magic = 16u32)]
    LoopFrom(u32),
    #[br(magic = 19u32)]
    MoveToFlagAndWait {
        ticks: u16,
        #[br(pad_after = 4)]
        flag: i16,
    },
    #[br(magic = 20u32)]
    CallScript(i16),
    /// Despite OniSplit's name for it, this is the one that waits for its script (PF-8).
    #[br(magic = 21u32)]
    ForkScript(i16),
    Gesture(Gesture),
}

/// A step that only aims, looks or fires.
#[derive(BinRead, Clone, Copy, Debug)]
pub struct Gesture {
    #[br(assert(gesture(kind).is_some()))]
    pub kind: u32,
    /// The flag that it turns to.
    #[br(if(matches!(kind, 3 | 14 | 23)))]
    pub flag: Option<i16>,
    #[br(pad_before = gesture(kind).map_or(0, |(_, size)| size) - 2 * i64::from(flag.is_some()))]
    _arguments: (),
}

impl Gesture {
    pub fn name(self) -> &'static str {
        gesture(self.kind).map_or("", |(name, _)| name)
    }
}

/// OniSplit's name for it, and the bytes of its arguments.
fn gesture(kind: u32) -> Option<(&'static str, i64)> {
    Some(match kind {
        3 => ("LookAtFlag", 2),
        4 => ("LookAtPoint", 12),
        9 => ("LockFacing", 4),
        12 => ("StopLooking", 0),
        13 => ("FreeFacing", 0),
        14 => ("GlanceAtFlagFor", 6),
        17 => ("Scan", 6),
        18 => ("StopScanning", 0),
        22 => ("IgnorePlayer", 1),
        23 => ("FaceToFlagAndFire", 8),
        _ => return None,
    })
}
