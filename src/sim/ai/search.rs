//! The bookkeeping of A*, in buffers that are reused so that planning a route allocates nothing.

use std::{cmp::Reverse, collections::BinaryHeap};

const NO_PARENT: u32 = u32::MAX;

#[derive(Default)]
pub struct Search {
    /// For each node, its cost so far and where it was reached from.
    nodes: Vec<(f32, u32)>,
    /// Estimates are never negative, so their bits order as they do. The node breaks ties.
    open: BinaryHeap<Reverse<(u32, u32, u32)>>,
    pub generated: usize,
}

impl Search {
    pub fn reset(&mut self, node_count: usize) {
        self.nodes.clear();
        self.nodes.resize(node_count, (f32::INFINITY, NO_PARENT));
        self.open.clear();
        self.generated = 0;
    }

    /// Offers a way to `node`, which is kept if it is the cheapest so far.
    pub fn offer(&mut self, node: usize, parent: Option<usize>, cost: f32, estimate: f32) {
        let known = &mut self.nodes[node];
        if cost < known.0 {
            self.generated += usize::from(known.0.is_infinite());
            *known = (cost, parent.map_or(NO_PARENT, |parent| parent as u32));
            self.open.push(Reverse(((cost + estimate).to_bits(), node as u32, cost.to_bits())));
        }
    }

    /// The most promising open node, with its cost.
    pub fn take_best(&mut self) -> Option<(usize, f32)> {
        loop {
            let Reverse((_, node, cost)) = self.open.pop()?;
            if self.nodes[node as usize].0.to_bits() == cost {
                return Some((node as usize, f32::from_bits(cost)));
            }
        }
    }

    pub fn has_reached(&self, node: usize) -> bool {
        self.nodes[node].0.is_finite()
    }

    /// From `node` back to the start.
    pub fn trail(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| {
            Some(self.nodes[node].1).filter(|&p| p != NO_PARENT).map(|p| p as usize)
        })
    }
}
