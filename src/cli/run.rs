//! `onisim run`: the console without a window.

use std::{
    io,
    path::{Path, PathBuf},
};

use clap::Args;
use serde::Serialize;

use super::{Job, PlayOptions, Stop, Verdict, print, print_json, prompt, tell, trace::Trace};
use crate::{
    game::{message::Message, state::State},
    session::{Observer, Progress, Session, Trust, output::Kind, setup::Loaded},
};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    play: PlayOptions,
    /// Play the recording FILE, and write the same input with fresh checks
    #[arg(long, value_name = "NEW.oniconsole")]
    rerecord: Option<PathBuf>,
}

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
    trace: Option<Trace>,
    /// Many runs of one level would repeat its notes.
    told: Vec<String>,
    told_earlier: Vec<String>,
    error: Option<Stop>,
}

impl Reporter {
    pub fn new(options: &PlayOptions) -> Self {
        Self {
            output: options.level.json.then(Vec::new),
            output_bytes: 0,
            trace: None,
            told: Vec::new(),
            told_earlier: Vec::new(),
            error: None,
        }
    }

    /// Before each session's first line.
    pub fn begin(&mut self, options: &PlayOptions, session: &Session) -> Result<(), Stop> {
        if let (None, Some(path)) = (&self.trace, &options.trace) {
            self.trace = Some(Trace::begin(path, session, session.is_attended)?);
        }
        Ok(())
    }

    /// After the last session.
    pub fn end(self) -> Result<(), Stop> {
        self.trace.map_or(Ok(()), Trace::commit)
    }

    /// Runs a session until its queue is empty.
    pub fn drive(&mut self, session: &mut Session) -> Result<(), Stop> {
        loop {
            let progress = session.work();
            if progress == Progress::Ticked {
                self.ticked(session);
            }
            self.relay(session)?;
            if progress == Progress::Idle {
                return Ok(());
            }
        }
    }

    fn relay(&mut self, session: &mut Session) -> Result<(), Stop> {
        session.take_messages().iter().for_each(|message| self.hear(message));
        self.error.take().map_or(Ok(()), Err)
    }

    pub fn finish(&mut self, session: &mut Session, job: &Job) -> Result<Outcome, Stop> {
        let passed = session.conclude();
        self.relay(session)?;
        self.trace.iter().try_for_each(|trace| trace.check_against(session))?;
        self.told_earlier.append(&mut self.told);
        let tally = session.tally;
        Ok(Outcome {
            file: job.file.as_ref().map(|(name, _)| name.clone()),
            passed,
            expectations_met: tally.expectations_met,
            expectations_failed: tally.expectations_failed,
            state: session.state(),
            output: self.output.as_mut().map(std::mem::take).unwrap_or_default(),
        })
    }
}

impl Observer for Reporter {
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

    fn ticked(&mut self, session: &Session) {
        if let Some(trace) = self.trace.as_mut().filter(|_| self.error.is_none()) {
            self.error = trace.add(&session.state()).err();
        }
    }
}

pub fn run(Options { play: options, rerecord }: &Options) -> Verdict {
    if rerecord.is_some() && options.console_files().count() != 1 {
        return Err(Stop::Other("--rerecord takes one recording, as in: onisim run old.oniconsole --rerecord new.oniconsole".into()));
    }
    let jobs = options.jobs()?;
    let mut reporter = Reporter::new(options);
    let (mut outcomes, mut last) = (Vec::new(), None::<Loaded>);
    for job in &jobs {
        let loaded = last
            .take()
            .filter(|loaded| loaded.setup == job.setup)
            .map_or_else(|| job.setup.clone().load(), Ok)?;
        let mut session = Session::new(last.insert(loaded).clone());
        options.enqueue(job, &mut session);
        reporter.begin(options, &session)?;
        match rerecord {
            Some(new) => record_again(&mut session, &mut reporter, new)?,
            None => reporter.drive(&mut session)?,
        }
        if options.lines.is_empty() && job.file.is_none() {
            prompt::converse(&mut session, &mut reporter)?;
        }
        if session.has_unexported_edits() && !session.is_attended && rerecord.is_none() {
            tell("note: the edits were not exported; `sim_export` writes them");
        }
        let outcome = reporter.finish(&mut session, job)?;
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
    reporter.end()?;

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

/// A line that now fails is left out of the new recording, and fails the run.
fn record_again(session: &mut Session, reporter: &mut Reporter, new: &Path) -> Result<(), Stop> {
    let output = session.guard(Trust::User).output(new, Kind::Recording).map_err(Stop::Other)?;
    session.replay.is_rerecording = true;
    reporter.drive(session)?;
    // Outside a recording a failed line ends the file, and the rest of the input would be lost.
    if session.tally.lines_failed > 0 && session.replay.divergence.is_none() {
        return Ok(());
    }
    session.record(&output).map_err(Stop::Other)
}

/// A summary is the result of a run of several files, but only a remark beside JSON or one file's output.
fn summarise(options: &PlayOptions, line: String) -> io::Result<()> {
    let several = options.console_files().count() > 1;
    if several && !options.level.json {
        return print(line);
    }
    tell(line);
    Ok(())
}
