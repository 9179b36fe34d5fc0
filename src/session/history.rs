//! The lines typed in earlier runs, shared by the window and the prompt. It is only a convenience,
//! so a file that cannot be read or written is no error.

use std::path::PathBuf;

use super::output::write_whole;
use crate::format::text::{SMALL_TEXT, read_text};

pub const KEPT_LINES: usize = 500;

fn file() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "onisim")?.data_local_dir().join("history.txt"))
}

/// The oldest first.
pub fn load() -> Vec<String> {
    file()
        .and_then(|file| read_text(&file, SMALL_TEXT).ok())
        .unwrap_or_default()
        .lines()
        .map(String::from)
        .collect()
}

pub fn remember(line: &str) {
    let mut lines = load();
    if let Some(file) =
        file().filter(|_| !line.trim().is_empty() && lines.last().is_none_or(|last| last != line))
    {
        lines.push(line.to_owned());
        _ = write_whole(
            &file,
            (lines[lines.len().saturating_sub(KEPT_LINES)..].join("\n") + "\n").as_bytes(),
        );
    }
}
