//! rapier's world with our settings, and the conversions to and from its numbers. It works in
//! double precision, so that scenes far apart lose nothing, and in units and seconds.

use std::ops::{Deref, DerefMut};

use glam::{Quat, Vec3};
use rapier3d::prelude::*;

use crate::{level::NUMBER_LIMIT, sim::TICKS_PER_SECOND};

pub const UNITS_PER_METRE: f64 = 10.0;
/// The Earth's, in units per second squared. Oni's objects fall about 11 times as hard (BO-2).
pub const GRAVITY: f64 = 9.81 * UNITS_PER_METRE;
/// Ticks in a second.
pub const TICK_RATE: f64 = TICKS_PER_SECOND as f64;
/// Contacts and forces are worked out this many times in a tick.
pub const SUBSTEPS: u32 = 4;
/// In seconds.
pub const SUBSTEP: f64 = 1.0 / (TICK_RATE * SUBSTEPS as f64);

/// The solver cuts a substep into this many more, and applies forces at the start of each.
const ITERATIONS: usize = 4;
/// A force that depends on place is taken where its subject will be after this many seconds.
/// Sooner or later than that, an orbit would gain or lose energy.
pub const MEAN_KICK_TIME: f64 = SUBSTEP * (ITERATIONS - 1) as f64 / (2 * ITERATIONS) as f64;

pub struct Solver(PhysicsWorld);

impl Default for Solver {
    fn default() -> Self {
        let integration_parameters = IntegrationParameters {
            dt: SUBSTEP,
            length_unit: UNITS_PER_METRE,
            // Things that start inside each other ease apart, at half a metre a second.
            normalized_max_corrective_velocity: 0.5,
            // The defaults, 5 mm and 5 cm, are as large as what a bake keeps and a drawer's walls.
            normalized_allowed_linear_error: 0.001,
            normalized_contact_recycle_distance: 0.002,
            // Four times as stiff as the defaults, under which a stack sags by a visible centimetre.
            contact_softness: SpringCoefficients::new(120.0, 10.0),
            static_contact_softness: SpringCoefficients::new(240.0, 10.0),
            num_solver_iterations: ITERATIONS,
            warmstart_joints: true,
            ..IntegrationParameters::default()
        };
        Self(PhysicsWorld {
            gravity: Vector::NEG_Y * GRAVITY,
            integration_parameters,
            ..PhysicsWorld::default()
        })
    }
}

/// The two pipelines hold only scratch space.
impl Clone for Solver {
    fn clone(&self) -> Self {
        Self(PhysicsWorld {
            gravity: self.gravity,
            integration_parameters: self.integration_parameters,
            physics_pipeline: PhysicsPipeline::new(),
            collision_pipeline: CollisionPipeline::new(),
            islands: self.islands.clone(),
            broad_phase: self.broad_phase.clone(),
            narrow_phase: self.narrow_phase.clone(),
            bodies: self.bodies.clone(),
            colliders: self.colliders.clone(),
            impulse_joints: self.impulse_joints.clone(),
            multibody_joints: self.multibody_joints.clone(),
            soft_bodies: self.soft_bodies.clone(),
            ccd_solver: self.ccd_solver.clone(),
        })
    }
}

impl Deref for Solver {
    type Target = PhysicsWorld;

    fn deref(&self) -> &PhysicsWorld {
        &self.0
    }
}

impl DerefMut for Solver {
    fn deref_mut(&mut self) -> &mut PhysicsWorld {
        &mut self.0
    }
}

pub fn widen(vector: Vec3) -> Vector {
    Vector::from_array(vector.to_array().map(f64::from))
}

pub fn narrow(vector: Vector) -> Vec3 {
    Vec3::from_array(vector.to_array().map(|number| number as f32))
}

/// The place in the level that is 0 to the solver. A scene and its copy elsewhere are then the same
/// numbers to it, down to how they round, which decides where a stack falls.
#[derive(Clone, Copy)]
pub struct Origin(Vector);

impl Origin {
    pub const OF_MESH: Self = Self(Vector::ZERO);

    pub fn near(place: Vec3) -> Self {
        Self(widen(place.round()))
    }

    pub fn point_in(self, place: Vec3) -> Vector {
        widen(place) - self.0
    }

    pub fn point_out(self, point: Vector) -> Vec3 {
        narrow(point + self.0)
    }

    pub fn pose_in(self, (rotation, position): (Quat, Vec3)) -> Pose {
        let rotation = Rotation::from_array(rotation.to_array().map(f64::from));
        Pose::from_parts(self.point_in(position), rotation.normalize())
    }

    /// `None` if the solver has lost its way, which the world must never see.
    pub fn pose_out(self, pose: &Pose) -> Option<(Quat, Vec3)> {
        let rotation = Quat::from_array(pose.rotation.to_array().map(|number| number as f32));
        let position = self.point_out(pose.translation);
        (rotation.is_finite() && position.is_finite())
            .then(|| (rotation, position.clamp_length_max(NUMBER_LIMIT)))
    }
}

/// The default material gives way to whatever it touches: of two, the lower friction and the
/// higher bounce count.
pub fn collider(shape: SharedShape) -> ColliderBuilder {
    ColliderBuilder::new(shape)
        .friction(f64::from(*super::Material::FRICTION.end()))
        .friction_combine_rule(CoefficientCombineRule::Min)
        .restitution_combine_rule(CoefficientCombineRule::Max)
}
