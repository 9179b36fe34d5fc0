//! `sim_why`: what last stopped, held, pushed or dropped something, and whose fault that is.

mod character;
mod object;

use super::Describer;
use crate::{
    game::history::{History, PartyHandle, Record},
    level::Level,
    props::PropWorld,
    sim::{BodyHandle, BodyId, Limit, Party, Slot, World, fixes::Fix},
};

pub struct Why<'a> {
    level: &'a Level,
    world: &'a World,
    history: &'a History,
    props: Option<&'a PropWorld>,
}

impl<'a> Why<'a> {
    pub fn new(
        level: &'a Level,
        world: &'a World,
        history: &'a History,
        props: Option<&'a PropWorld>,
    ) -> Self {
        Self { level, world, history, props }
    }

    pub fn body(&self, body: BodyId) -> String {
        let record = self.history.get(self.world, body);
        if self.world.body(body).slot == Slot::Refused {
            let limit = record.refused_by.unwrap_or(Limit::Bodies);
            return self.describer().refusal(limit, Some(body));
        }
        match body {
            BodyId::Character(index) => self.character(index, &record),
            BodyId::Object(index) => self.object(index, &record),
            BodyId::Item(_) => self.item(body, &record),
        }
    }

    fn describer(&self) -> Describer<'a> {
        Describer::new(self.level, self.world)
    }

    fn name(&self, body: BodyId) -> String {
        self.describer().name(body)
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
            PartyHandle::Quad(index) => self.describer().party(Party::Quad(index)),
            PartyHandle::Body(handle) => self.remembered_body(handle),
        }
    }

    /// Nothing if the fix is on already.
    fn blame_engine(&self, fix: Fix) -> String {
        if self.world.fixes.has(fix) {
            String::new()
        } else {
            format!(" This is a known fault of the engine; `fix_{fix} = 1` changes it.")
        }
    }

    fn fell_out(&self, body: BodyId, record: &Record) -> Option<String> {
        let tick = record.fell_out?;
        Some(format!("{} fell out of the world at tick {tick}", self.name(body)))
    }
}
