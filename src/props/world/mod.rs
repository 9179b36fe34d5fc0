//! Every prop, and all that joins, pushes and carries them.

mod areas;
mod autopilot;
mod bodies;
mod cloth;
mod contacts;
mod grab;
mod joints;
mod level_colliders;
mod motor;
pub mod ragdoll;
mod readings;
mod ride;
pub mod rope;
mod shape;
mod shove;
mod solver;
mod trigonometry;
pub mod vehicle;

use std::collections::BTreeMap;

use glam::Vec3;
use rapier3d::prelude::RigidBodyBuilder;
pub use rapier3d::prelude::RigidBodyHandle as Handle;

pub use self::{
    areas::{Area, Effect},
    bodies::Material,
    cloth::Sheet,
    joints::Joint,
};
use self::{
    bodies::ObjectBody,
    cloth::Cloth,
    grab::Hold,
    level_colliders::LevelColliders,
    motor::Motor,
    ride::Ride,
    solver::{Origin, SUBSTEPS, Solver},
    vehicle::Vehicle,
};
use crate::{
    level::Level,
    sim::{Event, Keys, World, blast::blast_push},
};

#[derive(Clone)]
pub struct PropWorld {
    solver: Solver,
    origin: Origin,
    level_colliders: LevelColliders,
    /// What "the world" is to a joint.
    pub ground: Handle,
    /// By the index of the object.
    objects: BTreeMap<usize, ObjectBody>,
    pub areas: Vec<Area>,
    vehicles: Vec<Vehicle>,
    motors: Vec<Motor>,
    /// By script id.
    cloths: BTreeMap<u16, Cloth>,
    hold: Option<Hold>,
    ride: Option<Ride>,
    /// Those of the last tick that a script kept from the player. They still steer a ride.
    withheld_keys: Keys,
    /// The pairs of colliders that have pressed lately, and how many substeps ago.
    contacts: BTreeMap<[(u32, u32); 2], u8>,
}

impl PropWorld {
    /// `near` is where the first prop will be.
    pub fn new(level: &Level, world: &World, near: Vec3) -> Self {
        let mut solver = Solver::default();
        let origin = Origin::near(near);
        Self {
            level_colliders: LevelColliders::new(&mut solver, origin, level, world),
            origin,
            ground: solver.insert_body(RigidBodyBuilder::fixed()),
            solver,
            objects: BTreeMap::new(),
            areas: Vec::new(),
            vehicles: Vec::new(),
            motors: Vec::new(),
            cloths: BTreeMap::new(),
            hold: None,
            ride: None,
            withheld_keys: Keys::empty(),
            contacts: BTreeMap::new(),
        }
    }

    /// Comes just before the world's tick, so it answers the keys and `events` of the last one.
    pub fn step(
        &mut self,
        level: &Level,
        world: &mut World,
        events: &[Event],
        withheld_keys: Keys,
    ) {
        if !world.tuning.switches.bodies_move {
            return;
        }
        self.level_colliders.update(&mut self.solver, level, world);
        self.follow_objects(level, world);
        self.check_ride(world);
        self.update_hold(level, world);
        let shoves = self.find_shoves(world, events);
        let props = Vec::from_iter(self.props().map(|(_, body)| body));
        for _ in 0..SUBSTEPS {
            for &body in &props {
                self.solver.bodies[body].reset_forces(false);
                self.solver.bodies[body].reset_torques(false);
            }
            self.apply_areas(&props);
            self.apply_hold();
            self.apply_shoves(&shoves);
            self.pump_swing(world);
            self.roll_vehicles(world);
            self.turn_motors();
            self.slacken_tethers();
            self.mark_bullets(&props);
            self.solver.step();
            self.note_contacts(level, world);
        }
        self.drive_objects(world);
        self.turn_wheels(world);
        self.carry_rider(world);
        self.withheld_keys = withheld_keys;
    }

    /// As [`World::explode`]. Returns how many props it moved.
    pub fn explode(&mut self, world: &World, centre: Vec3, radius: f32, speed: f32) -> usize {
        let origin = self.origin;
        let push_at = |point| {
            blast_push(centre, radius, origin.point_out(point))
                .map(|(way, strength)| way * strength * speed)
        };
        self.blow_cloths(push_at);
        let mut moved = 0;
        for (index, body) in Vec::from_iter(self.props()) {
            if let Some(push) = push_at(self.solver.bodies[body].center_of_mass()) {
                let has_moved = self.push(world, index, push);
                moved += usize::from(has_moved);
            }
        }
        moved
    }
}
