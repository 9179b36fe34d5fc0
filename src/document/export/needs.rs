//! What an export's files need from the mods, and what those need in turn.

use std::collections::{BTreeMap, BTreeSet};

use super::Written;
use crate::{
    format::{
        container::{Bytes, Container},
        name::{LONGEST_NAME, is_packable},
    },
    level::{
        archive::{Archive, Entry},
        objects::ObjectEntry,
        particle_class::PREFIX as PARTICLE_CLASS,
    },
};

/// Copies those into `instances`, and returns the names of any that are in no `.oni` to copy.
pub fn add_from_mods(
    archive: &Archive,
    objects: &[ObjectEntry],
    instances: &mut BTreeMap<String, Vec<u8>>,
) -> Written<BTreeSet<String>> {
    let nameable = Nameable::in_mods(archive);
    let particles = objects.iter().flat_map(|entry| &entry.particles);
    let classes =
        particles.flat_map(|particle| nameable.called(particle.class.to_string().as_bytes()));
    let mut wanted: Vec<String> = classes.collect();
    for (name, file) in instances.iter() {
        wanted.extend(links_of(name, file)?);
    }
    let mut lacking = BTreeSet::new();
    while let Some(name) = wanted.pop() {
        let is_wanted = |entry: &Entry| entry.is_foreign() && !instances.contains_key(&name);
        let Some(entry) = archive.find(&name).filter(is_wanted) else { continue };
        let Some(file) = entry.own_file() else {
            lacking.insert(name);
            continue;
        };
        wanted.extend(links_of(&name, file)?);
        if name.starts_with(PARTICLE_CLASS) {
            wanted.extend(nameable.mentioned_in(&entry.payload().unwrap_or_default()));
        }
        instances.insert(name, file.to_vec());
    }
    Ok(lacking)
}

/// The full names that a file links to. It is refused if one of them, or its own, cannot be packed.
fn links_of(name: &str, file: &[u8]) -> Written<Vec<String>> {
    let container =
        Container::parse(name.into(), "", file.to_vec().into(), |_| Ok(Bytes::default()));
    let container = container.map_err(|error| error.to_string())?;
    match container.needs().chain([name]).find(|name| !is_packable(name)) {
        Some(bad) => Err(format!(
            "OniSplit cannot pack the name {bad}, which {name} holds; rename it with up to {LONGEST_NAME} ASCII characters"
        )),
        None => Ok(container.needs().map(String::from).collect()),
    }
}

/// The full names of what a particle can ask for, by the name without its tag, in lower case.
struct Nameable(BTreeMap<Vec<u8>, Vec<String>>);

impl Nameable {
    fn in_mods(archive: &Archive) -> Self {
        let mut names = BTreeMap::<_, Vec<_>>::new();
        for prefix in [PARTICLE_CLASS, "TXMP", "M3GM"] {
            for entry in archive.starting_with(prefix).filter(|entry| entry.is_foreign()) {
                let short = entry.name().as_bytes()[prefix.len()..].to_ascii_lowercase();
                names.entry(short).or_default().push(entry.name().to_owned());
            }
        }
        Self(names)
    }

    fn called(&self, name: &[u8]) -> Vec<String> {
        self.0.get(&name.to_ascii_lowercase()).cloned().unwrap_or_default()
    }

    /// A particle class names things in text fields all over it, so any text that ends in a name
    /// counts.
    fn mentioned_in(&self, class: &[u8]) -> Vec<String> {
        let texts = class.split(|&byte| byte == 0);
        let endings = texts.flat_map(|text| {
            (text.len().saturating_sub(LONGEST_NAME)..text.len()).map(move |start| &text[start..])
        });
        endings.flat_map(|ending| self.called(ending)).collect()
    }
}
