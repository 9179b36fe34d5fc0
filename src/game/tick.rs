//! One tick of a game, and the points in it at which the scripts that the level calls start (WO-6).

use super::{Game, message::Tone, requests::Call};
use crate::{
    bsl::Scripts,
    sim::{Event, Input},
};

impl Game {
    /// Scripts, props, then the world.
    pub fn step(&mut self, input: Input) {
        let now = self.world.tick + 1;
        self.events.begin_tick(now);
        self.requests.advance_countdown(now);
        self.with_scripts(|scripts, game| scripts.run(now, game));
        self.start_calls();
        let allowed = self.input_gate.filter(input);
        if let Some(props) = &mut self.props {
            let withheld = input.keys - allowed.keys;
            props.step(&self.document, &mut self.world, self.events.latest(), withheld);
        }
        self.step_world(allowed);
        self.name_unsimulated_keys();
        self.advance_bakes();
        self.advance_filming();
        self.advance_shot();
        self.events.end_tick();
        self.catch_up();
    }

    fn step_world(&mut self, input: Input) {
        self.world.begin_tick(&self.document, input);
        self.start_calls();
        for volume in 0..self.world.volumes.len() {
            self.world.update_volume(&self.document, volume);
            self.start_calls();
        }
        self.world.update_characters(&self.document);
        self.start_calls();

        // The script of a door that opens by itself waits for the next tick.
        self.world.update_doors_and_items(&self.document);
        self.queue_calls();
        let of_doors = self.requests.take_calls();
        self.world.finish_tick(&self.document);
        self.start_calls();
        self.requests.put_back(of_doors);
    }

    fn queue_calls(&mut self) {
        if self.world.events.iter().any(|event| matches!(event, Event::Call { .. })) {
            self.take_in_events();
        }
    }

    /// Runs what has been called for until it ends or waits. What that calls for is queued.
    fn start_calls(&mut self) {
        self.queue_calls();
        if self.requests.has_calls() {
            self.lend_scripts(|scripts, game| scripts.run_started(game, Self::start_queued));
        }
    }

    /// Queued calls become threads first.
    pub(super) fn with_scripts<T>(&mut self, run: impl FnOnce(&mut Scripts, &mut Self) -> T) -> T {
        self.lend_scripts(|scripts, game| {
            Self::start_queued(scripts, game);
            run(scripts, game)
        })
    }

    fn lend_scripts<T>(&mut self, run: impl FnOnce(&mut Scripts, &mut Self) -> T) -> T {
        let mut scripts = self.scripts.take();
        let result = run(&mut scripts, self);
        self.scripts = scripts;
        if self.requests.take_stop_scripts() {
            self.scripts.stop_all();
        }
        if self.requests.take_skip() {
            self.skip_stalls();
        }
        self.release_patrols();
        if self.requests.take_restart() {
            self.restart();
        }
        result
    }

    fn start_queued(scripts: &mut Scripts, game: &mut Self) {
        for Call { function, argument, awaited_by } in game.requests.take_calls() {
            match scripts.start(&function, &[argument], 0) {
                Ok(thread) => {
                    if let Some(who) = awaited_by
                        && let Some(index) = game.world.resolve_character(who)
                    {
                        game.world.characters[index].brain.awaits_script = true;
                        game.awaited.retain(|&(other, _)| other != who);
                        game.awaited.push((who, thread));
                    }
                }
                Err(problem) => game.say_once(
                    Tone::Warning,
                    format!("the level calls for a script, but: {problem}"),
                ),
            }
        }
    }

    fn skip_stalls(&mut self) {
        // The others have a way of their own. One may be the wait for the player's death.
        let skipped = self.scripts.skip_stalls("`sim_skip`");
        if skipped.is_empty() {
            self.print("no wait needs skipping; `sim_waiting` says what ends each");
        }
        for stall in skipped {
            self.print(format!("skipped the wait at {}", stall.source.place(stall.span.start)));
        }
    }

    /// PF-8: those whose scripts have ended go on.
    fn release_patrols(&mut self) {
        self.awaited.retain(|&(who, thread)| {
            let Some(index) = self.world.resolve_character(who) else { return false };
            let waits = &mut self.world.characters[index].brain.awaits_script;
            *waits &= self.scripts.is_blocked(thread).is_some();
            *waits
        });
    }
}
