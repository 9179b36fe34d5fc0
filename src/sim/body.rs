//! Bodies, and the budget of 128 that everything with physics shares (WO-2).

use glam::Vec3;

use super::{Event, Limit, World};
use crate::collide::{Sphere, SphereTree};

/// WO-2.
pub const BODY_LIMIT: usize = 128;
/// The greatest speed that pushes can add up to, in units per tick. It is the width of the world,
/// so it only keeps absurd input finite.
pub const SPEED_LIMIT: f32 = 8192.0;

/// A body's owner, by its index in the world's list of that kind. Slots are reused, so what must last
/// beyond a tick is a [`BodyHandle`](super::BodyHandle).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BodyId {
    Character(usize),
    Object(usize),
    Item(usize),
}

impl BodyId {
    /// For a table with a list for each of the three kinds.
    #[inline]
    pub fn kind_and_slot(self) -> (usize, usize) {
        match self {
            Self::Character(index) => (0, index),
            Self::Object(index) => (1, index),
            Self::Item(index) => (2, index),
        }
    }
}

/// Whether it is one of the 128.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    Unwanted,
    Held,
    Refused,
}

/// Without a slot this is only a position: it neither moves nor collides.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub position: Vec3,
    /// Where the last tick began, for drawing between ticks.
    pub previous_position: Vec3,
    pub velocity: Vec3,
    pub(super) acceleration: Vec3,
    /// Relative to the position.
    pub shape: SphereTree,
    /// BO-1: types 2 and 4.
    pub moves_by_velocity: bool,
    pub has_gravity: bool,
    pub collides: bool,
    /// UN-17.
    pub left_world: bool,
    pub slot: Slot,
}

impl Body {
    pub fn new(position: Vec3, radius: f32) -> Self {
        Self {
            position,
            previous_position: position,
            velocity: Vec3::ZERO,
            acceleration: Vec3::ZERO,
            shape: SphereTree::single(Vec3::ZERO, radius),
            moves_by_velocity: true,
            has_gravity: true,
            collides: true,
            left_world: false,
            slot: Slot::Unwanted,
        }
    }

    pub fn tree(&self) -> SphereTree {
        self.shape.translated(self.position)
    }

    pub(super) fn sphere(&self) -> Sphere {
        Sphere { centre: self.centre(), radius: self.radius() }
    }

    pub fn centre(&self) -> Vec3 {
        self.position + self.shape.root.centre
    }

    pub fn radius(&self) -> f32 {
        self.shape.root.radius
    }

    pub fn is_solid(&self) -> bool {
        self.slot == Slot::Held && self.collides
    }
}

impl World {
    #[inline]
    pub fn body(&self, id: BodyId) -> &Body {
        match id {
            BodyId::Character(index) => &self.characters[index].body,
            BodyId::Object(index) => &self.objects[index].body,
            BodyId::Item(index) => &self.items[index].body,
        }
    }

    #[inline]
    pub(super) fn body_mut(&mut self, id: BodyId) -> &mut Body {
        match id {
            BodyId::Character(index) => &mut self.characters[index].body,
            BodyId::Object(index) => &mut self.objects[index].body,
            BodyId::Item(index) => &mut self.items[index].body,
        }
    }

    /// How many things are now without the body that they want.
    pub fn refused_bodies(&self) -> usize {
        let characters = self.characters.iter().map(|character| character.body.slot);
        let objects = self.objects.iter().map(|object| object.body.slot);
        let items = self.items.iter().map(|item| item.body.slot);
        characters.chain(objects).chain(items).filter(|&slot| slot == Slot::Refused).count()
    }

    pub(super) fn claim_body(&mut self, id: BodyId) {
        if self.bodies_in_use.len() == BODY_LIMIT {
            self.refuse_body(id, Limit::Bodies);
            return;
        }
        self.bodies_in_use.push(id);
        self.peak_bodies = self.peak_bodies.max(self.bodies_in_use.len());
        self.body_mut(id).slot = Slot::Held;
    }

    /// UN-5. Asking again while refused is not reported again.
    pub(super) fn refuse_body(&mut self, id: BodyId, limit: Limit) {
        if self.body(id).slot != Slot::Refused {
            self.body_mut(id).slot = Slot::Refused;
            self.events.push(Event::Refused { limit, who: Some(id) });
        }
    }

    pub(super) fn release_body(&mut self, id: BodyId) {
        if self.body(id).slot == Slot::Held {
            self.bodies_in_use.retain(|&held| held != id);
        }
        self.body_mut(id).slot = Slot::Unwanted;
    }

    /// OB-7, CH-7: felt on the next tick. Returns whether this body can be moved at all.
    pub fn push(&mut self, id: BodyId, push: Vec3) -> bool {
        if let BodyId::Character(index) = id {
            return self.knock_back(index, push);
        }
        let body = self.body_mut(id);
        let movable = body.moves_by_velocity && body.slot == Slot::Held;
        if movable {
            body.acceleration = (body.acceleration + push).clamp_length_max(SPEED_LIMIT);
        }
        movable
    }
}
