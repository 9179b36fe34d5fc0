//! A route from room to room (PF-2).

use glam::Vec3;

use super::{RouteFailure, search::Search};
use crate::{
    collide::nearest_on_segment,
    level::{
        Level,
        rooms::{RoomLink, Rooms, Tile},
    },
    sim::World,
};

/// PF-2.
const LINK_LIMIT: usize = 199;
/// PF-2: a crossing keeps this many units from the ends of a link, or else takes its middle.
const END_CLEARANCE: f32 = 10.0;

impl World {
    /// Fills `links` with the links to cross, the last one first, and returns the starting room.
    pub(super) fn route(
        &self,
        level: &Level,
        from: Vec3,
        goal: Vec3,
        search: &mut Search,
        links: &mut Vec<usize>,
    ) -> Result<usize, RouteFailure> {
        let rooms = &level.environment.rooms;
        let start = rooms.at(from).ok_or(RouteFailure::StartInNoRoom(from))?;
        let end = rooms.at(goal).ok_or(RouteFailure::GoalInNoRoom(goal))?;
        links.clear();
        if let Some(failure) = lacks_node(rooms, [start, end]) {
            return Err(failure);
        }
        if start == end {
            return Ok(start);
        }
        let ends = [(start, from), (end, goal)];
        if let Some(last) =
            search_links(rooms, ends, search, |link| self.refusal(level, link).is_none())
        {
            links.extend(search.trail(last));
            return if links.len() > LINK_LIMIT {
                Err(RouteFailure::TooManyLinks)
            } else {
                Ok(start)
            };
        }
        // To say what is in the way, find the route that would exist if nothing were.
        let last = search_links(rooms, ends, search, |_| true);
        let culprit = last.and_then(|last| {
            search.trail(last).filter_map(|link| self.refusal(level, link)).last()
        });
        Err(culprit.unwrap_or(RouteFailure::NotConnected { from: start, to: end }))
    }

    /// Why an AI will not take a link.
    pub fn refusal(&self, level: &Level, index: usize) -> Option<RouteFailure> {
        let rooms = &level.environment.rooms;
        let link = &rooms.links[index];
        let room = &rooms.all[link.from];
        if let Some(failure) = lacks_node(rooms, [link.from, link.to]) {
            return Some(failure);
        }
        if let Some(door) = level.link_doors[index]
            .filter(|&door| !self.may_pass(level, door, room.bounds.centre()))
        {
            return Some(RouteFailure::LinkBarred { link: index, door });
        }
        let [a, b] = link.sill;
        let samples = (a.distance(b) / room.tile_size * 2.0).clamp(1.0, 4096.0) as usize;
        let mut tiles = (0..samples)
            .map(|i| room.tile(room.cell_at(a.lerp(b, (i as f32 + 0.5) / samples as f32))));
        let covered = !room.tiles().is_empty()
            && tiles.all(|tile| matches!(tile, Tile::Border4 | Tile::Danger | Tile::Impassable));
        covered.then(|| RouteFailure::LinkCovered {
            link: index,
            tile: room.tile(room.cell_at(link.middle())),
        })
    }
}

/// For many routes through a world that stands still.
pub struct Planner<'a> {
    rooms: &'a Rooms,
    is_open: Vec<bool>,
    search: Search,
}

impl<'a> Planner<'a> {
    pub fn new(level: &'a Level, world: &World) -> Self {
        let rooms = &level.environment.rooms;
        let is_open = (0..rooms.links.len()).map(|link| world.refusal(level, link).is_none());
        Self { rooms, is_open: is_open.collect(), search: Search::default() }
    }

    /// The rooms through which an AI would set out to go, unless it finds no chain of links.
    pub fn rooms_between(&mut self, from: Vec3, goal: Vec3) -> Option<Vec<usize>> {
        let Self { rooms, is_open, search } = self;
        let (start, end) = (rooms.at(from)?, rooms.at(goal)?);
        if start == end {
            return Some(vec![start]);
        }
        let last = search_links(rooms, [(start, from), (end, goal)], search, |link| is_open[link])?;
        Some(search.trail(last).map(|link| rooms.links[link].to).chain([start]).collect())
    }
}

fn lacks_node(rooms: &Rooms, both: [usize; 2]) -> Option<RouteFailure> {
    let room = both.into_iter().find(|&room| !rooms.all[room].is_node)?;
    Some(RouteFailure::NotANode { room })
}

/// A* over the middles of links. Returns the link that enters the last room.
fn search_links(
    rooms: &Rooms,
    [(start, from), (end, goal)]: [(usize, Vec3); 2],
    search: &mut Search,
    open: impl Fn(usize) -> bool,
) -> Option<usize> {
    let leave = |search: &mut Search, room: usize, parent: Option<usize>, at: Vec3, cost: f32| {
        for link in rooms.all[room].links.clone().filter(|&link| open(link)) {
            let middle = rooms.links[link].middle();
            search.offer(link, parent, cost + at.distance(middle), middle.distance(goal));
        }
    };
    search.reset(rooms.links.len());
    leave(search, start, None, from, 0.0);
    loop {
        let (index, cost) = search.take_best()?;
        let link = &rooms.links[index];
        if link.to == end {
            return Some(index);
        }
        leave(search, link.to, Some(index), link.middle(), cost);
    }
}

/// PF-2: where to cross a link on the way from `from` to `onward`.
pub fn crossing(link: &RoomLink, from: Vec3, onward: Vec3) -> Vec3 {
    let [a, b] = link.sill;
    if a.distance(b) <= 2.0 * END_CLEARANCE {
        return link.middle();
    }
    let along = (b - a).normalize();
    let across = Vec3::Y.cross(along);
    let before = (from - a).dot(across).abs();
    let after = (onward - a).dot(across).abs();
    let way_ahead =
        if before + after > 0.0 { from.lerp(onward, before / (before + after)) } else { from };
    nearest_on_segment(
        a + along * END_CLEARANCE,
        (b - a) - along * (2.0 * END_CLEARANCE),
        way_ahead,
    )
}
