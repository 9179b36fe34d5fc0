//! All that can change a game between two ticks. Made again on the same game, each has the same result.

use std::sync::Arc;

use super::{
    Game,
    bake::Take,
    filming::Footage,
    table::Outcome,
    variables::{self, Group},
    visit::Namesake,
};
use crate::{
    bsl::Function,
    document::{EditStep, Step},
};

#[derive(Clone)]
pub enum Change {
    Statement(Arc<Function>),
    Edit(Arc<EditStep>),
    Undo,
    Redo,
    /// To the proving ground, and back.
    Visit(Option<Namesake>),
    GoHome,
    RestartScripts,
    /// Of files that have not changed. If they have, a new timeline begins instead.
    Reload,
    /// A finished bake, brought over from before a reload.
    Take(Take),
    /// A finished film, likewise.
    Footage(Footage),
    /// A step from before a reload that does not apply to the new files.
    SetAside(Arc<Step>),
    /// A line that changes nothing, but belongs in a recording.
    Remark(Arc<str>),
}

impl Change {
    /// Whether it does no more than switch an overlay or the like.
    pub fn is_of_the_view(&self) -> bool {
        let Self::Statement(statement) = self else { return false };
        let is_of_view =
            |name: &str| variables::find(name).is_some_and(|it| it.group() == Group::View);
        matches!(&statement.uses[..], [only] if is_of_view(&only.name))
    }
}

impl Game {
    /// A statement tells of its own failure, as a message, and may have been half done by then.
    pub fn apply(&mut self, change: &Change) -> Outcome {
        match change {
            Change::Statement(statement) => _ = self.run(statement),
            Change::Edit(step) => self.edit(step)?,
            Change::Undo => self.undo()?,
            Change::Redo => self.redo()?,
            Change::Visit(object) => self.replace_with(self.visiting(*object)?),
            Change::GoHome => self.go_home()?,
            Change::RestartScripts => self.load_scripts(self.document.program().clone()),
            Change::Reload => {
                let reloaded = self.reloaded(self.document.loaded().clone());
                self.replace_with(reloaded.map_err(|error| error.to_string())?.game);
            }
            Change::Take(take) => self.bakes.add(take.of_an_earlier_run())?,
            Change::Footage(footage) => self.filming.add(footage.clone())?,
            Change::SetAside(step) => self.document.set_aside(step),
            Change::Remark(_) => {}
        }
        Ok(())
    }
}
