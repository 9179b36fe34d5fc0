//! Commands that change the level's objects.

use std::sync::Arc;

use strum::{VariantArray, VariantNames};

use super::Session;
use crate::{
    document::{
        edit::{
            Edit, Field,
            fit::Fit,
            solid::{Piece, Shape},
        },
        load::mods::rotation_of,
    },
    format::source::xml::parse_flags,
    game::{
        commands::objects_between,
        message::Tone,
        table::{Arguments, Outcome},
    },
    level::{Level, objects::PhysicsType},
};

/// How far in front of the player a new object is put, in units, beyond its own size.
const SPAWN_DISTANCE: f32 = 30.0;
/// In units.
const SMALLEST_SIDE: f32 = 0.05;
const SHAPE_NAMES: &[&str] = <Shape as VariantNames>::VARIANTS;

impl Session {
    pub(super) fn edit_object(&mut self, args: Arguments) -> Outcome {
        let id = args.script_id(0)?;
        if !args.has(1) {
            return self.describe_object(id);
        }
        let values = args.rest(2);
        let fields = ["type", "flags", "position", "rotation", "scale", "animation", "remove"];
        let (name, words) = (
            fields[args.choice(1, &fields)?],
            Vec::from_iter(values.0.iter().map(ToString::to_string)).join(" "),
        );
        let (field, count) = match name {
            "type" => (Field::Type(PhysicsType::named(&words)?), 1),
            "flags" => (Field::Flags(parse_flags(&hex_as_decimal(&words))?), usize::MAX),
            "position" => (Field::Position(args.vector(2)?), 3),
            "rotation" => (Field::Rotation(rotation_of(args.vector(2)?)), 3),
            "scale" => (Field::Scale(args.positive(2)?), 1),
            "animation" => (
                Field::Animation(
                    Some(words)
                        .filter(|name| !name.is_empty() && !name.eq_ignore_ascii_case("none")),
                ),
                1,
            ),
            _ => return self.edit(&Edit::Remove(id)),
        };
        if values.0.len() > count {
            return Err(format!("`{name}` takes {count} values, not {}", values.0.len()));
        }
        self.edit(&Edit::Set(id, field))
    }

    pub(super) fn remove_object(&mut self, args: Arguments) -> Outcome {
        self.edit(&Edit::Remove(args.script_id(0)?))
    }

    pub(super) fn spawn_object(&mut self, args: Arguments) -> Outcome {
        let id = args
            .optional(1, Arguments::script_id)?
            .unwrap_or_else(|| self.game.level().free_script_id());
        let (given, player) = (args.optional(2, Arguments::vector)?, self.game.world().player());
        let position = given.unwrap_or(player.body.position + player.forward() * SPAWN_DISTANCE);
        self.edit(&Edit::Spawn {
            file: args.text(0)?.into(),
            id,
            position,
            lift: given.is_none(),
        })?;
        self.describe_object(id)
    }

    pub(super) fn add_shape(&mut self, args: Arguments) -> Outcome {
        let (shape, size) =
            (<Shape as VariantArray>::VARIANTS[args.choice(0, SHAPE_NAMES)?], args.vector(5)?);
        if size.min_element() < SMALLEST_SIDE {
            return Err(format!("each side must be at least {SMALLEST_SIDE}"));
        }
        let piece = Piece::new(args.script_id(1)?, shape, shape.surface(size), args.vector(2)?);
        let texture = args.optional(8, Arguments::text)?;
        self.edit(&Edit::Build(vec![Piece { texture, is_pushable: true, ..piece }]))
    }

    pub(super) fn fit_object(&mut self, args: Arguments) -> Outcome {
        let id = args.script_id(0)?;
        let rests = args.optional(2, |args, index| args.choice(index, &["rest"]))?.is_some();
        let fit = match args.optional(1, Arguments::float)? {
            Some(radius) if !rests => Fit::Radius(radius),
            radius => Fit::Resting(radius),
        };
        self.edit(&Edit::Fit(id, fit, self.game.world().radius_rule()))?;
        self.describe_object(id)
    }

    pub(super) fn undo(&mut self) -> Outcome {
        let (_, earlier) = self.game.level().last_edit.clone().ok_or("there is no edit to undo")?;
        self.adopt(earlier);
        Ok(())
    }

    fn edit(&mut self, edit: &Edit) -> Outcome {
        if let &(Edit::Set(id, _) | Edit::Remove(id) | Edit::Fit(id, ..)) = edit {
            objects_between(self.game.level(), id.into(), id.into())?;
        }
        let level = self.game.edited(edit)?;
        level.warnings.iter().for_each(|warning| self.game.say(Tone::Warning, warning));
        self.log_new_inputs(&level);
        self.adopt(Arc::new(level));
        Ok(())
    }

    fn adopt(&mut self, level: Arc<Level>) {
        self.timeline.change(&mut self.game, &self.statement, move |game| game.adopt(&level));
        self.was_warned = false;
    }
}

/// Flags are documented in hex, which BSL reads as text.
fn hex_as_decimal(words: &str) -> String {
    let decimal = |word: &str| {
        word.strip_prefix("0x")
            .and_then(|hex| u32::from_str_radix(hex, 16).ok())
            .map_or(word.to_owned(), |bits| bits.to_string())
    };
    Vec::from_iter(words.split_whitespace().map(decimal)).join(" ")
}
