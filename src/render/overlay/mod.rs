//! Debug drawing, reduced to coloured lines, tinted quads and labels.

mod bodies;
mod devices;
mod gaps;
pub mod legend;
mod markers;
mod props;
mod routes;

use glam::Vec3;

#[cfg(feature = "viewer")]
pub use self::bodies::colour_of_body;
use super::{
    canvas::{Canvas, Colour, LINE_HEIGHT, text_width},
    face::Face,
    lens::Lens,
    scene::Stroke,
};
use crate::{
    collide::{Obb, Sphere},
    game::{Game, camera::Moment},
    sim::object::Object,
};

/// How strongly a line that shows through walls is drawn there, out of 256.
const X_RAY: u32 = 90;

#[derive(Default)]
pub struct Sketch {
    /// The objects that are being worked on. Their gaps are drawn, and the player does not hide them.
    pub chosen: Vec<usize>,
    lines: Vec<Line>,
    pub(super) patches: Vec<Face>,
    labels: Vec<Label>,
}

struct Line {
    ends: [Vec3; 2],
    colour: Colour,
    hidden_opacity: u32,
}

struct Label {
    at: Vec3,
    text: String,
    colour: Colour,
    /// To the right of its point, rather than above it.
    is_beside: bool,
}

pub(super) fn sketch(game: &Game, lens: &Lens, moment: Moment, sketch: &mut Sketch) {
    bodies::sketch(game, lens, moment, sketch);
    devices::sketch(game, lens, sketch);
    gaps::sketch(game, lens, moment, sketch);
    markers::sketch(game, lens, sketch);
    props::sketch(game, sketch);
    routes::sketch(game, lens, sketch);
}

impl Sketch {
    /// It shows faintly through whatever is in front.
    pub fn line(&mut self, from: Vec3, to: Vec3, colour: Colour) {
        self.lines.push(Line { ends: [from, to], colour, hidden_opacity: X_RAY });
    }

    /// Walls hide it.
    pub fn mark(&mut self, from: Vec3, to: Vec3, colour: Colour) {
        self.lines.push(Line { ends: [from, to], colour, hidden_opacity: 0 });
    }

    pub fn path(&mut self, points: impl IntoIterator<Item = Vec3>, colour: Colour) {
        let mut previous = None;
        for point in points {
            if let Some(from) = previous {
                self.line(from, point, colour);
            }
            previous = Some(point);
        }
    }

    pub fn outline(&mut self, corners: [Vec3; 4], colour: Colour) {
        self.path(corners.into_iter().chain([corners[0]]), colour);
    }

    pub fn tint(&mut self, [a, b, c]: [Vec3; 3], colour: Colour, opacity: f32) {
        let face = Face::plain([a, b, c, c], colour.vector());
        self.patches.push(Face { two_sided: true, opacity, ..face });
    }

    /// A tinted quad with a bright edge.
    pub fn patch(&mut self, corners: [Vec3; 4], colour: Colour, opacity: f32) {
        let [a, b, c, d] = corners;
        self.tint([a, b, c], colour, opacity);
        self.tint([a, c, d], colour, opacity);
        for (from, to) in [(a, b), (b, c), (c, d), (d, a)] {
            self.mark(from, to, colour);
        }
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
    pub fn sphere(&mut self, sphere: Sphere, eye: Vec3, colour: Colour) {
        self.circle(sphere.centre, [Vec3::X, Vec3::Z].map(|axis| axis * sphere.radius), colour);
        self.outline_of(sphere, eye, colour);
    }

    pub fn outline_of(&mut self, Sphere { centre, radius }: Sphere, eye: Vec3, colour: Colour) {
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
        // Two corners share an edge if their numbers differ in one bit.
        for corner in 0..8 {
            for bit in [1, 2, 4] {
                if corner & bit == 0 {
                    self.line(corners[corner], corners[corner | bit], colour);
                }
            }
        }
    }

    pub fn star(&mut self, at: Vec3, size: f32, colour: Colour) {
        for axis in Vec3::AXES {
            self.line(at - axis * size, at + axis * size, colour);
        }
    }

    pub fn label(&mut self, at: Vec3, text: impl Into<String>, colour: Colour) {
        self.labels.push(Label { at, text: text.into(), colour, is_beside: false });
    }

    /// A label that leaves its point in sight.
    pub fn caption(&mut self, at: Vec3, text: String, colour: Colour) {
        self.labels.push(Label { at, text, colour, is_beside: true });
    }

    pub(super) fn strokes(&self, lens: &Lens) -> Vec<Stroke> {
        self.lines.iter().filter_map(|line| line.stroke(lens)).collect()
    }
}

impl Line {
    /// The part that is in view, projected.
    fn stroke(&self, lens: &Lens) -> Option<Stroke> {
        let [from, to] = self.ends.map(|end| lens.to_screen.transform_point3(end));
        let mut enter = 0.0_f32;
        let mut leave = 1.0_f32;
        for (start, end) in lens.margins(from).into_iter().zip(lens.margins(to)) {
            match (start >= 0.0, end >= 0.0) {
                (false, false) => return None,
                (false, true) => enter = enter.max(start / (start - end)),
                (true, false) => leave = leave.min(start / (start - end)),
                (true, true) => {}
            }
        }
        let [a, b] = [enter, leave].map(|share| {
            let point = from.lerp(to, share);
            point.with_z(1.0) / point.z
        });
        // Rounding can throw the end of an enormous line far off the screen.
        let sane = a.abs().max(b.abs()).max_element() < 1e5 && (a + b).is_finite();
        let ends = if a.y <= b.y { [a, b] } else { [b, a] };
        let stroke = Stroke { ends, colour: self.colour, hidden_opacity: self.hidden_opacity };
        (enter < leave && sane).then_some(stroke)
    }
}

/// The part of the screen that a label takes.
struct Plate {
    middle: i32,
    top: i32,
    half_width: i32,
}

impl Plate {
    fn overlaps(&self, other: &Self) -> bool {
        (self.middle - other.middle).abs() < self.half_width + other.half_width
            && (self.top - other.top).abs() < LINE_HEIGHT
    }
}

/// Nearest first; one that is behind a wall, or would cover another, is left out.
pub(super) fn draw_labels(canvas: &mut Canvas, game: &Game, lens: &Lens, sketch: &Sketch) {
    const PADDING: i32 = 3;
    let eye = lens.camera.eye;
    let chosen = sketch.chosen.iter().filter_map(|&index| game.world().objects.get(index));
    let is_behind_chosen = |at: Vec3| {
        chosen.clone().map(Object::mesh_box).any(|solid| {
            let is_its_own = at.distance(solid.centre) < 2.0 * solid.half_size.length();
            !is_its_own && solid.cast(Sphere { centre: eye, radius: 0.0 }, at - eye).is_some()
        })
    };
    let mut readable = Vec::new();
    for label in &sketch.labels {
        if label.at.distance(eye) <= game.view().label_distance
            && game.world().has_clear_view(game.level(), eye, label.at)
            && !is_behind_chosen(label.at)
            && let Some((pixel, distance)) = lens.project(label.at)
            && pixel.abs().max_element() < 1e4
        {
            readable.push((distance, pixel, label));
        }
    }
    readable.sort_by(|(a, ..), (b, ..)| a.total_cmp(b));

    let mut taken: Vec<Plate> = Vec::new();
    for (_, pixel, label) in readable {
        let half_width = text_width(&label.text) / 2 + PADDING;
        let (right, up) = if label.is_beside {
            (half_width + 2 * PADDING, LINE_HEIGHT / 2)
        } else {
            (0, LINE_HEIGHT)
        };
        let plate = Plate { middle: pixel.x as i32 + right, top: pixel.y as i32 - up, half_width };
        if !taken.iter().any(|other| plate.overlaps(other)) {
            let left = plate.middle - plate.half_width + PADDING;
            canvas.tag([left, plate.top], &label.text, label.colour);
            taken.push(plate);
        }
    }
}
