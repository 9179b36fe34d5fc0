//! The ways in which a player tries to get from one spot to another, each of them simulated.

use glam::Vec3;
use strum::VariantArray;

use super::{
    clearance::{across, lane_offset, points_along},
    floors::CELL,
};
use crate::{
    check::trial::{Ground, Trial},
    sim::{
        Input, Keys, World,
        character::{Footing, PLAYER_LEAF_RADIUS, floor::GRACE_TICKS},
        facing_of,
    },
};

/// JU-5: nobody lives through a longer flight.
const LONGEST_FLIGHT: u32 = 300;
/// The slowest that a move is waited for, in units per tick.
const SLOWEST: f32 = 0.05;
/// For a posed body to get up to speed.
const RUN_UP_TICKS: u32 = 90;
/// How finely the width of a doorway is searched for a way through, in units.
const SQUEEZE_STEP: f32 = 0.2;

#[derive(Clone, Copy, PartialEq, strum::VariantArray)]
enum Gait {
    Run,
    Crouch,
    SlowJump,
    RunningJump,
    SprintingJump,
}

/// What the player's class can do, as measured in empty space.
pub struct Legs {
    /// For each gait.
    starts: Vec<Start>,
    run_speed: f32,
    /// For each kind of jump, its distance and height after each tick, until the fall would kill.
    jumps: [(Gait, Vec<(f32, f32)>); 3],
    pub lethal_fall: f32,
}

/// The player as a try begins, and the ticks of its gait's keys that it has had.
struct Start {
    gait: Gait,
    world: World,
    ticks: u32,
}

impl Start {
    /// The stand-in is at full speed at once. A posed body has a run-up, through anything.
    fn new(ground: &Ground, gait: Gait) -> Self {
        let mut world = ground.world.clone();
        let ticks = if world.player().actor().is_some() { RUN_UP_TICKS } else { 0 };
        world.player_mut().no_collision = true;
        for tick in 0..ticks {
            step(ground, &mut world, gait.keys(tick) - Keys::Jump);
        }
        world.player_mut().no_collision = false;
        Self { gait, world, ticks }
    }

    fn at(&self, feet: Vec3, facing: f32) -> World {
        let mut world = self.world.clone();
        world.player_mut().teleport(feet);
        world.player_mut().facing = facing;
        world
    }

    fn keys(&self, tick: u32) -> Keys {
        self.gait.keys(self.ticks + tick)
    }
}

impl Gait {
    fn keys(self, tick: u32) -> Keys {
        match (self, tick) {
            // CA-2: a sprint starts with a tap.
            (Self::Run, _) | (Self::SprintingJump, 0) => Keys::Forward,
            (Self::SprintingJump, 1) => Keys::empty(),
            (Self::Crouch, _) => Keys::Forward | Keys::Crouch,
            (Self::SlowJump, _) => Keys::Forward | Keys::Jump | Keys::Walk,
            (Self::RunningJump | Self::SprintingJump, _) => Keys::Forward | Keys::Jump,
        }
    }
}

fn step(ground: &Ground, world: &mut World, keys: Keys) -> Vec3 {
    world.step(&ground.level, Input { keys, ..Input::default() });
    world.events.clear();
    world.player().body.position
}

/// The distance and height after each tick, with nothing to meet.
fn free_path(ground: &Ground, start: &Start) -> impl Iterator<Item = (f32, f32)> {
    let mut world = start.at(Vec3::ZERO, 0.0);
    world.tuning.switches.level_collides = false;
    (0..LONGEST_FLIGHT).map(move |tick| {
        // Until it takes off it has a floor under it.
        if world.player().animator().is_some_and(|animator| animator.is_about_to_jump()) {
            let feet = world.player().body.position;
            world.player_mut().teleport(feet.with_y(0.0));
        }
        let feet = step(ground, &mut world, start.keys(tick));
        (feet.z, feet.y)
    })
}

/// How far a jump has gone when it comes down to this height.
fn reach_of(path: &[(f32, f32)], rise: f32) -> Option<f32> {
    path.iter().rev().find(|&&(_, height)| height >= rise).map(|&(distance, _)| distance)
}

impl Legs {
    pub fn measure(ground: &Ground) -> Self {
        let class = &ground.level.classes.characters[ground.world.player().class];
        let lethal_fall = class.jump.lethal_fall;
        let starts = Vec::from_iter(Gait::VARIANTS.iter().map(|&gait| Start::new(ground, gait)));
        let jumps = [Gait::SlowJump, Gait::RunningJump, Gait::SprintingJump].map(|gait| {
            let path = free_path(ground, &starts[gait as usize])
                .take_while(|&(_, height)| height >= -lethal_fall);
            (gait, path.collect())
        });
        let (run, _) = free_path(ground, &starts[Gait::Run as usize])
            .take(GRACE_TICKS as usize)
            .last()
            .unwrap_or_default();
        Self { starts, run_speed: (run / GRACE_TICKS as f32).max(SLOWEST), jumps, lethal_fall }
    }

    /// BO-2: the slide along a slope slows a runner by the square of its cosine.
    pub fn ticks_to_run(&self, from: Vec3, to: Vec3) -> u32 {
        let (run, rise) = (across(from, to).length().max(1.0), (to.y - from.y).max(0.0));
        ((run + (rise * rise / run).min(3.0 * run)) / self.run_speed).ceil() as u32 + 2
    }

    /// NU-9.
    pub fn jump_height(&self) -> f32 {
        self.jumps[1].1.iter().map(|&(_, height)| height).fold(0.0, f32::max)
    }

    /// How far a running jump carries, to a floor that is `rise` higher.
    pub fn running_jump(&self, rise: f32) -> Option<f32> {
        reach_of(&self.jumps[1].1, rise)
    }

    /// The same for a sprinting one.
    pub fn longest_jump(&self, rise: f32) -> Option<f32> {
        reach_of(&self.jumps[2].1, rise)
    }

    /// Where the player comes to stand after each try at running, ducking or squeezing to `to`.
    pub fn runs(&self, ground: &Ground, from: Vec3, to: Vec3) -> Vec<Vec3> {
        let Some(end) = self.attempt(ground, Gait::Run, from, to) else { return Vec::new() };
        let mut ends = vec![end];
        if across(end, to).length() > PLAYER_LEAF_RADIUS {
            let squeezes = way_through(ground, end, to).into_iter().chain([(end, to)]);
            ends.extend(
                squeezes.filter_map(|(from, to)| self.attempt(ground, Gait::Crouch, from, to)),
            );
        }
        ends
    }

    /// Likewise for each kind of jump that could get there.
    pub fn jumps(&self, ground: &Ground, from: Vec3, to: Vec3) -> impl Iterator<Item = Vec3> {
        let (brink, direction) = (brink(ground, from, to), across(from, to).normalize_or_zero());
        let take_offs = self.jumps.iter().filter_map(move |(gait, path)| {
            // CH-4: the probe lifts the feet onto a ledge that they have nearly reached.
            let reach = reach_of(path, to.y - from.y - PLAYER_LEAF_RADIUS)?;
            // From further back a long jump comes down on a small floor, instead of beyond it.
            let aimed = ground.settle((to - direction * reach).with_y(from.y)).map(|(at, _)| at);
            let aimed = aimed
                .filter(|&at| ground.has_floor_between(from, at) && ground.is_clear([(from, at)]));
            let is_in_reach = across(brink, to).length() <= reach + CELL;
            is_in_reach.then(|| [Some(brink), aimed].into_iter().flatten().map(|at| (*gait, at)))
        });
        take_offs.flatten().filter_map(move |(gait, start)| self.attempt(ground, gait, start, to))
    }

    fn attempt(&self, ground: &Ground, gait: Gait, from: Vec3, to: Vec3) -> Option<Vec3> {
        attempt(ground, &self.starts[gait as usize], from, to)
    }
}

/// The last footing on the straight way from one spot toward another.
pub fn brink(ground: &Ground, from: Vec3, to: Vec3) -> Vec3 {
    let mut last = from;
    for at in points_along(from, to, 0.5).take(4 * CELL as usize) {
        match ground.footing(at.with_y(last.y)) {
            Some((feet, _)) if ground.is_clear([(last, feet)]) => last = feet,
            _ => break,
        }
    }
    last
}

/// A line square to a nearby wall, on which the body fits through an opening in it.
fn way_through(ground: &Ground, stopped: Vec3, to: Vec3) -> Option<(Vec3, Vec3)> {
    let ahead = across(stopped, to).normalize_or_zero();
    let pressed = ground.world.player().body.shape.translated(stopped + ahead);
    let walls = ground.world.overlapped_walls(&ground.level, &pressed);
    let lanes = (0..(2.0 * CELL / SQUEEZE_STEP) as i32).map(|lane| lane_offset(lane, SQUEEZE_STEP));
    walls.into_iter().find_map(|(_, normal)| {
        let inward = -normal.with_y(0.0).normalize_or_zero();
        let depth = across(stopped, to).dot(inward).max(CELL);
        lanes.clone().find_map(|offset| {
            let (start, _) =
                ground.footing(stopped + Vec3::Y.cross(inward) * offset - inward * 2.0)?;
            let end = start + inward * (depth + 2.0);
            (ground.is_clear([(start, end)]) && ground.is_clear([(stopped, start)]))
                .then_some((start, end))
        })
    })
}

/// CH-4: the floor probe can lift a head through a ceiling, but that is no way up.
fn ceiling_round_the_neck(ground: &Ground, feet: Vec3) -> Option<u32> {
    let head = feet + Vec3::Y * ground.crouched_height;
    Some(ground.cast(feet.midpoint(head), head)?.quad)
}

/// The trial up to where it has a head through a ceiling, and that ceiling.
pub fn until_through_a_ceiling(ground: &Ground, trial: Trial) -> Option<(Trial, u32)> {
    let mut path = (0..).zip(ground.path(&trial, trial.ticks)).skip(1);
    path.find_map(|(ticks, feet)| {
        Some((Trial { ticks, ..trial }, ceiling_round_the_neck(ground, feet)?))
    })
}

/// Heads for `to`. Returns where the player stands on landing, arriving or being stopped, if alive.
fn attempt(ground: &Ground, start: &Start, from: Vec3, to: Vec3) -> Option<Vec3> {
    let way = across(from, to);
    let mut world = start.at(from, facing_of(way));
    let (mut feet, mut has_flown) = (from, false);
    let is_jump = !matches!(start.gait, Gait::Run | Gait::Crouch);
    let mut has_arrived = false;
    for tick in 0..LONGEST_FLIGHT + (way.length() / SLOWEST) as u32 {
        let keys = if has_arrived { Keys::empty() } else { start.keys(tick) };
        let before = std::mem::replace(&mut feet, step(ground, &mut world, keys));
        let player = world.player();
        if !player.is_alive() || ceiling_round_the_neck(ground, feet).is_some() {
            return None;
        }
        has_flown |= !player.on_ground();
        // A class may have no jump from this gait (AS-2).
        if is_jump && !has_flown && tick > RUN_UP_TICKS {
            return None;
        }
        let progress = across(before, feet).dot(way.normalize_or_zero());
        has_arrived |= !is_jump && (across(to, feet).dot(way) >= 0.0 || progress < SLOWEST / 2.0);
        if matches!(player.footing, Footing::Ground(_)) && (has_flown || has_arrived) {
            return Some(feet);
        }
    }
    None
}
