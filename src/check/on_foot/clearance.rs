//! What the shapes alone can promise: that a body fits here, or that nothing is in its way there.
//!
//! Each test errs toward no. Whatever it refuses is left to a simulation.

use glam::Vec3;

use crate::{
    check::trial::Ground,
    collide::{Quad, QuadFlags, RayHit, SphereTree},
    sim::character::{
        PLAYER_LEAF_RADIUS,
        floor::{FLOOR_NORMAL_Y, PROBE_HALF_SIDE, STEP_LIMIT},
    },
};

/// CH-4: the highest step that the floor probe takes, in units.
pub const HIGHEST_STEP: f32 = STEP_LIMIT - 0.01;
/// NU-3: floors that are sampled this many units apart hide no crack that a character drops into.
const FLOOR_SAMPLE: f32 = 1.8 * PROBE_HALF_SIDE;
/// How far clear of a wall a body is put, in units.
const SPARE: f32 = 0.02;
const MOST_NUDGES: usize = 6;

/// The horizontal part of the way from one point to another.
pub fn across(from: Vec3, to: Vec3) -> Vec3 {
    (to - from).with_y(0.0)
}

/// Points from `from` to `to`, without the first, at most `spacing` apart horizontally.
pub fn points_along(from: Vec3, to: Vec3, spacing: f32) -> impl Iterator<Item = Vec3> {
    let count = (across(from, to).length() / spacing).ceil().max(1.0);
    (1..=count as u32).map(move |step| from.lerp(to, step as f32 / count))
}

/// The sideways offset of a lane, as they are counted from the middle outward, to each side in turn.
pub fn lane_offset(lane: i32, spacing: f32) -> f32 {
    (lane / 2 * (lane % 2 * 2 - 1)) as f32 * spacing
}

/// CH-4: whether the floor probe can find it.
pub fn is_floor(quad: &Quad) -> bool {
    !quad.flags.intersects(QuadFlags::FLOOR_MASK)
        && quad.solid_sides().any(|normal| normal.y > FLOOR_NORMAL_Y)
}

impl Ground {
    /// The highest floor from `above` a point to `below` it, whatever else is in the way.
    pub(super) fn probe(&self, at: Vec3, above: f32, below: f32) -> Option<RayHit> {
        self.level.quads().cast(at + Vec3::Y * above, at - Vec3::Y * below, |index, quad| {
            is_floor(quad) && self.world.is_solid(index, quad, QuadFlags::FLOOR_MASK)
        })
    }

    /// NU-6: where the feet rest within a step of a point, and on which quad.
    pub(super) fn footing(&self, at: Vec3) -> Option<(Vec3, u32)> {
        let RayHit { point, normal, quad, .. } = self.probe(at, HIGHEST_STEP, HIGHEST_STEP)?;
        let lift = PROBE_HALF_SIDE * (normal.x.abs() + normal.z.abs()) / normal.y;
        Some((at.with_y(point.y + lift), quad))
    }

    /// The least room that the player can take up.
    fn crouched(&self, feet: Vec3) -> SphereTree {
        SphereTree::column(feet, Vec3::Y, self.crouched_height, PLAYER_LEAF_RADIUS)
    }

    /// A footing near `at` that is clear of every wall and ceiling. Moving aside finds the middle of
    /// a passage that is hardly wider than the body.
    pub(super) fn settle(&self, mut at: Vec3) -> Option<(Vec3, u32)> {
        for _ in 0..MOST_NUDGES {
            let (feet, quad) = self.footing(at)?;
            let (nudge, is_behind_a_wall) = self.way_out_of_walls(feet);
            if nudge == Vec3::ZERO {
                let head = feet + Vec3::Y * self.crouched_height;
                let has_room = !is_behind_a_wall && self.sees(&[feet + Vec3::Y * SPARE, head]);
                return has_room.then_some((feet, quad));
            }
            at = feet + nudge;
        }
        None
    }

    /// The move that undoes the deepest overlap, and whether any wall is touched from behind.
    fn way_out_of_walls(&self, feet: Vec3) -> (Vec3, bool) {
        let tree = self.crouched(feet);
        let (mut deepest, mut is_behind) = (Vec3::ZERO, false);
        self.level.quads().near(&tree.root.bounds(), |index, quad| {
            if quad.plane.normal.y.abs() > FLOOR_NORMAL_Y
                || !self.world.is_solid(index, quad, QuadFlags::CHARACTER_MASK)
            {
                return;
            }
            for leaf in tree.leaves() {
                let Some(point) = quad.sweep(leaf, Vec3::ZERO, SPARE / 2.0) else { continue };
                if quad.plane.distance(leaf.centre) < 0.0 && !quad.flags.collides_on_both_sides() {
                    is_behind |= quad.embeds(leaf, 0.0);
                    continue;
                }
                let away = across(point, leaf.centre);
                let reach = (leaf.radius.powi(2) - (leaf.centre.y - point.y).powi(2)).max(0.0);
                let nudge = away.normalize_or(quad.plane.normal.with_y(0.0))
                    * (reach.sqrt() + SPARE - away.length());
                // The index gives quads in no order, so a tie must not go to the first.
                let rank = |nudge: Vec3| (nudge.length_squared(), nudge.x, nudge.z);
                if rank(nudge) > rank(deepest) {
                    deepest = nudge;
                }
            }
        });
        (deepest, is_behind)
    }

    /// BO-3: whether a crouched body makes each of these straight moves, which lie within the first,
    /// without meeting a wall or a ceiling.
    pub(super) fn is_clear<const N: usize>(&self, moves: [(Vec3, Vec3); N]) -> bool {
        let (from, to) = moves[0];
        let mut is_clear = true;
        let bounds = self.crouched(from).root.bounds().swept(to - from);
        self.level.quads().near(&bounds, |index, quad| {
            is_clear = is_clear
                && !(self.world.is_solid(index, quad, QuadFlags::CHARACTER_MASK)
                    && moves.iter().any(|&(from, to)| self.is_in_the_way(quad, from, to)));
        });
        is_clear
    }

    fn is_in_the_way(&self, quad: &Quad, from: Vec3, to: Vec3) -> bool {
        const GRAZE: f32 = 0.001;
        let (tree, motion) = (self.crouched(from), to - from);
        let side = quad.plane.distance(tree.root.centre);
        let normal = quad.plane.normal * side.signum();
        let touches = |sphere| quad.sweep(sphere, motion, self.world.tuning.edge_margin).is_some();
        (side >= 0.0 || quad.flags.collides_on_both_sides())
            && normal.y <= FLOOR_NORMAL_Y
            && normal.dot(motion) < -GRAZE
            && touches(tree.root)
            && tree.confirms(touches)
    }

    /// Whether the floor leads from one footing to another, with no crack and no high step.
    pub(super) fn has_floor_between(&self, from: Vec3, to: Vec3) -> bool {
        let next = |height: f32, at: Vec3| Some(self.footing(at.with_y(height))?.0.y);
        let arrival = points_along(from, to, FLOOR_SAMPLE).try_fold(from.y, next);
        arrival.is_some_and(|height| (height - to.y).abs() < PROBE_HALF_SIDE)
    }

    /// Whether no quad cuts the line through these points.
    pub(super) fn sees(&self, points: &[Vec3]) -> bool {
        points.windows(2).all(|leg| leg[0] == leg[1] || self.cast(leg[0], leg[1]).is_none())
    }
}
