//! A character as a figure of ellipsoids, 18 units tall, facing +Z. It is drawing only.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3, Quat, Vec3, vec3};

use super::canvas::Colour;
use crate::{
    game::camera::Moment,
    sim::character::{Character, Posture},
};

const SKIN: Colour = Colour::rgb(240, 200, 170);
const DARK: Colour = Colour::rgb(52, 56, 70);
const PLAYER_SUIT: Colour = Colour::rgb(150, 105, 235);
const AI_SUIT: Colour = Colour::rgb(225, 95, 70);
const INACTIVE_SUIT: Colour = Colour::rgb(150, 150, 155);
const LEG_BONE: f32 = 4.4;
const TICKS_TO_FALL: f32 = 14.0;

fn hip_height(character: &Character) -> f32 {
    if character.posture == Posture::Crouched { 7.0 } else { 9.0 }
}

/// Where the right hand holds a weapon.
pub fn gun_hand(character: &Character) -> Vec3 {
    vec3(-1.4, hip_height(character) + 4.4, 4.6)
}

/// Each part's matrix, for a ball of radius 1, relative to the feet.
pub fn parts(character: &Character, moment: Moment) -> impl Iterator<Item = (Affine3, Colour)> {
    let suit = match (character.is_active(), character.is_ai) {
        (false, _) => INACTIVE_SUIT,
        (true, true) => AI_SUIT,
        (true, false) => PLAYER_SUIT,
    };
    let hips = Vec3::Y * hip_height(character);
    let speed = character.ground_velocity.length();
    let phase = (character.stride as f32 + moment.share) * (0.1 + 0.13 * speed);
    let stride = if character.on_ground() {
        character.ground_velocity.normalize_or_zero() * (1.4 + 2.4 * speed.min(1.2))
    } else {
        Vec3::ZERO
    };

    let blob = |centre: Vec3, radii: Vec3| {
        Affine3::from_scale_rotation_translation(radii, Quat::IDENTITY, centre)
    };
    let limb = |from: Vec3, to: Vec3, width: f32| {
        let turn = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
        Affine3::from_scale_rotation_translation(
            vec3(width, from.distance(to) * 0.62, width),
            turn,
            from.midpoint(to),
        )
    };
    let mut parts = vec![
        (blob(hips + Vec3::Y * 0.4, vec3(1.75, 1.4, 1.2)), DARK),
        (blob(hips + Vec3::Y * 3.7, vec3(1.95, 2.9, 1.25)), suit),
        (blob(hips + Vec3::Y * 7.65, vec3(1.1, 1.35, 1.2)), SKIN),
        (blob(hips + vec3(0.0, 7.95, -0.3), vec3(1.2, 1.1, 1.2)), suit),
        (blob(hips + vec3(0.0, 7.75, 0.8), vec3(0.9, 0.3, 0.5)), DARK),
    ];
    for side in [1.0, -1.0] {
        let (swing, lift) = libm::sincosf(phase + side * FRAC_PI_2);
        let tucked = if character.on_ground() { 0.0 } else { 1.0 + side * 0.8 };
        let hip = hips + Vec3::X * side;
        let ankle = vec3(side * 1.15, 0.6 + tucked + lift.max(0.0) * stride.length() * 0.45, 0.0)
            + stride * swing;
        let bend = (LEG_BONE * LEG_BONE - hip.distance_squared(ankle) / 4.0).max(0.0).sqrt();
        let knee = hip.midpoint(ankle) + Vec3::Z * bend;
        let shoulder = hips + vec3(side * 2.2, 5.4, 0.0);
        let armed = side < 0.0
            && character.weapon.is_some()
            && !character.holstered
            && !character.is_lying();
        let hand = if armed {
            gun_hand(character)
        } else {
            shoulder + vec3(side * 0.6, stride.length() * 0.4 - 5.6, 0.8) - stride * swing * 0.7
        };
        let elbow = shoulder.midpoint(hand) + vec3(side * 0.3, -0.3, -0.6);
        parts.extend([
            (limb(hip, knee, 0.95), suit),
            (limb(knee, ankle, 0.72), DARK),
            (blob(ankle + vec3(0.0, -0.1, 0.5), vec3(0.62, 0.5, 1.3)), DARK),
            (limb(shoulder, elbow, 0.62), suit),
            (limb(elbow, hand, 0.52), SKIN),
        ]);
    }

    // It lies with its middle where its feet were, while the sphere tree stays upright (CH-1).
    let topple = match character.posture {
        Posture::Lying { face_down, ticks } => {
            let down = ((ticks as f32 + moment.share) / TICKS_TO_FALL).min(1.0);
            let turn = Quat::from_rotation_x(down * if face_down { FRAC_PI_2 } else { -FRAC_PI_2 });
            Affine3::from_rotation_translation(turn, hips.lerp(Vec3::Y * 1.3, down))
                * Affine3::from_translation(-hips)
        }
        _ => Affine3::IDENTITY,
    };
    parts.into_iter().map(move |(part, colour)| (topple * part, colour))
}
