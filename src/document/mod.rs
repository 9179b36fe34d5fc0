//! A level as the user has it: the files that it comes from, the edits made to it, and the way out.

pub mod build;
pub mod edit;
pub mod export;
mod history;
pub mod inputs;
pub mod installation;
pub mod load;
pub mod pack;
pub mod proving_ground;
pub mod source;

use std::{ops::Deref, path::Path, sync::Arc};

use self::{edit::Edit, inputs::Versions, load::mods::Import};
pub use self::{
    history::{EditStep, SetupCall, Step},
    load::Loaded,
    source::Source,
};
use crate::{
    bsl::Program,
    format::FileError,
    level::{Level, objects::ObjectEntry},
};

/// It reads as the level with its edits made. A clone shares everything until one of them changes.
#[derive(Clone)]
pub struct Document {
    loaded: Arc<Loaded>,
    level: Arc<Level>,
    /// What the user has done, oldest first.
    steps: Arc<Vec<Arc<Step>>>,
    /// What has been undone, latest last.
    undone: Arc<Vec<Arc<Step>>>,
    /// The level's scripts, which are left behind on a visit to the proving ground.
    program: Arc<Program>,
}

impl Document {
    pub fn new(loaded: Arc<Loaded>) -> Self {
        let (level, program) = (loaded.level.clone(), loaded.program.clone());
        Self { level, program, loaded, steps: Arc::default(), undone: Arc::default() }
    }

    /// A scratch one, of the proving ground with these objects and the textures that this one has.
    pub fn on_proving_ground(&self, objects: Vec<ObjectEntry>) -> Result<Self, FileError> {
        let level = Level { objects, archive: self.archive.clone(), ..proving_ground::level()? };
        Ok(self.of_level(Arc::new(level), Arc::default()))
    }

    /// A scratch one, of another level.
    pub fn of_level(&self, level: Arc<Level>, program: Arc<Program>) -> Self {
        Self { level, program, ..Self::new(self.loaded.clone()) }
    }

    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    pub fn loaded(&self) -> &Arc<Loaded> {
        &self.loaded
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// Reads a mesh, unless an edit has read it and it has not changed since.
    pub fn import(&self, file: &Path) -> Result<Arc<Import>, FileError> {
        let files = &self.loaded.files;
        let latest = self.imports().rfind(|import| import.file == file);
        match latest.filter(|import| import.read.are_current(files)) {
            Some(import) => Ok(import.clone()),
            None => Import::read(files, &self.level, file).map(Arc::new),
        }
    }

    /// Every file that it has read, for the level or for an edit that is made or can be made again.
    pub fn versions(&self) -> impl Iterator<Item = &Versions> {
        self.loaded.versions().chain(self.imports().map(|import| &import.read))
    }

    /// Whether the files are still as they were read.
    pub fn is_current(&self) -> bool {
        let files = &self.loaded.files;
        self.loaded.is_current() && self.imports().all(|import| import.read.are_current(files))
    }

    fn imports(&self) -> impl DoubleEndedIterator<Item = &Arc<Import>> {
        let steps = self.undone.iter().chain(self.steps.iter());
        steps.filter_map(|step| step.edit()?.import())
    }
}

impl Edit {
    pub fn import(&self) -> Option<&Arc<Import>> {
        if let Self::Spawn { import, .. } = self { Some(import) } else { None }
    }
}

impl Deref for Document {
    type Target = Level;

    fn deref(&self) -> &Level {
        &self.level
    }
}
