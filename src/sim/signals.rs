//! The lists of events that doors, consoles and lasers run (EV-1), and the turrets that they switch.

use super::{Event, Hook, Omission, World, console::ConsoleState, laser::LaserState};
use crate::{
    format::device::Signal,
    level::{
        Level,
        devices::{Machine, reaches},
    },
};

/// TU-3: it neither aims nor fires here, so this is all that there is of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct TurretState {
    /// The tick on which it was switched on, if it is.
    pub on_since: Option<u32>,
}

impl World {
    /// A command has no `cause`.
    pub(super) fn run_events(&mut self, level: &Level, machine: Machine, cause: Option<usize>) {
        for (event, signal) in level.events_of(machine).iter().enumerate() {
            match *signal {
                Signal::Script(_) => {
                    let hook = Hook::Machine { machine, event, by_command: cause.is_none() };
                    self.events.push(Event::Call { hook, character: cause.unwrap_or(self.focus) });
                }
                Signal::TurretOn(id) => self.switch_turrets(level, id, true),
                Signal::TurretOff(id) => self.switch_turrets(level, id, false),
                Signal::ConsoleOn(id) => self.switch_consoles(level, id, true),
                Signal::ConsoleOff(id) => self.switch_consoles(level, id, false),
                Signal::LaserOn(id) => self.switch_lasers(level, id, true),
                Signal::LaserOff(id) => self.switch_lasers(level, id, false),
                Signal::Lock(id) => self.lock_doors(level, id, true),
                Signal::Unlock(id) => self.lock_doors(level, id, false),
                Signal::Other { .. } => {
                    self.events.push(Event::Omitted(Omission::Signal { machine, event }));
                }
                Signal::Nothing => {}
            }
        }
    }

    /// Puts the consoles, lasers and turrets as at the start.
    pub fn reset_devices(&mut self, level: &Level) {
        self.consoles = level.consoles.iter().map(ConsoleState::new).collect();
        self.lasers = level.lasers.iter().map(LaserState::new).collect();
        self.turrets = vec![TurretState::default(); level.turrets.len()];
    }

    fn lock_doors(&mut self, level: &Level, id: u16, locked: bool) {
        let doors = level.doors.iter().zip(&mut self.doors).filter(|(it, _)| reaches(id, it.id));
        doors.for_each(|(_, state)| state.locked = locked);
    }

    fn switch_consoles(&mut self, level: &Level, id: u16, on: bool) {
        let all = level.consoles.iter().zip(&mut self.consoles);
        all.filter(|(it, _)| reaches(id, it.id)).for_each(|(_, state)| state.active = on);
    }

    fn switch_lasers(&mut self, level: &Level, id: u16, on: bool) {
        let all = level.lasers.iter().zip(&mut self.lasers);
        all.filter(|(it, _)| reaches(id, it.id)).for_each(|(_, state)| state.active = on);
    }

    fn switch_turrets(&mut self, level: &Level, id: u16, on: bool) {
        let all = level.turrets.iter().zip(&mut self.turrets);
        let on_since = on.then_some(self.tick);
        all.filter(|(it, _)| reaches(id, it.id)).for_each(|(_, state)| state.on_since = on_since);
    }

    /// TU-2.
    pub(super) fn update_turrets(&mut self, level: &Level) {
        for (turret, state) in level.turrets.iter().zip(&mut self.turrets) {
            state
                .on_since
                .take_if(|since| turret.ticks_on > 0 && self.tick - *since >= turret.ticks_on);
        }
    }
}
