//! A class's ground speeds: the root motion of its TRAMs, for each gait and direction (UN-7).

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec2, Vec3};

use super::{
    archive::{Entry, Target},
    check_numbers,
};
use crate::format::{
    FileError,
    character::{Trac, Tram},
};

const SPRINT_VARIANT: u16 = 0x100;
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

/// The animations of one gait and way, in the order in which they were found.
type Candidates<'a> = Vec<(Entry<'a>, Tram)>;

impl Strides {
    /// The distance covered in each frame of a cycle; empty without a TRAM.
    pub fn cycle(&self, gait: Gait, way: Way) -> &[f32] {
        &self.0[gait as usize][way as usize]
    }

    pub(super) fn load(collection: Target) -> Result<Self, FileError> {
        let mut strides = Self::default();
        for ((gait, way), found) in candidates(collection)? {
            for (animation, tram) in repeating(found) {
                strides.0[gait][way].extend(root_motion(animation, &tram)?);
            }
        }
        Ok(strides)
    }
}

/// A collection's animation hides those of its parents that start from the same state.
fn candidates(mut collection: Target) -> Result<BTreeMap<(usize, usize), Candidates>, FileError> {
    let mut found = BTreeMap::<_, Candidates>::new();
    let (mut visited, mut taken) = (BTreeSet::new(), BTreeSet::new());
    while let Target::Found(entry) = collection {
        if !visited.insert(entry.handle) {
            return Err(entry.error("its parents form a cycle"));
        }
        let trac: Trac = entry.peek()?;
        for link in &trac.entries {
            let Target::Found(animation) = entry.follow(link.0, "TRAM")? else { continue };
            let tram: Tram = animation.peek()?;
            if let Some(purpose) = gait_and_way(&tram)
                && taken.insert((purpose, tram.from_state))
            {
                found.entry(purpose).or_default().push((animation, tram));
            }
        }
        collection = entry.follow(trac.parent, "TRAC")?;
    }
    Ok(found)
}

fn gait_and_way(tram: &Tram) -> Option<(usize, usize)> {
    let mut rows = TYPES.iter().filter(|row| row.1 == tram.variant && tram.root_motion != 0);
    rows.find_map(|(gait, _, types)| {
        Some((*gait as usize, types.iter().position(|&kind| kind == tram.kind)?))
    })
}

/// Those that loop or hand over to each other, which leaves out a start. Failing that, all.
fn repeating(mut found: Candidates) -> Candidates {
    let steps = BTreeSet::from_iter(found.iter().map(|(_, tram)| (tram.from_state, tram.to_state)));
    let repeats = |(_, tram): &(Entry, Tram)| steps.contains(&(tram.to_state, tram.from_state));
    if found.iter().any(repeats) {
        found.retain(repeats);
    }
    found
}

fn root_motion(animation: Entry, tram: &Tram) -> Result<Vec<f32>, FileError> {
    let raw = animation.raw(tram.root_motion, usize::from(tram.frames) * 8)?;
    let numbers: Vec<f32> =
        raw.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
    check_numbers("its root motion", &numbers).map_err(|cause| animation.error(cause))?;
    let steps = numbers.as_chunks().0.iter().map(|&step| Vec2::from_array(step).length());
    let moves = steps.clone().sum::<f32>() > LEAST_SPEED * f32::from(tram.frames);
    Ok(if moves { steps.collect() } else { Vec::new() })
}
