//! How objects sit: a shadow on the floor, and the gaps to it and to a wall, with their figures.

use glam::{Affine3, Vec3};

use super::Sketch;
use crate::{
    collide::{Plane, QuadFlags},
    game::{
        Game,
        camera::Moment,
        describe::tenths,
        forecast::{FLOOR_TOLERANCE, SIDES, WALL_TOLERANCE},
    },
    level::objects::ObjectEntry,
    render::{canvas::Colour, lens::Lens, scene::pose},
    sim::heading,
};

pub const GAP: Colour = Colour::YELLOW;
pub const OVERLAP: Colour = Colour::rgb(255, 120, 110);
/// Further objects than this many units are too small to read.
const RANGE: f32 = 200.0;
const SHADOW_CORNERS: usize = 16;
/// An outline is taken from no more vertices than this.
const MOST_VERTICES: usize = 1024;
/// A wall that is this many units from a sphere counts as touched.
const TOUCHING: f32 = 1.0;

pub fn sketch(game: &Game, lens: &Lens, moment: Moment, sketch: &mut Sketch) {
    let (objects, eye) = (&game.world().objects, lens.camera.eye);
    let is_wanted = |index: usize| match game.view().show.gaps {
        true if objects[index].body.position.distance(eye) < RANGE => true,
        _ => sketch.chosen.contains(&index),
    };
    for index in Vec::from_iter((0..objects.len()).filter(|&index| is_wanted(index))) {
        let (entry, object) = (&game.level().objects[index], &objects[index]);
        if !entry.is_object() || !object.is_visible() {
            continue;
        }
        let matrix = pose(object, moment);
        if let Some(floor) = game.level().floor_under(entry, &matrix) {
            let floor = game.level().quads()[floor].plane.facing(Vec3::Y);
            let outline = shadow(entry, &matrix, &floor, sketch);
            // At the edge that is nearest the camera, where the mesh does not hide it.
            let nearest =
                outline.into_iter().min_by(|a, b| a.distance(eye).total_cmp(&b.distance(eye)));
            let gap = entry.clearance(&matrix, &floor).filter(|gap| gap.abs() > FLOOR_TOLERANCE);
            if let Some((foot, gap)) = nearest.zip(gap) {
                dimension(foot, floor.normal, gap, ["hovers", "sunk"], sketch);
            }
        }
        if object.body.moves_by_velocity {
            walls(game, entry, &matrix, object.body.radius(), sketch);
        }
    }
}

/// Returns its corners.
fn shadow(entry: &ObjectEntry, matrix: &Affine3, floor: &Plane, sketch: &mut Sketch) -> Vec<Vec3> {
    let stride = entry.drawn_vertices().count().div_ceil(MOST_VERTICES).max(1);
    let on_floor = |vertex: Vec3| {
        let at = matrix.transform_point3(vertex);
        at - Vec3::Y * (floor.distance(at) / floor.normal.y.max(0.1) - 0.06)
    };
    let points = Vec::from_iter(entry.drawn_vertices().step_by(stride).map(on_floor));
    let furthest = |turn: usize| {
        let way = heading(360.0 * (turn as f32 + 0.5) / SHADOW_CORNERS as f32);
        points.iter().copied().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)))
    };
    let mut corners = Vec::from_iter((0..SHADOW_CORNERS).filter_map(furthest));
    corners.dedup();
    for pair in corners.windows(2).skip(1) {
        sketch.tint([corners[0], pair[0], pair[1]], Colour::BLACK, 0.4);
    }
    corners
}

fn walls(game: &Game, entry: &ObjectEntry, matrix: &Affine3, radius: f32, sketch: &mut Sketch) {
    let (level, origin) = (game.level(), matrix.translation);
    for (_, side) in SIDES {
        let end = origin + side * (radius + TOUCHING);
        let Some(hit) = game.world().cast(level, origin, end, QuadFlags::OBJECT_MASK) else {
            continue;
        };
        let wall = level.quads()[hit.quad].plane.facing(-side);
        if let Some(gap) = entry.clearance(matrix, &wall).filter(|gap| gap.abs() > WALL_TOLERANCE) {
            let height = matrix.transform_point3(entry.mesh_bounds().centre()).y;
            dimension(hit.point.with_y(height), wall.normal, gap, ["short by", "in by"], sketch);
        }
    }
}

/// A line from a surface to the mesh, with a tick at each end.
fn dimension(from: Vec3, normal: Vec3, gap: f32, words: [&str; 2], sketch: &mut Sketch) {
    let (word, colour) = if gap > 0.0 { (words[0], GAP) } else { (words[1], OVERLAP) };
    let to = from + normal * gap;
    sketch.line(from, to, colour);
    let (u, v) = normal.any_orthonormal_pair();
    for end in [from, to] {
        for across in [u, v] {
            sketch.line(end - across * 0.6, end + across * 0.6, colour);
        }
    }
    let middle = from + normal * (gap / 2.0).max(0.2);
    sketch.caption(middle, format!("{word} {}", tenths(gap.abs())), colour);
}
