//! The options that say what to open and what to run.

use std::path::{Path, PathBuf};

use clap::Args;
use strum::VariantArray;

use super::{Stop, levels};
use crate::{
    bsl::unknown_name,
    document::{
        Source,
        load::{in_any_case, is_tagged, mods::library::is_mesh_source},
    },
    format::{
        FileError,
        text::{LARGE_TEXT, has_extension, read_text},
    },
    session::{Session, Trust, recording::adopt_setup, setup::Setup},
    sim::fixes::Fix,
};

/// What every subcommand takes.
#[derive(Args)]
pub struct LevelOptions {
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
    pub json: bool,
}

#[derive(Args)]
pub struct PlayOptions {
    /// The level, or the game's folder and a number; and console files [default: lab]
    #[arg(value_name = "LEVEL|FILE")]
    pub paths: Vec<PathBuf>,
    /// A console line; repeatable, run in order
    #[arg(short = 'c', value_name = "LINE")]
    pub lines: Vec<String>,
    /// Write the state after every tick, as JSON Lines
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// The window's keys [default: the game's key_config.txt]
    #[arg(long, value_name = "FILE")]
    keys: Option<PathBuf>,
    #[command(flatten)]
    pub level: LevelOptions,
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
    pub(super) fn setup(&self, level: Option<&Path>, number: Option<u32>) -> Result<Setup, Stop> {
        let named = level.map(|level| Source::new(level).level).unwrap_or_default();
        let level = levels::choose(named.as_deref(), number)?;
        let level = level.as_deref();
        let is_mesh = |path: &&Path| {
            is_mesh_source(path) || (has_extension(path, "oni") && is_tagged(path, "M3GM"))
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
pub struct Job {
    pub setup: Setup,
    pub file: Option<(String, String)>,
}

impl PlayOptions {
    /// Every file is read before any is run.
    pub(super) fn jobs(&self) -> Result<Vec<Job>, Stop> {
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
            // It may be a recording that has lost everything.
            if text.trim().is_empty() {
                return Err(FileError::new(
                    file.display(),
                    "it is empty, so there is nothing to run",
                )
                .into());
            }
            adopt_setup(&mut setup, !levels.is_empty(), file, &text);
            Ok(Job { setup, file: Some((file.display().to_string(), text)) })
        };
        files.into_iter().map(job).collect()
    }

    pub(super) fn console_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.paths.iter().filter(|path| has_extension(path, "oniconsole"))
    }

    pub(super) fn enqueue(&self, job: &Job, session: &mut Session) {
        session.trace_file.clone_from(&self.trace);
        session.input_files.extend(self.console_files().cloned());
        session.enqueue("-c", &self.lines.join("\n"), Trust::User);
        if let Some((name, text)) = &job.file {
            session.enqueue(name, text, Trust::File);
        }
    }
}
