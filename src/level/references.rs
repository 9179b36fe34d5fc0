//! What the level's records name that the model does not keep, so that a name which leads nowhere
//! can be told with who gave it.

use glam::Vec3;

use super::{
    Level,
    archive::{Entry, Target},
    devices::Machine,
    loader::{Loader, any},
};
use crate::format::{
    FileError,
    collection::{CharRecord, DoorRecord, PatrolRecord, RecordHeader, VolumeRecord},
    device::Signal,
    level::AisaEntry,
    primitive::Link,
};

const PATROL_JOB: u32 = 3;
const IS_PLAYER: u32 = 1;

#[derive(Clone, Debug, Default)]
pub struct References {
    pub all: Vec<Reference>,
    pub patrol_ids: Vec<i32>,
}

#[derive(Clone, Debug)]
pub struct Reference {
    /// As in "character sentry".
    pub from: String,
    pub position: Option<Vec3>,
    pub to: Named,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Named {
    Id(Numbered, i32),
    Function(String),
    /// The start of its instance's name, and the rest.
    Class(&'static str, String),
}

#[derive(Clone, Copy, Debug, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Numbered {
    #[strum(to_string = "patrol path")]
    Patrol,
    Flag,
    #[strum(to_string = "trigger volume")]
    Volume,
    Door,
    Console,
    Laser,
    Turret,
}

impl References {
    pub(super) fn load<'a>(
        loader: &mut Loader<'a>,
        root: Entry<'a>,
        setups: Link,
        level: &Level,
    ) -> Result<Self, FileError> {
        let mut references = Self::default();
        let patrols = loader.records::<PatrolRecord>("PATR", any)?;
        references.patrol_ids.extend(patrols.iter().map(|(_, path)| i32::from(path.id as i16)));
        references.add_characters(loader)?;
        references.add_machinery(loader)?;
        if let Ok(Target::Found(aisa)) = root.follow(setups, "AISA") {
            references.add_setups(&aisa.short_array().unwrap_or_default());
        }
        references.add_devices(level);
        Ok(references)
    }

    fn add(&mut self, from: &str, header: &RecordHeader, named: impl IntoIterator<Item = Named>) {
        let position = Some(header.position.0);
        self.all.extend(named.into_iter().map(|to| Reference { from: from.into(), position, to }));
    }

    fn add_characters(&mut self, loader: &mut Loader) -> Result<(), FileError> {
        for (header, record) in loader.records::<CharRecord>("CHAR", any)? {
            let patrols = record.job == PATROL_JOB && record.flags & IS_PLAYER == 0;
            let path = patrols.then_some(Named::Id(Numbered::Patrol, record.patrol.into()));
            self.add(&format!("character {}", record.name), &header, path);
        }
        Ok(())
    }

    fn add_machinery(&mut self, loader: &mut Loader) -> Result<(), FileError> {
        for (header, door) in loader.records::<DoorRecord>("DOOR", any)? {
            let class = Named::Class("DOOR", door.class.to_string());
            self.add(&format!("door {}", door.id), &header, [class]);
        }
        for (header, volume) in loader.records::<VolumeRecord>("TRGV", any)? {
            let parent = (volume.parent > 0).then_some(Named::Id(Numbered::Volume, volume.parent));
            self.add(&format!("trigger volume {}", volume.name), &header, parent);
        }
        Ok(())
    }

    fn add_setups(&mut self, entries: &[AisaEntry]) {
        self.all.extend(entries.iter().map(|entry| Reference {
            from: format!("the AISA entry with script id {}", entry.script_id),
            position: None,
            to: Named::Id(Numbered::Flag, entry.flag.into()),
        }));
    }

    fn add_devices(&mut self, level: &Level) {
        let mut add = |from: String, at: Vec3, to: Named| {
            self.all.push(Reference { from, position: Some(at), to });
        };
        for turret in &level.turrets {
            let class = Named::Class("TURR", turret.class.clone());
            add(format!("turret {}", turret.id), turret.position, class);
        }
        for machine in level.machines() {
            let class = match machine {
                Machine::Door(_) => None,
                Machine::Console(it) => {
                    Some(Named::Class("CONS", level.consoles[it].class.clone()))
                }
                Machine::Laser(it) => Some(Named::Class("TRIG", level.lasers[it].class.clone())),
            };
            for named in
                class.into_iter().chain(level.events_of(machine).iter().filter_map(named_by))
            {
                add(level.label_of(machine), level.place_of(machine), named);
            }
        }
    }
}

/// Alarms have no records of their own.
fn named_by(event: &Signal) -> Option<Named> {
    let (kind, id) = match *event {
        Signal::Script(ref name) => return Some(Named::Function(name.to_string())),
        Signal::Lock(id) | Signal::Unlock(id) => (Numbered::Door, id),
        Signal::TurretOn(id) | Signal::TurretOff(id) => (Numbered::Turret, id),
        Signal::ConsoleOn(id) | Signal::ConsoleOff(id) => (Numbered::Console, id),
        Signal::LaserOn(id) | Signal::LaserOff(id) => (Numbered::Laser, id),
        Signal::Nothing | Signal::Other { .. } => return None,
    };
    Some(Named::Id(kind, id.into()))
}
