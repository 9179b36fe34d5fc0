//! ONLV, the root of a level, and AISA, the characters that scripts can create.

use binrw::binrw;

use super::primitive::{Link, Text};

#[binrw]
#[derive(Clone)]
pub struct Onlv {
    pub name: Text<64>,
    pub environment: Link,
    pub objects: Link,
    /// The game ignores these and the other three.
    pub unused_before_sky: [Link; 3],
    pub sky: Link,
    #[brw(pad_before = 4)]
    pub character_setups: Link,
    pub unused_after_setups: [Link; 3],
    pub object_quads: Link,
    pub particles: Link,
    #[brw(pad_before = 644)]
    pub corpses: Link,
}

#[binrw]
pub struct AisaEntry {
    pub name: Text<32>,
    pub script_id: i16,
    pub flag: i16,
    #[brw(pad_before = 2)]
    pub team: u16,
    pub class: Link,
    #[brw(pad_before = 36)]
    pub scripts: [Text<32>; 8],
    #[brw(pad_after = 12)]
    pub weapon: Link,
}
