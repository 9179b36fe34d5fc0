//! A character that an OBAN carries, by its pelvis and with a quarter turn about X (SA-3 to SA-7).

use std::{f32::consts::FRAC_PI_2, sync::Arc};

use glam::{Mat3, Quat, Vec3};

use super::Character;
use crate::{
    level::{
        Level,
        animation::{Animation, unit_rotation},
    },
    sim::{World, playback::Playback, tuning::Tuning},
};

impl World {
    /// It starts as any OBAN does, and is one frame on at once.
    pub fn carry(&mut self, level: &Level, index: usize, animation: Arc<Animation>, turns: bool) {
        let mut playback = Playback::stopped(animation);
        playback.start(self.random.fraction());
        playback.advance();
        self.characters[index].carried = Some((playback, turns));
        self.activate(level, index);
    }
}

impl Character {
    /// Whether an OBAN has frames left for it after the present one.
    pub fn has_frames_ahead(&self) -> bool {
        self.carried.as_ref().is_some_and(|(playback, _)| !playback.is_at_last_frame())
    }

    /// The key of an OBAN that would put it as it is now.
    pub fn carried_pose(&self, tuning: &Tuning) -> (Quat, Vec3) {
        let turn = unit_rotation(Quat::from_mat3(&self.turn()));
        (turn * Quat::from_rotation_x(-FRAC_PI_2), self.pelvis(tuning))
    }

    /// It ends at the last frame, even if the OBAN loops. The facing is left as it is.
    pub(super) fn follow_animation(&mut self, tuning: &Tuning) {
        let Some((playback, turns)) = &mut self.carried else { return };
        let pose = playback.animation.pose(playback.frame);
        let turn = pose.matrix3 * Mat3::from_cols(Vec3::X, Vec3::Z, Vec3::NEG_Y);
        self.carried_turn = Some(if *turns { turn } else { Mat3::IDENTITY });
        if playback.is_at_last_frame() {
            self.carried = None;
        } else {
            playback.advance();
        }
        let feet = pose.translation - Vec3::Y * self.pelvis_height(tuning);
        self.carry_to(feet);
        self.position = feet;
    }
}
