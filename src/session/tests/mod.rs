//! The console as a user types at it.

mod editing;
#[cfg(feature = "props")]
mod mechanics;
#[cfg(feature = "props")]
mod props;
mod resting;
mod rewriting;
mod session;

use std::path::Path;

use super::{Session, setup::Setup};
use crate::{document::Source, testing::Trial};

fn export_to(folder: &Path) -> String {
    format!("sim_export \"{}\"", folder.display())
}

fn lab_with(path: &Path) -> Trial {
    let source = Source { mods: vec![path.into()], ..Source::new(Path::new("lab")) };
    let mut session = Session::new(Setup { source, ..Setup::default() }.load().unwrap());
    session.start_watching();
    Trial { session, output: Vec::new(), remarks: String::new() }
}
