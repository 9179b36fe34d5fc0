//! `prop_take`: baking every prop, and all that is hidden or shown, until everything is at rest.

use std::{collections::BTreeMap, ops::RangeInclusive, sync::Arc};

use super::{FRAME_LIMIT, check_length, recorder::Recorder, script::check_scene_name, take::Take};
use crate::{
    format::text::{counted, listed},
    game::{Game, message::Tone, table::Outcome},
    level::animation::Animation,
    sim::{BodyId, object::Object},
};

/// A scene in which nothing has stirred for so many ticks is over.
const REST: u32 = 60;

#[derive(Clone)]
pub struct Shoot {
    pub name: String,
    start: u32,
    ticks: RangeInclusive<u32>,
    /// By the index of the object, as is the next.
    was_shown: Arc<[bool]>,
    recorders: BTreeMap<usize, Recorder>,
    /// Those of the last take, which stay until this one is whole.
    superseded: Arc<[Arc<Animation>]>,
}

impl Shoot {
    /// Whatever has become a prop, or has been hidden or shown, is baked from now on.
    fn enlist(&mut self, game: &Game) {
        for (index, (object, entry)) in
            game.world.objects.iter().zip(&game.document.objects).enumerate()
        {
            let was_shown = self.was_shown.get(index).copied().unwrap_or(false);
            // An object that is added meanwhile is scenery, unless it is a prop.
            let has_blinked = index < self.was_shown.len() && object.is_visible() != was_shown;
            if ((object.created && object.is_driven) || has_blinked)
                && !self.recorders.contains_key(&index)
                && let Some(id) = entry.script_id.filter(|_| entry.is_object())
            {
                let (name, scene) = (format!("{}_{id}", self.name), Some(self.name.clone()));
                if let Ok(mut recorder) = Recorder::new(game, BodyId::Object(index), name, scene) {
                    recorder.backdate(self.start, was_shown);
                    self.recorders.insert(index, recorder);
                }
            }
        }
    }
}

impl Game {
    pub(in crate::game) fn start_shoot(
        &mut self,
        name: &str,
        ticks: RangeInclusive<u32>,
    ) -> Outcome {
        check_scene_name(name)?;
        check_length(*ticks.end())?;
        if ticks.is_empty() {
            return Err("the least ticks are more than the most".into());
        }
        if let Some(other) =
            self.bakes.shoot.as_ref().filter(|it| !it.name.eq_ignore_ascii_case(name))
        {
            return Err(format!("the take of `{}` is still running", other.name));
        }
        let is_its =
            |take: &&Take| take.part.scene.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(name));
        let mut shoot = Shoot {
            name: name.to_owned(),
            start: self.world.tick,
            ticks,
            was_shown: self.world.objects.iter().map(Object::is_visible).collect(),
            recorders: BTreeMap::new(),
            superseded: self
                .bakes
                .takes
                .iter()
                .filter(is_its)
                .map(|it| it.animation.clone())
                .collect(),
        };
        shoot.enlist(self);
        self.bakes.shoot = Some(shoot);
        Ok(())
    }

    pub(super) fn advance_shoot(&mut self) {
        let Some(mut shoot) = self.bakes.shoot.take() else { return };
        shoot.enlist(self);
        for (&index, recorder) in &mut shoot.recorders {
            recorder.record(self, BodyId::Object(index));
        }
        let frame = self.world.tick - shoot.start;
        let last_stir = shoot.recorders.values().map(Recorder::last_stir).max().unwrap_or(0);
        let is_at_rest = frame >= last_stir + REST && frame >= *shoot.ticks.start();
        let is_full =
            frame >= *shoot.ticks.end() || shoot.recorders.len() * frame as usize >= FRAME_LIMIT;
        if !is_at_rest && !is_full {
            self.bakes.shoot = Some(shoot);
        } else if let Err(cause) = self.finish_shoot(shoot, frame, is_at_rest) {
            self.say(Tone::Failure, format!("error: {cause}"));
        }
    }

    fn finish_shoot(&mut self, shoot: Shoot, ticks: u32, is_at_rest: bool) -> Outcome {
        let Shoot { name, recorders, superseded, .. } = shoot;
        if recorders.is_empty() {
            return Err(format!(
                "the take of `{name}` has nothing in it; `prop_rigid` makes a prop"
            ));
        }
        let takes = recorders.into_values().map(Recorder::finish).collect::<Outcome<Vec<_>>>()?;
        let keys: usize = takes.iter().map(|take| take.animation.record().keys.len()).sum();
        let ending = if is_at_rest { "at rest" } else { "cut off" };
        let summary = format!(
            "baked `{name}`: {} in {keys} keys, {ending} after {ticks} ticks",
            counted(takes.len(), "object")
        );
        let ids = Vec::from_iter(takes.iter().filter_map(Take::object));
        let twins = listed(
            ids.iter()
                .enumerate()
                .filter(|&(at, id)| ids[..at].contains(id))
                .map(|(_, id)| id.to_string()),
        );
        if !twins.is_empty() {
            return Err(format!("a script cannot play objects apart that share an id: {twins}"));
        }

        let mut bakes = self.bakes.clone();
        bakes.forget(|take| superseded.iter().any(|old| Arc::ptr_eq(old, &take.animation)));
        takes.into_iter().try_for_each(|take| bakes.add(take))?;
        self.bakes = bakes;
        self.print(summary);
        Ok(())
    }
}
