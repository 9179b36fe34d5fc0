//! Console lines: queueing them, parsing them, and handing each statement to the session or the game.

use std::sync::Arc;

use super::{Session, Trust, Wait, commands, recording::HEADER_COMMANDS};
use crate::{
    bsl::{self, Function, Reply, Source, Use, Value},
    game::{self, message::Tone, table::Outcome},
    sim::Input,
};

/// In bytes.
pub const LONGEST_LINE: usize = 1 << 16;
/// Each line that changes the game is kept, for rewinding and recordings.
const CHANGE_LIMIT: usize = 250_000;

/// These change nothing, but were added to a recording on purpose, so a new one keeps them.
const KEPT_WHEN_RERECORDED: [&str; 4] = ["sim_expect", "sim_caption", "sim_screenshot", "sim_clip"];

pub enum Pending {
    /// Lines are taken one at a time, from the byte `start`, whose line has this number.
    Lines {
        name: Arc<str>,
        text: Arc<str>,
        start: usize,
        number: usize,
    },
    Statement(Arc<Function>),
}

impl Session {
    /// Adds lines to those waiting to run. `name` is what messages call them.
    pub fn enqueue(&mut self, name: &str, text: &str, trust: Trust) {
        if trust == Trust::File {
            self.input_files.push(name.into());
            self.is_in_header = true;
            self.replay.notice_title(text);
        }
        self.enqueue_from_line(name, 1, text, trust);
    }

    pub fn enqueue_from_line(&mut self, name: &str, number: usize, text: &str, trust: Trust) {
        if !text.is_empty() {
            self.queue.push_back((
                Pending::Lines { name: name.into(), text: text.into(), start: 0, number },
                trust,
            ));
        }
    }

    /// Puts lines in front of those that are waiting.
    pub(super) fn interject(&mut self, name: &str, text: &str, trust: Trust) {
        let mut waiting = std::mem::take(&mut self.queue);
        self.enqueue(name, text, trust);
        self.queue.append(&mut waiting);
    }

    pub(super) fn run_next(&mut self) -> bool {
        let Some((pending, trust)) = self.queue.pop_front_if(|_| !self.wants_quit) else {
            return false;
        };
        let succeeded = match pending {
            Pending::Statement(statement) => self.execute(&statement, trust),
            Pending::Lines { name, text, start, number } => {
                let line = text[start..].lines().next().unwrap_or_default();
                let statements = self.parse(&name, number, line);
                if let Some(length) =
                    text[start..].find('\n').filter(|length| start + length + 1 < text.len())
                {
                    self.queue.push_front((
                        Pending::Lines {
                            name,
                            text,
                            start: start + length + 1,
                            number: number + 1,
                        },
                        trust,
                    ));
                }
                statements.is_some_and(|statements| {
                    statements.into_iter().rev().for_each(|statement| {
                        self.queue.push_front((Pending::Statement(statement), trust))
                    });
                    true
                })
            }
        };
        if !succeeded {
            self.fail_queue();
        }
        true
    }

    /// A failed line ends its file, but a recording plays on to its end.
    pub(super) fn fail_queue(&mut self) {
        self.tally.lines_failed += 1;
        if self.replay.is_playing {
            self.diverge(", where a line failed");
        } else {
            self.stop_queue();
        }
    }

    /// A line typed while the game runs. It does not wait for the queue, nor the queue for it.
    /// Its failure fails the run only if nobody is there to see it.
    pub fn type_line(&mut self, text: &str) {
        for statement in self.parse("", 1, text).unwrap_or_default() {
            let held = self.wait.take();
            let queued = self.queue.len();
            let succeeded = self.execute(&statement, Trust::User);
            while self.must_step() {
                self.tick(Input::default());
            }
            // A command that replaces the queue also ends what the old one was waiting for.
            self.wait = held.filter(|_| self.queue.len() == queued);
            if !succeeded {
                self.tally.lines_failed += u32::from(!self.is_attended);
                return;
            }
        }
    }

    fn parse(&mut self, file: &str, number: usize, line: &str) -> Option<Vec<Arc<Function>>> {
        let statements = if line.len() > LONGEST_LINE {
            let place = if file.is_empty() { String::new() } else { format!("{file}:{number}: ") };
            Err(format!("error: {place}the line is longer than the limit of {LONGEST_LINE} bytes"))
        } else {
            bsl::parse_line(&Source::console(file, number, line)).map_err(|error| error.to_string())
        };
        statements.map_err(|error| self.game.say(Tone::Failure, error)).ok()
    }

    fn execute(&mut self, statement: &Arc<Function>, trust: Trust) -> bool {
        (self.trust, self.place) = (
            trust,
            if statement.source.name.is_empty() { None } else { Some(statement.source.place(0)) },
        );
        statement.text().clone_into(&mut self.statement);
        let is_one_of =
            |names: &[&str]| statement.only_call().is_some_and(|used| names.contains(&&*used.name));
        self.is_in_header &= trust == Trust::User || is_one_of(&HEADER_COMMANDS);
        if let Some((used, outcome)) =
            statement.only_call().and_then(|used| Some((used, self.call_own(used)?)))
        {
            if matches!(outcome, Ok(Reply::Wait)) {
                self.queue.push_front((Pending::Statement(statement.clone()), trust));
                self.wait = Some(Wait::Sleep(1));
            }
            if self.replay.is_rerecording && is_one_of(&KEPT_WHEN_RERECORDED) {
                self.timeline.note(statement.text(), |_| {});
            }
            let problem =
                outcome.err().map(|message| statement.problem(used.span.clone(), message));
            return problem
                .map(|problem| self.game.say(Tone::Failure, problem.to_string()))
                .is_none();
        }
        if let Some((used, message)) =
            statement.uses.iter().find_map(|used| Some((used, self.misuse(used)?)))
        {
            self.game.say(Tone::Failure, statement.problem(used.span.clone(), message).to_string());
            return false;
        }
        if self.timeline.changes.len() >= CHANGE_LIMIT {
            let text = format!("the limit of {CHANGE_LIMIT} lines in one run is reached");
            self.game.say(Tone::Failure, format!("error: {}", self.placed(&text)));
            return false;
        }
        let (said, before) = (self.game.messages.len(), self.game.clone());
        let id = self.game.run(statement);
        if self.has_failed_since(said) {
            // It is not logged, so nothing that it has half done may stay.
            let messages = self.take_messages();
            self.game = before;
            self.game.messages = messages;
            return false;
        }
        let replayed = statement.clone();
        self.timeline.note(statement.text(), move |game| _ = game.run(&replayed));
        // A recording has the ticks that followed each line, so there nothing waits.
        if !self.replay.is_playing && self.game.scripts().is_blocked(id).is_some() {
            self.wait = Some(Wait::Thread { id, waited: 0, blocked_for: 0 });
        }
        true
    }

    /// `None` if it is not a command of the session's own.
    fn call_own(&mut self, used: &Use) -> Option<Outcome<Reply>> {
        let arguments: Option<Vec<Value>> = used.arguments.iter().cloned().collect();
        if let ("sleep", Some([duration, ..])) = (&*used.name, arguments.as_deref())
            && let Ok(ticks) = bsl::ticks(duration)
        {
            return Some(self.wait_for(ticks, Wait::Sleep).map(|()| Reply::Value(Value::Void)));
        }
        let command = commands::find(&used.name)?;
        let arguments = arguments.ok_or_else(|| {
            format!("`{}` takes plain numbers and text, not sums or calls", used.name)
        });
        Some(arguments.and_then(|arguments| command.call(self, &arguments)))
    }

    /// The game cannot suggest the session's own names, so a name that nobody knows is caught here.
    fn misuse(&self, used: &Use) -> Option<String> {
        let name = &*used.name;
        if commands::find(name).is_some() {
            return Some(format!("`{name}` must be a statement by itself"));
        }
        let known = game::status(name).is_some()
            || self.game.scripts().program.names().any(|defined| defined == name);
        (!known).then(|| match name.starts_with("prop_") && !cfg!(feature = "props") {
            true => "this build has no props; build with the default features".into(),
            false => bsl::unknown_name("name", name, self.names()),
        })
    }
}
