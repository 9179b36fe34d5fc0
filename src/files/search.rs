//! Finding files by name. The game's names are typed in any letter case, as they can be where it runs.

use std::{
    collections::BTreeMap,
    ffi::{OsStr, OsString},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use super::Files;
use crate::format::FileError;

/// What a folder holds, by name in lower case.
type Folder = BTreeMap<OsString, PathBuf>;
pub(super) type FolderCache = Mutex<BTreeMap<PathBuf, Arc<Folder>>>;

impl Files {
    /// For the length of one load, in which thousands of names may be looked for in one folder.
    pub fn listing_each_folder_once(&self) -> Self {
        Self { folders: Some(Arc::default()), ..self.clone() }
    }

    /// The entry of `folder` with this name in any letter case.
    pub fn child(&self, folder: &Path, name: impl AsRef<OsStr>) -> Option<PathBuf> {
        self.folder(folder).get(&name.as_ref().to_ascii_lowercase()).cloned()
    }

    /// The path as it is, unless it exists only in another letter case.
    pub fn in_any_case(&self, path: &Path) -> PathBuf {
        let missing = path.file_name().filter(|_| !self.exists(path));
        let found = missing.and_then(|name| self.child(&self.in_any_case(&folder_of(path)), name));
        found.unwrap_or_else(|| path.to_owned())
    }

    /// `path` itself if it is no folder, and otherwise the files under it, in name order.
    pub fn files_under(&self, path: &Path) -> Result<Vec<PathBuf>, FileError> {
        if !self.is_folder(path) {
            return Ok(vec![path.to_owned()]);
        }
        self.walk(path, is_skipped).map_err(|error| FileError::new(path.display(), error))
    }

    fn folder(&self, path: &Path) -> Arc<Folder> {
        let list = || {
            // Of names that differ only in case, the first is kept.
            let children = self.children(path).into_iter().rev();
            let named = |child: PathBuf| Some((child.file_name()?.to_ascii_lowercase(), child));
            Arc::new(children.filter_map(named).collect())
        };
        let Some(cache) = &self.folders else { return list() };
        let mut cache = cache.lock().unwrap_or_else(PoisonError::into_inner);
        cache.entry(path.to_owned()).or_insert_with(list).clone()
    }
}

/// Hidden files include the `._name` resource forks that macOS leaves in archives. OniSplit passes
/// over the other two.
fn is_skipped(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
        || ["noimport", "_noimport"].iter().any(|word| name.eq_ignore_ascii_case(word))
}

pub fn folder_of(path: &Path) -> PathBuf {
    match (path.file_name(), path.parent()) {
        (Some(_), Some(parent)) if parent.as_os_str().is_empty() => PathBuf::from("."),
        (Some(_), Some(parent)) => parent.to_owned(),
        _ => path.join(".."),
    }
}
