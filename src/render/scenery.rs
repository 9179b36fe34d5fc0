//! A level prepared for drawing: its quads as faces in small clusters, its meshes and its textures.

use std::{collections::BTreeMap, sync::Arc};

use glam::Vec3;

use super::{
    face::{Face, Model, PLAIN},
    mipmap::Mipmap,
};
use crate::{
    collide::{Aabb, Quad, QuadFlags, simd::LANES},
    level::{
        Level,
        environment::{Environment, Surface},
        mesh::Mesh,
        texture::Texture,
    },
    sim::World,
};

/// Small enough for one test to hide a cluster often, large enough for the tests to be few.
const CLUSTER_FACES: usize = 64;
/// The opacity of a player who is in the way. A mesh is drawn from both sides, and so gets half.
const FAINT: f32 = 0.16;

pub struct Scenery {
    pub environment: Arc<Environment>,
    pub clusters: Vec<Model>,
    pub textures: Vec<Mipmap>,
    texels: usize,
    pub ball: Model,
    /// The same, but it can be seen through.
    pub faint_ball: Model,
    pub cube: Model,
    /// By address. Each is kept alive, so that its address cannot be reused.
    meshes: BTreeMap<usize, (Arc<Mesh>, Model)>,
    /// Likewise, the parts of bodies: solid, and faint.
    parts: BTreeMap<usize, (Arc<Mesh>, [Model; 2])>,
    texture_slots: BTreeMap<usize, (Arc<Texture>, u32)>,
}

impl Scenery {
    pub fn new(environment: &Arc<Environment>) -> Self {
        let mut scenery = Self {
            environment: environment.clone(),
            clusters: Vec::new(),
            textures: vec![Mipmap::white()],
            texels: 0,
            ball: Model::ball(),
            faint_ball: Model::ball().faded(FAINT),
            cube: Model::cube(),
            meshes: BTreeMap::new(),
            parts: BTreeMap::new(),
            texture_slots: BTreeMap::new(),
        };
        let mut slots = Vec::new();
        for texture in &environment.textures {
            slots.push(scenery.slot(texture));
        }
        let mut faces = Vec::new();
        for (index, (quad, surface)) in
            (0..).zip(environment.quads.all().iter().zip(&environment.surfaces))
        {
            if !quad.flags.intersects(QuadFlags::UNDRAWN) {
                let texture = slots.get(usize::from(surface.texture)).copied().unwrap_or(PLAIN);
                add_faces(&mut faces, index, quad, surface, texture);
            }
        }
        scenery.clusters = clusters_of(&mut faces);
        scenery
    }

    /// Prepares those that are new, as they are after an edit, and forgets those that are gone.
    pub fn prepare_meshes(&mut self, level: &Level) {
        self.meshes.retain(|_, (mesh, _)| Arc::strong_count(mesh) > 1);
        let classes = &level.classes;
        let of_objects = level.objects.iter().flat_map(|object| &object.meshes);
        let of_items = classes
            .weapons
            .iter()
            .map(|class| &class.mesh)
            .chain(&classes.powerup_meshes)
            .flatten();
        for mesh in of_objects.chain(of_items) {
            let address = Arc::as_ptr(mesh).addr();
            if !self.meshes.contains_key(&address) {
                let texture = self.slot(&mesh.texture);
                self.meshes.insert(address, (mesh.clone(), model_of(mesh, texture)));
            }
        }
    }

    pub fn model(&self, mesh: &Arc<Mesh>) -> Option<&Model> {
        self.meshes.get(&Arc::as_ptr(mesh).addr()).map(|(_, model)| model)
    }

    /// Only those of the characters that are posed, since a level 0 has a hundred bodies.
    pub fn prepare_bodies(&mut self, world: &World) {
        self.parts.retain(|_, (mesh, _)| Arc::strong_count(mesh) > 1);
        let actors = world.present_characters().filter_map(|(_, character)| character.actor());
        for mesh in actors.flat_map(|actor| &actor.skeleton.parts).map(|part| &part.mesh) {
            let address = Arc::as_ptr(mesh).addr();
            if !self.parts.contains_key(&address) {
                let texture = self.slot(&mesh.texture);
                let models = [model_of(mesh, texture), model_of(mesh, texture).faded(FAINT / 2.0)];
                self.parts.insert(address, (mesh.clone(), models));
            }
        }
    }

    pub fn part(&self, mesh: &Arc<Mesh>, is_faint: bool) -> Option<&Model> {
        self.parts.get(&Arc::as_ptr(mesh).addr()).map(|(_, models)| &models[usize::from(is_faint)])
    }

    fn slot(&mut self, texture: &Arc<Texture>) -> u32 {
        let address = Arc::as_ptr(texture).addr();
        if let Some(&(_, slot)) = self.texture_slots.get(&address) {
            return slot;
        }
        let slot = self.textures.len() as u32;
        let mipmap = Mipmap::new(texture, self.texels);
        self.texels += mipmap.levels[0].texels.len();
        self.textures.push(mipmap);
        self.texture_slots.insert(address, (texture.clone(), slot));
        slot
    }
}

fn model_of(mesh: &Mesh, texture: u32) -> Model {
    let faces = mesh.triangles().map(|triangle| {
        let [a, b, c] = triangle.corners;
        let face = Face::plain([a, b, c, c], Vec3::ONE).textured(texture, triangle.uvs);
        // OniSplit can turn a mesh's triangles inside out, so none is culled.
        Face { two_sided: true, ..face }
    });
    Model::new(faces.collect())
}

/// One face if the fourth corner follows from the other three in every way, otherwise two.
fn add_faces(faces: &mut Vec<Face>, index: u32, quad: &Quad, surface: &Surface, texture: u32) {
    let transparent = quad.flags.contains(QuadFlags::Transparent);
    let colours = surface
        .colours
        .map(|colour| colour.to_le_bytes().map(|channel| f32::from(channel) / 255.0));
    let light = colours.map(|[blue, green, red, _]| Vec3::new(red, green, blue));
    let face = |picks: [usize; 4]| {
        let [a, b, c, _] = picks;
        Face {
            normal: quad.plane.normal,
            two_sided: quad.flags.contains(QuadFlags::TwoSided),
            transparent,
            opacity: if transparent {
                (colours[a][3] + colours[b][3] + colours[c][3]) / 3.0
            } else {
                1.0
            },
            quad: index,
            light: [light[a], light[b], light[c]],
            ..Face::plain(picks.map(|corner| quad.corners[corner]), Vec3::ONE)
                .textured(texture, [a, b, c].map(|corner| surface.uvs[corner]))
        }
    };
    let follows = |[a, b, c, d]: [Vec3; 4], tolerance: f32| (a + c - b).abs_diff_eq(d, tolerance);
    if quad.corners[2] == quad.corners[3] {
        faces.push(face([0, 1, 2, 2]));
    } else if follows(quad.corners, 0.002)
        && follows(surface.uvs.map(|uv| uv.extend(0.0)), 0.002)
        && follows(light, 0.01)
    {
        faces.push(face([0, 1, 2, 3]));
    } else {
        faces.extend([face([0, 1, 2, 2]), face([0, 2, 3, 3])]);
    }
}

pub fn clusters_of(faces: &mut [Face]) -> Vec<Model> {
    let mut clusters = Vec::new();
    cluster(faces, &mut clusters);
    clusters
}

/// Halves the faces along their longest spread until each part is small.
fn cluster(faces: &mut [Face], clusters: &mut Vec<Model>) {
    if faces.is_empty() {
        return;
    }
    if faces.len() <= CLUSTER_FACES {
        clusters.push(Model::new(faces.to_vec()));
        return;
    }
    let middle = |face: &Face| face.corners[0] + face.corners[2];
    let axis = Aabb::around(faces.iter().map(middle)).size().max_position();
    // So that few lanes stay empty.
    let half = (faces.len() / 2).next_multiple_of(LANES);
    faces.select_nth_unstable_by(half, |a, b| middle(a)[axis].total_cmp(&middle(b)[axis]));
    let (low, high) = faces.split_at_mut(half);
    cluster(low, clusters);
    cluster(high, clusters);
}
