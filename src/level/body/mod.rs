//! Posed bodies: a class's skeleton and animations, and films (BD, FI). All are read on demand.

mod clip;
mod film;
mod library;
mod repertoire;
mod skeleton;
pub mod strides;
mod vocabulary;

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use self::strides::Strides;
pub use self::{
    clip::{Clip, Frames},
    film::{Film, LONGEST_FILM},
    library::Library,
    repertoire::{Listed, Repertoire},
    skeleton::{PARTS, RIGHT_FIST, Skeleton},
    vocabulary::{Kind, State},
};
use super::{
    archive::{Entry, Handle, Target},
    loader::Loader,
};
use crate::format::{FileError, character::Oncc, text::one_line};

/// What a class links to. The default is that of a class without an ONCC.
#[derive(Default)]
pub struct Anatomy {
    source: Option<(Arc<Library>, Handle)>,
    skeleton: OnceLock<Result<Arc<Skeleton>, Lack>>,
    repertoire: OnceLock<Result<Repertoire, Lack>>,
    strides: OnceLock<Strides>,
}

/// Why a class has no skeleton, or no animations.
#[derive(Clone, Debug)]
pub enum Lack {
    /// It has no ONCC.
    Class,
    /// Its link to a template with this tag is empty.
    Link(&'static str),
    /// The full name that it links to.
    File(String),
    Fault(FileError),
}

impl From<FileError> for Lack {
    fn from(fault: FileError) -> Self {
        Self::Fault(fault)
    }
}

impl fmt::Display for Lack {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Class => f.write_str("its ONCC was not found"),
            Self::Link(tag) => write!(f, "its ONCC names no {tag}"),
            Self::File(name) => write!(f, "{} was not found", one_line(name)),
            Self::Fault(fault) => fault.fmt(f),
        }
    }
}

impl Anatomy {
    pub(super) fn new(library: &Arc<Library>, class: Entry) -> Self {
        Self { source: Some((library.clone(), class.handle)), ..Self::default() }
    }

    pub fn skeleton(&self) -> Result<&Arc<Skeleton>, &Lack> {
        let read = || {
            let (library, class, oncc) = self.class()?;
            let bodies = found(class.follow(oncc.bodies, "TRBS")?, "TRBS")?;
            let textures = found(class.follow(oncc.textures, "TRMA")?, "TRMA").ok();
            Ok(Arc::new(Skeleton::read(&mut Loader::new(&library.archive), bodies, textures)?))
        };
        self.skeleton.get_or_init(read).as_ref()
    }

    pub fn repertoire(&self) -> Result<&Repertoire, &Lack> {
        let read = || {
            let (library, class, oncc) = self.class()?;
            let collection = found(class.follow(oncc.animations, "TRAC")?, "TRAC")?;
            Ok(Repertoire::read(library, Target::Found(collection))?)
        };
        self.repertoire.get_or_init(read).as_ref()
    }

    /// Both, if it can be posed.
    pub fn rig(&self) -> Result<(&Arc<Skeleton>, &Repertoire), &Lack> {
        Ok((self.skeleton()?, self.repertoire()?))
    }

    /// For whenever it is not posed.
    pub fn strides(&self) -> &Strides {
        self.strides.get_or_init(|| self.repertoire().map(Strides::of).unwrap_or_default())
    }

    fn class(&self) -> Result<(&Library, Entry<'_>, Oncc), Lack> {
        let (library, handle) = self.source.as_ref().ok_or(Lack::Class)?;
        let class = library.archive.entry(*handle).ok_or(Lack::Class)?;
        Ok((library, class, class.peek()?))
    }
}

fn found<'a>(target: Target<'a>, tag: &'static str) -> Result<Entry<'a>, Lack> {
    match target {
        Target::Found(entry) => Ok(entry),
        Target::Null => Err(Lack::Link(tag)),
        Target::Absent(name) => Err(Lack::File(name.to_owned())),
    }
}
