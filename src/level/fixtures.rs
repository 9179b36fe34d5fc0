//! What a level holds that is not simulated, so that it can be named and scripts checked against it.

use std::collections::BTreeMap;

use glam::Vec3;

use super::{
    archive::COLLECTION,
    loader::{Loader, any},
    placements::Spawn,
};
use crate::format::{
    collection::{self, FixtureRecord, RecordHeader},
    decode,
};

/// The kinds of record that take part. Furniture does by the quads that were baked from it.
const SIMULATED: [&str; 9] =
    ["CHAR", "DOOR", "FLAG", "FURN", "PART", "PATR", "PWRU", "TRGV", "WEAP"];
/// A character's scripts that only combat would call, by their places in its record.
const COMBAT_HOOKS: [usize; 4] = [2, 3, 5, 6];

#[derive(Clone, Debug, Default)]
pub struct Fixtures {
    /// Their ids.
    pub consoles: Vec<u16>,
    pub lasers: Vec<u16>,
    pub turrets: Vec<u16>,
    /// In step with `consoles`.
    pub console_places: Vec<Vec3>,
    /// How many there are of each kind of thing, these three included.
    pub unsimulated: BTreeMap<String, usize>,
}

impl Fixtures {
    pub(super) fn load(loader: &mut Loader, spawns: &[Spawn]) -> Self {
        let mut read = |kind| -> (Vec<u16>, Vec<Vec3>) {
            let records = loader.records::<FixtureRecord>(kind, any);
            let records = loader.tolerate(records).into_iter().flatten();
            records.map(|(header, record)| (record.id, header.position.0)).unzip()
        };
        let (consoles, console_places) = read("CONS");
        let (lasers, turrets) = (read("TRIG").0, read("TURR").0);
        let mut unsimulated = count_records(loader);
        let hooks = spawns.iter().flat_map(|spawn| COMBAT_HOOKS.map(|hook| &spawn.scripts[hook]));
        let counts = [
            (
                "scripts for combat, alarm, defeat or no ammunition",
                hooks.filter(|it| !it.is_empty()).count(),
            ),
            (
                "jobs other than idling and patrolling",
                spawns.iter().filter(|it| it.has_other_job).count(),
            ),
        ];
        let counts = counts.into_iter().filter(|&(_, count)| count > 0);
        unsimulated.extend(counts.map(|(what, count)| (what.to_owned(), count)));
        Self { consoles, lasers, turrets, console_places, unsimulated }
    }
}

/// What cannot be read has been reported by the time this runs.
fn count_records(loader: &Loader) -> BTreeMap<String, usize> {
    let payloads = loader.archive.starting_with(COLLECTION).filter_map(|it| it.payload().ok());
    let headers = payloads.flat_map(|payload| {
        let records = collection::records(&payload).unwrap_or_default().into_iter();
        Vec::from_iter(records.filter_map(|record| decode::<RecordHeader>(record, 0).ok()))
    });
    let mut counts = BTreeMap::new();
    for header in headers {
        let what = match &header.kind.0 {
            _ if SIMULATED.iter().any(|kind| header.kind == *kind) => continue,
            b"CMBT" => "combat profiles",
            b"CONS" => "consoles",
            b"MELE" => "melee profiles",
            b"NEUT" => "neutral behaviours",
            b"SNDG" => "sounds",
            b"TRIG" => "lasers",
            b"TURR" => "turrets",
            _ => "records of an unknown kind",
        };
        *counts.entry(what.to_owned()).or_default() += 1;
    }
    counts
}
