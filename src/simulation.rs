//! The library's public face.

use std::path::Path;

use crate::{
    collide::QuadFlags,
    document::Source,
    game::{
        message::Tone,
        state::{State, Vector, quad_of},
    },
    level::check_points,
    session::{Progress, Session, Trust, setup::Setup},
    sim::{BodyId, Input, Party},
};

/// A level in play, driven as `onisim run` drives it.
pub struct Simulation(Session);

/// An unreadable level or a failed line. Its text names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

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
        let setup = Setup { source: Source::new(level.as_ref()), ..Setup::default() };
        Ok(Self(Session::new(setup.load().map_err(|error| Error(error.to_string()))?)))
    }

    /// Runs console lines, and returns what has been printed since the last call.
    ///
    /// Lines take no time unless they `sleep` or block. A failed line ends the run; it and any
    /// failed `sim_expect` are the error.
    pub fn run(&mut self, lines: &str) -> Result<Vec<String>, Error> {
        self.0.enqueue("line", lines, Trust::User);
        let mut messages = self.0.take_messages();
        while self.0.work() != Progress::Idle {
            messages.append(&mut self.0.game.messages);
        }
        self.0.wants_quit = false;
        let (failures, rest): (Vec<_>, Vec<_>) =
            messages.into_iter().partition(|message| message.tone == Tone::Failure);
        if !failures.is_empty() {
            return Err(Error(Vec::from_iter(failures.iter().map(ToString::to_string)).join("\n")));
        }
        Ok(rest
            .into_iter()
            .filter(|message| message.is_output())
            .map(|message| message.text)
            .collect())
    }

    /// Lets ticks pass, at 60 to the second, with no key held but those of `chr_holdkey`.
    pub fn step(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.0.tick(Input::default()));
    }

    /// Where everything is now.
    pub fn state(&self) -> State {
        self.0.state()
    }

    /// The first quad or body between two points, as a shot would meet it.
    pub fn cast_ray(&self, from: Vector, to: Vector) -> Option<RayHit> {
        let (game, from, to) = (&self.0.game, from.into(), to.into());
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
