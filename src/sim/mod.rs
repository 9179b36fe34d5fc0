//! The simulation: plain data, advanced one tick at a time. It knows nothing of text, files,
//! clocks or pixels, and the same level and input always give it the same bits.

pub mod ai;
mod body;
pub mod character;
mod contact;
pub mod door;
mod event;
pub mod fixes;
mod handle;
mod hash;
mod input;
pub mod item;
mod motion;
mod nearby;
mod neighbours;
pub mod object;
pub mod particle;
pub mod playback;
pub mod probe;
pub mod sight;
pub mod tuning;
pub mod volume;

#[cfg(test)]
mod tests;

use std::ops::{Deref, DerefMut};

use fixedbitset::FixedBitSet;
use glam::{Vec3, Vec3Swizzles};
use rand_core::{RngCore, SeedableRng};

use self::{
    ai::DynamicGrid, character::Character, door::DoorState, fixes::Fixes, handle::Generation,
    item::Item, object::Object, particle::Particle, tuning::Tuning, volume::VolumeState,
};
pub use self::{
    body::{BODY_LIMIT, Body, BodyId, Slot},
    contact::QUAD_LIMIT,
    event::{Cause, Event, Hook, Limit, Party},
    handle::BodyHandle,
    hash::{Digest, PHYSICS_VERSION},
    input::{Input, Keys},
    motion::{GRAVITY, NEGLIGIBLE},
    probe::Strike,
};
use crate::{
    collide::{Quad, QuadFlags, RayHit},
    level::Level,
};

/// WO-1.
pub const TICKS_PER_SECOND: u32 = 60;
const SEED: u64 = 2001;
/// Ample for an ordinary tick, so that it does not allocate.
const EVENTS_PER_BODY: usize = 4;

#[derive(Clone)]
pub struct World {
    pub tick: u32,
    pub tuning: Tuning,
    pub fixes: Fixes,
    /// A deleted character leaves its slot for the next one.
    pub characters: Vec<Character>,
    /// The character that input drives and the camera follows.
    pub focus: usize,
    /// In step with the level's entries.
    pub objects: Vec<Object>,
    pub items: Vec<Item>,
    pub particles: Vec<Particle>,
    pub doors: Vec<DoorState>,
    pub volumes: Vec<VolumeState>,
    pub dynamic_grids: Vec<DynamicGrid>,
    /// Hidden by `env_show` or by an open door.
    pub hidden_quads: FixedBitSet,
    /// Everything that has a body, oldest first (WO-2).
    pub roster: Vec<BodyId>,
    pub peak_bodies: usize,
    /// What has happened since the owner last emptied this.
    pub events: Vec<Event>,
    /// The character records that have been used.
    spawned: FixedBitSet,
    /// How many particles at the end of the list have yet to get their Create event.
    unborn: usize,
    /// That of the newest character or item.
    generation: Generation,
    random: rand_pcg::Pcg32,
    scratch: Scratch<contact::Workspace>,
    searches: Scratch<ai::Workspace>,
}

impl World {
    /// The level at its start. `at_load` says which objects do not wait for `obj_create` (UN-4).
    pub fn new(
        level: &Level,
        tuning: Tuning,
        fixes: Fixes,
        at_load: impl Fn(usize) -> bool,
    ) -> Self {
        let mut world = Self {
            tick: 0,
            tuning,
            fixes,
            characters: Vec::new(),
            focus: 0,
            objects: Vec::new(),
            items: Vec::new(),
            particles: Vec::new(),
            doors: level.doors.iter().map(|door| DoorState::new(level, door)).collect(),
            volumes: level.volumes.iter().map(VolumeState::new).collect(),
            dynamic_grids: Vec::new(),
            hidden_quads: FixedBitSet::new(),
            roster: Vec::with_capacity(BODY_LIMIT),
            peak_bodies: 0,
            events: Vec::new(),
            spawned: FixedBitSet::new(),
            unborn: 0,
            generation: Generation::default(),
            random: rand_pcg::Pcg32::seed_from_u64(SEED),
            scratch: Scratch::default(),
            searches: Scratch::default(),
        };
        world.add_objects(&level.objects);
        world.spawn_player(level);
        for index in (0..level.objects.len())
            .filter(|&index| level.objects[index].is_object() && at_load(index))
        {
            world.create_object(level, index);
        }
        world.place_weapons(level);
        world.place_powerups(level);
        world.spawn_starting_ais(level);
        for index in 0..level.particles.len() {
            if level.particles[index].created_at_start && level.particles[index].carrier.is_none() {
                world.create_placed_particle(level, index);
            }
        }
        world
    }

    /// One tick, in the order of WO-6.
    pub fn step(&mut self, level: &Level, input: Input) {
        self.tick += 1;
        self.events.reserve(EVENTS_PER_BODY * self.roster.len());
        self.read_controls(level, input);
        self.update_volumes(level);
        if self.tuning.switches.characters_move {
            self.plan_character_motion(level);
            self.block_characters();
        }
        self.update_activation(level);
        self.update_doors(level);
        self.update_items(level);
        self.move_bodies(level);
        self.update_particles(level);
    }

    /// Leaves nothing but the player and the doors.
    pub fn remove_everything(&mut self) {
        (0..self.objects.len()).for_each(|index| self.kill_object(index));
        self.remove_all_but_objects();
    }

    pub fn remove_all_but_objects(&mut self) {
        self.remove_items(|_| true);
        (0..self.characters.len()).for_each(|index| _ = self.delete_character(index));

        self.particles.clear();
        self.unborn = 0;
        self.volumes.iter_mut().for_each(|volume| volume.flags |= volume::VOLUME_OFF);
        self.events.clear();
    }

    pub fn player(&self) -> &Character {
        &self.characters[self.focus]
    }

    pub fn player_mut(&mut self) -> &mut Character {
        &mut self.characters[self.focus]
    }

    /// QU-1: whether a query with this mask meets the quad.
    #[inline]
    pub fn is_solid(&self, index: u32, quad: &Quad, mask: QuadFlags) -> bool {
        !quad.flags.intersects(mask)
            && !self.hidden_quads.contains(index as usize)
            && self.tuning.switches.level_collides
    }

    pub fn cast(&self, level: &Level, from: Vec3, to: Vec3, mask: QuadFlags) -> Option<RayHit> {
        level.quads().cast(from, to, |index, quad| self.is_solid(index, quad, mask))
    }

    pub fn show_quads(&mut self, quads: &[u32], shown: bool) {
        for &quad in quads {
            self.hidden_quads.grow(quad as usize + 1);
            self.hidden_quads.set(quad as usize, !shown);
        }
    }

    /// From 0 up to, but not including, 1.
    fn random(&mut self) -> f32 {
        (self.random.next_u32() >> 8) as f32 / (1 << 24) as f32
    }
}

/// The horizontal unit vector of a facing in degrees: 0 is +Z and 90 is +X.
pub fn heading(facing: f32) -> Vec3 {
    // Exact on the axes, so that walking along a wall does not creep into it.
    let quarter = (facing / 90.0).round();
    let (sin, cos) = libm::sincosf((facing - quarter * 90.0).to_radians());
    match (quarter as i32).rem_euclid(4) {
        0 => Vec3::new(sin, 0.0, cos),
        1 => Vec3::new(cos, 0.0, -sin),
        2 => Vec3::new(-sin, 0.0, -cos),
        _ => Vec3::new(-cos, 0.0, sin),
    }
}

/// The inverse of [`heading`].
pub fn facing_of(direction: Vec3) -> f32 {
    libm::atan2f(direction.x + 0.0, direction.z + 0.0).to_degrees()
}

/// An angle in degrees, brought within ±180.
pub fn shortest_turn(degrees: f32) -> f32 {
    degrees - (degrees / 360.0).round() * 360.0
}

fn horizontal_distance(a: Vec3, b: Vec3) -> f32 {
    a.xz().distance(b.xz())
}

/// Buffers that are kept only to avoid allocating. They are not state, so a clone starts empty.
#[derive(Default)]
struct Scratch<T>(T);

impl<T: Default> Clone for Scratch<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> Deref for Scratch<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Scratch<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
