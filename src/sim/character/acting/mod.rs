//! A character's posed body (AS, PO, SA). Where its class lacks what is needed, the stand-in of UN-6
//! and UN-7 takes over, until the character wants something else.

mod animator;
mod pose;
mod requests;

use std::sync::Arc;

use glam::Mat3;

pub use self::{
    animator::{Animator, Gap},
    pose::{LEAST_HEIGHT, Pose},
    requests::is_asked_for,
};
use self::{
    animator::{Casting, Cue, Urgency},
    requests::Wish,
};
use super::{Character, Posture};
use crate::{
    format::clip::ClipFlags,
    level::{
        Level,
        body::{
            Clip, Kind, Lack, Skeleton, State,
            strides::{Gait, SPRINT_VARIANT},
        },
    },
    sim::{Event, Omission, World, shortest_turn},
};

/// BD-4: either hand's bit will do.
const PISTOL_VARIANT: u16 = 0x800 | 0x1000;
const RIFLE_VARIANT: u16 = 0x2000 | 0x4000;

#[derive(Clone)]
pub enum Acting {
    /// It is tried again once the character wants another type than this.
    StandIn {
        for_want_of: Option<Kind>,
    },
    Posed(Box<Actor>),
}

#[derive(Clone)]
pub struct Actor {
    pub skeleton: Arc<Skeleton>,
    pub animator: Animator,
    pub pose: Pose,
    /// PO-5: above the feet, as it was before the frame advanced.
    pub pelvis_height: f32,
    /// AS-9: it is dead, and its last fall has ended.
    pub is_at_rest: bool,
}

impl Acting {
    pub(super) const UNTRIED: Self = Self::StandIn { for_want_of: None };
}

impl Character {
    /// Those that [`Self::doing`] can give for the stand-in.
    pub const STAND_IN_STATES: [State; 5] =
        [State::STANDING, State::CROUCH, State::FLYING, State::FALLEN_BACK, State::FALLEN_FRONT];

    /// Likewise, whether it can give this type.
    pub fn stand_in_shows(kind: Kind) -> bool {
        let others =
            [Kind::STAND, Kind::CROUCH, Kind::JUMP, Kind::FLY, Kind::FLAIL, Kind::CONSOLE_WALK];
        Gait::kinds().chain(others).any(|shown| shown == kind)
    }

    pub fn actor(&self) -> Option<&Actor> {
        match &self.acting {
            Acting::Posed(actor) => Some(actor),
            Acting::StandIn { .. } => None,
        }
    }

    pub(super) fn actor_mut(&mut self) -> Option<&mut Actor> {
        match &mut self.acting {
            Acting::Posed(actor) => Some(actor),
            Acting::StandIn { .. } => None,
        }
    }

    pub fn animator(&self) -> Option<&Animator> {
        self.actor().map(|actor| &actor.animator)
    }

    pub fn is_playing_a_scripted_animation(&self) -> bool {
        self.is_alive() && self.animator().is_some_and(Animator::is_scripted)
    }

    /// The type and the state of its animation, or of the one that the stand-in stands for.
    pub fn doing(&self) -> (Kind, State) {
        if let Some(animator) = self.animator() {
            return (animator.clip.kind, animator.state());
        }
        let state = match self.posture {
            Posture::Lying { face_down: true, .. } => State::FALLEN_FRONT,
            Posture::Lying { .. } => State::FALLEN_BACK,
            _ if !self.on_ground() => State::FLYING,
            Posture::Crouched => State::CROUCH,
            Posture::Standing => State::STANDING,
        };
        (if self.has_just_jumped() { Kind::JUMP } else { Wish::of(self).kind }, state)
    }

    pub fn can_turn(&self) -> bool {
        !self.is_lying() && self.animator().is_none_or(|it| !it.clip.has(ClipFlags::NoTurn))
    }

    /// AS-5.
    fn variant(&self, level: &Level) -> u16 {
        let in_hand = self.weapon.filter(|_| !self.holstered);
        let weapon = in_hand.map_or(0, |class| match level.classes.weapons[class].is_two_handed {
            true => RIFLE_VARIANT,
            false => PISTOL_VARIANT,
        });
        weapon | if self.controls.sprinting { SPRINT_VARIANT } else { 0 }
    }

    fn take_posture_from(&mut self, state: State) {
        self.posture = match self.posture {
            _ if state.is_crouched() => Posture::Crouched,
            _ if !state.is_lying() => Posture::Standing,
            Posture::Lying { face_down, ticks } => Posture::Lying { face_down, ticks },
            _ => Posture::Lying { face_down: state == State::FALLEN_FRONT, ticks: 0 },
        };
    }
}

impl World {
    /// On activation, and after a change of class: it stands, if its class has a body.
    pub(super) fn take_the_stage(&mut self, level: &Level, index: usize) {
        let character = &mut self.characters[index];
        character.acting = Acting::UNTRIED;
        if !character.is_active() {
            return;
        }
        let class = character.class;
        let is_worth_a_word = match level.classes.characters[class].anatomy.rig() {
            Ok((_, repertoire)) => repertoire.faults().next().is_some(),
            Err(lack) => !matches!(lack, Lack::Class),
        };
        if is_worth_a_word {
            self.events.push(Event::Omitted(Omission::Body { class }));
        }
        self.try_posing(level, index);
        self.reshape(index);
    }

    fn try_posing(&mut self, level: &Level, index: usize) {
        let character = &self.characters[index];
        let Ok((_, repertoire)) = level.classes.characters[character.class].anatomy.rig() else {
            return;
        };
        let variant = character.variant(level);
        let mut casting = Casting { repertoire, random: &mut self.random };
        let cue = match character.doing() {
            (_, state) if state.is_lying() => casting.look_up(Kind::STAND, state, variant),
            (_, State::CROUCH) => casting.look_up(Kind::CROUCH, State::CROUCH, variant),
            _ => Ok(None),
        };
        match cue.and_then(|cue| match cue {
            None if character.is_lying() => Err(Gap::NoSuch(Kind::KNOCKDOWN)),
            None => casting.stand(variant),
            Some(cue) => Ok(cue),
        }) {
            Ok(cue) => self.begin_acting(level, index, cue),
            Err(gap) => self.give_way_to_stand_in(index, gap),
        }
    }

    fn begin_acting(&mut self, level: &Level, index: usize, cue: Cue) {
        let character = &mut self.characters[index];
        let class = &level.classes.characters[character.class];
        let Ok(skeleton) = class.anatomy.skeleton().cloned() else { return };
        let (animator, scale) =
            (Animator::new(cue, character.variant(level)), self.tuning.scale(class));
        let pelvis_height = animator.height() * scale;
        let pose =
            Pose::new(&skeleton, animator.rotations(), character.turn(), pelvis_height, scale);
        let is_at_rest = !character.is_alive();
        let actor = Actor { skeleton, animator, pose, pelvis_height, is_at_rest };
        character.acting = Acting::Posed(Box::new(actor));
    }

    fn give_way_to_stand_in(&mut self, index: usize, gap: Gap) {
        let character = &mut self.characters[index];
        character.acting = Acting::StandIn { for_want_of: Some(Wish::of(character).kind) };
        self.events.push(Event::Omitted(Omission::Animation { class: character.class, gap }));
    }

    /// `None` if it is not posed, or no longer.
    fn direct<T>(
        &mut self,
        level: &Level,
        index: usize,
        act: impl FnOnce(&mut Animator, &mut Casting) -> Result<T, Gap>,
    ) -> Option<T> {
        let character = &mut self.characters[index];
        let anatomy = &level.classes.characters[character.class].anatomy;
        let animator = &mut character.actor_mut()?.animator;
        let mut casting =
            Casting { repertoire: anatomy.repertoire().ok()?, random: &mut self.random };
        let result = act(animator, &mut casting);
        let state = animator.state();
        character.take_posture_from(state);
        result.map_err(|gap| self.give_way_to_stand_in(index, gap)).ok()
    }

    /// PO-6: input asks for animations, and then the pelvis height is read.
    pub(super) fn ask_for_animations(&mut self, level: &Level, index: usize) {
        let character = &self.characters[index];
        let class = &level.classes.characters[character.class];
        if !character.is_active() || class.anatomy.skeleton().is_err() {
            return;
        }
        let (wish, variant) = (Wish::of(character), character.variant(level));
        if let Acting::StandIn { for_want_of } = character.acting
            && (for_want_of != Some(wish.kind) && character.on_ground() && !character.is_lying())
        {
            self.try_posing(level, index);
        }
        if self.characters[index].is_alive() {
            self.direct(level, index, |animator, casting| {
                animator.set_variant(casting, variant)?;
                animator.follow(casting, wish)
            });
        }
        let scale = self.tuning.scale(class);
        match &mut self.characters[index].acting {
            Acting::Posed(actor) => actor.pelvis_height = actor.animator.height() * scale,
            // The stand-in jumps, and it is not the gait that was lacking.
            Acting::StandIn { for_want_of } if wish.jumps() => *for_want_of = None,
            Acting::StandIn { .. } => {}
        }
    }

    /// PO-6: the frame advances, and the pose is built.
    pub(super) fn advance_animation(&mut self, level: &Level, index: usize) {
        let character = &mut self.characters[index];
        let is_alive = character.is_alive();
        let Some(actor) = character.actor_mut().filter(|actor| !actor.is_at_rest) else { return };
        if is_alive {
            let turn = self.direct(level, index, Animator::advance).unwrap_or(0.0);
            let character = &mut self.characters[index];
            if turn != 0.0 {
                character.facing = shortest_turn(character.facing + turn.to_degrees());
            }
        } else {
            actor.is_at_rest = actor.animator.is_at_last_frame();
            actor.animator.run_on();
        }
        self.build_pose(level, index);
    }

    fn build_pose(&mut self, level: &Level, index: usize) {
        let character = &mut self.characters[index];
        let scale = self.tuning.scale(&level.classes.characters[character.class]);
        let (turn, is_carried): (Mat3, _) = (character.turn(), character.carried_turn.is_some());
        let Some(Actor { skeleton, animator, pose, pelvis_height, .. }) = character.actor_mut()
        else {
            return;
        };
        // SA-4: the feet were put under the OBAN by the height that was read.
        let height = if is_carried { *pelvis_height } else { animator.height() * scale };
        *pose = Pose::new(skeleton, animator.rotations(), turn, height, scale);
    }

    /// AS-8.
    pub(super) fn ask_for_landing(&mut self, level: &Level, index: usize, is_hurt: bool) {
        let keys = self.characters[index].controls.keys;
        if self.characters[index].is_alive() {
            self.direct(level, index, |animator, casting| animator.land(casting, keys, is_hurt));
        }
    }

    /// AS-9.
    pub(super) fn ask_for_fall(&mut self, level: &Level, index: usize, face_down: bool) {
        self.direct(level, index, |animator, casting| animator.fall(casting, face_down));
    }

    /// CO-4. Returns its action frame, if the character has it.
    pub(in crate::sim) fn ask_for_gesture(
        &mut self,
        level: &Level,
        index: usize,
        kind: Kind,
    ) -> Option<u16> {
        self.direct(level, index, |animator, casting| {
            let is_found = animator.ask(casting, kind, Urgency::Now)?;
            Ok(is_found.then(|| animator.clip.action_frame()))
        })?
    }

    /// SA-1. Its class must have a body.
    pub fn animate(
        &mut self,
        level: &Level,
        index: usize,
        clip: &Arc<Clip>,
        hold: Option<u32>,
        blend: u16,
    ) {
        self.activate(level, index);
        let character = &self.characters[index];
        if !character.is_alive() || !character.is_active() {
            return;
        }
        if character.actor().is_none()
            && let Ok(cue) = Cue::of(clip)
        {
            self.begin_acting(level, index, cue);
        }
        match Cue::of(clip) {
            Ok(cue) => {
                self.direct(level, index, |animator, _| {
                    animator.play(cue, hold, blend);
                    Ok(())
                });
                self.build_pose(level, index);
                self.reshape(index);
            }
            Err(gap) => {
                let class = self.characters[index].class;
                self.events.push(Event::Omitted(Omission::Animation { class, gap }));
            }
        }
    }
}
