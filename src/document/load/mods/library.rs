//! Finds the meshes and animations that a mod or a command names, and imports them.

use std::{
    char::REPLACEMENT_CHARACTER,
    cmp::Ordering,
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::dump;
use crate::{
    document::load::{self, child, children, folder_of},
    format::{
        FileError,
        fingerprint::Fingerprint,
        name::name_in_stem,
        source::xml::{self, Element},
        text::{self, LARGE_TEXT, has_extension},
    },
    level::{
        Level,
        animation::Animation,
        archive::{Archive, Entry},
        mesh::Mesh,
        texture::Texture,
    },
};

const WARNING_LIMIT: usize = 200;
/// In bytes.
const LARGEST_IMAGE: u64 = 80 << 20;

pub struct Library {
    pub(super) archive: Arc<Archive>,
    mods: Vec<PathBuf>,
    /// By name; those that have been imported stand in for the level's.
    meshes: BTreeMap<String, Arc<Mesh>>,
    animations: BTreeMap<String, Arc<Animation>>,
    /// By file, since many objects may name one.
    imported: BTreeMap<PathBuf, Arc<Mesh>>,
    pub(super) textures: BTreeMap<PathBuf, Arc<Texture>>,
    inputs: BTreeMap<PathBuf, Fingerprint>,
    pub warnings: Vec<String>,
    left_out: Vec<String>,
}

pub fn is_mesh_source(path: &Path) -> bool {
    has_extension(path, "obj") || has_extension(path, "dae")
}

/// A file's name without its extension or the tag.
pub fn instance_name(file: &Path, tag: &str) -> String {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let stem = name_in_stem(&stem);
    let tagged = stem
        .split_at_checked(tag.len())
        .filter(|(start, rest)| start.eq_ignore_ascii_case(tag) && !rest.is_empty());
    tagged.map_or(&*stem, |(_, rest)| rest).to_owned()
}

impl Library {
    pub fn new(level: &Level, mods: &[PathBuf]) -> Self {
        let meshes = level
            .objects
            .iter()
            .flat_map(|entry| &entry.meshes)
            .filter(|mesh| !mesh.name.is_empty())
            .map(|mesh| (mesh.name.clone(), mesh.clone()));
        Self {
            archive: level.archive.clone(),
            mods: mods.to_vec(),
            meshes: meshes.collect(),
            animations: level.animations.clone(),
            imported: BTreeMap::new(),
            textures: BTreeMap::new(),
            inputs: BTreeMap::new(),
            left_out: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Finding an element's line takes a pass over its file, so only so many are told.
    pub fn warn(&mut self, element: Element, cause: impl std::fmt::Display) {
        match self.warnings.len().cmp(&WARNING_LIMIT) {
            Ordering::Less => self.warnings.push(element.error(cause).to_string()),
            Ordering::Equal => self.warnings.push("further warnings about XML are left out".into()),
            Ordering::Greater => {}
        }
    }

    /// For what was meant to be an object, and is none.
    pub fn leave_out(&mut self, element: Element, cause: &str) {
        if self.left_out.len() < WARNING_LIMIT {
            self.left_out.push(element.error(cause).to_string());
        }
        self.warn(element, cause);
    }

    pub(super) fn read_text(&mut self, path: &Path, limit: u64) -> Result<String, FileError> {
        Ok(self.noted(path, text::read_text(path, limit)?))
    }

    pub(super) fn read_xml(&mut self, path: &Path, limit: u64) -> Result<String, FileError> {
        let text = self.noted(path, text::read_xml(path, limit)?);
        if let Some(index) = text.lines().position(|line| line.contains(REPLACEMENT_CHARACTER)) {
            let cause = "its bytes are not in the file's encoding, which is UTF-8 unless its first line names another; OniSplit stops at them";
            let error = FileError::new(path.display(), cause).at(format!("line {}", index + 1));
            self.warnings.push(error.to_string());
        }
        Ok(text)
    }

    pub(super) fn read_bytes(&mut self, path: &Path) -> Result<Vec<u8>, FileError> {
        Ok(self.noted(path, text::read_bytes(path, LARGEST_IMAGE)?))
    }

    /// The subject of an `.oni` that is no part of the archive.
    pub(super) fn read_oni<T>(
        &mut self,
        path: &Path,
        tag: &str,
        read: impl FnOnce(&Archive, Entry) -> Result<T, FileError>,
    ) -> Result<T, FileError> {
        let (container, mut archive) = (load::open(path)?, Archive::default());
        self.noted(path, container.contents()[0]);
        archive.begin_mods();
        let first = archive.add(container);
        match archive.entry(first) {
            Some(subject) if subject.tag() == tag => read(&archive, subject),
            _ => Err(FileError::new(path.display(), format!("it is not a {tag}"))),
        }
    }

    fn noted<T: AsRef<[u8]>>(&mut self, path: &Path, contents: T) -> T {
        self.inputs.insert(path.to_owned(), Fingerprint::of(&contents));
        contents
    }

    pub fn finish(mut self, level: &mut Level) {
        level.animations = self.animations;
        level.other_inputs.append(&mut self.inputs);
        level.warnings.append(&mut self.warnings);
        level.left_out.append(&mut self.left_out);
    }

    /// By a path from the folder of `from`, or by name.
    pub fn mesh(
        &mut self,
        reference: &str,
        from: Element,
        beside: &Path,
    ) -> Result<Arc<Mesh>, FileError> {
        let name = reference.strip_prefix("M3GM").unwrap_or(reference);
        if let Some((_, mesh)) = self
            .meshes
            .get_key_value(name)
            .or_else(|| self.meshes.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)))
        {
            return Ok(mesh.clone());
        }
        if let Some(entry) = self.archive.find(&format!("M3GM{name}")) {
            let mesh = Arc::new(Mesh::read(&self.archive, entry)?);
            return Ok(self.meshes.entry(mesh.name.clone()).or_insert(mesh).clone());
        }
        let file = self
            .locate(reference, "M3GM", &["oni", "dae", "obj"], beside)
            .ok_or_else(|| not_found(from, "mesh", reference))?;
        if !self.imported.contains_key(&file) {
            let mesh = self.mesh_file(&file)?;
            self.imported.insert(file.clone(), mesh);
        }
        Ok(self.imported[&file].clone())
    }

    pub fn animation(
        &mut self,
        reference: &str,
        from: Element,
        beside: &Path,
    ) -> Result<Arc<Animation>, FileError> {
        if let Some(animation) =
            self.animations.get(reference.strip_prefix("OBAN").unwrap_or(reference))
        {
            return Ok(animation.clone());
        }
        let file = self
            .locate(reference, "OBAN", &["oni", "xml"], beside)
            .ok_or_else(|| not_found(from, "animation", reference))?;
        self.animation_file(&file)
    }

    /// Beside the file that names it, then in the other mods, then in the sibling folders.
    fn locate(
        &self,
        reference: &str,
        tag: &str,
        extensions: &[&str],
        beside: &Path,
    ) -> Option<PathBuf> {
        let (folder, path) = (folder_of(beside), PathBuf::from(reference.replace('\\', "/")));
        if extensions.iter().any(|extension| has_extension(&path, extension)) {
            let joined = folder.join(path);
            return child(&folder_of(&joined), joined.file_name()?.to_str()?);
        }
        let name = reference.strip_prefix(tag).unwrap_or(reference);
        let mut siblings: Vec<PathBuf> =
            children(&folder_of(&folder)).filter(|path| path.is_dir()).collect();
        siblings.sort();
        let in_mods = self.mods.iter().rev().flat_map(|path| {
            extensions
                .iter()
                .flat_map(|extension| load::files_under(path, &[extension]).unwrap_or_default())
        });
        let ranked = |folder: &PathBuf| {
            let mut files: Vec<PathBuf> = children(folder).collect();
            files.sort_by_key(|file| {
                (
                    extensions.iter().position(|extension| has_extension(file, extension)),
                    file.clone(),
                )
            });
            files
        };
        let is_wanted = |file: &PathBuf| {
            extensions.iter().any(|extension| has_extension(file, extension))
                && instance_name(file, tag).eq_ignore_ascii_case(name)
        };
        ranked(&folder)
            .into_iter()
            .chain(in_mods)
            .chain(siblings.iter().flat_map(ranked))
            .find(is_wanted)
    }

    pub fn mesh_file(&mut self, path: &Path) -> Result<Arc<Mesh>, FileError> {
        let mesh = Arc::new(self.import_mesh(path)?);
        self.meshes.insert(mesh.name.clone(), mesh.clone());
        Ok(mesh)
    }

    pub fn animation_file(&mut self, path: &Path) -> Result<Arc<Animation>, FileError> {
        let mut animation = if has_extension(path, "oni") {
            self.read_oni(path, "OBAN", |_, entry| Animation::load(entry))?
        } else {
            let (file, text) = (path.display().to_string(), self.read_xml(path, LARGE_TEXT)?);
            let document = xml::parse(&file, &text)?;
            dump::animation(
                Element::root(&file, &document).need("OBAN")?,
                &instance_name(path, "OBAN"),
            )?
        };
        animation.is_foreign = true;
        Ok(self
            .animations
            .entry(animation.name.clone())
            .insert_entry(Arc::new(animation))
            .get()
            .clone())
    }
}

fn not_found(from: Element, what: &str, name: &str) -> FileError {
    from.error(format!("the {what} `{name}` is not in the level, in a mod, beside this file or in a folder next to its own"))
}
