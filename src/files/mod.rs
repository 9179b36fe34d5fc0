//! The one boundary to files. All that is below the front ends reads, writes and watches through
//! [`Files`], which is the disk or a folder in memory. `clippy.toml` forbids any other way.

#[cfg(not(target_family = "wasm"))]
pub mod disk;
mod memory;
mod read;
mod search;
pub mod tool;

#[cfg(test)]
mod tests;

use std::{
    ffi::OsStr,
    io,
    ops::{Deref, Range},
    path::{Path, PathBuf},
    sync::Arc,
};

#[cfg(any(feature = "web", all(test, feature = "window")))]
pub use self::memory::Blob;
pub use self::{memory::MemoryFiles, search::folder_of};
use self::{search::FolderCache, tool::Tool};

/// A shared handle to a [`FileSystem`], with the ways of reading and searching that build on one.
#[derive(Clone)]
pub struct Files {
    system: Arc<dyn FileSystem>,
    folders: Option<Arc<FolderCache>>,
    tool: Option<Arc<dyn Tool>>,
}

pub trait FileSystem: Send + Sync {
    /// With links followed.
    fn metadata(&self, path: &Path) -> io::Result<Metadata>;

    /// Whether anything has this name, even a link that leads nowhere.
    fn is_taken(&self, path: &Path) -> bool;

    /// Whether it is a pipe, a device or our own output, which is written in place.
    fn is_stream(&self, path: &Path) -> bool;

    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    fn read_range(&self, path: &Path, range: Range<u64>) -> io::Result<Vec<u8>>;

    /// What a folder holds, in name order. One that cannot be read holds nothing.
    fn children(&self, folder: &Path) -> Vec<PathBuf>;

    /// Every file under a folder, in name order, but for what lies at or under a skipped name.
    fn walk(&self, folder: &Path, is_skipped: fn(&OsStr) -> bool) -> io::Result<Vec<PathBuf>>;

    /// The absolute path with its links followed, although the end of it may not exist yet.
    fn resolve(&self, path: &Path) -> io::Result<PathBuf>;

    /// Whether the way to `path` stays inside `folder`.
    fn is_inside(&self, folder: &Path, path: &Path) -> bool;

    /// The file appears whole or not at all. Missing folders are made.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// All of it happens, or none.
    fn replace(&self, replacement: &Replacement) -> io::Result<()>;

    fn watcher(&self) -> io::Result<Box<dyn Watcher>>;
}

#[derive(Clone, Copy, Debug)]
pub struct Metadata {
    pub is_file: bool,
    pub is_folder: bool,
    pub is_read_only: bool,
    pub stamp: Stamp,
}

/// It changes whenever a file is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    pub length: u64,
    written: u128,
}

impl Stamp {
    pub fn is_later_than(self, other: Self) -> bool {
        self.written > other.written
    }
}

/// A set of files in one folder, which takes the place of an earlier set.
pub struct Replacement<'a> {
    /// As [`FileSystem::resolve`] gives it.
    pub folder: PathBuf,
    /// The names of those that go, in the order in which they should.
    pub old: Vec<String>,
    /// Likewise those that come.
    pub new: Vec<(&'a str, &'a [u8])>,
    /// If someone is in the folder or writing there, it must stay the same folder.
    pub is_in_use: bool,
}

pub trait Watcher: Send + Sync {
    fn watch(&mut self, folder: &Path, depth: Depth) -> io::Result<()>;

    /// Waits until every change that has been made so far has been heard of.
    fn catch_up(&mut self);

    /// Whether a path that `matters` has changed since the last call.
    fn take_changes(&mut self, matters: &dyn Fn(&Path) -> bool) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    Children,
    Descendants,
}

impl Files {
    pub fn new(system: impl FileSystem + 'static) -> Self {
        Self { system: Arc::new(system), folders: None, tool: None }
    }

    pub fn with_tool(self, tool: impl Tool + 'static) -> Self {
        Self { tool: Some(Arc::new(tool)), ..self }
    }

    pub fn tool(&self) -> Option<&dyn Tool> {
        self.tool.as_deref()
    }

    /// A browser has none, so there it is an empty folder.
    pub fn on_disk() -> Self {
        #[cfg(not(target_family = "wasm"))]
        return Self::new(disk::Disk);
        #[cfg(target_family = "wasm")]
        return Self::new(MemoryFiles::new());
    }

    pub fn exists(&self, path: &Path) -> bool {
        self.metadata(path).is_ok()
    }

    pub fn is_file(&self, path: &Path) -> bool {
        self.metadata(path).is_ok_and(|about| about.is_file)
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.metadata(path).is_ok_and(|about| about.is_folder)
    }

    pub fn stamp(&self, path: &Path) -> Option<Stamp> {
        self.metadata(path).ok().map(|about| about.stamp)
    }
}

impl Deref for Files {
    type Target = dyn FileSystem;

    fn deref(&self) -> &Self::Target {
        &*self.system
    }
}
