//! A link's recording on its way to the tick that was shared, a slice in each frame.

use std::time::Duration;

use super::{Host, dialogs, link::About, opening::Ready, protocol::Dialog};
use crate::{
    game::message::{Message, Tone},
    session::Observer,
};

/// How long a link's recording is played before the page is answered.
const SLICE: Duration = Duration::from_millis(100);
/// Of what it says on the way, besides its first failure.
const MESSAGES_KEPT: usize = 200;

pub struct CatchingUp {
    pub ready: Ready,
    ticks: usize,
}

struct Slice<'a> {
    host: &'a dyn Host,
    end: Duration,
    said: &'a mut Vec<Message>,
}

impl Observer for Slice<'_> {
    fn hear(&mut self, message: Message) {
        let is_failure = |message: &Message| message.tone == Tone::Failure;
        if self.said.len() < MESSAGES_KEPT
            || (is_failure(&message) && !self.said.iter().any(is_failure))
        {
            self.said.push(message);
        }
    }

    fn wants_more(&mut self) -> bool {
        self.host.now() < self.end
    }
}

impl CatchingUp {
    pub fn new(ready: Ready, About { ticks, outlook, .. }: About) -> Self {
        Self { ready: Ready { outlook: Some(outlook), ..ready }, ticks }
    }

    /// Returns how far it has come, unless it has ended.
    pub fn go_on(&mut self, host: &dyn Host) -> Option<Dialog> {
        let Ready { session, said, .. } = &mut self.ready;
        let mut slice = Slice { host, end: host.now() + SLICE, said };
        session.run_until_idle(&mut slice);
        if session.is_busy() && !session.wants_quit() {
            return Some(dialogs::catching_up(session.timeline().steps().len(), self.ticks));
        }
        session.stop_queue();
        session.take_messages().into_iter().for_each(|message| slice.hear(message));
        session.carry_on();
        session.count_work_as_kept();
        None
    }
}
