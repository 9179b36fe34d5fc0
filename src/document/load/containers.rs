//! The `.dat` and `.oni` files of a listing, opened as one archive.

use std::{
    borrow::Cow,
    path::{Path, PathBuf},
};

use crate::{
    document::{
        Source,
        inputs::{InputKind, Listing, Versions},
        source::LAB,
    },
    files::{Files, folder_of},
    format::{FileError, container::Container},
    level::archive::Archive,
};

/// The largest `.dat`, `.raw`, `.sep` or `.oni` that is read.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

macro_rules! built_in {
    ($stem:literal) => {{
        let dat = include_bytes!(concat!("../../../data/lab/", $stem, ".dat"));
        let raw = include_bytes!(concat!("../../../data/lab/", $stem, ".raw"));
        let file = concat!("built-in ", $stem, ".dat").to_owned();
        Container::parse(file, $stem, Cow::Borrowed(dat), |_| Ok(Cow::Borrowed(raw)))
    }};
}

pub fn gather(
    files: &Files,
    source: &Source,
    listing: &Listing,
    read: &mut Versions,
) -> Result<Archive, FileError> {
    let mut archive = Archive::default();
    let mut add = |archive: &mut Archive, paths: &[PathBuf]| -> Result<(), FileError> {
        for path in paths {
            archive.add(open(files, path, read)?);
        }
        Ok(())
    };
    match &source.level {
        None => {
            archive.add(built_in!("level1_Final")?);
            archive.choose_level(LAB)?;
            archive.add(built_in!("level0_Final")?);
        }
        Some(path) => {
            let origin = path.display().to_string();
            let named = InputKind::Oni.matches(path).then_some(std::slice::from_ref(path));
            // Its folder may hold other ONLVs.
            if let Some(named) = named {
                add(&mut archive, named)?;
                archive.choose_level(&origin)?;
            }
            add(&mut archive, &listing.level)?;
            add(&mut archive, named.unwrap_or_default())?;
            archive.choose_level(&origin)?;
            // As in the game, level 0's copy of a name beats the level's own.
            add(&mut archive, &listing.level_zero)?;
        }
    }
    archive.begin_mods();
    for listed in &listing.mods {
        add(&mut archive, &listed.containers)?;
    }
    Ok(archive)
}

pub fn open(files: &Files, path: &Path, read: &mut Versions) -> Result<Container, FileError> {
    read.note(files, path);
    let bytes = files.read_bytes(path, MAX_FILE_BYTES)?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    Container::parse(path.display().to_string(), &stem, bytes.into(), |extension| {
        let name = format!("{stem}.{extension}");
        let absent = || FileError::new(path.display(), format!("it needs {name} beside it"));
        let companion = files.child(&folder_of(path), &name).ok_or_else(absent)?;
        read.note(files, &companion);
        Ok(files.read_bytes(&companion, MAX_FILE_BYTES)?.into())
    })
}

/// Enough for a `.dat`'s instances, and much quicker.
pub fn open_without_raw(files: &Files, path: &Path) -> Result<Container, FileError> {
    let bytes = files.read_bytes(path, MAX_FILE_BYTES)?.into();
    Container::parse(path.display().to_string(), "", bytes, |_| Ok(Cow::default()))
}
