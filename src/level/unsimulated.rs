//! What a level holds that is not simulated, so that it can be named.

use std::collections::BTreeMap;

use super::{archive::COLLECTION, loader::Loader, placements::Spawn};
use crate::format::{
    collection::{self, RecordHeader},
    decode,
};

/// The kinds of record that take part. Furniture does by the quads that were baked from it.
const SIMULATED: [&str; 11] =
    ["CHAR", "CONS", "DOOR", "FLAG", "FURN", "PART", "PATR", "PWRU", "TRGV", "TRIG", "WEAP"];
/// A character's scripts that only combat would call, by their places in its record.
const COMBAT_HOOKS: [usize; 3] = [2, 3, 6];

/// How many there are of each kind of thing.
pub(super) fn count(loader: &Loader, spawns: &[Spawn]) -> BTreeMap<String, usize> {
    let hooks = spawns.iter().flat_map(|spawn| COMBAT_HOOKS.map(|hook| &spawn.scripts[hook]));
    let others = [
        ("scripts for combat, alarm or no ammunition", hooks.filter(|it| !it.is_empty()).count()),
        (
            "jobs other than idling and patrolling",
            spawns.iter().filter(|it| it.has_other_job).count(),
        ),
    ];
    let mut counts = count_records(loader);
    counts
        .extend(others.into_iter().filter(|it| it.1 > 0).map(|(what, count)| (what.into(), count)));
    counts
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
            b"MELE" => "melee profiles",
            b"NEUT" => "neutral behaviours",
            b"SNDG" => "sounds",
            b"TURR" => "turrets' aim and fire",
            _ => "records of an unknown kind",
        };
        *counts.entry(what.to_owned()).or_default() += 1;
    }
    counts
}
