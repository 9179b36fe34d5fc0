//! Running a console file afresh when it is saved, so that a scene can be changed and taken again.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{Session, Tally};
use crate::{
    document::{Step, edit::Edit, inputs::Versions},
    format::text::LARGE_TEXT,
    game::{Game, table::Outcome},
};

pub struct SceneFile {
    path: PathBuf,
    pub read: Versions,
    /// The steps and the bakes that its lines have made, as opposed to the user's own.
    steps: BTreeSet<String>,
    takes: BTreeSet<String>,
}

impl SceneFile {
    pub fn new(game: &Game, path: &Path) -> Self {
        let mut read = Versions::default();
        read.note(&game.document().loaded().files, path);
        Self { path: path.to_owned(), read, steps: BTreeSet::new(), takes: BTreeSet::new() }
    }

    /// After one of its statements, before which this was the last step.
    pub fn note(&mut self, game: &Game, last_before: Option<Arc<Step>>) {
        let steps = game.document().steps();
        let place = |old: &Arc<Step>| steps.iter().rposition(|step| Arc::ptr_eq(old, step));
        // If it has gone, the statement was a reset, an undo or the like, or a rope in the place of one.
        let first_new = match last_before.as_ref().map(place) {
            None => 0,
            Some(Some(last)) => last + 1,
            Some(None) => {
                steps.len() - usize::from(steps.last().is_some_and(|it| it.is_of_a_call()))
            }
        };
        self.steps.extend(steps[first_new..].iter().map(|step| mark(step)));
        self.takes.extend(game.bakes().titles_running().cloned());
    }
}

/// It outlasts a reset and a reload.
fn mark(step: &Step) -> String {
    match step.edit() {
        Some(Edit::Build(pieces)) => pieces.iter().map(|piece| format!("{} ", piece.id)).collect(),
        _ => step.line(),
    }
}

impl Session {
    /// A recording is not edited, and begins with more than a file can ask for twice.
    pub(super) fn is_scene_file_saved(&self) -> bool {
        let is_saved = |file: &SceneFile| !file.read.are_current(self.files());
        !self.is_of_a_recording() && self.scene_file.as_ref().is_some_and(is_saved)
    }

    /// What the file made is made anew, and what the user has added is kept.
    pub(super) fn run_scene_file_again(&mut self) -> Outcome {
        let (files, Some(file)) = (self.files().clone(), &mut self.scene_file) else {
            return Ok(());
        };
        file.read.note(&files, &file.path);
        let path = file.path.clone();
        let text = files.read_text(&path, LARGE_TEXT).map_err(|error| error.to_string())?;
        let (steps, takes) = (&file.steps, &file.takes);
        let rest = self
            .game
            .home()
            .without(|step| steps.contains(&mark(step)), |take| takes.contains(take.title()));
        self.stop_queue();
        self.restart_from(&rest)?;
        self.tally = Tally::default();
        self.game.print(format!("running {} again", path.display()));
        self.enqueue_file(&path, &text);
        Ok(())
    }
}
