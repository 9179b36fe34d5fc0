//! The heights at which a level has storeys.

use std::collections::BTreeMap;

use crate::{
    check::on_foot::{SMALLEST_STOREY, Standing},
    level::Level,
    sim::character::ROOT_RADIUS,
};

/// UN-6: floors nearer than a character is tall cannot lie over each other, in units.
pub const HEADROOM: f32 = 2.0 * ROOT_RADIUS;
/// A floor outside the rooms must be this many times as large to be a storey.
const ROOM_WEIGHT: usize = 5;
const MOST: usize = 16;
/// What is no more than this many units under a floor belongs to it.
pub const SUNKEN: f32 = 5.0;

/// The height of each one's floor, the lowest first. There is always one.
pub struct Storeys(pub Vec<f32>);

impl Storeys {
    /// The largest level floors that are a character's height apart.
    pub fn of(level: &Level, places: &[Standing]) -> Self {
        let mut areas = BTreeMap::<i32, usize>::new();
        for place in places.iter().filter(|it| level.quads()[it.quad].plane.normal.y.abs() > 0.99) {
            *areas.entry(place.feet.y.round() as i32).or_default() +=
                if place.is_in_a_room { ROOM_WEIGHT } else { 1 };
        }
        let mut by_area = Vec::from_iter(areas);
        by_area.sort_by_key(|&(_, area)| std::cmp::Reverse(area));
        let mut heights: Vec<f32> = Vec::new();
        for (height, area) in by_area {
            let is_apart = heights.iter().all(|other| (other - height as f32).abs() > HEADROOM);
            if is_apart
                && heights.len() < MOST
                && (area >= ROOM_WEIGHT * SMALLEST_STOREY || heights.is_empty())
            {
                heights.push(height as f32);
            }
        }
        if heights.is_empty() {
            heights.push(places.iter().map(|it| it.feet.y.round()).reduce(f32::min).unwrap_or(0.0));
        }
        heights.sort_by(f32::total_cmp);
        Self(heights)
    }

    /// The highest storey whose floor is not well above this height, or else the lowest.
    pub fn at(&self, height: f32) -> usize {
        self.0.iter().rposition(|&floor| floor - SUNKEN <= height).unwrap_or(0)
    }
}
