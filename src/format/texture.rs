//! TXMP, a texture, in the six pixel formats that Oni's tools write.

use binrw::binrw;
use image::{Rgba, RgbaImage};

/// OniSplit sets this flag on every texture. Pixels are little-endian with or without it.
pub const BYTE_ORDER_MARKER: u32 = 0x1000;

/// Its links, to an animation and an environment map, are not read.
#[binrw]
pub struct Txmp {
    #[brw(pad_before = 128)]
    pub flags: u32,
    pub width: u16,
    pub height: u16,
    pub format: u32,
    #[brw(pad_before = 8)]
    pub raw_offset: u32,
    #[brw(pad_after = 8)]
    pub sep_offset: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, strum::FromRepr)]
#[repr(u32)]
pub enum PixelFormat {
    Bgra4444 = 0,
    Bgr555 = 1,
    Bgra5551 = 2,
    Rgba = 7,
    Bgr = 8,
    Dxt1 = 9,
}

impl PixelFormat {
    /// The size of the largest mip level, which is the only one read.
    pub fn byte_count(self, width: u32, height: u32) -> usize {
        let (width, height) = (width as usize, height as usize);
        match self {
            Self::Bgra4444 | Self::Bgr555 | Self::Bgra5551 => width * height * 2,
            Self::Rgba | Self::Bgr => width * height * 4,
            Self::Dxt1 => width.div_ceil(4) * height.div_ceil(4) * 8,
        }
    }

    /// `bytes` holds [`Self::byte_count`] bytes.
    pub fn decode(self, bytes: &[u8], width: u32, height: u32) -> RgbaImage {
        if self == Self::Dxt1 {
            return decode_dxt1(bytes, width, height);
        }
        let mut image = RgbaImage::new(width, height);
        for (pixel, stored) in image.pixels_mut().zip(bytes.chunks_exact(self.byte_count(1, 1))) {
            let word = u16::from_le_bytes([stored[0], stored[1]]);
            let nibble = |shift: u16| (word >> shift & 0xF) as u8 * 17;
            // The game widens five bits by shifting, so its white is 248.
            let five = |shift: u16| (word >> shift << 3) as u8;
            *pixel = Rgba(match self {
                Self::Bgra4444 => [nibble(8), nibble(4), nibble(0), nibble(12)],
                Self::Bgr555 => [five(10), five(5), five(0), 255],
                Self::Bgra5551 => [five(10), five(5), five(0), (word >> 15) as u8 * 255],
                Self::Rgba => [stored[0], stored[1], stored[2], stored[3]],
                Self::Bgr | Self::Dxt1 => [stored[2], stored[1], stored[0], 255],
            });
        }
        image
    }
}

/// In the best format that an unpatched game reads.
pub fn encode(image: &RgbaImage) -> (PixelFormat, Vec<u8>) {
    let pixels = || image.pixels().map(|pixel| pixel.0);
    if pixels().all(|[.., alpha]| alpha == u8::MAX) {
        return (PixelFormat::Bgr, pixels().flat_map(|[r, g, b, a]| [b, g, r, a]).collect());
    }
    let nibbles = |high: u8, low: u8| high & 0xF0 | low >> 4;
    let packed = pixels().flat_map(|[r, g, b, a]| [nibbles(g, b), nibbles(a, r)]);
    (PixelFormat::Bgra4444, packed.collect())
}

fn decode_dxt1(bytes: &[u8], width: u32, height: u32) -> RgbaImage {
    let mut image = RgbaImage::new(width, height);
    let across = width.div_ceil(4);
    for (index, block) in (0..).zip(bytes.chunks_exact(8)) {
        let mut texels = [0; 64];
        bcdec_rs::bc1(block, &mut texels, 16);
        for (i, &[r, g, b, _]) in (0..).zip(texels.as_chunks().0) {
            let (x, y) = (index % across * 4 + i % 4, index / across * 4 + i / 4);
            // In Oni a block's fourth colour is opaque black, never transparent.
            if let Some(pixel) = image.get_pixel_mut_checked(x, y) {
                *pixel = Rgba([r, g, b, 255]);
            }
        }
    }
    image
}
