//! Recordings: a console file that holds all input and changes since the files were read
//! (`docs/recordings.md`).

mod carried;
pub(super) mod digests;
pub mod header;
mod write;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

pub use self::header::{HEADER_COMMANDS, named_source};

/// Raise this when the meaning of a recording's lines changes, and keep reading the old ones.
pub const FORMAT_VERSION: i32 = 2;
pub const TITLE: &str = "# An onisim recording.";

/// BSL has no escapes, so what a string cannot hold is written as `%XX`.
fn quoted(text: &str) -> String {
    const UNQUOTABLE: &AsciiSet = &CONTROLS.add(b'"').add(b'%');
    format!("\"{}\"", utf8_percent_encode(text, UNQUOTABLE))
}

pub(super) fn unquoted(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}
