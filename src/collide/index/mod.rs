//! A coarse grid with a shallow tree of boxes in each cell. The grid takes a short query straight to
//! its place, and the trees take a long ray past whatever it misses. It only proposes candidates, so
//! no tuning here can change a result.

mod build;
mod cells;
mod lattice;
mod node;
mod ray;

use fearless_simd::{mask32x8, prelude::*, u32x8};
use glam::Vec3;

use self::{
    cells::Cells,
    lattice::{Cuboid, Lattice, lanes, rounded_out},
    node::{LEAF, MOST_WAITING, Node, WIDTH},
    ray::Ray,
};
use super::{Aabb, huge_pages};

/// Three bits of an item say on which axes its box began in an earlier cell.
const CONTINUED_SHIFT: u32 = 28;
const NUMBER_MASK: u32 = (1 << CONTINUED_SHIFT) - 1;
const BATCH: usize = 32;

pub struct Index {
    lattice: Lattice,
    cells: Cells,
    /// Each cell's root, and then the rest.
    nodes: Vec<Node>,
}

impl Index {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, boxes: &[(u32, Aabb)]) -> Self {
        let lattice = Lattice::over(boxes.iter().fold(Aabb::EMPTY, |all, it| all.union(it.1)));
        let mut cuboids = huge_pages::vec_with_capacity(boxes.len());
        for &(number, bounds) in boxes {
            cuboids.push(Cuboid::new(rounded_out(lattice.corners(simd, &bounds)), number));
        }
        let cells = Cells::fitting(simd, &cuboids);

        let mut starts = vec![0; cells.count() + 1];
        for cuboid in &cuboids {
            for (cell, _) in cells.under(cuboid.corners(simd)) {
                starts[cells.index(cell)] += 1;
            }
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        // Filling each cell from its end leaves `starts` at the starts.
        let mut items = huge_pages::vec_with_capacity(total);
        items.resize(total, Cuboid::EMPTY);
        for cuboid in cuboids {
            let span = cuboid.span(simd);
            for (cell, continued) in cells.under(cuboid.corners(simd)) {
                let slot = &mut starts[cells.index(cell)];
                *slot -= 1;
                let number = cuboid.number() | continued << CONTINUED_SHIFT;
                items[*slot] = Cuboid::new(cells.clip(cell, span), number);
            }
        }

        let mut nodes = huge_pages::vec_with_capacity(cells.count() + total / 4);
        nodes.resize(cells.count(), Node::EMPTY);
        for (cell, ends) in starts.windows(2).enumerate() {
            nodes[cell] = build::tree(simd, &mut items[ends[0]..ends[1]], &mut nodes);
        }
        Self { lattice, cells, nodes }
    }

    /// Visits, once each, every item whose box overlaps `bounds`, and some that are merely close.
    #[inline(always)]
    pub fn overlapping<S: Simd>(&self, simd: S, bounds: &Aabb, mut visit: impl FnMut(&[u32])) {
        let corners = self.lattice.corners(simd, bounds);
        let span = rounded_out(corners);
        let mut cells = self.cells.under(corners);
        // Nodes and items are listed without a branch, and taken in turn, so that memory is asked
        // for many at once. Past `BATCH` the newest node is taken first, which bounds the list.
        let mut nodes = List::<{ BATCH + MOST_WAITING + WIDTH }>::new();
        let mut items = List::<{ BATCH + WIDTH }>::new();
        let mut taken = 0;
        loop {
            while nodes.count < BATCH
                && let Some((cell, continued)) = cells.next()
            {
                nodes.push(self.cells.index(cell) as u32 | continued << CONTINUED_SHIFT);
            }
            while taken < nodes.count && items.count < BATCH {
                let place = if nodes.count < BATCH {
                    taken += 1;
                    taken - 1
                } else {
                    nodes.count -= 1;
                    nodes.count
                };
                let (node, continued) =
                    (nodes.all[place] & NUMBER_MASK, nodes.all[place] & !NUMBER_MASK);
                let (children, met) = self.nodes[node as usize].overlapping(span);
                // If both boxes began in an earlier cell on some axis, they have met there.
                let is_new_item = (children & (LEAF | continued)).simd_eq(LEAF);
                items.extend(children & NUMBER_MASK, met & is_new_item);
                nodes.extend(children | continued, met & (children & LEAF).simd_eq(0));
            }
            visit(&items.all[..items.count]);
            items.count = 0;
            if taken == nodes.count {
                if cells.is_done() {
                    return;
                }
                (taken, nodes.count) = (0, 0);
            }
        }
    }

    /// Visits the items that a segment may meet, roughly nearest first, and some more than once.
    /// `visit` returns the fraction of the segment that is still of interest.
    #[inline(always)]
    pub fn along<S: Simd>(
        &self,
        simd: S,
        from: Vec3,
        span: Vec3,
        mut visit: impl FnMut(u32) -> f32,
    ) {
        let start = self.lattice.position(simd, from);
        let travel = lanes(simd, span) * self.lattice.steps_per_unit;
        if !(start + travel).is_finite().all_true() {
            return;
        }
        let (mut ray, mut waiting) = (Ray::new(start, travel), [0; MOST_WAITING]);
        let mut crossing = self.cells.crossing(&ray);
        loop {
            ray.walk(
                &self.nodes,
                crossing.cell,
                &mut waiting,
                #[inline(always)]
                |item| visit(item & NUMBER_MASK),
            );
            if !crossing.advance_within(ray.wanted) {
                return;
            }
        }
    }
}

/// It must have room for a whole node's children beyond what it holds.
struct List<const ROOM: usize> {
    all: [u32; ROOM],
    count: usize,
}

impl<const ROOM: usize> List<ROOM> {
    #[inline(always)]
    fn new() -> Self {
        Self { all: [0; ROOM], count: 0 }
    }

    #[inline(always)]
    fn push(&mut self, value: u32) {
        self.all[self.count] = value;
        self.count += 1;
    }

    #[inline(always)]
    fn extend<S: Simd>(&mut self, values: u32x8<S>, wanted: mask32x8<S>) {
        values.compress(wanted).store_slice(&mut self.all[self.count..][..WIDTH]);
        self.count += wanted.to_bitmask().count_ones() as usize;
    }
}
