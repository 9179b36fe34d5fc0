//! Reading a file: whole and within a limit, or a part at a time.

use std::{
    borrow::Cow,
    ops::Range,
    path::{Path, PathBuf},
};

use super::{Files, Stamp};
use crate::format::{
    FileError,
    raw::RawFile,
    text::{decode_text, decode_xml},
};

/// Lines cost more than bytes, so a file may have only one for each so many bytes of its limit.
const BYTES_PER_LINE: u64 = 16;

/// It is not held open, since on Windows that could keep OniSplit from building it again.
pub struct FileInParts {
    files: Files,
    path: PathBuf,
    stamp: Stamp,
}

impl RawFile for FileInParts {
    fn length(&self) -> u64 {
        self.stamp.length
    }

    fn read(&self, range: Range<u64>) -> Result<Cow<'_, [u8]>, String> {
        let (part, file) = (self.files.read_range(&self.path, range), self.path.display());
        if self.files.stamp(&self.path) != Some(self.stamp) {
            return Err(format!("{file} has changed since it was opened; type `sim_reload`"));
        }
        part.map(Cow::Owned).map_err(|error| format!("{file}: {error}"))
    }
}

impl Files {
    /// A file of more than `limit` bytes is refused before it is read.
    pub fn read_bytes(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        let fail = |cause: String| FileError::new(path.display(), cause);
        if self.stamp_of_file(path)?.length > limit {
            return Err(fail(format!("it is larger than the limit of {} MB", limit >> 20)));
        }
        self.read(path).map_err(|error| fail(error.to_string()))
    }

    pub fn open_in_parts(&self, path: &Path) -> Result<FileInParts, FileError> {
        let files = Self { folders: None, ..self.clone() };
        Ok(FileInParts { files, path: path.to_owned(), stamp: self.stamp_of_file(path)? })
    }

    fn stamp_of_file(&self, path: &Path) -> Result<Stamp, FileError> {
        match self.metadata(path) {
            Ok(about) if about.is_file => Ok(about.stamp),
            Ok(_) => Err(FileError::new(path.display(), "it is not a file")),
            Err(error) => Err(FileError::new(path.display(), error)),
        }
    }

    pub fn read_text(&self, path: &Path, limit: u64) -> Result<String, FileError> {
        check_lines(decode_text(&self.read_bytes(path, limit)?), path, limit)
    }

    pub fn read_xml(&self, path: &Path, limit: u64) -> Result<String, FileError> {
        check_lines(decode_xml(&self.read_bytes(path, limit)?), path, limit)
    }
}

fn check_lines(text: String, path: &Path, limit: u64) -> Result<String, FileError> {
    let most_lines = (limit / BYTES_PER_LINE) as usize;
    if text.lines().nth(most_lines).is_some() {
        let cause = format!("it has more than the limit of {most_lines} lines");
        return Err(FileError::new(path.display(), cause));
    }
    Ok(text)
}
