//! Raw parts: the bulk data that instances point to. A `.raw` can be gigabytes, of which a level
//! uses little, so each part is read when it is wanted.

use std::{borrow::Cow, ops::Range};

/// How much of a whole file is held at once, in bytes.
const CHUNK: u64 = 1 << 20;

/// A `.raw`, a `.sep`, or an `.oni` with its own parts.
pub trait RawFile: Send + Sync {
    fn length(&self) -> u64;

    fn read(&self, range: Range<u64>) -> Result<Cow<'_, [u8]>, String>;
}

impl RawFile for Cow<'static, [u8]> {
    fn length(&self) -> u64 {
        self.len() as u64
    }

    fn read(&self, range: Range<u64>) -> Result<Cow<'_, [u8]>, String> {
        let part = self.get(range.start as usize..range.end as usize);
        part.map(Cow::Borrowed).ok_or_else(|| "the file is too short".into())
    }
}

/// A part that is known to lie within its file, and has not been read yet.
pub struct RawPart<'a> {
    file: &'a dyn RawFile,
    range: Range<u64>,
}

impl<'a> RawPart<'a> {
    pub fn within(file: &'a dyn RawFile, start: u64, size: usize) -> Option<Self> {
        let end = start.checked_add(size as u64).filter(|&end| end <= file.length())?;
        Some(Self { file, range: start..end })
    }

    pub fn read(self) -> Result<Cow<'a, [u8]>, String> {
        self.file.read(self.range)
    }
}

/// The whole file, piece by piece, for as long as it can be read.
pub fn chunks(file: &dyn RawFile) -> impl Iterator<Item = Cow<'_, [u8]>> {
    let starts = (0..file.length()).step_by(CHUNK as usize);
    starts.map_while(|start| file.read(start..file.length().min(start + CHUNK)).ok())
}
