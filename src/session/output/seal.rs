//! The comment by which onisim knows a picture or a recording that it wrote, and that nobody has
//! changed since: a fingerprint of the rest of the file.

use std::path::Path;

use crate::{files::Files, format::fingerprint::Fingerprint};

/// Larger than any that onisim writes, in bytes.
const LARGEST_FILE: u64 = 1 << 30;
/// A PNG's signature and its header chunk.
const PNG_HEADER_BYTES: usize = 33;

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Png,
    Gif,
    Recording,
    Page,
}

impl Kind {
    pub(super) fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Gif => "gif",
            Self::Recording => "oniconsole",
            Self::Page => "html",
        }
    }

    pub(super) fn sealed(self, body: &[u8]) -> Vec<u8> {
        let (before, after) = body.split_at(self.place(body, body.len()));
        [before, &self.comment(Fingerprint::of(body)), after].concat()
    }

    pub(super) fn is_sealed_file(self, files: &Files, path: &Path) -> bool {
        files.read_bytes(path, LARGEST_FILE).is_ok_and(|file| self.is_sealed(&file))
    }

    fn is_sealed(self, file: &[u8]) -> bool {
        let length = self.comment(Fingerprint::of("")).len();
        let Some(body_length) = file.len().checked_sub(length) else { return false };
        let (before, rest) = file.split_at(self.place(file, body_length));
        let (comment, after) = rest.split_at(length);
        comment == self.comment(Fingerprint::of_all([before, after]))
    }

    /// Where the comment goes.
    fn place(self, file: &[u8], body_length: usize) -> usize {
        let place = match self {
            Self::Png => PNG_HEADER_BYTES,
            Self::Gif => body_length.saturating_sub(1),
            Self::Recording | Self::Page => {
                file.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1)
            }
        };
        place.min(body_length)
    }

    fn comment(self, fingerprint: Fingerprint) -> Vec<u8> {
        let text = format!("onisim seal {fingerprint}");
        match self {
            Self::Png => {
                let chunk = format!("tEXtComment\0{text}").into_bytes();
                let (length, checksum) = (chunk.len() as u32 - 4, crc32fast::hash(&chunk));
                [&length.to_be_bytes()[..], &chunk, &checksum.to_be_bytes()].concat()
            }
            Self::Gif => [&[0x21, 0xFE, text.len() as u8], text.as_bytes(), &[0]].concat(),
            Self::Recording => format!("# {text}\n").into_bytes(),
            Self::Page => format!("<!-- {text} -->\n").into_bytes(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_to_any_byte_or_a_cut_breaks_the_seal() {
        let body = b"# A title that is longer than a PNG's header\nsleep 1\n";
        for kind in [Kind::Png, Kind::Gif, Kind::Recording, Kind::Page] {
            let file = kind.sealed(body);
            assert!(kind.is_sealed(&file) && !kind.is_sealed(body));
            for at in 0..file.len() {
                let mut changed = file.clone();
                changed[at] ^= 1;
                assert!(!kind.is_sealed(&changed) && !kind.is_sealed(&file[..at]), "{kind:?} {at}");
            }
        }
    }
}
