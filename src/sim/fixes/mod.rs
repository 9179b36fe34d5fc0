//! One named fix for each of Oni's faults, all off by default. Each lives in its own file, and
//! Oni's own path only calls it.

pub mod boxes;
pub mod fallen;
pub mod grid;
pub mod radius;
pub mod slopes;
pub mod solid;
pub mod standing;
pub mod unwedge;

use glam::Vec3;
use strum::VariantArray;

use super::{
    BodyId, World,
    broad_phase::Workspace,
    character::floor::{Floor, Probe},
};
use crate::level::Level;

#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::EnumString, strum::VariantArray)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Fix {
    StandOnObjects,
    SolidObjects,
    MeshRadius,
    BoxCollision,
    FallenBody,
    SteepSlopes,
    Unwedge,
    DynamicGrid,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fixes(u32);

impl Fix {
    fn bit(self) -> u32 {
        1 << self as u32
    }
}

impl Fixes {
    pub fn has(self, fix: Fix) -> bool {
        self.0 & fix.bit() != 0
    }

    pub fn with(self, fix: Fix, on: bool) -> Self {
        Self(if on { self.0 | fix.bit() } else { self.0 & !fix.bit() })
    }

    pub fn iter(self) -> impl Iterator<Item = Fix> {
        Fix::VARIANTS.iter().copied().filter(move |&fix| self.has(fix))
    }
}

impl World {
    /// Takes effect at once, on what exists already too.
    pub fn set_fix(&mut self, level: &Level, fix: Fix, on: bool) {
        self.fixes = self.fixes.with(fix, on);
        match fix {
            Fix::MeshRadius => radius::refresh(self, level),
            Fix::DynamicGrid => self.dynamic_grids.clear(),
            _ => {}
        }
    }
}

/// Floors that Oni's own probe does not find.
pub(super) fn extra_floor(
    world: &World,
    level: &Level,
    character: usize,
    probe: &Probe,
    work: &mut Workspace,
) -> Option<Floor> {
    Floor::higher(
        standing::floor(world, probe),
        fallen::floor(world, level, character, probe, work),
    )
}

/// Moves characters in the ways that Oni never does.
pub(super) fn after_bodies_move(world: &mut World, level: &Level, work: &mut Workspace) {
    if world.fixes == Fixes::default() {
        return;
    }
    for index in 0..world.characters.len() {
        if !world.characters[index].body.is_solid() {
            continue;
        }
        let ride = standing::ride(world, index);
        world.characters[index].body.position.y += ride.y;
        world.characters[index].ground_height += ride.y;
        let shove = ride.with_y(0.0)
            + solid::shove(world, index)
            + slopes::slide_off(world, level, index, work)
            + fallen::keep_clear(world, level, index);
        if shove != Vec3::ZERO {
            // Walls still count, so that nothing is pushed through one.
            let allowed = world.resolve_move(level, BodyId::Character(index), shove, work).motion;
            world.characters[index].body.position += allowed;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_fix_has_a_bit_and_there_is_room_for_another() {
        let all = Fix::VARIANTS.iter().fold(Fixes::default(), |all, &fix| all.with(fix, true));
        assert_eq!(all.0.count_ones() as usize, Fix::VARIANTS.len());
        assert!(all.0.leading_zeros() > 0, "widen `Fixes`");
    }
}
