//! Where the game's camera is: following the player (CA-1), or doing what a script asked.

use glam::{Affine3, Vec3};

use super::Game;
use crate::{
    collide::QuadFlags,
    sim::{heading, playback::Playback},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub eye: Vec3,
    /// Of unit length.
    pub forward: Vec3,
}

#[derive(Clone, Debug)]
pub enum Shot {
    Follow,
    Fixed(Camera),
    Flying(Playback),
    Easing {
        from: Camera,
        to: Camera,
        elapsed: u32,
        ticks: u32,
    },
    /// In degrees from straight behind the player.
    Orbit {
        angle: f32,
        per_tick: f32,
        stop: Option<f32>,
    },
}

impl Camera {
    pub fn looking_at(eye: Vec3, target: Vec3) -> Self {
        Self { eye, forward: (target - eye).normalize_or(Vec3::Z) }
    }

    /// Assumed: a camera's OBAN looks down its own −Z, as in the tool that made them.
    pub fn from_pose(pose: Affine3) -> Self {
        Self::looking_at(
            pose.translation,
            pose.translation - pose.matrix3.z_axis.normalize_or_zero() * 100.0,
        )
    }

    fn mix(self, other: Self, share: f32) -> Self {
        Self {
            eye: self.eye.lerp(other.eye, share),
            forward: self.forward.lerp(other.forward, share).normalize_or(other.forward),
        }
    }
}

/// A moment between two ticks, and the mouse movement that the next one will apply.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    /// 0 is the start of the last tick and 1 is its end.
    pub share: f32,
    pub turn: f32,
    pub tilt: f32,
}

impl Moment {
    pub const NOW: Self = Self { share: 1.0, turn: 0.0, tilt: 0.0 };

    pub fn between(self, before: Vec3, after: Vec3) -> Vec3 {
        before.lerp(after, self.share)
    }
}

impl Shot {
    /// An orbit never counts as busy.
    pub fn is_busy(&self) -> bool {
        matches!(self, Self::Flying(_) | Self::Easing { .. })
    }

    /// One tick on. Returns whether the move has just ended.
    fn advance(&mut self) -> bool {
        match self {
            Self::Follow | Self::Fixed(_) => false,
            Self::Flying(playback) => {
                playback.advance();
                !playback.playing
            }
            Self::Easing { elapsed, ticks, .. } => {
                *elapsed += 1;
                elapsed >= ticks
            }
            Self::Orbit { angle, per_tick, stop } => {
                *angle += *per_tick;
                if let Some(stop) = stop.filter(|stop| angle.abs() >= stop.abs()) {
                    *angle = stop.abs().copysign(*angle);
                    *per_tick = 0.0;
                }
                false
            }
        }
    }
}

impl Game {
    pub fn camera(&self, moment: Moment) -> Camera {
        match &self.shot {
            Shot::Follow => self.follow_camera(moment, 0.0),
            Shot::Orbit { angle, per_tick, .. } => {
                self.follow_camera(moment, angle - per_tick * (1.0 - moment.share))
            }
            Shot::Fixed(camera) => *camera,
            Shot::Flying(playback) => {
                let at = |frame| Camera::from_pose(playback.animation.pose(frame));
                at(playback.frame - 1).mix(at(playback.frame), moment.share)
            }
            Shot::Easing { from, to, elapsed, ticks } => {
                let progress = ((*elapsed as f32 - 1.0 + moment.share) / *ticks as f32).max(0.0);
                let eased = (1.0 - libm::cosf(progress * std::f32::consts::PI)) / 2.0;
                from.mix(*to, eased)
            }
        }
    }

    pub fn follows_the_player(&self) -> bool {
        matches!(self.shot, Shot::Follow)
    }

    /// From the least obstructed of eight places round and above a point.
    pub fn camera_on(&self, point: Vec3) -> Camera {
        const DISTANCE: f32 = 60.0;
        let target = point + Vec3::Y;
        let ways =
            (0..8).map(|turn| (heading(200.0 + 45.0 * turn as f32) + Vec3::Y * 0.5).normalize());
        let eyes = ways.map(|way| self.short_of_walls(target, target + way * DISTANCE));
        let clearer = |best: Vec3, next: Vec3| {
            if next.distance(target) > best.distance(target) + 1.0 { next } else { best }
        };
        Camera::looking_at(eyes.reduce(clearer).unwrap_or(target), point)
    }

    /// The nearest to `eye` from which `target` can be seen.
    pub fn short_of_walls(&self, target: Vec3, eye: Vec3) -> Vec3 {
        let hit = self.world.cast(&self.document, target, eye, QuadFlags::UNDRAWN);
        hit.map_or(eye, |hit| target.lerp(hit.point, 0.9))
    }

    /// The point that the follow camera looks at.
    pub fn camera_focus(&self, moment: Moment) -> Vec3 {
        let body = &self.world.player().body;
        moment.between(body.previous_position, body.position) + Vec3::Y * self.view.camera_height
    }

    /// CA-1: it never collides.
    fn follow_camera(&self, moment: Moment, around: f32) -> Camera {
        let player = self.world.player();
        let rise =
            if player.weapon.is_some() { self.view.rise_armed } else { self.view.rise_unarmed };
        let ahead = heading(player.facing + moment.turn + around);
        let (sin, cos) = libm::sincosf((player.pitch + moment.tilt).to_radians());
        let up = Vec3::Y * cos - ahead * sin;
        let aim = ahead * cos + Vec3::Y * sin;
        let offset = up * rise - aim * self.view.camera_distance;
        let focus = self.camera_focus(moment);
        Camera { eye: focus + offset, forward: (-offset).normalize_or(ahead) }
    }

    pub(super) fn advance_shot(&mut self) {
        let has_finished = self.shot.advance();
        if has_finished {
            self.shot = Shot::Fixed(self.camera(Moment::NOW));
        }
    }
}
