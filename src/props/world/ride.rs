//! The player on a tether or on a vehicle, carried as `chr_envanim` would carry it.

use glam::Vec3;
use rapier3d::prelude::*;

use super::{
    Handle, Joint, PropWorld,
    interaction::capsule,
    solver::{GRAVITY, TICK_RATE, collider, narrow, widen},
};
use crate::sim::{Keys, World, facing_of, shortest_turn};

/// In kilograms.
const SWINGER_MASS: f64 = 60.0;
/// What the direction keys add to a swing, in units per second squared.
const PUMP: f64 = GRAVITY / 8.0;

#[derive(Clone, Copy)]
pub struct Ride {
    rider: usize,
    /// The rider's own body on a tether, or a vehicle's.
    body: Handle,
    is_swing: bool,
    /// Where the feet are, in the body's frame.
    seat: Vector,
    /// After the last tick: the rider's feet, and which way the body faced.
    feet: Vec3,
    facing: f32,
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
        let (player, shape) = (world.player(), capsule(world.player(), world));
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
        let (feet, facing) = (world.player().body.position, self.facing(body));
        self.ride = Some(Ride { rider: world.focus, body, is_swing, seat, feet, facing });
    }

    /// The rider flies on with the speed that it had. Returns whether there was one.
    pub fn dismount(&mut self, world: &mut World) -> bool {
        let Some(ride) = self.ride.take() else { return false };
        let rider = &mut world.characters[ride.rider];
        if let Some(body) = self
            .solver
            .bodies
            .get(ride.body)
            .filter(|_| rider.body.position.distance(ride.feet) < 1.0)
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
        let rider = &world.characters[ride.rider];
        let leaves =
            rider.controls.pressed.contains(if ride.is_swing { Keys::Jump } else { Keys::Action });
        let is_taken = !rider.is_alive()
            || rider.carried.is_some()
            || rider.body.position.distance(ride.feet) > 1.0;
        if leaves || is_taken || !self.solver.bodies.contains(ride.body) {
            self.dismount(world);
        }
    }

    /// The keys of whoever rides this body.
    pub(super) fn keys_on(&self, world: &World, body: Handle) -> Option<Keys> {
        self.ride
            .filter(|ride| ride.body == body)
            .map(|ride| world.characters[ride.rider].controls.keys)
    }

    pub(super) fn pump_swing(&mut self, world: &World) {
        if let Some(Ride { rider, body, is_swing: true, .. }) = self.ride {
            let rider = &world.characters[rider];
            let way = widen(rider.to_world(rider.controls.keys.direction())).normalize_or_zero();
            self.solver.bodies[body].reset_forces(false);
            self.solver.bodies[body].add_force(way * PUMP * SWINGER_MASS, false);
        }
    }

    pub(super) fn carry_rider(&mut self, world: &mut World) {
        let Some(ride) = self.ride else { return };
        let (feet, facing) = (
            self.origin.point_out(self.solver.bodies[ride.body].position() * ride.seat),
            self.facing(ride.body),
        );
        let rider = &mut world.characters[ride.rider];
        rider.facing = shortest_turn(rider.facing + facing - ride.facing);
        rider.next_place = Some(feet).filter(|feet| feet.is_finite());
        self.ride = Some(Ride { feet, facing, ..ride });
    }

    fn facing(&self, body: Handle) -> f32 {
        facing_of(narrow(self.solver.bodies[body].rotation() * Vector::Z))
    }
}
