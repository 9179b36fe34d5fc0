//! What a moving body touches, and in which order it meets those things (BO-3).

use glam::Vec3;

use super::{
    BODY_LIMIT, BodyId, Party, World, fixes, item::ItemKind, nearby::Nearby, neighbours::Neighbours,
};
use crate::{
    collide::{Aabb, QuadFlags, Sphere, SphereTree, Touch},
    level::Level,
};

/// QU-4.
pub const QUAD_LIMIT: usize = 255;

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub other: Party,
    pub touch: Touch,
    /// From the body's position.
    distance: f32,
    /// Quads by index, then bodies by age.
    seniority: u64,
}

#[derive(Default)]
pub struct Workspace {
    pub neighbours: Neighbours,
    pub nearby: Nearby,
    /// The quads and bodies that the current mover might touch.
    pub quads: Vec<u32>,
    bodies: Vec<usize>,
    pub touched: Vec<(u32, Vec3)>,
    pub contacts: Vec<Contact>,
    /// Set when a query met more quads than the game's list holds.
    pub overflowed: bool,
}

impl Workspace {
    /// Ample for any ordinary move, so that a tick does not allocate.
    pub fn make_room(&mut self) {
        self.quads.reserve(QUAD_LIMIT.saturating_sub(self.quads.len()));
        self.bodies.reserve(BODY_LIMIT.saturating_sub(self.bodies.len()));
        self.touched.reserve(QUAD_LIMIT.saturating_sub(self.touched.len()));
        self.contacts.reserve(QUAD_LIMIT.saturating_sub(self.contacts.len()));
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
        work.nearby.visit(&level.environment, bounds, |index| {
            if self.is_solid(index, &level.quads()[index], mask) {
                work.quads.push(index);
            }
        });
    }

    /// QU-3, QU-4: lists in `work.touched` which of the gathered quads a moving sphere touches.
    pub(super) fn sweep_gathered(
        &self,
        level: &Level,
        sphere: Sphere,
        motion: Vec3,
        work: &mut Workspace,
    ) {
        let touch = |&quad: &u32| {
            Some((quad, level.quads()[quad].sweep(sphere, motion, self.tuning.edge_margin)?))
        };
        work.touched.clear();
        work.touched.extend(work.quads.iter().filter_map(touch));
        if work.touched.len() > QUAD_LIMIT {
            let distance = |point: Vec3| point.distance_squared(sphere.centre);
            work.touched.sort_unstable_by(|a, b| {
                distance(a.1).total_cmp(&distance(b.1)).then(a.0.cmp(&b.0))
            });
            work.touched.truncate(QUAD_LIMIT);
            work.overflowed = true;
        }
    }

    /// Selects what `mover` could touch in any move of up to `distance`.
    pub(super) fn gather(&self, level: &Level, mover: BodyId, distance: f32, work: &mut Workspace) {
        let body = self.body(mover);
        let reach = Sphere { centre: body.centre(), radius: body.radius() + distance };
        let mask = match mover {
            BodyId::Character(_) => QuadFlags::CHARACTER_MASK,
            _ => QuadFlags::OBJECT_MASK,
        };
        self.gather_quads(level, &reach.bounds(), mask, work);
        work.bodies.clear();
        let near = work.neighbours.near(reach.centre, reach.radius);
        work.bodies.extend(near.filter(|&place| self.collides_with(mover, self.roster[place])));
    }

    /// CH-3, IT-5: which bodies stop `mover`.
    pub(super) fn collides_with(&self, mover: BodyId, other: BodyId) -> bool {
        let is_weapon = |item: usize| matches!(self.items[item].kind, ItemKind::Weapon(_));
        let kinds_collide = match (mover, other) {
            (BodyId::Character(_), BodyId::Character(_)) => false,
            (BodyId::Character(character), BodyId::Item(item)) => {
                let kicks =
                    self.characters[character].is_ai || self.tuning.switches.player_kicks_weapons;
                kicks && is_weapon(item) && self.items[item].has_landed
            }
            (BodyId::Item(item), BodyId::Character(_)) => is_weapon(item),
            _ => mover != other,
        };
        kinds_collide && self.body(other).collides
    }

    /// BO-3: fills `work.contacts`, unordered, from what was gathered.
    pub(super) fn find_contacts(
        &self,
        level: &Level,
        mover: BodyId,
        motion: Vec3,
        work: &mut Workspace,
    ) {
        let body = self.body(mover);
        let tree = body.tree();
        let overflows = work.quads.len() > QUAD_LIMIT;
        if overflows {
            self.sweep_gathered(level, tree.root, motion, work);
        }
        let Workspace { quads, bodies, touched, contacts, .. } = work;
        contacts.clear();
        let add = |contacts: &mut Vec<Contact>, other, touch: Touch, seniority| {
            let faces_it = (touch.point - tree.root.centre).dot(touch.normal) <= 0.0;
            if faces_it && motion.dot(touch.normal) <= 0.0 {
                let distance = touch.point.distance(body.position);
                contacts.push(Contact { other, touch, distance, seniority });
            }
        };
        // Returns whether the move runs along any quad.
        let add_quads = |contacts: &mut Vec<Contact>, grazed: bool| {
            let mut grazes = false;
            for &index in quads.iter() {
                let quad = &level.quads()[index];
                let sweep = |sphere| quad.sweep(sphere, motion, self.tuning.edge_margin);
                let sides = if quad.flags.collides_on_both_sides() { 2 } else { 1 };
                for side in [quad.plane.normal, -quad.plane.normal].into_iter().take(sides) {
                    let normal = fixes::slopes::contact_normal(self, mover, side);
                    let approach = motion.dot(normal);
                    grazes |= approach == 0.0;
                    let is_wanted = if grazed { approach == 0.0 } else { approach < 0.0 };
                    if is_wanted
                        && (!overflows || touched.iter().any(|touch| touch.0 == index))
                        && let Some(point) = sweep(tree.root)
                        && tree.confirms(|part| sweep(part).is_some())
                    {
                        add(contacts, Party::Quad(index), Touch { point, normal }, index.into());
                    }
                }
            }
            grazes
        };

        let grazes = add_quads(contacts, false);
        for &place in bodies.iter() {
            let other = self.roster[place];
            self.touch_body(mover, &tree, motion, other, |touch| {
                add(contacts, Party::Body(other), touch, (1 << 32) + place as u64);
            });
        }
        // A quad that the move runs along, such as the floor, matters only once something else has
        // bent the move.
        if grazes && !contacts.is_empty() {
            add_quads(contacts, true);
        }
    }

    /// BO-4, BO-5.
    fn touch_body(
        &self,
        mover: BodyId,
        tree: &SphereTree,
        motion: Vec3,
        other: BodyId,
        mut found: impl FnMut(Touch),
    ) {
        let theirs = self.body(other).tree();
        if let BodyId::Object(index) = other {
            let object = &self.objects[index];
            if let BodyId::Character(character) = mover {
                if fixes::standing::is_underfoot(self, character, object) {
                    return;
                }
                if self.fixes.has(fixes::Fix::SolidObjects) {
                    return fixes::solid::touch(tree, motion, object)
                        .into_iter()
                        .for_each(|(touch, _)| found(touch));
                }
            }
            if object.has_box {
                // OB-6: where the spheres do not overlap, the box is hollow.
                if tree.root.overlaps(&theirs.root) {
                    object.collision_box().touches(tree, motion).for_each(found);
                }
                return;
            }
        }
        tree.meet(motion, &theirs).into_iter().for_each(found);
    }
}

/// BO-3, UN-5: takes the nearest contact. Of those tied, it is the one that `motion` enters least.
pub fn take_next(contacts: &mut Vec<Contact>, motion: Vec3, tie: f32) -> Option<Contact> {
    let nearest = contacts.iter().map(|contact| contact.distance).reduce(f32::min)?;
    let rank = |contact: &Contact| (-motion.dot(contact.touch.normal), contact.seniority);
    let tied = contacts
        .iter()
        .enumerate()
        .filter(|(_, contact)| contact.distance <= nearest + tie.max(0.0));
    let (index, _) =
        tied.reduce(|best, next| if rank(next.1) < rank(best.1) { next } else { best })?;
    Some(contacts.remove(index))
}

#[cfg(test)]
mod tests {
    use glam::vec3;
    use rand_core::{RngCore, SeedableRng};

    use super::*;
    use crate::testing::lab;

    #[test]
    fn the_contacts_are_those_of_brute_force_unless_none_of_those_could_bend_the_move() {
        let (mut game, mut random) = (lab().session.game, rand_pcg::Pcg32::seed_from_u64(1));
        let (level, world, mover) = (&game.level().clone(), game.world_mut(), BodyId::Character(0));
        let mut whole = |count: u32| (random.next_u32() % count) as f32;
        let (mut work, mut bent) = (Workspace::default(), 0);
        for _ in 0..3000 {
            world.body_mut(mover).position = vec3(whole(1000), whole(3), whole(350));
            let motion = vec3(whole(3), whole(3), whole(3)) - 1.0;
            let (tree, margin) = (world.body(mover).tree(), world.tuning.edge_margin);
            let mut expected = Vec::new();
            for (index, quad) in (0..).zip(level.quads().all()) {
                let is_met = level.environment.in_octree.contains(index as usize)
                    && world.is_solid(index, quad, QuadFlags::CHARACTER_MASK);
                let Some(point) = quad.sweep(tree.root, motion, margin).filter(|_| is_met) else {
                    continue;
                };
                let back = quad.flags.collides_on_both_sides().then_some(-quad.plane.normal);
                expected.extend(back.into_iter().chain([quad.plane.normal]).filter_map(|normal| {
                    let opposes =
                        motion.dot(normal) <= 0.0 && (point - tree.root.centre).dot(normal) <= 0.0;
                    let confirmed =
                        tree.confirms(|part| quad.sweep(part, motion, margin).is_some());
                    (opposes && confirmed).then_some((u64::from(index), motion.dot(normal)))
                }));
            }
            if expected.iter().all(|&(_, approach)| approach == 0.0) {
                expected.clear();
            }
            world.gather(level, mover, motion.length(), &mut work);
            world.find_contacts(level, mover, motion, &mut work);
            work.contacts.sort_by_key(|contact| contact.seniority);
            assert!(work.contacts.iter().map(|c| c.seniority).eq(expected.iter().map(|e| e.0)));
            bent += usize::from(expected.len() > 1);
        }
        assert!(bent > 50, "{bent}");
    }
}
