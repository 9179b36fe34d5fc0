//! An object from the side, at rest: its mesh, its sphere, the floor, and the walls where it stops.

use std::collections::BTreeSet;

use glam::{IVec2, Vec2, Vec3, vec2};
use maud::{Markup, html};

use crate::{
    collide::Aabb,
    game::{
        describe::tenths,
        forecast::{FLOOR_TOLERANCE, SIDES, WALL_TOLERANCE},
    },
    proving::Verdict,
};

/// In pixels.
const SIZE: Vec2 = vec2(400.0, 280.0);
const MARGIN: Vec2 = vec2(70.0, 34.0);
/// A mesh with more is snapped to a coarser grid, until it has no more.
const MOST_TRIANGLES: usize = 2000;

/// From units, with the object's origin at 0, to pixels.
struct Frame {
    middle: Vec2,
    scale: f32,
}

impl Frame {
    fn round(low: Vec2, high: Vec2) -> Self {
        let scale = ((SIZE - 2.0 * MARGIN) / (high - low).max(Vec2::ONE)).min_element();
        Self { middle: low.midpoint(high), scale }
    }

    fn pixel(&self, at: Vec2) -> Vec2 {
        (SIZE / 2.0 + (at - self.middle) * self.scale * vec2(1.0, -1.0)).round()
    }
}

pub fn draw(verdict: &Verdict) -> Markup {
    let Verdict { entry, radius, wall_gaps, .. } = verdict;
    let worst = |pair: usize| wall_gaps[pair].abs().max(wall_gaps[pair + 1].abs());
    // The pair of sides that it suits least.
    let pair = if worst(2) > worst(0) + 0.05 { 2 } else { 0 };
    let flat = |at: Vec3| vec2(at.dot(SIDES[pair].1), at.y);

    let Aabb { min, max } = entry.extent();
    let (low, high) = (flat(min), flat(max));
    let hover = verdict.hover.filter(|_| entry.has_gravity()).unwrap_or(0.0);
    let floor = low.y - hover;
    let walls =
        [(pair, high.x, 1.0), (pair + 1, low.x, -1.0)].into_iter().filter(|_| entry.is_pushable());
    let frame =
        Frame::round(low.min(vec2(-radius, floor.min(-radius))), high.max(Vec2::splat(*radius)));
    let (origin, floor_y) = (frame.pixel(Vec2::ZERO), frame.pixel(Vec2::Y * floor).y);
    let middle = low.midpoint(high);
    html! {
        svg viewBox={ "0 0 " (SIZE.x) " " (SIZE.y) } role="img" aria-label="From the side, with its sphere and its gaps" {
            rect.solid x="0" y=(floor_y) width=(SIZE.x) height=(SIZE.y - floor_y) {}
            @for (side, face, outward) in walls.clone() {
                @let x = frame.pixel(Vec2::X * (face + outward * wall_gaps[side])).x;
                @let (left, right) = if outward > 0.0 { (x, SIZE.x) } else { (0.0, x) };
                rect.solid x=(left) y="0" width=((right - left).max(0.0)) height=(floor_y) {}
                text x=(SIZE.x / 2.0 + outward * (SIZE.x / 2.0 - 16.0)) y="16" { (SIDES[side].0) }
            }
            path.mesh d=(outline(verdict, |at| frame.pixel(flat(at)))) {}
            circle.sphere cx=(origin.x) cy=(origin.y) r=((radius * frame.scale).round()) {}
            circle.origin cx=(origin.x) cy=(origin.y) r="3" {}
            @if hover.abs() > FLOOR_TOLERANCE {
                (dimension(&frame, vec2(middle.x, low.y), Vec2::NEG_Y, hover))
            }
            @for (side, face, outward) in walls.filter(|it| wall_gaps[it.0].abs() > WALL_TOLERANCE) {
                (dimension(&frame, vec2(face, middle.y), Vec2::X * outward, wall_gaps[side]))
            }
            text x=(SIZE.x / 2.0) y=(SIZE.y - 6.0) {
                "radius " (tenths(*radius)) "; mesh " (tenths(high.x - low.x)) " by " (tenths(high.y - low.y))
            }
        }
    }
}

/// A gap, from a point of the mesh outward.
fn dimension(frame: &Frame, from: Vec2, outward: Vec2, gap: f32) -> Markup {
    let [a, b] = [from, from + outward * gap].map(|end| frame.pixel(end));
    let is_upright = outward.x == 0.0;
    let (tick, beside) = if is_upright {
        (vec2(5.0, 0.0), vec2(22.0, 4.0))
    } else {
        (vec2(0.0, 5.0), vec2(0.0, -10.0))
    };
    let segments = [[a, b], [a - tick, a + tick], [b - tick, b + tick]];
    let path = String::from_iter(
        segments.map(|[from, to]| format!("M{} {}L{} {}", from.x, from.y, to.x, to.y)),
    );
    let label = a.midpoint(b) + beside;
    html! { g.gap { path d=(path) {} text x=(label.x) y=(label.y) { (tenths(gap)) } } }
}

/// Its triangles as one path. All are wound one way, so that none cuts a hole in another.
fn outline(verdict: &Verdict, pixel: impl Fn(Vec3) -> Vec2) -> String {
    let turn = verdict.entry.placement().matrix3;
    let snapped = |grid: f32| {
        let triangles = verdict.entry.meshes.iter().flat_map(|mesh| mesh.triangles());
        BTreeSet::from_iter(triangles.map(|triangle| {
            let mut corners = triangle
                .corners
                .map(|at| ((pixel(turn * at) / grid).round() * grid).as_ivec2().to_array());
            corners.sort_unstable();
            corners
        }))
    };
    let mut grids = (0..8).map(|power| (1 << power) as f32);
    let triangles =
        grids.find_map(|grid| Some(snapped(grid)).filter(|it| it.len() <= MOST_TRIANGLES));
    let piece = |corners: [[i32; 2]; 3]| {
        let [a, b, c] = corners.map(IVec2::from);
        let [b, c] = if (b - a).perp_dot(c - a) < 0 { [c, b] } else { [b, c] };
        format!("M{} {}L{} {} {} {}Z", a.x, a.y, b.x, b.y, c.x, c.y)
    };
    triangles.into_iter().flatten().map(piece).collect()
}
