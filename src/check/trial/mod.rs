//! Short simulations of the player alone in the level, and the console lines that repeat them.

mod escape;

use std::sync::Arc;

use glam::Vec3;

use super::{Finding, Severity};
use crate::{
    bsl::Program,
    collide::{QuadFlags, RayHit},
    game::{
        Game,
        variables::{self, Group},
    },
    level::{Level, WORLD_LIMIT},
    sim::{
        BodyId, Event, Input, Keys, Party, World,
        character::{Character, Footing, floor::FLOOR_NORMAL_Y},
        facing_of,
    },
};

/// Longer than any fall inside the world can take to end one way or the other.
const LONGEST_FALL: u32 = 2400;

/// The level with nothing in it but the player and the doors, as `sim_alone` leaves it.
#[derive(Clone)]
pub struct Ground {
    pub level: Arc<Level>,
    /// Only to be read: no trial runs a script.
    pub program: Arc<Program>,
    pub world: World,
    /// Of the player.
    pub standing_height: f32,
    pub crouched_height: f32,
    /// The lines that set the assumptions which the user has corrected.
    corrections: Vec<String>,
}

/// The player is put at `start`, holds some keys, and then comes to rest.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    pub start: Vec3,
    pub facing: f32,
    pub keys: Keys,
    pub ticks: u32,
}

pub struct Ending {
    pub feet: Vec3,
    pub ticks: u32,
    pub is_alive: bool,
    /// Where it lost the floor, if it then found no other.
    pub fell_out_at: Option<Vec3>,
    /// The first solid quad that its lowest leaf went through, where, and on which tick.
    pub sank_through: Option<(RayHit, u32)>,
    /// The quads that refused the whole of its last move.
    pub stopped_by: Option<[u32; 2]>,
    /// The last quad other than a floor that it met.
    last_wall: Option<u32>,
    /// WO-1: whether it went past the side of the world, where nothing more happens to it.
    pub crossed_the_edge: bool,
    pub was_airborne: bool,
    pub is_wedged: bool,
}

impl Trial {
    pub fn run_along(start: Vec3, direction: Vec3, ticks: u32) -> Self {
        Self { start, facing: facing_of(direction), keys: Keys::Forward, ticks }
    }

    fn input(&self, tick: u32) -> Input {
        let keys = if tick < self.ticks { self.keys } else { Keys::empty() };
        Input { keys, ..Input::default() }
    }

    pub fn stand(start: Vec3) -> Self {
        Self { start, facing: 0.0, keys: Keys::empty(), ticks: 1 }
    }
}

impl Ending {
    fn before_first_tick(feet: Vec3) -> Self {
        Self {
            feet,
            ticks: 0,
            is_alive: true,
            fell_out_at: None,
            sank_through: None,
            stopped_by: None,
            last_wall: None,
            crossed_the_edge: false,
            was_airborne: false,
            is_wedged: false,
        }
    }

    /// The quads that stopped it, and then the last that turned it aside.
    pub fn quads_met(&self) -> impl Iterator<Item = u32> {
        self.stopped_by.into_iter().flatten().chain(self.last_wall)
    }

    pub fn is_stopped_by(&self, quad: u32) -> bool {
        self.stopped_by.is_some_and(|quads| quads.contains(&quad))
    }
}

fn put_player(world: &mut World, feet: Vec3, facing: f32) {
    let player = world.player_mut();
    player.teleport(feet);
    player.facing = facing;
}

fn has_settled(player: &Character) -> bool {
    matches!(player.footing, Footing::Ground(_))
        && player.animator().is_none_or(|animator| !animator.is_about_to_jump())
}

/// The quads that a character hit, the first twice if there was no second.
fn quads_hit(event: Event) -> Option<[u32; 2]> {
    let Event::Hit { body: BodyId::Character(_), other: Party::Quad(first), second, .. } = event
    else {
        return None;
    };
    match second {
        Some(Party::Quad(second)) => Some([first, second]),
        _ => Some([first, first]),
    }
}

impl Ground {
    pub fn new(game: &Game) -> Self {
        let mut world = game.fresh_world(|_| false);
        world.remove_everything();
        world.drop_vacant_slots();
        let changed = variables::differences(&Game::open(game.document().clone()), game);
        let corrections = changed.into_iter().filter(|(it, _)| it.group() == Group::Assumption);
        let [standing_height, crouched_height] = world.heights_of(game.level(), world.focus);
        Self {
            standing_height,
            crouched_height,
            level: game.level().clone(),
            program: game.scripts().program.clone(),
            world,
            corrections: corrections.map(|(_, line)| line).collect(),
        }
    }

    pub fn cast(&self, from: Vec3, to: Vec3) -> Option<RayHit> {
        self.world.cast(&self.level, from, to, QuadFlags::CHARACTER_MASK)
    }

    /// The floor under a point, looking from `above` it to `below` it.
    pub fn floor(&self, at: Vec3, above: f32, below: f32) -> Option<Vec3> {
        let hit = self.cast(at + Vec3::Y * above, at - Vec3::Y * below)?;
        (hit.normal.y > FLOOR_NORMAL_Y).then(|| at.with_y(hit.point.y))
    }

    /// Whether a character standing here is clear of every wall and has room for its head.
    pub fn has_room(&self, feet: Vec3) -> bool {
        let tree = self.world.player().body.shape.translated(feet);
        self.world.overlapped_walls(&self.level, &tree).is_empty()
            && self.cast(feet + Vec3::Y, feet + Vec3::Y * 2.0 * tree.root.radius).is_none()
            && !self.is_inside_solid(tree.root.centre)
    }

    /// Whether a point is on a room's floor, rather than on top of a crate or a wall.
    pub fn is_in_play(&self, at: Vec3) -> bool {
        let rooms = &self.level.environment.rooms;
        let Some(room) = rooms.at(at) else { return rooms.all.is_empty() };
        let floor = rooms.all[room].floor_height([at.x, at.z].into());
        (floor - at.y).abs() < 2.0
    }

    /// A fault where one has to climb to meet it is only a note.
    pub fn severity_at(&self, at: Vec3) -> Severity {
        if self.is_in_play(at) { Severity::Warning } else { Severity::Note }
    }

    /// Whether the nearest quads on two opposite sides both face away.
    pub fn is_inside_solid(&self, point: Vec3) -> bool {
        const THICKEST: f32 = 40.0;
        let leaves_solid = |direction: Vec3| {
            let furthest = point + direction * THICKEST;
            let end =
                self.cast(point, furthest).map_or(furthest, |hit| hit.point - direction * 0.01);
            self.cast(end, point).is_some()
        };
        [Vec3::X, Vec3::Z].into_iter().any(|axis| leaves_solid(axis) && leaves_solid(-axis))
    }

    pub fn world_with_player(&self, feet: Vec3, facing: f32) -> World {
        let mut world = self.world.clone();
        put_player(&mut world, feet, facing);
        world
    }

    pub fn run(&self, trial: &Trial) -> Ending {
        self.run_in(&mut self.world.clone(), trial)
    }

    /// In a clone of the ground's world, whatever an earlier trial has left in it.
    pub fn run_in(&self, world: &mut World, trial: &Trial) -> Ending {
        let level = &*self.level;
        let bottom = (level.environment.bounds.min.y - 60.0).max(-WORLD_LIMIT);
        world.go_back_to(&self.world);
        put_player(world, trial.start, trial.facing);
        let lift = Vec3::Y * world.player().leaf_radius();

        let mut ending = Ending::before_first_tick(trial.start);
        let mut lost_floor = trial.start;
        while ending.ticks < trial.ticks || !has_settled(world.player()) {
            let is_pressing = ending.ticks < trial.ticks;

            let before = ending.feet;
            world.step(level, trial.input(ending.ticks));
            ending.ticks += 1;
            ending.feet = world.player().body.position;
            ending.was_airborne |= !world.player().on_ground();

            if ending.sank_through.is_none() && before != ending.feet {
                let crossed = world.cast_near(
                    level,
                    BodyId::Character(world.focus),
                    before + lift,
                    ending.feet + lift,
                    QuadFlags::CHARACTER_MASK,
                );
                ending.sank_through = crossed.map(|hit| (hit, ending.ticks));
            }
            if is_pressing {
                ending.stopped_by = None;
            }
            let stood_still = before.distance(ending.feet) < 0.02;
            for event in world.events.drain(..) {
                if let Event::LostFloor { at, .. } = event {
                    lost_floor = at;
                }
                if let Event::Hit { other: Party::Quad(quad), touch, .. } = event
                    && touch.normal.y <= FLOOR_NORMAL_Y
                {
                    ending.last_wall = Some(quad);
                }
                if stood_still && let Some(quads) = quads_hit(event) {
                    ending.stopped_by = Some(quads);
                }
            }
            if ending.feet.with_y(0.0).abs().max_element() > WORLD_LIMIT {
                return Ending { crossed_the_edge: true, ..ending };
            }
            if ending.feet.y < bottom || ending.ticks > LONGEST_FALL {
                return Ending { fell_out_at: Some(lost_floor), ..ending };
            }
        }
        ending.is_alive = world.player().is_alive();
        ending.is_wedged = world.is_wedged(level, &world.player().body.tree());
        ending
    }

    /// Where the feet are at the start of a trial, and after each of its first ticks.
    pub fn path(&self, trial: &Trial, ticks: u32) -> Vec<Vec3> {
        let mut world = self.world_with_player(trial.start, trial.facing);
        let steps = (0..ticks).map(|tick| {
            world.step(&self.level, trial.input(tick));
            world.events.clear();
            world.player().body.position
        });
        [trial.start].into_iter().chain(steps).collect()
    }

    /// The lines that start every replay.
    pub fn preamble(&self) -> Vec<String> {
        let mut lines = vec!["sim_reset".to_owned()];
        lines.extend_from_slice(&self.corrections);
        lines.extend(self.world.fixes.iter().map(|fix| format!("fix_{fix} = 1")));
        lines
    }

    /// Gives a finding the lines that repeat a trial and assert where it ends.
    pub fn with_replay(&self, finding: Finding, trial: &Trial, ending: &Ending) -> Finding {
        let Vec3 { x, y, z } = trial.start;
        let mut replay = self.preamble();
        replay.push(format!("sim_alone {x} {y} {z} {}", trial.facing));
        for key in trial.keys.action_names() {
            replay.push(format!("chr_holdkey 0 {key} {}", trial.ticks));
        }
        replay.push(format!("sleep {}", ending.ticks));
        for (axis, at) in ["x", "y", "z"].into_iter().zip(ending.feet.to_array()) {
            replay.push(format!("sim_expect \"player.position.{axis}\" {at}"));
        }
        replay.push("sim_why".into());
        Finding { replay, ..finding }
    }
}
