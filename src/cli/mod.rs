//! The command line: subcommands, exit codes and what goes to which stream.

#![expect(clippy::disallowed_methods, reason = "a front end has the standard streams")]

mod check;
mod diff;
mod history;
mod info;
mod levels;
mod measure;
mod onisplit;
mod options;
mod prompt;
mod reporter;
mod run;
mod test;
mod trace;

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use clap::{CommandFactory, Parser, Subcommand};

use self::options::{Job, LevelOptions, PlayOptions};
use crate::{
    collide::simd::Instructions,
    document::installation::Installation,
    format::{FileError, text::printable},
    session::{Session, Trust, setup::Opened},
};

const LEVEL_HELP: &str = "\
LEVEL is a levelN_Final.dat, a folder of .oni files, an ONLV*.oni, a master .xml for your OniSplit to build,
or `lab`, the built-in test level.
A level0_Final.dat beside it is loaded too. The game's folder lists its levels; a NUMBER after it opens one.
Meshes (.obj, .dae or M3GM*.oni), or a folder of them, are laid out on `ground`, the proving ground.
An argument that ends in .oniconsole is a FILE of console lines.

Exit codes: 0 all was done and passed; 1 something failed, `check` found an error, an object failed `test`, or `diff` found a change; 2 bad usage, input or output.";

/// Oni's physics, faults included, on your own level files.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = LEVEL_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: PlayOptions,
}

#[derive(Subcommand)]
enum Command {
    /// Open a window (the default)
    #[command(after_help = LEVEL_HELP)]
    Play(PlayOptions),
    /// Run console lines without a window: -c lines and FILEs, or else standard input
    #[command(after_help = LEVEL_HELP)]
    Run(run::Options),
    /// Describe a level, or any single .oni
    #[command(after_help = LEVEL_HELP)]
    Info(info::Options),
    /// Find what will go wrong in the game
    #[command(after_help = LEVEL_HELP)]
    Check(check::Options),
    /// Put objects through the standard trials
    Test(test::Options),
    /// Say what has changed between two builds of a level
    #[command(after_help = LEVEL_HELP)]
    Diff(diff::Options),
    /// Compare a film that was recorded in the game with where it ends here
    Measure(measure::Options),
    /// Print a script that completes these options in a shell
    Completions { shell: clap_complete::Shell },
}

/// Why the program ends with exit code 2.
#[derive(Debug, thiserror::Error)]
enum Stop {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{0}")]
    Other(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    /// The game's folder, without a level's number.
    #[error("{}", levels::describe(.0, .1))]
    Undecided(PathBuf, Installation),
}

/// Whether everything passed.
type Verdict = Result<bool, Stop>;

/// The `onisim` program.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    match choose_instructions().and_then(|()| obey(cli.command.unwrap_or(Command::Play(cli.play))))
    {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        // Whoever closed the pipe wants to hear no more, but the work was not finished.
        Err(Stop::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::from(2),
        Err(stop) => {
            tell(format_args!("error: {stop}"));
            ExitCode::from(2)
        }
    }
}

fn obey(command: Command) -> Verdict {
    match command {
        Command::Play(options) => or_list(play(&options), &options.level),
        Command::Run(options) => run::run(&options),
        Command::Info(options) => or_list(info::info(&options), &options.level),
        Command::Check(options) => check::run(&options),
        Command::Test(options) => test::run(&options),
        Command::Diff(options) => diff::run(&options),
        Command::Measure(options) => measure::run(&options),
        Command::Completions { shell } => completions(shell),
    }
}

fn choose_instructions() -> Result<(), Stop> {
    const VARIABLE: &str = "ONISIM_SIMD";
    let value = std::env::var_os(VARIABLE).unwrap_or_default();
    match value.to_string_lossy().trim() {
        "" => Ok(()),
        word => word.parse().map(Instructions::choose).map_err(|_| {
            Stop::Other(format!("{VARIABLE} is `{word}`; it can be scalar, baseline or best"))
        }),
    }
}

/// For a subcommand that looks at a level and does not play it, after some `-c` lines.
fn start_session(opened: &Opened, lines: &[String]) -> Session {
    opened.remarks().into_iter().for_each(tell);
    let mut session = Session::new(opened);
    // What is found says all that the level said of itself as it started.
    session.take_messages();
    session.enqueue("-c", &lines.join("\n"), Trust::User);
    let mut messages = Vec::new();
    session.run_until_idle(&mut messages);
    messages.into_iter().for_each(tell);
    session
}

/// To someone who only wants to look, the list of levels is the answer.
fn or_list(verdict: Verdict, options: &LevelOptions) -> Verdict {
    match verdict {
        Err(Stop::Undecided(folder, game)) => levels::list(&folder, &game, options.json),
        other => other,
    }
}

fn completions(shell: clap_complete::Shell) -> Verdict {
    // The crate panics if it cannot write, so it is given memory to write to.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "onisim", &mut script);
    io::stdout().write_all(&script)?;
    Ok(true)
}

/// To standard error. If that is closed, there is nobody to tell.
fn tell(text: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{}", printable(&text.to_string()));
}

fn print(text: impl std::fmt::Display) -> io::Result<()> {
    writeln!(io::stdout(), "{}", printable(&text.to_string()))
}

fn print_json(document: &impl serde::Serialize) -> io::Result<()> {
    print(serde_json::to_string_pretty(document)?)
}

#[cfg(feature = "window")]
fn play(options: &PlayOptions) -> Verdict {
    use crate::viewer::Viewer;

    let [job] = &options.jobs()?[..] else {
        return Err(Stop::Other(
            "a window plays one console file; `onisim run` takes several".into(),
        ));
    };
    let mut session = Session::new(&job.setup.clone().open(&options.level.files())?);
    if options.paths.is_empty() {
        session.welcome();
    }
    options.enqueue(job, &mut session);
    let mut reporter = reporter::Reporter::new(options);
    session.attend();
    reporter.begin(options, &session)?;
    let mut history = history::History::load();
    let viewer = Viewer::new(session, &mut reporter, &mut history);
    let mut session = crate::window::play(viewer).map_err(Stop::Other)?;
    let outcome = reporter.finish(&mut session, job)?;
    reporter.end()?;
    if options.level.json {
        print_json(&outcome)?;
    }
    Ok(outcome.passed)
}

#[cfg(not(feature = "window"))]
fn play(options: &PlayOptions) -> Verdict {
    options.jobs()?;
    Err(Stop::Other(
        "this build has no window; use `onisim run`, or build with the default features".into(),
    ))
}
