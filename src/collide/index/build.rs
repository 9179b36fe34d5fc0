//! Building a cell's tree from the top down, by the surface area heuristic.

use fearless_simd::{f32x4, i32x4, prelude::*};

use super::{
    lattice::Cuboid,
    node::{LEAF, MOST_WAITING, Node, WIDTH},
};

/// Each node on the way down leaves all but one of its children waiting.
const DEEPEST: u32 = ((MOST_WAITING - 1) / (WIDTH - 1)) as u32;

/// A run of items, and the box round them.
#[derive(Clone, Copy)]
struct Part {
    start: usize,
    end: usize,
    bounds: Cuboid,
}

/// Returns the root, and adds the rest to `nodes`.
pub fn tree<S: Simd>(simd: S, items: &mut [Cuboid], nodes: &mut Vec<Node>) -> Node {
    let whole = Part::of(items, 0, items.len());
    Builder { simd, items, nodes }.node(whole, DEEPEST)
}

struct Builder<'a, S> {
    simd: S,
    items: &'a mut [Cuboid],
    nodes: &'a mut Vec<Node>,
}

impl<S: Simd> Builder<'_, S> {
    /// With no more than `levels` of nodes from here down.
    fn node(&mut self, whole: Part, levels: u32) -> Node {
        // Where uneven cuts could run out of levels, the cuts are even.
        let must_halve = whole.len() > WIDTH.pow(levels - 1);
        let (parts, count) = self.simd.vectorize(
            #[inline(always)]
            || self.divide(whole, must_halve),
        );
        let mut node = Node::EMPTY;
        for (slot, part) in parts[..count].iter().enumerate() {
            let child = if part.len() == 1 {
                self.items[part.start].number() | LEAF
            } else {
                let child = self.node(*part, levels - 1);
                self.nodes.push(child);
                self.nodes.len() as u32 - 1
            };
            node.set(slot, part.bounds, child);
        }
        node
    }

    /// Opens the largest part again and again, until the node is full.
    #[inline(always)]
    fn divide(&mut self, whole: Part, must_halve: bool) -> ([Part; WIDTH], usize) {
        let weight = |part: &Part| if must_halve { part.len() as f32 } else { part.bounds.area() };
        let (mut parts, mut weights) = ([whole; WIDTH], [0.0; WIDTH]);
        let mut count = whole.len().min(1);
        loop {
            // A small part is opened only if all of it fits, which saves its node.
            let room = WIDTH - count;
            let opens = |part: &Part| part.len() > WIDTH || (2..=room + 1).contains(&part.len());
            let open = (0..count).filter(|&slot| room > 0 && opens(&parts[slot]));
            let Some(slot) = open.max_by_key(|&slot| f32::to_bits(weights[slot])) else {
                return (parts, count);
            };
            let part = parts[slot];
            if part.len() <= WIDTH {
                let slots = [slot].into_iter().chain(count..);
                for (slot, item) in slots.zip(part.start..part.end) {
                    parts[slot] = Part { start: item, end: item + 1, bounds: self.items[item] };
                }
                count += part.len() - 1;
                continue;
            }
            let cheapest = match part.len() {
                _ if must_halve => None,
                ..=32 => self.split::<4>(part),
                _ => self.split::<8>(part),
            };
            [parts[slot], parts[count]] = cheapest.unwrap_or_else(|| part.halve(self.items));
            [weights[slot], weights[count]] = [weight(&parts[slot]), weight(&parts[count])];
            count += 1;
        }
    }

    /// Where the two sides' areas, each times its count, are least. `None` if the middles are too close.
    #[inline(always)]
    fn split<const BINS: usize>(&mut self, part: Part) -> Option<[Part; 2]> {
        let (simd, items) = (self.simd, &mut self.items[part.start..part.end]);
        let [low, high] = part.bounds.span(simd);
        let size: f32x4<S> = ((high - low) * 2 + 1).to_float();
        let scale = size.recip() * BINS as f32;
        let bins_of = |item: &Cuboid| {
            let [first, last] = item.span(simd);
            let offset: f32x4<S> = (first + last - low - low).to_float();
            (offset * scale).to_int::<i32x4<S>>().to_array()
        };
        let mut bins = [[Bin::EMPTY; BINS]; 3];
        for item in &*items {
            for (bins, bin) in bins.iter_mut().zip(bins_of(item)) {
                let bin = &mut bins[bin as usize % BINS];
                *bin = bin.with(Bin { bounds: *item, count: 1 });
            }
        }

        let mut best = (f32::INFINITY, None);
        for (axis, bins) in bins.iter().enumerate() {
            let mut above = *bins;
            for cut in (1..BINS - 1).rev() {
                above[cut] = above[cut].with(above[cut + 1]);
            }
            let mut below = Bin::EMPTY;
            for cut in 1..BINS {
                below = below.with(bins[cut - 1]);
                let cost = below.cost() + above[cut].cost();
                if (cost < best.0) & (below.count > 0) & (above[cut].count > 0) {
                    best = (cost, Some((axis, cut, below.bounds, above[cut].bounds)));
                }
            }
        }

        let (axis, cut, below, above) = best.1?;
        let mut middle = 0;
        for place in 0..items.len() {
            let is_below = (bins_of(&items[place])[axis] as usize % BINS) < cut;
            items.swap(middle, place);
            middle += usize::from(is_below);
        }
        let middle = part.start + middle;
        Some([
            Part { end: middle, bounds: below, ..part },
            Part { start: middle, bounds: above, ..part },
        ])
    }
}

impl Part {
    fn of(items: &[Cuboid], start: usize, end: usize) -> Self {
        let bounds = items[start..end].iter().copied().fold(Cuboid::EMPTY, Cuboid::union);
        Self { start, end, bounds }
    }

    fn len(&self) -> usize {
        self.end - self.start
    }

    fn halve(&self, items: &mut [Cuboid]) -> [Self; 2] {
        let (axis, half) = (self.bounds.size().max_position(), self.len() / 2);
        items[self.start..self.end].select_nth_unstable_by_key(half, |it| it.twice_middle(axis));
        let middle = self.start + half;
        [Self::of(items, self.start, middle), Self::of(items, middle, self.end)]
    }
}

#[derive(Clone, Copy)]
struct Bin {
    bounds: Cuboid,
    count: u32,
}

impl Bin {
    const EMPTY: Self = Self { bounds: Cuboid::EMPTY, count: 0 };

    #[inline(always)]
    fn with(self, other: Self) -> Self {
        Self { bounds: self.bounds.union(other.bounds), count: self.count + other.count }
    }

    #[inline(always)]
    fn cost(self) -> f32 {
        self.bounds.area() * self.count as f32
    }
}
