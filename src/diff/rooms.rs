//! The rooms that differ in their place, their grid or their links.

use serde::Serialize;

use super::{
    Counts,
    matching::{Place, Unpaired, place},
};
use crate::{
    collide::Aabb,
    game::describe::point,
    level::{Level, rooms::Rooms},
};

#[derive(Serialize)]
pub struct RoomChanges {
    #[serde(flatten)]
    pub(super) counts: Counts,

    /// Those of the old build and of the new one.
    #[serde(skip)]
    pub indices: [Vec<usize>; 2],
}

pub fn compare(old: &Level, new: &Level) -> RoomChanges {
    let builds = [old, new].map(|level| &level.environment.rooms);
    let mut rest = Unpaired(builds.map(|rooms| (0..rooms.all.len()).collect()));
    rest.pair_by(|build, index| {
        let (rooms, room) = (builds[build], &builds[build].all[index]);
        let tiles = Vec::from_iter(room.tiles().iter().map(|&tile| tile as u8));
        (extent(rooms, index), room.is_node, exits(rooms, index), tiles)
    });
    let indices = rest.0.clone();
    let changed = rest.pair_by(|build, index| extent(builds[build], index));
    let [removed, added] = &rest.0;

    let tell = |build: usize, index: usize, what: &str| {
        let Aabb { min, max } = builds[build].all[index].bounds;
        format!("room {index}, from {} to {}: {what}", point(min), point(max))
    };
    let change = |&[was, is]: &[usize; 2]| match exits(builds[0], was) == exits(builds[1], is) {
        true => tell(1, is, "its grid has changed"),
        false => tell(1, is, "its links have changed"),
    };
    let told = removed
        .iter()
        .map(|&it| tell(0, it, "removed"))
        .chain(added.iter().map(|&it| tell(1, it, "added")));
    let told = told.chain(changed.iter().map(change)).collect();
    let (added, removed, changed) = (added.len(), removed.len(), changed.len());
    RoomChanges { counts: Counts { added, removed, changed, told }, indices }
}

fn extent(rooms: &Rooms, index: usize) -> [Place; 2] {
    let Aabb { min, max } = rooms.all[index].bounds;
    [min, max].map(place)
}

/// Where each link is, and where it leads.
fn exits(rooms: &Rooms, index: usize) -> Vec<(Place, [Place; 2])> {
    let links = rooms.links[rooms.all[index].links.clone()].iter();
    let mut exits =
        Vec::from_iter(links.map(|link| (place(link.middle()), extent(rooms, link.to))));
    exits.sort_unstable();
    exits
}
