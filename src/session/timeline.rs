//! The log of everything that changed a game, with sparse snapshots. Rewinding, recordings, clips
//! and trails all come from replaying it.

use std::sync::Arc;

use crate::{game::Game, sim::Input};

const FIRST_SPACING: usize = 120;
/// At this many snapshots every other one is dropped, so memory stays bounded.
const SNAPSHOT_LIMIT: usize = 160;

/// Something done between two ticks.
pub struct Change {
    /// The number of steps before it.
    pub step: usize,
    /// The console line that does it again.
    pub line: String,
    /// It holds whatever was read from disk, so that going back in time reads nothing.
    apply: Arc<dyn Fn(&mut Game) + Send + Sync>,
}

#[derive(Clone, Copy)]
pub struct Step {
    pub input: Input,
    /// One byte of the hash after it: enough to tell on which tick a replay diverges.
    pub check: u8,
}

pub struct Timeline {
    pub steps: Vec<Step>,
    pub changes: Vec<Change>,
    /// The game after `spacing` times its index steps, before that moment's changes.
    snapshots: Vec<Game>,
    spacing: usize,
}

impl Timeline {
    pub fn new(start: &Game) -> Self {
        Self {
            steps: Vec::new(),
            changes: Vec::new(),
            snapshots: vec![snapshot(start)],
            spacing: FIRST_SPACING,
        }
    }

    /// The game as it was loaded.
    pub fn start(&self) -> &Game {
        &self.snapshots[0]
    }

    /// Logs a change that has just been made.
    pub fn note(&mut self, line: &str, apply: impl Fn(&mut Game) + Send + Sync + 'static) {
        self.changes.push(Change {
            step: self.steps.len(),
            line: line.to_owned(),
            apply: Arc::new(apply),
        });
    }

    /// Makes a change and logs it.
    pub fn change(
        &mut self,
        game: &mut Game,
        line: &str,
        apply: impl Fn(&mut Game) + Send + Sync + 'static,
    ) {
        apply(game);
        self.note(line, apply);
    }

    pub fn step(&mut self, game: &mut Game, input: Input) {
        game.step(input);
        self.steps.push(Step { input, check: check_byte(game) });
        if self.steps.len().is_multiple_of(self.spacing) {
            self.snapshots.push(snapshot(game));
        }
        if self.snapshots.len() > SNAPSHOT_LIMIT {
            self.snapshots = std::mem::take(&mut self.snapshots).into_iter().step_by(2).collect();
            self.spacing *= 2;
        }
    }

    /// Shows `visit` the game at each step from `first` to `last`, with that moment's changes
    /// made, and returns it as at `last`.
    pub fn replay(&self, first: usize, last: usize, mut visit: impl FnMut(&mut Game)) -> Game {
        let slot = first / self.spacing;
        let (mut game, start) = (self.snapshots[slot].clone(), slot * self.spacing);
        let mut changes = self.changes
            [self.changes.partition_point(|change| change.step < start)..]
            .iter()
            .peekable();
        for step in start..=last {
            while let Some(change) = changes.next_if(|change| change.step == step) {
                (change.apply)(&mut game);
            }
            game.messages.clear();
            if step >= first {
                visit(&mut game);
            }
            if step < last {
                game.step(self.steps[step].input);
            }
        }
        game
    }

    /// The game as it was this many ticks ago. What came after is forgotten.
    pub fn rewind(&mut self, ticks: usize) -> Game {
        let target = self.steps.len().saturating_sub(ticks);
        let game = self.replay(target, target, |_| {});
        self.steps.truncate(target);
        self.changes.retain(|change| change.step <= target);
        self.snapshots.truncate(target / self.spacing + 1);
        game
    }
}

/// FNV's low bits depend only on its input's low bits, so all eight bytes are folded in.
pub fn check_byte(game: &Game) -> u8 {
    game.hash().to_le_bytes().into_iter().fold(0, |check, byte| check ^ byte)
}

fn snapshot(game: &Game) -> Game {
    let mut copy = game.clone();
    copy.messages = Vec::new();
    copy
}
