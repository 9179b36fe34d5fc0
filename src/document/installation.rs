//! The game's own folder, and the levels in it.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use super::{
    load::containers::open_without_raw,
    source::{level_number, packed_levels},
};
use crate::{
    files::Files,
    format::{FileError, level::Onlv},
    level::archive::Archive,
};

/// Each level's `.dat` by its number. Level 0 is not among them, as it holds only what they share.
#[derive(Debug)]
pub struct Installation(pub BTreeMap<u32, PathBuf>);

impl Installation {
    /// `folder` is a `GameDataFolder`, or holds one.
    pub fn at(files: &Files, folder: &Path) -> Option<Self> {
        let data = files.child(folder, "GameDataFolder").unwrap_or_else(|| folder.to_owned());
        let numbered = packed_levels(files, &data)
            .into_iter()
            .filter_map(|file| Some((level_number(&file)?, file)));
        let levels: BTreeMap<u32, PathBuf> = numbered.filter(|&(number, _)| number != 0).collect();
        (!levels.is_empty()).then_some(Self(levels))
    }
}

/// The name in a packed level's ONLV, which is also that of its folder of scripts.
pub fn level_name(files: &Files, file: &Path) -> Result<String, FileError> {
    let mut archive = Archive::default();
    archive.add(open_without_raw(files, file)?);
    archive.choose_level(&file.display().to_string())?;
    Ok(archive.level()?.read::<Onlv>()?.name.to_string())
}
