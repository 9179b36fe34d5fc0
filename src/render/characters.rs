//! Characters in a frame: a posed body in its own meshes, or else the mannequin.

use glam::{Affine3, Mat3, Vec3};

use super::{mannequin, scene::Scene};
use crate::{
    collide::Aabb,
    game::{Game, camera::Moment},
    level::body::RIGHT_FIST,
    sim::{
        character::{Character, acting::Actor, figure::Stance},
        facing_of,
        item::ItemKind,
    },
};

/// Nothing of the mannequin, or of a weapon in a hand, is further than this outside the body sphere.
const MARGIN: f32 = 12.0;

/// How a character is drawn at this moment.
#[derive(Clone, Copy)]
struct Sitting {
    feet: Vec3,
    turn: Mat3,
    is_faint: bool,
}

impl Scene<'_> {
    pub(super) fn add_characters(&mut self, game: &Game, moment: Moment, fades_player: bool) {
        for (index, character) in game.world().present_characters() {
            let feet = moment.between(character.body.previous_position, character.body.position);
            let reach = character.body_sphere();
            let bounds = Aabb::at(reach.centre).grown(reach.radius + MARGIN);
            if self.lens.footprint(&bounds, &self.lens.to_screen).is_none() {
                continue;
            }
            let is_player = index == game.world().focus;
            let extra_turn = if is_player && character.can_turn() { moment.turn } else { 0.0 };
            let turn = Mat3::from_rotation_y(extra_turn.to_radians()) * character.turn();
            let sitting = Sitting { feet, turn, is_faint: is_player && fades_player };
            let gun_hand = match character.actor() {
                Some(actor) => self.add_body(character, actor, sitting),
                None => self.add_mannequin(game, character, moment, sitting),
            };
            if let Some((class, hand)) = character.weapon.zip(gun_hand) {
                let (place, facing) = (hand + turn.z_axis, facing_of(turn.z_axis));
                self.add_item(game.level(), ItemKind::Weapon(class), place, facing);
            }
        }
    }

    /// Returns where a weapon would be held.
    fn add_body(&mut self, character: &Character, actor: &Actor, sitting: Sitting) -> Option<Vec3> {
        let feet = Affine3::from_translation(sitting.feet);
        let matrices = actor.pose.matrices(&actor.skeleton, sitting.turn).map(|part| feet * part);
        for (part, matrix) in actor.skeleton.parts.iter().zip(matrices) {
            let is_bare = part.mesh.texture.is_stand_in();
            let tint = if is_bare { mannequin::suit(character).vector() * 1.3 } else { Vec3::ONE };
            self.place(self.scenery.part(&part.mesh, sitting.is_faint)?, matrix, tint);
        }
        (!character.holstered).then_some(matrices[RIGHT_FIST].translation)
    }

    fn add_mannequin(
        &mut self,
        game: &Game,
        character: &Character,
        moment: Moment,
        Sitting { feet, turn, is_faint }: Sitting,
    ) -> Option<Vec3> {
        // An OBAN turns it about its pelvis.
        let pelvis = Vec3::Y * character.pelvis_height(&game.world().tuning);
        let placement = Affine3::from_mat3_translation(turn, feet + pelvis - turn * pelvis);
        let ball = if is_faint { &self.scenery.faint_ball } else { &self.scenery.ball };
        for (part, colour) in mannequin::parts(character, moment) {
            self.place(ball, placement * part, colour.vector());
        }
        Some(placement.transform_point3(Stance::of(character, moment.share).gun_hand()?))
    }
}
