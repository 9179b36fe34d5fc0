//! Why a door is in the way (DO-3 to DO-5).

use glam::Vec3;

use super::{Fault, Reason, Why};
use crate::{
    format::device::Signal,
    game::{
        describe::{number, point},
        history::{DoorSeen, Record},
    },
    level::{
        devices::{Machine, reaches},
        machinery::DoorFlags,
    },
    sim::door::Phase,
};

/// Whoever stands within this many units of a door expects it to open: level 1's radius (DO-4).
const AT_THE_DOOR: f32 = 30.0;

/// One thing that keeps a door shut.
struct Bar {
    /// Without its subject.
    because: String,
    fault: Fault,
    repair: String,
}

impl Why<'_> {
    pub(super) fn door(&self, index: usize) -> String {
        let door = &self.level.doors[index];
        format!("door {}, at {}", door.id, point(door.placement.translation))
    }

    /// What the door did to somebody at `place`, and what has become of it since.
    pub(super) fn door_in_the_way(&self, then: DoorSeen, place: Vec3) -> Reason {
        let now = DoorSeen::from(self.world, self.level, then.door, place);
        let reason = match then.phase {
            Phase::Shut => self.stayed_shut(then, place),
            Phase::Opening => Reason::new("was still opening, and its leaves block (DO-1, DO-4)")
                .fault(Fault::Rule)
                .repair("A larger SquaredActivationRadius opens it sooner."),
            Phase::Closing => Reason::new("was closing, and a moving door notices nobody (DO-4)")
                .fault(Fault::Rule)
                .repair(format!("`door_open {}` turns it back.", self.level.doors[then.door].id)),
            Phase::Open => Reason::new("was open, with a leaf still standing there (DO-1)")
                .data("Go round the leaf, or give the door's class an OBAN that takes it clear."),
        };
        if now == then {
            return reason;
        }
        let what = format!("{}; the door is {} now", reason.what, self.door_state(now));
        if now.phase == Phase::Shut && !self.bars(now, place).is_empty() {
            return Reason { what, ..self.stayed_shut(now, place) };
        }
        Reason::new(what)
    }

    fn door_state(&self, seen: DoorSeen) -> String {
        match (seen.phase, seen.is_locked, seen.is_jammed) {
            (Phase::Shut, true, true) => "locked and jammed".into(),
            (Phase::Shut, true, false) => "locked".into(),
            (Phase::Shut, false, true) => "jammed".into(),
            (Phase::Shut, false, false) => "neither locked nor jammed".into(),
            (phase, ..) => phase.to_string(),
        }
    }

    fn stayed_shut(&self, seen: DoorSeen, place: Vec3) -> Reason {
        match self.bars(seen, place) {
            bars if bars.is_empty() => {
                Reason::new("had yet to notice it, as doors see a character one move late (WO-6)")
            }
            bars => joined(bars).after("stayed shut because it "),
        }
    }

    /// Why an AI will not plan a route through it.
    pub(super) fn door_barred(&self, then: DoorSeen, place: Vec3) -> Reason {
        let now = DoorSeen::from(self.world, self.level, then.door, place);
        if !then.is_barred() {
            return Reason::new(format!("was {}, and its leaves mark tiles (PF-5)", then.phase));
        }
        let reason = joined(self.locks(then));
        if now.is_barred() {
            return Reason { what: reason.what, ..joined(self.locks(now)) };
        }
        let was = self.door_state(DoorSeen { phase: Phase::Shut, ..then });
        Reason::new(format!("was {was} then (DO-3), but is no longer"))
    }

    /// A door that stays shut for somebody who stands at it, without having run into it.
    pub(super) fn shut_door_near(&self, character: usize, record: &Record) -> Option<Reason> {
        let place = self.world.characters[character].body.position;
        let distance = |index: usize| self.level.doors[index].placement.translation.distance(place);
        let index = (0..self.level.doors.len()).min_by_key(|&it| distance(it).to_bits())?;
        let seen = DoorSeen::from(self.world, self.level, index, place);
        let is_told = record.stop.is_some_and(|(tick, stop)| {
            tick >= record.since && stop.door.is_some_and(|it| it.door == index)
        });
        let is_near = seen.is_in_range || distance(index) < AT_THE_DOOR;
        let bars = self.bars(seen, place);
        let is_shut = seen.phase == Phase::Shut && !bars.is_empty();
        (is_near && is_shut && !is_told && self.world.characters[character].is_alive()).then(|| {
            joined(bars)
                .after(&format!("is near {}, which stays shut because it ", self.door(index)))
        })
    }

    fn bars(&self, seen: DoorSeen, place: Vec3) -> Vec<Bar> {
        let door = &self.level.doors[seen.door];
        let mut bars = self.locks(seen);
        let open = format!("`door_open {}`", door.id);
        if door.flags.contains(DoorFlags::Manual) {
            bars.push(Bar {
                because: "is manual (DO-5)".into(),
                fault: Fault::Data,
                repair: format!("The action key opens it, as do an AI's route through it and {open}; or take Manual off its record."),
            });
        }
        if !seen.is_in_range {
            let distance = door.placement.translation.distance(place);
            bars.push(Bar {
                because: format!(
                    "notices only those within {} units of that point, and this was {} away (DO-4)",
                    number(door.radius_squared.max(0.0).sqrt()),
                    number(distance)
                ),
                fault: Fault::Data,
                repair: format!(
                    "Raise its SquaredActivationRadius to at least {}, or call {open}.",
                    (distance * distance).floor() + 1.0
                ),
            });
        }
        bars
    }

    /// DO-3.
    fn locks(&self, seen: DoorSeen) -> Vec<Bar> {
        let door = &self.level.doors[seen.door];
        let locks = |it: &Signal| matches!(*it, Signal::Lock(id) if reaches(id, door.id));
        let unlocks = |it: &Signal| matches!(*it, Signal::Unlock(id) if reaches(id, door.id));
        let jam = seen.is_jammed.then(|| Bar {
            because: "is jammed (DO-3)".into(),
            fault: Fault::Order,
            repair: format!("`door_unjam {}` changes this.", door.id),
        });
        let lock = seen.is_locked.then(|| {
            let side = match door.flags.contains(DoorFlags::OneWay) {
                true => ", and one-way, opening only from the other side",
                false => "",
            };
            let (since, fault) = match door.flags.contains(DoorFlags::Locked) {
                true => (" from the start", Fault::Data),
                false if self.level.machine_that(locks).is_some() => {
                    (" by an event or a script", Fault::Data)
                }
                false => ("", Fault::Order),
            };
            let other_way = self.level.machine_that(unlocks).map(|machine| {
                let doing = match machine {
                    Machine::Door(_) => "opening",
                    Machine::Console(_) => "using",
                    Machine::Laser(_) => "setting off",
                };
                format!(", and so does {doing} {}", self.level.label_of(machine))
            });
            Bar {
                because: format!("is locked{since}{side} (DO-3)"),
                fault,
                repair: format!(
                    "`door_unlock {}` changes this{}; a key does not, as none is known to be given out.",
                    door.id,
                    other_way.unwrap_or_default()
                ),
            }
        });
        lock.into_iter().chain(jam).collect()
    }
}

fn joined(bars: Vec<Bar>) -> Reason {
    let join = |part: fn(&Bar) -> &str, with| Vec::from_iter(bars.iter().map(part)).join(with);
    Reason {
        what: join(|bar| &bar.because, ", and "),
        agent: None,
        fault: bars.first().map(|bar| bar.fault),
        repair: Some(join(|bar| &bar.repair, " ")),
    }
}
