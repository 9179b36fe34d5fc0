//! One TRAM. Its header is read when a class lists it, and its frames only when it is played.

use std::sync::{Arc, OnceLock};

use glam::{Quat, Vec3};

use super::{Kind, PARTS, State};
use crate::{
    format::{
        FileError,
        clip::{ClipFlags, SHORTCUT_BYTES, Shortcut, Track, Tram},
        decode,
    },
    level::{
        animation::{mix_rotations, unit_rotation},
        archive::{Archive, Entry, Handle, Target},
        check_numbers,
    },
};

pub struct Clip {
    pub handle: Handle,
    pub kind: Kind,
    pub from: State,
    pub to: State,
    pub header: Tram,
    archive: Arc<Archive>,
    shortcuts: OnceLock<Result<Vec<Shortcut>, FileError>>,
    frames: OnceLock<Result<Arc<Frames>, FileError>>,
}

/// It has at least one frame.
pub struct Frames {
    /// Of the pelvis above the feet.
    heights: Vec<f32>,
    /// In the character's own axes, with +X to its left and +Z ahead.
    steps: Vec<Vec3>,
    tracks: Vec<Track>,
    /// For each frame, once it has been played.
    poses: Vec<OnceLock<Box<[Quat; PARTS]>>>,
}

impl Clip {
    pub(super) fn read(archive: &Arc<Archive>, entry: Entry) -> Result<Self, FileError> {
        let header: Tram = entry.peek()?;
        Ok(Self {
            handle: entry.handle,
            kind: Kind(header.kind),
            from: State(header.from_state),
            to: State(header.to_state),
            header,
            archive: archive.clone(),
            shortcuts: OnceLock::new(),
            frames: OnceLock::new(),
        })
    }

    /// Without the tag.
    pub fn name(&self) -> &str {
        self.archive.entry(self.handle).map_or("", Entry::short_name)
    }

    pub fn has(&self, flags: ClipFlags) -> bool {
        self.header.flags.contains(flags)
    }

    pub fn is_atomic_at(&self, frame: u16) -> bool {
        let [first, last] = self.header.atomic_frames;
        self.has(ClipFlags::Atomic) && (first..=last).contains(&frame)
    }

    pub fn action_frame(&self) -> u16 {
        self.header.action_frame.min(self.header.frames.saturating_sub(1))
    }

    /// AS-2: whether it links to the other, which may then follow with no pause.
    pub fn leads_to(&self, other: &Self) -> bool {
        self.header.sequels.iter().any(|&link| {
            let target = self.entry().and_then(|entry| entry.resolve(link));
            matches!(target, Ok(Target::Found(sequel)) if sequel.handle == other.handle)
        })
    }

    /// One whose shortcuts cannot be read has none, and says so when it is played.
    pub fn shortcut_from(&self, state: State) -> Option<Shortcut> {
        self.shortcuts().ok()?.iter().find(|it| it.from_state == state.0).copied()
    }

    pub fn starts_from(&self, state: State) -> bool {
        self.from == state || self.shortcut_from(state).is_some()
    }

    pub fn frames(&self) -> Result<&Arc<Frames>, &FileError> {
        self.shortcuts()?;
        let read = || Frames::read(self.entry()?, &self.header).map(Arc::new);
        self.frames.get_or_init(read).as_ref()
    }

    /// It needs none of the rest, so a class without a body can take its speeds from it (UN-7).
    pub fn root_motion(&self) -> Result<Vec<Vec3>, FileError> {
        root_motion(self.entry()?, &self.header)
    }

    fn shortcuts(&self) -> Result<&[Shortcut], &FileError> {
        let Tram { shortcuts: offset, shortcut_count: count, .. } = self.header;
        if offset == 0 || count == 0 {
            return Ok(&[]);
        }
        let read = || {
            let entry = self.entry()?;
            let bytes = entry.raw(offset, usize::from(count) * SHORTCUT_BYTES)?;
            let each = bytes.chunks(SHORTCUT_BYTES).map(|shortcut| decode(shortcut, 0));
            each.collect::<Result<_, _>>().map_err(|cause| entry.error(cause))
        };
        self.shortcuts.get_or_init(read).as_deref()
    }

    fn entry(&self) -> Result<Entry<'_>, FileError> {
        self.archive.entry(self.handle).ok_or_else(|| FileError::new("a TRAM", "it has gone"))
    }
}

impl Frames {
    fn read(entry: Entry, tram: &Tram) -> Result<Self, FileError> {
        let fail = |cause: String| entry.error(cause);
        if tram.frames == 0 || tram.heights == 0 || tram.rotations == 0 {
            return Err(fail("it lacks frames, heights or rotations".into()));
        }
        if usize::from(tram.parts) != PARTS {
            return Err(fail(format!("it moves {} parts, and a body has {PARTS}", tram.parts)));
        }
        check_numbers("its final rotation", &[tram.final_rotation]).map_err(fail)?;

        let offsets: [u16; PARTS] =
            decode(&entry.raw(tram.rotations, 2 * PARTS)?, 0).map_err(fail)?;
        let rotations = entry.raw_up_to(tram.rotations, tram.most_rotation_bytes(&offsets))?;
        let tracks = offsets.iter().map(|&offset| tram.track(&rotations, offset));
        Ok(Self {
            heights: numbers(entry, "a height", tram.heights, tram.frames.into())?,
            steps: root_motion(entry, tram)?,
            tracks: tracks.collect::<Result<_, _>>().map_err(fail)?,
            poses: vec![OnceLock::new(); tram.frames.into()],
        })
    }

    pub fn count(&self) -> u16 {
        self.heights.len() as u16
    }

    pub fn height(&self, frame: u16) -> f32 {
        self.heights[self.within(frame)]
    }

    pub fn step(&self, frame: u16) -> Vec3 {
        self.steps[self.within(frame)]
    }

    /// BD-5: each part's, in its parent's space.
    pub fn rotations(&self, frame: u16) -> [Quat; PARTS] {
        match self.poses.get(usize::from(frame)) {
            Some(pose) => **pose.get_or_init(|| Box::new(self.between_keys(frame))),
            None => self.between_keys(frame),
        }
    }

    fn between_keys(&self, frame: u16) -> [Quat; PARTS] {
        std::array::from_fn(|part| {
            let track = &self.tracks[part];
            let next = track.partition_point(|&(key_frame, _)| key_frame <= frame);
            let (start, before) = track[next.saturating_sub(1)];
            match track.get(next) {
                Some(&(end, after)) => {
                    mix_rotations(before, after, f32::from(frame - start) / f32::from(end - start))
                }
                None => unit_rotation(before),
            }
        })
    }

    fn within(&self, frame: u16) -> usize {
        usize::from(frame).min(self.heights.len() - 1)
    }
}

fn root_motion(entry: Entry, tram: &Tram) -> Result<Vec<Vec3>, FileError> {
    let frames = usize::from(tram.frames);
    if tram.root_motion == 0 {
        return Ok(vec![Vec3::ZERO; frames]);
    }
    let numbers = numbers(entry, "its root motion", tram.root_motion, 2 * frames)?;
    Ok(numbers.as_chunks().0.iter().map(|&[x, z]| Vec3::new(x, 0.0, z)).collect())
}

fn numbers(entry: Entry, what: &str, offset: u32, count: usize) -> Result<Vec<f32>, FileError> {
    let raw = entry.raw(offset, count * size_of::<f32>())?;
    let numbers = Vec::from_iter(raw.as_chunks().0.iter().map(|&it| f32::from_le_bytes(it)));
    check_numbers(what, &numbers).map_err(|cause| entry.error(cause))?;
    Ok(numbers)
}
