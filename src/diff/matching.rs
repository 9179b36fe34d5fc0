//! Pairing the things of two builds, whatever their order.

use std::collections::BTreeMap;

use glam::Vec3;

/// Places are compared to a thousandth of a unit.
const STEPS_PER_UNIT: f64 = 1000.0;

pub type Place = [i64; 3];

pub fn place(point: Vec3) -> Place {
    point.to_array().map(|at| (f64::from(at) * STEPS_PER_UNIT).round() as i64)
}

/// The same for a polygon whichever corner it starts from, but not if it faces the other way.
pub fn outline(corners: &[Vec3]) -> Vec<Place> {
    let mut places = Vec::from_iter(corners.iter().copied().map(place));
    places.dedup();
    if places.len() > 1 && places.first() == places.last() {
        places.pop();
    }
    let least = (0..places.len()).min_by_key(|&index| places[index]);
    places.rotate_left(least.unwrap_or(0));
    places
}

/// Those of the old build and of the new one that have not been paired yet.
pub struct Unpaired<T>(pub [Vec<T>; 2]);

impl<T: Copy> Unpaired<T> {
    /// Takes out each two that have equal keys, and returns them. `key` is told which build.
    pub fn pair_by<K: Ord>(&mut self, key: impl Fn(usize, T) -> K) -> Vec<[T; 2]> {
        let [old, new] = &mut self.0;
        let mut waiting = BTreeMap::<K, Vec<usize>>::new();
        for (index, &it) in old.iter().enumerate().rev() {
            waiting.entry(key(0, it)).or_default().push(index);
        }
        let (mut pairs, mut is_taken) = (Vec::new(), vec![false; old.len()]);
        new.retain(|&it| {
            let Some(index) = waiting.get_mut(&key(1, it)).and_then(Vec::pop) else { return true };
            is_taken[index] = true;
            pairs.push([old[index], it]);
            false
        });
        let mut is_taken = is_taken.into_iter();
        old.retain(|_| is_taken.next() != Some(true));
        pairs
    }

    /// Likewise each new one and the nearest old one, of those that `distance` lets it be.
    pub fn pair_nearest(&mut self, distance: impl Fn(T, T) -> Option<f32>) -> Vec<[T; 2]> {
        let ([old, new], mut pairs) = (&mut self.0, Vec::new());
        new.retain(|&it| {
            let each =
                old.iter().enumerate().filter_map(|(at, &old)| Some((distance(old, it)?, at)));
            let nearest = each.min_by(|a, b| a.0.total_cmp(&b.0));
            pairs.extend(nearest.map(|(_, index)| [old.remove(index), it]));
            nearest.is_none()
        });
        pairs
    }
}
