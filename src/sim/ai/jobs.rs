//! One tick of an AI's job.

use glam::Vec3;

use super::{FOLLOW_DISTANCE, FOLLOW_INTERVAL, Job, RouteFailure, horizontal_distance};
use crate::{
    level::{Level, placements::CharacterHook},
    sim::{Event, Keys, World},
};

impl World {
    /// The keys that a character's brain holds this tick. It also turns the character.
    pub(in crate::sim) fn think(&mut self, level: &Level, index: usize) -> Keys {
        if !self.is_at_work(index) {
            return Keys::empty();
        }
        let keys = match self.characters[index].brain.job {
            Job::Idle => Ok(Keys::empty()),
            Job::Patrol { path, step } => self.patrol(level, index, path, step),
            Job::GoTo { goal, radius, facing } => self.go_to(level, index, goal, radius, facing),
            Job::Follow { is_chump: true, .. } if self.tuning.switches.chump_stopped => {
                Ok(Keys::empty())
            }
            Job::Follow { leader, .. } => self.follow(level, index, leader),
        };
        match keys {
            Ok(keys) => keys,
            Err(failure) => {
                self.give_up(level, index, failure);
                Keys::empty()
            }
        }
    }

    fn is_at_work(&self, index: usize) -> bool {
        let character = &self.characters[index];
        let brain = &character.brain;
        let is_able = character.is_alive() && !character.is_lying() && !character.is_directed();
        // A passive AI takes orders, but starts nothing of its own.
        let is_passive = brain.passive || self.tuning.switches.ais_held;
        let is_willing = !is_passive || matches!(brain.job, Job::GoTo { .. });
        let is_waiting = brain.awaits_script || self.tick < brain.wait_until;
        brain.steers && is_able && is_willing && !is_waiting
    }

    fn go_to(
        &mut self,
        level: &Level,
        index: usize,
        goal: Vec3,
        radius: f32,
        facing: Option<f32>,
    ) -> Result<Keys, RouteFailure> {
        if let Some(keys) = self.travel(level, index, goal, radius)? {
            return Ok(keys);
        }
        let character = &mut self.characters[index];
        character.facing = facing.unwrap_or(character.facing);
        character.brain.job = Job::Idle;
        self.events.push(Event::Arrived { character: index });
        Ok(Keys::empty())
    }

    /// A route is planned only to a leader who is on the ground.
    fn follow(&mut self, level: &Level, index: usize, leader: usize) -> Result<Keys, RouteFailure> {
        let target = self.characters[leader].position;
        let is_grounded = self.characters[leader].on_ground();
        let brain = &mut self.characters[index].brain;
        match brain.goal() {
            None if !is_grounded => return Ok(Keys::empty()),
            None => {}
            Some(goal) => {
                let has_moved = horizontal_distance(goal, target) > FOLLOW_DISTANCE;
                if has_moved && is_grounded && self.tick.is_multiple_of(FOLLOW_INTERVAL) {
                    brain.end_journey();
                }
            }
        }
        Ok(self.travel(level, index, target, FOLLOW_DISTANCE)?.unwrap_or_default())
    }

    /// A follower tries again later, and only its first failure in a row is reported.
    fn give_up(&mut self, level: &Level, index: usize, failure: RouteFailure) {
        let brain = &mut self.characters[index].brain;
        let is_first = brain.last_failure.is_none();
        brain.last_failure = Some(failure);
        brain.end_journey();
        match brain.job {
            Job::Follow { .. } => brain.wait_until = self.tick + FOLLOW_INTERVAL,
            _ => brain.job = Job::Idle,
        }
        if is_first {
            self.events.push(Event::RouteFailed { character: index, failure });
            self.call_hook(level, index, CharacterHook::NoPath);
        }
    }
}
