//! The state of a game as plain values. These are the fields of `--json` and `--trace`, and what
//! the library gives its callers, so fields are only ever added.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::Serialize;

use super::{Game, describe, news};
use crate::{
    collide::Aabb,
    level::{Level, solid::Piece},
    props::Reading,
    sim::{BODY_LIMIT, Party, character::Footing, item::ItemKind},
};

/// A point or a direction, as x, y and z in world units of 0.1 m. Y is up.
pub type Vector = [f32; 3];

/// Everything that can be read from a simulation at one tick.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct State {
    /// Ticks since the level started, at 60 a second.
    pub tick: u32,
    /// 16 hex digits. Two runs with the same hash have behaved the same.
    pub hash: String,
    /// The names of the fixes that are on.
    pub fixes: Vec<String>,
    /// The use of Oni's budget of bodies.
    pub bodies: Bodies,
    /// The player and the AIs, in the order of their indices.
    pub characters: Vec<Character>,
    /// The objects that have been created, without door leaves.
    pub objects: Vec<Object>,
    /// The objects that real physics moves.
    pub props: Vec<Prop>,
    /// Cloth that has not been frozen.
    pub cloths: Vec<Cloth>,
    /// Loose weapons.
    pub weapons: Vec<Item>,
    /// Loose powerups.
    pub powerups: Vec<Item>,
    /// Living particles.
    pub particles: Vec<Item>,
    /// Every door.
    pub doors: Vec<Door>,
    /// The collisions of the last tick.
    pub collisions: Vec<Collision>,
}

/// How many things have physics.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Bodies {
    /// Bodies now in use.
    pub used: usize,
    /// The most that Oni allows.
    pub limit: usize,
    /// Things now without the body that they want.
    pub refused: usize,
    /// The most that have been in use at once.
    pub peak: usize,
    /// `used`, by kind.
    pub kinds: BTreeMap<String, usize>,
}

/// The player or an AI.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Character {
    /// As in its record.
    pub name: String,
    /// Whether it is the character that the camera follows.
    pub player: bool,
    /// Its body's feet.
    pub position: Vector,
    /// False only once it is jumping or falling.
    pub on_ground: bool,
    /// 0 when dead.
    pub health: i32,
    /// Its health when unhurt.
    pub max_health: i32,
    /// In degrees: 0 faces +Z and 90 faces +X.
    pub facing: f32,
    /// Whether it has a body.
    pub active: bool,
    /// Whether it is lying down.
    pub fallen: bool,
    /// The name of its ONCC.
    pub class: String,
    /// The class of the weapon that it holds.
    pub weapon: Option<String>,
    /// The index of the quad that holds it up.
    pub floor_quad: Option<u32>,
}

/// An OBOA object.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Object {
    /// The id that scripts know it by.
    pub script_id: Option<u16>,
    /// As in its entry.
    pub name: String,
    /// Its origin, which is the centre of its sphere.
    pub position: Vector,
    /// Of its sphere.
    pub radius: f32,
    /// In units per tick.
    pub velocity: Vector,
    /// As a quaternion x, y, z, w.
    pub rotation: [f32; 4],
    /// Whether `obj_hide` has hidden it.
    pub hidden: bool,
    /// The frame of its OBAN, if it has one.
    pub frame: Option<i32>,
}

/// An object that real physics moves. It is among the objects too, as the game would see it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Prop {
    /// The id that scripts know it by.
    pub script_id: Option<u16>,
    /// In kilograms.
    pub mass: f32,
    /// Its centre of mass.
    pub centre: Vector,
    /// Of its centre, in units per tick.
    pub velocity: Vector,
    /// The size of `velocity`.
    pub speed: f32,
    /// About each axis, in degrees per tick.
    pub spin: Vector,
    /// How far its own Y axis is from upright, in degrees.
    pub tilt: f32,
    /// Of its first slider, in units; its first hinge, in degrees; or its tether's length.
    pub travel: Option<f32>,
    /// Whether the player holds it.
    pub held: bool,
}

/// A cloth, by the box round it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Cloth {
    /// The id that its still object will have.
    pub script_id: u16,
    /// The lowest corner of the box.
    pub min: Vector,
    /// The highest corner.
    pub max: Vector,
}

/// A weapon, a powerup or a particle.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Item {
    /// Its class, or a powerup's kind.
    pub class: String,
    /// Its centre.
    pub position: Vector,
    /// In units per tick, but per second for a particle.
    pub velocity: Vector,
    /// Of its sphere.
    pub radius: f32,
}

/// A door, with all its leaves.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Door {
    /// The id that scripts know it by.
    pub id: u16,
    /// `shut`, `opening`, `open` or `closing`.
    pub state: String,
    /// Whether it is locked.
    pub locked: bool,
}

/// Something that moved, and what it met.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Collision {
    /// When.
    pub tick: u32,
    /// The name of what moved.
    pub mover: String,
    /// The name of what it met.
    pub other: String,
    /// The index of that, if it is a quad.
    pub quad: Option<u32>,
    /// Where they touched.
    pub point: Vector,
    /// The direction out of `other`.
    pub normal: Vector,
}

pub fn quad_of(party: Party) -> Option<u32> {
    match party {
        Party::Quad(quad) => Some(quad),
        Party::Body(_) => None,
    }
}

impl Game {
    pub fn hash_text(&self) -> String {
        format!("{:016x}", self.hash())
    }

    pub fn hash(&self) -> u64 {
        let mut digest = self.world.digest();
        self.stage.iter().for_each(|stage| stage.digest(&mut digest));
        digest.finish()
    }

    pub fn readings(&self) -> Vec<Reading> {
        self.stage.as_ref().map_or_else(Vec::new, |stage| stage.readings(&self.world))
    }

    /// Each as the still object that it would be now.
    pub fn cloths(&self) -> Vec<Piece> {
        self.stage.as_ref().map_or_else(Vec::new, |stage| stage.cloths())
    }

    pub fn state(&self) -> State {
        let (world, level): (_, &Level) = (&self.world, &self.level);
        let items = |weapons: bool| {
            let wanted = world
                .loose_items()
                .filter(move |(_, item)| matches!(item.kind, ItemKind::Weapon(_)) == weapons);
            wanted.map(|(_, item)| Item {
                class: match item.kind {
                    ItemKind::Weapon(class) => level.classes.weapons[class].name.clone(),
                    ItemKind::Powerup(kind) => kind.to_string(),
                },
                position: item.body.position.into(),
                velocity: item.body.velocity.into(),
                radius: item.body.radius(),
            })
        };
        let particles = world.particles.iter().map(|particle| {
            let class = &level.classes.particles[particle.class];
            Item {
                class: class.name.clone(),
                position: particle.position.into(),
                velocity: particle.velocity.into(),
                radius: class.radius,
            }
        });
        let doors = level.doors.iter().zip(&world.doors);
        State {
            tick: world.tick,
            hash: self.hash_text(),
            fixes: world.fixes.iter().map(|fix| fix.to_string()).collect(),
            bodies: Bodies {
                used: world.roster.len(),
                limit: BODY_LIMIT,
                refused: world.refused_bodies(),
                peak: world.peak_bodies,
                kinds: describe::bodies_by_kind(world)
                    .map(|(kind, count)| (kind.replace(' ', "_"), count))
                    .into(),
            },
            characters: world
                .cast_of_characters()
                .map(|(index, _)| self.character_state(index))
                .collect(),
            objects: (0..world.objects.len())
                .filter_map(|index| self.object_state(index))
                .collect(),
            props: self.readings().iter().map(|reading| self.prop_state(reading)).collect(),
            cloths: self.cloths().iter().map(cloth_state).collect(),
            weapons: items(true).collect(),
            powerups: items(false).collect(),
            particles: particles.collect(),
            doors: doors
                .map(|(door, state)| Door {
                    id: door.id,
                    state: state.phase.to_string(),
                    locked: state.locked,
                })
                .collect(),
            collisions: self
                .events
                .iter()
                .filter_map(news::Collision::of)
                .map(|collision| self.collision_state(collision))
                .collect(),
        }
    }

    fn character_state(&self, index: usize) -> Character {
        let (character, classes) = (&self.world.characters[index], &self.level.classes);
        Character {
            name: character.name.to_string(),
            player: index == self.world.focus,
            position: character.body.position.into(),
            on_ground: character.on_ground(),
            health: character.health,
            max_health: character.max_health,
            facing: character.facing.rem_euclid(360.0),
            active: character.is_active(),
            fallen: character.is_lying(),
            class: classes.characters[character.class].name.clone(),
            weapon: character.weapon.map(|class| classes.weapons[class].name.clone()),
            floor_quad: match character.footing {
                Footing::Ground(floor) => floor.and_then(quad_of),
                _ => None,
            },
        }
    }

    fn object_state(&self, index: usize) -> Option<Object> {
        let (entry, object) = (&self.level.objects[index], &self.world.objects[index]);
        (object.created && entry.is_object()).then(|| Object {
            script_id: entry.script_id,
            name: entry.name.clone(),
            position: object.body.position.into(),
            radius: object.body.radius(),
            velocity: object.body.velocity.into(),
            rotation: object.rotation().to_array(),
            hidden: object.hidden,
            frame: object.playback.as_ref().map(|playback| playback.frame),
        })
    }

    fn prop_state(&self, reading: &Reading) -> Prop {
        let up = self.world.objects[reading.object].pose().0 * Vec3::Y;
        Prop {
            script_id: self.level.objects[reading.object].script_id,
            mass: reading.mass,
            centre: reading.centre.into(),
            velocity: reading.velocity.into(),
            speed: reading.velocity.length(),
            spin: reading.spin.into(),
            tilt: libm::atan2f(up.with_y(0.0).length(), up.y).to_degrees(),
            travel: reading.travel,
            held: reading.is_held,
        }
    }

    fn collision_state(
        &self,
        news::Collision { mover, other, touch }: news::Collision,
    ) -> Collision {
        let quad = quad_of(other);
        Collision {
            tick: self.world.tick,
            mover: self.mover_name(mover),
            other: quad.map_or_else(|| self.party(other), |quad| format!("quad {quad}")),
            quad,
            point: touch.point.into(),
            normal: touch.normal.into(),
        }
    }
}

fn cloth_state(cloth: &Piece) -> Cloth {
    let Aabb { min, max } =
        Aabb::around(cloth.surface.points.iter().map(|&point| point + cloth.position));
    Cloth { script_id: cloth.id, min: min.into(), max: max.into() }
}
