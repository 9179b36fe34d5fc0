//! Playing a recording, and telling when and why it leaves what was recorded.

use super::{
    Session,
    queue::{Recorded, Wait},
    recording::{
        FORMAT_VERSION, TITLE,
        digests::{self, InputDigest},
    },
    rewind::Bookmark,
};
use crate::{
    game::{
        message::Tone,
        table::{Arguments, Outcome, keys_named},
    },
    sim::{Input, Keys, PHYSICS_VERSION},
};

#[derive(Default)]
pub struct Replay {
    /// From a recording's first line to its hash.
    pub is_playing: bool,
    /// Its checks are to be made afresh, so the old ones fail nothing.
    pub is_rerecording: bool,
    pub divergence: Option<Divergence>,
    pub bookmarks: Vec<Bookmark>,
    /// The parts of a `sim_carry` that have come so far.
    pub carried: String,
    /// What it says that it was made with.
    pub format: Option<i32>,
    physics: Option<i32>,
    inputs: Vec<InputDigest>,
}

#[derive(Clone, Copy)]
pub struct Divergence {
    pub tick: u32,
    /// Its place on the timeline, which goes on counting when the level is reset.
    pub step: usize,
}

impl Replay {
    /// A recording that has lost all but its title has no line to say that it is one.
    pub(super) fn notice_title(&mut self, text: &str) {
        let is_comment = |line: &str| line.trim().is_empty() || line.trim_start().starts_with('#');
        self.is_playing |= text.starts_with(TITLE) && text.lines().all(is_comment);
    }
}

impl Session {
    /// The recording that is about to play is to be written again, with fresh checks.
    pub fn begin_rerecording(&mut self) {
        self.replay.is_rerecording = true;
    }

    pub fn is_of_a_recording(&self) -> bool {
        self.replay.format.is_some() || self.replay.is_rerecording
    }

    pub(super) fn begin_replay(&mut self, args: Arguments) -> Outcome {
        let (format, physics) = (args.int(0)?, args.int(1)?);
        if format > FORMAT_VERSION {
            return Err(format!(
                "this recording has format {format}, which needs a newer onisim; this one reads up to {FORMAT_VERSION}"
            ));
        }
        self.replay.is_playing = true;
        self.replay.format = Some(format);
        self.replay.physics = Some(physics);
        Ok(())
    }

    pub(super) fn note_recorded_input(&mut self, args: Arguments) -> Outcome {
        self.replay.inputs.push(InputDigest::from_arguments(args)?);
        Ok(())
    }

    pub(super) fn play(&mut self, args: Arguments) -> Outcome {
        let mut keys = Keys::empty();
        for name in args.text(1)?.split_whitespace() {
            keys |= keys_named(name)?;
        }
        let angle = |index| -> Outcome<i16> {
            let degrees = args.optional(index, Arguments::float)?.unwrap_or(0.0);
            Ok((degrees * Input::STEPS_PER_DEGREE).round() as i16)
        };
        let (ticks, input) = (args.count(0)?, Input { keys, turn: angle(2)?, tilt: angle(3)? });
        let digits = args.optional(4, Arguments::text)?.unwrap_or_default();
        let pairs = digits.as_bytes().chunks(2);
        let checks = pairs.map(|pair| u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok());
        let checks =
            checks.collect::<Option<_>>().ok_or("the checks must be pairs of hex digits")?;
        self.wait_for(ticks, |ticks| Wait::Recorded(Recorded { input, ticks, played: 0, checks }))
    }

    /// With a hash it ends a recording; without, it prints the hash.
    pub(super) fn hash(&mut self, args: Arguments) -> Outcome {
        let actual = self.game.hash_text();
        let Some(expected) = args.optional(0, Arguments::text)? else {
            self.game.print(actual);
            return Ok(());
        };
        if expected.eq_ignore_ascii_case(&actual) {
            self.tally.expectations_met += 1;
        } else {
            self.diverge(&format!(": the hash is {actual} instead of {expected}"));
        }
        self.replay.is_playing = false;
        Ok(())
    }

    /// For when no more of the recording will be played. One that has not reached its hash fails.
    pub(super) fn end_replay(&mut self) {
        self.replay.bookmarks.clear();
        if std::mem::take(&mut self.replay.is_playing) {
            self.mark_divergence();
            self.tally.expectations_failed += 1;
            let text = format!(
                "error: the replay is cut short at tick {}: it never reached the `sim_hash` that ends a recording",
                self.game.world().tick
            );
            self.game.say(Tone::Failure, text);
        }
    }

    /// Only the first divergence is told.
    pub(super) fn diverge(&mut self, detail: &str) {
        if !self.mark_divergence() {
            return;
        }
        let tick = self.game.world().tick;
        let text = self.origin.placed(&format!(
            "the replay diverged from its recording at tick {tick}{detail}.{}",
            self.cause_of_divergence()
        ));
        if self.replay.is_rerecording {
            return self.game.say(Tone::Note, text);
        }
        self.tally.expectations_failed += 1;
        let repair =
            " If it now plays as it should, `onisim run OLD --rerecord NEW` gives it fresh checks.";
        let repair = if self.replay.is_playing && !self.access.is_of_a_link { repair } else { "" };
        self.game.say(Tone::Failure, format!("error: {text}{repair}"));
    }

    /// Returns whether it is the first.
    fn mark_divergence(&mut self) -> bool {
        let here = Divergence { tick: self.game.world().tick, step: self.timeline.steps().len() };
        let is_first = self.replay.divergence.is_none();
        self.replay.divergence.get_or_insert(here);
        is_first
    }

    /// How the files that have been read differ from those of the recording, in words.
    pub fn changed_inputs(&self) -> Option<String> {
        digests::changes(&self.replay.inputs, &digests::of_run(&self.game, &self.timeline))
    }

    fn cause_of_divergence(&self) -> String {
        let Some(physics) = self.replay.physics else { return String::new() };
        let of_physics = (physics != PHYSICS_VERSION).then(|| {
            format!(" The physics has changed: it was made with physics version {physics}, and this is version {PHYSICS_VERSION}.")
        });
        let of_inputs = match &self.replay.inputs[..] {
            [] => Some(
                " It holds no digest of its input files, so one of those may have changed.".into(),
            ),
            _ => self
                .changed_inputs()
                .map(|changes| format!(" An input file has changed: {changes}.")),
        };
        match (of_physics, of_inputs) {
            (None, None) => " Neither the physics nor an input file has changed, so look for an edit of the recording, a `-c` line or a `--fix`.".into(),
            (physics, inputs) => physics.into_iter().chain(inputs).collect(),
        }
    }
}
