//! An OBAN, and the pose that it gives at a frame (AN-2).

use std::{collections::BTreeMap, f32::consts::FRAC_PI_2, sync::Arc};

use glam::{Affine3, Quat, Vec3};

use super::{archive::Entry, check_numbers, loader::Loader};
use crate::format::{
    FileError,
    animation::{AnimationFlags, Key, Oban},
    primitive::Matrix,
};

#[derive(Clone, Debug)]
pub struct Animation {
    /// Without the tag.
    pub name: String,
    /// Whether the game's own files lack it, so that an export must write it.
    pub is_foreign: bool,
    /// It has at least one key.
    oban: Oban,
}

impl Animation {
    pub fn new(name: &str, oban: Oban) -> Result<Self, String> {
        if oban.keys.is_empty() {
            return Err("it has no keyframes".into());
        }
        check_numbers("its fixed matrix", &oban.fixed.0.to_cols_array())?;
        for (number, key) in oban.keys.iter().enumerate() {
            let numbers = [key.position.0.extend(0.0).to_array(), key.rotation.0.to_array()];
            check_numbers("a key", numbers.as_flattened())
                .map_err(|cause| format!("key {number}: {cause}"))?;
        }
        Ok(Self { name: name.to_owned(), is_foreign: false, oban })
    }

    /// An animation that ends on its last key, with the fields that OniSplit would give it.
    pub fn from_keys(name: &str, fixed: Affine3, keys: Vec<Key>) -> Result<Self, String> {
        let last = keys.last().map_or(0, |key| key.frame);
        let frames = u16::try_from(last + 1).map_err(|_| "an OBAN holds at most 65535 frames")?;
        let (fixed, flags) = (Matrix(fixed), AnimationFlags::empty());
        let oban =
            Oban { flags, initial: fixed, fixed, ticks_per_frame: 1, frames, open_frame: 0, keys };
        let mut animation = Self::new(name, oban)?;
        animation.oban.initial = Matrix(animation.pose(0));
        Ok(animation)
    }

    pub fn load(entry: Entry) -> Result<Self, FileError> {
        let animation =
            Self::new(entry.short_name(), entry.read()?).map_err(|cause| entry.error(cause))?;
        Ok(Self { is_foreign: entry.is_foreign(), ..animation })
    }

    pub fn record(&self) -> &Oban {
        &self.oban
    }

    pub fn has(&self, flags: AnimationFlags) -> bool {
        self.oban.flags.intersects(flags)
    }

    pub fn frames(&self) -> i32 {
        i32::from(self.oban.frames).max(1)
    }

    /// Translation × rotation × the fixed matrix. Outside the keys it holds the nearest one.
    pub fn pose(&self, frame: i32) -> Affine3 {
        let (keys, frame) = (&self.oban.keys, frame.max(0) as u32);
        let next = keys.partition_point(|key| key.frame <= frame);
        let (before, after) = (&keys[next.saturating_sub(1)], &keys[next.min(keys.len() - 1)]);
        let (rotation, position) = between(before, after, frame);
        Affine3::from_rotation_translation(rotation, position) * self.oban.fixed.0
    }

    /// The pose of a local animation: stood up from Z-up, then placed by the OBOA matrix.
    pub fn local_pose(&self, frame: i32, origin: &Affine3) -> Affine3 {
        *origin * Affine3::from_rotation_x(FRAC_PI_2) * self.pose(frame)
    }

    pub fn world_pose(&self, frame: i32, origin: &Affine3) -> Affine3 {
        if self.has(AnimationFlags::ZAxisUp) {
            self.local_pose(frame, origin)
        } else {
            self.pose(frame)
        }
    }
}

pub fn between(before: &Key, after: &Key, frame: u32) -> (Quat, Vec3) {
    let mix = match after.frame.saturating_sub(before.frame) {
        0 => 0.0,
        gap => (frame.saturating_sub(before.frame) as f32 / gap as f32).min(1.0),
    };
    let position = before.position.0 + (after.position.0 - before.position.0) * mix;
    (mix_rotations(before.rotation.0, after.rotation.0, mix), position)
}

/// AN-2: a normalised linear mix along the shorter arc, not a slerp.
pub fn mix_rotations(from: Quat, to: Quat, share: f32) -> Quat {
    let to = if from.dot(to) < 0.0 { -to } else { to };
    unit_rotation(from + (to - from) * share)
}

/// The game tolerates quaternions of any length; spare OBOA entries hold zero.
pub fn unit_rotation(rotation: Quat) -> Quat {
    if rotation.length_squared() > 1e-12 { rotation.normalize() } else { Quat::IDENTITY }
}

/// Every named OBAN, since a script can ask for any.
pub(super) fn load_all(loader: &mut Loader) -> BTreeMap<String, Arc<Animation>> {
    let entries = loader.archive.starting_with("OBAN");
    let loaded = entries.filter_map(|entry| loader.tolerate(Animation::load(entry)));
    loaded.map(|animation| (animation.name.clone(), Arc::new(animation))).collect()
}
