//! What a console file may do with files. It may come from a stranger, so it writes only inside the
//! current folder. A recording has to name its level and meshes wherever they are, so it may have
//! any file read; but one from outside is neither quoted in a message nor copied into an output.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use crate::{
    document::{
        Loaded,
        inputs::{InputKind, Versions},
    },
    files::{Files, folder_of},
    format::FileError,
    game::{message::Message, table::Outcome},
};

const WITHHELD: &str = "what onisim has to say of this file is not shown, as a console file named it and it lies outside that file's folder; name it on the command line, or run onisim from a folder that holds it";

#[derive(Clone)]
pub struct Access {
    files: Files,
    /// Inputs that are no part of the level, such as the run's console files.
    pub(super) protected: Vec<PathBuf>,
    /// A file that is being written all through the run.
    pub(super) trace_file: Option<PathBuf>,
    /// The current folder, the console file's folder, and what the user has named.
    granted: Vec<PathBuf>,
    /// Whether a console file's header had a say in what was loaded.
    is_load_untrusted: bool,
    outside: BTreeMap<PathBuf, Outside>,
    /// Whether a stranger's lines come from a link, and so may write nothing at all.
    pub is_of_a_link: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Outside {
    /// One of the game's own, which a recording is there to show.
    OfTheLevel,
    Other,
}

/// What an output holds of the inputs.
#[derive(Clone, Copy, PartialEq)]
pub enum Disclosure {
    Picture,
    Copy,
}

impl Access {
    pub(super) fn new(files: &Files, granted: Vec<PathBuf>, is_load_untrusted: bool) -> Self {
        Self {
            files: files.clone(),
            protected: Vec::new(),
            trace_file: None,
            granted: [granted, vec![".".into()]].concat(),
            is_load_untrusted,
            outside: BTreeMap::new(),
            is_of_a_link: false,
        }
    }

    /// Keeps a file from being written over.
    pub fn protect(&mut self, file: &Path) {
        self.protected.push(file.to_owned());
    }

    pub fn note_trace(&mut self, file: &Path) {
        self.trace_file = Some(file.to_owned());
    }

    pub(super) fn note_load(&mut self, loaded: &Loaded) {
        if !self.is_load_untrusted {
            return;
        }
        let game_folder = loaded.source.data_folder();
        for path in loaded.versions().flat_map(Versions::paths) {
            if self.is_outside(path, None) {
                self.outside.insert(path.clone(), Outside::of(path, game_folder.as_deref()));
            }
        }
    }

    /// For what a line of a console file has had read.
    pub(super) fn note_read(&mut self, read: &Versions, console_file: &Path) {
        for path in read.paths() {
            if self.is_outside(path, Some(console_file)) {
                self.outside.insert(path.clone(), Outside::Other);
            }
        }
    }

    /// For a failure to load what a header has named.
    pub(super) fn screen_load_error(&self, error: FileError, game: Option<&Path>) -> FileError {
        let is_of_level = Outside::of(Path::new(&error.file), game) == Outside::OfTheLevel;
        if self.is_load_untrusted && !is_of_level { self.screen_error(error, None) } else { error }
    }

    pub(super) fn screen_error(&self, error: FileError, console_file: Option<&Path>) -> FileError {
        match self.is_outside(Path::new(&error.file), console_file) {
            true => FileError::new(error.file, format!("it cannot be used, and {WITHHELD}")),
            false => error,
        }
    }

    /// Whatever is said of a file's contents starts with its path and a colon.
    pub(super) fn screen(&self, message: Message) -> Message {
        let private = self.outside.iter().filter(|&(_, &kind)| kind == Outside::Other);
        let mut prefixes = private.map(|(path, _)| format!("{}:", path.display()));
        match prefixes.find(|prefix| message.text.contains(prefix)) {
            Some(prefix) => Message { text: format!("{prefix} {WITHHELD}"), ..message },
            None => message,
        }
    }

    /// Whether a console file may have such an output written.
    pub(super) fn check_disclosure(&self, disclosure: Disclosure) -> Outcome {
        let is_disclosed = |path: &Path, kind| {
            let is_seen = !InputKind::Script.matches(path);
            is_seen && (disclosure == Disclosure::Copy || kind == Outside::Other)
        };
        match self.outside.iter().find(|&(path, &kind)| is_disclosed(path, kind)) {
            Some((path, _)) => Err(format!(
                "a console file may not write what it has read outside its folder, such as {}; name that on the command line, or run onisim from a folder that holds it",
                path.display()
            )),
            None => Ok(()),
        }
    }

    fn is_outside(&self, path: &Path, console_file: Option<&Path>) -> bool {
        let beside = console_file.map(folder_of);
        let mut open = self.granted.iter().chain(&beside);
        let is_the_file =
            |granted| self.files.resolve(granted).ok() == self.files.resolve(path).ok();
        self.files.is_file(path)
            && !open.any(|granted| self.files.is_inside(granted, path) || is_the_file(granted))
    }
}

impl Outside {
    fn of(path: &Path, game_folder: Option<&Path>) -> Self {
        use InputKind::{Companion, Oni, Packed, Script};
        let is_the_games_kind =
            matches!(InputKind::of(path), Some(Packed | Companion | Oni | Script));
        match game_folder {
            Some(folder) if is_the_games_kind && path.starts_with(folder) => Self::OfTheLevel,
            _ => Self::Other,
        }
    }
}
