//! The folder of an export or of a packed level. A list of contents in it says which files onisim wrote, and only those
//! are ever replaced or removed.

use std::{collections::BTreeMap, io, path::Path};

use super::Guard;
use crate::{
    document::{
        export::manifest::{List, Manifest},
        inputs::InputKind,
        load::containers::MAX_FILE_BYTES,
    },
    files::{Files, Replacement},
    format::{fingerprint::Fingerprint, text::LARGE_TEXT},
    game::table::Outcome,
};

/// A change to a folder that has been found to lose nothing.
pub struct ExportFolder<'a> {
    files: Files,
    /// All but the new list of contents.
    replacement: Replacement<'a>,
    list: &'a List,
    contents: String,
}

impl<'a> ExportFolder<'a> {
    pub fn plan(
        folder: &Path,
        list: &'a List,
        export: &'a BTreeMap<String, Vec<u8>>,
        guard: &Guard,
    ) -> Outcome<Self> {
        let (files, path) = (&guard.files, guard.check_place(folder)?);
        if files.exists(&path) && !files.is_folder(&path) {
            return Err(format!("{} is not a folder", folder.display()));
        }
        let listed = read_contents(files, folder, list)?;
        let old = earlier_files(folder, list, &listed, guard)?;

        let (mut contents, mut new) = (Manifest::new(), Vec::new());
        for (name, bytes) in export {
            let (file, fingerprint) = (folder.join(name), Fingerprint::of(bytes));
            if listed.contains_key(name) || !files.is_taken(&file) {
                contents.insert(name.clone(), fingerprint);
                new.push((name.as_str(), &bytes[..]));
            } else if fingerprint_of(files, &file) != Some(fingerprint) {
                guard.check(&file)?;
                return Err(in_the_way(&file, "is not from an earlier export"));
            }
        }
        let is_in_use = guard.busy_folders.contains(&path);
        let replacement = Replacement { folder: path, old, new, is_in_use };
        Ok(Self { files: files.clone(), replacement, list, contents: list.write(&contents) })
    }

    /// The user's own `.oni` files there, which OniSplit will pack with the export.
    pub fn strangers(&self, export: &BTreeMap<String, Vec<u8>>) -> Vec<String> {
        let present = self.files.children(&self.replacement.folder);
        let present = present.iter().filter(|file| InputKind::Oni.matches(file));
        let names =
            present.filter_map(|file| Some(file.file_name()?.to_string_lossy().into_owned()));
        names
            .filter(|name| !export.contains_key(name) && !self.replacement.old.contains(name))
            .collect()
    }

    pub fn write(self) -> io::Result<()> {
        let mut replacement: Replacement = self.replacement;
        // The list of contents comes first, so that whatever is there is on it.
        replacement.new.insert(0, (&self.list.file_name, self.contents.as_bytes()));
        self.files.replace(&replacement)
    }
}

/// The files of the earlier export that are still there, the list of contents last.
fn earlier_files(
    folder: &Path,
    list: &List,
    listed: &Manifest,
    guard: &Guard,
) -> Outcome<Vec<String>> {
    let (files, mut earlier) = (&guard.files, Vec::new());
    for (name, &written) in listed.iter().filter(|(name, _)| files.is_taken(&folder.join(name))) {
        let file = folder.join(name);
        guard.check(&file)?;
        if fingerprint_of(files, &file) != Some(written) {
            return Err(in_the_way(&file, "has been changed since it was exported"));
        }
        earlier.push(name.clone());
    }
    guard.check(&folder.join(&list.file_name))?;
    if files.is_taken(&folder.join(&list.file_name)) {
        earlier.push(list.file_name.clone());
    }
    Ok(earlier)
}

fn fingerprint_of(files: &Files, file: &Path) -> Option<Fingerprint> {
    files.read_bytes(file, MAX_FILE_BYTES).ok().map(Fingerprint::of)
}

fn in_the_way(file: &Path, why: &str) -> String {
    format!("{} {why}, so nothing is written; move it, or choose another folder", file.display())
}

fn read_contents(files: &Files, folder: &Path, list: &List) -> Outcome<Manifest> {
    let file = &folder.join(&list.file_name);
    if !files.is_taken(file) {
        return Ok(Manifest::new());
    }
    let text = files.read_text(file, LARGE_TEXT).map_err(|error| error.to_string())?;
    list.parse(&text).ok_or_else(|| in_the_way(file, "is not as an export left it"))
}
