//! What stopped a character: a door, a body, or else a wall.

use super::{Fault, Reason, Why};
use crate::{
    game::{
        describe::{self, number},
        history::{PartyHandle, Stop},
    },
    sim::{BodyId, fixes::Fix},
};

impl Why<'_> {
    pub(super) fn stop(&self, character: usize, tick: u32, stop: Stop) -> Reason {
        if let Some(seen) = stop.door {
            let start = format!("was stopped at tick {tick} by {}, which ", self.door(seen.door));
            return self.door_in_the_way(seen, stop.at).after(&start);
        }
        let other = self.remembered(stop.by);
        let handle = match stop.by {
            PartyHandle::Quad(quad) => return self.stop_by_quad(character, tick, stop, quad),
            PartyHandle::Body(handle) => handle,
        };
        match handle.slot() {
            BodyId::Character(_) => Reason::new(format!(
                "was blocked by {other} at tick {tick}; characters never push each other (CH-6)"
            ))
            .fault(Fault::Rule),
            BodyId::Item(_) => Reason::new(format!("kicked {other} at tick {tick} (IT-5)")),
            BodyId::Object(index) => {
                let object = &self.world.objects[index];
                let shape = match object.has_box || self.world.fixes.has(Fix::SolidObjects) {
                    true => "box".into(),
                    false => format!("sphere of radius {}", number(object.body.radius())),
                };
                let start = format!("met the {shape} of {other} at tick {tick}, ");
                self.meeting(index, stop).after(&start)
            }
        }
    }

    fn meeting(&self, index: usize, stop: Stop) -> Reason {
        let object = &self.world.objects[index];
        if object.body.moves_by_velocity {
            return Reason::new(format!("and pushed it (OB-7){}", self.what_holds(index, stop)));
        }
        if stop.second.is_none() && stop.touch.normal.y > 0.0 && !object.has_box {
            let reason = Reason::new("which is centred lower down and so only slows it (OB-11)");
            return reason.engine(Fix::SolidObjects).maybe_repair(self.how_to_make_solid(index));
        }
        let entry = &self.level.objects[index];
        let traits = describe::object_traits(entry);
        let what = format!("which stopped it; it is {traits} and cannot be pushed (BO-1, OB-2)");
        let (_, gap) = object.mesh_box().nearest(stop.at + glam::Vec3::Y * stop.height / 2.0);
        if !object.has_box && gap > stop.height / 2.0 {
            let what = format!("{what}, and that sphere reaches well beyond its mesh (OB-3, OB-4)");
            let repair = self.with_id(index, "`sim_fit ID` fits the sphere to the mesh.");
            return Reason::new(what).engine(Fix::SolidObjects).maybe_repair(repair);
        }
        Reason::new(what).fault(Fault::Data).maybe_repair(self.how_to_make_pushable(index))
    }

    /// What keeps an object that is being pushed from giving way.
    fn what_holds(&self, index: usize, push: Stop) -> String {
        let record = self.history.get(self.world, BodyId::Object(index));
        let is_ahead = |stop: &Stop| stop.touch.normal.dot(push.touch.normal) > 0.0;
        match self.current_stop(index, &record).filter(|(_, stop)| is_ahead(stop)) {
            Some((_, stop)) => format!(", but {} holds that", self.remembered(stop.by)),
            None => String::new(),
        }
    }
}
