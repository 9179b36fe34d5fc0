//! Reading a level's inputs: its containers, the mods that are still text, and its scripts.

pub mod containers;
pub mod mods;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Source,
    inputs::{Listing, Scripts, Versions},
};
use crate::{
    bsl::{self, Program},
    files::Files,
    format::{FileError, text::SMALL_TEXT},
    level::Level,
};

const LAB_SCRIPT: &str = include_str!("../../../data/lab/scripts/lab_main.bsl");

/// A source with its files read. Any number of documents can start from it.
pub struct Loaded {
    pub files: Files,
    pub source: Source,
    pub level: Arc<Level>,
    pub program: Arc<Program>,
    listing: Listing,
    scripts: Scripts,
    /// The level before the mods that are still text. A reload that leaves the containers alone
    /// starts from it.
    compiled: Compiled,
    /// What those mods have read, and then the scripts.
    read_by_mods: Versions,
    read_scripts: Versions,
}

#[derive(Clone, Default)]
struct Compiled {
    level: Arc<Level>,
    read: Arc<Versions>,
}

impl Loaded {
    pub fn open(files: &Files, source: &Source) -> Result<Self, FileError> {
        Self::read(files, source, None)
    }

    /// The same source as it is now. What has not changed is shared.
    pub fn reopen(&self) -> Result<Self, FileError> {
        Self::read(&self.files, &self.source, Some(self))
    }

    /// A level that comes from no file.
    #[cfg(any(test, feature = "bench", feature = "fuzz"))]
    pub fn made_of(files: Files, level: Arc<Level>, program: Arc<Program>) -> Self {
        Self {
            files,
            source: Source::default(),
            compiled: Compiled { level: level.clone(), read: Arc::default() },
            level,
            program,
            listing: Listing::default(),
            scripts: Scripts::default(),
            read_by_mods: Versions::default(),
            read_scripts: Versions::default(),
        }
    }

    fn read(all_files: &Files, source: &Source, earlier: Option<&Self>) -> Result<Self, FileError> {
        let files = &all_files.listing_each_folder_once();
        let listing = Listing::of(files, source)?;
        let earlier = earlier.filter(|earlier| {
            earlier.listing.containers().eq(listing.containers())
                && earlier.compiled.read.are_current(files)
        });
        let compiled = match earlier {
            Some(earlier) => earlier.compiled.clone(),
            None => read_containers(files, source, &listing)?,
        };
        let earlier = earlier.filter(|earlier| {
            earlier.listing == listing && earlier.read_by_mods.are_current(files)
        });
        let (level, read_by_mods) = match earlier {
            Some(earlier) => (earlier.level.clone(), earlier.read_by_mods.clone()),
            None => {
                let mut level = Level::clone(&compiled.level);
                let read = mods::apply(&mut level, files, source, &listing.mods)?;
                level.script_folders = script_folders(files, source);
                (Arc::new(level), read)
            }
        };
        let scripts = Scripts::of(files, source, &listing.mods, &level.name)?;
        let mut read_scripts = Versions::default();
        let program = Arc::new(compile(files, source, &scripts, &mut read_scripts)?);
        Ok(Self {
            files: all_files.clone(),
            source: source.clone(),
            level,
            program,
            listing,
            scripts,
            compiled,
            read_by_mods,
            read_scripts,
        })
    }

    /// Whether reading the files again would give the same.
    pub fn is_current(&self) -> bool {
        let (files, source) = (&self.files, &self.source);
        let scripts = || Scripts::of(files, source, &self.listing.mods, &self.level.name);
        self.versions().all(|read| read.are_current(files))
            && Listing::of(files, source).is_ok_and(|listing| listing == self.listing)
            && scripts().is_ok_and(|scripts| scripts == self.scripts)
    }

    pub fn versions(&self) -> impl Iterator<Item = &Versions> {
        [&*self.compiled.read, &self.read_by_mods, &self.read_scripts].into_iter()
    }

    /// The folders in which a new file, at any depth, may be a new input.
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        let named = self.source.paths().filter(|path| self.files.is_folder(path));
        named.chain(&self.scripts.folders).map(PathBuf::as_path)
    }
}

fn read_containers(
    files: &Files,
    source: &Source,
    listing: &Listing,
) -> Result<Compiled, FileError> {
    let mut read = Versions::default();
    let archive = containers::gather(files, source, listing, &mut read)?;
    Ok(Compiled { level: Arc::new(Level::from_archive(Arc::new(archive))?), read: Arc::new(read) })
}

fn script_folders(files: &Files, source: &Source) -> Vec<String> {
    let children = source.igmd(files).map(|igmd| files.children(&igmd)).unwrap_or_default();
    let folders = children.iter().filter(|child| files.is_folder(child));
    folders.filter_map(|folder| Some(folder.file_name()?.to_string_lossy().into_owned())).collect()
}

fn compile(
    files: &Files,
    source: &Source,
    scripts: &Scripts,
    read: &mut Versions,
) -> Result<Program, FileError> {
    let mut texts = Vec::new();
    if source.is_built_in() && source.scripts.is_none() {
        texts.push(bsl::Source::script("lab_main.bsl", LAB_SCRIPT));
    }
    let mut total = 0;
    for file in &scripts.files {
        read.note(files, file);
        let text = files.read_text(file, SMALL_TEXT)?;
        read.note_contents(file, &text);
        total += text.len() as u64;
        if total > SMALL_TEXT {
            let cause = format!("with it the scripts pass their limit of {} MB", SMALL_TEXT >> 20);
            return Err(FileError::new(file.display(), cause));
        }
        texts.push(bsl::Source::script(file.display().to_string(), text));
    }
    Ok(Program::compile(texts))
}
