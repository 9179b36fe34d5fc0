//! What to say of a character: the state that it is in, and then what has lately happened to it.

use std::cmp::Reverse;

use super::{Reason, Story, Why};
use crate::{
    game::{
        describe::point,
        history::{Hollow, PartyHandle, Record},
    },
    sim::{
        BodyId, Cause,
        character::{Character, Footing},
        fixes::Fix,
    },
};

/// For this many ticks, going through something is still worth telling after what came next.
pub const LATELY: u32 = 300;

/// Something that happened.
struct Incident {
    tick: u32,
    reason: Reason,
    /// Of several about one thing, only the first is told.
    about: Option<PartyHandle>,
    kind: Kind,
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

impl Why<'_> {
    pub(super) fn character(&self, story: &mut Story, index: usize, record: &Record) {
        let character = &self.world.characters[index];
        if let Some(reason) = self.held(index) {
            return story.tell(reason);
        }
        if let Some((tick, cause)) = record.death.filter(|_| !character.is_alive()) {
            story.tell(death(tick, cause));
        }
        if let Some(failure) = character.brain.last_failure {
            return self.tell_failed_route(story, index, failure);
        }
        story.tell_all(self.errand(index, record));
        if !character.is_active() {
            return story.tell(self.inactive(character));
        }
        if let Some(reason) = self.wedged(character, record) {
            return story.tell(reason);
        }
        story.tell_all(self.fallen_body(character));
        let incidents = self.incidents(index, record);
        if incidents.is_empty() && story.is_empty() {
            story.tell(self.untroubled(character, record));
        } else if self.is_all_over(index, record, &incidents) {
            story.tell(Reason::new(format!(
                "{}, and nothing hinders it now",
                self.footing(character)
            )));
            incidents.into_iter().for_each(|it| story.tell_earlier(it.reason));
        } else {
            tell_in_turn(story, incidents);
        }
        story.tell_all(self.shut_door_near(index, record));
    }

    /// A switch or a command that overrides all else.
    fn held(&self, index: usize) -> Option<Reason> {
        let (character, switches) = (&self.world.characters[index], &self.world.tuning.switches);
        let who = self.command_name(index);
        let ordered = |what: &str, undo: &str| Some(Reason::new(what).ordered(undo));
        match () {
            _ if !switches.bodies_move => self.frozen(),
            _ if !switches.characters_move => {
                ordered("cannot move, because `chr_active` is off", "`chr_active = 1`")
            }
            _ if character.carried.is_some() => ordered(
                "is carried along an OBAN by `chr_envanim`, through walls and bodies (CH-8)",
                &format!("`chr_envanim_stop {who}`"),
            ),
            _ if character.no_collision => ordered(
                "is neither stopped nor held by anything, because `chr_nocollision` is on (CH-8)",
                &format!("`chr_nocollision {who} 0`"),
            ),
            _ if !switches.characters_collide => ordered(
                "is neither stopped nor held by anything, because `chr_enable_collision` is off",
                "`chr_enable_collision = 1`",
            ),
            _ => None,
        }
    }

    /// As a console line has to name it.
    pub(super) fn command_name(&self, index: usize) -> String {
        let name = &self.world.characters[index].name;
        let is_word = name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
        if is_word && !name.is_empty() { name.to_string() } else { format!("\"{name}\"") }
    }

    fn inactive(&self, character: &Character) -> Reason {
        let reason = Reason::new(
            "is inactive because it is not seen (CH-9), so it has no body: nothing stops it, and it sets off no trigger volume",
        );
        match character.is_alive() {
            true => reason.repair("`chr_lock_active` keeps it active."),
            false => reason,
        }
    }

    fn wedged(&self, character: &Character, record: &Record) -> Option<Reason> {
        let tree = character.body.tree();
        if !self.world.is_wedged(self.level, &tree) {
            return None;
        }
        let walls = self.world.overlapped_walls(self.level, &tree);
        let pairs = walls.iter().flat_map(|a| walls.iter().map(move |b| (a, b)));
        let (a, b) = pairs.min_by(|(a, b), (c, d)| a.1.dot(b.1).total_cmp(&c.1.dot(d.1)))?;
        let how = match record.departure.filter(|&(tick, _)| tick >= record.since) {
            Some((tick, _)) => format!("since about tick {tick}: the drop ignores walls"),
            None => format!("since it was put at {}", point(record.start)),
        };
        let reason = Reason::new(format!(
            "has been wedged between {} and {} {how}, and nothing pushes a body out of an overlap (CH-10)",
            self.quad(a.0),
            self.quad(b.0)
        ));
        Some(reason.engine(Fix::Unwedge).repair(format!(
            "Cover the gap with an invisible quad, or make it over {} units wide.",
            2.0 * character.leaf_radius()
        )))
    }

    /// The last incident, the rest of the fall that it is part of, and whatever it has lately gone
    /// through; the latest first.
    fn incidents(&self, index: usize, record: &Record) -> Vec<Incident> {
        let mut all = Vec::new();
        let mut add = |kind, tick, about, reason| {
            let is_told = about != None && all.iter().any(|it: &Incident| it.about == about);
            if tick >= record.since && !is_told {
                all.push(Incident { tick, reason, about, kind });
            }
        };
        let id = BodyId::Character(index);
        for passage in [record.first_of_fall, record.passage].into_iter().flatten() {
            let about = Some(PartyHandle::Quad(passage.quad));
            add(Kind::Through, passage.tick, about, self.passage(id, passage));
        }
        if let Some(overlap) = record.overlap {
            // What it goes on to hit of a fixed object is part of going through it.
            let object = BodyId::Object(overlap.object);
            let goes_on = record.stop.is_some_and(|(tick, _)| tick <= overlap.last_tick + 30);
            let is_one = goes_on && !self.world.body(object).moves_by_velocity;
            let about = is_one.then(|| PartyHandle::Body(self.world.handle(object)));
            let is_inside = overlap.hollow == Hollow::PutInside;
            let tick =
                if is_inside { overlap.first_tick.max(record.since) } else { overlap.first_tick };
            add(Kind::Through, tick, about, self.overlap(id, overlap));
        }
        if let Some((tick, stop)) = record.stop {
            add(Kind::Stop, tick, Some(stop.by), self.stop(index, tick, stop));
        }
        if let Some((tick, landing)) = record.landing {
            add(Kind::Landing, tick, None, self.landing(tick, landing));
        }
        if let Some((tick, by)) = record.push {
            let pusher = self.remembered_body(by);
            let what = format!(
                "was pushed by {pusher} at tick {tick}, which adds to its knockback (CH-7)"
            );
            add(Kind::Push, tick, None, Reason::new(what));
        }
        if let Some((tick, departure)) = record.departure {
            add(Kind::Departure, tick, None, self.departure(tick, departure, record));
        }
        all.sort_by_key(|it| (Reverse(it.tick), it.kind));

        let Some(last) = all.first().map(|it| it.tick) else { return all };
        let fall_start = record.departure.map(|(tick, _)| tick).filter(|&start| {
            let is_down = !self.world.characters[index].on_ground();
            let end = record.landing.map_or(start, |(tick, _)| tick.max(start));
            is_down || last <= end || all[0].kind == Kind::Through && last <= start + LATELY
        });
        let first_told = fall_start.unwrap_or(last);
        all.retain(|it| {
            it.tick >= first_told || it.kind == Kind::Through && it.tick + LATELY >= last
        });
        all
    }

    /// Whether it has gone on its way since the last of these.
    fn is_all_over(&self, index: usize, record: &Record, incidents: &[Incident]) -> bool {
        let character = &self.world.characters[index];
        let is_inside = record.overlap.is_some_and(|it| it.last_tick == self.world.tick);
        let Some(last) = incidents.first() else { return false };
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

    fn untroubled(&self, character: &Character, record: &Record) -> Reason {
        let since = match record.since {
            0 => String::new(),
            _ => format!(" since it was put at {}", point(record.start)),
        };
        let footing = self.footing(character);
        Reason::new(format!("{footing}; nothing has stopped, pushed or dropped it{since}"))
    }

    fn footing(&self, character: &Character) -> String {
        let tick = self.world.tick;
        match character.footing {
            Footing::Ground(Some(floor)) => {
                format!("is held by {} at tick {tick} (CH-4)", self.describer().party(floor))
            }
            Footing::Ground(None) => "has yet to look for a floor".into(),
            Footing::Slipping(_) | Footing::Air { .. } => format!("is in the air at tick {tick}"),
        }
    }
}

fn tell_in_turn(story: &mut Story, incidents: Vec<Incident>) {
    let mut reasons = incidents.into_iter().map(|incident| incident.reason);
    story.tell_all(reasons.next());
    reasons.for_each(|reason| story.tell_earlier(reason));
}

fn death(tick: u32, cause: Cause) -> Reason {
    Reason::new(match cause {
        Cause::AirTime => format!("died at tick {tick} after 300 ticks in the air (JU-5)"),
        Cause::Wounds => format!("was killed at tick {tick}; wounds or a command did that"),
        Cause::Fall => format!("died of a fall at tick {tick} (JU-4)"),
    })
}
