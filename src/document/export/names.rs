//! Giving each mesh, texture and animation of an export a name that OniSplit can pack and that
//! means nothing else, and writing it under that name.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{Written, records};
use crate::{
    format::{
        fingerprint::Fingerprint,
        name::{is_packable, plain_name},
    },
    level::{
        Level,
        animation::Animation,
        mesh::Mesh,
        objects::ObjectEntry,
        texture::{NO_TEXTURE, Texture},
    },
};

#[derive(Default)]
pub struct Settled {
    /// Linking to the names that were given.
    pub objects: Vec<ObjectEntry>,
    /// The `.oni` of each full name.
    pub instances: BTreeMap<String, Vec<u8>>,
    pub renamed: Vec<(String, String)>,
    pub lacking: BTreeSet<String>,
}

#[derive(Default)]
struct Namer {
    settled: Settled,
    /// Full names in lower case, since file systems may not tell the cases apart.
    taken: BTreeSet<String>,
    /// By the full name asked for and the contents, so that copies of one thing share a name.
    given: BTreeMap<(String, Fingerprint), String>,
    /// By its name without an id, and its contents.
    alike: BTreeMap<(String, Fingerprint), Arc<Mesh>>,
    /// By address, since many objects may share one.
    meshes: BTreeMap<*const Mesh, Arc<Mesh>>,
    textures: BTreeMap<*const Texture, Arc<Texture>>,
}

pub fn settle(level: &Level, objects: &[&ObjectEntry]) -> Written<Settled> {
    let mut namer = Namer::default();
    let meshes = objects.iter().flat_map(|entry| &entry.meshes);
    let own = meshes.filter(|mesh| !mesh.is_foreign);
    namer.taken.extend(own.map(|mesh| format!("M3GM{}", mesh.name).to_lowercase()));
    // A script can ask for any of these, so they have the first choice of names.
    for animation in level.animations.values().filter(|animation| animation.is_foreign) {
        namer.animation(animation)?;
    }
    for &entry in objects {
        let entry = ObjectEntry {
            meshes: entry
                .meshes
                .iter()
                .map(|mesh| namer.mesh_of(entry, mesh))
                .collect::<Written<_>>()?,
            animation: entry
                .animation
                .as_ref()
                .map(|linked| namer.animation(linked))
                .transpose()?,
            absent_links: entry.absent_links.iter().map(|name| namer.link(name)).collect(),
            ..entry.clone()
        };
        namer.settled.objects.push(entry);
    }
    Ok(namer.settled)
}

impl Namer {
    /// An edit gives each object a mesh that is named after its id. Those that are alike share the first.
    fn mesh_of(&mut self, entry: &ObjectEntry, mesh: &Arc<Mesh>) -> Written<Arc<Mesh>> {
        if !mesh.is_foreign || self.meshes.contains_key(&Arc::as_ptr(mesh)) {
            return self.mesh(mesh);
        }
        let stem = entry.script_id.and_then(|id| mesh.name.strip_suffix(&format!("_{id}")));
        let name = stem.unwrap_or(&mesh.name).to_owned();
        let plain = Mesh { name, texture: self.texture(mesh)?, ..Mesh::clone(mesh) };
        let key = (plain.name.clone(), Fingerprint::of(records::mesh_file(&plain)?));
        let first = self.alike.entry(key).or_insert_with(|| mesh.clone()).clone();
        let written = self.mesh(&first)?;
        self.meshes.insert(Arc::as_ptr(mesh), written.clone());
        Ok(written)
    }

    fn mesh(&mut self, original: &Arc<Mesh>) -> Written<Arc<Mesh>> {
        if !needs_writing("M3GM", &original.name, original.is_foreign) && !original.name.is_empty()
        {
            // The mesh stays the game's, but a mod may have replaced its texture.
            return match original.texture.is_foreign {
                true => self.texture(original).map(|_| original.clone()),
                false => Ok(original.clone()),
            };
        }
        if let Some(known) = self.meshes.get(&Arc::as_ptr(original)) {
            return Ok(known.clone());
        }
        let mut mesh = Mesh { texture: self.texture(original)?, ..Mesh::clone(original) };
        // One without a name is written inside the ONLV.
        if !mesh.name.is_empty() {
            mesh.name = self.name("M3GM", &mesh.name, &records::mesh_file(&mesh)?);
            self.keep("M3GM", &mesh.name, records::mesh_file(&mesh)?);
        }
        Ok(self.meshes.entry(Arc::as_ptr(original)).or_insert(Arc::new(mesh)).clone())
    }

    fn texture(&mut self, mesh: &Mesh) -> Written<Arc<Texture>> {
        let address = Arc::as_ptr(&mesh.texture);
        if let Some(known) = self.textures.get(&address) {
            return Ok(known.clone());
        }
        let mut texture = Texture::clone(&mesh.texture);
        if texture.is_stand_in() && texture.name == NO_TEXTURE {
            texture = Texture::plain(NO_TEXTURE);
        } else if texture.name.is_empty() && !texture.is_stand_in() {
            (texture.name, texture.is_foreign) = (format!("{}_texture", mesh.name), true);
        }
        let is_written = needs_writing("TXMP", &texture.name, texture.is_foreign);
        if let Some(contents) = is_written.then(|| texture.to_file()).transpose()?.flatten() {
            texture.name = self.name("TXMP", &texture.name, &contents);
            self.keep("TXMP", &texture.name, texture.to_file()?.unwrap_or(contents));
        } else if texture.is_stand_in() && !texture.name.is_empty() {
            let link = self.link(&format!("TXMP{}", texture.name));
            link[4..].clone_into(&mut texture.name);
            self.settled.lacking.extend(mesh.is_foreign.then_some(link));
        }
        Ok(self.textures.entry(address).or_insert(Arc::new(texture)).clone())
    }

    fn animation(&mut self, original: &Arc<Animation>) -> Written<Arc<Animation>> {
        if !needs_writing("OBAN", &original.name, original.is_foreign) {
            return Ok(original.clone());
        }
        let mut animation = Animation::clone(original);
        animation.name = self.name("OBAN", &animation.name, &records::animation_file(&animation)?);
        self.keep("OBAN", &animation.name, records::animation_file(&animation)?);
        Ok(Arc::new(animation))
    }

    /// The full name by which to link to something that is not written.
    fn link(&mut self, full_name: &str) -> String {
        match full_name.split_at_checked(4).filter(|_| !is_packable(full_name)) {
            Some((tag, name)) => format!("{tag}{}", self.name(tag, name, &[])),
            None => full_name.to_owned(),
        }
    }

    fn name(&mut self, tag: &str, wanted: &str, contents: &[u8]) -> String {
        let key = (format!("{tag}{wanted}"), Fingerprint::of(contents));
        if let Some(known) = self.given.get(&key) {
            return known.clone();
        }
        let plain = plain_name(wanted);
        let numbered = (2..).map(|number: u32| format!("{plain}_{number}"));
        let mut candidates = [wanted.to_owned(), plain.clone()].into_iter().chain(numbered);
        let is_free = |name: &String| {
            let full_name = format!("{tag}{name}");
            !name.is_empty()
                && is_packable(&full_name)
                && self.taken.insert(full_name.to_lowercase())
        };
        let name = candidates.find(is_free).unwrap_or_default();
        if name != wanted {
            self.settled.renamed.push((key.0.clone(), format!("{tag}{name}")));
        }
        self.given.insert(key, name.clone());
        name
    }

    fn keep(&mut self, tag: &str, name: &str, file: Vec<u8>) {
        self.settled.instances.insert(format!("{tag}{name}"), file);
    }
}

/// Even the game's own is written again if its name cannot be linked to.
fn needs_writing(tag: &str, name: &str, is_foreign: bool) -> bool {
    !name.is_empty() && (is_foreign || !is_packable(&format!("{tag}{name}")))
}
