//! A level 0 with as many animations as the game's.

use crate::format::{
    container::{Descriptor, Directory, PREFIX},
    decode,
    writer::encode,
};

const DAT: &[u8] = include_bytes!("../../../data/lab/body/level0_Body.dat");
const RAW: &[u8] = include_bytes!("../../../data/lab/body/level0_Body.raw");
/// BD-3: where a TRAC's count is. Its entries follow.
const COUNT_AT: usize = 0x1E;
const ENTRY_BYTES: usize = 12;

/// The `.dat` and `.raw` of the lab's player, with copies of one animation added to its collection.
pub fn level_zero_with_animations(copies: u16) -> Option<[Vec<u8>; 2]> {
    let Directory { mut header, mut descriptors } = decode(DAT, 0).ok()?;
    let (data_at, names_at) = (header.data.offset as usize, header.names.offset as usize);
    let fields =
        |it: &Descriptor| &DAT[data_at + it.data_offset as usize - PREFIX..][..it.size as usize];
    let clip = *descriptors.iter().find(|it| it.tag == "TRAM")?;
    let collection = descriptors.iter().position(|it| it.tag == "TRAC")?;

    let mut entries = fields(&descriptors[collection]).to_vec();
    let count = u16::from_le_bytes(*entries[COUNT_AT..].first_chunk()?);
    entries.truncate(COUNT_AT + 2 + usize::from(count) * ENTRY_BYTES);
    entries[COUNT_AT..][..2].copy_from_slice(&(count + copies).to_le_bytes());

    let mut file = DAT.to_vec();
    let mut append = |bytes: &[u8], table: usize| {
        file.extend(bytes);
        (file.len() - bytes.len() - table) as u32
    };
    for number in 0..copies {
        entries.extend([1, 0, (descriptors.len() as u32) << 8 | 1].map(u32::to_le_bytes).concat());
        let name_offset = append(format!("TRAMcopy_{number}\0").as_bytes(), names_at);
        let data_offset = append(fields(&clip), data_at - PREFIX);
        descriptors.push(Descriptor { name_offset, data_offset, ..clip });
    }
    descriptors[collection].data_offset = append(&entries, data_at - PREFIX);
    descriptors[collection].size = entries.len() as u32;

    // The new directory goes in front of all that.
    header.instance_count = descriptors.len() as u32;
    let shift = encode(&(&header, &descriptors)).ok()?.len() as u32;
    header.data.offset += shift;
    header.names.offset += shift;
    Some([[encode(&(header, descriptors)).ok()?, file].concat(), RAW.to_vec()])
}
