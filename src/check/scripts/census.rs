//! How many of the scripts' calls to the game's functions are simulated.

use std::{collections::BTreeMap, fmt};

use serde::Serialize;

use crate::{
    bsl::{Program, UseKind},
    game::{
        self,
        unsimulated::{self, Reason},
    },
};

/// Of the calls as they are written, however often each runs.
#[derive(Default, Serialize)]
pub struct Census {
    pub calls: usize,
    /// By name.
    pub not_simulated: BTreeMap<String, usize>,
    /// The same calls, by why they are not.
    pub reasons: BTreeMap<Reason, usize>,
}

impl Census {
    pub fn of(program: &Program) -> Self {
        let mut census = Self::default();
        for (_, used) in program.uses().filter(|(_, used)| used.kind == UseKind::Call) {
            if program.defines(&used.name) || !game::is_function(&used.name) {
                continue;
            }
            census.calls += 1;
            if let Some(reason) = unsimulated::reason(&used.name) {
                *census.not_simulated.entry(used.name.to_string()).or_default() += 1;
                *census.reasons.entry(reason).or_default() += 1;
            }
        }
        census
    }
}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let simulated = self.calls - self.reasons.values().sum::<usize>();
        write!(f, "{simulated} of the scripts' {} calls to the game are simulated", self.calls)?;
        self.reasons
            .iter()
            .try_for_each(|(reason, count)| write!(f, "; {count} {}", reason.label()))
    }
}
