//! A buffer of pixels, with the flat drawing that text and panels need.

use glam::Vec3;
use image::RgbaImage;
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use textwrap::{Options, WordSplitter};

pub const LINE_HEIGHT: i32 = 16;
pub const GLYPH_WIDTH: i32 = get_raster_width(FontWeight::Regular, RasterHeight::Size16) as i32;

/// Red is the lowest byte, and alpha the highest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour(pub u32);

impl Colour {
    pub const WHITE: Self = Self::rgb(255, 255, 255);
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    pub const GREY: Self = Self::rgb(170, 178, 190);
    pub const RED: Self = Self::rgb(255, 70, 60);
    pub const ORANGE: Self = Self::rgb(255, 160, 40);
    pub const YELLOW: Self = Self::rgb(255, 230, 70);
    pub const GREEN: Self = Self::rgb(80, 255, 110);
    pub const CYAN: Self = Self::rgb(70, 230, 255);
    pub const BLUE: Self = Self::rgb(80, 130, 255);
    pub const MAGENTA: Self = Self::rgb(255, 90, 230);

    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self(u32::from_le_bytes([red, green, blue, 255]))
    }

    /// Channels from 0 to 1.
    pub fn vector(self) -> Vec3 {
        let [red, green, blue, _] = self.0.to_le_bytes().map(f32::from);
        Vec3::new(red, green, blue) / 255.0
    }

    /// This colour laid over `under`, with an opacity out of 256.
    #[inline]
    pub fn over(self, under: u32, opacity: u32) -> u32 {
        let mix =
            |mask: u32| ((self.0 & mask) * opacity + (under & mask) * (256 - opacity)) >> 8 & mask;
        mix(0xFF_00FF) | mix(0xFF00) | 0xFF00_0000
    }
}

pub struct Canvas {
    width: usize,
    pub pixels: Vec<u32>,
}

impl Canvas {
    pub fn new(width: u32, height: u32) -> Self {
        let (width, height) = (width.max(1) as usize, height.max(1) as usize);
        Self { width, pixels: vec![Colour::BLACK.0; width * height] }
    }

    pub fn width(&self) -> i32 {
        self.width as i32
    }

    pub fn height(&self) -> i32 {
        (self.pixels.len() / self.width) as i32
    }

    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.pixels)
    }

    pub fn to_image(&self) -> RgbaImage {
        RgbaImage::from_raw(self.width as u32, self.height() as u32, self.bytes().to_vec())
            .unwrap_or_default()
    }

    pub fn blend(&mut self, x: i32, y: i32, colour: Colour, opacity: u32) {
        if (0..self.width()).contains(&x) && y >= 0 {
            let index = y as usize * self.width + x as usize;
            if let Some(pixel) = self.pixels.get_mut(index) {
                *pixel = colour.over(*pixel, opacity);
            }
        }
    }

    pub fn fill(
        &mut self,
        [x, y]: [i32; 2],
        [width, height]: [i32; 2],
        colour: Colour,
        opacity: u32,
    ) {
        let left = x.clamp(0, self.width()) as usize;
        let right = (x + width.max(0)).clamp(0, self.width()) as usize;
        let top = y.max(0) as usize;
        let bottom = (y + height).max(0) as usize;
        for row in self.pixels.chunks_exact_mut(self.width).take(bottom).skip(top) {
            for pixel in &mut row[left..right] {
                *pixel = colour.over(*pixel, opacity);
            }
        }
    }

    /// One line, from its top left corner.
    pub fn text(&mut self, [x, y]: [i32; 2], text: &str, colour: Colour) {
        let visible = ((self.width() - x) / GLYPH_WIDTH + 1).max(0) as usize;
        for (column, character) in (0..).zip(text.chars().take(visible)) {
            self.glyph([x + column * GLYPH_WIDTH, y], character, colour);
        }
    }

    fn glyph(&mut self, [left, top]: [i32; 2], character: char, colour: Colour) {
        let raster = |character| get_raster(character, FontWeight::Regular, RasterHeight::Size16);
        let shown = if character == '\t' { ' ' } else { character };
        let Some(raster) = raster(shown).or_else(|| raster('?')) else { return };
        for (y, row) in (top..).zip(raster.rows()) {
            for (x, &ink) in (left..).zip(row) {
                if ink > 0 {
                    let opacity = (u32::from(ink) * 5 / 4).min(256);
                    self.blend(x, y, colour, opacity);
                }
            }
        }
    }

    /// One line on a dark backing, so that it can be read over anything.
    pub fn tag(&mut self, [x, y]: [i32; 2], text: &str, colour: Colour) {
        self.fill([x - 3, y], [text_width(text) + 6, LINE_HEIGHT], Colour::BLACK, 150);
        self.text([x, y], text, colour);
    }

    /// Wrapped and centred, ending just above `bottom`. Returns its top.
    pub fn paragraph(&mut self, bottom: i32, text: &str, colour: Colour) -> i32 {
        let columns = (self.width() / GLYPH_WIDTH - 8).clamp(8, 110) as usize;
        // A rule's id, such as OB-8, stays on one line.
        let lines =
            textwrap::wrap(text, Options::new(columns).word_splitter(WordSplitter::NoHyphenation));
        let top = bottom - lines.len() as i32 * LINE_HEIGHT;
        for (row, line) in (0..).zip(&lines) {
            self.tag(
                [(self.width() - text_width(line)) / 2, top + row * LINE_HEIGHT],
                line,
                colour,
            );
        }
        top
    }
}

pub fn text_width(text: &str) -> i32 {
    text.chars().take(4096).count() as i32 * GLYPH_WIDTH
}
