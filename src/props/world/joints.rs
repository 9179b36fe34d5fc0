//! Joints between a prop and another, an object or the world. Their two ends never collide.

use glam::{Quat, Vec3};
use rapier3d::prelude::*;

use super::{
    Handle, PropWorld,
    solver::{narrow, widen},
};

const JOINT_LIMIT: usize = 1024;
/// In degrees. The solver drops limits that span a whole turn.
const WIDEST_LIMIT: f32 = 179.9;
const TURNS: [JointAxis; 3] = [JointAxis::AngX, JointAxis::AngY, JointAxis::AngZ];

/// Places and axes are in the world as it is now, and limits count from the present pose.
#[derive(Clone, Copy)]
pub enum Joint {
    Weld,
    Slider {
        axis: Vec3,
        limits: Option<[f32; 2]>,
    },
    /// In degrees, counter-clockwise seen from the tip of the axis.
    Hinge {
        at: Vec3,
        axis: Vec3,
        limits: Option<[f32; 2]>,
    },
    /// Degrees about each axis of `frame`; where the two are equal it does not turn.
    Socket {
        at: Vec3,
        frame: Quat,
        limits: Option<[[f32; 2]; 3]>,
    },
    /// From the prop's centre of mass. It goes slack, and stretches if it has a stiffness, in N/m.
    Tether {
        to: Vec3,
        length: Option<f32>,
        stiffness: Option<f32>,
    },
}

impl PropWorld {
    /// What a joint can hold on to.
    pub fn anchor(&self, index: usize) -> Option<Handle> {
        self.objects.get(&index).map(|object_body| object_body.body)
    }

    pub fn join(&mut self, prop: Handle, other: Handle, joint: Joint) -> Result<(), String> {
        if self.solver.impulse_joints.len() >= JOINT_LIMIT {
            return Err(format!("there are {JOINT_LIMIT} joints already, which is the limit"));
        }
        self.add_joint(prop, other, joint);
        Ok(())
    }

    pub(super) fn add_joint(&mut self, prop: Handle, other: Handle, joint: Joint) {
        let mut data = self.describe(&self.solver.bodies[prop], &self.solver.bodies[other], joint);
        data.set_contacts_enabled(false);
        self.solver.insert_impulse_joint(other, prop, data);
    }

    /// A joint as the solver takes it, in the frames that the two bodies have now.
    fn describe(&self, own: &RigidBody, theirs: &RigidBody, joint: Joint) -> GenericJoint {
        let centre = own.center_of_mass();
        let between = |locked, at: Vector, frame: Rotation| {
            let frame = Pose::from_parts(at, frame);
            GenericJointBuilder::new(locked)
                .local_frame1(theirs.position().inv_mul(&frame))
                .local_frame2(own.position().inv_mul(&frame))
        };
        let along = |axis: Vec3| Rotation::from_rotation_arc(Vector::X, widen(axis).normalize());
        let radians = |degrees: [f32; 2]| degrees.map(|angle| f64::from(angle).to_radians());
        let builder = match joint {
            Joint::Weld => between(JointAxesMask::LOCKED_FIXED_AXES, centre, Rotation::IDENTITY),
            Joint::Slider { axis, limits } => {
                let slider = between(JointAxesMask::LOCKED_PRISMATIC_AXES, centre, along(axis));
                limits
                    .map_or(slider, |limits| slider.limits(JointAxis::LinX, limits.map(f64::from)))
            }
            Joint::Hinge { at, axis, limits } => {
                let hinge = between(
                    JointAxesMask::LOCKED_REVOLUTE_AXES,
                    self.origin.point_in(at),
                    along(axis),
                );
                let limits =
                    limits.map(|both| both.map(|it| it.clamp(-WIDEST_LIMIT, WIDEST_LIMIT)));
                limits.map_or(hinge, |limits| hinge.limits(JointAxis::AngX, radians(limits)))
            }
            Joint::Socket { at, frame, limits } => {
                let frame = self.origin.pose_in((frame, at));
                let mut socket = between(
                    JointAxesMask::LOCKED_SPHERICAL_AXES,
                    frame.translation,
                    frame.rotation,
                );
                for (axis, [low, high]) in TURNS.into_iter().zip(limits.into_iter().flatten()) {
                    if low == high {
                        socket.0.lock_axes(axis.into());
                    } else {
                        socket.0.set_limits(axis, radians([low, high]));
                    }
                }
                socket
            }
            Joint::Tether { to, length, stiffness } => {
                let to = self.origin.point_in(to);
                let length = length.map_or(centre.distance(to), f64::from);
                // Newtons per metre are kilograms per second squared, whatever the unit of length.
                let tether: GenericJoint = match stiffness.map(f64::from) {
                    Some(stiffness) => SpringJoint::new(length, stiffness, 0.0).into(),
                    None => RopeJoint::new(length).into(),
                };
                GenericJointBuilder(tether)
                    .local_anchor1(theirs.position().inverse_transform_point(to))
                    .local_anchor2(own.local_center_of_mass())
            }
        };
        builder.build()
    }

    /// An elastic tether is a spring that only pulls.
    pub(super) fn slacken_tethers(&mut self) {
        let springs = self.solver.impulse_joints().filter_map(|(handle, joint)| {
            let [base, own] = self.frames(joint);
            let is_taut = base.translation.distance(own.translation)
                > joint.data.motor(JointAxis::LinX)?.target_pos;
            Some((handle, if is_taut { f64::MAX } else { 0.0 }))
        });
        for (handle, strength) in Vec::from_iter(springs) {
            if let Some(joint) = self.solver.impulse_joints.get_mut(handle, false) {
                joint.data.set_motor_max_force(JointAxis::LinX, strength);
            }
        }
    }

    /// Returns how many joints it had.
    pub fn unjoin(&mut self, prop: Handle) -> usize {
        let joints: Vec<_> =
            self.solver.impulse_joints_with(prop).map(|(_, _, joint, _)| joint).collect();
        for &joint in &joints {
            self.solver.remove_impulse_joint(joint);
        }
        joints.len()
    }

    pub(super) fn assembly_mass(&self, prop: Handle) -> f64 {
        self.assembly(prop).into_iter().map(|member| self.solver.bodies[member].mass()).sum()
    }

    /// A prop, and all the props that joints tie it to.
    pub(super) fn assembly(&self, prop: Handle) -> Vec<Handle> {
        let mut members = vec![prop];
        for next in 0.. {
            let Some(&member) = members.get(next) else { break };
            for end in self.solver.impulse_joints_with(member).flat_map(|(a, b, ..)| [a, b]) {
                if self.solver.bodies[end].is_dynamic() && !members.contains(&end) {
                    members.push(end);
                }
            }
        }
        members
    }

    pub(super) fn is_jointed(&self, prop: Handle) -> bool {
        self.solver.impulse_joints_with(prop).next().is_some()
    }

    /// A joint's frame on what it is joined to, and on the prop.
    pub(super) fn frames(&self, joint: &ImpulseJoint) -> [Pose; 2] {
        let ends =
            [(joint.body1(), joint.data.local_frame1), (joint.body2(), joint.data.local_frame2)];
        ends.map(|(body, frame)| self.solver.bodies[body].position() * frame)
    }

    /// In radians, within half a turn of where it was made.
    pub(super) fn hinge_angle(&self, hinge: &ImpulseJoint) -> f64 {
        let [base, own] = self.frames(hinge);
        let turn = base.inv_mul(&own).rotation;
        let turn = if turn.w < 0.0 { -turn } else { turn };
        2.0 * libm::atan2(turn.x, turn.w)
    }

    pub(super) fn travel(&self, prop: Handle) -> Option<f32> {
        let mut joints = self
            .solver
            .impulse_joints()
            .map(|(_, joint)| joint)
            .filter(|joint| joint.body2() == prop);
        joints.find_map(|joint| {
            let [base, own] = self.frames(joint);
            let translation = base.inv_mul(&own).translation;
            match joint.data.locked_axes {
                JointAxesMask::LOCKED_PRISMATIC_AXES => Some(translation.x as f32),
                JointAxesMask::LOCKED_REVOLUTE_AXES => {
                    Some(self.hinge_angle(joint).to_degrees() as f32)
                }
                _ => is_tether(joint).then(|| narrow(translation).length()),
            }
        })
    }
}

pub(super) fn is_tether(joint: &ImpulseJoint) -> bool {
    joint.data.locked_axes.is_empty()
}
