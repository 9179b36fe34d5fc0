//! What can be told from the quads themselves: bent, inside out, or open to objects.

use glam::Vec3;

use crate::{
    check::{Code, Finding, add_distinct},
    collide::{Quad, QuadFlags},
    game::describe::{self, number, point},
    level::Level,
    sim::character::floor::FLOOR_NORMAL_Y,
};

/// How far a corner may be off the plane of the other three, in units.
const FLATNESS: f32 = 0.25;
const SAME_PIECE: f32 = 15.0;

pub fn check(level: &Level) -> Vec<Finding> {
    let colliding = level.environment.colliding(QuadFlags::NoCollision);
    let finding = |code, index: u32, what: &str| {
        let centre = level.quads()[index].centre();
        Finding::new(code, format!("{} at {} {what}", describe::quad(level, index), point(centre)))
            .at(centre)
            .quad(index)
    };

    let mut findings = Vec::new();
    for &(index, quad) in &colliding {
        let [a, b, c, d] = quad.corners;
        let bend = (b - a).cross(c - a).normalize_or_zero().dot(d - a).abs();
        if bend > FLATNESS {
            findings.push(
                finding(
                    Code::QuadBent,
                    index,
                    &format!("has a corner {} off its plane", number(bend)),
                )
                .value(bend),
            );
        }
    }
    let barriers = colliding.iter().filter(|(_, quad)| {
        quad.flags.contains(QuadFlags::NoObjectCollision)
            && !quad.flags.intersects(QuadFlags::NoCharacterCollision | QuadFlags::Stairs)
    });
    add_distinct(
        &mut findings,
        barriers.map(|&(index, _)| {
            finding(Code::BarrierPassesObjects, index, "stops characters but not objects")
        }),
        SAME_PIECE,
    );
    let flipped = inside_out(&colliding)
        .into_iter()
        .map(|index| finding(Code::QuadInsideOut, index, "faces the wrong way"));
    add_distinct(&mut findings, flipped, SAME_PIECE);
    findings
}

/// Neighbours that face the same way run along their shared edge in opposite directions.
fn inside_out(quads: &[(u32, &Quad)]) -> Vec<u32> {
    let key = |corner: Vec3| (corner * 64.0).round().as_ivec3().to_array();
    let winding = |quad: &Quad| {
        (quad.corners[2] - quad.corners[0])
            .cross(quad.corners[3] - quad.corners[1])
            .dot(quad.plane.normal)
    };
    let mut edges = Vec::with_capacity(quads.len() * 4);
    for (slot, (_, quad)) in
        quads.iter().enumerate().filter(|(_, (_, quad))| !quad.flags.collides_on_both_sides())
    {
        let keyed = quad.edges().map(|(a, b)| (key(a), key(b)));
        edges.extend(
            keyed
                .into_iter()
                .filter(|(a, b)| a != b)
                .map(|(a, b)| ((a.min(b), a.max(b)), a < b, slot)),
        );
    }
    rayon::slice::ParallelSliceMut::par_sort_unstable(&mut edges[..]);

    // For each quad, the edges on which it agrees with its only neighbour there, and disagrees.
    let mut tallies = vec![[0_u8; 2]; quads.len()];
    for sharers in edges.chunk_by(|a, b| a.0 == b.0) {
        if let [(_, first_way, first), (_, second_way, second)] = *sharers {
            // A quad that is there twice runs the same way as its double, and is not inside out.
            let (a, b) = (quads[first].1, quads[second].1);
            let coincide = a.plane.normal.dot(b.plane.normal) > 0.99 && first_way == second_way;
            if !coincide {
                let verdict = usize::from(first_way == second_way);
                tallies[first][verdict] += 1;
                tallies[second][verdict] += 1;
            }
        }
    }
    let wrong = |&(&(_, quad), &[agree, disagree]): &(&(u32, &Quad), &[u8; 2])| {
        // The lid of a pit disagrees with all its walls, and rightly faces up.
        let is_outvoted = quad.plane.normal.y < FLOOR_NORMAL_Y
            && (disagree >= 3 || (disagree == 2 && agree == 0));
        winding(quad) < 0.0 || is_outvoted
    };
    quads.iter().zip(&tallies).filter(wrong).map(|(&(index, _), _)| index).collect()
}
