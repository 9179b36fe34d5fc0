//! The `.dat` and `.oni` files of a listing, opened as one archive.

use std::{
    borrow::Cow,
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use crate::{
    document::{
        Source,
        build::{Products, Recipe},
        inputs::{InputKind, Listing, Plugin, Slot, Versions},
        source::{LAB, is_tagged},
    },
    files::{Files, folder_of},
    format::{
        FileError,
        container::{Bytes, Container},
        text::listed,
    },
    level::archive::{Archive, Turn},
};

/// The largest `.dat` or `.oni` that is read.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

/// The tags of a character's parts and of films.
const DISPENSABLE: [&str; 6] = ["ONCC", "TRBS", "TRMA", "TRAC", "TRAM", "FILM"];

macro_rules! built_in {
    ($stem:literal) => {{
        let dat = include_bytes!(concat!("../../../data/lab/", $stem, ".dat"));
        let raw: &[u8] = include_bytes!(concat!("../../../data/lab/", $stem, ".raw"));
        let file = concat!("built-in ", $stem, ".dat").to_owned();
        Container::parse(file, $stem, Cow::Borrowed(dat), |_| Ok(Bytes::Borrowed(raw)))
    }};
}

/// The lab's two files, without its player's body and with nothing laid over them.
pub fn lab_archive() -> Result<Archive, FileError> {
    let mut archive = Archive::default();
    archive.add(built_in!("level1_Final")?);
    archive.choose_level(LAB)?;
    archive.add_in_turn(built_in!("level0_Final")?, Turn::Before);
    Ok(archive)
}

/// Where the level's own containers come from.
pub enum Own<'a> {
    Listed,
    Built(&'a Recipe, Products),
    /// A `.dat` that takes the place of those that are listed.
    Packed(Container),
}

pub struct Gathered<'a> {
    files: &'a Files,
    pub archive: Archive,
    pub read: Versions,
    pub warnings: Vec<String>,
}

impl<'a> Gathered<'a> {
    /// The level's own files come first, since they say which ONLV is meant. The game's other
    /// files are then added outwards from them, in their turn, and the mods on top.
    pub fn of(
        files: &'a Files,
        source: &Source,
        listing: &Listing,
        own: Own,
    ) -> Result<Self, FileError> {
        let (archive, read, warnings) = Default::default();
        let mut all = Self { files, archive, read, warnings };
        let plugins = |slot| listing.plugins.iter().filter(move |plugin| plugin.slot == slot);

        match own {
            Own::Listed => all.add_level(source, listing)?,
            Own::Built(recipe, products) => all.add_built(recipe, products)?,
            Own::Packed(container) => {
                let file = container.file.clone();
                all.archive.add(container);
                all.archive.choose_level(&file)?;
            }
        }
        all.archive.end_own_files();
        all.add_plugins(plugins(Slot::AfterLevel), Turn::After)?;
        all.add_plugins(plugins(Slot::BeforeLevel).rev(), Turn::Before)?;
        all.add_plugins(plugins(Slot::AfterLevelZero).rev(), Turn::Before)?;
        all.add_level_zero(source, listing)?;
        all.add_plugins(plugins(Slot::BeforeLevelZero).rev(), Turn::Before)?;
        all.archive.begin_mods();
        for listed in &listing.mods {
            all.add(&listed.containers)?;
        }
        for plugin in &listing.plugins {
            all.warnings.extend(takeover(&all.archive, plugin));
            all.warnings.extend(losses(&all.archive, plugin));
        }
        Ok(all)
    }

    fn add(&mut self, paths: &[PathBuf]) -> Result<(), FileError> {
        for path in paths {
            if let Some(container) = self.open(path)? {
                self.archive.add(container);
            }
        }
        Ok(())
    }

    /// `None`, with a warning, for a faulty file of a kind that a stand-in can do without.
    fn open(&mut self, path: &Path) -> Result<Option<Container>, FileError> {
        let is_dispensable = InputKind::Oni.matches(path)
            && DISPENSABLE.iter().any(|tag| is_tagged(path, tag))
            && self.files.is_file(path);
        match open(self.files, path, &mut self.read) {
            Err(error) if is_dispensable => self.warnings.push(format!("{error}; it is left out")),
            opened => return opened.map(Some),
        }
        Ok(None)
    }

    fn add_level(&mut self, source: &Source, listing: &Listing) -> Result<(), FileError> {
        if source.is_lab() {
            self.archive.add(built_in!("level1_Final")?);
            return self.archive.choose_level(LAB);
        }
        let Some(path) = &source.level else { return Ok(()) };
        let origin = path.display().to_string();
        let named = InputKind::Oni.matches(path).then_some(std::slice::from_ref(path));
        // Its folder may hold other ONLVs.
        if let Some(named) = named {
            self.add(named)?;
            self.archive.choose_level(&origin)?;
        }
        self.add(&listing.level)?;
        self.add(named.unwrap_or_default())?;
        self.archive.choose_level(&origin)
    }

    /// OniSplit links to what is in the shared folder, but does not copy it.
    fn add_built(&mut self, recipe: &Recipe, products: Products) -> Result<(), FileError> {
        let mut wanted = Vec::from_iter(recipe.shared_names());
        for (name, bytes) in products.instances {
            let container = oni_in_memory(&name, bytes)?;
            wanted.extend(container.needs().map(String::from));
            self.archive.add(container);
        }
        self.archive.choose_level(&recipe.master().display().to_string())?;
        let mut seen = BTreeSet::new();
        while let Some(name) = wanted.pop() {
            if let Some(file) = recipe.shared_file(&name).filter(|&file| seen.insert(file))
                && let Some(container) = self.open(file)?
                && container.names().any(|(_, name)| self.archive.find(name).is_none())
            {
                wanted.extend(container.needs().map(String::from));
                self.archive.add_in_turn(container, Turn::After);
            }
        }
        Ok(())
    }

    fn add_level_zero(&mut self, source: &Source, listing: &Listing) -> Result<(), FileError> {
        if source.is_lab() {
            self.archive.add_in_turn(built_in!("level0_Final")?, Turn::Before);
            self.archive.add_in_turn(built_in!("body/level0_Body")?, Turn::Before);
        }
        for path in &listing.level_zero {
            if let Some(container) = self.open(path)? {
                self.archive.add_in_turn(container, Turn::Before);
            }
        }
        Ok(())
    }

    /// A stray file beside the level must not keep it from opening.
    fn add_plugins<'p>(
        &mut self,
        plugins: impl Iterator<Item = &'p Plugin>,
        turn: Turn,
    ) -> Result<(), FileError> {
        for plugin in plugins {
            match open(self.files, &plugin.path, &mut self.read) {
                Ok(container) => self.archive.add_in_turn(container, turn),
                Err(error) if plugin.was_asked_for => return Err(error),
                Err(error) => self.warnings.push(format!("{error}; this plugin is left out")),
            }
        }
        Ok(())
    }
}

/// A backup beside the level is a plugin too, and may hide every new build and every export.
fn takeover(archive: &Archive, plugin: &Plugin) -> Option<String> {
    let (level, file) = (archive.level().ok()?, plugin.path.display().to_string());
    (level.container.file == file).then(|| format!(
        "{file}: it is loaded first, so its {} takes the place of the level's own, and of any export that is packed into that; if it is a backup, move it out of the folder",
        level.name()
    ))
}

/// The instances of a plugin that lose to another of the game's files.
fn losses(archive: &Archive, plugin: &Plugin) -> Option<String> {
    let file = plugin.path.display().to_string();
    let container = archive.files().iter().find(|container| container.file == file)?;
    let winners = Vec::from_iter(archive.overridden(container).filter(|it| !it.is_foreign()));
    let rival = &winners.first()?.container.file;
    let names = listed(winners.iter().map(|winner| winner.name()));
    Some(format!(
        "{file}: its {names} would not be used, as {rival} has the name too. The game loads level 0 and then the level, each by file name, capitals first; the first instance of a name wins, but the last BINACJBO. Rename the plugin"
    ))
}

pub fn open(files: &Files, path: &Path, read: &mut Versions) -> Result<Container, FileError> {
    read.note(files, path);
    if let Some(obstacle) = InputKind::of(path).and_then(InputKind::obstacle) {
        return Err(FileError::new(path.display(), obstacle));
    }
    let bytes = files.read_bytes(path, MAX_FILE_BYTES)?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    Container::parse(path.display().to_string(), &stem, bytes.into(), |extension| {
        let (folder, name) = (folder_of(path), format!("{stem}.{extension}"));
        let companion = files.child(&folder, &name);
        read.note(files, companion.as_ref().unwrap_or(&folder.join(&name)));
        let absent = || FileError::new(path.display(), format!("it needs {name} beside it"));
        files.open_in_parts(&companion.ok_or_else(absent)?)
    })
}

fn oni_in_memory(file_name: &str, bytes: Vec<u8>) -> Result<Container, FileError> {
    let stem = Path::new(file_name).file_stem().unwrap_or_default().to_string_lossy();
    Container::parse(format!("built {file_name}"), &stem, bytes.into(), |_| Ok(Bytes::default()))
}

/// Enough for a `.dat`'s instances, even if it has lost its `.raw`.
pub fn open_without_raw(files: &Files, path: &Path) -> Result<Container, FileError> {
    let bytes = files.read_bytes(path, MAX_FILE_BYTES)?.into();
    Container::parse(path.display().to_string(), "", bytes, |_| Ok(Bytes::default()))
}
