//! Boxes in which something else than gravity acts. Each is asked afresh in every substep.

use glam::Vec3;
use rapier3d::prelude::*;

use super::{
    PropWorld,
    solver::{GRAVITY, MEAN_KICK_TIME, Origin, SUBSTEP, UNITS_PER_METRE, widen},
};
use crate::collide;

/// Half the density of air, in kilograms per cubic unit. The drag coefficient is taken as 1.
const HALF_AIR_DENSITY: f64 = 0.6 / (UNITS_PER_METRE * UNITS_PER_METRE * UNITS_PER_METRE);

#[derive(Clone, Copy)]
pub struct Area {
    pub bounds: collide::Aabb,
    pub effect: Effect,
}

/// In units and seconds.
#[derive(Clone, Copy)]
pub enum Effect {
    /// In place of the usual. Where two overlap, the later one counts.
    Gravity(Vec3),
    /// The air's velocity.
    Wind(Vec3),
    /// Toward the middle of the box: `pull` at `radius`, falling with the square of the distance
    /// beyond it, and in proportion to the distance within it.
    Magnet { pull: f32, radius: f32 },
}

/// What an area needs to know of a prop, or of a point of cloth.
pub(super) struct Subject {
    pub origin: Origin,
    pub centre: Vector,
    pub velocity: Vector,
    pub mass: f64,
}

/// `exposure` gives the surface that the subject shows to air that moves along a direction.
pub(super) fn force(areas: &[Area], subject: &Subject, exposure: impl Fn(Vector) -> f64) -> Vector {
    let at = subject.centre + subject.velocity * MEAN_KICK_TIME;
    let mut weight = Vector::ZERO;
    let mut acceleration = Vector::ZERO;
    for area in areas.iter().filter(|area| area.bounds.contains(subject.origin.point_out(at))) {
        match area.effect {
            Effect::Gravity(gravity) => weight = widen(gravity) + Vector::Y * GRAVITY,
            Effect::Wind(wind) => {
                let flow = widen(wind) - subject.velocity;
                let rate = HALF_AIR_DENSITY * exposure(flow.normalize_or_zero()) * flow.length()
                    / subject.mass;
                // A feather must not overshoot the wind within a substep.
                acceleration += flow * rate.min(0.5 / SUBSTEP);
            }
            Effect::Magnet { pull, radius } => {
                let offset =
                    (subject.origin.point_in(area.bounds.centre()) - at) / f64::from(radius);
                let distance = offset.length().max(1.0);
                acceleration += offset * (f64::from(pull) / (distance * distance * distance));
            }
        }
    }
    (weight + acceleration) * subject.mass
}

impl PropWorld {
    pub(super) fn apply_areas(&mut self, props: &[RigidBodyHandle]) {
        self.apply_areas_to_cloths();
        if self.areas.is_empty() {
            return;
        }
        for &handle in props {
            let body = &self.solver.bodies[handle];
            let subject = Subject {
                origin: self.origin,
                centre: body.center_of_mass(),
                velocity: body.linvel(),
                mass: body.mass(),
            };
            let force = force(&self.areas, &subject, |direction| {
                let size = self.local_bounds(handle).extents();
                let sides = Vector::new(size.y * size.z, size.z * size.x, size.x * size.y);
                (body.rotation().inverse() * direction).abs().dot(sides)
            });
            self.solver.bodies[handle].add_force(force, false);
        }
    }

    /// Of a prop, in its own frame.
    pub(super) fn local_bounds(&self, prop: RigidBodyHandle) -> Aabb {
        self.solid(prop).shape().compute_local_aabb()
    }

    /// A prop has exactly one collider.
    pub(super) fn solid(&self, prop: RigidBodyHandle) -> &Collider {
        &self.solver.colliders[self.solver.bodies[prop].colliders()[0]]
    }
}
