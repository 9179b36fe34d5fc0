//! `onisim run`: the console without a window.

use std::{
    io,
    path::{Path, PathBuf},
};

use clap::Args;
use serde::Serialize;

use super::{
    Job, PlayOptions, Stop, Verdict, print, print_json, prompt,
    reporter::{Outcome, Reporter},
    tell,
};
use crate::session::{Session, Trust, output::Kind, setup::Opened};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    play: PlayOptions,
    /// Play the recording FILE, and write the same input with fresh checks
    #[arg(long, value_name = "NEW.oniconsole")]
    rerecord: Option<PathBuf>,
}

pub fn run(Options { play: options, rerecord }: &Options) -> Verdict {
    if rerecord.is_some() && options.console_files().count() != 1 {
        return Err(Stop::Other("--rerecord takes one recording, as in: onisim run old.oniconsole --rerecord new.oniconsole".into()));
    }
    let jobs = options.jobs()?;
    let mut reporter = Reporter::new(options);
    let (mut outcomes, mut last) = (Vec::new(), None::<Opened>);
    for job in &jobs {
        let opened = match last.take().filter(|opened| opened.setup == job.setup) {
            Some(opened) => opened,
            None => job.setup.clone().open(&options.level.files())?,
        };
        let mut session = Session::new(&opened);
        last = Some(opened).filter(|_| jobs.len() > 1);
        outcomes.push(run_job(options, rerecord.as_deref(), job, &mut session, &mut reporter)?);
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

fn run_job(
    options: &PlayOptions,
    rerecord: Option<&Path>,
    job: &Job,
    session: &mut Session,
    reporter: &mut Reporter,
) -> Result<Outcome, Stop> {
    options.enqueue(job, session);
    reporter.begin(options, session)?;
    match rerecord {
        Some(new) => record_again(session, reporter, new)?,
        None => reporter.drive(session)?,
    }
    if options.lines.is_empty() && job.file.is_none() {
        prompt::converse(session, reporter)?;
    }
    if session.has_unexported_work() && !session.is_attended() && !session.is_of_a_recording() {
        tell("note: the edits were not exported; `sim_export` writes them");
    }
    let outcome = reporter.finish(session, job)?;
    if let Some(file) = &outcome.file {
        let verdict = if outcome.passed { "ok" } else { "FAILED" };
        let (met, ticks) = (outcome.expectations_met, outcome.state.tick);
        let checks = met + outcome.expectations_failed;
        summarise(
            options,
            format!("{verdict}: {file} ({met} of {checks} expectations met, {ticks} ticks)"),
        )?;
    }
    Ok(outcome)
}

/// A line that now fails is left out of the new recording, and fails the run.
fn record_again(session: &mut Session, reporter: &mut Reporter, new: &Path) -> Result<(), Stop> {
    let output = session.guard(Trust::User).output(new, Kind::Recording).map_err(Stop::Other)?;
    session.begin_rerecording();
    reporter.drive(session)?;
    // Outside a recording a failed line ends the file, and the rest of the input would be lost.
    if session.tally().lines_failed > 0 && session.divergence().is_none() {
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
