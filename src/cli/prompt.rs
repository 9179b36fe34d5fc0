//! Console lines from standard input: a prompt on a terminal, or plain lines from a pipe.

use std::io::{self, BufRead, BufReader, IsTerminal, Read};

use rustyline::{
    CompletionType, Config, Context, Editor, Helper, completion::Completer, error::ReadlineError,
    highlight::Highlighter, hint::Hinter, history::DefaultHistory, validate::Validator,
};

use super::{Stop, run::Reporter, tell};
use crate::{
    console::{Session, Trust, help::Vocabulary, history},
    format::text::LARGE_TEXT,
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

/// A failed line is reported, but neither ends the conversation nor fails the run.
pub fn converse(session: &mut Session, reporter: &mut Reporter) -> Result<(), Stop> {
    let vocabulary = Vocabulary::of(session);
    session.is_attended = io::stdin().is_terminal();
    session.start_watching();
    let mut run_line = |line: &str| {
        // Twice, since a change counts once it has held still.
        (0..2).for_each(|_| session.reload_if_saved());
        session.enqueue("", line, Trust::User);
        reporter.drive(session)?;
        session.tally.lines_failed = 0;
        Ok::<_, Stop>(!session.wants_quit)
    };
    let unreadable =
        |error: &dyn std::error::Error| Stop::Other(format!("cannot read standard input: {error}"));

    if !io::stdin().is_terminal() {
        let text = encoding_rs_io::DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .build(io::stdin());
        let (mut text, mut line) = (BufReader::new(text), String::new());
        // An endless line is refused before it has filled the memory.
        while (&mut text)
            .take(LARGE_TEXT)
            .read_line(&mut line)
            .map_err(|error| unreadable(&error))?
            > 0
        {
            if line.len() as u64 == LARGE_TEXT {
                return Err(Stop::Other(format!(
                    "standard input has a line of over {} MB",
                    LARGE_TEXT >> 20
                )));
            }
            if !run_line(&std::mem::take(&mut line).replace('\r', "\n"))? {
                break;
            }
        }
        return Ok(());
    }

    let config =
        Config::builder().completion_type(CompletionType::List).auto_add_history(true).build();
    let mut editor = Editor::<Completion, DefaultHistory>::with_config(config)
        .map_err(|error| unreadable(&error))?;
    editor.set_helper(Some(Completion(vocabulary)));
    history::load().into_iter().for_each(|line| _ = editor.add_history_entry(line));
    tell("`help` lists the commands, Tab completes them, and `quit` leaves.");
    loop {
        match editor.readline("onisim> ") {
            Ok(line) => {
                history::remember(&line);
                if !run_line(&line)? {
                    return Ok(());
                }
            }
            Err(ReadlineError::Interrupted) => {}
            Err(ReadlineError::Eof) if run_line("quit")? => {}
            Err(ReadlineError::Eof) => return Ok(()),
            Err(error) => return Err(unreadable(&error)),
        }
    }
}
