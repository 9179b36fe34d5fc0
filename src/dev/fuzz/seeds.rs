//! Good inputs to start from, out of the repository's own files.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use super::{Target, instances, sources};
use crate::{files::Files, format::text::has_extension};

/// `path` itself if it is a file, and otherwise the files under it with these extensions.
pub(crate) fn files_under(path: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let mut files = Files::on_disk().files_under(path).expect("a checkout");
    files.retain(|file| file == path || extensions.iter().any(|kind| has_extension(file, kind)));
    files
}

/// Those of at most `size` bytes, by their paths in the repository. Of namesakes the last is kept.
pub(super) fn small_files(
    folders: &[&str],
    extensions: &[&str],
    size: usize,
) -> Vec<(PathBuf, Vec<u8>)> {
    let (root, mut by_name) = (Path::new(env!("CARGO_MANIFEST_DIR")), BTreeMap::new());
    for file in folders.iter().flat_map(|folder| files_under(&root.join(folder), extensions)) {
        let bytes = Files::on_disk().read(&file).expect("a checkout");
        if bytes.len() <= size
            && let Ok(path) = file.strip_prefix(root)
        {
            by_name.insert(file.file_name().map(ToOwned::to_owned), (path.to_owned(), bytes));
        }
    }
    by_name.into_values().collect()
}

/// The choice that an input's first byte makes, and the rest of the input.
pub(super) fn pick<'a, T>(choices: &'a [T], input: &'a [u8]) -> Option<(&'a T, &'a [u8])> {
    let (&number, rest) = input.split_first()?;
    Some((&choices[usize::from(number) % choices.len()], rest))
}

fn numbered(files: Vec<(PathBuf, Vec<u8>)>) -> Vec<Vec<u8>> {
    files
        .into_iter()
        .zip(0..=u8::MAX)
        .map(|((_, bytes), number)| [vec![number], bytes].concat())
        .collect()
}

/// The test body's, each with its name.
pub(super) fn body_files() -> Vec<(String, Vec<u8>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/bodies");
    let read = |file: PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        (name, Files::on_disk().read(&file).expect("a checkout"))
    };
    files_under(&folder, &["oni"]).into_iter().map(read).collect()
}

/// FI-6: 60 ticks from the origin, with every key held and the mouse moving.
fn saved_film() -> Vec<u8> {
    let mut file = vec![0; 0x140];
    file[..16].copy_from_slice(b"lab_player_roll\0");
    (file[0x11F], file[0x13F]) = (60, 1);
    [file, [1.0_f32.to_be_bytes(); 2].concat(), vec![0xFF; 8], vec![0; 8]].concat()
}

pub fn seeds(target: Target) -> Vec<Vec<u8>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = |folders: &[&str], extensions: &[&str]| -> Vec<PathBuf> {
        folders.iter().flat_map(|folder| files_under(&root.join(folder), extensions)).collect()
    };
    let read = |file: &PathBuf| Files::on_disk().read(file).expect("a checkout");
    let named = |files: Vec<PathBuf>| {
        let name =
            |file: &PathBuf| file.file_name().unwrap_or_default().as_encoded_bytes().to_vec();
        files.iter().map(|file| [name(file), b"\n".into(), read(file)].concat()).collect()
    };
    match target {
        Target::Instance => numbered(instances::files()),
        Target::Source => numbered(sources::files()),
        Target::Container => named(files(
            &["tests/data/lab/oni", "tests/data/textures", "data/lab/level1_Final.dat"],
            &["oni"],
        )),
        Target::Template => {
            (0..64).map(|template| [template, 1, 2, 36, 0, 0, 0, 0, 128, 63].repeat(2)).collect()
        }
        Target::Body => named(files(&["tests/data/bodies"], &["oni"])),
        Target::Film => vec![saved_film()],
        Target::Xml => named(files(&["tests/data/mods"], &["xml"])),
        Target::Mesh => named(files(&["tests/data/mods", "data/examples"], &["dae", "obj"])),
        Target::Script => files(&["tests/data/scripts", "data/lab"], &["bsl"])
            .iter()
            .map(read)
            .chain(calls("func void main {", "}"))
            .collect(),
        Target::Console => {
            let files = files(&["tests/scenarios", "data"], &["oniconsole"]);
            let writing = r#"sim_step 4; sim_screenshot "a.png" 32 32; sim_clip "a.gif" 4 32 32; sim_record "a.oniconsole"; sim_export "a"; sim_rewind 2"#;
            files
                .iter()
                .map(read)
                .chain([writing.into()])
                .chain(calls("prop_rigid 110\n", "\nsim_step 2"))
                .collect()
        }
    }
}

/// Every command and variable, with plausible arguments.
fn calls(before: &str, after: &str) -> impl Iterator<Item = Vec<u8>> {
    let argument = |word: &str| match word.trim_matches(['[', ']', '.']) {
        "ID" | "FIRST" | "LAST" | "WHO|ID" => "110",
        "WHO" => "0",
        "OTHER" => "world",
        "OBAN" => "van_anim",
        "=" => "=",
        _ => "1",
    };
    crate::session::help::entries().map(move |(usage, _)| {
        let words = usage
            .split(' ')
            .enumerate()
            .map(|(place, word)| if place == 0 { word } else { argument(word) });
        format!("{before}{}{after}", Vec::from_iter(words).join(" ")).into_bytes()
    })
}
