//! Consoles (CO): who can reach one, the walk to it, and its use.

use glam::Vec3;

use super::{
    BodyId, Event, Keys, Party, Strike, World, character::Character, facing_of, shortest_turn,
};
use crate::{
    collide::{QuadFlags, Sphere},
    level::{
        Level,
        body::{Kind, State},
        devices::{Console, Machine},
    },
};

/// CO-3, in units from the marker to the pelvis.
pub const REACH_UP: f32 = 8.0;
pub const REACH_BACK: [f32; 2] = [-2.0, 10.0];
pub const REACH_ASIDE: f32 = 8.0;
/// CO-3, in degrees.
pub const WIDEST_TURN: f32 = 70.0;
/// CO-3: the last units before the marker need not be clear.
const UNCHECKED: f32 = 3.0;
/// CO-4.
const TICKS_TO_ARRIVE: u32 = 180;
const GLIDE_SPEED: f32 = 0.25;
pub const NEAR_ENOUGH: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ConsoleState {
    pub active: bool,
    pub used: bool,
}

/// A character's attempt to use a console, during which it takes no input.
#[derive(Clone, Copy, Debug)]
pub struct Errand {
    pub console: usize,
    pub stage: Stage,
}

/// Each has the ticks that are left of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    ComingToStand(u32),
    Gliding(u32),
    Working(u32),
}

/// Why the action key does not start an errand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hindrance {
    /// Each with the figure that is out of bounds.
    Height(f32),
    Distance(f32),
    Aside(f32),
    Facing(f32),
    InTheWay(Party),
    Weapon,
    Sprinting,
    Lying,
    Film,
}

/// How an attempt ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Attempt {
    Used,
    WasInactive,
    WasUsedAlready,
    /// With how far from its place the character was left.
    TimedOut(f32),
    Hindered(Hindrance),
}

impl ConsoleState {
    pub fn new(console: &Console) -> Self {
        Self { active: console.starts_active, used: false }
    }
}

impl Errand {
    pub fn is_gliding(self) -> bool {
        matches!(self.stage, Stage::Gliding(_))
    }
}

impl Character {
    /// CO-4: this tick's part of the way.
    pub(super) fn glide_to_console(&self, level: &Level) -> Vec3 {
        let Some(errand) = self.errand.filter(|errand| errand.is_gliding()) else {
            return Vec3::ZERO;
        };
        let way = level.consoles[errand.console].marker - self.body.position;
        way.with_y(0.0).clamp_length_max(GLIDE_SPEED)
    }

    fn is_standing(&self) -> bool {
        self.on_ground() && self.doing().1 == State::STANDING
    }
}

impl World {
    /// CO-3: only the nearest marker is ever tried.
    pub fn nearest_console(&self, level: &Level, index: usize) -> Option<usize> {
        let pelvis = self.characters[index].pelvis(&self.tuning);
        let distance = |console: &usize| level.consoles[*console].marker.distance_squared(pelvis);
        (0..level.consoles.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// CO-3.
    pub fn hindrance(&self, level: &Level, index: usize, console: usize) -> Option<Hindrance> {
        let (character, console) = (&self.characters[index], &level.consoles[console]);
        let offset = character.pelvis(&self.tuning) - console.marker;
        let (back, aside) = (-offset.dot(console.ahead), offset.dot(Vec3::Y.cross(console.ahead)));
        let turn = shortest_turn(character.facing - facing_of(console.ahead)).abs();
        let weapon = character.weapon.map(|class| &level.classes.weapons[class]);
        Some(match () {
            _ if offset.y.abs() > REACH_UP => Hindrance::Height(offset.y),
            _ if !(REACH_BACK[0]..=REACH_BACK[1]).contains(&back) => Hindrance::Distance(back),
            _ if aside.abs() > REACH_ASIDE => Hindrance::Aside(aside.abs()),
            _ if turn > WIDEST_TURN => Hindrance::Facing(turn),
            _ if let Some(party) = self.in_the_way(level, index, -offset) => {
                Hindrance::InTheWay(party)
            }
            _ if weapon.is_some_and(|weapon| weapon.cannot_be_holstered) => Hindrance::Weapon,
            _ if character.controls.sprinting => Hindrance::Sprinting,
            _ if character.is_lying() => Hindrance::Lying,
            _ if character.reel.is_some() => Hindrance::Film,
            _ => return None,
        })
    }

    fn in_the_way(&self, level: &Level, index: usize, to_marker: Vec3) -> Option<Party> {
        let length = Some(to_marker.length() - UNCHECKED).filter(|&length| length > 0.0)?;
        let from = Sphere { centre: self.characters[index].pelvis(&self.tuning), radius: 0.0 };
        let span = to_marker.normalize() * length;
        let quad = self.cast(level, from.centre, from.centre + span, QuadFlags::CHARACTER_MASK);
        let mut bodies = self.bodies_in_use.iter().filter(|&&id| {
            id != BodyId::Character(index)
                && !matches!(id, BodyId::Item(_))
                && self.body(id).collides
        });
        let strike = quad.map(Strike::from);
        Some(
            strike.or_else(|| bodies.find_map(|&id| self.strike_body(id, from, span, true)))?.other,
        )
    }

    /// A console takes the action key before a manual door does.
    pub(super) fn try_console(&mut self, level: &Level, index: usize) {
        if !self.characters[index].controls.pressed.contains(Keys::Action) {
            return;
        }
        let Some(console) = self.nearest_console(level, index) else { return };
        if let Some(hindrance) = self.hindrance(level, index, console) {
            let attempt = Attempt::Hindered(hindrance);
            return self.events.push(Event::Console { character: index, console, attempt });
        }
        let character = &mut self.characters[index];
        character.errand = Some(Errand { console, stage: Stage::ComingToStand(TICKS_TO_ARRIVE) });
        (character.controls.keys, character.controls.pressed) = (Keys::Action, Keys::empty());
    }

    /// CO-4.
    pub(super) fn run_errand(&mut self, level: &Level, index: usize) {
        let character = &mut self.characters[index];
        let Some(Errand { console, stage }) = character.errand.take() else { return };
        let distance = level.consoles[console].stand().distance(character.body.position);
        let stage = match stage {
            Stage::ComingToStand(_) if character.is_standing() => Stage::Gliding(TICKS_TO_ARRIVE),
            Stage::Gliding(_) if distance <= NEAR_ENOUGH => self.set_to_work(level, index, console),
            Stage::ComingToStand(left @ 1..) => Stage::ComingToStand(left - 1),
            Stage::Gliding(left @ 1..) => Stage::Gliding(left - 1),
            Stage::Working(left) => Stage::Working(left.saturating_sub(1)),
            Stage::ComingToStand(0) | Stage::Gliding(0) => {
                let attempt = Attempt::TimedOut(distance);
                return self.events.push(Event::Console { character: index, console, attempt });
            }
        };
        match stage {
            Stage::Working(0) => self.use_console(level, index, console),
            _ => self.characters[index].errand = Some(Errand { console, stage }),
        }
    }

    fn set_to_work(&mut self, level: &Level, index: usize, console: usize) -> Stage {
        let (character, console) = (&mut self.characters[index], &level.consoles[console]);
        character.teleport(console.stand());
        character.facing = facing_of(console.ahead);
        let kind = if console.is_punched { Kind::CONSOLE_PUNCH } else { Kind::CONSOLE };
        let action_frame = self.ask_for_gesture(level, index, kind);
        Stage::Working(action_frame.map_or(self.tuning.console_ticks.max(0) as u32, u32::from))
    }

    /// CO-5.
    pub fn use_console(&mut self, level: &Level, character: usize, console: usize) {
        let state = &mut self.consoles[console];
        let attempt = match *state {
            ConsoleState { active: false, .. } => Attempt::WasInactive,
            ConsoleState { used: true, .. } => Attempt::WasUsedAlready,
            _ => Attempt::Used,
        };
        state.used |= attempt == Attempt::Used;
        self.events.push(Event::Console { character, console, attempt });
        if attempt == Attempt::Used {
            self.run_events(level, Machine::Console(console), Some(character));
        }
    }
}
