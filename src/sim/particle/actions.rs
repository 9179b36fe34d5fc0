//! The events that a particle gets, and the actions that its class gives each.

use glam::Vec3;

use super::{EVENT_BUDGET, PARTICLE_LIMIT, Particle, SECONDS_PER_TICK, ticks};
use crate::{
    level::{
        Level,
        particle_class::{Action, Trigger},
    },
    sim::{BodyId, Cause, Party, Strike, TICKS_PER_SECOND, World, body::SPEED_LIMIT},
};

impl Particle {
    fn stick(&mut self) {
        self.stuck = true;
        self.velocity = Vec3::ZERO;
    }
}

impl World {
    /// Sends an event from outside. Assumed: Start and Stop also switch its emitters.
    pub fn send(&mut self, level: &Level, index: usize, trigger: Trigger) {
        let particle = &mut self.particles[index];
        let count = level.classes.particles[particle.class].emitters.len();
        for timer in particle.emitters.iter_mut().take(count) {
            match trigger {
                Trigger::Start => *timer = timer.or(Some(0.0)),
                Trigger::Stop => *timer = None,
                _ => {}
            }
        }
        let mut budget = EVENT_BUDGET;
        self.dispatch(level, index, trigger, None, &mut budget);
    }

    /// Runs the actions that its class has for an event.
    pub(super) fn dispatch(
        &mut self,
        level: &Level,
        index: usize,
        trigger: Trigger,
        strike: Option<Strike>,
        budget: &mut u32,
    ) {
        if *budget == 0 || (!self.particles[index].alive && trigger != Trigger::Die) {
            return;
        }
        *budget -= 1;
        for &action in level.classes.particles[self.particles[index].class].on(trigger) {
            self.act(level, index, action, strike, budget);
        }
    }

    /// UN-13.
    pub(super) fn act(
        &mut self,
        level: &Level,
        index: usize,
        action: Action,
        strike: Option<Strike>,
        budget: &mut u32,
    ) {
        let random = &mut self.random;
        let particle = &mut self.particles[index];
        let Particle { class, position, velocity, direction, stuck, .. } = *particle;
        let in_flight = strike.is_none() && !stuck;
        match action {
            // It has moved already.
            Action::MoveLine => {}
            Action::Die => {
                if particle.alive {
                    particle.alive = false;
                    self.dispatch(level, index, Trigger::Die, strike, budget);
                }
                return;
            }
            Action::Send(trigger) => {
                self.dispatch(level, index, trigger, strike, budget);
                return;
            }
            Action::SetLifetime(seconds) => particle.ticks_left = Some(ticks(random.draw(seconds))),
            Action::Emit { emitter, count } => {
                let wanted = random.draw(count).round() as usize;
                let room = PARTICLE_LIMIT - self.particles.len();
                for _ in 0..wanted.min(room) {
                    self.emit(level, class, emitter, self.launch_from(index));
                }
            }
            Action::Hurt { damage, knockback } => {
                if let Some(Strike { other: Party::Body(BodyId::Character(victim)), .. }) = strike {
                    let damage = random.draw(damage);
                    let knockback = random.draw(knockback);
                    self.knock_back(victim, direction.with_y(0.0) * knockback);
                    self.hurt(level, victim, damage.round() as i32, direction, Cause::Wounds);
                }
            }
            Action::Blast { damage, knockback, radius } => {
                let damage = random.draw(damage);
                let knockback = random.draw(knockback);
                let radius = random.draw(radius);
                self.blast(level, position, radius, knockback, damage);
            }
            Action::Gravity(_) | Action::Resistance { .. } if !in_flight => {}
            Action::Gravity(fraction) => {
                let gravity = random.draw(fraction) * self.tuning.particle_gravity;
                particle.velocity.y -= gravity * SECONDS_PER_TICK;
            }
            Action::Resistance { rate, least_speed } => {
                if velocity.length() > random.draw(least_speed) {
                    particle.velocity *= (1.0 - random.draw(rate) * SECONDS_PER_TICK).max(0.0);
                }
            }
            Action::SetSpeed(speed) => particle.velocity = direction * random.draw(speed),
            Action::Stick => particle.stick(),
            Action::Bounce { direct, glancing } => {
                if let Some(Strike { touch, .. }) = strike {
                    let into = velocity.project_onto_normalized(touch.normal);
                    let along = velocity - into;
                    particle.velocity = along * random.draw(glancing) - into * random.draw(direct);
                    particle.has_bounced = true;
                }
            }
            Action::StopIfSlow(speed) => {
                if velocity.length() < random.draw(speed) {
                    particle.stick();
                }
            }
        }
        let particle = &mut self.particles[index];
        particle.velocity =
            particle.velocity.clamp_length_max(SPEED_LIMIT * TICKS_PER_SECOND as f32);
    }
}
