//! The animations that a class has, and which of them answer a request (AS-1, UN-18).

use std::{collections::BTreeMap, sync::Arc};

use super::{Clip, Kind, Library, State};
use crate::{
    format::{
        FileError,
        clip::{ClipFlags, Trac},
        text::listed,
    },
    level::archive::{Entry, Target},
};

/// Of a class's collections, each the parent of the one before.
const DEEPEST_COLLECTION: usize = 64;

/// A class's own collection, and then its parents.
#[derive(Default)]
pub struct Repertoire(Vec<Arc<Collection>>);

/// One TRAC, without its overlays.
pub(super) struct Collection {
    by_kind: BTreeMap<Kind, Vec<Listed>>,
    faults: Vec<FileError>,
    /// What it links to that no file has.
    absence: Option<FileError>,
}

pub struct Listed {
    pub weight: u16,
    pub clip: Arc<Clip>,
}

impl Collection {
    pub fn read(library: &Library, entry: Entry) -> Result<Self, FileError> {
        let (mut by_kind, mut faults) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        let (trac, mut absent) = (entry.read::<Trac>()?, Vec::new());
        if let Ok(Target::Absent(parent)) = entry.follow(trac.parent, "TRAC") {
            absent.push(parent);
        }
        for listed in trac.entries {
            let clip = match entry.follow(listed.animation, "TRAM") {
                Ok(Target::Found(tram)) => library.clip_at(tram),
                Ok(Target::Null) => continue,
                Ok(Target::Absent(name)) => {
                    absent.push(name);
                    continue;
                }
                Err(fault) => Err(fault),
            };
            match clip {
                Ok(clip) if clip.has(ClipFlags::Overlay) => {}
                Ok(clip) => by_kind
                    .entry(clip.kind)
                    .or_default()
                    .push(Listed { weight: listed.weight, clip }),
                Err(fault) => faults.push(fault),
            }
        }
        let absence = (!absent.is_empty())
            .then(|| entry.error(format!("it names {}, which no file has", listed(absent))));
        Ok(Self { by_kind, faults, absence })
    }

    fn of_kind(&self, kind: Kind) -> &[Listed] {
        self.by_kind.get(&kind).map_or(&[], Vec::as_slice)
    }
}

impl Repertoire {
    pub(super) fn read(library: &Library, mut next: Target) -> Result<Self, FileError> {
        let mut collections = Vec::new();
        while let Target::Found(entry) = next {
            if collections.len() == DEEPEST_COLLECTION {
                return Err(entry.error("its parents form a cycle"));
            }
            collections.push(library.collection_at(entry)?);
            next = entry.follow(entry.peek::<Trac>()?.parent, "TRAC")?;
        }
        Ok(Self(collections))
    }

    /// Whether it has this type at all, from whatever state.
    pub fn has(&self, kind: Kind) -> bool {
        self.of_kind(kind).next().is_some()
    }

    /// Its own first.
    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Arc<Clip>> {
        self.0.iter().flat_map(move |collection| collection.of_kind(kind)).map(|it| &it.clip)
    }

    pub fn clips(&self) -> impl Iterator<Item = &Arc<Clip>> {
        self.0.iter().flat_map(|it| it.by_kind.values().flatten()).map(|listed| &listed.clip)
    }

    /// Why some of the entries are left out.
    pub fn faults(&self) -> impl Iterator<Item = &FileError> {
        self.0.iter().flat_map(|collection| &collection.faults)
    }

    pub fn absences(&self) -> impl Iterator<Item = &FileError> {
        self.0.iter().flat_map(|collection| &collection.absence)
    }

    /// Those among which chance decides, for a character with these variant bits.
    pub fn candidates(
        &self,
        kind: Kind,
        state: State,
        variant: u16,
    ) -> Option<impl Iterator<Item = &Listed> + Clone> {
        let fits = move |listed: &Listed, state| {
            listed.clip.header.variant & !variant == 0 && listed.clip.starts_from(state)
        };
        let places = [state, State::ANYTHING].into_iter();
        let mut places = places.flat_map(|state| self.0.iter().map(move |it| (it, state)));
        places.find_map(|(collection, state)| {
            let fitting = collection.of_kind(kind).iter().filter(move |it| fits(it, state));
            let best = fitting.clone().map(|listed| listed.clip.header.variant).max()?;
            Some(fitting.filter(move |listed| listed.clip.header.variant == best))
        })
    }

    /// The first of them, for a question that must not use up a random number.
    pub fn first(&self, kind: Kind, state: State, variant: u16) -> Option<&Arc<Clip>> {
        Some(&self.candidates(kind, state, variant)?.next()?.clip)
    }
}
