//! Mods that are still text: meshes, and OniSplit's XML of objects and animations. Mods that are
//! `.oni` files need nothing here, since they simply join the archive.

mod dump;
mod import;
pub mod library;
mod physics;

use std::path::{Path, PathBuf};

use self::library::{Library, is_mesh_source};
pub use self::physics::{EULER_ORDER, rotation_of};
use crate::{
    document::{Source, load},
    format::{
        FileError,
        source::xml::{self, Element},
        text::{LARGE_TEXT, has_extension, listed},
    },
    level::{
        Level,
        objects::{self, ObjectEntry},
    },
};

pub fn apply(level: &mut Level, source: &Source) -> Result<(), FileError> {
    let level_file = PathBuf::from(&level.archive.level()?.container.file);
    // An ONLV replaces the objects of every mod before it, and is its own folder's last word.
    let superseded = source
        .mods
        .iter()
        .rposition(|path| level_file.starts_with(path))
        .map_or(0, |last| last + 1);
    let mut library = Library::new(level, &source.mods);
    for (place, path) in source.mods.iter().enumerate() {
        let mut sources = load::files_under(path, &["dae", "obj", "xml"])?;
        sources.retain(|file| is_mesh_source(file) || has_extension(file, "xml"));
        // Of two meshes with one name, the OBJ comes later and wins.
        sources.sort_by_key(|file| has_extension(file, "obj"));
        // Beside its `.oni`, a source is only what that was made from.
        sources.retain(|file| file == path || !file.with_extension("oni").exists());
        let (meshes, documents): (Vec<_>, Vec<_>) =
            sources.into_iter().partition(|file| is_mesh_source(file));
        for file in &meshes {
            replace_mesh(level, &mut library, file, file == path)?;
        }
        for file in &documents {
            apply_xml(level, &mut library, file, file == path, place >= superseded)?;
        }
        objects::check_total(&level.objects)
            .map_err(|cause| FileError::new(path.display(), cause))?;
    }
    library.finish(level);
    warn_of_unused_meshes(level, source);
    level.attach_particles();
    Ok(())
}

fn warn_of_unused_meshes(level: &mut Level, source: &Source) {
    for file in source.mods.iter().filter(|path| is_mesh_source(path)) {
        let name = library::instance_name(file, "M3GM");
        let mut meshes = level.objects.iter().flat_map(|entry| &entry.meshes);
        if !meshes.any(|mesh| mesh.name.eq_ignore_ascii_case(&name)) {
            let cause = format!(
                "it changes nothing, as no object has a mesh called `{name}`; `sim_spawn` adds one"
            );
            level.warnings.push(FileError::new(file.display(), cause).to_string());
        }
    }
}

/// A mesh file stands in for the level's mesh of its name.
fn replace_mesh(
    level: &mut Level,
    library: &mut Library,
    file: &Path,
    was_named: bool,
) -> Result<(), FileError> {
    let name = library::instance_name(file, "M3GM");
    let mut slots = level
        .objects
        .iter_mut()
        .chain(&mut level.displaced)
        .flat_map(|entry| &mut entry.meshes)
        .filter(|mesh| mesh.name.eq_ignore_ascii_case(&name))
        .peekable();
    if slots.peek().is_some() || was_named {
        let mesh = library.mesh_file(file)?;
        slots.for_each(|slot| *slot = mesh.clone());
    }
    Ok(())
}

fn apply_xml(
    level: &mut Level,
    library: &mut Library,
    file: &Path,
    was_named: bool,
    sets_objects: bool,
) -> Result<(), FileError> {
    let (name, text) = (file.display().to_string(), library.read_xml(file, LARGE_TEXT)?);
    let document = xml::parse(&name, &text)?;
    let root = Element::root(&name, &document);
    match root.children().next() {
        Some(first) if first.is("OBAN") => {
            let animation = library.animation_file(file)?;
            let slots = level.objects.iter_mut().filter_map(|entry| entry.animation.as_mut());
            slots
                .filter(|known| known.name == animation.name)
                .for_each(|slot| *slot = animation.clone());
            level.animations.insert(animation.name.clone(), animation);
        }
        Some(first) if first.is("Physics") && sets_objects => {
            let objects = physics::read(first, library, file)?;
            replace_objects(level, objects, library, &name);
        }
        Some(first) if (first.is("ONLV") || first.is("OBOA")) && sets_objects => {
            level.objects = dump::objects(root, library, file)?;
            level.displaced.clear();
        }
        Some(first) if ["Physics", "ONLV", "OBOA"].into_iter().any(|kind| first.is(kind)) => {}
        _ if was_named => {
            let cause = "only physics files and the XML of ONLV, OBOA and OBAN can be laid over a level; build anything else with OniSplit first";
            return Err(root.children().next().unwrap_or(root).error(cause));
        }
        _ => {}
    }
    Ok(())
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
    (level.objects, level.displaced) = (new, old);
}
