//! The level's own octree. It says which quads collide at all, and which rooms are near a point.

mod rays;

use fixedbitset::FixedBitSet;
use glam::Vec3;

use super::{WORLD_LIMIT, archive::Entry, check_count, graph::check_acyclic, pick};
use crate::format::{
    FileError,
    environment::{Akot, OctreeLeaf},
    primitive::HIGH_BIT,
};

/// The smallest leaf is 16 units wide, nine halvings from the root.
const MAX_DEPTH: usize = 9;
const MAX_LISTED: usize = 1 << 26;

#[derive(Default)]
pub struct Octree {
    nodes: Vec<[u32; 8]>,
    leaves: Vec<OctreeLeaf>,
    quads: Vec<u32>,
    rooms: Vec<u32>,
}

impl Octree {
    /// Also gives the set of quads that some leaf lists.
    pub(super) fn load(entry: Entry, quad_count: usize) -> Result<(Self, FixedBitSet), FileError> {
        let akot: Akot = entry.read()?;
        let octree = Self {
            nodes: entry.linked(akot.nodes, "OTIT")?,
            leaves: entry.linked(akot.leaves, "OTLF")?,
            rooms: entry.linked(akot.rooms, "IDXA")?,
            quads: entry.linked(akot.quads, "IDXA")?,
        };
        let listed =
            octree.listed(&octree.quads, quad_count).map_err(|cause| entry.error(cause))?;
        Ok((octree, listed))
    }

    fn listed(&self, quads: &[u32], quad_count: usize) -> Result<FixedBitSet, String> {
        for &child in self.nodes.as_flattened() {
            match child & HIGH_BIT {
                0 => pick(&self.nodes, child, "node").map(drop)?,
                _ => pick(&self.leaves, child & !HIGH_BIT, "leaf").map(drop)?,
            }
        }
        check_acyclic(self.nodes.len(), |node| {
            self.nodes[node].into_iter().map(|child| child as usize)
        })?;
        check_count(
            "quads in its leaves",
            self.leaves.iter().map(|leaf| leaf.quads().len()).sum(),
            MAX_LISTED,
        )?;
        let mut listed = FixedBitSet::with_capacity(quad_count);
        for (number, leaf) in
            self.leaves.iter().enumerate().filter(|(_, leaf)| !leaf.quads().is_empty())
        {
            let list = quads
                .get(leaf.quads())
                .ok_or_else(|| format!("leaf {number} runs past the list of quads"))?;
            for &quad in list {
                if quad as usize >= quad_count {
                    return Err(format!(
                        "leaf {number} lists quad {quad}, but there are {quad_count}"
                    ));
                }
                listed.insert(quad as usize);
            }
        }
        Ok(listed)
    }

    /// The rooms that the leaf around a point lists. They may be out of range.
    pub fn rooms_at(&self, point: Vec3) -> &[u32] {
        self.leaf_at(point).and_then(|leaf| self.rooms.get(leaf.rooms())).unwrap_or_default()
    }

    fn leaf_at(&self, point: Vec3) -> Option<&OctreeLeaf> {
        let (mut node, mut centre, mut half) = (0, Vec3::ZERO, WORLD_LIMIT);
        for _ in 0..MAX_DEPTH {
            let upper = point.cmpge(centre);
            let child = self.nodes.get(node)?[upper.bitmask() as usize];
            if child & HIGH_BIT != 0 {
                return self.leaves.get((child & !HIGH_BIT) as usize);
            }
            half /= 2.0;
            centre += Vec3::select(upper, Vec3::splat(half), Vec3::splat(-half));
            node = child as usize;
        }
        None
    }
}
