//! What `tools/bench` times: the real index, tick and renderer, on scenes of its own making.

mod animations;

use std::{path::Path, sync::Arc};

use glam::{Vec2, Vec3, vec3};

pub use self::animations::level_zero_with_animations;
use crate::{
    bsl::Program,
    collide::{Quad, QuadFlags, QuadSet, Sphere},
    document::{Loaded, Source},
    files::Files,
    format::{
        object::ObjectFlags,
        source::{Model, Vertex},
    },
    game::{
        Game,
        camera::{Camera, Moment},
    },
    level::{
        Level,
        environment::Environment,
        mesh::{Mesh, MeshData},
        objects::{ObjectEntry, PhysicsType},
        placements::Spawn,
        texture::Texture,
    },
    render::{Canvas, Renderer},
    sim::{BodyId, Input, Keys, World, facing_of, fixes::Fixes, tuning::Tuning},
};

pub type Corners = [Vec3; 4];

/// A level's quads in their index. They are two-sided, as the peers' triangles are.
pub struct Index(QuadSet);

impl Index {
    pub fn new(quads: &[Corners]) -> Self {
        let quads = quads.iter().map(|&corners| Quad::from_corners(corners, QuadFlags::TwoSided));
        Self(QuadSet::new(quads.collect(), |_| true))
    }

    /// The fraction of `span` at which the first quad is met.
    #[inline]
    pub fn ray(&self, from: Vec3, span: Vec3) -> Option<f32> {
        self.0.cast(from, from + span, |_, _| true).map(|hit| hit.fraction)
    }

    /// The distance to the nearest of all of a moving sphere's contacts (QU-3).
    #[inline]
    pub fn sweep(&self, centre: Vec3, radius: f32, motion: Vec3) -> Option<f32> {
        let sphere = Sphere { centre, radius };
        let mut nearest = f32::INFINITY;
        self.0.near(&sphere.bounds().swept(motion), |_, quad| {
            if let Some(point) = quad.sweep(sphere, motion, 0.0) {
                nearest = nearest.min(point.distance(centre));
            }
        });
        nearest.is_finite().then_some(nearest)
    }
}

/// Characters and pushable objects in a level of bare quads.
#[derive(Clone)]
pub struct Crowd {
    level: Level,
    world: World,
}

impl Crowd {
    /// Every other object has a box, of which `size` is half the side.
    pub fn new(quads: &[Corners], feet: &[Vec3], objects: &[Vec3], size: f32) -> Self {
        let mesh = Arc::new(corner_to_corner(size));
        let entry = |(index, &position): (usize, &Vec3)| ObjectEntry {
            physics_type: PhysicsType::Newton,
            flags: ObjectFlags::InUse
                | if index % 2 == 1 { ObjectFlags::FaceCollision } else { ObjectFlags::empty() },
            position,
            meshes: vec![mesh.clone()],
            ..ObjectEntry::default()
        };
        let level = Level {
            environment: Arc::new(Environment::from_quads(
                quads.iter().copied().map(Quad::wall_or_floor).collect(),
            )),
            objects: objects.iter().enumerate().map(entry).collect(),
            ..Level::default()
        };
        let mut tuning = Tuning::default();
        tuning.switches.all_active = true;
        let mut world = World::new(&level, tuning, Fixes::default(), |_| true);
        for (index, &position) in feet.iter().enumerate() {
            if index > 0 {
                world.add_character(&level, &Spawn::default(), None);
            }
            world.characters[index].teleport(position);
            world.characters[index].invincible = true;
            world.characters[index].controls.hold(Keys::Forward, u32::MAX);
        }
        Self { level, world }
    }

    pub fn face(&mut self, character: usize, direction: Vec3) {
        self.world.characters[character].facing = facing_of(direction);
    }

    /// In units per tick.
    pub fn throw(&mut self, object: usize, velocity: Vec3) {
        self.world.objects[object].body.velocity = velocity;
    }

    pub fn step(&mut self) {
        self.world.events.clear();
        self.world.step(&self.level, Input::default());
    }

    /// How many bodies are solid, in the world, and running or coasting along the ground.
    pub fn moving_bodies(&self) -> usize {
        let is_moving = |&&id: &&BodyId| {
            let body = self.world.body(id);
            let is_driven = match id {
                BodyId::Character(index) => {
                    let character = &self.world.characters[index];
                    character.is_alive() && character.controls.is_scripted()
                }
                _ => body.velocity.with_y(0.0) != Vec3::ZERO,
            };
            is_driven && body.is_solid() && body.moves_by_velocity && !body.left_world
        };
        self.world.bodies_in_use.iter().filter(is_moving).count()
    }

    pub fn speed(&self, object: usize) -> f32 {
        self.world.objects[object].body.velocity.with_y(0.0).length()
    }

    /// Characters first.
    pub fn positions(&self) -> Vec<Vec3> {
        let characters = self.world.characters.iter().map(|character| character.body.position);
        characters.chain(self.world.objects.iter().map(|object| object.body.position)).collect()
    }
}

/// The least mesh that has the radius and the box of a cube.
fn corner_to_corner(size: f32) -> Mesh {
    let mut model = Model::default();
    let corners = [Vec3::ONE, Vec3::NEG_ONE, vec3(1.0, -1.0, 1.0), vec3(-1.0, 1.0, 1.0)];
    model.vertices.extend(corners.map(|corner| Vertex {
        position: corner * size,
        normal: None,
        uv: Vec2::ZERO,
    }));
    model.triangles = vec![[0, 1, 2], [0, 3, 1]];
    let data = MeshData::from_model(&model).expect("it has faces");
    Mesh { name: String::new(), data, texture: Arc::new(Texture::stand_in("")), is_foreign: false }
}

/// A level, and a picture of it.
pub struct Viewer {
    game: Game,
    renderer: Renderer,
    canvas: Canvas,
}

impl Viewer {
    pub fn open(path: &Path, size: [u32; 2]) -> Result<Self, String> {
        let files = Files::on_disk();
        let loaded = Loaded::open(&files, &Source::new(&files, path));
        Ok(Self::of(Level::clone(&loaded.map_err(|error| error.to_string())?.level), size))
    }

    fn of(level: Level, [width, height]: [u32; 2]) -> Self {
        let game = Game::new(Arc::new(level), Arc::new(Program::compile(None)));
        Self { game, renderer: Renderer::default(), canvas: Canvas::new(width, height) }
    }

    /// One quad with the level's first texture, which fills the view from the origin along +Z.
    pub fn plain_fill(&self) -> Self {
        let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]].map(Vec2::from);
        let quad =
            Quad::from_corners(corners.map(|at| (at * 100.0).extend(90.0)), QuadFlags::empty());
        let mut environment = Environment::from_quads(vec![quad]);
        environment.textures.clone_from(&self.game.level().environment.textures);
        environment.surfaces[0].uvs = corners.map(|at| at * 4.0);
        let level = Level { environment: Arc::new(environment), ..Level::default() };
        let mut fill =
            Self::of(level, [self.canvas.width(), self.canvas.height()].map(|side| side as u32));
        fill.game.view_mut().characters = false;
        fill
    }

    pub fn quads(&self) -> Vec<Corners> {
        self.game.level().quads().all().iter().map(|quad| quad.corners).collect()
    }

    /// Sphere trees, object shapes and the grid, with the player at `feet`.
    pub fn show_overlays(&mut self, feet: Vec3) {
        self.game.world_mut().characters[0].teleport(feet);
        self.game.step(Input::default());
        let show = &mut self.game.view_mut().show;
        show.sphere_trees = true;
        show.object_shapes = true;
        show.grids = true;
    }

    pub fn draw(&mut self, eye: Vec3, target: Vec3) {
        let camera = Camera::looking_at(eye, target);
        self.renderer.draw(&mut self.canvas, &self.game, camera, Moment::NOW, Default::default());
    }
}
