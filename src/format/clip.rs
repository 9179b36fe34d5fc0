//! TRAM, one animation of a body, and TRAC, a collection of them (BD-3 to BD-5).

use std::f32::consts::TAU;

use binrw::BinRead;
use bitflags::bitflags;
use glam::Quat;

use super::{
    decode,
    numbers::check_numbers,
    primitive::{Link, Rotation, at},
};

#[derive(BinRead)]
pub struct Trac {
    #[br(seek_before = at(0x18))]
    pub parent: Link,
    #[br(pad_before = 2)]
    _count: u16,
    #[br(count = _count)]
    pub entries: Vec<TracEntry>,
}

#[derive(BinRead)]
pub struct TracEntry {
    pub weight: u16,
    #[br(pad_before = 6)]
    pub animation: Link,
}

bitflags! {
    /// Named as in OniSplit's XML.
    #[derive(Clone, Copy, Debug)]
    pub struct ClipFlags: u32 {
        const Atomic = 0x80;
        const NoTurn = 0x100;
        const Overlay = 0x2000;
        const DontInterpolateVelocity = 0x4000;
    }
}

#[derive(BinRead)]
pub struct Tram {
    /// This and the next three are raw offsets, and 0 is none.
    #[br(seek_before = at(0xC))]
    pub heights: u32,
    pub root_motion: u32,
    #[br(seek_before = at(0x20))]
    pub shortcuts: u32,
    #[br(seek_before = at(0x34))]
    pub rotations: u32,
    #[br(seek_before = at(0x3C), map = ClipFlags::from_bits_truncate)]
    pub flags: ClipFlags,
    /// Those that may follow it with no pause.
    pub sequels: [Link; 2],
    /// In radians.
    #[br(seek_before = at(0x50))]
    pub final_rotation: f32,
    /// The hard one and the soft one.
    #[br(seek_before = at(0x150))]
    pub pauses: [u16; 2],
    #[br(seek_before = at(0x160))]
    pub key_size: u16,
    pub kind: u16,
    #[br(seek_before = at(0x166))]
    pub from_state: u16,
    pub to_state: u16,
    pub parts: u16,
    pub frames: u16,
    #[br(seek_before = at(0x170))]
    pub variant: u16,
    /// The first and the last.
    #[br(seek_before = at(0x174))]
    pub atomic_frames: [u16; 2],
    pub end_blend: u16,
    pub longest_blend: u16,
    pub action_frame: u16,
    #[br(seek_before = at(0x185))]
    pub shortcut_count: u8,
}

/// Another state from which an animation may start.
#[derive(BinRead, Clone, Copy, Debug)]
pub struct Shortcut {
    pub from_state: u16,
    pub blend: u16,
    #[br(map = |stored: u32| stored != 0)]
    pub cuts_atomic: bool,
}

pub const SHORTCUT_BYTES: usize = 8;

/// One part's keys, each with its frame.
pub type Track = Vec<(u16, Quat)>;

impl Tram {
    /// The size of its rotations is not stored, but cannot be more than this.
    pub fn most_rotation_bytes(&self, offsets: &[u16]) -> usize {
        let last = offsets.iter().copied().max().unwrap_or(0);
        usize::from(last) + usize::from(self.frames) * (usize::from(self.key_size) + 1)
    }

    /// BD-5: the track that starts `offset` bytes into the rotations.
    pub fn track(&self, rotations: &[u8], offset: u16) -> Result<Track, String> {
        let cut_short = || "its rotations are cut short".to_owned();
        let mut rest = rotations.get(offset.into()..).ok_or_else(cut_short)?;
        let (mut track, mut frame) = (Track::new(), 0_u16);
        loop {
            let (key, after) = rest.split_at_checked(self.key_size.into()).ok_or_else(cut_short)?;
            track.push((frame, rotation(key)?));
            if frame >= self.frames.saturating_sub(1) {
                return Ok(track);
            }
            let (&gap, after) = after.split_first().ok_or_else(cut_short)?;
            (frame, rest) = (frame.saturating_add(gap.into()), after);
        }
    }
}

fn rotation(key: &[u8]) -> Result<Quat, String> {
    match *key {
        [x0, x1, y0, y1, z0, z1] => {
            let [x, y, z] = [[x0, x1], [y0, y1], [z0, z1]]
                .map(|angle| f32::from(u16::from_le_bytes(angle)) * TAU / f32::from(u16::MAX));
            Ok(Quat::from_rotation_x(x) * Quat::from_rotation_y(y) * Quat::from_rotation_z(z))
        }
        _ if key.len() == size_of::<Quat>() => {
            let Rotation(rotation) = decode(key, 0)?;
            check_numbers("a rotation", &rotation.to_array())?;
            Ok(rotation)
        }
        _ => Err(format!("its keys have {} bytes, and only 6 and 16 are known", key.len())),
    }
}
