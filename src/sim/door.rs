//! Doors (DO). A shut door is only its baked quads; its leaves exist while it is not shut.

use std::f32::consts::PI;

use glam::{Affine3, Vec3};

use super::{Event, Hook, Keys, World, character::Character};
use crate::{
    format::collection::DoorEvent,
    level::{
        Level,
        machinery::{Door, DoorFlags},
    },
};

/// DO-4.
const OPEN_TICKS: u32 = 180;
/// For the commands that take it, this id means every door.
pub const ALL_DOORS: u16 = 65535;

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
}

/// The frame at which a door is open, and the one at which it is shut again. UN-11: an OBAN
/// without an open frame is played forwards and then backwards.
fn frames(door: &Door) -> (i32, i32) {
    match (i32::from(door.animation.record().open_frame), door.animation.frames()) {
        (0, count) => (count, 2 * count),
        (open, count) => (open.min(count), count),
    }
}

/// UN-11: the mirrored leaf's mesh is given a half turn about X first.
pub fn leaf_pose(door: &Door, origin: &Affine3, leaf: usize, frame: i32) -> Affine3 {
    let (open, count) = frames(door);
    let backwards = door.animation.record().open_frame == 0 && frame > open;
    let pose = door.animation.local_pose(if backwards { count - frame } else { frame }, origin);
    let mirrored = (leaf == 0) == door.flags.contains(DoorFlags::MirrorFirst);
    if mirrored { pose * Affine3::from_rotation_x(PI) } else { pose }
}

/// By the link that the door stands in, or by a waypoint beyond it in the same room.
fn route_crosses(level: &Level, index: usize, character: &Character) -> bool {
    let (door, brain) = (&level.doors[index], &character.brain);
    let beyond = |point: Vec3| door.is_in_front(point) != door.is_in_front(character.position);
    brain.next_link().is_some_and(|link| level.link_doors[link] == Some(index))
        || brain.waypoints.last().is_some_and(|next| beyond(next.position))
}

impl World {
    /// DO-3, for someone standing at `from`.
    pub fn may_pass(&self, level: &Level, index: usize, from: Vec3) -> bool {
        let (door, state) = (&level.doors[index], &self.doors[index]);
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
                    if let Some(opener) =
                        self.visitor(level, index, door.flags.contains(DoorFlags::Manual))
                    {
                        self.open_door(level, index, opener);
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
        self.characters.iter().position(|character| {
            character.is_alive()
                && character.position.distance_squared(door.placement.translation)
                    < door.radius_squared
                && self.may_pass(level, index, character.position)
                && (!must_ask
                    || character.controls.pressed.contains(Keys::Action)
                    || route_crosses(level, index, character))
        })
    }

    pub fn open_door(&mut self, level: &Level, index: usize, opener: usize) {
        let (door, state) = (&level.doors[index], &mut self.doors[index]);
        match state.phase {
            _ if state.jammed => {}
            Phase::Opening | Phase::Open => {}
            // DO-5.
            Phase::Closing => {
                (state.phase, state.frame) = (Phase::Opening, frames(door).1 - state.frame)
            }
            Phase::Shut => {
                (state.phase, state.frame) = (Phase::Opening, 0);
                self.swap_quads_for_leaves(level, index, true);
                for (event, action) in door.events.iter().enumerate() {
                    match *action {
                        DoorEvent::Script(_) => {
                            self.events.push(Event::Call {
                                hook: Hook::Door { door: index, event },
                                character: opener,
                            });
                        }
                        DoorEvent::Lock(id) => self.lock_doors(level, id, true),
                        DoorEvent::Unlock(id) => self.lock_doors(level, id, false),
                        DoorEvent::Nothing | DoorEvent::Machinery(()) => {}
                    }
                }
            }
        }
    }

    pub fn close_door(&mut self, level: &Level, index: usize) {
        let state = &mut self.doors[index];
        if matches!(state.phase, Phase::Opening | Phase::Open) && !state.jammed {
            // DO-5.
            (state.phase, state.frame) =
                (Phase::Closing, 2 * frames(&level.doors[index]).0 - state.frame);
        }
    }

    pub fn lock_doors(&mut self, level: &Level, id: u16, locked: bool) {
        for (door, state) in level.doors.iter().zip(&mut self.doors) {
            if id == door.id || id == ALL_DOORS {
                state.locked = locked;
            }
        }
    }

    pub fn reset_doors(&mut self, level: &Level) {
        for (index, door) in level.doors.iter().enumerate() {
            self.swap_quads_for_leaves(level, index, false);
            self.doors[index] = DoorState::new(level, door);
        }
    }

    /// Hides the shut doors' quads or brings them back, after `shut_doors_block` has changed.
    pub fn refresh_doors(&mut self, level: &Level) {
        for index in 0..self.doors.len() {
            self.swap_quads_for_leaves(level, index, self.doors[index].phase != Phase::Shut);
        }
    }

    fn swing(&mut self, level: &Level, index: usize) {
        let (open, count) = frames(&level.doors[index]);
        let state = &mut self.doors[index];
        if !matches!(state.phase, Phase::Opening | Phase::Closing)
            || !self.tuning.switches.bodies_move
        {
            return;
        }
        state.frame += 1;
        if state.phase == Phase::Closing && state.frame >= count {
            (state.phase, state.frame) = (Phase::Shut, 0);
            return self.swap_quads_for_leaves(level, index, false);
        }
        if state.phase == Phase::Opening && state.frame >= open {
            (state.phase, state.frame, state.countdown) = (Phase::Open, open, OPEN_TICKS);
        }
        for (object, pose) in self.leaf_poses(level, index) {
            self.objects[object].drive(pose);
        }
    }

    fn leaf_poses<'a>(
        &self,
        level: &'a Level,
        index: usize,
    ) -> impl Iterator<Item = (usize, Affine3)> + use<'a> {
        let DoorState { leaves, frame, .. } = self.doors[index];
        leaves.into_iter().enumerate().filter_map(move |(leaf, object)| {
            Some((
                object?,
                leaf_pose(&level.doors[index], &level.objects[object?].transform, leaf, frame),
            ))
        })
    }

    /// DO-1.
    fn swap_quads_for_leaves(&mut self, level: &Level, index: usize, leaves: bool) {
        if let Some(quads) = level.environment.door_quads.get(&level.doors[index].owner) {
            self.show_quads(quads, !leaves && self.tuning.shut_doors_block);
        }
        for (object, pose) in self.leaf_poses(level, index) {
            if !leaves {
                self.kill_object(object);
                continue;
            }
            self.create_object(level, object);
            let leaf = &mut self.objects[object];
            (leaf.matrix, leaf.previous_matrix, leaf.playback) = (pose, pose, None);
            (leaf.body.position, leaf.has_box) = (pose.translation, true);
        }
    }
}
