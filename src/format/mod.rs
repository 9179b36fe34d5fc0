//! Oni's files as records: bytes in, plain fields out. Links and indices are not followed here.
//!
//! Offsets count from the start of an instance, its 8-byte prefix included, as the wiki's do.

pub mod animation;
pub mod character;
pub mod clip;
pub mod collection;
pub mod container;
pub mod device;
pub mod environment;
pub mod film;
pub mod fingerprint;
pub mod level;
pub mod material;
pub mod mesh;
pub mod name;
pub mod numbers;
pub mod object;
pub mod particle;
pub mod primitive;
pub mod raw;
pub mod room;
pub mod source;
pub mod text;
pub mod texture;
pub mod weapon;
pub mod writer;

#[cfg(test)]
mod golden;

use std::fmt;

use binrw::{BinRead, Endian, io::Cursor};

/// Something wrong with an input: which file, where in it, and why.
#[derive(Clone, Debug, thiserror::Error)]
pub struct FileError {
    pub file: String,
    pub place: Option<String>,
    pub cause: String,
}

impl FileError {
    pub fn new(file: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self { file: file.to_string(), place: None, cause: cause.to_string() }
    }

    pub fn at(self, place: impl fmt::Display) -> Self {
        Self { place: Some(place.to_string()), ..self }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let parts =
            [Some(&self.file), self.place.as_ref(), Some(&self.cause)].into_iter().flatten();
        f.write_str(&Vec::from_iter(parts.map(|part| text::one_line(part))).join(": "))
    }
}

/// Reads a record that starts `offset` bytes into `bytes`, or says why it cannot.
pub fn decode<T: for<'a> BinRead<Args<'a> = ()>>(bytes: &[u8], offset: u64) -> Result<T, String> {
    decode_in(Endian::Little, bytes, offset)
}

fn decode_in<T: for<'a> BinRead<Args<'a> = ()>>(
    order: Endian,
    bytes: &[u8],
    offset: u64,
) -> Result<T, String> {
    let mut cursor = Cursor::new(bytes);
    cursor.set_position(offset);
    T::read_options(&mut cursor, order, ()).map_err(|error| match error.root_cause() {
        _ if error.is_eof() => {
            format!("it is cut short: its fields need more than the {} bytes there", bytes.len())
        }
        binrw::Error::AssertFail { message, .. } => message.clone(),
        binrw::Error::NoVariantMatch { pos } | binrw::Error::EnumErrors { pos, .. } => {
            format!("unknown or incomplete entry at offset {pos:#X}")
        }
        other => other.to_string(),
    })
}
