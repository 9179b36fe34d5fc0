//! Reading the level, its mods and its scripts again.

use std::sync::Arc;

use super::{Session, Timeline};
use crate::{
    format::FileError,
    game::{Change, message::Tone, table::Outcome},
};

/// Why the running level is left alone.
#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{0}")]
    NewSyntaxError(String),
}

impl Session {
    /// A bake that is running ends first, since it cannot be made again.
    pub(super) fn reload(&mut self) -> Outcome {
        if self.game.home().is_capturing() {
            if !std::mem::replace(&mut self.is_reload_due, true) {
                let text =
                    "the files are read again when the bake has ended; `sim_reset` abandons it";
                self.game.say(Tone::Note, text);
            }
            return Ok(());
        }
        self.is_reload_due = false;
        if self.game.is_current() {
            self.change(Change::Reload)?;
        } else {
            self.start_new_timeline()
                .map_err(|why| format!("{why}\nThe level goes on as it was."))?;
        }
        self.display.drop_trail();
        self.game.print("reloaded");
        Ok(())
    }

    pub(super) fn reload_if_due(&mut self) {
        if self.is_reload_due && !self.game.home().is_capturing() {
            self.run_at_once("sim_reload");
        }
    }

    /// If they have changed, the whole level starts afresh, as it does on a save.
    pub(super) fn reload_scripts(&mut self) -> Outcome {
        if !self.game.is_current() {
            self.reload()?;
        }
        self.change(Change::RestartScripts)
    }

    /// The past was played with files that are gone, so it can be neither rewound to nor replayed.
    fn start_new_timeline(&mut self) -> Result<(), Refusal> {
        let old = self.game.document().loaded().clone();
        let new = Arc::new(old.reopen()?);
        if let Some(error) = new.program.first_new_error(&old.program) {
            return Err(Refusal::NewSyntaxError(error.brief()));
        }
        let reloaded = self.game.reloaded(new.clone())?;
        self.timeline = Timeline::new(&reloaded.start);
        for change in reloaded.changes {
            self.timeline.note(change);
        }
        self.game.replace_with(reloaded.game);
        self.replay.bookmarks.clear();
        self.access.note_load(&new);
        self.watch_afresh();

        let old_notes = old.notes();
        for note in new.notes().into_iter().filter(|text| !old_notes.contains(text)) {
            self.game.say(Tone::Note, note);
        }
        let of_files = new.warnings().filter(|&text| old.warnings().all(|known| known != text));
        for warning in of_files.chain(&reloaded.warnings) {
            self.game.say(Tone::Warning, warning);
        }
        Ok(())
    }
}
