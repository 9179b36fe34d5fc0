//! What characters do to props: shoving by walking into them, and grabbing. Both are forces of a
//! person's strength, never a collider, so nothing can be crushed or launched.

use glam::Vec3;
use rapier3d::{parry::query, prelude::*};

use super::{
    PropWorld,
    solver::{GRAVITY, SUBSTEP, TICK_RATE, UNITS_PER_METRE, narrow, widen},
};
use crate::{
    collide::QuadFlags,
    level::Level,
    sim::{BodyId, Event, Keys, Party, World, character::Character},
};

/// 500 N and 800 N.
const SHOVE_FORCE: f64 = 500.0 * UNITS_PER_METRE;
const GRAB_FORCE: f64 = 800.0 * UNITS_PER_METRE;
/// The fastest that a shove speeds a prop up, in units per second squared.
const SHOVE_ACCELERATION: f64 = 4.0 * GRAVITY;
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

pub struct Shove {
    body: RigidBodyHandle,
    /// From the centre of mass. It is level, so that a shove turns a door but does not tip a crate.
    lever: Vector,
    direction: Vector,
    speed: f64,
}

pub fn hand(character: &Character) -> Vec3 {
    character.body.position + Vec3::Y * HAND_HEIGHT
}

fn aim_axes(character: &Character) -> glam::Mat3 {
    let (left, aim) = (Vec3::Y.cross(character.forward()), character.aim());
    glam::Mat3::from_cols(left, aim.cross(left), aim)
}

/// Upright, centred on the origin.
pub fn capsule(character: &Character, world: &World) -> Capsule {
    let radius = f64::from(character.leaf_radius());
    Capsule::new_y(f64::from(character.height(&world.tuning)) / 2.0 - radius, radius)
}

impl PropWorld {
    /// Those who walk into a prop's mesh, or into the sphere that it has in the game.
    pub(super) fn find_shoves(&self, world: &World, events: &[Event]) -> Vec<Shove> {
        let mut shoves = Vec::new();
        for (who, character) in
            world.present_characters().filter(|(_, character)| character.body.is_solid())
        {
            let velocity = widen(character.to_world(character.ground_velocity)) * TICK_RATE;
            if velocity == Vector::ZERO {
                continue;
            }
            let (shape, middle) = (
                capsule(character, world),
                Pose::from_translation(self.origin.point_in(character.body.centre())),
            );
            for (index, body) in self.props() {
                if self.hold.is_some_and(|hold| hold.object == index) || world.objects[index].hidden
                {
                    continue;
                }
                let solid = self.solid(body);
                let on_mesh = query::contact(&middle, &shape, solid.position(), solid.shape(), 0.5)
                    .ok()
                    .flatten();
                let on_sphere = events.iter().find_map(|event| match *event {
                    Event::Hit {
                        body: BodyId::Character(mover),
                        other: Party::Body(BodyId::Object(hit)),
                        touch,
                        ..
                    } if (mover, hit) == (who, index) => {
                        Some((self.origin.point_in(touch.point), -widen(touch.normal)))
                    }
                    _ => None,
                });
                let Some((point, way)) =
                    on_mesh.map(|contact| (contact.point2, contact.normal1)).or(on_sphere)
                else {
                    continue;
                };
                // Something underfoot is nudged along.
                let direction =
                    if way.y.abs() > 0.9 { velocity } else { way.with_y(0.0) }.normalize();
                let lever = (point - self.solver.bodies[body].center_of_mass()).with_y(0.0);
                shoves.push(Shove { body, lever, direction, speed: velocity.dot(direction) });
            }
        }
        shoves
    }

    /// A shove never makes a prop faster than whoever gives it.
    pub(super) fn apply_shoves(&mut self, shoves: &[Shove]) {
        for &Shove { body, lever, direction, speed } in
            shoves.iter().filter(|shove| shove.speed > 0.0)
        {
            let strength = SHOVE_FORCE.min(self.assembly_mass(body) * SHOVE_ACCELERATION);
            let body = &mut self.solver.bodies[body];
            let (point, arm) = (body.center_of_mass() + lever, lever.cross(direction));
            let lightness = 1.0 / body.mass()
                + arm.dot(body.mass_properties().effective_world_inv_inertia.mul_vec(arm));
            let shortfall = speed
                - body.velocity_at_point(point).dot(direction).max(body.linvel().dot(direction));
            let force = (shortfall / lightness / SUBSTEP - body.user_force().dot(direction))
                .clamp(0.0, strength);
            body.add_force_at_point(direction * force, point, false);
        }
    }

    /// Of a prop and all the props that joints tie it to.
    fn assembly_mass(&self, prop: RigidBodyHandle) -> f64 {
        let mut members = vec![prop];
        for next in 0.. {
            let Some(&member) = members.get(next) else { break };
            for end in self.solver.impulse_joints_with(member).flat_map(|(a, b, ..)| [a, b]) {
                if self.solver.bodies[end].is_dynamic() && !members.contains(&end) {
                    members.push(end);
                }
            }
        }
        members.into_iter().map(|member| self.solver.bodies[member].mass()).sum()
    }

    pub(super) fn update_hold(&mut self, level: &Level, world: &World) {
        let player = world.player();
        let from = self.origin.point_in(hand(player));
        let wants =
            player.controls.keys.contains(Keys::Grab) && self.ride.is_none() && !player.is_lying();
        let within_reach = |body| self.nearest_point(body, from).distance(from) < 2.0 * REACH;
        let kept = self.hold.filter(|hold| self.prop(world, hold.object).is_some_and(within_reach));
        self.hold = wants.then(|| kept.or_else(|| self.grab(level, world))).flatten().map(|hold| {
            let target = from + widen(aim_axes(player) * hold.offset);
            let velocity =
                if kept.is_some() { (target - hold.target) * TICK_RATE } else { Vector::ZERO };
            Hold { target, velocity: velocity.clamp_length_max(3.0 * HAND_SPEED), ..hold }
        });
    }

    /// The prop that the player aims at, or else the nearest one in front.
    fn grab(&self, level: &Level, world: &World) -> Option<Hold> {
        let player = world.player();
        let (from, forward) = (self.origin.point_in(hand(player)), widen(player.forward()));
        let rank = |(index, body): (usize, RigidBodyHandle)| {
            let (solid, aim) = (self.solid(body), Ray::new(from, widen(player.aim())));
            let aimed = solid.shape().cast_ray(solid.position(), &aim, REACH, true);
            let point = aimed
                .map_or_else(|| self.nearest_point(body, from), |distance| aim.point_at(distance));
            let (distance, way) =
                (point.distance(from), (point - from).with_y(0.0).normalize_or(forward));
            let wall = world.cast(
                level,
                hand(player),
                self.origin.point_out(from.lerp(point, 0.95)),
                QuadFlags::OBJECT_MASK,
            );
            let is_offered = distance <= REACH && way.dot(forward) > IN_FRONT && wall.is_none();
            (is_offered && !world.objects[index].hidden).then_some((
                distance + aimed.map_or(REACH, |_| 0.0),
                index,
                body,
            ))
        };
        let (_, object, body) = self.props().filter_map(rank).min_by(|a, b| a.0.total_cmp(&b.0))?;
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

    pub(super) fn apply_hold(&mut self) {
        let Some((hold, handle)) =
            self.hold.and_then(|hold| Some((hold, self.anchor(hold.object)?)))
        else {
            return;
        };
        let (is_jointed, load) = (self.is_jointed(handle), self.assembly_mass(handle));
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

    fn is_jointed(&self, prop: RigidBodyHandle) -> bool {
        self.solver.impulse_joints_with(prop).next().is_some()
    }

    fn nearest_point(&self, prop: RigidBodyHandle, to: Vector) -> Vector {
        self.solid(prop).shape().project_point(self.solid(prop).position(), to, true).point
    }
}
