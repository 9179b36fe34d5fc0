//! What a moving body touches, and in which order it meets those things (BO-3).

use glam::Vec3;

use super::{
    BodyId, Party, World,
    broad_phase::{QUAD_LIMIT, TouchedQuad, Workspace},
    fixes::{self, Fix},
    object::Object,
};
use crate::{
    collide::{Quad, SphereTree, Touch},
    level::Level,
};

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub other: Party,
    pub touch: Touch,
    /// From the body's position.
    distance: f32,
    seniority: Seniority,
}

/// UN-5: the last word in a tie. Quads go by index, and then bodies by age.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Seniority {
    Quad(u32),
    Body(u32),
}

/// How a move lies to one side of a quad.
#[derive(Clone, Copy, PartialEq)]
enum Approach {
    Into,
    Along,
    Away,
}

impl Approach {
    fn of(motion: Vec3, normal: Vec3) -> Self {
        match motion.dot(normal) {
            speed if speed < 0.0 => Self::Into,
            0.0 => Self::Along,
            _ => Self::Away,
        }
    }
}

impl World {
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
        let may_overflow = work.quads.len() > QUAD_LIMIT;
        if may_overflow {
            work.sweep_quads(level, tree.root, motion, self.tuning.edge_margin);
        }
        work.contacts.clear();
        let mut sweep = Sweep {
            world: self,
            mover,
            position: body.position,
            tree,
            motion,
            shortlist: may_overflow.then_some(&work.touched),
            contacts: &mut work.contacts,
            grazes: false,
        };

        sweep.touch_quads(level, &work.quads, Approach::Into);
        for &place in &work.bodies {
            sweep.touch_body(place);
        }
        // A quad that the move runs along, such as the floor, matters only once something else has
        // bent the move.
        if sweep.grazes && !sweep.contacts.is_empty() {
            sweep.touch_quads(level, &work.quads, Approach::Along);
        }
    }
}

/// One move of one body, and the contacts found for it so far.
struct Sweep<'a> {
    world: &'a World,
    mover: BodyId,
    position: Vec3,
    tree: SphereTree,
    motion: Vec3,
    /// QU-4: where there are too many quads, the only ones that count.
    shortlist: Option<&'a [TouchedQuad]>,
    contacts: &'a mut Vec<Contact>,
    /// Whether the move runs along any quad that has been tried.
    grazes: bool,
}

impl Sweep<'_> {
    /// Tries those sides of the quads that the move approaches in the `wanted` way.
    fn touch_quads(&mut self, level: &Level, quads: &[u32], wanted: Approach) {
        for &index in quads {
            let quad = &level.quads()[index];
            for side in quad.solid_sides() {
                let normal = fixes::slopes::contact_normal(self.world.fixes, self.mover, side);
                let approach = Approach::of(self.motion, normal);
                self.grazes |= approach == Approach::Along;
                if approach == wanted
                    && self.is_shortlisted(index)
                    && let Some(point) = self.point_on(quad)
                {
                    self.add(Party::Quad(index), Touch { point, normal }, Seniority::Quad(index));
                }
            }
        }
    }

    fn is_shortlisted(&self, quad: u32) -> bool {
        self.shortlist.is_none_or(|list| list.iter().any(|touched| touched.quad == quad))
    }

    /// The root gives the point, but it counts only if a leaf touches the quad too.
    fn point_on(&self, quad: &Quad) -> Option<Vec3> {
        let sweep = |sphere| quad.sweep(sphere, self.motion, self.world.tuning.edge_margin);
        let point = sweep(self.tree.root)?;
        self.tree.confirms(|part| sweep(part).is_some()).then_some(point)
    }

    /// BO-4, BO-5: tries the body at this place in [`World::bodies_in_use`].
    fn touch_body(&mut self, place: usize) {
        let world = self.world;
        let id = world.bodies_in_use[place];
        let other = Party::Body(id);
        let seniority = Seniority::Body(place as u32);
        if let BodyId::Object(index) = id {
            self.touch_object(&world.objects[index], other, seniority);
        } else if let Some(touch) = self.tree.meet(self.motion, &world.body(id).tree()) {
            self.add(other, touch, seniority);
        }
    }

    fn touch_object(&mut self, object: &Object, other: Party, seniority: Seniority) {
        let tree = self.tree;
        if let BodyId::Character(character) = self.mover {
            if fixes::standing::is_underfoot(self.world, character, object) {
                return;
            }
            if self.world.fixes.has(Fix::SolidObjects) {
                if let Some((touch, _)) = fixes::solid::touch(&tree, self.motion, object) {
                    self.add(other, touch, seniority);
                }
                return;
            }
        }

        let theirs = object.body.tree();
        if !object.has_box {
            if let Some(touch) = tree.meet(self.motion, &theirs) {
                self.add(other, touch, seniority);
            }
            return;
        }
        // OB-6: where the spheres do not overlap, the box is hollow.
        if tree.root.overlaps(&theirs.root) {
            for touch in object.collision_box().touches(&tree, self.motion) {
                self.add(other, touch, seniority);
            }
        }
    }

    /// BO-3: a touch counts if the body is in front of it and is not moving away.
    fn add(&mut self, other: Party, touch: Touch, seniority: Seniority) {
        let is_in_front = (touch.point - self.tree.root.centre).dot(touch.normal) <= 0.0;
        if is_in_front && self.motion.dot(touch.normal) <= 0.0 {
            let distance = touch.point.distance(self.position);
            self.contacts.push(Contact { other, touch, distance, seniority });
        }
    }
}

/// BO-3, UN-5: takes the nearest contact. Of those tied, it is the one that `motion` enters least.
pub fn take_next(contacts: &mut Vec<Contact>, motion: Vec3, tie: f32) -> Option<Contact> {
    let nearest = contacts.iter().map(|contact| contact.distance).reduce(f32::min)?;
    let rank = |contact: &Contact| (-motion.dot(contact.touch.normal), contact.seniority);
    let mut best: Option<usize> = None;
    for (index, contact) in contacts.iter().enumerate() {
        let is_tied = contact.distance <= nearest + tie.max(0.0);
        if is_tied && best.is_none_or(|best| rank(contact) < rank(&contacts[best])) {
            best = Some(index);
        }
    }
    Some(contacts.remove(best?))
}

#[cfg(test)]
mod tests {
    use glam::vec3;
    use rand_core::{RngCore, SeedableRng};

    use super::*;
    use crate::{
        collide::QuadFlags,
        testing::{lab, lab_level},
    };

    #[test]
    fn the_contacts_are_those_of_brute_force_unless_none_of_those_could_bend_the_move() {
        let mut random = rand_pcg::Pcg32::seed_from_u64(1);
        let level = &lab_level();
        let mut world = lab().world().clone();
        let mover = BodyId::Character(0);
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
                    (opposes && confirmed).then_some((Seniority::Quad(index), motion.dot(normal)))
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
