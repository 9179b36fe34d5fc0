//! Naming, once, each thing that a level or the player asks for and that has no effect here.

use super::{Game, message::Tone};
use crate::{
    format::{
        collection::PatrolStep,
        device::Signal,
        text::{listed, one_line},
    },
    level::{
        body::{Kind, Lack},
        placements::flag_of,
    },
    sim::{Keys, Omission, character::acting::Gap, item::ITEM_LIMIT},
};

/// PF-7.
const LAST_MODE: u32 = 7;

impl Game {
    pub(super) fn name_unsimulated_records(&mut self) {
        let kinds = &self.document.unsimulated;
        let counts = Vec::from_iter(kinds.iter().map(|(kind, count)| format!("{kind} ({count})")));
        if !counts.is_empty() {
            let text =
                format!("the level has these, which are not simulated: {}", counts.join(", "));
            self.say_once(Tone::Note, text);
        }
        let idle = self.document.lasers.iter().filter(|laser| laser.rail.is_none());
        let idle = listed(idle.map(|laser| laser.id.to_string()));
        if !idle.is_empty() {
            let text = format!("these lasers do nothing without their classes (UN-26): {idle}");
            self.say_once(Tone::Note, text);
        }
    }

    pub(super) fn name_unsimulated_keys(&mut self) {
        if self.world.player().controls.pressed.intersects(Keys::Punch | Keys::Kick) {
            let text = "punches and kicks are not simulated; `sim_defeat` ends a fight";
            self.say_once(Tone::Note, text.into());
        }
    }

    /// What a class's ONCC lacks for it to be posed. The lab's own stand-ins are meant.
    pub fn lack_of_body(&self, class: usize) -> Option<String> {
        let class = &self.document.classes.characters[class];
        let is_meant = self.document.loaded().source.is_lab() && !class.is_foreign;
        match class.anatomy.rig() {
            Err(lack @ (Lack::Link(_) | Lack::File(_))) if !is_meant => {
                Some(format!("class {} keeps the stand-in, as {lack}", one_line(&class.name)))
            }
            _ => None,
        }
    }

    fn name_lack_of_body(&mut self, class: usize) {
        for fault in self.document.classes.characters[class].faults() {
            self.warn_of_file(fault);
        }
        if let Some(text) = self.lack_of_body(class) {
            self.say_once(Tone::Note, text);
        }
    }

    /// Unless it was told as the level opened.
    pub(super) fn warn_of_file(&mut self, warning: String) {
        if !self.document.warnings.contains(&warning) {
            self.say_once(Tone::Warning, warning);
        }
    }

    fn name_gap(&mut self, class: usize, gap: Gap) {
        let name = one_line(&self.document.classes.characters[class].name);
        match gap {
            Gap::NoSuch(Kind::STAND) => self.say_once(
                Tone::Note,
                format!("class {name} keeps the stand-in, as it has no Stand animation to start from"),
            ),
            Gap::NoSuch(kind) => self.say_once(
                Tone::Note,
                format!("class {name} has no {kind} animation to start, so the stand-in does that (UN-20)"),
            ),
            Gap::Unreadable(clip) => {
                if let Some(fault) = self.document.classes.library.fault_of(clip) {
                    self.say_once(Tone::Warning, format!("{fault}; class {name} has the stand-in for it"));
                }
            }
        }
    }

    pub(super) fn name_omission(&mut self, omission: Omission) {
        match omission {
            Omission::PatrolStep { path, step } => self.name_patrol_step(path, step),
            Omission::Signal { machine, event } => {
                let Signal::Other { kind, id } = self.document.events_of(machine)[event] else {
                    return;
                };
                let target = match kind {
                    6 | 7 => format!("switches alarm {id}"),
                    _ => format!("has an event of the unknown type {kind}"),
                };
                let source = self.document.label_of(machine);
                self.say_once(Tone::Note, format!("{source} {target}, which is not simulated"));
            }
            Omission::Body { class } => self.name_lack_of_body(class),
            Omission::Animation { class, gap } => self.name_gap(class, gap),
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
