//! Naming, once, each thing that a level or the player asks for and that has no effect here.

use glam::Vec3Swizzles;

use super::{Game, message::Tone};
use crate::{
    format::{
        collection::{DoorEvent, PatrolStep},
        text::one_line,
    },
    level::placements::flag_of,
    sim::{Keys, Omission, item::ITEM_LIMIT},
};

/// Ours: the action key is taken to mean a console within this many units across, and up or down.
const CONSOLE_REACH: f32 = 20.0;
/// PF-7.
const LAST_MODE: u32 = 7;

impl Game {
    pub(super) fn name_unsimulated_records(&mut self) {
        let kinds = &self.document.fixtures.unsimulated;
        let counts = Vec::from_iter(kinds.iter().map(|(kind, count)| format!("{kind} ({count})")));
        if !counts.is_empty() {
            let text =
                format!("the level has these, which are not simulated: {}", counts.join(", "));
            self.say_once(Tone::Note, text);
        }
    }

    pub(super) fn name_unsimulated_keys(&mut self) {
        let player = self.world.player();
        let (pressed, feet) = (player.controls.pressed, player.position);
        if pressed.intersects(Keys::Punch | Keys::Kick) {
            self.say_once(Tone::Note, "punches and kicks are not simulated".into());
        }
        if !pressed.contains(Keys::Action) {
            return;
        }
        let fixtures = &self.document.fixtures;
        let nearest = (fixtures.consoles.iter().zip(&fixtures.console_places))
            .map(|(&id, &at)| (at.xz().distance(feet.xz()).max((at.y - feet.y).abs()), id))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        if let Some((_, id)) = nearest.filter(|&(distance, _)| distance <= CONSOLE_REACH) {
            let text = format!(
                "consoles are not simulated, so console {id} runs none of its events; type the name of its script function to run that"
            );
            self.say_once(Tone::Note, text);
        }
    }

    pub(super) fn name_omission(&mut self, omission: Omission) {
        match omission {
            Omission::PatrolStep { path, step } => self.name_patrol_step(path, step),
            Omission::DoorEvent { door, event } => {
                let door = &self.document.doors[door];
                let DoorEvent::Machinery { kind, id } = door.events[event] else { return };
                let target = match kind {
                    2 | 3 => format!("switches turret {id}"),
                    4 | 5 => format!("switches console {id}"),
                    6 | 7 => format!("switches alarm {id}"),
                    8 | 9 => format!("switches laser {id}"),
                    _ => format!("has an event of the unknown type {kind}"),
                };
                let text = format!("door {} {target}, which is not simulated", door.id);
                self.say_once(Tone::Note, text);
            }
            Omission::Item => {
                let text = format!("onisim holds {ITEM_LIMIT} loose items, and makes no more");
                self.say_once(Tone::Warning, text);
            }
            Omission::Shot { class } => {
                let name = one_line(&self.document.classes.weapons[class].name);
                let text =
                    format!("weapon {name} fires nothing, as its particle class is not loaded");
                self.say_once(Tone::Note, text);
            }
        }
    }

    fn name_patrol_step(&mut self, path: usize, at: usize) {
        let patrol = &self.document.patrols[path];
        let step = patrol.steps[at];
        let skipped = format!("step {at} of patrol {} is skipped", one_line(&patrol.name));
        let (tone, cause) = match step {
            PatrolStep::Gesture(gesture) => {
                let cause = format!("{} is not simulated, here or in any other", gesture.name());
                if !self.log.is_new_topic(cause.clone()) {
                    return;
                }
                (Tone::Note, cause)
            }
            PatrolStep::MovementMode(mode @ ..=LAST_MODE) => {
                (Tone::Note, format!("movement mode {mode} is not simulated"))
            }
            PatrolStep::MovementMode(mode) => (
                Tone::Warning,
                format!(
                    "its movement mode is {mode}, and the modes are 0 to {LAST_MODE}; others are reported to crash the game"
                ),
            ),
            _ => {
                let Some(flag) = flag_of(step) else { return };
                (Tone::Warning, format!("the level has no flag {flag}"))
            }
        };
        self.say_once(tone, format!("{skipped}: {cause}"));
    }
}
