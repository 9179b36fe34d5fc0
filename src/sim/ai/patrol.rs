//! Walking a patrol path (PF-7, PF-8).

use super::{Job, RouteFailure};
use crate::{
    format::collection::PatrolStep,
    level::{Level, classes::Gait, placements::flag_of},
    sim::{Event, Hook, Keys, Omission, World},
};

/// Where a patrol goes after a step, and for how many ticks it stands first.
struct Sequel {
    step: usize,
    wait: u32,
}

impl World {
    /// One tick: the steps that take no time, and a tick's work on the first that does.
    pub(super) fn patrol(
        &mut self,
        level: &Level,
        index: usize,
        path: usize,
        step: Option<usize>,
    ) -> Result<Keys, RouteFailure> {
        let steps = &level.patrols[path].steps;
        let first = step.unwrap_or_else(|| self.join_patrol(level, index, path));
        let mut at = first;
        // Assumed: a loop that does not pass the first step is cut off after as many as the path has.
        for _ in 0..=steps.len() {
            let Some(&current) = steps.get(at) else {
                self.characters[index].brain.job = Job::Idle;
                break;
            };
            self.characters[index].brain.job = Job::Patrol { path, step: Some(at) };
            if let Some((goal, radius)) = level.destination(current)
                && let Some(keys) = self.travel(level, index, goal, radius)?
            {
                return Ok(keys);
            }
            let Sequel { step, wait } = self.finish_step(level, index, path, at);
            let brain = &mut self.characters[index].brain;
            brain.job = Job::Patrol { path, step: Some(step) };
            brain.wait_until = self.tick.saturating_add(wait);
            at = step;
            if wait > 0 || at == first {
                break;
            }
        }
        Ok(Keys::empty())
    }

    /// What a step does once the AI is where it leads.
    fn finish_step(&mut self, level: &Level, index: usize, path: usize, at: usize) -> Sequel {
        let steps = &level.patrols[path].steps;
        let onward = |wait| Sequel { step: at + 1, wait };
        let jump = |step| Sequel { step, wait: 0 };
        let flag = flag_of(steps[at]).map(|id| level.flag(id));
        if flag.is_some_and(|found| found.is_none()) || is_unsimulated(steps[at]) {
            self.events.push(Event::Omitted(Omission::PatrolStep { path, step: at }));
            return onward(0);
        }
        let character = &mut self.characters[index];
        if let PatrolStep::MoveAndFaceFlag(_) | PatrolStep::MoveToFlagAndWait { .. } = steps[at] {
            character.facing = flag.flatten().map_or(character.facing, |flag| flag.facing);
        }
        match steps[at] {
            PatrolStep::Stop => jump(steps.len()),
            PatrolStep::Loop => jump(0),
            PatrolStep::LoopFrom(named) => jump(loop_target(named, at, steps.len())),
            PatrolStep::Pause(ticks) => onward(ticks),
            PatrolStep::MoveToFlagAndWait { ticks: 0, .. } => Sequel { step: at, wait: u32::MAX },
            PatrolStep::MoveToFlagAndWait { ticks, .. } => onward(ticks.into()),
            PatrolStep::MovementMode(mode) => {
                character.brain.gait = gait_of_mode(mode).unwrap_or(character.brain.gait);
                onward(0)
            }
            PatrolStep::CallScript(number) | PatrolStep::ForkScript(number) => {
                let is_awaited = matches!(steps[at], PatrolStep::ForkScript(_));
                let hook = Hook::Patrol { number, is_awaited };
                self.events.push(Event::Call { hook, character: index });
                // Whoever runs the script makes the wait longer, if the script goes on.
                onward(is_awaited.into())
            }
            _ => onward(0),
        }
    }

    /// The step to start at. One who joins in the middle takes the gait that is in force there.
    fn join_patrol(&mut self, level: &Level, index: usize, path: usize) -> usize {
        let patrol = &level.patrols[path];
        let position = self.characters[index].position;
        let distances = patrol.steps.iter().enumerate().filter_map(|(at, &step)| {
            Some((level.destination(step)?.0.distance_squared(position), at))
        });
        let nearest =
            distances.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|_| patrol.rejoin_at_nearest);
        let start = nearest.map_or(0, |(_, at)| at);
        for (at, step) in patrol.steps[..start].iter().enumerate() {
            if let PatrolStep::MovementMode(_) = step {
                self.finish_step(level, index, path, at);
            }
        }
        start
    }
}

fn is_unsimulated(step: PatrolStep) -> bool {
    match step {
        PatrolStep::Gesture(_) => true,
        PatrolStep::MovementMode(mode) => gait_of_mode(mode).is_none(),
        _ => false,
    }
}

/// PF-8: a step beyond the end is the last, and one that is the loop itself is the next.
fn loop_target(named: u32, at: usize, count: usize) -> usize {
    let target = (named as usize).min(count - 1);
    if target == at { (at + 1) % count } else { target }
}

/// PF-7. No AI hurries here, so mode 0 walks. What modes 1 and 2 do is not known.
fn gait_of_mode(mode: u32) -> Option<Gait> {
    match mode {
        0 | 4 | 5 => Some(Gait::Walk),
        3 => Some(Gait::Crouch),
        6 | 7 => Some(Gait::Run),
        _ => None,
    }
}
