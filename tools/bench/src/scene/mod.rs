//! The levels and the workloads: deterministic, and the same for every engine measured.
//!
//! Units are Oni's (1 unit = 0.1 m, Y up). Quads are planar, convex and wound
//! counter-clockwise seen from their open side.

mod building;
mod random;
mod streets;

use std::{f32::consts::TAU, iter::repeat_with};

use glam::Vec3;
use onisim::dev::bench::Index;

use self::random::{Rng, heading};
pub use self::{building::Building, streets::Streets};

const QUERIES: usize = 100_000;
/// Few lines cross a level, so these take long to find.
const LONG_RAYS: usize = 20_000;
/// A long ray flies at least this many units before it meets anything: a third of the smaller levels.
const LONG_FLIGHT: f32 = 400.0;
/// Rays start up to this many units above a floor.
const HIGHEST_START: f32 = 37.0;

pub const SPHERE_RADIUS: f32 = 4.0;
pub const CHARACTERS: usize = 32;
pub const PROPS: usize = 96;
/// Radius of a ball prop, and half the side of a box prop.
pub const PROP_SIZE: f32 = 2.5;
pub const DT: f32 = 1.0 / 60.0;
pub const GRAVITY: f32 = 98.1;
/// Ticks between a body's changes of velocity.
pub const PERIOD: usize = 90;
pub const WARM_UP_TICKS: usize = 60;
pub const TIMED_TICKS: usize = 600;
const ORDERS: usize = (WARM_UP_TICKS + TIMED_TICKS) / PERIOD + 3;

pub type Quad = [Vec3; 4];

pub trait Scene {
    fn quads(&self) -> &[Quad];
    /// A site is about a room's worth of floor.
    fn site_count(&self) -> usize;
    /// Whether a group of bodies can start there.
    fn is_level(&self, site: usize) -> bool;
    /// One try at a point `height` above the floor, and `margin` clear of everything.
    fn free_point(&self, site: usize, rng: &mut Rng, margin: f32, height: f32) -> Option<Vec3>;
}

/// A ray, or the path of a sphere's centre.
#[derive(Clone, Copy)]
pub struct Segment {
    pub origin: Vec3,
    pub direction: Vec3,
    pub length: f32,
}

/// One body of the tick workload. Characters come first; even props are balls, odd ones boxes.
pub struct Actor {
    pub start: Vec3,
    /// Units per second: walking velocities for a character, kicks for a prop.
    pub orders: [Vec3; ORDERS],
}

impl Actor {
    /// The velocity ordered for actor `index` at `tick`, and whether the order is new.
    pub fn order(&self, index: usize, tick: usize) -> (Vec3, bool) {
        let phase = tick + index * 7 % PERIOD;
        (self.orders[phase / PERIOD], phase.is_multiple_of(PERIOD))
    }
}

pub struct Workload {
    pub quads: Vec<Quad>,
    /// A particle's step; a shot in any direction; a line of sight across the level.
    pub rays: [(&'static str, Vec<Segment>); 3],
    /// One tick's move of a sphere of [`SPHERE_RADIUS`] near the floor.
    pub sweeps: Vec<Segment>,
    pub actors: Vec<Actor>,
}

impl Workload {
    pub fn new(scene: &impl Scene) -> Self {
        let rays = |length| segments(scene, 0.1, HIGHEST_START, length).take(QUERIES).collect();
        Self {
            quads: scene.quads().to_vec(),
            rays: [
                ("short_ray", rays([5.0, 20.0])),
                ("near_ray", rays([1000.0; 2])),
                ("long_ray", long_rays(scene)),
            ],
            sweeps: segments(scene, SPHERE_RADIUS + 0.1, 8.0, [0.5, 3.0]).take(QUERIES).collect(),
            actors: actors(scene),
        }
    }
}

/// In random directions, starting `margin` clear of the level, each at a random site.
fn segments(
    scene: &impl Scene,
    margin: f32,
    top: f32,
    length: [f32; 2],
) -> impl Iterator<Item = Segment> {
    let mut rng = Rng(2);
    let attempt = move || {
        let (site, height) = (rng.below(scene.site_count()), rng.range(margin, top));
        Some(Segment {
            origin: scene.free_point(site, &mut rng, margin, height)?,
            direction: rng.direction(),
            length: rng.range(length[0], length[1]),
        })
    };
    repeat_with(attempt).flatten()
}

/// Nearly level ones, of which only those are kept that fly far and then hit.
fn long_rays(scene: &impl Scene) -> Vec<Segment> {
    const LENGTH: f32 = 2000.0;
    const STEEPEST: f32 = 0.03;
    let index = Index::new(scene.quads());
    let flatten = |ray: Segment| {
        let direction =
            ray.direction.with_y(0.0).normalize() + Vec3::Y * ray.direction.y * STEEPEST;
        Segment { direction: direction.normalize(), ..ray }
    };
    let flies_far = |ray: &Segment| {
        let fraction = index.ray(ray.origin, ray.direction * LENGTH);
        fraction.is_some_and(|fraction| fraction * LENGTH >= LONG_FLIGHT)
    };
    let rays = segments(scene, 0.1, HIGHEST_START, [LENGTH; 2]);
    rays.map(flatten).filter(flies_far).take(LONG_RAYS).collect()
}

/// Eight groups, each of 4 characters and 12 props at one site.
fn actors(scene: &impl Scene) -> Vec<Actor> {
    let mut rng = Rng(3);
    let sites = repeat_with(|| rng.below(scene.site_count())).filter(|&site| scene.is_level(site));
    let sites = Vec::from_iter(sites.take(8));
    let mut actors: Vec<Actor> = Vec::new();
    while actors.len() < CHARACTERS + PROPS {
        let is_character = actors.len() < CHARACTERS;
        let height = if is_character { 9.5 } else { rng.range(4.0, 30.0) };
        let site = sites[actors.len() / 2 % 8];
        let Some(start) = scene.free_point(site, &mut rng, 4.5, height) else { continue };
        if actors.iter().any(|a| {
            (a.start - start).with_y(0.0).length() < 8.5 && (a.start.y - start.y).abs() < 14.0
        }) {
            continue;
        }
        let orders = std::array::from_fn(|_| {
            let along = heading(rng.range(0.0, TAU));
            if is_character {
                along * 36.0
            } else {
                along * rng.range(15.0, 50.0) + Vec3::Y * rng.range(10.0, 40.0)
            }
        });
        actors.push(Actor { start, orders });
    }
    actors
}

/// Two triangles a quad.
pub fn triangles(quads: &[Quad]) -> (Vec<[f32; 3]>, Vec<[u32; 3]>) {
    let vertices = quads.iter().flatten().map(Vec3::to_array).collect();
    let indices =
        (0..quads.len() as u32 * 4).step_by(4).flat_map(|i| [[i, i + 1, i + 2], [i, i + 2, i + 3]]);
    (vertices, indices.collect())
}
