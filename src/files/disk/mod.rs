//! The real file system.

#![expect(clippy::disallowed_methods, clippy::disallowed_types, reason = "this is the boundary")]

mod draft;
mod replace;
mod watch;

use std::{
    collections::BTreeSet,
    ffi::OsStr,
    fs,
    io::{self, Read, Seek, SeekFrom, Write},
    ops::Range,
    path::{self, Component, Path, PathBuf},
    time::UNIX_EPOCH,
};

use cap_std::{ambient_authority, fs::Dir};
use same_file::Handle;
use walkdir::WalkDir;

pub use self::draft::Draft;
use super::{FileSystem, Metadata, Replacement, Stamp, Watcher};

pub struct Disk;

impl FileSystem for Disk {
    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let about = fs::metadata(path)?;
        let written = about.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Ok(Metadata {
            is_file: about.is_file(),
            is_folder: about.is_dir(),
            is_read_only: about.permissions().readonly(),
            stamp: Stamp { length: about.len(), written: written.unwrap_or_default().as_nanos() },
        })
    }

    fn is_taken(&self, path: &Path) -> bool {
        path.symlink_metadata().is_ok()
    }

    fn is_stream(&self, path: &Path) -> bool {
        let is_our_output = || {
            let streams = [Handle::stdout(), Handle::stderr()];
            let file = Handle::from_path(path);
            file.is_ok_and(|file| streams.iter().flatten().any(|ours| *ours == file))
        };
        path.metadata().is_ok_and(|about| !about.is_dir() && (!about.is_file() || is_our_output()))
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        fs::read(path)
    }

    fn read_range(&self, path: &Path, range: Range<u64>) -> io::Result<Vec<u8>> {
        let mut file = fs::File::open(path)?;
        let mut bytes = vec![0; (range.end - range.start) as usize];
        file.seek(SeekFrom::Start(range.start))?;
        file.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    fn children(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let mut children: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        children.sort();
        children
    }

    fn walk(&self, folder: &Path, is_skipped: fn(&OsStr) -> bool) -> io::Result<Vec<PathBuf>> {
        // Links can lead to one folder many times over.
        let mut entered = BTreeSet::new();
        let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
        let walk = walk.filter_entry(|entry| {
            if entry.depth() > 0 && is_skipped(entry.file_name()) {
                return false;
            }
            !entry.file_type().is_dir() || entered.insert(entry.path().canonicalize().ok())
        });
        let mut files = Vec::new();
        for entry in walk {
            match entry {
                Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
                Ok(_) => {}
                Err(error) => match error.path().filter(|at| at.is_symlink()) {
                    // A link in a circle, or to nothing, is an error only to whoever reads it.
                    Some(link) => files.push(link.to_owned()),
                    None => return Err(io::Error::other(error)),
                },
            }
        }
        Ok(files)
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        let absolute = path::absolute(path)?;
        let existing = absolute.ancestors().find(|part| self.is_taken(part)).unwrap_or(&absolute);
        let rest = absolute.strip_prefix(existing).unwrap_or(Path::new(""));
        if !existing.exists() {
            return Err(io::Error::other("it goes through a link that leads nowhere"));
        }
        if !existing.is_dir() && existing != absolute {
            return Err(io::Error::other("it goes through a file, where a folder is needed"));
        }
        if rest.components().any(|part| part == Component::ParentDir) {
            return Err(io::Error::other("it goes through a folder that does not exist"));
        }
        Ok(existing.canonicalize()?.components().chain(rest.components()).collect())
    }

    /// `cap-std` has the last word, since it also knows the names that Windows takes for devices.
    fn is_inside(&self, folder: &Path, path: &Path) -> bool {
        let follow = || {
            let (start, end) = (self.resolve(folder)?, self.resolve(path)?);
            let way = Path::new(".").join(end.strip_prefix(start).map_err(io::Error::other)?);
            Dir::open_ambient_dir(folder, ambient_authority())?.try_exists(way)
        };
        follow().is_ok()
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut draft = Draft::begin(path)?;
        draft.write_all(bytes)?;
        draft.commit()
    }

    fn replace(&self, replacement: &Replacement) -> io::Result<()> {
        replacement.carry_out()
    }

    fn watcher(&self) -> io::Result<Box<dyn Watcher>> {
        Ok(Box::new(watch::DiskWatcher::new()?))
    }
}
