//! `solid_objects`: to a character an object is the box of its mesh, with upright sides (against
//! OB-6 and OB-11), and an animated one pushes (against OB-10).

use glam::Vec3;

use super::{Fix, standing};
use crate::{
    collide::{Sphere, SphereTree, Touch},
    sim::{World, object::Object},
};

/// Holds both the object's own sphere and its box.
pub fn outer_sphere(object: &Object) -> Sphere {
    let solid = object.mesh_box();
    let centre = object.body.position;
    Sphere {
        centre,
        radius: object.body.radius().max(solid.centre.distance(centre) + solid.half_size.length()),
    }
}

/// The deepest touch of any leaf after a move, and its depth.
pub fn touch(tree: &SphereTree, motion: Vec3, object: &Object) -> Option<(Touch, f32)> {
    let solid = object.mesh_box();
    let touches = tree.leaves().filter_map(|leaf| {
        let (nearest, distance) = solid.nearest(leaf.centre + motion);
        let sideways = nearest.normal.with_y(0.0);
        let normal = match sideways.length() {
            length if length > 0.1 => sideways / length,
            _ if nearest.normal.y < 0.0 && distance > 0.0 => Vec3::NEG_Y,
            _ => (leaf.centre - solid.centre).with_y(0.0).normalize_or(Vec3::X),
        };
        let point = tree.root.centre - normal * distance.max(0.0);
        (distance < leaf.radius).then_some((Touch { point, normal }, leaf.radius - distance))
    });
    touches.max_by(|a, b| a.1.total_cmp(&b.1))
}

/// The move that takes a character out of the animated objects that have run into it.
pub fn shove(world: &World, character: usize) -> Vec3 {
    if !world.fixes.has(Fix::SolidObjects) {
        return Vec3::ZERO;
    }
    let tree = world.characters[character].body.tree();
    let pushers = world.objects.iter().filter(|object| {
        object.body.is_solid()
            && !object.body.moves_by_velocity
            && object.matrix != object.previous_matrix
            && !standing::is_underfoot(world, character, object)
    });
    pushers
        .filter_map(|object| touch(&tree, Vec3::ZERO, object))
        .map(|(touch, depth)| touch.normal.with_y(0.0) * depth)
        .sum()
}
