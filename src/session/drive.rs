//! The loops that drive a session: as fast as its lines ask, in real time, or by a typed line.

use super::{
    Session, Trust,
    queue::{Queue, Standing, Wait},
};
use crate::{
    game::message::{Message, Tone},
    sim::Input,
};

/// Whoever drives a session is told through this what it says and does.
pub trait Observer {
    fn hear(&mut self, message: Message);

    fn ticked(&mut self, _session: &Session) {}

    /// A line that was typed or clicked is about to run, and may take long.
    #[cfg(feature = "viewer")]
    fn awaits(&mut self, _line: &str) {}

    /// False stops a run, as when its output can no longer be written.
    fn wants_more(&mut self) -> bool {
        true
    }
}

impl Observer for Vec<Message> {
    fn hear(&mut self, message: Message) {
        self.push(message);
    }
}

impl Session {
    /// Runs the lines that are waiting, and the ticks that they wait for.
    pub fn run_until_idle(&mut self, observer: &mut dyn Observer) {
        self.relay(observer);
        while self.is_busy() && !self.wants_quit && observer.wants_more() {
            if self.queue.wait.is_some() {
                self.tick(Input::default(), observer);
            } else {
                self.run_next();
            }
            self.relay(observer);
        }
    }

    /// Lets the ticks pass that real time has made due, unless it is paused.
    pub fn run_for(
        &mut self,
        ticks: u32,
        mut input: impl FnMut() -> Input,
        observer: &mut dyn Observer,
    ) {
        self.run_ready_lines();
        for _ in 0..ticks {
            let is_stepping = matches!(self.queue.wait, Some(Wait::Steps(_)));
            if self.wants_quit || (self.pace.is_paused && !is_stepping) {
                break;
            }
            self.tick(input(), observer);
            self.run_ready_lines();
        }
        self.relay(observer);
    }

    /// A line typed while the game runs. It does not wait for the queue, nor the queue for it.
    pub fn type_line(&mut self, text: &str, observer: &mut dyn Observer) {
        self.run_typed(text, |session, wait| match wait {
            // They are the ticks that would have come, so a replay goes on through them.
            Wait::Steps(ticks) => {
                for _ in 0..ticks {
                    session.run_ready_lines();
                    session.tick(Input::default(), observer);
                }
                session.run_ready_lines();
            }
            Wait::Recorded(_) => {
                let held = std::mem::take(&mut session.queue);
                session.queue.wait = Some(wait);
                session.run_until_idle(observer);
                session.queue = held;
            }
            Wait::Sleep(_) | Wait::Thread { .. } => {}
        });
        self.relay(observer);
    }

    /// One tick. A recording that is playing overrides `input`.
    pub fn tick(&mut self, input: Input, observer: &mut dyn Observer) {
        let (input, check) = match &self.queue.wait {
            Some(Wait::Recorded(recorded)) => {
                (recorded.input, recorded.checks.get(recorded.played as usize).copied())
            }
            _ => (input, None),
        };
        let said = self.game.log().len();
        let actual = self.timeline.step(&mut self.game, input);
        // A line can fail long after it was given, as when it forks. In a replay it failed before too.
        let has_failed = self.game.log().has_failure_since(said) && !self.replay.is_playing;
        if check.is_some_and(|check| check != actual) {
            self.diverge("");
        }
        if has_failed && self.queue.wait.is_some() {
            self.fail_queue();
        }
        self.count_tick_of_wait();
        self.display.follow(&self.game);
        observer.ticked(self);
        self.reload_if_due();
    }

    /// Whether lines are waiting to run, or one is waiting for ticks.
    pub fn is_busy(&self) -> bool {
        self.queue.is_busy()
    }

    /// Forgets the lines that are waiting.
    pub fn stop_queue(&mut self) {
        self.queue = Queue::default();
        self.end_replay();
    }

    /// A failed line ends its file, but a recording plays on to its end.
    pub(super) fn fail_queue(&mut self) {
        let was_pasted =
            self.is_attended && self.origin.trust == Trust::User && self.origin.place().is_none();
        self.tally.lines_failed += u32::from(!was_pasted);
        if self.replay.is_playing {
            self.diverge(", where a line failed");
        } else {
            self.stop_queue();
        }
    }

    fn run_ready_lines(&mut self) {
        let is_held = |session: &Self| session.chore.as_ref().is_some_and(|it| it.holds_queue);
        while self.queue.wait.is_none() && self.is_busy() && !self.wants_quit && !is_held(self) {
            self.run_next();
        }
    }

    fn count_tick_of_wait(&mut self) {
        let Some(wait) = &mut self.queue.wait else { return };
        match wait.count_tick(|thread| self.game.scripts().is_blocked(thread)) {
            Standing::Waiting => {}
            Standing::Over => self.queue.wait = None,
            Standing::GivenUp { waited } => {
                let text = format!("gave up after waiting {waited} ticks for this line to end");
                self.game.say(Tone::Failure, format!("error: {}", self.origin.placed(&text)));
                self.queue.wait = None;
                self.fail_queue();
            }
        }
    }

    fn relay(&mut self, observer: &mut dyn Observer) {
        for message in self.take_messages() {
            observer.hear(message);
        }
    }
}
