//! `dynamic_grid`: an object marks the tiles that it really covers (against PF-5).

use super::Fix;
use crate::{
    level::rooms::Room,
    sim::{World, ai::dynamic_grid::Obstacle, character::AI_LEAF_RADIUS},
};

/// Grown by an AI's own radius, since a route is a line.
pub fn footprint(world: &World, index: usize, room: &Room) -> Option<Obstacle> {
    world.fixes.has(Fix::DynamicGrid).then(|| {
        let bounds = world.objects[index].mesh_box().bounds().grown(AI_LEAF_RADIUS);
        Obstacle::Object { index, low: room.cell_at(bounds.min), high: room.cell_at(bounds.max) }
    })
}
