//! The quads that differ in where they are or in what they stop. Their looks are no part of it.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::{
    Counts,
    matching::{Unpaired, outline},
};
use crate::{
    collide::{Aabb, QuadFlags},
    format::text::{counted, flag_names},
    game::describe::{self, point},
    level::Level,
};

#[derive(Serialize)]
pub struct QuadChanges {
    /// One that has changed is in the same place, with other flags or another script id. One that
    /// has moved is removed and added.
    #[serde(flatten)]
    pub(super) counts: Counts,

    /// Round each.
    #[serde(skip)]
    pub places: Vec<Aabb>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Nature {
    flags: u32,
    script_id: Option<i32>,
    is_in_octree: bool,
    is_door: bool,
    is_glass: bool,
}

impl Nature {
    fn of_each(level: &Level) -> Vec<Self> {
        let environment = &level.environment;
        let scripted = environment.scripted.iter();
        let ids = BTreeMap::from_iter(
            scripted.flat_map(|(&id, quads)| quads.iter().map(move |&it| (it, id))),
        );
        let doors = BTreeSet::from_iter(environment.door_quads.values().flatten());
        let each = (0..).zip(level.quads().all()).map(|(index, quad)| Self {
            flags: quad.flags.bits(),
            script_id: ids.get(&index).copied(),
            // `-debug` lists the ghosts too, which stop nothing.
            is_in_octree: environment.in_octree[index as usize]
                || quad.flags.intersects(QuadFlags::PORTALS),
            is_door: doors.contains(&index),
            is_glass: level.is_glass(index),
        });
        each.collect()
    }

    fn traits(self) -> Vec<String> {
        let others = [
            (!self.is_in_octree, "not in the octree"),
            (self.is_door, "a door's"),
            (self.is_glass, "glass"),
        ];
        let others = others.into_iter().filter(|(holds, _)| *holds).map(|(_, word)| word);
        let words = flag_names(QuadFlags::from_bits_retain(self.flags)).into_iter().chain(others);
        words.map(String::from).chain(self.script_id.map(|id| format!("script id {id}"))).collect()
    }

    /// As in `-Danger +Invisible`.
    fn change_to(self, new: Self) -> String {
        let (old, new) = (self.traits(), new.traits());
        let lost = old.iter().filter(|it| !new.contains(it)).map(|it| format!("-{it}"));
        let gained = new.iter().filter(|it| !old.contains(it)).map(|it| format!("+{it}"));
        Vec::from_iter(lost.chain(gained)).join(" ")
    }
}

pub fn compare(old: &Level, new: &Level) -> QuadChanges {
    let levels = [old, new];
    let (natures, quad) =
        (levels.map(Nature::of_each), |build: usize, it: u32| &levels[build].quads()[it]);
    let mut rest = Unpaired(levels.map(|level| (0..level.quads().all().len() as u32).collect()));
    rest.pair_by(|build, it| (outline(&quad(build, it).corners), natures[build][it as usize]));
    let changed = rest.pair_by(|build, it| outline(&quad(build, it).corners));
    let [removed, added] = &rest.0;

    let change = |&[was, is]: &[u32; 2]| {
        (
            format!("changed ({})", natures[0][was as usize].change_to(natures[1][is as usize])),
            1,
            is,
        )
    };
    let gone = removed.iter().map(|&it| ("removed".to_owned(), 0, it));
    let all = gone
        .chain(added.iter().map(|&it| ("added".to_owned(), 1, it)))
        .chain(changed.iter().map(change));
    let (mut groups, mut places) = (BTreeMap::new(), Vec::new());
    for (what, build, index) in all {
        let (bounds, level) = (quad(build, index).bounds, levels[build]);
        let texture = || format!("texture {}", level.environment.texture_name(index));
        let whose = describe::source(level, index).unwrap_or_else(texture);
        let (count, round) = groups.entry((whose, what)).or_insert((0, bounds));
        (*count, *round) = (*count + 1, round.union(bounds));
        places.push(bounds);
    }
    let told = groups.into_iter().map(|((whose, what), (count, round))| {
        format!(
            "{whose}: {} {what}, from {} to {}",
            counted(count, "quad"),
            point(round.min),
            point(round.max)
        )
    });
    let (added, removed, changed) = (added.len(), removed.len(), changed.len());
    QuadChanges { counts: Counts { added, removed, changed, told: told.collect() }, places }
}
