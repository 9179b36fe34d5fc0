//! What the user asked to open: a level, its scripts and some fixes.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::bindings::{self, Bindings};
use crate::{
    bsl::{self, Program},
    document::{
        Source,
        load::{child, children, files_under, folder_of, mods::library::Library},
    },
    format::{
        FileError,
        text::{SMALL_TEXT, has_extension, read_text},
    },
    game::message::{Message, Tone},
    level::Level,
    sim::fixes::Fix,
};

const LAB_SCRIPT: &str = include_str!("../../data/lab/scripts/lab_main.bsl");

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    pub source: Source,
    /// `None` looks for the level's IGMD folder.
    pub scripts: Option<PathBuf>,
    pub fixes: Vec<Fix>,
    /// A mesh to put in front of the player.
    pub mesh: Option<PathBuf>,
    /// `None` looks for the game's `key_config.txt`.
    pub keys: Option<PathBuf>,
}

/// A setup with its files read. Any number of sessions can start from it.
#[derive(Clone)]
pub struct Loaded {
    pub setup: Setup,
    pub level: Arc<Level>,
    pub program: Arc<Program>,
    pub bindings: Bindings,
}

impl Loaded {
    /// What the user should hear about the files.
    pub fn remarks(&self) -> impl Iterator<Item = Message> {
        let notes =
            self.level.missing_summary().into_iter().map(|text| Message { tone: Tone::Note, text });
        notes.chain(
            self.level
                .warnings
                .iter()
                .map(|text| Message { tone: Tone::Warning, text: text.clone() }),
        )
    }
}

impl Setup {
    pub fn load(self) -> Result<Loaded, FileError> {
        let level = Arc::new(Level::open(&self.source)?);
        let program = self.compile(&level.name)?;
        let bindings =
            self.key_file().map(|file| Bindings::read(&file)).transpose()?.unwrap_or_default();
        self.mesh.as_deref().map(|mesh| check_mesh(mesh, &level)).transpose()?;
        Ok(Loaded { setup: self, level, program, bindings })
    }

    /// The game keeps it beside its data folder. For the lab, it is the one in the current folder.
    pub fn key_file(&self) -> Option<PathBuf> {
        let data = self.source.data_folder();
        let mut folders =
            data.map_or(vec![".".into()], |data| vec![folder_of(&data), data]).into_iter();
        self.keys.clone().or_else(|| folders.find_map(|folder| child(&folder, bindings::FILE_NAME)))
    }

    pub fn compile(&self, level_name: &str) -> Result<Arc<Program>, FileError> {
        let built_in = (self.source.level.is_none() && self.scripts.is_none())
            .then(|| Ok(bsl::Source::script("lab_main.bsl", LAB_SCRIPT)));
        let files = self.script_files(level_name)?;
        let mut total = 0;
        let read = files.iter().map(|file| {
            let text = read_text(file, SMALL_TEXT)?;
            total += text.len() as u64;
            if total > SMALL_TEXT {
                return Err(FileError::new(
                    file.display(),
                    format!("with it the scripts pass their limit of {} MB", SMALL_TEXT >> 20),
                ));
            }
            Ok(bsl::Source::script(file.display().to_string(), text))
        });
        Ok(Arc::new(Program::compile(
            built_in.into_iter().chain(read).collect::<Result<Vec<_>, FileError>>()?,
        )))
    }

    /// A mod's script replaces the level's of the same file name.
    pub fn script_files(&self, level_name: &str) -> Result<Vec<PathBuf>, FileError> {
        let folder_is = |file: &Path, up: usize, names: &[&str]| {
            file.iter()
                .rev()
                .nth(up)
                .is_some_and(|folder| names.iter().any(|name| folder.eq_ignore_ascii_case(name)))
        };
        let is_ours = |file: &PathBuf| {
            has_extension(file, "bsl")
                && (folder_is(file, 1, &[level_name, "global"])
                    || !folder_is(file, 2, &["bsl", "IGMD"]))
        };
        let mut files = self.own_scripts(level_name)?;
        for path in &self.source.mods {
            for script in files_under(path, &["bsl"])?.into_iter().filter(is_ours) {
                files.retain(|known| {
                    !known
                        .file_name()
                        .zip(script.file_name())
                        .is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
                });
                files.push(script);
            }
        }
        // The global folder comes last, because its functions win.
        files.sort_by_key(|file| folder_is(file, 1, &["global"]));
        Ok(files)
    }

    fn own_scripts(&self, level_name: &str) -> Result<Vec<PathBuf>, FileError> {
        let in_igmd = |igmd: &Path| [level_name, "global"].map(|name| child(igmd, name));
        let folders = match &self.scripts {
            None => self.source.igmd().map(|igmd| in_igmd(&igmd)).unwrap_or_default(),
            Some(file) if !file.is_dir() => return Ok(vec![file.clone()]),
            Some(folder) if is_igmd(folder) => in_igmd(folder),
            Some(folder) => [
                Some(folder.clone()),
                Some(folder_of(folder))
                    .filter(|igmd| is_igmd(igmd))
                    .and_then(|igmd| child(&igmd, "global")),
            ],
        };
        let files: Vec<PathBuf> =
            folders.iter().flatten().flat_map(|folder| scripts_in(folder)).collect();
        match &self.scripts {
            Some(folder) if files.is_empty() => {
                Err(FileError::new(folder.display(), "it holds no .bsl file for this level"))
            }
            _ => Ok(files),
        }
    }
}

/// Refuses a mesh that cannot be spawned, as bad input rather than as a failed line.
pub fn check_mesh(mesh: &Path, level: &Level) -> Result<(), FileError> {
    bsl::quoted(&mesh.to_string_lossy()).map_err(|cause| FileError::new(mesh.display(), cause))?;
    Library::new(level, &[]).mesh_file(mesh).map(drop)
}

fn is_igmd(folder: &Path) -> bool {
    folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case("IGMD"))
}

fn scripts_in(folder: &Path) -> Vec<PathBuf> {
    let hidden = |file: &Path| {
        file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    let mut files: Vec<PathBuf> =
        children(folder).filter(|file| has_extension(file, "bsl") && !hidden(file)).collect();
    files.sort();
    files
}
