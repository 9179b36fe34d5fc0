//! What a tick has to tell. Events are plain values; other layers put them into words.

use glam::Vec3;

use super::{BodyId, ai::RouteFailure, character::acting::Gap, console::Attempt};
use crate::{
    collide::Touch,
    level::{devices::Machine, placements::CharacterHook},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Party {
    Quad(u32),
    Body(BodyId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// BO-2: a body slid along `other`, and was then stopped dead if there is a `second`.
    Hit {
        body: BodyId,
        other: Party,
        touch: Touch,
        second: Option<Party>,
    },
    /// A prop has begun to press on something.
    #[cfg_attr(not(feature = "props"), allow(dead_code))]
    PropHit {
        object: usize,
        other: Party,
        touch: Touch,
    },
    Pushed {
        body: BodyId,
        by: BodyId,
    },
    /// CH-6.
    Blocked {
        character: usize,
        by: usize,
        touch: Touch,
    },
    /// CH-5: the floor probe's first failure.
    LostFloor {
        character: usize,
        was: Option<Party>,
        at: Vec3,
    },
    Jumped {
        character: usize,
    },
    Landed {
        character: usize,
        on: Party,
        touch: Touch,
        fall: f32,
        damage: i32,
    },
    Died {
        character: usize,
        cause: Cause,
    },
    /// UN-17.
    LeftWorld {
        body: BodyId,
    },
    /// UN-5. `who` is `None` for what was never created.
    Refused {
        limit: Limit,
        who: Option<BodyId>,
    },
    ParticleHit {
        class: usize,
        other: Party,
        touch: Touch,
    },
    /// The first particle of a burst or a placement, so that skipped actions can be named.
    ParticleMade {
        class: usize,
    },
    RouteFailed {
        character: usize,
        failure: RouteFailure,
    },
    Arrived {
        character: usize,
    },
    /// How an attempt to use a console ended.
    Console {
        character: usize,
        console: usize,
        attempt: Attempt,
    },
    LaserSetOff {
        character: usize,
        laser: usize,
    },
    Broke {
        quad: u32,
    },
    /// Level data asks for a script function.
    Call {
        hook: Hook,
        character: usize,
    },
    Omitted(Omission),
}

/// Something that was asked for, and has no effect here.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Omission {
    PatrolStep {
        path: usize,
        step: usize,
    },
    Signal {
        machine: Machine,
        event: usize,
    },
    /// The class lacks a body or a collection, or some of them cannot be read.
    Body {
        class: usize,
    },
    Animation {
        class: usize,
        gap: Gap,
    },
    /// There are too many loose items for another.
    Item,
    /// A weapon was fired that has no particle.
    Shot {
        class: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    Fall,
    AirTime,
    Wounds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Limit {
    Bodies,
    ActiveCharacters,
    Characters,
    Weapons,
    Particles,
    QuadsInQuery,
    VolumesEntered,
    QueuedCalls,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hook {
    /// `script` is 0 for entry, 1 for inside and 2 for exit.
    Volume {
        volume: usize,
        script: usize,
    },
    Machine {
        machine: Machine,
        event: usize,
        /// The script is then told `none` in place of a name.
        by_command: bool,
    },
    Character(CharacterHook),
    Patrol {
        number: i16,
        is_awaited: bool,
    },
}
