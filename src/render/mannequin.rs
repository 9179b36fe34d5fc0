//! A character's figure in its colours, standing or fallen.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3, Quat, Vec3};

use super::canvas::Colour;
use crate::{
    game::camera::Moment,
    sim::character::{
        Character, Posture,
        figure::{Bone, Stance},
    },
};

const SKIN: Colour = Colour::rgb(240, 200, 170);
const DARK: Colour = Colour::rgb(52, 56, 70);
const PLAYER_SUIT: Colour = Colour::rgb(150, 105, 235);
const AI_SUIT: Colour = Colour::rgb(225, 95, 70);
const INACTIVE_SUIT: Colour = Colour::rgb(150, 150, 155);
const TICKS_TO_FALL: f32 = 14.0;

pub fn suit(character: &Character) -> Colour {
    match (character.is_active(), character.is_ai) {
        (false, _) => INACTIVE_SUIT,
        (true, true) => AI_SUIT,
        (true, false) => PLAYER_SUIT,
    }
}

/// Each part's matrix, for a ball of radius 1, relative to the feet.
pub fn parts(character: &Character, moment: Moment) -> impl Iterator<Item = (Affine3, Colour)> {
    let suit = suit(character);
    let stance = Stance::of(character, moment.share);
    // It lies with its middle where its feet were, while the sphere tree stays upright (CH-1).
    let topple = match character.posture {
        Posture::Lying { face_down, ticks } => {
            let down = ((ticks as f32 + moment.share) / TICKS_TO_FALL).min(1.0);
            let turn = Quat::from_rotation_x(down * if face_down { FRAC_PI_2 } else { -FRAC_PI_2 });
            Affine3::from_rotation_translation(turn, stance.hips().lerp(Vec3::Y * 1.3, down))
                * Affine3::from_translation(-stance.hips())
        }
        _ => Affine3::IDENTITY,
    };
    stance.parts().into_iter().map(move |part| {
        let colour = match part.bone {
            Bone::Head | Bone::Forearm => SKIN,
            Bone::Pelvis | Bone::Visor | Bone::Shin | Bone::Foot => DARK,
            Bone::Chest | Bone::Hair | Bone::Thigh | Bone::Arm => suit,
        };
        let own = Affine3::from_scale_rotation_translation(part.radii, part.rotation, part.centre);
        (topple * own, colour)
    })
}
