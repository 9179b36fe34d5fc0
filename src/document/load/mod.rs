//! Which files make up a level: its own, level 0 beside it, and the mods laid over both.

pub mod mods;

use std::{
    borrow::Cow,
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use walkdir::WalkDir;

use crate::{
    format::{
        FileError,
        container::Container,
        text::{has_extension, read_bytes},
    },
    level::archive::Archive,
};

/// The largest `.dat`, `.raw`, `.sep` or `.oni` that is read.
pub const MAX_FILE_BYTES: u64 = 512 << 20;
const LAB_NUMBER: u32 = 1;

/// A level as the user named it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Source {
    /// `None` is the built-in lab.
    pub level: Option<PathBuf>,
    /// Later ones win.
    pub mods: Vec<PathBuf>,
}

impl Source {
    pub fn new(level: &Path) -> Self {
        let is_lab = level.as_os_str().eq_ignore_ascii_case("lab");
        Self { level: (!is_lab).then(|| in_any_case(level)), mods: Vec::new() }
    }

    /// The level's number, if its files' names tell it.
    pub fn number(&self) -> Option<u32> {
        self.level
            .as_deref()
            .map_or(Some(LAB_NUMBER), |level| level.ancestors().take(2).find_map(level_number))
    }

    /// The folder that holds the level's `.dat`, or its folder of `.oni` files.
    pub fn data_folder(&self) -> Option<PathBuf> {
        let level = self.level.as_deref()?;
        let holder = folder_of(level);
        Some(if has_extension(level, "oni") { folder_of(&holder) } else { holder })
    }

    /// The folder that holds each level's folder of scripts.
    pub fn igmd(&self) -> Option<PathBuf> {
        child(&self.data_folder()?, "IGMD")
    }

    pub(super) fn script_folders(&self) -> Vec<String> {
        let folders =
            self.igmd().into_iter().flat_map(|igmd| children(&igmd)).filter(|at| at.is_dir());
        let names = folders.filter_map(|at| Some(at.file_name()?.to_string_lossy().into_owned()));
        BTreeSet::from_iter(names).into_iter().collect()
    }
}

impl crate::level::Level {
    pub fn open(source: &Source) -> Result<Self, FileError> {
        let mut level = Self::from_archive(std::sync::Arc::new(gather(source)?))?;
        mods::apply(&mut level, source)?;
        level.script_folders = source.script_folders();
        Ok(level)
    }
}

pub fn gather(source: &Source) -> Result<Archive, FileError> {
    let mut archive = Archive::default();
    match &source.level {
        None => {
            macro_rules! built_in {
                ($stem:literal) => {{
                    let dat = include_bytes!(concat!("../../../data/lab/", $stem, ".dat"));
                    let raw = include_bytes!(concat!("../../../data/lab/", $stem, ".raw"));
                    let file = concat!("built-in ", $stem, ".dat").to_owned();
                    Container::parse(file, $stem, Cow::Borrowed(dat), |_| Ok(Cow::Borrowed(raw)))?
                }};
            }
            archive.add(built_in!("level1_Final"));
            archive.choose_level("lab")?;
            archive.add(built_in!("level0_Final"));
        }
        Some(path) => {
            let folder = if path.is_dir() { path.clone() } else { folder_of(path) };
            if has_extension(path, "oni") {
                archive.add(open(path)?);
                archive.choose_level(&path.display().to_string())?;
                add_all(&mut archive, &folder)?;
            }
            add_all(&mut archive, path)?;
            archive.choose_level(&path.display().to_string())?;
            // As in the game, level 0's copy of a name beats the level's own.
            if let Some(level_zero) = level_zero(&folder, has_extension(path, "dat")) {
                add_all(&mut archive, &level_zero)?;
            }
        }
    }
    archive.begin_mods();
    for path in &source.mods {
        if !path.exists() {
            return Err(FileError::new(path.display(), "there is no such file or folder"));
        }
        // A package holds files for several levels, each in a folder named after one.
        let is_for_us = |file: &PathBuf| {
            let inner = file
                .strip_prefix(path)
                .unwrap_or(file)
                .iter()
                .filter_map(|part| level_number(Path::new(part)));
            inner
                .into_iter()
                .all(|number| number == 0 || source.number().is_none_or(|ours| ours == number))
        };
        if ["xml", "dae", "obj", "bsl"].iter().all(|text| !has_extension(path, text)) {
            for file in containers(path)?.into_iter().filter(is_for_us) {
                archive.add(open(&file)?);
            }
        }
    }
    Ok(archive)
}

fn level_zero(folder: &Path, packed: bool) -> Option<PathBuf> {
    let parent = (!packed).then(|| folder_of(folder));
    let mut places = std::iter::once(folder).chain(parent.as_deref());
    places
        .find_map(|place| child(place, "level0_Final.dat").or_else(|| child(place, "level0_Final")))
}

fn add_all(archive: &mut Archive, path: &Path) -> Result<(), FileError> {
    containers(path)?
        .iter()
        .try_for_each(|file| open(file).map(|container| _ = archive.add(container)))
}

/// A file, or every `.oni` under a folder. A folder without any may hold a packed level.
fn containers(path: &Path) -> Result<Vec<PathBuf>, FileError> {
    let files = files_under(path, &["oni"])?;
    Ok(if files.is_empty() { packed_levels(path) } else { files })
}

/// Each `levelN_Final.dat` in a folder, in name order.
pub fn packed_levels(folder: &Path) -> Vec<PathBuf> {
    let is_packed = |file: &PathBuf| has_extension(file, "dat") && level_number(file).is_some();
    let mut files: Vec<PathBuf> = children(folder).filter(is_packed).collect();
    files.sort();
    files
}

/// Whether a file's name starts with a template's tag, in any letter case.
pub fn is_tagged(path: &Path, tag: &str) -> bool {
    let start = path.file_name().and_then(|name| name.as_encoded_bytes().get(..tag.len()));
    start.is_some_and(|start| start.eq_ignore_ascii_case(tag.as_bytes()))
}

/// The N of a file or folder called `levelN_Final`.
pub fn level_number(path: &Path) -> Option<u32> {
    path.file_stem()?
        .to_str()?
        .to_ascii_lowercase()
        .strip_prefix("level")?
        .strip_suffix("_final")?
        .parse()
        .ok()
}

/// `path` itself if it is a file, otherwise the files under it with these extensions, in name order.
pub fn files_under(path: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>, FileError> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let skipped = |name: &std::ffi::OsStr| {
        // macOS leaves `._name` resource forks in archives.
        name.as_encoded_bytes().starts_with(b".")
            || ["noimport", "_noimport"].iter().any(|word| name.eq_ignore_ascii_case(word))
    };
    let is_wanted = |file: &Path| extensions.iter().any(|extension| has_extension(file, extension));
    // Links can lead to one folder many times over.
    let mut entered = BTreeSet::new();
    let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    let walk = walk.filter_entry(|entry| {
        (entry.depth() == 0 || !skipped(entry.file_name()))
            && (!entry.file_type().is_dir() || entered.insert(entry.path().canonicalize().ok()))
    });
    let mut files = Vec::new();
    for entry in walk {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_wanted(entry.path()) => {
                files.push(entry.into_path())
            }
            Ok(_) => {}
            // A link in a circle, or one to nothing, hides nothing unless it is named like a file of ours.
            Err(error) if error.path().is_some_and(|at| at.is_symlink() && !is_wanted(at)) => {}
            Err(error) => return Err(FileError::new(path.display(), error)),
        }
    }
    Ok(files)
}

pub fn open(path: &Path) -> Result<Container, FileError> {
    let bytes = read_bytes(path, MAX_FILE_BYTES)?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    Container::parse(path.display().to_string(), &stem, bytes.into(), |extension| {
        let name = format!("{stem}.{extension}");
        let absent = || FileError::new(path.display(), format!("it needs {name} beside it"));
        let companion = child(&folder_of(path), &name).ok_or_else(absent)?;
        Ok(read_bytes(&companion, MAX_FILE_BYTES)?.into())
    })
}

/// Enough for a `.dat`'s instances, and much quicker.
pub fn open_without_raw(path: &Path) -> Result<Container, FileError> {
    let bytes = read_bytes(path, MAX_FILE_BYTES)?.into();
    Container::parse(path.display().to_string(), "", bytes, |_| Ok(Cow::default()))
}

/// The game's names are typed in any letter case, as they can be where it runs.
pub fn in_any_case(path: &Path) -> PathBuf {
    let found = path
        .file_name()
        .filter(|_| !path.exists())
        .and_then(|name| child(&in_any_case(&folder_of(path)), name.to_str()?));
    found.unwrap_or_else(|| path.to_owned())
}

/// The entry of `folder` with this name in any letter case.
pub fn child(folder: &Path, name: &str) -> Option<PathBuf> {
    children(folder)
        .filter(|path| path.file_name().is_some_and(|n| n.eq_ignore_ascii_case(name)))
        .min()
}

pub fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}

pub fn folder_of(path: &Path) -> PathBuf {
    match (path.file_name(), path.parent()) {
        (Some(_), Some(parent)) if parent.as_os_str().is_empty() => PathBuf::from("."),
        (Some(_), Some(parent)) => parent.to_owned(),
        _ => path.join(".."),
    }
}
