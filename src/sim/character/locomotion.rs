//! The move that a character wants this tick: walking, jumping, falling and knockback (CH-2, JU).

use glam::{Vec3, Vec3Swizzles};

use super::{Character, Footing, Posture};
use crate::{
    collide::QuadFlags,
    format::character::Jump,
    level::{Level, body::strides::Way, classes::CharacterClass},
    sim::{BodyId, Cause, Event, Keys, World, fixes, tuning::Tuning},
};

/// CH-2: a grounded character drops by at least this many units a tick.
pub const GROUND_DROP: f32 = 0.5;
/// CH-2: the widest gap to the floor that it closes at once, in units.
const GAP_REACH: f32 = 4.0;
/// CH-7: the share of the knockback that is spent each tick.
pub const KNOCKBACK_SPENT: f32 = 0.07;
const KNOCKBACK_KEPT: f32 = 0.93;
/// CH-7, in units.
const KNOCKBACK_SPENT_UNDER: f32 = 0.1;
/// JU-5.
const LETHAL_AIR_TICKS: u32 = 300;
/// Assumed: how long a fallen character lies before a key can raise it, and before an AI rises.
const TICKS_DOWN: u32 = 30;
const AI_TICKS_DOWN: u32 = 120;

impl World {
    /// WO-6, step 3.
    pub(in crate::sim) fn plan_character_motion(&mut self, level: &Level) {
        for index in 0..self.characters.len() {
            let character = &mut self.characters[index];
            if !character.present || character.body.left_world {
                continue;
            }
            character.position = character.body.position;
            character.carried_turn = None;
            character.last_heading = (character.facing, character.forward());
            self.run_errand(level, index);
            self.ask_for_animations(level, index);
            let character = &mut self.characters[index];
            character.update_posture();
            let led_to = character.next_place.take();
            let is_carried = character.carried.is_some() || led_to.is_some();
            if character.carried.is_some() {
                character.follow_animation(&self.tuning);
            } else if let Some(place) = led_to {
                character.carry_to(place);
            } else if character.is_active() {
                self.plan_move(level, index);
            } else {
                character.glide(level, &self.tuning);
            }
            self.advance_animation(level, index);
            self.reshape(index);
            let character = &mut self.characters[index];
            let is_rising_free = character.escaping && character.drop == 0.0;
            character.body.collides =
                !character.floats(&self.tuning) && !is_carried && !is_rising_free;
        }
    }

    /// CH-2.
    fn plan_move(&mut self, level: &Level, index: usize) {
        let character = &mut self.characters[index];
        let class = &level.classes.characters[character.class];
        let step = character.ground_step(class, &self.tuning);
        let take_off = character.leaves_the_ground(step);
        let local = if character.floats(&self.tuning) {
            character.footing = Footing::Ground(None);
            step
        } else if let Footing::Air { velocity, ticks } = character.footing {
            self.fly(level, index, velocity, ticks)
        } else if let Some(velocity) = take_off {
            self.jump(level, index, velocity)
        } else {
            let feet = character.body.position;
            step.with_y(-self.gap_to_floor(level, index, feet))
        };

        let character = &mut self.characters[index];
        let motion = character.to_world(local)
            + character.spend_knockback()
            + character.glide_to_console(level);
        character.drop = (-motion.y).max(0.0);
        character.body.velocity = motion.with_y(motion.y.max(0.0));
    }

    /// JU-1. Returns the velocity of the take-off.
    fn jump(&mut self, level: &Level, index: usize, ground_velocity: Vec3) -> Vec3 {
        let escape = fixes::unwedge::escape(self, level, index);
        let character = &mut self.characters[index];
        let jump = &level.classes.characters[character.class].jump;
        let velocity = escape.unwrap_or(take_off(ground_velocity, character.controls.keys, jump));
        character.escaping |= escape.is_some();
        character.footing = Footing::Air { velocity, ticks: 1 };
        character.fall_start = character.body.position.y;
        self.events.push(Event::Jumped { character: index });
        velocity
    }

    /// JU-2, JU-5: the velocity of one more tick in the air, after `ticks` of them.
    ///
    /// Gravity follows each move. It is applied here, just before the next, so that a key held only
    /// for the take-off adds no boost (NU-8).
    fn fly(&mut self, level: &Level, index: usize, mut velocity: Vec3, ticks: u32) -> Vec3 {
        let character = &mut self.characters[index];
        let jump = &level.classes.characters[character.class].jump;
        if ticks > 0 {
            velocity.y = (velocity.y - jump.gravity).max(jump.terminal_speed);
            let boosts = character.controls.keys.contains(Keys::Jump) && !character.escaping;
            let window = i64::from(jump.boost_ticks) + i64::from(self.tuning.extra_boosts);
            if boosts && i64::from(ticks) < window {
                velocity.y += jump.boost;
            }
        }
        character.footing = Footing::Air { velocity, ticks: ticks.saturating_add(1) };
        if ticks == LETHAL_AIR_TICKS {
            self.kill(level, index, Cause::AirTime);
        }
        velocity
    }

    fn gap_to_floor(&self, level: &Level, index: usize, feet: Vec3) -> f32 {
        let below = |depth: f32| feet - Vec3::Y * depth;
        let floor = self.cast_near(
            level,
            BodyId::Character(index),
            below(GROUND_DROP),
            below(GAP_REACH),
            QuadFlags::CHARACTER_MASK,
        );
        floor.map_or(GROUND_DROP, |hit| feet.y - hit.point.y)
    }
}

impl Character {
    pub fn to_world(&self, local: Vec3) -> Vec3 {
        let forward = self.forward();
        Vec3::Y.cross(forward) * local.x + Vec3::Y * local.y + forward * local.z
    }

    /// Throws it into the air, with a velocity in the world's axes.
    #[cfg(feature = "props")]
    pub fn launch(&mut self, velocity: Vec3) {
        let forward = self.forward();
        let left = Vec3::Y.cross(forward);
        let velocity = Vec3::new(velocity.dot(left), velocity.y, velocity.dot(forward));
        self.footing = Footing::Air { velocity, ticks: 0 };
    }

    /// CH-8.
    fn floats(&self, tuning: &Tuning) -> bool {
        self.no_collision || !tuning.switches.characters_collide
    }

    /// UN-10: an inactive AI follows its route on the room's floor, through anything.
    fn glide(&mut self, level: &Level, tuning: &Tuning) {
        let step = self.ground_step(&level.classes.characters[self.class], tuning);
        self.body.previous_position = self.body.position;
        if step == Vec3::ZERO || !tuning.inactive_ais_move {
            return;
        }
        let mut to = self.body.position + self.to_world(step);
        if let Some(room) = self.brain.room() {
            to.y = level.environment.rooms.all[room].floor_height(to.xz());
        }
        self.body.position = to;
    }

    /// The velocity that it jumps with, if it does so now. The stand-in needs no run-up (AS-7).
    fn leaves_the_ground(&mut self, step: Vec3) -> Option<Vec3> {
        let jumps = self.controls.pressed.contains(Keys::Jump) && !self.is_lying();
        match self.actor_mut() {
            Some(actor) => actor.animator.take_off(),
            None => jumps.then_some(step),
        }
    }

    /// PO-1, UN-7: this frame's root motion, relative to the facing.
    fn ground_step(&mut self, class: &CharacterClass, tuning: &Tuning) -> Vec3 {
        if !self.on_ground() {
            return Vec3::ZERO;
        }
        let direction = self.controls.keys.direction().normalize_or_zero();
        if let Some(actor) = self.actor() {
            let scale = if tuning.scale_affects_speed { tuning.scale(class) } else { 1.0 };
            let is_still = actor.is_at_rest || self.errand.is_some_and(|it| it.is_gliding());
            self.ground_velocity =
                if is_still { Vec3::ZERO } else { actor.animator.step() * scale };
        } else if direction == Vec3::ZERO || self.is_lying() {
            self.stride = 0;
            self.ground_velocity = Vec3::ZERO;
        } else {
            let gait = self.controls.gait();
            let speed = match class.anatomy.strides().cycle(gait, Way::of(direction)) {
                [] => tuning.speed(gait),
                frames => frames[self.stride as usize % frames.len()],
            };
            self.stride += 1;
            self.ground_velocity = direction * speed;
        }
        self.ground_velocity
    }

    /// CH-7.
    fn spend_knockback(&mut self) -> Vec3 {
        if !self.on_ground() || self.knockback.length() < KNOCKBACK_SPENT_UNDER {
            self.knockback = Vec3::ZERO;
        }
        let spent = self.knockback * KNOCKBACK_SPENT;
        self.knockback *= KNOCKBACK_KEPT;
        spent
    }

    fn update_posture(&mut self) {
        let (keys, is_posed) = (self.controls.keys, self.actor().is_some());
        if let Posture::Lying { face_down, ticks } = self.posture {
            let rises = if is_posed {
                false
            } else if self.brain.steers {
                ticks >= AI_TICKS_DOWN
            } else {
                ticks >= TICKS_DOWN && keys.intersects(Keys::DIRECTIONS | Keys::Jump | Keys::Crouch)
            };
            if !(rises && self.is_alive() && self.on_ground()) {
                self.posture = Posture::Lying { face_down, ticks: ticks.saturating_add(1) };
                return;
            }
        }
        if !is_posed {
            self.posture =
                if keys.contains(Keys::Crouch) { Posture::Crouched } else { Posture::Standing };
        }
    }

    pub(super) fn carry_to(&mut self, place: Vec3) {
        let from = self.body.position;
        self.teleport(place);
        self.drop = 0.0;
        if self.is_active() {
            // The body still makes the move in its turn, so that it is drawn smoothly.
            self.body.position = from;
            self.body.velocity = place - from;
            self.position = from;
        }
    }
}

/// JU-1.
fn take_off(ground_velocity: Vec3, keys: Keys, jump: &Jump) -> Vec3 {
    let along = ground_velocity.abs().max(Vec3::splat(jump.speed / 2.0));
    (keys.direction() * along).with_y(jump.speed)
}
