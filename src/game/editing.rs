//! Editing the level under a running game. The objects that an edit changes are created afresh.

use std::sync::Arc;

use super::{
    Game,
    table::{Command, Outcome},
};
use crate::{
    bsl::{self, Reply, Value},
    document::{Document, EditStep, SetupCall, Step},
};

impl Game {
    pub(super) fn edit(&mut self, step: &Arc<EditStep>) -> Outcome {
        self.change_level(|document| document.edit(step))
    }

    pub(super) fn undo(&mut self) -> Outcome {
        self.change_level(|document| Ok(document.undo().ok_or("there is no edit to undo")?))
    }

    pub(super) fn redo(&mut self) -> Outcome {
        let (step, rest) = self.document.take_undone().ok_or("there is no undone edit to redo")?;
        match &*step {
            Step::Edit { made_by: None, step, .. } => self.edit(step)?,
            Step::Edit { made_by: Some(call), .. } | Step::Setup(call) => {
                self.run_line(&call.line)?
            }
        }
        self.document.keep_undone(rest);
        Ok(())
    }

    /// Runs one of our own statements. Its failure is returned, not said.
    pub fn run_line(&mut self, line: &str) -> Outcome {
        let said = self.log.len();
        self.run(&statement(line)?);
        self.log.take_failure_since(said).map_or(Ok(()), Err)
    }

    /// Calls a command that sets props up, and notes it in the document for the next reload.
    pub(super) fn call_setup(
        &mut self,
        command: &Command<Self>,
        arguments: &[Value],
    ) -> Outcome<Reply> {
        let (line, last_before) = (command.line(arguments)?, self.document.steps().last().cloned());
        let reply = command.call(self, arguments)?;
        let subject = arguments.first().cloned();
        let call = SetupCall { command: command.name, subject, line: line.into() };
        self.document.note_setup(call, last_before);
        Ok(reply)
    }

    /// `change` returns the indices of the entries that it has changed.
    fn change_level(
        &mut self,
        change: impl FnOnce(&mut Document) -> Outcome<Vec<usize>>,
    ) -> Outcome {
        let particles = self.document.particles.len();
        let first_carried =
            self.document.particles.partition_point(|placed| placed.carrier.is_none());
        let changed = change(&mut self.document)?;

        self.world.add_objects(&self.document.objects[self.world.objects.len()..]);
        // Particles that ride on objects are numbered anew, so those that exist are let go.
        if self.document.particles.len() != particles {
            for particle in &mut self.world.particles {
                if particle.placed.is_some_and(|placed| placed >= first_carried) {
                    particle.placed = None;
                    particle.carrier = None;
                }
            }
        }
        for index in changed {
            if self.document.objects[index].is_object() {
                self.recreate(index);
            } else {
                self.world.kill_object(index);
            }
        }
        self.catch_up();
        Ok(())
    }
}

/// One statement of our own making.
pub(super) fn statement(line: &str) -> Outcome<Arc<bsl::Function>> {
    let statements = bsl::parse_line(&bsl::Source::console("", 1, line));
    statements.map_err(|error| error.message)?.pop().ok_or_else(|| "the line is empty".into())
}
