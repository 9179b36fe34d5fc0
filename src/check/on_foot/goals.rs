//! Where the player starts, and the places that the level suggests are meant to be reached.

use std::collections::BTreeSet;

use glam::{Vec3, Vec3Swizzles};
use rayon::prelude::*;

use super::{Terrain, clearance::across, floors::CELL};
use crate::{
    bsl::{Program, Use},
    check::{devices::places_before, trial::Trial},
    collide::QuadFlags,
    level::{Level, rooms::Tile},
    sim::character::ROOT_RADIUS,
};

/// How far under a flag, a character or an item its floor may be, in units.
const DEEPEST_FLOOR: f32 = 20.0;
/// How far from a room's own floor the real one may be, in units.
const ROOM_FLOOR: f32 = 5.0;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    Room(usize),
    Flag(i32),
    Character(String),
    Item(String),
    Console(u16),
    Stairs,
}

pub struct Goal {
    pub sign: Sign,
    pub at: Vec3,
    /// Any of these will do. The first is where it is.
    pub patches: Vec<usize>,
}

/// An argument that is written out as a number.
pub fn number_at(used: &Use, index: usize) -> Option<i32> {
    Some(used.arguments.get(index)?.as_ref()?.number().ok()? as i32)
}

pub fn calls<'a>(program: &'a Program, name: &'a str) -> impl Iterator<Item = &'a Use> {
    program.uses().map(|(_, used)| used).filter(move |used| &*used.name == name)
}

/// Where the player is at load, and wherever a script may put it.
pub fn starts(terrain: &Terrain, program: &Program) -> Vec<usize> {
    let level = &terrain.ground.level;
    let teleports = calls(program, "chr_teleport").filter(|used| may_name_the_player(level, used));
    let flags = BTreeSet::from_iter(teleports.filter_map(|used| number_at(used, 1)));
    let places = flags.into_iter().filter_map(|id| Some(level.flag(id)?.position));
    let land = |at| terrain.patch_at(terrain.ground.run(&Trial::stand(at)).feet);
    places.chain([terrain.ground.world.player().position]).filter_map(land).collect()
}

fn may_name_the_player(level: &Level, used: &Use) -> bool {
    if let Some(id) = number_at(used, 0) {
        return id == 0;
    }
    let name = used.arguments.first().and_then(Option::as_ref).map(ToString::to_string);
    let is_named = |own: &str| name.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(own));
    !level.spawns.iter().any(|spawn| !spawn.is_player && is_named(&spawn.name))
}

/// The lowest first, as what is above is mostly reached by way of what is below.
pub fn all(terrain: &Terrain) -> Vec<Goal> {
    let level = &terrain.ground.level;
    let flags = level.flags.iter().map(|flag| (Sign::Flag(flag.id), flag.position));
    let ais = level.spawns.iter().filter(|spawn| !spawn.is_player);
    let characters = ais.map(|spawn| (Sign::Character(spawn.name.clone()), spawn.position));
    let stairs = heads_of_stairs(terrain).map(|at| (Sign::Stairs, at));
    let consoles = level.consoles.iter().filter_map(|console| {
        Some((Sign::Console(console.id), places_before(&terrain.ground, console).next()?))
    });
    let standing = flags.chain(characters).chain(stairs).chain(consoles);
    let mut goals =
        Vec::from_iter(standing.filter_map(|(sign, at)| standing_at(terrain, sign, at)));

    let weapons = level.weapons.iter();
    let weapons = weapons.map(|it| (level.classes.weapons[it.class].name.to_string(), it.position));
    let powerups = level.powerups.iter().map(|it| (it.kind.to_string(), it.position));
    goals.extend(weapons.chain(powerups).filter_map(|(name, at)| item(terrain, name, at)));
    goals.extend(rooms(terrain));
    goals.sort_by(|a, b| a.at.y.total_cmp(&b.at.y));
    goals
}

/// What has no floor, or is inside a wall, has findings of its own.
fn standing_at(terrain: &Terrain, sign: Sign, at: Vec3) -> Option<Goal> {
    let floor = terrain.ground.probe(at, 2.0, DEEPEST_FLOOR)?.point;
    let (at, _) = terrain.ground.footing(floor)?;
    let patches = vec![terrain.patch_at(at)?];
    (!terrain.ground.is_inside_solid(at + Vec3::Y)).then_some(Goal { sign, at, patches })
}

/// UN-14: one on a shelf can be taken from beside it.
fn item(terrain: &Terrain, name: String, at: Vec3) -> Option<Goal> {
    let Terrain { ground, legs, floors, .. } = terrain;
    let mut goal = standing_at(terrain, Sign::Item(name), at)?;
    let range = ground.world.tuning.reach + CELL / 2.0;
    let beside = floors.around(at, range).filter(|spot| {
        let hand = spot.feet.with_y(at.y + 1.0);
        across(spot.feet, at).length() <= range
            && (0.0..=legs.jump_height() + ROOT_RADIUS).contains(&(hand.y - spot.feet.y))
            && ground.sees(&[spot.feet + Vec3::Y * 0.5, hand, at + Vec3::Y])
    });
    goal.patches.extend(beside.map(|spot| spot.patch));
    Some(goal)
}

fn heads_of_stairs(terrain: &Terrain) -> impl Iterator<Item = Vec3> {
    let solid = terrain.ground.level.environment.colliding(QuadFlags::CHARACTER_MASK);
    let ramps = solid.into_iter().filter(|(_, quad)| quad.flags.contains(QuadFlags::Stairs));
    let heads = ramps.filter_map(|(_, ramp)| {
        let uphill = -ramp.plane.facing(Vec3::Y).normal.with_y(0.0).try_normalize()?;
        let middles = ramp.edges().map(|(a, b)| a.midpoint(b));
        Some(middles.into_iter().max_by(|a, b| a.y.total_cmp(&b.y))? + uphill * CELL / 2.0)
    });
    heads.chain(
        terrain
            .broken
            .iter()
            .map(|flight| flight.head)
            .filter(|&head| terrain.is_on_a_storey(head)),
    )
}

/// A room is reached if any open tile of its floor is.
fn rooms(terrain: &Terrain) -> Vec<Goal> {
    let Terrain { ground, floors, .. } = terrain;
    let rooms = &ground.level.environment.rooms;
    let goal = |(index, room): (usize, &crate::level::rooms::Room)| {
        let range = room.bounds.size().xz().max_element() / 2.0;
        let mut spots = Vec::from_iter(floors.around(room.bounds.centre(), range).filter(|spot| {
            (spot.feet.y - room.floor_height(spot.feet.xz())).abs() <= ROOM_FLOOR
                && rooms.distance_outside(room, spot.feet + Vec3::Y * ROOM_FLOOR) == Some(0.0)
                && room.tile(room.cell_at(spot.feet)) < Tile::Danger
        }));
        spots.sort_by_key(|spot| (std::cmp::Reverse(floors.patches[spot.patch].len()), spot.patch));
        let at = spots.iter().find(|spot| !ground.is_inside_solid(spot.feet + Vec3::Y))?;
        let mut patches = Vec::from_iter([at].into_iter().chain(&spots).map(|spot| spot.patch));
        patches.dedup();
        Some(Goal { sign: Sign::Room(index), at: at.feet, patches })
    };
    rooms.all.par_iter().enumerate().filter_map(goal).collect()
}
