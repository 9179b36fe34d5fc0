//! TMBD, which gives each texture its material, and Mtrl, a material.

use binrw::BinRead;

use super::primitive::{Link, Tag, Text, at};

/// The raw part of a BINA.
#[derive(BinRead)]
pub struct Tmbd {
    #[br(assert(_tag == "TMBD", "its raw part is not a table of materials"))]
    _tag: Tag,
    #[br(seek_before = at(0xC))]
    _count: u32,
    #[br(count = _count)]
    pub entries: Vec<TextureMaterial>,
}

/// Both names are without their tags.
#[derive(BinRead)]
pub struct TextureMaterial {
    pub material: Text<32>,
    pub texture: Text<32>,
}

#[derive(BinRead)]
pub struct Mtrl {
    #[br(seek_before = at(0x10))]
    pub parent: Link,
}
