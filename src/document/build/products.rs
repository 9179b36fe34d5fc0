//! What a build wrote and printed, and how the cache keeps it.

use std::{collections::BTreeMap, path::Path};

use binrw::binrw;

use crate::{
    files::Files,
    format::{
        container::is_whole_oni, decode, fingerprint::Fingerprint, name::name_in_stem,
        text::listed, writer::encode,
    },
};

/// Of a file in the cache, in bytes.
const LARGEST_KEPT: u64 = 1 << 30;
/// Raise it when a build is made in another way, or kept in another form.
const CACHE_VERSION: u32 = 1;

#[derive(Default)]
pub struct Products {
    /// Each `.oni`, by its file's name.
    pub instances: BTreeMap<String, Vec<u8>>,
    pub(super) printed: Vec<String>,
}

#[binrw]
struct Kept {
    label: Part,
    printed: Part,
    #[bw(try_calc = u32::try_from(files.len()))]
    count: u32,
    /// A name and the contents.
    #[br(count = count)]
    files: Vec<[Part; 2]>,
}

#[binrw]
struct Part {
    #[bw(try_calc = u32::try_from(bytes.len()))]
    length: u32,
    #[br(count = length)]
    bytes: Vec<u8>,
}

impl Part {
    fn of(bytes: impl Into<Vec<u8>>) -> Self {
        Self { bytes: bytes.into() }
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }
}

fn label(key: Fingerprint) -> String {
    format!("onisim build {CACHE_VERSION} {key}")
}

impl Products {
    /// OniSplit can end well although it has not written all of a level.
    pub(super) fn check(&self) -> Result<(), String> {
        if let Some((name, _)) = self.instances.iter().find(|(_, bytes)| !is_whole_oni(bytes)) {
            return Err(format!("OniSplit wrote only part of {name}; is the disk full?"));
        }
        let unfit = self.instances.keys().map(|file| name_in_stem(file.trim_end_matches(".oni")));
        let unfit = listed(unfit.filter(|name| !name.is_ascii()));
        if !unfit.is_empty() {
            return Err(format!(
                "OniSplit garbles names that are not ASCII, in the game too; rename the image, object or file behind {unfit}"
            ));
        }
        let is_absent = |tag: &&str| !self.instances.keys().any(|name| name.starts_with(tag));
        let Some(tag) = ["ONLV", "AKEV"].into_iter().find(is_absent) else { return Ok(()) };
        let last = self.printed.iter().rfind(|line| !line.trim().is_empty());
        let last = last.map(|line| format!("; the last that it printed was: {}", line.trim()));
        Err(format!("OniSplit ended without writing the level's {tag}{}", last.unwrap_or_default()))
    }

    pub(super) fn recall(files: &Files, cache: &Path, key: Fingerprint) -> Option<Self> {
        // A stale one is not read whole.
        let label = encode(&Part::of(label(key))).ok()?;
        files.read_range(cache, 0..label.len() as u64).ok().filter(|start| *start == label)?;
        let kept: Kept = decode(&files.read_bytes(cache, LARGEST_KEPT).ok()?, 0).ok()?;
        let products = Self {
            printed: kept.printed.text().lines().map(String::from).collect(),
            instances: kept
                .files
                .into_iter()
                .map(|[name, file]| (name.text(), file.bytes))
                .collect(),
        };
        products.check().is_ok().then_some(products)
    }

    /// The cache only saves time, so a failure to write it is no error.
    pub(super) fn keep(&self, files: &Files, cache: &Path, key: Fingerprint) {
        let parts = |(name, file): (&String, &Vec<u8>)| [Part::of(&**name), Part::of(&**file)];
        let kept = Kept {
            label: Part::of(label(key)),
            printed: Part::of(self.printed.join("\n")),
            files: self.instances.iter().map(parts).collect(),
        };
        if let Ok(bytes) = encode(&kept) {
            _ = files.write(cache, &bytes);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{
        format::container::is_whole_oni,
        testing::{data, files_under},
    };

    #[test]
    fn every_file_of_onisplits_is_whole_until_it_is_cut() {
        let files = files_under(&data(""), &["oni"]);
        assert!(files.len() > 100);
        for file in files {
            let bytes = std::fs::read(&file).unwrap();
            let cuts = [0, 100, bytes.len() / 2];
            assert!(is_whole_oni(&bytes), "{file:?}");
            assert!(!cuts.iter().any(|&length| is_whole_oni(&bytes[..length])), "{file:?}");
        }
    }
}
