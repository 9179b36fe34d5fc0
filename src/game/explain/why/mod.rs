//! `sim_why`: what last stopped, held, pushed or dropped something, whose fault that is, and how to
//! repair it.

mod ai;
mod character;
mod devices;
mod door;
mod fall;
mod fallen;
mod incidents;
mod meeting;
mod object;
mod reason;
mod route;
mod stop;
mod through;
mod wall;

#[cfg(test)]
mod tests;

use self::reason::{Fault, Reason, Story};
use super::{Describer, describe};
use crate::{
    game::history::{History, PartyHandle},
    level::Level,
    props::PropWorld,
    sim::{BodyHandle, BodyId, Limit, Slot, World},
};

#[derive(Clone, Copy)]
pub struct Why<'a> {
    pub(super) level: &'a Level,
    pub(super) world: &'a World,
    pub(super) history: &'a History,
    pub(super) props: Option<&'a PropWorld>,
    /// Whether the player's input reaches the world.
    pub(super) has_control: bool,
}

impl<'a> Why<'a> {
    pub fn new(level: &'a Level, world: &'a World, history: &'a History) -> Self {
        Self { level, world, history, props: None, has_control: true }
    }

    pub fn body(&self, body: BodyId) -> String {
        let record = self.history.get(self.world, body);
        if self.world.body(body).slot == Slot::Refused {
            let limit = record.refused_by.unwrap_or(Limit::Bodies);
            return self.describer().refusal(limit, Some(body));
        }
        let mut story = self.story_of(body);
        match body {
            _ if record.fell_out.is_some() && self.is_in_play(body) => {
                self.left_the_world(&mut story, body, &record);
            }
            BodyId::Character(index) => self.character(&mut story, index, &record),
            BodyId::Object(index) => self.object(&mut story, index, &record),
            BodyId::Item(index) => self.item(&mut story, index, &record),
        }
        story.finish()
    }

    fn is_in_play(&self, body: BodyId) -> bool {
        self.world.body(body).slot == Slot::Held
    }

    fn story_of(&self, body: BodyId) -> Story {
        Story::new(self.name(body), self.world.fixes)
    }

    pub(super) fn describer(&self) -> Describer<'a> {
        Describer::new(self.level, self.world)
    }

    fn name(&self, body: BodyId) -> String {
        self.describer().name(body)
    }

    fn quad(&self, index: u32) -> String {
        describe::quad(self.level, index)
    }

    fn quad_name(&self, index: u32) -> String {
        describe::quad_name(self.level, index)
    }

    fn remembered_body(&self, handle: BodyHandle) -> String {
        match (self.world.resolve(handle), handle.slot()) {
            (Some(body), _) => self.name(body),
            (None, BodyId::Character(_)) => "a character that has since gone".into(),
            (None, _) => "an item that has since gone".into(),
        }
    }

    fn remembered(&self, party: PartyHandle) -> String {
        match party {
            PartyHandle::Quad(index) => self.quad(index),
            PartyHandle::Body(handle) => self.remembered_body(handle),
        }
    }

    /// Advice that names an object by its script id, in place of `ID`; nothing if it has none.
    fn with_id(&self, object: usize, advice: &str) -> Option<String> {
        let id = self.level.objects[object].script_id?;
        Some(advice.replace(" ID", &format!(" {id}")))
    }

    /// `ph_active`, which holds everything.
    fn frozen(&self) -> Option<Reason> {
        (!self.world.tuning.switches.bodies_move).then(|| {
            Reason::new("cannot move, because `ph_active` is off").ordered("`ph_active = 1`")
        })
    }
}
