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

#[cfg(test)]
mod tests {
    use glam::{Vec3, vec3};

    use crate::{
        collide::QuadFlags,
        testing::{crowd_level, data, files_under, lab_level, open},
    };

    #[test]
    fn a_level_has_names_for_its_quads_only_if_it_was_built_with_them() {
        let crowd = crowd_level();
        let quads = || (0..).zip(crowd.quads().all());
        let (ghost, _) = quads().find(|(_, quad)| quad.flags.contains(QuadFlags::Ghost)).unwrap();
        let source = crowd.source_of(ghost).unwrap();
        assert_eq!((&*source.object, &*source.file), ("ghost_0", "crowd_grids.dae"));
        let door = crowd.environment.door_quads.values().flatten().next().unwrap();
        assert_eq!((crowd.source_of(*door), lab_level().source_of(0)), (None, None));

        let court = open(&data("court/built"));
        let kerb = (0..).zip(court.quads().all()).filter(|(_, quad)| {
            quad.bounds.max.cmple(vec3(2.01, 8.01, 20.01)).all()
                && quad.bounds.min.cmpge(Vec3::splat(-21.0)).all()
        });
        let names = Vec::from_iter(kerb.map(|(quad, _)| court.source_of(quad).unwrap().object));
        assert_eq!(names, ["kerb"; 3]);
    }

    #[test]
    fn names_that_do_not_fit_are_no_names() {
        let (folder, built) = (tempfile::tempdir().unwrap(), data("court/built"));
        for file in files_under(&built, &["oni"]) {
            std::fs::copy(&file, folder.path().join(file.file_name().unwrap())).unwrap();
        }
        let level = open(&built);
        let table = level.archive.entry(level.environment.quad_names.unwrap()).unwrap();
        let table = &table.bytes()[super::COUNT_AT as usize..][..32];
        let whole = std::fs::read(built.join("AKEVcourt.oni")).unwrap();
        let count_at = whole.windows(32).position(|bytes| bytes == table).unwrap();
        // The count, and then the first quad's offset.
        for (at, value, second_has_names) in [(0, 20, false), (4, u32::MAX, true)] {
            let mut bytes = whole.clone();
            bytes[count_at + at..][..4].copy_from_slice(&value.to_le_bytes());
            std::fs::write(folder.path().join("AKEVcourt.oni"), bytes).unwrap();
            let level = open(folder.path());
            assert_eq!(
                (level.source_of(0), level.source_of(1).is_some()),
                (None, second_has_names)
            );
        }
    }
}
