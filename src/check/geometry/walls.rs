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

pub fn check(ground: &Ground, index: u32, quad: &Quad) -> Vec<Finding> {
    let Some(front) =
        quad.plane.normal.with_y(0.0).try_normalize().filter(|_| quad.plane.normal.y > -UPRIGHT)
    else {
        return Vec::new();
    };
    let mut middles = quad.edges().map(|(a, b)| a.midpoint(b));
    middles.sort_by(|a, b| a.y.total_cmp(&b.y));
    let wall = Wall { ground, index, quad, front, foot: middles[0], top: middles[3] };
    let findings = if quad.plane.normal.y > UPRIGHT {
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
        let trial = Trial::run_along(start, -self.front, (20.0 + 8.0 / creep).min(600.0) as u32);
        let (hit, tick) =
            self.ground.run(&trial).sank_through.filter(|(hit, _)| hit.quad == self.index)?;
        let trial = Trial { ticks: tick, ..trial };
        let angle = libm::acosf(self.quad.plane.normal.y).to_degrees();
        let message = format!(
            "{} at {} slopes at {angle:.0} degrees, and a runner is inside it after {tick} ticks",
            self.name(),
            point(hit.point)
        );
        Some(self.ground.with_replay(
            Finding::new(Code::SlopeSwallows, message).value(angle.round()).at(hit.point),
            &trial,
            &self.ground.run(&trial),
        ))
    }

    fn riser(&self) -> Option<Finding> {
        if self.top.y - self.foot.y > 2.0 * STEP_LIMIT
            || self.quad.flags.intersects(QuadFlags::Furniture | QuadFlags::Impassable)
        {
            return None;
        }
        let start = self.ground.floor(self.top + self.front * RUN_UP, 0.0, STEP_LIMIT)?;
        let height = self.top.y - start.y;
        let tread = self.stance(self.top - self.front * PLAYER_LEAF_RADIUS, 0.25);
        // A crate is not a step: behind a step the floor goes on, or up.
        let goes_on =
            self.ground.floor(self.top - self.front * 16.0, 3.0 * STEP_LIMIT, 0.25).is_some();
        if tread.is_none()
            || !goes_on
            || !(0.25..STEP_LIMIT).contains(&height)
            || !self.ground.has_room(start)
        {
            return None;
        }
        let trial = Trial::run_along(start, -self.front, 16);
        let ending = self.ground.run(&trial);
        ending.stopped_by.filter(|quads| quads.contains(&self.index))?;
        let message = format!(
            "a step {} high at {} stops a runner, because its riser, {}, is solid",
            number(height),
            point(self.top),
            self.name()
        );
        Some(self.ground.with_replay(
            Finding::new(Code::RiserBlocks, message).value(height).at(self.top),
            &trial,
            &ending,
        ))
    }

    fn gap(&self) -> Option<Finding> {
        let lip = self.top - Vec3::Y * 0.5;
        let opposite = self
            .ground
            .cast(lip + self.front * 0.01, lip + self.front * (2.0 * PLAYER_LEAF_RADIUS - 0.01))?;
        let (width, mouth) =
            (lip.distance(opposite.point), lip.midpoint(opposite.point).with_y(self.top.y));
        // One drops in from the floor on top of this wall.
        self.ground.floor(self.top - self.front * 0.25, 0.25, 0.25)?;
        if width < 2.0 * PROBE_HALF_SIDE - 0.01
            || self.ground.cast(mouth + Vec3::Y, mouth + Vec3::Y * 18.0).is_some()
        {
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
        let (centre, sideways) = (self.quad.centre(), Vec3::Y.cross(self.front));
        let mut runs = Vec::new();
        let is_under_floor = self.ground.floor(self.top + self.front * 0.2, 0.3, 0.4).is_some();
        // Under the edge of a floor or a ramp: run over it.
        if is_under_floor {
            runs.push((self.top + self.front * RUN_UP, -self.front, 2.0 * RUN_UP));
        }
        // Butted against another face: run past each end, leaning on the wall that they make.
        if self
            .ground
            .cast(centre - self.front * 0.2, centre + self.front * 0.2)
            .is_some_and(|hit| hit.quad != self.index && hit.normal.dot(self.front) < -0.99)
        {
            for side in [sideways, -sideways] {
                let reach = self
                    .quad
                    .corners
                    .map(|corner| (corner - self.foot).dot(side))
                    .into_iter()
                    .fold(0.0, f32::max);
                let beside =
                    self.foot + side * (reach + PLAYER_LEAF_RADIUS) + self.front * RUN_UP + Vec3::Y;
                // As close as a runner can get, which is where an edge catches.
                let outer = self.ground.cast(beside, beside - side * 2.0 * PLAYER_LEAF_RADIUS);
                runs.extend(outer.map(|hit| {
                    (
                        hit.point + hit.normal * (PLAYER_LEAF_RADIUS + 0.0005),
                        -self.front - side * 0.3,
                        2.0,
                    )
                }));
            }
        }
        runs.into_iter().find_map(|(near, direction, range)| {
            let trial = Trial::run_along(self.stance(near, range)?, direction, 24);
            let ending = self.ground.run(&trial);
            ending.stopped_by.filter(|quads| quads.contains(&self.index))?;
            // A wall that stands out in the open is no snag.
            let knee = ending.feet + Vec3::Y * PLAYER_LEAF_RADIUS;
            let way_is_clear =
                self.ground.has_room(self.stance(ending.feet - self.front * RUN_UP, STEP_LIMIT)?)
                    && self
                        .ground
                        .cast(knee + Vec3::Y * 3.0, knee + Vec3::Y * 3.0 - self.front * RUN_UP)
                        .is_none();
            let is_riser = !is_under_floor && self.top.y < knee.y;
            let message = format!(
                "{}, which is hidden, stops a runner dead at {}",
                self.name(),
                point(ending.feet)
            );
            (way_is_clear && !is_riser).then(|| {
                self.ground.with_replay(
                    Finding::new(Code::HiddenFaceSnags, message).at(ending.feet),
                    &trial,
                    &ending,
                )
            })
        })
    }
}
