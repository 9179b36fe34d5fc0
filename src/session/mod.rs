//! A session at the console: a game, the lines waiting to run, and the log of all that changed it.
//! The window, `onisim run` and the Rust API are three ways of driving the same session.

mod access;
pub mod bindings;
pub mod capture;
mod chore;
mod commands;
mod drive;
mod editing;
mod expect;
mod exporting;
mod findings;
pub mod help;
mod lines;
mod next_steps;
pub mod output;
mod packing;
mod questions;
mod queue;
pub mod recording;
mod reload;
mod replay;
mod retake;
mod rewind;
pub mod setup;
mod spawning;
mod timeline;
mod trail;
mod trials;
mod watch;

#[cfg(test)]
mod tests;

#[cfg(any(feature = "cli", feature = "viewer", feature = "fuzz"))]
pub use self::drive::Observer;
pub use self::{access::Access, timeline::Timeline};
use self::{
    bindings::Bindings,
    capture::Display,
    chore::Chore,
    exporting::Exports,
    findings::Checked,
    lines::Origin,
    queue::Queue,
    replay::{Divergence, Replay},
    setup::Opened,
    watch::Watch,
};
use crate::{
    check::Checker,
    document::{Document, Source},
    files::Files,
    game::{
        Game,
        message::{Message, Tone},
        state::State,
        variables,
    },
};

pub struct Session {
    game: Game,
    timeline: Timeline,
    queue: Queue,
    /// Of the statement that is running.
    origin: Origin,
    replay: Replay,
    tally: Tally,
    pace: Pace,
    display: Display,
    bindings: Bindings,
    access: Access,
    exports: Exports,
    checked: Option<Checked>,
    checker: Checker,
    watch: Option<Watch>,
    scene_file: Option<retake::SceneFile>,
    chore: Option<Chore>,
    has_background: bool,
    /// Whether a reload is waiting for a bake or for packing to end.
    is_reload_due: bool,
    /// The last save could not be read, and nobody was there to see it.
    is_behind_a_save: bool,
    /// Whether someone is at a keyboard, who sees a line fail and can be asked before work is lost.
    is_attended: bool,
    wants_quit: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub expectations_met: u32,
    pub expectations_failed: u32,
    pub lines_failed: u32,
}

impl Tally {
    pub fn has_failures(self) -> bool {
        self.expectations_failed + self.lines_failed > 0
    }
}

/// How a front end that runs in real time should run.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub is_paused: bool,
    pub speed: f32,
}

impl Pace {
    const REAL_TIME: Self = Self { is_paused: false, speed: 1.0 };
}

/// Who gave a line. What a stranger's may read and write is limited by [`Access`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Trust {
    #[default]
    User,
    Stranger,
}

impl Session {
    pub fn new(opened: &Opened) -> Self {
        let mut game = Game::open(Document::new(opened.loaded.clone()));
        let said_at_start = game.take_messages();
        for Message { tone, text } in opened.remarks().into_iter().chain(said_at_start) {
            game.say(tone, text);
        }
        let mut session = Self {
            timeline: Timeline::new(&game),
            game,
            queue: Queue::default(),
            origin: Origin::default(),
            replay: Replay::default(),
            tally: Tally::default(),
            pace: Pace::REAL_TIME,
            display: Display::default(),
            bindings: opened.bindings.clone(),
            access: opened.access.clone(),
            exports: Exports::default(),
            checked: None,
            checker: Checker::default(),
            watch: None,
            scene_file: None,
            chore: None,
            has_background: false,
            is_reload_due: false,
            is_behind_a_save: false,
            is_attended: false,
            wants_quit: false,
        };
        for fix in &opened.setup.fixes {
            session.run_at_once(&format!("fix_{fix} = 1"));
        }
        if !opened.meshes.is_empty() {
            if let Err(cause) = session.lay_out(&opened.meshes) {
                session.game.say(Tone::Failure, format!("error: {cause}"));
                session.tally.lines_failed += 1;
            }
            session.count_work_as_kept();
        }
        session
    }

    /// Takes over another game's fixes and assumptions.
    pub fn adopt_rules(&mut self, other: &Game) {
        for line in variables::rule_differences(&self.game, other) {
            self.run_at_once(&line);
        }
    }

    /// Ends the run. Returns whether all that was asked for was done, and passed.
    pub fn conclude(&mut self) -> bool {
        // A file's own `quit` is its end; anyone else's leaves it unfinished.
        if self.queue.has_lines_of(Trust::Stranger)
            && self.origin.trust == Trust::User
            && !self.replay.is_playing
        {
            self.game.say(Tone::Failure, "error: the console file was left before its end");
            self.tally.lines_failed += 1;
        }
        self.stop_queue();
        let compiles = self.game.home().scripts().program.errors.is_empty();
        if !compiles {
            self.game.say(Tone::Failure, "error: the run fails, since a script does not compile");
        }
        if self.is_behind_a_save {
            self.game.say(Tone::Failure, "error: the run fails, since the last save was not read");
        }
        compiles && !self.is_behind_a_save && !self.tally.has_failures()
    }

    pub fn take_messages(&mut self) -> Vec<Message> {
        let messages = self.game.take_messages().into_iter();
        messages.map(|message| self.access.screen(message)).collect()
    }

    pub fn state(&self) -> State {
        State { diverged_at: self.divergence().map(|at| at.tick), ..self.game.state() }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn source(&self) -> &Source {
        &self.game.document().loaded().source
    }

    pub fn files(&self) -> &Files {
        &self.game.document().loaded().files
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn divergence(&self) -> Option<Divergence> {
        self.replay.divergence
    }

    pub fn tally(&self) -> Tally {
        self.tally
    }

    pub fn pace(&self) -> Pace {
        self.pace
    }

    pub fn bindings(&self) -> &Bindings {
        &self.bindings
    }

    pub fn display(&self) -> &Display {
        &self.display
    }

    pub fn display_mut(&mut self) -> &mut Display {
        &mut self.display
    }

    pub fn access_mut(&mut self) -> &mut Access {
        &mut self.access
    }

    pub fn attend(&mut self) {
        self.is_attended = true;
    }

    pub fn is_attended(&self) -> bool {
        self.is_attended
    }

    pub fn wants_quit(&self) -> bool {
        self.wants_quit
    }

    /// For a driver to which a failed line or a `quit` ends only the lines that came with it.
    pub fn carry_on(&mut self) {
        self.tally.lines_failed = 0;
        self.wants_quit = false;
    }
}
