//! What a ray meets: as a shot would, or as the eye does.

use glam::Vec3;

use crate::{
    collide::{QuadFlags, Sphere},
    level::Level,
    sim::{BodyId, Party, Strike, World, object::Object},
};

pub fn first_on_ray(
    level: &Level,
    world: &World,
    from: Vec3,
    to: Vec3,
    mask: QuadFlags,
    wanted: impl Fn(BodyId) -> bool,
) -> Option<Strike> {
    let wall = world.cast(level, from, to, mask).map(Strike::from);
    let tip = Sphere { centre: from, radius: 0.0 };
    let solid = world.bodies_in_use.iter().filter(|&&id| world.body(id).collides && wanted(id));
    let bodies = solid.filter_map(|&id| world.strike_body(id, tip, to - from, true));
    nearest(wall.into_iter().chain(bodies))
}

pub fn first_seen(
    level: &Level,
    world: &World,
    from: Vec3,
    to: Vec3,
    unseen: QuadFlags,
) -> Option<Strike> {
    let is_seen_as_its_body = |id| match id {
        BodyId::Character(index) => index != world.focus,
        BodyId::Object(_) => false,
        BodyId::Item(_) => true,
    };
    let others = first_on_ray(level, world, from, to, unseen, is_seen_as_its_body);
    let visible = world.objects.iter().enumerate().filter(|(_, object)| object.is_visible());
    let objects = visible.filter_map(|(index, object)| strike_mesh_box(index, object, from, to));
    nearest(others.into_iter().chain(objects))
}

fn strike_mesh_box(index: usize, object: &Object, from: Vec3, to: Vec3) -> Option<Strike> {
    let solid = object.mesh_box();
    let tip = Sphere { centre: from, radius: 0.0 };
    let fraction = solid.cast(tip, to - from).filter(|&fraction| fraction > 0.0)?;
    let (touch, _) = solid.nearest(from.lerp(to, fraction));
    Some(Strike { fraction, other: Party::Body(BodyId::Object(index)), touch })
}

fn nearest(strikes: impl Iterator<Item = Strike>) -> Option<Strike> {
    strikes.min_by(|a, b| a.fraction.total_cmp(&b.fraction))
}
