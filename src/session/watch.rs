//! Reloading when an input is saved.

use std::{
    collections::{BTreeMap, BTreeSet},
    ffi::OsString,
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use super::Session;
use crate::{
    document::{
        Document,
        inputs::{InputKind, Versions},
    },
    files::{Depth, Files, Watcher, folder_of},
    game::message::Tone,
};

/// A file is not read until it has been left alone for this long, as it may be half written.
const SETTLING_TIME: Duration = Duration::from_millis(200);

pub struct Watch {
    files: Files,
    watcher: Box<dyn Watcher>,
    folders: BTreeMap<PathBuf, Depth>,
    /// Of the inputs, which need not have a usual extension.
    names: BTreeSet<OsString>,
    /// `None` if no change is waiting to be looked into.
    quiet_for: Option<Duration>,
}

impl Watch {
    /// It starts with a change waiting, since there may have been one after the files were read.
    fn new(document: &Document) -> io::Result<Self> {
        let loaded = document.loaded();
        let mut watch = Self {
            files: loaded.files.clone(),
            watcher: loaded.files.watcher()?,
            folders: BTreeMap::new(),
            names: BTreeSet::new(),
            quiet_for: Some(Duration::ZERO),
        };
        for folder in loaded.folders() {
            watch.add_folder(folder, Depth::Descendants)?;
            // The folder may be replaced whole.
            watch.add_folder(&folder_of(folder), Depth::Children)?;
        }
        for folder in loaded.recipe.iter().flat_map(|recipe| recipe.nearby_folders()) {
            watch.add_folder(folder, Depth::Children)?;
        }
        for read in document.versions() {
            watch.add_files(read)?;
        }
        Ok(watch)
    }

    fn add_files(&mut self, read: &Versions) -> io::Result<()> {
        let mut folders = BTreeSet::new();
        for path in read.paths() {
            // A link is saved at its far end.
            let target = self.files.resolve(path).unwrap_or_else(|_| path.clone());
            for path in [path, &target] {
                self.names.extend(path.file_name().map(OsString::from));
                folders.insert(folder_of(path));
            }
        }
        folders.iter().try_for_each(|folder| self.add_folder(folder, Depth::Children))
    }

    fn add_folder(&mut self, folder: &Path, depth: Depth) -> io::Result<()> {
        let Ok(folder) = self.files.resolve(folder) else { return Ok(()) };
        let is_covered = self.folders.get(&folder).is_some_and(|&known| known >= depth)
            || folder.ancestors().any(|above| self.folders.get(above) == Some(&Depth::Descendants));
        if !is_covered && self.files.is_folder(&folder) {
            self.watcher.watch(&folder, depth)?;
            self.folders.insert(folder, depth);
        }
        Ok(())
    }

    /// Returns whether a change is waiting, and has been left alone for `settling_time`.
    fn has_settled(&mut self, elapsed: Duration, settling_time: Duration) -> bool {
        let matters = |path: &Path| {
            let name = path.file_name().unwrap_or_default();
            let is_hidden = name.as_encoded_bytes().starts_with(b".");
            let may_be_input = InputKind::of(path).is_some() || !self.files.is_file(path);
            self.names.contains(name) || (may_be_input && !is_hidden)
        };
        if self.watcher.take_changes(&matters) {
            self.quiet_for = Some(Duration::ZERO);
        } else if let Some(quiet_for) = &mut self.quiet_for {
            *quiet_for += elapsed;
        }
        self.quiet_for.take_if(|quiet_for| *quiet_for >= settling_time).is_some()
    }
}

impl Session {
    pub fn start_watching(&mut self) {
        match Watch::new(self.game.home().document()) {
            Ok(watch) => self.watch = Some(watch),
            Err(error) => self.warn_of_watch(&error),
        }
        if let Some(read) = self.scene_file.as_ref().map(|file| file.read.clone()) {
            self.watch_also(&read);
        }
    }

    /// For a front end that runs in real time, to call on every frame.
    pub fn reload_once_settled(&mut self, elapsed: Duration) {
        if self.watch.as_mut().is_some_and(|watch| watch.has_settled(elapsed, SETTLING_TIME)) {
            self.reload_if_changed();
        }
        self.finish_chore_if_done();
        self.reload_if_due();
    }

    /// Before a line that has been waited for, so that it meets whatever was saved before it came.
    pub fn catch_up_with_saves(&mut self) {
        if let Some(watch) = &mut self.watch {
            watch.watcher.catch_up();
        }
    }

    /// For a front end in which nothing happens between lines, to call before each.
    pub fn reload_if_saved(&mut self) {
        if self
            .watch
            .as_mut()
            .is_some_and(|watch| watch.has_settled(Duration::ZERO, Duration::ZERO))
        {
            self.reload_if_changed();
        }
    }

    fn reload_if_changed(&mut self) {
        if self.is_scene_file_saved()
            && let Err(cause) = self.run_scene_file_again()
        {
            self.game.say(Tone::Failure, format!("error: {cause}"));
        }
        if !self.game.is_current() {
            // Nobody asked for it, so its failure ends no lines. A later save may mend it.
            let failed = self.tally.lines_failed;
            self.run_at_once("sim_reload");
            self.is_behind_a_save =
                std::mem::replace(&mut self.tally.lines_failed, failed) > failed;
        }
    }

    /// For after a reload, when other files may be inputs and folders may have been replaced.
    pub(super) fn watch_afresh(&mut self) {
        if self.watch.is_some() {
            self.start_watching();
        }
    }

    pub(super) fn watch_also(&mut self, read: &Versions) {
        if let Some(Err(error)) = self.watch.as_mut().map(|watch| watch.add_files(read)) {
            self.warn_of_watch(&error);
        }
    }

    fn warn_of_watch(&mut self, error: &io::Error) {
        let text = format!("saves will not be noticed, so type `sim_reload` after one: {error}");
        self.game.say_once(Tone::Warning, text);
    }
}
