//! Commands that change the level's objects, and take that back.

use std::sync::Arc;

use super::Session;
use crate::{
    bsl::Value,
    document::{
        EditStep,
        edit::{Edit, Field, Ids, fit::Fit},
    },
    format::{source::xml::parse_flags, text::listed},
    game::{
        Change, Game,
        commands::objects_with,
        message::Tone,
        table::{Arguments, Outcome},
    },
    level::objects::{PhysicsType, RadiusRule},
};

pub const FIELDS: &[&str] =
    &["type", "flags", "position", "move", "ground", "rotation", "scale", "animation", "remove"];
/// A radius of over this many times an object's reach was hardly meant.
const ABSURD_RADIUS: f32 = 3.0;

impl Session {
    pub(super) fn edit_object(&mut self, args: Arguments) -> Outcome {
        let ids = args.ids(0, self.game.level())?;
        if !args.has(1) {
            return self.describe(&ids);
        }
        let (name, values) = (FIELDS[args.choice(1, FIELDS)?], args.rest(2).0);
        let words = Vec::from_iter(values.iter().map(ToString::to_string)).join(" ");
        let (field, count) = match name {
            "type" => (Field::Type(PhysicsType::named(&words)?), 1),
            "flags" => (Field::Flags(parse_flags(&hex_as_decimal(&words))?), usize::MAX),
            "position" if ids.only().is_none() => {
                return Err(
                    "one `position` would put them inside each other; `move` shifts them all"
                        .into(),
                );
            }
            "position" => (Field::Position(args.vector(2)?), 3),
            "move" => (Field::Move(args.vector(2)?), 3),
            "ground" => (Field::Ground, 0),
            "rotation" => (Field::Rotation(args.vector(2)?), 3),
            "scale" => (Field::Scale(args.positive(2)?), 1),
            "animation" => {
                let is_none = words.is_empty() || words.eq_ignore_ascii_case("none");
                (Field::Animation((!is_none).then_some(words)), 1)
            }
            _ => return self.edit(Edit::Remove(ids)),
        };
        if values.len() > count {
            return Err(format!("`{name}` takes {count} values, not {}", values.len()));
        }
        self.edit(Edit::Set(ids.clone(), field))?;
        self.warn_of_lost_radii(&ids);
        Ok(())
    }

    fn warn_of_lost_radii(&mut self, ids: &Ids) {
        let level = self.game.level().clone();
        for index in objects_with(&level, ids).unwrap_or_default() {
            let entry = &level.objects[index];
            let radius = entry.radius(RadiusRule::ONI);
            if let Some(chosen) = entry.chosen_radius().filter(|&chosen| chosen != radius) {
                let text = format!(
                    "this near the world's origin, {} has a radius of {radius} instead of its fitted {chosen} (OB-4)",
                    entry.label()
                );
                self.game.say(Tone::Warning, text);
            }
        }
    }

    pub(super) fn remove_objects(&mut self, args: Arguments) -> Outcome {
        self.edit(Edit::Remove(args.ids(0, self.game.level())?))
    }

    pub(super) fn fit_objects(&mut self, args: Arguments) -> Outcome {
        let (ids, rests) = (args.ids(0, self.game.level())?, args.has(2));
        if let [Value::Int(first), Value::Int(last)] = *args.0 {
            self.refuse_range_as_radius(&ids, first, last)?;
        }
        let fit = match args.optional(1, Arguments::float)? {
            Some(radius) if !rests => Fit::Radius(radius),
            radius => Fit::Resting(radius),
        };
        self.edit(Edit::Fit(ids.clone(), fit, self.game.world().radius_rule()))?;
        self.describe(&ids)
    }

    /// The game's own commands take a range as two numbers, so habit writes one here too.
    fn refuse_range_as_radius(&self, ids: &Ids, first: i32, last: i32) -> Outcome {
        let level = self.game.level();
        let reach = level.objects[objects_with(level, ids)?[0]].reach(RadiusRule::ONI);
        let is_an_id =
            level.objects.iter().any(|entry| entry.script_id.map(i32::from) == Some(last));
        if first < last
            && is_an_id
            && last as f32 > ABSURD_RADIUS * reach
            && !self.replay.is_playing
        {
            return Err(format!(
                "{last} is another object's id, and huge for a radius; write `sim_fit {first}-{last}` for the range, or `{last}.0` for that radius"
            ));
        }
        Ok(())
    }

    pub(super) fn edit(&mut self, edit: Edit) -> Outcome {
        let line = match &edit {
            Edit::Set(ids, _) | Edit::Remove(ids) | Edit::Fit(ids, ..) => {
                objects_with(self.game.level(), ids)?;
                // What a range or `all` stands for can change at a reload.
                Some(if self.origin.names_one_id() {
                    self.origin.text().into()
                } else {
                    edit.line()?.into()
                })
            }
            Edit::Spawn { .. } => None,
            Edit::Duplicate { .. } => Some(edit.line()?.into()),
            Edit::Shape { .. } | Edit::Build(_) => Some(self.origin.text().into()),
        };
        if let Edit::Shape { shape, id, .. } = edit
            && self.game.is_from_an_earlier_take(id, &shape.to_string())
        {
            let edit = Edit::Remove(id.into());
            let line = Some(edit.line()?.into());
            self.change(Change::Edit(Arc::new(EditStep { edit, line })))?;
        }
        self.change(Change::Edit(Arc::new(EditStep { edit, line })))
    }

    /// As its line would, but without printing the figures.
    pub fn make_edit(&mut self, edit: Edit) -> Outcome {
        let line = Some(edit.line()?.into());
        self.change(Change::Edit(Arc::new(EditStep { edit, line })))
    }

    pub(super) fn undo(&mut self) -> Outcome {
        let before = edits_made(&self.game);
        self.change(Change::Undo)?;
        self.tell_of_edits_taken_back(&before, &edits_made(&self.game));
        Ok(())
    }

    /// Both are as [`edits_made`] gives them.
    pub(super) fn tell_of_edits_taken_back(&mut self, before: &[String], after: &[String]) {
        let kept = before.iter().zip(after).take_while(|(old, new)| old == new).count();
        if kept < before.len() && !self.replay.is_playing {
            self.game.say(
                Tone::Note,
                format!(
                    "took back {}",
                    listed(before[kept..].iter().map(|line| format!("`{line}`")))
                ),
            );
        }
    }

    pub(super) fn describe(&mut self, ids: &Ids) -> Outcome {
        for line in self.game.list_of_objects(&objects_with(self.game.level(), ids)?) {
            self.game.print(line);
        }
        Ok(())
    }
}

/// Their lines, oldest first.
pub(super) fn edits_made(game: &Game) -> Vec<String> {
    game.document().steps().iter().filter(|step| step.is_made()).map(|step| step.line()).collect()
}

/// Flags are documented in hex, which BSL reads as text.
fn hex_as_decimal(words: &str) -> String {
    let decimal = |word: &str| {
        let bits = word.strip_prefix("0x").and_then(|hex| u32::from_str_radix(hex, 16).ok());
        bits.map_or(word.to_owned(), |bits| bits.to_string())
    };
    Vec::from_iter(words.split_whitespace().map(decimal)).join(" ")
}
