//! Debug drawing, reduced to coloured lines, tinted quads and labels.

mod bodies;
mod markers;
mod props;
mod routes;

use glam::Vec3;

use super::{
    canvas::{Canvas, Colour, LINE_HEIGHT, text_width},
    face::Face,
    lens::Lens,
    scene::Stroke,
};
use crate::{
    collide::{Obb, Sphere},
    game::{Game, camera::Moment},
};

/// How strongly a line that shows through walls is drawn there, out of 256.
const X_RAY: u32 = 90;

#[derive(Default)]
pub struct Sketch {
    lines: Vec<([Vec3; 2], Colour, u32)>,
    pub(super) patches: Vec<Face>,
    labels: Vec<(Vec3, String, Colour)>,
}

pub(super) fn sketch(game: &Game, lens: &Lens, moment: Moment, sketch: &mut Sketch) {
    bodies::sketch(game, lens, moment, sketch);
    markers::sketch(game, lens, sketch);
    props::sketch(game, sketch);
    routes::sketch(game, lens, sketch);
}

impl Sketch {
    /// It shows faintly through whatever is in front.
    pub fn line(&mut self, from: Vec3, to: Vec3, colour: Colour) {
        self.lines.push(([from, to], colour, X_RAY));
    }

    /// Walls hide it.
    pub fn mark(&mut self, from: Vec3, to: Vec3, colour: Colour) {
        self.lines.push(([from, to], colour, 0));
    }

    pub fn path(&mut self, points: impl IntoIterator<Item = Vec3>, colour: Colour) {
        points.into_iter().reduce(|from, to| {
            self.line(from, to, colour);
            to
        });
    }

    pub fn outline(&mut self, corners: [Vec3; 4], colour: Colour) {
        self.path(corners.into_iter().chain([corners[0]]), colour);
    }

    /// A tinted quad with a bright edge.
    pub fn patch(&mut self, corners: [Vec3; 4], colour: Colour, opacity: f32) {
        let [a, b, c, d] = corners;
        let halves = [[a, b, c, c], [a, c, d, d]];
        self.patches.extend(halves.map(|half| Face {
            two_sided: true,
            opacity,
            ..Face::plain(half, colour.vector())
        }));
        [(a, b), (b, c), (c, d), (d, a)]
            .into_iter()
            .for_each(|(from, to)| self.mark(from, to, colour));
    }

    pub fn circle(&mut self, centre: Vec3, [u, v]: [Vec3; 2], colour: Colour) {
        const SEGMENTS: u32 = 32;
        let point = |step: u32| {
            let (sin, cos) = libm::sincosf(std::f32::consts::TAU * step as f32 / SEGMENTS as f32);
            centre + u * cos + v * sin
        };
        self.path((0..=SEGMENTS).map(point), colour);
    }

    /// Its equator, and its outline as seen from `eye`.
    pub fn sphere(&mut self, Sphere { centre, radius }: Sphere, eye: Vec3, colour: Colour) {
        self.circle(centre, [Vec3::X * radius, Vec3::Z * radius], colour);
        let toward = eye - centre;
        let closeness = radius * radius / toward.length_squared();
        if closeness < 1.0 {
            let (u, v) = toward.normalize().any_orthonormal_pair();
            self.circle(
                centre + toward * closeness,
                [u, v].map(|axis| axis * radius * (1.0 - closeness).sqrt()),
                colour,
            );
        }
    }

    pub fn cuboid(&mut self, solid: &Obb, colour: Colour) {
        let corners = solid.corners();
        for (corner, bit) in (0..8)
            .flat_map(|corner| [1, 2, 4].map(|bit| (corner, bit)))
            .filter(|(corner, bit)| corner & bit == 0)
        {
            self.line(corners[corner], corners[corner | bit], colour);
        }
    }

    pub fn star(&mut self, at: Vec3, size: f32, colour: Colour) {
        Vec3::AXES
            .into_iter()
            .for_each(|axis| self.line(at - axis * size, at + axis * size, colour));
    }

    pub fn label(&mut self, at: Vec3, text: impl Into<String>, colour: Colour) {
        self.labels.push((at, text.into(), colour));
    }

    /// The lines, cut to the view and projected.
    pub(super) fn strokes(&self, lens: &Lens) -> Vec<Stroke> {
        let stroke = |&(ends, colour, hidden_opacity): &([Vec3; 2], Colour, u32)| {
            let [from, to] = ends.map(|end| lens.to_screen.transform_point3(end));
            let (mut enter, mut leave) = (0.0_f32, 1.0_f32);
            for (start, end) in lens.margins(from).into_iter().zip(lens.margins(to)) {
                match (start >= 0.0, end >= 0.0) {
                    (false, false) => return None,
                    (false, true) => enter = enter.max(start / (start - end)),
                    (true, false) => leave = leave.min(start / (start - end)),
                    (true, true) => {}
                }
            }
            let [a, b] = [enter, leave]
                .map(|share| from.lerp(to, share))
                .map(|point| point.with_z(1.0) / point.z);
            // Rounding can throw the end of an enormous line far off the screen.
            let sane = a.abs().max(b.abs()).max_element() < 1e5 && (a + b).is_finite();
            (enter < leave && sane).then_some(Stroke {
                ends: if a.y <= b.y { [a, b] } else { [b, a] },
                colour,
                hidden_opacity,
            })
        };
        self.lines.iter().filter_map(stroke).collect()
    }
}

/// Nearest first; one that is behind a wall, or would cover another, is left out.
pub(super) fn draw_labels(canvas: &mut Canvas, game: &Game, lens: &Lens, sketch: &Sketch) {
    let (eye, range) = (lens.camera.eye, game.view().label_distance);
    let readable =
        |at: Vec3| at.distance(eye) <= range && game.world().has_clear_view(game.level(), eye, at);
    let mut labels: Vec<_> = sketch
        .labels
        .iter()
        .filter(|(at, ..)| readable(*at))
        .filter_map(|(at, text, colour)| Some((lens.project(*at)?, text, *colour)))
        .collect();
    labels.retain(|&((pixel, _), ..)| pixel.abs().max_element() < 1e4);
    labels.sort_by(|a, b| a.0.1.total_cmp(&b.0.1));
    let mut taken: Vec<[i32; 3]> = Vec::new();
    for ((pixel, _), text, colour) in labels {
        let (x, y, half) = (pixel.x as i32, pixel.y as i32 - LINE_HEIGHT, text_width(text) / 2 + 3);
        if !taken.iter().any(|&[other_x, other_y, other]| {
            (x - other_x).abs() < half + other && (y - other_y).abs() < LINE_HEIGHT
        }) {
            taken.push([x, y, half]);
            canvas.tag([x - half + 3, y], text, colour);
        }
    }
}
