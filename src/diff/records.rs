//! The flags, characters, doors and other records that differ, and the animations that scripts can
//! ask for.

use std::fmt;

use glam::Vec3;
use serde::Serialize;

use super::{matching::Unpaired, objects::moves_alike};
use crate::{
    document::pack::is_of_level_zero,
    format::{
        collection::{self, RecordHeader},
        decode,
        text::one_line,
    },
    game::{describe::point, state::Vector},
    level::{Level, archive::COLLECTION},
};

/// A record's kind and its object id come first. OniSplit numbers them in the order of the sources.
const AFTER_OBJECT_ID: usize = 8;
/// Past this many, those that are left are told as removed and added.
const MOST_PAIRED: usize = 2000;

#[derive(Serialize)]
pub struct RecordChange {
    kind: String,
    /// A flag's id, or the name of a character or an animation.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    change: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<Vector>,
    #[serde(skip)]
    pub places: Vec<Vec3>,
}

impl fmt::Display for RecordChange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = self.name.as_ref().map(|name| format!(" {name}")).unwrap_or_default();
        let at = self.position.map(|at| format!(" at {}", point(at.into()))).unwrap_or_default();
        f.write_str(&one_line(&format!("{}{name}{at}: {}", self.kind, self.change)))
    }
}

struct Record {
    /// The name of its collection.
    kind: String,
    header: RecordHeader,
    fields: Vec<u8>,
}

impl Record {
    fn all_of(level: &Level) -> Vec<Self> {
        level.archive.renew_allowance();
        let mut all = Vec::new();
        for entry in level.archive.starting_with(COLLECTION) {
            let kind = entry.name()[COLLECTION.len()..].to_lowercase();
            let payload = entry.payload().unwrap_or_default();
            for record in collection::records(&payload).unwrap_or_default() {
                let fields = record.get(AFTER_OBJECT_ID..).unwrap_or_default().to_vec();
                all.extend(decode(record, 0).map(|header| Self {
                    kind: kind.clone(),
                    header,
                    fields,
                }));
            }
        }
        all
    }

    fn position(&self) -> Vec3 {
        self.header.position.0
    }

    fn name(&self, level: &Level) -> Option<String> {
        let at = self.position();
        match &*self.header.kind.to_string() {
            "FLAG" => Some(level.flags.iter().find(|it| it.position == at)?.id.to_string()),
            "CHAR" => Some(level.spawns.iter().find(|it| it.position == at)?.name.clone()),
            _ => None,
        }
    }

    fn change(&self, level: &Level, change: String, places: Vec<Vec3>) -> RecordChange {
        let position = Some(self.position().into());
        RecordChange { kind: self.kind.clone(), name: self.name(level), change, position, places }
    }
}

pub fn compare(old: &Level, new: &Level) -> Vec<RecordChange> {
    let records = [old, new].map(Record::all_of);
    let mut rest = Unpaired(records.each_ref().map(Vec::from_iter));
    rest.pair_by(|_, record| (&record.kind, &record.fields));
    let mut pairs = Vec::new();
    if rest.0.iter().all(|left| left.len() <= MOST_PAIRED) {
        let names = |build: usize, record: &Record| record.name([old, new][build]);
        pairs = rest.pair_by(|build, it| {
            (&it.kind, names(build, it).ok_or(it.position().to_array().map(f32::to_bits)))
        });
    }
    let changed = pairs.into_iter().map(|[was, is]| {
        let change = match was.position() == is.position() {
            true => "changed".into(),
            false => format!("moved from {}", point(was.position())),
        };
        is.change(new, change, vec![was.position(), is.position()])
    });
    let [removed, added] = rest.0;
    let removed =
        removed.into_iter().map(|it| it.change(old, "removed".into(), vec![it.position()]));
    let added = added.into_iter().map(|it| it.change(new, "added".into(), vec![it.position()]));
    changed.chain(removed).chain(added).chain(animations(old, new)).collect()
}

/// One build may lack level 0, and an export may give an animation another name.
fn animations(old: &Level, new: &Level) -> Vec<RecordChange> {
    let unmatched = |level: &Level, other: &Level| {
        let is_own = |name: &str| {
            !level
                .archive
                .find(&format!("OBAN{name}"))
                .is_some_and(|it| is_of_level_zero(it.container))
        };
        let unmatched =
            level.animations.iter().filter(|(name, it)| match other.animations.get(*name) {
                Some(namesake) => !moves_alike(it, namesake),
                None => {
                    is_own(name) && !other.animations.values().any(|other| moves_alike(it, other))
                }
            });
        Vec::from_iter(unmatched.map(|(name, _)| name.clone()))
    };
    let (lost, gained) = (unmatched(old, new), unmatched(new, old));
    let removed = lost.iter().filter(|name| !gained.contains(name)).map(|name| (name, "removed"));
    let others =
        gained.iter().map(|name| (name, if lost.contains(name) { "changed" } else { "added" }));
    let change = |(name, change): (&String, &str)| RecordChange {
        kind: "animation".into(),
        name: Some(name.clone()),
        change: change.into(),
        position: None,
        places: Vec::new(),
    };
    removed.chain(others).map(change).collect()
}
