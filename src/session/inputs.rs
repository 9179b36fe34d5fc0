//! The digest of the files that a run has read, by which a replay that diverges can name the one
//! that has changed.

use std::{collections::BTreeSet, path::Path};

use super::{
    Session,
    recording::{quoted, unquoted},
};
use crate::{
    format::{container::Container, fingerprint::Fingerprint, text::listed},
    game::table::{Arguments, Outcome},
    level::Level,
};

/// A level can be thousands of files, so they count as one.
const LEVEL: &str = "the level";

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct InputFile {
    /// Without its folder, so that it can be moved.
    name: String,
    fingerprint: Fingerprint,
}

impl InputFile {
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

impl Session {
    /// As they were read, whatever is on disk now.
    pub(super) fn inputs_at_load(&self) -> Vec<InputFile> {
        let game = self.timeline.start();
        let (own, mods) = game.level().archive.files_by_origin();
        let level =
            InputFile::new(LEVEL, Fingerprint::of_all(own.iter().flat_map(Container::contents)));
        let mods =
            mods.iter().map(|oni| InputFile::new(&oni.file, Fingerprint::of_all(oni.contents())));
        let others =
            game.level().other_inputs.iter().map(|(path, &read)| InputFile::new(path, read));
        let scripts = game.scripts().program.sources();
        let scripts =
            scripts.map(|script| InputFile::new(&script.name, Fingerprint::of(&script.text)));
        [level].into_iter().chain(mods).chain(others).chain(scripts).collect()
    }

    pub(super) fn inputs_read(&self) -> Vec<InputFile> {
        [self.inputs_at_load(), self.inputs_of_edits.clone()].concat()
    }

    /// Logs the files that an edit has read to make `edited`.
    pub(super) fn log_new_inputs(&mut self, edited: &Level) {
        for (path, fingerprint) in &edited.other_inputs {
            if self.game.level().other_inputs.get(path) != Some(fingerprint) {
                let input = InputFile::new(path, *fingerprint);
                self.timeline.note(&input.line(), |_| {});
                self.inputs_of_edits.push(input);
            }
        }
    }
}

/// What differs, in words.
pub fn changes(recorded: &[InputFile], read: &[InputFile]) -> Option<String> {
    fn names(inputs: &[InputFile]) -> BTreeSet<&str> {
        inputs.iter().map(|input| input.name.as_str()).collect()
    }
    let (names_then, names_now, now) = (names(recorded), names(read), BTreeSet::from_iter(read));
    let lost =
        recorded.iter().filter(|input| !now.contains(input)).map(|InputFile { name, .. }| {
            format!("{name} {}", if names_now.contains(&**name) { "differs" } else { "is gone" })
        });
    let gained = names_now.difference(&names_then).map(|name| format!("{name} is new"));
    Some(listed(lost.chain(gained))).filter(|changes| !changes.is_empty())
}
