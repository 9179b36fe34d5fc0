//! `sim_carry`: work from before a reload that no other line can make again, written out as JSON.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{quoted, unquoted};
use crate::{
    document::{
        EditStep,
        edit::{Edit, solid::Piece},
    },
    format::text::LARGE_TEXT,
    game::{
        Change,
        bake::{StoredTake, Take},
        filming::Footage,
        table::{Arguments, Outcome},
    },
    session::Session,
};

/// In bytes. Even with every one escaped, a line stays within the limit.
const PART: usize = 16_000;

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Carried {
    Bake(StoredTake),
    Film(Footage),
    /// Such as a frozen cloth.
    Objects(Vec<Piece>),
}

impl Carried {
    pub fn lines(&self) -> Outcome<Vec<String>> {
        let json = serde_json::to_string(self).map_err(|error| error.to_string())?;
        let (mut lines, mut rest) = (Vec::new(), json.as_str());
        while !rest.is_empty() {
            let (part, after) = rest.split_at(rest.floor_char_boundary(PART));
            let more = if after.is_empty() { "" } else { " more" };
            lines.push(format!("sim_carry {}{more}", quoted(part)));
            rest = after;
        }
        Ok(lines)
    }
}

impl Session {
    pub(in crate::session) fn carry(&mut self, args: Arguments) -> Outcome {
        let json = std::mem::take(&mut self.replay.carried) + &unquoted(&args.text(0)?);
        if json.len() as u64 > LARGE_TEXT {
            return Err(format!("it is larger than the limit of {} MB", LARGE_TEXT >> 20));
        }
        if args.has(1) {
            self.replay.carried = json;
            return Ok(());
        }
        let carried = serde_json::from_str(&json);
        self.change(match carried.map_err(|error| format!("it is damaged: {error}"))? {
            Carried::Bake(take) => Change::Take(Take::restore(take)?),
            Carried::Film(footage) => Change::Footage(footage.checked()?),
            Carried::Objects(pieces) => {
                Change::Edit(Arc::new(EditStep { edit: Edit::Build(pieces), line: None }))
            }
        })
    }
}
