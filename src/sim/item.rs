//! Loose weapons and powerups (IT).

use glam::Vec3;

use super::{
    Body, BodyId, Event, Limit, Omission, Slot, World,
    character::floor::FLOOR_NORMAL_Y,
    handle::{Generation, fill_slot},
    motion::Hit,
};
use crate::level::{Level, classes::Powerup, objects::faulty_radius};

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
/// Keeps a script that spawns powerups for ever from filling the memory.
pub const ITEM_LIMIT: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ItemKind {
    Weapon(usize),
    Powerup(Powerup),
}

impl ItemKind {
    pub fn is_weapon(self) -> bool {
        matches!(self, Self::Weapon(_))
    }
}

#[derive(Clone, Debug)]
pub struct Item {
    pub present: bool,
    pub(super) generation: Generation,
    pub kind: ItemKind,
    pub body: Body,
    pub facing: f32,
    /// How long ago someone dropped it; `None` if it was placed.
    pub(super) dropped_for: Option<u32>,
    pub(super) has_landed: bool,
    /// IT-3.
    pub(super) settled_for: u32,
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
    fn item_radius(&self, level: &Level, kind: ItemKind) -> f32 {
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
        self.remove_items(ItemKind::is_weapon);
        for weapon in &level.weapons {
            self.place_weapon(level, weapon.class, weapon.position, weapon.facing);
        }
    }

    pub fn place_powerups(&mut self, level: &Level) {
        self.remove_items(|kind| !kind.is_weapon());
        for powerup in &level.powerups {
            self.place_powerup(level, powerup.kind, powerup.position);
        }
    }

    pub fn place_weapon(&mut self, level: &Level, class: usize, place: Vec3, facing: f32) {
        if !self.has_room_for_weapon() {
            return;
        }
        let position = place + Vec3::Y * WEAPON_LIFT;
        if let Some(index) = self.add_item(level, ItemKind::Weapon(class), position, facing) {
            self.claim_body(BodyId::Item(index));
        }
    }

    /// Unlike one that is placed, it will fade if it is a weapon, and has a body if it is a powerup.
    pub(super) fn drop_item(
        &mut self,
        level: &Level,
        kind: ItemKind,
        position: Vec3,
        facing: f32,
        velocity: Vec3,
    ) {
        let Some(index) = self.add_item(level, kind, position, facing) else { return };
        let item = &mut self.items[index];
        item.dropped_for = Some(0);
        item.body.velocity = velocity;
        self.claim_body(BodyId::Item(index));
    }

    /// IT-3: it has no body, so it stays even in mid-air.
    pub fn place_powerup(&mut self, level: &Level, kind: Powerup, place: Vec3) {
        let mesh = level.classes.powerup_meshes[kind as usize].as_ref();
        let lift = mesh.map_or(POWERUP_RADIUS, |mesh| -mesh.stored_bounds().min.y);
        self.add_item(level, ItemKind::Powerup(kind), place + Vec3::Y * lift, 0.0);
    }

    /// Warns if there is none.
    pub fn has_room_for_weapon(&mut self) -> bool {
        let loose = self.loose_items().filter(|(_, item)| item.kind.is_weapon()).count();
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
            self.events.push(Event::Omitted(Omission::Item));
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

    pub(super) fn remove_item(&mut self, index: usize) {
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

    /// IT-2, IT-3: of what was dropped, weapons fade and settled powerups give up their bodies.
    pub(super) fn age_items(&mut self) {
        let switches = self.tuning.switches;
        let lifetime = switches.weapon_lifetime.max(0) as u32 + FADE_TICKS;
        for index in 0..self.items.len() {
            let item = &mut self.items[index];
            if !item.present {
                continue;
            }
            let Some(age) = &mut item.dropped_for else { continue };
            match item.kind {
                ItemKind::Weapon(_) if switches.weapons_never_fade => {}
                ItemKind::Weapon(_) => {
                    *age += 1;
                    if *age >= lifetime {
                        self.remove_item(index);
                    }
                }
                ItemKind::Powerup(_) => {
                    if item.settled_for >= SETTLE_TICKS && item.body.slot == Slot::Held {
                        self.release_body(BodyId::Item(index));
                    }
                }
            }
        }
    }
}
