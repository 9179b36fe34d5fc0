//! Reading the level, its mods and its scripts again.

use std::sync::Arc;

use super::{Session, Timeline, chore::Task};
use crate::{
    document::Loaded,
    files::tool::Progress,
    format::FileError,
    game::{Change, Game, Reloaded, message::Tone, table::Outcome},
};

/// Of OniSplit's new warnings. `sim_check` has them all.
const MOST_TOLD: usize = 8;

/// Why the running level is left alone.
#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{0}")]
    NewSyntaxError(String),
}

impl Session {
    /// A bake that is running ends first, since it cannot be made again. So does packing.
    pub(super) fn reload(&mut self) -> Outcome {
        if let Some(hindrance) = self.hindrance_to_reload() {
            if !std::mem::replace(&mut self.is_reload_due, true) {
                self.game.say(Tone::Note, format!("the files are read again when {hindrance}"));
            }
            return Ok(());
        }
        self.is_reload_due = false;
        if self.game.is_current() {
            self.change(Change::Reload)?;
            self.display.drop_marks();
            self.game.print("reloaded");
            return Ok(());
        }
        let old = self.game.document().loaded().clone();
        match old.recipe {
            Some(_) => self.do_chore(Task::Building, move |it| old.reopen(it), Self::take_up),
            None => self.take_up(old.reopen(&Progress::default())),
        }
    }

    /// As a reload, but of another source for the same level, such as one with a further mod.
    #[cfg(any(test, feature = "web"))]
    pub fn reload_from(&mut self, source: &crate::document::Source) -> Outcome {
        if let Some(hindrance) = self.hindrance_to_reload() {
            return Err(format!("try again when {hindrance}"));
        }
        self.take_up(Loaded::open(self.files(), source))
    }

    fn hindrance_to_reload(&self) -> Option<&'static str> {
        if self.game.home().is_capturing() {
            return Some("the bake has ended; `sim_reset` abandons it");
        }
        self.is_packing().then_some("the level has been packed")
    }

    pub(super) fn reload_if_due(&mut self) {
        if self.is_reload_due && self.hindrance_to_reload().is_none() {
            self.run_at_once("sim_reload");
        }
    }

    fn take_up(&mut self, new: Result<Loaded, FileError>) -> Outcome {
        // One may have begun during the build, which the cache now has.
        if self.hindrance_to_reload().is_some() {
            return self.reload();
        }
        let is_rebuilt =
            new.as_ref().is_ok_and(|it| it.is_rebuilt_since(self.game.document().loaded()));
        let started =
            new.map_err(Refusal::from).and_then(|new| self.start_new_timeline(new.into()));
        started.map_err(|why| format!("{why}\nThe level goes on as it was."))?;
        self.display.drop_marks();
        self.game.print(if is_rebuilt { "built and reloaded" } else { "reloaded" });
        Ok(())
    }

    /// If they have changed, the whole level starts afresh, as it does on a save.
    pub(super) fn reload_scripts(&mut self) -> Outcome {
        if !self.game.is_current() {
            self.reload()?;
        }
        self.change(Change::RestartScripts)
    }

    /// Starts the level afresh from the files as they were read, with the work of `old`.
    pub(super) fn restart_from(&mut self, old: &Game) -> Outcome {
        let reloaded = old.reloaded(old.document().loaded().clone());
        for warning in self.begin_with(reloaded.map_err(|error| error.to_string())?) {
            self.game.say(Tone::Warning, warning);
        }
        self.display.drop_marks();
        Ok(())
    }

    /// Returns what the user should hear of the edits.
    fn begin_with(&mut self, Reloaded { start, changes, game, warnings }: Reloaded) -> Vec<String> {
        self.timeline = Timeline::new(&start);
        changes.into_iter().for_each(|change| self.timeline.note(change));
        self.game.replace_with(game);
        self.replay.bookmarks.clear();
        warnings
    }

    /// The past was played with files that are gone, so it can be neither rewound to nor replayed.
    fn start_new_timeline(&mut self, new: Arc<Loaded>) -> Result<(), Refusal> {
        let old = self.game.document().loaded().clone();
        if let Some(error) = new.program.first_new_error(&old.program) {
            return Err(Refusal::NewSyntaxError(error.brief()));
        }
        let reloaded = self.game.reloaded(new.clone())?;
        if self.replay.is_playing {
            self.game.say(
                Tone::Note,
                "a file has been saved, so the recording cannot go on; open it again",
            );
            self.stop_queue();
        }
        let warnings = self.begin_with(reloaded);
        self.is_behind_a_save = false;
        self.access.note_load(&new);
        self.watch_afresh();

        let old_notes = old.notes();
        for note in new.notes().into_iter().filter(|text| !old_notes.contains(text)) {
            self.game.say(Tone::Note, note);
        }
        let of_files = new.warnings().filter(|&text| old.warnings().all(|known| known != text));
        for warning in of_files.chain(&warnings) {
            self.game.say(Tone::Warning, warning);
        }
        let of_build = |loaded: &Loaded| {
            Vec::from_iter(loaded.level.build_warnings.iter().map(|it| it.to_string()))
        };
        let known = of_build(&old);
        for warning in of_build(&new).into_iter().filter(|it| !known.contains(it)).take(MOST_TOLD) {
            self.game.say(Tone::Warning, warning);
        }
        Ok(())
    }
}
