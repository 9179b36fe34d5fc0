//! What the files of one drop are for.

use std::{
    ffi::OsString,
    io,
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{Host, protocol::Given};
use crate::{
    document::{
        build::is_master_file,
        inputs::{InputKind, loose},
        installation::Installation,
        source::{holds_level, is_tagged, level_number, plugin_number},
    },
    files::{Blob, Files, MemoryFiles},
    format::text::{SMALL_TEXT, has_extension},
    session::bindings,
};

pub const ROOT: &str = "";
const KNOWN_KINDS: &str =
    "the game's folder, a level's .dat with its .raw, a mod, meshes or a recording";

/// Its paths are those of what was dropped itself, and not of what lies inside that.
#[derive(Default)]
pub struct Meaning {
    pub console_file: Option<PathBuf>,
    /// One level, or the game's several.
    pub level: Option<Level>,
    pub mods: Vec<PathBuf>,
    pub meshes: Vec<PathBuf>,
    /// What the game keeps beside a level: a `.raw`, level 0, scripts and keys.
    pub neighbours: Vec<PathBuf>,
}

pub enum Level {
    One(PathBuf),
    Several(Installation),
}

/// It stays with the page, so that a folder of any size costs only what is read of it.
struct PageFile {
    host: Arc<dyn Host>,
    number: u32,
    size: u64,
}

impl Blob for PageFile {
    fn length(&self) -> u64 {
        self.size
    }

    fn read(&self, range: Range<u64>) -> io::Result<Vec<u8>> {
        self.host.read(self.number, range)
    }
}

pub fn mounted(host: &Arc<dyn Host>, given: Vec<Given>) -> MemoryFiles {
    let files = MemoryFiles::new();
    for Given { path, number, size } in given {
        files.mount(path.as_ref(), Arc::new(PageFile { host: host.clone(), number, size }));
    }
    files
}

/// The files of both. Those of `newer` win.
pub fn merged(older: &MemoryFiles, newer: &MemoryFiles) -> MemoryFiles {
    let both = MemoryFiles::new();
    for files in [older, newer] {
        both.mount_all(ROOT.as_ref(), files, ROOT.as_ref());
    }
    both
}

/// Puts each of these files or folders of `drop` into a folder.
pub fn mount_beside(files: &MemoryFiles, folder: &Path, drop: &MemoryFiles, paths: &[PathBuf]) {
    for path in paths {
        files.mount_all(&folder.join(path), drop, path);
        drop.blob(path).into_iter().for_each(|blob| files.mount(&folder.join(path), blob));
    }
}

pub fn move_file(files: &MemoryFiles, from: &Path, to: &Path) {
    if let Ok(blob) = files.blob(from) {
        files.remove(from);
        files.mount(to, blob);
    }
}

/// In lower case.
pub fn name_of(path: &Path) -> OsString {
    path.file_name().unwrap_or_default().to_ascii_lowercase()
}

/// What follows the `#` of a link that was sent as a text file.
pub fn link_in(drop: &MemoryFiles) -> Option<String> {
    let [file] = &drop.list(ROOT)[..] else { return None };
    let text = has_extension(file, "txt")
        .then(|| Files::new(drop.clone()).read_text(file, SMALL_TEXT))?
        .ok()?;
    let (address, link) = text.split_once('#')?;
    address.contains("://").then(|| link.to_owned())
}

/// Several loose files of a level or of a mod need each other, so they are put in one folder.
pub fn gather_loose_files(drop: &MemoryFiles) {
    use InputKind::{Image, Materials, Mesh, Oni, Script, Xml};
    let mut loose = drop.list(ROOT);
    loose.retain(|file| {
        file.iter().count() == 1
            && matches!(InputKind::of(file), Some(Image | Materials | Mesh | Oni | Script | Xml))
    });
    if loose.len() < 2 || !loose.iter().any(|file| is_laid_over(file)) {
        return;
    }
    let folder =
        Path::new(if loose.iter().any(|file| is_tagged(file, "AKEV")) { "level" } else { "mod" });
    for file in loose {
        move_file(drop, &file, &folder.join(&file));
    }
}

/// Whether only a mod would have it.
fn is_laid_over(file: &Path) -> bool {
    use InputKind::{Oni, Packed, Patch, Script, Xml};
    matches!(InputKind::of(file), Some(Oni | Packed | Patch | Script | Xml))
        && !is_tagged(file, "M3GM")
        && !is_tagged(file, "TXMP")
}

impl Meaning {
    pub fn of(drop: &MemoryFiles) -> Result<Self, String> {
        let (files, mut meaning) = (&Files::new(drop.clone()), Self::default());
        meaning.level = Installation::at(files, ROOT.as_ref()).map(Level::of);
        for path in files.children(ROOT.as_ref()) {
            meaning.add(files, path)?;
        }
        let is_known = |file: &PathBuf| InputKind::of(file).is_some();
        if !drop.list(ROOT).iter().any(is_known) && meaning.neighbours.is_empty() {
            return Err(format!("none of that is a file that onisim reads; drop {KNOWN_KINDS}"));
        }
        Ok(meaning)
    }

    fn add(&mut self, files: &Files, path: PathBuf) -> Result<(), String> {
        let is_called = |name: &str| path.as_os_str().eq_ignore_ascii_case(name);
        let (kind, under) =
            (InputKind::of(&path), files.files_under(&path).map_err(|it| it.to_string())?);
        if let Some(obstacle) = kind.and_then(InputKind::obstacle) {
            return Err(format!("{}: {obstacle}", path.display()));
        } else if kind == Some(InputKind::Console) {
            if let Some(other) = self.console_file.replace(path) {
                return Err(format!(
                    "{} is not the only console file; drop one at a time",
                    other.display()
                ));
            }
        } else if kind == Some(InputKind::Companion)
            || level_number(&path) == Some(0)
            || is_called("IGMD")
            || is_called(bindings::FILE_NAME)
        {
            self.neighbours.push(path);
        } else if let Some(level) = Level::at(files, &path) {
            self.level.get_or_insert(level);
        } else if !under.iter().any(|file| is_laid_over(file))
            && loose::meshes(files, &path).is_ok_and(|it| !it.is_empty())
        {
            self.meshes.push(path);
        } else if under.iter().any(|file| is_laid_over(file) || InputKind::Oni.matches(file)) {
            self.mods.push(path);
        }
        Ok(())
    }
}

impl Level {
    fn of(mut game: Installation) -> Self {
        let is_alone = game.0.len() == 1;
        match game.0.first_entry().filter(|_| is_alone) {
            Some(only) => Self::One(only.remove()),
            None => Self::Several(game),
        }
    }

    fn at(files: &Files, path: &Path) -> Option<Self> {
        let is_master =
            |file: &PathBuf| InputKind::Xml.matches(file) && is_master_file(files, file);
        let is_packed = |file: &PathBuf| {
            InputKind::Packed.matches(file)
                && plugin_number(file).is_none()
                && level_number(file) != Some(0)
        };
        if let Some(game) = Installation::at(files, path) {
            Some(Self::of(game))
        } else if files.is_folder(path) && holds_level(files, path) {
            Some(Self::One(path.to_owned()))
        } else {
            let mut near = files.children(path).into_iter().chain([path.to_owned()]);
            near.find(|file| is_packed(file) || is_master(file)).map(Self::One)
        }
    }
}
