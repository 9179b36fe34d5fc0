//! The fewest keys from which the game's own interpolation (AN-2) gives a path back.

use std::collections::BTreeSet;

use glam::Quat;

use super::animation::between;
use crate::format::animation::Key;

/// In units, and in degrees.
pub const POSITION_TOLERANCE: f32 = 0.05;
pub const ANGLE_TOLERANCE: f32 = 0.5;
/// In units: how far a wrong angle may move any point of the body.
const SWING_TOLERANCE: f32 = 0.04;
/// The share of the tolerances that is used. The rest is for the rounding of whoever plays it.
const MARGIN: f32 = 0.98;
/// A minute. Only the last key is further than this from the one before, which bounds the search.
const LONGEST_GAP: usize = 3600;

/// `path` has a key for every frame from 0. The search is breadth first, so the first chain of keys
/// that reaches the end is a shortest one. `reach` is from the body's origin to its furthest point.
pub fn thin(path: &[Key], reach: f32) -> Vec<Key> {
    let Some(last) = path.len().checked_sub(1) else { return Vec::new() };
    let angle_tolerance = ANGLE_TOLERANCE.min((SWING_TOLERANCE / reach).to_degrees());
    let mut search = Search { path, angle_tolerance, unreached: (1..=last).collect(), culprit: 0 };
    let (mut came_from, mut frontier) = (vec![0; path.len()], vec![0]);
    came_from[last] = loop {
        if let Some(&from) = frontier.iter().find(|&&from| search.error(from, last) <= 1.0) {
            break from;
        }
        let mut next = Vec::new();
        for from in frontier {
            for to in search.reach(from) {
                came_from[to] = from;
                next.push(to);
            }
        }
        // The furthest first: its spans are the shortest to test.
        next.sort_unstable_by(|a, b| b.cmp(a));
        frontier = next;
    };
    let chain = std::iter::successors(Some(last), |&frame| (frame > 0).then(|| came_from[frame]));
    let mut keys: Vec<Key> = chain.map(|frame| path[frame]).collect();
    keys.reverse();
    keys
}

struct Search<'a> {
    path: &'a [Key],
    angle_tolerance: f32,
    unreached: BTreeSet<usize>,
    /// The frame that refused the last span, and so will most likely refuse the next.
    culprit: usize,
}

impl Search<'_> {
    /// Takes from the unreached frames those that a key at `from` can be followed by.
    fn reach(&mut self, from: usize) -> Vec<usize> {
        let (mut reached, mut to) = (Vec::new(), from);
        while let Some(&next) = self.unreached.range(to + 1..=from + LONGEST_GAP + 1).next() {
            to = next;
            if self.error(from, to) <= 1.0 {
                self.unreached.remove(&to);
                reached.push(to);
            } else if self.is_hopeless(from, to) {
                break;
            }
            if to >= from + LONGEST_GAP {
                break;
            }
        }
        reached
    }

    /// The first error found beyond the tolerances, as a multiple of them; otherwise 0.
    fn error(&mut self, from: usize, to: usize) -> f32 {
        let suspects = [self.culprit, from.midpoint(to)]
            .into_iter()
            .filter(|frame| (from + 1..to).contains(frame));
        let errors = suspects.chain(from + 1..to).map(|frame| {
            let [position, angle] = self.errors(from, to, frame);
            (frame, position.max(angle))
        });
        let Some((culprit, error)) = errors.into_iter().find(|&(_, error)| error > 1.0) else {
            return 0.0;
        };
        self.culprit = culprit;
        error
    }

    fn errors(&self, from: usize, to: usize, frame: usize) -> [f32; 2] {
        let actual = &self.path[frame];
        let (rotation, position) = between(&self.path[from], &self.path[to], actual.frame);
        [
            position.distance(actual.position.0) / (POSITION_TOLERANCE * MARGIN),
            degrees_between(rotation, actual.rotation.0) / (self.angle_tolerance * MARGIN),
        ]
    }

    /// Whether no span from `from` to a frame beyond `to` can do. If one could, the straight line
    /// to `to` would stray by twice the tolerance at most, and the turn would never have come back.
    fn is_hopeless(&self, from: usize, to: usize) -> bool {
        let turned =
            |frame: usize| degrees_between(self.path[from].rotation.0, self.path[frame].rotation.0);
        [self.culprit, from.midpoint(to)].into_iter().any(|frame| {
            self.errors(from, to, frame)[0] > 2.0
                || turned(frame) > turned(to) + 2.0 * self.angle_tolerance
        })
    }
}

/// Unlike an arc cosine, this is precise for small angles.
pub fn degrees_between(a: Quat, b: Quat) -> f32 {
    let chord = (a - b).length().min((a + b).length());
    4.0 * libm::asinf(chord / 2.0).to_degrees()
}

#[cfg(test)]
mod tests {
    use glam::{Vec3, vec3};
    use rand_core::{RngCore, SeedableRng};

    use super::*;

    fn thin(path: &[Key]) -> Vec<Key> {
        super::thin(path, 0.0)
    }

    fn path(frames: u32, mut pose: impl FnMut(f32) -> (Quat, Vec3)) -> Vec<Key> {
        (0..frames).map(|frame| Key::new(frame, pose(frame as f32))).collect()
    }

    fn frames(keys: &[Key]) -> Vec<u32> {
        keys.iter().map(|key| key.frame).collect()
    }

    #[test]
    fn a_straight_run_needs_only_its_ends_and_a_corner_one_key_more() {
        assert_eq!(frames(&thin(&path(1, |_| (Quat::IDENTITY, Vec3::ZERO)))), [0]);
        assert_eq!(frames(&thin(&path(9000, |t| (Quat::IDENTITY, Vec3::X * t / 8.0)))), [0, 8999]);
        let corner = path(100, |t| (Quat::IDENTITY, vec3(t, (t - 40.0).abs(), 0.0)));
        assert_eq!(frames(&thin(&corner)), [0, 40, 99]);
    }

    #[test]
    fn no_chain_of_keys_within_the_tolerances_is_shorter() {
        let mut random = rand_pcg::Pcg32::seed_from_u64(8);
        for _ in 0..60 {
            let mut noise = || {
                Vec3::from_array([(); 3].map(|()| (random.next_u32() % 201) as f32 / 100.0 - 1.0))
            };
            let (mut velocity, mut spin, mut pose) =
                (noise(), noise() * 0.1, (Quat::IDENTITY, Vec3::ZERO));
            let path = path(70, |_| {
                (velocity, spin) = (velocity + noise() * 0.01, spin + noise() * 0.001);
                pose = ((Quat::from_scaled_axis(spin) * pose.0).normalize(), pose.1 + velocity);
                pose
            });
            let search = Search {
                angle_tolerance: ANGLE_TOLERANCE,
                path: &path,
                unreached: BTreeSet::new(),
                culprit: 0,
            };
            let holds = |from: usize, to: usize| {
                (from + 1..to)
                    .flat_map(|frame| search.errors(from, to, frame))
                    .all(|error| error <= 1.0)
            };
            let mut fewest = vec![1];
            for to in 1..path.len() {
                fewest.push(
                    1 + (0..to)
                        .filter(|&from| holds(from, to))
                        .map(|from| fewest[from])
                        .min()
                        .unwrap(),
                );
            }
            let kept = frames(&thin(&path));
            assert!(kept.array_windows().all(|&[from, to]| holds(from as usize, to as usize)));
            assert_eq!(kept.len(), fewest[69]);
        }
    }
}
