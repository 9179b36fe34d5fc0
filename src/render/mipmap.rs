//! A texture ready to be sampled: sides that are powers of two, and every smaller size.

use std::hash::Hasher;

use image::{Rgba, RgbaImage, imageops};

use crate::level::texture::Texture;

const LARGEST_SIDE: u32 = 1024;
/// Once this many texels are held, further textures are shrunk to `SHRUNK_SIDE`.
const TEXEL_BUDGET: usize = 48 << 20;
const SHRUNK_SIDE: u32 = 16;

pub struct Mipmap {
    /// Never empty; the largest first.
    pub levels: Vec<MipLevel>,
}

pub struct MipLevel {
    pub width_bits: u32,
    pub height_bits: u32,
    pub texels: Vec<u32>,
}

impl Mipmap {
    pub fn white() -> Self {
        Self::from_image(RgbaImage::from_pixel(1, 1, Rgba([255; 4])), 1)
    }

    pub fn new(texture: &Texture, texels_held: usize) -> Self {
        let largest = if texels_held < TEXEL_BUDGET { LARGEST_SIDE } else { SHRUNK_SIDE };
        let image = texture.decode().unwrap_or_else(|| chequer(&texture.name));
        Self::from_image(image, largest)
    }

    fn from_image(mut image: RgbaImage, largest_side: u32) -> Self {
        let (width, height) = image.dimensions();
        let [fit_width, fit_height] =
            [width, height].map(|side| side.next_power_of_two().min(largest_side));
        if (fit_width, fit_height) != (width, height) {
            image = imageops::resize(&image, fit_width, fit_height, imageops::Triangle);
        }
        let halve = |image: &RgbaImage| {
            let (width, height) = image.dimensions();
            (width * height > 1)
                .then(|| imageops::thumbnail(image, width.div_ceil(2), height.div_ceil(2)))
        };
        let levels = std::iter::successors(Some(image), halve).map(|image| MipLevel {
            width_bits: image.width().ilog2(),
            height_bits: image.height().ilog2(),
            texels: image.pixels().map(|pixel| u32::from_le_bytes(pixel.0)).collect(),
        });
        Self { levels: levels.collect() }
    }
}

/// For a missing texture: pale, in a colour that its name picks.
fn chequer(name: &str) -> RgbaImage {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(name.as_bytes());
    let [red, green, blue, ..] = hasher.finish().to_le_bytes().map(|byte| 150 + byte / 4);
    RgbaImage::from_fn(16, 16, |x, y| {
        let shade = if (x / 8 + y / 8) % 2 == 0 { 0 } else { 30 };
        Rgba([red - shade, green - shade, blue - shade, 255])
    })
}
