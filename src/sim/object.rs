//! OBOA objects in the world (OB).

use std::sync::Arc;

use glam::{Affine3, Quat, Vec3};

use super::{
    Body, BodyId, World, character::floor::FLOOR_NORMAL_Y, fixes::Fix, playback::Playback,
};
use crate::{
    collide::{Aabb, Obb, QuadFlags},
    format::object::ObjectFlags,
    level::{
        Level,
        animation::{Animation, unit_rotation},
        objects::{ObjectEntry, RadiusRule},
    },
};

#[derive(Clone, Debug)]
pub struct Object {
    pub created: bool,
    pub hidden: bool,
    /// OB-3: one sphere, on the entry's position.
    pub body: Body,
    pub matrix: Affine3,
    /// The matrix before the last tick.
    pub previous_matrix: Affine3,
    pub has_box: bool,
    pub playback: Option<Playback>,
    /// Whether something outside the simulation has taken it over.
    pub is_driven: bool,
    /// Where something outside the simulation wants it next, as an OBAN would.
    next_pose: Option<Affine3>,
    local_box: Aabb,
    mesh_bounds: Aabb,
}

impl Object {
    pub fn new(entry: &ObjectEntry, rule: RadiusRule) -> Self {
        let matrix = entry.placement();
        Self {
            created: false,
            hidden: false,
            body: Body {
                moves_by_velocity: entry.is_pushable(),
                has_gravity: !entry.flags.contains(ObjectFlags::NoGravity),
                collides: entry.collides(),
                ..Body::new(entry.position, entry.radius(rule))
            },
            matrix,
            previous_matrix: matrix,
            has_box: entry.has_box(),
            playback: entry.animation.clone().map(Playback::stopped),
            is_driven: false,
            next_pose: None,
            local_box: entry.collision_box(),
            mesh_bounds: entry.mesh_bounds(),
        }
    }

    /// OB-5; it counts only if `has_box`.
    pub fn collision_box(&self) -> Obb {
        Obb::new(&self.local_box, &self.matrix)
    }

    /// The box around what is drawn.
    pub fn mesh_box(&self) -> Obb {
        Obb::new(&self.mesh_bounds, &self.matrix)
    }

    /// The bounds of [`Self::mesh_box`], for far less work.
    #[inline]
    pub fn world_bounds(&self) -> Aabb {
        let centre = self.matrix.transform_point3(self.mesh_bounds.centre());
        let reach = self.matrix.matrix3.abs() * (self.mesh_bounds.size().abs() * 0.5);
        Aabb { min: centre - reach, max: centre + reach }
    }

    pub fn is_visible(&self) -> bool {
        self.created && !self.hidden
    }

    /// Rounded, so that turning does not seem to change it.
    pub fn scale(&self) -> Vec3 {
        if self.matrix.matrix3.determinant() == 0.0 {
            return Vec3::ZERO;
        }
        (self.matrix.to_scale_rotation_translation().0 * 1e4).round() / 1e4
    }

    /// With its scale, this makes its matrix.
    pub fn pose(&self) -> (Quat, Vec3) {
        let (_, rotation, position) = self.matrix.to_scale_rotation_translation();
        (unit_rotation(rotation), position)
    }

    /// From now on it is type 3, and moves only by [`Self::drive`].
    #[cfg(feature = "props")]
    pub fn take_over(&mut self, pose: Affine3) {
        self.stop_moving_by_velocity();
        self.is_driven = true;
        self.jump_to(pose);
    }

    /// Puts it somewhere at once, and takes away its OBAN.
    pub(super) fn jump_to(&mut self, pose: Affine3) {
        self.matrix = pose;
        self.previous_matrix = pose;
        self.body.position = pose.translation;
        self.playback = None;
    }

    /// Puts it somewhere else, at rest. It is not created afresh, so it keeps its radius (OB-4).
    pub fn put(&mut self, position: Vec3) {
        self.matrix.translation = position;
        self.previous_matrix = self.matrix;
        let (previous_position, velocity) = (position, Vec3::ZERO);
        self.body = Body { position, previous_position, velocity, left_world: false, ..self.body };
    }

    fn stop_moving_by_velocity(&mut self) {
        self.body.moves_by_velocity = false;
        self.body.velocity = Vec3::ZERO;
    }

    /// It takes this pose when its turn to move comes.
    pub fn drive(&mut self, pose: Affine3) {
        self.next_pose = Some(pose);
    }
}

impl World {
    pub fn radius_rule(&self) -> RadiusRule {
        RadiusRule {
            from_mesh: self.fixes.has(Fix::MeshRadius),
            is_scaled: self.tuning.scale_affects_radius,
        }
    }

    /// Gives each of these entries its place, as an object that has not been created.
    pub fn add_objects(&mut self, entries: &[ObjectEntry]) {
        let rule = self.radius_rule();
        self.objects.extend(entries.iter().map(|entry| Object::new(entry, rule)));
    }

    /// The floor that a sphere's centre has sunk behind in the last tick, and that BO-3 now ignores.
    pub fn floor_crossed_by(&self, level: &Level, body: &Body) -> Option<u32> {
        let from = body.previous_position;
        let to = body.position;
        if to.y >= from.y
            || !body.moves_by_velocity
            || !body.collides
            || self.fixes.has(Fix::BoxCollision)
        {
            return None;
        }
        let quad = self.cast(level, from, to, QuadFlags::OBJECT_MASK)?.quad;
        let floor = level.quads()[quad].plane.facing(Vec3::Y);
        (floor.normal.y > FLOOR_NORMAL_Y && floor.distance(to) < 0.0).then_some(quad)
    }

    /// Does nothing if it exists already.
    pub fn create_object(&mut self, level: &Level, index: usize) {
        if self.objects[index].created {
            return;
        }
        let object = Object::new(&level.objects[index], self.radius_rule());
        self.objects[index] = Object { created: true, ..object };
        self.claim_body(BodyId::Object(index));
        if self.tuning.animations_always_start {
            self.start_animation(index);
        }
        self.create_starting_particles(level, Some(index));
    }

    pub fn kill_object(&mut self, index: usize) {
        self.release_body(BodyId::Object(index));
        self.objects[index].created = false;
        self.let_go_of_particles(index);
    }

    /// OB-12: showing honours NoCollision even where a box had overridden it.
    pub fn show_object(&mut self, level: &Level, index: usize, shown: bool) {
        let object = &mut self.objects[index];
        object.hidden = !shown;
        object.body.collides =
            shown && !level.objects[index].flags.contains(ObjectFlags::NoCollision);
        if !shown {
            self.let_go_of_particles(index);
        }
    }

    /// OB-2: with an OBAN it is type 3.
    pub fn set_animation(&mut self, index: usize, animation: Arc<Animation>) {
        let object = &mut self.objects[index];
        object.playback = Some(Playback::stopped(animation));
        object.is_driven = false;
        object.stop_moving_by_velocity();
    }

    pub fn start_animation(&mut self, index: usize) {
        if let Some(playback) = &mut self.objects[index].playback {
            playback.start(self.random.fraction());
        }
    }

    /// BO-2, step 1. The object is simply put in its new place, so it pushes nothing (OB-10).
    pub(super) fn animate_object(&mut self, level: &Level, index: usize) {
        if self.objects[index].playback.as_ref().is_some_and(Playback::wants_to_start) {
            self.start_animation(index);
        }
        let object = &mut self.objects[index];
        object.previous_matrix = object.matrix;
        let mut played = None;
        if let Some(playback) = &mut object.playback
            && playback.playing
        {
            playback.advance();
            played = Some(
                playback.animation.world_pose(playback.frame, &level.objects[index].transform),
            );
        }
        if let Some(pose) = object.next_pose.take().or(played) {
            object.matrix = pose;
            if self.tuning.sphere_follows_animation {
                object.body.position = pose.translation;
            }
        }
    }
}
