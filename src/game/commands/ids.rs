//! Finding things by the numbers that scripts know them by. A number that the level lacks is told
//! with those that it has.

use std::{collections::BTreeSet, ops::RangeInclusive};

use crate::{
    document::edit::Ids,
    format::text::listed,
    game::table::Outcome,
    level::{Level, devices::EVERY, placements::Flag},
};

/// Assumed: a range that runs backwards, as some in the retail scripts do, is its first id alone.
pub fn id_range(first: i32, last: i32) -> RangeInclusive<i32> {
    first..=last.max(first)
}

/// What to say of such a range.
pub fn backwards(first: i32, last: i32) -> Option<String> {
    (last < first).then(|| {
        format!("the range from {first} to {last} runs backwards, so only {first} is taken; the game may take none")
    })
}

/// The entries with a script id from `first` to `last`.
pub fn objects_between(level: &Level, first: i32, last: i32) -> Outcome<Vec<usize>> {
    let objects = level.objects.iter().enumerate().filter(|(_, entry)| entry.is_object());
    let ids = objects.filter_map(|(index, entry)| Some((index, i32::from(entry.script_id?))));
    let wanted = ids.clone().filter(|(_, id)| id_range(first, last).contains(id));
    let found: Vec<usize> = wanted.map(|(index, _)| index).collect();
    let known = || there_are(ids.clone().map(|(_, id)| id));
    match found[..] {
        [] if first >= last => Err(format!("no object has script id {first}; {}", known())),
        [] => Err(format!("no object has a script id from {first} to {last}; {}", known())),
        _ => Ok(found),
    }
}

/// The entries with these ids, in their order in the level. Each id must have one.
pub fn objects_with(level: &Level, ids: &Ids) -> Outcome<Vec<usize>> {
    let objects = level.objects.iter().enumerate().filter(|(_, entry)| entry.is_object());
    let known = objects.filter_map(|(index, entry)| Some((index, entry.script_id?)));
    let (indices, found): (Vec<_>, BTreeSet<_>) = known.filter(|&(_, id)| ids.contains(id)).unzip();
    match ids.iter().find(|id| !found.contains(id)) {
        Some(absent) => objects_between(level, absent.into(), absent.into()),
        None => Ok(indices),
    }
}

pub fn quads(level: &Level, id: i32) -> Outcome<&[u32]> {
    let scripted = &level.environment.scripted;
    let absent = || format!("no quad has script id {id}; {}", there_are(scripted.keys().copied()));
    scripted.get(&id).map(Vec::as_slice).ok_or_else(absent)
}

pub fn flag(level: &Level, id: i32) -> Outcome<&Flag> {
    level.flag(id).ok_or_else(|| lacks("flag", id, level.flags.iter().map(|flag| flag.id)))
}

pub fn doors(level: &Level, id: i32) -> Outcome<Vec<usize>> {
    devices("door", level.doors.iter().map(|door| door.id), id)
}

pub fn consoles(level: &Level, id: i32) -> Outcome<Vec<usize>> {
    devices("console", level.consoles.iter().map(|console| console.id), id)
}

pub fn lasers(level: &Level, id: i32) -> Outcome<Vec<usize>> {
    devices("laser", level.lasers.iter().map(|laser| laser.id), id)
}

pub fn turrets(level: &Level, id: i32) -> Outcome<Vec<usize>> {
    devices("turret", level.turrets.iter().map(|turret| turret.id), id)
}

/// The places among `ids` of this one, or all of them for 65535.
fn devices(what: &str, ids: impl Iterator<Item = u16> + Clone, id: i32) -> Outcome<Vec<usize>> {
    let (ids, means_all) = (ids.map(i32::from), id == i32::from(EVERY));
    let found = ids.clone().enumerate().filter(|&(_, other)| means_all || other == id);
    let found: Vec<usize> = found.map(|(index, _)| index).collect();
    if found.is_empty() && !means_all { Err(lacks(what, id, ids)) } else { Ok(found) }
}

/// The quads of each script id from `first` to `last`, of which there must be some.
pub fn quads_between(level: &Level, first: i32, last: i32) -> Outcome<Vec<&[u32]>> {
    let found = level.environment.scripted.range(id_range(first, last));
    let found = Vec::from_iter(found.map(|(_, quads)| &quads[..]));
    if found.is_empty() { quads(level, first).map(|_| found) } else { Ok(found) }
}

pub fn lacks(what: &str, id: i32, known: impl IntoIterator<Item = i32>) -> String {
    format!("the level has no {what} {id}; {}", there_are(known))
}

/// As in "there are 1 to 6 and 11 to 16".
fn there_are(ids: impl IntoIterator<Item = i32>) -> String {
    const MOST_RUNS: usize = 8;
    let ids = Vec::from_iter(BTreeSet::from_iter(ids));
    let runs = ids.chunk_by(|id, next| id + 1 == *next).map(|run| match run {
        [first, .., last] => format!("{first} to {last}"),
        _ => run[0].to_string(),
    });
    match &Vec::from_iter(runs)[..] {
        [] => "there are none".into(),
        [only] if ids.len() == 1 => format!("there is only {only}"),
        [earlier @ .., last] if (1..MOST_RUNS).contains(&earlier.len()) => {
            format!("there are {} and {last}", earlier.join(", "))
        }
        runs => format!("there are {}", listed(runs)),
    }
}
