//! The moving obstacles that are laid over a room's grid (PF-5).

use glam::{IVec2, Vec3};

use super::grid_search::line;
use crate::{
    collide::Obb,
    level::{Level, rooms::Room},
    sim::{
        BodyHandle, BodyId, World,
        door::{Phase, leaf_pose},
        fixes,
    },
};

/// PF-5.
const REBUILD_TICKS: u32 = 20;
pub const OBSTACLE_LIMIT: usize = 31;
const LEAF_CLEARANCE: f32 = 15.0;
/// Bounds the work for an object with an absurd radius.
const LONGEST_MARK: i32 = 2048;

#[derive(Clone, Debug)]
pub struct DynamicGrid {
    pub room: usize,
    built_at: u32,
    obstacles: Vec<Obstacle>,
}

#[derive(Clone, Copy, Debug)]
pub enum Obstacle {
    Character {
        who: BodyHandle,
        cell: IVec2,
    },
    /// Everything from `low` to `high`.
    Object {
        low: IVec2,
        high: IVec2,
    },
    /// `shut` names the door if the AI might open it.
    Leaf {
        ends: [IVec2; 2],
        shut: Option<usize>,
    },
}

impl Obstacle {
    pub fn for_each_cell(&self, room: &Room, mut mark: impl FnMut(IVec2)) {
        let mut fill = |low: IVec2, high: IVec2, keep: &dyn Fn(IVec2) -> bool| {
            let (low, high) = (low.max(IVec2::ZERO), high.min(room.size - 1));
            let cells =
                (low.y..=high.y).flat_map(|z| (low.x..=high.x).map(move |x| IVec2::new(x, z)));
            cells.filter(|&cell| keep(cell)).for_each(&mut mark);
        };
        match *self {
            Self::Character { cell, .. } => {
                fill(cell - 2, cell + 2, &|other| (other - cell).abs() != IVec2::splat(2))
            }
            Self::Object { low, high } => fill(low, high, &|_| true),
            Self::Leaf { ends: [a, b], .. } => {
                line(a, b).take(LONGEST_MARK as usize).for_each(|cell| fill(cell, cell, &|_| true));
            }
        }
    }
}

impl World {
    /// The first 31 obstacles in a room as they are now.
    pub fn obstacles<'a>(
        &'a self,
        level: &'a Level,
        room: &'a Room,
    ) -> impl Iterator<Item = Obstacle> + 'a {
        let in_room = move |point: Vec3| room.bounds.grown(room.tile_size).contains(point);
        let characters = self
            .present_characters()
            .filter(move |(_, character)| character.is_active() && in_room(character.position))
            .map(|(index, character)| Obstacle::Character {
                who: self.handle(BodyId::Character(index)),
                cell: room.cell_at(character.position),
            });
        let objects = self
            .objects
            .iter()
            .zip(&level.objects)
            .filter(move |(object, entry)| {
                object.is_visible() && entry.is_object() && in_room(object.body.position)
            })
            .map(move |(object, _)| {
                fixes::grid::footprint(self, object, room).unwrap_or_else(|| {
                    // The game's loop marks only its last row, which misses the object itself.
                    let n = ((object.body.radius() / room.tile_size).round() as i32)
                        .min(LONGEST_MARK)
                        + 1;
                    let cell = room.cell_at(object.body.position);
                    Obstacle::Object { low: cell + IVec2::new(-n, n), high: cell + n }
                })
            });
        let doors = level
            .doors
            .iter()
            .zip(&self.doors)
            .enumerate()
            .filter(move |(_, (door, _))| in_room(door.placement.translation));
        let leaves = doors.flat_map(move |(index, (door, state))| {
            state.leaves.into_iter().enumerate().filter_map(move |(leaf, object)| {
                let entry = &level.objects[object?];
                let solid = Obb::new(
                    &entry.mesh_bounds(),
                    &leaf_pose(door, &entry.transform, leaf, state.frame),
                );
                let along = solid.axes[0] * solid.half_size.x;
                (solid.bounds().min.y - door.placement.translation.y < LEAF_CLEARANCE).then(|| {
                    Obstacle::Leaf {
                        ends: [solid.centre - along, solid.centre + along]
                            .map(|end| room.cell_at(end)),
                        shut: (state.phase == Phase::Shut).then_some(index),
                    }
                })
            })
        });
        characters.chain(objects).chain(leaves).take(OBSTACLE_LIMIT)
    }

    /// The obstacles as last recorded for a room, rebuilt first if they are too old.
    pub(super) fn recorded_obstacles(&mut self, level: &Level, room: usize) -> usize {
        let known = self.dynamic_grids.iter().position(|grid| grid.room == room);
        let slot = known.unwrap_or_else(|| {
            let obstacles = Vec::with_capacity(OBSTACLE_LIMIT);
            self.dynamic_grids.push(DynamicGrid { room, built_at: 0, obstacles });
            self.dynamic_grids.len() - 1
        });
        if known.is_none() || self.tick - self.dynamic_grids[slot].built_at >= REBUILD_TICKS {
            let mut obstacles = std::mem::take(&mut self.dynamic_grids[slot].obstacles);
            obstacles.clear();
            obstacles.extend(self.obstacles(level, &level.environment.rooms.all[room]));
            self.dynamic_grids[slot] = DynamicGrid { room, built_at: self.tick, obstacles };
        }
        slot
    }
}

impl DynamicGrid {
    pub fn obstacles(&self) -> &[Obstacle] {
        &self.obstacles
    }
}
