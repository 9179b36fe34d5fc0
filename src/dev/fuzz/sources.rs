//! A folder of text that stays in memory beside the loaded lab, with one of its files changed and
//! only that read again.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::seeds::{self, small_files};
use crate::{
    bsl::{self, Program},
    document::{
        Loaded, Source,
        build::{Recipe, is_master_file},
        inputs::{InputKind, Mod},
        load::mods::{self, Import},
    },
    files::{Files, MemoryFiles},
    format::text::SMALL_TEXT,
    level::Level,
    session::{bindings::Bindings, recording::named_source},
};

const FOLDERS: [&str; 5] = [
    "data/examples",
    "tests/data/mods",
    "tests/data/scripts",
    "tests/scenarios",
    "data/lab/sources/level1/objects",
];
const KEYS: (&str, &str) = ("key_config.txt", "unbindall\nbind w to forward # run\nunbind w\n");

struct Folder {
    memory: MemoryFiles,
    contents: Vec<(PathBuf, Vec<u8>)>,
    masters: Vec<PathBuf>,
    lab: Arc<Level>,
}

pub fn files() -> Vec<(PathBuf, Vec<u8>)> {
    let mut files =
        small_files(&FOLDERS, &["bsl", "dae", "mtl", "obj", "oniconsole", "xml"], 16 << 10);
    files.push((KEYS.0.into(), KEYS.1.into()));
    files
}

/// The first byte picks a file, and the rest is its new contents. Returns whether they were read.
pub fn read(input: &[u8]) -> Option<()> {
    thread_local!(static FOLDER: Folder = Folder::new());
    FOLDER.with(|folder| {
        let ((file, whole), bytes) = seeds::pick(&folder.contents, input)?;
        folder.memory.insert(file, bytes);
        let outcome = folder.read(file);
        folder.memory.insert(file, &whole[..]);
        outcome
    })
}

impl Folder {
    fn new() -> Self {
        let (memory, contents) = (MemoryFiles::new(), files());
        contents.iter().for_each(|(file, bytes)| memory.insert(file, &bytes[..]));
        let files = Files::new(memory.clone());
        let masters = contents
            .iter()
            .map(|(file, _)| file.clone())
            .filter(|it| is_master_file(&files, it))
            .collect();
        let lab = Loaded::open(&files, &Source::default()).expect("it is built in").level;
        Self { memory, contents, masters, lab }
    }

    fn read(&self, file: &Path) -> Option<()> {
        let files = &Files::new(self.memory.clone());
        let master = self.masters.iter().find(|master| master.parent() == file.parent());
        match (InputKind::of(file), master) {
            (Some(InputKind::Xml), Some(master)) => _ = Recipe::read(files, master).ok()?,
            (Some(InputKind::Xml), None) => {
                let listed =
                    Mod { path: file.into(), documents: vec![file.into()], ..Mod::default() };
                let mut lab = Level::clone(&self.lab);
                mods::apply(&mut lab, files, &Source::default(), None, &[listed]).ok()?;
            }
            (Some(InputKind::Mesh), _) => _ = Import::read(files, &self.lab, file).ok()?,
            (Some(InputKind::Materials), _) => {
                _ = Import::read(files, &self.lab, &file.with_extension("obj")).ok()?
            }
            (Some(InputKind::Script), _) => {
                let script =
                    bsl::Source::script("fuzz.bsl", files.read_text(file, SMALL_TEXT).ok()?);
                Program::compile([script]).errors.is_empty().then_some(())?;
            }
            (Some(InputKind::Console), _) => {
                _ = named_source(files, file, &files.read_text(file, SMALL_TEXT).ok()?)
            }
            _ => _ = Bindings::read(files, file).ok()?,
        }
        Some(())
    }
}
