//! `mesh_radius`: the radius is the mesh's largest coordinate wherever the object stands, which
//! is what OB-4 gives at the origin.

use super::{Fix, Fixes};
use crate::{
    level::{Level, objects::ObjectEntry},
    sim::World,
};

pub fn of(entry: &ObjectEntry, fixes: Fixes) -> f32 {
    if fixes.has(Fix::MeshRadius) { from_mesh(entry) } else { entry.radius() }
}

pub fn from_mesh(entry: &ObjectEntry) -> f32 {
    entry.largest_coordinate() * entry.scale.abs()
}

/// Nothing is ever pushed out of an overlap, so a sphere that grows is lifted by as much, though
/// never above where it started.
pub fn refresh(world: &mut World, level: &Level) {
    for (object, entry) in world.objects.iter_mut().zip(&level.objects) {
        let (body, radius) = (&mut object.body, of(entry, world.fixes));
        if body.moves_by_velocity && !body.left_world {
            let lifted = (body.position.y + radius - body.radius()).min(entry.position.y);
            body.position.y = body.position.y.max(lifted);
            object.matrix.translation = body.position;
        }
        body.shape.root.radius = radius;
    }
}
