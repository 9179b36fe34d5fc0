//! Putting a new set of files in the place of an earlier one, so that a failure leaves that one whole.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use tempfile::TempDir;

use super::Disk;
use crate::files::{FileSystem, Replacement, folder_of};

/// Hidden, so that neither onisim nor the user takes what is in it for a mod's files.
const STAGING_PREFIX: &str = ".onisim-staging-";

impl Replacement<'_> {
    pub(super) fn carry_out(&self) -> io::Result<()> {
        let _held = HeldSignals::hold();
        fs::create_dir_all(folder_of(&self.folder))?;
        // Not every file system can swap folders, and the one above may not be ours to write in.
        if self.is_all_ours() && self.swap_folders().is_ok() {
            return Ok(());
        }
        let is_new = !self.folder.exists();
        fs::create_dir_all(&self.folder)?;
        let moved = self.move_files();
        if moved.is_err() && is_new {
            _ = fs::remove_dir(&self.folder);
        }
        moved
    }

    /// Whether nothing of the user's would go with the folder.
    fn is_all_ours(&self) -> bool {
        let present = Disk.children(&self.folder);
        present.len() == self.old.len()
            && !present.iter().any(|file| file.is_symlink())
            && !self.folder.metadata().is_ok_and(|about| about.permissions().readonly())
            && !self.is_in_use
    }

    /// One step, so that even a power cut leaves one export or the other.
    fn swap_folders(&self) -> io::Result<()> {
        let staging = self.stage_in(&folder_of(&self.folder))?;
        let new = staging.path().join("new");
        match self.folder.metadata() {
            Ok(about) => {
                fs::set_permissions(&new, about.permissions())?;
                exchange(&new, &self.folder)
            }
            Err(_) => fs::rename(new, &self.folder),
        }
    }

    /// All of the earlier files leave before a new one comes, so the two never mix.
    fn move_files(&self) -> io::Result<()> {
        let staging = self.stage_in(&self.folder)?;
        let is_renewed = |name: &str| self.new.iter().any(|&(new, _)| new == name);
        let place = |name: &str| match self.folder.join(name) {
            link if link.is_symlink() && is_renewed(name) => Disk.resolve(&link),
            path => Ok(path),
        };
        let mut moves = Vec::new();
        for name in &self.old {
            moves.push((place(name)?, staging.path().join(name)));
        }
        for (name, _) in &self.new {
            moves.push((staging.path().join("new").join(name), place(name)?));
        }
        for (done, (from, to)) in moves.iter().enumerate() {
            if let Err(error) = fs::rename(from, to) {
                for (from, to) in moves[..done].iter().rev() {
                    _ = fs::rename(to, from);
                }
                return Err(error);
            }
        }
        Ok(())
    }

    /// Writes the files into `new`, in a folder that goes when it is dropped.
    fn stage_in(&self, parent: &Path) -> io::Result<TempDir> {
        let name = self.folder.file_name().unwrap_or_default().to_string_lossy();
        let name = format!("{STAGING_PREFIX}{name}");
        // Only an export that was killed outright leaves one.
        if Disk.is_taken(&parent.join(&name)) {
            fs::remove_dir_all(parent.join(&name))?;
        }
        let staging = tempfile::Builder::new().prefix(&name).rand_bytes(0).tempdir_in(parent)?;
        let new = staging.path().join("new");
        fs::create_dir(&new)?;
        for (name, bytes) in &self.new {
            let mut file = File::create_new(new.join(name))?;
            if let Ok(earlier) = self.folder.join(name).metadata() {
                file.set_permissions(earlier.permissions())?;
            }
            file.write_all(bytes)?;
            file.sync_all()?;
        }
        Ok(staging)
    }
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
fn exchange(a: &Path, b: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    Ok(renameat_with(CWD, a, CWD, b, RenameFlags::EXCHANGE)?)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// While this lives, Ctrl+C and its kin wait, so that the staging folder is cleared away first.
pub(super) struct HeldSignals(#[cfg(unix)] Option<nix::sys::signal::SigSet>);

impl HeldSignals {
    #[cfg(unix)]
    pub(super) fn hold() -> Self {
        use nix::sys::signal::{SigSet, SigmaskHow, Signal::*};
        let signals = SigSet::from_iter([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ]);
        Self(signals.thread_swap_mask(SigmaskHow::SIG_BLOCK).ok())
    }

    #[cfg(not(unix))]
    pub(super) fn hold() -> Self {
        Self()
    }
}

#[cfg(unix)]
impl Drop for HeldSignals {
    fn drop(&mut self) {
        if let Some(earlier) = self.0 {
            _ = earlier.thread_set_mask();
        }
    }
}
