//! Shoving a prop by walking into it. It is a force of a person's strength, never a collider, so
//! nothing can be crushed or launched.

use rapier3d::{parry::query, prelude::*};

use super::{
    PropWorld,
    shape::capsule,
    solver::{GRAVITY, SUBSTEP, TICK_RATE, UNITS_PER_METRE, widen},
};
use crate::{
    collide::Touch,
    sim::{BodyId, Event, Party, World},
};

/// 500 N.
const SHOVE_FORCE: f64 = 500.0 * UNITS_PER_METRE;
/// The fastest that a shove speeds a prop up, in units per second squared.
const SHOVE_ACCELERATION: f64 = 4.0 * GRAVITY;
/// How near a prop's mesh counts as touching it, in units.
const TOUCH_GAP: f64 = 0.5;

pub struct Shove {
    body: RigidBodyHandle,
    /// From the centre of mass. It is level, so that a shove turns a door but does not tip a crate.
    lever: Vector,
    direction: Vector,
    speed: f64,
}

impl PropWorld {
    /// Those who walk into a prop's mesh, or into the sphere that it has in the game.
    pub(super) fn find_shoves(&self, world: &World, events: &[Event]) -> Vec<Shove> {
        let mut shoves = Vec::new();
        for (who, character) in world.present_characters() {
            let velocity = widen(character.to_world(character.ground_velocity)) * TICK_RATE;
            if !character.body.is_solid() || velocity == Vector::ZERO {
                continue;
            }
            let shape = capsule(character, &world.tuning);
            let middle = Pose::from_translation(self.origin.point_in(character.body.centre()));
            for (index, body) in self.props() {
                let is_held = self.hold.is_some_and(|hold| hold.object == index);
                if is_held || world.objects[index].hidden {
                    continue;
                }
                let solid = self.solid(body);
                let on_mesh =
                    query::contact(&middle, &shape, solid.position(), solid.shape(), TOUCH_GAP);
                if let Ok(Some(contact)) = on_mesh {
                    shoves.push(self.shove(body, contact.point2, contact.normal1, velocity));
                } else if let Some(touch) = hit_on_sphere(events, who, index) {
                    let point = self.origin.point_in(touch.point);
                    shoves.push(self.shove(body, point, -widen(touch.normal), velocity));
                }
            }
        }
        shoves
    }

    /// By someone who moves at `velocity`, and touches the prop at `point` going `inward`.
    fn shove(
        &self,
        body: RigidBodyHandle,
        point: Vector,
        inward: Vector,
        velocity: Vector,
    ) -> Shove {
        // Something underfoot is nudged along.
        let is_underfoot = inward.y.abs() > 0.9;
        let direction = if is_underfoot { velocity } else { inward.with_y(0.0) }.normalize();
        let lever = (point - self.solver.bodies[body].center_of_mass()).with_y(0.0);
        Shove { body, lever, direction, speed: velocity.dot(direction) }
    }

    /// A shove never makes a prop faster than whoever gives it.
    pub(super) fn apply_shoves(&mut self, shoves: &[Shove]) {
        for shove in shoves.iter().filter(|shove| shove.speed > 0.0) {
            let &Shove { body, lever, direction, speed } = shove;
            let strength = SHOVE_FORCE.min(self.assembly_mass(body) * SHOVE_ACCELERATION);
            let body = &mut self.solver.bodies[body];
            let point = body.center_of_mass() + lever;
            let arm = lever.cross(direction);
            let inverse_inertia = body.mass_properties().effective_world_inv_inertia;
            let inverse_mass = 1.0 / body.mass() + arm.dot(inverse_inertia.mul_vec(arm));
            let its_speed =
                body.velocity_at_point(point).dot(direction).max(body.linvel().dot(direction));
            let needed = (speed - its_speed) / inverse_mass / SUBSTEP;
            let force = (needed - body.user_force().dot(direction)).clamp(0.0, strength);
            body.add_force_at_point(direction * force, point, false);
        }
    }
}

/// Where a character ran into an object's sphere in the last tick. One that has taken its slot
/// since then has yet to move, and so is never asked about.
fn hit_on_sphere(events: &[Event], character: usize, object: usize) -> Option<Touch> {
    let pair = (BodyId::Character(character), Party::Body(BodyId::Object(object)));
    events.iter().find_map(|event| match *event {
        Event::Hit { body, other, touch, .. } if (body, other) == pair => Some(touch),
        _ => None,
    })
}
