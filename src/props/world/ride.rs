//! The player on a tether or on a vehicle, carried as `chr_envanim` would carry it.

use glam::Vec3;
use rapier3d::prelude::*;

use super::{
    Handle, Joint, PropWorld,
    shape::capsule,
    solver::{GRAVITY, TICK_RATE, collider, narrow, widen},
};
use crate::sim::{BodyHandle, BodyId, Keys, World, character::Character, facing_of, shortest_turn};

/// In kilograms.
const SWINGER_MASS: f64 = 60.0;
/// What the direction keys add to a swing, in units per second squared.
const PUMP: f64 = GRAVITY / 8.0;
/// A rider further than this many units from its seat has been taken away.
const SEAT_SLACK: f32 = 1.0;

#[derive(Clone, Copy)]
pub struct Ride {
    rider: BodyHandle,
    /// The rider's own body on a tether, or a vehicle's.
    body: Handle,
    is_swing: bool,
    /// Where the feet are, in the body's frame.
    seat: Vector,
    /// After the last tick: the rider's feet, and which way the body faced.
    feet: Vec3,
    facing: f32,
}

impl Ride {
    fn rider<'a>(&self, world: &'a World) -> Option<&'a Character> {
        let index = world.resolve_character(self.rider)?;
        Some(&world.characters[index])
    }

    fn rider_mut<'a>(&self, world: &'a mut World) -> Option<&'a mut Character> {
        let index = world.resolve_character(self.rider)?;
        Some(&mut world.characters[index])
    }

    fn is_left_by(&self, rider: &Character) -> bool {
        let exit_key = if self.is_swing { Keys::Jump } else { Keys::Action };
        rider.controls.pressed.contains(exit_key)
            || !rider.is_alive()
            || rider.carried.is_some()
            || rider.body.position.distance(self.feet) > SEAT_SLACK
    }
}

impl PropWorld {
    /// The tether holds the player's middle.
    pub fn swing(
        &mut self,
        world: &mut World,
        to: Vec3,
        length: Option<f32>,
        stiffness: Option<f32>,
    ) {
        self.dismount(world);
        let player = world.player();
        let shape = capsule(player, &world.tuning);
        let seat = Vector::NEG_Y * (shape.half_height() + shape.radius);
        let speed = widen(player.body.position - player.body.previous_position) * TICK_RATE;
        let (body, _) = self.solver.insert(
            RigidBodyBuilder::dynamic()
                .translation(self.origin.point_in(player.body.position) - seat)
                .can_sleep(false)
                .lock_rotations()
                .linvel(speed),
            collider(SharedShape::new(shape)).mass(SWINGER_MASS).friction(0.1),
        );
        self.add_joint(body, self.ground, Joint::Tether { to, length, stiffness });
        self.mount(world, body, seat, true);
    }

    pub(super) fn mount(&mut self, world: &World, body: Handle, seat: Vector, is_swing: bool) {
        self.ride = Some(Ride {
            rider: world.handle(BodyId::Character(world.focus)),
            body,
            is_swing,
            seat,
            feet: world.player().body.position,
            facing: self.facing(body),
        });
    }

    /// The rider flies on with the speed that it had. Returns whether there was one.
    pub fn dismount(&mut self, world: &mut World) -> bool {
        let Some(ride) = self.ride.take() else { return false };
        if let Some(rider) = ride.rider_mut(world)
            && let Some(body) = self.solver.bodies.get(ride.body)
            && rider.body.position.distance(ride.feet) < SEAT_SLACK
        {
            rider.launch(narrow(body.linvel() / TICK_RATE));
        }
        if ride.is_swing {
            self.solver.remove_body(ride.body);
        }
        true
    }

    /// A key ends a ride, and so does anything else that takes the rider away.
    pub(super) fn check_ride(&mut self, world: &mut World) {
        let Some(ride) = self.ride else { return };
        let has_left = ride.rider(world).is_none_or(|rider| ride.is_left_by(rider));
        if has_left || !self.solver.bodies.contains(ride.body) {
            self.dismount(world);
        }
    }

    /// The keys of whoever rides this body.
    pub(super) fn keys_on(&self, world: &World, body: Handle) -> Option<Keys> {
        let ride = self.ride.filter(|ride| ride.body == body)?;
        Some(ride.rider(world)?.controls.keys | self.withheld_keys)
    }

    pub(super) fn pump_swing(&mut self, world: &World) {
        let Some(ride) = self.ride.filter(|ride| ride.is_swing) else { return };
        let Some(rider) = ride.rider(world) else { return };
        let Some(keys) = self.keys_on(world, ride.body) else { return };
        let way = widen(rider.to_world(keys.direction())).normalize_or_zero();
        let body = &mut self.solver.bodies[ride.body];
        body.reset_forces(false);
        body.add_force(way * PUMP * SWINGER_MASS, false);
    }

    pub(super) fn carry_rider(&mut self, world: &mut World) {
        let Some(ride) = self.ride else { return };
        let Some(rider) = ride.rider_mut(world) else { return };
        let feet = self.origin.point_out(self.solver.bodies[ride.body].position() * ride.seat);
        let facing = self.facing(ride.body);
        rider.facing = shortest_turn(rider.facing + facing - ride.facing);
        rider.next_place = feet.is_finite().then_some(feet);
        self.ride = Some(Ride { feet, facing, ..ride });
    }

    fn facing(&self, body: Handle) -> f32 {
        facing_of(narrow(self.solver.bodies[body].rotation() * Vector::Z))
    }
}
