//! A body for each of the world's objects. A prop's is moved by the solver; any other follows its
//! object, and is immovable to props.

use std::{ops::RangeInclusive, sync::Arc};

use glam::{Affine3, Vec3};
use rapier3d::prelude::*;

use super::{
    PropWorld, shape,
    solver::{Origin, SUBSTEP, TICK_RATE, collider, widen},
};
use crate::{
    collide::{Aabb, QuadFlags},
    level::{Level, WORLD_LIMIT, mesh::Mesh},
    sim::{Slot, World, character::floor::FLOOR_NORMAL_Y, object::Object},
};

/// An object that moves further than this many units in a tick has jumped, and sweeps nothing along.
const JUMP: f64 = 20.0;
/// A prop that moves this many units in a substep is swept against other props too.
const BULLET_STRIDE: f64 = 0.1;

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
pub struct Actor {
    pub body: RigidBodyHandle,
    pub is_prop: bool,
    /// What its collider was made from.
    scale: Vec3,
    meshes: Vec<Arc<Mesh>>,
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
        let (entry, object) = (&level.objects[index], &world.objects[index]);
        if object.body.slot != Slot::Held {
            return Err(format!(
                "{} was refused a body, so the game would not move it (WO-2)",
                entry.label()
            ));
        }
        let shape = shape::solid(entry, object.scale())?;
        self.follow_objects(level, world);
        let Some(actor) = self.actors.get_mut(&index) else {
            return Err(format!("{} reaches outside the world", entry.label()));
        };
        if !std::mem::replace(&mut actor.is_prop, true) {
            let (rotation, position) = object.pose();
            let pose = (rotation, position + Vec3::Y * depth_in_floor(level, world, index));
            let body = &mut self.solver.bodies[actor.body];
            body.set_body_type(RigidBodyType::Dynamic, true);
            body.set_position(self.origin.pose_in(pose), true);
            body.set_vels(RigidBodyVelocity::zero(), true);
            world.objects[index].take_over(Affine3::from_scale_rotation_translation(
                actor.scale,
                pose.0,
                pose.1,
            ));
        }
        for old in self.solver.bodies[actor.body].colliders().to_vec() {
            self.solver.remove_collider(old);
        }
        let Material { mass, friction, bounce } = material;
        let solid =
            collider(shape).mass(mass.into()).friction(friction.into()).restitution(bounce.into());
        self.solver.insert_collider(solid, Some(actor.body));
        let solver = &mut *self.solver;
        solver.bodies[actor.body].recompute_mass_properties_from_colliders(&solver.colliders);
        Ok(actor.body)
    }

    /// The body of an object that is a prop now.
    pub fn prop(&self, world: &World, index: usize) -> Option<RigidBodyHandle> {
        let actor = self.actors.get(&index).filter(|actor| actor.is_prop)?;
        (world.objects[index].created && world.objects[index].is_driven).then_some(actor.body)
    }

    /// Each prop's object and body.
    pub(super) fn props(&self) -> impl Iterator<Item = (usize, RigidBodyHandle)> {
        self.actors
            .iter()
            .filter(|(_, actor)| actor.is_prop)
            .map(|(&index, actor)| (index, actor.body))
    }

    /// Catches up with the world. A prop that has been removed, reset or given an OBAN is one no
    /// longer, and its joints go.
    pub fn follow_objects(&mut self, level: &Level, world: &World) {
        for (index, (object, entry)) in world.objects.iter().zip(&level.objects).enumerate() {
            let exists = object.created && is_within_world(object);
            let is_current = |actor: &Actor| {
                (actor.is_prop && object.is_driven
                    || !actor.is_prop && actor.scale.abs_diff_eq(object.scale(), 0.001))
                    && entry.has_meshes(&actor.meshes)
            };
            if let Some(stale) =
                self.actors.get(&index).filter(|actor| !exists || !is_current(actor))
            {
                self.solver.remove_body(stale.body);
                self.actors.remove(&index);
            }
            if !exists {
                continue;
            }
            let pose = self.origin.pose_in(object.pose());
            let actor = self.actors.entry(index).or_insert_with(|| {
                // No body sleeps, because a slow swing would be taken for rest.
                let follower =
                    RigidBodyBuilder::kinematic_velocity_based().pose(pose).can_sleep(false);
                let (body, scale) = (self.solver.insert_body(follower), object.scale());
                let surface = shape::surface(shape::triangles_of(entry, scale), Origin::OF_MESH);
                surface.map(|surface| {
                    self.solver.insert_collider(collider(surface).density(0.0), Some(body))
                });
                Actor { body, is_prop: false, scale, meshes: entry.meshes.clone() }
            });
            let solver = &mut *self.solver;
            let is_solid = if actor.is_prop { !object.hidden } else { object.body.collides };
            for &part in solver.bodies[actor.body].colliders() {
                // Switching it off would take a prop's mass with it.
                let groups =
                    if is_solid { InteractionGroups::all() } else { InteractionGroups::none() };
                if solver.colliders[part].collision_groups() != groups {
                    solver.colliders[part].set_collision_groups(groups);
                }
            }
            if !actor.is_prop {
                chase(&mut solver.bodies[actor.body], pose);
            }
        }
    }

    /// The solver sweeps a fast body against the level by itself, and against others only if asked.
    /// It never sweeps two such against each other, so the slow ones must not ask.
    pub(super) fn mark_bullets(&mut self, props: &[RigidBodyHandle]) {
        for &handle in props {
            let body = &mut self.solver.bodies[handle];
            body.enable_ccd(body.linvel().length() * SUBSTEP > BULLET_STRIDE);
        }
    }

    pub(super) fn drive_objects(&self, world: &mut World) {
        for (&index, actor) in self.actors.iter().filter(|(_, actor)| actor.is_prop) {
            if let Some((rotation, position)) =
                self.origin.pose_out(self.solver.bodies[actor.body].position())
            {
                world.objects[index].drive(Affine3::from_scale_rotation_translation(
                    actor.scale,
                    rotation,
                    position,
                ));
            }
        }
    }

    /// Adds to a prop's velocity, in units per tick. Returns whether it is a prop.
    pub fn push(&mut self, world: &World, index: usize, push: Vec3) -> bool {
        let body = self.prop(world, index).map(|body| &mut self.solver.bodies[body]);
        body.map(|body| body.set_linvel(body.linvel() + widen(push) * TICK_RATE, true)).is_some()
    }

    /// In degrees per tick.
    pub fn spin(&mut self, prop: RigidBodyHandle, spin: Vec3) {
        let body = &mut self.solver.bodies[prop];
        body.set_angvel(body.angvel() + widen(spin) * TICK_RATE.to_radians(), true);
    }

    /// Its motion dies away at this rate, per second.
    pub fn damp(&mut self, prop: RigidBodyHandle, rate: f32) {
        self.solver.bodies[prop].set_linear_damping(rate.into());
        self.solver.bodies[prop].set_angular_damping(rate.into());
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
    let (shift, turn) =
        (pose.translation - body.translation(), pose.rotation * body.rotation().inverse());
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
