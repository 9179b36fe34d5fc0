//! A session at the console: a game, the lines waiting to run, and the log of all that changed it.
//! The window and `onisim run` are two ways of driving the same session.

pub mod bindings;
pub mod capture;
mod commands;
mod editing;
mod expect;
mod exporting;
mod findings;
pub mod help;
pub mod history;
mod inputs;
pub mod lines;
mod measuring;
pub mod output;
mod packing;
pub mod recording;
mod reload;
mod replay;
pub mod setup;
pub mod timeline;
mod trail;

#[cfg(test)]
mod tests;

use std::{
    collections::VecDeque,
    path::{Path, PathBuf},
};

use self::{
    exporting::Work, inputs::InputFile, lines::Pending, reload::Watch, replay::Replay,
    setup::Loaded, timeline::Timeline, trail::Trail,
};
use crate::{
    bsl::{self, ThreadId},
    game::{
        self, Game,
        camera::Camera,
        message::{Message, Tone},
        state::State,
        table::Outcome,
    },
    render::Renderer,
    sim::{Input, TICKS_PER_SECOND},
};

/// The longest that one line may sleep or step: ten hours of play.
const LONGEST_SLEEP: u32 = 10 * 3600 * TICKS_PER_SECOND;
/// The longest that a queued line may be held up by a blocking command: ten minutes.
const LONGEST_BLOCK: u32 = 600 * TICKS_PER_SECOND;

pub struct Session {
    pub loaded: Loaded,
    pub game: Game,
    pub timeline: Timeline,
    pub renderer: Renderer,
    /// These two matter only to a window.
    pub paused: bool,
    pub speed: f32,
    /// Where a window's free camera is, which pictures are then taken from.
    pub viewpoint: Option<Camera>,
    pub caption: String,
    pub wants_quit: bool,
    /// Whether someone is at a keyboard, and so can be asked before edits are lost.
    pub is_attended: bool,
    was_warned: bool,
    exported: Work,
    watch: Watch,
    pub tally: Tally,
    /// The folder that a console file may write in.
    pub home: PathBuf,
    trail: Option<Trail>,
    queue: VecDeque<(Pending, Trust)>,
    wait: Option<Wait>,
    /// Of the statement that is running.
    trust: Trust,
    statement: String,
    /// `None` if it was typed.
    place: Option<String>,
    /// Whether the console file has had only the lines that are read before it runs.
    is_in_header: bool,
    pub replay: Replay,
    /// Such as the run's console files. They must not be written over.
    pub input_files: Vec<PathBuf>,
    inputs_of_edits: Vec<InputFile>,
    /// A file that is being written all through the run.
    pub trace_file: Option<PathBuf>,
}

/// Whoever drives a session passes on to this what it says and does.
pub trait Observer {
    fn hear(&mut self, message: &Message);
    fn ticked(&mut self, session: &Session);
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

/// A file may come from a stranger, so it may write only inside the current folder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trust {
    User,
    File,
}

enum Wait {
    /// `sleep`: the player's own input goes on.
    Sleep(u32),
    /// `sim_step` and recordings: these ticks pass even while paused.
    Steps(u32, Option<Input>),
    Thread {
        id: ThreadId,
        waited: u32,
        blocked_for: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    RanLine,
    Ticked,
    Idle,
}

impl Session {
    pub fn new(loaded: Loaded) -> Self {
        let mut game = Game::new(loaded.level.clone(), loaded.program.clone());
        game.messages.splice(..0, loaded.remarks());
        let mut session = Self {
            timeline: Timeline::new(&game),
            game,
            loaded,
            renderer: Renderer::default(),
            paused: false,
            speed: 1.0,
            viewpoint: None,
            caption: String::new(),
            wants_quit: false,
            is_attended: false,
            was_warned: false,
            exported: Work::default(),
            watch: Watch::default(),
            statement: String::new(),
            tally: Tally::default(),
            home: ".".into(),
            trail: None,
            queue: VecDeque::new(),
            wait: None,
            trust: Trust::User,
            place: None,
            is_in_header: false,
            replay: Replay::default(),
            inputs_of_edits: Vec::new(),
            trace_file: None,
            input_files: Vec::new(),
        };
        for fix in session.loaded.setup.fixes.clone() {
            session.type_line(&format!("fix_{fix} = 1"));
        }
        if let Some(mesh) = session.loaded.setup.mesh.clone() {
            session.show_mesh(&mesh);
            session.exported = Work::of(&session.game);
        }
        session
    }

    /// Puts a mesh in front of the player, with its sphere showing and the camera high enough to see it.
    pub fn show_mesh(&mut self, file: &Path) {
        let id = self.game.level().free_script_id();
        match bsl::quoted(&file.to_string_lossy()) {
            Ok(file) => self.type_line(&format!(
                "sim_spawn {file} {id}; ob_show_debug = 1; cm_canter_unarmed = 20"
            )),
            Err(cause) => self.game.say(Tone::Failure, format!("error: {cause}")),
        }
    }

    pub fn take_messages(&mut self) -> Vec<Message> {
        self.game.take_messages()
    }

    #[cfg(feature = "window")]
    pub fn is_busy(&self) -> bool {
        self.wait.is_some() || !self.queue.is_empty()
    }

    pub fn must_step(&self) -> bool {
        matches!(self.wait, Some(Wait::Steps(..)))
    }

    /// Forgets the lines that are waiting.
    pub fn stop_queue(&mut self) {
        self.queue.clear();
        self.wait = None;
        self.end_replay();
    }

    /// Ends the run. Returns whether all that was asked for was done, and passed.
    pub fn conclude(&mut self) -> bool {
        // A file's own `quit` is its end; anyone else's leaves it unfinished.
        let is_in_a_file = self.queue.iter().any(|(_, trust)| *trust == Trust::File);
        if is_in_a_file && self.trust == Trust::User && !self.replay.is_playing {
            self.game.say(Tone::Failure, "error: the console file was left before its end");
            self.tally.lines_failed += 1;
        }
        self.stop_queue();
        let compiles = self.game.scripts().program.errors.is_empty();
        if !compiles {
            self.game.say(Tone::Failure, "error: the run fails, since a script does not compile");
        }
        compiles && !self.tally.has_failures()
    }

    pub fn state(&self) -> State {
        State { diverged_at: self.replay.divergence.map(|at| at.tick), ..self.game.state() }
    }

    /// Without a window: runs the next line, or one of the ticks that a line is waiting for.
    pub fn work(&mut self) -> Progress {
        if self.wait.is_some() {
            self.tick(Input::default());
            Progress::Ticked
        } else if self.run_next() {
            Progress::RanLine
        } else {
            Progress::Idle
        }
    }

    /// Runs queued lines until one has to wait.
    #[cfg(feature = "window")]
    pub fn pump(&mut self) {
        while self.wait.is_none() && self.run_next() {}
    }

    /// With the file and line of the statement that is running in front.
    fn placed(&self, text: &str) -> String {
        self.place.as_ref().map_or_else(|| text.to_owned(), |place| format!("{place}: {text}"))
    }

    fn has_failed_since(&self, said: usize) -> bool {
        self.game.messages.iter().skip(said).any(|message| message.tone == Tone::Failure)
    }

    fn wait_for(&mut self, ticks: u32, wait: impl FnOnce(u32) -> Wait) -> Outcome {
        if ticks > LONGEST_SLEEP {
            return Err(format!("{ticks} ticks is more than the limit of {LONGEST_SLEEP}"));
        }
        self.wait = (ticks > 0).then(|| wait(ticks));
        Ok(())
    }

    /// One tick. A recording that is playing overrides `input`.
    pub fn tick(&mut self, input: Input) {
        let input =
            if let Some(Wait::Steps(_, Some(recorded))) = self.wait { recorded } else { input };
        let said = self.game.messages.len();
        self.timeline.step(&mut self.game, input);
        // A line can fail long after it was given, as when it forks. In a replay it failed before too.
        let has_failed = self.has_failed_since(said) && !self.replay.is_playing;
        self.check_replay();
        if has_failed && self.wait.is_some() {
            self.fail_queue();
        }
        if let Some(trail) = &mut self.trail {
            trail.extend(&self.game);
        }
        match &mut self.wait {
            Some(Wait::Sleep(1) | Wait::Steps(1, _)) | None => self.wait = None,
            Some(Wait::Sleep(left) | Wait::Steps(left, _)) => *left -= 1,
            Some(Wait::Thread { id, waited, blocked_for }) => {
                let blocked = self.game.scripts().is_blocked(*id);
                (*waited, *blocked_for) =
                    (*waited + 1, if blocked == Some(true) { *blocked_for + 1 } else { 0 });
                if *blocked_for >= LONGEST_BLOCK || *waited >= LONGEST_SLEEP {
                    let text = format!("gave up after waiting {waited} ticks for this line to end");
                    self.game.say(Tone::Failure, format!("error: {}", self.placed(&text)));
                    self.fail_queue();
                } else if blocked.is_none() {
                    self.wait = None;
                }
            }
        }
    }

    /// Goes back in time. The overlays stay as they are now, since one rewinds to look again.
    pub fn rewind(&mut self, ticks: usize) {
        let mut past = self.timeline.rewind(ticks);
        past.messages = self.take_messages();
        let present = std::mem::replace(&mut self.game, past);
        for variable in game::variables::of_the_view() {
            let value = variable.get(&present);
            if value != variable.get(&self.game) {
                self.type_line(&format!("{} = {value}", variable.name));
            }
        }
        self.trail = self.trail.take().map(|trail| Trail::recall(trail.body, &self.timeline));
    }
}
