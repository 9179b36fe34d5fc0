//! Names and one-line descriptions of the things in a game.

use glam::Vec3;

use super::Game;
use crate::{
    collide::QuadFlags,
    format::text::flag_names,
    level::{Level, objects::ObjectEntry},
    sim::{
        BODY_LIMIT, BodyId, Party, Slot, World,
        ai::{Job, RouteFailure},
        character::Posture,
        item::ItemKind,
    },
};

/// To three decimals, without trailing zeros.
pub fn number(value: f32) -> String {
    format!("{}", (f64::from(value) * 1000.0).round() / 1000.0 + 0.0)
}

pub fn point(at: Vec3) -> String {
    format!("({}, {}, {})", number(at.x), number(at.y), number(at.z))
}

/// A quad with its texture and flags.
pub fn quad(level: &Level, index: u32) -> String {
    let mut traits = flag_names(level.quads()[index].flags);
    traits.insert(0, level.environment.texture_name(index));
    traits.retain(|word| !word.is_empty());
    let scripted = level
        .environment
        .script_id(index)
        .map(|id| format!(", script id {id}"))
        .unwrap_or_default();
    format!("quad {index} ({}{scripted})", traits.join(", "))
}

pub fn object_traits(entry: &ObjectEntry) -> String {
    let mut traits = vec![format!("type {} {}", entry.physics_type as u32, entry.physics_type)];
    traits.extend(
        flag_names(entry.flags).into_iter().filter(|&name| name != "InUse").map(String::from),
    );
    traits.extend(entry.animation.iter().map(|animation| format!("OBAN {}", animation.name)));
    traits.join(", ")
}

/// WO-2: the bodies in use, by kind.
pub fn bodies_by_kind(world: &World) -> [(&'static str, usize); 5] {
    let mut counts =
        [("characters", 0), ("objects", 0), ("door leaves", 0), ("weapons", 0), ("powerups", 0)];
    for &id in &world.roster {
        let kind = match id {
            BodyId::Character(_) => 0,
            BodyId::Object(index) => {
                1 + usize::from(world.doors.iter().any(|door| door.leaves.contains(&Some(index))))
            }
            BodyId::Item(index) => {
                3 + usize::from(matches!(world.items[index].kind, ItemKind::Powerup(_)))
            }
        };
        counts[kind].1 += 1;
    }
    counts
}

pub fn budget(world: &World) -> String {
    let kinds = bodies_by_kind(world).map(|(kind, count)| format!("{kind} {count}")).join(", ");
    format!(
        "bodies {}/{BODY_LIMIT}: {kinds}; peak {}, refused {}",
        world.roster.len(),
        world.peak_bodies,
        world.refused_bodies()
    )
}

pub fn refused(world: &World) -> Vec<BodyId> {
    let characters = (0..world.characters.len()).map(BodyId::Character);
    let all = characters
        .chain((0..world.objects.len()).map(BodyId::Object))
        .chain((0..world.items.len()).map(BodyId::Item));
    all.filter(|&id| world.body(id).slot == Slot::Refused).collect()
}

/// Which tile, link or door refused a route.
pub fn route_failure(
    level: &Level,
    failure: RouteFailure,
    party: impl Fn(Party) -> String,
) -> String {
    let rooms = &level.environment.rooms;
    let link = |index: usize| {
        let link = rooms.links[index];
        format!(
            "the link from room {} to room {} (quad {} at {})",
            link.from,
            link.to,
            link.quad,
            point(link.middle())
        )
    };
    match failure {
        RouteFailure::StartInNoRoom(at) => {
            format!("it stands at {}, which is in no room (PF-1)", point(at))
        }
        RouteFailure::GoalInNoRoom(at) => format!("the goal {} is in no room (PF-1)", point(at)),
        RouteFailure::NotConnected { from, to } => {
            format!("no chain of links joins room {from} to room {to} (PF-2)")
        }
        RouteFailure::LinkCovered { link: index, tile } => {
            format!("{} is wholly covered by {tile} tiles (PF-2)", link(index))
        }
        RouteFailure::LinkBarred { link: index, door } => format!(
            "door {} is locked or jammed in {} (PF-2, DO-3)",
            level.doors[door].id,
            link(index)
        ),
        RouteFailure::TooManyLinks => "the route needs more than 199 links (PF-2)".into(),
        RouteFailure::TileRefused { room, cell, tile, by_obstacle } => format!(
            "tile {}, {} of room {room}, at {}, is {tile}{} (PF-4)",
            cell.x,
            cell.y,
            point(rooms.all[room].centre_of(cell)),
            if by_obstacle { " because a character, object or door marks it" } else { "" },
        ),
        RouteFailure::TooManyTiles { room } => {
            format!("the search of room {room} used up its 10,240 tiles (PF-4)")
        }
        RouteFailure::Stuck { at, against } => {
            let against =
                against.map(|other| format!(" against {}", party(other))).unwrap_or_default();
            format!("it is stuck at {}{against}, after four new routes (PF-6)", point(at))
        }
    }
}

impl Game {
    pub fn name(&self, body: BodyId) -> String {
        match body {
            BodyId::Character(index) if index == self.world.focus => "the player".into(),
            BodyId::Character(index) => self.world.characters[index].name.to_string(),
            BodyId::Object(index) => self.level.objects[index].label(),
            BodyId::Item(index) => match self.world.items[index].kind {
                ItemKind::Weapon(class) => {
                    format!("weapon {}", self.level.classes.weapons[class].name)
                }
                ItemKind::Powerup(kind) => format!("powerup {kind}"),
            },
        }
    }

    pub fn party(&self, party: Party) -> String {
        match party {
            Party::Quad(index) => quad(&self.level, index),
            Party::Body(body) => self.name(body),
        }
    }

    /// A thing's name, its flags, and what it blocks.
    pub fn explain(&self, party: Party) -> String {
        let blocks = match party {
            Party::Quad(index) => self.quad_blocks(index),
            Party::Body(BodyId::Object(index)) => {
                let (entry, object) = (&self.level.objects[index], &self.world.objects[index]);
                let shape =
                    if object.has_box { "its box, within its sphere" } else { "its sphere" };
                let blocks = if object.body.is_solid() {
                    format!("blocks bodies and shots with {shape}")
                } else {
                    "blocks nothing".into()
                };
                let moves = if object.body.moves_by_velocity { "can" } else { "cannot" };
                format!(
                    "{}, radius {}; {blocks}; {moves} be pushed",
                    object_traits(entry),
                    number(object.body.radius())
                )
            }
            Party::Body(body) => format!("radius {}", number(self.world.body(body).radius())),
        };
        format!("{}: {blocks}", self.party(party))
    }

    fn quad_blocks(&self, index: u32) -> String {
        let quad = &self.level.quads()[index];
        if !self.level.environment.in_octree[index as usize] {
            return "blocks nothing, as it is not in the octree".into();
        }
        let masks = [
            ("characters", QuadFlags::CHARACTER_MASK),
            ("objects and shots", QuadFlags::OBJECT_MASK),
        ];
        let blocked: Vec<&str> = masks
            .into_iter()
            .filter(|&(_, mask)| self.world.is_solid(index, quad, mask))
            .map(|(who, _)| who)
            .collect();
        let side = if quad.flags.collides_on_both_sides() { "both sides" } else { "the front" };
        if blocked.is_empty() {
            "blocks nothing".into()
        } else {
            format!("blocks {} from {side}", blocked.join(", "))
        }
    }

    pub fn character_summary(&self, index: usize) -> String {
        let character = &self.world.characters[index];
        let posture = match character.posture {
            _ if !character.is_alive() => "dead",
            _ if !character.on_ground() => "in the air",
            Posture::Standing => "standing",
            Posture::Crouched => "crouched",
            Posture::Lying { .. } => "lying",
        };
        format!(
            "{index}: {} ({}, {}), {}, {posture}, health {}/{}, at {}",
            character.name,
            self.level.classes.characters[character.class].name,
            character.team,
            if character.is_active() { "active" } else { "inactive" },
            character.health,
            character.max_health,
            point(character.position),
        )
    }

    pub fn job_summary(&self, index: usize) -> String {
        let brain = &self.world.characters[index].brain;
        match (brain.last_failure, brain.job) {
            (Some(failure), _) => format!(
                "found no way: {}",
                route_failure(&self.level, failure, |party| self.party(party))
            ),
            (_, Job::Idle) => "idle".into(),
            (_, Job::GoTo { goal, .. }) => {
                format!("going to {}, with {} links to cross", point(goal), brain.links.len())
            }
            (_, Job::Follow { leader, .. }) => {
                format!("following {}", self.name(BodyId::Character(leader)))
            }
            (_, Job::Patrol { path, step }) => {
                format!("at step {} of patrol {}", step.unwrap_or(0), self.level.patrols[path].name)
            }
        }
    }

    pub fn room_summary(&self) -> String {
        let (rooms, at) = (&self.level.environment.rooms, self.world.player().position);
        rooms.at(at).map_or_else(
            || "in no room".into(),
            |index| {
                let cell = rooms.all[index].cell_at(at);
                format!(
                    "room {index}, tile {}, {} ({})",
                    cell.x,
                    cell.y,
                    rooms.all[index].tile(cell)
                )
            },
        )
    }

    pub fn door_summary(&self, index: usize) -> String {
        let state = &self.world.doors[index];
        let traits = [(state.locked, ", locked"), (state.jammed, ", jammed")];
        let traits: String =
            traits.into_iter().filter(|&(has, _)| has).map(|(_, word)| word).collect();
        format!("door {}: {}{traits}", self.level.doors[index].id, state.phase)
    }
}
