//! `stand_on_objects`: the floor probe sees the tops of objects (against OB-9), and they carry
//! whoever stands there.

use glam::Vec3;

use super::Fix;
use crate::{
    collide::Aabb,
    sim::{
        BodyId, Party, World,
        character::{
            Footing,
            floor::{FLOOR_NORMAL_Y, Floor, PROBE_HALF_SIDE, Probe, STEP_LIMIT},
        },
        object::Object,
    },
};

/// A pushable object is stepped onto only from this near its top, in units; lower down it is pushed.
const PUSHABLE_STEP: f32 = 1.0;

pub fn floor(world: &World, probe: &Probe) -> Option<Floor> {
    if !world.fixes.has(Fix::StandOnObjects) {
        return None;
    }
    let column = Aabb::between(probe.feet - Vec3::Y * probe.drop, probe.feet.with_y(probe.limit))
        .grown(PROBE_HALF_SIDE);
    let objects = world.objects.iter().enumerate().filter(|(_, object)| object.body.is_solid());
    let near = objects
        .map(|(index, object)| (index, object.mesh_box()))
        .filter(|(_, solid)| solid.bounds().overlaps(&column));
    let offers = near.flat_map(|(index, solid)| {
        let tops = solid.faces().into_iter().filter(|(normal, _)| normal.y > FLOOR_NORMAL_Y);
        tops.map(move |(_, corners)| {
            Some(Floor { height: probe.offer(&corners)?, what: Party::Body(BodyId::Object(index)) })
        })
    });
    offers.fold(None, Floor::higher)
}

/// Whether an object is a floor to this character, and so neither stops it nor is pushed by it.
pub fn is_underfoot(world: &World, character: usize, object: &Object) -> bool {
    if !world.fixes.has(Fix::StandOnObjects) {
        return false;
    }
    let character = &world.characters[character];
    let step = if object.body.moves_by_velocity { PUSHABLE_STEP } else { STEP_LIMIT };
    support(world, character.footing).is_some_and(|support| std::ptr::eq(support, object))
        || object.mesh_box().bounds().max.y < character.body.position.y + step
}

/// How far the object underfoot has carried a character this tick. It is a move and never a
/// velocity, so stepping off launches nothing.
pub fn ride(world: &World, character: usize) -> Vec3 {
    let character = &world.characters[character];
    let feet = character.body.position;
    let moving =
        support(world, character.footing).filter(|object| object.matrix != object.previous_matrix);
    let carried = moving
        .map(|object| (object.matrix * object.previous_matrix.inverse()).transform_point3(feet));
    carried.filter(|to| to.is_finite()).map_or(Vec3::ZERO, |to| to - feet)
}

fn support(world: &World, footing: Footing) -> Option<&Object> {
    match footing {
        Footing::Ground(Some(Party::Body(BodyId::Object(index)))) => {
            world.objects.get(index).filter(|o| o.body.is_solid())
        }
        _ => None,
    }
}
