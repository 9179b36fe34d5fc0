//! A hinge that is driven to an angle, and held there.

use std::f64::consts::{PI, TAU};

use rapier3d::prelude::*;

use super::{
    Handle, PropWorld,
    solver::{GRAVITY, SUBSTEP, UNITS_PER_METRE},
};

/// It gets up to its speed, and slows from it, in so many seconds.
const EASING: f64 = 0.25;
/// Per second: how firmly the hinge keeps to the speed that is asked of it.
const FIRMNESS: f64 = 1e5;
/// Unless it is given a torque, it could lift so many times its load, held at arm's length.
const STRENGTH: f64 = 4.0;

/// In radians and seconds. Angles count whole turns.
#[derive(Clone, Copy)]
pub struct Motor {
    joint: ImpulseJointHandle,
    target: f64,
    top_speed: f64,
    angle: f64,
    speed: f64,
}

impl PropWorld {
    /// In degrees from where it was hinged, degrees a second, and newton metres.
    pub fn drive_hinge(
        &mut self,
        prop: Handle,
        angle: f32,
        speed: f32,
        torque: Option<f32>,
    ) -> Result<(), String> {
        let mut joints = self.solver.impulse_joints();
        let (handle, hinge) = joints
            .find(|(_, it)| {
                it.body2() == prop && it.data.locked_axes == JointAxesMask::LOCKED_REVOLUTE_AXES
            })
            .ok_or("it has no hinge; `prop_hinge` gives it one")?;
        drop(joints);
        let target = f64::from(angle).to_radians();
        if let Some(JointLimits { min, max, .. }) = hinge.data.limits(JointAxis::AngX)
            && !(min - 0.01..=max + 0.01).contains(&target)
        {
            let [min, max] = [min, max].map(|limit| limit.to_degrees().round());
            return Err(format!("its hinge turns only from {min} to {max} degrees"));
        }
        let arm =
            self.frames(hinge)[1].translation.distance(self.solver.bodies[prop].center_of_mass())
                + self.local_bounds(prop).half_extents().length();
        let usual = STRENGTH * self.assembly_mass(prop) * GRAVITY * arm;
        let torque = torque.map_or(usual, |it| f64::from(it) * UNITS_PER_METRE * UNITS_PER_METRE);

        let top_speed = f64::from(speed).to_radians();
        let new =
            Motor { joint: handle, target, top_speed, angle: self.hinge_angle(hinge), speed: 0.0 };
        match self.motors.iter_mut().find(|motor| motor.joint == handle) {
            Some(old) => *old = Motor { target, top_speed, ..*old },
            None => self.motors.push(new),
        }
        if let Some(hinge) = self.solver.impulse_joints.get_mut(handle, true) {
            hinge.data.set_motor_max_force(JointAxis::AngX, torque);
        }
        Ok(())
    }

    /// Whether its motor has some force, and is over a degree from its angle.
    pub(super) fn is_turning(&self, prop: Handle) -> bool {
        let short = self.motors.iter().filter(|it| (it.target - it.angle).abs().to_degrees() > 1.0);
        let mut hinges = short.filter_map(|motor| self.solver.impulse_joints.get(motor.joint));
        hinges.any(|it| {
            it.body2() == prop && it.data.motors[JointAxis::AngX as usize].max_force > 0.0
        })
    }

    pub(super) fn turn_motors(&mut self) {
        let mut motors = std::mem::take(&mut self.motors);
        motors.retain_mut(|motor| {
            let Some(hinge) = self.solver.impulse_joints.get(motor.joint) else { return false };
            motor.angle += (self.hinge_angle(hinge) - motor.angle + PI).rem_euclid(TAU) - PI;
            let (left, acceleration) = (motor.target - motor.angle, motor.top_speed / EASING);
            // The fastest from which it can still stop there, with something in hand.
            let allowed = (acceleration * left.abs()).sqrt().min(left.abs() / (4.0 * SUBSTEP));
            let wanted = allowed.min(motor.top_speed).copysign(left);
            let step = acceleration * SUBSTEP;
            motor.speed += (wanted - motor.speed).clamp(-step, step);
            if let Some(hinge) = self.solver.impulse_joints.get_mut(motor.joint, true) {
                hinge.data.set_motor_velocity(JointAxis::AngX, motor.speed, FIRMNESS);
            }
            true
        });
        self.motors = motors;
    }
}
