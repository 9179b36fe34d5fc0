//! Questions about a game, and their answers in words. Nothing here changes the game, and each
//! part borrows only what it reads.

mod aim;
pub mod describe;
mod devices;
pub mod forecast;
mod measuring;
mod report;
pub mod sweep;
mod tile;
pub mod way;
mod why;

use glam::Vec3;

pub(super) use self::{describe::Describer, report::Reporter, why::Why};
use super::Game;
use crate::{
    collide::QuadFlags,
    sim::{BodyId, Party, Strike},
};

impl Game {
    pub fn describer(&self) -> Describer<'_> {
        Describer::new(&self.document, &self.world)
    }

    pub fn name(&self, body: BodyId) -> String {
        self.describer().name(body)
    }

    /// A thing's name, its flags, and what it blocks.
    pub fn explain(&self, party: Party) -> String {
        self.describer().explain(party)
    }

    pub fn why(&self, body: BodyId) -> String {
        self.reasoning().body(body)
    }

    pub(super) fn reasoning(&self) -> Why<'_> {
        let why = Why::new(&self.document, &self.world, &self.history);
        Why { props: self.props(), has_control: self.has_control(), ..why }
    }

    /// A line for each: its name and places, its kind, how it will sit, and anything that will go wrong.
    pub fn list_of_objects(&self, indices: &[usize]) -> Vec<String> {
        let each = measuring::measurements(&self.document, &self.world, indices);
        each.into_iter().map(|parts| parts.join("; ")).collect()
    }

    /// The first quad outside `mask`, or `wanted` body, on a segment.
    pub fn first_on_ray(
        &self,
        from: Vec3,
        to: Vec3,
        mask: QuadFlags,
        wanted: impl Fn(BodyId) -> bool,
    ) -> Option<Strike> {
        aim::first_on_ray(&self.document, &self.world, from, to, mask, wanted)
    }

    /// What is drawn on a segment, for pointing at things: objects count as their meshes' boxes.
    pub fn first_seen(&self, from: Vec3, to: Vec3) -> Option<Strike> {
        let unseen = if self.view.show.invisible { QuadFlags::PORTALS } else { QuadFlags::UNDRAWN };
        aim::first_seen(&self.document, &self.world, from, to, unseen)
    }
}
