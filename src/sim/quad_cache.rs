//! The quads round each body, remembered from tick to tick so that the index is seldom asked.

use std::sync::Arc;

use super::BodyId;
use crate::{
    collide::{Aabb, Vicinity},
    level::environment::Environment,
};

/// How far a body can move before its vicinity is made again, in units.
const SLACK: f32 = 10.0;
/// A vicinity with more quads than this is dropped when the next body moves, to bound the memory.
const MOST_KEPT: usize = 1024;

#[derive(Default)]
pub struct QuadCache {
    /// What they are of. It is kept alive, so that its address cannot be reused.
    environment: Option<Arc<Environment>>,
    /// By the kind of body, and its slot.
    vicinities: [Vec<Vicinity>; 3],
    crowded: Option<BodyId>,
}

impl QuadCache {
    /// One that covers `bounds`. Any gives the same answers; a body's own is the likeliest to do.
    #[inline]
    pub fn around(
        &mut self,
        environment: &Arc<Environment>,
        body: BodyId,
        bounds: &Aabb,
    ) -> &Vicinity {
        if self.ready(environment, body, bounds).is_none() {
            self.refill(environment, body, bounds);
        }
        let (kind, slot) = body.kind_and_slot();
        &self.vicinities[kind][slot]
    }

    /// The body's own, if that covers `bounds`.
    #[inline]
    pub fn ready(
        &self,
        environment: &Arc<Environment>,
        body: BodyId,
        bounds: &Aabb,
    ) -> Option<&Vicinity> {
        let (kind, slot) = body.kind_and_slot();
        self.vicinities[kind].get(slot).filter(|it| it.covers(bounds) && self.is_of(environment))
    }

    #[inline]
    fn is_of(&self, environment: &Arc<Environment>) -> bool {
        self.environment.as_ref().is_some_and(|known| Arc::ptr_eq(known, environment))
    }

    fn refill(&mut self, environment: &Arc<Environment>, body: BodyId, bounds: &Aabb) {
        if !self.is_of(environment) {
            *self = Self { environment: Some(environment.clone()), ..Self::default() };
        }
        if let Some((kind, slot)) = self.crowded.take().map(BodyId::kind_and_slot) {
            self.vicinities[kind][slot] = Vicinity::default();
        }
        let (kind, slot) = body.kind_and_slot();
        let vicinities = &mut self.vicinities[kind];
        vicinities.resize_with(vicinities.len().max(slot + 1), Vicinity::default);
        vicinities[slot].fill(&environment.quads, bounds.grown(SLACK));
        self.crowded = (vicinities[slot].count() > MOST_KEPT).then_some(body);
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;
    use rand_core::{RngCore, SeedableRng};

    use super::*;
    use crate::{
        collide::QuadFlags,
        testing::{city_level, lab_level},
    };

    #[test]
    fn a_wandering_box_finds_what_the_index_finds() {
        let (mut cache, mut random) = (QuadCache::default(), rand_pcg::Pcg32::seed_from_u64(1));
        let mut unit = || random.next_u32() as f32 / u32::MAX as f32;
        let mut at = Vec3::ZERO;
        for environment in [lab_level().environment, city_level().environment] {
            for step in 0..3000 {
                at = (at + Vec3::new(unit() - 0.4, unit() - 0.5, unit() - 0.4) * 3.0).abs();
                let bounds = Aabb::at(at).grown(unit().powi(8) * 160.0 + 1.0);
                let [mut found, mut expected] = [vec![], vec![]];
                let vicinity = cache.around(&environment, BodyId::Item(step % 2), &bounds);
                vicinity.within(&bounds, QuadFlags::empty(), |index| found.push(index));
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
