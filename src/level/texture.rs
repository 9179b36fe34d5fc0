//! A texture as stored. It is decoded only if something draws it.

use image::RgbaImage;

use super::archive::{Archive, Entry};
use crate::format::{
    FileError,
    texture::{PixelFormat, Txmp},
};

const MAX_SIDE: u32 = 4096;
/// What OniSplit calls the texture of a mesh that names none.
pub const NO_TEXTURE: &str = "notfoundtex";

#[derive(Debug)]
pub struct Texture {
    /// Without the tag; empty for a mesh that has no texture.
    pub name: String,
    pixels: Option<Pixels>,
}

#[derive(Debug)]
struct Pixels {
    format: PixelFormat,
    width: u32,
    height: u32,
    bytes: Vec<u8>,
}

impl Texture {
    pub fn stand_in(name: &str) -> Self {
        Self { name: name.to_owned(), pixels: None }
    }

    pub fn load(entry: Entry) -> Result<Self, FileError> {
        let txmp: Txmp = entry.read()?;
        let (width, height) = (u32::from(txmp.width), u32::from(txmp.height));
        if width.min(height) == 0 || width.max(height) > MAX_SIDE {
            return Err(entry
                .error(format!("it is {width} by {height}; each side must be 1 to {MAX_SIDE}")));
        }
        let mut texture = Self::stand_in(entry.short_name());
        if let Some(format) = PixelFormat::from_repr(txmp.format) {
            let offset = if entry.container.has_sep() { txmp.sep_offset } else { txmp.raw_offset };
            let bytes = entry.raw(offset, format.byte_count(width, height))?.to_vec();
            texture.pixels = Some(Pixels { format, width, height, bytes });
        }
        Ok(texture)
    }

    pub fn is_stand_in(&self) -> bool {
        self.pixels.is_none()
    }

    pub fn decode(&self) -> Option<RgbaImage> {
        self.pixels.as_ref().map(|p| p.format.decode(&p.bytes, p.width, p.height))
    }
}

/// The archive's texture of this name, or else a stand-in.
pub fn named(archive: &Archive, name: &str) -> Result<Texture, FileError> {
    archive.find(&format!("TXMP{name}")).map_or_else(|| Ok(Texture::stand_in(name)), Texture::load)
}
