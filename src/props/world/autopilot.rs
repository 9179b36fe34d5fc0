//! Driving a vehicle to a place, with nobody on it. It looks out for nothing.

use rapier3d::prelude::*;

use super::{
    solver::GRAVITY,
    vehicle::{BRAKING, FULL_LOCK, Pedals},
};

/// It has arrived when its middle is within so many units, and no longer short of the place.
const NEAR_ENOUGH: f64 = 2.0;
/// The shares of its brakes and of its grip that it plans to use.
const CAUTION: f64 = 0.4;
/// In units a second: in reverse, and over the last of the way.
const CRAWL: f64 = 20.0;
const CREEP: f64 = 1.5;
/// It steers by so many times the angle to the place.
const KEENNESS: f64 = 2.0;

#[derive(Clone, Copy)]
pub struct Autopilot {
    goal: Vector,
    /// In units a second.
    top_speed: f64,
    is_backing: bool,
}

/// A vehicle as it stands.
pub struct Bearings {
    /// Midway between its axles.
    pub middle: Vector,
    pub forward: Vector,
    pub wheelbase: f64,
    pub speed: f64,
    /// Of its front wheels, in radians to the left.
    pub steering: f64,
}

impl Autopilot {
    pub fn new(goal: Vector, top_speed: f64) -> Self {
        Self { goal, top_speed, is_backing: false }
    }

    /// `None` once it is there.
    pub fn pedals(
        &mut self,
        Bearings { middle, forward, wheelbase, speed, steering }: Bearings,
    ) -> Option<Pedals> {
        let (way, forward) =
            ((self.goal - middle).with_y(0.0), forward.with_y(0.0).normalize_or_zero());
        let (ahead, left) = (way.dot(forward), way.dot(Vector::Y.cross(forward)));
        // Its middle goes the way that lies between those of its two axles.
        if way.length() < NEAR_ENOUGH && ahead + left * libm::tan(steering) / 2.0 < 0.05 {
            return None;
        }
        // The steering with which its middle would pass through the place.
        let lock = FULL_LOCK.to_radians();
        let needed = libm::atan2(2.0 * wheelbase * left, way.length_squared() + ahead * wheelbase);
        let is_near = way.length() < NEAR_ENOUGH;
        self.is_backing =
            !is_near && needed.abs() > if self.is_backing { 0.75 * lock } else { 1.05 * lock };
        if self.is_backing {
            return Some(Pedals::for_speed(-CRAWL.min(self.top_speed), speed, -left.signum()));
        }
        let direct = KEENNESS * libm::atan2(left, ahead + wheelbase / 2.0);
        let is_far = way.length() > wheelbase;
        let turn =
            if is_far && direct.abs() > needed.abs() { direct } else { needed }.clamp(-lock, lock);
        let radius = wheelbase / libm::tan(turn.abs().max(steering.abs()));
        let limits =
            [(2.0 * CAUTION * BRAKING * way.length()).sqrt(), (CAUTION * GRAVITY * radius).sqrt()];
        // While the wheels are coming round, it would only go wide.
        let is_steered = (turn - steering).abs() < lock / 2.0;
        let wanted = limits.into_iter().fold(self.top_speed, f64::min).max(CREEP);
        Some(Pedals::for_speed(
            if is_steered { wanted } else { wanted.min(CRAWL / 2.0) },
            speed,
            turn / lock,
        ))
    }
}
