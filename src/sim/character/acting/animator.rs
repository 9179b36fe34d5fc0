//! Which animation a character plays, and how one gives way to the next (AS-1 to AS-5).

use std::sync::Arc;

use glam::{Quat, Vec3};

use crate::{
    format::clip::{ClipFlags, Shortcut},
    level::{
        animation::mix_rotations,
        archive::Handle,
        body::{Clip, Frames, Kind, Listed, PARTS, Repertoire, State},
    },
    sim::{Digest, random::Random},
};

/// AS-2, AS-5.
const USUAL_BLEND: u16 = 8;

#[derive(Clone)]
pub struct Animator {
    pub clip: Arc<Clip>,
    frames: Arc<Frames>,
    pub frame: u16,
    previous_state: State,
    queued: Option<Kind>,
    variant: u16,
    blend: Option<Blend>,
    /// The ticks that are left of the hard one and of the soft one.
    pauses: [u16; 2],
    script: Option<Script>,
    jump: Option<Jump>,
}

/// AS-4: what was there at the moment of a change.
#[derive(Clone)]
struct Blend {
    rotations: [Quat; PARTS],
    height: f32,
    step: Vec3,
    ticks: u16,
    elapsed: u16,
}

/// SA-1.
#[derive(Clone, Copy, PartialEq)]
enum Script {
    Once,
    Hold(u32),
}

/// AS-7, with the velocity that is kept for the take-off.
#[derive(Clone, Copy)]
enum Jump {
    WindingUp(Vec3),
    TakingOff(Vec3),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Urgency {
    Now,
    WhenItCan,
    Queued,
}

/// Why the stand-in must take over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gap {
    NoSuch(Kind),
    Unreadable(Handle),
}

/// An animation that is ready to start.
pub struct Cue {
    clip: Arc<Clip>,
    frames: Arc<Frames>,
    shortcut: Option<Shortcut>,
}

/// What a lookup needs.
pub struct Casting<'a> {
    pub repertoire: &'a Repertoire,
    pub random: &'a mut Random,
}

impl Cue {
    pub fn of(clip: &Arc<Clip>) -> Result<Self, Gap> {
        let frames = clip.frames().map_err(|_| Gap::Unreadable(clip.handle))?;
        Ok(Self { clip: clip.clone(), frames: frames.clone(), shortcut: None })
    }
}

impl Casting<'_> {
    /// AS-1. A choice of one uses up no random number.
    pub fn look_up(&mut self, kind: Kind, state: State, variant: u16) -> Result<Option<Cue>, Gap> {
        let Some(candidates) = self.repertoire.candidates(kind, state, variant) else {
            return Ok(None);
        };
        let weight = |listed: &Listed| f32::from(listed.weight);
        let mut left = match candidates.clone().nth(1) {
            Some(_) => self.random.fraction() * candidates.clone().map(weight).sum::<f32>(),
            None => 0.0,
        };
        let drawn = candidates.clone().find(|listed| {
            left -= weight(listed);
            left < 0.0
        });
        let Some(Listed { clip, .. }) = drawn.or(candidates.clone().next()) else {
            return Ok(None);
        };
        let shortcut = clip.shortcut_from(state).filter(|_| clip.from != state);
        Ok(Some(Cue { shortcut, ..Cue::of(clip)? }))
    }

    /// AS-3: what a character falls back on.
    pub fn stand(&mut self, variant: u16) -> Result<Cue, Gap> {
        self.look_up(Kind::STAND, State::STANDING, variant)?.ok_or(Gap::NoSuch(Kind::STAND))
    }
}

impl Animator {
    pub fn new(Cue { clip, frames, .. }: Cue, variant: u16) -> Self {
        let (previous_state, pauses) = (clip.from, [0; 2]);
        let (queued, blend, script, jump) = Default::default();
        Self {
            clip,
            frames,
            frame: 0,
            previous_state,
            queued,
            variant,
            blend,
            pauses,
            script,
            jump,
        }
    }

    pub fn state(&self) -> State {
        self.clip.to
    }

    pub fn variant(&self) -> u16 {
        self.variant
    }

    pub fn is_scripted(&self) -> bool {
        self.script.is_some()
    }

    pub fn is_about_to_jump(&self) -> bool {
        self.jump.is_some()
    }

    pub fn is_blending(&self) -> bool {
        self.blend.is_some()
    }

    pub fn is_at_last_frame(&self) -> bool {
        self.frame + 1 >= self.frames.count()
    }

    /// AS-2, step 2.
    pub fn may_be_cut(&self, shortcut: Option<Shortcut>) -> bool {
        let is_atomic = self.clip.is_atomic_at(self.frame);
        !self.clip.kind.is_reaction()
            && !self.is_scripted()
            && (!is_atomic || shortcut.is_some_and(|shortcut| shortcut.cuts_atomic))
    }

    /// AS-2. Returns whether the lookup found anything.
    pub fn ask(
        &mut self,
        casting: &mut Casting,
        kind: Kind,
        urgency: Urgency,
    ) -> Result<bool, Gap> {
        if self.is_paused_for(kind)
            || casting.repertoire.first(kind, self.state(), self.variant).is_none()
        {
            return Ok(false);
        }
        let is_under_way = self.clip.kind == kind || Some(self.clip.kind) == kind.start();
        if urgency != Urgency::Queued
            && !is_under_way
            && let Some(cue) = casting.look_up(kind, self.state(), self.variant)?
            && (urgency == Urgency::Now || self.may_be_cut(cue.shortcut))
        {
            self.change_to(cue);
        } else {
            self.queued = Some(kind);
        }
        Ok(true)
    }

    fn is_paused_for(&self, kind: Kind) -> bool {
        let [hard, soft] = self.pauses.map(|left| left > 0);
        let is_let_through = [Kind::STAND, Kind::CROUCH].contains(&kind)
            || kind.is_landing()
            || (kind == Kind::BLOCK && !soft);
        (hard || soft) && !is_let_through
    }

    /// AS-2, step 4.
    pub fn change_to(&mut self, cue: Cue) {
        let ticks = cue.shortcut.map_or(USUAL_BLEND, |shortcut| shortcut.blend);
        let ticks = ticks.min(cue.clip.header.longest_blend);
        self.start(cue, ticks);
    }

    /// AS-5.
    pub fn set_variant(&mut self, casting: &mut Casting, variant: u16) -> Result<(), Gap> {
        if std::mem::replace(&mut self.variant, variant) == variant || self.is_scripted() {
            return Ok(());
        }
        let cue = casting.look_up(self.clip.kind, self.previous_state, variant)?;
        if let Some(cue) = cue.filter(|cue| cue.clip.header.variant > self.clip.header.variant) {
            let previous_state = self.previous_state;
            self.start(cue, USUAL_BLEND);
            self.previous_state = previous_state;
        }
        Ok(())
    }

    /// SA-1, UN-22. Without a hold it plays once.
    pub fn play(&mut self, cue: Cue, hold: Option<u32>, blend: u16) {
        self.start(cue, blend);
        self.script = Some(hold.map_or(Script::Once, Script::Hold));
    }

    fn start(&mut self, Cue { clip, frames, .. }: Cue, ticks: u16) {
        let (height, step) = (self.height(), self.step());
        self.blend = (ticks > 0).then(|| Blend {
            rotations: self.rotations(),
            height,
            step,
            ticks,
            elapsed: 0,
        });
        if self.clip.header.pauses != [0; 2] && !self.clip.leads_to(&clip) {
            self.pauses = self.clip.header.pauses;
        }
        self.jump = clip.kind.is_jump().then_some(Jump::WindingUp(step));
        self.previous_state = self.state();
        (self.clip, self.frames, self.frame) = (clip, frames, 0);
        (self.queued, self.script) = (None, None);
    }

    /// AS-3. Returns by how many radians the animation that has ended turns the character.
    pub fn advance(&mut self, casting: &mut Casting) -> Result<f32, Gap> {
        let has_ended = self.is_at_last_frame();
        self.run_on();
        if let Some(Script::Hold(left)) = &mut self.script {
            *left = left.saturating_sub(1);
        }
        let turn = if has_ended { self.clip.header.final_rotation } else { 0.0 };
        match self.script {
            Some(Script::Hold(0)) => {
                let from_here = casting.look_up(Kind::STAND, self.state(), self.variant)?;
                self.change_to(from_here.map_or_else(|| casting.stand(self.variant), Ok)?);
            }
            Some(Script::Hold(_)) if has_ended => self.frame = 0,
            _ if has_ended => self.go_on(casting)?,
            _ => {}
        }
        Ok(turn)
    }

    /// One tick within the animation, which rests on its last frame.
    pub fn run_on(&mut self) {
        self.frame += u16::from(!self.is_at_last_frame());
        self.pauses = self.pauses.map(|left| left.saturating_sub(1));
        self.blend.take_if(|blend| {
            blend.elapsed += 1;
            blend.elapsed >= blend.ticks
        });
    }

    fn go_on(&mut self, casting: &mut Casting) -> Result<(), Gap> {
        let queued = self.queued.map(|kind| casting.look_up(kind, self.state(), self.variant));
        let cue = queued.transpose()?.flatten().map_or_else(|| casting.stand(self.variant), Ok)?;
        let (jump, is_flight) = (self.jump, cue.clip.from.is_airborne());
        self.start(cue, self.clip.header.end_blend);
        if let Some(Jump::WindingUp(velocity)) = jump.filter(|_| is_flight) {
            self.jump = Some(Jump::TakingOff(velocity));
        }
        Ok(())
    }

    /// AS-7: once, the velocity that was kept, if the time has come to leave the ground.
    pub fn take_off(&mut self) -> Option<Vec3> {
        match self.jump.take_if(|jump| matches!(jump, Jump::TakingOff(_)))? {
            Jump::TakingOff(velocity) | Jump::WindingUp(velocity) => Some(velocity),
        }
    }

    /// Of the pelvis above the feet, before the character's scale.
    pub fn height(&self) -> f32 {
        let own = self.frames.height(self.frame);
        self.blend.as_ref().map_or(own, |it| it.height + (own - it.height) * it.share())
    }

    /// PO-1.
    pub fn step(&self) -> Vec3 {
        let own = self.frames.step(self.frame);
        let blend =
            self.blend.as_ref().filter(|_| !self.clip.has(ClipFlags::DontInterpolateVelocity));
        blend.map_or(own, |blend| blend.step.lerp(own, blend.share()))
    }

    pub fn rotations(&self) -> [Quat; PARTS] {
        let own = self.frames.rotations(self.frame);
        let Some(blend) = &self.blend else { return own };
        std::array::from_fn(|part| mix_rotations(blend.rotations[part], own[part], blend.share()))
    }

    /// An animation goes by what it is for, so that no hash depends on how the files were packed.
    pub(in crate::sim) fn digest(&self, digest: &mut Digest) {
        let Self { clip, frame, variant, pauses: [hard, soft], .. } = self;
        let queued = self.queued.map_or(u16::MAX, |kind| kind.0);
        let (ticks, elapsed) = self.blend.as_ref().map_or((0, 0), |it| (it.ticks, it.elapsed));
        let purpose =
            [clip.kind.0, clip.from.0, clip.to.0, clip.header.variant, clip.header.frames];
        let progress =
            [*frame, self.previous_state.0, queued, *variant, *hard, *soft, ticks, elapsed];
        digest.words(&purpose.map(u32::from));
        digest.words(&progress.map(u32::from));
        digest.words(&[match self.script {
            None => 0,
            Some(Script::Once) => u32::MAX,
            Some(Script::Hold(left)) => left,
        }]);
        digest.vectors(&[self.step()]);
        if let Some(Jump::WindingUp(velocity) | Jump::TakingOff(velocity)) = self.jump {
            digest.vectors(&[velocity]);
        }
    }
}

impl Blend {
    /// UN-19.
    fn share(&self) -> f32 {
        f32::from(self.elapsed) / f32::from(self.ticks)
    }
}
