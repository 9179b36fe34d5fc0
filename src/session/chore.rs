//! Work that waits for OniSplit. In real time it is done on a thread, while the game goes on.

use std::{
    sync::Arc,
    thread::{self, JoinHandle},
};

use super::Session;
use crate::{
    files::tool::Progress,
    game::{message::Tone, table::Outcome},
};

/// What is left to do once the session can be had again.
type Sequel = Box<dyn FnOnce(&mut Session) -> Outcome + Send>;

#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Task {
    Building,
    Packing,
}

pub struct Chore {
    pub task: Task,
    /// Whether it is a line of the queue, so that those after it wait.
    pub holds_queue: bool,
    progress: Arc<Progress>,
    thread: Option<JoinHandle<Sequel>>,
}

/// It waits for the thread, which has a program to stop and a folder to clear away.
impl Drop for Chore {
    fn drop(&mut self) {
        self.progress.call_off();
        self.thread.take().map(JoinHandle::join);
    }
}

impl Session {
    /// For a front end that calls [`Self::reload_once_settled`] on every frame.
    pub fn do_chores_in_background(&mut self) {
        self.has_background = true;
    }

    /// What is being done, and the last that OniSplit has said of it.
    pub fn chore_status(&self) -> Option<(Task, String)> {
        self.chore.as_ref().map(|chore| (chore.task, chore.progress.latest()))
    }

    /// It takes the place of any chore that is being done.
    pub(super) fn do_chore<T: Send + 'static>(
        &mut self,
        task: Task,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
        finish: impl FnOnce(&mut Self, T) -> Outcome + Send + 'static,
    ) -> Outcome {
        let progress = Arc::new(Progress::default());
        if !self.has_background {
            return finish(self, work(&progress));
        }
        let holds_queue =
            self.chore.take().is_some_and(|it| it.holds_queue) || !self.origin.is_typed;
        let shared = progress.clone();
        let thread = thread::Builder::new().spawn(move || -> Sequel {
            let result = work(&shared);
            Box::new(move |session| finish(session, result))
        });
        let thread = Some(thread.map_err(|error| error.to_string())?);
        self.chore = Some(Chore { task, holds_queue, progress, thread });
        Ok(())
    }

    pub(super) fn finish_chore_if_done(&mut self) {
        let is_done =
            |chore: &mut Chore| chore.thread.as_ref().is_some_and(JoinHandle::is_finished);
        let Some(mut chore) = self.chore.take_if(is_done) else { return };
        let outcome = match chore.thread.take().map(JoinHandle::join) {
            Some(Ok(sequel)) => sequel(self),
            _ => Err(format!("{} has failed", chore.task)),
        };
        if let Err(cause) = outcome {
            self.game.say(Tone::Failure, format!("error: {cause}"));
            if chore.holds_queue {
                self.fail_queue();
            }
        }
    }
}
