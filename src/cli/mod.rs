//! The command line: subcommands, exit codes and what goes to which stream.

mod check;
mod info;
mod levels;
mod prompt;
mod run;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::{Args, CommandFactory, Parser, Subcommand};
use strum::VariantArray;

use crate::{
    bsl::unknown_name,
    console::{Session, Trust, recording::adopt_setup, setup::Setup},
    format::{
        FileError,
        text::{LARGE_TEXT, has_extension, printable, read_text},
    },
    level::{
        Source, files::in_any_case, installation::Installation, mods::library::is_mesh_source,
    },
    sim::fixes::Fix,
};

const LEVEL_HELP: &str = "\
LEVEL is a levelN_Final.dat, a folder of .oni files, an ONLV*.oni, or `lab`, the built-in test level.
A level0_Final.dat beside it is loaded too. The game's folder lists its levels; a NUMBER after it opens one.
A mesh (.obj, .dae or M3GM*.oni) is put in front of the player in the lab.
An argument that ends in .oniconsole is a FILE of console lines.

Exit codes: 0 fine; 1 a failed expectation or line, or an error found by `check`; 2 bad usage or input.";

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
    Run(PlayOptions),
    /// Describe a level, or any single .oni
    #[command(after_help = LEVEL_HELP)]
    Info(info::Options),
    /// Find what will go wrong in the game
    #[command(after_help = LEVEL_HELP)]
    Check(check::Options),
    /// Print a script that completes these options in a shell
    Completions { shell: clap_complete::Shell },
}

/// What every subcommand takes.
#[derive(Args)]
struct LevelOptions {
    /// A mod to lay over the level; repeatable, and later ones win
    #[arg(long = "with", value_name = "PATH")]
    mods: Vec<PathBuf>,
    /// A folder of .bsl files, or one file [default: the level's IGMD folder]
    #[arg(long, value_name = "PATH")]
    scripts: Option<PathBuf>,
    /// Turn a fix on: stand_on_objects, solid_objects, mesh_radius, box_collision, fallen_body,
    /// steep_slopes, unwedge, dynamic_grid, or all
    #[arg(long = "fix", value_name = "NAME", value_delimiter = ',', value_parser = parse_fix)]
    fixes: Vec<&'static [Fix]>,
    /// Print one JSON document and nothing else
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
struct PlayOptions {
    /// The level, or the game's folder and a number; and console files [default: lab]
    #[arg(value_name = "LEVEL|FILE")]
    paths: Vec<PathBuf>,
    /// A console line; repeatable, run in order
    #[arg(short = 'c', value_name = "LINE")]
    lines: Vec<String>,
    /// Write the state after every tick, as JSON Lines
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// The window's keys [default: the game's key_config.txt]
    #[arg(long, value_name = "FILE")]
    keys: Option<PathBuf>,
    #[command(flatten)]
    level: LevelOptions,
}

/// Why the program ends with exit code 2, or quietly.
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
    let verdict = match cli.command.unwrap_or(Command::Play(cli.play)) {
        Command::Play(options) => or_list(play(&options), &options.level),
        Command::Run(options) => run::run(&options),
        Command::Info(options) => or_list(info::info(&options), &options.level),
        Command::Check(options) => check::run(&options),
        Command::Completions { shell } => completions(shell),
    };
    match verdict {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(Stop::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(stop) => {
            tell(format_args!("error: {stop}"));
            ExitCode::from(2)
        }
    }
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

fn parse_fix(name: &str) -> Result<&'static [Fix], String> {
    let name = name.trim().replace('-', "_");
    let wanted = name.strip_prefix("fix_").unwrap_or(&name).parse().ok();
    match Fix::VARIANTS.iter().find(|&&fix| Some(fix) == wanted) {
        Some(fix) => Ok(std::slice::from_ref(fix)),
        None if name.eq_ignore_ascii_case("all") => Ok(Fix::VARIANTS),
        None => {
            let names: Vec<String> = Fix::VARIANTS.iter().map(Fix::to_string).collect();
            Err(format!(
                "{} (there are {} and all)",
                unknown_name("fix", &name, &names),
                names.join(", ")
            ))
        }
    }
}

impl LevelOptions {
    fn setup(&self, level: Option<&Path>, number: Option<u32>) -> Result<Setup, Stop> {
        let named = level.map(|level| Source::new(level).level).unwrap_or_default();
        let level = levels::choose(named.as_deref(), number)?;
        let level = level.as_deref();
        let is_mesh = |path: &&Path| {
            is_mesh_source(path)
                || (has_extension(path, "oni")
                    && path.file_name().is_some_and(|name| {
                        name.as_encoded_bytes().to_ascii_uppercase().starts_with(b"M3GM")
                    }))
        };
        let mesh = level.filter(is_mesh).map(Path::to_owned);
        let source = Source {
            mods: self.mods.iter().map(|path| in_any_case(path)).collect(),
            ..level.filter(|_| mesh.is_none()).map(Source::new).unwrap_or_default()
        };
        Ok(Setup {
            source,
            scripts: self.scripts.as_deref().map(in_any_case),
            fixes: self.fixes.concat(),
            mesh,
            keys: None,
        })
    }
}

/// One fresh start: what to open, and the console file to run after the `-c` lines.
struct Job {
    setup: Setup,
    file: Option<(String, String)>,
}

impl PlayOptions {
    /// Every file is read before any is run.
    fn jobs(&self) -> Result<Vec<Job>, Stop> {
        let (files, mut levels): (Vec<_>, Vec<_>) =
            self.paths.iter().partition(|path| has_extension(path, "oniconsole"));
        let number = levels.get(1).and_then(|word| word.to_str()?.parse().ok());
        if number.is_some() {
            levels.remove(1);
        }
        if let [first, second, ..] = levels[..] {
            let (first, second) = (first.display(), second.display());
            return Err(Stop::Other(format!(
                "both {first} and {second} would be the level; a console file's name ends in .oniconsole, and a mod needs --with"
            )));
        }
        let setup = Setup {
            keys: self.keys.clone(),
            ..self.level.setup(levels.first().map(|path| path.as_path()), number)?
        };
        if files.is_empty() {
            return Ok(vec![Job { setup, file: None }]);
        }
        let job = |file: &PathBuf| {
            let (text, mut setup) = (read_text(file, LARGE_TEXT)?, setup.clone());
            adopt_setup(&mut setup, !levels.is_empty(), file, &text);
            Ok(Job { setup, file: Some((file.display().to_string(), text)) })
        };
        files.into_iter().map(job).collect()
    }

    fn enqueue(&self, job: &Job, session: &mut Session) {
        session.enqueue("-c", &self.lines.join("\n"), Trust::User);
        if let Some((name, text)) = &job.file {
            session.enqueue(name, text, Trust::File);
        }
    }
}

#[cfg(feature = "window")]
fn play(options: &PlayOptions) -> Verdict {
    let [job] = &options.jobs()?[..] else {
        return Err(Stop::Other(
            "a window plays one console file; `onisim run` takes several".into(),
        ));
    };
    let mut session = Session::new(job.setup.clone().load()?);
    if options.paths.is_empty() {
        session.enqueue("welcome", include_str!("../../data/lab/welcome.oniconsole"), Trust::User);
    }
    options.enqueue(job, &mut session);
    let mut reporter = run::Reporter::new(options)?;
    let session = crate::window::play(session, &mut reporter).map_err(Stop::Other)?;
    let outcome = reporter.finish(&session, job)?;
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
