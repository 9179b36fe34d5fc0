//! Oni's files made or altered byte by byte, at the offsets that their formats give.

use std::{fs, path::Path};

use glam::Vec3;

use crate::{
    document::Source,
    files::{Files, MemoryFiles},
    format::writer::OniWriter,
    level::Level,
    testing::{Trial, data, open},
};

#[derive(Clone, Default)]
pub struct Bytes(pub Vec<u8>);

impl Bytes {
    pub fn zeros(length: usize) -> Self {
        Self(vec![0; length])
    }

    pub fn put(mut self, offset: usize, bytes: impl AsRef<[u8]>) -> Self {
        let end = offset + bytes.as_ref().len();
        self.0.resize(self.0.len().max(end), 0);
        self.0[offset..end].copy_from_slice(bytes.as_ref());
        self
    }

    pub fn short(self, offset: usize, number: u16) -> Self {
        self.put(offset, number.to_le_bytes())
    }

    pub fn word(self, offset: usize, number: u32) -> Self {
        self.put(offset, number.to_le_bytes())
    }

    pub fn floats(self, offset: usize, numbers: &[f32]) -> Self {
        self.put(offset, Vec::from_iter(numbers.iter().flat_map(|number| number.to_le_bytes())))
    }

    pub fn tag(self, offset: usize, tag: &[u8; 4]) -> Self {
        self.word(offset, u32::from_be_bytes(*tag))
    }
}

/// A full name, and the `.oni` file of that instance.
pub type Oni = (String, Vec<u8>);

/// The offsets that `fields` writes at count the 8-byte prefix.
pub fn instance(name: &str, fields: impl FnOnce(&mut OniWriter) -> Bytes) -> Oni {
    let mut writer = OniWriter::new();
    let fields = fields(&mut writer).0.split_off(8);
    (name.into(), writer.finish(name, fields).unwrap())
}

pub fn bina(name: &str, part: &Bytes) -> Oni {
    instance(&format!("BINA{name}"), |writer| {
        Bytes::default().word(8, part.0.len() as u32).word(12, writer.add_raw(&part.0))
    })
}

pub fn record(kind: &[u8; 4], size: usize, position: Vec3) -> Bytes {
    Bytes::zeros(size).tag(0, kind).floats(0xC, &position.to_array())
}

pub fn collection(name: &str, records: impl IntoIterator<Item = Bytes>) -> Oni {
    let mut part = Bytes::zeros(12).tag(0, b"OBJC");
    for record in records {
        part.0.extend((record.0.len() as u32).to_le_bytes());
        part.0.extend(record.0);
    }
    bina(&format!("CJBO{name}"), &part)
}

/// The lab with these as a mod.
pub fn lab_with(instances: impl IntoIterator<Item = Oni>) -> Trial {
    let files = MemoryFiles::new();
    for (name, bytes) in instances {
        files.insert(format!("mod/{name}.oni"), bytes);
    }
    Trial::open(&Files::new(files), Source { mods: vec!["mod".into()], ..Source::default() })
}

pub fn level_of(trial: &Trial) -> Level {
    Level::clone(trial.session.game().level())
}

/// One of the lab's files.
pub fn lab_file(name: &str) -> Bytes {
    Bytes(fs::read(data("lab/oni").join(format!("{name}.oni"))).unwrap())
}

/// Where the data of a file's first instance with this tag lies, its prefix included.
pub fn offset_of(file: &Bytes, tag: &[u8; 4]) -> usize {
    let word = |at: usize| u32::from_le_bytes(file.0[at..at + 4].try_into().unwrap());
    let descriptor = (0x40..).step_by(20).find(|&at| word(at) == u32::from_be_bytes(*tag)).unwrap();
    (word(0x20) + word(descriptor + 4)) as usize - 8
}

/// The lab, opened from its `.dat` after `edit` has changed that.
pub fn patched_lab(edit: impl FnOnce(Bytes) -> Bytes) -> Level {
    let (folder, lab) = (tempfile::tempdir().unwrap(), Path::new("lab/retail-style/level1_Final"));
    let [from, to] = [data("").join(lab), folder.path().join("level1_Final")];
    let dat = edit(Bytes(fs::read(from.with_extension("dat")).unwrap()));
    fs::write(to.with_extension("dat"), dat.0).unwrap();
    fs::copy(from.with_extension("raw"), to.with_extension("raw")).unwrap();
    open(&to.with_extension("dat"))
}
