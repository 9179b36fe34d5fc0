//! A prop on four ray-cast wheels, driven with the player's keys or by itself.

use glam::{Affine3, Vec3, vec3};
use rapier3d::{
    control::{DynamicRayCastVehicleController, Wheel, WheelTuning},
    prelude::*,
};

use super::{
    Handle, PropWorld,
    autopilot::{Autopilot, Bearings},
    solver::{GRAVITY, SUBSTEP, narrow},
};
use crate::{
    document::edit::solid::{Piece, Shape},
    level::Level,
    sim::{Keys, World, facing_of},
};

/// In units per second squared, and per second.
const ACCELERATION: f64 = 40.0;
pub(super) const BRAKING: f64 = 70.0;
const COASTING: f64 = 10.0;
pub const TOP_SPEED: f64 = 150.0;
/// Of the front wheels, in degrees, and in degrees per second.
pub(super) const FULL_LOCK: f64 = 30.0;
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
    /// The objects that show the wheels, if there are any, each with how its mesh sits on the hub.
    wheels: Vec<(usize, Affine3)>,
    autopilot: Option<Autopilot>,
}

/// Each from -1 to 1, or from 0.
pub struct Pedals {
    throttle: f64,
    brake: f64,
    /// To the left.
    steering: f64,
}

impl Pedals {
    const PARKED: Self = Self { throttle: 0.0, brake: 1.0, steering: 0.0 };

    fn of_keys(keys: Keys, speed: f64) -> Self {
        let Vec3 { x: left, z: ahead, .. } = keys.direction();
        let (throttle, steering) = (f64::from(ahead), f64::from(left));
        if keys.contains(Keys::Jump) || throttle * speed < -1.0 {
            return Self { steering, ..Self::PARKED };
        }
        Self { throttle, brake: COASTING / BRAKING, steering }
    }

    /// Speeds are negative in reverse.
    pub fn for_speed(wanted: f64, speed: f64, steering: f64) -> Self {
        /// In seconds.
        const RESPONSE: f64 = 0.03;
        let change = (wanted - speed) / RESPONSE;
        if change * speed < 0.0 && speed.abs() > 0.5 {
            return Self { throttle: 0.0, brake: (change.abs() / BRAKING).min(1.0), steering };
        }
        Self { throttle: (change / ACCELERATION).clamp(-1.0, 1.0), brake: 0.0, steering }
    }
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

    pub fn make_vehicle(
        &mut self,
        level: &Level,
        world: &mut World,
        prop: Handle,
        wheels: Vec<usize>,
    ) {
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
        let fit = |index: usize| {
            let (object, middle) =
                (&mut world.objects[index], level.objects[index].mesh_bounds().centre());
            object.take_over(object.matrix);
            (index, Affine3::from_scale(object.scale()) * Affine3::from_translation(-middle))
        };
        let wheels = wheels.into_iter().map(fit).collect();
        self.vehicles.push(Vehicle { controller, wheels, autopilot: None });
    }

    pub(super) fn is_under_way(&self, prop: Handle) -> bool {
        self.vehicles.iter().any(|it| it.controller.chassis == prop && it.autopilot.is_some())
    }

    /// At up to so many units a second.
    pub fn send(&mut self, prop: Handle, goal: Vec3, speed: f32) {
        let autopilot = Autopilot::new(self.origin.point_in(goal), speed.into());
        let vehicle = self.vehicles.iter_mut().find(|vehicle| vehicle.controller.chassis == prop);
        vehicle.into_iter().for_each(|vehicle| vehicle.autopilot = Some(autopilot));
    }

    /// Stands the player on its roof, facing ahead.
    pub fn board(&mut self, world: &mut World, prop: Handle) {
        self.dismount(world);
        for vehicle in self.vehicles.iter_mut().filter(|it| it.controller.chassis == prop) {
            vehicle.autopilot = None;
        }
        let bounds = self.local_bounds(prop);
        let ahead = self.solver.bodies[prop].rotation() * Layout::of(bounds).forward;
        world.player_mut().facing = facing_of(narrow(ahead));
        self.mount(world, prop, bounds.center().with_y(bounds.maxs.y), false);
    }

    pub(super) fn roll_vehicles(&mut self, world: &World) {
        let mut vehicles = std::mem::take(&mut self.vehicles);
        vehicles.retain(|vehicle| self.solver.bodies.contains(vehicle.controller.chassis));
        for Vehicle { controller, autopilot, .. } in &mut vehicles {
            let chassis = controller.chassis;
            let (body, speed) = (&self.solver.bodies[chassis], controller.current_vehicle_speed);
            let planned = autopilot.as_mut().and_then(|it| it.pedals(bearings(controller, body)));
            autopilot.take_if(|_| planned.is_none());
            let pressed = self.keys_on(world, chassis).map(|keys| Pedals::of_keys(keys, speed));
            control(controller, planned.or(pressed).unwrap_or(Pedals::PARKED), body);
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
            controller.wheels().iter().for_each(|wheel| self.press_ground(wheel));
        }
        self.vehicles = vehicles;
    }

    /// The solver's wheels push only the chassis.
    fn press_ground(&mut self, wheel: &Wheel) {
        let contact = wheel.raycast_info();
        let ground = contact.ground_object.and_then(|it| self.solver.colliders.get(it)?.parent());
        let Some(ground) = ground.and_then(|it| self.solver.bodies.get_mut(it)) else { return };
        let up = contact.contact_normal_ws;
        let side = wheel.axle().reject_from_normalized(up).normalize_or_zero();
        let grip = side * wheel.side_impulse + up.cross(side) * wheel.forward_impulse;
        let force = up * wheel.wheel_suspension_force + grip / SUBSTEP;
        ground.add_force_at_point(-force, contact.contact_point_ws, false);
    }

    pub(super) fn turn_wheels(&self, world: &mut World) {
        for Vehicle { controller, wheels, .. } in &self.vehicles {
            let pose = self.solver.bodies[controller.chassis].position();
            let forward = Vector::AXES[controller.index_forward_axis];
            for (wheel, &(index, fit)) in controller.wheels().iter().zip(wheels) {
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
                        .drive(Affine3::from_rotation_translation(rotation, position) * fit);
                }
            }
        }
    }
}

/// The turn that points a wheel ahead.
fn upright(forward: Vector) -> Rotation {
    Rotation::from_rotation_arc(Vector::Z, forward)
}

fn bearings(controller: &DynamicRayCastVehicleController, body: &RigidBody) -> Bearings {
    let wheels = controller.wheels();
    let [front, rear] = [0, 3].map(|place| wheels[place].chassis_connection_point_cs);
    let forward = Vector::AXES[controller.index_forward_axis];
    Bearings {
        middle: body.position() * front.midpoint(rear),
        forward: body.rotation() * forward,
        wheelbase: (front - rear).dot(forward),
        speed: body.linvel().dot(body.rotation() * forward),
        steering: wheels[0].steering,
    }
}

fn control(controller: &mut DynamicRayCastVehicleController, pedals: Pedals, body: &RigidBody) {
    let is_flat_out = controller.current_vehicle_speed.abs() >= TOP_SPEED;
    let push = if is_flat_out { 0.0 } else { pedals.throttle * ACCELERATION };
    let (drag, mass) = (pedals.brake * BRAKING, body.mass());
    let lock = pedals.steering * FULL_LOCK.to_radians();
    let turn = STEERING_RATE.to_radians() * SUBSTEP;
    for (place, wheel) in controller.wheels_mut().iter_mut().enumerate() {
        // The brake counts only while the engine is idle.
        wheel.engine_force = push * mass / 4.0;
        wheel.brake = drag * mass / 4.0 * SUBSTEP;
        // The solver divides the side grip by this, which would tell on a light vehicle.
        let arm =
            (wheel.raycast_info().contact_point_ws - body.center_of_mass()).cross(wheel.axle());
        let give = body.mass_properties().effective_world_inv_inertia * arm;
        let is_on_ground = wheel.raycast_info().is_in_contact;
        wheel.side_friction_stiffness =
            1.0 + if is_on_ground { mass * give.length_squared() } else { 0.0 };
        if place < 2 {
            wheel.steering += (lock - wheel.steering).clamp(-turn, turn);
        }
    }
}
