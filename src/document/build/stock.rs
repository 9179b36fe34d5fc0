//! The instances that a build can draw on: compiled in the shared folder, or as text near the master file.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use super::sources::Sources;
use crate::{
    document::inputs::InputKind,
    files::{Files, folder_of},
    format::name::name_in_stem,
};

/// Each by its full name in lower case.
pub struct Stock {
    pub compiled: BTreeMap<String, PathBuf>,
    pub sources: BTreeMap<String, PathBuf>,
    /// Those that hold the sources: the master file's, and each one in that.
    pub folders: Vec<PathBuf>,
}

impl Stock {
    pub fn of(files: &Files, Sources { master, shared, oni_folders, .. }: &Sources) -> Self {
        let shared = files.files_under(shared).unwrap_or_default();
        let beside = oni_folders.iter().flat_map(|folder| files.children(folder));
        let compiled = shared.into_iter().chain(beside).filter(|file| InputKind::Oni.matches(file));

        let home = folder_of(master);
        let mut folders = files.children(&home);
        let is_hidden = |path: &Path| Self::name_of(path).starts_with('.');
        folders.retain(|child| files.is_folder(child) && !is_hidden(child));
        folders.push(home);
        let source = |file: PathBuf| match (InputKind::of(&file)?, Self::name_of(&file)) {
            (InputKind::Mesh, name) => {
                Some((format!("m3gm{}", name.trim_start_matches("m3gm")), file))
            }
            (InputKind::Xml, name) => Some((name, file)),
            _ => None,
        };
        Self {
            compiled: compiled.map(|file| (Self::name_of(&file), file)).collect(),
            sources: folders.iter().flat_map(|it| files.children(it)).filter_map(source).collect(),
            folders,
        }
    }

    pub fn name_of(file: &Path) -> String {
        name_in_stem(&file.file_stem().unwrap_or_default().to_string_lossy()).to_ascii_lowercase()
    }

    /// OniSplit also takes a file whose name lacks the tag.
    pub fn compiled_file(&self, full_name: &str) -> Option<&PathBuf> {
        let name = full_name.to_ascii_lowercase();
        self.compiled.get(&name).or_else(|| self.compiled.get(name.get(4..)?))
    }

    /// Those that are only text. A script may ask for any of them. An export has its own compiled.
    pub fn animations<'a>(&'a self, files: &'a Files) -> impl Iterator<Item = &'a PathBuf> {
        let names = self.sources.keys().filter(|name| name.starts_with("oban"));
        self.sources_of(names).filter(|file| !files.exists(&file.with_extension("oni")))
    }

    /// For those of the names that are not compiled.
    pub fn sources_of<'a>(
        &'a self,
        names: impl IntoIterator<Item = &'a String>,
    ) -> impl Iterator<Item = &'a PathBuf> {
        let uncompiled = names.into_iter().filter(|name| self.compiled_file(name).is_none());
        uncompiled.filter_map(|name| self.sources.get(name))
    }
}
