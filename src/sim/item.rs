//! Loose weapons and powerups (IT).

use glam::Vec3;
use strum::VariantArray;

use super::{
    Body, BodyId, Event, Keys, Limit, Slot, World,
    character::floor::FLOOR_NORMAL_Y,
    handle::{Generation, fill_slot},
    heading,
    motion::Hit,
};
use crate::{
    collide::QuadFlags,
    level::{Level, classes::Powerup, objects::faulty_radius},
};

/// WO-3: held ones count too.
pub const WEAPON_LIMIT: usize = 64;
/// IT-1, in units per tick.
pub const RISE_LIMIT: f32 = 2.25;
/// IT-2: a weapon is created this many units above its place.
const WEAPON_LIFT: f32 = 2.0;
const FADE_TICKS: u32 = 600;
/// IT-3.
const POWERUP_RADIUS: f32 = 2.0;
const SETTLE_TICKS: u32 = 120;
const SETTLED_SPEED: f32 = 1.0 / 12.0;
/// IT-4, in units per tick.
const THROW_RISE: f32 = 1.5;
const THROW_SCATTER: f32 = 0.1;
/// IT-4: speed per point of damage. That the bulkier weapon flies less far is assumed.
const WEAPON_THROW: [f32; 3] = [0.12, 0.1, 0.07];
const POWERUP_THROW: f32 = 0.055;
/// Assumed: how far ahead of the body's centre the hand is, in units.
const HAND_REACH: f32 = 2.5;
/// Keeps a script that spawns powerups for ever from filling the memory.
const ITEM_LIMIT: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ItemKind {
    Weapon(usize),
    Powerup(Powerup),
}

#[derive(Clone, Debug)]
pub struct Item {
    pub present: bool,
    pub(super) generation: Generation,
    pub kind: ItemKind,
    pub body: Body,
    pub facing: f32,
    /// How long ago someone dropped it; `None` if it was placed.
    pub dropped_for: Option<u32>,
    pub has_landed: bool,
    /// IT-3.
    settled_for: u32,
}

impl Item {
    pub(super) fn note_move(&mut self, hit: Option<Hit>) {
        let on_floor = hit.is_some_and(|hit| hit.touch.normal.y > FLOOR_NORMAL_Y);
        self.has_landed |= on_floor;
        let settled = on_floor || self.body.velocity.length() < SETTLED_SPEED;
        self.settled_for = if settled { self.settled_for.saturating_add(1) } else { 0 };
    }
}

impl World {
    pub fn loose_items(&self) -> impl Iterator<Item = (usize, &Item)> {
        self.items.iter().enumerate().filter(|(_, item)| item.present)
    }

    /// IT-2, IT-3, UN-14.
    pub fn item_radius(&self, level: &Level, kind: ItemKind) -> f32 {
        match kind {
            ItemKind::Weapon(class) => level.classes.weapons[class]
                .mesh
                .as_ref()
                .map_or(self.tuning.weapon_radius, |mesh| {
                    faulty_radius(mesh.vertices(), Vec3::ZERO) / 4.0
                }),
            ItemKind::Powerup(kind) => level.classes.powerup_meshes[kind as usize]
                .as_ref()
                .map_or(POWERUP_RADIUS, |mesh| mesh.stored_bounds().min.y.abs().max(1.0)),
        }
    }

    /// Removes the loose weapons and puts the level's own in their places.
    pub fn place_weapons(&mut self, level: &Level) {
        self.remove_items(|kind| matches!(kind, ItemKind::Weapon(_)));
        for weapon in &level.weapons {
            self.place_weapon(level, weapon.class, weapon.position, weapon.facing);
        }
    }

    pub fn place_powerups(&mut self, level: &Level) {
        self.remove_items(|kind| matches!(kind, ItemKind::Powerup(_)));
        for powerup in &level.powerups {
            self.place_powerup(level, powerup.kind, powerup.position);
        }
    }

    pub fn place_weapon(&mut self, level: &Level, class: usize, place: Vec3, facing: f32) {
        if self.has_room_for_weapon()
            && let Some(index) =
                self.add_item(level, ItemKind::Weapon(class), place + Vec3::Y * WEAPON_LIFT, facing)
        {
            self.claim_body(BodyId::Item(index));
        }
    }

    /// IT-3: it has no body, so it stays even in mid-air.
    pub fn place_powerup(&mut self, level: &Level, kind: Powerup, place: Vec3) {
        let mesh = level.classes.powerup_meshes[kind as usize].as_ref();
        let lift = mesh.map_or(POWERUP_RADIUS, |mesh| -mesh.stored_bounds().min.y);
        self.add_item(level, ItemKind::Powerup(kind), place + Vec3::Y * lift, 0.0);
    }

    /// Warns if there is none.
    pub fn has_room_for_weapon(&mut self) -> bool {
        let loose =
            self.loose_items().filter(|(_, item)| matches!(item.kind, ItemKind::Weapon(_))).count();
        let held =
            self.present_characters().filter(|(_, character)| character.weapon.is_some()).count();
        if loose + held >= WEAPON_LIMIT {
            self.events.push(Event::Refused { limit: Limit::Weapons, who: None });
        }
        loose + held < WEAPON_LIMIT
    }

    fn add_item(
        &mut self,
        level: &Level,
        kind: ItemKind,
        position: Vec3,
        facing: f32,
    ) -> Option<usize> {
        if self.loose_items().count() >= ITEM_LIMIT {
            return None;
        }
        let body = Body::new(position, self.item_radius(level, kind));
        let item = Item {
            present: true,
            generation: self.generation.advance(),
            kind,
            body,
            facing,
            dropped_for: None,
            has_landed: false,
            settled_for: 0,
        };
        Some(fill_slot(&mut self.items, item, |slot| !slot.present))
    }

    fn remove_item(&mut self, index: usize) {
        self.release_body(BodyId::Item(index));
        self.items[index].present = false;
    }

    pub(super) fn remove_items(&mut self, doomed: impl Fn(ItemKind) -> bool) {
        for index in 0..self.items.len() {
            if doomed(self.items[index].kind) {
                self.remove_item(index);
            }
        }
    }

    /// WO-6, step 4.
    pub(super) fn update_items(&mut self, level: &Level) {
        for index in 0..self.characters.len() {
            let character = &self.characters[index];
            if !character.is_alive() || character.is_lying() {
                continue;
            }
            let (pressed, keys) = (character.controls.pressed, character.controls.keys);
            if pressed.contains(Keys::Drop) {
                self.drop_weapon(level, index, Vec3::ZERO);
            }
            if pressed.contains(Keys::Swap) {
                self.pick_up(level, index);
            }
            if keys.contains(Keys::Fire1) {
                self.fire(level, index);
            }
        }
        let lifetime = self.tuning.switches.weapon_lifetime.max(0) as u32 + FADE_TICKS;
        for index in 0..self.items.len() {
            let item = &mut self.items[index];
            let Some(age) = item.dropped_for.as_mut().filter(|_| item.present) else { continue };
            match item.kind {
                ItemKind::Weapon(_) if !self.tuning.switches.weapons_never_fade => {
                    *age += 1;
                    if *age >= lifetime {
                        self.remove_item(index);
                    }
                }
                ItemKind::Powerup(_)
                    if item.settled_for >= SETTLE_TICKS && item.body.slot == Slot::Held =>
                {
                    self.release_body(BodyId::Item(index));
                }
                _ => {}
            }
        }
    }

    pub fn drop_weapon(&mut self, level: &Level, character: usize, velocity: Vec3) {
        if let Some(class) = self.characters[character].weapon.take() {
            self.release(level, character, ItemKind::Weapon(class), velocity);
        }
    }

    /// IT-4.
    pub(super) fn throw_belongings(
        &mut self,
        level: &Level,
        character: usize,
        direction: Vec3,
        damage: i32,
    ) {
        let thrown = |per_point: f32| {
            Vec3::Y * THROW_RISE + direction * (damage.clamp(5, 15) as f32 * per_point)
        };
        if let Some(class) = self.characters[character].weapon {
            self.drop_weapon(
                level,
                character,
                thrown(WEAPON_THROW[level.classes.weapons[class].bulk]),
            );
        }
        let counts = std::mem::take(&mut self.characters[character].powerups);
        for (&kind, count) in Powerup::VARIANTS.iter().zip(counts) {
            for _ in 0..count {
                let scatter = heading(self.random() * 360.0) * THROW_SCATTER;
                self.release(
                    level,
                    character,
                    ItemKind::Powerup(kind),
                    thrown(POWERUP_THROW) + scatter,
                );
            }
        }
    }

    fn release(&mut self, level: &Level, character: usize, kind: ItemKind, velocity: Vec3) {
        let owner = &self.characters[character];
        let (centre, facing) = (owner.body.centre(), owner.facing);
        let hand = centre + owner.forward() * HAND_REACH;
        let position = if self.cast(level, centre, hand, QuadFlags::OBJECT_MASK).is_some() {
            centre
        } else {
            hand
        };
        if let Some(index) = self.add_item(level, kind, position, facing) {
            (self.items[index].dropped_for, self.items[index].body.velocity) = (Some(0), velocity);
            self.claim_body(BodyId::Item(index));
        }
    }

    /// Takes the nearest item within reach of the feet (UN-14); a weapon is swapped for the one held.
    fn pick_up(&mut self, level: &Level, character: usize) {
        let feet = self.characters[character].position;
        let distances =
            self.loose_items().map(|(index, item)| (item.body.position.distance(feet), index));
        let nearest = distances
            .filter(|&(distance, _)| distance <= self.tuning.reach)
            .min_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, index)) = nearest else { return };
        let kind = self.items[index].kind;
        self.remove_item(index);
        match kind {
            ItemKind::Weapon(class) => {
                self.drop_weapon(level, character, Vec3::ZERO);
                (self.characters[character].weapon, self.characters[character].holstered) =
                    (Some(class), false);
            }
            ItemKind::Powerup(kind) => {
                let count = &mut self.characters[character].powerups[kind as usize];
                *count = count.saturating_add(1);
            }
        }
    }
}
