//! Walking a patrol path.

use super::{Job, RouteFailure};
use crate::{
    format::collection::PatrolStep,
    level::{Level, classes::Gait},
    sim::{Event, Hook, Keys, World},
};

impl World {
    /// Does one step's work for one tick.
    pub(super) fn patrol(
        &mut self,
        level: &Level,
        index: usize,
        path: usize,
        step: Option<usize>,
    ) -> Result<Keys, RouteFailure> {
        let steps = &level.patrols[path].steps;
        let at = step.unwrap_or_else(|| self.join_patrol(level, index, path));
        let Some(&current) = steps.get(at) else {
            self.characters[index].brain.job = Job::Idle;
            return Ok(Keys::empty());
        };
        self.characters[index].brain.job = Job::Patrol { path, step: Some(at) };
        if let Some((goal, radius)) = level.destination(current)
            && let Some(keys) = self.travel(level, index, goal, radius)?
        {
            return Ok(keys);
        }

        let character = &mut self.characters[index];
        let mut next = at + 1;
        match current {
            PatrolStep::Stop => next = steps.len(),
            PatrolStep::Loop => next = 0,
            PatrolStep::LoopFrom(start) => next = start as usize,
            PatrolStep::Pause(ticks) => {
                character.brain.wait_until = self.tick.saturating_add(ticks)
            }
            PatrolStep::MoveToFlagAndWait { ticks, .. } => {
                character.brain.wait_until = self.tick + u32::from(ticks)
            }
            PatrolStep::MovementMode(mode) => character.brain.gait = gait_of_mode(mode),
            PatrolStep::MoveAndFaceFlag(flag) => {
                character.facing =
                    level.flag(flag.into()).map_or(character.facing, |flag| flag.facing);
            }
            PatrolStep::CallScript(id) | PatrolStep::ForkScript(id) => {
                self.events.push(Event::Call { hook: Hook::Patrol(id), character: index });
            }
            _ => {}
        }
        character.brain.job = Job::Patrol { path, step: Some(next) };
        Ok(Keys::empty())
    }

    /// The step to start at. One who joins in the middle takes the gait that is in force there.
    fn join_patrol(&mut self, level: &Level, index: usize, path: usize) -> usize {
        let patrol = &level.patrols[path];
        let character = &mut self.characters[index];
        let distances = patrol.steps.iter().enumerate().filter_map(|(at, &step)| {
            Some((level.destination(step)?.0.distance_squared(character.position), at))
        });
        let nearest =
            distances.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|_| patrol.rejoin_at_nearest);
        let start = nearest.map_or(0, |(_, at)| at);
        for step in &patrol.steps[..start] {
            if let PatrolStep::MovementMode(mode) = *step {
                character.brain.gait = gait_of_mode(mode);
            }
        }
        start
    }
}

/// Alert levels are not simulated, so "by alert level" runs.
fn gait_of_mode(mode: u32) -> Gait {
    match mode {
        2 | 3 => Gait::Crouch,
        4 | 5 => Gait::Walk,
        _ => Gait::Run,
    }
}
