//! Which script files a level has: its own folder's, the global folder's and its mods'.

use std::{
    collections::BTreeSet,
    ffi::OsStr,
    path::{Path, PathBuf},
};

use super::{InputKind, Mod};
use crate::{
    document::Source,
    files::{Files, folder_of},
    format::FileError,
};

const GLOBAL: &str = "global";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scripts {
    /// In the order in which they are compiled.
    pub files: Vec<PathBuf>,
    /// Where the level's own were found.
    pub folders: Vec<PathBuf>,
}

impl Scripts {
    pub fn of(
        files: &Files,
        source: &Source,
        mods: &[Mod],
        level_name: &str,
    ) -> Result<Self, FileError> {
        let mut scripts = Self::own(files, source, level_name)?;
        let name_of = |file: &PathBuf| file.file_name().map(OsStr::to_ascii_lowercase);
        // A mod's script replaces any earlier one of the same file name.
        let mut replaced = BTreeSet::new();
        let mut of_mods = Vec::new();
        for script in mods.iter().flat_map(|listed| listed.scripts_for(level_name)).rev() {
            if replaced.insert(name_of(script)) {
                of_mods.push(script.clone());
            }
        }
        scripts.files.retain(|file| !replaced.contains(&name_of(file)));
        scripts.files.extend(of_mods.into_iter().rev());
        // The global folder comes last, because its functions win.
        scripts.files.sort_by_key(|file| is_named(&folder_of(file), GLOBAL));
        Ok(scripts)
    }

    fn own(files: &Files, source: &Source, level_name: &str) -> Result<Self, FileError> {
        let in_igmd = |igmd: &Path| [level_name, GLOBAL].map(|name| files.child(igmd, name));
        let folders = match &source.scripts {
            None => source.igmd(files).map(|igmd| in_igmd(&igmd)).unwrap_or_default(),
            Some(file) if !files.is_folder(file) => {
                return Ok(Self { files: vec![file.clone()], folders: Vec::new() });
            }
            Some(igmd) if is_named(igmd, "IGMD") => in_igmd(igmd),
            Some(folder) => {
                let igmd = Some(folder_of(folder)).filter(|above| is_named(above, "IGMD"));
                [Some(folder.clone()), igmd.and_then(|igmd| files.child(&igmd, GLOBAL))]
            }
        };
        let folders: Vec<PathBuf> = folders.into_iter().flatten().collect();
        let children = folders.iter().flat_map(|folder| files.children(folder));
        let found: Vec<PathBuf> =
            children.filter(|file| InputKind::Script.matches(file) && !is_hidden(file)).collect();
        match &source.scripts {
            Some(folder) if found.is_empty() => {
                Err(FileError::new(folder.display(), "it holds no .bsl file for this level"))
            }
            _ => Ok(Self { files: found, folders }),
        }
    }
}

impl Mod {
    pub fn scripts_for(&self, level_name: &str) -> impl DoubleEndedIterator<Item = &PathBuf> {
        self.scripts.iter().filter(move |script| self.is_script_for(script, level_name))
    }

    pub fn is_script_for(&self, script: &Path, level_name: &str) -> bool {
        self.level_folder_of(script).is_none_or(|folder| is_one_of(folder, &[level_name, GLOBAL]))
    }

    /// In a package, scripts lie in `bsl/LEVEL` or `bsl/PLATFORM/LEVEL`, and in the game in
    /// `IGMD/LEVEL`. A folder that the user has named is meant, whatever it is called.
    fn level_folder_of<'a>(&self, script: &'a Path) -> Option<&'a OsStr> {
        let folders: Vec<&OsStr> = script.parent()?.iter().collect();
        let root = folders.iter().rposition(|folder| is_one_of(folder, &["bsl", "IGMD"]))?;
        let has_platform = is_one_of(folders.get(root + 1)?, &["common", "win_only", "mac_only"]);
        let place = root + 1 + usize::from(has_platform);
        folders.get(place).copied().filter(|_| place >= self.path.iter().count())
    }
}

fn is_one_of(name: &OsStr, names: &[&str]) -> bool {
    names.iter().any(|known| name.eq_ignore_ascii_case(known))
}

fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|found| found.eq_ignore_ascii_case(name))
}

fn is_hidden(file: &Path) -> bool {
    file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
