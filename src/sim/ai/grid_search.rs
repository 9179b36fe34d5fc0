//! A path over the tiles of one room (PF-3, PF-4).

use glam::{IVec2, Vec3};

use super::{Waypoint, search::Search, steering::ARRIVAL_RADIUS};
use crate::level::rooms::{Room, Tile};

/// PF-3, by tile: the cost of a step onto it, and within how many units a waypoint there is passed.
const STEP_COST: [f32; 10] = [1.0, 2.0, 2.5, 3.0, 3.5, 5.0, 10.0, 20.0, 400.0, 1000.0];
const PASSED_WITHIN: [f32; 10] = [12.0, 12.0, 12.0, 3.0, 8.0, 3.0, 3.0, 3.0, 3.0, 12.0];
/// PF-4.
const DIAGONAL_COST: f32 = 1.4;
const NODE_LIMIT: usize = 10_240;
const WAYPOINT_LIMIT: usize = 256;
const GOAL_RINGS: i32 = 3;
const STEPS: [(i32, i32); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];

/// A room's tiles as one AI sees them, obstacles included.
pub struct Floorplan<'a> {
    pub room: &'a Room,
    pub tiles: &'a [Tile],
    /// Whether the next room is a stair room.
    pub bound_for_stairs: bool,
}

pub enum Refusal {
    Tile(IVec2),
    TooManyNodes,
}

impl Floorplan<'_> {
    pub fn tile(&self, cell: IVec2) -> Tile {
        self.room.index_of(cell).map_or(Tile::Impassable, |index| self.tiles[index])
    }

    /// Fills `waypoints`, the last one first.
    pub fn plan(
        &self,
        from: Vec3,
        to: Vec3,
        search: &mut Search,
        cells: &mut Vec<IVec2>,
        waypoints: &mut Vec<Waypoint>,
    ) -> Result<(), Refusal> {
        waypoints.clear();
        if self.tiles.is_empty() {
            waypoints.push(Waypoint { position: to, radius: ARRIVAL_RADIUS });
            return Ok(());
        }
        let [start, wanted] =
            [from, to].map(|point| self.room.cell_at(point).clamp(IVec2::ZERO, self.room.size - 1));
        let goal = if self.tile(wanted) == Tile::Impassable {
            self.reach_ring(start, wanted, search)?
        } else {
            self.search(start, wanted, search)?;
            wanted
        };
        cells.clear();
        if let Some(end) = self.room.index_of(goal) {
            cells.extend(search.trail(end).map(|node| self.room.cell_of(node)));
        }
        cells.reverse();

        self.add_turns(start, cells, waypoints);
        let position = if goal == wanted { to } else { self.room.centre_of(goal) };
        waypoints.push(Waypoint { position, radius: ARRIVAL_RADIUS });
        waypoints.reverse();
        Ok(())
    }

    /// A waypoint for each turn of the path that a straight line over clear tiles cannot cut.
    fn add_turns(&self, start: IVec2, cells: &[IVec2], waypoints: &mut Vec<Waypoint>) {
        let mut anchor = start;
        let turns = |i: &usize| {
            *i + 1 == cells.len() || cells[*i] - cells[*i - 1] != cells[*i + 1] - cells[*i]
        };
        let mut turning_points =
            (1..cells.len()).filter(turns).map(|i| cells[i]).take(WAYPOINT_LIMIT).peekable();
        while let (Some(cell), Some(&next)) = (turning_points.next(), turning_points.peek()) {
            if !line(anchor, next).all(|crossed| self.tile(crossed) < Tile::Border2) {
                let radius = PASSED_WITHIN[self.tile(cell) as usize];
                waypoints.push(Waypoint { position: self.room.centre_of(cell), radius });
                anchor = cell;
            }
        }
    }

    /// PF-4, step 1.
    fn reach_ring(
        &self,
        start: IVec2,
        centre: IVec2,
        search: &mut Search,
    ) -> Result<IVec2, Refusal> {
        for ring in 1..=GOAL_RINGS {
            let square = (-ring..=ring).flat_map(|z| (-ring..=ring).map(move |x| IVec2::new(x, z)));
            let open = square
                .filter(|offset| offset.abs().max_element() == ring)
                .map(|offset| centre + offset);
            let open = open.filter(|&cell| self.tile(cell) != Tile::Impassable);
            let Some(nearest) = open.clone().min_by_key(|cell| cell.distance_squared(start)) else {
                continue;
            };
            if self.search(start, nearest, search).is_ok() {
                return Ok(nearest);
            }
            // A failed search has visited all that can be reached.
            if let Some(cell) = open
                .into_iter()
                .find(|&cell| self.room.index_of(cell).is_some_and(|i| search.has_reached(i)))
            {
                return Ok(cell);
            }
        }
        Err(Refusal::Tile(centre))
    }

    /// PF-4, steps 2 and 3. It ends as soon as the goal is generated, so the path need not be the best.
    fn search(&self, start: IVec2, goal: IVec2, search: &mut Search) -> Result<(), Refusal> {
        let estimate = |cell: IVec2| (cell - goal).abs().element_sum();
        search.reset(self.tiles.len());
        if let Some(node) = self.room.index_of(start) {
            search.offer(node, None, 0.0, 0.0);
        }
        let mut nearest_refused = (i32::MAX, goal);
        while let Some((node, cost)) = search.take_best() {
            let cell = self.room.cell_of(node);
            if cell == goal {
                return Ok(());
            }
            for step in STEPS.map(IVec2::from) {
                let next = cell + step;
                let Some(index) = self.room.index_of(next) else { continue };
                if !self.may_enter(cell, next) {
                    if estimate(next) < nearest_refused.0 {
                        nearest_refused = (estimate(next), next);
                    }
                    continue;
                }
                let diagonal = step.x != 0 && step.y != 0;
                if diagonal
                    && !self.may_enter(cell, cell + step.with_y(0))
                    && !self.may_enter(cell, cell + step.with_x(0))
                {
                    continue;
                }
                let price = STEP_COST[self.tiles[index] as usize]
                    * if diagonal { DIAGONAL_COST } else { 1.0 };
                search.offer(index, Some(node), cost + price, estimate(next) as f32);
                if next == goal {
                    return Ok(());
                }
                if search.generated >= NODE_LIMIT {
                    return Err(Refusal::TooManyNodes);
                }
            }
        }
        Err(Refusal::Tile(nearest_refused.1))
    }

    fn may_enter(&self, from: IVec2, to: IVec2) -> bool {
        match self.tile(to) {
            Tile::Impassable => self.tile(from) == Tile::Impassable,
            Tile::Stairs => self.tile(from) == Tile::Stairs || self.bound_for_stairs,
            _ => true,
        }
    }
}

/// The cells on a straight line, both ends included.
pub fn line(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> {
    let steps = (to - from).abs().max_element().max(1);
    (0..=steps)
        .map(move |i| from + ((to - from).as_vec2() * (i as f32 / steps as f32)).round().as_ivec2())
}
