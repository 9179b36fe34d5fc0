//! How bodies move (BO-2): slide along one plane, stop dead against two.

use glam::Vec3;

use super::{
    Body, BodyId, Event, Limit, Party, World,
    body::SPEED_LIMIT,
    broad_phase::Workspace,
    contact::Sweep,
    fixes::{self, Fix},
    item::RISE_LIMIT,
};
use crate::{
    collide::{Sphere, Touch},
    level::{Level, WORLD_LIMIT},
};

/// BO-2, in units per tick squared.
pub const GRAVITY: f32 = 0.294;
/// BO-2, BO-6: a change of move, or a speed, under this many units counts for nothing.
pub const NEGLIGIBLE: f32 = 1.0 / 1024.0;
/// BO-6.
pub const FRICTION_KEEP: f32 = 0.75;
/// BO-6, in units per tick.
pub const FRICTION_LOSS: f32 = 0.0025;

/// What became of a move.
pub struct Outcome {
    pub motion: Vec3,
    /// The velocity that is left (UN-1).
    pub velocity: Vec3,
    pub hit: Option<Hit>,
}

#[derive(Clone, Copy)]
pub struct Hit {
    pub other: Party,
    pub touch: Touch,
    /// The part of the move that went into it.
    pub push: Vec3,
    /// What refused the slide.
    pub second: Option<Party>,
}

impl Outcome {
    fn unhindered(motion: Vec3) -> Self {
        Self { motion, velocity: motion, hit: None }
    }
}

impl Body {
    fn is_dynamic(&self) -> bool {
        self.moves_by_velocity && !self.left_world
    }
}

impl World {
    /// WO-6, step 5: every body is accelerated, and then each moves in turn, the oldest first.
    pub(super) fn move_bodies(&mut self, level: &Level) {
        let mut work = self.collision_work.take().unwrap_or_default();

        work.spheres.reset(self.bodies_in_use.len());
        for place in 0..self.bodies_in_use.len() {
            let id = self.bodies_in_use[place];
            let body = self.body_mut(id);
            body.previous_position = body.position;
            if self.tuning.switches.bodies_move {
                self.accelerate(id);
            }
            work.spheres.set(place, self.outer_sphere(id));
        }
        if self.tuning.switches.bodies_move {
            for place in 0..self.bodies_in_use.len() {
                let id = self.bodies_in_use[place];

                self.move_body(level, id, &mut work);
                work.spheres.set(place, self.outer_sphere(id));
                if work.overflowed {
                    work.overflowed = false;
                    self.events.push(Event::Refused { limit: Limit::QuadsInQuery, who: Some(id) });
                }
            }
            fixes::after_bodies_move(self, level, &mut work);
        }
        *self.collision_work = Some(work);
    }

    fn outer_sphere(&self, id: BodyId) -> Sphere {
        match id {
            BodyId::Object(index) if self.fixes.has(Fix::SolidObjects) => {
                fixes::solid::outer_sphere(&self.objects[index])
            }
            _ => self.body(id).sphere(),
        }
    }

    fn accelerate(&mut self, id: BodyId) {
        let body = self.body_mut(id);
        if !body.is_dynamic() {
            return;
        }
        if body.has_gravity {
            body.acceleration.y -= GRAVITY;
        }
        body.velocity = (body.velocity + body.acceleration).clamp_length_max(SPEED_LIMIT);
        body.acceleration = Vec3::ZERO;
        if let BodyId::Item(_) = id {
            body.velocity.y = body.velocity.y.min(RISE_LIMIT);
        }
    }

    fn move_body(&mut self, level: &Level, id: BodyId, work: &mut Workspace) {
        if let BodyId::Object(index) = id {
            self.animate_object(level, index);
        }
        let body = self.body(id);
        if !body.is_dynamic() {
            return;
        }
        let wanted = body.velocity;
        let outcome = match id {
            _ if !body.collides => Outcome::unhindered(wanted),
            BodyId::Object(index) if self.fixes.has(Fix::BoxCollision) => {
                fixes::boxes::resolve(self, level, index, work)
            }
            _ => self.resolve_move(level, id, wanted, work),
        };
        self.body_mut(id).position += outcome.motion;
        if let Some(hit) = outcome.hit {
            self.react(id, hit, outcome.velocity);
        }
        match id {
            BodyId::Character(index) => self.finish_character_move(level, index, outcome.hit, work),
            BodyId::Object(index) => {
                let object = &mut self.objects[index];
                object.matrix.translation = object.body.position;
            }
            BodyId::Item(index) => self.items[index].note_move(outcome.hit),
        }
        if self.tuning.world_has_edge {
            self.stop_at_edge(id);
        }
    }

    /// UN-17.
    fn stop_at_edge(&mut self, id: BodyId) {
        let body = self.body_mut(id);
        if body.position.abs().max_element() > WORLD_LIMIT {
            body.left_world = true;
            body.velocity = Vec3::ZERO;
            self.events.push(Event::LeftWorld { body: id });
        }
    }

    /// BO-2, steps 2 to 4. The body is never advanced to the point of contact, and never pushed
    /// out of an overlap.
    pub(super) fn resolve_move(
        &self,
        level: &Level,
        id: BodyId,
        wanted: Vec3,
        work: &mut Workspace,
    ) -> Outcome {
        if wanted == Vec3::ZERO {
            return Outcome::unhindered(wanted);
        }
        self.gather(level, id, wanted.length(), work);

        let mut motion = wanted;
        let Some(mut hit) = self.slide(level, id, &mut motion, work) else {
            return Outcome::unhindered(motion);
        };
        // UN-8.
        if matches!(id, BodyId::Character(_)) && self.tuning.clamp_slide {
            motion.y = motion.y.max(0.0);
        }
        if let Some(second) = self.slide(level, id, &mut motion, work) {
            hit.second = Some(second.other);
            motion = Vec3::ZERO;
        }
        Outcome { motion, velocity: motion, hit: Some(hit) }
    }

    /// Removes from `motion` its part into each plane, up to the first that counts as a hit.
    pub(super) fn slide(
        &self,
        level: &Level,
        id: BodyId,
        motion: &mut Vec3,
        work: &mut Workspace,
    ) -> Option<Hit> {
        let wanted = *motion;
        if wanted == Vec3::ZERO {
            return None;
        }
        let mut sweep = Sweep::new(self, level, id, wanted, work);
        while let Some(contact) = sweep.take_next() {
            let removed = contact.touch.normal * motion.dot(contact.touch.normal).min(0.0);
            *motion -= removed;
            if removed.abs().max_element() >= NEGLIGIBLE {
                return Some(Hit {
                    other: contact.other,
                    touch: contact.touch,
                    push: removed,
                    second: None,
                });
            }
            if sweep.starts_again_for(*motion) {
                *motion = wanted;
            }
        }
        None
    }

    /// Reports a hit, pushes what was hit, and applies friction to the velocity that is `left`.
    fn react(&mut self, id: BodyId, hit: Hit, left: Vec3) {
        let Hit { other, touch, push, second } = hit;
        self.events.push(Event::Hit { body: id, other, touch, second });
        if let Party::Body(other) = other {
            self.pass_on(id, other, push);
        }
        let (keep, loss) = match id {
            BodyId::Character(_) => return,
            BodyId::Object(_) => {
                (self.tuning.object_friction_keep, self.tuning.object_friction_loss)
            }
            BodyId::Item(_) => (FRICTION_KEEP, FRICTION_LOSS),
        };
        let velocity = if self.tuning.hits_change_velocity { left } else { self.body(id).velocity };
        self.body_mut(id).velocity = after_friction(velocity, keep, loss);
    }

    /// OB-7, IT-5: a mover pushes what it hits, unless it is a weapon that hits a character.
    fn pass_on(&mut self, mover: BodyId, other: BodyId, push: Vec3) {
        if let (BodyId::Item(item), BodyId::Character(_)) = (mover, other)
            && self.items[item].kind.is_weapon()
        {
            return;
        }
        let has_moved = self.push(other, push);
        if has_moved {
            self.events.push(Event::Pushed { body: other, by: mover });
        }
    }
}

/// BO-6.
fn after_friction(velocity: Vec3, keep: f32, loss: f32) -> Vec3 {
    let speed = velocity.length();
    if speed < NEGLIGIBLE {
        return Vec3::ZERO;
    }
    velocity * ((speed - loss).max(0.0).min(keep * speed) / speed)
}
