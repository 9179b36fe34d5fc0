//! Overlays for pathfinding: grids, links, routes and what refused one.

use glam::{IVec2, Vec3};

use super::Sketch;
use crate::{
    collide::Aabb,
    game::Game,
    level::rooms::{Room, Tile},
    render::{canvas::Colour, lens::Lens},
    sim::ai::RouteFailure,
};

/// Grids are drawn this many units round the camera, and this many above and below it.
const GRID_RANGE: Vec3 = Vec3::new(220.0, 120.0, 220.0);
const ABOVE_FLOOR: Vec3 = Vec3::new(0.0, 0.4, 0.0);

/// PF-3. A clear tile has no cross.
fn tile_colour(tile: Tile) -> Option<Colour> {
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
    let (show, level) = (&game.view().show, game.level());
    let rooms = &level.environment.rooms;
    // Round a point a little ahead, since what is behind the camera is not seen.
    let middle = lens.camera.eye + lens.camera.forward * 100.0;
    let range = Aabb { min: middle - GRID_RANGE, max: middle + GRID_RANGE };
    let in_view = |room: &&Room| {
        room.bounds.overlaps(&range)
            && lens.footprint(&room.bounds.grown(8.0), &lens.to_screen).is_some()
    };
    for room in rooms.all.iter().filter(|_| show.grids).filter(in_view) {
        grid(room, &range, sketch);
        for obstacle in game.world().obstacles(level, room).take(if show.dynamic_grids {
            usize::MAX
        } else {
            0
        }) {
            obstacle.for_each_cell(room, |cell| {
                sketch.patch(tile_corners(room, cell, 0.5), Colour::MAGENTA, 0.45)
            });
        }
    }
    for link in rooms.links.iter().filter(|link| show.connections && range.contains(link.middle()))
    {
        let centre = rooms.all[link.from].bounds.centre().with_y(link.middle().y);
        sketch.mark(link.sill[0] + ABOVE_FLOOR, link.sill[1] + ABOVE_FLOOR, Colour::CYAN);
        sketch.mark(link.middle() + ABOVE_FLOOR, centre + ABOVE_FLOOR, Colour::BLUE);
    }
    for patrol in level.patrols.iter().filter(|_| show.patrols) {
        let points: Vec<Vec3> = patrol
            .steps
            .iter()
            .filter_map(|&step| Some(level.destination(step)?.0 + Vec3::Y))
            .collect();
        points
            .first()
            .into_iter()
            .for_each(|&start| sketch.label(start, &patrol.name, Colour::ORANGE));
        sketch.path(points, Colour::ORANGE);
    }
    for (_, character) in game.world().present_characters() {
        let (brain, feet) = (&character.brain, character.body.position);
        if show.lines_to_ais {
            sketch.line(
                game.world().player().body.centre(),
                character.body.centre(),
                Colour::WHITE,
            );
        }
        if let Some(goal) = brain.goal().filter(|_| show.paths) {
            let in_room = || {
                std::iter::once(feet)
                    .chain(brain.waypoints.iter().rev().map(|waypoint| waypoint.position))
            };
            let beyond = brain.links.iter().rev().skip(1).map(|&link| rooms.links[link].middle());
            sketch.path(in_room().map(|point| point + Vec3::Y), Colour::YELLOW);
            sketch.path(
                in_room()
                    .last()
                    .into_iter()
                    .chain(beyond)
                    .chain([goal])
                    .map(|point| point + Vec3::Y),
                Colour::ORANGE,
            );
            in_room()
                .skip(1)
                .chain([goal])
                .for_each(|point| sketch.star(point + Vec3::Y, 1.5, Colour::YELLOW));
        }
        if let Some(failure) = brain.last_failure.filter(|_| show.failed_routes || show.paths) {
            let at = match failure {
                RouteFailure::StartInNoRoom(at)
                | RouteFailure::GoalInNoRoom(at)
                | RouteFailure::Stuck { at, .. } => at,
                RouteFailure::LinkCovered { link, .. } | RouteFailure::LinkBarred { link, .. } => {
                    rooms.links[link].middle()
                }
                RouteFailure::TileRefused { room, cell, .. } => rooms.all[room].centre_of(cell),
                RouteFailure::NotConnected { .. }
                | RouteFailure::TooManyLinks
                | RouteFailure::TooManyTiles { .. } => feet,
            };
            sketch.line(feet + Vec3::Y, at + Vec3::Y, Colour::RED);
            sketch.star(at + Vec3::Y, 4.0, Colour::RED);
            sketch.label(at + Vec3::Y * 6.0, format!("no way for {}", character.name), Colour::RED);
        }
    }
}

/// `reach` is in tiles from the middle.
fn tile_corners(room: &Room, cell: IVec2, reach: f32) -> [Vec3; 4] {
    let (centre, half) = (room.centre_of(cell), room.tile_size * reach);
    [(-half, -half), (-half, half), (half, half), (half, -half)].map(|(x, z)| {
        let (x, z) = (centre.x + x, centre.z + z);
        Vec3::new(x, room.floor_height([x, z].into()), z) + ABOVE_FLOOR
    })
}

fn grid(room: &Room, range: &Aabb, sketch: &mut Sketch) {
    let (low, high) =
        (room.cell_at(range.min).max(IVec2::ZERO), room.cell_at(range.max).min(room.size - 1));
    for cell in (low.y..=high.y).flat_map(|z| (low.x..=high.x).map(move |x| IVec2::new(x, z))) {
        if let Some(colour) = tile_colour(room.tile(cell)) {
            let [a, b, c, d] = tile_corners(room, cell, 0.35);
            sketch.mark(a, c, colour);
            sketch.mark(b, d, colour);
        }
    }
    // The lines between tiles, so that a clear floor shows its grid too.
    let corner = |x: i32, z: i32| tile_corners(room, IVec2::new(x, z), 0.5)[0];
    let faint = Colour::rgb(205, 210, 220);
    if low.cmple(high).all() {
        (low.x..=high.x + 1)
            .for_each(|x| sketch.mark(corner(x, low.y), corner(x, high.y + 1), faint));
        (low.y..=high.y + 1)
            .for_each(|z| sketch.mark(corner(low.x, z), corner(high.x + 1, z), faint));
    }
}
