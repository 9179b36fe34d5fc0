//! Finds the meshes and animations that a mod or a command names, and imports them.

use std::{
    cmp::Ordering,
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::dump;
use crate::{
    format::{
        FileError,
        source::{
            Model, collada, obj,
            xml::{self, Element},
        },
        text::{LARGE_TEXT, MESH_TEXT, SMALL_TEXT, has_extension, read_text},
    },
    level::{
        Level,
        animation::Animation,
        archive::Archive,
        files::{self, child, children, folder_of},
        mesh::{Mesh, MeshData},
        texture::{NO_TEXTURE, Texture},
    },
};

/// OniSplit warns above this.
const VERTEX_LIMIT: usize = 2048;
const WARNING_LIMIT: usize = 200;

pub struct Library {
    archive: Arc<Archive>,
    mods: Vec<PathBuf>,
    /// By name; those that have been imported stand in for the level's.
    meshes: BTreeMap<String, Arc<Mesh>>,
    animations: BTreeMap<String, Arc<Animation>>,
    /// By file, since many objects may name one.
    imported: BTreeMap<PathBuf, Arc<Mesh>>,
    pub inputs: Vec<PathBuf>,
    pub warnings: Vec<String>,
}

pub fn is_mesh_source(path: &Path) -> bool {
    has_extension(path, "obj") || has_extension(path, "dae")
}

/// A file's name without its extension or the tag.
pub fn instance_name(file: &Path, tag: &str) -> String {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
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
            inputs: Vec::new(),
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

    pub fn finish(mut self, level: &mut Level) {
        level.animations = self.animations;
        level.other_inputs.append(&mut self.inputs);
        level.warnings.append(&mut self.warnings);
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
                .flat_map(|extension| files::files_under(path, &[extension]).unwrap_or_default())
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
        let (file, name) = (path.display().to_string(), instance_name(path, "M3GM"));
        let mesh = if has_extension(path, "oni") {
            let archive = single(path, "M3GM")?;
            let mesh = archive
                .starting_with("M3GM")
                .map(|entry| Mesh::read(&archive, entry))
                .next()
                .transpose()?;
            mesh.ok_or_else(|| FileError::new(&file, "it holds no mesh"))?
        } else if is_mesh_source(path) {
            let material_library =
                |name: &Path| read_text(&folder_of(path).join(name), SMALL_TEXT).ok();
            let text = read_text(path, MESH_TEXT)?;
            let model = if has_extension(path, "dae") {
                collada::read(&file, &text)?
            } else {
                obj::read(&file, &text, material_library)?
            };
            self.warn_about(&file, &model);
            let data =
                MeshData::from_model(&model).map_err(|cause| FileError::new(&file, cause))?;
            Mesh {
                name,
                data,
                texture: Arc::new(Texture::stand_in(
                    model.texture.as_deref().unwrap_or(NO_TEXTURE),
                )),
                is_foreign: true,
            }
        } else {
            return Err(FileError::new(file, "a mesh is an .oni, .obj or .dae"));
        };
        let texture = self
            .archive
            .find(&format!("TXMP{}", mesh.texture.name))
            .map(Texture::load)
            .transpose()?;
        let mesh = Arc::new(Mesh {
            texture: texture.map_or(mesh.texture.clone(), Arc::new),
            is_foreign: true,
            ..mesh
        });
        self.inputs.push(path.to_owned());
        self.meshes.insert(mesh.name.clone(), mesh.clone());
        Ok(mesh)
    }

    fn warn_about(&mut self, file: &str, model: &Model) {
        let doubt = model.doubt.map(|doubt| format!("the radius is final only for an .oni, such as `sim_export` writes, since it depends on the order of the vertices and OniSplit's may differ: {doubt}"));
        let size = (model.vertices.len() > VERTEX_LIMIT).then(|| {
            format!(
                "it has {} vertices, and OniSplit warns above {VERTEX_LIMIT}",
                model.vertices.len()
            )
        });
        self.warnings.extend(
            model
                .warnings
                .iter()
                .cloned()
                .chain(doubt)
                .chain(size)
                .map(|warning| format!("{file}: {warning}")),
        );
    }

    pub fn animation_file(&mut self, path: &Path) -> Result<Arc<Animation>, FileError> {
        let file = path.display().to_string();
        let mut animation = if has_extension(path, "oni") {
            let archive = single(path, "OBAN")?;
            archive
                .starting_with("OBAN")
                .map(Animation::load)
                .next()
                .transpose()?
                .ok_or_else(|| FileError::new(&file, "it holds no animation"))?
        } else {
            let text = read_text(path, LARGE_TEXT)?;
            let document = xml::parse(&file, &text)?;
            dump::animation(
                Element::root(&file, &document).need("OBAN")?,
                &instance_name(path, "OBAN"),
            )?
        };
        animation.is_foreign = true;
        self.inputs.push(path.to_owned());
        Ok(self
            .animations
            .entry(animation.name.clone())
            .insert_entry(Arc::new(animation))
            .get()
            .clone())
    }
}

fn single(path: &Path, tag: &str) -> Result<Archive, FileError> {
    let mut archive = Archive::default();
    let first = archive.add(files::open(path)?);
    match archive.entry(first).filter(|subject| subject.tag() != tag) {
        Some(subject) => Err(subject.error(format!("it is not a {tag}"))),
        None => Ok(archive),
    }
}

fn not_found(from: Element, what: &str, name: &str) -> FileError {
    from.error(format!("the {what} `{name}` is not in the level, in a mod, beside this file or in a folder next to its own"))
}
