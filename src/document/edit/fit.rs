//! Making the game's own faulty rule (OB-4) give a chosen radius, and an object rest on the floor.
//!
//! The rule takes the size of the last coordinate that passes its test. So vertices are added at
//! the end. They are in no triangle and the stored box is kept, so the mesh looks as before.

use std::sync::Arc;

use glam::Vec3;

use crate::{
    collide::{Aabb, Sphere},
    format::primitive::Vector,
    level::{
        Level,
        objects::{ObjectEntry, RadiusRule, SMALLEST_RADIUS},
    },
};

/// Near the origin the radius can only be walked down in small steps, a vertex each.
const MOST_ADDED: usize = 256;
/// In units. An origin is not moved by less.
const SMALLEST_SHIFT: f32 = 0.001;
/// Clearing one step or slope can bring a sphere to the next.
const MOST_LIFTS: usize = 16;
/// An object whose sphere starts up to this many units above a floor was meant to stand on it.
const NEAR_THE_FLOOR: f32 = 1.01;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fit {
    /// Only the radius changes.
    Radius(f32),
    /// The origin moves too, so that the mesh rests on a floor. The usual radius is half its height.
    Resting(Option<f32>),
}

pub fn fit(
    level: &Level,
    entry: &ObjectEntry,
    fit: Fit,
    rule: RadiusRule,
) -> Result<ObjectEntry, String> {
    if entry.meshes.is_empty() {
        return Err("it has no mesh to change".into());
    }
    let mut fitted = entry.clone();
    let radius = match fit {
        Fit::Radius(radius) => radius,
        Fit::Resting(radius) => {
            let least = SMALLEST_RADIUS * rule.factor(entry);
            let radius = move_origin(&mut fitted, radius, least)?;
            let in_play = if rule.from_mesh { fitted.radius(rule) } else { radius };
            set_down(level, &mut fitted, in_play, entry, rule);
            radius
        }
    };
    force_radius(&mut fitted, radius / rule.factor(entry))?;
    Ok(fitted)
}

/// OB-4 gives another radius in another place, so one that was chosen is chosen again, if the rule
/// can give it there.
pub fn keep_radius(before: &ObjectEntry, moved: ObjectEntry) -> ObjectEntry {
    let lost = before.chosen_radius().filter(|&chosen| moved.radius(RadiusRule::ONI) != chosen);
    let Some(chosen) = lost else { return moved };
    let mut refitted = moved.clone();
    if force_radius(&mut refitted, chosen).is_ok() { refitted } else { moved }
}

fn force_radius(entry: &mut ObjectEntry, radius: f32) -> Result<(), String> {
    // Dividing by a scale can leave the least radius a last bit short.
    if !radius.is_finite() || radius < SMALLEST_RADIUS - f32::EPSILON {
        return Err(format!("the game's rule never gives a radius under {SMALLEST_RADIUS}"));
    }
    let (radius, last) = (radius.max(SMALLEST_RADIUS), entry.meshes.len() - 1);
    // A copy, since other entries may share the mesh.
    let mut mesh = (*entry.meshes[last]).clone();
    mesh.is_foreign = true;
    mesh.data.drop_unused_tail();
    entry.meshes[last] = Arc::new(mesh);

    // On the far side of the origin from the object, a vertex passes the test most easily.
    let away = -entry.position.signum();
    let stride = entry.position.abs().max_element() * 0.99;
    for _ in 0..MOST_ADDED {
        let step = radius.max(entry.radius(RadiusRule::ONI) - stride);
        Arc::make_mut(&mut entry.meshes[last]).data.add_unused(away * step);
        if entry.radius(RadiusRule::ONI) == radius {
            return Ok(());
        }
    }
    Err(format!(
        "this near the world's origin the game's rule cannot give less than the mesh's largest coordinate, {}; move the object away from the origin, or ask for more",
        entry.largest_coordinate()
    ))
}

/// Puts the origin a radius above the middle of the mesh's base, and moves the entry by as much, so
/// that nothing seems to move. Returns that radius.
fn move_origin(entry: &mut ObjectEntry, wanted: Option<f32>, least: f32) -> Result<f32, String> {
    const FIXED_ORIGIN: &str = "its origin would have to move, which its OBAN or its scale of 0 does not allow; give only a radius";
    let turn = entry.placement().matrix3;
    let bounds = Aabb::around(entry.drawn_vertices().map(|vertex| turn * vertex));
    if bounds == Aabb::EMPTY {
        return Err("it has no mesh to change".into());
    }
    if entry.animation.is_some() {
        let depth = Some(-bounds.min.y).filter(|&depth| wanted.is_none() && depth >= least);
        return depth.ok_or_else(|| FIXED_ORIGIN.into());
    }
    let radius = wanted.unwrap_or((bounds.size().y / 2.0).max(least));
    let origin = bounds.centre().with_y(bounds.min.y + radius);
    let shift: Vec3 = turn.inverse() * origin;
    if !shift.is_finite() {
        return Err(FIXED_ORIGIN.into());
    }
    if origin.length() < SMALLEST_SHIFT {
        return Ok(radius);
    }
    for mesh in entry.meshes.iter_mut().map(Arc::make_mut) {
        let points = &mut mesh.data.points;
        let others = [&mut points.bounds.min, &mut points.bounds.max, &mut points.centre];
        points.points.iter_mut().chain(others).for_each(|Vector(point)| *point -= shift);
        mesh.is_foreign = true;
    }
    entry.particles.iter_mut().for_each(|particle| particle.transform.0.translation -= shift);
    entry.position += origin;
    entry.transform = entry.placement();
    Ok(radius)
}

/// Nothing pushes a sphere out of a floor (OB-8), so one that starts in it is lifted. One that was
/// placed just above it, to allow for its old sphere, is lowered. Any other is left to fall.
fn set_down(
    level: &Level,
    entry: &mut ObjectEntry,
    radius: f32,
    before: &ObjectEntry,
    rule: RadiusRule,
) {
    let floor = level.floor_under(entry, &entry.placement()).filter(|_| entry.falls());
    let Some(floor) = floor.map(|quad| level.quads()[quad].plane.facing(Vec3::Y)) else { return };
    let allowed_for = before.radius(rule).max(before.largest_coordinate()) + NEAR_THE_FLOOR;
    let gap = floor.distance(entry.position) - radius;
    if gap < 0.0 || floor.distance(before.position) <= allowed_for {
        entry.position.y -= gap / floor.normal.y;
        for _ in 0..MOST_LIFTS {
            entry.position.y += level.lift_off_floors(Sphere { centre: entry.position, radius });
        }
        entry.transform = entry.placement();
    }
}
