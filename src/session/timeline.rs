//! The log of everything that changed a game, with sparse snapshots. Rewinding, recordings, clips,
//! trails and taking back a failed line all come from replaying it.

use std::collections::VecDeque;

use crate::{
    game::{Change, Game},
    sim::{BODY_LIMIT, Input},
};

/// Ticks and changes between two snapshots.
const FIRST_SPACING: usize = 120;
/// At this many snapshots every other one is dropped, so memory stays bounded. A level with more
/// objects than the game has bodies gets fewer, down to the second figure.
const SNAPSHOT_LIMIT: usize = 160;
const FEWEST_SNAPSHOTS: usize = 4;

pub struct Timeline {
    steps: Vec<Step>,
    changes: Vec<Logged>,
    /// Oldest first. The first is the game as it was loaded.
    snapshots: Vec<Snapshot>,
    spacing: usize,
    /// Where a line last failed, since the next one may fail too.
    checkpoint: Option<Snapshot>,
    ahead: Ahead,
}

/// What has been rewound past. It can be played again, until something else happens instead.
#[derive(Default)]
struct Ahead {
    steps: VecDeque<Step>,
    changes: VecDeque<Logged>,
}

#[derive(Clone, Copy)]
pub struct Step {
    pub input: Input,
    /// One byte of the hash after it: enough to tell on which tick a replay diverges.
    pub check: u8,
}

pub struct Logged {
    /// The number of steps before it.
    pub step: usize,
    pub change: Change,
}

/// The game after so many steps and changes.
struct Snapshot {
    steps: usize,
    changes: usize,
    game: Game,
}

impl Timeline {
    pub fn new(start: &Game) -> Self {
        Self {
            steps: Vec::new(),
            changes: Vec::new(),
            snapshots: vec![Snapshot { steps: 0, changes: 0, game: start.snapshot() }],
            spacing: FIRST_SPACING,
            checkpoint: None,
            ahead: Ahead::default(),
        }
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn changes(&self) -> &[Logged] {
        &self.changes
    }

    /// The steps that have passed, and those that lie ahead after a rewind.
    pub fn length(&self) -> usize {
        self.steps.len() + self.ahead.steps.len()
    }

    pub fn changes_ahead(&self) -> impl Iterator<Item = &Logged> {
        self.ahead.changes.iter()
    }

    /// Logs a change that has just been made.
    pub(super) fn note(&mut self, change: Change) {
        if !change.is_of_the_view() {
            self.ahead = Ahead::default();
        }
        self.changes.push(Logged { step: self.steps.len(), change });
    }

    /// Steps the game and logs it. Returns the step's check.
    pub(super) fn step(&mut self, game: &mut Game, input: Input) -> u8 {
        self.ahead = Ahead::default();
        self.keep_snapshot_if_due(game);
        game.step(input);
        // FNV's low bits depend only on its input's low bits, so all eight bytes are folded in.
        let check = game.hash().to_le_bytes().into_iter().fold(0, |check, byte| check ^ byte);
        self.steps.push(Step { input, check });
        check
    }

    /// Shows `visit` the game at each step from `first` to `last`, with that moment's changes
    /// made, and returns it as at `last`.
    pub(super) fn replay(
        &self,
        first: usize,
        last: usize,
        mut visit: impl FnMut(&mut Game),
    ) -> Game {
        let earlier = self.snapshots.iter().chain(&self.checkpoint).filter(|at| at.steps <= first);
        let start = earlier.max_by_key(|at| at.steps + at.changes).unwrap_or(&self.snapshots[0]);
        let mut game = start.game.clone();
        let mut changes = self.changes[start.changes..].iter().peekable();
        for step in start.steps..=last {
            while let Some(logged) = changes.next_if(|logged| logged.step == step) {
                // It succeeded on this same game before.
                _ = game.apply(&logged.change);
            }
            game.take_messages();
            if step >= first {
                visit(&mut game);
            }
            if step < last {
                game.step(self.steps[step].input);
            }
        }
        game
    }

    /// Takes back whatever has been done to the game without being logged.
    pub(super) fn restore(&mut self, game: &mut Game) {
        let now = self.steps.len();
        game.replace_with(self.replay(now, now, |_| {}));
        self.checkpoint = Some(self.snapshot_of(game));
    }

    /// The game as it was after this many steps.
    pub(super) fn rewind_to(&mut self, step: usize) -> Game {
        let game = self.replay(step, step, |_| {});
        self.steps.drain(step..).rev().for_each(|later| self.ahead.steps.push_front(later));
        let later =
            self.changes.drain(self.changes.partition_point(|logged| logged.step <= step)..);
        // The overlays stay as they are when time is moved.
        for logged in later.filter(|logged| !logged.change.is_of_the_view()).rev() {
            self.ahead.changes.push_front(logged);
        }
        self.snapshots.retain(|snapshot| snapshot.steps <= step);
        self.checkpoint.take_if(|snapshot| snapshot.steps > step);
        game
    }

    /// Plays what lies ahead, up to this many steps. What was said then is not said again.
    pub(super) fn play_ahead_to(&mut self, step: usize, now: &Game) -> Game {
        let (mut game, mut ahead) = (now.snapshot(), std::mem::take(&mut self.ahead));
        while self.steps.len() < step
            && let Some(next) = ahead.steps.pop_front()
        {
            self.step(&mut game, next.input);
            while let Some(logged) = ahead.changes.pop_front_if(|it| it.step == self.steps.len()) {
                // It succeeded on this same game before.
                _ = game.apply(&logged.change);
                self.changes.push(logged);
            }
            game.take_messages();
        }
        self.ahead = ahead;
        game
    }

    fn snapshot_of(&self, game: &Game) -> Snapshot {
        Snapshot { steps: self.steps.len(), changes: self.changes.len(), game: game.snapshot() }
    }

    fn keep_snapshot_if_due(&mut self, game: &Game) {
        let last = self.snapshots.last().map_or(0, |last| last.steps + last.changes);
        if self.steps.len() + self.changes.len() < last + self.spacing {
            return;
        }
        self.snapshots.push(self.snapshot_of(game));
        let limit = SNAPSHOT_LIMIT * BODY_LIMIT / game.level().objects.len().max(BODY_LIMIT);
        if self.snapshots.len() > limit.max(FEWEST_SNAPSHOTS) {
            self.snapshots = std::mem::take(&mut self.snapshots).into_iter().step_by(2).collect();
            self.spacing *= 2;
        }
    }
}
