//! Which of the things that have happened to a character are still worth telling, and in what order.

use std::cmp::Reverse;

use super::{Reason, Story, Why};
use crate::{
    game::history::{Jolt, Overlap, PartyHandle, Record},
    sim::BodyId,
};

/// For this many ticks, going through something is still worth telling after what came next.
pub const LATELY: u32 = 300;
/// For this many ticks after it has left a mesh, a character still brushes that object's sphere.
const BRUSHING: u32 = 30;

struct Incident {
    kind: Kind,
    tick: u32,
    /// Of several about one thing, only the first that is listed is told.
    about: Option<PartyHandle>,
    reason: Reason,
}

/// Of two on one tick, the earlier kind is told first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Through,
    Stop,
    Landing,
    Push,
    Departure,
}

impl Incident {
    fn new(kind: Kind, tick: u32, reason: Reason) -> Self {
        Self { kind, tick, about: None, reason }
    }
}

impl Why<'_> {
    pub(super) fn tell_incidents(&self, story: &mut Story, index: usize, record: &Record) {
        let incidents = self.worth_telling(index, record);
        let is_over = incidents.first().is_some_and(|last| self.is_over(index, record, last));
        let mut reasons = incidents.into_iter().map(|incident| incident.reason);
        if is_over {
            let footing = self.footing(&self.world.characters[index]);
            story.tell(Reason::new(format!("{footing}, and nothing hinders it now")));
        } else {
            story.tell_all(reasons.next());
        }
        reasons.for_each(|reason| story.tell_earlier(reason));
    }

    /// The last incident, the rest of the fall that it is part of, and whatever it has lately gone
    /// through; the latest first.
    fn worth_telling(&self, index: usize, record: &Record) -> Vec<Incident> {
        let mut all = Vec::<Incident>::new();
        for incident in self.incidents(index, record).filter(|it| it.tick >= record.since) {
            if incident.about.is_none() || all.iter().all(|it| it.about != incident.about) {
                all.push(incident);
            }
        }
        all.sort_by_key(|it| (Reverse(it.tick), it.kind));

        let Some((last, kind)) = all.first().map(|it| (it.tick, it.kind)) else { return all };
        let is_of_the_fall = |&start: &u32| {
            let end = record.landing.map_or(start, |(tick, _)| tick.max(start));
            let is_falling = !self.world.characters[index].on_ground();
            is_falling || last <= end || (kind == Kind::Through && last <= start + BRUSHING)
        };
        let first = record.departure.map(|(tick, _)| tick).filter(is_of_the_fall).unwrap_or(last);
        all.retain(|it| it.tick >= first || (it.kind == Kind::Through && it.tick + LATELY >= last));
        all
    }

    fn incidents(&self, index: usize, record: &Record) -> impl Iterator<Item = Incident> {
        let id = BodyId::Character(index);
        let [first, last] = [record.first_of_fall, record.passage].map(|passage| {
            let passage = passage?;
            let incident = Incident::new(Kind::Through, passage.tick, self.passage(id, passage));
            Some(Incident { about: Some(PartyHandle::Quad(passage.quad)), ..incident })
        });
        let overlap = record.overlap.map(|overlap| self.overlap_incident(id, overlap, record));
        let stop = record.stop.map(|(tick, stop)| Incident {
            about: Some(stop.by),
            ..Incident::new(Kind::Stop, tick, self.stop(index, tick, stop))
        });
        let landing = record.landing.map(|(tick, landing)| {
            Incident::new(Kind::Landing, tick, self.landing(index, tick, landing))
        });
        let push = record.push.map(|(tick, by)| {
            let by = self.remembered_body(by);
            let what =
                format!("was pushed by {by} at tick {tick}, which adds to its knockback (CH-7)");
            Incident::new(Kind::Push, tick, Reason::new(what))
        });
        let jolt =
            record.jolt.map(|(tick, jolt)| Incident::new(Kind::Push, tick, jolted(tick, jolt)));
        let departure = record.departure.map(|(tick, departure)| {
            Incident::new(Kind::Departure, tick, self.departure(tick, departure, record))
        });
        [first, last, overlap, stop, landing, push, jolt, departure].into_iter().flatten()
    }

    /// What it goes on to hit of a fixed object is part of going through that.
    fn overlap_incident(&self, id: BodyId, overlap: Overlap, record: &Record) -> Incident {
        let object = BodyId::Object(overlap.object);
        let goes_on = record.stop.is_some_and(|(tick, _)| tick <= overlap.last_tick + BRUSHING);
        let is_one = goes_on && !self.world.body(object).moves_by_velocity;
        // An overlap that lasts is never too old to tell.
        let oldest = overlap.last_tick.saturating_sub(LATELY).max(record.since);
        Incident {
            about: is_one.then(|| PartyHandle::Body(self.world.handle(object))),
            ..Incident::new(
                Kind::Through,
                overlap.first_tick.max(oldest),
                self.overlap(id, overlap),
            )
        }
    }

    /// Whether it has gone on its way since.
    fn is_over(&self, index: usize, record: &Record, last: &Incident) -> bool {
        let character = &self.world.characters[index];
        let is_inside = record.overlap.is_some_and(|it| it.last_tick == self.world.tick);
        if !character.is_alive() || character.is_lying() || !character.on_ground() || is_inside {
            return false;
        }
        match record.stop {
            Some((_, stop)) if last.kind == Kind::Stop => {
                stop.at.distance(character.body.position) > character.leaf_radius()
            }
            _ => last.tick + LATELY < self.world.tick,
        }
    }
}

fn jolted(tick: u32, jolt: Jolt) -> Reason {
    Reason::new(match jolt {
        Jolt::Blow => {
            format!("was knocked back at tick {tick} by a shot, a blast or `sim_impulse` (CH-7)")
        }
        Jolt::Fix => format!(
            "was moved at tick {tick} by one of the fixes that are on, as it would not be in the game"
        ),
    })
}
