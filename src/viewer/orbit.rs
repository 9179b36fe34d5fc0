//! A camera that circles an object. It belongs to the viewer, so the game never sees it.

use std::time::Duration;

use glam::{Vec2, Vec3};

use crate::{
    collide::Aabb,
    game::{Game, camera::Camera},
    sim::{facing_of, heading, object::Object},
};

const DEGREES_PER_POINT: f32 = 0.35;
/// Of the eye above the object, in degrees.
const PITCHES: [f32; 2] = [-10.0, 85.0];
const USUAL_PITCH: f32 = 16.0;
/// In degrees. From there two sides show, and the player is out of the way.
const SIDELONG: f32 = 35.0;
/// In units.
const DISTANCES: [f32; 2] = [3.0, 2000.0];
/// In seconds. The camera has then come most of the way to where it is going.
const LAG: f32 = 0.08;

pub struct Orbit {
    pub is_ending: bool,
    /// From the object to the eye, in degrees and units.
    bearing: f32,
    pitch: f32,
    distance: f32,
    /// Where the camera has got to: what it looks at, and from how far.
    target: Vec3,
    shown_distance: f32,
    has_begun: bool,
}

fn bounds(object: &Object) -> Aabb {
    object.mesh_box().bounds().union(object.body.tree().root.bounds())
}

impl Orbit {
    pub fn new(camera: Camera, object: &Object) -> Self {
        let distance =
            camera.eye.distance(bounds(object).centre()).clamp(DISTANCES[0], DISTANCES[1]);
        let pitch = libm::asinf((-camera.forward.y).clamp(-1.0, 1.0)).to_degrees();
        Self {
            is_ending: false,
            bearing: facing_of(-camera.forward),
            pitch: pitch.clamp(PITCHES[0], PITCHES[1]),
            distance,
            target: camera.eye + camera.forward * distance,
            shown_distance: distance,
            has_begun: false,
        }
    }

    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    pub fn frame(&mut self, object: &Object) {
        self.distance = (1.5 * bounds(object).size().length() + 4.0).min(DISTANCES[1]);
        self.pitch = self.pitch.min(USUAL_PITCH);
        if !self.has_begun {
            self.bearing += SIDELONG;
        }
    }

    pub fn turn(&mut self, points: Vec2) {
        self.bearing -= points.x * DEGREES_PER_POINT;
        self.pitch = (self.pitch + points.y * DEGREES_PER_POINT).clamp(PITCHES[0], PITCHES[1]);
    }

    pub fn zoom(&mut self, points: f32) {
        self.distance =
            (self.distance * libm::expf(-points / 300.0)).clamp(DISTANCES[0], DISTANCES[1]);
    }

    pub fn advance(&mut self, game: &Game, object: &Object, elapsed: Duration) -> Camera {
        let share = 1.0 - libm::expf(-elapsed.as_secs_f32() / LAG);
        self.target = self.target.lerp(bounds(object).centre(), share);
        self.shown_distance += (self.distance - self.shown_distance) * share;
        self.has_begun = true;
        let (sin, cos) = libm::sincosf(self.pitch.to_radians());
        let back = heading(self.bearing) * cos + Vec3::Y * sin;
        Camera {
            eye: game.short_of_walls(self.target, self.target + back * self.shown_distance),
            forward: -back,
        }
    }
}
