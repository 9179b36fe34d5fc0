//! A camera that flies with the movement keys. It belongs to the viewer, so the game never sees it.

use std::time::Duration;

use glam::Vec3;

use super::controls::Controls;
use crate::{
    game::camera::Camera,
    sim::{Keys, facing_of, heading},
};

/// In units, and degrees, per second.
const SPEED: f32 = 90.0;
const TURN_SPEED: f32 = 120.0;
const HURRY: f32 = 4.0;
const STEEPEST: f32 = 89.0;

pub fn fly(camera: &mut Camera, controls: &mut Controls, elapsed: Duration) {
    let (keys, seconds) = (controls.held, elapsed.as_secs_f32().min(0.1));
    let look = std::mem::take(&mut controls.look);
    let facing = facing_of(camera.forward)
        + look.x
        + keys.axis(Keys::TurnLeft, Keys::TurnRight) * TURN_SPEED * seconds;
    let pitch = (libm::asinf(camera.forward.y.clamp(-1.0, 1.0)).to_degrees() + look.y)
        .clamp(-STEEPEST, STEEPEST)
        .to_radians();
    camera.forward = heading(facing) * libm::cosf(pitch) + Vec3::Y * libm::sinf(pitch);
    let way = camera.forward * keys.axis(Keys::Forward, Keys::Backward)
        + heading(facing + 90.0) * keys.axis(Keys::StepLeft, Keys::StepRight)
        + Vec3::Y * keys.axis(Keys::Jump, Keys::Crouch);
    camera.eye += way * SPEED * seconds * if keys.contains(Keys::Action) { HURRY } else { 1.0 };
}
