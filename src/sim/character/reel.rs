//! A film that is being played to a character in place of its own input (FI-2, FI-3, UN-23).

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::{Character, controls::PITCH_LIMIT};
use crate::{
    format::film::FilmEntry,
    level::{Level, body::Film},
    sim::{Digest, Keys, World, shortest_turn, tuning::Tuning},
};

/// FI-1: the bit of each key that does something here.
const KEY_BITS: [(u32, Keys); 15] = [
    (21, Keys::Forward),
    (22, Keys::Backward),
    (23, Keys::TurnLeft),
    (24, Keys::TurnRight),
    (25, Keys::StepLeft),
    (26, Keys::StepRight),
    (27, Keys::Jump),
    (28, Keys::Crouch),
    (29, Keys::Punch),
    (30, Keys::Kick),
    (32, Keys::Walk),
    (33, Keys::Action),
    (36, Keys::Swap),
    (37, Keys::Drop),
    (38, Keys::Fire1),
];
/// FI-1: those that play the film's two animations.
const ANIMATION_BITS: [u32; 2] = [3, 4];

#[derive(Clone, Copy, PartialEq)]
pub enum Opening {
    AtItsStart,
    FromHere,
    /// The way to its start is spread over so many ticks.
    Gliding(u32),
}

#[derive(Clone)]
pub struct Reel {
    pub film: Arc<Film>,
    /// How many of its ticks have been played.
    pub tick: u32,
    next_entry: usize,
    held: u64,
    /// FI-3: what is added to the position and to the facing, and for how many more ticks.
    glide: (Vec3, f32, u32),
}

/// The entry that holds these keys, and turns left and aims up by so many degrees.
pub fn film_entry(tick: u32, keys: Keys, look: Vec2, tuning: &Tuning) -> FilmEntry {
    let bits = KEY_BITS.iter().filter(|(_, key)| keys.contains(*key));
    let mouse = -look / tuning.film_turn.to_degrees() + 0.0;
    FilmEntry { mouse: mouse.into(), keys: bits.map(|(bit, _)| 1 << bit).sum(), tick }
}

impl Reel {
    pub(in crate::sim) fn digest(&self, digest: &mut Digest) {
        let (offset, turn, ticks) = self.glide;
        let held = [self.held as u32, (self.held >> u32::BITS) as u32];
        digest.words(&[self.tick, self.film.ticks, ticks, held[0], held[1]]);
        digest.numbers(&offset.extend(turn).to_array());
    }
}

impl World {
    pub fn play_film(&mut self, level: &Level, index: usize, film: Arc<Film>, opening: Opening) {
        self.activate(level, index);
        let character = &mut self.characters[index];
        let mut glide = (Vec3::ZERO, 0.0, 0);
        match opening {
            Opening::FromHere => {}
            Opening::AtItsStart | Opening::Gliding(0) => {
                character.teleport(film.position);
                character.facing = shortest_turn(film.facing);
                character.pitch = shortest_turn(film.pitch).clamp(-PITCH_LIMIT, PITCH_LIMIT);
            }
            Opening::Gliding(ticks) => {
                let turn = shortest_turn(film.facing - character.facing);
                let offset = film.position - character.body.position;
                glide = (offset / ticks as f32, turn / ticks as f32, ticks);
            }
        }
        character.errand = None;
        character.reel =
            (film.ticks > 0).then_some(Reel { film, tick: 0, next_entry: 0, held: 0, glide });
    }

    /// This tick's keys, and the degrees by which its mouse turns left and aims up.
    pub(super) fn run_reel(&mut self, level: &Level, index: usize) -> Option<(Keys, Vec2)> {
        let character = &mut self.characters[index];
        let mut reel = character.reel.take().filter(|reel| reel.tick < reel.film.ticks)?;
        let (before, mut mouse) = (reel.held, Vec2::ZERO);
        while let Some(entry) = reel.film.entries.get(reel.next_entry)
            && entry.tick <= reel.tick
        {
            (reel.held, reel.next_entry) = (entry.keys, reel.next_entry + 1);
            mouse += Vec2::from(entry.mouse);
        }
        if let (offset, turn, left @ 1..) = &mut reel.glide {
            character.body.position += *offset;
            character.facing = shortest_turn(character.facing + *turn);
            *left -= 1;
        }
        reel.tick += 1;

        let is_held = |keys: u64, bit: u32| keys & 1 << bit != 0;
        for (bit, name) in ANIMATION_BITS.into_iter().zip(&reel.film.animations) {
            if is_held(reel.held & !before, bit)
                && let Some(Ok(clip)) = level.classes.library.clip(name)
            {
                self.animate(level, index, &clip, None, 0);
            }
        }
        let keys = KEY_BITS.into_iter().filter(|&(bit, _)| is_held(reel.held, bit));
        let keys = keys.map(|(_, key)| key).collect();
        self.characters[index].reel = Some(reel);
        Some((keys, -mouse * self.tuning.film_turn.to_degrees()))
    }
}

impl Character {
    /// Whether a film has ticks left for it.
    pub fn is_in_a_film(&self) -> bool {
        self.reel.as_ref().is_some_and(|reel| reel.tick < reel.film.ticks)
    }
}
