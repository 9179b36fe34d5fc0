//! Overlays for pathfinding: grids, links, routes and what refused one.

use std::iter::once;

use glam::{IVec2, Vec3};

use super::Sketch;
use crate::{
    collide::Aabb,
    game::Game,
    level::rooms::{Room, Tile},
    render::{canvas::Colour, lens::Lens},
    sim::{ai::RouteFailure, character::Character},
};

/// Grids are drawn this many units round the camera, and this many above and below it.
const GRID_RANGE: Vec3 = Vec3::new(220.0, 120.0, 220.0);
const ABOVE_FLOOR: Vec3 = Vec3::new(0.0, 0.4, 0.0);

/// PF-3. A clear tile has no cross.
pub(super) fn tile_colour(tile: Tile) -> Option<Colour> {
    Some(match tile {
        Tile::Clear => return None,
        Tile::NearWall => Colour::rgb(144, 238, 144),
        Tile::Border1 => Colour::rgb(173, 216, 230),
        Tile::Border2 => Colour::rgb(135, 206, 250),
        Tile::SemiPassable => Colour::rgb(0, 255, 0),
        Tile::Border3 => Colour::rgb(0, 0, 255),
        Tile::Border4 => Colour::rgb(0, 0, 128),
        Tile::Stairs => Colour::rgb(0, 128, 0),
        Tile::Danger => Colour::rgb(255, 165, 0),
        Tile::Impassable => Colour::rgb(255, 0, 0),
    })
}

pub fn sketch(game: &Game, lens: &Lens, sketch: &mut Sketch) {
    let show = &game.view().show;
    // Round a point a little ahead, since what is behind the camera is not seen.
    let middle = lens.camera.eye + lens.camera.forward * 100.0;
    let range = Aabb { min: middle - GRID_RANGE, max: middle + GRID_RANGE };
    if show.grids {
        grids(game, lens, &range, sketch);
    }
    if show.connections {
        links(game, &range, sketch);
    }
    if show.patrols {
        patrols(game, sketch);
    }
    for (_, character) in game.world().present_characters() {
        if show.lines_to_ais {
            let player = game.world().player();
            sketch.line(player.body.centre(), character.body.centre(), Colour::WHITE);
        }
        if show.paths {
            route(game, character, sketch);
        }
        if show.paths || show.failed_routes {
            failed_route(game, character, sketch);
        }
    }
}

fn grids(game: &Game, lens: &Lens, range: &Aabb, sketch: &mut Sketch) {
    let level = game.level();
    for room in &level.environment.rooms.all {
        let in_view = room.bounds.overlaps(range)
            && lens.footprint(&room.bounds.grown(8.0), &lens.to_screen).is_some();
        if !in_view {
            continue;
        }
        grid(room, range, sketch);
        if game.view().show.dynamic_grids {
            for obstacle in game.world().obstacles(level, room) {
                obstacle.for_each_cell(room, |cell| {
                    sketch.patch(tile_corners(room, cell, 0.5), Colour::MAGENTA, 0.45)
                });
            }
        }
    }
}

fn links(game: &Game, range: &Aabb, sketch: &mut Sketch) {
    let rooms = &game.level().environment.rooms;
    for link in rooms.links.iter().filter(|link| range.contains(link.middle())) {
        let centre = rooms.all[link.from].bounds.centre().with_y(link.middle().y);
        sketch.mark(link.sill[0] + ABOVE_FLOOR, link.sill[1] + ABOVE_FLOOR, Colour::CYAN);
        sketch.mark(link.middle() + ABOVE_FLOOR, centre + ABOVE_FLOOR, Colour::BLUE);
    }
}

fn patrols(game: &Game, sketch: &mut Sketch) {
    let level = game.level();
    for patrol in &level.patrols {
        let stops = patrol.steps.iter().filter_map(|&step| level.destination(step));
        let points = Vec::from_iter(stops.map(|(place, _)| place + Vec3::Y));
        if let Some(&start) = points.first() {
            sketch.label(start, &patrol.name, Colour::ORANGE);
        }
        sketch.path(points, Colour::ORANGE);
    }
}

/// Yellow through the waypoints in this room, and orange through the links beyond it.
fn route(game: &Game, character: &Character, sketch: &mut Sketch) {
    let brain = &character.brain;
    let Some(goal) = brain.goal() else { return };
    let links = &game.level().environment.rooms.links;
    let goal = goal + Vec3::Y;
    let feet = character.body.position + Vec3::Y;
    let waypoints =
        Vec::from_iter(brain.waypoints.iter().rev().map(|waypoint| waypoint.position + Vec3::Y));
    let exit = waypoints.last().copied().unwrap_or(feet);
    let beyond = brain.links.iter().rev().skip(1).map(|&link| links[link].middle() + Vec3::Y);

    sketch.path(once(feet).chain(waypoints.iter().copied()), Colour::YELLOW);
    sketch.path(once(exit).chain(beyond).chain([goal]), Colour::ORANGE);
    for point in waypoints.into_iter().chain([goal]) {
        sketch.star(point, 1.5, Colour::YELLOW);
    }
}

fn failed_route(game: &Game, character: &Character, sketch: &mut Sketch) {
    let Some(failure) = character.brain.last_failure else { return };
    let rooms = &game.level().environment.rooms;
    let feet = character.body.position;
    let at = match failure {
        RouteFailure::StartInNoRoom(at)
        | RouteFailure::GoalInNoRoom(at)
        | RouteFailure::Stuck { at, .. } => at,
        RouteFailure::LinkCovered { link, .. } | RouteFailure::LinkBarred { link, .. } => {
            rooms.links[link].middle()
        }
        RouteFailure::TileRefused { room, cell, .. } => rooms.all[room].centre_of(cell),
        RouteFailure::NotConnected { .. }
        | RouteFailure::NotANode { .. }
        | RouteFailure::TooManyLinks
        | RouteFailure::TooManyTiles { .. } => feet,
    };
    sketch.line(feet + Vec3::Y, at + Vec3::Y, Colour::RED);
    sketch.star(at + Vec3::Y, 4.0, Colour::RED);
    sketch.label(at + Vec3::Y * 6.0, format!("no way for {}", character.name), Colour::RED);
}

/// `reach` is in tiles from the middle.
fn tile_corners(room: &Room, cell: IVec2, reach: f32) -> [Vec3; 4] {
    let centre = room.centre_of(cell);
    let half = room.tile_size * reach;
    [(-half, -half), (-half, half), (half, half), (half, -half)].map(|(x, z)| {
        let (x, z) = (centre.x + x, centre.z + z);
        Vec3::new(x, room.floor_height([x, z].into()), z) + ABOVE_FLOOR
    })
}

fn grid(room: &Room, range: &Aabb, sketch: &mut Sketch) {
    let low = room.cell_at(range.min).max(IVec2::ZERO);
    let high = room.cell_at(range.max).min(room.size - 1);
    if low.cmpgt(high).any() {
        return;
    }
    for z in low.y..=high.y {
        for x in low.x..=high.x {
            let cell = IVec2::new(x, z);
            if let Some(colour) = tile_colour(room.tile(cell)) {
                let [a, b, c, d] = tile_corners(room, cell, 0.35);
                sketch.mark(a, c, colour);
                sketch.mark(b, d, colour);
            }
        }
    }
    // The lines between tiles, so that a clear floor shows its grid too.
    let corner = |x: i32, z: i32| tile_corners(room, IVec2::new(x, z), 0.5)[0];
    let faint = Colour::rgb(205, 210, 220);
    for x in low.x..=high.x + 1 {
        sketch.mark(corner(x, low.y), corner(x, high.y + 1), faint);
    }
    for z in low.y..=high.y + 1 {
        sketch.mark(corner(low.x, z), corner(high.x + 1, z), faint);
    }
}
