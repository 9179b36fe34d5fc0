//! A level in play, for a program to drive.

use std::path::Path;

use super::{Error, ErrorKind, OpenOptions};
use crate::{
    collide::QuadFlags,
    game::{
        message::{Message, Tone},
        state::{State, Vector, quad_of},
    },
    level::check_points,
    session::{Session, Trust},
    sim::{BodyId, Input, Party},
};

/// Of each kind of message that has not been taken. Past it, the oldest go.
const KEPT_MESSAGES: usize = 10_000;

/// A level in play, driven as `onisim run` drives it.
pub struct Simulation {
    session: Session,
    /// Failures and printed lines, which the next run returns.
    output: Vec<Message>,
    script_errors: Vec<Message>,
    warnings: Vec<Message>,
}

/// What a ray met.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RayHit {
    /// Where.
    pub point: Vector,
    /// The direction out of what it met.
    pub normal: Vector,
    /// From the start of the ray.
    pub distance: f32,
    /// The index of the quad, if it met one.
    pub quad: Option<u32>,
    /// The script id of the object, if it met one that has any.
    pub script_id: Option<u16>,
}

impl Simulation {
    /// Opens a `levelN_Final.dat`, a folder of `.oni` files, an `ONLV*.oni`, or `"lab"`, which is
    /// built in. Level 0 and the level's scripts are loaded if they are beside it.
    pub fn open(level: impl AsRef<Path>) -> Result<Self, Error> {
        Self::options().open(level)
    }

    /// For opening a level with mods, with other scripts, or from files in memory.
    pub fn options() -> OpenOptions {
        OpenOptions::default()
    }

    pub(super) fn new(session: Session) -> Self {
        Self { session, output: Vec::new(), script_errors: Vec::new(), warnings: Vec::new() }
    }

    /// Runs console lines, and returns what has been printed since the last call.
    ///
    /// Lines take no time unless they `sleep` or block. A failed line ends the run; it and any
    /// failed `sim_expect` are the error. They may read and write any file, so give lines that
    /// come from someone else to [`Self::run_untrusted`].
    pub fn run(&mut self, lines: &str) -> Result<Vec<String>, Error> {
        self.run_as(lines, Trust::User)
    }

    /// As [`Self::run`], with the limits of a console file: the lines write only inside the current
    /// folder, replace only what onisim wrote, and neither show nor copy a file from outside it.
    pub fn run_untrusted(&mut self, lines: &str) -> Result<Vec<String>, Error> {
        self.run_as(lines, Trust::Stranger)
    }

    fn run_as(&mut self, lines: &str, trust: Trust) -> Result<Vec<String>, Error> {
        let expectations_failed = self.session.tally().expectations_failed;
        let mut messages = Vec::new();
        self.session.enqueue("line", lines, trust);
        self.session.run_until_idle(&mut messages);
        let tally = self.session.tally();
        self.session.carry_on();
        self.sort_messages(messages);

        let (failures, printed): (Vec<_>, Vec<_>) =
            self.output.drain(..).partition(|message| message.tone == Tone::Failure);
        if failures.is_empty() {
            return Ok(printed.into_iter().map(|message| message.text).collect());
        }
        let only_checks =
            tally.lines_failed == 0 && tally.expectations_failed > expectations_failed;
        Err(Error {
            kind: if only_checks { ErrorKind::Expectation } else { ErrorKind::Line },
            text: Vec::from_iter(failures.iter().map(Message::to_string)).join("\n"),
        })
    }

    /// Lets ticks pass, at 60 to the second, with no key held but those of `chr_holdkey`.
    pub fn step(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.session.tick(Input::default(), &mut Vec::new());
        }
    }

    /// The errors of the level's scripts since the last call, each with its file and line. Those
    /// of syntax are there as soon as the level is open. A script goes on past any other.
    pub fn take_script_errors(&mut self) -> Vec<String> {
        self.sort_messages(Vec::new());
        self.script_errors.drain(..).map(|message| message.to_string()).collect()
    }

    /// The warnings and notes since the last call, as `onisim run` writes them to standard error.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.sort_messages(Vec::new());
        self.warnings.drain(..).map(|message| message.to_string()).collect()
    }

    fn sort_messages(&mut self, heard: Vec<Message>) {
        let untaken = self.output.len().saturating_sub(KEPT_MESSAGES);
        self.output.drain(..untaken);
        for message in heard.into_iter().chain(self.session.take_messages()) {
            match message.tone {
                Tone::Output | Tone::Caption | Tone::Failure => self.output.push(message),
                Tone::ScriptError => self.script_errors.push(message),
                Tone::Note | Tone::Warning => self.warnings.push(message),
            }
        }
        for messages in [&mut self.script_errors, &mut self.warnings] {
            messages.drain(..messages.len().saturating_sub(KEPT_MESSAGES));
        }
    }

    /// Where everything is now.
    pub fn state(&self) -> State {
        self.session.state()
    }

    /// The first quad or body between two points, as a shot would meet it.
    pub fn cast_ray(&self, from: Vector, to: Vector) -> Option<RayHit> {
        let (game, from, to) = (self.session.game(), from.into(), to.into());
        check_points("the ray", [from, to]).ok()?;
        let hit = game.first_on_ray(from, to, QuadFlags::OBJECT_MASK, |_| true)?;
        Some(RayHit {
            point: hit.touch.point.into(),
            normal: hit.touch.normal.into(),
            distance: from.distance(to) * hit.fraction,
            quad: quad_of(hit.other),
            script_id: if let Party::Body(BodyId::Object(index)) = hit.other {
                game.level().objects[index].script_id
            } else {
                None
            },
        })
    }
}
