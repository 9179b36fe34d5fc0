//! Plugins: each `levelN_X.dat` that a patched game loads with level N, and the order of loading.

use std::{
    collections::BTreeMap,
    ffi::OsStr,
    path::{Path, PathBuf},
};

use super::{InputKind, Mod};
use crate::{
    document::source::{Source, level_number, plugin_number},
    files::{Files, folder_of},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Plugin {
    pub path: PathBuf,
    pub slot: Slot,
    /// Whether a mod holds it. If not, it only lies beside the level.
    pub was_asked_for: bool,
}

/// Level 0 is loaded first, and each level's files in the order of their names' bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    BeforeLevelZero,
    AfterLevelZero,
    BeforeLevel,
    AfterLevel,
}

/// In the order in which the game loads them. A mod's takes the place of one of the same name.
pub fn list(files: &Files, source: &Source, level: &[PathBuf], mods: &[Mod]) -> Vec<Plugin> {
    let mut by_name = BTreeMap::new();
    let beside = beside(files, level).into_iter().map(|path| (path, false));
    let of_mods = mods.iter().flat_map(|listed| &listed.plugins).map(|path| (path.clone(), true));
    for (path, was_asked_for) in beside.chain(of_mods) {
        let Some(number) = plugin_number(&path) else { continue };
        if number == 0 || source.number().is_none_or(|ours| ours == number) {
            let plugin = Plugin { slot: Slot::of(&path, number), path, was_asked_for };
            by_name.insert(name(&plugin.path).to_ascii_lowercase(), plugin);
        }
    }
    let mut plugins = Vec::from_iter(by_name.into_values());
    plugins.sort_by(|a, b| (a.slot, name(&a.path)).cmp(&(b.slot, name(&b.path))));
    plugins
}

/// Only a `levelN_Final.dat` is where the game would load it from.
fn beside(files: &Files, level: &[PathBuf]) -> Vec<PathBuf> {
    let [packed] = level else { return Vec::new() };
    let Some(ours) = level_number(packed).filter(|_| InputKind::Packed.matches(packed)) else {
        return Vec::new();
    };
    let mut found = files.children(&folder_of(packed));
    found.retain(|file| plugin_number(file).is_some_and(|number| number == 0 || number == ours));
    found
}

impl Slot {
    fn of(plugin: &Path, number: u32) -> Self {
        let is_before = *name(plugin) < *format!("level{number}_Final.dat");
        match (number, is_before) {
            (0, true) => Self::BeforeLevelZero,
            (0, false) => Self::AfterLevelZero,
            (_, true) => Self::BeforeLevel,
            (_, false) => Self::AfterLevel,
        }
    }
}

fn name(path: &Path) -> &OsStr {
    path.file_name().unwrap_or_default()
}
