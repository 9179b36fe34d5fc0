//! Sending an AI on a journey in a world that is there for nothing else, to learn how it ends.

use glam::Vec3;

use super::{Job, RouteFailure};
use crate::{
    level::{Level, WORLD_LIMIT, classes::Gait, placements::Spawn},
    sim::{Input, World},
};

/// No way through a level takes a running AI this many ticks.
const LONGEST_JOURNEY: u32 = 30_000;
/// One that stays for so many ticks within so many units is getting nowhere. A door takes far less.
const PATIENCE: (u32, f32) = (1200, 40.0);

#[derive(Clone, Copy)]
pub struct Trip {
    pub from: Vec3,
    pub goal: Vec3,
    /// How near it must get.
    pub radius: f32,
    /// CH-9: out of the player's sight it has no body, and nothing but the grid stops it.
    pub is_seen: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arrival {
    Arrived,
    Refused(RouteFailure),
    Died,
    /// It keeps trying, and gets no further.
    Never,
}

impl World {
    /// Puts the player where it is in nobody's way, and sees nobody.
    pub fn send_player_away(&mut self) {
        self.tuning.switches.sight_ignored = true;
        self.player_mut().teleport(Vec3::splat(WORLD_LIMIT));
        self.player_mut().no_collision = true;
    }

    /// Adds the AI, and calls `watch` with its index after each tick. Its gait changes only how
    /// long the journey takes, so it runs. `None` if there is no room for another character.
    pub fn try_trip(
        &mut self,
        level: &Level,
        Trip { from, goal, radius, is_seen }: Trip,
        mut watch: impl FnMut(&Self, usize),
    ) -> Option<(usize, Arrival)> {
        let index =
            self.add_character(level, &Spawn { position: from, ..Spawn::default() }, None)?;
        let runner = &mut self.characters[index];
        runner.locked_active = is_seen;
        runner.brain.assign(Job::GoTo { goal, radius, facing: None });
        runner.brain.gait = Gait::Run;
        let (mut haunt, mut since) = (from, 0);
        for tick in 0..LONGEST_JOURNEY {
            self.step(level, Input::default());
            watch(self, index);
            self.events.clear();
            let runner = &self.characters[index];
            if !runner.is_alive() {
                return Some((index, Arrival::Died));
            }
            if runner.brain.job == Job::Idle {
                return Some((
                    index,
                    runner.brain.last_failure.map_or(Arrival::Arrived, Arrival::Refused),
                ));
            }
            if runner.position.distance(haunt) > PATIENCE.1 {
                (haunt, since) = (runner.position, tick);
            } else if tick - since > PATIENCE.0 {
                break;
            }
        }
        Some((index, Arrival::Never))
    }
}
