//! Commands that change the level's objects, and write the result out for the game.

use std::{path::PathBuf, sync::Arc};

use super::{Session, output::write_whole};
use crate::{
    check::objects::measure,
    format::source::xml::parse_flags,
    game::{
        describe::{number, object_traits, point},
        message::Tone,
        table::{Arguments, Outcome},
    },
    level::{
        Level,
        edit::{Edit, Field},
        export,
        mods::rotation_of,
        objects::{ObjectEntry, PhysicsType},
    },
    sim::fixes,
};

/// How far in front of the player a new object is put, in units, beyond its own size.
const SPAWN_DISTANCE: f32 = 30.0;

fn script_id(args: Arguments, index: usize) -> Outcome<u16> {
    u16::try_from(args.int(index)?)
        .ok()
        .filter(|&id| id != u16::MAX)
        .ok_or_else(|| "a script id is from 0 to 65534".into())
}

impl Session {
    pub(super) fn edit_object(&mut self, args: Arguments) -> Outcome {
        let id = script_id(args, 0)?;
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
        self.edit(&Edit::Remove(script_id(args, 0)?))
    }

    pub(super) fn spawn_object(&mut self, args: Arguments) -> Outcome {
        let id = args.optional(1, script_id)?.unwrap_or_else(|| self.game.level.free_script_id());
        let (given, player) = (args.optional(2, Arguments::vector)?, self.game.world.player());
        let position = given.unwrap_or(player.body.position + player.forward() * SPAWN_DISTANCE);
        self.edit(&Edit::Spawn {
            file: args.text(0)?.into(),
            id,
            position,
            lift: given.is_none(),
        })?;
        self.describe_object(id)
    }

    pub(super) fn fit_object(&mut self, args: Arguments) -> Outcome {
        let id = script_id(args, 0)?;
        self.edit(&Edit::Fit(id, args.optional(1, Arguments::float)?))?;
        self.describe_object(id)
    }

    pub(super) fn undo(&mut self) -> Outcome {
        let earlier = self.game.level.before_edit.clone().ok_or("there is no edit to undo")?;
        self.adopt(earlier);
        Ok(())
    }

    fn edit(&mut self, edit: &Edit) -> Outcome {
        let level = self.game.level.edited(edit)?;
        level.warnings.iter().for_each(|warning| self.game.say(Tone::Warning, warning));
        self.adopt(Arc::new(level));
        Ok(())
    }

    fn adopt(&mut self, level: Arc<Level>) {
        self.timeline.change(&mut self.game, &self.statement, move |game| game.adopt(&level));
        self.was_warned = false;
    }

    fn describe_object(&mut self, id: u16) -> Outcome {
        let level = self.game.level.clone();
        for index in crate::game::commands::objects_between(&level, id.into(), id.into())? {
            self.game.print(self.measurements(&level.objects[index]).join("; "));
        }
        Ok(())
    }

    /// An entry's name and place, then its radius and how it will sit.
    pub fn measurements(&self, entry: &ObjectEntry) -> [String; 3] {
        let fixes = self.game.world.fixes;
        let [hover, gap] = [measure::hover(entry, fixes), measure::wall_gap(entry, fixes)]
            .map(|gap| number((gap * 10.0).round() / 10.0));
        let radius = number(fixes::radius::of(entry, fixes));
        [
            format!("{} at {}", entry.label(), point(entry.position)),
            object_traits(entry),
            format!("radius {radius}, hover {hover}, wall gap {gap}"),
        ]
    }

    pub fn has_unexported_edits(&self) -> bool {
        !self.game.level.edits.is_empty() && self.game.level.edits != self.exported
    }

    /// Someone at a keyboard is asked first; a file is only told.
    pub(super) fn quit(&mut self) {
        let asks = self.is_attended
            && self.has_unexported_edits()
            && !std::mem::replace(&mut self.was_warned, true);
        if asks {
            self.game.say(Tone::Warning, "some edits are not exported; `sim_export \"FOLDER\"` keeps them, and quitting again discards them");
        }
        self.wants_quit = !asks;
    }

    pub(super) fn export(&mut self, args: Arguments) -> Outcome {
        let (folder, level) = (PathBuf::from(args.text(0)?), self.game.level.clone());
        let files = export::files(&level)?;
        // Nothing is written unless all of it may be.
        files.keys().try_for_each(|name| self.check_output(&folder.join(name)))?;
        files.iter().try_for_each(|(name, bytes)| write_whole(&folder.join(name), bytes))?;
        self.exported.clone_from(&level.edits);

        for mesh in level
            .objects
            .iter()
            .flat_map(|entry| &entry.meshes)
            .filter(|mesh| mesh.is_foreign && mesh.texture.is_stand_in())
        {
            self.game.say_once(Tone::Warning, format!("M3GM{} needs TXMP{}, which is not in the loaded files; `OniSplit -create:txmp` makes one", mesh.name, mesh.texture.name));
        }
        let packed = format!(
            "level{}_Final",
            self.loaded.setup.source.number().map_or("N".into(), |number| number.to_string())
        );
        let format =
            if level.archive.files().iter().any(|file| file.has_sep()) { "sep" } else { "nosep" };
        self.game.print(format!(
            "wrote {} to {}. To pack them:",
            Vec::from_iter(files.into_keys()).join(", "),
            folder.display()
        ));
        self.game.print(format!("  OniSplit -export {packed} {packed}.dat"));
        self.game.print(format!(
            "  OniSplit -import:{format} {packed} \"{}\" new/{packed}.dat",
            folder.display()
        ));
        Ok(())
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
