//! Cloth. An OBAN cannot bend a mesh, so it is draped and then kept as a still one.

use glam::{Vec2, Vec3};
use rapier3d::prelude::*;

use super::{
    PropWorld,
    areas::{Subject, force},
    solver::{TICK_RATE, collider, widen},
};
use crate::{
    collide,
    document::edit::solid::{Piece, Surface},
    level::WORLD_LIMIT,
};

/// In kilograms per square unit: a canvas of 500 g/m².
const DENSITY: f64 = 0.005;
/// How far it stays off what it lies on, in units. Corners would poke through between its points.
const CLEARANCE: f64 = 0.25;
/// Per second; it stands for still air.
const DAMPING: f64 = 1.5;
const FRICTION: f64 = 0.8;

/// A level rectangle.
pub struct Sheet {
    pub centre: Vec3,
    /// Along X and Z.
    pub size: Vec2,
    /// Along each side.
    pub cells: u32,
    pub texture: Option<String>,
}

impl Sheet {
    /// Both sides of the finest stay within the 2,048 vertices that OniSplit expects.
    pub const CELLS: std::ops::RangeInclusive<u32> = 2..=31;
}

#[derive(Clone)]
pub struct Cloth {
    body: SoftBodyHandle,
    cells: u32,
    texture: Option<String>,
}

impl PropWorld {
    pub fn cloth_count(&self) -> usize {
        self.cloths.len()
    }

    pub fn has_cloth(&self, id: u16) -> bool {
        self.cloths.contains_key(&id)
    }

    pub fn spread_cloth(&mut self, id: u16, Sheet { centre, size, cells, texture }: Sheet) {
        let size = widen(size.extend(0.0));
        let points = cells as usize + 1;
        let across = Vector::X * size.x;
        let along = Vector::Z * size.y;
        let corner = self.origin.point_in(centre) - (across + along) / 2.0;
        // Threads hardly stretch, but they shear and bend freely; otherwise it would be paper.
        let [thread, shear, bend] =
            [120.0, 2.0, 0.5].map(|hertz| SpringCoefficients::new(hertz, 1.0));
        let [along, across] = [along, across].map(|side| side / f64::from(cells));
        let cloth = SoftBodyBuilder::cloth_anisotropic(
            corner, along, across, points, points, thread, thread, shear,
        )
        .mass(DENSITY * size.x * size.y)
        .material(SoftBodyMaterial { bend_softness: bend, ..SoftBodyMaterial::default() })
        .particle_radius(CLEARANCE)
        .linear_damping(DAMPING)
        .can_sleep(false)
        .surface_collider(collider(SharedShape::ball(CLEARANCE)).friction(FRICTION));
        let body = self.solver.insert_soft_body(cloth);
        self.cloths.insert(id, Cloth { body, cells, texture });
    }

    /// Fixes the point of it that is nearest to `near`, where it is.
    pub fn pin_cloth(&mut self, id: u16, near: Vec3) -> Option<Vec3> {
        let body = self.solver.soft_bodies.get_mut(self.cloths.get(&id)?.body)?;
        let points =
            body.particle_positions().map(|point| self.origin.point_out(point)).enumerate();
        let (point, at) =
            points.min_by(|a, b| a.1.distance(near).total_cmp(&b.1.distance(near)))?;
        body.set_particle_velocity(point, Vector::ZERO);
        body.set_particle_pinned(point, true);
        Some(at)
    }

    pub fn remove_cloth(&mut self, id: u16) {
        if let Some(cloth) = self.cloths.remove(&id) {
            self.solver.remove_soft_body(cloth.body);
        }
    }

    /// Each as it hangs now, with both its sides, round an origin in its middle.
    pub fn cloths(&self) -> Vec<Piece> {
        let still = |(&id, Cloth { body, cells, texture }): (&u16, &Cloth)| {
            let points: Vec<Vec3> = self
                .solver
                .soft_bodies
                .get(*body)?
                .particle_positions()
                .map(|point| self.origin.point_out(point))
                .collect();
            let centre = collide::Aabb::around(points.iter().copied()).centre();
            let point = |u: u32, v: u32| points[(u * (cells + 1) + v) as usize] - centre;
            let mut surface = Surface::default();
            surface.add_grid([*cells; 2], point);
            surface.add_grid([*cells; 2], |u, v| point(v, u));
            let piece =
                Piece { texture: texture.clone(), ..Piece::new(id, "cloth", surface, centre) };
            (centre.abs().max_element() <= WORLD_LIMIT).then_some(piece)
        };
        self.cloths.iter().filter_map(still).collect()
    }

    pub(super) fn apply_areas_to_cloths(&mut self) {
        for (_, body) in self.solver.soft_bodies.iter_mut() {
            body.reset_forces(false);
            if self.areas.is_empty() {
                continue;
            }
            // A third of each triangle's area, along its normal, belongs to each of its corners.
            let mut shares = vec![Vector::ZERO; body.num_particles()];
            for triangle in body.boundary() {
                let [a, b, c] = triangle.map(|point| body.particle_position(point as usize));
                for &point in triangle {
                    shares[point as usize] += (b - a).cross(c - a) / 6.0;
                }
            }
            let mass = body.mass() / shares.len() as f64;
            for (point, share) in shares.into_iter().enumerate() {
                let subject = Subject {
                    origin: self.origin,
                    centre: body.particle_position(point),
                    velocity: body.particle_velocity(point),
                    mass,
                };
                body.add_particle_force(
                    point,
                    force(&self.areas, &subject, |direction| share.dot(direction).abs()),
                    false,
                );
            }
        }
    }

    /// `push_at` gives a change of velocity, in units per tick.
    pub(super) fn blow_cloths(&mut self, push_at: impl Fn(Vector) -> Option<Vec3>) {
        for (_, body) in self.solver.soft_bodies.iter_mut() {
            let mass = body.mass() / body.num_particles() as f64;
            for point in 0..body.num_particles() {
                let push = push_at(body.particle_position(point)).unwrap_or_default();
                body.apply_particle_impulse(point, widen(push) * TICK_RATE * mass, false);
            }
        }
    }
}
