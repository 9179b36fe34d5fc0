//! What a ray meets: as a shot would, or as the eye does.

use glam::Vec3;

use super::Game;
use crate::{
    collide::{QuadFlags, Sphere, Touch},
    sim::{BodyId, Party, Strike},
};

impl Game {
    /// The first quad outside `mask`, or `wanted` body, on a segment.
    pub fn first_on_ray(
        &self,
        from: Vec3,
        to: Vec3,
        mask: QuadFlags,
        wanted: impl Fn(BodyId) -> bool,
    ) -> Option<Strike> {
        let wall = self.world.cast(&self.level, from, to, mask).map(Strike::from);
        let solid =
            self.world.roster.iter().filter(|&&id| self.world.body(id).collides && wanted(id));
        let bodies = solid.filter_map(|&id| {
            self.world.strike_body(id, Sphere { centre: from, radius: 0.0 }, to - from, true)
        });
        wall.into_iter().chain(bodies).min_by(|a, b| a.fraction.total_cmp(&b.fraction))
    }

    /// What is drawn on a segment, for pointing at things: objects count as their meshes' boxes.
    pub fn first_seen(&self, from: Vec3, to: Vec3) -> Option<Strike> {
        let hidden = if self.view.show.invisible { QuadFlags::PORTALS } else { QuadFlags::UNDRAWN };
        let others = self.first_on_ray(from, to, hidden, |id| {
            id != BodyId::Character(self.world.focus) && !matches!(id, BodyId::Object(_))
        });
        let objects = self
            .world
            .objects
            .iter()
            .enumerate()
            .filter(|(_, object)| object.is_visible())
            .filter_map(|(index, object)| {
                let solid = object.mesh_box();
                let fraction = solid
                    .cast(Sphere { centre: from, radius: 0.0 }, to - from)
                    .filter(|&fraction| fraction > 0.0)?;
                let touch: Touch = solid.nearest(from.lerp(to, fraction)).0;
                Some(Strike { fraction, other: Party::Body(BodyId::Object(index)), touch })
            });
        others.into_iter().chain(objects).min_by(|a, b| a.fraction.total_cmp(&b.fraction))
    }
}
