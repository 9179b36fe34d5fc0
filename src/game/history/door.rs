//! A door as somebody found it.

use glam::Vec3;

use crate::{
    level::{Level, machinery::DoorFlags},
    sim::{World, door::Phase},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DoorSeen {
    pub door: usize,
    pub phase: Phase,
    pub is_jammed: bool,
    /// Whether its lock holds against that side (DO-3).
    pub is_locked: bool,
    /// DO-4: whether it could notice anyone from there.
    pub is_in_range: bool,
}

impl DoorSeen {
    pub fn from(world: &World, level: &Level, index: usize, place: Vec3) -> Self {
        let (door, state) = (&level.doors[index], &world.doors[index]);
        let is_on_free_side = door.flags.contains(DoorFlags::OneWay)
            && door.is_in_front(place) != door.flags.contains(DoorFlags::Reversed);
        Self {
            door: index,
            phase: state.phase,
            is_jammed: state.jammed,
            is_locked: state.locked && !world.tuning.switches.locks_ignored && !is_on_free_side,
            is_in_range: place.distance_squared(door.placement.translation) < door.radius_squared,
        }
    }

    pub fn is_barred(self) -> bool {
        self.is_jammed || self.is_locked
    }
}
