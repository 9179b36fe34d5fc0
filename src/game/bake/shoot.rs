//! `prop_take`: baking every prop, and noting what is done to other objects, until all is at rest.

use std::{collections::BTreeMap, ops::RangeInclusive, sync::Arc};

use super::{
    FRAME_LIMIT, check_length,
    recorder::Recorder,
    script::check_scene_name,
    take::{Cue, Presence, Take},
};
use crate::{
    format::text::{counted, listed},
    game::{Game, message::Tone, table::Outcome},
    level::animation::Animation,
    sim::BodyId,
};

/// A scene in which nothing has stirred for so many ticks is over.
const REST: u32 = 60;

#[derive(Clone)]
pub struct Shoot {
    pub name: String,
    start: u32,
    ticks: RangeInclusive<u32>,
    /// Every object that a script could name, by its index. Any of them may yet become a prop.
    cast: BTreeMap<usize, Member>,
    /// Those of the last take, which stay until this one is whole.
    superseded: Arc<[Arc<Animation>]>,
}

#[derive(Clone)]
struct Member {
    presence: Presence,
    cues: Vec<Cue>,
    /// From when it is first in the world.
    recorder: Option<Recorder>,
    has_been_a_prop: bool,
}

impl Shoot {
    fn watch(&mut self, game: &Game) {
        let frame = (game.world.tick - self.start) as u16;
        for (index, (object, entry)) in
            game.world.objects.iter().zip(&game.document.objects).enumerate()
        {
            let Some(id) = entry.script_id.filter(|_| entry.is_object()) else { continue };
            let (body, presence) = (BodyId::Object(index), Presence::of(object));
            let member = self.cast.entry(index).or_insert_with(|| {
                // One that is added to the level meanwhile is taken to have been created then.
                let is_absent = frame > 0 || presence == Presence::Absent;
                let presence = if is_absent { Presence::Absent } else { Presence::Shown };
                Member { presence, cues: Vec::new(), recorder: None, has_been_a_prop: false }
            });
            let was = std::mem::replace(&mut member.presence, presence);
            member.cues.extend((was != presence).then_some(Cue { frame, id, was, presence }));
            member.has_been_a_prop |= object.created && object.is_driven;
            if member.recorder.is_none() && object.created {
                let (name, scene) = (format!("{}_{id}", self.name), Some(self.name.clone()));
                member.recorder = Recorder::new(game, body, name, scene).ok();
                member
                    .recorder
                    .iter_mut()
                    .filter(|_| frame > 0)
                    .for_each(|it| it.backdate(self.start));
            }
            member.recorder.iter_mut().filter(|_| frame > 0).for_each(|it| it.record(game, body));
        }
    }

    /// 0 if nothing has happened yet.
    fn last_stir(&self) -> u32 {
        let stir = |member: &Member| {
            let moved = member
                .recorder
                .as_ref()
                .filter(|_| member.has_been_a_prop)
                .map(Recorder::last_move);
            moved.max(member.cues.last().map(|cue| cue.frame.into()))
        };
        self.cast.values().filter_map(stir).max().unwrap_or(0)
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
            cast: BTreeMap::new(),
            superseded: self
                .bakes
                .takes
                .iter()
                .filter(is_its)
                .map(|it| it.animation.clone())
                .collect(),
        };
        shoot.watch(self);
        self.bakes.shoot = Some(shoot);
        Ok(())
    }

    pub(super) fn advance_shoot(&mut self) {
        let Some(mut shoot) = self.bakes.shoot.take() else { return };
        shoot.watch(self);
        let (frame, last_stir) = (self.world.tick - shoot.start, shoot.last_stir());
        let is_at_rest = last_stir > 0 && frame >= (last_stir + REST).max(*shoot.ticks.start());
        let frames = shoot.cast.values().flat_map(|it| &it.recorder).count() * frame as usize;
        if !is_at_rest && frame < *shoot.ticks.end() && frames < FRAME_LIMIT {
            self.bakes.shoot = Some(shoot);
            return;
        }
        let ending = match is_at_rest {
            true => format!("at rest after {frame} ticks"),
            false if last_stir == 0 => format!("of which none has moved in {frame} ticks"),
            false => format!("cut off after {frame} ticks"),
        };
        if let Err(cause) = self.finish_shoot(shoot, &ending) {
            self.say(Tone::Failure, format!("error: {cause}"));
        }
    }

    fn finish_shoot(
        &mut self,
        Shoot { name, cast, superseded, .. }: Shoot,
        ending: &str,
    ) -> Outcome {
        let (props, others): (Vec<_>, Vec<_>) =
            cast.into_values().partition(|it| it.has_been_a_prop);
        let recorders = props.into_iter().filter_map(|member| member.recorder);
        let mut takes = recorders.map(Recorder::finish).collect::<Outcome<Vec<_>>>()?;
        let Some(first) = takes.first_mut() else {
            return Err(format!("the take of `{name}` has no prop in it; `prop_rigid` makes one"));
        };
        first.part.cues = others.into_iter().flat_map(|member| member.cues).collect();

        let ids = Vec::from_iter(takes.iter().filter_map(Take::object));
        let twins = ids.iter().enumerate().filter(|&(at, id)| ids[..at].contains(id));
        let twins = listed(twins.map(|(_, id)| id.to_string()));
        if !twins.is_empty() {
            return Err(format!("a script cannot play objects apart that share an id: {twins}"));
        }
        let keys: usize = takes.iter().map(|take| take.animation.record().keys.len()).sum();
        let mut bakes = self.bakes.clone();
        bakes.forget(|take| superseded.iter().any(|old| Arc::ptr_eq(old, &take.animation)));
        takes.into_iter().try_for_each(|take| bakes.add(take))?;
        self.bakes = bakes;
        self.print(format!(
            "baked `{name}`: {} in {keys} keys, {ending}",
            counted(ids.len(), "object")
        ));
        Ok(())
    }
}
