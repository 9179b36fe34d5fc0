//! What the history has to look up on every tick, and the level has no index for.

use std::collections::BTreeMap;

use crate::{
    collide::{Capsule, Quad, QuadFlags, QuadSet},
    level::Level,
    sim::{BodyId, World},
};

pub struct Survey {
    /// The quads that the octree lacks, and the index that each has in the level.
    unlisted: QuadSet,
    indices: Vec<u32>,
    doors_by_quad: BTreeMap<u32, usize>,
}

impl Survey {
    pub fn of(level: &Level) -> Self {
        let environment = &level.environment;
        let unlisted = environment.in_octree.zeroes().map(|index| index as u32);
        let is_no_portal =
            |&index: &u32| !level.quads()[index].flags.intersects(QuadFlags::PORTALS);
        let indices: Vec<u32> = unlisted.filter(is_no_portal).collect();
        let quads = indices.iter().map(|&index| level.quads()[index].clone()).collect();
        let doors_by_quad = level.doors.iter().enumerate().flat_map(|(index, door)| {
            let quads = environment.door_quads.get(&door.owner).into_iter().flatten();
            quads.map(move |&quad| (quad, index))
        });
        Self {
            unlisted: QuadSet::new(quads, |_| true),
            indices,
            doors_by_quad: doors_by_quad.collect(),
        }
    }

    pub fn door_of(&self, quad: u32) -> Option<usize> {
        self.doors_by_quad.get(&quad).copied()
    }

    /// Visits the quads that a capsule round a body may touch, whether the octree lists them or not.
    #[inline]
    pub fn quads_near(
        &self,
        world: &World,
        level: &Level,
        body: BodyId,
        capsule: &Capsule,
        mut visit: impl FnMut(u32, &Quad),
    ) {
        let bounds = &capsule.bounds();
        match world.vicinity(level, body, bounds) {
            Some(near) => near
                .touching(capsule, QuadFlags::empty(), |index| visit(index, &level.quads()[index])),
            None => level.quads().near(bounds, &mut visit),
        }
        if !self.indices.is_empty() {
            self.unlisted.near(bounds, |place, quad| visit(self.indices[place as usize], quad));
        }
    }
}
