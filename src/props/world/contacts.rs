//! Which props are swept against each other, and the collisions that the log is told of.

use std::collections::BTreeSet;

use rapier3d::prelude::*;

use super::{
    Handle, PropWorld,
    solver::{SUBSTEP, narrow},
};
use crate::{
    collide::{QuadFlags, Touch},
    level::Level,
    sim::{BodyId, Event, Party, World},
};

/// A prop that moves this many units in a substep is swept against other props too.
const BULLET_STRIDE: f64 = 0.1;
/// A contact that is found again within so many substeps is the same one.
const MEMORY: u8 = 24;
/// In units, on either side of a contact with the level, within which its quad is sought.
const PROBE: f32 = 0.5;

impl PropWorld {
    /// The solver sweeps a fast body against the level by itself, and against others only if asked.
    /// It never sweeps two that ask against each other, so of two that are near, only the faster
    /// may. Nor does a sweep spare what a body is joined to.
    pub(super) fn mark_bullets(&mut self, props: &[Handle]) {
        let stride = |body: Handle| self.solver.bodies[body].linvel().length() * SUBSTEP;
        let reach = |body: Handle| {
            let solid =
                self.solver.colliders.get(*self.solver.bodies[body].colliders().first()?)?;
            Some(solid.compute_aabb().loosened(stride(body)))
        };
        let fast = props.iter().filter(|&&prop| stride(prop) > BULLET_STRIDE);
        let mut fast = Vec::from_iter(fast.filter_map(|&prop| Some((prop, reach(prop)?))));
        fast.sort_by(|a, b| stride(b.0).total_cmp(&stride(a.0)));
        let mut bullets = Vec::<(Handle, Aabb)>::new();
        for (prop, path) in fast {
            let mut partners = self.solver.impulse_joints_with(prop).flat_map(|(a, b, ..)| [a, b]);
            let is_partner_near =
                partners.any(|it| it != prop && reach(it).is_some_and(|it| it.intersects(&path)));
            if !is_partner_near && !bullets.iter().any(|(_, other)| other.intersects(&path)) {
                bullets.push((prop, path));
            }
        }
        for &prop in props {
            self.solver.bodies[prop].enable_ccd(bullets.iter().any(|(bullet, _)| *bullet == prop));
        }
    }

    /// After a substep: an event for each pair that has begun to press.
    pub(super) fn note_contacts(&mut self, level: &Level, world: &mut World) {
        self.contacts.retain(|_, age| {
            *age += 1;
            *age < MEMORY
        });
        let mut seen = BTreeSet::new();
        for (object, prop) in Vec::from_iter(self.props()) {
            let Some(&own) = self.solver.bodies[prop].colliders().first() else { continue };
            for pair in
                self.solver.contact_pairs_with(own).filter(|it| it.total_impulse_magnitude() > 0.0)
            {
                let key = [pair.collider1, pair.collider2].map(ColliderHandle::into_raw_parts);
                if seen.insert(key) && !self.contacts.contains_key(&key) {
                    let hit = self.party_and_touch(level, world, pair, own);
                    world.events.extend(hit.map(|(other, touch)| Event::PropHit {
                        object,
                        other,
                        touch,
                    }));
                }
            }
        }
        self.contacts.extend(seen.into_iter().map(|key| (key, 0)));
    }

    fn party_and_touch(
        &self,
        level: &Level,
        world: &World,
        pair: &ContactPair,
        own: ColliderHandle,
    ) -> Option<(Party, Touch)> {
        let (manifold, contact) = pair.find_deepest_contact()?;
        let first = self.solver.colliders.get(pair.collider1)?.position();
        let first = manifold.subshape_pos1().map_or(*first, |part| first * part);
        let (other, sign) =
            if pair.collider1 == own { (pair.collider2, -1.0) } else { (pair.collider1, 1.0) };
        let normal = narrow(first.rotation * manifold.local_n1 * sign);
        let point = self.origin.point_out(first * contact.local_p1);
        let party = match self.solver.colliders.get(other)?.parent() {
            Some(body) => Party::Body(BodyId::Object(self.object_of(body)?)),
            None => {
                let ends = [point + normal * PROBE, point - normal * PROBE];
                let cast = |[from, to]: [_; 2]| world.cast(level, from, to, QuadFlags::OBJECT_MASK);
                Party::Quad(cast(ends).or_else(|| cast([ends[1], ends[0]]))?.quad)
            }
        };
        Some((party, Touch { point, normal }))
    }
}
