//! The simulation: plain data, advanced one tick at a time. It knows nothing of text, files,
//! clocks or pixels, and the same level and input always give it the same bits.

pub mod ai;
mod angle;
pub mod blast;
mod body;
mod body_spheres;
mod broad_phase;
pub mod character;
pub mod console;
mod contact;
mod digest;
pub mod door;
mod event;
pub mod fixes;
mod glass;
mod handle;
mod hash;
mod input;
pub mod item;
pub mod laser;
mod motion;
pub mod object;
pub mod particle;
pub mod playback;
mod quad_cache;
mod random;
mod restore;
mod scratch;
pub mod sight;
pub mod signals;
mod strike;
pub mod tuning;
pub mod volume;

#[cfg(test)]
pub(crate) mod tests;

use fixedbitset::FixedBitSet;
use glam::Vec3;

use self::{
    ai::DynamicGrid, character::Character, console::ConsoleState, door::DoorState, fixes::Fixes,
    handle::Generation, item::Item, laser::LaserState, object::Object, particle::Particle,
    random::Random, signals::TurretState, tuning::Tuning, volume::VolumeState,
};
pub use self::{
    angle::{facing_of, heading, shortest_turn},
    body::{BODY_LIMIT, Body, BodyId, Slot},
    broad_phase::QUAD_LIMIT,
    digest::Digest,
    event::{Cause, Event, Hook, Limit, Omission, Party},
    handle::BodyHandle,
    hash::PHYSICS_VERSION,
    input::{Input, Keys},
    motion::{GRAVITY, NEGLIGIBLE},
    scratch::Scratch,
    strike::Strike,
};
use crate::{
    collide::{Quad, QuadFlags, RayHit},
    level::Level,
};

/// WO-1.
pub const TICKS_PER_SECOND: u32 = 60;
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
    pub consoles: Vec<ConsoleState>,
    pub lasers: Vec<LaserState>,
    pub turrets: Vec<TurretState>,
    dynamic_grids: Vec<DynamicGrid>,
    /// Hidden by `env_show`, by an open door or by breaking.
    pub hidden_quads: FixedBitSet,
    broken_quads: FixedBitSet,
    /// Everything that has a body, oldest first (WO-2).
    pub bodies_in_use: Vec<BodyId>,
    pub peak_bodies: usize,
    /// What has happened since the owner last emptied this.
    pub events: Vec<Event>,
    /// The character records that have been used.
    spawned: FixedBitSet,
    /// How many particles at the end of the list have yet to get their Create event.
    unborn: usize,
    /// That of the newest character or item.
    generation: Generation,
    random: Random,
    /// Boxed, since it is taken out while bodies move.
    collision_work: Scratch<Option<Box<broad_phase::Workspace>>>,
    route_work: Scratch<ai::Workspace>,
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
            consoles: Vec::new(),
            lasers: Vec::new(),
            turrets: Vec::new(),
            dynamic_grids: Vec::new(),
            broken_quads: FixedBitSet::new(),
            hidden_quads: FixedBitSet::new(),
            bodies_in_use: Vec::with_capacity(BODY_LIMIT),
            peak_bodies: 0,
            events: Vec::new(),
            spawned: FixedBitSet::new(),
            unborn: 0,
            generation: Generation::default(),
            random: Random::default(),
            collision_work: Scratch::default(),
            route_work: Scratch::default(),
        };
        world.reset_devices(level);
        world.add_objects(&level.objects);
        if !tuning.shut_doors_block {
            world.refresh_doors(level);
        }
        world.spawn_player(level);
        for (index, entry) in level.objects.iter().enumerate() {
            if entry.is_object() && at_load(index) {
                world.create_object(level, index);
            }
        }
        world.place_weapons(level);
        world.place_powerups(level);
        world.spawn_starting_ais(level);
        world.create_starting_particles(level, None);
        world
    }

    /// One tick, in the order of WO-6. Whoever runs scripts calls the parts instead.
    pub fn step(&mut self, level: &Level, input: Input) {
        self.begin_tick(level, input);
        for volume in 0..self.volumes.len() {
            self.update_volume(level, volume);
        }
        self.update_characters(level);
        self.update_doors_and_items(level);
        self.finish_tick(level);
    }

    /// WO-6, step 1.
    pub fn begin_tick(&mut self, level: &Level, input: Input) {
        self.tick += 1;
        self.events.reserve(EVENTS_PER_BODY * self.bodies_in_use.len());
        self.read_controls(level, input);
    }

    /// WO-6, step 3.
    pub fn update_characters(&mut self, level: &Level) {
        if self.tuning.switches.characters_move {
            self.plan_character_motion(level);
            self.block_characters();
        }
        self.update_activation(level);
    }

    /// WO-6, step 4.
    pub fn update_doors_and_items(&mut self, level: &Level) {
        self.update_doors(level);
        self.use_items(level);
        self.age_items();
    }

    /// WO-6, steps 5 and 6.
    pub fn finish_tick(&mut self, level: &Level) {
        self.move_bodies(level);
        self.update_particles(level);
        self.update_turrets(level);
        self.update_lasers(level);
    }

    /// Leaves nothing but the player and the doors.
    pub fn remove_everything(&mut self) {
        for index in 0..self.objects.len() {
            self.kill_object(index);
        }
        self.remove_all_but_objects();
    }

    pub fn remove_all_but_objects(&mut self) {
        self.remove_items(|_| true);
        self.delete_characters();
        self.particles.clear();
        self.unborn = 0;
        for state in &mut self.volumes {
            state.flags |= volume::VOLUME_OFF;
        }
        self.lasers.iter_mut().for_each(|laser| laser.active = false);
        self.events.clear();
    }

    /// The next random number, which is left to be drawn.
    pub fn peek_random(&self) -> u32 {
        self.random.peek()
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
        !quad.flags.intersects(mask) && self.is_shown(index)
    }

    #[inline]
    fn is_shown(&self, index: u32) -> bool {
        !self.hidden_quads.contains(index as usize) && self.tuning.switches.level_collides
    }

    pub fn cast(&self, level: &Level, from: Vec3, to: Vec3, mask: QuadFlags) -> Option<RayHit> {
        level.quads().cast(from, to, |index, quad| self.is_solid(index, quad, mask))
    }

    pub fn show_quads(&mut self, quads: &[u32], shown: bool) {
        for &quad in quads {
            self.hidden_quads.grow(quad as usize + 1);
            self.hidden_quads.set(quad as usize, !shown);
            if shown && self.is_broken(quad) {
                self.broken_quads.remove(quad as usize);
            }
        }
    }
}
