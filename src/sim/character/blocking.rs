//! Characters against each other (CH-6). Neither is pushed, and neither supports the other.

use glam::Vec3;

use crate::{
    collide::{Sphere, Touch},
    sim::{BodyId, Event, Party, World},
};

/// CH-6: characters nearer than this horizontally, in units, do not block each other.
const TOO_CLOSE: f32 = 1.0;

impl World {
    pub(in crate::sim) fn block_characters(&mut self) {
        let mut work = std::mem::take(&mut *self.scratch);
        work.neighbours.reset(self.characters.len());
        for (index, character) in self.characters.iter().enumerate() {
            work.neighbours.set(
                index,
                Sphere { centre: character.body.centre(), radius: character.body.radius() },
            );
        }
        let blocks = |world: &Self, index: usize| {
            world.characters[index].body.is_solid() && world.characters[index].is_alive()
        };
        for a in 0..self.characters.len() {
            let body = &self.characters[a].body;
            if !blocks(self, a) || body.velocity == Vec3::ZERO {
                continue;
            }
            for b in work.neighbours.near(body.centre(), body.radius()) {
                if b != a && blocks(self, b) {
                    self.block(a, b);
                }
            }
        }
        *self.scratch = work;
    }

    /// Takes from `mover` the part of its move that heads toward `other`.
    fn block(&mut self, mover: usize, other: usize) {
        let (ours, theirs) = (&self.characters[mover].body, &self.characters[other].body);
        let away = (ours.position - theirs.position).with_y(0.0);
        if ours.velocity.dot(away) >= 0.0 || away.length() < TOO_CLOSE {
            return;
        }
        // UN-6: the leaves stand in for the body parts.
        let their_tree = theirs.tree();
        if !ours
            .tree()
            .confirms(|a| a.overlaps(&their_tree.root) && their_tree.confirms(|b| a.overlaps(&b)))
        {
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
