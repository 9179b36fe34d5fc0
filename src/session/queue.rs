//! The lines that are waiting to run, and what the last one is waiting for.

use std::{collections::VecDeque, sync::Arc};

use super::Trust;
use crate::{
    bsl::{Function, ThreadId},
    game::table::Outcome,
    sim::{Input, TICKS_PER_SECOND},
};

/// The longest that one line may sleep or step: ten hours of play.
const LONGEST_SLEEP: u32 = 10 * 3600 * TICKS_PER_SECOND;
/// The longest that a line may be held up by a blocking command: ten minutes.
const LONGEST_BLOCK: u32 = 600 * TICKS_PER_SECOND;

/// A clone shares the text, so it is a cheap mark of a place in a file.
#[derive(Clone, Default)]
pub struct Queue {
    pending: VecDeque<(Pending, Trust)>,
    pub wait: Option<Wait>,
}

#[derive(Clone)]
pub enum Pending {
    Lines(Lines),
    Statement(Arc<Function>),
}

/// Lines are parsed one at a time, as their turn comes.
#[derive(Clone)]
pub struct Lines {
    /// What messages call them.
    pub name: Arc<str>,
    /// That of the first one that is left.
    pub number: usize,
    text: Arc<str>,
    start: usize,
}

#[derive(Clone)]
pub enum Wait {
    /// `sleep`: the player's own input goes on.
    Sleep(u32),
    /// `sim_step`: these ticks pass even while paused.
    Steps(u32),
    /// `sim_play`.
    Recorded(Recorded),
    Thread {
        id: ThreadId,
        waited: u32,
        blocked_for: u32,
    },
}

#[derive(Clone)]
pub struct Recorded {
    pub input: Input,
    pub ticks: u32,
    pub played: u32,
    /// One byte of the hash after each tick. There may be fewer than ticks.
    pub checks: Arc<[u8]>,
}

/// Where a [`Wait`] stands after a tick.
#[derive(PartialEq)]
pub enum Standing {
    Waiting,
    Over,
    GivenUp { waited: u32 },
}

impl Lines {
    pub fn new(name: &str, number: usize, text: &str) -> Self {
        Self { name: name.into(), number, text: text.into(), start: 0 }
    }

    pub fn first(&self) -> &str {
        self.text[self.start..].lines().next().unwrap_or_default()
    }

    pub fn rest(&self) -> Option<Self> {
        let start = self.start + self.text[self.start..].find('\n')? + 1;
        (start < self.text.len()).then(|| Self { number: self.number + 1, start, ..self.clone() })
    }
}

impl Queue {
    pub fn push_back(&mut self, lines: Lines, trust: Trust) {
        if !lines.text.is_empty() {
            self.pending.push_back((Pending::Lines(lines), trust));
        }
    }

    pub fn push_front(&mut self, pending: Pending, trust: Trust) {
        self.pending.push_front((pending, trust));
    }

    pub fn pop(&mut self) -> Option<(Pending, Trust)> {
        self.pending.pop_front()
    }

    pub fn is_busy(&self) -> bool {
        self.wait.is_some() || !self.pending.is_empty()
    }

    pub fn has_lines_of(&self, trust: Trust) -> bool {
        self.pending.iter().any(|&(_, given_by)| given_by == trust)
    }
}

impl Wait {
    /// `None` if it takes no ticks.
    pub fn lasting(ticks: u32, wait: impl FnOnce(u32) -> Self) -> Outcome<Option<Self>> {
        if ticks > LONGEST_SLEEP {
            return Err(format!("{ticks} ticks is more than the limit of {LONGEST_SLEEP}"));
        }
        Ok((ticks > 0).then(|| wait(ticks)))
    }

    /// `is_blocked` tells whether a thread is held up by a command, or `None` once it has ended.
    pub fn count_tick(&mut self, is_blocked: impl FnOnce(ThreadId) -> Option<bool>) -> Standing {
        let is_over = match self {
            Self::Sleep(left) | Self::Steps(left) => {
                *left -= 1;
                *left == 0
            }
            Self::Recorded(recorded) => {
                recorded.played += 1;
                recorded.played == recorded.ticks
            }
            Self::Thread { id, waited, blocked_for } => {
                let blocked = is_blocked(*id);
                *waited += 1;
                *blocked_for = if blocked == Some(true) { *blocked_for + 1 } else { 0 };
                if *blocked_for >= LONGEST_BLOCK || *waited >= LONGEST_SLEEP {
                    return Standing::GivenUp { waited: *waited };
                }
                blocked.is_none()
            }
        };
        if is_over { Standing::Over } else { Standing::Waiting }
    }
}
