//! The OniSplit commands that pack an export into its level, for the user to paste.

use std::path::{Path, PathBuf};

use crate::{
    document::Source,
    files::{Files, folder_of},
    format::text::{has_extension, shell_word},
    level::Level,
};

pub fn commands(files: &Files, source: &Source, level: &Level, export: &Path) -> Vec<String> {
    let stem = format!("level{}_Final", source.number().map_or("N".into(), |n| n.to_string()));
    let (unpack, unpacked) = match &source.level {
        Some(folder) if files.is_folder(folder) => (None, folder.clone()),
        Some(onlv) if has_extension(onlv, "oni") => (None, folder_of(onlv)),
        packed => {
            let (packed, folder) =
                (packed.clone().unwrap_or(format!("{stem}.dat").into()), unused(files, &stem));
            (Some(format!("OniSplit -export {} {}", word(&folder), word(&packed))), folder)
        }
    };
    let (own_files, _) = level.archive.files_by_origin();
    let format = if own_files.iter().any(|file| file.has_sep()) { "sep" } else { "nosep" };
    let (unpacked, export) = (word(&unpacked), shell_word(export));
    let pack = format!("OniSplit -import:{format} {unpacked} {export} new/{stem}.dat");
    unpack.into_iter().chain([pack]).collect()
}

/// OniSplit unpacks over whatever is in a folder, and one of the usual name may hold the user's work.
fn unused(files: &Files, stem: &str) -> PathBuf {
    let numbered = (2..).map(|number: u32| format!("{stem}_{number}"));
    let mut names = [stem.to_owned()].into_iter().chain(numbered).map(PathBuf::from);
    names.find(|name| !files.exists(name)).unwrap_or_default()
}

/// Without quotes, if it needs none.
fn word(path: &Path) -> String {
    let text = path.to_string_lossy();
    let is_bare = text.chars().all(|c| c.is_ascii_alphanumeric() || "_./".contains(c));
    if is_bare { text.into_owned() } else { shell_word(path) }
}
