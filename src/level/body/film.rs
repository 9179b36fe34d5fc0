//! A film: input, and one starting place (FI-1).

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{
    format::{
        FileError,
        film::{FilmEntry, FilmRecord, SavedFilm},
        primitive::{Link, Vector},
        writer::{OniWriter, encode},
    },
    level::{
        archive::{Entry, Target},
        check_numbers,
    },
};

/// Ten hours.
pub const LONGEST_FILM: u32 = 2_160_000;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Film {
    /// Without the tag.
    pub name: String,
    pub position: Vec3,
    /// In degrees, as is the pitch.
    pub facing: f32,
    pub pitch: f32,
    pub ticks: u32,
    /// The names of the TRAMs that two of the keys play; empty for none.
    pub animations: [String; 2],
    /// In the order of their ticks.
    pub entries: Vec<FilmEntry>,
}

impl Film {
    pub fn read(entry: Entry) -> Result<Self, FileError> {
        let record: FilmRecord = entry.read()?;
        let name_of = |link| {
            Ok(match entry.follow(link, "TRAM")? {
                Target::Found(clip) => clip.short_name(),
                Target::Absent(name) => name.get(4..).unwrap_or_default(),
                Target::Null => "",
            })
        };
        let [first, second] = record.animations.map(name_of);
        let animations = [first?, second?].map(String::from);
        Self::new(entry.short_name(), record, animations).map_err(|cause| entry.error(cause))
    }

    /// FI-6.
    pub fn from_saved(name: &str, bytes: &[u8]) -> Result<Self, String> {
        let SavedFilm { animations, film } = SavedFilm::parse(bytes)?;
        Self::new(name, film, animations.map(|name| name.to_string()))
    }

    fn new(name: &str, record: FilmRecord, animations: [String; 2]) -> Result<Self, String> {
        let FilmRecord { position, facing, aim: [_, pitch], ticks, entries, .. } = record;
        let (facing, pitch) = (facing.to_degrees(), pitch.to_degrees());
        Self { name: name.into(), position: position.0, facing, pitch, ticks, animations, entries }
            .checked()
    }

    pub fn checked(mut self) -> Result<Self, String> {
        check_numbers("its position", &self.position.to_array())?;
        check_numbers("its facing", &[self.facing, self.pitch])?;
        if self.ticks > LONGEST_FILM {
            return Err(format!("it lasts {} ticks; the limit is {LONGEST_FILM}", self.ticks));
        }
        for (number, entry) in self.entries.iter().enumerate() {
            check_numbers("its mouse motion", &entry.mouse)
                .map_err(|cause| format!("entry {number}: {cause}"))?;
        }
        self.entries.sort_by_key(|entry| entry.tick);
        Ok(self)
    }

    /// As an `.oni`.
    pub fn to_file(&self) -> Result<Vec<u8>, String> {
        let mut writer = OniWriter::new();
        let link = |name: &String| match name.is_empty() {
            true => Link::default(),
            false => writer.refer(&format!("TRAM{name}")),
        };
        let facing = self.facing.rem_euclid(360.0).to_radians();
        let record = FilmRecord {
            position: Vector(self.position),
            facing,
            desired_facing: facing,
            aim: [0.0, self.pitch.to_radians()],
            ticks: self.ticks,
            animations: self.animations.each_ref().map(link),
            entries: self.entries.clone(),
        };
        writer.finish(&format!("FILM{}", self.name), encode(&record)?)
    }
}
