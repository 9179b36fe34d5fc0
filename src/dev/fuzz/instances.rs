//! A small level that stays loaded, with one of its `.oni` files changed and only that read again.

use std::{cell::RefCell, path::PathBuf, sync::Arc};

use super::seeds::{self, small_files};
use crate::{
    format::{FileError, container::Container},
    level::{
        Level,
        animation::Animation,
        archive::{Archive, Handle},
        body::{Film, Library},
        environment::Environment,
        mesh::Mesh,
        texture::Texture,
    },
};

/// Of two files with one name, the later counts.
const FOLDERS: [&str; 4] =
    ["tests/data/court/built", "tests/data/textures", "tests/data/bodies", "tests/data/lab/oni"];

struct Loaded {
    archive: Arc<Archive>,
    /// With the stems of their files.
    subjects: Vec<(Handle, String)>,
}

/// The court with the lab's records, and the classes, bodies and textures of the tests.
pub fn files() -> Vec<(PathBuf, Vec<u8>)> {
    small_files(&FOLDERS, &["oni"], 32 << 10)
}

/// The first byte picks a file, and the rest is its new contents. Returns whether they were read.
pub fn read(input: &[u8]) -> Option<()> {
    thread_local!(static LOADED: RefCell<Loaded> = RefCell::new(Loaded::new()));
    LOADED.with_borrow_mut(|Loaded { archive, subjects }| {
        let ((subject, stem), bytes) = seeds::pick(subjects, input)?;
        let swap = |archive: &mut Arc<Archive>, container| {
            let archive = Arc::get_mut(archive).expect("nothing that was read is kept");
            archive.renew_allowance();
            archive.swap(*subject, container)
        };
        let whole = swap(archive, parse(stem, bytes.to_vec()).ok()?);
        let outcome = read_subject(archive, *subject);
        swap(archive, whole);
        outcome
    })
}

impl Loaded {
    fn new() -> Self {
        let (mut archive, mut subjects) = (Archive::default(), Vec::new());
        for (file, bytes) in files() {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            subjects.push((archive.add(parse(&stem, bytes).expect("a good file")), stem));
        }
        archive.choose_level("fuzz").expect("the court");
        Self { archive: Arc::new(archive), subjects }
    }
}

fn parse(stem: &str, bytes: Vec<u8>) -> Result<Container, FileError> {
    Container::parse(stem.into(), stem, bytes.into(), |_| Ok(std::borrow::Cow::Borrowed(&[][..])))
}

/// By the reader of its own template, where there is one, and otherwise as a part of the level.
fn read_subject(archive: &Arc<Archive>, subject: Handle) -> Option<()> {
    let entry = archive.entry(subject)?;
    match &entry.tag().0 {
        b"AKEV" => _ = Environment::read(archive, entry).ok()?,
        b"FILM" => _ = Film::read(entry).ok()?,
        b"M3GM" => _ = Mesh::read(archive, entry).ok()?.triangles().count(),
        b"TXMP" => _ = Texture::load(entry).ok()?.decode()?,
        b"OBAN" => {
            let animation = Animation::load(entry).ok()?;
            animation.pose(animation.frames() / 2);
        }
        b"TRAM" => {
            let clip = Library::new(archive.clone()).clip(entry.short_name())?.ok()?;
            let frames = clip.frames().ok()?;
            frames.rotations(frames.count() / 2);
        }
        _ => _ = Level::from_archive(archive.clone()).ok()?,
    }
    Some(())
}
