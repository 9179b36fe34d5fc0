//! The options that say what to open and what to run.

use std::{
    path::{Path, PathBuf},
    sync::LazyLock,
};

use clap::{Args, ValueEnum, builder::PossibleValue};
use strum::VariantArray;

use super::{Stop, levels, onisplit::OniSplit, tell};
use crate::{
    document::{
        Source,
        build::is_master_file,
        inputs::{InputKind, loose},
    },
    files::Files,
    session::{
        Session, Trust,
        setup::{Setup, read_console_file},
    },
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
    /// Turn a fix on; repeatable
    #[arg(long = "fix", value_name = "NAME", value_delimiter = ',', ignore_case = true)]
    fixes: Vec<Fixes>,
    /// Your OniSplit, as an .exe or a command, for a master file and `sim_pack` [default: $ONISPLIT]
    #[arg(long, value_name = "PATH")]
    onisplit: Option<PathBuf>,
    /// Print one JSON document and nothing else
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct PlayOptions {
    /// The level, the game's folder and a number, or meshes; and console files [default: lab]
    #[arg(value_name = "LEVEL|FILE")]
    pub paths: Vec<PathBuf>,
    /// A console line; repeatable, run in order
    #[arg(short = 'c', value_name = "LINE")]
    pub lines: Vec<String>,
    /// Start at this save point of the level's scripts
    #[arg(long, value_name = "N")]
    save_point: Option<u16>,
    /// Write the state after every tick, as JSON Lines
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// The window's keys [default: the game's key_config.txt]
    #[arg(long, value_name = "FILE")]
    keys: Option<PathBuf>,
    #[command(flatten)]
    pub level: LevelOptions,
}

/// One fix, or all of them.
#[derive(Clone, Copy)]
struct Fixes(&'static [Fix]);

impl ValueEnum for Fixes {
    fn value_variants<'a>() -> &'a [Self] {
        static VARIANTS: LazyLock<Vec<Fixes>> =
            LazyLock::new(|| Fix::VARIANTS.chunks(1).chain([Fix::VARIANTS]).map(Fixes).collect());
        &VARIANTS
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let name = if let [fix] = self.0 { fix.to_string() } else { "all".into() };
        let variable = format!("fix_{name}");
        let spellings = [name.replace('_', "-"), variable.replace('_', "-"), variable];
        Some(PossibleValue::new(name).aliases(spellings))
    }
}

impl LevelOptions {
    /// The disk, with the user's OniSplit if one is named.
    pub(super) fn files(&self) -> Files {
        OniSplit::named(self.onisplit.as_deref())
            .into_iter()
            .fold(Files::on_disk(), Files::with_tool)
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.mods.iter().chain(&self.scripts)
    }

    /// `paths` are one level, or meshes and folders of them, or none.
    pub(super) fn setup(&self, paths: &[&Path], number: Option<u32>) -> Result<Setup, Stop> {
        let files = Files::on_disk();
        let mut meshes = Vec::new();
        for path in paths.iter().map(|path| files.in_any_case(path)) {
            let found = if loose::is_loose(&files, &path) {
                loose::meshes(&files, &path)?
            } else {
                Vec::new()
            };
            if found.is_empty()
                && let [first, second, ..] = paths
            {
                let (first, second) = (first.display(), second.display());
                return Err(Stop::Other(format!(
                    "both {first} and {second} would be the level; a console file's name ends in .oniconsole, and a mod needs --with"
                )));
            }
            let mut beside =
                files.children(&path).into_iter().filter(|it| InputKind::Xml.matches(it));
            if let Some(master) = beside.find(|file| is_master_file(&files, file)) {
                tell(format!(
                    "note: to open the level that this folder is the source of, name {}",
                    master.display()
                ));
            }
            meshes.extend(found);
        }
        let named = match paths.first() {
            Some(_) if !meshes.is_empty() && number.is_none() => {
                Source { is_proving_ground: true, ..Source::default() }
            }
            Some(level) => Source::new(&files, level),
            None => Source::default(),
        };
        let source = Source {
            level: levels::choose(&files, named.level.as_deref(), number)?,
            mods: self.mods.iter().map(|path| files.in_any_case(path)).collect(),
            scripts: self.scripts.as_deref().map(|path| files.in_any_case(path)),
            ..named
        };
        let fixes = self.fixes.iter().flat_map(|fixes| fixes.0).copied().collect();
        Ok(Setup { source, fixes, meshes, ..Setup::default() })
    }
}

/// One fresh start: what to open, and the console file to run after the `-c` lines.
pub struct Job {
    pub setup: Setup,
    pub file: Option<ConsoleFile>,
}

pub struct ConsoleFile {
    pub path: PathBuf,
    text: String,
}

impl Job {
    fn of_file(path: &Path, mut setup: Setup, is_level_given: bool) -> Result<Self, Stop> {
        let files = Files::on_disk();
        let text = read_console_file(&files, path)?;
        setup.adopt_header(&files, is_level_given, path, &text);
        Ok(Self { setup, file: Some(ConsoleFile { path: path.to_owned(), text }) })
    }
}

impl PlayOptions {
    /// Every file is read before any is run.
    pub(super) fn jobs(&self) -> Result<Vec<Job>, Stop> {
        let (files, mut levels): (Vec<_>, Vec<_>) =
            self.paths.iter().partition(|path| InputKind::Console.matches(path));
        let number = levels.get(1).and_then(|word| word.to_str()?.parse().ok());
        if number.is_some() {
            levels.remove(1);
        }
        let levels = Vec::from_iter(levels.into_iter().map(PathBuf::as_path));
        let setup = Setup { keys: self.keys.clone(), ..self.level.setup(&levels, number)? };
        if files.is_empty() {
            return Ok(vec![Job { setup, file: None }]);
        }
        files
            .into_iter()
            .map(|file| Job::of_file(file, setup.clone(), !levels.is_empty()))
            .collect()
    }

    pub(super) fn console_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.paths.iter().filter(|path| InputKind::Console.matches(path))
    }

    pub(super) fn enqueue(&self, job: &Job, session: &mut Session) {
        if let Some(trace) = &self.trace {
            session.access_mut().note_trace(trace);
        }
        for file in self.console_files() {
            session.access_mut().protect(file);
        }
        if let Some(number) = self.save_point {
            session.enqueue("--save-point", &format!("sim_save_point {number}"), Trust::User);
        }
        session.enqueue("-c", &self.lines.join("\n"), Trust::User);
        if let Some(ConsoleFile { path, text }) = &job.file {
            session.enqueue_file(path, text);
        }
    }
}
