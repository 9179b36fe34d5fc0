//! Naming each file of a mod that has no effect, with the reason and the way on.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use super::{
    Loaded,
    containers::MAX_FILE_BYTES,
    mods::{mesh_name, mesh_names},
};
use crate::{
    document::{
        export::manifest::{self, List, Manifest},
        inputs::{InputKind, Mod, is_for_another_level, within},
    },
    files::{Files, folder_of},
    format::{
        container::Container,
        fingerprint::Fingerprint,
        text::{LARGE_TEXT, listed},
    },
};

/// How the names of files start that nobody expects to change a level, in lower case.
const PAPERWORK: [&str; 11] = [
    "mod_info.cfg",
    manifest::FILE_NAME,
    "readme",
    "read me",
    "read_me",
    "licence",
    "license",
    "changelog",
    "credits",
    "thumbs.db",
    "desktop.ini",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Obstacle(&'static str),
    Uncompiled,
    Compiled,
    ObjectsOfOnlv,
    OtherOnlv,
    OfOtherOnlv,
    NoSuchMesh,
    NoSuchImage,
    OtherLevel,
    Replaced,
    NotNeeded,
    UnknownKind,
}

impl Reason {
    fn words(self) -> &'static str {
        match self {
            Self::Obstacle(words) => words,
            Self::Uncompiled => {
                "only physics files and the XML of an ONLV, OBOA or OBAN are read as text; compile it first, with `OniSplit -create FOLDER FILE`"
            }
            Self::Compiled => {
                "the .oni beside it is read instead; after a change compile it again, or remove the .oni"
            }
            Self::ObjectsOfOnlv => {
                "the objects come from a mod's ONLV .oni; to apply it, name it with a later --with"
            }
            Self::OtherOnlv => "the level's ONLV has another name",
            Self::OfOtherOnlv => {
                "it lies beside another level's ONLV; to apply it all the same, name it with --with"
            }
            Self::NoSuchMesh => "no object has a mesh of that name; `sim_spawn` adds one",
            Self::NoSuchImage => {
                "no mesh in use takes its texture from there; `OniSplit -create:txmp FOLDER IMAGE` makes a TXMP, which replaces the level's of the same name"
            }
            Self::OtherLevel => "it is for another level",
            Self::Replaced => "a later file has the same name",
            Self::NotNeeded => "nothing that is simulated or drawn in this level needs that name",
            Self::UnknownKind => "onisim reads no such file in a mod",
        }
    }

    fn is_of_other_level(self) -> bool {
        matches!(self, Self::OtherOnlv | Self::OfOtherOnlv)
    }

    /// Whether a sound mod can be expected to hold such files.
    fn is_usual(self) -> bool {
        matches!(self, Self::Compiled | Self::OtherLevel | Self::Replaced | Self::NotNeeded)
    }
}

#[derive(Clone, Default)]
pub struct Unused {
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

impl Unused {
    pub(super) fn of(loaded: &Loaded) -> Self {
        let (mut unused, mut judge) = (Self::default(), None);
        for listed in &loaded.listing.mods {
            unused.add(judge.get_or_insert_with(|| Judge::new(loaded)), listed);
        }
        unused
    }

    fn add(&mut self, judge: &mut Judge, of: &Mod) {
        let (mut by_reason, mut has_effect) = (BTreeMap::<Reason, Vec<PathBuf>>::new(), false);
        let files = judge.loaded.files.files_under(&of.path).unwrap_or_default();
        for file in files.into_iter().filter(|file| *file == of.path || !is_incidental(file)) {
            match judge.reason(of, &file) {
                None => has_effect = true,
                Some(reason)
                    if !reason.is_of_other_level()
                        && file != of.path
                        && judge.is_as_exported(&file) => {}
                Some(reason) => by_reason.entry(reason).or_default().push(file),
            }
        }
        for (reason, files) in by_reason {
            let names = listed(files.iter().map(|file| file.to_string_lossy()));
            let is_note = has_effect && reason.is_usual();
            let remarks = if is_note { &mut self.notes } else { &mut self.warnings };
            remarks.push(format!("{names}: not used, as {}", reason.words()));
        }
        if !has_effect && judge.loaded.files.is_folder(&of.path) {
            let name = listed([of.path.to_string_lossy()]);
            self.warnings.push(format!("{name}: it changes nothing, as no file in it is used"));
        }
    }
}

/// A `.raw` shares the fate of its `.dat`, and console files are the user's to name.
fn is_incidental(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    match InputKind::of(file) {
        Some(kind) => matches!(kind, InputKind::Companion | InputKind::Console),
        None => PAPERWORK.iter().any(|start| name.starts_with(start)),
    }
}

struct Judge<'a> {
    loaded: &'a Loaded,
    read: BTreeSet<PathBuf>,
    /// The mods' containers from which nothing was read, by their paths as messages show them.
    unread: BTreeMap<&'a str, &'a Container>,
    meshes_in_use: BTreeSet<String>,
    /// By folder.
    manifests: BTreeMap<PathBuf, Manifest>,
}

impl<'a> Judge<'a> {
    fn new(loaded: &'a Loaded) -> Self {
        // A file can be reached by several paths, as through `..`.
        let read = loaded.versions().flat_map(|read| read.paths());
        let archive = &loaded.level.archive;
        Self {
            loaded,
            read: read.filter_map(|path| loaded.files.resolve(path).ok()).collect(),
            unread: archive.unread().map(|container| (&*container.file, container)).collect(),
            meshes_in_use: mesh_names(loaded.level.objects.iter()),
            manifests: BTreeMap::new(),
        }
    }

    fn reason(&self, of: &Mod, file: &Path) -> Option<Reason> {
        let Loaded { files, source, level, modded, .. } = self.loaded;
        let resolved = files.resolve(file).unwrap_or_default();
        if let Some(&verdict) = modded.verdicts.get(&resolved) {
            return verdict;
        }
        if self.read.contains(&resolved) {
            return self.reason_though_read(of, file);
        }
        if is_for_another_level(within(&of.path, file), source.number()) {
            return Some(Reason::OtherLevel);
        }
        Some(match InputKind::of(file) {
            Some(kind) if let Some(obstacle) = kind.obstacle() => Reason::Obstacle(obstacle),
            Some(InputKind::Mesh | InputKind::Xml) if files.exists(&file.with_extension("oni")) => {
                Reason::Compiled
            }
            Some(InputKind::Mesh) => Reason::NoSuchMesh,
            Some(InputKind::Image | InputKind::Materials) => Reason::NoSuchImage,
            Some(InputKind::Script) if of.is_script_for(file, &level.name) => Reason::Replaced,
            Some(InputKind::Script) => Reason::OtherLevel,
            Some(InputKind::Packed) if of.plugins.iter().any(|it| it == file) => Reason::Replaced,
            _ => Reason::UnknownKind,
        })
    }

    fn reason_though_read(&self, of: &Mod, file: &Path) -> Option<Reason> {
        let is_idle_mesh = || {
            !self.meshes_in_use.contains(&mesh_name(file))
                && !self.loaded.level.part_meshes.contains_key(&*mesh_name(file))
        };
        if file == of.path && InputKind::Mesh.matches(file) && is_idle_mesh() {
            return Some(Reason::NoSuchMesh);
        }
        // What a plugin loses has been said.
        let is_plugin = of.plugins.iter().any(|plugin| plugin == file);
        let container = self.unread.get(&*file.to_string_lossy()).filter(|_| !is_plugin)?;
        Some(if self.loaded.level.archive.overridden(container).next().is_some() {
            Reason::Replaced
        } else if container.names().any(|(_, name)| name.starts_with("ONLV")) {
            Reason::OtherOnlv
        } else {
            Reason::NotNeeded
        })
    }

    /// An export holds its objects twice, and what only the game needs. That is no news.
    fn is_as_exported(&mut self, file: &Path) -> bool {
        let files = &self.loaded.files;
        let manifest = self.manifests.entry(folder_of(file));
        let manifest = manifest.or_insert_with_key(|folder| read_manifest(files, folder));
        let written = file.file_name().and_then(|name| manifest.get(name.to_str()?));
        written.is_some_and(|&written| {
            files.read_bytes(file, MAX_FILE_BYTES).is_ok_and(|now| Fingerprint::of(now) == written)
        })
    }
}

fn read_manifest(files: &Files, folder: &Path) -> Manifest {
    let text = files.read_text(&folder.join(manifest::FILE_NAME), LARGE_TEXT);
    text.ok().and_then(|text| List::of_export().parse(&text)).unwrap_or_default()
}
