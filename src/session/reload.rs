//! Reading the level, its mods and its scripts again when one of them is saved.

use std::{path::PathBuf, sync::Arc, time::SystemTime};

use super::{Session, setup::Loaded};
use crate::{
    document::{edit::EditError, load::files_under},
    game::{message::Tone, table::Outcome},
};

/// Each file with its length and the time when it was last written, if it exists.
type Stamps = Vec<(PathBuf, Option<(u64, SystemTime)>)>;

#[derive(Default)]
pub struct Watch {
    loaded: Stamps,
    last_seen: Stamps,
}

impl Session {
    fn stamps(&self) -> Stamps {
        let setup = &self.loaded.setup;
        let folders =
            setup.source.level.iter().chain(&setup.source.mods).filter(|path| path.is_dir());
        let listed = folders.flat_map(|folder| {
            files_under(folder, &["oni", "xml", "dae", "obj"]).unwrap_or_default()
        });
        let scripts = setup.script_files(&self.game.level().name).unwrap_or_default();
        let mut files: Vec<PathBuf> =
            self.game.level().input_files().chain(listed).chain(scripts).collect();
        files.sort();
        files.dedup();
        let stamp = |file: &PathBuf| {
            file.metadata().and_then(|about| Ok((about.len(), about.modified()?))).ok()
        };
        files.into_iter().map(|file| (file.clone(), stamp(&file))).collect()
    }

    /// Takes the files as they are now to be those that are loaded.
    pub fn start_watching(&mut self) {
        let stamps = self.stamps();
        self.watch = Watch { loaded: stamps.clone(), last_seen: stamps };
    }

    /// Reloads once a change has held still from one call to the next, so that a file is not read
    /// while it is being written.
    pub fn reload_if_saved(&mut self) {
        let stamps = self.stamps();
        let has_settled = std::mem::replace(&mut self.watch.last_seen, stamps.clone()) == stamps;
        // A file that an edit has only just brought in is not a change.
        let is_new = |(file, stamp): &(PathBuf, _)| match self
            .watch
            .loaded
            .binary_search_by(|(known, _)| known.cmp(file))
        {
            Ok(index) => self.watch.loaded[index].1 != *stamp,
            Err(_) => !self.game.level().other_inputs.contains_key(file),
        };
        let is_gone = |(file, stamp): &(PathBuf, Option<_>)| stamp.is_some() && !file.exists();
        if !stamps.iter().any(is_new) && !self.watch.loaded.iter().any(is_gone) {
            self.watch.loaded = stamps;
        } else if has_settled {
            self.watch.loaded = stamps;
            self.type_line("sim_reload");
        }
    }

    /// A file that cannot be read, or a new syntax error, leaves the running world alone.
    pub(super) fn reload(&mut self) -> Outcome {
        let kept = |problem: String| format!("{problem}\nThe level goes on as it was.");
        let loaded = self.loaded.setup.clone().load().map_err(|error| kept(error.to_string()))?;
        let old_errors = &self.game.scripts().program.errors;
        if let Some(error) = loaded
            .program
            .errors
            .iter()
            .find(|error| old_errors.iter().all(|old| old.message != error.message))
        {
            return Err(kept(error.brief()));
        }
        let mut remarks: Vec<String> = loaded
            .level
            .warnings
            .iter()
            .filter(|warning| !self.loaded.level.warnings.contains(warning))
            .cloned()
            .collect();
        let mut level = loaded.level.clone();
        for edit in self.game.level().clone().edits() {
            match level.edited(edit) {
                Ok(edited) => level = Arc::new(edited),
                Err(EditError::File(error)) => return Err(kept(error.to_string())),
                Err(EditError::Refused(cause)) => {
                    remarks.push(format!("an edit no longer applies, and is dropped: {cause}"))
                }
            }
        }
        let program = loaded.program.clone();
        self.loaded = Loaded { bindings: self.loaded.bindings.clone(), ..loaded };
        self.timeline.change(&mut self.game, "sim_reload", move |game| {
            game.reload(level.clone(), program.clone())
        });
        self.trail = None;
        remarks.into_iter().for_each(|remark| self.game.say(Tone::Warning, remark));
        self.game.print("reloaded");
        Ok(())
    }
}
