//! Picking items up, dropping them, and losing them at death (IT-4).

use glam::Vec3;
use strum::VariantArray;

use crate::{
    collide::QuadFlags,
    level::{Level, classes::Powerup},
    sim::{Keys, World, heading, item::ItemKind},
};

/// IT-4, in units per tick.
const THROW_RISE: f32 = 1.5;
const THROW_SCATTER: f32 = 0.1;
/// IT-4: speed per point of damage, by the class's bulk.
const WEAPON_THROW: [f32; 3] = [0.12, 0.1, 0.07];
const POWERUP_THROW: f32 = 0.055;
/// Assumed: how far ahead of the body's centre the hand is, in units.
const HAND_REACH: f32 = 2.5;

impl World {
    /// WO-6, step 4: the keys that drop, pick up and fire.
    pub(in crate::sim) fn use_items(&mut self, level: &Level) {
        for index in 0..self.characters.len() {
            let character = &self.characters[index];
            if !character.is_alive() || character.is_lying() {
                continue;
            }
            let pressed = character.controls.pressed;
            let held = character.controls.keys;
            if pressed.contains(Keys::Drop) {
                self.drop_weapon(level, index, Vec3::ZERO);
            }
            if pressed.contains(Keys::Swap) {
                self.pick_up(level, index);
            }
            if held.contains(Keys::Fire1) {
                self.fire(level, index);
            }
        }
    }

    /// IT-4.
    pub(super) fn throw_belongings(
        &mut self,
        level: &Level,
        index: usize,
        direction: Vec3,
        damage: i32,
    ) {
        let thrown = |per_point: f32| {
            Vec3::Y * THROW_RISE + direction * (damage.clamp(5, 15) as f32 * per_point)
        };
        if let Some(class) = self.characters[index].weapon {
            let bulk = level.classes.weapons[class].bulk;
            self.drop_weapon(level, index, thrown(WEAPON_THROW[bulk]));
        }
        let counts = std::mem::take(&mut self.characters[index].powerups);
        for (&kind, count) in Powerup::VARIANTS.iter().zip(counts) {
            for _ in 0..count {
                let scatter = heading(self.random.fraction() * 360.0) * THROW_SCATTER;
                let velocity = thrown(POWERUP_THROW) + scatter;
                self.drop_from_hand(level, index, ItemKind::Powerup(kind), velocity);
            }
        }
    }

    fn drop_weapon(&mut self, level: &Level, index: usize, velocity: Vec3) {
        if let Some(class) = self.characters[index].weapon.take() {
            self.drop_from_hand(level, index, ItemKind::Weapon(class), velocity);
        }
    }

    fn drop_from_hand(&mut self, level: &Level, index: usize, kind: ItemKind, velocity: Vec3) {
        let character = &self.characters[index];
        let centre = character.body.centre();
        let hand = centre + character.forward() * HAND_REACH;
        let is_in_wall = self.cast(level, centre, hand, QuadFlags::OBJECT_MASK).is_some();
        let position = if is_in_wall { centre } else { hand };
        self.drop_item(level, kind, position, character.facing, velocity);
    }

    /// Takes the nearest item within reach of the feet (UN-14); a weapon is swapped for the one held.
    fn pick_up(&mut self, level: &Level, index: usize) {
        let feet = self.characters[index].position;
        let Some(item) = self.nearest_item(feet, self.tuning.reach) else { return };
        let kind = self.items[item].kind;
        self.remove_item(item);
        match kind {
            ItemKind::Weapon(class) => {
                self.drop_weapon(level, index, Vec3::ZERO);
                let character = &mut self.characters[index];
                character.weapon = Some(class);
                character.holstered = false;
            }
            ItemKind::Powerup(kind) => {
                let count = &mut self.characters[index].powerups[kind as usize];
                *count = count.saturating_add(1);
            }
        }
    }

    fn nearest_item(&self, to: Vec3, reach: f32) -> Option<usize> {
        let (index, _) = self
            .loose_items()
            .map(|(index, item)| (index, item.body.position.distance(to)))
            .filter(|&(_, distance)| distance <= reach)
            .min_by(|(_, a), (_, b)| a.total_cmp(b))?;
        Some(index)
    }
}
