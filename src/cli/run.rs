//! `onisim run`: the console without a window.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use serde::Serialize;

use super::{Job, PlayOptions, Stop, Verdict, print, print_json, prompt, tell};
use crate::{
    console::{Audience, Progress, Session, setup::Loaded},
    format::{FileError, text::has_extension},
    game::{Game, message::Message, state::State},
};

/// In bytes. It is all held until the end.
const OUTPUT_LIMIT: usize = 64 << 20;

/// The JSON of one run.
#[derive(Serialize)]
pub struct Outcome {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    pub passed: bool,
    expectations_met: u32,
    expectations_failed: u32,
    #[serde(flatten)]
    state: State,
    output: Vec<String>,
}

/// Sends what a session says to the right stream, and its ticks to the trace.
pub struct Reporter {
    /// With `--json`, output is kept for the document.
    output: Option<Vec<String>>,
    output_bytes: usize,
    trace: Option<(PathBuf, BufWriter<File>)>,
    /// Many runs of one level would repeat its notes.
    told: Vec<String>,
    told_earlier: Vec<String>,
    error: Option<Stop>,
}

impl Reporter {
    pub fn new(options: &PlayOptions) -> Result<Self, Stop> {
        let open = |path: &PathBuf| {
            if ["dat", "raw", "sep", "oni", "bsl", "oniconsole", "xml", "obj", "dae"]
                .iter()
                .any(|input| has_extension(path, input))
            {
                return Err(FileError::new(
                    path.display(),
                    "this is named like an input, so a trace is not written over it; try .jsonl",
                ));
            }
            Ok((
                path.clone(),
                BufWriter::new(
                    File::create(path).map_err(|error| FileError::new(path.display(), error))?,
                ),
            ))
        };
        let trace = options.trace.as_ref().map(open).transpose()?;
        Ok(Self {
            output: options.level.json.then(Vec::new),
            output_bytes: 0,
            trace,
            told: Vec::new(),
            told_earlier: Vec::new(),
            error: None,
        })
    }

    /// Runs a session until its queue is empty.
    pub fn drive(&mut self, session: &mut Session) -> Result<(), Stop> {
        loop {
            let progress = session.work();
            if progress == Progress::Ticked {
                self.ticked(&session.game);
            }
            session.take_messages().iter().for_each(|message| self.hear(message));
            self.error.take().map_or(Ok(()), Err)?;
            if progress == Progress::Idle {
                return Ok(());
            }
        }
    }

    pub fn finish(&mut self, session: &Session, job: &Job) -> Result<Outcome, Stop> {
        self.write_trace(Write::flush);
        self.error.take().map_or(Ok(()), Err)?;
        self.told_earlier.append(&mut self.told);
        let tally = session.tally;
        Ok(Outcome {
            file: job.file.as_ref().map(|(name, _)| name.clone()),
            passed: tally.expectations_failed + tally.lines_failed == 0,
            expectations_met: tally.expectations_met,
            expectations_failed: tally.expectations_failed,
            state: session.game.state(),
            output: self.output.as_mut().map(std::mem::take).unwrap_or_default(),
        })
    }

    fn write_trace(&mut self, write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) {
        if let Some((path, file)) = &mut self.trace
            && let Err(error) = write(file)
        {
            self.error = Some(FileError::new(path.display(), error).into());
            self.trace = None;
        }
    }
}

impl Audience for Reporter {
    fn hear(&mut self, message: &Message) {
        match &mut self.output {
            Some(output) if message.is_output() => {
                self.output_bytes += message.text.len() + size_of::<String>();
                output.push(message.text.clone());
                if self.output_bytes > OUTPUT_LIMIT {
                    self.error = Some(Stop::Other(format!(
                        "the output has passed the limit of {} MB for --json",
                        OUTPUT_LIMIT >> 20
                    )));
                }
            }
            None if message.is_output() => {
                self.error = self.error.take().or(print(message).err().map(Stop::from))
            }
            _ if message.is_remark() && self.told_earlier.contains(&message.text) => {}
            _ => {
                self.told.extend(message.is_remark().then(|| message.text.clone()));
                tell(message);
            }
        }
    }

    fn ticked(&mut self, game: &Game) {
        self.write_trace(|file| {
            serde_json::to_writer(&mut *file, &game.state())?;
            writeln!(file)
        });
    }
}

pub fn run(options: &PlayOptions) -> Verdict {
    let jobs = options.jobs()?;
    let mut reporter = Reporter::new(options)?;
    let (mut outcomes, mut last) = (Vec::new(), None::<Loaded>);
    for job in &jobs {
        let loaded = last
            .take()
            .filter(|loaded| loaded.setup == job.setup)
            .map_or_else(|| job.setup.clone().load(), Ok)?;
        let mut session = Session::new(last.insert(loaded).clone());
        options.enqueue(job, &mut session);
        reporter.drive(&mut session)?;
        if options.lines.is_empty() && job.file.is_none() {
            prompt::converse(&mut session, &mut reporter)?;
        }
        if session.has_unexported_edits() && !session.is_attended {
            tell("note: the edits were not exported; `sim_export` writes them");
        }
        let outcome = reporter.finish(&session, job)?;
        if let Some(file) = &outcome.file {
            let verdict = if outcome.passed { "ok" } else { "FAILED" };
            let checks = outcome.expectations_met + outcome.expectations_failed;
            summarise(
                options,
                format!(
                    "{verdict}: {file} ({} of {checks} expectations met, {} ticks)",
                    outcome.expectations_met, outcome.state.tick
                ),
            )?;
        }
        outcomes.push(outcome);
    }

    let failed = outcomes.iter().filter(|outcome| !outcome.passed).count();
    if outcomes.len() > 1 {
        summarise(options, format!("{} passed, {failed} failed", outcomes.len() - failed))?;
    }
    #[derive(Serialize)]
    struct Several<'a> {
        runs: &'a [Outcome],
    }
    match &outcomes[..] {
        _ if !options.level.json => {}
        [only] => print_json(only)?,
        runs => print_json(&Several { runs })?,
    }
    Ok(failed == 0)
}

/// A summary is the result of a run of several files, but only a remark beside JSON or one file's output.
fn summarise(options: &PlayOptions, line: String) -> io::Result<()> {
    let several = options.paths.iter().filter(|path| has_extension(path, "oniconsole")).count() > 1;
    if several && !options.level.json {
        return print(line);
    }
    tell(line);
    Ok(())
}
