//! The map's colours, and the flat shapes that it is drawn with.

use glam::Vec2;

use crate::{
    check::Severity,
    render::{Canvas, canvas::Colour},
};

pub const PAPER: Colour = Colour::WHITE;
pub const TEXT: Colour = Colour::rgb(30, 32, 38);
pub const FAINT_TEXT: Colour = Colour::rgb(120, 126, 136);
pub const BACKGROUND: Colour = Colour::rgb(246, 247, 249);
pub const BELOW: Colour = Colour::rgb(232, 234, 238);
pub const FLOOR: Colour = Colour::rgb(203, 216, 200);
pub const RAISED: Colour = Colour::rgb(168, 180, 166);
pub const SUNKEN: Colour = Colour::rgb(160, 182, 204);
pub const SLOPE: Colour = Colour::rgb(222, 198, 150);
pub const CUT_OFF: Colour = Colour::rgb(240, 176, 200);
pub const WALL: Colour = Colour::rgb(40, 42, 50);
pub const LOW_WALL: Colour = Colour::rgb(128, 134, 130);
pub const CLEAR_WALL: Colour = Colour::rgb(90, 160, 220);
pub const DOOR: Colour = Colour::rgb(150, 70, 200);
pub const OBJECT: Colour = Colour::rgb(140, 100, 60);
pub const FLAG: Colour = Colour::rgb(20, 120, 60);
pub const START: Colour = Colour::rgb(30, 70, 220);

const OPAQUE: u32 = 256;

pub fn of_severity(severity: Severity) -> Colour {
    match severity {
        Severity::Error => Colour::RED,
        Severity::Warning => Colour::YELLOW,
        Severity::Note => Colour::CYAN,
    }
}

pub fn square(canvas: &mut Canvas, centre: Vec2, side: i32, colour: Colour) {
    let corner = (centre - side as f32 / 2.0).round().as_ivec2();
    canvas.fill(corner.into(), [side; 2], colour, OPAQUE);
}

pub fn line(canvas: &mut Canvas, [from, to]: [Vec2; 2], width: i32, colour: Colour) {
    let steps = (to - from).abs().max_element().ceil().max(1.0);
    for step in 0..=steps as u32 {
        square(canvas, from.lerp(to, step as f32 / steps), width, colour);
    }
}

/// A convex one.
pub fn polygon(canvas: &mut Canvas, corners: [Vec2; 4], colour: Colour) {
    let [top, bottom] = [f32::min, f32::max]
        .map(|pick| corners.iter().map(|corner| corner.y).fold(corners[0].y, pick).round() as i32);
    for row in top..bottom {
        let y = row as f32 + 0.5;
        let crossings = (0..4).filter_map(|index| {
            let (a, b) = (corners[index], corners[(index + 1) % 4]);
            ((a.y < y) != (b.y < y)).then(|| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y))
        });
        let (left, right) =
            crossings.fold((f32::MAX, f32::MIN), |(left, right), x| (left.min(x), right.max(x)));
        if left < right {
            let (left, right) = (left.round() as i32, right.round() as i32);
            canvas.fill([left, row], [right - left, 1], colour, OPAQUE);
        }
    }
}
