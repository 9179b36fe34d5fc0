//! The state of a game as plain values. These are the fields of `--json` and `--trace`, and what
//! the library gives its callers, so fields are only ever added.

mod read;

use std::collections::BTreeMap;

use serde::Serialize;

use crate::sim::Party;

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
    /// The tick at which a replay first left its recording, or was cut short.
    pub diverged_at: Option<u32>,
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
    /// Every console.
    pub consoles: Vec<Console>,
    /// Every laser.
    pub lasers: Vec<Laser>,
    /// Every turret.
    pub turrets: Vec<Turret>,
    /// The indices of the quads that are broken.
    pub broken_quads: Vec<u32>,
    /// `win` or `lose`, once a script has said so.
    pub outcome: Option<String>,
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
    /// The TRAM that it plays, without the tag; `None` for the stand-in.
    pub animation: Option<String>,
    /// The frame of that.
    pub frame: Option<u16>,
    /// The height in the world at which its body starts. It is never under the feet.
    pub bottom: f32,
    /// The height at which its sphere tree ends.
    pub top: f32,
    /// The name of the film that it takes its keys from.
    pub film: Option<String>,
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
    /// From the floor to the lowest point of its mesh once it is at rest; negative if it is sunk,
    /// and `None` without a floor.
    pub hover: Option<f32>,
    /// From its mesh to a wall at +X, -X, +Z and -Z that it is pushed against; negative if inside.
    pub wall_gaps: [f32; 4],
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

/// A console that a character can use.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Console {
    /// The id that scripts know it by.
    pub id: u16,
    /// Whether it can be used.
    pub active: bool,
    /// Whether it has run its events.
    pub used: bool,
}

/// A laser, with all its emitters.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Laser {
    /// The id that scripts know it by.
    pub id: u16,
    /// Whether it is switched on.
    pub active: bool,
    /// Whether it has run its events, and no beam has missed the player since.
    pub set_off: bool,
    /// Whether `trig_hide` has hidden it.
    pub hidden: bool,
}

/// A turret. It neither aims nor fires.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Turret {
    /// The id that scripts know it by.
    pub id: u16,
    /// Whether it is switched on.
    pub active: bool,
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
