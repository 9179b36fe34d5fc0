//! Recording a character's input as a film, which `playback` plays here and in the game.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Game,
    bake::{check_character, check_name},
    message::Tone,
    table::Outcome,
};
use crate::{
    level::body::{Film, LONGEST_FILM},
    sim::{BodyHandle, BodyId, character::reel::film_entry},
};

const FILM_LIMIT: usize = 128;

#[derive(Clone, Default)]
pub struct Filming {
    running: Vec<(BodyHandle, u32, Footage)>,
    /// They outlast a reset and a reload.
    finished: Vec<Footage>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Footage {
    pub film: Arc<Film>,
    /// What a script calls the character.
    actor: String,
}

impl Footage {
    /// For one that a recording holds.
    pub fn checked(self) -> Outcome<Self> {
        check_name("a film", &self.film.name)?;
        check_character(&self.actor)?;
        Ok(Self { film: Arc::new(Arc::unwrap_or_clone(self.film).checked()?), ..self })
    }

    /// The BSL that plays it.
    pub fn script(&self) -> String {
        format!("playback({}, \"{}\");", self.actor, self.film.name)
    }

    fn is_called(&self, name: &str) -> bool {
        self.film.name.eq_ignore_ascii_case(name)
    }
}

impl Filming {
    pub fn finished(&self) -> &[Footage] {
        &self.finished
    }

    pub fn is_running(&self) -> bool {
        !self.running.is_empty()
    }

    pub fn film(&self, name: &str) -> Option<&Arc<Film>> {
        let name = name.strip_prefix("FILM").unwrap_or(name);
        self.finished.iter().find(|footage| footage.is_called(name)).map(|footage| &footage.film)
    }

    /// It replaces an earlier one of its name.
    pub(super) fn add(&mut self, footage: Footage) -> Outcome {
        self.finished.retain(|old| !old.is_called(&footage.film.name));
        self.check_room()?;
        self.finished.push(footage);
        Ok(())
    }

    pub(super) fn after_restart(&self) -> Self {
        Self { running: Vec::new(), finished: self.finished.clone() }
    }

    fn check_room(&self) -> Outcome {
        match self.running.len() + self.finished.len() {
            FILM_LIMIT.. => Err(format!("the limit is {FILM_LIMIT} films")),
            _ => Ok(()),
        }
    }
}

impl Game {
    pub fn filming(&self) -> &Filming {
        &self.filming
    }

    pub(super) fn start_filming(&mut self, index: usize, name: &str, ticks: u32) -> Outcome {
        let name = name.strip_prefix("FILM").unwrap_or(name);
        check_name("a film", name)?;
        if !(1..=LONGEST_FILM).contains(&ticks) {
            return Err(format!("a film holds from 1 to {LONGEST_FILM} ticks, not {ticks}"));
        }
        let library = &self.document.classes.library;
        if library.archive.find_loosely("FILM", name).is_some_and(|known| !known.is_foreign()) {
            return Err(format!("the level has a FILM{name} of its own; choose another name"));
        }
        let character = &self.world.characters[index];
        let film = Film {
            name: name.to_owned(),
            position: character.body.position,
            facing: character.facing,
            pitch: character.pitch,
            ticks: 0,
            animations: Default::default(),
            entries: Vec::new(),
        };
        let footage = Footage { film: Arc::new(film), actor: self.script_name(index)? };
        self.filming.running.retain(|(.., other)| !other.is_called(name));
        self.filming.check_room()?;
        self.filming.running.push((self.world.handle(BodyId::Character(index)), ticks, footage));
        Ok(())
    }

    /// Adds this tick's input to each film, unless the last entry says as much (UN-23).
    pub(super) fn advance_filming(&mut self) {
        for (who, ticks, mut footage) in std::mem::take(&mut self.filming.running) {
            let film = Arc::make_mut(&mut footage.film);
            let character = self.world.resolve_character(who).map(|it| &self.world.characters[it]);
            if let Some(controls) = character.map(|character| &character.controls) {
                let entry =
                    film_entry(film.ticks, controls.keys, controls.look, &self.world.tuning);
                let goes_on = film.entries.last().is_some_and(|last| {
                    last.keys == entry.keys && [last.mouse, entry.mouse] == [[0.0; 2]; 2]
                });
                film.entries.extend((!goes_on).then_some(entry));
                film.ticks += 1;
                if film.ticks < ticks {
                    self.filming.running.push((who, ticks, footage));
                    continue;
                }
            } else {
                let text = format!("FILM{} ends early, as its character has gone", film.name);
                self.say(Tone::Warning, text);
            }
            let Film { name, ticks, entries, .. } = &*footage.film;
            self.print(format!("filmed FILM{name}: {ticks} ticks in {} entries", entries.len()));
            // Its room was kept when it started.
            _ = self.filming.add(footage);
        }
    }
}
