//! The trials' verdict on each object that a panel shows, kept until the object or the rules change.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    game::{Game, variables},
    level::objects::ObjectEntry,
    proving::{Subject, Verdict},
};

#[derive(Default)]
pub struct Verdicts {
    /// By the entry's index, with the entry as it was.
    known: BTreeMap<usize, (ObjectEntry, Option<Arc<Verdict>>)>,
    /// The game whose fixes and assumptions they were reached under.
    rules: Option<Game>,
    has_judged_this_frame: bool,
}

impl Verdicts {
    pub fn begin_frame(&mut self, game: &Game) {
        self.has_judged_this_frame = false;
        let holds = |rules: &Game| {
            Arc::ptr_eq(rules.document().loaded(), game.document().loaded())
                && variables::rule_differences(rules, game.home()).is_empty()
        };
        if !self.rules.as_ref().is_some_and(holds) {
            self.known.clear();
            self.rules = Some(game.home().snapshot());
        }
    }

    /// Only one is worked out in a frame, so a long list fills in without stopping the game.
    pub fn of(&mut self, game: &Game, index: usize) -> Option<Arc<Verdict>> {
        let entry = game.home().level().objects.get(index)?;
        let known = self.known.get(&index).filter(|(old, _)| old.is_same(entry));
        if let Some((_, verdict)) = known {
            return verdict.clone();
        }
        if std::mem::replace(&mut self.has_judged_this_frame, true) {
            return None;
        }
        let verdict =
            Subject::of_entry(game.home(), index, None).and_then(|subject| subject.judge());
        let verdict = verdict.ok().map(Arc::new);
        self.known.insert(index, (entry.clone(), verdict.clone()));
        verdict
    }
}
