//! Going back in time, in live play and in a replay alike.

use super::{
    Session, Tally,
    editing::edits_made,
    queue::{Queue, Wait},
};
use crate::game::{
    message::Tone,
    table::Outcome,
    variables::{self, Group},
};

/// Where a console file stood when one of its `sim_play` lines began.
pub struct Bookmark {
    step: usize,
    queue: Queue,
    tally: Tally,
    is_playing: bool,
}

impl Session {
    pub(super) fn seek(&mut self, step: usize) -> Outcome {
        let (now, end) = (self.timeline.steps().len(), self.timeline.length());
        if step <= now {
            self.rewind(now - step);
        } else if matches!(self.queue.wait, Some(Wait::Recorded(_))) {
            // The recording holds what lies ahead, and must not be left behind.
            self.wait_for((step - now) as u32, Wait::Steps)?;
        } else if step <= end {
            let later = self.timeline.play_ahead_to(step, &self.game);
            self.game.replace_with(later);
            self.display.recall_trail(&self.timeline);
        } else {
            return Err(format!("the timeline ends at {end}; `sim_step` lets more ticks pass"));
        }
        Ok(())
    }

    /// The overlays stay as they are now, since one rewinds to look again.
    pub(super) fn rewind(&mut self, ticks: usize) {
        let passed = self.timeline.steps().len();
        if ticks > passed {
            let text = format!(
                "only {passed} ticks have passed since the files were read, so this is the start"
            );
            self.game.say(Tone::Note, text);
        }
        let step = passed.saturating_sub(ticks);
        let past = self.timeline.rewind_to(step);
        let overlays = variables::differences(&past, &self.game);
        let [before, after] = [&self.game, &past].map(|game| edits_made(game.home()));
        self.game.replace_with(past);
        self.tell_of_edits_taken_back(&before, &after);
        for (variable, line) in overlays {
            if variable.group() == Group::View {
                self.run_at_once(&line);
            }
        }
        self.display.recall_trail(&self.timeline);
        self.replay.bookmarks.retain(|bookmark| bookmark.step <= step);
        if self.origin.is_typed {
            self.resume_replay_at(step);
        }
    }

    /// Only someone at a keyboard can rewind while a file is playing.
    pub(super) fn mark_place_in_replay(&mut self) {
        if self.is_attended && matches!(self.queue.wait, Some(Wait::Recorded(_))) {
            self.replay.bookmarks.push(Bookmark {
                step: self.timeline.steps().len(),
                queue: self.queue.clone(),
                tally: self.tally,
                is_playing: self.replay.is_playing,
            });
        }
    }

    /// If a file played the tick after this step, it plays on from there.
    fn resume_replay_at(&mut self, step: usize) {
        let Some(bookmark) = self.replay.bookmarks.last() else { return };
        let mut queue = bookmark.queue.clone();
        let Some(Wait::Recorded(recorded)) = &mut queue.wait else { return };
        let played = step - bookmark.step;
        if played >= recorded.ticks as usize {
            return;
        }
        recorded.played = played as u32;
        self.queue = queue;
        self.replay.is_playing = bookmark.is_playing;
        // A divergence that is still in the past still fails the run.
        self.replay.divergence.take_if(|divergence| divergence.step > step);
        if self.replay.divergence.is_none() {
            self.tally = bookmark.tally;
        }
    }
}
