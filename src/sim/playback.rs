//! Playing an OBAN, one frame a tick (AN-1).

use std::sync::Arc;

use crate::{format::animation::AnimationFlags, level::animation::Animation};

#[derive(Clone, Debug)]
pub struct Playback {
    pub animation: Arc<Animation>,
    pub frame: i32,
    pub backwards: bool,
    pub playing: bool,
}

impl Playback {
    pub fn stopped(animation: Arc<Animation>) -> Self {
        Self { animation, frame: 0, backwards: false, playing: false }
    }

    /// `chance`, from 0 to 1, picks the frame of an animation that starts at random.
    pub fn start(&mut self, chance: f32) {
        let random = self.animation.has(AnimationFlags::RandomStartFrame);
        self.frame = if random { (chance * self.animation.frames() as f32) as i32 } else { 0 };
        self.backwards = false;
        self.playing = true;
    }

    pub fn wants_to_start(&self) -> bool {
        !self.playing && self.animation.has(AnimationFlags::Autostart)
    }

    pub fn loops(&self) -> bool {
        self.animation.has(AnimationFlags::NormalLoop | AnimationFlags::BackToBackLoop)
    }

    pub fn is_at_last_frame(&self) -> bool {
        self.frame + 1 >= self.animation.frames()
    }

    pub fn advance(&mut self) {
        let last = self.animation.frames() - 1;
        self.frame += if self.backwards { -1 } else { 1 };
        if self.frame <= 0 {
            self.frame = 0;
            self.backwards = false;
        } else if self.frame > last {
            if self.animation.has(AnimationFlags::BackToBackLoop) {
                self.frame = last;
                self.backwards = true;
            } else if self.animation.has(AnimationFlags::NormalLoop) {
                self.frame = 0;
            } else {
                self.frame = last;
                self.playing = false;
            }
        }
    }
}
