//! An export's folder. A list of contents in it says which files an export wrote, and only those
//! are ever replaced or removed.

use std::{collections::BTreeMap, io, path::Path};

use super::Guard;
use crate::{
    document::{inputs::InputKind, load::containers::MAX_FILE_BYTES},
    files::{Files, Replacement},
    format::{fingerprint::Fingerprint, text::LARGE_TEXT},
    game::table::Outcome,
};

const CONTENTS_FILE: &str = "onisim-export.txt";
const CONTENTS_TITLE: &str =
    "# What `sim_export` wrote here. The next export replaces these files and no others.";

/// A change to a folder that has been found to lose nothing.
pub struct ExportFolder<'a> {
    files: Files,
    /// All but the new list of contents.
    replacement: Replacement<'a>,
    contents: String,
}

impl<'a> ExportFolder<'a> {
    pub fn plan(
        folder: &Path,
        export: &'a BTreeMap<String, Vec<u8>>,
        guard: &Guard,
    ) -> Outcome<Self> {
        let (files, path) = (&guard.files, guard.check_place(folder)?);
        if files.exists(&path) && !files.is_folder(&path) {
            return Err(format!("{} is not a folder", folder.display()));
        }
        let listed = read_contents(files, &folder.join(CONTENTS_FILE))?;
        let old = earlier_files(folder, &listed, guard)?;

        let (mut contents, mut new) = (format!("{CONTENTS_TITLE}\n"), Vec::new());
        for (name, bytes) in export {
            let (file, fingerprint) = (folder.join(name), Fingerprint::of(bytes));
            if listed.contains_key(name) || !files.is_taken(&file) {
                contents += &format!("{fingerprint} {name}\n");
                new.push((name.as_str(), &bytes[..]));
            } else if fingerprint_of(files, &file) != Some(fingerprint) {
                guard.check(&file)?;
                return Err(in_the_way(&file, "is not from an earlier export"));
            }
        }
        let is_in_use = guard.busy_folders.contains(&path);
        let replacement = Replacement { folder: path, old, new, is_in_use };
        Ok(Self { files: files.clone(), replacement, contents })
    }

    /// The user's own `.oni` files there, which OniSplit will pack with the export.
    pub fn strangers(&self, export: &BTreeMap<String, Vec<u8>>) -> Vec<String> {
        let present = self.files.children(&self.replacement.folder);
        let present = present.iter().filter(|file| InputKind::Oni.matches(file));
        let names =
            present.filter_map(|file| Some(file.file_name()?.to_string_lossy().into_owned()));
        names.filter(|name| !export.contains_key(name)).collect()
    }

    pub fn write(self) -> io::Result<()> {
        let mut replacement: Replacement = self.replacement;
        // The list of contents comes first, so that whatever is there is on it.
        replacement.new.insert(0, (CONTENTS_FILE, self.contents.as_bytes()));
        self.files.replace(&replacement)
    }
}

/// The files of the earlier export that are still there, the list of contents last.
fn earlier_files(
    folder: &Path,
    listed: &BTreeMap<String, Fingerprint>,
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
    guard.check(&folder.join(CONTENTS_FILE))?;
    if files.is_taken(&folder.join(CONTENTS_FILE)) {
        earlier.push(CONTENTS_FILE.into());
    }
    Ok(earlier)
}

fn fingerprint_of(files: &Files, file: &Path) -> Option<Fingerprint> {
    files.read_bytes(file, MAX_FILE_BYTES).ok().map(Fingerprint::of)
}

fn in_the_way(file: &Path, why: &str) -> String {
    format!("{} {why}, so nothing is written; move it, or export to another folder", file.display())
}

fn read_contents(files: &Files, file: &Path) -> Outcome<BTreeMap<String, Fingerprint>> {
    if !files.is_taken(file) {
        return Ok(BTreeMap::new());
    }
    let text = files.read_text(file, LARGE_TEXT).map_err(|error| error.to_string())?;
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let entry = |line: &str| {
        let (fingerprint, name) = line.split_once(' ')?;
        // It may be a stranger's, so it cannot name a file elsewhere, or one of another kind.
        let path = Path::new(name);
        let is_ours = path.file_name()? == name
            && matches!(InputKind::of(path), Some(InputKind::Oni | InputKind::Xml));
        is_ours.then_some((name.to_owned(), Fingerprint::parse(fingerprint)?))
    };
    let has_title = lines.next() == Some(CONTENTS_TITLE);
    let entries: Option<_> = lines.map(entry).collect();
    entries.filter(|_| has_title).ok_or_else(|| in_the_way(file, "is not as an export left it"))
}
