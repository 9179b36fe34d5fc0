//! What to do with an export: the OniSplit commands that pack it into its level, or how to put it
//! into the level's sources.

use std::path::{Path, PathBuf};

use crate::{
    document::{
        Loaded, Source,
        build::Recipe,
        export::{Export, PHYSICS_FILE},
        pack::Platform,
    },
    files::{Files, folder_of},
    format::text::{has_extension, shell_word},
    level::Level,
};

pub fn packing_commands(
    files: &Files,
    source: &Source,
    level: &Level,
    export: &Path,
) -> Vec<String> {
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

    let (unpacked, export) = (word(&unpacked), shell_word(export));
    let pack =
        format!("OniSplit {} {unpacked} {export} new/{stem}.dat", Platform::of(level).verb());
    unpack.into_iter().chain([pack]).collect()
}

/// So that the next build keeps what was exported.
pub fn into_sources(loaded: &Loaded, level: &Level, export: &Export, folder: &Path) -> Vec<String> {
    let physics = word(&folder.join(PHYSICS_FILE));
    let Some(recipe) = &loaded.recipe else {
        return vec![format!(
            "To keep them in the next build: put {physics} in the place of your physics file, and every .oni but the ONLV in your master file's shared folder."
        )];
    };
    let mut steps = match recipe.physics_files() {
        [] => vec![format!(
            "copy {physics} beside {}, and add <Import>{PHYSICS_FILE}</Import> to its <Objects>",
            word(recipe.master())
        )],
        [first, others @ ..] => {
            let emptied =
                others.iter().map(|other| format!("take {} out of the master file", word(other)));
            let replaced = match recipe.has_imports(first) {
                true => format!(
                    "put the objects of {physics} in the place of those of {} that have no <Import>",
                    word(first)
                ),
                false => format!("copy {physics} over {}", word(first)),
            };
            [replaced].into_iter().chain(emptied).collect()
        }
    };
    steps.extend(copying_of_instances(loaded, recipe, export, folder));
    let is_kept = |own: &&_| level.objects.iter().any(|entry| entry.is_same(own));
    let edited = loaded.compiled().objects.iter().filter(|own| own.is_object() && !is_kept(own));
    steps.extend(edited.map(|own| {
        format!(
            "make the change to {} by hand, as it comes from a scene and no physics file",
            own.label()
        )
    }));
    let heading =
        "To keep them in the next build, leave onisim, which would make the edits again, and:";
    [heading.into()].into_iter().chain(steps.iter().map(|step| format!("  {step}"))).collect()
}

/// Those that the sources give already are left alone, so that they can still be edited there.
fn copying_of_instances(
    loaded: &Loaded,
    recipe: &Recipe,
    export: &Export,
    folder: &Path,
) -> Vec<String> {
    let without_mods = if loaded.source.mods.is_empty() {
        Some(loaded.level.clone())
    } else {
        let source = Source { mods: Vec::new(), ..loaded.source.clone() };
        Loaded::open(&loaded.files, &source).ok().map(|it| it.level)
    };
    let given = without_mods.and_then(|level| Export::of(&level).ok()).map(|it| it.files);
    let given = given.unwrap_or_default();
    let new = export.files.iter().filter(|&(name, bytes)| given.get(name) != Some(bytes));
    let new = new
        .map(|(name, _)| name)
        .filter(|name| name.ends_with(".oni") && !name.starts_with("ONLV"));
    let shared = word(recipe.shared_folder());
    let absence =
        if loaded.files.is_folder(recipe.shared_folder()) { "" } else { "a new folder, " };
    new.map(|name| format!("copy {} into {absence}{shared}", word(&folder.join(name)))).collect()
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
