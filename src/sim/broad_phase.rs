//! Which quads and bodies a move might touch, and the game's limit on them (QU-4).

use glam::Vec3;

use super::{
    BODY_LIMIT, BodyId, World, body_spheres::BodySpheres, contact::Contact, quad_cache::QuadCache,
};
use crate::{
    collide::{Aabb, QuadFlags, RayHit, Sphere, Vicinity},
    level::Level,
};

/// QU-4.
pub const QUAD_LIMIT: usize = 255;

/// The buffers of collision queries.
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

impl Default for Workspace {
    /// Ample for any ordinary move, so that a tick does not allocate.
    fn default() -> Self {
        Self {
            spheres: BodySpheres::default(),
            cache: QuadCache::default(),
            quads: Vec::with_capacity(QUAD_LIMIT),
            bodies: Vec::with_capacity(BODY_LIMIT),
            touched: Vec::new(),
            contacts: Vec::with_capacity(QUAD_LIMIT),
            overflowed: false,
        }
    }
}

impl Workspace {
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
    /// Lists in `work.quads` the solid quads that may overlap `bounds`, which are round `mover`.
    pub(super) fn gather_quads(
        &self,
        level: &Level,
        mover: BodyId,
        bounds: &Aabb,
        mask: QuadFlags,
        work: &mut Workspace,
    ) {
        self.gather_some(level, mover, bounds, mask, work, |vicinity, keep| {
            vicinity.within(bounds, mask, keep)
        });
    }

    /// As [`Self::gather_quads`], but `narrow` picks those that matter. The rest are kept only if they
    /// could fill the game's list (QU-4).
    #[inline]
    pub(super) fn gather_some(
        &self,
        level: &Level,
        mover: BodyId,
        bounds: &Aabb,
        mask: QuadFlags,
        work: &mut Workspace,
        narrow: impl FnOnce(&Vicinity, &mut dyn FnMut(u32)),
    ) {
        let Workspace { cache, quads, .. } = work;
        quads.clear();
        let vicinity = cache.around(&level.environment, mover, bounds);
        if vicinity.count() > QUAD_LIMIT {
            vicinity
                .within(bounds, mask, |index| quads.extend(self.is_shown(index).then_some(index)));
            if quads.len() > QUAD_LIMIT {
                return;
            }
            quads.clear();
        }
        narrow(vicinity, &mut |index| quads.extend(self.is_shown(index).then_some(index)));
    }

    /// As [`Self::cast`], and quicker for a short segment that is near this body.
    pub fn cast_near(
        &self,
        level: &Level,
        body: BodyId,
        from: Vec3,
        to: Vec3,
        mask: QuadFlags,
    ) -> Option<RayHit> {
        let Some(vicinity) = self.vicinity(level, body, &Aabb::between(from, to)) else {
            return self.cast(level, from, to, mask);
        };
        level.quads().cast_among(vicinity, from, to, |index, quad| self.is_solid(index, quad, mask))
    }

    /// The quads that were round a body on its last move, if they are all that is in `bounds`.
    #[inline]
    pub fn vicinity(&self, level: &Level, body: BodyId, bounds: &Aabb) -> Option<&Vicinity> {
        self.collision_work.as_ref()?.cache.ready(&level.environment, body, bounds)
    }

    /// Lists in `work.quads` and `work.bodies` what `mover` could touch within `distance`.
    pub(super) fn gather(&self, level: &Level, mover: BodyId, distance: f32, work: &mut Workspace) {
        let body = self.body(mover);
        let reach = Sphere { centre: body.centre(), radius: body.radius() + distance };
        let mask = match mover {
            BodyId::Character(_) => QuadFlags::CHARACTER_MASK,
            BodyId::Object(_) | BodyId::Item(_) => QuadFlags::OBJECT_MASK,
        };
        let leaves = body.tree().capsule().grown(distance);
        self.gather_some(level, mover, &reach.bounds(), mask, work, |vicinity, keep| {
            vicinity.touching(&leaves, mask, keep)
        });

        work.bodies.clear();
        if self.bodies_in_use.len() == 1 {
            return;
        }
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
