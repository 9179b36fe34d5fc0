//! Reading a level's inputs: its containers, the mods that are still text, and its scripts.

pub mod containers;
pub mod mods;
mod unused;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use self::{
    containers::{Gathered, Own},
    mods::Modded,
    unused::Unused,
};
use super::{
    Source,
    build::Recipe,
    inputs::{Listing, Scripts, Versions},
    proving_ground,
};
use crate::{
    bsl::{self, Program},
    files::{Files, tool::Progress},
    format::{
        FileError,
        text::{SMALL_TEXT, counted, listed},
    },
    level::Level,
};

const LAB_SCRIPT: &str = include_str!("../../../data/lab/scripts/lab_main.bsl");

/// A source with its files read. Any number of documents can start from it.
pub struct Loaded {
    pub files: Files,
    pub source: Source,
    pub level: Arc<Level>,
    pub program: Arc<Program>,
    /// If the level is a master file.
    pub recipe: Option<Arc<Recipe>>,
    pub(super) listing: Listing,
    scripts: Scripts,
    /// The level before the mods that are still text. A reload that leaves the containers alone
    /// starts from it.
    compiled: Compiled,
    modded: Modded,
    read_scripts: Versions,
    unused: Unused,
}

#[derive(Clone, Default)]
struct Compiled {
    level: Arc<Level>,
    read: Arc<Versions>,
}

impl Loaded {
    pub fn open(files: &Files, source: &Source) -> Result<Self, FileError> {
        Self::read(files, source, None, &Progress::default())
    }

    /// The same source as it is now. What has not changed is shared.
    pub fn reopen(&self, progress: &Progress) -> Result<Self, FileError> {
        Self::read(&self.files, &self.source, Some(self), progress)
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
            recipe: None,
            listing: Listing::default(),
            scripts: Scripts::default(),
            modded: Modded::default(),
            read_scripts: Versions::default(),
            unused: Unused::default(),
        }
    }

    fn read(
        all_files: &Files,
        source: &Source,
        earlier: Option<&Self>,
        progress: &Progress,
    ) -> Result<Self, FileError> {
        let files = &all_files.listing_each_folder_once();
        let listing = Listing::of(files, source)?;
        let known = earlier.and_then(|it| it.recipe.clone()).filter(|it| it.is_current(files));
        let is_recipe_kept = known.is_some() || source.master().is_none();
        let recipe = match source.master() {
            Some(master) if !is_recipe_kept => Some(Arc::new(Recipe::read(files, master)?)),
            _ => known,
        };
        let outline = |recipe: &Arc<Recipe>| (recipe.key, recipe.shared_names());
        let earlier = earlier.filter(|earlier| {
            earlier.listing.containers().eq(listing.containers())
                && earlier.recipe.as_ref().map(outline) == recipe.as_ref().map(outline)
                && earlier.compiled.read.are_current(files)
        });
        let compiled = match earlier {
            Some(earlier) => earlier.compiled.clone(),
            None => read_containers(files, source, &listing, recipe.as_deref(), progress)?,
        };
        let earlier = earlier.filter(|earlier| {
            is_recipe_kept && earlier.listing == listing && earlier.modded.read.are_current(files)
        });
        let (level, modded) = match earlier {
            Some(earlier) => (earlier.level.clone(), earlier.modded.clone()),
            None => {
                let mut level = Level::clone(&compiled.level);
                let modded =
                    mods::apply(&mut level, files, source, recipe.as_deref(), &listing.mods)?;
                level.script_folders = script_folders(files, source);
                (Arc::new(level), modded)
            }
        };
        let scripts = Scripts::of(files, source, &listing.mods, &level.name)?;
        let mut read_scripts = Versions::default();
        let program = Arc::new(compile(files, source, &scripts, &mut read_scripts)?);
        let loaded = Self {
            files: all_files.clone(),
            source: source.clone(),
            level,
            program,
            recipe,
            listing,
            scripts,
            compiled,
            modded,
            read_scripts,
            unused: Unused::default(),
        };
        Ok(Self { unused: Unused::of(&loaded), ..loaded })
    }

    /// What the user should act on.
    pub fn warnings(&self) -> impl Iterator<Item = &String> {
        let of_sources = self.recipe.iter().flat_map(|recipe| &recipe.doubts);
        self.level.warnings.iter().chain(of_sources).chain(&self.unused.warnings)
    }

    /// What the user may not expect, although nothing is wrong.
    pub fn notes(&self) -> Vec<String> {
        let plugins = self.listing.plugins.iter().map(|plugin| plugin.path.display().to_string());
        let opened = self.level.archive.files();
        let plugins = listed(plugins.filter(|file| opened.iter().any(|it| it.file == *file)));
        let note =
            format!("plugins are loaded, as by a patched game but not a retail one: {plugins}");
        let note = Some(note).filter(|_| !plugins.is_empty());
        let of_build = self.recipe.iter().flat_map(|recipe| recipe.notes.clone());
        let count = self.level.build_warnings.len();
        let warned = format!(
            "OniSplit gave {}; `sim_check` and `onisim check` list each as a build-warning",
            counted(count, "warning")
        );
        let of_build = of_build.chain((count > 0).then_some(warned));
        note.into_iter().chain(of_build).chain(self.unused.notes.iter().cloned()).collect()
    }

    /// The level as its containers have it, before any physics file.
    pub fn compiled(&self) -> &Level {
        &self.compiled.level
    }

    /// Whether OniSplit's work for it was not that for `earlier`.
    pub fn is_rebuilt_since(&self, earlier: &Self) -> bool {
        self.recipe.as_ref().map(|it| it.key) != earlier.recipe.as_ref().map(|it| it.key)
    }

    /// Whether reading the files again would give the same.
    pub fn is_current(&self) -> bool {
        let (files, source) = (&self.files, &self.source);
        let scripts = || Scripts::of(files, source, &self.listing.mods, &self.level.name);
        self.versions().all(|read| read.are_current(files))
            && self.recipe.as_ref().is_none_or(|recipe| recipe.is_current(files))
            && Listing::of(files, source).is_ok_and(|listing| listing == self.listing)
            && scripts().is_ok_and(|scripts| scripts == self.scripts)
    }

    pub fn versions(&self) -> impl Iterator<Item = &Versions> {
        let of_build = self.recipe.as_deref().map(Recipe::versions);
        [&*self.compiled.read, &self.modded.read, &self.read_scripts].into_iter().chain(of_build)
    }

    /// The folders in which a new file, at any depth, may be a new input.
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        let named = self.source.paths().filter(|path| self.files.is_folder(path));
        let shared = self.recipe.as_deref().map(Recipe::shared_folder);
        named.chain(&self.scripts.folders).map(PathBuf::as_path).chain(shared)
    }
}

fn read_containers(
    files: &Files,
    source: &Source,
    listing: &Listing,
    recipe: Option<&Recipe>,
    progress: &Progress,
) -> Result<Compiled, FileError> {
    let (own, build_warnings) = match recipe {
        Some(recipe) => {
            let products = recipe.products(files, progress)?;
            let warnings = recipe.warnings(&products);
            (Own::Built(recipe, products), warnings)
        }
        None => (Own::Listed, Vec::new()),
    };
    let Gathered { archive, read, warnings, .. } = Gathered::of(files, source, listing, own)?;
    let archive = Arc::new(archive);
    let mut level = match source.is_proving_ground {
        true => Level { archive, ..proving_ground::level()? },
        false => Level::from_archive(archive)?,
    };
    level.warnings.extend(warnings);
    level.build_warnings = build_warnings;
    Ok(Compiled { level: Arc::new(level), read: Arc::new(read) })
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
    if source.is_lab() && source.scripts.is_none() {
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
