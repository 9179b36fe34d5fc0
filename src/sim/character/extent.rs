//! The room that a character takes, whether it is posed (PO-3 to PO-5) or the stand-in (UN-6).

use glam::{Mat3, Vec3};

use super::{
    Character, Posture,
    acting::{LEAST_HEIGHT, Pose},
};
use crate::{
    collide::{Sphere, SphereTree},
    level::{
        Level,
        body::{Kind, State},
    },
    sim::{World, fixes, tuning::Tuning},
};

/// CH-1, in units.
const GREATEST_HEIGHT: f32 = 72.0;

impl Character {
    /// PO-3: its bottom and its top, above its feet.
    pub fn span(&self, tuning: &Tuning) -> [f32; 2] {
        if let Some(actor) = self.actor() {
            return [actor.pose.bottom(), actor.pose.top()];
        }
        let is_standing = self.posture == Posture::Standing;
        let height = if is_standing { tuning.standing_height } else { tuning.low_height };
        let bottom = if self.on_ground() { 0.0 } else { tuning.tuck };
        [bottom, bottom + allowed_height(height)]
    }

    /// Of its sphere tree.
    pub fn height(&self, tuning: &Tuning) -> f32 {
        let [_, top] = self.span(tuning);
        (top - self.base(tuning)).clamp(2.0 * self.leaf_radius(), GREATEST_HEIGHT)
    }

    /// PO-4: on the ground, lifted legs change nothing.
    fn base(&self, tuning: &Tuning) -> f32 {
        if self.on_ground() { 0.0 } else { self.span(tuning)[0] }
    }

    /// PO-5.
    pub fn tuck(&self, tuning: &Tuning) -> f32 {
        if self.is_landing() { self.span(tuning)[0] } else { self.base(tuning) }
    }

    pub fn is_landing(&self) -> bool {
        self.animator().is_some_and(|animator| animator.clip.kind.is_landing())
    }

    /// Above its feet. UN-6: the stand-in's is halfway up.
    pub fn pelvis_height(&self, tuning: &Tuning) -> f32 {
        self.actor().map_or_else(|| self.height(tuning) / 2.0, |actor| actor.pelvis_height)
    }

    pub fn pelvis(&self, tuning: &Tuning) -> Vec3 {
        self.body.position + Vec3::Y * self.pelvis_height(tuning)
    }

    /// PO-7: where its room is looked up, but for the 0.5 that every lookup adds.
    pub fn place_in_room(&self, tuning: &Tuning) -> Vec3 {
        let feet = self.body.position;
        feet.with_y((feet.y + self.span(tuning)[0]).max(self.ground_height))
    }

    /// PO-2, SA-5: how its body is turned.
    pub fn turn(&self) -> Mat3 {
        self.carried_turn.unwrap_or_else(|| {
            let forward = self.forward();
            Mat3::from_cols(Vec3::Y.cross(forward), Vec3::Y, forward)
        })
    }

    /// In the world. UN-6: the leaves of its tree stand in for them.
    pub fn part_spheres(&self) -> impl Iterator<Item = Sphere> + use<'_> {
        let posed = self.actor().into_iter().flat_map(|actor| &actor.pose.spheres);
        let leaves = self.actor().is_none().then(|| self.body.tree().leaves());
        posed.map(|&part| self.placed(part)).chain(leaves.into_iter().flatten())
    }

    /// One that holds them all.
    pub fn body_sphere(&self) -> Sphere {
        self.actor().map_or(self.body.sphere(), |actor| self.placed(actor.pose.body_sphere))
    }

    fn placed(&self, sphere: Sphere) -> Sphere {
        Sphere { centre: sphere.centre + self.body.position, ..sphere }
    }

    /// CH-1: always upright, even when the character is lying down.
    pub(super) fn upright_shape(&self, tuning: &Tuning) -> SphereTree {
        let base = Vec3::Y * self.base(tuning);
        SphereTree::column(base, Vec3::Y, self.height(tuning), self.leaf_radius())
    }
}

impl World {
    pub(super) fn reshape(&mut self, index: usize) {
        let shape = fixes::fallen::shape(self, index);
        let character = &mut self.characters[index];
        character.body.shape = shape.unwrap_or_else(|| character.upright_shape(&self.tuning));
    }

    /// How tall the tree of this character is when it stands still, and when it crouches.
    pub fn heights_of(&self, level: &Level, index: usize) -> [f32; 2] {
        let class = &level.classes.characters[self.characters[index].class];
        let posed = |kind: Kind, state: State| {
            let (skeleton, repertoire) = class.anatomy.rig().ok()?;
            let frames = repertoire.first(kind, state, 0)?.frames().ok()?;
            let scale = self.tuning.scale(class);
            let height = frames.height(0) * scale;
            let pose = Pose::new(skeleton, frames.rotations(0), Mat3::IDENTITY, height, scale);
            Some(pose.top().min(GREATEST_HEIGHT))
        };
        [
            posed(Kind::STAND, State::STANDING).unwrap_or(self.tuning.standing_height),
            posed(Kind::CROUCH, State::CROUCH).unwrap_or(self.tuning.low_height),
        ]
    }
}

/// CH-1, for the stand-in.
pub(in crate::sim) fn allowed_height(height: f32) -> f32 {
    height.clamp(LEAST_HEIGHT, GREATEST_HEIGHT)
}
