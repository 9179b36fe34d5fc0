//! The commands that act on a [`Game`]: Oni's own, under their own names, and our probes.

mod acting;
mod ai;
mod baking;
mod camera;
mod characters;
mod devices;
pub mod ids;
mod items;
mod machinery;
mod objects;
mod particles;
mod probes;
#[cfg(feature = "props")]
mod props;
mod script;
mod story;
#[cfg(test)]
mod tests;

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock},
};

pub use self::acting::{Awaited, never_plays};
use self::ids::flag;
pub use self::ids::{id_range, objects_between, objects_with};
use super::{
    Game,
    table::{Arguments, Command, Outcome},
};
use crate::{
    bsl::{Value, quoted, unknown_name},
    level::{animation::Animation, classes},
    sim::{BodyId, character::Character, object::Object},
};

type Table = &'static [Command<Game>];

pub const GROUPS: &[(&str, Table)] = &[
    ("Objects and the level", objects::COMMANDS),
    ("Characters", characters::COMMANDS),
    ("Animations and films", acting::COMMANDS),
    ("AIs", ai::COMMANDS),
    ("Weapons and powerups", items::COMMANDS),
    ("Doors and trigger volumes", machinery::COMMANDS),
    ("Consoles, lasers, turrets and glass", devices::COMMANDS),
    ("Particles", particles::COMMANDS),
    ("The camera", camera::COMMANDS),
    ("Printing, input and cutscenes", script::COMMANDS),
    ("Getting to the end", story::COMMANDS),
    ("Probes", probes::COMMANDS),
    #[cfg(feature = "props")]
    ("Props", props::bodies::COMMANDS),
    #[cfg(feature = "props")]
    ("Props: joints and ropes", props::joints::COMMANDS),
    #[cfg(feature = "props")]
    ("Props: cloth", props::cloth::COMMANDS),
    #[cfg(feature = "props")]
    ("Props: forces", props::areas::COMMANDS),
    ("Baking", baking::COMMANDS),
];

pub fn all() -> impl Iterator<Item = &'static Command<Game>> {
    GROUPS.iter().flat_map(|&(_, commands)| commands)
}

pub fn find(name: &str) -> Option<&'static Command<Game>> {
    static BY_NAME: LazyLock<BTreeMap<&str, &Command<Game>>> =
        LazyLock::new(|| all().map(|command| (command.name, command)).collect());
    BY_NAME.get(name).copied()
}

impl Game {
    /// WHO: a character's name or script id. Of several with one name, a living one comes first.
    pub fn who(&self, who: &Value) -> Outcome<usize> {
        let matches = |character: &Character| match who {
            Value::Text(name) => {
                character.name.eq_ignore_ascii_case(name)
                    || character.script_id.is_some_and(|id| id.to_string() == **name)
            }
            _ => character.script_id.map(f64::from) == who.number().ok(),
        };
        let everyone = self.world.present_characters();
        let found = everyone
            .clone()
            .filter(|(_, character)| matches(character))
            .min_by_key(|(_, character)| !character.is_alive());
        found.map(|(index, _)| index).ok_or_else(|| match who {
            Value::Text(name) if self.document.spawns.iter().any(|spawn| spawn.name == **name) => {
                format!("`{name}` is not in the world; `ai2_spawn` brings it in")
            }
            Value::Text(name) => {
                unknown_name("character", name, everyone.map(|(_, character)| &character.name))
            }
            _ => format!(
                "no character has script id {who}; the player's is 0, and others go by name"
            ),
        })
    }

    /// The reverse of [`Self::who`]: what a line of BSL calls a character.
    pub fn script_name(&self, index: usize) -> Outcome<String> {
        let Character { script_id, name, .. } = &self.world.characters[index];
        script_id.map_or_else(|| quoted(name), |id| Ok(id.to_string()))
    }

    /// The character that the first argument names.
    fn character(&mut self, arguments: Arguments) -> Outcome<&mut Character> {
        let index = self.who(arguments.value(0)?)?;
        Ok(&mut self.world.characters[index])
    }

    /// A character by its slot, or by name.
    fn indexed(&self, index: &Value) -> Outcome<usize> {
        let Ok(slot) = index.number() else { return self.who(index) };
        let found = self.world.present_characters().find(|&(index, _)| index as f64 == slot);
        found
            .map(|(index, _)| index)
            .ok_or_else(|| format!("no character has index {index}; `chr_who` lists them"))
    }

    pub(super) fn present_object(&self, index: usize) -> Outcome<&Object> {
        Some(&self.world.objects[index]).filter(|object| object.created).ok_or_else(|| {
            format!(
                "{} is not in the world; `obj_create` brings it in",
                self.document.objects[index].label()
            )
        })
    }

    /// An object's script id, a character's name or script id, or `player`.
    pub fn body_named(&self, name: &Value) -> Outcome<BodyId> {
        if let Ok(id) = name.number() {
            let object = self
                .document
                .objects
                .iter()
                .position(|entry| entry.script_id.map(f64::from) == Some(id));
            // 0 is the player's, although OniSplit also gives it to objects without an id.
            return match (object, self.who(name)) {
                (Some(index), _) if id != 0.0 => Ok(BodyId::Object(index)),
                (_, Ok(index)) => Ok(BodyId::Character(index)),
                _ => Err(format!("no object or character has script id {name}")),
            };
        }
        let text = name.to_string();
        self.who(name).map(BodyId::Character).or_else(|unknown| match text.as_str() {
            "player" => Ok(BodyId::Character(self.world.focus)),
            _ => self
                .document
                .objects
                .iter()
                .position(|entry| entry.name == text)
                .map(BodyId::Object)
                .ok_or(unknown),
        })
    }
}

/// By its name, or by its place among the `names`.
fn class_named<'a>(
    what: &str,
    class: &Value,
    names: impl ExactSizeIterator<Item = &'a String> + Clone,
) -> Outcome<usize> {
    let found = match class {
        Value::Int(number) => usize::try_from(*number).ok().filter(|&number| number < names.len()),
        _ => classes::find(names.clone(), &class.to_string()),
    };
    found.ok_or_else(|| unknown_name(what, &class.to_string(), names))
}

pub fn animation(game: &Game, name: &str) -> Outcome<Arc<Animation>> {
    let found = game.animation(name).cloned();
    found.ok_or_else(|| unknown_name("animation", name, game.document.animations.keys()))
}
