//! Lasers' beams, which are always drawn, and the overlays for consoles, lasers, turrets and glass.

use glam::Vec3;

use super::Sketch;
use crate::{
    collide::Aabb,
    game::Game,
    render::{canvas::Colour, lens::Lens},
    sim::{
        console::{ConsoleState, NEAR_ENOUGH, REACH_ASIDE, REACH_BACK},
        laser::Beam,
    },
};

/// Glass farther than this many units is left out.
const GLASS_RANGE: f32 = 400.0;
/// A beam is a ribbon this many units wide, as a line alone is hard to see.
const BEAM_WIDTH: f32 = 0.25;

pub fn sketch(game: &Game, lens: &Lens, sketch: &mut Sketch) {
    let (show, level) = (&game.view().show, game.level());
    for index in (0..level.consoles.len()).filter(|_| show.consoles) {
        console(game, index, sketch);
    }
    for index in 0..level.lasers.len() {
        laser(game, lens, index, sketch);
    }
    for (index, turret) in level.turrets.iter().enumerate().filter(|_| show.turrets) {
        sketch.star(turret.position, 2.0, Colour::ORANGE);
        sketch.label(turret.position, game.describer().turret_summary(index), Colour::ORANGE);
    }
    if show.glass {
        glass(game, lens, sketch);
    }
}

/// CO-3's reach on the floor, the marker above it, and CO-4's circle.
fn console(game: &Game, index: usize, sketch: &mut Sketch) {
    let console = &game.level().consoles[index];
    let colour = match game.world().consoles[index] {
        ConsoleState { used: true, .. } => Colour::CYAN,
        ConsoleState { active: true, .. } => Colour::GREEN,
        ConsoleState { active: false, .. } => Colour::GREY,
    };
    let (stand, aside) =
        (console.stand() + Vec3::Y * 0.1, Vec3::Y.cross(console.ahead) * REACH_ASIDE);
    let [near, far] = REACH_BACK.map(|back| stand - console.ahead * back);
    sketch.patch([near - aside, near + aside, far + aside, far - aside], colour, 0.2);
    sketch.circle(stand, [Vec3::X * NEAR_ENOUGH, Vec3::Z * NEAR_ENOUGH], colour);
    sketch.path([stand, console.marker, console.marker + console.ahead * 3.0], colour);
    sketch.label(console.marker + Vec3::Y * 2.0, game.describer().console_summary(index), colour);
}

fn laser(game: &Game, lens: &Lens, index: usize, sketch: &mut Sketch) {
    let (show, level, world) = (&game.view().show, game.level(), game.world());
    let (laser, state) = (&level.lasers[index], &world.lasers[index]);
    let [red, green, blue] = laser.colour;
    let is_shining = state.is_shining(laser);
    let colour = if is_shining { Colour::rgb(red, green, blue) } else { Colour::GREY };
    for Beam { start, span } in world.beams(level, index).take_while(|_| is_shining || show.lasers)
    {
        let (end, eye) = (start + span, lens.camera.eye);
        let across = span.cross(eye - start).normalize_or_zero() * BEAM_WIDTH / 2.0;
        sketch.patch([start - across, start + across, end + across, end - across], colour, 0.8);
        sketch.star(start, 0.5, colour);
        if show.beam_ends {
            sketch.star(end, 1.5, Colour::WHITE);
        }
    }
    if show.lasers {
        let colour = if state.set_off { Colour::YELLOW } else { Colour::ORANGE };
        if let Some(rail) = &laser.rail {
            let frames = rail.path.record().keys.iter().map(|key| key.frame as i32);
            sketch.path(frames.map(|frame| rail.ray(&laser.placement, frame).0), colour);
        }
        sketch.label(
            laser.placement.translation + Vec3::Y,
            game.describer().laser_summary(index),
            colour,
        );
    }
}

fn glass(game: &Game, lens: &Lens, sketch: &mut Sketch) {
    let (level, world) = (game.level(), game.world());
    level.quads().near(&Aabb::at(lens.camera.eye).grown(GLASS_RANGE), |index, quad| {
        if world.is_broken(index) {
            sketch.outline(quad.corners, Colour::RED);
        } else if world.is_breakable(level, index) {
            sketch.patch(quad.corners, Colour::CYAN, 0.3);
        }
    });
}
