//! `mesh_radius`: the radius is the mesh's largest coordinate wherever the object stands, which
//! is what OB-4 gives at the origin.

use crate::{level::Level, sim::World};

/// Nothing is ever pushed out of an overlap, so a sphere that grows is lifted by as much, though
/// never above where it started.
pub fn refresh(world: &mut World, level: &Level) {
    let rule = world.radius_rule();
    for (object, entry) in world.objects.iter_mut().zip(&level.objects) {
        let body = &mut object.body;
        let radius = entry.radius(rule);
        if body.moves_by_velocity && !body.left_world {
            let lifted = (body.position.y + radius - body.radius()).min(entry.position.y);
            body.position.y = body.position.y.max(lifted);
            object.matrix.translation = body.position;
        }
        body.shape.root.radius = radius;
    }
}
