//! The tick that is timed.

use std::sync::Arc;

use glam::{Vec2, Vec3, vec3};

use super::Corners;
use crate::{
    bsl::Program,
    collide::Quad,
    document::{Loaded, Source},
    files::{Files, MemoryFiles},
    format::{
        object::ObjectFlags,
        source::{Model, Vertex},
    },
    game::Game,
    level::{
        Level,
        environment::Environment,
        mesh::{Mesh, MeshData},
        objects::{ObjectEntry, PhysicsType},
        placements::Spawn,
        texture::Texture,
    },
    sim::{BodyId, Input, Keys, facing_of},
};

/// Characters and pushable objects in a level of bare quads.
#[derive(Clone)]
pub struct Crowd(Game);

impl Crowd {
    /// Every other object has a box, of which `size` is half the side. Posed characters have the
    /// body of the lab's player.
    pub fn new(
        quads: &[Corners],
        feet: &[Vec3],
        objects: &[Vec3],
        size: f32,
        are_posed: bool,
    ) -> Self {
        let mesh = Arc::new(corner_to_corner(size));
        let entry = |(index, &position): (usize, &Vec3)| ObjectEntry {
            physics_type: PhysicsType::Newton,
            flags: ObjectFlags::InUse
                | if index % 2 == 1 { ObjectFlags::FaceCollision } else { ObjectFlags::empty() },
            position,
            meshes: vec![mesh.clone()],
            ..ObjectEntry::default()
        };
        let lab = Loaded::open(&Files::new(MemoryFiles::new()), &Source::default());
        let classes = lab.expect("it is built in").level.classes.clone();
        let class = classes.characters.iter().position(|it| it.anatomy.rig().is_ok() == are_posed);
        let spawn = Spawn { class: class.expect("the lab has both kinds"), ..Spawn::default() };
        let quads = quads.iter().copied().map(Quad::wall_or_floor);
        let level = Arc::new(Level {
            environment: Arc::new(Environment::from_quads(quads.collect())),
            objects: objects.iter().enumerate().map(entry).collect(),
            spawns: vec![Spawn { is_player: true, ..spawn.clone() }],
            classes,
            ..Level::default()
        });
        let mut game = Game::new(level.clone(), Arc::new(Program::compile(None)));
        let world = game.world_mut();
        world.tuning.switches.all_active = true;
        for (index, &position) in feet.iter().enumerate() {
            if index > 0 {
                world.add_character(&level, &spawn, None);
            }
            let character = &mut world.characters[index];
            assert_eq!(character.actor().is_some(), are_posed);
            character.teleport(position);
            character.invincible = true;
            character.controls.hold(Keys::Forward, u32::MAX);
        }
        Self(game)
    }

    pub fn face(&mut self, character: usize, direction: Vec3) {
        self.0.world_mut().characters[character].facing = facing_of(direction);
    }

    /// In units per tick.
    pub fn throw(&mut self, object: usize, velocity: Vec3) {
        self.0.world_mut().objects[object].body.velocity = velocity;
    }

    /// Returns the hash after it.
    pub fn step(&mut self) -> u64 {
        self.0.step(Input::default());
        self.0.hash()
    }

    pub fn forget_messages(&mut self) {
        self.0.take_messages();
    }

    /// How many bodies are solid, in the world, and running or coasting along the ground.
    pub fn moving_bodies(&self) -> usize {
        let is_moving = |&&id: &&BodyId| {
            let body = self.0.world().body(id);
            let is_driven = match id {
                BodyId::Character(index) => {
                    let character = &self.0.world().characters[index];
                    character.is_alive() && character.controls.is_scripted()
                }
                _ => body.velocity.with_y(0.0) != Vec3::ZERO,
            };
            is_driven && body.is_solid() && body.moves_by_velocity && !body.left_world
        };
        self.0.world().bodies_in_use.iter().filter(is_moving).count()
    }

    pub fn speed(&self, object: usize) -> f32 {
        self.0.world().objects[object].body.velocity.with_y(0.0).length()
    }

    /// Characters first.
    pub fn positions(&self) -> Vec<Vec3> {
        let characters = self.0.world().characters.iter().map(|character| character.body.position);
        characters.chain(self.0.world().objects.iter().map(|object| object.body.position)).collect()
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
