//! A body that lies down, while what collides for it stays upright (CH-1).

use glam::Vec3;

use super::{Fault, Reason, Why};
use crate::{
    collide::QuadFlags,
    game::describe::number,
    sim::{
        character::{
            Character,
            floor::{FLOOR_NORMAL_Y, PROBE_HALF_SIDE, STEP_LIMIT},
        },
        fixes::Fix,
    },
};

/// Less than this many units into a wall is not seen.
const UNNOTICED: f32 = 0.1;
/// The length of a body is tried for a floor in this many parts.
const SAMPLES: u8 = 18;

impl Why<'_> {
    /// What its head or its feet reach through, and what they hang over.
    pub(super) fn fallen_body(&self, character: &Character) -> Vec<Reason> {
        if !character.is_lying() || !character.on_ground() {
            return Vec::new();
        }
        let ends = self.ends(character.forward());
        let through = ends.into_iter().filter_map(|end| self.reaches_through(character, end));
        let mut reasons = Vec::from_iter(through);
        if reasons.is_empty() {
            reasons.extend(ends.into_iter().find_map(|end| self.hangs_over(character, end)));
        }
        reasons
    }

    /// From the middle of a body that lies along `way` to its head, and to its feet.
    fn ends(&self, way: Vec3) -> [Vec3; 2] {
        let half = way * self.world.tuning.standing_height / 2.0;
        [half, -half]
    }

    fn reaches_through(&self, character: &Character, end: Vec3) -> Option<Reason> {
        let middle = character.body.position + Vec3::Y * character.leaf_radius();
        let hit = self.world.cast(self.level, middle, middle + end, QuadFlags::CHARACTER_MASK)?;
        let depth = end.length() * (1.0 - hit.fraction);
        let reason = Reason::new(format!(
            "has fallen, and its body reaches {} units through {}: a body is taken to be {} long (UN-6), but its sphere tree stays upright and is only {} wide (CH-1)",
            number((depth * 10.0).round() / 10.0),
            self.quad(hit.quad),
            number(2.0 * end.length()),
            2.0 * character.leaf_radius()
        ));
        let repair = format!(
            "In the game, a wall over {} units thick hides it.",
            number(end.length() - character.leaf_radius())
        );
        (depth > UNNOTICED).then(|| reason.engine(Fix::FallenBody).repair(repair))
    }

    pub(super) fn has_floor(&self, at: Vec3) -> bool {
        let span = Vec3::Y * STEP_LIMIT;
        let hit = self.world.cast(self.level, at + span, at - span, QuadFlags::FLOOR_MASK);
        hit.is_some_and(|hit| hit.normal.y > FLOOR_NORMAL_Y)
    }

    fn hangs_over(&self, character: &Character, end: Vec3) -> Option<Reason> {
        let place = |part: u8| {
            character.body.position + end * (1.0 - 2.0 * f32::from(part) / f32::from(SAMPLES))
        };
        let parts = (0..SAMPLES).take_while(|&part| !self.has_floor(place(part))).count() as u8;
        let overhang = 2.0 * end.length() * f32::from(parts) / f32::from(SAMPLES);
        (parts > 1 && parts < SAMPLES).then(|| {
            Reason::new(format!(
                "has fallen, and about {} units of its body hang over a ledge without tipping, since only the 3 by 3 square at its middle needs a floor (CH-1, CH-4)",
                number(overhang)
            ))
            .fault(Fault::Rule)
            .repair("An invisible rail keeps bodies from the edge.")
        })
    }

    /// A body that lay along `way`, and fell although an end of it was over a floor.
    pub(super) fn dropped_whole(&self, at: Vec3, way: Vec3) -> Option<Reason> {
        let is_held =
            |end: Vec3| self.has_floor(at + end - end.normalize_or_zero() * PROBE_HALF_SIDE);
        self.ends(way).into_iter().any(is_held).then(|| {
            Reason::new("part of its fallen body was still over the floor, but only the 3 by 3 square at its middle counts (CH-1, CH-4)")
                .engine(Fix::FallenBody)
                .repair("An invisible rail keeps bodies from the edge.")
        })
    }
}
