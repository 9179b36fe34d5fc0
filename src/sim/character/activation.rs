//! Which characters have a body (CH-9).

use glam::Vec3;

use super::{Footing, acting::Acting, floor::STEP_LIMIT};
use crate::{
    collide::QuadFlags,
    level::{Level, WORLD_LIMIT},
    sim::{BodyId, Limit, World, sight::Sight},
};

/// WO-3.
pub const ACTIVE_LIMIT: usize = 64;
/// CH-9.
const UNSEEN_TICKS: u32 = 90;

impl World {
    pub(in crate::sim) fn update_activation(&mut self, level: &Level) {
        // Activating can move the player, so the view is taken first, if anyone may need it.
        let sight =
            self.characters.iter().any(|it| it.present && it.is_ai).then(|| Sight::new(self));
        for index in 0..self.characters.len() {
            let character = &self.characters[index];
            if !character.present {
                continue;
            }
            let kept = !character.is_ai
                || index == self.focus
                || character.locked_active
                || character.is_directed()
                || self.tuning.switches.all_active;
            let is_seen = || {
                !self.tuning.switches.sight_ignored
                    && sight.as_ref().is_some_and(|sight| sight.sees(self, level, &character.body))
            };
            if kept || is_seen() {
                self.activate(level, index);
                continue;
            }
            let character = &mut self.characters[index];
            character.unseen_ticks = character.unseen_ticks.saturating_add(1);
            if character.unseen_ticks >= UNSEEN_TICKS
                && matches!(character.footing, Footing::Ground(_))
            {
                self.deactivate(index);
            }
        }
    }

    /// Gives it a body, if there is one to give, and places it on the floor below.
    pub fn activate(&mut self, level: &Level, index: usize) {
        self.characters[index].unseen_ticks = 0;
        if self.characters[index].is_active() {
            return;
        }
        let id = BodyId::Character(index);
        let active = self.characters.iter().filter(|character| character.is_active()).count();
        if active == ACTIVE_LIMIT {
            self.refuse_body(id, Limit::ActiveCharacters);
            return;
        }
        self.claim_body(id);
        self.take_the_stage(level, index);

        let character = &self.characters[index];
        if !character.is_active() || character.no_collision || character.carried.is_some() {
            return;
        }
        let feet = character.body.position;
        let above = feet + Vec3::Y * STEP_LIMIT;
        let floor = self.cast(level, above, feet.with_y(-WORLD_LIMIT), QuadFlags::FLOOR_MASK);
        self.characters[index].teleport(floor.map_or(feet, |hit| feet.with_y(hit.point.y)));
    }

    pub fn deactivate(&mut self, index: usize) {
        self.release_body(BodyId::Character(index));
        self.characters[index].acting = Acting::UNTRIED;
    }
}
