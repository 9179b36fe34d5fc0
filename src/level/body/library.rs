//! The animations, bodies and films of a level's files. A level 0 has thousands, so each is read
//! when it is first wanted. What is read depends on the files alone, never on when.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
};

use super::{Clip, Film, repertoire::Collection};
use crate::{
    format::{FileError, clip::ClipFlags},
    level::{
        archive::{Archive, Entry, Handle},
        loader::Loader,
    },
};

#[derive(Default)]
pub struct Library {
    pub archive: Arc<Archive>,
    clips: Shelf<Clip>,
    collections: Shelf<Collection>,
    films: Shelf<Film>,
}

pub type Read<T> = Result<Arc<T>, FileError>;

struct Shelf<T>(Mutex<BTreeMap<Handle, Read<T>>>);

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Shelf<T> {
    fn get(&self, entry: Entry, read: impl FnOnce() -> Result<T, FileError>) -> Read<T> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(entry.handle).or_insert_with(|| read().map(Arc::new)).clone()
    }
}

impl Library {
    pub fn new(archive: Arc<Archive>) -> Self {
        Self { archive, ..Self::default() }
    }

    /// By the name that a script gives.
    pub fn clip(&self, name: &str) -> Option<Read<Clip>> {
        Some(self.clip_at(self.archive.find_loosely("TRAM", name)?))
    }

    pub fn film(&self, name: &str) -> Option<Read<Film>> {
        Some(self.film_at(self.archive.find_loosely("FILM", name)?))
    }

    /// Those with this tag, without it.
    pub fn names<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a str> {
        self.archive.starting_with(tag).map(Entry::short_name)
    }

    /// Why the animation that has this handle cannot be played.
    pub fn fault_of(&self, clip: Handle) -> Option<FileError> {
        self.playable(self.archive.entry(clip)?).err()
    }

    pub(super) fn clip_at(&self, entry: Entry) -> Read<Clip> {
        self.clips.get(entry, || Clip::read(&self.archive, entry))
    }

    pub(super) fn collection_at(&self, entry: Entry) -> Read<Collection> {
        self.collections.get(entry, || Collection::read(self, entry))
    }

    fn film_at(&self, entry: Entry) -> Read<Film> {
        self.films.get(entry, || Film::read(entry))
    }

    fn playable(&self, entry: Entry) -> Result<(), FileError> {
        let clip = self.clip_at(entry)?;
        let is_skipped = clip.has(ClipFlags::Overlay);
        if is_skipped { Ok(()) } else { clip.frames().map(drop).map_err(Clone::clone) }
    }

    /// A mod's own files are what its author is working on, so their faults are told at once.
    pub(in crate::level) fn try_out_mods(&self, loader: &mut Loader) {
        if self.archive.files_by_origin().1.is_empty() {
            return;
        }
        for entry in self.archive.starting_with("TRAM").filter(|entry| entry.is_foreign()) {
            loader.tolerate(match entry.own_file() {
                Some(_) => self.playable(entry),
                None => self.clip_at(entry).map(drop),
            });
        }
        for entry in self.archive.starting_with("FILM").filter(|entry| entry.is_foreign()) {
            loader.tolerate(self.film_at(entry));
        }
    }
}
