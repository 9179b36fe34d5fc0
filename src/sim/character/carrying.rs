//! A character that an OBAN carries, by its pelvis and with a quarter turn about X (CH-8).

use std::{f32::consts::FRAC_PI_2, sync::Arc};

use glam::{Quat, Vec3};

use super::{Character, allowed_height};
use crate::{
    level::animation::Animation,
    sim::{World, facing_of, playback::Playback, tuning::Tuning},
};

/// A body that looks straight up or down, to within this share, keeps the facing that it had.
const UPENDED: f32 = 1e-3;

/// UN-6: without a posed body, the pelvis is half the standing height above the feet.
fn pelvis(tuning: &Tuning) -> Vec3 {
    Vec3::Y * allowed_height(tuning.standing_height) / 2.0
}

impl World {
    /// It starts as any OBAN does, and is one frame on at once.
    pub fn carry(&mut self, index: usize, animation: Arc<Animation>, turns: bool) {
        let mut playback = Playback::stopped(animation);
        playback.start(self.random.fraction());
        playback.advance();
        self.characters[index].carried = Some((playback, turns));
    }
}

impl Character {
    /// Whether an OBAN has frames left for it after the present one.
    pub fn has_frames_ahead(&self) -> bool {
        self.carried.as_ref().is_some_and(|(playback, _)| !playback.is_at_last_frame())
    }

    /// The key of an OBAN that would put it as it is now.
    pub fn carried_pose(&self, tuning: &Tuning) -> (Quat, Vec3) {
        let facing = Quat::from_rotation_y(self.facing.to_radians());
        (facing * Quat::from_rotation_x(-FRAC_PI_2), self.body.position + pelvis(tuning))
    }

    /// It ends at the last frame, even if the OBAN loops.
    pub(super) fn follow_animation(&mut self, tuning: &Tuning) {
        let Some((playback, turns)) = &mut self.carried else { return };
        let pose = playback.animation.pose(playback.frame);
        // The quarter turn takes the body's +Z to −Y.
        let ahead = -pose.matrix3.y_axis.normalize_or_zero();
        if *turns && ahead.with_y(0.0).length() > UPENDED {
            self.facing = facing_of(ahead);
        }
        if playback.is_at_last_frame() {
            self.carried = None;
        } else {
            playback.advance();
        }
        let feet = pose.translation - pelvis(tuning);
        self.carry_to(feet);
        self.position = feet;
    }
}
