//! Following a route, one room at a time, with the keys that a player has (PF-6).

use glam::Vec3;

use super::{
    Journey, RouteFailure, Workspace,
    dynamic_grid::Obstacle,
    grid_search::{Floorplan, Refusal},
    horizontal_distance,
    room_route::crossing,
};
use crate::{
    level::{Level, classes::Gait},
    sim::{Keys, World, character::Character, facing_of, shortest_turn, tuning::Tuning},
};

/// PF-6, in units.
pub const ARRIVAL_RADIUS: f32 = 3.0;
/// PF-6, in degrees per tick.
const TURN_SPEED: f32 = 3.6;
/// PF-6: how many degrees off course it stops to turn.
const OFF_COURSE_WALKING: f32 = 80.0;
const OFF_COURSE_RUNNING: f32 = 120.0;
const OFF_COURSE_AFTER_HIT: f32 = 40.0;
const STUCK_HITS: u32 = 30;
const NEW_ROUTE_LIMIT: u32 = 4;
/// Assumed: for how many ticks it steers along what it hit, and how much away from it.
pub const AVOID_TICKS: u32 = 6;
const AVOID_LEAN: f32 = 0.3;
/// PF-6: heights up to this many units apart count as level.
const SAME_STOREY: f32 = 22.5;

impl Journey {
    /// Its room is known once a route has been planned.
    fn to(goal: Vec3, radius: f32) -> Self {
        Self {
            goal,
            radius: radius.max(ARRIVAL_RADIUS),
            room: 0,
            hits: 0,
            new_routes: 0,
            last_hit: None,
            avoiding: None,
        }
    }
}

impl World {
    /// One tick toward `goal`, or toward that of the journey under way. `None` on arrival.
    pub(super) fn travel(
        &mut self,
        level: &Level,
        index: usize,
        goal: Vec3,
        radius: f32,
    ) -> Result<Option<Keys>, RouteFailure> {
        let feet = self.characters[index].body.position;
        let under_way = self.characters[index].brain.journey;
        let mut journey = under_way.unwrap_or(Journey::to(goal, radius));
        let level_with = |point: Vec3| (point.y - feet.y).abs() <= SAME_STOREY;
        if horizontal_distance(feet, journey.goal) <= journey.radius && level_with(journey.goal) {
            self.characters[index].brain.end_journey();
            return Ok(None);
        }
        if under_way.is_none() {
            self.plan_route(level, index, &mut journey)?;
        } else if journey.hits >= STUCK_HITS {
            self.plan_again(level, index, &mut journey)?;
        }

        // Each pass uses up a waypoint, a link or one of the few new routes allowed.
        let target = loop {
            let brain = &mut self.characters[index].brain;
            match brain.waypoints.last().copied() {
                Some(next) if horizontal_distance(feet, next.position) > next.radius => {
                    break next.position;
                }
                Some(next) if !level_with(next.position) => {
                    self.plan_again(level, index, &mut journey)?
                }
                Some(_) => {
                    brain.waypoints.pop();
                }
                None => {
                    let Some(link) = brain.links.pop() else {
                        brain.end_journey();
                        return Ok(None);
                    };
                    journey.room = level.environment.rooms.links[link].to;
                    journey.hits = 0;
                    journey.new_routes = 0;
                    self.plan_leg(level, index, &journey)?;
                }
            }
        };
        let character = &mut self.characters[index];
        let turn_speed = TURN_SPEED * level.classes.characters[character.class].turn_factor;
        let keys = steer(character, &mut journey, target, turn_speed, &self.tuning);
        character.brain.journey = Some(journey);
        Ok(Some(keys))
    }

    fn plan_again(
        &mut self,
        level: &Level,
        index: usize,
        journey: &mut Journey,
    ) -> Result<(), RouteFailure> {
        if journey.new_routes == NEW_ROUTE_LIMIT {
            return Err(RouteFailure::Stuck {
                at: self.characters[index].body.position,
                against: journey.last_hit,
            });
        }
        journey.hits = 0;
        journey.new_routes += 1;
        self.plan_route(level, index, journey)
    }

    fn plan_route(
        &mut self,
        level: &Level,
        index: usize,
        journey: &mut Journey,
    ) -> Result<(), RouteFailure> {
        let mut work = std::mem::take(&mut *self.route_work);
        let mut links = std::mem::take(&mut self.characters[index].brain.links);
        let feet = self.characters[index].place_in_room(&self.tuning);
        let start = self.route(level, feet, journey.goal, &mut work.search, &mut links);
        *self.route_work = work;
        self.characters[index].brain.links = links;

        journey.room = start?;
        self.plan_leg(level, index, journey)?;
        self.characters[index].brain.last_failure = None;
        Ok(())
    }

    /// The waypoints through the current room, to the next crossing or to the goal.
    fn plan_leg(
        &mut self,
        level: &Level,
        index: usize,
        journey: &Journey,
    ) -> Result<(), RouteFailure> {
        let rooms = &level.environment.rooms;
        let room = &rooms.all[journey.room];
        let grid = self.recorded_obstacles(level, journey.room);
        let mut work = std::mem::take(&mut *self.route_work);
        let Workspace { search, tiles, cells } = &mut work;

        let character = &self.characters[index];
        let feet = character.body.position;
        tiles.clear();
        tiles.extend_from_slice(room.tiles());
        for obstacle in self.dynamic_grids[grid].obstacles() {
            if self.heeds(level, index, obstacle) {
                obstacle.mark(room, tiles);
            }
        }

        let mut ahead = character.brain.links.iter().rev().map(|&link| &rooms.links[link]);
        let exit = ahead.next();
        let to = exit.map_or(journey.goal, |link| {
            crossing(link, feet, ahead.next().map_or(journey.goal, |next| next.middle()))
        });
        let plan = Floorplan {
            room,
            tiles,
            bound_for_stairs: exit.is_some_and(|link| rooms.all[link.to].is_stairs()),
        };
        let waypoints = &mut self.characters[index].brain.waypoints;
        let planned = plan.plan(feet, to, search, cells, waypoints);
        let result = planned.map_err(|refusal| {
            let marked = plan.mark_in_the_way(feet, to, search, cells);
            failure_of(marked.map_or(refusal, Refusal::Tile), &plan, journey.room)
        });
        *self.route_work = work;
        result
    }

    /// PF-5: an AI ignores its own mark, its leader's, and that of a door that it can open.
    pub(super) fn heeds(&self, level: &Level, index: usize, obstacle: &Obstacle) -> bool {
        let character = &self.characters[index];
        match *obstacle {
            Obstacle::Character { who, .. } => match self.resolve_character(who) {
                Some(other) => other != index && character.brain.leader() != Some(other),
                None => true,
            },
            Obstacle::Leaf { shut: Some(door), .. } => {
                !self.may_pass(level, door, character.body.position)
            }
            Obstacle::Leaf { shut: None, .. } | Obstacle::Object { .. } => true,
        }
    }
}

fn failure_of(refusal: Refusal, plan: &Floorplan, room: usize) -> RouteFailure {
    match refusal {
        Refusal::TooManyNodes => RouteFailure::TooManyTiles { room },
        Refusal::Tile(cell) => {
            let tile = plan.tile(cell);
            let by_obstacle = tile != plan.room.tile(cell);
            RouteFailure::TileRefused { room, cell, tile, by_obstacle }
        }
    }
}

/// Turns toward `target`, and presses forward unless it is too far off course.
fn steer(
    character: &mut Character,
    journey: &mut Journey,
    target: Vec3,
    turn_speed: f32,
    tuning: &Tuning,
) -> Keys {
    let gait = character.brain.gait;
    let offset = (target - character.body.position).with_y(0.0);
    let mut course = offset;
    let mut tolerance = if gait == Gait::Run { OFF_COURSE_RUNNING } else { OFF_COURSE_WALKING };
    if let Some((away, _)) = journey.avoiding {
        tolerance = OFF_COURSE_AFTER_HIT;
        if offset.dot(away) < 0.0 {
            let along = Vec3::Y.cross(away);
            let side = if along.dot(offset) < 0.0 { -1.0 } else { 1.0 };
            course = along * side + away * AVOID_LEAN;
        }
    }
    let error = shortest_turn(facing_of(course) - character.facing);
    let turn = error.clamp(-turn_speed.abs(), turn_speed.abs());
    character.facing = shortest_turn(character.facing + turn);
    let remaining = (error - turn).abs();

    // Assumed: it also stops for a waypoint inside its turning circle, which it would orbit.
    let speed = character.ground_velocity.length().max(tuning.speed(gait));
    let turning_radius = speed / turn_speed.to_radians();
    let would_orbit =
        offset.length() < 2.0 * turning_radius * libm::sinf(remaining.min(90.0).to_radians());
    let stance = match gait {
        Gait::Crouch => Keys::Crouch,
        Gait::Walk => Keys::Walk,
        Gait::CrouchWalk => Keys::Crouch | Keys::Walk,
        Gait::Run | Gait::Sprint => Keys::empty(),
    };
    if remaining > tolerance || would_orbit {
        return stance;
    }
    journey.avoiding =
        journey.avoiding.and_then(|(away, ticks)| Some((away, ticks.checked_sub(1)?)));
    stance | Keys::Forward
}
