//! Console lines from standard input: a prompt on a terminal, or plain lines from a pipe.

use std::io::{self, BufRead, BufReader, IsTerminal, Read};

use rustyline::{
    Behavior, CompletionType, Config, Context, Editor, Helper, completion::Completer,
    error::ReadlineError, highlight::Highlighter, hint::Hinter, history::DefaultHistory,
    validate::Validator,
};

use super::{
    Stop,
    history::{self, History},
    reporter::Reporter,
    tell,
};
use crate::{
    format::text::{LARGE_TEXT, decode_text},
    session::{Session, Trust, help::Vocabulary},
};

struct Completion(Vocabulary);

impl Completer for Completion {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(self.0.complete(&line[..cursor]))
    }
}

impl Hinter for Completion {
    type Hint = String;
}

impl Highlighter for Completion {}
impl Validator for Completion {}
impl Helper for Completion {}

pub fn converse(session: &mut Session, reporter: &mut Reporter) -> Result<(), Stop> {
    session.start_watching();
    if !io::stdin().is_terminal() {
        return read_pipe(session, reporter);
    }
    session.attend();
    prompt(session, reporter)
}

fn unreadable(error: impl std::error::Error) -> Stop {
    Stop::Other(format!("cannot read standard input: {error}"))
}

/// As in a file, a failed line is the last, since those after it may build on it.
fn read_pipe(session: &mut Session, reporter: &mut Reporter) -> Result<(), Stop> {
    let text = encoding_rs_io::DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(io::stdin());
    let (mut text, mut number) = (BufReader::new(text), 1);
    while session.tally().lines_failed == 0 && !session.wants_quit() {
        let is_waited_for = text.buffer().is_empty();
        let mut line = String::new();
        // An endless line is refused before it has filled the memory.
        match (&mut text).take(LARGE_TEXT).read_line(&mut line).map_err(unreadable)? as u64 {
            0 => break,
            LARGE_TEXT => {
                let limit = LARGE_TEXT >> 20;
                return Err(Stop::Other(format!("standard input has a line of over {limit} MB")));
            }
            _ if is_waited_for => session.catch_up_with_saves(),
            _ => {}
        }
        session.reload_if_saved();
        let lines = decode_text(line.as_bytes());
        if session.tally().lines_failed == 0 {
            session.enqueue_from_line("stdin", number, &lines, Trust::User);
        }
        number += lines.lines().count();
        reporter.drive(session)?;
    }
    Ok(())
}

/// Whoever is typing sees a line fail, so that neither ends the conversation nor fails the run.
fn prompt(session: &mut Session, reporter: &mut Reporter) -> Result<(), Stop> {
    let vocabulary = Vocabulary::of(session.game());
    let mut run_line = |line: &str| {
        session.catch_up_with_saves();
        session.reload_if_saved();
        session.enqueue("", line, Trust::User);
        reporter.drive(session)?;
        let goes_on = !session.wants_quit();
        session.carry_on();
        Ok::<_, Stop>(goes_on)
    };
    let config = Config::builder()
        // On the terminal itself, as standard output may be going to a file.
        .behavior(Behavior::PreferTerm)
        .completion_type(CompletionType::List)
        .auto_add_history(true)
        .max_history_size(history::KEPT_LINES)
        .map_err(unreadable)?
        .build();
    let mut editor =
        Editor::<Completion, DefaultHistory>::with_config(config).map_err(unreadable)?;
    editor.set_helper(Some(Completion(vocabulary)));
    let mut history = History::load();
    for line in &history.lines {
        _ = editor.add_history_entry(line);
    }
    tell("`help` lists the commands, Tab completes them, and `quit` leaves.");
    loop {
        match editor.readline("onisim> ") {
            Ok(line) => {
                history.add(&line);
                if !run_line(&line)? {
                    return Ok(());
                }
            }
            Err(ReadlineError::Interrupted) => {}
            Err(ReadlineError::Eof) if run_line("quit")? => {}
            Err(ReadlineError::Eof) => return Ok(()),
            Err(error) => return Err(unreadable(error)),
        }
    }
}
