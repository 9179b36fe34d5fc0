//! A level's master file, built by the user's OniSplit from a copy of its sources.
//!
//! Physics files are left out of the build and laid over its result, so a change to one needs none.

mod places;
mod products;
mod references;
mod sources;
mod splice;
mod stock;
pub mod transcript;

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

pub use self::products::Products;
use self::{sources::Sources, stock::Stock};
use super::inputs::{InputKind, Mod, Versions};
use crate::{
    files::{
        Files, folder_of,
        tool::{Progress, Tool, Workspace},
    },
    format::{FileError, fingerprint::Fingerprint, text::shell_word},
    level::provenance::BuildWarning,
};

/// In a workspace: where the level goes, and the classes that had to be compiled for it.
const LEVEL_FOLDER: &str = "level";
const CLASS_FOLDER: &str = "shared/new";
/// It holds the one before, and is where OniSplit then looks for what the sources name.
const SHARED_FOLDER: &str = "shared";

pub const HOW_TO_NAME_ONISPLIT: &str = match cfg!(target_family = "wasm") {
    true => "a browser cannot run that, but the onisim program can",
    false => "start onisim with `--onisplit PATH`, or name yours in the variable ONISPLIT",
};

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// With `-debug`, for the quads' names.
    Playing,
    /// Without, since that also puts the ghosts in the octree.
    Shipping,
}

/// All that a build takes, as it was read.
pub struct Recipe {
    sources: Sources,
    stock: Stock,
    /// Equal for two recipes from which OniSplit would make the same.
    pub key: Fingerprint,
    /// What the user may not expect, and what the user should act on.
    pub notes: Vec<String>,
    pub doubts: Vec<String>,
    /// The OBANs that are still text.
    pub animations: Vec<PathBuf>,
}

impl Recipe {
    pub fn read(files: &Files, master: &Path) -> Result<Self, FileError> {
        let mut sources = Sources::begin(files, master)?;
        let tool = tool_for(files, master)?;
        let stock = Stock::of(files, &sources);
        sources.gather(files, &stock)?;
        // Only now are all the folders known from which it takes compiled files.
        let stock = Stock::of(files, &sources);
        let stamps = stock.compiled.values().map(|file| (file, files.stamp(file)));
        let setting = format!("{} {:?}", tool.identity(), Vec::from_iter(stamps));
        let copies = sources.copies.iter().flat_map(|(path, it)| [path.as_bytes(), &it.bytes]);
        let key = Fingerprint::of_all(copies.chain([setting.as_bytes()]));
        for file in stock.compiled.values() {
            sources.read.note(files, file);
        }
        // So that saving one brings the note that it is passed over.
        for name in sources.all_names().iter().filter(|name| stock.compiled_file(name).is_some()) {
            stock.sources.get(name).into_iter().for_each(|file| sources.read.note(files, file));
        }
        let doubts = sources.unmatched_nodes(files);
        let animations = stock.animations(files).cloned().collect();
        let recipe = Self { sources, stock, key, notes: Vec::new(), doubts, animations };
        Ok(Self { notes: recipe.passed_over(files).collect(), ..recipe })
    }

    pub fn master(&self) -> &Path {
        &self.sources.master
    }

    pub fn shared_folder(&self) -> &Path {
        &self.sources.shared
    }

    pub fn physics_files(&self) -> &[PathBuf] {
        &self.sources.physics
    }

    pub fn has_imports(&self, physics_file: &Path) -> bool {
        self.sources.importing_physics.contains(physics_file)
    }

    pub fn copied_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.sources.copies.values().map(|copy| &copy.original)
    }

    pub fn versions(&self) -> &Versions {
        &self.sources.read
    }

    /// Where a file that it will come to need is likely to be saved.
    pub fn nearby_folders(&self) -> &[PathBuf] {
        &self.stock.folders
    }

    pub fn is_current(&self, files: &Files) -> bool {
        let names = self.sources.all_names();
        self.versions().are_current(files) && {
            let now = Stock::of(files, &self.sources);
            now.compiled == self.stock.compiled
                && now.animations(files).eq(&self.animations)
                && now.sources_of(&names).eq(self.stock.sources_of(&names))
        }
    }

    /// The full names, in lower case, of what the level takes from the shared folder: what the sources
    /// mention, and what only a script would.
    pub fn shared_names(&self) -> BTreeSet<String> {
        let mut names = self.sources.all_names();
        names.retain(|name| self.shared_file(name).is_some());
        let is_for_scripts =
            |name: &&String| ["oban", "film"].iter().any(|it| name.starts_with(it));
        names.extend(self.stock.compiled.keys().filter(is_for_scripts).cloned());
        names
    }

    pub fn shared_file(&self, full_name: &str) -> Option<&PathBuf> {
        self.stock.compiled_file(full_name)
    }

    /// The meshes and animations that the physics files name, and that are still text.
    pub fn parts_of_objects(&self) -> Mod {
        let found = self.stock.sources_of(&self.sources.names_in_physics).cloned();
        let (documents, meshes) = found.partition(|file| InputKind::Xml.matches(file));
        Mod { path: folder_of(self.master()), meshes, documents, ..Mod::default() }
    }

    /// A source that was saved after its `.oni` is not what the build takes.
    fn passed_over(&self, files: &Files) -> impl Iterator<Item = String> {
        self.shared_names().into_iter().filter_map(|name| {
            let (source, compiled) = (self.stock.sources.get(&name)?, self.shared_file(&name)?);
            files.stamp(source)?.is_later_than(files.stamp(compiled)?).then(|| {
                format!(
                    "{}: it is newer than {}, which is used; compile it again, or remove the .oni",
                    source.display(),
                    compiled.display()
                )
            })
        })
    }

    /// From the cache, if this is the build that was last made of the level.
    pub fn products(&self, files: &Files, progress: &Progress) -> Result<Products, FileError> {
        let whose = files.resolve(self.master()).unwrap_or_default();
        let name = format!("{}.build", Fingerprint::of(whose.as_os_str().as_encoded_bytes()));
        let cache = tool_for(files, self.master())?.cache_file(&name);
        if let Some(kept) = cache.as_ref().and_then(|it| Products::recall(files, it, self.key)) {
            return Ok(kept);
        }
        let products = self.build(files, Purpose::Playing, progress)?;
        if let Some(cache) = &cache {
            products.keep(files, cache, self.key);
        }
        Ok(products)
    }

    pub fn build(
        &self,
        files: &Files,
        purpose: Purpose,
        progress: &Progress,
    ) -> Result<Products, FileError> {
        let fail = |cause: std::io::Error| FileError::new(self.master().display(), cause);
        let workspace = tool_for(files, self.master())?.workspace().map_err(fail)?;
        self.lay_out(files, &*workspace).map_err(fail)?;
        let mut printed = Vec::new();
        for step in self.steps(purpose) {
            let transcript = workspace.run(&step, progress).map_err(fail)?;
            if let Some(failure) = transcript::failure(&transcript) {
                return Err(places::of_failure(&self.sources, &failure));
            }
            printed.extend(transcript.lines);
        }
        let mut products = Products { printed, ..Products::default() };
        // OniSplit leaves an AISA beside its source.
        for folder in [sources::FOLDER, CLASS_FOLDER, LEVEL_FOLDER] {
            products.instances.extend(workspace.collect(folder, "oni").map_err(fail)?);
        }
        products.check().map_err(|cause| fail(std::io::Error::other(cause)))?;
        Ok(products)
    }

    pub fn warnings(&self, products: &Products) -> Vec<BuildWarning> {
        let warnings = transcript::warnings(&products.printed).into_iter();
        let place = |(index, warning)| places::of_warning(&self.sources, warning, index);
        warnings.enumerate().map(place).collect()
    }

    fn lay_out(&self, files: &Files, workspace: &dyn Workspace) -> std::io::Result<()> {
        for (path, copy) in &self.sources.copies {
            workspace.put(path, &copy.bytes)?;
        }
        // It copies textures there before it would make the folder.
        workspace.put(&format!("{LEVEL_FOLDER}/.keep"), &[])?;
        // OniSplit looks in one folder, so what is compiled already must join what is compiled now.
        for file in
            self.stock.compiled.values().filter(|_| !self.sources.classes_to_compile.is_empty())
        {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            workspace.put(&format!("{SHARED_FOLDER}/{name}"), &files.read(file)?)?;
        }
        Ok(())
    }

    fn steps(&self, purpose: Purpose) -> impl Iterator<Item = Vec<&str>> {
        let Sources { images_to_compile, classes_to_compile, master_copy, .. } = &self.sources;
        let compiling = [("-create:txmp", images_to_compile), ("-create", classes_to_compile)];
        let compiling = compiling.into_iter().filter(|(_, inputs)| !inputs.is_empty());
        let compiling = compiling.map(|(verb, inputs)| {
            [verb, CLASS_FOLDER].into_iter().chain(inputs.iter().map(String::as_str)).collect()
        });
        let mut level = vec!["-create:level", LEVEL_FOLDER, master_copy];
        level.extend((purpose == Purpose::Playing).then_some("-debug"));
        compiling.chain([level])
    }
}

pub fn is_master_file(files: &Files, path: &Path) -> bool {
    Sources::begin(files, path).is_ok()
}

fn tool_for<'a>(files: &'a Files, master: &Path) -> Result<&'a dyn Tool, FileError> {
    files.tool().ok_or_else(|| {
        let cause = format!(
            "it is a level's master file, which OniSplit has to build; {HOW_TO_NAME_ONISPLIT}. Or build it yourself, with `OniSplit -create:level FOLDER {}`, and open that folder",
            shell_word(master)
        );
        FileError::new(master.display(), cause)
    })
}
