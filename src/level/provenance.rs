//! Where a level came from: its quads' names in the sources (DB), and what its build warned of.

use std::{collections::BTreeMap, fmt, path::Path};

use glam::Vec3;
use serde::Serialize;

use super::{
    Level,
    archive::{Entry, Handle, Target},
};
use crate::format::{
    FileError, decode,
    environment::QuadNames,
    primitive::{Link, terminated},
};

/// DB-1: where an AGDB's count is. Its entries follow.
const COUNT_AT: u64 = 0x1C;
const ENTRY_BYTES: u64 = 8;
/// In bytes.
const LONGEST_NAME: u64 = 256;
/// DB-3.
const NO_SOURCE: &str = "(none)";

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct QuadSource {
    pub object: String,
    pub file: String,
}

/// One of OniSplit's.
#[derive(Clone, Debug)]
pub struct BuildWarning {
    pub said: FileError,
    /// The COLLADA node or geometry that it is about.
    pub object: Option<String>,
    pub position: Option<Vec3>,
    /// How often it was printed.
    pub count: usize,
}

impl BuildWarning {
    pub fn source(&self) -> Option<QuadSource> {
        let file = Path::new(&self.said.file).file_name()?.to_string_lossy().into_owned();
        Some(QuadSource { object: self.object.clone()?, file })
    }
}

impl fmt::Display for BuildWarning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.count {
            1 => write!(f, "{}", self.said),
            count => write!(f, "{} ({count} times)", self.said),
        }
    }
}

/// DB-4: the AGDB, unless there is none that fits.
pub(super) fn find_names(akev: Entry, link: Link, quad_count: usize) -> Option<Handle> {
    let Ok(Target::Found(table)) = akev.follow(link, "AGDB") else { return None };
    table.peek::<()>().ok()?;
    let count: u32 = decode(table.bytes(), COUNT_AT).ok()?;
    (count as usize == quad_count).then_some(table.handle)
}

impl Level {
    /// Few are ever asked for, so they are read only then.
    pub fn source_of(&self, quad: u32) -> Option<QuadSource> {
        let table = self.archive.entry(self.environment.quad_names?)?;
        let QuadNames { object, file } = names_of(table, quad)?;
        Some(QuadSource { object: name_at(table, object)?, file: name_at(table, file)? })
    }

    /// The first quad of each object in the sources, by the object's name.
    pub fn first_quads(&self) -> BTreeMap<String, u32> {
        let table = self.environment.quad_names.and_then(|handle| self.archive.entry(handle));
        let Some(table) = table else { return BTreeMap::new() };
        let quads = (0..self.quads().all().len() as u32).rev();
        let by_offset = BTreeMap::from_iter(
            quads.filter_map(|quad| Some((names_of(table, quad)?.object, quad))),
        );
        by_offset.into_iter().filter_map(|(at, quad)| Some((name_at(table, at)?, quad))).collect()
    }
}

fn names_of(table: Entry, quad: u32) -> Option<QuadNames> {
    decode(table.bytes(), COUNT_AT + 4 + u64::from(quad) * ENTRY_BYTES).ok()
}

fn name_at(table: Entry, offset: u32) -> Option<String> {
    let size = table.container.raw_room(table.tag(), offset).min(LONGEST_NAME);
    let bytes = table.container.raw_part(table.tag(), offset, size as usize).ok()?.read().ok()?;
    Some(terminated(&bytes)).filter(|name| !name.is_empty() && name != NO_SOURCE)
}
