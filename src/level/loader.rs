//! What the parts of a level share while it loads: things already read, and things not found.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use binrw::BinRead;

use super::{
    archive::{Archive, COLLECTION, Entry, Handle, Target},
    check_count, check_points,
    mesh::Mesh,
    texture::Texture,
};
use crate::format::{
    FileError,
    collection::{self, RECORD_BODY, RecordHeader},
    decode,
    primitive::Link,
    text::listed,
};

/// Of one kind. Several kinds are compared with each other, pair by pair.
const RECORD_LIMIT: usize = 16_384;

pub struct Loader<'a> {
    pub archive: &'a Archive,
    missing: BTreeSet<String>,
    warnings: Vec<String>,
    bad_textures: BTreeSet<String>,
    bad_records: BTreeSet<String>,
    textures: BTreeMap<Handle, Arc<Texture>>,
    meshes: BTreeMap<Handle, Arc<Mesh>>,
}

impl<'a> Loader<'a> {
    pub fn new(archive: &'a Archive) -> Self {
        let (missing, warnings, bad_textures, bad_records, textures, meshes) = Default::default();
        Self { archive, missing, warnings, bad_textures, bad_records, textures, meshes }
    }

    /// The names not found, and the warnings.
    pub fn finish(mut self) -> (Vec<String>, Vec<String>) {
        for (faults, outcome) in [
            (&self.bad_textures, "a texture that cannot be read has a stand-in"),
            (&self.bad_records, "a record that cannot be read is left out"),
        ] {
            if !faults.is_empty() {
                self.warnings.push(format!("{outcome}: {}", listed(faults)));
            }
        }
        let mut told = BTreeSet::new();
        self.warnings.retain(|warning| told.insert(warning.clone()));
        (self.missing.into_iter().collect(), self.warnings)
    }

    pub fn note_missing(&mut self, full_name: String) {
        self.missing.insert(full_name);
    }

    pub fn warn(&mut self, warning: impl ToString) {
        self.warnings.push(warning.to_string());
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

    /// One that is absent or faulty costs only the look of what it covers.
    pub fn texture(&mut self, from: Entry<'a>, link: Link) -> Arc<Texture> {
        let name = match from.follow(link, "TXMP") {
            Ok(Target::Found(entry)) => return self.texture_at(entry),
            Ok(Target::Absent(name)) => {
                self.note_missing(name.to_owned());
                name.get(4..).unwrap_or_default()
            }
            Ok(Target::Null) => "",
            Err(error) => {
                self.bad_textures.insert(error.to_string());
                ""
            }
        };
        Arc::new(Texture::stand_in(name))
    }

    fn texture_at(&mut self, entry: Entry<'a>) -> Arc<Texture> {
        if let Some(texture) = self.textures.get(&entry.handle) {
            return texture.clone();
        }
        let texture = Arc::new(Texture::load(entry).unwrap_or_else(|error| {
            self.bad_textures.insert(error.to_string());
            Texture::stand_in(entry.short_name())
        }));
        self.textures.insert(entry.handle, texture.clone());
        texture
    }

    pub fn mesh(&mut self, entry: Entry<'a>) -> Result<Arc<Mesh>, FileError> {
        if let Some(mesh) = self.meshes.get(&entry.handle) {
            return Ok(mesh.clone());
        }
        let mesh = Arc::new(Mesh::load(self, entry)?);
        self.meshes.insert(entry.handle, mesh.clone());
        Ok(mesh)
    }

    /// Every record of one kind in the level's collections that passes `check`.
    pub fn records<T: for<'b> BinRead<Args<'b> = ()>>(
        &mut self,
        kind: &str,
        check: impl Fn(&T) -> Result<(), String>,
    ) -> Result<Vec<(RecordHeader, T)>, FileError> {
        let (what, mut found) = (format!("{kind} records"), Vec::new());
        for entry in self.archive.starting_with(COLLECTION) {
            let payload = entry.payload()?;
            let records = collection::records(&payload).map_err(|cause| entry.error(cause))?;
            for (number, record) in records.into_iter().enumerate() {
                let fail = |cause: String| entry.error(format!("record {number}: {cause}"));
                match read_record(record, kind, &check) {
                    Ok(record) => found.extend(record),
                    Err(cause) => _ = self.bad_records.insert(fail(cause).to_string()),
                }
                check_count(&what, found.len(), RECORD_LIMIT).map_err(fail)?;
                check_count("bad records", self.bad_records.len(), RECORD_LIMIT).map_err(fail)?;
            }
        }
        Ok(found)
    }
}

/// `None` if it is of another kind.
fn read_record<T: for<'b> BinRead<Args<'b> = ()>>(
    record: &[u8],
    kind: &str,
    check: impl Fn(&T) -> Result<(), String>,
) -> Result<Option<(RecordHeader, T)>, String> {
    let header: RecordHeader = decode(record, 0)?;
    if header.kind != kind {
        return Ok(None);
    }
    check_points("its placement", [header.position.0, header.degrees.0])?;
    let body = decode(record, RECORD_BODY)?;
    check(&body)?;
    Ok(Some((header, body)))
}

/// For records whose every value is acceptable.
pub fn any<T>(_: &T) -> Result<(), String> {
    Ok(())
}
