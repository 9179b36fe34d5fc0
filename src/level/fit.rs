//! Making the game's own faulty rule (OB-4) give a chosen radius.
//!
//! The rule takes the size of the last coordinate that passes its test. So vertices are added at
//! the end. They are in no triangle and the stored box is kept, so the mesh looks as before.

use std::sync::Arc;

use glam::Vec3;

use super::objects::{ObjectEntry, SMALLEST_RADIUS};
use crate::{collide::Aabb, format::primitive::Vector};

/// Near the origin the radius can only be walked down in small steps, a vertex each.
const MOST_ADDED: usize = 256;

pub fn fit(entry: &ObjectEntry, radius: Option<f32>) -> Result<ObjectEntry, String> {
    let mut entry = entry.clone();
    let radius = match radius {
        Some(radius) => radius,
        None => resting_radius(&mut entry)?,
    };
    if radius < SMALLEST_RADIUS {
        return Err(format!("the game's rule never gives a radius under {SMALLEST_RADIUS}"));
    }
    let last = entry.meshes.len().checked_sub(1).ok_or("it has no mesh to change")?;
    // A copy, since other entries may share the mesh.
    let mut mesh = (*entry.meshes[last]).clone();
    mesh.is_foreign = true;
    mesh.data.drop_unused_tail();
    entry.meshes[last] = Arc::new(mesh);

    // On the far side of the origin from the object, a vertex passes the test most easily.
    let away = -entry.position.signum();
    let stride = entry.position.abs().max_element() * 0.99;
    for _ in 0..MOST_ADDED {
        let now = entry.radius();
        if now == radius {
            return Ok(entry);
        }
        Arc::make_mut(&mut entry.meshes[last]).data.add_unused(away * radius.max(now - stride));
    }
    Err(format!(
        "this near the world's origin the game's rule cannot give less than the mesh's largest coordinate, {}; move the object away from the origin, or ask for more",
        entry.largest_coordinate()
    ))
}

/// How far the mesh reaches below the origin. If that is too little for a radius, the origin is
/// moved to the mesh's middle and the entry by as much, so that nothing seems to move.
fn resting_radius(entry: &mut ObjectEntry) -> Result<f32, String> {
    let turn = entry.placement().matrix3;
    let bounds = Aabb::around(entry.drawn_vertices().map(|vertex| turn * vertex));
    if bounds == Aabb::EMPTY {
        return Err("it has no mesh to change".into());
    }
    if -bounds.min.y >= SMALLEST_RADIUS {
        return Ok(-bounds.min.y);
    }
    let radius = (bounds.size().y / 2.0).max(SMALLEST_RADIUS);
    let middle = bounds.centre().with_y(bounds.min.y + radius);
    let shift: Vec3 = turn.inverse() * middle;
    if entry.animation.is_some() || !shift.is_finite() {
        return Err("its origin would have to move, which its OBAN or its scale of 0 does not allow; give a radius".into());
    }
    for mesh in entry.meshes.iter_mut().map(Arc::make_mut) {
        let points = &mut mesh.data.points;
        let all = points.points.iter_mut().chain([
            &mut points.bounds.min,
            &mut points.bounds.max,
            &mut points.centre,
        ]);
        all.for_each(|Vector(point)| *point -= shift);
        mesh.is_foreign = true;
    }
    entry.particles.iter_mut().for_each(|particle| particle.transform.0.translation -= shift);
    entry.position += middle;
    entry.transform = entry.placement();
    Ok(radius)
}
