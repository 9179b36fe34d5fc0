//! The list in an export's folder of what was written there.

use std::{collections::BTreeMap, path::Path};

use crate::{document::inputs::InputKind, format::fingerprint::Fingerprint};

pub const FILE_NAME: &str = "onisim-export.txt";
const TITLE: &str =
    "# What `sim_export` wrote here. The next export replaces these files and no others.";

/// By file name.
pub type Manifest = BTreeMap<String, Fingerprint>;

pub fn write(manifest: &Manifest) -> String {
    let lines = manifest.iter().map(|(name, fingerprint)| format!("{fingerprint} {name}\n"));
    format!("{TITLE}\n{}", String::from_iter(lines))
}

/// `None` if it is not as an export left it.
pub fn parse(text: &str) -> Option<Manifest> {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.next().filter(|&first| first == TITLE)?;
    lines.map(entry).collect()
}

/// The list may be a stranger's, so it cannot name a file elsewhere, or one of another kind.
fn entry(line: &str) -> Option<(String, Fingerprint)> {
    let (fingerprint, name) = line.split_once(' ')?;
    let path = Path::new(name);
    let is_ours = path.file_name()? == name
        && matches!(InputKind::of(path), Some(InputKind::Oni | InputKind::Xml));
    is_ours.then_some((name.to_owned(), Fingerprint::parse(fingerprint)?))
}
