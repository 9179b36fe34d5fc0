//! What the parts of a level share while it loads: things already read, and things not found.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use binrw::BinRead;

use super::{
    archive::{Archive, Entry, Handle, Target},
    check_count, check_points,
    mesh::Mesh,
    texture::Texture,
};
use crate::format::{
    FileError,
    collection::{self, RECORD_BODY, RecordHeader},
    decode,
    primitive::Link,
};

/// Of one kind. Several kinds are compared with each other, pair by pair.
const RECORD_LIMIT: usize = 16_384;

pub struct Loader<'a> {
    pub archive: &'a Archive,
    missing: BTreeSet<String>,
    warnings: Vec<String>,
    textures: BTreeMap<Handle, Arc<Texture>>,
    meshes: BTreeMap<Handle, Arc<Mesh>>,
}

impl<'a> Loader<'a> {
    pub fn new(archive: &'a Archive) -> Self {
        let (missing, warnings, textures, meshes) = Default::default();
        Self { archive, missing, warnings, textures, meshes }
    }

    /// The names not found, and the warnings.
    pub fn finish(self) -> (Vec<String>, Vec<String>) {
        (self.missing.into_iter().collect(), self.warnings)
    }

    pub fn note_missing(&mut self, full_name: String) {
        self.missing.insert(full_name);
    }

    /// For what the level may never use: one unreadable class must not keep it from opening.
    pub fn tolerate<T>(&mut self, result: Result<T, FileError>) -> Option<T> {
        result.map_err(|error| self.warnings.push(format!("{error}; it is left out"))).ok()
    }

    pub fn optional(
        &mut self,
        from: Entry<'a>,
        link: Link,
        tag: &str,
    ) -> Result<Option<Entry<'a>>, FileError> {
        Ok(match from.follow(link, tag)? {
            Target::Found(entry) => Some(entry),
            Target::Null => None,
            Target::Absent(name) => {
                self.note_missing(name.to_owned());
                None
            }
        })
    }

    pub fn texture(&mut self, from: Entry<'a>, link: Link) -> Result<Arc<Texture>, FileError> {
        let Some(entry) = self.optional(from, link, "TXMP")? else {
            let name = match from.resolve(link)? {
                Target::Absent(name) => name.get(4..).unwrap_or_default(),
                _ => "",
            };
            return Ok(Arc::new(Texture::stand_in(name)));
        };
        if let Some(texture) = self.textures.get(&entry.handle) {
            return Ok(texture.clone());
        }
        let texture = Arc::new(Texture::load(entry)?);
        if texture.is_stand_in() {
            self.note_missing(format!("{} (unsupported pixel format)", entry.name()));
        }
        self.textures.insert(entry.handle, texture.clone());
        Ok(texture)
    }

    pub fn mesh(&mut self, entry: Entry<'a>) -> Result<Arc<Mesh>, FileError> {
        if let Some(mesh) = self.meshes.get(&entry.handle) {
            return Ok(mesh.clone());
        }
        let mesh = Arc::new(Mesh::load(self, entry)?);
        self.meshes.insert(entry.handle, mesh.clone());
        Ok(mesh)
    }

    /// Every record of one kind in the level's collections, checked by `check`.
    pub fn records<T: for<'b> BinRead<Args<'b> = ()>>(
        &self,
        kind: &str,
        check: impl Fn(&T) -> Result<(), String>,
    ) -> Result<Vec<(RecordHeader, T)>, FileError> {
        let mut found = Vec::new();
        for entry in self.archive.starting_with("BINACJBO") {
            let records =
                collection::records(entry.payload()?).map_err(|cause| entry.error(cause))?;
            for (number, record) in records.into_iter().enumerate() {
                let fail = |cause: String| entry.error(format!("record {number}: {cause}"));
                let header: RecordHeader = decode(record, 0).map_err(fail)?;
                if header.kind == kind {
                    check_points("its placement", [header.position.0, header.degrees.0])
                        .map_err(fail)?;
                    let body = decode(record, RECORD_BODY).map_err(fail)?;
                    check(&body).map_err(fail)?;
                    found.push((header, body));
                    check_count(&format!("{kind} records"), found.len(), RECORD_LIMIT)
                        .map_err(fail)?;
                }
            }
        }
        Ok(found)
    }
}

/// For records whose every value is acceptable.
pub fn any<T>(_: &T) -> Result<(), String> {
    Ok(())
}
