//! Writing out for the game all that was edited or baked, and warning before any of it is lost.

use std::{path::Path, sync::Arc};

use super::{Session, output::ExportFolder, packing};
use crate::{
    bsl::Reply,
    document::{
        edit::Edit,
        export::{Export, xml::animation_xml},
    },
    format::text::listed,
    game::{
        Game,
        message::Tone,
        table::{Arguments, Outcome, when},
    },
    level::{Level, animation::Animation, objects::ObjectEntry},
};

/// All that a session has made.
#[derive(Default)]
pub struct Work {
    edits: Vec<Edit>,
    takes: Vec<Arc<Animation>>,
}

impl Work {
    pub fn of(game: &Game) -> Self {
        let takes = game.bakes().takes.iter().map(|take| take.animation.clone()).collect();
        Self { edits: game.level().edits().into_iter().cloned().collect(), takes }
    }

    fn holds(&self, other: &Self) -> bool {
        (other.edits.is_empty() || other.edits == self.edits)
            && other.takes.iter().all(|take| self.takes.iter().any(|own| Arc::ptr_eq(own, take)))
    }
}

impl Session {
    pub fn has_unexported_edits(&self) -> bool {
        !self.exported.holds(&Work::of(&self.game))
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

    pub(super) fn export(&mut self, args: Arguments) -> Outcome<Reply> {
        let folder = args.text(0)?;
        let drops_displaced =
            args.optional(1, |args, index| args.choice(index, &["drop"]))?.is_some();
        let is_baking = self.game.bakes().is_running();
        if is_baking {
            self.game.say_once(Tone::Note, "`sim_export` waits for the bake to end".into());
        }
        when(!is_baking, || self.write_export(Path::new(&folder), drops_displaced))
    }

    /// With its bakes, its cloth, and the objects that nobody has asked to lose.
    fn level_to_export(&self, drops_displaced: bool) -> Outcome<Arc<Level>> {
        let mut level = self.game.bakes().applied_to(self.game.level())?;
        for cloth in self.game.cloths() {
            level = Arc::new(level.edited(&Edit::Build(vec![cloth.with_free_id(&level)]))?);
        }
        let Level { objects, displaced, .. } = Arc::make_mut(&mut level);
        if drops_displaced {
            displaced.clear();
        }
        objects.extend_from_slice(displaced);
        Ok(level)
    }

    fn write_export(&mut self, folder: &Path, drops_displaced: bool) -> Outcome {
        let level = self.level_to_export(drops_displaced)?;
        let mut export = Export::of(&level)?;
        for animation in self.game.bakes().takes.iter().map(|take| &take.animation) {
            let name = format!("OBAN{}.xml", animation.name);
            export.files.insert(name, animation_xml(animation).into_bytes());
        }
        let plan = ExportFolder::plan(folder, &export.files, &self.guard(self.trust))?;
        plan.write().map_err(|error| {
            format!("cannot write {}: {error}; it is left as it was", folder.display())
        })?;
        self.exported = Work::of(&self.game);

        self.remark_on(&level, &export, &plan.strangers(&export.files));
        let names = Vec::from_iter(export.files.keys().map(String::as_str)).join(", ");
        self.game.print(format!("wrote {names} to {}. To pack them:", folder.display()));
        self.print_next_steps(folder);
        Ok(())
    }

    /// Where the export, or the level packed from it, differs from what is being played.
    fn remark_on(&mut self, level: &Level, export: &Export, strangers: &[String]) {
        let renamed = export.renamed.iter().map(|(old, new)| format!("{old} is {new}"));
        let remarks = [
            (
                Tone::Note,
                listed(level.displaced.iter().map(ObjectEntry::label)),
                "the export keeps the objects that the physics file lacks, unless `drop` follows the folder",
            ),
            (
                Tone::Note,
                listed(renamed),
                "names that OniSplit cannot pack, or that two things share, are changed",
            ),
            (
                Tone::Warning,
                listed(&export.lacking),
                "the export needs files that were not found; put each beside its mesh, or in a mod, as an .oni or an image",
            ),
            (
                Tone::Warning,
                listed(strangers),
                "the folder holds other files, which OniSplit will pack too",
            ),
        ];
        for (tone, names, remark) in remarks.into_iter().filter(|(_, names, _)| !names.is_empty()) {
            self.game.say(tone, format!("{remark}: {names}"));
        }
    }

    fn print_next_steps(&mut self, folder: &Path) {
        for command in packing::commands(&self.loaded.setup.source, self.game.level(), folder) {
            self.game.print(format!("  {command}"));
        }
        let script = self.game.bakes().script();
        if !script.is_empty() {
            self.game.print("To play what was baked, from the level's script:");
            script.into_iter().for_each(|line| self.game.print(format!("  {line}")));
        }
    }
}
