//! The field types that every template shares.

use std::{fmt, io::SeekFrom};

use binrw::{BinRead, BinWrite, binrw};
use glam::{Affine3, Quat, Vec3};

/// For `seek_before`: a field at a documented offset.
pub const fn at(offset: u64) -> SeekFrom {
    SeekFrom::Start(offset)
}

/// A template's four letters, in reading order. Files store them backwards.
#[binrw]
#[br(map = |stored: u32| Self(stored.to_be_bytes()))]
#[bw(map = |tag: &Self| u32::from_be_bytes(tag.0))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tag(pub [u8; 4]);

impl PartialEq<&str> for Tag {
    fn eq(&self, other: &&str) -> bool {
        self.0 == other.as_bytes()
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.0.escape_ascii())
    }
}

/// A reference to another instance of the same file.
#[binrw]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Link(pub u32);

impl Link {
    pub fn index(self) -> Option<usize> {
        (self.0 != 0).then_some((self.0 >> 8) as usize)
    }
}

/// Text in a field of `N` bytes. Retail files have stale memory after the terminator.
#[binrw]
#[derive(Clone, Debug, PartialEq)]
pub struct Text<const N: usize>(pub [u8; N]);

impl<const N: usize> Text<N> {
    /// Cut to leave room for the terminator.
    pub fn new(text: &str) -> Self {
        let mut bytes = [0; N];
        let kept = &text.as_bytes()[..text.floor_char_boundary(N - 1)];
        bytes[..kept.len()].copy_from_slice(kept);
        Self(bytes)
    }
}

impl<const N: usize> fmt::Display for Text<N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&terminated(&self.0))
    }
}

/// The text before the first NUL.
pub fn terminated(bytes: &[u8]) -> String {
    let text = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
    String::from_utf8_lossy(text).into_owned()
}

#[binrw]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector(
    #[br(map = Vec3::from_array)]
    #[bw(map = Vec3::to_array)]
    pub Vec3,
);

#[binrw]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub min: Vector,
    pub max: Vector,
}

/// Where the three axes go, then the translation.
#[binrw]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Matrix(
    #[br(map = |columns| Affine3::from_cols_array(&columns))]
    #[bw(map = Affine3::to_cols_array)]
    pub Affine3,
);

/// The usual Hamilton quaternion. Files store it with `w` negated.
#[binrw]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rotation(
    #[br(map = |[x, y, z, w]: [f32; 4]| Quat::from_xyzw(x, y, z, -w))]
    #[bw(map = |q: &Quat| [q.x, q.y, q.z, -q.w])]
    pub Quat,
);

/// What an array template can hold.
pub trait Element:
    for<'a> BinRead<Args<'a> = ()> + for<'a> BinWrite<Args<'a> = ()> + 'static
{
}
impl<T> Element for T where
    T: for<'a> BinRead<Args<'a> = ()> + for<'a> BinWrite<Args<'a> = ()> + 'static
{
}

/// An array template with a 32-bit count.
#[binrw]
#[derive(Clone, Debug)]
pub struct Array32<T: Element> {
    #[brw(pad_before = 20)]
    #[bw(try_calc = u32::try_from(items.len()))]
    count: u32,
    #[br(count = count)]
    pub items: Vec<T>,
}

/// An array template with a 16-bit count. Retail files have padding in the two bytes before it.
#[binrw]
#[derive(Clone, Debug)]
pub struct Array16<T: Element> {
    #[brw(pad_before = 22)]
    #[bw(try_calc = u16::try_from(items.len()))]
    count: u16,
    #[br(count = count)]
    pub items: Vec<T>,
}

/// Bit 31, which many index fields use as a flag.
pub const HIGH_BIT: u32 = 1 << 31;
