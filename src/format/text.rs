//! Text on its way in from users' files and out to a terminal.

use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

/// The largest console file or XML file that is read, in bytes.
pub const LARGE_TEXT: u64 = 64 << 20;
/// Likewise for a mesh's source.
pub const MESH_TEXT: u64 = 16 << 20;
/// Likewise for settings, and for all of a level's scripts together.
pub const SMALL_TEXT: u64 = 4 << 20;

/// UTF-8, or UTF-16 with a byte-order mark, with every kind of line end made `\n`.
pub fn decode_text(bytes: &[u8]) -> String {
    decode_as(UTF_8, bytes)
}

/// In the encoding that its declaration or its byte-order mark names.
pub fn decode_xml(bytes: &[u8]) -> String {
    decode_as(xmldecl::parse(bytes.trim_ascii_start()).unwrap_or(UTF_8), bytes)
}

fn decode_as(encoding: &'static Encoding, bytes: &[u8]) -> String {
    encoding.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// Names come from strangers' files, so control characters must not reach a terminal.
pub fn printable(text: &str) -> String {
    let harmless = |c: char| !c.is_control() || c == '\n' || c == '\t';
    text.chars().map(|c| if harmless(c) { c } else { char::REPLACEMENT_CHARACTER }).collect()
}

/// For a name within a line, which must not be able to start a line of its own.
pub fn one_line(name: &str) -> String {
    name.replace(char::is_control, "\u{FFFD}")
}

/// A path for a command that the user may paste. Double quotes suit every shell, but keep only
/// plain text from being run.
pub fn shell_word(path: &Path) -> String {
    let text = one_line(&path.to_string_lossy());
    let text = if text.starts_with('-') { format!("./{text}") } else { text };
    let is_plain =
        |c: char| c.is_alphanumeric() || " _-./:,+()".contains(c) || std::path::is_separator(c);
    if text.chars().all(is_plain) {
        return format!("\"{}\"", text.trim_end_matches('\\'));
    }
    format!("'{}'", text.replace('\'', if cfg!(windows) { "''" } else { r"'\''" }))
}

/// The first few names, and how many more there are.
pub fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const SHOWN: usize = 8;
    let mut names = names.into_iter();
    let shown = Vec::from_iter(names.by_ref().take(SHOWN).map(|name| one_line(name.as_ref())));
    match names.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// As in `1 quad` and `2 quads`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// As an error gives its place.
pub fn line_at(text: &str, offset: usize) -> String {
    format!("line {}", text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1)
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

pub fn flag_names<F: bitflags::Flags>(flags: F) -> Vec<&'static str> {
    flags.iter_names().map(|(name, _)| name).collect()
}
