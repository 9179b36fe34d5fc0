//! Writing a `.oni`, with the same definitions that read one.

use binrw::{BinWrite, io::Cursor};

use super::{
    container::{Descriptor, Header, ONI_VERSION, PC_RETAIL, PLACEHOLDER, PREFIX, Table, UNNAMED},
    primitive::{Link, Tag},
};

const ALIGNMENT: usize = 32;
const HEADER_BYTES: usize = 64;
const DESCRIPTOR_BYTES: usize = 20;

/// An instance's fields, without its prefix.
pub fn encode<T: for<'a> BinWrite<Args<'a> = ()>>(record: &T) -> Result<Vec<u8>, String> {
    let mut bytes = Cursor::new(Vec::new());
    record.write_le(&mut bytes).map_err(|_| "an array is too long for its template")?;
    Ok(bytes.into_inner())
}

enum Slot {
    Data(Tag, Vec<u8>),
    Placeholder(String),
}

/// The subject is instance 0. Its fields come last, as they link to the others.
pub struct OniWriter {
    slots: Vec<Slot>,
    raw: Vec<u8>,
}

impl OniWriter {
    pub fn new() -> Self {
        Self { slots: vec![Slot::Placeholder(String::new())], raw: Vec::new() }
    }

    pub fn add(&mut self, tag: Tag, fields: Vec<u8>) -> Link {
        self.slots.push(Slot::Data(tag, fields));
        link(self.slots.len() - 1)
    }

    pub fn add_record<T: for<'a> BinWrite<Args<'a> = ()>>(
        &mut self,
        tag: &[u8; 4],
        record: &T,
    ) -> Result<Link, String> {
        Ok(self.add(Tag(*tag), encode(record)?))
    }

    /// Returns its offset, which is never 0, as that means none.
    pub fn add_raw(&mut self, part: &[u8]) -> u32 {
        let offset = (self.raw.len() + 1).next_multiple_of(ALIGNMENT);
        self.raw.resize(offset, 0);
        self.raw.extend(part);
        offset as u32
    }

    /// A link to an instance in another file.
    pub fn refer(&mut self, full_name: &str) -> Link {
        let known = self
            .slots
            .iter()
            .position(|slot| matches!(slot, Slot::Placeholder(name) if name == full_name));
        if let Some(index) = known {
            return link(index);
        }
        self.slots.push(Slot::Placeholder(full_name.to_owned()));
        link(self.slots.len() - 1)
    }

    pub fn finish(mut self, full_name: &str, fields: Vec<u8>) -> Result<Vec<u8>, String> {
        self.slots[0] = Slot::Data(tag_of(full_name), fields);
        let mut descriptors = Vec::new();
        let mut data = Vec::new();
        let mut names = [full_name.as_bytes(), &[0]].concat();
        for (index, slot) in self.slots.iter().enumerate() {
            let descriptor = match slot {
                Slot::Placeholder(name) => append_placeholder(&mut names, name),
                Slot::Data(tag, fields) => append_instance(&mut data, index, *tag, fields),
            };
            descriptors.push(descriptor);
        }
        let names_at =
            (HEADER_BYTES + DESCRIPTOR_BYTES * descriptors.len()).next_multiple_of(ALIGNMENT);
        let data_at = (names_at + names.len()).next_multiple_of(ALIGNMENT);
        let raw_at = if self.raw.is_empty() { 0 } else { data_at + data.len() };
        let table =
            |offset: usize, bytes: &[u8]| Table { offset: offset as u32, size: bytes.len() as u32 };
        let header = Header {
            checksum: PC_RETAIL,
            version: ONI_VERSION,
            sizes: [HEADER_BYTES as u16, DESCRIPTOR_BYTES as u16, 16, 8],
            instance_count: descriptors.len() as u32,
            data: table(data_at, &data),
            names: table(names_at, &names),
            raw: table(raw_at, &self.raw),
        };
        let mut file = encode(&(header, descriptors))?;
        for (offset, bytes) in [(names_at, names), (data_at, data)] {
            file.resize(offset, 0);
            file.extend(bytes);
        }
        file.extend(self.raw);
        Ok(file)
    }
}

fn append_placeholder(names: &mut Vec<u8>, full_name: &str) -> Descriptor {
    let name_offset = names.len() as u32;
    names.extend(full_name.bytes());
    names.push(0);
    Descriptor { tag: tag_of(full_name), data_offset: 0, name_offset, size: 0, flags: PLACEHOLDER }
}

fn append_instance(data: &mut Vec<u8>, index: usize, tag: Tag, fields: &[u8]) -> Descriptor {
    let start = data.len();
    data.extend(link(index).0.to_le_bytes());
    data.resize(start + PREFIX, 0);
    data.extend(fields);
    data.resize(data.len().next_multiple_of(ALIGNMENT), 0);
    Descriptor {
        tag,
        data_offset: (start + PREFIX) as u32,
        name_offset: 0,
        size: (data.len() - start) as u32,
        flags: if index == 0 { 0 } else { UNNAMED },
    }
}

fn link(index: usize) -> Link {
    Link((index as u32) << 8 | 1)
}

fn tag_of(full_name: &str) -> Tag {
    Tag(full_name.as_bytes().first_chunk().copied().unwrap_or_default())
}
