//! Quads too steep to be floors: slopes that swallow, risers, gaps and hidden faces.

use glam::Vec3;

use crate::{
    check::{
        Code, Finding,
        trial::{Ground, Trial},
    },
    collide::{Quad, QuadFlags},
    game::describe::{self, number, point},
    sim::character::{
        PLAYER_LEAF_RADIUS,
        floor::{PROBE_HALF_SIDE, STEP_LIMIT},
    },
};

/// How far in front of a wall a run at it starts, in units.
const RUN_UP: f32 = 7.0;
/// A normal that points up by less than this is an upright wall's.
const UPRIGHT: f32 = 0.02;
/// Behind a step the floor is looked for so many times, this many units apart.
const STRIDES: u32 = 32;
const STRIDE: f32 = 0.5;

/// A wall with the middles of its lowest and highest edges.
struct Wall<'a> {
    ground: &'a Ground,
    index: u32,
    quad: &'a Quad,
    /// Horizontal.
    front: Vec3,
    foot: Vec3,
    top: Vec3,
}

/// A way to run past a wall, from a clear place within `range` above or below `near`.
struct Approach {
    near: Vec3,
    direction: Vec3,
    range: f32,
}

pub fn check(ground: &Ground, index: u32, quad: &Quad) -> Vec<Finding> {
    let normal = quad.plane.normal;
    let Some(front) = normal.with_y(0.0).try_normalize() else { return Vec::new() };
    if normal.y <= -UPRIGHT {
        return Vec::new();
    }
    let mut middles = quad.edges().map(|(a, b)| a.midpoint(b));
    middles.sort_by(|a, b| a.y.total_cmp(&b.y));
    let wall = Wall { ground, index, quad, front, foot: middles[0], top: middles[3] };
    let findings = if normal.y > UPRIGHT {
        vec![wall.swallows()]
    } else {
        vec![wall.riser(), wall.gap(), wall.snag()]
    };
    findings.into_iter().flatten().map(|finding| finding.quad(index)).collect()
}

impl Wall<'_> {
    fn name(&self) -> String {
        describe::quad(&self.ground.level, self.index)
    }

    /// A clear place to stand near `at`.
    fn stance(&self, at: Vec3, range: f32) -> Option<Vec3> {
        self.ground.floor(at, range, range).filter(|&feet| self.ground.has_room(feet))
    }

    fn swallows(&self) -> Option<Finding> {
        let start = self.stance(self.foot + self.front * RUN_UP, 3.0)?;
        // The steeper it is, the slower one creeps in.
        let creep = 0.8 * self.quad.plane.normal.y.powi(2);
        let patience = (20.0 + 8.0 / creep).min(600.0) as u32;
        let trial = Trial::run_along(start, -self.front, patience);
        let (hit, tick) = self.ground.run(&trial).sank_through?;
        if hit.quad != self.index {
            return None;
        }
        let trial = Trial { ticks: tick, ..trial };
        let angle = libm::acosf(self.quad.plane.normal.y).to_degrees();
        let message = format!(
            "{} at {} slopes at {angle:.0} degrees, and a runner is inside it after {tick} ticks",
            self.name(),
            point(hit.point)
        );
        let finding = Finding::new(Code::SlopeSwallows, message).value(angle.round()).at(hit.point);
        Some(self.ground.with_replay(finding, &trial, &self.ground.run(&trial)))
    }

    fn riser(&self) -> Option<Finding> {
        let is_tall = self.top.y - self.foot.y > 2.0 * STEP_LIMIT;
        if is_tall || self.quad.flags.intersects(QuadFlags::Furniture | QuadFlags::Impassable) {
            return None;
        }
        let start = self.ground.floor(self.top + self.front * RUN_UP, 0.0, STEP_LIMIT)?;
        let height = self.top.y - start.y;
        let tread = self.stance(self.top - self.front * PLAYER_LEAF_RADIUS, 0.25);
        let is_step = tread.is_some() && (0.25..STEP_LIMIT).contains(&height) && self.leads_on();
        if !is_step || !self.ground.has_room(start) {
            return None;
        }
        let trial = Trial::run_along(start, -self.front, 16);
        let ending = self.ground.run(&trial);
        if !ending.is_stopped_by(self.index) {
            return None;
        }
        let message = format!(
            "a step {} high at {} stops a runner, because its riser, {}, is solid",
            number(height),
            point(self.top),
            self.name()
        );
        let finding = Finding::new(Code::RiserBlocks, message).value(height).at(self.top);
        Some(self.ground.with_replay(finding, &trial, &ending))
    }

    /// A crate is not a step: behind a step the floor goes on, or up, without a break.
    fn leads_on(&self) -> bool {
        let mut strides =
            (1..=STRIDES).map(|stride| self.top - self.front * STRIDE * stride as f32);
        let next =
            |height, at: Vec3| Some(self.ground.floor(at.with_y(height), STEP_LIMIT, 0.25)?.y);
        strides.try_fold(self.top.y, next).is_some()
    }

    fn gap(&self) -> Option<Finding> {
        let lip = self.top - Vec3::Y * 0.5;
        let widest = 2.0 * PLAYER_LEAF_RADIUS - 0.01;
        let opposite = self.ground.cast(lip + self.front * 0.01, lip + self.front * widest)?;
        let width = lip.distance(opposite.point);
        let mouth = lip.midpoint(opposite.point).with_y(self.top.y);
        // One drops in from the floor on top of this wall.
        self.ground.floor(self.top - self.front * 0.25, 0.25, 0.25)?;
        let is_bridged_by_probe = width < 2.0 * PROBE_HALF_SIDE - 0.01;
        let is_covered = self.ground.cast(mouth + Vec3::Y, mouth + Vec3::Y * 18.0).is_some();
        if is_bridged_by_probe || is_covered {
            return None;
        }
        let trial = Trial::stand(mouth);
        let ending = self.ground.run(&trial);
        if ending.feet.y > mouth.y - 1.0 || !self.ground.is_stuck_for_good(&ending) {
            return None;
        }

        let message = format!(
            "a character that drops into the gap {} wide at {} is wedged for good",
            number(width),
            point(mouth)
        );
        let finding = Finding::new(Code::GapWedges, message)
            .value(width)
            .at(mouth)
            .severity(self.ground.severity_at(mouth));
        Some(self.ground.with_replay(finding, &trial, &ending))
    }

    fn snag(&self) -> Option<Finding> {
        let mut approaches = Vec::new();
        // Under the edge of a floor or a ramp: run over it.
        if self.is_under_floor() {
            let near = self.top + self.front * RUN_UP;
            approaches.push(Approach { near, direction: -self.front, range: 2.0 * RUN_UP });
        }
        if self.is_butted_against_another() {
            let sideways = Vec3::Y.cross(self.front);
            approaches.extend(self.approach_past_end(sideways));
            approaches.extend(self.approach_past_end(-sideways));
        }
        approaches.iter().find_map(|approach| self.snag_on(approach))
    }

    fn is_under_floor(&self) -> bool {
        self.ground.floor(self.top + self.front * 0.2, 0.3, 0.4).is_some()
    }

    fn is_butted_against_another(&self) -> bool {
        let centre = self.quad.centre();
        let hit = self.ground.cast(centre - self.front * 0.2, centre + self.front * 0.2);
        hit.is_some_and(|hit| hit.quad != self.index && hit.normal.dot(self.front) < -0.99)
    }

    /// Past one end of two butted faces, leaning on the wall that their solids make.
    fn approach_past_end(&self, side: Vec3) -> Option<Approach> {
        let offsets = self.quad.corners.map(|corner| (corner - self.foot).dot(side));
        let reach = offsets.into_iter().fold(0.0, f32::max);
        let beside =
            self.foot + side * (reach + PLAYER_LEAF_RADIUS) + self.front * RUN_UP + Vec3::Y;
        let outer = self.ground.cast(beside, beside - side * 2.0 * PLAYER_LEAF_RADIUS)?;
        // As close as a runner can get, which is where an edge catches.
        let near = outer.point + outer.normal * (PLAYER_LEAF_RADIUS + 0.0005);
        Some(Approach { near, direction: -self.front - side * 0.3, range: 2.0 })
    }

    fn snag_on(&self, approach: &Approach) -> Option<Finding> {
        let start = self.stance(approach.near, approach.range)?;
        let trial = Trial::run_along(start, approach.direction, 24);
        let ending = self.ground.run(&trial);
        if !ending.is_stopped_by(self.index) {
            return None;
        }
        let knee = ending.feet + Vec3::Y * PLAYER_LEAF_RADIUS;
        let is_riser = !self.is_under_floor() && self.top.y < knee.y;
        // A wall that stands out in the open is no snag.
        let chest = knee + Vec3::Y * 3.0;
        let way_is_clear = self.stance(ending.feet - self.front * RUN_UP, STEP_LIMIT).is_some()
            && self.ground.cast(chest, chest - self.front * RUN_UP).is_none();
        if is_riser || !way_is_clear {
            return None;
        }
        let message = format!(
            "{}, which is hidden, stops a runner dead at {}",
            self.name(),
            point(ending.feet)
        );
        let finding = Finding::new(Code::HiddenFaceSnags, message).at(ending.feet);
        Some(self.ground.with_replay(finding, &trial, &ending))
    }
}
