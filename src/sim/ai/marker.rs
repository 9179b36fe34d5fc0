//! Which obstacle has made a route fail. Only the explanation depends on this.

use glam::{IVec2, Vec3};

use super::{dynamic_grid::Obstacle, grid_search::Floorplan, search::Search};
use crate::{
    level::{Level, rooms::Tile},
    sim::{BodyHandle, World},
};

/// PF-5: what has made a tile impassable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Marker {
    Character(BodyHandle),
    Object(usize),
    Door(usize),
}

impl Floorplan<'_> {
    /// The last marked tile of the route that crosses fewest, if only marks are in the way.
    pub(super) fn mark_in_the_way(
        &self,
        from: Vec3,
        to: Vec3,
        search: &mut Search,
        cells: &mut Vec<IVec2>,
    ) -> Option<IVec2> {
        if self.tiles == self.room.tiles() {
            return None;
        }
        let costly = |(&marked, &bare)| if marked == bare { bare } else { Tile::Danger };
        let tiles = Vec::from_iter(self.tiles.iter().zip(self.room.tiles()).map(costly));
        let open = Floorplan { tiles: &tiles, ..*self };
        open.plan(from, to, search, cells, &mut Vec::new()).ok()?;
        cells.iter().copied().rfind(|&cell| self.tile(cell) != self.room.tile(cell))
    }
}

impl World {
    /// What marked a tile when the room's obstacles were last recorded, as this AI sees them.
    pub fn marker_of(
        &self,
        level: &Level,
        character: usize,
        room: usize,
        cell: IVec2,
    ) -> Option<Marker> {
        let grid = self.dynamic_grids.iter().find(|grid| grid.room == room)?;
        let marks_it = |obstacle: &&Obstacle| {
            let mut found = false;
            obstacle.for_each_cell(&level.environment.rooms.all[room], |it| found |= it == cell);
            found && self.heeds(level, character, obstacle)
        };
        Some(match *grid.obstacles().iter().find(marks_it)? {
            Obstacle::Character { who, .. } => Marker::Character(who),
            Obstacle::Object { index, .. } => Marker::Object(index),
            Obstacle::Leaf { door, .. } => Marker::Door(door),
        })
    }
}
