//! The events that a particle gets, and the actions that its class gives each.

use glam::Vec3;

use super::{EVENT_BUDGET, PARTICLE_LIMIT, Particle, SECONDS_PER_TICK, ticks};
use crate::{
    level::{
        Level,
        particle_class::{Action, Trigger},
    },
    sim::{BodyId, Cause, Party, TICKS_PER_SECOND, World, body::SPEED_LIMIT, probe::Strike},
};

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
        self.dispatch(level, index, trigger, None, &mut { EVENT_BUDGET });
    }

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
        let Particle { class, position, mut velocity, direction, stuck, .. } =
            self.particles[index];
        let in_flight = strike.is_none() && !stuck;
        match action {
            Action::MoveLine => {}
            Action::Die => {
                if std::mem::take(&mut self.particles[index].alive) {
                    self.dispatch(level, index, Trigger::Die, strike, budget);
                }
                return;
            }
            Action::Send(trigger) => return self.dispatch(level, index, trigger, strike, budget),
            Action::SetLifetime(seconds) => {
                self.particles[index].ticks_left = Some(ticks(self.draw(seconds)))
            }
            Action::Emit { emitter, count } => {
                for _ in 0..(self.draw(count).round() as usize)
                    .min(PARTICLE_LIMIT - self.particles.len())
                {
                    self.emit(level, class, emitter, self.launch_from(index));
                }
            }
            Action::Hurt { damage, knockback } => {
                if let Some(Party::Body(BodyId::Character(victim))) =
                    strike.map(|strike| strike.other)
                {
                    let (damage, knockback) = (self.draw(damage), self.draw(knockback));
                    self.knock_back(victim, direction.with_y(0.0) * knockback);
                    self.hurt(level, victim, damage.round() as i32, direction, Cause::Wounds);
                }
            }
            Action::Blast { damage, knockback, radius } => {
                let [damage, knockback, radius] =
                    [damage, knockback, radius].map(|amount| self.draw(amount));
                self.blast(level, position, radius, knockback, damage);
            }
            Action::Gravity(fraction) if in_flight => {
                velocity.y -= self.draw(fraction) * self.tuning.particle_gravity * SECONDS_PER_TICK;
            }
            Action::Resistance { rate, least_speed }
                if in_flight && velocity.length() > self.draw(least_speed) =>
            {
                velocity *= (1.0 - self.draw(rate) * SECONDS_PER_TICK).max(0.0);
            }
            Action::Gravity(_) | Action::Resistance { .. } => {}
            Action::SetSpeed(speed) => velocity = direction * self.draw(speed),
            Action::Stick => (self.particles[index].stuck, velocity) = (true, Vec3::ZERO),
            Action::Bounce { direct, glancing } => {
                if let Some(Strike { touch, .. }) = strike {
                    let into = velocity.project_onto_normalized(touch.normal);
                    velocity = (velocity - into) * self.draw(glancing) - into * self.draw(direct);
                    self.particles[index].has_bounced = true;
                }
            }
            Action::StopIfSlow(speed) => {
                if velocity.length() < self.draw(speed) {
                    (self.particles[index].stuck, velocity) = (true, Vec3::ZERO);
                }
            }
        }
        self.particles[index].velocity =
            velocity.clamp_length_max(SPEED_LIMIT * TICKS_PER_SECOND as f32);
    }
}
