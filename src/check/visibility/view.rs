//! The quads that the game's rays mark from behind the player (WO-4).

use fixedbitset::FixedBitSet;
use glam::Vec3;

use crate::{
    collide::{Quad, QuadFlags, Sphere},
    level::{Level, octree::Octree},
    sim::{
        heading,
        sight::{DISTANCE, FOCUS_HEIGHT, RISE_UNARMED},
    },
};

/// The wiki's default for `gs_fov_set`, in degrees from top to bottom.
pub const FIELD_OF_VIEW: f32 = 45.0;
/// Assumed: the game's own screen. A wider one sees more.
const ASPECT: f32 = 4.0 / 3.0;
/// WO-4: 20 by 20 rays in a cycle of 25 shifts, whose marks outlast the cycle. That the shifts
/// make an even grid is assumed.
const RAYS_ALONG_A_SIDE: usize = 100;
/// WO-4: a ray goes on through these.
const HIDES_NOTHING: QuadFlags =
    QuadFlags::Transparent.union(QuadFlags::Invisible).union(QuadFlags::NoOcclusion);
/// CA-1, in units.
const SEE_THROUGH_RADIUS: f32 = 12.0;
/// In units: a quad on a leaf's face is met from the nearer leaf.
const SHORT_OF_THE_QUAD: f32 = 0.02;

pub struct Scene<'a> {
    pub level: &'a Level,
    pub hidden: &'a FixedBitSet,
    /// The far plane, in units.
    pub far: f32,
}

/// The player's, in degrees as `sim_look` takes them.
#[derive(Clone, Copy)]
pub struct Pose {
    pub feet: Vec3,
    pub facing: f32,
    pub pitch: f32,
}

pub struct View<'a> {
    scene: &'a Scene<'a>,
    pub eye: Vec3,
    /// To the middle of the screen, and from there to its side and its top.
    axes: [Vec3; 3],
    /// CA-1, in order.
    see_through: Vec<u32>,
}

/// By how many degrees the follow camera looks lower than the player aims.
pub fn camera_dip() -> f32 {
    libm::atan2f(RISE_UNARMED, DISTANCE).to_degrees()
}

pub fn direction(facing: f32, elevation: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(elevation.to_radians());
    heading(facing) * cos + Vec3::Y * sin
}

impl Scene<'_> {
    pub fn octree(&self) -> &Octree {
        &self.level.environment.rooms.octree
    }

    pub fn view(&self, Pose { feet, facing, pitch }: Pose) -> View<'_> {
        let ahead = direction(facing, pitch - camera_dip());
        let left = Vec3::Y.cross(heading(facing));
        let spread = libm::tanf(FIELD_OF_VIEW.to_radians() / 2.0);
        let focus = feet + Vec3::Y * FOCUS_HEIGHT;
        let eye = focus - ahead * libm::hypotf(DISTANCE, RISE_UNARMED);
        let axes = [ahead, left * spread * ASPECT, ahead.cross(left) * spread];
        View { scene: self, eye, axes, see_through: self.between(eye, focus) }
    }

    /// How far a ray gets, with these quads see-through.
    pub fn reach(&self, eye: Vec3, direction: Vec3, see_through: &[u32]) -> f32 {
        let bounds = self.level.environment.bounds;
        let length = self.far.min(eye.distance(bounds.centre()) + bounds.size().length() / 2.0);
        let hit = self.level.quads().cast(eye, eye + direction * length, |index, quad| {
            !quad.flags.intersects(HIDES_NOTHING)
                && !self.hidden.contains(index as usize)
                && see_through.binary_search(&index).is_err()
        });
        hit.map_or(length, |hit| hit.fraction * length - SHORT_OF_THE_QUAD)
    }

    fn between(&self, eye: Vec3, focus: Vec3) -> Vec<u32> {
        let (sphere, mut quads) = (Sphere { centre: eye, radius: SEE_THROUGH_RADIUS }, Vec::new());
        self.level.quads().near(&sphere.bounds().swept(focus - eye), |index, quad| {
            let parts_them = (quad.plane.distance(eye) > 0.0) != (quad.plane.distance(focus) > 0.0);
            if parts_them && quad.sweep(sphere, focus - eye, 0.0).is_some() {
                quads.push(index);
            }
        });
        quads.sort_unstable();
        quads
    }
}

pub fn faces(quad: &Quad, direction: Vec3) -> bool {
    quad.flags.collides_on_both_sides() || quad.plane.normal.dot(direction) < 0.0
}

impl View<'_> {
    /// An even grid over the screen: each ray's direction, and how far it gets.
    pub fn rays(&self, along_a_side: usize) -> impl Iterator<Item = (Vec3, f32)> {
        let [ahead, left, up] = self.axes;
        let across = move |step: usize| (2 * step + 1) as f32 / along_a_side as f32 - 1.0;
        (0..along_a_side * along_a_side).map(move |ray| {
            let through =
                ahead + left * across(ray % along_a_side) + up * across(ray / along_a_side);
            let direction = through.normalize();
            (direction, self.scene.reach(self.eye, direction, &self.see_through))
        })
    }

    pub fn marked(&self) -> FixedBitSet {
        let (quads, octree) = (self.scene.level.quads(), self.scene.octree());
        let mut marked = FixedBitSet::with_capacity(quads.all().len());
        let mut entered = FixedBitSet::with_capacity(octree.leaf_count());
        for (direction, reach) in self.rays(RAYS_ALONG_A_SIDE) {
            let passages = octree.along(self.eye, direction, reach);
            for passage in passages.filter(|passage| !entered.put(passage.leaf)) {
                let in_leaf = octree.quads_of(passage.leaf).iter();
                let facing = in_leaf.filter(|&&quad| faces(&quads[quad], direction));
                marked.extend(facing.map(|&quad| quad as usize));
            }
        }
        marked.difference_with(self.scene.hidden);
        marked
    }
}
