//! What the panels, the keys and the pointer share: the chosen objects, an edit that is still being
//! made, and the console lines that have been asked for.

use std::{sync::Arc, time::Duration};

use super::{orbit::Orbit, panels::Tab, verdicts::Verdicts};
use crate::{
    document::{
        EditStep,
        edit::{Edit, Field, Ids},
    },
    game::{Change, Game, camera::Moment},
    level::objects::ObjectEntry,
    session::Session,
};

pub struct Workbench {
    pub is_open: bool,
    pub shows_keys: bool,
    pub tab: Tab,
    /// Entries of the user's own level. The inspector shows the first.
    chosen: Vec<usize>,
    /// It is only drawn, until the key or the drag that is making it ends. Then it is one line.
    draft: Option<(Edit, Grip)>,
    pub orbit: Option<Orbit>,
    pub orders: Vec<Order>,
    pub verdicts: Verdicts,
    /// If the front end has a dialog for picking files, whether it is wanted now. Without one, paths are typed.
    pub wants_picker: Option<bool>,
}

/// What holds a draft open.
#[derive(Clone, Copy, PartialEq)]
pub enum Grip {
    Pointer,
    Key(&'static str),
}

pub struct Order {
    pub line: String,
    pub voice: Voice,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Voice {
    Aloud,
    /// The line is shown, but what it prints goes only to the console, since a panel shows that.
    Brief,
    /// For the many steps of one drag.
    Silent,
}

impl Workbench {
    pub fn new(game: &Game) -> Self {
        let objects = Vec::from_iter(game.level().object_indices());
        Self {
            is_open: true,
            shows_keys: false,
            tab: Tab::Objects,
            chosen: if game.level().is_proving_ground {
                objects.into_iter().take(1).collect()
            } else {
                Vec::new()
            },
            draft: None,
            orbit: None,
            orders: Vec::new(),
            verdicts: Verdicts::default(),
            wants_picker: None,
        }
    }

    pub fn chosen(&self) -> &[usize] {
        &self.chosen
    }

    pub fn first_chosen<'a>(&self, game: &'a Game) -> Option<(usize, &'a ObjectEntry)> {
        let &index = self.chosen.first()?;
        Some((index, game.home().level().objects.get(index)?))
    }

    /// Nothing unless some have a script id, as no line can name the others.
    pub fn ids(&self, game: &Game) -> Option<Ids> {
        let objects = &game.home().level().objects;
        let ids = Ids::of(self.chosen.iter().filter_map(|&index| objects.get(index)?.script_id));
        Some(ids).filter(|ids| ids.iter().len() > 0)
    }

    /// With `adds`, it joins the others, or leaves them if it is among them.
    pub fn choose(&mut self, index: usize, adds: bool) {
        match self.chosen.iter().position(|&other| other == index) {
            _ if !adds => self.chosen = vec![index],
            Some(place) => _ = self.chosen.remove(place),
            None => self.chosen.push(index),
        }
    }

    pub fn choose_only(&mut self, indices: impl IntoIterator<Item = usize>) {
        self.chosen = indices.into_iter().collect();
    }

    pub fn forget_what_is_gone(&mut self, game: &Game) {
        let objects = &game.home().level().objects;
        self.chosen.retain(|&index| objects.get(index).is_some_and(ObjectEntry::is_object));
    }

    pub fn order(&mut self, line: impl Into<String>, voice: Voice) {
        self.orders.push(Order { line: line.into(), voice });
    }

    /// For a line about the user's own level, which first ends any visit to the proving ground.
    pub fn order_at_home(&mut self, game: &Game, line: &str, voice: Voice) {
        let leaving = if game.is_visiting() { "sim_leave; " } else { "" };
        self.order(format!("{leaving}{line}"), voice);
    }

    pub fn make(&mut self, game: &Game, edit: &Edit) {
        if let Ok(line) = edit.line() {
            self.order_at_home(game, &line, Voice::Brief);
        }
    }

    pub fn draft(&self) -> Option<&Field> {
        if let Some((Edit::Set(_, field), _)) = &self.draft { Some(field) } else { None }
    }

    /// Replaces the draft, of the chosen objects.
    pub fn sketch_edit(&mut self, game: &Game, field: Field, grip: Grip) {
        self.draft = self.ids(game).map(|ids| (Edit::Set(ids, field), grip));
    }

    /// Makes the draft, if its grip is one that has ended.
    pub fn let_go(&mut self, game: &Game, has_ended: impl FnOnce(Grip) -> bool) {
        if let Some((edit, _)) = self.draft.take_if(|(_, grip)| has_ended(*grip)) {
            self.make(game, &edit);
        }
    }

    /// Returns whether there was one.
    pub fn drop_draft(&mut self) -> bool {
        self.draft.take().is_some()
    }

    /// The game as the draft would leave it.
    pub fn preview(&self, game: &Game) -> Option<Game> {
        let (edit, _) = self.draft.as_ref()?;
        let (mut preview, step) =
            (game.home().snapshot(), EditStep { edit: edit.clone(), line: None });
        preview.apply(&Change::Edit(Arc::new(step))).ok().map(|()| preview)
    }

    /// From where the camera is now; or, to `frame` the object, from just far enough to see it whole.
    pub fn start_orbit(&mut self, session: &Session, frame: bool) {
        let game = session.game();
        let object = self.chosen.first().and_then(|&index| game.world().objects.get(index));
        let Some(object) = object.filter(|_| !game.is_visiting()) else { return };
        let camera = session.display().viewpoint.unwrap_or_else(|| game.camera(Moment::NOW));
        let orbit = self.orbit.get_or_insert_with(|| Orbit::new(camera, object));
        if frame {
            orbit.frame(object);
        }
    }

    pub fn end_orbit(&mut self) {
        if let Some(orbit) = &mut self.orbit {
            orbit.is_ending = true;
        }
    }

    /// An orbit also ends when nothing is chosen, and when a line has taken the camera.
    pub fn follow_with_camera(&mut self, session: &mut Session, elapsed: Duration) {
        let Some(orbit) = &mut self.orbit else { return };
        let game = session.game();
        let was_taken = orbit.has_begun() && session.display().viewpoint.is_none();
        let object = self.chosen.first().and_then(|&index| game.world().objects.get(index));
        let object = object.filter(|_| !was_taken && !orbit.is_ending && !game.is_visiting());
        let camera = object.map(|object| orbit.advance(game, object, elapsed));
        session.display_mut().viewpoint = camera;
        self.orbit.take_if(|_| camera.is_none());
    }
}
