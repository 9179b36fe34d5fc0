//! Which quads and bodies a move might touch, and the game's limit on them (QU-4).

use glam::Vec3;

use super::{
    BODY_LIMIT, BodyId, World, body_spheres::BodySpheres, contact::Contact, quad_cache::QuadCache,
};
use crate::{
    collide::{Aabb, QuadFlags, Sphere},
    level::Level,
};

/// QU-4.
pub const QUAD_LIMIT: usize = 255;

/// The buffers of collision queries.
#[derive(Default)]
pub struct Workspace {
    pub spheres: BodySpheres,
    pub cache: QuadCache,
    /// The quads that the current mover might touch.
    pub quads: Vec<u32>,
    /// The bodies likewise, by their places in [`World::bodies_in_use`].
    pub bodies: Vec<usize>,
    pub touched: Vec<TouchedQuad>,
    pub contacts: Vec<Contact>,
    /// Set when a query met more quads than the game's list holds.
    pub overflowed: bool,
}

#[derive(Clone, Copy)]
pub struct TouchedQuad {
    pub quad: u32,
    pub point: Vec3,
}

impl Workspace {
    /// Ample for any ordinary move, so that a tick does not allocate.
    pub fn make_room(&mut self) {
        self.quads.reserve(QUAD_LIMIT.saturating_sub(self.quads.len()));
        self.bodies.reserve(BODY_LIMIT.saturating_sub(self.bodies.len()));
        self.touched.reserve(QUAD_LIMIT.saturating_sub(self.touched.len()));
        self.contacts.reserve(QUAD_LIMIT.saturating_sub(self.contacts.len()));
    }

    /// QU-3, QU-4: lists in `touched` which of `quads` a moving sphere touches, the nearest if
    /// there are too many.
    pub fn sweep_quads(&mut self, level: &Level, sphere: Sphere, motion: Vec3, edge_margin: f32) {
        self.touched.clear();
        for &quad in &self.quads {
            if let Some(point) = level.quads()[quad].sweep(sphere, motion, edge_margin) {
                self.touched.push(TouchedQuad { quad, point });
            }
        }
        if self.touched.len() > QUAD_LIMIT {
            let distance = |touched: &TouchedQuad| touched.point.distance_squared(sphere.centre);
            self.touched.sort_unstable_by(|a, b| {
                distance(a).total_cmp(&distance(b)).then(a.quad.cmp(&b.quad))
            });
            self.touched.truncate(QUAD_LIMIT);
            self.overflowed = true;
        }
    }
}

impl World {
    /// Lists the solid quads that may overlap `bounds` in `work.quads`.
    pub(super) fn gather_quads(
        &self,
        level: &Level,
        bounds: &Aabb,
        mask: QuadFlags,
        work: &mut Workspace,
    ) {
        work.quads.clear();
        work.cache.visit(&level.environment, bounds, |index| {
            if self.is_solid(index, &level.quads()[index], mask) {
                work.quads.push(index);
            }
        });
    }

    /// Lists in `work.quads` and `work.bodies` what `mover` could touch within `distance`.
    pub(super) fn gather(&self, level: &Level, mover: BodyId, distance: f32, work: &mut Workspace) {
        let body = self.body(mover);
        let reach = Sphere { centre: body.centre(), radius: body.radius() + distance };
        let mask = match mover {
            BodyId::Character(_) => QuadFlags::CHARACTER_MASK,
            BodyId::Object(_) | BodyId::Item(_) => QuadFlags::OBJECT_MASK,
        };
        self.gather_quads(level, &reach.bounds(), mask, work);

        work.bodies.clear();
        for place in work.spheres.near(reach) {
            if self.collides_with(mover, self.bodies_in_use[place]) {
                work.bodies.push(place);
            }
        }
    }

    /// CH-3, IT-5: which bodies stop `mover`.
    pub(super) fn collides_with(&self, mover: BodyId, other: BodyId) -> bool {
        let kinds_collide = match (mover, other) {
            (BodyId::Character(_), BodyId::Character(_)) => false,
            (BodyId::Character(character), BodyId::Item(item)) => {
                let kicks =
                    self.characters[character].is_ai || self.tuning.switches.player_kicks_weapons;
                let item = &self.items[item];
                kicks && item.kind.is_weapon() && item.has_landed
            }
            (BodyId::Item(item), BodyId::Character(_)) => self.items[item].kind.is_weapon(),
            _ => mover != other,
        };
        kinds_collide && self.body(other).collides
    }
}
