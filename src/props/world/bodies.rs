//! A body for each of the world's objects. A prop's is moved by the solver; any other follows its
//! object, and is immovable to props.

use std::{collections::btree_map::Entry, ops::RangeInclusive, sync::Arc};

use glam::{Affine3, Quat, Vec3};
use rapier3d::prelude::*;

use super::{
    PropWorld, shape,
    solver::{Origin, Solver, TICK_RATE, collider, widen},
};
use crate::{
    collide::{Aabb, QuadFlags},
    level::{Level, WORLD_LIMIT, mesh::Mesh, objects::ObjectEntry},
    sim::{Slot, World, character::floor::FLOOR_NORMAL_Y, object::Object},
};

/// An object that moves further than this many units in a tick has jumped, and sweeps nothing along.
const JUMP: f64 = 20.0;

#[derive(Clone, Copy)]
pub struct Material {
    /// In kilograms.
    pub mass: f32,
    pub friction: f32,
    pub bounce: f32,
}

impl Material {
    pub const MASS: RangeInclusive<f32> = 0.001..=1_000_000.0;
    pub const FRICTION: RangeInclusive<f32> = 0.0..=10.0;
    pub const BOUNCE: RangeInclusive<f32> = 0.0..=1.0;
    /// A wooden crate.
    pub const USUAL: Self = Self { mass: 20.0, friction: 0.6, bounce: 0.0 };
}

#[derive(Clone)]
pub struct ObjectBody {
    pub body: RigidBodyHandle,
    is_prop: bool,
    /// What its collider was made from.
    scale: Vec3,
    meshes: Vec<Arc<Mesh>>,
}

impl ObjectBody {
    /// One that follows its object.
    fn new(solver: &mut Solver, entry: &ObjectEntry, scale: Vec3, pose: Pose) -> Self {
        // No body sleeps, because a slow swing would be taken for rest.
        let follower = RigidBodyBuilder::kinematic_velocity_based().pose(pose).can_sleep(false);
        let body = solver.insert_body(follower);
        if let Some(surface) = shape::surface(shape::triangles_of(entry, scale), Origin::OF_MESH) {
            solver.insert_collider(collider(surface).density(0.0), Some(body));
        }
        Self { body, is_prop: false, scale, meshes: entry.meshes.clone() }
    }

    /// Whether it still stands for this object. One that is created afresh is never driven.
    fn is_current(&self, object: &Object, entry: &ObjectEntry) -> bool {
        let is_same = if self.is_prop {
            object.is_driven
        } else {
            self.scale.abs_diff_eq(object.scale(), 0.001)
        };
        is_same && entry.has_meshes(&self.meshes)
    }

    /// Switching its colliders off instead would take a prop's mass with them.
    fn set_solid(&self, solver: &mut PhysicsWorld, is_solid: bool) {
        let groups = if is_solid { InteractionGroups::all() } else { InteractionGroups::none() };
        for &part in solver.bodies[self.body].colliders() {
            if solver.colliders[part].collision_groups() != groups {
                solver.colliders[part].set_collision_groups(groups);
            }
        }
    }

    /// A hidden prop meets nothing (OB-12), so it must not fall.
    fn set_waiting(&self, solver: &mut PhysicsWorld, is_waiting: bool) {
        self.set_solid(solver, !is_waiting);
        let body = &mut solver.bodies[self.body];
        body.set_locked_axes(
            if is_waiting { LockedAxes::all() } else { LockedAxes::empty() },
            true,
        );
        if is_waiting {
            body.set_vels(RigidBodyVelocity::zero(), true);
        }
    }

    fn matrix(&self, (rotation, position): (Quat, Vec3)) -> Affine3 {
        Affine3::from_scale_rotation_translation(self.scale, rotation, position)
    }
}

impl PropWorld {
    /// Hands an object to the solver, at rest. For a prop, it only changes the material.
    pub fn make_rigid(
        &mut self,
        level: &Level,
        world: &mut World,
        index: usize,
        material: Material,
    ) -> Result<RigidBodyHandle, String> {
        let entry = &level.objects[index];
        let object = &world.objects[index];
        if object.body.slot != Slot::Held {
            return Err(format!(
                "{} was refused a body, so the game would not move it (WO-2)",
                entry.label()
            ));
        }
        let shape = shape::solid(entry, object.scale())?;
        self.follow_objects(level, world);
        let Some(object_body) = self.objects.get_mut(&index) else {
            return Err(format!("{} reaches outside the world", entry.label()));
        };
        if !object_body.is_prop {
            object_body.is_prop = true;
            let (rotation, position) = object.pose();
            let pose = (rotation, position + Vec3::Y * depth_in_floor(level, world, index));
            let body = &mut self.solver.bodies[object_body.body];
            body.set_body_type(RigidBodyType::Dynamic, true);
            body.set_position(self.origin.pose_in(pose), true);
            body.set_vels(RigidBodyVelocity::zero(), true);
            world.objects[index].take_over(object_body.matrix(pose));
        }
        for old in self.solver.bodies[object_body.body].colliders().to_vec() {
            self.solver.remove_collider(old);
        }
        let Material { mass, friction, bounce } = material;
        let solid =
            collider(shape).mass(mass.into()).friction(friction.into()).restitution(bounce.into());
        self.solver.insert_collider(solid, Some(object_body.body));
        let solver = &mut *self.solver;
        solver.bodies[object_body.body].recompute_mass_properties_from_colliders(&solver.colliders);
        Ok(object_body.body)
    }

    /// The body of an object that is a prop now.
    pub fn prop(&self, world: &World, index: usize) -> Option<RigidBodyHandle> {
        let object_body = self.objects.get(&index).filter(|object_body| object_body.is_prop)?;
        (world.objects[index].created && world.objects[index].is_driven).then_some(object_body.body)
    }

    /// Each prop's object and body.
    pub(super) fn props(&self) -> impl Iterator<Item = (usize, RigidBodyHandle)> {
        self.objects
            .iter()
            .filter(|(_, object_body)| object_body.is_prop)
            .map(|(&index, object_body)| (index, object_body.body))
    }

    /// Catches up with the world. A prop that has been removed, reset or given an OBAN is one no
    /// longer, and its joints go.
    pub fn follow_objects(&mut self, level: &Level, world: &World) {
        for (index, (object, entry)) in world.objects.iter().zip(&level.objects).enumerate() {
            let exists = object.created && is_within_world(object);
            if let Some(known) = self.objects.get(&index)
                && !(exists && known.is_current(object, entry))
            {
                self.solver.remove_body(known.body);
                self.objects.remove(&index);
            }
            if !exists {
                continue;
            }
            let pose = self.origin.pose_in(object.pose());
            let is_waiting =
                object.hidden && !self.anchor(index).is_some_and(|it| self.is_jointed(it));
            let object_body = match self.objects.entry(index) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(slot) => {
                    slot.insert(ObjectBody::new(&mut self.solver, entry, object.scale(), pose))
                }
            };
            if object_body.is_prop {
                object_body.set_waiting(&mut self.solver, is_waiting);
            } else {
                object_body.set_solid(&mut self.solver, object.body.collides);
                chase(&mut self.solver.bodies[object_body.body], pose);
            }
        }
    }

    pub(super) fn drive_objects(&self, world: &mut World) {
        for (&index, prop) in self.objects.iter().filter(|(_, object)| object.is_prop) {
            if let Some(pose) = self.origin.pose_out(self.solver.bodies[prop.body].position()) {
                world.objects[index].drive(prop.matrix(pose));
            }
        }
    }

    /// Adds to a prop's velocity, in units per tick. Returns whether it is a prop.
    pub fn push(&mut self, world: &World, index: usize, push: Vec3) -> bool {
        let Some(prop) = self.prop(world, index) else { return false };
        let body = &mut self.solver.bodies[prop];
        body.set_linvel(body.linvel() + widen(push) * TICK_RATE, true);
        true
    }

    /// In degrees per tick.
    pub fn spin(&mut self, prop: RigidBodyHandle, spin: Vec3) {
        let body = &mut self.solver.bodies[prop];
        body.set_angvel(body.angvel() + widen(spin) * TICK_RATE.to_radians(), true);
    }

    /// Its motion dies away at this rate, per second, and so does that of its ropes.
    pub fn damp(&mut self, prop: RigidBodyHandle, rate: f32) {
        self.solver.bodies[prop].set_linear_damping(rate.into());
        self.solver.bodies[prop].set_angular_damping(rate.into());
        self.damp_ropes(prop);
    }
}

/// The solver takes minutes over a mesh that is millions of units wide.
fn is_within_world(object: &Object) -> bool {
    let Aabb { min, max } = object.mesh_box().bounds();
    object.matrix.translation.abs().max_element() <= WORLD_LIMIT
        && (-min).max(max).max_element() <= 2.0 * WORLD_LIMIT
}

/// Gives a body the velocity that takes it to `pose` in a tick.
fn chase(body: &mut RigidBody, pose: Pose) {
    let shift = pose.translation - body.translation();
    let turn = pose.rotation * body.rotation().inverse();
    let turn = if turn.w < 0.0 { -turn } else { turn }.to_scaled_axis();
    if shift.length() > JUMP || turn.length() > 0.5 {
        body.set_position(pose, true);
        body.set_vels(RigidBodyVelocity::zero(), true);
    } else {
        body.set_vels(
            RigidBodyVelocity { linvel: shift * TICK_RATE, angvel: turn * TICK_RATE },
            true,
        );
    }
}

/// Oni rests an object on its sphere, which may leave its mesh in the floor (OB-8).
fn depth_in_floor(level: &Level, world: &World, index: usize) -> f32 {
    let object = &world.objects[index];
    let centre = object.mesh_box().centre;
    let depth = |vertex: Vec3| {
        let corner = object.matrix.transform_point3(vertex);
        let hit = world.cast(
            level,
            corner.with_y(centre.y.max(corner.y)),
            corner,
            QuadFlags::OBJECT_MASK,
        )?;
        (hit.normal.y > FLOOR_NORMAL_Y).then_some(hit.point.y - corner.y)
    };
    level.objects[index].drawn_vertices().filter_map(depth).fold(0.0, f32::max)
}
