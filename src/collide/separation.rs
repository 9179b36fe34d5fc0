//! A moving box against a quad or a box, by separating axes. Oni has no such test; a fix uses it.

use glam::Vec3;

use super::{Obb, Quad};

/// Shapes that overlap by less than this many units are only touching.
const SLOP: f32 = 0.01;

#[derive(Clone, Copy, Debug)]
pub enum Meeting {
    /// They come to touch after this fraction of the move.
    Ahead { fraction: f32, normal: Vec3 },
    /// They overlap already, and this is the shortest way out.
    Embedded { depth: f32, normal: Vec3 },
}

pub fn box_meets_quad(mover: &Obb, motion: Vec3, quad: &Quad) -> Option<Meeting> {
    let edges = quad.edges().map(|(a, b)| (b - a).normalize_or_zero());
    meet(mover, motion, &quad.corners, &[quad.plane.normal], &edges)
}

pub fn box_meets_box(mover: &Obb, motion: Vec3, other: &Obb) -> Option<Meeting> {
    meet(mover, motion, &other.corners(), &other.axes, &other.axes)
}

fn meet(
    mover: &Obb,
    motion: Vec3,
    corners: &[Vec3],
    faces: &[Vec3],
    edges: &[Vec3],
) -> Option<Meeting> {
    let crossed = edges.iter().flat_map(|&edge| mover.axes.map(|axis| axis.cross(edge)));
    let crossed = crossed.filter(|axis| axis.length_squared() > 1e-4).map(Vec3::normalize);
    let axes = faces.iter().chain(&mover.axes).copied().chain(crossed);

    let mut enter: Option<(f32, Vec3)> = None;
    let mut leave = f32::INFINITY;
    let mut shallowest = (f32::INFINITY, Vec3::Y);
    for normal in axes.flat_map(|axis| [axis, -axis]) {
        let height = |corner: &Vec3| (mover.centre - *corner).dot(normal);
        let gap = corners.iter().map(height).fold(f32::INFINITY, f32::min) - mover.reach(normal);
        let closing = -motion.dot(normal);
        if gap >= -SLOP {
            if gap - closing >= -SLOP {
                return None;
            }
            let fraction = gap.max(0.0) / closing;
            if enter.is_none_or(|(latest, _)| fraction > latest) {
                enter = Some((fraction, normal));
            }
        } else {
            if closing < 0.0 {
                leave = leave.min(gap / closing);
            }
            if -gap < shallowest.0 - SLOP {
                shallowest = (-gap, normal);
            }
        }
    }
    match enter {
        Some((fraction, normal)) => {
            (fraction < leave).then_some(Meeting::Ahead { fraction, normal })
        }
        None => Some(Meeting::Embedded { depth: shallowest.0, normal: shallowest.1 }),
    }
}
