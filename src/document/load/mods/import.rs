//! One mesh file made into a mesh, with the texture that it names.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use glam::Vec3;

use super::{library::Library, locate::instance_name};
use crate::{
    document::inputs::{InputKind, Versions},
    files::{Files, folder_of},
    format::{
        FileError,
        name::file_name,
        source::{collada, obj},
        text::{MESH_TEXT, SMALL_TEXT, has_extension},
    },
    level::{
        Level,
        mesh::{Mesh, MeshData},
        objects::faulty_radius,
        texture::{self, NO_TEXTURE, Texture},
    },
};

/// A mesh that was asked for by its path.
#[derive(Debug)]
pub struct Import {
    pub file: PathBuf,
    pub mesh: Arc<Mesh>,
    pub warnings: Vec<String>,
    pub read: Versions,
}

impl Import {
    /// Its texture may be one of the level's.
    pub fn read(files: &Files, level: &Level, file: &Path) -> Result<Self, FileError> {
        level.archive.renew_allowance();
        let mut library = Library::bare(level, files);
        let mesh = library.mesh_file(file)?;
        Ok(Self { file: file.to_owned(), mesh, warnings: library.warnings, read: library.read })
    }

    /// Its largest coordinate, which no radius can pass (OB-4).
    pub fn reach(&self) -> f32 {
        faulty_radius(self.mesh.vertices(), Vec3::ZERO)
    }
}

impl Library<'_> {
    pub(super) fn import_mesh(&mut self, path: &Path) -> Result<Mesh, FileError> {
        let (mesh, image) = if has_extension(path, "oni") {
            (self.read_oni(path, "M3GM", Mesh::read)?, None)
        } else if InputKind::Mesh.matches(path) {
            self.read_source(path)?
        } else {
            return Err(FileError::new(path.display(), "a mesh is an .oni, .obj or .dae"));
        };
        let texture = match mesh.texture.is_stand_in() {
            true => self.find_texture(&mesh.texture.name, image, path),
            false => mesh.texture.clone(),
        };
        Ok(Mesh { texture, is_foreign: true, ..mesh })
    }

    /// Also gives the path of its image.
    fn read_source(&mut self, path: &Path) -> Result<(Mesh, Option<PathBuf>), FileError> {
        let (file, folder) = (path.display().to_string(), folder_of(path));
        let model = if has_extension(path, "dae") {
            collada::read(&file, &self.read_xml(path, MESH_TEXT)?)?
        } else {
            obj::read(&file, &self.read_text(path, MESH_TEXT)?, |library| {
                self.read_text(&self.files.in_any_case(&folder.join(library)), SMALL_TEXT).ok()
            })?
        };
        self.warnings.extend(model.warnings.iter().map(|warning| format!("{file}: {warning}")));
        let image = model.image.as_deref().map(Path::new);
        let texture = image.and_then(Path::file_stem).map(|stem| stem.to_string_lossy());
        let mesh = Mesh {
            name: instance_name(path, "M3GM"),
            data: MeshData::from_model(&model).map_err(|cause| FileError::new(&file, cause))?,
            texture: Arc::new(Texture::stand_in(texture.as_deref().unwrap_or(NO_TEXTURE))),
            is_foreign: true,
        };
        // A path from another machine still ends in a name that may be here.
        let places = image.into_iter().chain(image.and_then(Path::file_name).map(Path::new));
        for place in places {
            let place = self.files.in_any_case(&folder.join(place));
            // One that is not there yet may be saved later.
            self.read.note(self.files, &place);
            if self.files.is_file(&place) {
                return Ok((mesh, Some(place)));
            }
        }
        Ok((mesh, None))
    }

    /// The level's or a mod's, else a TXMP beside the mesh, else the image itself. One that cannot
    /// be read costs only the look of the mesh.
    fn find_texture(&mut self, name: &str, image: Option<PathBuf>, mesh: &Path) -> Arc<Texture> {
        let full_name = format!("TXMP{}", name.strip_prefix("TXMP").unwrap_or(name));
        let name = &full_name[4..];
        let beside = self.files.child(&folder_of(mesh), file_name(&full_name));
        let holder = self.archive.find(&full_name).map(|entry| entry.container.file.clone());
        let holder = holder.or(beside.as_ref().map(|file| file.display().to_string()));
        if let Some((image, holder)) = image.as_ref().zip(holder)
            && self.files.resolve(image).is_ok_and(|image| self.settled_images.insert(image))
        {
            let cause = format!(
                "it is not used, as the mesh takes {full_name} from {holder}; to use it, rename it"
            );
            self.warnings.push(FileError::new(image.display(), cause).to_string());
        }
        let file = beside.or(image);
        let Some(file) = file.filter(|_| self.archive.find(&full_name).is_none()) else {
            let found = texture::named(&self.archive, name);
            return self.or_stand_in(found, name);
        };
        if !self.textures.contains_key(&file) {
            let read = match has_extension(&file, "oni") {
                true => self.read_oni(&file, "TXMP", |_, entry| Texture::load(entry)),
                false => self.read_image(&file, name),
            };
            let texture = self.or_stand_in(read, name);
            self.textures.insert(file.clone(), texture);
        }
        self.textures[&file].clone()
    }

    fn read_image(&mut self, file: &Path, name: &str) -> Result<Texture, FileError> {
        let bytes = self.read_bytes(file)?;
        Texture::from_image(name, file, &bytes)
            .map_err(|cause| FileError::new(file.display(), cause))
    }

    fn or_stand_in(&mut self, read: Result<Texture, FileError>, name: &str) -> Arc<Texture> {
        Arc::new(read.unwrap_or_else(|error| {
            self.warnings.push(format!("{error}; a stand-in is used"));
            Texture::stand_in(name)
        }))
    }
}
