//! The level's quads as colliders: those that stop objects (QU-1), solid from both sides.

use fixedbitset::FixedBitSet;
use rapier3d::prelude::*;

use super::{
    shape,
    solver::{Origin, Solver, collider},
};
use crate::{collide::QuadFlags, level::Level, sim::World};

#[derive(Clone)]
pub struct LevelColliders {
    /// The quads that scripts and doors can hide are a collider of their own, made anew each time.
    switchable: Option<ColliderHandle>,
    hidden: FixedBitSet,
    origin: Origin,
}

impl LevelColliders {
    pub fn new(solver: &mut Solver, origin: Origin, level: &Level, world: &World) -> Self {
        let switchable = switchable(level);
        insert(solver, origin, level, level.environment.in_octree.difference(&switchable));
        Self::showing(solver, origin, level, world)
    }

    pub fn update(&mut self, solver: &mut Solver, level: &Level, world: &World) {
        if !self.hidden.ones().eq(world.hidden_quads.ones()) {
            if let Some(old) = self.switchable {
                solver.remove_collider(old);
            }
            *self = Self::showing(solver, self.origin, level, world);
        }
    }

    fn showing(solver: &mut Solver, origin: Origin, level: &Level, world: &World) -> Self {
        let quads = &switchable(level) & &level.environment.in_octree;
        let hidden = world.hidden_quads.clone();
        Self {
            switchable: insert(solver, origin, level, quads.difference(&hidden)),
            hidden,
            origin,
        }
    }
}

fn switchable(level: &Level) -> FixedBitSet {
    let lists = level.environment.scripted.values().chain(level.environment.door_quads.values());
    lists.flatten().map(|&quad| quad as usize).collect()
}

fn insert(
    solver: &mut Solver,
    origin: Origin,
    level: &Level,
    quads: impl Iterator<Item = usize>,
) -> Option<ColliderHandle> {
    let quads = quads.filter_map(|index| level.quads().all().get(index));
    let triangles =
        quads.filter(|quad| !quad.flags.intersects(QuadFlags::OBJECT_MASK)).flat_map(|quad| {
            let [a, b, c, d] = quad.corners;
            [[a, b, c], [a, c, d]]
        });
    Some(solver.insert_collider(collider(shape::surface(triangles, origin)?), None))
}
