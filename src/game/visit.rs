//! A visit to the proving ground. The game that was being played is set aside meanwhile, whole.

use std::sync::Arc;

use super::{Game, table::Outcome};
use crate::{
    document::{Document, proving_ground::visitor},
    level::{Level, objects::NO_SCRIPT_ID},
};

/// The script id of the object that is taken along.
pub const VISITOR_ID: u16 = 1;

/// An object as a console line can name any: the `nth` of those with a script id, from 1.
#[derive(Clone, Copy, Debug)]
pub struct Namesake {
    /// [`NO_SCRIPT_ID`] stands for those that have none.
    pub id: u16,
    pub nth: usize,
}

impl Namesake {
    pub fn of(level: &Level, index: usize) -> Self {
        let id = level.objects[index].script_id.unwrap_or(NO_SCRIPT_ID);
        Self { id, nth: Self::all(level, id).take_while(|&other| other <= index).count() }
    }

    pub fn all(level: &Level, id: u16) -> impl Iterator<Item = usize> {
        let objects = level.objects.iter().enumerate().filter(|(_, entry)| entry.is_object());
        let namesakes = objects.filter(move |(_, it)| it.script_id.unwrap_or(NO_SCRIPT_ID) == id);
        namesakes.map(|(index, _)| index)
    }

    pub fn find(self, level: &Level) -> Outcome<usize> {
        let found =
            self.nth.checked_sub(1).and_then(|skipped| Self::all(level, self.id).nth(skipped));
        found.ok_or_else(|| match Self::all(level, self.id).count() {
            0 => format!("no object has script id {}; `sim_objects` lists them", self.id),
            count => format!("those with script id {} are numbered 1 to {count}", self.id),
        })
    }
}

pub fn line_to_visit_with(object: Option<Namesake>) -> String {
    match object {
        None => "sim_ground".into(),
        Some(Namesake { id, nth: 1 }) => format!("sim_ground {id}"),
        Some(Namesake { id, nth }) => format!("sim_ground {id} {nth}"),
    }
}

impl Game {
    /// The game of the user's own level, whether it is this one or has been set aside.
    pub fn home(&self) -> &Self {
        self.set_aside.as_deref().unwrap_or(self)
    }

    pub fn is_visiting(&self) -> bool {
        self.set_aside.is_some()
    }

    /// This one's, and that of a game that has been set aside.
    pub fn documents(&self) -> impl Iterator<Item = &Document> {
        [self].into_iter().chain(self.set_aside.as_deref()).map(Self::document)
    }

    /// Whether the files are still as they were read.
    pub fn is_current(&self) -> bool {
        self.documents().all(Document::is_current)
    }

    /// Fixes, assumptions and overlays come along.
    pub fn visiting(&self, object: Option<Namesake>) -> Outcome<Self> {
        let home = self.set_aside.clone().unwrap_or_else(|| Arc::new(self.snapshot()));
        let index = object.map(|object| object.find(home.level())).transpose()?;
        let objects =
            Vec::from_iter(index.map(|it| visitor(&home.level().objects[it], VISITOR_ID)));
        let document = home.document.on_proving_ground(objects).map_err(|it| it.to_string())?;
        let fresh = Self::start(
            document,
            self.assumptions(),
            self.world.fixes,
            Default::default(),
            self.log.sequel(),
        );
        Ok(Self { view: self.view.clone(), set_aside: Some(home), ..fresh })
    }

    pub(super) fn go_home(&mut self) -> Outcome {
        let home = self.set_aside.take().ok_or("there is no `sim_ground` to come back from")?;
        self.replace_with(Arc::unwrap_or_clone(home));
        Ok(())
    }
}
