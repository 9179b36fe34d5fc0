//! The level from above, with the findings marked. +X is right and +Z is down.

use glam::Vec3;

use super::{Report, Severity};
use crate::{
    collide::QuadFlags,
    game::{
        Game,
        camera::{Camera, Moment},
    },
    render::{
        Canvas, Lens, Renderer,
        canvas::{Colour, LINE_HEIGHT},
        overlay::Sketch,
    },
};

const LONGER_SIDE: f32 = 1600.0;
const LEGEND_HEIGHT: u32 = 60;
/// From this many times the level's size away, perspective hardly shows.
const DISTANCE: f32 = 60.0;

pub fn draw(game: &Game, report: &Report) -> Canvas {
    let bounds = game.level().environment.bounds.grown(20.0);
    let (size, scale) = (bounds.size(), LONGER_SIDE / bounds.size().with_y(0.0).max_element());
    let mut canvas =
        Canvas::new(((size.x * scale) as u32).max(640), (size.z * scale) as u32 + LEGEND_HEIGHT);
    let height = size.max_element() * DISTANCE;
    let camera =
        Camera { eye: bounds.centre().with_y(bounds.min.y + height), forward: Vec3::NEG_Y };
    let mut game = game.clone();
    game.view_mut().field_of_view =
        2.0 * libm::atanf(canvas.height() as f32 / scale / 2.0 / height).to_degrees();

    // Walls are edge-on from here, so they are drawn as lines.
    let mut sketch = Sketch::default();
    for quad in game.level().quads().all().iter().filter(|quad| {
        quad.plane.normal.y.abs() < 0.1 && !quad.flags.intersects(QuadFlags::UNDRAWN)
    }) {
        for (from, to) in quad.edges() {
            sketch.mark(from, to, Colour::rgb(25, 25, 30));
        }
    }
    Renderer::default().draw(&mut canvas, &game, camera, Moment::NOW, sketch);

    let lens = Lens::new(camera, game.view().field_of_view, canvas.width(), canvas.height());
    let colour = |severity| [Colour::RED, Colour::YELLOW, Colour::CYAN][severity as usize];
    let mut labels: Vec<[i32; 2]> = Vec::new();
    for (index, finding) in report.findings.iter().enumerate().rev() {
        let Some((pixel, _)) = finding
            .position
            .and_then(|at| lens.project(at.into()))
            .filter(|(pixel, _)| pixel.abs().max_element() < 1e5)
        else {
            continue;
        };
        let (x, y, half) = (
            pixel.x as i32,
            pixel.y as i32,
            if finding.severity == Severity::Note { 2 } else { 5 },
        );
        canvas.fill([x - half - 1, y - half - 1], [2 * half + 3; 2], Colour::BLACK, 256);
        canvas.fill([x - half, y - half], [2 * half + 1; 2], colour(finding.severity), 256);
        if finding.severity != Severity::Note {
            let is_free = |y: &i32| {
                labels
                    .iter()
                    .all(|label| (label[0] - x).abs() > 30 || (label[1] - y).abs() >= LINE_HEIGHT)
            };
            let y = (0..4).map(|row| y + row * LINE_HEIGHT).find(is_free).unwrap_or(y);
            labels.push([x, y]);
            canvas.tag([x + 11, y - 8], &(index + 1).to_string(), colour(finding.severity));
        }
    }
    for (column, severity) in (0..).zip([Severity::Error, Severity::Warning, Severity::Note]) {
        canvas.tag(
            [12 + column * 110, 6],
            &format!("{} {severity}s", report.count(severity)),
            colour(severity),
        );
    }
    canvas.tag(
        [12, canvas.height() - 22],
        &format!("{}: +X is right, +Z is down; numbers are those of `check --all`", report.level),
        Colour::WHITE,
    );
    canvas
}
