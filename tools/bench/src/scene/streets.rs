//! The quads of a level that OniSplit built, with no thought for any index.

use glam::{Vec3, vec3};
use onisim::dev::bench::Index;

use super::{Quad, Scene, random::Rng};

/// Sites lie on every floor under the points of a grid this many units wide.
const SPACING: f32 = 20.0;
/// How far from its middle a site reaches, in units, like a room of the building.
const REACH: f32 = 40.0;
/// A floor needs this many units free above it.
const HEADROOM: f32 = 24.0;
/// Bodies start this far from the level's sides, so that none runs off it.
const VERGE: f32 = 250.0;

pub struct Streets {
    quads: Vec<Quad>,
    index: Index,
    sites: Vec<Vec3>,
    bounds: [Vec3; 2],
}

impl Streets {
    pub fn new(quads: Vec<Quad>) -> Self {
        let corners = || quads.iter().flatten().copied();
        let low = corners().fold(Vec3::INFINITY, Vec3::min);
        let high = corners().fold(Vec3::NEG_INFINITY, Vec3::max);
        let mut streets =
            Self { index: Index::new(&quads), quads, sites: Vec::new(), bounds: [low, high] };
        let counts = ((high - low) / SPACING).as_uvec3();
        for (i, k) in (0..counts.x).flat_map(|i| (0..counts.z).map(move |k| (i, k))) {
            let mut from =
                low.with_y(high.y) + vec3(i as f32 + 0.51, 0.1, k as f32 + 0.53) * SPACING;
            while let Some(floor) = streets.surface(from, low.y - from.y - 1.0) {
                if streets.surface(floor + Vec3::Y * 0.1, HEADROOM).is_none() {
                    streets.sites.push(floor);
                }
                from = floor - Vec3::Y * 0.1;
            }
        }
        streets
    }

    /// The first within `rise` straight up or down.
    fn surface(&self, from: Vec3, rise: f32) -> Option<Vec3> {
        Some(from + Vec3::Y * rise * self.index.ray(from, Vec3::Y * rise)?)
    }
}

impl Scene for Streets {
    fn quads(&self) -> &[Quad] {
        &self.quads
    }

    fn site_count(&self) -> usize {
        self.sites.len()
    }

    fn is_level(&self, site: usize) -> bool {
        let (middle, [low, high]) = (self.sites[site], self.bounds);
        let is_inland = (middle - low).min(high - middle).with_y(VERGE).min_element() >= VERGE;
        let has_floor = |way: Vec3| self.surface(middle + way * SPACING + Vec3::Y, -1.5).is_some();
        is_inland && [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].into_iter().all(has_floor)
    }

    fn free_point(&self, site: usize, rng: &mut Rng, margin: f32, height: f32) -> Option<Vec3> {
        let mut across = || rng.range(-REACH, REACH);
        let floor = self.surface(self.sites[site] + vec3(across(), 1.0, across()), -1.5)?;
        let base = floor + Vec3::Y * (margin + 0.05).min(height);
        let rise = Vec3::Y * (floor.y + height - base.y);
        self.index.sweep(base, margin, rise).is_none().then_some(base + rise)
    }
}
