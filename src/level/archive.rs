//! All the open containers as one namespace, in which links and names can be followed.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    fmt::Display,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
};

use binrw::BinRead;

use crate::format::{
    FileError,
    collection::Bina,
    container::{Container, Instance, PREFIX},
    decode,
    primitive::{Array16, Array32, Element, Link, Tag},
};

/// Many links can lead to the same bytes, so a small file could fill the memory. One load may read
/// this much, and twice the size of its files, up to the second figure. Textures may take as much
/// again, so that they cannot crowd the rest out.
const ALLOWANCE: [u64; 2] = [64 << 20, 400 << 20];
/// How the name of a collection of records starts.
pub const COLLECTION: &str = "BINACJBO";

/// When the game loads a file, relative to those that the archive has so far.
#[derive(Clone, Copy, PartialEq)]
pub enum Turn {
    Before,
    After,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Handle {
    file: usize,
    index: usize,
}

#[derive(Default)]
pub struct Archive {
    files: Vec<Container>,
    by_name: BTreeMap<String, Handle>,
    level_name: Option<String>,
    /// How many of the files are the level's own, rather than level 0, plugins or mods.
    own_count: usize,
    /// Where the mods start among the files.
    first_mod: Option<usize>,
    /// In step with `files`.
    was_read: Vec<AtomicBool>,
    file_bytes: u64,
    record_bytes_read: AtomicUsize,
    texture_bytes_read: AtomicUsize,
}

impl Archive {
    /// Its names replace those of earlier containers. Returns its first instance.
    pub fn add(&mut self, container: Container) -> Handle {
        self.insert(container, |_| true)
    }

    /// In the game the first instance of a name wins, but the last collection.
    pub fn add_in_turn(&mut self, container: Container, turn: Turn) {
        self.insert(container, |name| name.starts_with(COLLECTION) == (turn == Turn::After));
    }

    fn insert(&mut self, container: Container, replaces: impl Fn(&str) -> bool) -> Handle {
        let file = self.files.len();
        for (index, name) in container.names() {
            if replaces(name) || !self.by_name.contains_key(name) {
                self.by_name.insert(name.to_owned(), Handle { file, index });
            }
        }
        self.file_bytes += container.length();
        self.was_read.push(AtomicBool::new(false));
        self.files.push(container);
        Handle { file, index: 0 }
    }

    /// Puts an `.oni` in the place of another of the same name, and returns that.
    #[cfg(any(test, feature = "bench", feature = "fuzz"))]
    pub fn swap(&mut self, subject: Handle, container: Container) -> Container {
        std::mem::replace(&mut self.files[subject.file], container)
    }

    /// Settles on the one ONLV added so far; a mod may still replace it under the same name.
    pub fn choose_level(&mut self, origin: &str) -> Result<(), FileError> {
        if self.level_name.is_none() {
            let names: Vec<&str> = self.starting_with("ONLV").map(|entry| entry.name()).collect();
            self.level_name = Some(match names[..] {
                [name] => name.to_owned(),
                [] => return Err(FileError::new(origin, "it holds no level (no ONLV)")),
                _ => {
                    let cause = format!("it holds several levels; name one: {}", names.join(", "));
                    return Err(FileError::new(origin, cause));
                }
            });
        }
        Ok(())
    }

    /// An edit or an export is a load of its own.
    pub fn renew_allowance(&self) {
        self.record_bytes_read.store(0, Relaxed);
        self.texture_bytes_read.store(0, Relaxed);
    }

    pub fn end_own_files(&mut self) {
        self.own_count = self.files.len();
    }

    pub fn own_files(&self) -> &[Container] {
        &self.files[..self.own_count]
    }

    /// What is added from now on is not the game's own.
    pub fn begin_mods(&mut self) {
        self.first_mod = Some(self.files.len());
    }

    pub fn level(&self) -> Result<Entry<'_>, FileError> {
        let entry = self.level_name.as_deref().and_then(|name| self.find(name));
        entry.ok_or_else(|| FileError::new("the level", "it has no ONLV"))
    }

    pub fn files(&self) -> &[Container] {
        &self.files
    }

    /// The game's own files, then those of the mods.
    pub fn files_by_origin(&self) -> (&[Container], &[Container]) {
        self.files.split_at(self.first_mod.unwrap_or(self.files.len()))
    }

    /// The containers from which nothing has been read.
    pub fn unread(&self) -> impl Iterator<Item = &Container> {
        let files = self.files.iter().zip(&self.was_read);
        files.filter(|(_, was_read)| !was_read.load(Relaxed)).map(|(container, _)| container)
    }

    /// Where a name of `container` leads to another's instance.
    pub fn overridden<'a>(&'a self, container: &'a Container) -> impl Iterator<Item = Entry<'a>> {
        let winners = container.names().filter_map(|(_, name)| self.find(name));
        winners.filter(move |winner| winner.container.file != container.file)
    }

    pub fn entry(&self, handle: Handle) -> Option<Entry<'_>> {
        let container = self.files.get(handle.file)?;
        let instance = container.instances.get(handle.index)?;
        Some(Entry { archive: self, container, instance, handle })
    }

    pub fn find(&self, full_name: &str) -> Option<Entry<'_>> {
        self.entry(*self.by_name.get(full_name)?)
    }

    /// By the name that a script gives: in any letter case, and with or without the tag.
    pub fn find_loosely<'a>(&'a self, tag: &'a str, name: &str) -> Option<Entry<'a>> {
        let names = [Some(name), name.strip_prefix(tag)];
        let mut names = names.into_iter().flatten();
        let exact = names.clone().find_map(|name| self.find(&format!("{tag}{name}")));
        exact.or_else(|| {
            names.find_map(|name| {
                self.starting_with(tag).find(|entry| entry.short_name().eq_ignore_ascii_case(name))
            })
        })
    }

    /// In name order, so that nothing depends on how the files were packed.
    pub fn starting_with<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = Entry<'a>> {
        let names = self.by_name.range(prefix.to_owned()..);
        names
            .take_while(move |(name, _)| name.starts_with(prefix))
            .filter_map(|(_, &h)| self.entry(h))
    }
}

/// One instance, able to read itself and to say where it is when something is wrong.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    archive: &'a Archive,
    pub container: &'a Container,
    instance: &'a Instance,
    pub handle: Handle,
}

pub enum Target<'a> {
    Null,
    Absent(&'a str),
    Found(Entry<'a>),
}

impl<'a> Entry<'a> {
    pub fn tag(self) -> Tag {
        self.instance.tag
    }

    /// The full name, or nothing if it has none.
    pub fn name(self) -> &'a str {
        self.instance.name.as_deref().unwrap_or_default()
    }

    /// Whether a mod brought it.
    pub fn is_foreign(self) -> bool {
        self.archive.first_mod.is_some_and(|first| self.handle.file >= first)
    }

    /// The `.oni` of which it is the subject, if it is one's.
    pub fn own_file(self) -> Option<&'a [u8]> {
        self.container.as_oni().filter(|_| self.handle.index == 0)
    }

    /// The name as scripts and records give it.
    pub fn short_name(self) -> &'a str {
        self.name().get(4..).unwrap_or_default()
    }

    pub fn bytes(self) -> &'a [u8] {
        self.container.data(self.instance)
    }

    pub fn error(self, cause: impl Display) -> FileError {
        let error = FileError::new(&self.container.file, cause);
        match self.name() {
            "" => error.at(format!("{} #{}", self.tag(), self.handle.index)),
            name => error.at(name),
        }
    }

    pub fn read<T: for<'b> BinRead<Args<'b> = ()>>(self) -> Result<T, FileError> {
        self.charge(self.bytes().len())?;
        self.peek()
    }

    /// For a record that is not kept.
    pub fn peek<T: for<'b> BinRead<Args<'b> = ()>>(self) -> Result<T, FileError> {
        self.archive.was_read[self.handle.file].store(true, Relaxed);
        decode(self.bytes(), PREFIX as u64).map_err(|cause| self.error(cause))
    }

    fn charge(self, bytes: usize) -> Result<(), FileError> {
        let Archive { file_bytes, record_bytes_read, texture_bytes_read, .. } = self.archive;
        let allowed = (ALLOWANCE[0] + 2 * file_bytes).min(ALLOWANCE[1]) as usize;
        let read = if self.tag() == "TXMP" { texture_bytes_read } else { record_bytes_read };
        if read.fetch_add(bytes, Relaxed).saturating_add(bytes) > allowed {
            return Err(self.error(format!(
                "the level's links lead to more than the limit of {} MB",
                allowed >> 20
            )));
        }
        Ok(())
    }

    pub fn array<T: Element>(self) -> Result<Vec<T>, FileError> {
        Ok(self.read::<Array32<T>>()?.items)
    }

    pub fn short_array<T: Element>(self) -> Result<Vec<T>, FileError> {
        Ok(self.read::<Array16<T>>()?.items)
    }

    pub fn raw(self, offset: u32, size: usize) -> Result<Cow<'a, [u8]>, FileError> {
        let part =
            self.container.raw_part(self.tag(), offset, size).map_err(|cause| self.error(cause))?;
        self.charge(size)?;
        part.read().map_err(|cause| self.error(cause))
    }

    /// For a part whose size is not stored: that many bytes, or as many as the file has.
    pub fn raw_up_to(self, offset: u32, most: usize) -> Result<Cow<'a, [u8]>, FileError> {
        self.raw(offset, self.container.raw_room(self.tag(), offset).min(most as u64) as usize)
    }

    /// What a BINA points to.
    pub fn payload(self) -> Result<Cow<'a, [u8]>, FileError> {
        let part: Bina = self.read()?;
        self.raw(part.offset, part.size as usize)
    }

    /// A link to a named instance goes by the name, so another file can supply or replace it.
    pub fn resolve(self, link: Link) -> Result<Target<'a>, FileError> {
        let Some(index) = link.index() else { return Ok(Target::Null) };
        let local = self.archive.entry(Handle { index, ..self.handle }).ok_or_else(|| {
            let count = self.container.instances.len();
            self.error(format!("it links to instance {index}, but the file has {count}"))
        })?;
        Ok(match local.name() {
            "" if local.instance.is_placeholder() => Target::Null,
            "" => Target::Found(local),
            name => self.archive.find(name).map_or(Target::Absent(name), Target::Found),
        })
    }

    pub fn follow(self, link: Link, tag: &str) -> Result<Target<'a>, FileError> {
        match self.resolve(link)? {
            Target::Found(found) if found.tag() != tag => {
                Err(self.error(format!("its link to a {tag} leads to a {}", found.tag())))
            }
            target => Ok(target),
        }
    }

    pub fn need(self, link: Link, tag: &str) -> Result<Self, FileError> {
        match self.follow(link, tag)? {
            Target::Found(found) => Ok(found),
            Target::Null => Err(self.error(format!("it has no {tag}"))),
            Target::Absent(name) => {
                Err(self.error(format!("it needs {name}, which was not found")))
            }
        }
    }

    /// The elements of a linked array; none if the link is null.
    pub fn linked<T: Element>(self, link: Link, tag: &str) -> Result<Vec<T>, FileError> {
        if link.index().is_none() { Ok(Vec::new()) } else { self.need(link, tag)?.array() }
    }
}
