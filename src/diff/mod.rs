//! What has changed between two builds of a level. The order of quads, rooms, records and instances
//! is no part of it.

mod findings;
mod matching;
mod objects;
mod quads;
mod records;
mod rooms;
mod routes;

#[cfg(test)]
mod tests;

use serde::Serialize;

use self::{
    findings::FindingChanges, objects::ObjectChange, quads::QuadChanges, records::RecordChange,
    rooms::RoomChanges, routes::RouteChanges,
};
use crate::{
    game::{Game, bake::has_own_scripts},
    level::Level,
};

/// Of each kind, in the text.
const MOST_LISTED: usize = 12;

/// What the files themselves tell.
#[derive(Serialize)]
pub struct Changes {
    quads: QuadChanges,
    rooms: RoomChanges,
    objects: Vec<ObjectChange>,
    records: Vec<RecordChange>,
}

/// Those, and what follows from them in play.
#[derive(Serialize)]
pub struct Diff {
    #[serde(flatten)]
    changes: Changes,
    routes: RouteChanges,
    findings: FindingChanges,
}

impl Changes {
    pub fn between(old: &Level, new: &Level) -> Self {
        Self {
            quads: quads::compare(old, new),
            rooms: rooms::compare(old, new),
            objects: objects::compare(old, new),
            records: records::compare(old, new),
        }
    }

    /// None if nothing has changed.
    pub fn lines(&self) -> Vec<String> {
        let objects = Vec::from_iter(self.objects.iter().map(ObjectChange::to_string));
        let records = Vec::from_iter(self.records.iter().map(RecordChange::to_string));
        [
            self.quads.counts.lines("quads"),
            self.rooms.counts.lines("rooms"),
            section(format!("objects: {} changed", objects.len()), objects),
            section(format!("records: {} changed", records.len()), records),
        ]
        .concat()
    }
}

impl Diff {
    /// A build that has no scripts is taken to have the other's.
    pub fn between(old: &Game, new: &Game) -> Self {
        let changes = Changes::between(old.level(), new.level());
        let [old, new] = [(old, new), (new, old)].map(|(game, other)| with_scripts(game, other));
        let routes = routes::compare([&old, &new], &changes);
        // The same level in another order can give other examples of the same faults.
        let may_differ = !changes.lines().is_empty() || findings::have_other_causes(&old, &new);
        let findings = if may_differ { findings::compare(&old, &new) } else { Default::default() };
        Self { changes, routes, findings }
    }

    pub fn lines(&self) -> Vec<String> {
        [self.changes.lines(), self.routes.lines(), self.findings.lines()].concat()
    }
}

fn with_scripts(game: &Game, other: &Game) -> Game {
    if has_own_scripts(game.document().program()) {
        return game.snapshot();
    }
    game.on_level(game.level().clone(), other.document().program().clone())
}

/// Of quads or of rooms.
#[derive(Serialize)]
struct Counts {
    added: usize,
    removed: usize,
    changed: usize,
    #[serde(skip)]
    told: Vec<String>,
}

impl Counts {
    fn lines(&self, kind: &str) -> Vec<String> {
        let Self { added, removed, changed, told } = self;
        section(
            format!("{kind}: {added} added, {removed} removed, {changed} changed"),
            told.clone(),
        )
    }
}

/// A heading and the first few items, or nothing if there are none.
fn section(heading: String, items: Vec<String>) -> Vec<String> {
    let more =
        (items.len() > MOST_LISTED).then(|| format!("and {} more", items.len() - MOST_LISTED));
    let heading = Some(heading).filter(|_| !items.is_empty());
    let items = items.into_iter().take(MOST_LISTED).chain(more);
    heading.into_iter().chain(items.map(|item| format!("  {item}"))).collect()
}
