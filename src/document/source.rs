//! A level as the user named it, and what the names of Oni's files and folders tell.

use std::path::{Path, PathBuf};

use crate::{
    files::{Files, folder_of},
    format::text::has_extension,
};

/// What stand for the built-in levels in place of a path.
pub const LAB: &str = "lab";
pub const PROVING_GROUND: &str = "ground";
const LAB_NUMBER: u32 = 1;
const FINAL: &str = "final";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Source {
    /// `None` is a built-in one: the lab, or else the proving ground.
    pub level: Option<PathBuf>,
    pub is_proving_ground: bool,
    /// Later ones win.
    pub mods: Vec<PathBuf>,
    /// `None` looks for the level's folder in IGMD.
    pub scripts: Option<PathBuf>,
}

impl Source {
    /// `lab` and `ground` are built in, unless a folder of that name holds a level of the user's.
    pub fn new(files: &Files, level: &Path) -> Self {
        let path = files.in_any_case(level);
        let built_in = Self::built_in(&level.to_string_lossy());
        let built_in = built_in.filter(|_| !holds_level(files, &path));
        built_in.unwrap_or_else(|| Self { level: Some(path), ..Self::default() })
    }

    pub fn built_in(name: &str) -> Option<Self> {
        let [is_lab, is_proving_ground] =
            [LAB, PROVING_GROUND].map(|it| name.eq_ignore_ascii_case(it));
        (is_lab || is_proving_ground).then(|| Self { is_proving_ground, ..Self::default() })
    }

    /// One of the game's own levels is called `lab` too, so the name does not tell.
    pub fn is_lab(&self) -> bool {
        self.level.is_none() && !self.is_proving_ground
    }

    /// The level's master file, if that is what was named.
    pub fn master(&self) -> Option<&Path> {
        self.level.as_deref().filter(|level| has_extension(level, "xml"))
    }

    /// The level's number, if its files' names tell it.
    pub fn number(&self) -> Option<u32> {
        match &self.level {
            Some(level) => level.ancestors().take(2).find_map(level_number),
            None => Some(LAB_NUMBER),
        }
    }

    /// The folder that holds the level's `.dat`, or its folder of `.oni` files.
    pub fn data_folder(&self) -> Option<PathBuf> {
        let level = self.level.as_deref()?;
        let holder = folder_of(level);
        Some(if has_extension(level, "oni") { folder_of(&holder) } else { holder })
    }

    /// The folder that holds each level's folder of scripts.
    pub fn igmd(&self, files: &Files) -> Option<PathBuf> {
        let folder = self.data_folder()?;
        let above = || files.child(&folder_of(&folder), "IGMD");
        files.child(&folder, "IGMD").or_else(|| self.master().and_then(|_| above()))
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.level.iter().chain(&self.mods).chain(&self.scripts)
    }
}

pub fn holds_level(files: &Files, folder: &Path) -> bool {
    let under = files.files_under(folder).unwrap_or_default();
    under.iter().any(|file| is_tagged(file, "AKEV") && has_extension(file, "oni"))
        || !packed_levels(files, folder).is_empty()
}

/// Each `levelN_Final.dat` in a folder, in name order.
pub fn packed_levels(files: &Files, folder: &Path) -> Vec<PathBuf> {
    let mut levels = files.children(folder);
    levels.retain(|file| has_extension(file, "dat") && level_number(file).is_some());
    levels
}

/// Whether a file's name starts with a template's tag, in any letter case.
pub fn is_tagged(path: &Path, tag: &str) -> bool {
    let start = path.file_name().and_then(|name| name.as_encoded_bytes().get(..tag.len()));
    start.is_some_and(|start| start.eq_ignore_ascii_case(tag.as_bytes()))
}

/// The N of a file or folder called `levelN_Final`.
pub fn level_number(path: &Path) -> Option<u32> {
    number_and_suffix(path).filter(|(_, suffix)| suffix == FINAL).map(|(number, _)| number)
}

/// The N of a plugin: a `levelN_X.dat` with any X but `Final`.
pub fn plugin_number(path: &Path) -> Option<u32> {
    let (number, suffix) = number_and_suffix(path)?;
    (suffix != FINAL && has_extension(path, "dat")).then_some(number)
}

fn number_and_suffix(path: &Path) -> Option<(u32, String)> {
    let stem = path.file_stem()?.to_str()?.to_ascii_lowercase();
    let (number, suffix) = stem.strip_prefix("level")?.split_once('_')?;
    Some((number.parse().ok()?, suffix.to_owned()))
}
