//! Overlays for what moves: sphere trees, object shapes, contacts and particles.

use glam::Vec3;

use super::Sketch;
use crate::{
    collide::{Obb, Sphere},
    game::{
        Game,
        camera::Moment,
        describe::number,
        events::{Collision, Mover},
    },
    render::{canvas::Colour, lens::Lens},
    sim::{
        Body, BodyId, Party, Slot,
        character::{Character, Footing, floor::PROBE_HALF_SIDE},
    },
};

/// Shapes farther than this many units are too small to read.
const RANGE: f32 = 450.0;
pub const PART: Colour = Colour::rgb(255, 190, 150);

pub fn sketch(game: &Game, lens: &Lens, moment: Moment, sketch: &mut Sketch) {
    let show = &game.view().show;
    let eye = lens.camera.eye;
    characters(game, eye, moment, sketch);
    if show.object_shapes {
        objects(game, eye, moment, sketch);
        items(game, eye, moment, sketch);
    }
    if show.particle_shapes > 0 {
        particles(game, eye, moment, sketch);
    }
    contacts(game, sketch);
}

/// From where a body is to where it is drawn, between two ticks.
fn lag_of(body: &Body, moment: Moment) -> Vec3 {
    moment.between(body.previous_position, body.position) - body.position
}

fn is_near(body: &Body, eye: Vec3) -> bool {
    body.position.distance(eye) < RANGE + body.radius()
}

fn characters(game: &Game, eye: Vec3, moment: Moment, sketch: &mut Sketch) {
    let show = &game.view().show;
    let world = game.world();
    for (index, character) in world.present_characters() {
        let body = &character.body;
        if !is_near(body, eye) {
            continue;
        }
        let lag = lag_of(body, moment);
        let feet = body.position + lag;
        let chest = body.centre() + lag;
        if show.sphere_trees && character.is_active() {
            sphere_tree(game, character, lag, eye, sketch);
        }
        if let Some(actor) = character.actor().filter(|_| show.sphere_trees || show.part_spheres) {
            for &part in &actor.pose.spheres {
                sketch.outline_of(Sphere { centre: part.centre + feet, ..part }, eye, PART);
            }
        }
        if show.facing {
            sketch.line(chest, chest + character.forward() * 14.0, Colour::YELLOW);
        }
        if show.aim {
            sketch.line(chest, chest + character.aim() * 60.0, Colour::RED);
        }
        if show.names && index != world.focus {
            sketch.label(feet + Vec3::Y * 20.0, &*character.name, Colour::WHITE);
        }
    }
}

pub fn colour_of_body(body: &Body) -> Colour {
    match body {
        Body { slot: Slot::Refused, .. } => Colour::RED,
        Body { collides: false, .. } => Colour::GREY,
        Body { moves_by_velocity: true, .. } => Colour::GREEN,
        _ => Colour::CYAN,
    }
}

fn objects(game: &Game, eye: Vec3, moment: Moment, sketch: &mut Sketch) {
    for (object, entry) in game.world().objects.iter().zip(&game.level().objects) {
        let body = &object.body;
        if !object.created || !is_near(body, eye) {
            continue;
        }
        let lag = lag_of(body, moment);
        let colour = colour_of_body(body);
        let centre = body.position + lag;
        sketch.sphere(Sphere { centre, radius: body.radius() }, eye, colour);
        sketch.star(centre, 0.7, colour);
        if object.has_box {
            let solid = object.collision_box();
            sketch.cuboid(&Obb { centre: solid.centre + lag, ..solid }, Colour::ORANGE);
        }
        let name = entry.script_id.map_or_else(|| entry.name.clone(), |id| id.to_string());
        let top = object.mesh_box().bounds().max.y + lag.y;
        let text = format!("{name} r={}", number(body.radius()));
        sketch.label(centre.with_y(top + 1.0), text, colour);
    }
}

fn items(game: &Game, eye: Vec3, moment: Moment, sketch: &mut Sketch) {
    for (_, item) in game.world().loose_items() {
        let body = &item.body;
        if body.slot == Slot::Held && is_near(body, eye) {
            let tree = body.tree().translated(lag_of(body, moment));
            sketch.sphere(tree.root, eye, Colour::YELLOW);
        }
    }
}

fn particles(game: &Game, eye: Vec3, moment: Moment, sketch: &mut Sketch) {
    for particle in game.world().particles.iter() {
        let centre = moment.between(particle.previous_position, particle.position);
        let radius = game.level().classes.particles[particle.class].radius;
        sketch.line(centre, centre + particle.velocity * 0.1, Colour::ORANGE);
        sketch.star(centre, 1.0, Colour::YELLOW);
        if radius > 0.0 {
            sketch.sphere(Sphere { centre, radius }, eye, Colour::ORANGE);
        }
    }
}

fn sphere_tree(game: &Game, character: &Character, lag: Vec3, eye: Vec3, sketch: &mut Sketch) {
    let tree = character.body.tree().translated(lag);
    sketch.sphere(tree.root, eye, Colour::BLUE);
    for (middle, leaves) in tree.branches() {
        sketch.sphere(middle, eye, Colour::CYAN);
        for leaf in leaves {
            sketch.sphere(leaf, eye, Colour::GREEN);
        }
    }
    let feet = character.body.position + lag + Vec3::Y * 0.05;
    let square = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)]
        .map(|(x, z)| feet + Vec3::new(x, 0.0, z) * PROBE_HALF_SIDE);
    let held = matches!(character.footing, Footing::Ground(_));
    sketch.patch(square, if held { Colour::YELLOW } else { Colour::RED }, 0.7);
    if let Footing::Ground(Some(Party::Quad(quad))) = character.footing {
        sketch.patch(game.level().quads()[quad].corners, Colour::YELLOW, 0.1);
    }
}

fn contacts(game: &Game, sketch: &mut Sketch) {
    let show = &game.view().show;
    let mut lit = std::collections::BTreeSet::new();
    for Collision { mover, other, touch } in game.events().iter().filter_map(Collision::of) {
        let wanted = match mover {
            Mover::Particle { .. } => show.particle_hits || show.particle_shapes > 0,
            Mover::Body(body) => {
                show.collisions || (show.character_contacts && matches!(body, BodyId::Character(_)))
            }
        };
        if !wanted {
            continue;
        }
        sketch.star(touch.point, 0.6, Colour::WHITE);
        sketch.line(touch.point, touch.point + touch.normal * 5.0, Colour::RED);
        let Party::Quad(quad) = other else { continue };
        if lit.insert(quad) {
            sketch.patch(game.level().quads()[quad].corners, Colour::RED, 0.25);
        }
    }
}
