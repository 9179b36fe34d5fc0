//! The moving obstacles that are laid over a room's grid (PF-5).

use glam::{IVec2, Vec3};

use super::grid_search::line;
use crate::{
    collide::Obb,
    level::{
        Level,
        rooms::{Room, Tile},
    },
    sim::{BodyHandle, BodyId, World, door::Phase, fixes, object::Object},
};

/// PF-5.
const REBUILD_TICKS: u32 = 20;
pub const OBSTACLE_LIMIT: usize = 31;
const LEAF_CLEARANCE: f32 = 15.0;
/// Bounds the work for an object with an absurd radius.
const LONGEST_MARK: i32 = 2048;

#[derive(Clone, Debug)]
pub struct DynamicGrid {
    pub(super) room: usize,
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
        index: usize,
        low: IVec2,
        high: IVec2,
    },
    /// `shut` names the door if the AI might open it.
    Leaf {
        door: usize,
        ends: [IVec2; 2],
        shut: Option<usize>,
    },
}

impl Obstacle {
    /// PF-5: the game's loop marks only its last row, which misses the object itself.
    fn of_object(index: usize, object: &Object, room: &Room) -> Self {
        let reach = ((object.body.radius() / room.tile_size).round() as i32).min(LONGEST_MARK) + 1;
        let cell = room.cell_at(object.body.position);
        Self::Object { index, low: cell + IVec2::new(-reach, reach), high: cell + reach }
    }

    /// Makes its cells impassable in a copy of the room's tiles.
    pub(super) fn mark(&self, room: &Room, tiles: &mut [Tile]) {
        self.for_each_cell(room, |cell| {
            if let Some(index) = room.index_of(cell) {
                tiles[index] = Tile::Impassable;
            }
        });
    }

    pub fn for_each_cell(&self, room: &Room, mut mark: impl FnMut(IVec2)) {
        let mut fill = |low: IVec2, high: IVec2, keep: &dyn Fn(IVec2) -> bool| {
            let low = low.max(IVec2::ZERO);
            let high = high.min(room.size - 1);
            for z in low.y..=high.y {
                for x in low.x..=high.x {
                    let cell = IVec2::new(x, z);
                    if keep(cell) {
                        mark(cell);
                    }
                }
            }
        };
        match *self {
            // Five by five, without the corners.
            Self::Character { cell, .. } => {
                fill(cell - 2, cell + 2, &|other| (other - cell).abs() != IVec2::splat(2))
            }
            Self::Object { low, high, .. } => fill(low, high, &|_| true),
            Self::Leaf { ends: [a, b], .. } => {
                for cell in line(a, b).take(LONGEST_MARK as usize) {
                    fill(cell, cell, &|_| true);
                }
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
            .enumerate()
            .filter(move |(_, (object, entry))| {
                object.is_visible() && entry.is_object() && in_room(object.body.position)
            })
            .map(move |(index, (object, _))| {
                let fixed = fixes::grid::footprint(self, index, room);
                fixed.unwrap_or_else(|| Obstacle::of_object(index, object, room))
            });
        let leaves = (0..self.doors.len())
            .filter(move |&door| in_room(level.doors[door].placement.translation))
            .flat_map(move |door| self.leaf_obstacles(level, door, room));
        characters.chain(objects).chain(leaves).take(OBSTACLE_LIMIT)
    }

    /// A line along each of a door's leaves, unless it has risen out of the way.
    fn leaf_obstacles<'a>(
        &self,
        level: &'a Level,
        door: usize,
        room: &'a Room,
    ) -> impl Iterator<Item = Obstacle> + use<'a> {
        let state = &self.doors[door];
        let shut = (state.phase == Phase::Shut).then_some(door);
        let sill = level.doors[door].placement.translation.y;
        state.leaf_poses(level, door).filter_map(move |(object, pose)| {
            let solid = Obb::new(&level.objects[object].mesh_bounds(), &pose);
            let along = solid.axes[0] * solid.half_size.x;
            let ends = [solid.centre - along, solid.centre + along].map(|end| room.cell_at(end));
            let is_low = solid.bounds().min.y - sill < LEAF_CLEARANCE;
            is_low.then_some(Obstacle::Leaf { door, ends, shut })
        })
    }

    /// The index of a room's grid, which is rebuilt first if it is too old.
    pub(super) fn recorded_obstacles(&mut self, level: &Level, room: usize) -> usize {
        let known = self.dynamic_grids.iter().position(|grid| grid.room == room);
        let slot = known.unwrap_or(self.dynamic_grids.len());
        if known.is_none() {
            let obstacles = Vec::with_capacity(OBSTACLE_LIMIT);
            self.dynamic_grids.push(DynamicGrid { room, built_at: 0, obstacles });
        }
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
