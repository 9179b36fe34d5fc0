//! Rooms that AIs cannot get to or leave, each with what is wrong where they should be joined.

use std::{
    cmp::Reverse,
    collections::{BTreeSet, BinaryHeap},
};

use glam::{Vec3, Vec3Swizzles};

use super::{
    Plan,
    borders::{self, Border, ROOM_HEIGHT, nearest_on_edge},
    extent,
    ghosts::{self, Ghost, REACH, ROOMS_APART},
    on_floor, open_world,
};
use crate::{
    check::{Code, Finding, Severity, code::Cause},
    game::describe::{self, number, point},
    level::rooms::RoomLink,
    sim::ai::RouteFailure,
};

const NO_GHOST: Cause = Cause::data(
    "AIs pass between rooms only through ghosts (PF-2), and OniSplit discards one that is not an exactly upright quad at least 1 high.",
    "Stand a four-cornered ghost on the shared edge, and export the rooms without triangulating them.",
);
const ONE_PAIR: Cause = Cause::data(
    "A ghost joins only the two rooms that are on either side of its middle.",
    "Split the ghost, so that each pair of rooms has its own.",
);
const NO_NODE: Cause = Cause::data(
    "Routes use only the rooms that have flag 4 (PF-2).",
    "Set that flag in the room's AKVA record, or build the level again with OniSplit, which does.",
);
const COVERED: Cause = Cause::data(
    "AIs avoid a link that is wholly on impassable or dangerous tiles (PF-2).",
    "Move the ghost to the opening, or clear what stands in it, and build the level again.",
);

/// A place where two groups of rooms should be joined.
struct Seam {
    rooms: [usize; 2],
    /// What is wrong, as words that follow the rooms' names.
    fault: String,
    cause: Cause,
    at: Vec3,
    quad: Option<u32>,
}

/// The rooms that usable links join, the largest group first.
struct Groups {
    members: Vec<Vec<usize>>,
    of_room: Vec<usize>,
}

pub fn check(plan: &Plan, is_unusable: &[bool]) -> Vec<Finding> {
    let refusals = refused_links(plan, is_unusable);
    let groups = Groups::new(plan, &refusals);
    let ghosts = ghosts::unlinked(plan);
    if groups.members.len() <= 1 && ghosts.is_empty() {
        return Vec::new();
    }
    let apart = |[a, b]: [usize; 2]| groups.of_room[a] != groups.of_room[b];
    let borders = borders::find(plan, |a, b| !ghosts.is_empty() || apart([a, b]));

    // In the order of how plainly they show what the modder meant.
    let mut seams = Vec::new();
    let mut findings = Vec::new();
    for ghost in &ghosts {
        match ghost.border(plan, &borders) {
            Some(border) if border.rooms.iter().any(|&room| is_unusable[room]) => {}
            Some(border) => seams.push(ghost_seam(plan, ghost, border)),
            None => findings.push(stray(ghost)),
        }
    }
    let ghost_seams = seams.len();
    seams.extend(refusals.into_iter().filter(|seam| apart(seam.rooms)));
    let between_groups = borders.iter().filter(|border| apart(border.rooms));
    seams.extend(between_groups.filter_map(|border| open_seam(plan, border)));

    let blamed = groups.blame(&seams);
    for (members, seam) in groups.members.iter().zip(&blamed).skip(1) {
        if !members.iter().all(|&room| is_unusable[room]) {
            findings.push(cut_off(plan, members, seam.map(|seam| &seams[seam]), &borders));
        }
    }
    let blamed = BTreeSet::from_iter(blamed.into_iter().flatten());
    let unblamed = (0..ghost_seams).filter(|seam| !blamed.contains(seam));
    findings.extend(unblamed.map(|seam| detour(&seams[seam])));
    findings
}

fn refused_links(plan: &Plan, is_unusable: &[bool]) -> Vec<Seam> {
    let (level, world) = (&plan.ground.level, open_world(plan.ground));
    let links = plan.rooms.links.iter().enumerate().filter(|(_, link)| !is_unusable[link.from]);
    let seams = links.filter_map(|(index, link)| {
        let failure = world.refusal(level, index)?;
        Some(Seam {
            rooms: [link.from, link.to],
            fault: describe::route_failure(level, failure, |_| String::new()),
            cause: if matches!(failure, RouteFailure::NotANode { .. }) { NO_NODE } else { COVERED },
            at: link.middle(),
            quad: Some(link.quad),
        })
    });
    seams.collect()
}

fn ghost_seam(plan: &Plan, ghost: &Ghost, border: &Border) -> Seam {
    let (faults, cause) = ghost.faults(plan, border);
    let fault = format!("{} {faults}", ghost.name());
    Seam { rooms: border.rooms, fault, cause, at: ghost.middle, quad: Some(ghost.quad) }
}

/// A border that a character can walk over, and that has no ghost of its own.
fn open_seam(plan: &Plan, border: &Border) -> Option<Seam> {
    let (at, edge) = (border.opening(plan)?, extent(&border.ends));
    let runs_along = |link: &&RoomLink| {
        let sill = (link.sill[0].xz(), link.sill[1].xz());
        nearest_on_edge(sill, at.xz()).distance(at.xz()) <= REACH + border.gap
            && (link.middle().y - at.y).abs() < ROOM_HEIGHT
    };
    let links = border.rooms.iter().flat_map(|&room| plan.rooms.all[room].links.clone());
    let seam = Seam { rooms: border.rooms, fault: String::new(), cause: NO_GHOST, at, quad: None };
    if let Some(link) = links.map(|link| &plan.rooms.links[link]).find(runs_along) {
        let RoomLink { from, to, quad, .. } = *link;
        let fault = format!(
            "the ghost along the shared edge {edge}, quad {quad}, joins rooms {from} and {to} instead"
        );
        return Some(Seam { fault, cause: ONE_PAIR, quad: Some(quad), ..seam });
    }
    if border.gap >= 2.0 * REACH {
        let fault = format!("they are {} apart along {edge}, with no ghost", number(border.gap));
        return Some(Seam { fault, cause: ROOMS_APART, ..seam });
    }
    let fault = format!("they share the edge {edge}, but it has no ghost: was it triangulated?");
    Some(Seam { fault, ..seam })
}

fn cut_off(plan: &Plan, members: &[usize], seam: Option<&Seam>, borders: &[Border]) -> Finding {
    let is_member = |room: &usize| members.binary_search(room).is_ok();
    let mut ais = plan.ground.level.spawns.iter().filter(|spawn| !spawn.is_player);
    let stranded = ais.find(|spawn| plan.rooms.at(spawn.position).is_some_and(|it| is_member(&it)));
    let who = stranded.map(|spawn| format!(", where {} starts,", spawn.name)).unwrap_or_default();
    let name = |room: usize| match members.len() - 1 {
        0 => format!("room {room}{who}"),
        more => format!("room {room} (with {more} more){who}"),
    };
    let finding = |message| Finding::new(Code::RoomCutOff, message).value(members.len() as f32);
    if let Some(Seam { rooms: [a, b], fault, cause, at, quad }) = seam {
        let (ours, theirs) = if is_member(a) { (a, b) } else { (b, a) };
        let message = format!("{} is cut off from room {theirs}: {fault}", name(*ours));
        return Finding { quad: *quad, ..finding(message).because(*cause).at(*at) };
    }
    let room = &plan.rooms.all[members[0]];
    let centre = on_floor(room, room.bounds.centre().xz());
    let shut = borders.iter().find(|it| is_member(&it.rooms[0]) && !is_member(&it.rooms[1]));
    let why = match shut {
        Some(border) => format!("a wall or a drop parts it from room {}", border.rooms[1]),
        None => "no other room meets it".into(),
    };
    finding(format!("{} is cut off at {}: {why}", name(members[0]), point(centre)))
        .at(centre)
        .severity(if stranded.is_some() { Severity::Warning } else { Severity::Note })
}

fn detour(Seam { rooms: [a, b], fault, cause, at, quad }: &Seam) -> Finding {
    let message = format!("between rooms {a} and {b}, {fault}");
    Finding { quad: *quad, ..Finding::new(Code::GhostUnlinked, message).because(*cause).at(*at) }
}

fn stray(ghost: &Ghost) -> Finding {
    let message = format!("{} joins nothing, as no two rooms meet near it", ghost.name());
    let finding = Finding::new(Code::GhostUnlinked, message);
    finding.at(ghost.middle).quad(ghost.quad).severity(Severity::Note)
}

impl Groups {
    /// A link that is refused either way joins nothing: AIs could go in, but never come back.
    fn new(plan: &Plan, refusals: &[Seam]) -> Self {
        let rooms = plan.rooms;
        let refused = BTreeSet::from_iter(refusals.iter().filter_map(|seam| seam.quad));
        let mut neighbours = vec![Vec::new(); rooms.all.len()];
        for link in rooms.links.iter().filter(|link| !refused.contains(&link.quad)) {
            neighbours[link.from].push(link.to);
            neighbours[link.to].push(link.from);
        }
        let mut members: Vec<Vec<usize>> = Vec::new();
        let mut grouped = vec![false; rooms.all.len()];
        for first in 0..rooms.all.len() {
            let (mut group, mut waiting) = (Vec::new(), vec![first]);
            while let Some(room) = waiting.pop() {
                if !std::mem::replace(&mut grouped[room], true) {
                    group.push(room);
                    waiting.extend(&neighbours[room]);
                }
            }
            group.sort_unstable();
            members.extend(Some(group).filter(|group| !group.is_empty()));
        }
        members.sort_by_key(|group| Reverse(group.len()));
        let mut of_room = vec![0; rooms.all.len()];
        for (group, rooms) in members.iter().enumerate() {
            rooms.iter().for_each(|&room| of_room[room] = group);
        }
        Self { members, of_room }
    }

    /// For each group, the seam that would join it to a larger one or to one already joined, so
    /// that mending just these joins all that can be. Earlier seams are preferred.
    fn blame(&self, seams: &[Seam]) -> Vec<Option<usize>> {
        let mut exits = vec![Vec::new(); self.members.len()];
        for (index, seam) in seams.iter().enumerate() {
            let [a, b] = seam.rooms.map(|room| self.of_room[room]);
            exits[a].push(Reverse((index, b)));
            exits[b].push(Reverse((index, a)));
        }
        let mut blamed = vec![None; self.members.len()];
        let mut joined = vec![false; self.members.len()];
        for root in 0..self.members.len() {
            if std::mem::replace(&mut joined[root], true) {
                continue;
            }
            let mut frontier = BinaryHeap::from_iter(exits[root].iter().copied());
            while let Some(Reverse((seam, group))) = frontier.pop() {
                if !std::mem::replace(&mut joined[group], true) {
                    blamed[group] = Some(seam);
                    frontier.extend(&exits[group]);
                }
            }
        }
        blamed
    }
}
