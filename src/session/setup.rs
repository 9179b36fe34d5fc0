//! What the user asked to open: a level with its mods and scripts, some fixes, and their keys.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Access,
    bindings::{self, Bindings},
    recording::named_source,
};
use crate::{
    bsl,
    document::{Loaded, Source, load::mods::Import},
    files::{Files, folder_of},
    format::{
        FileError,
        text::{LARGE_TEXT, listed},
    },
    game::message::{Message, Tone},
    level::Level,
    sim::fixes::Fix,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    pub source: Source,
    pub fixes: Vec<Fix>,
    /// To lay out on the proving ground.
    pub meshes: Vec<PathBuf>,
    /// `None` looks for the game's `key_config.txt`.
    pub keys: Option<PathBuf>,
    /// If a console file has named some of the source: its folder, and the rest of the source.
    pub header: Option<(PathBuf, Source)>,
}

/// A setup with its files read. Any number of sessions can start from it.
#[derive(Clone)]
pub struct Opened {
    pub setup: Setup,
    pub loaded: Arc<Loaded>,
    pub(super) meshes: Vec<Arc<Import>>,
    pub(super) bindings: Bindings,
    pub(super) access: Access,
}

impl Setup {
    /// Fills in whatever a console file names and the user has not.
    pub fn adopt_header(&mut self, files: &Files, is_level_given: bool, file: &Path, text: &str) {
        let (given, named) = (self.source.clone(), named_source(files, file, text));
        if !is_level_given {
            self.source.level = named.level;
            self.source.is_proving_ground = named.is_proving_ground;
        }
        if given.mods.is_empty() {
            self.source.mods = named.mods;
        }
        if given.scripts.is_none() {
            self.source.scripts = named.scripts;
        }
        if self.source != given {
            self.header = Some((folder_of(file), given));
        }
    }

    pub fn open(self, files: &Files) -> Result<Opened, FileError> {
        let mut access = self.access(files);
        let loaded = Loaded::open(files, &self.source).map_err(|error| {
            access.screen_load_error(error, self.source.data_folder().as_deref())
        })?;
        access.note_load(&loaded);
        let mut bindings = Bindings::default();
        if let Some(file) = self.key_file(files) {
            bindings = Bindings::read(files, &file)?;
            access.protect(&file);
        }
        let read = |mesh: &PathBuf| read_mesh(files, mesh, &loaded.level);
        let meshes = self.meshes.iter().map(read).collect::<Result<_, _>>()?;
        Ok(Opened { setup: self, loaded: Arc::new(loaded), meshes, bindings, access })
    }

    fn access(&self, files: &Files) -> Access {
        let given = self.header.as_ref().map_or(&self.source, |(_, given)| given);
        let mut granted: Vec<PathBuf> = given.paths().chain(&self.meshes).cloned().collect();
        granted.extend(given.data_folder());
        granted.extend(self.header.iter().map(|(folder, _)| folder.clone()));
        Access::new(files, granted, self.header.is_some())
    }

    /// The game keeps it beside its data folder. For the lab, it is the one in the current folder.
    fn key_file(&self, files: &Files) -> Option<PathBuf> {
        let folders = match self.source.data_folder() {
            Some(data) => vec![folder_of(&data), data],
            None => vec![".".into()],
        };
        let found = || folders.iter().find_map(|folder| files.child(folder, bindings::FILE_NAME));
        self.keys.clone().or_else(found)
    }
}

impl Opened {
    /// For a level that comes from no file.
    #[cfg(any(test, feature = "fuzz"))]
    pub fn made_of(loaded: Loaded) -> Self {
        let setup = Setup::default();
        let access = setup.access(&loaded.files);
        Self {
            setup,
            loaded: Arc::new(loaded),
            meshes: Vec::new(),
            bindings: Bindings::default(),
            access,
        }
    }

    /// What is said of the files as they open.
    pub fn remarks(&self) -> Vec<Message> {
        let notes = self.missing_summary().into_iter().chain(self.loaded.notes());
        let notes = notes.map(|text| Message { tone: Tone::Note, text });
        let of_meshes = self.meshes.iter().flat_map(|import| &import.warnings);
        let warnings = self.loaded.warnings().chain(of_meshes).cloned();
        notes.chain(warnings.map(|text| Message { tone: Tone::Warning, text })).collect()
    }

    /// The sky and OniSplit's markers are not drawn here anyway, and the lab's stand-ins are meant.
    fn missing_summary(&self) -> Option<String> {
        let Loaded { files, source, level, .. } = &*self.loaded;
        let mut missing = level.missing.clone();
        missing.retain(|name| !name.starts_with("ONSK") && !name.starts_with("TXMP_marker_"));
        if source.is_lab() {
            let lab = if source.mods.is_empty() {
                level.clone()
            } else {
                Loaded::open(files, &Source::default()).ok()?.level
            };
            missing.retain(|name| !lab.missing.contains(name));
        }
        let advice = match cfg!(target_family = "wasm") {
            true => "drop level0_Final.dat with its .raw, or a mod that has them",
            false => "put level0_Final.dat beside the level, or give them with --with",
        };
        (!missing.is_empty())
            .then(|| format!("not found, so stand-ins are used: {}; {advice}", listed(&missing)))
    }
}

/// Refuses a mesh that cannot be spawned, as bad input rather than as a failed line.
pub fn read_mesh(files: &Files, mesh: &Path, level: &Level) -> Result<Arc<Import>, FileError> {
    bsl::quoted(&mesh.to_string_lossy()).map_err(|cause| FileError::new(mesh.display(), cause))?;
    Import::read(files, level, mesh).map(Arc::new)
}

pub fn read_console_file(files: &Files, path: &Path) -> Result<String, FileError> {
    let text = files.read_text(path, LARGE_TEXT)?;
    // It may be a recording that has lost everything.
    if text.trim().is_empty() {
        return Err(FileError::new(path.display(), "it is empty, so there is nothing to run"));
    }
    Ok(text)
}
