//! What has been asked for while scripts were running, and must wait until they have had their turn.

use std::sync::Arc;

use crate::{bsl::Value, sim::BodyHandle};

/// TV-2.
const QUEUE_LIMIT: usize = 128;

/// A script function to start.
#[derive(Clone)]
pub struct Call {
    pub function: Arc<str>,
    pub argument: Value,
    /// PF-8: the AI whose patrol waits for it to end.
    pub awaited_by: Option<BodyHandle>,
}

#[derive(Clone)]
struct Countdown {
    due: u32,
    function: Arc<str>,
}

#[derive(Clone, Default)]
pub struct Requests {
    /// Those that a command names outright. They start before the others.
    direct_calls: Vec<Call>,
    event_calls: Vec<Call>,
    countdown: Option<Countdown>,
    restart: bool,
    stop_scripts: bool,
    skip: bool,
}

impl Requests {
    pub fn call(&mut self, call: Call) {
        self.direct_calls.push(call);
    }

    /// Returns whether the queue had room.
    pub fn call_for_event(&mut self, call: Call) -> bool {
        let has_room = self.event_calls.len() < QUEUE_LIMIT;
        if has_room {
            self.event_calls.push(call);
        }
        has_room
    }

    pub fn has_calls(&self) -> bool {
        !self.direct_calls.is_empty() || !self.event_calls.is_empty()
    }

    /// Returns calls that were taken to the head of the queue.
    pub fn put_back(&mut self, calls: Vec<Call>) {
        self.event_calls.splice(..0, calls);
    }

    pub fn take_calls(&mut self) -> Vec<Call> {
        let mut calls = std::mem::take(&mut self.direct_calls);
        calls.append(&mut self.event_calls);
        calls
    }

    /// There is one countdown, so this replaces any other. Without a function it only cancels.
    pub fn start_countdown(&mut self, due: u32, function: &str) {
        self.countdown =
            (!function.is_empty()).then(|| Countdown { due, function: function.into() });
    }

    pub fn stop_countdown(&mut self) {
        self.countdown = None;
    }

    /// Queues the countdown's function if its time has come.
    pub fn advance_countdown(&mut self, now: u32) {
        if let Some(Countdown { function, .. }) = self.countdown.take_if(|it| it.due <= now) {
            self.event_calls.push(Call { function, argument: Value::Void, awaited_by: None });
        }
    }

    pub fn restart(&mut self) {
        self.restart = true;
    }

    pub fn take_restart(&mut self) -> bool {
        std::mem::take(&mut self.restart)
    }

    /// For the threads that are stalled to go on.
    pub fn skip(&mut self) {
        self.skip = true;
    }

    pub fn take_skip(&mut self) -> bool {
        std::mem::take(&mut self.skip)
    }

    /// What events have called for so far is not started either.
    pub fn stop_scripts(&mut self) {
        self.stop_scripts = true;
        self.event_calls.clear();
    }

    pub fn take_stop_scripts(&mut self) -> bool {
        std::mem::take(&mut self.stop_scripts)
    }
}
