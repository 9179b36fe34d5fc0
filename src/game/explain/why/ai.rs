//! What an AI is about, and what keeps it from that, where no route has failed.

use super::{Reason, Why, incidents::LATELY};
use crate::{
    format::collection::PatrolStep,
    game::{
        describe::{number, point},
        explain::tile::TileCause,
        history::Record,
    },
    level::placements::{Spawn, flag_of},
    sim::ai::Job,
};

/// An AI that ends this many units further from its goal than it was asked to has not got there.
const SHORT_OF_GOAL: f32 = 4.0;

impl Why<'_> {
    pub(super) fn errand(&self, index: usize, record: &Record) -> Vec<Reason> {
        let character = &self.world.characters[index];
        let brain = &character.brain;
        if !character.is_alive() {
            return Vec::new();
        }
        if !brain.steers {
            return Vec::from_iter(self.player_held(index));
        }
        let mut reasons = Vec::from_iter(record.void_order.as_deref().map(void_order));
        reasons.extend(match brain.job {
            Job::Idle => self.idle(index, record),
            _ => self.held_back(index).or_else(|| Some(self.under_way(index))),
        });
        let bump = record
            .stop
            .filter(|&(tick, _)| tick >= record.since && tick + LATELY >= self.world.tick);
        reasons.extend(
            bump.filter(|_| brain.goal().is_some()).and_then(|(_, stop)| self.misled(stop)),
        );
        if let Job::Patrol { path, .. } = brain.job {
            reasons.extend(self.missing_flags(path));
        }
        reasons
    }

    fn player_held(&self, index: usize) -> Option<Reason> {
        if self.world.characters[index].brain.job != Job::Idle {
            let what = "has an order, but follows its keys and not the AI";
            return Some(Reason::new(what).repair("`ai2_takecontrol 1` changes this."));
        }
        (index == self.world.focus && !self.has_control).then(|| {
            Reason::new("takes no input, because of a cutscene or `input 0`")
                .ordered("`end_cutscene` or `input 1`")
        })
    }

    fn idle(&self, index: usize, record: &Record) -> Option<Reason> {
        let Some((tick, end)) = record.arrival else {
            return self.lapsed_job(&self.level.spawns[self.world.characters[index].spawn?]);
        };
        let Some((goal, short)) = end.filter(|&(_, short)| short > SHORT_OF_GOAL) else {
            return Some(Reason::new(format!("arrived at tick {tick}, and has no other order")));
        };
        let rooms = &self.level.environment.rooms;
        let room = rooms.at(goal)?;
        let cell = rooms.all[room].cell_at(goal);
        let cause = match self.world.marker_of(self.level, index, room, cell) {
            Some(marker) => format!(" because {} marks it (PF-5)", self.marker(marker)),
            None => TileCause::of(self.level, room, cell).clause(self.level),
        };
        let what = format!(
            "stopped {} units short of {} at tick {tick}, as near as it could get (PF-4): that tile is impassable{cause}",
            number((short * 10.0).round() / 10.0),
            point(goal)
        );
        Some(Reason::new(what).data("Move the goal onto a clear tile."))
    }

    /// Why an idle AI is not doing what its record says.
    fn lapsed_job(&self, spawn: &Spawn) -> Option<Reason> {
        if let Some(id) = spawn.missing_patrol {
            let what = format!(
                "stands still, because its job is patrol path {id}, which the level does not have"
            );
            return Some(
                Reason::new(what).data("Add that path, or correct the PatrolPathId of its record."),
            );
        }
        if spawn.has_other_job {
            return Some(Reason::new(
                "stands still, because of its record's jobs onisim simulates only Idle and Patrol",
            ));
        }
        let path = spawn.patrol?;
        let name = &self.level.patrols[path].name;
        let ended = format!(
            "is idle: patrol {name} has ended without a Loop (PF-8), or another order replaced it"
        );
        self.missing_flags(path).or(Some(Reason::new(ended)))
    }

    /// What keeps it from the job that it has.
    fn held_back(&self, index: usize) -> Option<Reason> {
        let (character, tuning) = (&self.world.characters[index], &self.world.tuning);
        let job = character.brain.job;
        let is_own_idea = !matches!(job, Job::GoTo { .. });
        let ordered = |what: &str, undo: &str| Some(Reason::new(what).ordered(undo));
        match job {
            _ if character.is_lying() => {
                Some(Reason::new("is lying down, and goes on once it is up"))
            }
            _ if is_own_idea && character.brain.passive => ordered(
                "neither patrols nor follows, because it is passive",
                &format!("`ai2_passive {} 0`", self.command_name(index)),
            ),
            _ if is_own_idea && tuning.switches.ais_held => {
                ordered("neither patrols nor follows during a cutscene", "`end_cutscene`")
            }
            Job::Follow { is_chump: true, .. } if tuning.switches.chump_stopped => {
                ordered("does not follow, because `ai2_chump_stop` is on", "`ai2_chump_stop = 0`")
            }
            _ if !character.is_active() && !tuning.inactive_ais_move => ordered(
                "stays where it is while inactive, because `sim_inactive_ais_move` is off (UN-10)",
                "`sim_inactive_ais_move = 1`",
            ),
            _ => None,
        }
    }

    fn under_way(&self, index: usize) -> Reason {
        let character = &self.world.characters[index];
        let brain = &character.brain;
        let summary = match brain.job {
            Job::GoTo { goal, .. } => format!("going to {}", point(goal)),
            _ => self.describer().job_summary(index),
        };
        let step = match brain.job {
            Job::Patrol { path, step: Some(step) } => self.level.patrols[path].steps.get(step),
            _ => None,
        };
        Reason::new(match (brain.goal(), step) {
            (Some(goal), _) => {
                let distance = goal.distance(character.body.position).round();
                format!("is {summary}, and has not arrived yet: it has {distance} units to go")
            }
            _ if brain.awaits_script => {
                format!(
                    "is {summary}, and waits for the script that its last step called to end (PF-8)"
                )
            }
            (_, Some(PatrolStep::MoveToFlagAndWait { ticks: 0, .. })) => {
                let what = format!("is {summary}, whose wait of 0 frames is for good (PF-8)");
                return Reason::new(what).data("If it should go on, give that step some frames.");
            }
            (_, Some(_)) => format!("is {summary}, and is pausing there (PF-8)"),
            _ => format!("is {summary}"),
        })
    }

    fn missing_flags(&self, path: usize) -> Option<Reason> {
        let patrol = &self.level.patrols[path];
        let mut flags = patrol.steps.iter().filter_map(|&step| flag_of(step));
        let flag = flags.find(|&flag| self.level.flag(flag).is_none())?;
        let what = format!(
            "cannot go to flag {flag} of patrol {}, as the level has no such flag",
            patrol.name
        );
        Some(Reason::new(what).data("Add the flag, or correct the step."))
    }
}

fn void_order(lacked: &str) -> Reason {
    Reason::new(format!("was last sent to {lacked}, which the level does not have"))
        .data("Add it, or correct the order.")
}
