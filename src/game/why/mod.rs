//! `sim_why`: what last stopped, held, pushed or dropped something, and whose fault that is.

mod character;
mod history;
mod object;

use self::history::Record;
pub use self::history::{History, has_left_the_level};
use super::Game;
use crate::sim::{BodyId, Limit, Slot, fixes::Fix};

impl Game {
    pub fn why(&self, body: BodyId) -> String {
        let record = self.history.get(body);
        match body {
            _ if self.world.body(body).slot == Slot::Refused => {
                self.refusal(record.refused_by.unwrap_or(Limit::Bodies), Some(body))
            }
            BodyId::Character(index) => self.why_character(index, &record),
            BodyId::Object(_) | BodyId::Item(_) => self.why_object(body, &record),
        }
    }

    /// Nothing if the fix is on already.
    fn blame_engine(&self, fix: Fix) -> String {
        if self.world.fixes.has(fix) {
            String::new()
        } else {
            format!(" This is a known fault of the engine; `fix_{fix} = 1` changes it.")
        }
    }

    fn fell_out(&self, body: BodyId, record: &Record) -> Option<String> {
        record
            .fell_out
            .map(|tick| format!("{} fell out of the world at tick {tick}", self.name(body)))
    }
}
