//! Files that are never on disk.

use std::{
    collections::BTreeMap,
    ffi::OsStr,
    io,
    ops::Range,
    path::{Component, Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use super::{Depth, FileSystem, Metadata, Replacement, Stamp, Watcher};

/// A folder in memory, which stands in for the disk. Its clones share their contents, so keep one
/// to save a file while a level is open, or to read what the level has written.
///
/// Paths start at that folder, with or without a `/`. A folder exists while it holds a file.
#[derive(Clone, Default)]
pub struct MemoryFiles(Arc<Mutex<Store>>);

#[derive(Default)]
struct Store {
    /// By absolute path.
    files: BTreeMap<PathBuf, (Arc<dyn Blob>, Stamp)>,
    changes: u128,
}

/// A file's contents, which may be kept elsewhere until a part is read.
pub trait Blob: Send + Sync {
    fn length(&self) -> u64;

    /// The range is within its length.
    fn read(&self, range: Range<u64>) -> io::Result<Vec<u8>>;
}

impl Blob for Vec<u8> {
    fn length(&self) -> u64 {
        self.len() as u64
    }

    fn read(&self, range: Range<u64>) -> io::Result<Vec<u8>> {
        Ok(self[range.start as usize..range.end as usize].to_vec())
    }
}

impl MemoryFiles {
    /// An empty folder.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, or replaces it.
    pub fn insert(&self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) {
        self.mount(path.as_ref(), Arc::new(bytes.into()));
    }

    pub(crate) fn mount(&self, path: &Path, blob: Arc<dyn Blob>) {
        let mut store = self.store();
        store.changes += 1;
        let stamp = Stamp { length: blob.length(), written: store.changes };
        store.files.insert(absolute(path), (blob, stamp));
    }

    pub(crate) fn blob(&self, path: &Path) -> io::Result<Arc<dyn Blob>> {
        let blob = self.store().files.get(&absolute(path)).map(|(blob, _)| blob.clone());
        blob.ok_or(io::ErrorKind::NotFound.into())
    }

    /// Mounts all that is under `from` in `other` under `to`.
    #[cfg(any(test, feature = "web"))]
    pub(crate) fn mount_all(&self, to: &Path, other: &Self, from: &Path) {
        for file in other.list(from) {
            if let Ok(blob) = other.blob(&from.join(&file)) {
                self.mount(&to.join(file), blob);
            }
        }
    }

    /// The files that have been written since `mark`, which is then moved on to now.
    #[cfg(any(test, feature = "web"))]
    pub(crate) fn take_written(&self, mark: &mut u128) -> Vec<PathBuf> {
        let store = self.store();
        let since = std::mem::replace(mark, store.changes);
        let changed = store.files.iter().take_while(|_| since != store.changes);
        changed
            .filter(|(_, (_, stamp))| stamp.written > since)
            .map(|(path, _)| path.clone())
            .collect()
    }

    /// Removes a file, if it is there.
    pub fn remove(&self, path: impl AsRef<Path>) {
        let mut store = self.store();
        store.changes += 1;
        store.files.remove(&absolute(path.as_ref()));
    }

    /// A file's bytes.
    pub fn get(&self, path: impl AsRef<Path>) -> Option<Vec<u8>> {
        self.read(path.as_ref()).ok()
    }

    /// The files under a folder, in name order, by their paths from it.
    pub fn list(&self, folder: impl AsRef<Path>) -> Vec<PathBuf> {
        self.store().under(&absolute(folder.as_ref())).map(Path::to_owned).collect()
    }

    fn store(&self) -> MutexGuard<'_, Store> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Store {
    fn under(&self, folder: &Path) -> impl Iterator<Item = &Path> {
        let later = self.files.range(folder.to_owned()..).map(|(path, _)| path);
        let inside = later.map_while(move |path| path.strip_prefix(folder).ok());
        inside.filter(|rest| !rest.as_os_str().is_empty())
    }
}

/// There are no links, so `..` is simply the folder above.
fn absolute(path: &Path) -> PathBuf {
    let mut absolute = PathBuf::from("/");
    for part in path.components() {
        match part {
            Component::Normal(name) => absolute.push(name),
            Component::ParentDir => _ = absolute.pop(),
            Component::Prefix(_) | Component::RootDir | Component::CurDir => {}
        }
    }
    absolute
}

impl FileSystem for MemoryFiles {
    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let (store, path) = (self.store(), absolute(path));
        let stamp = store.files.get(&path).map(|&(_, stamp)| stamp);
        let is_folder = path.parent().is_none() || store.under(&path).next().is_some();
        if stamp.is_none() && !is_folder {
            return Err(io::Error::new(io::ErrorKind::NotFound, "there is no such file"));
        }
        Ok(Metadata {
            is_file: stamp.is_some(),
            is_folder: stamp.is_none(),
            is_read_only: false,
            stamp: stamp.unwrap_or(Stamp { length: 0, written: 0 }),
        })
    }

    fn is_taken(&self, path: &Path) -> bool {
        self.metadata(path).is_ok()
    }

    fn is_stream(&self, _: &Path) -> bool {
        false
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let blob = self.blob(path)?;
        blob.read(0..blob.length())
    }

    fn read_range(&self, path: &Path, range: Range<u64>) -> io::Result<Vec<u8>> {
        let blob = self.blob(path)?;
        if range.start > range.end || range.end > blob.length() {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        blob.read(range)
    }

    fn children(&self, folder: &Path) -> Vec<PathBuf> {
        let files = self.list(folder);
        let names = files.iter().filter_map(|file| file.iter().next());
        let mut children: Vec<PathBuf> = names.map(|name| folder.join(name)).collect();
        children.dedup();
        children
    }

    fn walk(&self, folder: &Path, is_skipped: fn(&OsStr) -> bool) -> io::Result<Vec<PathBuf>> {
        let kept = self.list(folder).into_iter().filter(|file| !file.iter().any(is_skipped));
        Ok(kept.map(|file| folder.join(file)).collect())
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(absolute(path))
    }

    fn is_inside(&self, folder: &Path, path: &Path) -> bool {
        absolute(path).starts_with(absolute(folder))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.insert(path, bytes);
        Ok(())
    }

    fn replace(&self, Replacement { folder, old, new, .. }: &Replacement) -> io::Result<()> {
        for name in old {
            self.remove(folder.join(name));
        }
        for &(name, bytes) in new {
            self.insert(folder.join(name), bytes);
        }
        Ok(())
    }

    fn watcher(&self) -> io::Result<Box<dyn Watcher>> {
        Ok(Box::new(MemoryWatcher { files: self.clone(), seen: self.store().changes }))
    }
}

/// It tells of every change, whether or not that matters.
struct MemoryWatcher {
    files: MemoryFiles,
    seen: u128,
}

impl Watcher for MemoryWatcher {
    fn watch(&mut self, _: &Path, _: Depth) -> io::Result<()> {
        Ok(())
    }

    fn catch_up(&mut self) {}

    fn take_changes(&mut self, _: &dyn Fn(&Path) -> bool) -> bool {
        let changes = self.files.store().changes;
        std::mem::replace(&mut self.seen, changes) != changes
    }
}
