//! Commands that change the level's objects.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use strum::{VariantArray, VariantNames};

use super::{Session, recording::unquoted};
use crate::{
    document::{
        EditStep,
        edit::{Edit, Field, fit::Fit, solid::Shape},
        load::mods::{Import, rotation_of},
    },
    files::folder_of,
    format::source::xml::parse_flags,
    game::{
        Change,
        commands::objects_between,
        message::Tone,
        table::{Arguments, Outcome},
    },
    level::objects::{PhysicsType, RadiusRule},
};

/// How far in front of the player a new object is put, in units, beyond its own size.
const SPAWN_DISTANCE: f32 = 30.0;
/// In units.
const SMALLEST_SIDE: f32 = 0.05;

pub const FIELDS: &[&str] =
    &["type", "flags", "position", "rotation", "scale", "animation", "remove"];
pub const SHAPES: &[&str] = <Shape as VariantNames>::VARIANTS;

impl Session {
    pub(super) fn edit_object(&mut self, args: Arguments) -> Outcome {
        let id = args.script_id(0)?;
        if !args.has(1) {
            return self.describe_object(id);
        }
        let (name, values) = (FIELDS[args.choice(1, FIELDS)?], args.rest(2).0);
        let words = Vec::from_iter(values.iter().map(ToString::to_string)).join(" ");
        let (field, count) = match name {
            "type" => (Field::Type(PhysicsType::named(&words)?), 1),
            "flags" => (Field::Flags(parse_flags(&hex_as_decimal(&words))?), usize::MAX),
            "position" => (Field::Position(args.vector(2)?), 3),
            "rotation" => (Field::Rotation(rotation_of(args.vector(2)?)), 3),
            "scale" => (Field::Scale(args.positive(2)?), 1),
            "animation" => {
                let is_none = words.is_empty() || words.eq_ignore_ascii_case("none");
                (Field::Animation((!is_none).then_some(words)), 1)
            }
            _ => return self.edit(Edit::Remove(id)),
        };
        if values.len() > count {
            return Err(format!("`{name}` takes {count} values, not {}", values.len()));
        }
        self.edit(Edit::Set(id, field))?;
        self.warn_of_lost_radii(id);
        Ok(())
    }

    fn warn_of_lost_radii(&mut self, id: u16) {
        let level = self.game.level().clone();
        for entry in level.objects.iter().filter(|entry| entry.script_id == Some(id)) {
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

    pub(super) fn remove_object(&mut self, args: Arguments) -> Outcome {
        self.edit(Edit::Remove(args.script_id(0)?))
    }

    pub(super) fn spawn_object(&mut self, args: Arguments) -> Outcome {
        let id = args.optional(1, Arguments::script_id)?;
        let id = id.unwrap_or_else(|| self.game.level().free_script_id());
        let (given, player) = (args.optional(2, Arguments::vector)?, self.game.world().player());
        let position = given.unwrap_or(player.body.position + player.forward() * SPAWN_DISTANCE);
        self.game.level().check_id_is_free(id)?;
        let import = self.import(&self.mesh_path(&args.text(0)?))?;
        self.edit(Edit::Spawn { import, id, position, lift: given.is_none() || args.has(5) })?;
        self.describe_object(id)
    }

    /// From format 2 on, a recording's paths start at its own folder. Any other starts at the
    /// current folder, unless only the console file's folder has it.
    fn mesh_path(&self, given: &str) -> PathBuf {
        let files = self.files();
        let Some(folder) = self.origin.console_file().map(folder_of) else {
            return files.in_any_case(Path::new(given));
        };
        if self.replay.is_playing && self.replay.format >= Some(2) {
            return files.in_any_case(&folder.join(unquoted(given)));
        }
        let [here, beside] =
            [Path::new(given), &folder.join(given)].map(|at| files.in_any_case(at));
        if !files.exists(&here) && files.exists(&beside) { beside } else { here }
    }

    fn import(&mut self, file: &Path) -> Outcome<Arc<Import>> {
        let console_file = self.origin.console_file();
        let import = self.game.document().import(file).map_err(|error| match console_file {
            Some(_) => self.access.screen_error(error, console_file).to_string(),
            None => error.to_string(),
        })?;
        if let Some(console_file) = console_file {
            self.access.note_read(&import.read, console_file);
        }
        self.watch_also(&import.read);
        for warning in &import.warnings {
            self.game.say(Tone::Warning, warning);
        }
        Ok(import)
    }

    pub(super) fn add_shape(&mut self, args: Arguments) -> Outcome {
        let size = args.vector(5)?;
        if size.min_element() < SMALLEST_SIDE {
            return Err(format!("each side must be at least {SMALLEST_SIDE}"));
        }
        self.edit(Edit::Shape {
            shape: <Shape as VariantArray>::VARIANTS[args.choice(0, SHAPES)?],
            id: args.script_id(1)?,
            position: args.vector(2)?,
            size,
            texture: args.optional(8, Arguments::text)?,
        })
    }

    pub(super) fn fit_object(&mut self, args: Arguments) -> Outcome {
        let (id, rests) = (args.script_id(0)?, args.has(2));
        let fit = match args.optional(1, Arguments::float)? {
            Some(radius) if !rests => Fit::Radius(radius),
            radius => Fit::Resting(radius),
        };
        self.edit(Edit::Fit(id, fit, self.game.world().radius_rule()))?;
        self.describe_object(id)
    }

    fn edit(&mut self, edit: Edit) -> Outcome {
        if let Edit::Set(id, _) | Edit::Remove(id) | Edit::Fit(id, ..) = edit {
            objects_between(self.game.level(), id.into(), id.into())?;
        }
        let line = edit.import().is_none().then(|| self.origin.text().into());
        self.change(Change::Edit(Arc::new(EditStep { edit, line })))
    }

    fn describe_object(&mut self, id: u16) -> Outcome {
        for index in objects_between(self.game.level(), id.into(), id.into())? {
            self.game.print(self.game.measurements(index).join("; "));
        }
        Ok(())
    }
}

/// Flags are documented in hex, which BSL reads as text.
fn hex_as_decimal(words: &str) -> String {
    let decimal = |word: &str| {
        let bits = word.strip_prefix("0x").and_then(|hex| u32::from_str_radix(hex, 16).ok());
        bits.map_or(word.to_owned(), |bits| bits.to_string())
    };
    Vec::from_iter(words.split_whitespace().map(decimal)).join(" ")
}
