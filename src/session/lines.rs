//! Console lines: parsing them, and handing each statement to the session or the game.

use std::{path::Path, sync::Arc};

use super::{
    Session, Trust, commands, help,
    queue::{Lines, Pending, Wait},
    recording::HEADER_COMMANDS,
    retake::SceneFile,
};
use crate::{
    bsl::{self, Function, Reply, Source, Use, Value},
    game::{self, Change, message::Tone, table::Outcome},
};

/// In bytes.
pub const LONGEST_LINE: usize = 1 << 16;
/// Each line that changes the game is kept, for rewinding and recordings.
const CHANGE_LIMIT: usize = 250_000;

/// These change nothing, but were added to a recording on purpose, so a new one keeps them.
const KEPT_WHEN_RERECORDED: [&str; 4] = ["sim_expect", "sim_caption", "sim_screenshot", "sim_clip"];

/// Where the statement that is running came from, and what it has asked to wait for.
#[derive(Default)]
pub struct Origin {
    pub trust: Trust,
    statement: Option<Arc<Function>>,
    /// Whether it was typed while the game ran, rather than taken from the queue.
    pub is_typed: bool,
    /// Whether the console file has had only the lines that are read before it runs.
    pub is_in_header: bool,
    pub wait: Option<Wait>,
}

/// The statement has failed, and has said why.
struct Failed;

impl Origin {
    pub fn text(&self) -> &str {
        self.statement.as_deref().map_or("", Function::text)
    }

    /// Whether its first argument is a plain number.
    pub fn names_one_id(&self) -> bool {
        let call = self.statement.as_deref().and_then(Function::only_call);
        call.is_some_and(|call| matches!(call.arguments.first(), Some(Some(Value::Int(_)))))
    }

    /// A stranger's lines are named after their file.
    pub fn console_file(&self) -> Option<&Path> {
        let statement = self.statement.as_ref().filter(|_| self.trust == Trust::Stranger)?;
        Some(Path::new(&statement.source.name))
    }

    /// `file:line`, unless it was given at a keyboard.
    pub fn place(&self) -> Option<String> {
        let source = &self.statement.as_ref()?.source;
        (!source.name.is_empty()).then(|| source.place(0))
    }

    pub fn placed(&self, text: &str) -> String {
        self.place().map_or_else(|| text.to_owned(), |place| format!("{place}: {text}"))
    }
}

impl Session {
    /// Adds lines to those waiting to run. `name` is what messages call them.
    pub fn enqueue(&mut self, name: &str, text: &str, trust: Trust) {
        self.enqueue_from_line(name, 1, text, trust);
    }

    pub fn enqueue_from_line(&mut self, name: &str, number: usize, text: &str, trust: Trust) {
        self.queue.push_back(Lines::new(name, number, text), trust);
    }

    /// What the lab starts with when nothing else was asked for.
    pub fn welcome(&mut self) {
        self.enqueue("welcome", include_str!("../../data/lab/welcome.oniconsole"), Trust::User);
    }

    /// A console file, whose header has been read already.
    pub fn enqueue_file(&mut self, path: &Path, text: &str) {
        self.access.protect(path);
        self.scene_file = Some(SceneFile::new(&self.game, path));
        self.origin.is_in_header = true;
        self.replay.notice_title(text);
        self.enqueue(&path.display().to_string(), text, Trust::Stranger);
    }

    /// Puts our own lines in front of those that are waiting.
    pub(super) fn interject(&mut self, name: &str, text: &str) {
        self.queue.wait = None;
        self.replay.bookmarks.clear();
        self.queue.push_front(Pending::Lines(Lines::new(name, 1, text)), Trust::User);
    }

    /// Takes one thing from the queue: a line to parse, or a statement to run.
    pub(super) fn run_next(&mut self) {
        self.reload_if_due();
        let outcome = match self.queue.pop() {
            Some((Pending::Lines(lines), trust)) => self.unpack(&lines, trust),
            Some((Pending::Statement(statement), trust)) => self.run_queued(&statement, trust),
            None => Ok(()),
        };
        if outcome.is_err() {
            self.fail_queue();
        }
    }

    /// A line of our own, which waits for nothing.
    pub(super) fn run_at_once(&mut self, text: &str) {
        let interrupted = std::mem::take(&mut self.origin);
        self.run_typed(text, |_, _| {});
        self.origin = interrupted;
    }

    /// Its failure fails the run only if nobody is there to see it.
    pub(super) fn run_typed(&mut self, text: &str, mut wait_out: impl FnMut(&mut Self, Wait)) {
        for statement in self.parse("", 1, text).unwrap_or_default() {
            self.origin.is_typed = true;
            match self.execute(&statement, Trust::User) {
                Ok(Some(wait)) => wait_out(self, wait),
                Ok(None) => {}
                Err(Failed) => {
                    self.tally.lines_failed += u32::from(!self.is_attended);
                    return;
                }
            }
        }
    }

    fn unpack(&mut self, lines: &Lines, trust: Trust) -> Result<(), Failed> {
        if let Some(rest) = lines.rest() {
            self.queue.push_front(Pending::Lines(rest), trust);
        }
        for statement in self.parse(&lines.name, lines.number, lines.first())?.into_iter().rev() {
            self.queue.push_front(Pending::Statement(statement), trust);
        }
        Ok(())
    }

    fn run_queued(&mut self, statement: &Arc<Function>, trust: Trust) -> Result<(), Failed> {
        self.origin.is_typed = false;
        let is_of_scene_file = trust == Trust::Stranger && !self.is_of_a_recording();
        let last_step = self.game.document().steps().last().cloned();
        let wait = self.execute(statement, trust)?;
        if let Some(file) = self.scene_file.as_mut().filter(|_| is_of_scene_file) {
            file.note(&self.game, last_step);
        }
        if let Some(wait) = wait {
            self.queue.wait = Some(wait);
            self.mark_place_in_replay();
        }
        Ok(())
    }

    fn parse(
        &mut self,
        file: &str,
        number: usize,
        line: &str,
    ) -> Result<Vec<Arc<Function>>, Failed> {
        if line.len() > LONGEST_LINE {
            let place = if file.is_empty() { String::new() } else { format!("{file}:{number}: ") };
            let cause = format!("the line is longer than the limit of {LONGEST_LINE} bytes");
            return Err(self.fail(format!("error: {place}{cause}")));
        }
        bsl::parse_line(&Source::console(file, number, line)).map_err(|error| self.fail(error))
    }

    fn fail(&mut self, problem: impl ToString) -> Failed {
        self.game.say(Tone::Failure, problem.to_string());
        Failed
    }

    /// Returns what it waits for.
    fn execute(&mut self, statement: &Arc<Function>, trust: Trust) -> Result<Option<Wait>, Failed> {
        self.origin.trust = trust;
        self.origin.statement = Some(statement.clone());
        if trust == Trust::Stranger && !calls_one_of(statement, &HEADER_COMMANDS) {
            self.origin.is_in_header = false;
        }
        if let Some(call) = statement.only_call()
            && let Some(outcome) = self.call_own(call)
        {
            return self.finish_own(statement, call, outcome);
        }
        for used in &statement.uses {
            if let Some(message) = self.misuse(used) {
                return Err(self.fail(statement.problem(used.span.clone(), message)));
            }
        }
        if game::only_reads(statement) && !self.game.scripts().program.is_called_by(statement) {
            self.ask_game(statement).map(|()| None)
        } else {
            self.change_game(statement)
        }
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
        Some(match arguments {
            Some(arguments) => command.call(self, &arguments),
            None => Err(format!("`{}` takes plain numbers and text, not sums or calls", used.name)),
        })
    }

    fn finish_own(
        &mut self,
        statement: &Arc<Function>,
        call: &Use,
        outcome: Outcome<Reply>,
    ) -> Result<Option<Wait>, Failed> {
        if calls_one_of(statement, &KEPT_WHEN_RERECORDED) {
            self.keep_if_rerecording(statement);
        }
        match outcome {
            Ok(Reply::Wait | Reply::Stall(_)) => {
                self.queue.push_front(Pending::Statement(statement.clone()), self.origin.trust);
                self.queue.wait.get_or_insert(Wait::Sleep(1));
                Ok(None)
            }
            Ok(_) => Ok(self.origin.wait.take()),
            Err(message) => Err(self.fail(statement.problem(call.span.clone(), message))),
        }
    }

    pub(super) fn wait_for(&mut self, ticks: u32, wait: impl FnOnce(u32) -> Wait) -> Outcome {
        self.origin.wait = Wait::lasting(ticks, wait)?;
        Ok(())
    }

    fn ask_game(&mut self, statement: &Arc<Function>) -> Result<(), Failed> {
        let said = self.game.log().len();
        self.game.ask(statement);
        if self.game.log().has_failure_since(said) {
            return Err(Failed);
        }
        self.keep_if_rerecording(statement);
        Ok(())
    }

    fn keep_if_rerecording(&mut self, statement: &Function) {
        if self.replay.is_rerecording {
            self.timeline.note(Change::Remark(statement.text().into()));
        }
    }

    fn change_game(&mut self, statement: &Arc<Function>) -> Result<Option<Wait>, Failed> {
        if let Err(cause) = self.check_room_for_change() {
            return Err(self.fail(format!("error: {}", self.origin.placed(&cause))));
        }
        let said = self.game.log().len();
        let id = self.game.run(statement);
        if self.game.log().has_failure_since(said) {
            self.timeline.restore(&mut self.game);
            return Err(Failed);
        }
        self.timeline.note(Change::Statement(statement.clone()));
        // A recording has the ticks that followed each line, so there nothing waits.
        let waits = !self.replay.is_playing && self.game.scripts().is_blocked(id).is_some();
        Ok(waits.then_some(Wait::Thread { id, waited: 0, blocked_for: 0 }))
    }

    /// Makes a change and logs it. One that fails leaves the game as it was.
    pub(super) fn change(&mut self, change: Change) -> Outcome {
        self.check_room_for_change()?;
        if let Err(cause) = self.game.apply(&change) {
            self.timeline.restore(&mut self.game);
            return Err(cause);
        }
        self.timeline.note(change);
        Ok(())
    }

    fn check_room_for_change(&self) -> Outcome {
        if self.timeline.changes().len() >= CHANGE_LIMIT {
            return Err(format!(
                "the limit of {CHANGE_LIMIT} lines that change the game is reached"
            ));
        }
        Ok(())
    }

    /// The game cannot suggest the session's own names, so a name that nobody knows is caught here.
    fn misuse(&self, used: &Use) -> Option<String> {
        let name = &*used.name;
        if commands::find(name).is_some() {
            return Some(format!("`{name}` must be a statement by itself"));
        }
        if self.game.scripts().program.defines(name)
            || game::is_function(name)
            || game::variable_type(name).is_some()
        {
            return None;
        }
        if name.starts_with("prop_") && !cfg!(feature = "props") {
            return Some("this build has no props; build with the default features".into());
        }
        Some(bsl::unknown_name("name", name, help::names(&self.game)))
    }
}

fn calls_one_of(statement: &Function, names: &[&str]) -> bool {
    statement.only_call().is_some_and(|used| names.contains(&&*used.name))
}
