//! Baking: recording how an object or a character moves, as an OBAN that plays it again.

mod proof;
mod recorder;
mod script;
mod shoot;
mod take;

use std::{collections::BTreeSet, sync::Arc};

use self::{recorder::Recorder, shoot::Shoot, take::Actor};
pub use self::{
    script::{Scene, has_own_scripts, is_of_a_scene},
    take::{StoredTake, Take},
};
use super::{Game, literal_range, message::Tone, table::Outcome};
use crate::{
    bsl::quoted,
    document::{
        Step,
        edit::{Edit, Field},
    },
    format::{name, text::one_line},
    level::{Level, animation::Animation, objects::PhysicsType},
    sim::BodyId,
};

/// An OBAN counts its frames in 16 bits, and one of them is the start.
const LONGEST_BAKE: u32 = 65534;
const BAKE_LIMIT: usize = 512;
/// Of those being baked at once, and of the staged paths that are kept.
const FRAME_LIMIT: usize = 2_000_000;
/// Without the tag.
const LONGEST_NAME: usize = name::LONGEST_NAME - 4;

#[derive(Clone, Default)]
pub struct Bakes {
    /// Each with its length in ticks.
    running: Vec<(Recorder, u32)>,
    shoot: Option<Shoot>,
    /// They outlast a reset and a reload.
    takes: Vec<Take>,
}

/// `what` is as in "an OBAN".
pub(super) fn check_name(what: &str, name: &str) -> Outcome {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-".contains(c);
    if !(1..=LONGEST_NAME).contains(&name.len()) || !name.chars().all(is_plain) {
        return Err(format!(
            "`{name}` cannot name {what}; use up to {LONGEST_NAME} letters, digits, `_` and `-`"
        ));
    }
    Ok(())
}

/// A recording may be a stranger's, and this goes into a script.
pub(super) fn check_character(who: &str) -> Outcome {
    let is_quoted = || quoted(who.trim_matches('"')).is_ok_and(|again| again == who);
    if who.parse::<i32>().is_err() && !is_quoted() {
        return Err(format!("a script cannot call a character `{}`", one_line(who)));
    }
    Ok(())
}

fn check_length(ticks: u32) -> Outcome {
    if !(1..=LONGEST_BAKE).contains(&ticks) {
        return Err(format!("an OBAN holds from 1 to {LONGEST_BAKE} ticks, not {ticks}"));
    }
    Ok(())
}

impl Bakes {
    pub fn takes(&self) -> &[Take] {
        &self.takes
    }

    /// It replaces an earlier take of its name.
    pub(super) fn add(&mut self, mut take: Take) -> Outcome {
        self.forget(|old| old.animation.name.eq_ignore_ascii_case(&take.animation.name));
        if self.takes.len() >= BAKE_LIMIT {
            return Err(format!("the limit is {BAKE_LIMIT} bakes"));
        }
        let kept: usize = self.takes.iter().flat_map(|it| &it.staged).map(|path| path.len()).sum();
        take.staged.take_if(|path| kept + path.len() > FRAME_LIMIT);
        self.takes.push(take);
        Ok(())
    }

    pub(super) fn forget(&mut self, is_gone: impl Fn(&Take) -> bool) {
        self.takes.retain(|take| !is_gone(take));
    }

    /// Whose bake has this name, whether it is running or finished.
    fn owner_of(&self, name: &str) -> Option<&Actor> {
        let running = self.running.iter().map(|(it, _)| (&it.name, &it.part));
        let mut all = running.chain(self.takes.iter().map(|it| (&it.animation.name, &it.part)));
        all.find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, part)| &part.actor)
    }

    pub fn is_running(&self) -> bool {
        self.titles_running().next().is_some()
    }

    /// As [`Take::title`] will give them.
    pub fn titles_running(&self) -> impl Iterator<Item = &String> {
        let loose = self.running.iter().map(|(it, _)| it.part.scene.as_ref().unwrap_or(&it.name));
        loose.chain(self.shoot.as_ref().map(|shoot| &shoot.name))
    }

    /// What is left when the level starts again.
    pub(super) fn finished(&self) -> Self {
        Self { takes: self.takes.iter().map(Take::of_an_earlier_run).collect(), ..Self::default() }
    }

    /// For an export: adds each take, and puts each baked object where its first one starts.
    pub fn apply_to(&self, level: &mut Level) -> Outcome {
        let (mut takes, mut placed) = (Vec::from_iter(&self.takes), BTreeSet::new());
        takes.sort_by_key(|take| take.part.start);
        for take @ Take { animation, .. } in takes {
            level.animations.insert(animation.name.clone(), animation.clone());
            let Some(id) = take.object().filter(|&id| placed.insert(id)) else { continue };
            if level.objects.iter().any(|entry| entry.script_id == Some(id)) {
                let first = animation.record().keys[0];
                for field in [
                    Field::Position(first.position.0),
                    Field::Orientation(first.rotation.0),
                    Field::Type(PhysicsType::Animated),
                    Field::Animation(Some(animation.name.clone())),
                ] {
                    Edit::Set(id.into(), field).apply(level)?;
                }
            }
        }
        Ok(())
    }
}

impl Game {
    /// A take, or one of the level's.
    pub fn animation(&self, name: &str) -> Option<&Arc<Animation>> {
        let mut takes = self.bakes.takes.iter().map(|take| &take.animation);
        let untagged = name.strip_prefix("OBAN").unwrap_or(name);
        takes
            .find(|take| take.name.eq_ignore_ascii_case(untagged))
            .or(self.document.animation(name))
    }

    /// Whether a scene's script creates this object, and it has the mesh of such a piece. It has then
    /// come from an export of that scene, and another take may build it anew.
    pub fn is_from_an_earlier_take(&self, id: u16, piece: &str) -> bool {
        let is_such = |name: &str| {
            let stem = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_');
            stem.eq_ignore_ascii_case(piece)
        };
        let has = |level: &Level| {
            level.objects.iter().any(|it| it.script_id == Some(id) && is_such(&it.name))
        };
        let is_built_here = |step: &Arc<Step>| match step.edit() {
            Some(Edit::Shape { id: new, .. }) => *new == id,
            Some(Edit::Build(pieces)) => pieces.iter().any(|new| new.id == id),
            _ => false,
        };
        let mut calls = self.document.program().uses().filter(|(function, used)| {
            is_of_a_scene(&function.source) && &*used.name == "obj_create"
        });
        has(&self.document)
            && !self.document.steps().iter().any(is_built_here)
            && calls.any(|(_, used)| {
                literal_range(&used.arguments).is_some_and(|ids| ids.contains(&id.into()))
            })
    }

    /// Starts them all, or none. Frame 0 is the present moment.
    pub(super) fn start_bakes(&mut self, named: &[(BodyId, String)], ticks: u32) -> Outcome {
        check_length(ticks)?;
        let frames = self.bakes.running.iter().map(|(_, ticks)| *ticks as usize).sum::<usize>()
            + named.len() * ticks as usize;
        if frames > FRAME_LIMIT
            || self.bakes.running.len() + self.bakes.takes.len() + named.len() > BAKE_LIMIT
        {
            return Err(format!(
                "the limit is {BAKE_LIMIT} bakes, and {FRAME_LIMIT} frames being baked at once"
            ));
        }
        let recorders = named.iter().map(|(body, name)| self.recorder(*body, name));
        for recorder in recorders.collect::<Outcome<Vec<_>>>()? {
            self.bakes
                .running
                .retain(|(other, _)| !other.name.eq_ignore_ascii_case(&recorder.name));
            self.bakes.running.push((recorder, ticks));
        }
        Ok(())
    }

    /// One that begins during a take is a part of that scene.
    fn recorder(&self, body: BodyId, name: &str) -> Outcome<Recorder> {
        let name = name.strip_prefix("OBAN").unwrap_or(name);
        check_name("an OBAN", name)?;
        if self.document.animation(name).is_some_and(|known| !known.is_foreign) {
            return Err(format!("the level has an OBAN{name} of its own; choose another name"));
        }
        let scene = self.bakes.shoot.as_ref().map(|shoot| shoot.name.clone());
        let recorder = Recorder::new(self, body, name.to_owned(), scene)?;
        if let BodyId::Object(index) = body {
            self.present_object(index)?;
        }
        let owner = match self.bakes.owner_of(name).filter(|&it| *it != recorder.part.actor) {
            None => return Ok(recorder),
            Some(Actor::Object(id)) => format!("object {id}"),
            Some(Actor::Character(who)) => format!("character {who}"),
        };
        Err(format!("OBAN{name} is the bake of {owner}; choose another name"))
    }

    /// Adds this tick to each bake.
    pub(super) fn advance_bakes(&mut self) {
        for (mut recorder, ticks) in std::mem::take(&mut self.bakes.running) {
            let body = self.world.resolve(recorder.body);
            match body {
                Some(body) => recorder.record(self, body),
                None => {
                    let text =
                        format!("OBAN{} ends early, as its character has gone", recorder.name);
                    self.say(Tone::Warning, text);
                }
            }
            if body.is_some() && recorder.frames() <= ticks {
                self.bakes.running.push((recorder, ticks));
            } else if let Err(cause) = self.finish_bake(recorder) {
                self.say(Tone::Failure, format!("error: {cause}"));
            }
        }
        self.advance_shoot();
    }

    fn finish_bake(&mut self, recorder: Recorder) -> Outcome {
        let (frames, take) = (recorder.frames(), recorder.finish()?);
        let (name, keys) = (&take.animation.name, take.animation.record().keys.len());
        let summary = format!("baked OBAN{name}: {frames} frames in {keys} keys");
        self.bakes.add(take)?;
        self.print(summary);
        Ok(())
    }
}
