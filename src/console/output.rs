//! Writing files: whole or not at all, never over an input, and from a file only inside the
//! current folder.

use std::{
    fs::File,
    io::{self, Write},
    path::{Component, Path, PathBuf},
};

use super::{Session, Trust};
use crate::{format::text::has_extension, game::table::Outcome, level::files::folder_of};

impl Session {
    /// Checks a file's name before any work is done for it.
    pub(super) fn output_file(&self, name: &str, extension: &str) -> Outcome<PathBuf> {
        let path = PathBuf::from(name);
        if !has_extension(&path, extension) {
            return Err(format!("the name must end in .{extension}"));
        }
        self.check_output(&path).map(|()| path)
    }

    pub(super) fn check_output(&self, path: &Path) -> Outcome {
        let target = resolved(path).map_err(|error| format!("{}: {error}", path.display()))?;
        if self.trust == Trust::File
            && !resolved(&self.home).is_ok_and(|here| target.starts_with(here))
        {
            return Err(format!(
                "a console file may write only inside the current folder, and {} is outside it",
                path.display()
            ));
        }
        let level_files = self.game.level.input_files();
        if target.exists()
            && level_files
                .chain(self.input_files.iter().cloned())
                .any(|input| input.canonicalize().is_ok_and(|input| input == target))
        {
            return Err(format!(
                "{} is an input of this run, so it is not written over",
                path.display()
            ));
        }
        Ok(())
    }
}

/// The path with its links followed, although the end of it may not exist yet.
pub fn resolved(path: &Path) -> io::Result<PathBuf> {
    let absolute = std::path::absolute(path)?;
    let existing = absolute.ancestors().find(|ancestor| ancestor.exists()).unwrap_or(&absolute);
    let rest = absolute.strip_prefix(existing).unwrap_or(Path::new(""));
    if rest.components().any(|part| part == Component::ParentDir) {
        return Err(io::Error::other("it goes through a folder that does not exist"));
    }
    Ok(existing.canonicalize()?.components().chain(rest.components()).collect())
}

/// Makes any missing folders. A failure leaves an earlier file of that name as it was.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Outcome {
    let write = || {
        let folder = folder_of(path);
        std::fs::create_dir_all(&folder)?;
        let mut file = tempfile::Builder::new()
            .prefix(".onisim")
            .make_in(folder, |name| File::create_new(name))?;
        file.write_all(bytes)?;
        file.persist(path).map(drop).map_err(|error| error.error)
    };
    write().map_err(|error: io::Error| format!("cannot write {}: {error}", path.display()))
}
