//! A level's objects as files for OniSplit: the ONLV, all that it needs and the game's own files
//! lack, and the matching physics XML.

pub mod manifest;
mod names;
mod needs;
pub mod records;
pub mod xml;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::proving_ground;
use crate::{
    format::name::file_name,
    level::{Level, objects::ObjectEntry},
};

pub const PHYSICS_FILE: &str = "Physics.xml";

type Written<T> = Result<T, String>;

pub struct Export {
    /// Each file's name and bytes.
    pub files: BTreeMap<String, Vec<u8>>,
    /// Full names that could not be kept, and what they have become.
    pub renamed: Vec<(String, String)>,
    /// The full names of what a new mesh needs, or a mod brought, that could not be written.
    pub lacking: BTreeSet<String>,
    /// Those of the physics file, under their new names.
    objects: Vec<ObjectEntry>,
}

impl Export {
    pub fn of(level: &Level) -> Written<Self> {
        let host = match level.is_proving_ground {
            true => proving_ground::lab().map_err(|error| error.to_string())?,
            false => level,
        };
        Self::within(level, Some(host))
    }

    /// Without an ONLV: what is needed to add the objects to any level's sources. A fitted mesh has
    /// its first name again, so that it can take the place of the one that it was made from.
    pub fn of_objects(level: &Level) -> Written<Self> {
        let mut level = level.clone();
        for entry in level.objects.iter_mut().filter(|entry| entry.is_fitted()) {
            let suffix = format!("_{}", entry.script_id.unwrap_or(0));
            for mesh in entry.meshes.iter_mut().map(Arc::make_mut) {
                mesh.name = mesh.name.strip_suffix(&suffix).unwrap_or(&mesh.name).to_owned();
            }
        }
        Self::within(&level, None)
    }

    /// `host` is the level whose ONLV takes the objects. Another than their own keeps its own too.
    fn within(level: &Level, host: Option<&Level>) -> Written<Self> {
        level.archive.renew_allowance();
        let is_free = |entry: &&ObjectEntry| {
            entry.script_id.is_none_or(|id| level.check_id_is_free(id).is_ok())
        };
        let others = host.filter(|_| level.is_proving_ground).into_iter();
        let others = others.flat_map(|host| &host.objects).filter(is_free);
        let all = Vec::from_iter(level.objects.iter().chain(others));
        let names::Settled { mut objects, mut instances, renamed, mut lacking } =
            names::settle(level, &all)?;
        if let Some(Level { archive, .. }) = host {
            archive.renew_allowance();
            let root = archive.level().map_err(|error| error.to_string())?;
            instances.insert(root.name().to_owned(), records::onlv(&objects, root)?);
        }
        lacking.extend(needs::add_from_mods(&level.archive, &objects, &mut instances)?);

        let named = instances.into_iter().map(|(name, bytes)| (file_name(&name), bytes));
        objects.truncate(level.objects.len());
        let physics = (PHYSICS_FILE.to_owned(), xml::physics_xml(&objects).into_bytes());
        Ok(Self { files: named.chain([physics]).collect(), renamed, lacking, objects })
    }

    /// For the objects of a master file's own scenes, which a build would otherwise make twice.
    pub fn leave_out_of_physics_file(&mut self, own: &[ObjectEntry]) {
        for own in own {
            let is_it = |it: &ObjectEntry| (it.script_id, &it.name) == (own.script_id, &own.name);
            self.objects.iter().position(is_it).map(|index| self.objects.remove(index));
        }
        self.files.insert(PHYSICS_FILE.into(), xml::physics_xml(&self.objects).into_bytes());
    }
}
