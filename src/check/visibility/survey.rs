//! A quick estimate of how many quads a view holds, to choose the views that are counted.
//!
//! Each leaf's quads are taken as a fog that fills it. A ray stands for a narrow cone, and
//! gathers the fog in that cone, so a few rays give about the sum that many would.

use std::{cmp::Reverse, collections::BTreeMap};

use glam::{BVec3, Vec3};
use rayon::prelude::*;

use super::{
    Limit,
    view::{FIELD_OF_VIEW, Pose, Scene, camera_dip, direction, faces},
};
use crate::sim::{facing_of, sight::FOCUS_HEIGHT};

/// The look all round from each place: its rays, and how many of them one screen spans.
const COLUMNS: usize = 32;
const ROWS: usize = 8;
const SCREEN: [usize; 2] = [5, 4];
const STEP_DEGREES: f32 = 360.0 / COLUMNS as f32;
/// So many views get a closer look, with so many rays along each side of the screen.
const SHORT_LIST: usize = 40;
const CLOSER_RAYS: usize = 16;
/// In degrees. A camera that looks up more steeply is under the floor.
const STEEPEST_UP: f32 = FIELD_OF_VIEW / 2.0;
const STEEPEST_DOWN: f32 = -FIELD_OF_VIEW;
/// A leaf that is partly seen is wholly marked, so the estimate is low, by up to this factor.
const MOST_UNDERESTIMATE: f32 = 4.0;
/// Views from nearer together than this many units are the same finding.
const SAME_PLACE: f32 = 100.0;
/// Fine detail can fall between the rays, so the fullest cells of this size, in units, are also
/// looked at from the nearest places.
const DETAIL_CELL: f32 = 64.0;
const DETAIL_CELLS: usize = 4;
const PLACES_FOR_DETAIL: usize = 4;

pub struct Survey<'a> {
    scene: &'a Scene<'a>,
    limit: &'a Limit,
    /// For each leaf and each octant of directions, the quads that face it. A quad that is in
    /// several leaves is shared among them.
    shares: Vec<[f32; 8]>,
}

#[derive(Clone, Copy)]
struct Estimate {
    pose: Pose,
    quads: f32,
}

impl<'a> Survey<'a> {
    pub fn new(scene: &'a Scene<'a>, limit: &'a Limit) -> Self {
        let (quads, octree) = (scene.level.quads(), scene.octree());
        let mut listings = vec![0.0_f32; quads.all().len()];
        for &quad in (0..octree.leaf_count()).flat_map(|leaf| octree.quads_of(leaf)) {
            listings[quad as usize] += 1.0;
        }
        let octants: [Vec3; 8] = std::array::from_fn(|bits| {
            let is_negative = BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0);
            Vec3::select(is_negative, Vec3::NEG_ONE, Vec3::ONE)
        });
        let shares = (0..octree.leaf_count()).into_par_iter().map(|leaf| {
            let mut shares = [0.0; 8];
            for &quad in octree.quads_of(leaf).iter().filter(|&&it| limit.counts(&quads[it])) {
                for (share, &octant) in shares.iter_mut().zip(&octants) {
                    *share += f32::from(faces(&quads[quad], octant)) / listings[quad as usize];
                }
            }
            shares
        });
        Self { scene, limit, shares: shares.collect() }
    }

    /// The views most likely to pass the limit, well apart. That from the first place, if it is
    /// likely at all, comes first.
    pub fn likely_views(&self, places: &[Vec3], most: usize) -> Vec<Pose> {
        let mut views: Vec<Estimate> = places.par_iter().map(|&it| self.look_round(it)).collect();
        rank_all_but_first(&mut views);
        let listed = views.iter().take(SHORT_LIST).map(|view| view.pose);
        let poses = Vec::from_iter(listed.chain(self.views_of_detail(places)));
        let mut views: Vec<Estimate> = poses.par_iter().map(|&it| self.look_closer(it)).collect();
        rank_all_but_first(&mut views);

        let mut chosen: Vec<Pose> = Vec::new();
        for Estimate { pose, quads } in views {
            let is_new = chosen.iter().all(|known| known.feet.distance(pose.feet) >= SAME_PLACE);
            if is_new && quads * MOST_UNDERESTIMATE > self.limit.most as f32 {
                chosen.push(pose);
            }
        }
        chosen.truncate(most);
        chosen
    }

    /// The quads in a cone round a ray, for each steradian of it.
    fn gather(&self, eye: Vec3, direction: Vec3, reach: f32) -> f32 {
        let octant = direction.is_negative_bitmask() as usize;
        let passages = self.scene.octree().along(eye, direction, reach);
        let cube = |length: f32| length * length * length;
        passages
            .map(|it| {
                let volume = (cube(it.leaves) - cube(it.enters)) / 3.0;
                self.shares[it.leaf][octant] * volume / cube(it.size)
            })
            .sum()
    }

    /// The fullest screen from one place.
    fn look_round(&self, feet: Vec3) -> Estimate {
        let eye = feet + Vec3::Y * FOCUS_HEIGHT;
        let lowest = -STEP_DEGREES * ROWS as f32 / 2.0;
        let gathered: [[f32; ROWS]; COLUMNS] = std::array::from_fn(|column| {
            // Staggered, so that a low band on the horizon is not missed all round.
            let stagger = [0.125, 0.875, 0.375, 0.625][column % 4];
            std::array::from_fn(|row| {
                let elevation = lowest + STEP_DEGREES * (row as f32 + stagger);
                let direction = direction(STEP_DEGREES * column as f32, elevation);
                self.gather(eye, direction, self.scene.reach(eye, direction, &[]))
            })
        });
        let [width, height] = SCREEN;
        let screens = (0..COLUMNS).flat_map(|left| (0..=ROWS - height).map(move |low| (left, low)));
        let estimates = screens.map(|(left, low)| {
            let columns = (left..left + width).map(|column| &gathered[column % COLUMNS]);
            let sum: f32 = columns.flat_map(|column| &column[low..low + height]).sum();
            let facing = STEP_DEGREES * (left + width / 2) as f32;
            let elevation = lowest + STEP_DEGREES * (low + height / 2) as f32;
            let pose = looking(feet, direction(facing, elevation));
            Estimate { pose, quads: sum * STEP_DEGREES.to_radians() * STEP_DEGREES.to_radians() }
        });
        estimates.reduce(fuller).unwrap_or(Estimate { pose: looking(feet, Vec3::Z), quads: 0.0 })
    }

    /// The view itself, or the one that is centred on what it holds, which cuts less of that off.
    fn look_closer(&self, pose: Pose) -> Estimate {
        let (first, centre) = self.estimate(pose);
        let (centred, _) = self.estimate(looking(pose.feet, centre));
        // Both may hold all of it, and then differ only by chance.
        if centred.quads >= 0.9 * first.quads { centred } else { first }
    }

    /// Also gives the mean direction of the quads.
    fn estimate(&self, pose: Pose) -> (Estimate, Vec3) {
        let view = self.scene.view(pose);
        let (mut sum, mut centre) = (0.0, Vec3::ZERO);
        for (direction, reach) in view.rays(CLOSER_RAYS) {
            let gathered = self.gather(view.eye, direction, reach);
            sum += gathered;
            centre += direction * gathered;
        }
        let screen = (SCREEN[0] * SCREEN[1]) as f32 * STEP_DEGREES.to_radians().powi(2);
        let quads = sum * screen / (CLOSER_RAYS * CLOSER_RAYS) as f32;
        (Estimate { pose, quads }, centre.normalize_or(Vec3::Z))
    }

    fn views_of_detail(&self, places: &[Vec3]) -> Vec<Pose> {
        let mut cells = BTreeMap::<[i32; 3], usize>::new();
        for quad in self.scene.level.quads().all().iter().filter(|quad| self.limit.counts(quad)) {
            *cells.entry((quad.centre() / DETAIL_CELL).round().as_ivec3().into()).or_default() += 1;
        }
        let mut cells = Vec::from_iter(cells);
        cells.sort_by_key(|&(_, count)| Reverse(count));
        let mut poses = Vec::new();
        for &(cell, _) in cells.iter().take(DETAIL_CELLS) {
            let target = glam::IVec3::from(cell).as_vec3() * DETAIL_CELL;
            let mut nearest = places.to_vec();
            nearest.sort_by(|a, b| a.distance(target).total_cmp(&b.distance(target)));
            nearest.truncate(PLACES_FOR_DETAIL);
            let toward =
                |feet: Vec3| (target - feet - Vec3::Y * FOCUS_HEIGHT).normalize_or(Vec3::Z);
            poses.extend(nearest.into_iter().map(|feet| looking(feet, toward(feet))));
        }
        poses
    }
}

/// The pose, in whole degrees, whose camera looks along a direction of unit length.
fn looking(feet: Vec3, along: Vec3) -> Pose {
    let elevation = libm::asinf(along.y.clamp(-1.0, 1.0)).to_degrees();
    let pitch = elevation.clamp(STEEPEST_DOWN, STEEPEST_UP) + camera_dip();
    Pose {
        feet,
        facing: facing_of(along).round().rem_euclid(360.0) + 0.0,
        pitch: pitch.round() + 0.0,
    }
}

fn fuller(best: Estimate, next: Estimate) -> Estimate {
    if next.quads > best.quads { next } else { best }
}

fn rank_all_but_first(views: &mut [Estimate]) {
    if let [_, others @ ..] = views {
        others.sort_by(|a, b| b.quads.total_cmp(&a.quads));
    }
}
