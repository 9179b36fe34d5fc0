//! Which files make up a level: its own, level 0 beside it, their plugins, and the mods laid over all.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use super::{InputKind, Plugin, plugins};
use crate::{
    document::source::{Source, level_number, packed_levels, plugin_number},
    files::{Files, folder_of},
    format::FileError,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Listing {
    /// The level's containers. The built-in lab and a master file have none.
    pub level: Vec<PathBuf>,
    pub level_zero: Vec<PathBuf>,
    pub plugins: Vec<Plugin>,
    pub mods: Vec<Mod>,
}

/// What one mod has for this level, each kind in name order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mod {
    pub path: PathBuf,
    pub containers: Vec<PathBuf>,
    pub plugins: Vec<PathBuf>,
    pub meshes: Vec<PathBuf>,
    pub documents: Vec<PathBuf>,
    /// Which of these count depends on the level's name, which only its ONLV tells.
    pub scripts: Vec<PathBuf>,
}

impl Listing {
    pub fn of(files: &Files, source: &Source) -> Result<Self, FileError> {
        let mut listing = Self::default();
        if let Some(path) = &source.level {
            let folder = if files.is_folder(path) { path.clone() } else { folder_of(path) };
            // An ONLV needs the rest of its folder.
            let whole = if InputKind::Oni.matches(path) { &folder } else { path };
            if source.master().is_none() {
                listing.level = containers(files, whole)?;
            }
            if let Some(level_zero) = level_zero(files, &folder, InputKind::Packed.matches(path)) {
                listing.level_zero = containers(files, &level_zero)?;
            }
        }
        for path in &source.mods {
            listing.mods.push(Mod::of(files, path, source.number())?);
        }
        listing.plugins = plugins::list(files, source, &listing.level, &listing.mods);
        Ok(listing)
    }

    pub fn containers(&self) -> impl Iterator<Item = &PathBuf> {
        let of_mods = self.mods.iter().flat_map(|listed| &listed.containers);
        let plugins = self.plugins.iter().map(|plugin| &plugin.path);
        self.level.iter().chain(&self.level_zero).chain(plugins).chain(of_mods)
    }
}

impl Mod {
    fn of(files: &Files, path: &Path, level: Option<u32>) -> Result<Self, FileError> {
        if !files.exists(path) {
            return Err(FileError::new(path.display(), "there is no such file or folder"));
        }
        let mut listed = Self { path: path.to_owned(), ..Self::default() };
        let mut found = files.files_under(path)?;
        if !found.iter().any(|file| InputKind::Oni.matches(file)) {
            listed.containers = packed_levels(files, path);
        }
        let is_ours = |file: &PathBuf| !is_for_another_level(within(path, file), level);
        listed.containers.retain(is_ours);
        found.retain(is_ours);

        let present: BTreeSet<&PathBuf> = found.iter().collect();
        for file in &found {
            let list = match InputKind::of(file) {
                Some(InputKind::Script) => &mut listed.scripts,
                // Beside its `.oni`, a source is only what that was made from.
                Some(InputKind::Mesh | InputKind::Xml)
                    if present.contains(&file.with_extension("oni")) =>
                {
                    continue;
                }
                Some(InputKind::Mesh) => &mut listed.meshes,
                Some(InputKind::Xml) => &mut listed.documents,
                Some(InputKind::Oni) => &mut listed.containers,
                _ if plugin_number(file).is_some() => &mut listed.plugins,
                _ if file == path => &mut listed.containers,
                _ => continue,
            };
            list.push(file.clone());
        }
        Ok(listed)
    }
}

/// A file's path from the folder of its mod. A mod that is one file has none, but for a plugin,
/// whose name says which level it is for.
pub fn within<'a>(mod_path: &Path, file: &'a Path) -> &'a Path {
    match file.file_name() {
        Some(name) if file == mod_path && plugin_number(file).is_some() => name.as_ref(),
        _ => file.strip_prefix(mod_path).unwrap_or(file),
    }
}

/// A package holds files for several levels, each in a folder named after one, or in a plugin.
pub fn is_for_another_level(path_in_mod: &Path, level: Option<u32>) -> bool {
    let numbers = path_in_mod.iter().filter_map(|part| level_number(Path::new(part)));
    let mut numbers = numbers.chain(plugin_number(path_in_mod));
    level.is_some_and(|ours| numbers.any(|number| number != 0 && number != ours))
}

/// A file, or every `.oni` under a folder. A folder without any may hold a packed level.
fn containers(files: &Files, path: &Path) -> Result<Vec<PathBuf>, FileError> {
    let mut found = files.files_under(path)?;
    found.retain(|file| file == path || InputKind::Oni.matches(file));
    Ok(if found.is_empty() { packed_levels(files, path) } else { found })
}

fn level_zero(files: &Files, folder: &Path, is_packed: bool) -> Option<PathBuf> {
    let look_in = |place: &Path| {
        files.child(place, "level0_Final.dat").or_else(|| files.child(place, "level0_Final"))
    };
    look_in(folder).or_else(|| if is_packed { None } else { look_in(&folder_of(folder)) })
}
