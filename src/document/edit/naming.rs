//! The game finds meshes by name, so one that an edit makes must not take the name of another.

use std::sync::Arc;

use crate::{
    format::name::plain_name,
    level::{Level, objects::ObjectEntry},
};

/// `entries` are about to go into the level, each at its index.
pub fn name_new_meshes(level: &Level, entries: &mut [(usize, ObjectEntry)]) {
    let mut given: Vec<String> = Vec::new();
    for (index, entry) in entries {
        let earlier = level.objects.get(*index).map_or(&[][..], |entry| &entry.meshes);
        let suffix = format!("_{}", entry.script_id.unwrap_or(0));
        for (slot, mesh) in entry.meshes.iter_mut().enumerate() {
            // Fitting again keeps the name that the first fitting gave.
            let keeps_name = earlier.get(slot).is_some_and(|old| {
                Arc::ptr_eq(old, mesh) || (old.is_foreign && old.name.ends_with(&suffix))
            });
            let mut in_use = level.objects.iter().flat_map(|other| &other.meshes);
            if keeps_name || in_use.any(|shared| Arc::ptr_eq(shared, mesh)) {
                continue;
            }
            let stem = plain_name(&mesh.name);
            let numbered = (2..).map(|number| format!("{stem}_{number}{suffix}"));
            let mut names = [stem.clone(), format!("{stem}{suffix}")].into_iter().chain(numbered);
            let name = names.find(|name| is_free(level, &given, name)).unwrap_or_default();
            Arc::make_mut(mesh).name.clone_from(&name);
            given.push(name);
        }
    }
}

fn is_free(level: &Level, given: &[String], name: &str) -> bool {
    let in_use = level.objects.iter().flat_map(|entry| &entry.meshes).map(|mesh| &*mesh.name);
    let in_files = level.archive.starting_with("M3GM").map(|entry| entry.short_name());
    let mut taken = given.iter().map(String::as_str).chain(in_use).chain(in_files);
    !name.is_empty() && !taken.any(|other| other.eq_ignore_ascii_case(name))
}
