//! Giving a running game another level: an edited one, or one that has been read again.

use std::sync::Arc;

use super::{Game, table::Outcome};
use crate::{
    bsl::Program,
    document::edit::Edit,
    level::{Level, objects::ObjectEntry},
    sim::tuning::Switches,
};

/// Each keeps a level for undoing.
const EDIT_LIMIT: usize = 4096;

impl Game {
    /// The level with one more edit, for [`Self::adopt`].
    pub fn edited(&self, edit: &Edit) -> Outcome<Level> {
        if self.level.edits().len() >= EDIT_LIMIT {
            return Err(format!(
                "the limit of {EDIT_LIMIT} edits is reached; export them, and open the level again with that folder as a mod"
            ));
        }
        Ok(self.level.edited(edit)?)
    }

    /// `level` differs only in its objects. Those that changed are created afresh.
    pub fn adopt(&mut self, level: &Arc<Level>) {
        let old = std::mem::replace(&mut self.level, level.clone());
        if level.objects.len() < old.objects.len() {
            // The world may hold indices of entries that an undo has taken away.
            Arc::make_mut(&mut self.level).objects.resize(old.objects.len(), ObjectEntry::vacant());
        }
        let level = self.level.clone();
        self.world.add_objects(&level.objects[old.objects.len()..]);
        // Particles that ride on objects are numbered anew, so those that exist are let go.
        if level.particles.len() != old.particles.len() {
            let riders = self.world.particles.iter_mut().filter(|particle| {
                particle.placed.is_some_and(|placed| old.particles[placed].carrier.is_some())
            });
            riders.for_each(|particle| (particle.placed, particle.carrier) = (None, None));
        }
        for (index, entry) in
            level.objects.iter().enumerate().filter(|(index, entry)| {
                old.objects.get(*index).is_none_or(|old| !old.is_same(entry))
            })
        {
            if entry.is_object() {
                self.recreate(index);
            } else {
                self.world.kill_object(index);
            }
        }
        self.take_in_events();
    }

    /// Starts a level afresh, but keeps the player's place, the camera and every switch.
    pub fn reload(&mut self, level: Arc<Level>, program: Arc<Program>) {
        let (player, shot, switches) =
            (self.world.player().clone(), self.shot.clone(), self.world.tuning.switches);
        self.restart(level, program);
        self.world.tuning.switches = Switches { ais_held: false, ..switches };
        self.shot = shot;
        let reborn = self.world.player_mut();
        reborn.teleport(player.body.position);
        (reborn.facing, reborn.pitch, reborn.no_collision) =
            (player.facing, player.pitch, player.no_collision);
    }
}
