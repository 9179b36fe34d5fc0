//! What the user has done to a document, kept for undoing it and for doing it again to new files.

use std::sync::Arc;

use super::{
    Document,
    edit::{Edit, Patch, solid::Piece},
};
use crate::bsl::Value;

/// A reload makes them all again.
const EDIT_LIMIT: usize = 4096;

#[derive(Clone, Debug)]
pub enum Step {
    Edit {
        step: Arc<EditStep>,
        /// `None` while it does not apply, as when its object has gone from the files.
        undo: Option<Patch>,
        /// The call that made it, such as a rope's. That is what is made again.
        made_by: Option<SetupCall>,
    },
    Setup(SetupCall),
}

#[derive(Debug)]
pub struct EditStep {
    pub edit: Edit,
    /// The console line that makes it. A spawned mesh and a built one have none, since their lines
    /// are worked out from the edit.
    pub line: Option<Box<str>>,
}

/// A call that sets props up. They are no part of the level, but a reload brings them back.
#[derive(Clone, Debug)]
pub struct SetupCall {
    pub command: &'static str,
    /// Its first argument.
    pub subject: Option<Value>,
    pub line: Arc<str>,
}

impl EditStep {
    pub fn line(&self) -> String {
        let typed = self.line.as_deref().map(String::from);
        typed.or_else(|| self.edit.line().ok()).unwrap_or_else(|| "built objects".into())
    }
}

impl Step {
    pub fn edit(&self) -> Option<&Edit> {
        if let Self::Edit { step, .. } = self { Some(&step.edit) } else { None }
    }

    /// What was typed, or could have been.
    pub fn line(&self) -> String {
        match self {
            Self::Edit { made_by: Some(call), .. } | Self::Setup(call) => call.line.to_string(),
            Self::Edit { step, .. } => step.line(),
        }
    }

    pub fn is_of_a_call(&self) -> bool {
        matches!(self, Self::Edit { made_by: Some(_), .. })
    }

    pub fn is_made(&self) -> bool {
        matches!(self, Self::Edit { undo: Some(_), .. })
    }
}

impl Document {
    pub fn steps(&self) -> &[Arc<Step>] {
        &self.steps
    }

    /// The next to be redone comes last.
    pub fn undone(&self) -> &[Arc<Step>] {
        &self.undone
    }

    /// Returns the indices of the entries that it has changed.
    pub fn edit(&mut self, step: &Arc<EditStep>) -> Result<Vec<usize>, String> {
        let is_full = self.steps.len() >= EDIT_LIMIT
            && self.steps.iter().filter(|step| step.is_made()).count() >= EDIT_LIMIT;
        if is_full {
            return Err(format!(
                "the limit of {EDIT_LIMIT} edits is reached; export them, and open the level again with that folder as a mod"
            ));
        }
        let undo = step.edit.apply(Arc::make_mut(&mut self.level))?;
        let changed = undo.differences(&self.level);
        self.push(Step::Edit { step: step.clone(), undo: Some(undo), made_by: None });
        self.undone = Arc::default();
        Ok(changed)
    }

    /// Returns the indices of the entries that it has changed, if there was an edit to undo.
    pub fn undo(&mut self) -> Option<Vec<usize>> {
        let last = self.steps.iter().rposition(|step| step.is_made())?;
        let step = Arc::make_mut(&mut self.steps).remove(last);
        let Step::Edit { undo: Some(undo), .. } = &*step else { return None };
        let changed = undo.differences(&self.level);
        undo.clone().apply(Arc::make_mut(&mut self.level));
        Arc::make_mut(&mut self.undone).push(step);
        Some(changed)
    }

    /// The step to redo, and the rest. Making it is an edit like any other, which would forget the
    /// rest, so give them back with [`Self::keep_undone`].
    pub fn take_undone(&mut self) -> Option<(Arc<Step>, Vec<Arc<Step>>)> {
        let mut rest = Arc::unwrap_or_clone(std::mem::take(&mut self.undone));
        Some((rest.pop()?, rest))
    }

    pub fn keep_undone(&mut self, undone: Vec<Arc<Step>>) {
        self.undone = Arc::new(undone);
    }

    /// Notes a call that began when `last_before` was the last step, and may have made an edit.
    pub fn note_setup(&mut self, call: SetupCall, last_before: Option<Arc<Step>>) {
        let is_new = |last: &&mut Arc<Step>| last_before.is_none_or(|old| !Arc::ptr_eq(&old, last));
        let is_built = |last: &&mut Arc<Step>| matches!(last.edit(), Some(Edit::Build(_)));
        let last = Arc::make_mut(&mut self.steps).last_mut();
        match last.filter(is_new).filter(is_built).map(Arc::make_mut) {
            Some(Step::Edit { made_by, .. }) => *made_by = Some(call),
            _ => self.push(Step::Setup(call)),
        }
    }

    /// For props that are gone. The entries that they added stay, as plain edits.
    pub fn forget_setup(&mut self, is_gone: impl Fn(&SetupCall) -> bool) {
        Arc::make_mut(&mut self.steps).retain_mut(|step| match &**step {
            Step::Setup(call) => !is_gone(call),
            Step::Edit { step: edit, undo, made_by: Some(call) } if is_gone(call) => {
                *step =
                    Arc::new(Step::Edit { step: edit.clone(), undo: undo.clone(), made_by: None });
                true
            }
            Step::Edit { .. } => true,
        });
    }

    /// Takes back each set of links, wheels or limbs that are no longer a prop's, if one of them is
    /// in the way. Returns the indices that they had.
    pub fn take_back_spent_parts(&mut self, is_in_the_way: impl Fn(&Piece) -> bool) -> Vec<usize> {
        let is_spent = |step: &mut Arc<Step>| match &**step {
            Step::Edit { step, undo: Some(_), made_by: None } => {
                matches!(&step.edit, Edit::Build(pieces) if pieces.iter().any(&is_in_the_way))
            }
            _ => false,
        };
        let mut freed = Vec::new();
        for step in Arc::make_mut(&mut self.steps).extract_if(.., is_spent) {
            if let Step::Edit { undo: Some(undo), .. } = &*step {
                freed.extend(undo.differences(&self.level));
                undo.clone().apply(Arc::make_mut(&mut self.level));
            }
        }
        freed
    }

    /// Its level is left as it is, so this is only for a reload to start from.
    pub fn forget_steps(&mut self, is_gone: impl Fn(&Step) -> bool) {
        Arc::make_mut(&mut self.steps).retain(|step| !is_gone(step));
    }

    /// Keeps a step that does not apply to the files as they are, to be tried at the next reload.
    pub fn set_aside(&mut self, step: &Step) {
        let mut step = step.clone();
        if let Step::Edit { undo, .. } = &mut step {
            *undo = None;
        }
        self.push(step);
    }

    fn push(&mut self, step: Step) {
        Arc::make_mut(&mut self.steps).push(Arc::new(step));
    }
}
