//! The mannequin that stands in for a character: a figure of ellipsoids, 18 units tall, facing +Z.
//! It is drawn, and ragdolls are made of it; a character never collides with it.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3, vec3};

use super::{Character, Posture};

const LEG_BONE: f32 = 4.4;
const STANDING_HIPS: f32 = 9.0;
const CROUCHED_HIPS: f32 = 7.0;

#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum Bone {
    Pelvis,
    Chest,
    Head,
    Hair,
    Visor,
    Thigh,
    Shin,
    Foot,
    Arm,
    Forearm,
}

/// An ellipsoid, placed relative to the feet.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "props"), expect(dead_code, reason = "only a ragdoll has joints"))]
pub struct Part {
    pub bone: Bone,
    /// 1 on the left, −1 on the right, 0 in the middle.
    pub side: f32,
    /// Where it joins the part nearer the pelvis.
    pub pivot: Vec3,
    pub centre: Vec3,
    pub rotation: Quat,
    pub radii: Vec3,
}

/// The default stands still.
#[derive(Clone, Copy, Default)]
pub struct Stance {
    crouched: bool,
    airborne: bool,
    armed: bool,
    /// The furthest that a foot swings.
    stride: Vec3,
    phase: f32,
}

impl Stance {
    /// `share` is how far the moment is through the tick.
    pub fn of(character: &Character, share: f32) -> Self {
        let speed = character.ground_velocity.length();
        let airborne = !character.on_ground();
        let reach = if airborne { 0.0 } else { 1.4 + 2.4 * speed.min(1.2) };
        Self {
            crouched: character.posture == Posture::Crouched,
            airborne,
            armed: character.weapon.is_some() && !character.holstered && !character.is_lying(),
            stride: character.ground_velocity.normalize_or_zero() * reach,
            phase: (character.stride as f32 + share) * (0.1 + 0.13 * speed),
        }
    }

    pub fn hips(self) -> Vec3 {
        Vec3::Y * if self.crouched { CROUCHED_HIPS } else { STANDING_HIPS }
    }

    /// Where the right hand is, if it holds a weapon.
    pub fn gun_hand(self) -> Option<Vec3> {
        self.armed.then(|| self.hips() + vec3(-1.4, 4.4, 4.6))
    }

    /// Each part comes after the one that it joins.
    pub fn parts(self) -> Vec<Part> {
        let hips = self.hips();
        let waist = hips + Vec3::Y * 1.4;
        let neck = hips + Vec3::Y * 6.4;
        let trunk = [
            blob(Bone::Pelvis, hips, hips + Vec3::Y * 0.4, vec3(1.75, 1.4, 1.2)),
            blob(Bone::Chest, waist, hips + Vec3::Y * 3.7, vec3(1.95, 2.9, 1.25)),
            blob(Bone::Head, neck, hips + Vec3::Y * 7.65, vec3(1.1, 1.35, 1.2)),
            blob(Bone::Hair, neck, hips + vec3(0.0, 7.95, -0.3), vec3(1.2, 1.1, 1.2)),
            blob(Bone::Visor, neck, hips + vec3(0.0, 7.75, 0.8), vec3(0.9, 0.3, 0.5)),
        ];
        trunk.into_iter().chain([1.0, -1.0].into_iter().flat_map(|side| self.limbs(side))).collect()
    }

    fn limbs(self, side: f32) -> [Part; 5] {
        let hips = self.hips();
        let stride = self.stride;
        let (swing, lift) = libm::sincosf(self.phase + side * FRAC_PI_2);
        let tucked = if self.airborne { 1.0 + side * 0.8 } else { 0.0 };
        let hip = hips + Vec3::X * side;
        let ankle = vec3(side * 1.15, 0.6 + tucked + lift.max(0.0) * stride.length() * 0.45, 0.0)
            + stride * swing;
        let bend = (LEG_BONE * LEG_BONE - hip.distance_squared(ankle) / 4.0).max(0.0).sqrt();
        let knee = hip.midpoint(ankle) + Vec3::Z * bend;
        let shoulder = hips + vec3(side * 2.2, 5.4, 0.0);
        let hand = self.gun_hand().filter(|_| side < 0.0).unwrap_or_else(|| {
            shoulder + vec3(side * 0.6, stride.length() * 0.4 - 5.6, 0.8) - stride * swing * 0.7
        });
        let elbow = shoulder.midpoint(hand) + vec3(side * 0.3, -0.3, -0.6);
        [
            limb(Bone::Thigh, hip, knee, 0.95),
            limb(Bone::Shin, knee, ankle, 0.72),
            blob(Bone::Foot, ankle, ankle + vec3(0.0, -0.1, 0.5), vec3(0.62, 0.5, 1.3)),
            limb(Bone::Arm, shoulder, elbow, 0.62),
            limb(Bone::Forearm, elbow, hand, 0.52),
        ]
        .map(|part| Part { side, ..part })
    }
}

fn blob(bone: Bone, pivot: Vec3, centre: Vec3, radii: Vec3) -> Part {
    Part { bone, side: 0.0, pivot, centre, rotation: Quat::IDENTITY, radii }
}

fn limb(bone: Bone, from: Vec3, to: Vec3, width: f32) -> Part {
    Part {
        rotation: Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y)),
        ..blob(bone, from, from.midpoint(to), vec3(width, from.distance(to) * 0.62, width))
    }
}
