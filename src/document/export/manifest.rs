//! The list, among the files of an export or of a packed level, of what was written there.

use std::{collections::BTreeMap, path::Path};

use crate::{document::inputs::InputKind, format::fingerprint::Fingerprint};

pub const FILE_NAME: &str = "onisim-export.txt";

/// By file name.
pub type Manifest = BTreeMap<String, Fingerprint>;

/// Where one is kept, and what it may name.
pub struct List {
    pub file_name: String,
    title: &'static str,
    /// Besides scripts.
    kinds: [InputKind; 2],
    /// That of all those, if they share one.
    stem: Option<String>,
}

impl List {
    pub fn of_export() -> Self {
        Self {
            file_name: FILE_NAME.into(),
            title: "# What `sim_export` wrote here. The next export replaces these files and no others.",
            kinds: [InputKind::Oni, InputKind::Xml],
            stem: None,
        }
    }

    pub fn of_packed_level(stem: &str) -> Self {
        Self {
            file_name: format!("{stem}.onisim.txt"),
            title: "# What `sim_pack` wrote here. It replaces these files and no others.",
            kinds: [InputKind::Packed, InputKind::Companion],
            stem: Some(stem.into()),
        }
    }

    pub fn write(&self, manifest: &Manifest) -> String {
        let lines = manifest.iter().map(|(name, fingerprint)| format!("{fingerprint} {name}\n"));
        format!("{}\n{}", self.title, String::from_iter(lines))
    }

    /// `None` if it is not as onisim left it.
    pub fn parse(&self, text: &str) -> Option<Manifest> {
        let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        lines.next().filter(|&first| first == self.title)?;
        lines.map(|line| self.entry(line)).collect()
    }

    /// The list may be a stranger's, so it cannot name a file elsewhere, or one of another kind.
    fn entry(&self, line: &str) -> Option<(String, Fingerprint)> {
        let (fingerprint, name) = line.split_once(' ')?;
        let path = Path::new(name);
        let is_of_level = self.kinds.contains(&InputKind::of(path)?)
            && self.stem.as_ref().is_none_or(|stem| path.file_stem() == Some(stem.as_ref()));
        let is_ours = path.file_name()? == name && (is_of_level || InputKind::Script.matches(path));
        is_ours.then_some((name.to_owned(), Fingerprint::parse(fingerprint)?))
    }
}
