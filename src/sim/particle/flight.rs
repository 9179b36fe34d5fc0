//! A particle's move, and what stops it (PA-2 to PA-5).

use glam::Vec3;

use super::{Particle, SECONDS_PER_TICK};
use crate::{
    collide::{QuadFlags, Sphere},
    level::Level,
    sim::{Party, Strike, World},
};

/// How far from a wall a particle that hit it is left, in units, so that it can bounce away.
const WALL_GAP: f32 = 0.01;

impl World {
    pub(super) fn move_particle(&mut self, level: &Level, index: usize) -> Option<Strike> {
        let span = self.particles[index].velocity * SECONDS_PER_TICK;
        if span == Vec3::ZERO {
            return None;
        }
        let strike = self.first_strike(level, &self.particles[index], span);

        let particle = &mut self.particles[index];
        particle.direction = span.normalize_or(particle.direction);
        particle.position = match strike {
            None => particle.position + span,
            Some(Strike { other: Party::Quad(_), touch, .. }) => {
                touch.point + touch.normal * WALL_GAP
            }
            Some(strike) => particle.position + span * strike.fraction,
        };
        strike
    }

    /// A wall wins a tie, and then the older body.
    fn first_strike(&self, level: &Level, particle: &Particle, span: Vec3) -> Option<Strike> {
        let class = &level.classes.particles[particle.class];
        let from = particle.position;
        let mut first = None;
        if class.hits_walls {
            first = self.cast(level, from, from + span, QuadFlags::OBJECT_MASK).map(Strike::from);
        }
        if !class.hits_bodies {
            return first;
        }

        let sphere = Sphere { centre: from, radius: class.radius };
        let owner = particle.owner.and_then(|owner| self.resolve(owner));
        for &id in &self.bodies_in_use {
            if !self.body(id).collides || Some(id) == owner {
                continue;
            }
            let Some(strike) = self.strike_body(id, sphere, span, false) else { continue };
            // After a bounce it may still touch what it is leaving.
            let counts = !particle.has_bounced || strike.touch.normal.dot(span) < 0.0;
            if counts
                && first.is_none_or(|first| strike.fraction.total_cmp(&first.fraction).is_lt())
            {
                first = Some(strike);
            }
        }
        first
    }
}
