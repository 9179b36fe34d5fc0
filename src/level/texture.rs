//! A texture as stored. It is decoded only if something draws it.

use std::{io::Cursor, path::Path};

use image::{ImageFormat, ImageReader, ImageResult, Limits, Rgba, RgbaImage, imageops};

use super::archive::{Archive, Entry};
use crate::format::{
    FileError,
    texture::{BYTE_ORDER_MARKER, PixelFormat, Txmp, encode},
    writer::{self, OniWriter},
};

const MAX_SIDE: u32 = 4096;
/// Of a texture made from an image: what an unpatched game is assumed to take.
const LARGEST_MADE_SIDE: u32 = 256;
/// What OniSplit calls the texture of a mesh that names none.
pub const NO_TEXTURE: &str = "notfoundtex";

#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    /// Without the tag; empty for a mesh that has no texture.
    pub name: String,
    /// Whether the game's own files lack it, so that an export must write it.
    pub is_foreign: bool,
    pixels: Option<Pixels>,
    /// The `.oni` that a foreign one came in, with its mipmaps, frames and flags.
    file: Option<Vec<u8>>,
}

#[derive(Clone, Debug, PartialEq)]
struct Pixels {
    format: PixelFormat,
    width: u32,
    height: u32,
    bytes: Vec<u8>,
}

impl Texture {
    pub fn stand_in(name: &str) -> Self {
        Self { name: name.to_owned(), is_foreign: false, pixels: None, file: None }
    }

    /// Scaled to the nearest size that the game takes. `file` only tells the image's format.
    pub fn from_image(name: &str, file: &Path, bytes: &[u8]) -> ImageResult<Self> {
        let mut reader =
            ImageReader::with_format(Cursor::new(bytes), ImageFormat::from_path(file)?);
        let mut limits = Limits::default();
        (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
        reader.limits(limits);
        let image = reader.decode()?.into_rgba8();
        let side = |side: u32| side.next_power_of_two().min(LARGEST_MADE_SIDE);
        let (width, height) = (side(image.width()), side(image.height()));
        Ok(Self::from_pixels(name, &imageops::resize(&image, width, height, imageops::Triangle)))
    }

    /// An even grey, for a mesh that names no texture.
    pub fn plain(name: &str) -> Self {
        Self::from_pixels(name, &RgbaImage::from_pixel(8, 8, Rgba([160, 160, 160, 255])))
    }

    fn from_pixels(name: &str, image: &RgbaImage) -> Self {
        let ((format, bytes), (width, height)) = (encode(image), image.dimensions());
        let pixels = Some(Pixels { format, width, height, bytes });
        Self { is_foreign: true, pixels, ..Self::stand_in(name) }
    }

    pub fn load(entry: Entry) -> Result<Self, FileError> {
        let txmp: Txmp = entry.read()?;
        let (width, height) = (u32::from(txmp.width), u32::from(txmp.height));
        if width.min(height) == 0 || width.max(height) > MAX_SIDE {
            return Err(entry
                .error(format!("it is {width} by {height}; each side must be 1 to {MAX_SIDE}")));
        }
        let format = PixelFormat::from_repr(txmp.format)
            .ok_or_else(|| entry.error(format!("its pixel format {} is unknown", txmp.format)))?;
        let offset = if entry.container.has_sep() { txmp.sep_offset } else { txmp.raw_offset };
        let bytes = entry.raw(offset, format.byte_count(width, height))?.into_owned();
        Ok(Self {
            name: entry.short_name().to_owned(),
            is_foreign: entry.is_foreign(),
            pixels: Some(Pixels { format, width, height, bytes }),
            file: entry.own_file().filter(|_| entry.is_foreign()).map(<[u8]>::to_vec),
        })
    }

    pub fn is_stand_in(&self) -> bool {
        self.pixels.is_none()
    }

    /// As an `.oni`, unless there is nothing to write.
    pub fn to_file(&self) -> Result<Option<Vec<u8>>, String> {
        let (None, Some(pixels)) = (&self.file, &self.pixels) else { return Ok(self.file.clone()) };
        let mut writer = OniWriter::new();
        let record = Txmp {
            flags: BYTE_ORDER_MARKER,
            width: pixels.width as u16,
            height: pixels.height as u16,
            format: pixels.format as u32,
            raw_offset: writer.add_raw(&pixels.bytes),
            sep_offset: 0,
        };
        writer.finish(&format!("TXMP{}", self.name), writer::encode(&record)?).map(Some)
    }

    pub fn decode(&self) -> Option<RgbaImage> {
        self.pixels.as_ref().map(|p| p.format.decode(&p.bytes, p.width, p.height))
    }
}

/// The archive's texture of this name, or else a stand-in.
pub fn named(archive: &Archive, name: &str) -> Result<Texture, FileError> {
    archive.find(&format!("TXMP{name}")).map_or_else(|| Ok(Texture::stand_in(name)), Texture::load)
}
