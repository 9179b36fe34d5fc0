//! Names and one-line descriptions of the things in a game.

use glam::Vec3;

use super::tile::TileCause;
use crate::{
    bsl::Diagnostic,
    collide::QuadFlags,
    format::text::{flag_names, one_line},
    game::events::Mover,
    level::{Level, objects::ObjectEntry},
    sim::{
        BODY_LIMIT, BodyId, Limit, Party, QUAD_LIMIT, Slot, World,
        ai::{Job, RouteFailure},
        character::{ACTIVE_LIMIT, CHARACTER_LIMIT, Posture},
        item::{ItemKind, WEAPON_LIMIT},
        particle::PARTICLE_LIMIT,
    },
};

/// To three decimals, without trailing zeros.
pub fn number(value: f32) -> String {
    format!("{}", (f64::from(value) * 1000.0).round() / 1000.0 + 0.0)
}

pub fn tenths(length: f32) -> String {
    number((length * 10.0).round() / 10.0)
}

pub fn point(at: Vec3) -> String {
    format!("({}, {}, {})", number(at.x), number(at.y), number(at.z))
}

/// What a script is waiting for, after its file and line if it has them.
pub fn wait(wait: &Diagnostic) -> String {
    match wait.source.name.is_empty() {
        true => format!("the line {}", wait.message),
        false => format!("{} {}", wait.source.place(wait.span.start), wait.message),
    }
}

/// As in `wall_3 in env.dae`.
pub fn source(level: &Level, quad: u32) -> Option<String> {
    level.source_of(quad).map(|it| one_line(&format!("{} in {}", it.object, it.file)))
}

/// A quad's number, with its names in the sources if the level has them.
pub fn quad_name(level: &Level, index: u32) -> String {
    let source = source(level, index).map(|source| format!(" ({source})"));
    format!("quad {index}{}", source.unwrap_or_default())
}

/// Likewise, with its texture and flags.
pub fn quad(level: &Level, index: u32) -> String {
    let mut traits = flag_names(level.quads()[index].flags);
    traits.insert(0, level.environment.texture_name(index));
    traits.retain(|word| !word.is_empty());
    let scripted = level
        .environment
        .script_id(index)
        .map(|id| format!(", script id {id}"))
        .unwrap_or_default();
    let source = source(level, index).map(|source| source + "; ").unwrap_or_default();
    format!("quad {index} ({source}{}{scripted})", traits.join(", "))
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
    let is_door_leaf = |index| world.doors.iter().any(|door| door.leaves.contains(&Some(index)));
    let kind_of = |id| match id {
        BodyId::Character(_) => "characters",
        BodyId::Object(index) if is_door_leaf(index) => "door leaves",
        BodyId::Object(_) => "objects",
        BodyId::Item(index) => match world.items[index].kind {
            ItemKind::Weapon(_) => "weapons",
            ItemKind::Powerup(_) => "powerups",
        },
    };
    let count = |kind| world.bodies_in_use.iter().filter(|&&id| kind_of(id) == kind).count();
    ["characters", "objects", "door leaves", "weapons", "powerups"].map(|kind| (kind, count(kind)))
}

pub fn budget(world: &World) -> String {
    let kinds = bodies_by_kind(world).map(|(kind, count)| format!("{kind} {count}")).join(", ");
    format!(
        "bodies {}/{BODY_LIMIT}: {kinds}; peak {}, refused {}",
        world.bodies_in_use.len(),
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
            "the link from room {} to room {} ({} at {})",
            link.from,
            link.to,
            quad_name(level, link.quad),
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
            let cause = TileCause::of_link(level, index).clause(level);
            format!("{} is wholly covered by {tile} tiles{cause} (PF-2)", link(index))
        }
        RouteFailure::LinkBarred { link: index, door } => format!(
            "door {} is locked or jammed in {} (PF-2, DO-3)",
            level.doors[door].id,
            link(index)
        ),
        RouteFailure::NotANode { room } if rooms.all[room].is_left_out() => {
            format!("room {room} could not be read, and is left out")
        }
        RouteFailure::NotANode { room } => {
            format!("room {room} lacks flag 4, so no route may use it (PF-2)")
        }
        RouteFailure::TooManyLinks => "the route needs more than 199 links (PF-2)".into(),
        RouteFailure::TileRefused { room, cell, tile, by_obstacle } => format!(
            "tile {}, {} of room {room}, at {}, is {tile}{} (PF-4)",
            cell.x,
            cell.y,
            point(rooms.all[room].centre_of(cell)),
            match by_obstacle {
                true => " because a character, object or door marks it".into(),
                false => TileCause::of(level, room, cell).clause(level),
            },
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

/// Names and descriptions that need both the level and the state of its world.
#[derive(Clone, Copy)]
pub struct Describer<'a> {
    pub(super) level: &'a Level,
    pub(super) world: &'a World,
}

impl<'a> Describer<'a> {
    pub fn new(level: &'a Level, world: &'a World) -> Self {
        Self { level, world }
    }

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
            Party::Quad(index) => quad(self.level, index),
            Party::Body(body) => self.name(body),
        }
    }

    pub fn mover(&self, mover: Mover) -> String {
        match mover {
            Mover::Body(body) => self.name(body),
            Mover::Particle { class } => {
                format!("particle {}", self.level.classes.particles[class].name)
            }
        }
    }

    pub(super) fn route_failure(&self, failure: RouteFailure) -> String {
        route_failure(self.level, failure, |party| self.party(party))
    }

    pub(super) fn refusal(&self, limit: Limit, who: Option<BodyId>) -> String {
        let name = who.map(|body| match body {
            BodyId::Item(_) => {
                format!("{} at {}", self.name(body), point(self.world.body(body).position))
            }
            _ => self.name(body),
        });
        let name = name.unwrap_or_default();
        match limit {
            Limit::Bodies => format!("{name} is refused a body: all {BODY_LIMIT} are in use (WO-2), so it has no physics; `ph_status` shows what holds them"),
            Limit::ActiveCharacters => format!("{name} is refused a body: {ACTIVE_LIMIT} characters are active already (WO-3)"),
            Limit::Characters => format!("a character is refused: there are {CHARACTER_LIMIT} already (WO-3)"),
            Limit::Weapons => format!("a weapon is refused: there are {WEAPON_LIMIT} already (WO-3)"),
            Limit::Particles => format!("a particle is refused: onisim simulates at most {PARTICLE_LIMIT}"),
            Limit::QuadsInQuery => format!("{name} touches more than {QUAD_LIMIT} quads at once, and the farther ones do not collide (QU-4)"),
            Limit::VolumesEntered => format!("{name} is in four trigger volumes already, so a fifth is not noticed (TV-2)"),
            Limit::QueuedCalls => "the level called for more than 128 scripts at once, and the rest are dropped (TV-2)".into(),
        }
    }

    /// A thing's name, its flags, and what it blocks.
    pub fn explain(&self, party: Party) -> String {
        let blocks = match party {
            Party::Quad(index) => self.quad_blocks(index),
            Party::Body(BodyId::Object(index)) => self.object_blocks(index),
            Party::Body(body) => format!("radius {}", number(self.world.body(body).radius())),
        };
        format!("{}: {blocks}", self.party(party))
    }

    fn object_blocks(&self, index: usize) -> String {
        let object = &self.world.objects[index];
        let traits = object_traits(&self.level.objects[index]);
        let radius = number(object.body.radius());
        let blocks = if !object.body.is_solid() {
            "nothing"
        } else if object.has_box {
            "bodies and shots with its box, within its sphere"
        } else {
            "bodies and shots with its sphere"
        };
        let can = if object.body.moves_by_velocity { "can" } else { "cannot" };
        format!("{traits}, radius {radius}; blocks {blocks}; {can} be pushed")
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
        match () {
            _ if self.world.is_broken(index) => "blocks nothing, as it is broken".into(),
            _ if blocked.is_empty() => "blocks nothing".into(),
            _ if self.world.is_breakable(self.level, index) => {
                format!("blocks {} from {side}, until a particle breaks it", blocked.join(", "))
            }
            _ => format!("blocks {} from {side}", blocked.join(", ")),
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

    /// `None` for a stand-in.
    pub fn playing(&self, index: usize) -> Option<String> {
        let animator = self.world.characters[index].animator()?;
        Some(format!("playing {} frame {}", one_line(animator.clip.name()), animator.frame))
    }

    pub fn job_summary(&self, index: usize) -> String {
        let brain = &self.world.characters[index].brain;
        match (brain.last_failure, brain.job) {
            (Some(failure), _) => format!("found no way: {}", self.route_failure(failure)),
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
        let rooms = &self.level.environment.rooms;
        let player = self.world.player();
        let at = player.position.with_y(player.place_in_room(&self.world.tuning).y);
        let Some(index) = rooms.at(at) else { return "in no room".into() };
        let room = &rooms.all[index];
        let cell = room.cell_at(at);
        format!("room {index}, tile {}, {} ({})", cell.x, cell.y, room.tile(cell))
    }

    pub fn door_summary(&self, index: usize) -> String {
        let state = &self.world.doors[index];
        let locked = if state.locked { ", locked" } else { "" };
        let jammed = if state.jammed { ", jammed" } else { "" };
        format!("door {}: {}{locked}{jammed}", self.level.doors[index].id, state.phase)
    }
}
