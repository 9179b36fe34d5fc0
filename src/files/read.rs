//! Reading a whole file, within a limit.

use std::path::Path;

use super::Files;
use crate::format::{
    FileError,
    text::{decode_text, decode_xml},
};

/// Lines cost more than bytes, so a file may have only one for each so many bytes of its limit.
const BYTES_PER_LINE: u64 = 16;

impl Files {
    /// A file of more than `limit` bytes is refused before it is read.
    pub fn read_bytes(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        let fail = |cause: String| FileError::new(path.display(), cause);
        let about = self.metadata(path).map_err(|error| fail(error.to_string()))?;
        if !about.is_file {
            return Err(fail("it is not a file".into()));
        }
        if about.stamp.length > limit {
            return Err(fail(format!("it is larger than the limit of {} MB", limit >> 20)));
        }
        self.read(path).map_err(|error| fail(error.to_string()))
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
