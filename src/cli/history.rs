//! The lines typed in earlier runs, shared by the window and the prompt. It is only a convenience,
//! so a file that cannot be read or written is no error.

use std::path::PathBuf;

use crate::{files::Files, format::text::SMALL_TEXT};

pub const KEPT_LINES: usize = 500;

pub struct History {
    file: Option<PathBuf>,
    /// The oldest first.
    pub lines: Vec<String>,
}

impl History {
    pub fn load() -> Self {
        let folders = directories::ProjectDirs::from("", "", "onisim");
        let file = folders.map(|folders| folders.data_local_dir().join("history.txt"));
        let text = file.as_ref().and_then(|file| Files::on_disk().read_text(file, SMALL_TEXT).ok());
        Self { file, lines: text.unwrap_or_default().lines().map(String::from).collect() }
    }

    pub fn add(&mut self, line: &str) {
        if line.trim().is_empty() {
            return;
        }
        // Another run may have added to the file.
        let mut saved = Self::load();
        for lines in [&mut self.lines, &mut saved.lines] {
            lines.retain(|earlier| earlier != line);
            lines.push(line.to_owned());
            lines.drain(..lines.len().saturating_sub(KEPT_LINES));
        }
        if let Some(file) = &self.file {
            _ = Files::on_disk().write(file, (saved.lines.join("\n") + "\n").as_bytes());
        }
    }
}

#[cfg(feature = "window")]
impl crate::viewer::LineHistory for History {
    fn lines(&self) -> &[String] {
        &self.lines
    }

    fn remember(&mut self, line: &str) {
        self.add(line);
    }
}
