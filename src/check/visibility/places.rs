//! Where a player can be expected to stand.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{check::trial::Ground, level::rooms::Room, sim::character::floor::STEP_LIMIT};

/// One place is kept in each cell of this size, in units, or in larger ones if that gives too many.
const CELL: Vec3 = Vec3::new(48.0, 24.0, 48.0);
const MOST_PLACES: usize = 400;
const MOST_ALONG_A_ROOM: f32 = 8.0;

/// The player's start comes first, then the other characters', the flags and the rooms.
pub fn find(ground: &Ground) -> Vec<Vec3> {
    let level = &ground.level;
    let starts = level.spawns.iter().map(|spawn| spawn.position);
    let flags = level.flags.iter().map(|flag| flag.position);
    let rooms = level.environment.rooms.all.iter().flat_map(spread_over);
    let wanted = [ground.world.player().body.position].into_iter().chain(starts).chain(flags);
    let on_floor = wanted.chain(rooms).filter_map(|at| ground.floor(at, STEP_LIMIT, STEP_LIMIT));
    let mut places = Vec::from_iter(on_floor.filter(|&feet| ground.has_room(feet)));
    let mut cell = CELL;
    loop {
        let mut taken = BTreeSet::new();
        places.retain(|&feet| taken.insert((feet / cell).round().as_ivec3().to_array()));
        if places.len() <= MOST_PLACES {
            return places;
        }
        cell *= 1.25;
    }
}

fn spread_over(room: &Room) -> impl Iterator<Item = Vec3> {
    let (corner, size) = (room.bounds.min.xz(), room.bounds.size().xz());
    let counts = (size / CELL.xz()).ceil().clamp(Vec2::ONE, Vec2::splat(MOST_ALONG_A_ROOM));
    let [columns, rows] = counts.as_uvec2().to_array();
    (0..columns * rows).map(move |index| {
        let cell = Vec2::new((index % columns) as f32, (index / columns) as f32);
        let at = corner + (cell + 0.5) / counts * size;
        Vec3::new(at.x, room.floor_height(at), at.y)
    })
}
