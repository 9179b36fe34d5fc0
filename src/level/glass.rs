//! Which quads are breakable glass (PA-7).

use std::collections::BTreeSet;

use super::{
    Level,
    archive::{Archive, Target},
    loader::Loader,
};
use crate::format::{
    decode,
    material::{Mtrl, Tmbd},
};

/// Ends the climb through materials whose parents form a cycle.
const DEEPEST_MATERIAL: usize = 64;

impl Level {
    /// GL-3. Being transparent has nothing to do with it.
    pub fn is_glass(&self, quad: u32) -> bool {
        let glass = &self.classes.glass;
        !glass.is_empty()
            && glass.contains(&self.environment.texture_name(quad).to_ascii_lowercase())
    }
}

/// Those with a breakable material, in lower case.
pub(super) fn textures(loader: &mut Loader) -> BTreeSet<String> {
    let archive = loader.archive;
    let tables = archive.starting_with("BINADBMT").filter_map(|entry| {
        let read = |payload: &[u8]| decode::<Tmbd>(payload, 0).map_err(|cause| entry.error(cause));
        loader.tolerate(entry.payload().and_then(|payload| read(&payload)))
    });
    let entries = tables.flat_map(|table| table.entries);
    let glass = entries.filter(|entry| is_breakable(archive, &entry.material.to_string()));
    glass.map(|entry| entry.texture.to_string().to_ascii_lowercase()).collect()
}

/// `Glass` and what is under it, but for `Unbreak_Glass` and what is under that.
fn is_breakable(archive: &Archive, material: &str) -> bool {
    let parent = |name: &&str| {
        let entry = archive.find(&format!("Mtrl{name}"))?;
        match entry.resolve(entry.peek::<Mtrl>().ok()?.parent).ok()? {
            Target::Found(parent) => Some(parent.short_name()),
            Target::Absent(name) => name.get(4..),
            Target::Null => None,
        }
    };
    let line = Vec::from_iter(std::iter::successors(Some(material), parent).take(DEEPEST_MATERIAL));
    line.contains(&"Glass") && !line.contains(&"Unbreak_Glass")
}
