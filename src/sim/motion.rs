//! How bodies move (BO-2): slide along one plane, stop dead against two.

use glam::Vec3;

use super::{
    BodyId, Event, Limit, Party, World,
    body::SPEED_LIMIT,
    contact::{Contact, Workspace, take_next},
    fixes::{self, Fix},
    item::{ItemKind, RISE_LIMIT},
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

impl World {
    pub(super) fn move_bodies(&mut self, level: &Level) {
        let mut work = std::mem::take(&mut *self.scratch);
        work.make_room();

        work.neighbours.reset(self.roster.len());
        for place in 0..self.roster.len() {
            let id = self.roster[place];
            let body = self.body_mut(id);
            body.previous_position = body.position;
            if self.tuning.switches.bodies_move {
                self.accelerate(id);
            }
            work.neighbours.set(place, self.outer_sphere(id));
        }
        if self.tuning.switches.bodies_move {
            for place in 0..self.roster.len() {
                let id = self.roster[place];
                work.nearby.use_list(place);
                self.move_body(level, id, &mut work);
                work.neighbours.set(place, self.outer_sphere(id));
                if std::mem::take(&mut work.overflowed) {
                    self.events.push(Event::Refused { limit: Limit::QuadsInQuery, who: Some(id) });
                }
            }
            fixes::after_bodies_move(self, level, &mut work);
        }
        *self.scratch = work;
    }

    fn outer_sphere(&self, id: BodyId) -> Sphere {
        match id {
            BodyId::Object(index) if self.fixes.has(Fix::SolidObjects) => {
                fixes::solid::outer_sphere(&self.objects[index])
            }
            _ => Sphere { centre: self.body(id).centre(), radius: self.body(id).radius() },
        }
    }

    fn accelerate(&mut self, id: BodyId) {
        let body = self.body_mut(id);
        if !body.moves_by_velocity || body.left_world {
            return;
        }
        if body.has_gravity {
            body.acceleration.y -= GRAVITY;
        }
        body.velocity =
            (body.velocity + std::mem::take(&mut body.acceleration)).clamp_length_max(SPEED_LIMIT);
        if let BodyId::Item(_) = id {
            body.velocity.y = body.velocity.y.min(RISE_LIMIT);
        }
    }

    fn move_body(&mut self, level: &Level, id: BodyId, work: &mut Workspace) {
        if let BodyId::Object(index) = id {
            self.animate_object(level, index);
        }
        let body = self.body(id);
        if !body.moves_by_velocity || body.left_world {
            return;
        }
        let wanted = body.velocity;
        let outcome = match id {
            _ if !body.collides => Outcome { motion: wanted, velocity: wanted, hit: None },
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
                self.objects[index].matrix.translation = self.objects[index].body.position
            }
            BodyId::Item(index) => self.items[index].note_move(outcome.hit),
        }
        if self.tuning.world_has_edge && self.body(id).position.abs().max_element() > WORLD_LIMIT {
            let body = self.body_mut(id);
            (body.left_world, body.velocity) = (true, Vec3::ZERO);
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
        let mut motion = wanted;
        let mut hit = None;
        if wanted != Vec3::ZERO {
            self.gather(level, id, wanted.length(), work);
            if let Some((Contact { other, touch, .. }, push)) =
                self.slide(level, id, &mut motion, work)
            {
                if matches!(id, BodyId::Character(_)) && self.tuning.clamp_slide {
                    motion.y = motion.y.max(0.0);
                }
                let second =
                    self.slide(level, id, &mut motion, work).map(|(contact, _)| contact.other);
                if second.is_some() {
                    motion = Vec3::ZERO;
                }
                hit = Some(Hit { other, touch, push, second });
            }
        }
        Outcome { motion, velocity: motion, hit }
    }

    /// Removes from `motion` its part into each plane, up to the first that counts as a hit.
    fn slide(
        &self,
        level: &Level,
        id: BodyId,
        motion: &mut Vec3,
        work: &mut Workspace,
    ) -> Option<(Contact, Vec3)> {
        let wanted = *motion;
        if wanted == Vec3::ZERO {
            return None;
        }
        self.find_contacts(level, id, wanted, work);
        while let Some(contact) = take_next(&mut work.contacts, wanted, self.tuning.contact_tie) {
            let removed = contact.touch.normal * motion.dot(contact.touch.normal).min(0.0);
            *motion -= removed;
            if removed.abs().max_element() >= NEGLIGIBLE {
                return Some((contact, removed));
            }
        }
        None
    }

    fn react(&mut self, id: BodyId, Hit { other, touch, push, second }: Hit, velocity: Vec3) {
        self.events.push(Event::Hit { body: id, other, touch, second });
        if let Party::Body(other) = other {
            let weapon_on_character = matches!((id, other), (BodyId::Item(item), BodyId::Character(_))
                if matches!(self.items[item].kind, ItemKind::Weapon(_)));
            if !weapon_on_character && self.push(other, push) {
                self.events.push(Event::Pushed { body: other, by: id });
            }
        }
        let (keep, loss) = match id {
            BodyId::Character(_) => return,
            BodyId::Object(_) => {
                (self.tuning.object_friction_keep, self.tuning.object_friction_loss)
            }
            BodyId::Item(_) => (FRICTION_KEEP, FRICTION_LOSS),
        };
        let velocity =
            if self.tuning.hits_change_velocity { velocity } else { self.body(id).velocity };
        self.body_mut(id).velocity = after_friction(velocity, keep, loss);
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
