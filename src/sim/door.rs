//! Doors (DO). A shut door is only its baked quads; its leaves exist while it is not shut.

use std::f32::consts::PI;

use glam::{Affine3, Vec3};

use super::{Keys, World, character::Character};
use crate::level::{
    Level,
    devices::Machine,
    machinery::{Door, DoorFlags},
};

/// DO-4.
const OPEN_TICKS: u32 = 180;

#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Phase {
    Shut,
    Opening,
    Open,
    Closing,
}

#[derive(Clone, Debug)]
pub struct DoorState {
    pub phase: Phase,
    pub frame: i32,
    pub countdown: u32,
    pub locked: bool,
    pub jammed: bool,
    /// Indices of objects.
    pub leaves: [Option<usize>; 2],
}

impl DoorState {
    pub fn new(level: &Level, door: &Door) -> Self {
        let locked = door.flags.contains(DoorFlags::Locked);
        Self {
            phase: Phase::Shut,
            frame: 0,
            countdown: 0,
            locked,
            jammed: false,
            leaves: level.leaves(door),
        }
    }

    /// Each leaf's object, and where the present frame puts it. `index` is this door's.
    pub(super) fn leaf_poses<'a>(
        &self,
        level: &'a Level,
        index: usize,
    ) -> impl Iterator<Item = (usize, Affine3)> + use<'a> {
        let frame = self.frame;
        self.leaves.into_iter().enumerate().filter_map(move |(leaf, object)| {
            let object = object?;
            let origin = &level.objects[object].transform;
            Some((object, leaf_pose(&level.doors[index], origin, leaf, frame)))
        })
    }
}

/// The frames at which a door's cycle has it open, and shut again.
struct Cycle {
    open: i32,
    shut: i32,
}

impl Cycle {
    /// UN-11: an OBAN without an open frame is played forwards and then backwards.
    fn of(door: &Door) -> Self {
        let count = door.animation.frames();
        match i32::from(door.animation.record().open_frame) {
            0 => Self { open: count, shut: 2 * count },
            open => Self { open: open.min(count), shut: count },
        }
    }
}

/// UN-11: the mirrored leaf's mesh is given a half turn about X first.
pub(super) fn leaf_pose(door: &Door, origin: &Affine3, leaf: usize, frame: i32) -> Affine3 {
    let Cycle { open, shut } = Cycle::of(door);
    let backwards = door.animation.record().open_frame == 0 && frame > open;
    let pose = door.animation.local_pose(if backwards { shut - frame } else { frame }, origin);
    let mirrored = (leaf == 0) == door.flags.contains(DoorFlags::MirrorFirst);
    if mirrored { pose * Affine3::from_rotation_x(PI) } else { pose }
}

/// By the link that the door stands in, or by a waypoint beyond it in the same room.
fn route_crosses(level: &Level, index: usize, character: &Character) -> bool {
    let door = &level.doors[index];
    let brain = &character.brain;
    let beyond = |point: Vec3| door.is_in_front(point) != door.is_in_front(character.position);
    brain.next_link().is_some_and(|link| level.link_doors[link] == Some(index))
        || brain.waypoints.last().is_some_and(|next| beyond(next.position))
}

impl World {
    /// DO-3, for someone standing at `from`.
    pub(super) fn may_pass(&self, level: &Level, index: usize, from: Vec3) -> bool {
        let door = &level.doors[index];
        let state = &self.doors[index];
        let one_way = door.flags.contains(DoorFlags::OneWay)
            && door.is_in_front(from) != door.flags.contains(DoorFlags::Reversed);
        !state.jammed && (!state.locked || self.tuning.switches.locks_ignored || one_way)
    }

    /// DO-4.
    pub(super) fn update_doors(&mut self, level: &Level) {
        for (index, door) in level.doors.iter().enumerate() {
            let state = &mut self.doors[index];
            if state.phase == Phase::Open {
                state.countdown = state.countdown.saturating_sub(1);
            }
            match state.phase {
                _ if state.jammed => {}
                Phase::Shut => {
                    let is_manual = door.flags.contains(DoorFlags::Manual);
                    if let Some(opener) = self.visitor(level, index, is_manual) {
                        self.open_door(level, index, Some(opener));
                    }
                }
                Phase::Open if state.countdown == 0 => {
                    if self.visitor(level, index, false).is_none() {
                        self.close_door(level, index);
                    }
                }
                Phase::Open | Phase::Opening | Phase::Closing => {}
            }
            self.swing(level, index);
        }
    }

    /// Someone near who may pass. DO-5: a manual door wants the action key, or an AI's route.
    fn visitor(&self, level: &Level, index: usize, must_ask: bool) -> Option<usize> {
        let door = &level.doors[index];
        let is_near =
            |at: Vec3| at.distance_squared(door.placement.translation) < door.radius_squared;
        let asks = |character: &Character| {
            character.controls.pressed.contains(Keys::Action)
                || route_crosses(level, index, character)
        };
        self.characters.iter().position(|character| {
            character.is_alive()
                && is_near(character.position)
                && self.may_pass(level, index, character.position)
                && (!must_ask || asks(character))
        })
    }

    /// DO-5: neither a lock nor a jam stops this. A command has no `opener`.
    pub fn open_door(&mut self, level: &Level, index: usize, opener: Option<usize>) {
        let state = &mut self.doors[index];
        match state.phase {
            Phase::Opening | Phase::Open => return,
            Phase::Closing => {
                state.phase = Phase::Opening;
                state.frame = Cycle::of(&level.doors[index]).shut - state.frame;
            }
            Phase::Shut => {
                state.phase = Phase::Opening;
                state.frame = 0;
                self.replace_quads_with_leaves(level, index);
            }
        }
        self.run_events(level, Machine::Door(index), opener);
    }

    /// DO-5.
    pub fn close_door(&mut self, level: &Level, index: usize) {
        let state = &mut self.doors[index];
        if matches!(state.phase, Phase::Opening | Phase::Open) {
            state.phase = Phase::Closing;
            state.frame = 2 * Cycle::of(&level.doors[index]).open - state.frame;
        }
    }

    pub fn reset_doors(&mut self, level: &Level) {
        for (index, door) in level.doors.iter().enumerate() {
            self.replace_leaves_with_quads(level, index);
            self.doors[index] = DoorState::new(level, door);
        }
    }

    /// Hides the shut doors' quads or brings them back, after `shut_doors_block` has changed.
    pub fn refresh_doors(&mut self, level: &Level) {
        for index in 0..self.doors.len() {
            if self.doors[index].phase == Phase::Shut {
                self.replace_leaves_with_quads(level, index);
            } else {
                self.replace_quads_with_leaves(level, index);
            }
        }
    }

    fn swing(&mut self, level: &Level, index: usize) {
        let state = &mut self.doors[index];
        let is_moving = matches!(state.phase, Phase::Opening | Phase::Closing);
        if !is_moving || !self.tuning.switches.bodies_move {
            return;
        }
        let cycle = Cycle::of(&level.doors[index]);
        state.frame += 1;
        if state.phase == Phase::Closing && state.frame >= cycle.shut {
            state.phase = Phase::Shut;
            state.frame = 0;
            self.replace_leaves_with_quads(level, index);
            return;
        }
        if state.phase == Phase::Opening && state.frame >= cycle.open {
            state.phase = Phase::Open;
            state.frame = cycle.open;
            state.countdown = OPEN_TICKS;
        }
        for (object, pose) in state.leaf_poses(level, index) {
            self.objects[object].drive(pose);
        }
    }

    /// DO-1.
    fn replace_quads_with_leaves(&mut self, level: &Level, index: usize) {
        self.show_door_quads(level, index, false);
        for (object, pose) in self.doors[index].leaf_poses(level, index) {
            self.create_object(level, object);
            self.objects[object].jump_to(pose);
            self.objects[object].has_box = true;
        }
    }

    /// DO-1, UN-11.
    fn replace_leaves_with_quads(&mut self, level: &Level, index: usize) {
        self.show_door_quads(level, index, self.tuning.shut_doors_block);
        for object in self.doors[index].leaves.into_iter().flatten() {
            self.kill_object(object);
        }
    }

    fn show_door_quads(&mut self, level: &Level, index: usize, shown: bool) {
        if let Some(quads) = level.environment.door_quads.get(&level.doors[index].owner) {
            self.show_quads(quads, shown);
        }
    }
}
