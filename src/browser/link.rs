//! A moment as text for a page's address: `1.`, and then a zip in URL-safe Base64 (`docs/browser.md`).

use std::{
    collections::BTreeSet,
    io::{self, Cursor, Read},
    path::{Path, PathBuf},
};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde::{Deserialize, Serialize};
use zip::ZipArchive;

use super::outputs::{path_in_zip, zipped};
use crate::{
    document::{Document, inputs::Versions},
    format::text::decode_text,
    game::Change,
    viewer::{Viewer, hosting::Outlook},
};

/// Raise this when the contents change their meaning, and keep reading the old ones.
const VERSION: &str = "1";
pub const RECORDING: &str = "link.oniconsole";
const ABOUT: &str = "link.json";
/// In characters. Firefox takes no longer an address.
const LONGEST: usize = 1_000_000;
/// Of all the meshes and their images, in bytes. Further ones are asked for by name.
const MOST_CARRIED: u64 = 512 << 10;
/// Of all its files, in bytes; and how many of them it may ask for.
const MOST_UNPACKED: u64 = 32 << 20;
const MOST_WANTED: usize = 32_768;

pub struct Link {
    pub recording: String,
    pub carried: Vec<(PathBuf, Vec<u8>)>,
    pub about: About,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct About {
    pub ticks: usize,
    /// The files that were read, but are not carried.
    pub wanted: Vec<PathBuf>,
    pub outlook: Outlook,
}

impl Link {
    pub fn of(viewer: &Viewer) -> Result<Self, String> {
        let session = viewer.session();
        let (files, timeline) = (session.files(), session.timeline());
        let found = |read: &Versions| {
            let there = read.paths().filter(|path| files.is_file(path));
            Vec::from_iter(there.filter_map(|path| files.resolve(path).ok()))
        };
        let mut wanted = BTreeSet::from_iter(
            session.game().documents().flat_map(Document::versions).flat_map(found),
        );
        let imports = timeline.changes().iter().filter_map(|logged| match &logged.change {
            Change::Edit(step) => step.edit.import(),
            _ => None,
        });
        let mut of_meshes =
            Vec::from_iter(BTreeSet::from_iter(imports.flat_map(|import| found(&import.read))));
        of_meshes.sort_by_cached_key(|path| files.stamp(path).map(|stamp| stamp.length));

        let (mut carried, mut room) = (Vec::new(), MOST_CARRIED);
        for path in of_meshes {
            match files.read_bytes(&path, room) {
                Ok(bytes) => {
                    room -= bytes.len() as u64;
                    wanted.remove(&path);
                    carried.push((path, bytes));
                }
                Err(_) => _ = wanted.insert(path),
            }
        }
        let about = About {
            ticks: timeline.steps().len(),
            wanted: Vec::from_iter(wanted),
            outlook: viewer.outlook(),
        };
        Ok(Self { recording: session.recording(".".into())?, carried, about })
    }

    pub fn encode(&self) -> Result<String, String> {
        let about = serde_json::to_vec(&self.about).map_err(|error| error.to_string())?;
        let own = [(RECORDING.into(), self.recording.as_bytes()), (ABOUT.into(), &about[..])];
        let carried = self.carried.iter().map(|(path, bytes)| (path_in_zip(path), &bytes[..]));
        let zip = zipped(own.into_iter().chain(carried)).map_err(|error| error.to_string())?;
        let text = format!("{VERSION}.{}", BASE64_URL_SAFE_NO_PAD.encode(zip));
        if text.len() > LONGEST
            || (self.recording.len() + about.len()) as u64 > MOST_UNPACKED - MOST_CARRIED
        {
            return Err("this is too long for a link; save the recording and send that, or go back to an earlier tick".into());
        }
        Ok(text)
    }

    /// Spaces and line ends that a mail has put in, and a full stop that it has taken along, are passed over.
    pub fn decode(text: &str) -> Result<Self, String> {
        if text.len() > 2 * LONGEST {
            return Err(format!("the link is longer than the limit of {LONGEST} characters"));
        }
        let text = percent_encoding::percent_decode_str(text)
            .decode_utf8_lossy()
            .replace(char::is_whitespace, "");
        let zip = match text.trim_end_matches(['.', ',', ')', '>']).split_once('.') {
            Some((VERSION, zip)) => BASE64_URL_SAFE_NO_PAD.decode(zip).map_err(io::Error::other),
            Some((version, _)) if version.parse::<u32>().is_ok() => {
                return Err("the link was made by a newer onisim than this page's".into());
            }
            _ => Err(io::ErrorKind::InvalidData.into()),
        };
        zip.and_then(Self::unpack).map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => format!("the link holds more than the limit of {} MB, or names over {MOST_WANTED} files", MOST_UNPACKED >> 20),
            _ => "the link is damaged, or was cut short on its way; ask for it in a text file, and drop that here".into(),
        })
    }

    fn unpack(zip: Vec<u8>) -> io::Result<Self> {
        let (mut zip, mut carried, mut room) =
            (ZipArchive::new(Cursor::new(zip))?, Vec::new(), MOST_UNPACKED);
        for index in 0..zip.len() {
            let (mut file, mut bytes) = (zip.by_index(index)?, Vec::new());
            let length = file.by_ref().take(room + 1).read_to_end(&mut bytes)?;
            room = room.checked_sub(length as u64).ok_or(io::ErrorKind::FileTooLarge)?;
            carried.push((PathBuf::from(decode_text(file.name_raw())), bytes));
        }
        let mut take = |name: &str| {
            let place = carried.iter().position(|(path, _)| path == Path::new(name));
            place.map(|place| carried.remove(place).1).ok_or(io::ErrorKind::NotFound)
        };
        let (recording, about) =
            (decode_text(&take(RECORDING)?), serde_json::from_slice::<About>(&take(ABOUT)?)?);
        if about.wanted.len() > MOST_WANTED {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        Ok(Self { recording, carried, about })
    }
}
