//! A rope of rigid links, each an object that can be baked.

use glam::{Quat, Vec3, vec3};
use rapier3d::prelude::Ray;

use super::{Handle, Joint, Material, PropWorld};
use crate::document::edit::solid::{Piece, Shape};

/// In units, and in kilograms a unit.
const THICKNESS: f32 = 0.6;
const DENSITY: f32 = 0.1;
/// A rope lighter than this share of its load would stretch in the solver.
const LEAST_SHARE_OF_LOAD: f32 = 0.1;
/// Per second. Without it the links would spin on their long axis for ever.
const LINK_DAMPING: f64 = 1.0;
/// How many times as fast as a damped load its links lose their speed.
const QUIVER_DAMPING: f64 = 2.0;
const EXTRA_ITERATIONS: usize = 8;
/// What marks a body as one.
const LINK: u128 = 1;

/// Straight from one point to another.
#[derive(Clone, Copy)]
pub struct Rope {
    pub from: Vec3,
    pub to: Vec3,
    pub links: u16,
    /// The prop that `to` is tied to.
    pub load: Option<Handle>,
}

impl Rope {
    fn point(self, links_along: f32) -> Vec3 {
        self.from.lerp(self.to, links_along / f32::from(self.links))
    }

    pub fn link_length(self) -> f32 {
        self.from.distance(self.point(1.0))
    }

    /// Numbered from `first`.
    pub fn pieces(self, first: u16) -> Vec<Piece> {
        let surface = Shape::Box.surface(vec3(THICKNESS, self.link_length(), THICKNESS));
        let rotation =
            Quat::from_rotation_arc(Vec3::NEG_Y, (self.to - self.from).normalize_or(Vec3::NEG_Y));
        let link = |link: u16| Piece {
            rotation,
            ..Piece::new(first + link, "link", surface.clone(), self.point(f32::from(link) + 0.5))
        };
        (0..self.links).map(link).collect()
    }
}

impl PropWorld {
    /// Where a rope from `from` meets a prop, on its way to the prop's centre.
    pub fn knot(&self, prop: Handle, from: Vec3) -> Vec3 {
        let solid = self.solid(prop);
        let from = self.origin.point_in(from);
        let ray = Ray::new(from, self.solver.bodies[prop].center_of_mass() - from);
        self.origin.point_out(
            ray.point_at(solid.shape().cast_ray(solid.position(), &ray, 1.0, true).unwrap_or(1.0)),
        )
    }

    pub fn link_material(&self, rope: Rope) -> Material {
        let load = rope.load.map_or(0.0, |load| self.solver.bodies[load].mass() as f32);
        let mass =
            (rope.link_length() * DENSITY).max(load * LEAST_SHARE_OF_LOAD / f32::from(rope.links));
        Material { mass, ..Material::USUAL }
    }

    /// Joins the props that were made of its pieces: to the world, each other and the load.
    pub fn tie(&mut self, rope: Rope, links: &[Handle]) {
        let mut above = self.ground;
        for (place, below) in links.iter().copied().chain(rope.load).enumerate() {
            self.add_joint(
                below,
                above,
                Joint::Socket { at: rope.point(place as f32), frame: Quat::IDENTITY, limits: None },
            );
            above = below;
        }
        for &link in links {
            self.solver.bodies[link].user_data = LINK;
            self.solver.bodies[link].set_angular_damping(LINK_DAMPING);
            self.solver.bodies[link].set_additional_solver_iterations(EXTRA_ITERATIONS);
        }
        rope.load.into_iter().for_each(|load| self.damp_ropes(load));
    }

    /// A taut rope would go on quivering long after its load had come to rest.
    pub(super) fn damp_ropes(&mut self, prop: Handle) {
        let rate = self.solver.bodies[prop].linear_damping();
        for member in self.assembly(prop).into_iter().filter(|&member| member != prop) {
            let body = &mut self.solver.bodies[member];
            if body.user_data == LINK {
                body.set_linear_damping(rate * QUIVER_DAMPING);
            }
        }
    }
}
