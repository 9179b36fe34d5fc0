//! An export's folder. A list of contents in it says which files an export wrote, and only those
//! are ever replaced or removed.

mod replace;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use super::Guard;
use crate::{
    document::load::{MAX_FILE_BYTES, children},
    format::{
        fingerprint::Fingerprint,
        text::{LARGE_TEXT, has_extension, read_bytes, read_text},
    },
    game::table::Outcome,
};

const CONTENTS_FILE: &str = "onisim-export.txt";
const CONTENTS_TITLE: &str =
    "# What `sim_export` wrote here. The next export replaces these files and no others.";

/// A change to a folder that has been found to lose nothing.
pub struct ExportFolder<'a> {
    /// With its links followed.
    path: PathBuf,
    /// The files of the earlier export that are still there, the list of contents last.
    earlier: Vec<String>,
    /// If so, it must stay the same folder.
    is_busy: bool,
    contents: String,
    files: Vec<(&'a str, &'a [u8])>,
}

impl<'a> ExportFolder<'a> {
    pub fn plan(
        folder: &Path,
        files: &'a BTreeMap<String, Vec<u8>>,
        guard: &Guard,
    ) -> Outcome<Self> {
        let path = guard.check_place(folder)?;
        if path.exists() && !path.is_dir() {
            return Err(format!("{} is not a folder", folder.display()));
        }
        let listed = read_contents(&folder.join(CONTENTS_FILE))?;
        let mut earlier = Vec::new();
        for (name, &written) in listed.iter().filter(|(name, _)| is_there(&folder.join(name))) {
            let file = folder.join(name);
            guard.check(&file)?;
            if fingerprint_of(&file) != Some(written) {
                return Err(in_the_way(&file, "has been changed since it was exported"));
            }
            earlier.push(name.clone());
        }
        guard.check(&folder.join(CONTENTS_FILE))?;
        earlier.extend(is_there(&folder.join(CONTENTS_FILE)).then(|| CONTENTS_FILE.into()));

        let (mut contents, mut to_write) = (format!("{CONTENTS_TITLE}\n"), Vec::new());
        for (name, bytes) in files {
            let (file, fingerprint) = (folder.join(name), Fingerprint::of(bytes));
            if listed.contains_key(name) || !is_there(&file) {
                contents += &format!("{fingerprint} {name}\n");
                to_write.push((name.as_str(), &bytes[..]));
            } else if fingerprint_of(&file) != Some(fingerprint) {
                guard.check(&file)?;
                return Err(in_the_way(&file, "is not from an earlier export"));
            }
        }
        Ok(Self {
            is_busy: guard.busy_folders.contains(&path),
            path,
            earlier,
            contents,
            files: to_write,
        })
    }

    /// The user's own `.oni` files there, which OniSplit will pack with the export.
    pub fn strangers(&self, files: &BTreeMap<String, Vec<u8>>) -> Vec<String> {
        let present = children(&self.path).filter(|file| has_extension(file, "oni"));
        let names =
            present.filter_map(|file| Some(file.file_name()?.to_string_lossy().into_owned()));
        let mut names: Vec<String> = names.filter(|name| !files.contains_key(name)).collect();
        names.sort();
        names
    }

    /// The list of contents comes first, so that whatever is there is on it.
    fn new_files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        [(CONTENTS_FILE, self.contents.as_bytes())].into_iter().chain(self.files.iter().copied())
    }
}

fn is_there(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn fingerprint_of(file: &Path) -> Option<Fingerprint> {
    read_bytes(file, MAX_FILE_BYTES).ok().map(Fingerprint::of)
}

fn in_the_way(file: &Path, why: &str) -> String {
    format!("{} {why}, so nothing is written; move it, or export to another folder", file.display())
}

fn read_contents(file: &Path) -> Outcome<BTreeMap<String, Fingerprint>> {
    if !is_there(file) {
        return Ok(BTreeMap::new());
    }
    let text = read_text(file, LARGE_TEXT).map_err(|error| error.to_string())?;
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let entry = |line: &str| {
        let (fingerprint, name) = line.split_once(' ')?;
        // It may be a stranger's, so it cannot name a file elsewhere, or one of another kind.
        let path = Path::new(name);
        let is_ours = path.file_name()? == name
            && ["oni", "xml"].iter().any(|kind| has_extension(path, kind));
        is_ours.then_some((name.to_owned(), Fingerprint::parse(fingerprint)?))
    };
    let has_title = lines.next() == Some(CONTENTS_TITLE);
    let entries: Option<_> = lines.map(entry).collect();
    entries.filter(|_| has_title).ok_or_else(|| in_the_way(file, "is not as an export left it"))
}
