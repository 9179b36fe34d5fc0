//! The proving ground: a bare, walled yard with a step and a slope, for trying objects.
//!
//! It borrows the lab's textures and classes, but not its files, so that none of the lab's meshes or
//! textures can take the place of a user's that has the same name.

use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3, vec3};

use super::load::containers::lab_archive;
use crate::{
    collide::{Aabb, Quad, QuadFlags},
    format::FileError,
    level::{
        Level,
        classes::USUAL_CLASS,
        environment::{Environment, Surface},
        objects::ObjectEntry,
        placements::{Flag, Spawn, Team},
    },
};

/// The player starts at the origin, near one corner.
pub const YARD: Aabb = Aabb { min: vec3(-900.0, 0.0, -160.0), max: vec3(200.0, 130.0, 1300.0) };
/// The middle of the level floor.
pub const OPEN_FLOOR: Vec3 = vec3(-150.0, 0.0, 570.0);
/// The middles of the two edges from which the step and the slope rise, toward −X.
pub const FOOT_OF_STEP: Vec3 = vec3(-500.0, 0.0, 70.0);
pub const FOOT_OF_SLOPE: Vec3 = vec3(-500.0, 0.0, 1070.0);
/// Of both, in units.
const HALF_WIDTH: f32 = 230.0;
pub const STEP_HEIGHT: f32 = 2.0;
pub const SLOPE_DEGREES: f32 = 15.0;
/// An AI that waits for `ai2_spawn`.
pub const PUSHER: &str = "pusher";
/// The lab's objects end just before it, so an export can be tried among them.
pub const FIRST_ID: u16 = 147;

/// The side of a texture, in units.
const TILE: f32 = 20.0;
const TEXTURES: [&str; 3] = ["floor", "wall", "ramp"];

#[derive(Clone, Copy)]
enum Paint {
    Floor,
    Wall,
    Ramp,
}

static LAB: LazyLock<Result<Level, FileError>> =
    LazyLock::new(|| Level::from_archive(Arc::new(lab_archive()?)));
static BARE: LazyLock<Result<Level, FileError>> =
    LazyLock::new(|| LAB.as_ref().map(build).map_err(Clone::clone));

pub fn level() -> Result<Level, FileError> {
    BARE.clone()
}

/// The proving ground has no ONLV, so its objects are exported in the lab's.
pub fn lab() -> Result<&'static Level, FileError> {
    LAB.as_ref().map_err(Clone::clone)
}

/// The height of the slope at a point that is over it.
pub fn slope_height(x: f32) -> f32 {
    (FOOT_OF_SLOPE.x - x) * libm::tanf(SLOPE_DEGREES.to_radians())
}

/// Rows in front of the player, with room to walk between the objects. Each is given as its largest
/// coordinate, and is far enough from the plane z = 0 to have its usual radius (OB-4).
pub fn places_for(reaches: &[f32]) -> Vec<Vec3> {
    const AISLE: f32 = 12.0;
    const NEAREST: f32 = 30.0;
    let side = |reach: &f32| 2.0 * reach + AISLE;
    let area: f32 = reaches.iter().map(|reach| side(reach).powi(2)).sum();
    let widest = area.sqrt().min(2.0 * YARD.max.x);
    let (mut places, mut front, mut rest) = (Vec::new(), 0.0, reaches);
    while !rest.is_empty() {
        let mut width = 0.0;
        let fits = |reach: &&f32| {
            width += side(reach);
            width <= widest
        };
        let row;
        (row, rest) = rest.split_at(rest.iter().take_while(fits).count().max(1));
        let deepest = row.iter().copied().fold(0.0, f32::max);
        let z = (front + deepest).max(NEAREST).max(2.0 * deepest + 1.0).ceil();
        let mut left = row.iter().map(side).sum::<f32>() / 2.0;
        for reach in row {
            places.push(vec3((left - side(reach) / 2.0).round() + 0.0, 0.0, z));
            left -= side(reach);
        }
        front = z + deepest + AISLE;
    }
    places
}

/// An entry as it is tried there: in its own place, so that it has its own radius, but with nothing
/// that needs its level.
pub fn visitor(entry: &ObjectEntry, id: u16) -> ObjectEntry {
    ObjectEntry {
        script_id: Some(id),
        physics_type: entry.body_type(),
        animation: None,
        particles: Vec::new(),
        ..entry.clone()
    }
}

fn build(lab: &Level) -> Level {
    let class = lab.classes.character(USUAL_CLASS).unwrap_or(0);
    let player = Spawn { name: "char_0".into(), is_player: true, class, ..Spawn::default() };
    let pusher = Spawn { name: PUSHER.into(), team: Team::Neutral, class, ..Spawn::default() };
    let back = Vec3::X * 60.0;
    let sights = [
        ("start", Vec3::ZERO, 0.0),
        ("step", FOOT_OF_STEP + back, 270.0),
        ("slope", FOOT_OF_SLOPE + back, 270.0),
    ];
    let flag = |(id, (note, position, facing)): (i32, (&str, Vec3, f32))| Flag {
        id,
        note: note.into(),
        position,
        facing,
    };
    Level {
        name: "proving ground".into(),
        is_proving_ground: true,
        environment: Arc::new(environment(&lab.environment)),
        flags: (0..).zip(sights).map(flag).collect(),
        spawns: vec![player, pusher],
        classes: lab.classes.clone(),
        ..Level::default()
    }
}

fn environment(lab: &Environment) -> Environment {
    let (quads, surfaces) = parts().into_iter().map(|(quad, paint)| painted(quad, paint)).unzip();
    let named = |name: &&str| lab.textures.iter().find(|texture| texture.name == *name).cloned();
    let textures = TEXTURES.iter().filter_map(named).collect();
    Environment { surfaces, textures, ..Environment::from_quads(quads) }
}

fn parts() -> Vec<(Quad, Paint)> {
    // It faces `u × v`.
    let sheet = |corner: Vec3, u: Vec3, v: Vec3| {
        Quad::wall_or_floor([corner, corner + u, corner + u + v, corner + v])
    };
    let [along_x, up, along_z] = Vec3::AXES.map(|axis| axis * YARD.size());
    let far_corner = YARD.max.with_y(0.0);
    let mut parts = vec![
        (sheet(YARD.min, along_z, along_x), Paint::Floor),
        (sheet(YARD.min, up, along_z), Paint::Wall),
        (sheet(YARD.min, along_x, up), Paint::Wall),
        (sheet(far_corner, up, -along_z), Paint::Wall),
        (sheet(far_corner, -along_x, up), Paint::Wall),
    ];

    let (across, inward) = (Vec3::Z * 2.0 * HALF_WIDTH, Vec3::X * (YARD.min.x - FOOT_OF_STEP.x));
    let (corner, rise) = (FOOT_OF_STEP + across / 2.0, Vec3::Y * STEP_HEIGHT);
    parts.push((sheet(corner + rise, -across, inward), Paint::Ramp));
    // QU-5: OniSplit lets characters through a riser as low as this.
    let risers = [sheet(corner, -across, rise), sheet(corner, rise, inward)];
    let low = |quad: Quad| Quad { flags: quad.flags | QuadFlags::NoCharacterCollision, ..quad };
    parts.extend(risers.map(|quad| (low(quad), Paint::Wall)));

    let (corner, rise) = (FOOT_OF_SLOPE - across / 2.0, Vec3::Y * slope_height(YARD.min.x));
    let top = corner + inward + rise;
    parts.push((sheet(corner, inward + rise, across), Paint::Ramp));
    let side = Quad::wall_or_floor([corner, corner + inward, top, top]);
    parts.push((Quad { flags: side.flags | QuadFlags::Triangle, ..side }, Paint::Wall));
    parts
}

fn painted(quad: Quad, paint: Paint) -> (Quad, Surface) {
    let uv = |corner: Vec3| match quad.plane.normal.abs().max_position() {
        0 => Vec2::new(corner.z, -corner.y) / TILE,
        1 => Vec2::new(corner.x, corner.z) / TILE,
        _ => Vec2::new(corner.x, -corner.y) / TILE,
    };
    let (uvs, colours) = (quad.corners.map(uv), [u32::MAX; 4]);
    (quad, Surface { uvs, colours, texture: paint as u16 })
}
