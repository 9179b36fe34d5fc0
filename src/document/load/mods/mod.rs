//! Mods that are still text: meshes, and OniSplit's XML of objects and animations. Mods that are
//! `.oni` files need nothing here, since they simply join the archive.

mod dump;
mod import;
mod library;
mod locate;
mod physics;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::Arc,
};

pub use self::{
    import::Import,
    physics::{degrees_of, rotation_of},
};
use self::{library::Library, locate::instance_name};
use super::unused::Reason;
use crate::{
    document::{
        Source,
        build::Recipe,
        edit::solid::PARTS,
        inputs::{Mod, Versions},
        source::is_tagged,
    },
    files::Files,
    format::{
        FileError,
        source::xml::{self, Element},
        text::{LARGE_TEXT, has_extension, listed},
    },
    level::{
        Level,
        mesh::Mesh,
        objects::{self, ObjectEntry},
    },
};

/// What became of the mods' files.
#[derive(Clone, Default)]
pub struct Modded {
    pub read: Versions,
    /// For each XML file, by its resolved path: why it changed nothing, if it did not.
    pub verdicts: BTreeMap<PathBuf, Option<Reason>>,
}

pub fn apply(
    level: &mut Level,
    files: &Files,
    source: &Source,
    recipe: Option<&Recipe>,
    mods: &[Mod],
) -> Result<Modded, FileError> {
    level.archive.renew_allowance();
    let level_file = Path::new(level.archive.level().map_or("", |onlv| &onlv.container.file));
    // An ONLV replaces the objects of every mod before it, and is its own folder's last word.
    let with_onlv = mods.iter().rposition(|listed| level_file.starts_with(&listed.path));
    let parts = recipe.map(Recipe::parts_of_objects);
    let places = Vec::from_iter(parts.into_iter().chain(mods.iter().cloned()));
    let mut library = Library::new(level, files, &places, source.number());
    let built_from = recipe.into_iter().flat_map(Recipe::copied_files);
    library.settled_images.extend(built_from.flat_map(|file| files.resolve(file)));
    if let Some(recipe) = recipe.filter(|_| with_onlv.is_none()) {
        add_objects_of_build(level, &mut library, recipe)?;
    }
    for part in PARTS {
        if let Some(entry) = level.archive.find(&format!("M3GM{part}")).filter(|it| it.is_foreign())
        {
            level.part_meshes.insert(part, Arc::new(Mesh::read(&level.archive, entry)?));
        }
    }
    let mut verdicts = BTreeMap::new();
    for (place, Mod { path, containers, meshes, documents, .. }) in mods.iter().enumerate() {
        let in_use = mesh_names(level.objects.iter().chain(&level.displaced));
        let mut meshes = Vec::from_iter(meshes);
        // Of two meshes with one name, the OBJ comes later and wins.
        meshes.sort_by_key(|file| has_extension(file, "obj"));
        for file in meshes {
            let part = PARTS.into_iter().find(|part| *part == mesh_name(file));
            if file == path || part.is_some() || in_use.contains(&mesh_name(file)) {
                let mesh = replace_mesh(level, &mut library, file)?;
                level.part_meshes.extend(part.map(|part| (part, mesh)));
            }
        }
        let onlvs = Vec::from_iter(containers.iter().filter(|file| is_tagged(file, "ONLV")));
        for file in documents {
            let is_beside = |onlv: &&PathBuf| onlv.parent() == file.parent();
            let objects_barred = match with_onlv {
                Some(last) if place <= last => Some(Reason::ObjectsOfOnlv),
                _ => onlvs.iter().any(is_beside).then_some(Reason::OfOtherOnlv),
            };
            let reason = apply_xml(level, &mut library, file, file == path, objects_barred)?;
            verdicts.extend(files.resolve(file).map(|file| (file, reason)));
        }
        objects::check_total(&level.objects)
            .map_err(|cause| FileError::new(path.display(), cause))?;
    }
    let read = library.finish(level);
    level.attach_particles();
    Ok(Modded { read, verdicts })
}

/// OniSplit puts them after the master file's own objects, and before the doors.
fn add_objects_of_build(
    level: &mut Level,
    library: &mut Library,
    recipe: &Recipe,
) -> Result<(), FileError> {
    for file in &recipe.animations {
        let is_built = level.animation(&instance_name(file, "OBAN")).is_some();
        if !is_built && let Err(fault) = library.animation_file(file) {
            library.warnings.push(format!("{fault}; it is left out"));
        }
    }
    let mut new = Vec::new();
    for file in recipe.physics_files() {
        let (name, text) = (file.display().to_string(), library.read_xml(file, LARGE_TEXT)?);
        let document = xml::parse(&name, &text)?;
        new.extend(physics::read(Element::root(&name, &document).need("Physics")?, library, file)?);
    }
    // A script of the user's that stands for OniSplit may have built them all the same.
    let objects = &mut level.objects;
    objects.retain(|old| {
        !new.iter().any(|new| (new.script_id, &new.name) == (old.script_id, &old.name))
    });
    let first_door = objects.iter().position(ObjectEntry::is_door).unwrap_or(objects.len());
    objects.splice(first_door..first_door, new);
    objects::check_total(objects).map_err(|cause| FileError::new(recipe.master().display(), cause))
}

/// In lower case.
pub(super) fn mesh_name(file: &Path) -> String {
    instance_name(file, "M3GM").to_ascii_lowercase()
}

/// Likewise.
pub(super) fn mesh_names<'a>(entries: impl Iterator<Item = &'a ObjectEntry>) -> BTreeSet<String> {
    entries.flat_map(|entry| &entry.meshes).map(|mesh| mesh.name.to_ascii_lowercase()).collect()
}

/// A mesh file stands in for the level's mesh of its name.
fn replace_mesh(
    level: &mut Level,
    library: &mut Library,
    file: &Path,
) -> Result<Arc<Mesh>, FileError> {
    let (name, mesh) = (instance_name(file, "M3GM"), library.mesh_file(file)?);
    let entries = level.objects.iter_mut().chain(&mut level.displaced);
    for slot in entries.flat_map(|entry| &mut entry.meshes) {
        if slot.name.eq_ignore_ascii_case(&name) {
            *slot = mesh.clone();
        }
    }
    Ok(mesh)
}

/// Says why, if it changes nothing.
fn apply_xml(
    level: &mut Level,
    library: &mut Library,
    file: &Path,
    was_named: bool,
    objects_barred: Option<Reason>,
) -> Result<Option<Reason>, FileError> {
    let (name, text) = (file.display().to_string(), library.read_xml(file, LARGE_TEXT)?);
    let document = xml::parse(&name, &text)?;
    let root = Element::root(&name, &document);
    let is_dump = |first: Element| first.is_instance("ONLV") || first.is_instance("OBOA");
    match root.children().next() {
        Some(first) if first.is_instance("OBAN") => {
            let animation = library.animation_file(file)?;
            let slots = level.objects.iter_mut().filter_map(|entry| entry.animation.as_mut());
            for slot in slots.filter(|known| known.name == animation.name) {
                *slot = animation.clone();
            }
            level.animations.insert(animation.name.clone(), animation);
        }
        Some(first) if (first.is("Physics") || is_dump(first)) && objects_barred.is_some() => {
            return Ok(objects_barred);
        }
        Some(first) if first.is("Physics") => {
            let objects = physics::read(first, library, file)?;
            replace_objects(level, objects, library, &name);
        }
        Some(first) if is_dump(first) => {
            level.objects = dump::objects(root, library, file)?;
            level.displaced.clear();
        }
        _ if was_named => {
            let cause = "only physics files and the XML of ONLV, OBOA and OBAN can be laid over a level; build anything else with OniSplit first";
            return Err(root.children().next().unwrap_or(root).error(cause));
        }
        _ => return Ok(Some(Reason::Uncompiled)),
    }
    Ok(None)
}

/// A physics file takes the place of all but the doors. It may not be the source of them all, so
/// those that it has no counterpart of are set aside for an export.
fn replace_objects(
    level: &mut Level,
    mut new: Vec<ObjectEntry>,
    library: &mut Library,
    file: &str,
) {
    let all = std::mem::take(&mut level.objects).into_iter().chain(level.displaced.drain(..));
    let (doors, mut old): (Vec<_>, Vec<_>) = all.partition(ObjectEntry::is_door);
    let is_namesake = |old: &ObjectEntry, new: &ObjectEntry| {
        old.script_id == new.script_id && (old.script_id.is_some() || old.name == new.name)
    };
    // Of several namesakes, the nearest is the one that was meant.
    for new in &mut new {
        let distance = |&index: &usize| old[index].position.distance(new.position).to_bits();
        let namesakes = (0..old.len()).filter(|&index| is_namesake(&old[index], new));
        let Some(index) = namesakes.min_by_key(distance) else { continue };
        let counterpart = old.remove(index);
        // A physics file can name only the first of an entry's meshes.
        if let [first, others @ ..] = &counterpart.meshes[..]
            && new.meshes.first().is_some_and(|named| named.name == first.name)
        {
            new.meshes.extend_from_slice(others);
        }
    }
    if !old.is_empty() {
        library.warnings.push(format!(
            "{file} replaces all of the level's objects but its doors, so these are gone: {}; `sim_export` keeps them, as a level build keeps those of the master file",
            listed(old.iter().map(ObjectEntry::label))
        ));
    }
    new.extend(doors);
    level.objects = new;
    level.displaced = old;
}
