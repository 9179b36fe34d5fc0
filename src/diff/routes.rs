//! The pairs of flags between which an AI can run in only one of two builds.
//!
//! Each verdict comes from sending one. That is done for the pairs whose plans lead through a room
//! in which something has changed, the shortest first.

use std::collections::BTreeSet;

use glam::Vec3;
use rayon::prelude::*;
use serde::Serialize;

use super::{Changes, section};
use crate::{
    collide::Aabb,
    game::Game,
    level::{Level, rooms::ROOM_TOLERANCE},
    sim::{
        World,
        ai::{Arrival, Planner, Trip},
    },
};

/// Of the flags nearest to a change.
const MOST_FLAGS: usize = 400;
const MOST_TRIED: usize = 2000;

#[derive(Default, Serialize)]
pub struct RouteChanges {
    lost: Vec<[i32; 2]>,
    gained: Vec<[i32; 2]>,
    /// How many pairs that may have changed were too many to try.
    untried: usize,
}

/// One build, with its doors unlocked and only the objects that have changed.
struct Stage<'a> {
    level: &'a Level,
    world: World,
    /// For each room.
    has_changed: Vec<bool>,
}

/// A flag that both builds have, and where.
#[derive(Clone, Copy)]
struct Post {
    id: i32,
    at: [Vec3; 2],
}

impl<'a> Stage<'a> {
    fn new(game: &'a Game, build: usize, changes: &Changes, places: &[Aabb]) -> Self {
        let objects =
            BTreeSet::from_iter(changes.objects.iter().filter_map(|it| it.indices[build]));
        let mut world = game.fresh_world(|index| objects.contains(&index));
        world.remove_all_but_objects();
        world.send_player_away();
        world.tuning.switches.locks_ignored = true;

        let rooms = game.level().environment.rooms.all.par_iter();
        let holds_change = |bounds: Aabb| places.iter().any(|place| place.overlaps(&bounds));
        let mut has_changed: Vec<bool> =
            rooms.map(|room| holds_change(room.bounds.grown(ROOM_TOLERANCE))).collect();
        for &room in &changes.rooms.indices[build] {
            has_changed[room] = true;
        }
        Self { level: game.level(), world, has_changed }
    }

    fn changed_places(&self) -> impl Iterator<Item = Vec3> {
        let rooms = self.level.environment.rooms.all.iter().zip(&self.has_changed);
        rooms.filter(|(_, has_changed)| **has_changed).map(|(room, _)| room.bounds.centre())
    }

    fn can_run(&self, from: Vec3, goal: Vec3) -> bool {
        let trip = Trip { from, goal, radius: 0.0, is_seen: true };
        matches!(
            self.world.clone().try_trip(self.level, trip, |_, _| {}),
            Some((_, Arrival::Arrived))
        )
    }
}

pub fn compare(games: [&Game; 2], changes: &Changes) -> RouteChanges {
    let places = places_of(games, changes);
    let stages = [0, 1].map(|build| Stage::new(games[build], build, changes, &places));
    let changed = Vec::from_iter(stages.iter().flat_map(Stage::changed_places));
    if changed.is_empty() {
        return RouteChanges::default();
    }
    let mut posts = common_flags(stages.each_ref().map(|stage| stage.level));
    let all_pairs = |count: usize| count * count.saturating_sub(1);
    let unplanned = all_pairs(posts.len()) - all_pairs(posts.len().min(MOST_FLAGS));
    posts.sort_by_cached_key(|post| {
        changed.iter().map(|at| at.distance(post.at[1]).to_bits()).min()
    });
    posts.truncate(MOST_FLAGS);

    let mut suspects = suspects(&stages, &posts);
    suspects.sort_by_key(|[from, to]| (from.at[1].distance(to.at[1]).to_bits(), from.id, to.id));
    let untried = unplanned + suspects.len().saturating_sub(MOST_TRIED);
    suspects.truncate(MOST_TRIED);
    let mut verdicts: Vec<_> = suspects
        .par_iter()
        .map(|[from, to]| {
            ([from.id, to.id], [0, 1].map(|it| stages[it].can_run(from.at[it], to.at[it])))
        })
        .collect();
    verdicts.sort_unstable();
    let pairs = |wanted| verdicts.iter().filter(|it| it.1 == wanted).map(|it| it.0).collect();
    RouteChanges { lost: pairs([true, false]), gained: pairs([false, true]), untried }
}

fn places_of(games: [&Game; 2], changes: &Changes) -> Vec<Aabb> {
    let objects = changes.objects.iter().flat_map(|it| it.indices.into_iter().zip(games));
    let objects =
        objects.filter_map(|(index, game)| Some(game.world().objects[index?].mesh_box().bounds()));
    let records = changes.records.iter().flat_map(|it| &it.places).map(|&at| Aabb::at(at));
    changes.quads.places.iter().copied().chain(objects).chain(records).collect()
}

fn common_flags([old, new]: [&Level; 2]) -> Vec<Post> {
    let ids = BTreeSet::from_iter(new.flags.iter().map(|flag| flag.id)).into_iter();
    ids.filter_map(|id| Some(Post { id, at: [old.flag(id)?.position, new.flag(id)?.position] }))
        .collect()
}

fn suspects(stages: &[Stage; 2], posts: &[Post]) -> Vec<[Post; 2]> {
    let planners = || stages.each_ref().map(|stage| Planner::new(stage.level, &stage.world));
    let from_each = posts.par_iter().map_init(planners, |planners, from| {
        let is_suspect = |to: &&Post| {
            let mut plan =
                |build: usize| planners[build].rooms_between(from.at[build], to.at[build]);
            let meets_change = |build: usize, rooms: Vec<usize>| {
                rooms.iter().any(|&it| stages[build].has_changed[it])
            };
            match [plan(0), plan(1)] {
                [Some(old), Some(new)] => meets_change(0, old) || meets_change(1, new),
                [old, new] => old.is_some() || new.is_some(),
            }
        };
        let others = posts.iter().filter(|to| to.id != from.id);
        Vec::from_iter(others.filter(is_suspect).map(|&to| [*from, to]))
    });
    from_each.flatten().collect()
}

impl RouteChanges {
    pub fn lines(&self) -> Vec<String> {
        let each = [("lost", &self.lost), ("gained", &self.gained)].into_iter().flat_map(
            |(what, pairs)| {
                pairs.iter().map(move |[from, to]| format!("{what}: `sim_route {from} {to}`"))
            },
        );
        let mut lines = section(
            format!("routes: {} lost, {} gained", self.lost.len(), self.gained.len()),
            each.collect(),
        );
        if self.untried > 0 {
            lines.push(format!("routes: the {MOST_TRIED} shortest that pass a change were tried, and {} longer ones were not", self.untried));
        }
        lines
    }
}
