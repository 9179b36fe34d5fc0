//! Finding the file of a mesh or an animation that an XML file names.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use crate::{
    document::inputs::{Mod, is_for_another_level},
    files::{Files, folder_of},
    format::{name::name_in_stem, text::has_extension},
};

/// A kind of instance, and the extensions of its files, the preferred one first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kind {
    tag: &'static str,
    extensions: &'static [&'static str],
}

pub const MESH: Kind = Kind { tag: "M3GM", extensions: &["oni", "dae", "obj"] };
pub const ANIMATION: Kind = Kind { tag: "OBAN", extensions: &["oni", "xml"] };

pub struct Locator<'a> {
    files: &'a Files,
    mods: &'a [Mod],
    level_number: Option<u32>,
    /// What can be reached from each folder, by instance name in lower case.
    reachable: BTreeMap<(Kind, PathBuf), BTreeMap<String, PathBuf>>,
}

impl<'a> Locator<'a> {
    pub fn new(files: &'a Files, mods: &'a [Mod], level_number: Option<u32>) -> Self {
        Self { files, mods, level_number, reachable: BTreeMap::new() }
    }

    /// `reference` is a name, or a path from the folder of the file that holds it.
    pub fn find(&mut self, kind: Kind, reference: &str, holder: &Path) -> Option<PathBuf> {
        let (folder, path) = (folder_of(holder), PathBuf::from(reference.replace('\\', "/")));
        if kind.rank(&path).is_some() {
            let joined = folder.join(path);
            return self.files.child(&folder_of(&joined), joined.file_name()?);
        }
        let key = (kind, folder);
        if !self.reachable.contains_key(&key) {
            self.reachable.insert(key.clone(), self.index(kind, &key.1));
        }
        let name = reference.strip_prefix(kind.tag).unwrap_or(reference);
        self.reachable[&key].get(&name.to_ascii_lowercase()).cloned()
    }

    /// The path of an `.oni` may be from the shared folder, and then only its name is of use.
    pub fn path_or_name(&mut self, kind: Kind, reference: &str, holder: &Path) -> String {
        let path = PathBuf::from(reference.replace('\\', "/"));
        match has_extension(&path, "oni") && self.find(kind, reference, holder).is_none() {
            true => instance_name(&path, kind.tag),
            false => reference.to_owned(),
        }
    }

    /// The folder itself comes first, then the mods, latest first, and then the sibling folders.
    fn index(&self, kind: Kind, folder: &Path) -> BTreeMap<String, PathBuf> {
        let mut places = vec![self.files.children(folder)];
        for Mod { containers, meshes, documents, .. } in self.mods.iter().rev() {
            places.push([&containers[..], meshes, documents].concat());
        }
        for sibling in self.files.children(&folder_of(folder)) {
            let name = Path::new(sibling.file_name().unwrap_or_default());
            if !is_for_another_level(name, self.level_number) {
                places.push(self.files.children(&sibling));
            }
        }
        let mut index = BTreeMap::new();
        for mut files in places {
            files.retain(|file| kind.rank(file).is_some());
            files.sort_by_key(|file| kind.rank(file));
            for file in files {
                index.entry(instance_name(&file, kind.tag).to_ascii_lowercase()).or_insert(file);
            }
        }
        index
    }
}

impl Kind {
    fn rank(self, file: &Path) -> Option<usize> {
        self.extensions.iter().position(|extension| has_extension(file, extension))
    }
}

/// A file's name without its extension or the tag.
pub fn instance_name(file: &Path, tag: &str) -> String {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let stem = name_in_stem(&stem);
    let tagged = stem
        .split_at_checked(tag.len())
        .filter(|(start, rest)| start.eq_ignore_ascii_case(tag) && !rest.is_empty());
    tagged.map_or(&*stem, |(_, rest)| rest).to_owned()
}
