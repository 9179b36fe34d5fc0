//! The gaits, and the speeds that a class has in them while it is not posed: the root motion of its
//! TRAMs (UN-7).

use std::{collections::BTreeSet, sync::Arc};

use glam::Vec3;

use super::{Clip, Kind, Repertoire};

pub const SPRINT_VARIANT: u16 = 0x100;
/// An animation that covers less than this many units a frame is a pose.
const LEAST_SPEED: f32 = 0.01;
/// UN-7: each gait's variant, and its types in the order of [`Way`].
const TYPES: [(Gait, u16, [u16; 4]); 5] = [
    (Gait::Crouch, 0, [58, 60, 62, 63]),
    (Gait::CrouchWalk, 0, [59, 61, 64, 65]),
    (Gait::Walk, 0, [2, 15, 13, 14]),
    (Gait::Run, 0, [3, 9, 10, 11]),
    (Gait::Sprint, SPRINT_VARIANT, [3, 9, 10, 11]),
];

/// The default is that of an AI that has been given no mode (PF-7).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Gait {
    Crouch,
    #[default]
    Walk,
    Run,
    Sprint,
    /// Crouched, with the walk key held.
    CrouchWalk,
}

impl Gait {
    /// The type of animation that goes this way in it.
    pub fn kind(self, way: Way) -> Kind {
        let row = TYPES.iter().find(|(gait, ..)| *gait == self);
        Kind(row.map_or(0, |(.., kinds)| kinds[way as usize]))
    }

    /// The types of all gaits and ways.
    pub fn kinds() -> impl Iterator<Item = Kind> {
        TYPES.into_iter().flat_map(|(.., kinds)| kinds.map(Kind))
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Way {
    Forward,
    Back,
    Left,
    Right,
}

impl Way {
    /// Of a direction with +X to the left and +Z ahead. Assumed: on a diagonal, Z decides.
    pub fn of(direction: Vec3) -> Self {
        match direction {
            Vec3 { z, .. } if z > 0.0 => Self::Forward,
            Vec3 { z, .. } if z < 0.0 => Self::Back,
            Vec3 { x, .. } if x > 0.0 => Self::Left,
            _ => Self::Right,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Strides([[Vec<f32>; 4]; TYPES.len()]);

impl Strides {
    /// The distance covered in each frame of a cycle; empty without a TRAM.
    pub fn cycle(&self, gait: Gait, way: Way) -> &[f32] {
        &self.0[gait as usize][way as usize]
    }

    pub(super) fn of(repertoire: &Repertoire) -> Self {
        let mut strides = Self::default();
        for (gait, variant, kinds) in TYPES {
            strides.0[gait as usize] = kinds.map(|kind| {
                let clips = repeating(candidates(repertoire, Kind(kind), variant));
                clips.into_iter().flat_map(|clip| distances(clip)).collect()
            });
        }
        strides
    }
}

/// A collection's animation hides those of its parents that start from the same state.
fn candidates(repertoire: &Repertoire, kind: Kind, variant: u16) -> Vec<&Arc<Clip>> {
    let mut taken = BTreeSet::new();
    let clips = repertoire.of_kind(kind).filter(|clip| clip.header.variant == variant);
    clips.filter(|clip| clip.header.root_motion != 0 && taken.insert(clip.from)).collect()
}

/// Those that loop or hand over to each other, which leaves out a start. Failing that, all.
fn repeating(mut clips: Vec<&Arc<Clip>>) -> Vec<&Arc<Clip>> {
    let steps = BTreeSet::from_iter(clips.iter().map(|clip| (clip.from, clip.to)));
    let repeats = |clip: &&Arc<Clip>| steps.contains(&(clip.to, clip.from));
    if clips.iter().any(repeats) {
        clips.retain(repeats);
    }
    clips
}

/// For each frame; none if it is a pose, or cannot be read.
fn distances(clip: &Clip) -> Vec<f32> {
    let steps = clip.root_motion().unwrap_or_default();
    let distances = Vec::from_iter(steps.into_iter().map(Vec3::length));
    let moves = distances.iter().sum::<f32>() > LEAST_SPEED * distances.len() as f32;
    if moves { distances } else { Vec::new() }
}
