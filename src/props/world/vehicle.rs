//! A prop on four ray-cast wheels, driven with the player's keys.

use glam::{Affine3, Vec3, vec3};
use rapier3d::{
    control::{DynamicRayCastVehicleController, WheelTuning},
    prelude::*,
};

use super::{
    Handle, PropWorld,
    solver::{GRAVITY, SUBSTEP, narrow},
};
use crate::{
    document::edit::solid::{Piece, Shape},
    sim::{Keys, World, facing_of},
};

/// In units per second squared, and per second.
const ACCELERATION: f64 = 40.0;
const BRAKING: f64 = 70.0;
const COASTING: f64 = 10.0;
const TOP_SPEED: f64 = 150.0;
/// Of the front wheels, in degrees, and in degrees per second.
const FULL_LOCK: f64 = 30.0;
const STEERING_RATE: f64 = 120.0;
/// The springs carry the weight when this share of a wheel's radius is taken up.
const SAG: f64 = 0.25;
/// As a share of the critical.
const SPRING_DAMPING: f64 = 0.6;
/// The tyres' friction.
const GRIP: f64 = 1.0;

#[derive(Clone)]
pub struct Vehicle {
    controller: DynamicRayCastVehicleController,
    /// The objects that show the wheels, if there are any.
    wheels: Vec<usize>,
}

/// Where the wheels go, in the prop's own frame. It drives along +Z, or +X if it is longer that way.
struct Layout {
    forward: Vector,
    radius: f64,
    /// The tops of the springs: front left, front right, rear left, rear right.
    mounts: [Vector; 4],
}

impl Layout {
    fn of(bounds: Aabb) -> Self {
        let half = bounds.half_extents();
        let forward = if half.x > half.z { Vector::X } else { Vector::Z };
        let ahead = forward * half;
        let left = Vector::Y.cross(forward) * half;
        let radius = (ahead.length() / 6.0).min(half.y * 0.8).max(0.2);
        let middle = bounds.center().with_y(bounds.mins.y + radius / 2.0);
        let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)];
        Self {
            forward,
            radius,
            mounts: corners.map(|(end, side)| middle + ahead * end * 0.65 + left * side * 0.95),
        }
    }
}

impl PropWorld {
    /// Four entries to show a prop's wheels, numbered from `first`.
    pub fn wheel_pieces(&self, prop: Handle, first: u16) -> Vec<Piece> {
        let layout = Layout::of(self.local_bounds(prop));
        let pose = self.solver.bodies[prop].position();
        let surface = Shape::Wheel.surface(vec3(0.7, 2.0, 2.0) * layout.radius as f32);
        let piece = |(mount, id)| {
            let (rotation, position) =
                self.origin.pose_out(&(pose * Pose::from_parts(mount, upright(layout.forward))))?;
            Some(Piece { rotation, ..Piece::new(id, "wheel", surface.clone(), position) })
        };
        layout.mounts.into_iter().zip(first..).filter_map(piece).collect()
    }

    pub fn is_vehicle(&self, prop: Handle) -> bool {
        self.vehicles.iter().any(|vehicle| vehicle.controller.chassis == prop)
    }

    pub fn make_vehicle(&mut self, world: &mut World, prop: Handle, wheels: Vec<usize>) {
        let Layout { forward, radius, mounts } = Layout::of(self.local_bounds(prop));
        // The solver takes both for each kilogram of the whole vehicle.
        let stiffness = GRAVITY / (4.0 * SAG * radius);
        let damping = SPRING_DAMPING * stiffness.sqrt();
        let tuning = WheelTuning {
            suspension_stiffness: stiffness,
            suspension_compression: damping,
            suspension_damping: damping,
            max_suspension_travel: radius,
            max_suspension_force: f64::MAX,
            friction_slip: GRIP,
            ..WheelTuning::default()
        };
        let mut controller = DynamicRayCastVehicleController::new(prop);
        controller.index_forward_axis = forward.max_position();
        for mount in mounts {
            controller.add_wheel(
                mount,
                Vector::NEG_Y,
                forward.cross(Vector::Y),
                radius,
                radius,
                &tuning,
            );
        }
        for &index in &wheels {
            let matrix = world.objects[index].matrix;
            world.objects[index].take_over(matrix);
        }
        self.vehicles.push(Vehicle { controller, wheels });
    }

    /// Stands the player on its roof, facing ahead.
    pub fn board(&mut self, world: &mut World, prop: Handle) {
        self.dismount(world);
        let bounds = self.local_bounds(prop);
        let ahead = self.solver.bodies[prop].rotation() * Layout::of(bounds).forward;
        world.player_mut().facing = facing_of(narrow(ahead));
        self.mount(world, prop, bounds.center().with_y(bounds.maxs.y), false);
    }

    pub(super) fn roll_vehicles(&mut self, world: &World) {
        let mut vehicles = std::mem::take(&mut self.vehicles);
        vehicles.retain(|vehicle| self.solver.bodies.contains(vehicle.controller.chassis));
        for Vehicle { controller, .. } in &mut vehicles {
            let chassis = controller.chassis;
            // With nobody on it, the brake is on.
            let keys = self.keys_on(world, chassis).unwrap_or(Keys::Jump);
            control(controller, keys, self.solver.bodies[chassis].mass());
            let solver = &mut *self.solver;
            let filter =
                QueryFilter::new().exclude_rigid_body(chassis).groups(InteractionGroups::all());
            let dispatcher = solver.narrow_phase.query_dispatcher();
            let queries = solver.broad_phase.as_query_pipeline_mut(
                dispatcher,
                &mut solver.bodies,
                &mut solver.colliders,
                filter,
            );
            controller.update_vehicle(SUBSTEP, queries);
        }
        self.vehicles = vehicles;
    }

    pub(super) fn turn_wheels(&self, world: &mut World) {
        for Vehicle { controller, wheels } in &self.vehicles {
            let pose = self.solver.bodies[controller.chassis].position();
            let forward = Vector::AXES[controller.index_forward_axis];
            for (wheel, &index) in controller.wheels().iter().zip(wheels) {
                let centre = wheel.chassis_connection_point_cs
                    - Vector::Y * wheel.raycast_info().suspension_length;
                let turn = Rotation::from_rotation_y(wheel.steering)
                    * upright(forward)
                    * Rotation::from_rotation_x(wheel.rotation);
                // One that has been reset or made a prop is no longer a wheel.
                let is_wheel = world.objects[index].is_driven && self.prop(world, index).is_none();
                if is_wheel
                    && let Some((rotation, position)) =
                        self.origin.pose_out(&(pose * Pose::from_parts(centre, turn)))
                {
                    world.objects[index]
                        .drive(Affine3::from_rotation_translation(rotation, position));
                }
            }
        }
    }
}

/// The turn that points a wheel ahead.
fn upright(forward: Vector) -> Rotation {
    Rotation::from_rotation_arc(Vector::Z, forward)
}

fn control(controller: &mut DynamicRayCastVehicleController, keys: Keys, mass: f64) {
    let Vec3 { x: left, z: ahead, .. } = keys.direction();
    let speed = controller.current_vehicle_speed;
    let throttle = f64::from(ahead);
    let brakes = keys.contains(Keys::Jump) || throttle * speed < -1.0;
    let push = if brakes || speed.abs() >= TOP_SPEED { 0.0 } else { throttle * ACCELERATION };
    let drag = if brakes { BRAKING } else { COASTING };
    let lock = f64::from(left) * FULL_LOCK.to_radians();
    let turn = STEERING_RATE.to_radians() * SUBSTEP;
    for (place, wheel) in controller.wheels_mut().iter_mut().enumerate() {
        // The brake counts only while the engine is idle.
        wheel.engine_force = push * mass / 4.0;
        wheel.brake = drag * mass / 4.0 * SUBSTEP;
        if place < 2 {
            wheel.steering += (lock - wheel.steering).clamp(-turn, turn);
        }
    }
}
