//! One-line descriptions of consoles, lasers and turrets.

use super::describe::{Describer, point};
use crate::{
    format::{device::Signal, text::one_line},
    level::devices::Machine,
    sim::console::ConsoleState,
};

impl Describer<'_> {
    pub fn console_summary(&self, index: usize) -> String {
        let state = match self.world.consoles[index] {
            ConsoleState { used: true, .. } => "used",
            ConsoleState { active: true, .. } => "active",
            ConsoleState { active: false, .. } => "inactive",
        };
        format!("console {}: {state}", self.level.consoles[index].id)
    }

    pub fn laser_summary(&self, index: usize) -> String {
        let (laser, state) = (&self.level.lasers[index], &self.world.lasers[index]);
        let words = match () {
            _ if laser.rail.is_none() => "without its class",
            _ if !state.active => "inactive",
            _ if state.hidden => "hidden",
            _ if state.set_off => "set off",
            _ => "active",
        };
        format!("laser {}: {words}", laser.id)
    }

    pub fn turret_summary(&self, index: usize) -> String {
        let state = if self.world.turrets[index].on_since.is_some() { "on" } else { "off" };
        format!("turret {}: {state}", self.level.turrets[index].id)
    }

    pub fn console_in_full(&self, index: usize) -> String {
        let stand = point(self.level.consoles[index].stand());
        let events = self.events(Machine::Console(index));
        format!("{}, to be worked from {stand}; it {events}", self.console_summary(index))
    }

    pub fn laser_in_full(&self, index: usize) -> String {
        let (machine, summary) = (Machine::Laser(index), self.laser_summary(index));
        format!(
            "{summary}, at {}; it {}",
            point(self.level.place_of(machine)),
            self.events(machine)
        )
    }

    /// As in "unlocks door 2 and calls `on_console`".
    pub(super) fn events(&self, machine: Machine) -> String {
        let deeds = Vec::from_iter(self.level.events_of(machine).iter().filter_map(deed));
        match &deeds[..] {
            [] => "has no events".into(),
            [only] => only.clone(),
            [earlier @ .., last] => format!("{} and {last}", earlier.join(", ")),
        }
    }
}

fn deed(signal: &Signal) -> Option<String> {
    Some(match signal {
        Signal::Nothing => return None,
        Signal::Script(name) => format!("calls `{}`", one_line(&name.to_string())),
        Signal::TurretOn(id) => format!("activates turret {id}"),
        Signal::TurretOff(id) => format!("deactivates turret {id}"),
        Signal::ConsoleOn(id) => format!("activates console {id}"),
        Signal::ConsoleOff(id) => format!("deactivates console {id}"),
        Signal::LaserOn(id) => format!("activates laser {id}"),
        Signal::LaserOff(id) => format!("deactivates laser {id}"),
        Signal::Lock(id) => format!("locks door {id}"),
        Signal::Unlock(id) => format!("unlocks door {id}"),
        Signal::Other { kind: 6 | 7, id } => format!("switches alarm {id}"),
        Signal::Other { kind, .. } => format!("has an event of the unknown type {kind}"),
    })
}
