//! The quads of one small region, with their boxes, planes and flags in lanes. Like the index, it
//! only proposes candidates.

use fearless_simd::{f32x8, mask32x8, prelude::*, u32x8};
use glam::Vec3;

use super::{
    Aabb, Capsule, Quad, QuadFlags, QuadSet,
    boxes::BoxLanes,
    simd::{LANES, set_bits, with_simd},
};

/// A normal that is longer than this says nothing of distances, so its plane rules nothing out.
const LONGEST_NORMAL: f32 = 1.01;
/// Covers rounding, in units.
const MARGIN: f32 = 0.05;
/// Ample for an ordinary place, so that a tick does not allocate.
const USUAL_BLOCKS: usize = 8;

#[derive(Clone)]
pub struct Vicinity {
    region: Aabb,
    count: usize,
    blocks: Vec<Block>,
}

#[derive(Clone, Copy)]
struct Block {
    boxes: BoxLanes,
    /// The normal's three parts, and the offset.
    planes: [[f32; LANES]; 4],
    flags: [u32; LANES],
    quads: [u32; LANES],
}

impl Default for Vicinity {
    fn default() -> Self {
        Self { region: Aabb::EMPTY, count: 0, blocks: Vec::new() }
    }
}

impl Vicinity {
    pub fn fill(&mut self, quads: &QuadSet, region: Aabb) {
        (self.region, self.count) = (region, 0);
        self.blocks.clear();
        self.blocks.reserve(USUAL_BLOCKS);
        quads.near(&region, |index, quad| {
            if self.count.is_multiple_of(LANES) {
                self.blocks.push(Block::EMPTY);
            }
            self.blocks[self.count / LANES].set(self.count % LANES, index, quad);
            self.count += 1;
        });
    }

    #[inline]
    pub fn covers(&self, bounds: &Aabb) -> bool {
        (self.region.min.cmple(bounds.min) & bounds.max.cmple(self.region.max)).all()
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Visits the quads that may reach into `bounds`, but for those with a flag in `skipped`.
    #[inline]
    pub fn within(&self, bounds: &Aabb, skipped: QuadFlags, mut visit: impl FnMut(u32)) {
        with_simd!(simd => self.pick(#[inline(always)] |block| block.within(simd, bounds, skipped), &mut visit));
    }

    /// Likewise, those that a capsule may touch.
    #[inline]
    pub fn touching(&self, capsule: &Capsule, skipped: QuadFlags, mut visit: impl FnMut(u32)) {
        let (bounds, reach) = (capsule.bounds(), capsule.radius * LONGEST_NORMAL + MARGIN);
        with_simd!(simd => self.pick(
            #[inline(always)]
            |block| {
                let first = block.heights(simd, capsule.ends[0]);
                let last = block.heights(simd, capsule.ends[1]);
                let is_clear = first.min(last).simd_gt(reach) | first.max(last).simd_lt(-reach);
                block.within(simd, &bounds, skipped) & !is_clear
            },
            &mut visit,
        ));
    }

    /// Eight blocks are tested before any quad is visited, which leaves few branches to mispredict.
    #[inline(always)]
    fn pick<S: Simd>(&self, test: impl Fn(&Block) -> mask32x8<S>, visit: &mut impl FnMut(u32)) {
        for blocks in self.blocks.chunks(u64::BITS as usize / LANES) {
            let mut picked = 0;
            for (place, block) in blocks.iter().enumerate() {
                picked |= test(block).to_bitmask() << (place * LANES);
            }
            for place in set_bits(picked) {
                visit(blocks[place / LANES].quads[place % LANES]);
            }
        }
    }
}

impl Block {
    const EMPTY: Self = Self {
        boxes: BoxLanes::EMPTY,
        planes: [[0.0; LANES]; 4],
        flags: [0; LANES],
        quads: [0; LANES],
    };

    #[inline]
    fn set(&mut self, lane: usize, index: u32, quad: &Quad) {
        // A file's box need not hold its corners, and the floor probe goes by those.
        self.boxes.set(lane, &QuadSet::indexed_bounds(quad).union(Aabb::around(quad.corners)));
        if quad.plane.normal.length_squared() <= LONGEST_NORMAL * LONGEST_NORMAL {
            let plane = quad.plane.normal.extend(quad.plane.offset).to_array();
            self.planes.iter_mut().zip(plane).for_each(|(lanes, part)| lanes[lane] = part);
        }
        self.flags[lane] = quad.flags.bits();
        self.quads[lane] = index;
    }

    #[inline(always)]
    fn within<S: Simd>(&self, simd: S, bounds: &Aabb, skipped: QuadFlags) -> mask32x8<S> {
        let flags = u32x8::load_array_ref(simd, &self.flags);
        self.boxes.overlap(simd, bounds) & (flags & skipped.bits()).simd_eq(0)
    }

    #[inline(always)]
    fn heights<S: Simd>(&self, simd: S, point: Vec3) -> f32x8<S> {
        let [x, y, z, offset] = &self.planes;
        f32x8::load_array_ref(simd, x) * point.x
            + f32x8::load_array_ref(simd, y) * point.y
            + (f32x8::load_array_ref(simd, z) * point.z + f32x8::load_array_ref(simd, offset))
    }
}
