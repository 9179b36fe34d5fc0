//! PAR3, a particle class: the raw part of a BINA named `3RAP` and the class.

use binrw::BinRead;

use super::primitive::{Tag, Text, at};

#[derive(BinRead)]
pub struct Par3 {
    #[br(assert(_tag == "PAR3", "its raw part is not a particle class"))]
    _tag: Tag,
    #[br(seek_before = at(0xC))]
    pub flags: [u32; 2],
    /// PA-9: the actions that start switched off.
    pub switched_off: u32,
    _counts: [u16; 3],
    /// For each event, its first action and one past its last.
    #[br(seek_before = at(0x20))]
    pub events: [[u16; 2]; 16],
    pub lifetime: Value,
    pub collision_radius: Value,
    #[br(seek_before = at(0x30C), count = _counts[0])]
    pub variables: Vec<Variable>,
    #[br(count = _counts[1])]
    pub actions: Vec<Action>,
    /// Some retail classes end in the middle of their emitters.
    #[br(count = _counts[2])]
    pub emitters: Vec<IfComplete>,
}

#[derive(BinRead)]
pub struct IfComplete(#[br(try)] pub Option<Emitter>);

#[derive(BinRead, Clone, Debug)]
pub struct Value(#[br(pad_size_to = 28)] pub ValueKind);

#[derive(BinRead, Clone, Debug)]
pub enum ValueKind {
    #[br(magic = 0u32)]
    Variable(Text<16>),
    #[br(magic = 3u32)]
    Constant(f32),
    #[br(magic = 4u32)]
    Uniform(f32, f32),
    /// A bell curve; only its mean is read.
    #[br(magic = 5u32)]
    Mean(f32),
    #[br(magic = 10u32)]
    Integer(i32),
    NotANumber(#[br(map = |_: u32| ())] ()),
}

#[derive(BinRead)]
pub struct Variable {
    pub name: Text<16>,
    #[br(pad_before = 8)]
    pub initial: Value,
}

#[derive(BinRead)]
pub struct Action {
    pub kind: u32,
    #[br(pad_before = 0xC4)]
    pub arguments: [Value; 8],
}

#[derive(BinRead)]
pub struct Emitter {
    pub class: Text<64>,
    #[br(pad_before = 4)]
    pub flags: u32,
    #[br(pad_before = 2)]
    pub probability: u16,
    pub copies: f32,
    /// The kinds of rate, position, direction and speed; 0 is the plainest of each.
    #[br(pad_before = 4, pad_after = 8)]
    pub kinds: [u32; 4],
    pub values: [Value; 12],
}
