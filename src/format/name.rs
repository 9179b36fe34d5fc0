//! The names of instances, and of the files that hold them.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

/// In bytes, with the tag.
pub const LONGEST_NAME: usize = 63;

/// OniSplit counts a name's characters but writes its bytes, so anything beyond ASCII corrupts the
/// level that it packs. A longer name crashes it.
pub fn is_packable(full_name: &str) -> bool {
    full_name.len() <= LONGEST_NAME && full_name.chars().all(|c| c.is_ascii_graphic() || c == ' ')
}

/// The nearest name that leaves room for a tag and a suffix, and that any file system takes as it is.
pub fn plain_name(name: &str) -> String {
    const LONGEST_STEM: usize = 48;
    let is_plain = |c: char| c.is_ascii_graphic() && !r#""<>|:*?\/%"#.contains(c);
    let ascii = deunicode::deunicode_with_tofu(name, "_");
    ascii.chars().map(|c| if is_plain(c) { c } else { '_' }).take(LONGEST_STEM).collect()
}

/// Escapes what Windows forbids, so that no name can lead out of a folder.
pub fn file_name(full_name: &str) -> String {
    const FORBIDDEN: &AsciiSet = &CONTROLS
        .add(b'"')
        .add(b'<')
        .add(b'>')
        .add(b'|')
        .add(b':')
        .add(b'*')
        .add(b'?')
        .add(b'\\')
        .add(b'/')
        .add(b'%');
    format!("{}.oni", utf8_percent_encode(full_name, FORBIDDEN))
}

/// The reverse, for a file's name without its extension.
pub fn name_in_stem(stem: &str) -> Cow<'_, str> {
    percent_decode_str(stem).decode_utf8_lossy()
}
