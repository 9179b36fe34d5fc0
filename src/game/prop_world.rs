//! The game's side of props: setting their world up, and making props of its objects.

use std::sync::Arc;

use glam::Vec3;

use super::{
    Game,
    table::{Arguments, Outcome},
};
use crate::{
    bsl::Value,
    document::{
        EditStep,
        edit::{Edit, solid::Piece},
    },
    level::Level,
    props::world::{Handle, Material, PropWorld},
    sim::{BODY_LIMIT, BodyId, World},
};

impl Game {
    /// The props' world is set up when it is first needed, since that goes through all the level's quads.
    pub(super) fn prop_world_near(&mut self, place: Vec3) -> (&mut PropWorld, &Level, &mut World) {
        let props = self
            .props
            .get_or_insert_with(|| Box::new(PropWorld::new(&self.document, &self.world, place)));
        (props, &self.document, &mut self.world)
    }

    pub(super) fn prop_world(&mut self) -> (&mut PropWorld, &Level, &mut World) {
        self.prop_world_near(self.world.player().body.position)
    }

    /// An object that is in the world, by its script id or its name.
    pub(super) fn object_named(&self, name: &Value) -> Outcome<usize> {
        match self.body_named(name)? {
            BodyId::Object(index) => self.present_object(index).map(|_| index),
            other => Err(format!("{} is not an object", self.name(other))),
        }
    }

    pub(super) fn prop(&self, args: Arguments, index: usize) -> Outcome<Handle> {
        let object = self.object_named(args.value(index)?)?;
        let prop = self.props.as_ref().and_then(|props| props.prop(&self.world, object));
        prop.ok_or_else(|| {
            format!(
                "{} is not a prop; `prop_rigid` makes it one",
                self.document.objects[object].label()
            )
        })
    }

    /// `material` is asked for each place in `objects`.
    pub(super) fn make_props(
        &mut self,
        objects: &[usize],
        material: impl Fn(usize) -> Material,
    ) -> Outcome<Vec<Handle>> {
        let place =
            objects.first().map_or(Vec3::ZERO, |&first| self.world.objects[first].body.position);
        let (props, level, world) = self.prop_world_near(place);
        objects
            .iter()
            .enumerate()
            .map(|(place, &index)| props.make_rigid(level, world, index, material(place)))
            .collect()
    }

    /// For a cloth that has become an object, and so must not come back with a reload.
    pub(super) fn forget_cloth(&mut self, id: u16) {
        self.prop_world().0.remove_cloth(id);
        self.document.forget_setup(|call| {
            let subject = call.subject.as_ref().and_then(|subject| subject.number().ok());
            ["prop_cloth", "prop_pin"].contains(&call.command) && subject == Some(id.into())
        });
    }

    /// Adds entries to the level, as one edit, and returns their indices. They take the place of the
    /// like ones that a reset has left behind, or that an export has put in the level.
    pub(super) fn build(&mut self, pieces: Vec<Piece>) -> Outcome<Vec<usize>> {
        let is_in_the_way =
            |old: &Piece| pieces.iter().any(|new| (new.id, &new.name) == (old.id, &old.name));
        for index in self.document.take_back_spent_parts(is_in_the_way) {
            self.world.kill_object(index);
        }
        for piece in &pieces {
            if self.is_from_an_earlier_take(piece.id, &piece.name) {
                self.edit(&Arc::new(EditStep { edit: Edit::Remove(piece.id.into()), line: None }))?;
            }
        }
        let (first, count) = (self.document.objects.len(), pieces.len());
        let free = BODY_LIMIT - self.world.bodies_in_use.len();
        if count > free {
            return Err(format!(
                "it needs {count} of the game's {BODY_LIMIT} bodies, and {free} are free (WO-2)"
            ));
        }
        self.edit(&Arc::new(EditStep { edit: Edit::Build(pieces), line: None }))?;
        Ok((first..first + count).collect())
    }
}
