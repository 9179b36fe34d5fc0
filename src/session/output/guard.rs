//! What may be written over: never an input or a read-only file, and by a console file only what
//! onisim wrote, inside the current folder.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use super::Kind;
use crate::{
    document::{Document, inputs::Versions},
    files::{Files, folder_of},
    format::text::has_extension,
    game::table::Outcome,
    session::{Session, Trust},
};

pub struct Guard {
    pub(super) files: Files,
    /// With their links followed.
    inputs: BTreeSet<PathBuf>,
    /// The folder that a console file must stay in.
    home: Option<PathBuf>,
    is_for_a_link: bool,
    /// Folders that are in use, although nothing in them may show it.
    pub(super) busy_folders: Vec<PathBuf>,
}

/// A picture or a recording that may be written.
pub struct Output {
    files: Files,
    pub path: PathBuf,
    kind: Kind,
}

impl Session {
    pub fn guard(&self, trust: Trust) -> Guard {
        let (files, access) = (self.files(), &self.access);
        let read = self.game.documents().flat_map(Document::versions).flat_map(Versions::paths);
        let inputs: BTreeSet<&PathBuf> = read.chain(&access.protected).collect();
        let inputs = inputs.into_iter().filter(|input| files.exists(input));
        let busy = access.trace_file.as_deref().map(folder_of).into_iter().chain([".".into()]);
        Guard {
            files: files.clone(),
            inputs: inputs.filter_map(|input| files.resolve(input).ok()).collect(),
            busy_folders: busy.filter_map(|folder| files.resolve(&folder).ok()).collect(),
            home: (trust == Trust::Stranger).then(|| ".".into()),
            is_for_a_link: trust == Trust::Stranger && access.is_of_a_link,
        }
    }
}

impl Guard {
    /// Checks a file's name before any work is done for it.
    pub fn output(&self, path: impl Into<PathBuf>, kind: Kind) -> Outcome<Output> {
        let (files, path) = (self.files.clone(), path.into());
        let shown = path.display();
        if !has_extension(&path, kind.extension()) {
            return Err(format!("{shown}: the name must end in .{}", kind.extension()));
        }
        self.check(&path)?;
        if self.home.is_some() && files.exists(&path) && !kind.is_sealed_file(&files, &path) {
            return Err(format!(
                "{shown} is not as onisim wrote it, so a console file may not replace it; move it, or choose another name"
            ));
        }
        Ok(Output { files, path, kind })
    }

    /// Whether a file of this name may be written, whoever wrote the one that is there.
    pub fn check(&self, path: &Path) -> Outcome {
        if self.home.is_none() && self.files.is_stream(path) {
            return Ok(());
        }
        let (target, shown) = (self.check_place(path)?, path.display());
        match self.files.metadata(&target) {
            _ if self.inputs.contains(&target) => {
                Err(format!("{shown} is an input of this run, so it is not written over"))
            }
            Ok(about) if about.is_folder => Err(format!("{shown} is a folder")),
            Ok(about) if about.is_read_only => {
                Err(format!("{shown} is read-only, so it is not written over"))
            }
            _ => Ok(()),
        }
    }

    /// Gives the path with its links followed.
    pub(super) fn check_place(&self, path: &Path) -> Outcome<PathBuf> {
        let shown = path.display();
        if self.is_for_a_link {
            return Err("a link may not write or download anything".into());
        }
        let target = self.files.resolve(path).map_err(|error| format!("{shown}: {error}"))?;
        if self.home.as_ref().is_some_and(|home| !self.files.is_inside(home, &target)) {
            return Err(format!(
                "a console file may write only inside the current folder, and {shown} is outside it"
            ));
        }
        Ok(target)
    }
}

impl Output {
    pub fn write(&self, bytes: &[u8]) -> Outcome {
        let written = self.files.write(&self.path, &self.kind.sealed(bytes));
        written.map_err(|error| format!("cannot write {}: {error}", self.path.display()))
    }
}
