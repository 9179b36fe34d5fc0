//! `fallen_body`: a lying character's tree lies down with it (against CH-1), and any part of it
//! can rest on a floor.

use glam::Vec3;

use super::Fix;
use crate::{
    collide::{QuadFlags, SphereTree},
    level::Level,
    sim::{
        World,
        broad_phase::Workspace,
        character::{
            Character, allowed_height,
            floor::{Floor, PROBE_HALF_SIDE, Probe},
        },
    },
};

/// The character if the fix applies to it, and the vector from its middle to one end.
fn lying(world: &World, index: usize) -> Option<(&Character, Vec3)> {
    let character = &world.characters[index];
    (world.fixes.has(Fix::FallenBody) && character.is_lying()).then(|| {
        (character, character.forward() * (allowed_height(world.tuning.standing_height) / 2.0))
    })
}

pub fn shape(world: &World, index: usize) -> Option<SphereTree> {
    let (character, half) = lying(world, index)?;
    let radius = character.leaf_radius();
    Some(SphereTree::column(
        Vec3::Y * radius - half,
        character.forward(),
        2.0 * half.length(),
        radius,
    ))
}

/// The highest floor under the head or the feet.
pub fn floor(
    world: &World,
    level: &Level,
    index: usize,
    probe: &Probe,
    work: &mut Workspace,
) -> Option<Floor> {
    let (character, half) = lying(world, index)?;
    let end = half - character.forward() * PROBE_HALF_SIDE;
    let floors = [end, -end].map(|offset| {
        world.highest_quad(level, index, &Probe { feet: probe.feet + offset, ..*probe }, work)
    });
    Floor::higher(floors[0], floors[1])
}

/// The move that pulls the head or the feet out of a wall that it fell against.
pub fn keep_clear(world: &World, level: &Level, index: usize) -> Vec3 {
    let Some((character, half)) = lying(world, index) else { return Vec3::ZERO };
    let centre = character.body.centre();
    let poking = |end: Vec3| {
        let wall = world.cast(level, centre, centre + end, QuadFlags::CHARACTER_MASK)?;
        Some(end * (1.0 - wall.fraction))
    };
    -[half, -half].into_iter().filter_map(poking).sum::<Vec3>()
}
