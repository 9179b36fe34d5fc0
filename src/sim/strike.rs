//! Where a ray or a particle's path first meets a body.

use glam::Vec3;

use super::{BodyId, Party, World};
use crate::collide::{RayHit, Sphere, Touch};

#[derive(Clone, Copy, Debug)]
pub struct Strike {
    pub fraction: f32,
    pub other: Party,
    pub touch: Touch,
}

impl From<RayHit> for Strike {
    fn from(RayHit { quad, fraction, point, normal }: RayHit) -> Self {
        Self { fraction, other: Party::Quad(quad), touch: Touch { point, normal } }
    }
}

impl World {
    /// PA-3, PA-4: where a moving sphere first meets one body. Starting inside counts at once.
    pub fn strike_body(
        &self,
        id: BodyId,
        sphere: Sphere,
        span: Vec3,
        whole_box: bool,
    ) -> Option<Strike> {
        let body = self.body(id);
        let grown = |part: Sphere| Sphere { radius: part.radius + sphere.radius, ..part };
        let tree = body.tree();
        let strike = |fraction: f32, touch| Strike { fraction, other: Party::Body(id), touch };
        if let BodyId::Object(index) = id
            && self.objects[index].has_box
        {
            if !whole_box && sphere.centre.distance(tree.root.centre) > grown(tree.root).radius {
                return None;
            }
            let solid = self.objects[index].collision_box();
            let fraction = solid.cast(sphere, span)?;
            return Some(strike(fraction, solid.nearest(sphere.centre + span * fraction).0));
        }
        let meet = |part: Sphere| Some((grown(part).cast(sphere.centre, span)?, part));
        let (fraction, leaf) = match id {
            BodyId::Character(index) => {
                let character = &self.characters[index];
                meet(character.body_sphere())?;
                character.part_spheres().filter_map(meet).min_by(|a, b| a.0.total_cmp(&b.0))?
            }
            BodyId::Object(_) | BodyId::Item(_) => meet(tree.root)?,
        };
        let normal = (sphere.centre + span * fraction - leaf.centre).normalize_or(Vec3::Y);
        Some(strike(fraction, Touch { point: leaf.centre + normal * leaf.radius, normal }))
    }
}
