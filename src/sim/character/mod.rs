//! Characters: what one is. The modules below are what one does.

pub mod acting;
mod activation;
mod blocking;
mod carrying;
pub mod controls;
mod damage;
mod extent;
pub mod figure;
pub mod floor;
mod inventory;
pub mod locomotion;
pub mod reel;
mod spawning;

use std::sync::Arc;

use glam::{Mat3, Vec3};

pub use self::activation::ACTIVE_LIMIT;
pub(super) use self::extent::allowed_height;
use self::{acting::Acting, controls::Controls, reel::Reel};
use super::{
    Body, Party, Slot,
    ai::{Brain, Job},
    console::Errand,
    handle::Generation,
    heading,
    playback::Playback,
    volume::VOLUMES_PER_CHARACTER,
};
use crate::level::{
    Level,
    placements::{Spawn, Team},
};

/// WO-3.
pub const CHARACTER_LIMIT: usize = 128;
/// CH-1, in units.
pub const PLAYER_LEAF_RADIUS: f32 = 4.0;
pub const AI_LEAF_RADIUS: f32 = 3.0;
/// UN-6, in units: a standing character's root sphere has this radius, and its centre this height.
pub const ROOT_RADIUS: f32 = 9.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Footing {
    /// What the last probe found; nothing if there has been none since it was put here.
    Ground(Option<Party>),
    /// CH-5: still walking, although this many probes in a row have failed.
    Slipping(u32),
    /// The velocity is relative to the facing (JU-3).
    Air { velocity: Vec3, ticks: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Posture {
    Standing,
    Crouched,
    Lying { face_down: bool, ticks: u32 },
}

#[derive(Clone)]
pub struct Character {
    pub present: bool,
    pub(super) generation: Generation,
    pub name: Arc<str>,
    pub script_id: Option<i32>,
    /// The record that it came from.
    pub spawn: Option<usize>,
    pub class: usize,
    pub team: Team,
    pub is_ai: bool,

    /// Its position is the feet.
    pub body: Body,
    /// WO-6: the body's position one move late, as doors, volumes and scripts see it.
    pub position: Vec3,
    /// In degrees.
    pub facing: f32,
    /// A recent facing and its direction, which spares working that out again.
    last_heading: (f32, Vec3),
    pub pitch: f32,
    pub footing: Footing,
    pub posture: Posture,
    pub acting: Acting,
    /// CH-7.
    pub knockback: Vec3,
    /// CH-2: the downward part of this tick's move, which only the floor probe sees.
    pub(super) drop: f32,
    /// Relative to the facing.
    pub ground_velocity: Vec3,
    /// The ticks for which it has been moving, which pick the frame of its gait.
    pub(super) stride: u32,
    pub(super) ground_height: f32,
    pub(super) fall_start: f32,

    pub health: i32,
    pub max_health: i32,
    pub weapon: Option<usize>,
    pub holstered: bool,
    pub(super) next_shot: u32,
    pub powerups: [u8; 6],

    pub invincible: bool,
    pub unkillable: bool,
    pub unstoppable: bool,
    /// CH-8.
    pub no_collision: bool,
    /// CH-8: carried by `chr_envanim`, and whether that turns it too.
    pub carried: Option<(Playback, bool)>,
    /// SA-5: how that turned its body on the last tick, in place of the facing.
    pub(super) carried_turn: Option<Mat3>,
    pub reel: Option<Reel>,
    /// UN-23: a script waits for the end of the film that it started.
    pub is_film_awaited: bool,
    pub errand: Option<Errand>,
    /// Where something outside the simulation carries it next, as an OBAN would.
    pub next_place: Option<Vec3>,
    /// The `unwedge` fix: in a jump that walls cannot stop.
    pub(super) escaping: bool,
    pub locked_active: bool,
    /// CH-9.
    pub(super) unseen_ticks: u32,

    pub controls: Controls,
    pub brain: Brain,
    /// TV-2.
    pub volumes: [Option<usize>; VOLUMES_PER_CHARACTER],
}

impl Character {
    fn new(level: &Level, spawn: &Spawn, record: Option<usize>, generation: Generation) -> Self {
        let health =
            level.classes.characters[spawn.class].health.saturating_add(spawn.extra_health).max(1);
        Self {
            present: true,
            generation,
            name: spawn.name.as_str().into(),
            script_id: if spawn.is_player { Some(0) } else { spawn.script_id },
            spawn: record,
            class: spawn.class,
            team: spawn.team,
            is_ai: !spawn.is_player,
            body: Body { has_gravity: false, ..Body::new(spawn.position, 0.0) },
            position: spawn.position,
            facing: spawn.facing,
            last_heading: (spawn.facing, heading(spawn.facing)),
            pitch: 0.0,
            footing: Footing::Ground(None),
            posture: Posture::Standing,
            acting: Acting::UNTRIED,
            knockback: Vec3::ZERO,
            drop: 0.0,
            ground_velocity: Vec3::ZERO,
            stride: 0,
            ground_height: spawn.position.y,
            fall_start: spawn.position.y,
            health,
            max_health: health,
            weapon: spawn.weapon,
            holstered: false,
            next_shot: 0,
            powerups: spawn.powerups,
            invincible: false,
            unkillable: spawn.unkillable,
            unstoppable: false,
            no_collision: false,
            carried: None,
            carried_turn: None,
            reel: None,
            is_film_awaited: false,
            errand: None,
            next_place: None,
            escaping: false,
            locked_active: false,
            unseen_ticks: 0,
            controls: Controls::default(),
            brain: Brain::new(!spawn.is_player, spawn.patrol.map_or(Job::Idle, Job::patrol)),
            volumes: [None; VOLUMES_PER_CHARACTER],
        }
    }

    pub fn is_alive(&self) -> bool {
        self.present && self.health > 0
    }

    pub fn is_active(&self) -> bool {
        self.body.slot == Slot::Held
    }

    pub fn on_ground(&self) -> bool {
        !matches!(self.footing, Footing::Air { .. })
    }

    pub fn is_lying(&self) -> bool {
        matches!(self.posture, Posture::Lying { .. })
    }

    #[inline]
    pub fn forward(&self) -> Vec3 {
        let (facing, direction) = self.last_heading;
        if facing.to_bits() == self.facing.to_bits() { direction } else { heading(self.facing) }
    }

    /// Where it aims: its facing, tilted by its pitch.
    pub fn aim(&self) -> Vec3 {
        let (sin, cos) = libm::sincosf(self.pitch.to_radians());
        self.forward() * cos + Vec3::Y * sin
    }

    pub fn leaf_radius(&self) -> f32 {
        if self.is_ai { AI_LEAF_RADIUS } else { PLAYER_LEAF_RADIUS }
    }

    /// Whether a script, a film or a console has taken it over.
    pub fn is_directed(&self) -> bool {
        self.is_in_a_film()
            || self.carried.is_some()
            || self.errand.is_some()
            || self.is_playing_a_scripted_animation()
    }

    /// On the ticks that the stand-in has in place of a jump's animation.
    fn has_just_jumped(&self) -> bool {
        matches!(self.footing, Footing::Air { velocity, ticks: ..=2 } if velocity.y > 0.0)
    }

    /// Puts it somewhere, at rest, as if on the ground.
    pub fn teleport(&mut self, to: Vec3) {
        self.body.position = to;
        self.body.previous_position = to;
        self.body.velocity = Vec3::ZERO;
        self.body.left_world = false;
        self.position = to;
        self.ground_height = to.y;
        self.fall_start = to.y;
        self.knockback = Vec3::ZERO;
        self.escaping = false;
        self.footing = Footing::Ground(None);
    }
}
