//! Reaching into the world from outside a body: a particle's path, a ray, a blast.

use glam::Vec3;

use super::{BodyId, Cause, Party, World, character::locomotion::KNOCKBACK_SPENT};
use crate::{
    collide::{RayHit, Sphere, Touch},
    level::Level,
};

/// Assumed: a blast knocks a character over if it gives at least this much knockback.
const KNOCKDOWN: f32 = 10.0;
/// How much of a character's knockback is the speed that an object gets from the same blast:
/// both then start off equally fast (CH-7).
const KNOCKBACK_PER_SPEED: f32 = 1.0 / KNOCKBACK_SPENT;

#[derive(Clone, Copy, Debug)]
pub struct Strike {
    pub fraction: f32,
    pub other: Party,
    pub touch: Touch,
}

impl From<RayHit> for Strike {
    fn from(RayHit { quad, fraction, point, normal }: RayHit) -> Self {
        Self { fraction, other: Party::Quad(quad), touch: Touch { point, normal } }
    }
}

impl World {
    /// PA-3, PA-4: where a moving sphere first meets one body. Starting inside counts at once.
    pub fn strike_body(
        &self,
        id: BodyId,
        sphere: Sphere,
        span: Vec3,
        whole_box: bool,
    ) -> Option<Strike> {
        let body = self.body(id);
        let grown = |part: Sphere| Sphere { radius: part.radius + sphere.radius, ..part };
        let tree = body.tree();
        let strike = |fraction: f32, touch| Strike { fraction, other: Party::Body(id), touch };
        if let BodyId::Object(index) = id
            && self.objects[index].has_box
        {
            if !whole_box && sphere.centre.distance(tree.root.centre) > grown(tree.root).radius {
                return None;
            }
            let solid = self.objects[index].collision_box();
            let fraction = solid.cast(sphere, span)?;
            return Some(strike(fraction, solid.nearest(sphere.centre + span * fraction).0));
        }
        grown(tree.root).cast(sphere.centre, span)?;
        // UN-6: a character's leaves stand in for its parts.
        let hits =
            tree.leaves().filter_map(|leaf| Some((grown(leaf).cast(sphere.centre, span)?, leaf)));
        let (fraction, leaf) = hits.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let normal = (sphere.centre + span * fraction - leaf.centre).normalize_or(Vec3::Y);
        Some(strike(fraction, Touch { point: leaf.centre + normal * leaf.radius, normal }))
    }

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
        // Those who die add what they drop to the roster, and it is not blown away again.
        for place in 0..self.roster.len() {
            let id = self.roster[place];
            let Some((direction, strength)) = blast_push(centre, radius, self.body(id).centre())
            else {
                continue;
            };
            let BodyId::Character(index) = id else {
                moved += usize::from(
                    self.push(id, direction * (strength * knockback / KNOCKBACK_PER_SPEED)),
                );
                continue;
            };
            if self.knock_back(index, direction.with_y(0.0) * (strength * knockback)) {
                moved += 1;
                if strength * knockback >= KNOCKDOWN {
                    self.knock_down(index, direction.dot(self.characters[index].forward()) > 0.0);
                }
            }
            self.hurt(level, index, (strength * damage).round() as i32, direction, Cause::Wounds);
        }
        moved
    }
}

/// The direction of a blast at a point, and its strength there, from 0 to 1.
pub fn blast_push(centre: Vec3, radius: f32, point: Vec3) -> Option<(Vec3, f32)> {
    let strength = 1.0 - point.distance(centre) / radius;
    (strength > 0.0 && radius > 0.0).then(|| ((point - centre).normalize_or(Vec3::Y), strength))
}
