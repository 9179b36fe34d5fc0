//! How an object will sit against a floor and a wall, wherever it is.

use std::sync::Arc;

use glam::{Affine3, Vec3};

use crate::{
    collide::{Plane, Quad, QuadFlags},
    format::object::ObjectFlags,
    level::{
        Level,
        environment::Environment,
        objects::{ObjectEntry, PhysicsType},
    },
    sim::{BodyId, Event, Input, World, fixes::Fixes, tuning::Tuning},
};

/// How far the nearest vertex is in front of a plane that the object's origin is in front of.
pub fn clearance(entry: &ObjectEntry, matrix: &Affine3, plane: &Plane) -> Option<f32> {
    let side = if plane.distance(matrix.translation) < -0.01 { -1.0 } else { 1.0 };
    entry
        .drawn_vertices()
        .map(|vertex| plane.distance(matrix.transform_point3(vertex)) * side)
        .reduce(f32::min)
}

/// The gap under it at rest on a flat floor; negative if it sinks.
pub fn hover(entry: &ObjectEntry, fixes: Fixes) -> f32 {
    gap_toward(entry, fixes, Vec3::NEG_Y)
}

/// The widest gap left by pushing it at a wall along each of its own horizontal axes.
pub fn wall_gap(entry: &ObjectEntry, fixes: Fixes) -> f32 {
    let axes = entry.placement().matrix3;
    let level_axes = [axes.x_axis, axes.y_axis, axes.z_axis]
        .into_iter()
        .filter(|axis| axis.y.abs() < 0.7 * axis.length());
    let directions = level_axes
        .filter_map(|axis| axis.with_y(0.0).try_normalize())
        .flat_map(|axis| [axis, -axis]);
    directions.map(|direction| gap_toward(entry, fixes, direction)).reduce(f32::max).unwrap_or(0.0)
}

/// Simulates nudging it, alone and weightless, at a plane until it goes no further.
fn gap_toward(entry: &ObjectEntry, fixes: Fixes, direction: Vec3) -> f32 {
    let reach = entry.radius().max(
        entry.mesh_bounds().grown(1.0).corners().into_iter().map(Vec3::length).fold(0.0, f32::max)
            * entry.scale.abs().max(1.0),
    );
    let (middle, (u, v)) =
        (entry.position + direction * (reach + 1.0), (-direction).any_orthonormal_pair());
    let wall = Quad::from_corners(
        [-u - v, u - v, u + v, v - u].map(|corner| middle + corner * 2.0 * reach),
        QuadFlags::TwoSided,
    );
    let plane = wall.plane;
    let loose = ObjectEntry {
        physics_type: PhysicsType::Newton,
        flags: ObjectFlags::InUse | ObjectFlags::NoGravity,
        animation: None,
        door: 0,
        ..entry.clone()
    };
    let level = Level {
        environment: Arc::new(Environment::from_quads(vec![wall])),
        objects: vec![loose],
        ..Level::default()
    };
    let mut world =
        World::new(&level, Tuning { world_has_edge: false, ..Tuning::default() }, fixes, |_| true);
    world.characters[0].no_collision = true;
    // A refused move is not shortened (BO-2), so each refusal halves the nudge.
    let mut nudge = world.objects[0].body.radius();
    while nudge > 0.002 && world.tick < 2000 {
        world.body_mut(BodyId::Object(0)).velocity = direction * nudge;
        world.step(&level, Input::default());
        if world.events.drain(..).any(|event| matches!(event, Event::Hit { .. })) {
            nudge /= 2.0;
        }
    }
    clearance(entry, &world.objects[0].matrix, &plane).unwrap_or(0.0)
}
