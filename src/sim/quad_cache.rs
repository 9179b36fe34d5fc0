//! The quads round each body, remembered from tick to tick so that the index is seldom asked.

use std::sync::Arc;

use wide::f32x4;

use crate::{
    collide::{Aabb, QuadSet},
    level::environment::Environment,
};

const LANES: usize = 4;
const BLOCKS: usize = 10;
/// How far a body can move before its list is made again, in units.
const SLACK: f32 = 8.0;

#[derive(Default)]
pub struct QuadCache {
    /// What the lists are of. It is kept alive, so that its address cannot be reused.
    environment: Option<Arc<Environment>>,
    lists: Vec<List>,
    current: usize,
}

#[derive(Clone)]
struct List {
    region: Aabb,
    /// It can exceed what the blocks hold; then the index is asked.
    count: usize,
    blocks: [Block; BLOCKS],
}

#[derive(Clone, Copy, Default)]
struct Block {
    min: [[f32; LANES]; 3],
    max: [[f32; LANES]; 3],
    quads: [u32; LANES],
}

impl QuadCache {
    /// Any list gives the same answers; a body's own is the likeliest to be of use.
    pub fn use_list(&mut self, list: usize) {
        self.current = list;
    }

    /// Visits every quad that [`QuadSet::near`] must.
    #[inline]
    pub fn visit(
        &mut self,
        environment: &Arc<Environment>,
        bounds: &Aabb,
        mut visit: impl FnMut(u32),
    ) {
        if !self.environment.as_ref().is_some_and(|known| Arc::ptr_eq(known, environment)) {
            self.environment = Some(environment.clone());
            self.lists.clear();
        }
        if self.lists.len() <= self.current {
            let empty = List { region: Aabb::EMPTY, count: 0, blocks: Default::default() };
            self.lists.resize(self.current + 1, empty);
        }
        let list = &mut self.lists[self.current];
        if list.region.union(*bounds) != list.region {
            list.fill(&environment.quads, bounds.grown(SLACK));
        }
        if list.count > BLOCKS * LANES {
            return environment.quads.near(bounds, |index, _| visit(index));
        }
        let mut found = 0_u64;
        for (place, block) in list.blocks[..list.count.div_ceil(LANES)].iter().enumerate() {
            let along = |axis: usize| {
                f32x4::from(block.min[axis]).simd_le(f32x4::splat(bounds.max[axis]))
                    & f32x4::from(block.max[axis]).simd_ge(f32x4::splat(bounds.min[axis]))
            };
            found |= u64::from((along(0) & along(1) & along(2)).to_bitmask()) << (place * LANES);
        }
        found &= (1 << list.count) - 1;
        while found != 0 {
            let place = found.trailing_zeros() as usize;
            visit(list.blocks[place / LANES].quads[place % LANES]);
            found &= found - 1;
        }
    }
}

impl List {
    fn fill(&mut self, quads: &QuadSet, region: Aabb) {
        self.region = region;
        self.count = 0;
        quads.near(&region, |index, quad| {
            if let Some(block) = self.blocks.get_mut(self.count / LANES) {
                let lane = self.count % LANES;
                let bounds = QuadSet::indexed_bounds(quad);
                for axis in 0..3 {
                    block.min[axis][lane] = bounds.min[axis];
                    block.max[axis][lane] = bounds.max[axis];
                }
                block.quads[lane] = index;
            }
            self.count += 1;
        });
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;
    use rand_core::{RngCore, SeedableRng};

    use super::*;
    use crate::testing::{city_level, lab_level};

    #[test]
    fn a_wandering_box_finds_what_the_index_finds() {
        let (mut cache, mut random) = (QuadCache::default(), rand_pcg::Pcg32::seed_from_u64(1));
        let mut unit = || random.next_u32() as f32 / u32::MAX as f32;
        let mut at = Vec3::ZERO;
        for environment in [lab_level().environment, city_level().environment] {
            for _ in 0..3000 {
                at = (at + Vec3::new(unit() - 0.4, unit() - 0.5, unit() - 0.4) * 3.0).abs();
                let bounds = Aabb::at(at).grown(unit().powi(8) * 60.0 + 1.0);
                let [mut found, mut expected] = [vec![], vec![]];
                cache.visit(&environment, &bounds, |index| found.push(index));
                environment.quads.near(&bounds, |index, _| expected.push(index));
                for list in [&mut found, &mut expected] {
                    list.retain(|&index| environment.quads[index].bounds.overlaps(&bounds));
                    list.sort_unstable();
                }
                assert_eq!(found, expected);
            }
        }
    }
}
