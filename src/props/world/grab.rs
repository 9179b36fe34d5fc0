//! The player holding a prop. Like a shove, it is a force of a person's strength.

use glam::Vec3;
use rapier3d::prelude::*;

use super::{
    PropWorld,
    solver::{GRAVITY, SUBSTEP, TICK_RATE, UNITS_PER_METRE, narrow, widen},
};
use crate::{
    collide::QuadFlags,
    level::Level,
    sim::{Keys, World, character::Character},
};

/// 800 N.
const GRAB_FORCE: f64 = 800.0 * UNITS_PER_METRE;
/// From the hand to a prop's surface, in units. A hold is lost at twice this.
const REACH: f64 = 20.0;
/// Above the feet, in units.
const HAND_HEIGHT: f32 = 12.0;
/// The cosine of the widest angle between the player's facing and a prop that it can grab.
const IN_FRONT: f64 = 0.7;
/// How fast a hand closes its gap to the prop, and the gap in speed, per second.
const EAGERNESS: f64 = 8.0;
const FIRMNESS: f64 = 32.0;
/// The most that a hand hurries a prop by, in units per second.
const HAND_SPEED: f64 = 30.0;

#[derive(Clone, Copy)]
pub struct Hold {
    pub object: usize,
    /// Where its centre is wanted: from the hand, along the player's left, up and aim.
    offset: Vec3,
    target: Vector,
    /// Of the target.
    velocity: Vector,
}

pub fn hand(character: &Character) -> Vec3 {
    character.body.position + Vec3::Y * HAND_HEIGHT
}

fn aim_axes(character: &Character) -> glam::Mat3 {
    let left = Vec3::Y.cross(character.forward());
    let aim = character.aim();
    glam::Mat3::from_cols(left, aim.cross(left), aim)
}

impl PropWorld {
    pub(super) fn update_hold(&mut self, level: &Level, world: &World) {
        let player = world.player();
        let is_free = self.ride.is_none() && !player.is_lying();
        if !is_free || !player.controls.keys.contains(Keys::Grab) {
            self.hold = None;
            return;
        }
        let from = self.origin.point_in(hand(player));
        let within_reach = |body| self.nearest_point(body, from).distance(from) < 2.0 * REACH;
        let kept = self.hold.filter(|hold| self.prop(world, hold.object).is_some_and(within_reach));
        self.hold = kept.or_else(|| self.grab(level, world));

        let Some(hold) = &mut self.hold else { return };
        let target = from + widen(aim_axes(player) * hold.offset);
        if kept.is_some() {
            hold.velocity = ((target - hold.target) * TICK_RATE).clamp_length_max(3.0 * HAND_SPEED);
        }
        hold.target = target;
    }

    /// The prop that the player aims at, or else the nearest one in front.
    fn grab(&self, level: &Level, world: &World) -> Option<Hold> {
        let player = world.player();
        let from = self.origin.point_in(hand(player));
        let (_, object, body) = self
            .props()
            .filter(|&(index, _)| !world.objects[index].hidden)
            .filter_map(|(index, body)| Some((self.grab_cost(level, world, body)?, index, body)))
            .min_by(|a, b| a.0.total_cmp(&b.0))?;
        let offset = narrow(self.solver.bodies[body].center_of_mass() - from);
        // A loose prop comes up to the hand, far enough out that its sphere does not bar the way.
        let clear = world.objects[object].body.radius() + player.leaf_radius() + 3.0;
        let offset = if self.is_jointed(body) {
            aim_axes(player).transpose() * offset
        } else {
            Vec3::Z * offset.with_y(0.0).length().max(clear)
        };
        Some(Hold { object, offset, target: from, velocity: Vector::ZERO })
    }

    /// How far away a prop is, and more if it is not aimed at. `None` if it cannot be grabbed.
    fn grab_cost(&self, level: &Level, world: &World, prop: RigidBodyHandle) -> Option<f64> {
        let player = world.player();
        let from = self.origin.point_in(hand(player));
        let aim = Ray::new(from, widen(player.aim()));
        let solid = self.solid(prop);
        let (point, penalty) = match solid.shape().cast_ray(solid.position(), &aim, REACH, true) {
            Some(distance) => (aim.point_at(distance), 0.0),
            None => (self.nearest_point(prop, from), REACH),
        };
        let distance = point.distance(from);
        let forward = widen(player.forward());
        let is_in_front = (point - from).with_y(0.0).normalize_or(forward).dot(forward) > IN_FRONT;
        let just_short = self.origin.point_out(from.lerp(point, 0.95));
        let wall = world.cast(level, hand(player), just_short, QuadFlags::OBJECT_MASK);
        (distance <= REACH && is_in_front && wall.is_none()).then_some(distance + penalty)
    }

    pub(super) fn apply_hold(&mut self) {
        let Some(hold) = self.hold else { return };
        let Some(handle) = self.anchor(hold.object) else { return };
        let is_jointed = self.is_jointed(handle);
        let load = self.assembly_mass(handle);
        let body = &mut self.solver.bodies[handle];
        let wanted = hold.velocity
            + ((hold.target - body.center_of_mass()) * EAGERNESS).clamp_length_max(HAND_SPEED);
        // More than this for a light part of something heavy would overshoot within a substep.
        let demand =
            (wanted - body.linvel()) * (load * FIRMNESS).min(body.mass() / (2.0 * SUBSTEP));
        // What is left of a person's strength lifts, so that a heavy prop is dragged.
        let level = demand.with_y(0.0).clamp_length_max(GRAB_FORCE);
        let spare = (GRAB_FORCE * GRAB_FORCE - level.length_squared()).max(0.0).sqrt();
        let weight = if is_jointed { 0.0 } else { load * GRAVITY };
        body.add_force(level.with_y((demand.y + weight).clamp(-spare, spare)), false);
        if !is_jointed && weight < GRAB_FORCE {
            body.set_angvel(body.angvel() * (1.0 - EAGERNESS * SUBSTEP), false);
        }
    }

    fn nearest_point(&self, prop: RigidBodyHandle, to: Vector) -> Vector {
        self.solid(prop).shape().project_point(self.solid(prop).position(), to, true).point
    }
}
