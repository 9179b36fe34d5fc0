//! Explosions: a particle's, and the console's.

use glam::Vec3;

use super::{BodyId, Cause, World, character::locomotion::KNOCKBACK_SPENT};
use crate::level::Level;

/// Assumed: a blast knocks a character over if it gives at least this much knockback.
const KNOCKDOWN: f32 = 10.0;
/// How much of a character's knockback is the speed that an object gets from the same blast:
/// both then start off equally fast (CH-7).
const KNOCKBACK_PER_SPEED: f32 = 1.0 / KNOCKBACK_SPENT;

impl World {
    /// Pushes every body away from `centre`: with `speed` there, falling off to nothing at `radius`.
    /// Returns how many it moved.
    pub fn explode(&mut self, level: &Level, centre: Vec3, radius: f32, speed: f32) -> usize {
        self.blast(level, centre, radius, speed * KNOCKBACK_PER_SPEED, 0.0)
    }

    pub(super) fn blast(
        &mut self,
        level: &Level,
        centre: Vec3,
        radius: f32,
        knockback: f32,
        damage: f32,
    ) -> usize {
        let mut moved = 0;
        // What the dying drop is added at the end of the list, and is not blown away again.
        for place in 0..self.bodies_in_use.len() {
            let id = self.bodies_in_use[place];
            let Some((direction, strength)) = blast_push(centre, radius, self.body(id).centre())
            else {
                continue;
            };
            let knockback = strength * knockback;
            let has_moved = match id {
                BodyId::Character(index) => {
                    self.blast_character(level, index, direction, knockback, strength * damage)
                }
                _ => self.push(id, direction * (knockback / KNOCKBACK_PER_SPEED)),
            };
            moved += usize::from(has_moved);
        }
        moved
    }

    /// Returns whether it was moved.
    fn blast_character(
        &mut self,
        level: &Level,
        index: usize,
        direction: Vec3,
        knockback: f32,
        damage: f32,
    ) -> bool {
        let has_moved = self.knock_back(index, direction.with_y(0.0) * knockback);
        if has_moved && knockback >= KNOCKDOWN {
            self.knock_down_toward(level, index, direction);
        }
        self.hurt(level, index, damage.round() as i32, direction, Cause::Wounds);
        has_moved
    }
}

/// The direction of a blast at a point, and its strength there, from 0 to 1.
pub fn blast_push(centre: Vec3, radius: f32, point: Vec3) -> Option<(Vec3, f32)> {
    let strength = 1.0 - point.distance(centre) / radius;
    (strength > 0.0 && radius > 0.0).then(|| ((point - centre).normalize_or(Vec3::Y), strength))
}
