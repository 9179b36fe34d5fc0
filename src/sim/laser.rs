//! Lasers (LA): emitters that run along an OBAN, and beams that only the player can break.

use std::{collections::BTreeMap, sync::Arc};

use glam::Vec3;

use super::{BodyId, Digest, Event, World};
use crate::{
    collide::{QuadFlags, Sphere},
    level::{
        Level,
        devices::{Laser, Machine, Rail},
    },
};

/// LA-5, in units.
const BEAM_LENGTH: f32 = 500.0;

#[derive(Clone, Debug)]
pub struct LaserState {
    pub active: bool,
    pub hidden: bool,
    pub set_off: bool,
    /// In frames a tick.
    pub speed: f32,
    /// LA-4: the ticks into its cycle of on and off.
    clock: u32,
    emitters: Vec<Emitter>,
    /// LA-5: by frame, as each was first found.
    lengths: Arc<BTreeMap<i32, f32>>,
}

#[derive(Clone, Copy, Debug)]
struct Emitter {
    frame: f32,
    runs_backwards: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Beam {
    pub start: Vec3,
    pub span: Vec3,
}

impl LaserState {
    /// LA-2.
    pub fn new(laser: &Laser) -> Self {
        let last = laser.rail.as_ref().map_or(0.0, Rail::last_frame);
        let emitter = |number: u16| {
            let spread = f32::from(number) * (last + 1.0) / f32::from(laser.emitters);
            let is_at_end = laser.start == 1.0 || last == 0.0;
            let frame = if is_at_end { last } else { (spread + last * laser.start) % last };
            Emitter { frame, runs_backwards: laser.runs_backwards }
        };
        Self {
            active: laser.starts_active,
            hidden: false,
            set_off: false,
            speed: laser.speed,
            clock: 0,
            emitters: (0..laser.emitters).map(emitter).collect(),
            lengths: Arc::default(),
        }
    }

    /// LA-8. The beams keep their lengths.
    pub fn reset(&mut self, laser: &Laser) {
        *self = Self { lengths: self.lengths.clone(), ..Self::new(laser) };
    }

    /// LA-4.
    pub fn is_in_its_time_on(&self, laser: &Laser) -> bool {
        laser.ticks_off == 0 || self.clock < laser.ticks_on.into()
    }

    /// LA-7.
    pub fn is_shining(&self, laser: &Laser) -> bool {
        self.active && !self.hidden && self.is_in_its_time_on(laser)
    }

    /// LA-3.
    fn advance(&mut self, laser: &Laser, last: f32) {
        self.clock =
            (self.clock + 1) % (u32::from(laser.ticks_on) + u32::from(laser.ticks_off)).max(1);
        for Emitter { frame, runs_backwards } in &mut self.emitters {
            *frame += if *runs_backwards { -self.speed } else { self.speed };
            let end = frame.clamp(0.0, last);
            if *frame != end {
                *frame = if laser.goes_back_and_forth { end } else { last - end };
                *runs_backwards ^= laser.goes_back_and_forth;
            }
        }
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.flags(&[self.active, self.hidden, self.set_off]);
        digest.words(&[self.clock, self.lengths.len() as u32]);
        digest.numbers(&[self.speed]);
        for emitter in &self.emitters {
            let length = self.lengths.get(&(emitter.frame as i32)).copied().unwrap_or(0.0);
            digest.numbers(&[
                emitter.frame,
                if emitter.runs_backwards { -1.0 - length } else { length },
            ]);
        }
    }
}

impl World {
    /// Where each emitter's beam is, or would be if the laser were shining.
    pub fn beams(&self, level: &Level, index: usize) -> impl Iterator<Item = Beam> {
        let frames = self.lasers[index].emitters.iter().map(|emitter| emitter.frame as i32);
        frames.filter_map(move |frame| self.beam_at(level, index, frame))
    }

    pub fn beam_at(&self, level: &Level, index: usize, frame: i32) -> Option<Beam> {
        let laser = &level.lasers[index];
        let (start, direction) = laser.rail.as_ref()?.ray(&laser.placement, frame);
        let kept = self.lasers[index].lengths.get(&frame).copied();
        let length = kept.unwrap_or_else(|| self.beam_length(level, start, direction));
        Some(Beam { start, span: direction * length })
    }

    /// LA-5, as the level is now.
    pub fn beam_length(&self, level: &Level, start: Vec3, direction: Vec3) -> f32 {
        let end = self.cast(level, start, start + direction * BEAM_LENGTH, QuadFlags::OBJECT_MASK);
        BEAM_LENGTH * end.map_or(1.0, |hit| hit.fraction)
    }

    /// The game tests them as it draws them, so this comes last in a tick (LA-7, UN-26).
    pub(super) fn update_lasers(&mut self, level: &Level) {
        for (index, laser) in level.lasers.iter().enumerate() {
            let Some(rail) = laser.rail.as_ref().filter(|_| self.lasers[index].active) else {
                continue;
            };
            let is_shining = self.lasers[index].is_shining(laser);
            self.lasers[index].advance(laser, rail.last_frame());
            for emitter in (0..laser.emitters.into()).filter(|_| is_shining) {
                self.test_beam(level, index, emitter);
            }
        }
    }

    /// LA-6: any miss makes it ready again, so with several emitters it fires on every tick.
    fn test_beam(&mut self, level: &Level, index: usize, emitter: usize) {
        let frame = self.lasers[index].emitters[emitter].frame as i32;
        let Some(beam) = self.beam_at(level, index, frame) else { return };
        let is_broken = self.is_broken_by(beam, self.focus);
        let state = &mut self.lasers[index];
        if !state.lengths.contains_key(&frame) {
            Arc::make_mut(&mut state.lengths).insert(frame, beam.span.length());
        }
        let was_set_off = std::mem::replace(&mut state.set_off, is_broken);
        if is_broken && !was_set_off {
            self.events.push(Event::LaserSetOff { character: self.focus, laser: index });
            self.run_events(level, Machine::Laser(index), Some(self.focus));
        }
    }

    fn is_broken_by(&self, beam: Beam, character: usize) -> bool {
        let start = Sphere { centre: beam.start, radius: 0.0 };
        self.strike_body(BodyId::Character(character), start, beam.span, false).is_some()
    }
}
