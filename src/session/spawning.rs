//! Adding objects: from meshes, as shapes and as copies, each clear of the others.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use glam::Vec3;
use strum::{VariantArray, VariantNames};

use super::{Session, recording::unquoted};
use crate::{
    document::{
        edit::{Edit, solid::Shape},
        load::mods::Import,
        proving_ground::{self, FIRST_ID, YARD},
    },
    files::folder_of,
    game::{
        commands::objects_between,
        message::Tone,
        table::{Arguments, Outcome},
    },
    level::{Level, objects::RadiusRule},
};

/// How far in front of the player a new object is put, in units.
const SPAWN_DISTANCE: f32 = 30.0;
/// Between a new object and its neighbour, in units.
const SPARE: f32 = 2.0;
/// In units.
const SMALLEST_SIDE: f32 = 0.05;

pub const SHAPES: &[&str] = <Shape as VariantNames>::VARIANTS;

impl Session {
    /// Lays meshes out on the proving ground, with their shapes and gaps showing.
    pub fn lay_out(&mut self, meshes: &[Arc<Import>]) -> Outcome {
        let first = self.game.level().free_script_id().max(FIRST_ID);
        let places =
            proving_ground::places_for(&Vec::from_iter(meshes.iter().map(|it| it.reach())));
        for ((id, import), &position) in (first..=u16::MAX).zip(meshes).zip(&places) {
            self.edit(Edit::Spawn { import: import.clone(), id, position, lift: true })?;
        }
        let outside = places.iter().filter(|place| place.z > YARD.max.z).count();
        if outside > 0 {
            let text = format!(
                "the proving ground has no room for the last {outside} meshes; check their scale"
            );
            self.game.say(Tone::Warning, text);
        }
        self.run_at_once("ob_show_debug = 1; sim_show_gaps = 1; cm_canter_unarmed = 20");
        match meshes {
            [_] => self.describe(&first.into()),
            _ => {
                self.game.say(
                    Tone::Note,
                    format!("{} meshes are laid out; `sim_objects` lists them", meshes.len()),
                );
                Ok(())
            }
        }
    }

    pub(super) fn spawn_object(&mut self, args: Arguments) -> Outcome {
        let id = self.new_id(args, 1)?;
        let import = self.import(&self.mesh_path(&args.text(0)?))?;
        let (given, player) = (args.optional(2, Arguments::vector)?, self.game.world().player());
        let (ahead, aside) = (player.forward(), player.forward().cross(Vec3::Y));
        let in_front = player.body.position + ahead * SPAWN_DISTANCE;
        // A recording's own lines always give the place, but one from 0.1.0 may not.
        let position = match given {
            Some(given) => given,
            None if self.replay.is_playing => in_front,
            None => clear_place(self.game.level(), in_front, aside, import.reach()),
        };
        self.edit(Edit::Spawn { import, id, position, lift: given.is_none() || args.has(5) })?;
        self.describe(&id.into())
    }

    pub(super) fn duplicate_object(&mut self, args: Arguments) -> Outcome {
        let (level, of) = (self.game.level(), args.script_id(0)?);
        let original = &level.objects[objects_between(level, of.into(), of.into())?[0]];
        let beside =
            || clear_place(level, original.position, Vec3::NEG_X, original.reach(RadiusRule::ONI));
        let position = args.optional(2, Arguments::vector)?.unwrap_or_else(beside);
        let id = self.new_id(args, 1)?;
        self.edit(Edit::Duplicate { of, id, position })?;
        self.describe(&id.into())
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

    fn new_id(&self, args: Arguments, index: usize) -> Outcome<u16> {
        let level = self.game.level();
        let id =
            args.optional(index, Arguments::script_id)?.unwrap_or_else(|| level.free_script_id());
        level.check_id_is_free(id).map(|()| id)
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
}

/// The first place from `start` along `way` where something of this reach is clear of every entry.
fn clear_place(level: &Level, start: Vec3, way: Vec3, reach: f32) -> Vec3 {
    let objects = level.objects.iter().filter(|entry| entry.is_object());
    let in_the_way = objects.filter_map(|entry| {
        let (offset, room) = (entry.position - start, entry.reach(RadiusRule::ONI) + reach + SPARE);
        let along = offset.dot(way);
        // A new one starts above the floor, and falls.
        let is_in_lane =
            (offset - way * along).with_y(0.0).length() < room && offset.y.abs() < 2.0 * room;
        is_in_lane.then_some((along - room, along + room))
    });
    let mut spans = Vec::from_iter(in_the_way);
    spans.sort_by(|a, b| a.0.total_cmp(&b.0));
    let past = |at: f32, (from, to): (f32, f32)| if from < at && at < to { to.ceil() } else { at };
    start + way * spans.into_iter().fold(0.0, past)
}
