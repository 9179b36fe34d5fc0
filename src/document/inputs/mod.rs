//! The one account of which files a level is made of. Loading reads what is listed here, and
//! watching, recordings and outputs all go by what was listed and read.

mod kind;
mod listing;
pub mod loose;
mod plugins;
mod scripts;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

pub use self::{
    kind::InputKind,
    listing::{Listing, Mod, is_for_another_level, within},
    plugins::{Plugin, Slot},
    scripts::Scripts,
};
use crate::{
    files::{Files, Stamp},
    format::fingerprint::Fingerprint,
};

/// Files as they were when they were read.
#[derive(Clone, Debug, Default)]
pub struct Versions(BTreeMap<PathBuf, Version>);

#[derive(Clone, Copy, Debug)]
struct Version {
    stamp: Option<Stamp>,
    /// Containers are large, so theirs is worked out only when it is needed.
    fingerprint: Option<Fingerprint>,
}

impl Versions {
    /// Call it before reading, so that a save in between counts as a later one. A file that is not
    /// there is noted too, so that its coming is a change.
    pub fn note(&mut self, files: &Files, path: &Path) {
        self.0.insert(path.to_owned(), Version { stamp: files.stamp(path), fingerprint: None });
    }

    pub fn note_contents(&mut self, path: &Path, contents: impl AsRef<[u8]>) {
        if let Some(version) = self.0.get_mut(path) {
            version.fingerprint = Some(Fingerprint::of(contents));
        }
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.0.keys()
    }

    pub fn fingerprints(&self) -> impl Iterator<Item = (&PathBuf, Fingerprint)> {
        self.0.iter().filter_map(|(path, version)| Some((path, version.fingerprint?)))
    }

    pub fn are_current(&self, files: &Files) -> bool {
        self.0.iter().all(|(path, version)| files.stamp(path) == version.stamp)
    }
}
