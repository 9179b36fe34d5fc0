//! Finds the meshes and animations that a mod or a command names, and imports them.

use std::{
    char::REPLACEMENT_CHARACTER,
    cmp::Ordering,
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    dump,
    locate::{self, Locator, instance_name},
};
use crate::{
    document::{
        inputs::{Mod, Versions},
        load::containers,
    },
    files::Files,
    format::{
        FileError,
        source::xml::{self, Element},
        text::{LARGE_TEXT, has_extension},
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

pub struct Library<'a> {
    pub(super) files: &'a Files,
    pub(super) archive: Arc<Archive>,
    locator: Locator<'a>,
    /// By name; those that have been imported stand in for the level's.
    meshes: BTreeMap<String, Arc<Mesh>>,
    /// The same, by name in lower case.
    meshes_in_any_case: BTreeMap<String, Arc<Mesh>>,
    animations: BTreeMap<String, Arc<Animation>>,
    /// By file, since many objects may name one.
    imported: BTreeMap<PathBuf, Arc<Mesh>>,
    pub(super) textures: BTreeMap<PathBuf, Arc<Texture>>,
    /// The resolved paths of those that need no warning when a TXMP has their name: it was made of
    /// them, or they have had one.
    pub(super) settled_images: BTreeSet<PathBuf>,
    pub(super) read: Versions,
    pub warnings: Vec<String>,
    left_out: Vec<String>,
}

impl<'a> Library<'a> {
    pub fn new(level: &Level, files: &'a Files, mods: &'a [Mod], number: Option<u32>) -> Self {
        let mut library = Self::bare(level, files);
        library.locator = Locator::new(files, mods, number);
        library.animations = level.animations.clone();
        for mesh in level.objects.iter().flat_map(|entry| &entry.meshes) {
            if !mesh.name.is_empty() {
                library.remember(mesh);
            }
        }
        library
    }

    /// Enough to import a mesh by its path.
    pub fn bare(level: &Level, files: &'a Files) -> Self {
        Self {
            files,
            archive: level.archive.clone(),
            locator: Locator::new(files, &[], None),
            meshes: BTreeMap::new(),
            meshes_in_any_case: BTreeMap::new(),
            animations: BTreeMap::new(),
            imported: BTreeMap::new(),
            textures: BTreeMap::new(),
            settled_images: BTreeSet::new(),
            read: Versions::default(),
            left_out: Vec::new(),
            warnings: Vec::new(),
        }
    }

    fn remember(&mut self, mesh: &Arc<Mesh>) {
        self.meshes.insert(mesh.name.clone(), mesh.clone());
        self.meshes_in_any_case.insert(mesh.name.to_ascii_lowercase(), mesh.clone());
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
        self.read_noted(path, |files| files.read_text(path, limit))
    }

    pub(super) fn read_xml(&mut self, path: &Path, limit: u64) -> Result<String, FileError> {
        let text = self.read_noted(path, |files| files.read_xml(path, limit))?;
        if let Some(index) = text.lines().position(|line| line.contains(REPLACEMENT_CHARACTER)) {
            let cause = "its bytes are not in the file's encoding, which is UTF-8 unless its first line names another; OniSplit stops at them";
            let error = FileError::new(path.display(), cause).at(format!("line {}", index + 1));
            self.warnings.push(error.to_string());
        }
        Ok(text)
    }

    pub(super) fn read_bytes(&mut self, path: &Path) -> Result<Vec<u8>, FileError> {
        self.read_noted(path, |files| files.read_bytes(path, LARGEST_IMAGE))
    }

    /// The subject of an `.oni` that is no part of the archive.
    pub(super) fn read_oni<T>(
        &mut self,
        path: &Path,
        tag: &str,
        read: impl FnOnce(&Archive, Entry) -> Result<T, FileError>,
    ) -> Result<T, FileError> {
        let container = containers::open(self.files, path, &mut self.read)?;
        self.read.note_contents(path, container.as_oni().unwrap_or_default());
        let mut archive = Archive::default();
        archive.begin_mods();
        let first = archive.add(container);
        match archive.entry(first) {
            Some(subject) if subject.tag() == tag => read(&archive, subject),
            _ => Err(FileError::new(path.display(), format!("it is not a {tag}"))),
        }
    }

    fn read_noted<T: AsRef<[u8]>>(
        &mut self,
        path: &Path,
        read: impl FnOnce(&Files) -> Result<T, FileError>,
    ) -> Result<T, FileError> {
        self.read.note(self.files, path);
        let contents = read(self.files)?;
        self.read.note_contents(path, &contents);
        Ok(contents)
    }

    /// Returns what it has read.
    pub fn finish(mut self, level: &mut Level) -> Versions {
        level.animations = self.animations;
        level.warnings.append(&mut self.warnings);
        level.left_out.append(&mut self.left_out);
        self.read
    }

    /// By a path from the folder of `from`, or by name.
    pub fn mesh(
        &mut self,
        reference: &str,
        from: Element,
        beside: &Path,
    ) -> Result<Arc<Mesh>, FileError> {
        let reference = &*self.locator.path_or_name(locate::MESH, reference, beside);
        let name = reference.strip_prefix("M3GM").unwrap_or(reference);
        let in_any_case = || self.meshes_in_any_case.get(&name.to_ascii_lowercase());
        if let Some(mesh) = self.meshes.get(name).or_else(in_any_case) {
            return Ok(mesh.clone());
        }
        if let Some(entry) = self.archive.find(&format!("M3GM{name}")) {
            let mesh = Arc::new(Mesh::read(&self.archive, entry)?);
            self.remember(&mesh);
            return Ok(mesh);
        }
        let file = self
            .locator
            .find(locate::MESH, reference, beside)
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
        let reference = &*self.locator.path_or_name(locate::ANIMATION, reference, beside);
        if let Some(animation) =
            self.animations.get(reference.strip_prefix("OBAN").unwrap_or(reference))
        {
            return Ok(animation.clone());
        }
        let file = self
            .locator
            .find(locate::ANIMATION, reference, beside)
            .ok_or_else(|| not_found(from, "animation", reference))?;
        self.animation_file(&file)
    }

    pub fn mesh_file(&mut self, path: &Path) -> Result<Arc<Mesh>, FileError> {
        let mesh = Arc::new(self.import_mesh(path)?);
        self.remember(&mesh);
        Ok(mesh)
    }

    pub fn animation_file(&mut self, path: &Path) -> Result<Arc<Animation>, FileError> {
        let mut animation = if has_extension(path, "oni") {
            self.read_oni(path, "OBAN", |_, entry| Animation::load(entry))?
        } else {
            let (file, text) = (path.display().to_string(), self.read_xml(path, LARGE_TEXT)?);
            let document = xml::parse(&file, &text)?;
            dump::animation(
                Element::root(&file, &document).need_instance("OBAN")?,
                &instance_name(path, "OBAN"),
            )?
        };
        animation.is_foreign = true;
        let animation = Arc::new(animation);
        self.animations.insert(animation.name.clone(), animation.clone());
        Ok(animation)
    }
}

fn not_found(from: Element, what: &str, name: &str) -> FileError {
    from.error(format!("the {what} `{name}` is not in the level, in a mod, beside this file or in a folder next to its own"))
}
