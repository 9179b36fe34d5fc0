//! What others may know of the props: measurements, things to draw, and its part of the hash.

use rapier3d::prelude::*;

use super::{
    PropWorld,
    grab::hand,
    joints::is_tether,
    solver::{TICK_RATE, narrow},
};
use crate::{
    props::{Reading, Rigging},
    sim::{Digest, World},
};

impl PropWorld {
    pub fn readings(&self, world: &World) -> Vec<Reading> {
        let reading = |(object, handle): (usize, RigidBodyHandle)| {
            let body = &self.solver.bodies[handle];
            Reading {
                object,
                mass: body.mass() as f32,
                centre: self.origin.point_out(body.center_of_mass()),
                velocity: narrow(body.linvel() / TICK_RATE),
                spin: narrow(body.angvel() / TICK_RATE.to_radians()),
                travel: self.travel(handle),
                is_held: self.hold.is_some_and(|hold| hold.object == object),
                has_orders: self.is_under_way(handle) || self.is_turning(handle),
                touches: self.touches(body),
            }
        };
        self.props().filter(|&(index, _)| self.prop(world, index).is_some()).map(reading).collect()
    }

    /// The objects that press on a prop; `None` is the level.
    fn touches(&self, body: &RigidBody) -> Vec<Option<usize>> {
        let own = body.colliders()[0];
        let pairs = self.solver.contact_pairs_with(own);
        let mut touches = Vec::new();
        for pair in pairs.filter(|pair| pair.total_impulse_magnitude() > 0.0) {
            let other = if pair.collider1 == own { pair.collider2 } else { pair.collider1 };
            let Some(other) = self.solver.colliders.get(other) else { continue };
            match other.parent() {
                None => touches.push(None),
                Some(parent) => touches.extend(self.object_of(parent).map(Some)),
            }
        }
        touches.sort_unstable();
        touches.dedup();
        touches
    }

    pub(super) fn object_of(&self, body: RigidBodyHandle) -> Option<usize> {
        let (&index, _) = self.objects.iter().find(|(_, object)| object.body == body)?;
        Some(index)
    }

    pub fn rigging(&self, world: &World) -> Rigging {
        let mut rigging = Rigging {
            areas: self.areas.iter().map(|area| area.bounds).collect(),
            ..Rigging::default()
        };
        for (_, joint) in self.solver.impulse_joints() {
            let [base, own] = self.frames(joint);
            if is_tether(joint) {
                rigging.lines.push(
                    [base.translation, own.translation].map(|end| self.origin.point_out(end)),
                );
            } else {
                rigging.joints.push([
                    self.origin.point_out(own.translation),
                    narrow(own.rotation * Vector::X),
                ]);
            }
        }
        if let Some(held) = self.hold.and_then(|hold| self.prop(world, hold.object)) {
            let centre = self.origin.point_out(self.solver.bodies[held].center_of_mass());
            rigging.lines.push([hand(world.player()), centre]);
        }
        rigging
    }

    /// The world has hashed each prop's position already.
    pub fn digest(&self, digest: &mut Digest) {
        for (_, handle) in self.props() {
            let body = &self.solver.bodies[handle];
            digest.numbers(&body.rotation().to_array().map(|number| number as f32));
            digest.vectors(&[body.linvel(), body.angvel()].map(narrow));
        }
        for (_, cloth) in self.solver.soft_bodies() {
            for point in cloth.particle_positions() {
                digest.vectors(&[narrow(point)]);
            }
        }
    }
}
