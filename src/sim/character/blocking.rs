//! Characters against each other (CH-6). Neither is pushed, and neither supports the other.

use glam::Vec3;

use super::Character;
use crate::{
    collide::Touch,
    sim::{BodyId, Event, Party, World},
};

/// CH-6: characters nearer than this horizontally, in units, do not block each other.
const TOO_CLOSE: f32 = 1.0;

impl Character {
    /// PO-7.
    fn touches(&self, other: &Self) -> bool {
        let reach = other.body_sphere();
        let mut near = self.part_spheres().filter(|part| part.overlaps(&reach));
        near.any(|part| other.part_spheres().any(|theirs| part.overlaps(&theirs)))
    }

    /// AS-9: the dead still block while they fall.
    fn blocks(&self) -> bool {
        self.body.is_solid() && self.actor().map_or(self.is_alive(), |actor| !actor.is_at_rest)
    }
}

impl World {
    pub(in crate::sim) fn block_characters(&mut self) {
        if self.characters.len() < 2 {
            return;
        }
        let mut work = self.collision_work.take().unwrap_or_default();
        let spheres = &mut work.spheres;
        spheres.reset(self.characters.len());
        for (index, character) in self.characters.iter().enumerate() {
            spheres.set(index, character.body_sphere());
        }
        for mover in 0..self.characters.len() {
            let character = &self.characters[mover];
            if !character.blocks() || character.body.velocity == Vec3::ZERO {
                continue;
            }
            for other in spheres.near(character.body_sphere()) {
                if other != mover && self.characters[other].blocks() {
                    self.block(mover, other);
                }
            }
        }
        *self.collision_work = Some(work);
    }

    /// Takes from `mover` the part of its move that heads toward `other`.
    fn block(&mut self, mover: usize, other: usize) {
        let ours = &self.characters[mover].body;
        let theirs = &self.characters[other].body;
        let away = (ours.position - theirs.position).with_y(0.0);
        if ours.velocity.dot(away) >= 0.0 || away.length() < TOO_CLOSE {
            return;
        }
        if !self.characters[mover].touches(&self.characters[other]) {
            return;
        }
        let touch =
            Touch { point: ours.centre().midpoint(theirs.centre()), normal: away.normalize() };
        let character = &mut self.characters[mover];
        character.body.velocity = character.body.velocity.reject_from_normalized(touch.normal);
        character.brain.note_hit(Party::Body(BodyId::Character(other)), touch.normal);
        self.events.push(Event::Blocked { character: mover, by: other, touch });
    }
}
