//! Naming a body across ticks.
//!
//! A new character or item takes the lowest free slot, since scripts see slots. So a [`BodyId`] is
//! good only until the next deletion, and whatever keeps one for longer holds a [`BodyHandle`].

use super::{BodyId, World};

/// One character, item or object, and never a later one in its slot. It means something only to
/// the world that gave it, and to that world's clones.
///
/// A character's handle ends when it is deleted, not when it dies or goes inactive. An item's ends
/// when it is picked up or removed. An object's never ends: it names the level's entry, whose slot
/// is never given to another, and so outlasts `obj_kill`, `obj_create` and edits. Whether the object
/// exists just now is [`Object::created`](super::object::Object::created).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BodyHandle {
    id: BodyId,
    generation: Generation,
}

impl BodyHandle {
    /// The slot that it had, which may be another's by now. It still tells what kind of body it was.
    pub fn slot(self) -> BodyId {
        self.id
    }
}

/// Tells apart those who have had the same slot. It is no part of the hash.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Generation(u32);

impl Generation {
    pub fn advance(&mut self) -> Self {
        self.0 = self.0.wrapping_add(1);
        *self
    }
}

impl World {
    /// For whoever is in this slot now. That of a vacant slot never resolves.
    pub fn handle(&self, id: BodyId) -> BodyHandle {
        BodyHandle { id, generation: self.generation_in(id).unwrap_or_default() }
    }

    /// `None` once it has gone, whether or not its slot has been filled again.
    pub fn resolve(&self, handle: BodyHandle) -> Option<BodyId> {
        (self.generation_in(handle.id) == Some(handle.generation)).then_some(handle.id)
    }

    /// As [`Self::resolve`], giving the slot of a character.
    pub fn resolve_character(&self, handle: BodyHandle) -> Option<usize> {
        match self.resolve(handle)? {
            BodyId::Character(index) => Some(index),
            BodyId::Object(_) | BodyId::Item(_) => None,
        }
    }

    /// `None` for a vacant slot.
    fn generation_in(&self, id: BodyId) -> Option<Generation> {
        match id {
            BodyId::Character(index) => {
                let character = self.characters.get(index)?;
                character.present.then_some(character.generation)
            }
            BodyId::Item(index) => {
                let item = self.items.get(index)?;
                item.present.then_some(item.generation)
            }
            BodyId::Object(index) => (index < self.objects.len()).then(Generation::default),
        }
    }
}

/// Puts `value` in the first vacant slot, or in a new one.
pub(super) fn fill_slot<T>(slots: &mut Vec<T>, value: T, vacant: impl Fn(&T) -> bool) -> usize {
    let index = slots.iter().position(vacant).unwrap_or(slots.len());
    match slots.get_mut(index) {
        Some(slot) => *slot = value,
        None => slots.push(value),
    }
    index
}
