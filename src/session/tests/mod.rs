//! The console as a user types at it.

mod bench;
mod building;
mod editing;
#[cfg(feature = "props")]
mod mechanics;
#[cfg(feature = "props")]
mod props;
mod questions;
mod reloading;
mod resting;
mod rewriting;
mod runs;
#[cfg(feature = "props")]
mod scenes;
mod session;

use std::path::Path;

use crate::{document::Source, files::Files, testing::Trial};

fn export_to(folder: &Path) -> String {
    format!("sim_export \"{}\"", folder.display())
}

fn lab_with(path: &Path) -> Trial {
    Trial::open(&Files::on_disk(), Source { mods: vec![path.into()], ..Source::default() })
}
