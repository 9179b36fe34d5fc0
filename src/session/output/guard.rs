//! What may be written over: never an input or a read-only file, and by a console file only what
//! onisim wrote, inside the current folder.

use std::{
    collections::BTreeSet,
    io,
    path::{Component, Path, PathBuf},
};

use super::{Kind, draft::is_stream, write_whole};
use crate::{
    document::load::folder_of,
    format::text::has_extension,
    game::table::Outcome,
    session::{Session, Trust},
};

pub struct Guard {
    /// With their links followed.
    inputs: BTreeSet<PathBuf>,
    /// The folder that a console file must stay in.
    home: Option<PathBuf>,
    /// Folders that are in use, although nothing in them may show it.
    pub(super) busy_folders: Vec<PathBuf>,
}

/// A picture or a recording that may be written.
pub struct Output {
    pub path: PathBuf,
    kind: Kind,
}

impl Session {
    pub fn guard(&self, trust: Trust) -> Guard {
        let scripts =
            self.game.scripts().program.sources().map(|source| PathBuf::from(&source.name));
        let inputs = (self.game.level().input_files())
            .chain(scripts)
            .chain(self.loaded.setup.key_file())
            .chain(self.input_files.iter().cloned());
        let busy = self.trace_file.as_deref().map(folder_of).into_iter().chain([".".into()]);
        Guard {
            inputs: inputs.filter_map(|input| input.canonicalize().ok()).collect(),
            busy_folders: busy.filter_map(|folder| resolved(&folder).ok()).collect(),
            home: (trust == Trust::File).then(|| self.home.clone()),
        }
    }
}

impl Guard {
    /// Checks a file's name before any work is done for it.
    pub fn output(&self, path: impl Into<PathBuf>, kind: Kind) -> Outcome<Output> {
        let path = path.into();
        let shown = path.display();
        if !has_extension(&path, kind.extension()) {
            return Err(format!("{shown}: the name must end in .{}", kind.extension()));
        }
        self.check(&path)?;
        if self.home.is_some() && path.exists() && !kind.is_sealed_file(&path) {
            return Err(format!(
                "{shown} is not as onisim wrote it, so a console file may not replace it; move it, or choose another name"
            ));
        }
        Ok(Output { path, kind })
    }

    /// Whether a file of this name may be written, whoever wrote the one that is there.
    pub fn check(&self, path: &Path) -> Outcome {
        if self.home.is_none() && is_stream(path) {
            return Ok(());
        }
        let (target, shown) = (self.check_place(path)?, path.display());
        match target.metadata() {
            _ if self.inputs.contains(&target) => {
                Err(format!("{shown} is an input of this run, so it is not written over"))
            }
            Ok(about) if about.is_dir() => Err(format!("{shown} is a folder")),
            Ok(about) if about.permissions().readonly() => {
                Err(format!("{shown} is read-only, so it is not written over"))
            }
            _ => Ok(()),
        }
    }

    /// Gives the path with its links followed.
    pub(super) fn check_place(&self, path: &Path) -> Outcome<PathBuf> {
        let target = resolved(path).map_err(|error| format!("{}: {error}", path.display()))?;
        match &self.home {
            Some(home) if !resolved(home).is_ok_and(|home| target.starts_with(home)) => {
                Err(format!(
                    "a console file may write only inside the current folder, and {} is outside it",
                    path.display()
                ))
            }
            _ => Ok(target),
        }
    }
}

impl Output {
    pub fn write(&self, bytes: &[u8]) -> Outcome {
        write_whole(&self.path, &self.kind.sealed(bytes))
    }
}

/// The path with its links followed, although the end of it may not exist yet.
pub fn resolved(path: &Path) -> io::Result<PathBuf> {
    let absolute = std::path::absolute(path)?;
    let is_there = |ancestor: &&Path| ancestor.symlink_metadata().is_ok();
    let existing = absolute.ancestors().find(is_there).unwrap_or(&absolute);
    let rest = absolute.strip_prefix(existing).unwrap_or(Path::new(""));
    if !existing.exists() {
        return Err(io::Error::other("it goes through a link that leads nowhere"));
    }
    if !existing.is_dir() && existing != absolute {
        return Err(io::Error::other("it goes through a file, where a folder is needed"));
    }
    if rest.components().any(|part| part == Component::ParentDir) {
        return Err(io::Error::other("it goes through a folder that does not exist"));
    }
    Ok(existing.canonicalize()?.components().chain(rest.components()).collect())
}
