//! Meshes and physics files that are named by themselves, or in a folder that holds no level.

use std::path::{Path, PathBuf};

use super::InputKind;
use crate::{
    document::{
        installation::Installation,
        source::{Source, holds_level, is_tagged},
    },
    files::Files,
    format::{
        FileError,
        source::xml::{self, Element},
        text::LARGE_TEXT,
    },
};

fn is_mesh(path: &Path) -> bool {
    InputKind::Mesh.matches(path) || (InputKind::Oni.matches(path) && is_tagged(path, "M3GM"))
}

/// Whether it is a mesh, or a folder that is neither a level nor the game's.
pub fn is_loose(files: &Files, path: &Path) -> bool {
    match files.is_folder(path) {
        true if Source::built_in(&path.to_string_lossy()).is_some() => false,
        true => !holds_level(files, path) && Installation::at(files, path).is_none(),
        false => is_mesh(path),
    }
}

/// In name order.
pub fn meshes(files: &Files, path: &Path) -> Result<Vec<PathBuf>, FileError> {
    Ok(files.files_under(path)?.into_iter().filter(|file| is_mesh(file)).collect())
}

/// An XML file that is named counts, whatever it holds; in a folder, one that cannot be read does too,
/// so that its error is told.
pub fn physics_files(files: &Files, path: &Path) -> Result<Vec<PathBuf>, FileError> {
    let is_something_else = |file: &Path| {
        let (name, text) = (file.display().to_string(), files.read_xml(file, LARGE_TEXT).ok()?);
        let document = xml::parse(&name, &text).ok()?;
        Some(Element::root(&name, &document).children().next().is_none_or(|it| !it.is("Physics")))
    };
    let mut found = files.files_under(path)?;
    found.retain(|file| {
        InputKind::Xml.matches(file) && (file == path || is_something_else(file) != Some(true))
    });
    Ok(found)
}
