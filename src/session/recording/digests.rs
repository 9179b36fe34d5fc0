//! The digests of the files that a run has read, by which a replay that diverges can name the one
//! that has changed.

use std::{collections::BTreeSet, path::Path};

use super::{quoted, unquoted};
use crate::{
    document::{Loaded, inputs::Versions},
    format::{container::Container, fingerprint::Fingerprint, text::listed},
    game::{
        Change, Game,
        table::{Arguments, Outcome},
    },
    session::Timeline,
};

/// A level can be thousands of files, so they count as one.
const LEVEL: &str = "the level";

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct InputDigest {
    /// Without its folder, so that it can be moved.
    name: String,
    fingerprint: Fingerprint,
}

impl InputDigest {
    fn new(path: impl AsRef<Path>, fingerprint: Fingerprint) -> Self {
        let name = path.as_ref().file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self { name, fingerprint }
    }

    pub fn from_arguments(args: Arguments) -> Outcome<Self> {
        let fingerprint = Fingerprint::parse(&args.text(1)?).ok_or("a digest is 16 hex digits")?;
        Ok(Self { name: unquoted(&args.text(0)?), fingerprint })
    }

    pub fn line(&self) -> String {
        format!("sim_input {} \"{}\"", quoted(&self.name), self.fingerprint)
    }
}

/// As they were read, whatever is on disk now.
pub fn of_load(loaded: &Loaded) -> Vec<InputDigest> {
    let (own, mods) = loaded.level.archive.files_by_origin();
    let level = Fingerprint::of_all(own.iter().flat_map(Container::contents));
    let mods =
        mods.iter().map(|oni| InputDigest::new(&oni.file, Fingerprint::of_all(oni.contents())));
    let texts = loaded.versions().flat_map(of_versions);
    [InputDigest::new(LEVEL, level)].into_iter().chain(mods).chain(texts).collect()
}

pub fn of_change(change: &Change) -> impl Iterator<Item = InputDigest> {
    let import = if let Change::Edit(step) = change { step.edit.import() } else { None };
    import.into_iter().flat_map(|import| of_versions(&import.read))
}

pub fn of_run(game: &Game, timeline: &Timeline) -> Vec<InputDigest> {
    let mut digests = of_load(game.document().loaded());
    digests.extend(timeline.changes().iter().flat_map(|logged| of_change(&logged.change)));
    digests
}

fn of_versions(read: &Versions) -> impl Iterator<Item = InputDigest> {
    read.fingerprints().map(|(path, fingerprint)| InputDigest::new(path, fingerprint))
}

/// What differs, in words.
pub fn changes(recorded: &[InputDigest], read: &[InputDigest]) -> Option<String> {
    fn names(inputs: &[InputDigest]) -> BTreeSet<&str> {
        inputs.iter().map(|input| input.name.as_str()).collect()
    }
    let (names_then, names_now, now) = (names(recorded), names(read), BTreeSet::from_iter(read));
    let lost =
        recorded.iter().filter(|input| !now.contains(input)).map(|InputDigest { name, .. }| {
            format!("{name} {}", if names_now.contains(&**name) { "differs" } else { "is gone" })
        });
    let gained = names_now.difference(&names_then).map(|name| format!("{name} is new"));
    Some(listed(lost.chain(gained))).filter(|changes| !changes.is_empty())
}
