//! Overlays for what the level holds but does not draw: flags, portals, barriers and volumes.

use glam::Vec3;

use super::Sketch;
use crate::{
    collide::{Aabb, Obb, QuadFlags},
    game::Game,
    render::{canvas::Colour, lens::Lens},
    sim::heading,
};

/// Quads farther than this many units are left out of an overlay.
const QUAD_RANGE: f32 = 400.0;
/// The opacity of the colour over a quad.
const QUAD_TINT: f32 = 0.25;

pub fn sketch(game: &Game, lens: &Lens, sketch: &mut Sketch) {
    let show = &game.view().show;
    let level = game.level();
    if show.flags {
        for flag in &level.flags {
            let text = format!("{} {}", flag.id, flag.note);
            pennant(flag.position, flag.facing, text.trim_end(), Colour::YELLOW, sketch);
        }
    }
    if show.starts {
        for spawn in &level.spawns {
            pennant(spawn.position, spawn.facing, &spawn.name, Colour::MAGENTA, sketch);
        }
    }
    if show.volumes {
        volumes(game, sketch);
    }
    doors(game, sketch);
    if show.axes {
        axes(game.world().player().body.position, sketch);
    }
    if let Some(animation) = &game.looks().traced_animation {
        sketch.path(animation.record().keys.iter().map(|key| key.position.0), Colour::ORANGE);
    }
    if let Ok(index) = usize::try_from(game.view().highlighted_quad)
        && let Some(quad) = level.quads().all().get(index)
    {
        sketch.patch(quad.corners, Colour::YELLOW, 0.5);
        sketch.outline(quad.corners, Colour::YELLOW);
    }
    if show.ghosts || show.stairs || show.invisible || !game.view().filled {
        quads(game, lens, sketch);
    }
}

/// A pole, with its flag and a line on the ground pointing the way that it faces.
fn pennant(foot: Vec3, facing: f32, text: &str, colour: Colour, sketch: &mut Sketch) {
    let top = foot + Vec3::Y * 10.0;
    let tip = top + heading(facing) * 5.0 - Vec3::Y * 1.5;
    let hem = top - Vec3::Y * 3.0;
    sketch.mark(foot, top, colour);
    sketch.patch([top, tip, hem, hem], colour, 0.8);
    sketch.mark(foot, foot + heading(facing) * 6.0, colour);
    sketch.label(top + Vec3::Y, text, colour);
}

fn volumes(game: &Game, sketch: &mut Sketch) {
    let world = game.world();
    for volume in &game.level().volumes {
        let solid = Obb::new(&volume.bounds, &volume.placement);
        let occupied =
            world.present_characters().any(|(_, character)| world.is_inside(volume, character));
        let colour = if occupied { Colour::GREEN } else { Colour::MAGENTA };
        for (_, corners) in solid.faces() {
            sketch.patch(corners, colour, 0.1);
        }
        sketch.label(solid.centre, format!("{} ({})", volume.name, volume.id), colour);
    }
}

fn doors(game: &Game, sketch: &mut Sketch) {
    let show = &game.view().show;
    for (index, door) in game.level().doors.iter().enumerate() {
        let foot = door.placement.translation + Vec3::Y * 0.1;
        let colour = if game.world().doors[index].locked { Colour::RED } else { Colour::GREEN };
        if show.door_ranges {
            let radius = door.radius_squared.max(0.0).sqrt();
            sketch.circle(foot, [Vec3::X * radius, Vec3::Z * radius], colour);
        }
        if show.door_states {
            sketch.label(foot + Vec3::Y * 20.0, game.describer().door_summary(index), colour);
        }
    }
}

fn axes(origin: Vec3, sketch: &mut Sketch) {
    for (axis, name, colour) in
        [(Vec3::X, "x", Colour::RED), (Vec3::Y, "y", Colour::GREEN), (Vec3::Z, "z", Colour::BLUE)]
    {
        let tip = origin + axis * 20.0;
        sketch.line(origin, tip, colour);
        sketch.label(tip, name, colour);
    }
}

/// Every quad is looked at, since portals are not in the index.
fn quads(game: &Game, lens: &Lens, sketch: &mut Sketch) {
    let show = &game.view().show;
    let environment = &game.level().environment;
    let range = Aabb::at(lens.camera.eye).grown(QUAD_RANGE);
    let stairs = QuadFlags::Stairs | QuadFlags::StairsUp | QuadFlags::StairsDown;
    let of_interest =
        if game.view().filled { QuadFlags::UNDRAWN | stairs } else { QuadFlags::all() };
    for (index, quad) in (0..).zip(environment.quads.all()) {
        let has = |flags| quad.flags.intersects(flags);
        if (game.view().filled && !has(of_interest)) || !quad.bounds.overlaps(&range) {
            continue;
        }
        let stops = |mask| {
            environment.in_octree[index as usize] && game.world().is_solid(index, quad, mask)
        };
        let stops_characters = stops(QuadFlags::CHARACTER_MASK);
        let stops_objects = stops(QuadFlags::OBJECT_MASK);
        let is_barrier = has(QuadFlags::UNDRAWN) && (stops_characters || stops_objects);
        if show.stairs && has(stairs) {
            sketch.patch(quad.corners, Colour::GREEN, QUAD_TINT);
        } else if show.ghosts && has(QuadFlags::PORTALS) {
            sketch.patch(quad.corners, Colour::CYAN, QUAD_TINT);
        } else if show.invisible && is_barrier {
            let stops_all = stops_characters && stops_objects;
            let colour = if stops_all { Colour::MAGENTA } else { Colour::ORANGE };
            sketch.patch(quad.corners, colour, QUAD_TINT);
        } else if !game.view().filled && !has(QuadFlags::UNDRAWN) {
            for (from, to) in quad.edges() {
                sketch.mark(from, to, Colour::WHITE);
            }
        }
    }
}
