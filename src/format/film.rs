//! FILM, a recording of input (FI-1), and the file in which the game saves one (FI-6).

use binrw::{BinRead, Endian, binrw};
use serde::{Deserialize, Serialize};

use super::{
    decode_in,
    primitive::{Link, Text, Vector},
};

#[binrw]
#[derive(Clone, Debug)]
pub struct FilmRecord {
    pub position: Vector,
    /// In radians, as are the next three.
    pub facing: f32,
    pub desired_facing: f32,
    pub aim: [f32; 2],
    pub ticks: u32,
    /// The TRAMs that two of the keys play.
    #[brw(pad_after = 12)]
    pub animations: [Link; 2],
    #[bw(try_calc = u32::try_from(entries.len()))]
    count: u32,
    #[br(count = count)]
    pub entries: Vec<FilmEntry>,
}

#[binrw]
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct FilmEntry {
    pub mouse: [f32; 2],
    pub keys: u64,
    #[brw(pad_after = 4)]
    pub tick: u32,
}

/// A `saved_filmNNN.dat`. It names its animations, and its links mean nothing.
#[derive(BinRead)]
pub struct SavedFilm {
    pub animations: [Text<128>; 2],
    #[br(map = |body: SavedBody| body.into())]
    pub film: FilmRecord,
}

#[derive(BinRead)]
struct SavedBody {
    position: Vector,
    angles: [f32; 4],
    #[br(pad_after = 28)]
    ticks: u32,
    _count: u32,
    #[br(count = _count)]
    entries: Vec<FilmEntry>,
}

impl SavedFilm {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        decode_in(Endian::Big, bytes, 0)
    }
}

impl From<SavedBody> for FilmRecord {
    fn from(SavedBody { position, angles, ticks, entries, .. }: SavedBody) -> Self {
        let [facing, desired_facing, aim @ ..] = angles;
        let animations = Default::default();
        Self { position, facing, desired_facing, aim, ticks, animations, entries }
    }
}
