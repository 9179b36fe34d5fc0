//! `.dat` and `.oni` files: a table of instances, and the raw parts that they point into.

use std::{borrow::Cow, ops::Range};

use binrw::{BinRead, binrw};

use super::{
    FileError, decode,
    name::name_in_stem,
    primitive::{Tag, terminated},
    raw::{self, RawFile, RawPart},
};

pub const PC_RETAIL: u64 = 0x0003_BCDF_33DC_271F;
/// Revisions of the wiki differ in one digit.
const PLAYSTATION: [u64; 2] = [0x0003_BA70_A8DB_AE11, 0x0003_BA70_A8D8_AE11];
const ONIX_VERSION: Tag = Tag(*b"VR33");
const DAT_VERSION: Tag = Tag(*b"VR31");
pub const ONI_VERSION: Tag = Tag(*b"VR32");
pub const UNNAMED: u32 = 1;
pub const PLACEHOLDER: u32 = 2;
/// Every instance starts with its own id and its file's.
pub const PREFIX: usize = 8;
const MAX_NAME_BYTES: usize = 256;
const MAX_INSTANCES: u32 = 1 << 19;

#[binrw]
pub struct Header {
    pub checksum: u64,
    pub version: Tag,
    pub sizes: [u16; 4],
    #[brw(pad_after = 8)]
    pub instance_count: u32,
    pub data: Table,
    pub names: Table,
    #[brw(pad_after = 8)]
    pub raw: Table,
}

impl Header {
    fn check(&self) -> Result<(), String> {
        let count = self.instance_count;
        Err(if PLAYSTATION.contains(&self.checksum) {
            "PlayStation 2 files are not supported".into()
        } else if self.version == ONIX_VERSION {
            "it is data for the OniX engine (VR33), which is not supported; open the files of the original game".into()
        } else if ![DAT_VERSION, ONI_VERSION].contains(&self.version) {
            "it is not an Oni file: the header has neither VR31 nor VR32".into()
        } else if count > MAX_INSTANCES {
            format!("it claims {count} instances; the limit is {MAX_INSTANCES}")
        } else {
            return Ok(());
        })
    }
}

#[binrw]
#[derive(Default)]
pub struct Table {
    pub offset: u32,
    pub size: u32,
}

#[binrw]
#[derive(Clone, Copy)]
pub struct Descriptor {
    pub tag: Tag,
    pub data_offset: u32,
    pub name_offset: u32,
    pub size: u32,
    pub flags: u32,
}

#[derive(BinRead)]
pub struct Directory {
    pub header: Header,
    #[br(count = header.instance_count)]
    pub descriptors: Vec<Descriptor>,
}

pub struct Instance {
    pub tag: Tag,
    /// The full name, tag first.
    pub name: Option<String>,
    /// `None` for a placeholder: a name whose data is in some other file.
    data: Option<Range<usize>>,
}

impl Instance {
    pub fn is_placeholder(&self) -> bool {
        self.data.is_none()
    }
}

pub type Bytes = Cow<'static, [u8]>;

enum RawParts {
    /// A `.oni` holds its own, from this offset.
    Inside(u32),
    Beside {
        raw: Box<dyn RawFile>,
        sep: Option<Box<dyn RawFile>>,
    },
}

pub struct Container {
    /// The path as messages show it.
    pub file: String,
    pub instances: Vec<Instance>,
    bytes: Bytes,
    raw: RawParts,
}

impl Container {
    /// `stem` is the file's name without its extension, and `companion` fetches the file of the
    /// same stem with another extension.
    pub fn parse<Raw: RawFile + 'static>(
        file: String,
        stem: &str,
        bytes: Bytes,
        mut companion: impl FnMut(&str) -> Result<Raw, FileError>,
    ) -> Result<Self, FileError> {
        let fail = |cause: &str| FileError::new(&file, cause);
        let header: Header =
            decode(&bytes, 0).map_err(|_| fail("it is too short to be an Oni file"))?;
        header.check().map_err(|cause| fail(&cause))?;
        let Directory { header, descriptors } =
            decode(&bytes, 0).map_err(|cause| fail(&cause).at("instance table"))?;

        let mut instances = Vec::with_capacity(descriptors.len());
        for (index, descriptor) in descriptors.iter().enumerate() {
            let place = || format!("{} #{index}", descriptor.tag);
            let instance = locate(descriptor, &header, &bytes);
            instances.push(instance.map_err(|cause| fail(cause).at(place()))?);
        }

        let raw = if header.version == ONI_VERSION {
            let subject = instances.first_mut().ok_or_else(|| fail("it holds no instance"))?;
            subject.name = Some(subject_name(subject.tag, stem));
            RawParts::Inside(header.raw.offset)
        } else {
            let mut open = |extension| Ok(Box::new(companion(extension)?) as Box<dyn RawFile>);
            let sep = if header.checksum == PC_RETAIL { None } else { Some(open("sep")?) };
            RawParts::Beside { raw: open("raw")?, sep }
        };
        Ok(Self { file, instances, bytes, raw })
    }

    /// The file itself, then its `.raw` and its `.sep`.
    fn files(&self) -> impl Iterator<Item = &dyn RawFile> {
        let (raw, sep) = match &self.raw {
            RawParts::Inside(_) => (None, None),
            RawParts::Beside { raw, sep } => (Some(&**raw), sep.as_deref()),
        };
        [Some(&self.bytes as &dyn RawFile), raw, sep].into_iter().flatten()
    }

    /// Of all its files, in bytes.
    pub fn length(&self) -> u64 {
        self.files().map(RawFile::length).sum()
    }

    /// All of its files, piece by piece.
    pub fn contents(&self) -> impl Iterator<Item = Cow<'_, [u8]>> {
        self.files().flat_map(raw::chunks)
    }

    /// For a `.dat`: the extension and all the bytes of each of its files.
    pub fn copies(&self) -> impl Iterator<Item = (&'static str, Vec<u8>)> {
        let whole = |file| Vec::from_iter(raw::chunks(file)).concat();
        ["dat", "raw", "sep"].into_iter().zip(self.files().map(whole))
    }

    /// The whole file, if it is an `.oni`.
    pub fn as_oni(&self) -> Option<&[u8]> {
        matches!(self.raw, RawParts::Inside(_)).then_some(&self.bytes)
    }

    /// The named instances that it holds, with their indices.
    pub fn names(&self) -> impl Iterator<Item = (usize, &str)> {
        let held = self.instances.iter().enumerate().filter(|(_, it)| !it.is_placeholder());
        held.filter_map(|(index, instance)| Some((index, instance.name.as_deref()?)))
    }

    /// The names of the instances that it links to in other files.
    pub fn needs(&self) -> impl Iterator<Item = &str> {
        let placeholders = self.instances.iter().filter(|instance| instance.is_placeholder());
        placeholders.filter_map(|instance| instance.name.as_deref())
    }

    /// Whether textures and BINA parts are in a `.sep`, as on the Mac and in the demo.
    pub fn has_sep(&self) -> bool {
        matches!(self.raw, RawParts::Beside { sep: Some(_), .. })
    }

    /// An instance's bytes, prefix included; empty for a placeholder.
    pub fn data(&self, instance: &Instance) -> &[u8] {
        instance.data.clone().and_then(|range| self.bytes.get(range)).unwrap_or_default()
    }

    /// `size` bytes of a raw part that belongs to an instance of template `owner`.
    pub fn raw_part(&self, owner: Tag, offset: u32, size: usize) -> Result<RawPart<'_>, String> {
        let (file, start, name) = self.raw_file(owner);
        RawPart::within(file, u64::from(start) + u64::from(offset), size).ok_or_else(|| {
            format!("its {size} raw bytes at offset {offset} lie past the end of the {name}")
        })
    }

    /// How many bytes such a part could have at most.
    pub fn raw_room(&self, owner: Tag, offset: u32) -> u64 {
        let (file, start, _) = self.raw_file(owner);
        file.length().saturating_sub(u64::from(start) + u64::from(offset))
    }

    /// The file that holds this template's raw parts, where they start in it, and what to call it.
    fn raw_file(&self, owner: Tag) -> (&dyn RawFile, u32, &str) {
        match &self.raw {
            RawParts::Inside(start) => (&self.bytes, *start, "file"),
            RawParts::Beside { sep: Some(sep), .. } if owner == "TXMP" || owner == "BINA" => {
                (&**sep, 0, ".sep file")
            }
            RawParts::Beside { raw, .. } => (&**raw, 0, ".raw file"),
        }
    }
}

/// Whether an `.oni` is as long as its instances and its raw part need. The last instance's padding
/// is not written, and a TXCA that has been packed claims more than it holds.
pub fn is_whole_oni(bytes: &[u8]) -> bool {
    const ALIGNMENT: u64 = 32;
    let length = bytes.len() as u64;
    decode::<Header>(bytes, 0).is_ok_and(|header| header.check().is_ok())
        && decode(bytes, 0).is_ok_and(
            |Directory { header: Header { data, raw, .. }, descriptors }| {
                let is_whole = |it: &Descriptor| {
                    let size = if it.tag.0 == *b"TXCA" { 0 } else { it.size };
                    let end = u64::from(data.offset) + u64::from(it.data_offset) + u64::from(size);
                    it.flags & PLACEHOLDER != 0 || end < length + ALIGNMENT + PREFIX as u64
                };
                descriptors.iter().all(is_whole)
                    && (raw.size == 0 || u64::from(raw.offset) + u64::from(raw.size) <= length)
            },
        )
}

fn locate(
    descriptor: &Descriptor,
    header: &Header,
    bytes: &[u8],
) -> Result<Instance, &'static str> {
    let name = if descriptor.flags & UNNAMED == 0 {
        let start = header.names.offset as usize + descriptor.name_offset as usize;
        let rest = bytes.get(start..).ok_or("its name lies past the end of the file")?;
        Some(terminated(&rest[..rest.len().min(MAX_NAME_BYTES)]))
    } else {
        None
    };
    let placeholder =
        descriptor.flags & PLACEHOLDER != 0 || descriptor.data_offset == 0 || descriptor.size == 0;
    let data = if placeholder {
        None
    } else {
        let start = (header.data.offset as usize + descriptor.data_offset as usize)
            .checked_sub(PREFIX)
            .filter(|&start| start < bytes.len())
            .ok_or("its data lies past the end of the file")?;
        // The last instance's padding is not written.
        Some(start..bytes.len().min(start + descriptor.size as usize))
    };
    Ok(Instance { tag: descriptor.tag, name, data })
}

/// A `.oni` file's subject is named by the file, so renaming the file renames the instance.
fn subject_name(tag: Tag, stem: &str) -> String {
    let name = name_in_stem(stem);
    match name.split_at_checked(4) {
        Some((start, rest)) if start.as_bytes().eq_ignore_ascii_case(&tag.0) => {
            format!("{tag}{rest}")
        }
        _ => format!("{tag}{name}"),
    }
}
