//! A file that appears only when all of it has been written.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use atomic_write_file::AtomicWriteFile;

use super::Disk;
use crate::files::{FileSystem, folder_of};

/// If it is dropped, an earlier file of its name stays as it was.
pub enum Draft {
    File(AtomicWriteFile),
    /// A log, a pipe, a device or our own standard output, which is written in place.
    Stream(File),
}

impl Draft {
    /// Makes any missing folders. A link is written through, and a file keeps its permissions.
    pub fn begin(path: &Path) -> io::Result<Self> {
        if Disk.is_stream(path) {
            return File::options().append(true).open(path).map(Self::Stream);
        }
        let target = Disk.resolve(path)?;
        fs::create_dir_all(folder_of(&target))?;
        AtomicWriteFile::open(target).map(Self::File)
    }

    /// For a log that someone follows as it is written.
    pub fn live(path: &Path) -> io::Result<Self> {
        if Disk.is_stream(path) { Self::begin(path) } else { File::create(path).map(Self::Stream) }
    }

    pub fn commit(self) -> io::Result<()> {
        match self {
            Self::File(file) => file.commit(),
            Self::Stream(_) => Ok(()),
        }
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::File(file) => file.write(bytes),
            Self::Stream(stream) => stream.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
