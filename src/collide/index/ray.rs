//! A ray's walk through one tree, nearest branch first.

use fearless_simd::{f32x4, f32x8, prelude::*};

use super::node::{LEAF, MOST_WAITING, Node, WIDTH};
use crate::collide::simd::set_bits;

/// In the lattice's steps.
pub struct Ray<S: Simd> {
    pub start: f32x4<S>,
    /// The fraction of it that one step along each axis takes.
    pub per_step: f32x4<S>,
    /// The fraction of it that is still of interest.
    pub wanted: f32,
    /// The sides of a box by which it enters, and by which it leaves.
    sides: [[usize; 3]; 2],
}

/// Each is the bits of the fraction at which a child is entered, above that child. So they sort by it.
pub type Waiting = [u64; MOST_WAITING];

impl<S: Simd> Ray<S> {
    /// Both must be finite.
    #[inline(always)]
    pub fn new(start: f32x4<S>, travel: f32x4<S>) -> Self {
        let per_step = travel.abs().max(1e-20).copysign(travel).recip();
        let backward = travel.is_sign_negative().to_bitmask() as usize;
        let sides =
            |high: usize| [3 * (high & 1), 1 + 3 * (high >> 1 & 1), 2 + 3 * (high >> 2 & 1)];
        Self { start, per_step, wanted: 1.0, sides: [sides(backward), sides(!backward)] }
    }

    #[inline(always)]
    fn reaches(&self, node: &Node, end: usize, axis: usize) -> f32x8<S> {
        (node.side(self.start.simd, self.sides[end][axis]) - self.start[axis]) * self.per_step[axis]
    }

    /// Where it enters each child, and a bit for each that it meets.
    #[inline(always)]
    fn meet(&self, node: &Node) -> (f32x8<S>, u64) {
        let enters = self.reaches(node, 0, 0).max(self.reaches(node, 0, 1));
        let enters = enters.max(self.reaches(node, 0, 2).max(0.0));
        let leaves = self.reaches(node, 1, 0).min(self.reaches(node, 1, 1));
        let leaves = leaves.min(self.reaches(node, 1, 2).min(self.wanted));
        (enters, enters.simd_le(leaves).to_bitmask())
    }

    /// `visit` returns the fraction that is still wanted.
    #[inline(always)]
    pub fn walk(
        &mut self,
        nodes: &[Node],
        root: usize,
        waiting: &mut Waiting,
        mut visit: impl FnMut(u32) -> f32,
    ) {
        let (mut next, mut count) = (root as u32, 0);
        loop {
            if next & LEAF != 0 {
                self.wanted = visit(next);
            } else if let node = &nodes[next as usize]
                && let (enters, met @ 1..) = self.meet(node)
            {
                let (first, others) = (met.trailing_zeros() as usize % WIDTH, met & (met - 1));
                next = node.children[first];
                if others != 0 {
                    let enters = enters.to_array();
                    let key = |slot: usize| {
                        u64::from(enters[slot].to_bits()) << 32 | u64::from(node.children[slot])
                    };
                    let mut nearest = key(first);
                    for other in set_bits(others).map(|slot| key(slot % WIDTH)) {
                        waiting[count % MOST_WAITING] = other.max(nearest);
                        nearest = other.min(nearest);
                        count += 1;
                    }
                    next = nearest as u32;
                }
                continue;
            }
            next = loop {
                let Some(last) = count.checked_sub(1) else { return };
                count = last;
                let key = waiting[last % MOST_WAITING];
                if f32::from_bits((key >> 32) as u32) <= self.wanted {
                    break key as u32;
                }
            };
        }
    }
}
