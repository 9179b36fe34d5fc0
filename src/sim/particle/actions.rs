//! The events that a particle gets, and the actions that its class gives each (PA-8 to PA-10).

use glam::Vec3;

use super::{EVENT_BUDGET, PARTICLE_LIMIT, Particle, SECONDS_PER_TICK, life, ticks};
use crate::{
    collide::Sphere,
    level::{
        Level,
        particle_class::{Action, Switch, Trigger},
    },
    sim::{BodyId, Cause, Party, Strike, TICKS_PER_SECOND, World, body::SPEED_LIMIT},
};

/// PA-9: the mask has no bit for an action after the 32nd.
fn bit_of(action: u32) -> u32 {
    1_u32.checked_shl(action).unwrap_or(0)
}

fn quad_hit(strike: Option<Strike>) -> Option<u32> {
    match strike?.other {
        Party::Quad(quad) => Some(quad),
        Party::Body(_) => None,
    }
}

impl World {
    /// Sends an event from outside.
    pub fn send(&mut self, level: &Level, index: usize, trigger: Trigger) {
        let mut budget = EVENT_BUDGET;
        self.dispatch(level, index, trigger, None, &mut budget);
    }

    /// PA-8: runs an event's actions in order, until one kills the particle or ends the list.
    pub(super) fn dispatch(
        &mut self,
        level: &Level,
        index: usize,
        trigger: Trigger,
        strike: Option<Strike>,
        budget: &mut u32,
    ) {
        let Particle { class, alive: was_alive, .. } = self.particles[index];
        if *budget == 0 || (!was_alive && trigger != Trigger::Die) {
            return;
        }
        *budget -= 1;
        for (number, &action) in (0..).zip(level.classes.particles[class].on(trigger)) {
            if trigger == Trigger::Update
                && self.particles[index].switched_off & bit_of(number) != 0
            {
                continue;
            }
            if self.ends_list(level, index, action, strike) {
                return;
            }
            self.act(level, index, action, strike, budget);
            if action == Action::Die || self.particles[index].alive != was_alive {
                return;
            }
        }
    }

    /// Whether its update event, as it stands, gets as far as a movement action (PA-1, PA-6).
    pub(super) fn will_move(&mut self, level: &Level, index: usize) -> bool {
        let Particle { class, stuck, switched_off, .. } = self.particles[index];
        let actions = (0..).zip(level.classes.particles[class].on(Trigger::Update));
        let actions = actions.filter(|&(number, _)| switched_off & bit_of(number) == 0);
        let mut reached = actions.take_while(|&(_, &it)| !self.ends_list(level, index, it, None));
        !stuck && reached.any(|(_, &action)| action == Action::MoveLine)
    }

    pub(super) fn end_particle(
        &mut self,
        level: &Level,
        index: usize,
        strike: Option<Strike>,
        budget: &mut u32,
    ) {
        if std::mem::take(&mut self.particles[index].alive) {
            self.dispatch(level, index, Trigger::Die, strike, budget);
        }
    }

    fn ends_list(
        &mut self,
        level: &Level,
        index: usize,
        action: Action,
        strike: Option<Strike>,
    ) -> bool {
        match action {
            Action::StopIfSlow(speed) => {
                self.particles[index].velocity.length() < self.random.draw(speed)
            }
            Action::StopIfBreakable => {
                quad_hit(strike).is_some_and(|quad| self.is_breakable(level, quad))
            }
            _ => false,
        }
    }

    fn act(
        &mut self,
        level: &Level,
        index: usize,
        action: Action,
        strike: Option<Strike>,
        budget: &mut u32,
    ) {
        let particle = &mut self.particles[index];
        let class = particle.class;
        match action {
            Action::Die => self.end_particle(level, index, strike, budget),
            Action::Send(trigger) => self.dispatch(level, index, trigger, strike, budget),
            Action::FadeOut(seconds) => {
                particle.ticks_left = Some(ticks(self.random.draw(seconds)))
            }
            Action::SetLifetime(seconds) => particle.ticks_left = life(self.random.draw(seconds)),
            Action::Emit { emitter, count } => {
                let wanted = self.random.draw(count).round() as usize;
                let room = PARTICLE_LIMIT - self.particles.len();
                for _ in 0..wanted.min(room) {
                    self.emit(level, class, emitter, self.launch_from(index));
                }
            }
            Action::SwitchEmitter { emitter, on } => {
                let count = level.classes.particles[class].emitters.len();
                if let Some(timer) = particle.emitters.iter_mut().take(count).nth(emitter) {
                    *timer = on.then(|| timer.unwrap_or(0.0));
                }
            }
            Action::SwitchAnother { action, switch } => self.switch_action(index, action, switch),
            Action::Hurt { .. }
            | Action::Blast { .. }
            | Action::BreakGlass(_)
            | Action::GlassCharge(_) => {
                self.do_damage(level, index, action, strike);
            }
            Action::Gravity(_)
            | Action::Resistance { .. }
            | Action::SetSpeed(_)
            | Action::Stick
            | Action::Bounce { .. } => self.change_velocity(index, action, strike),
            // It has moved already, and the list has not ended.
            Action::MoveLine | Action::StopIfSlow(_) | Action::StopIfBreakable => {}
            Action::Skipped => {}
        }
    }

    /// PA-9.
    fn switch_action(&mut self, index: usize, action: u32, switch: Switch) {
        let particle = &mut self.particles[index];
        let on = match switch {
            Switch::Now { on } => on,
            Switch::WhileAbove(high, low) => self.random.draw(high) > self.random.draw(low),
            Switch::Late { on, seconds } => {
                let due = ticks(self.random.draw(seconds));
                if particle.ticks_left.is_none_or(|left| left > due) {
                    return;
                }
                on
            }
        };
        particle.switched_off &= !bit_of(action);
        particle.switched_off |= if on { 0 } else { bit_of(action) };
    }

    fn do_damage(&mut self, level: &Level, index: usize, action: Action, strike: Option<Strike>) {
        let Particle { position, direction, .. } = self.particles[index];
        match action {
            Action::Hurt { damage, knockback } => {
                if let Some(Strike { other: Party::Body(BodyId::Character(victim)), .. }) = strike {
                    let [damage, knockback] = [damage, knockback].map(|it| self.random.draw(it));
                    self.knock_back(victim, direction.with_y(0.0) * knockback);
                    self.hurt(level, victim, damage.round() as i32, direction, Cause::Wounds);
                }
            }
            Action::Blast { damage, knockback, radius, breaks_glass } => {
                let [damage, knockback, radius] =
                    [damage, knockback, radius].map(|it| self.random.draw(it));
                self.blast(level, position, radius, knockback, damage);
                if breaks_glass && damage > self.tuning.glass_strength {
                    self.break_quads_within(level, Sphere { centre: position, radius });
                }
            }
            Action::BreakGlass(damage) => {
                if let Some(quad) = quad_hit(strike).filter(|&quad| self.is_breakable(level, quad))
                    && self.random.draw(damage) > self.tuning.glass_strength
                {
                    self.break_quad(level, quad);
                }
            }
            Action::GlassCharge(radius) => {
                let radius = self.random.draw(radius);
                self.break_quads_within(level, Sphere { centre: position, radius });
            }
            _ => {}
        }
    }

    /// PA-6, UN-13.
    fn change_velocity(&mut self, index: usize, action: Action, strike: Option<Strike>) {
        let random = &mut self.random;
        let particle = &mut self.particles[index];
        let Particle { velocity, direction, stuck, .. } = *particle;
        particle.stuck |= action == Action::Stick;
        let changed = match (action, strike) {
            (Action::Stick, _) => Vec3::ZERO,
            (Action::Bounce { direct, glancing }, Some(Strike { touch, .. })) => {
                let into = velocity.project_onto_normalized(touch.normal);
                particle.has_bounced = true;
                (velocity - into) * random.draw(glancing) - into * random.draw(direct)
            }
            _ if stuck || strike.is_some() => velocity,
            (Action::Gravity(fraction), _) => {
                let gravity = random.draw(fraction) * self.tuning.particle_gravity;
                velocity - Vec3::Y * (gravity * SECONDS_PER_TICK)
            }
            (Action::Resistance { rate, least_speed }, _)
                if velocity.length() > random.draw(least_speed) =>
            {
                velocity * (1.0 - random.draw(rate) * SECONDS_PER_TICK).max(0.0)
            }
            (Action::SetSpeed(speed), _) => direction * random.draw(speed),
            _ => velocity,
        };
        particle.velocity = changed.clamp_length_max(SPEED_LIMIT * TICKS_PER_SECOND as f32);
    }
}
