//! A level's objects as files for OniSplit: the ONLV, all that it needs and the game's own files
//! lack, and the matching physics XML.

pub mod manifest;
mod names;
mod needs;
pub mod records;
pub mod xml;

use std::collections::{BTreeMap, BTreeSet};

use crate::{format::name::file_name, level::Level};

pub const PHYSICS_FILE: &str = "Physics.xml";

type Written<T> = Result<T, String>;

pub struct Export {
    /// Each file's name and bytes.
    pub files: BTreeMap<String, Vec<u8>>,
    /// Full names that could not be kept, and what they have become.
    pub renamed: Vec<(String, String)>,
    /// The full names of what a new mesh needs, or a mod brought, that could not be written.
    pub lacking: BTreeSet<String>,
}

impl Export {
    pub fn of(level: &Level) -> Written<Self> {
        level.archive.renew_allowance();
        let root = level.archive.level().map_err(|error| error.to_string())?;
        let names::Settled { objects, mut instances, renamed, mut lacking } = names::settle(level)?;
        instances.insert(root.name().to_owned(), records::onlv(&objects, root)?);
        lacking.extend(needs::add_from_mods(&level.archive, &objects, &mut instances)?);

        let named = instances.into_iter().map(|(name, bytes)| (file_name(&name), bytes));
        let physics = (PHYSICS_FILE.to_owned(), xml::physics_xml(&objects).into_bytes());
        Ok(Self { files: named.chain([physics]).collect(), renamed, lacking })
    }
}
