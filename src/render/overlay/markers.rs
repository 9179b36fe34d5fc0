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

pub fn sketch(game: &Game, lens: &Lens, sketch: &mut Sketch) {
    let (show, level) = (&game.view().show, game.level());
    let mut post = |at: Vec3, facing: f32, text: String, colour| {
        let top = at + Vec3::Y * 10.0;
        sketch.mark(at, top, colour);
        sketch.patch(
            [
                top,
                top + heading(facing) * 5.0 - Vec3::Y * 1.5,
                top - Vec3::Y * 3.0,
                top - Vec3::Y * 3.0,
            ],
            colour,
            0.8,
        );
        sketch.mark(at, at + heading(facing) * 6.0, colour);
        sketch.label(top + Vec3::Y, text, colour);
    };
    for flag in level.flags.iter().filter(|_| show.flags) {
        post(
            flag.position,
            flag.facing,
            format!("{} {}", flag.id, flag.note).trim_end().to_owned(),
            Colour::YELLOW,
        );
    }
    for spawn in level.spawns.iter().filter(|_| show.starts) {
        post(spawn.position, spawn.facing, spawn.name.clone(), Colour::MAGENTA);
    }
    for volume in level.volumes.iter().filter(|_| show.volumes) {
        let solid = Obb::new(&volume.bounds, &volume.placement);
        let occupied = game
            .world()
            .present_characters()
            .any(|(_, character)| game.world().is_inside(volume, character));
        let colour = if occupied { Colour::GREEN } else { Colour::MAGENTA };
        solid.faces().into_iter().for_each(|(_, corners)| sketch.patch(corners, colour, 0.1));
        sketch.label(solid.centre, format!("{} ({})", volume.name, volume.id), colour);
    }
    for (index, door) in level.doors.iter().enumerate() {
        let (foot, radius) =
            (door.placement.translation + Vec3::Y * 0.1, door.radius_squared.max(0.0).sqrt());
        let colour = if game.world().doors[index].locked { Colour::RED } else { Colour::GREEN };
        if show.door_ranges {
            sketch.circle(foot, [Vec3::X * radius, Vec3::Z * radius], colour);
        }
        if show.door_states {
            sketch.label(foot + Vec3::Y * 20.0, game.door_summary(index), colour);
        }
    }
    if show.axes {
        let origin = game.world().player().body.position;
        for (axis, (name, colour)) in Vec3::AXES.into_iter().zip([
            ("x", Colour::RED),
            ("y", Colour::GREEN),
            ("z", Colour::BLUE),
        ]) {
            sketch.line(origin, origin + axis * 20.0, colour);
            sketch.label(origin + axis * 20.0, name, colour);
        }
    }
    if let Some(animation) = &game.looks().traced_animation {
        sketch.path(animation.record().keys.iter().map(|key| key.position.0), Colour::ORANGE);
    }
    if let Some(quad) = usize::try_from(game.view().highlighted_quad)
        .ok()
        .and_then(|index| level.quads().all().get(index))
    {
        sketch.patch(quad.corners, Colour::YELLOW, 0.5);
        sketch.outline(quad.corners, Colour::YELLOW);
    }
    if show.ghosts || show.stairs || show.invisible || !game.view().filled {
        quads(game, lens, sketch);
    }
}

/// Every quad is looked at, since portals are not in the index.
fn quads(game: &Game, lens: &Lens, sketch: &mut Sketch) {
    let (show, environment) = (&game.view().show, &game.level().environment);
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
        let colour = match (stops(QuadFlags::CHARACTER_MASK), stops(QuadFlags::OBJECT_MASK)) {
            _ if show.stairs && has(stairs) => Colour::GREEN,
            _ if show.ghosts && has(QuadFlags::PORTALS) => Colour::CYAN,
            (true, true) if show.invisible && has(QuadFlags::UNDRAWN) => Colour::MAGENTA,
            (true, false) | (false, true) if show.invisible && has(QuadFlags::UNDRAWN) => {
                Colour::ORANGE
            }
            _ => {
                if !game.view().filled && !has(QuadFlags::UNDRAWN) {
                    quad.edges()
                        .into_iter()
                        .for_each(|(from, to)| sketch.mark(from, to, Colour::WHITE));
                }
                continue;
            }
        };
        sketch.patch(quad.corners, colour, 0.25);
    }
}
