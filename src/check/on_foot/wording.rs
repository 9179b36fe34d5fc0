//! The finding for one region that is cut off.

use glam::Vec3;

use super::{
    Terrain,
    goals::{Goal, Sign},
    obstacle::Obstacle,
};
use crate::{
    check::{Code, Finding, Severity},
    game::describe::{number, point},
    level::Level,
    sim::character::ROOT_RADIUS,
};

/// The most names of one kind that a message gives. Flags are all named.
const MOST_NAMES: usize = 4;

/// `goals` are those of the region, the lowest first.
pub fn finding(terrain: &Terrain, goals: &[&Goal], obstacle: &Obstacle) -> Finding {
    let Obstacle { at, reason, .. } = obstacle;
    let (place, contents) = (place(terrain, goals, *at), contents(goals));
    let message = format!("{place}{contents} cannot be reached on foot: {}", reason.text);
    let is_meant = reason.is_failed_way()
        || goals.iter().any(|goal| matches!(goal.sign, Sign::Item(_) | Sign::Console(_)))
        || is_linked_to_outside(&terrain.ground.level, goals);
    let mut finding = Finding::new(Code::UnreachableOnFoot, message)
        .because(reason.cause)
        .at(*at)
        .severity(if is_meant { Severity::Warning } else { Severity::Note });
    if let Some(reach) = reason.reach {
        finding = finding.advising("REACH", &number(reach));
    }
    Finding { quad: reason.quad, ..finding }
}

/// Whether a ghost quad says that its rooms can be entered.
fn is_linked_to_outside(level: &Level, goals: &[&Goal]) -> bool {
    let rooms = &level.environment.rooms;
    let own = Vec::from_iter(goals.iter().filter_map(|goal| match goal.sign {
        Sign::Room(room) => Some(room),
        _ => None,
    }));
    let mut links = own.iter().flat_map(|&room| &rooms.links[rooms.all[room].links.clone()]);
    links.any(|link| !own.contains(&link.to))
}

fn place(terrain: &Terrain, goals: &[&Goal], obstacle: Vec3) -> String {
    let is_storey = |goal: &&&Goal| terrain.is_on_a_storey(goal.at);
    let rise = |goal: &Goal| goal.at.y - obstacle.y;
    // A room's own height may be that of its stairs, so the storey is where the most goals are.
    let mut levels = Vec::from_iter(goals.chunk_by(|a, b| b.at.y - a.at.y < 0.5));
    levels.sort_by_key(|level| std::cmp::Reverse(level.len()));
    let mut storeys = levels.iter().map(|level| &level[0]).filter(is_storey);
    let storey = storeys.next().filter(|goal| rise(goal).abs() > ROOT_RADIUS);
    match (storey, goals.first()) {
        (Some(goal), _) => {
            let which = if rise(goal) > 0.0 { "upper" } else { "lower" };
            format!("the {which} storey at y = {}", number(goal.at.y.round()))
        }
        (None, Some(goal)) => format!("the floor at {}", point(goal.at.round())),
        (None, None) => "a floor".into(),
    }
}

fn contents(goals: &[&Goal]) -> String {
    let mut signs = Vec::from_iter(goals.iter().map(|goal| &goal.sign));
    signs.sort();
    let named = signs.into_iter().filter_map(|sign| match sign {
        Sign::Room(room) => Some(("room", room.to_string())),
        Sign::Flag(id) => Some(("flag", id.to_string())),
        Sign::Character(name) => Some(("character", name.clone())),
        Sign::Item(name) => Some(("item", name.clone())),
        Sign::Console(id) => Some(("console", id.to_string())),
        Sign::Stairs => None,
    });
    let named = Vec::from_iter(named);
    let lists = Vec::from_iter(named.chunk_by(|a, b| a.0 == b.0).map(list));
    if lists.is_empty() { String::new() } else { format!(" ({})", lists.join("; ")) }
}

fn list(named: &[(&str, String)]) -> String {
    let kind = named[0].0;
    if named.len() > MOST_NAMES && kind != "flag" {
        return format!("{} {kind}s", named.len());
    }
    let names = Vec::from_iter(named.iter().map(|(_, name)| name.as_str()));
    format!("{kind}{} {}", if names.len() > 1 { "s" } else { "" }, names.join(", "))
}
