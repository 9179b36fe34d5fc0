//! What a moving body touches, and in which order it meets those things (BO-3).
//!
//! Work that seldom matters is put off. A quad's leaves are asked only when its turn may have come,
//! and what the move runs along, such as the floor, is tried only once the move is bent into it.

use fearless_simd::Simd;
use glam::Vec3;

use super::{
    BodyId, Party, World,
    broad_phase::{QUAD_LIMIT, Workspace},
    fixes::{self, Fix},
    object::Object,
};
use crate::{
    collide::{Quad, Sphere, SphereTree, Touch, simd::with_simd},
    level::Level,
};

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub other: Party,
    pub touch: Touch,
    /// From the body's position.
    distance: f32,
    seniority: Seniority,
    /// The root gives a quad's point, but it counts only if a leaf touches the quad too.
    is_confirmed: bool,
}

/// UN-5: the last word in a tie. Quads go by index, and then bodies by age.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Seniority {
    Quad(u32),
    Body(u32),
}

/// One move of one body, and the contacts that it has yet to meet.
pub struct Sweep<'a> {
    world: &'a World,
    level: &'a Level,
    work: &'a mut Workspace,
    mover: BodyId,
    position: Vec3,
    tree: SphereTree,
    motion: Vec3,
    /// Whether the contacts include those that the move only runs along.
    has_grazes: bool,
    grazes_a_body: bool,
}

impl<'a> Sweep<'a> {
    /// Among what has been gathered in `work`.
    #[inline]
    pub fn new(
        world: &'a World,
        level: &'a Level,
        mover: BodyId,
        motion: Vec3,
        work: &'a mut Workspace,
    ) -> Self {
        let body = world.body(mover);
        let (position, tree) = (body.position, body.tree());
        if work.quads.len() > QUAD_LIMIT {
            work.sweep_quads(level, tree.root, motion, world.tuning.edge_margin);
        }
        let mut sweep = Self {
            world,
            level,
            work,
            mover,
            position,
            tree,
            motion,
            has_grazes: false,
            grazes_a_body: false,
        };
        sweep.find_contacts();
        sweep
    }

    /// BO-3, UN-5: the nearest contact. Of those tied, it is the one that the move enters least.
    #[inline]
    pub fn take_next(&mut self) -> Option<Contact> {
        loop {
            let contacts = &self.work.contacts;
            let distance = |index: usize| contacts[index].distance;
            let nearest =
                (0..contacts.len()).reduce(|a, b| if distance(b) < distance(a) { b } else { a })?;
            let furthest_tied = distance(nearest) + self.world.tuning.contact_tie.max(0.0);
            let rank = |index: usize| {
                (-self.motion.dot(contacts[index].touch.normal), contacts[index].seniority)
            };
            let tied = (0..contacts.len()).filter(|&index| distance(index) <= furthest_tied);
            let next = tied.reduce(|a, b| if rank(b) < rank(a) { b } else { a })?;
            if self.confirm(next) && self.confirm(nearest) {
                return Some(self.work.contacts.remove(next));
            }
        }
    }

    /// Whether a move that is now `bent` could meet what it only ran along. If so, the contacts are
    /// listed afresh with those, and the move must start again.
    pub fn starts_again_for(&mut self, bent: Vec3) -> bool {
        if self.has_grazes || bent == self.motion {
            return false;
        }
        let is_newly_entered =
            |normal: Vec3| self.motion.dot(normal) == 0.0 && bent.dot(normal) < 0.0;
        let mut quads = self.work.quads.iter().map(|&index| &self.level.quads()[index]);
        self.has_grazes =
            self.grazes_a_body || quads.any(|quad| self.normals(quad).any(is_newly_entered));
        if self.has_grazes {
            self.find_contacts();
        }
        self.has_grazes
    }

    fn find_contacts(&mut self) {
        self.work.contacts.clear();
        with_simd!(simd => for place in 0..self.work.quads.len() { self.touch_quad(simd, self.work.quads[place]); });
        for place in 0..self.work.bodies.len() {
            self.touch_body(self.work.bodies[place]);
        }
    }

    /// Of each side that collides.
    #[inline]
    fn normals(&self, quad: &Quad) -> impl Iterator<Item = Vec3> + use<> {
        let (fixes, mover) = (self.world.fixes, self.mover);
        quad.solid_sides().map(move |side| fixes::slopes::contact_normal(fixes, mover, side))
    }

    #[inline]
    fn is_met(&self, normal: Vec3) -> bool {
        let approach = self.motion.dot(normal);
        approach < 0.0 || (self.has_grazes && approach == 0.0)
    }

    #[inline(always)]
    fn touch_quad<S: Simd>(&mut self, simd: S, index: u32) {
        let quad = &self.level.quads()[index];
        for normal in self.normals(quad) {
            if self.is_met(normal)
                && self.is_shortlisted(index)
                && let Some(point) = self.point_on(simd, quad, self.tree.root)
            {
                self.add(Party::Quad(index), Touch { point, normal }, Seniority::Quad(index));
            }
        }
    }

    /// QU-4: where there are too many quads, only the nearest count.
    fn is_shortlisted(&self, quad: u32) -> bool {
        self.work.quads.len() <= QUAD_LIMIT || self.work.touched.iter().any(|it| it.quad == quad)
    }

    #[inline(always)]
    fn point_on<S: Simd>(&self, simd: S, quad: &Quad, sphere: Sphere) -> Option<Vec3> {
        quad.sweep_in(simd, sphere, self.motion, self.world.tuning.edge_margin)
    }

    /// Takes the contact off the list if it fails.
    fn confirm(&mut self, place: usize) -> bool {
        let Contact { other: Party::Quad(index), is_confirmed: false, .. } =
            self.work.contacts[place]
        else {
            return true;
        };
        let quad = &self.level.quads()[index];
        let holds = with_simd!(simd => self.tree.confirms(#[inline(always)] |part| self.point_on(simd, quad, part).is_some()));
        if holds {
            self.work.contacts[place].is_confirmed = true;
        } else {
            self.work.contacts.remove(place);
        }
        holds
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
    #[inline]
    fn add(&mut self, other: Party, touch: Touch, seniority: Seniority) {
        let is_body = matches!(other, Party::Body(_));
        self.grazes_a_body |= is_body && self.motion.dot(touch.normal) == 0.0;
        let is_in_front = (touch.point - self.tree.root.centre).dot(touch.normal) <= 0.0;
        if is_in_front && self.is_met(touch.normal) {
            let distance = touch.point.distance(self.position);
            self.work.contacts.push(Contact {
                other,
                touch,
                distance,
                seniority,
                is_confirmed: is_body,
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use glam::vec3;
    use rand_core::{RngCore, SeedableRng};

    use super::*;
    use crate::{
        collide::QuadFlags,
        level::environment::Environment,
        sim::NEGLIGIBLE,
        testing::{lab, lab_level, quad},
    };

    /// BO-2 and BO-3 as they are written: every quad is tried, and nothing is put off.
    fn plain_slide(world: &World, level: &Level, wanted: Vec3) -> (Vec3, Option<Party>) {
        let (body, margin) = (world.player().body, world.tuning.edge_margin);
        let (tree, mut contacts) = (body.tree(), Vec::new());
        for (index, quad) in (0..).zip(level.quads().all()) {
            let is_met = level.environment.in_octree.contains(index as usize)
                && world.is_solid(index, quad, QuadFlags::CHARACTER_MASK);
            let Some(point) = quad.sweep(tree.root, wanted, margin).filter(|_| is_met) else {
                continue;
            };
            for normal in quad.solid_sides() {
                let opposes =
                    wanted.dot(normal) <= 0.0 && (point - tree.root.centre).dot(normal) <= 0.0;
                if opposes && tree.confirms(|part| quad.sweep(part, wanted, margin).is_some()) {
                    contacts.push((point.distance(body.position), normal, index));
                }
            }
        }
        let mut motion = wanted;
        while let Some(nearest) = contacts.iter().map(|it| it.0).reduce(f32::min) {
            let rank = |&place: &usize| (-wanted.dot(contacts[place].1), contacts[place].2);
            let tied = (0..contacts.len())
                .filter(|&it| contacts[it].0 <= nearest + world.tuning.contact_tie);
            let next = tied.min_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap()).unwrap();
            let (_, normal, index) = contacts.remove(next);
            let removed = normal * motion.dot(normal).min(0.0);
            motion -= removed;
            if removed.abs().max_element() >= NEGLIGIBLE {
                return (motion, Some(Party::Quad(index)));
            }
        }
        (motion, None)
    }

    fn slide(world: &World, level: &Level, mut motion: Vec3) -> (Vec3, Option<Party>) {
        let (mover, mut work) = (BodyId::Character(0), Workspace::default());
        world.gather(level, mover, motion.length(), &mut work);
        let hit = world.slide(level, mover, &mut motion, &mut work);
        (motion, hit.map(|hit| hit.other))
    }

    #[test]
    fn putting_work_off_changes_no_slide() {
        let mut random = rand_pcg::Pcg32::seed_from_u64(1);
        let (level, mut world) = (&lab_level(), lab().world().clone());
        let mut whole = |count: u32| (random.next_u32() % count) as f32;
        let (mut hits, mut bends) = (0, 0);
        for _ in 0..3000 {
            world.player_mut().body.position = vec3(whole(1000), whole(3), whole(350));
            let mut part = || [0.0, 1.0, -1.0, 0.0004, -0.0004][whole(5) as usize];
            let wanted = vec3(part(), part(), part());
            let expected = plain_slide(&world, level, wanted);
            assert_eq!(slide(&world, level, wanted), expected);
            hits += usize::from(expected.1.is_some());
            bends += usize::from(expected.1.is_none() && expected.0 != wanted);
        }
        assert!(hits > 50 && bends > 50, "{hits} {bends}");
    }

    #[test]
    fn a_ceiling_that_a_move_runs_along_takes_out_what_a_leaning_wall_has_bent_into_it() {
        let ceiling = quad(vec3(-50.0, 17.5, -50.0), Vec3::X * 100.0, Vec3::Z * 100.0);
        let wall = quad(vec3(1.0, 0.0, -50.0), Vec3::Z * 100.0, vec3(10.0, 40.0, 0.0));
        assert!(ceiling.plane.normal.y < 0.0 && wall.plane.normal.y > 0.0);
        let quads = [ceiling, wall];
        let level =
            &Level { environment: Arc::new(Environment::from_quads(quads.into())), ..lab_level() };
        let mut world = lab().world().clone();
        world.hidden_quads.clear();
        world.player_mut().body.position = vec3(0.0, 0.0, 0.0);
        let wanted = vec3(0.0005, 0.0, 1.0);
        let expected = plain_slide(&world, level, wanted);
        assert!(
            expected.0.x < wanted.x && expected.0.y == 0.0 && expected.1.is_none(),
            "{expected:?}"
        );
        assert_eq!(slide(&world, level, wanted), expected);
    }
}
