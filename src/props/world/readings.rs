//! What others may know of the stage: measurements, things to draw, and its part of the hash.

use rapier3d::prelude::*;

use super::{
    PropWorld,
    interaction::hand,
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
                touches: self.touches(body),
            }
        };
        self.props().filter(|&(index, _)| self.prop(world, index).is_some()).map(reading).collect()
    }

    fn touches(&self, body: &RigidBody) -> Vec<Option<usize>> {
        let own = body.colliders()[0];
        let pairs =
            self.solver.contact_pairs_with(own).filter(|pair| pair.total_impulse_magnitude() > 0.0);
        let others =
            pairs.map(|pair| if pair.collider1 == own { pair.collider2 } else { pair.collider1 });
        let mut touches: Vec<Option<usize>> = others
            .filter_map(|other| match self.solver.colliders.get(other)?.parent() {
                None => Some(None),
                Some(parent) => self
                    .actors
                    .iter()
                    .find(|(_, actor)| actor.body == parent)
                    .map(|(&index, _)| Some(index)),
            })
            .collect();
        touches.sort_unstable();
        touches.dedup();
        touches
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
        let held = self.hold.and_then(|hold| self.prop(world, hold.object));
        rigging.lines.extend(held.map(|body| {
            [hand(world.player()), self.origin.point_out(self.solver.bodies[body].center_of_mass())]
        }));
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
            cloth.particle_positions().for_each(|point| digest.vectors(&[narrow(point)]));
        }
    }
}
