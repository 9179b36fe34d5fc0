//! What the level's records name that the model does not keep, so that a name which leads nowhere
//! can be told with who gave it.

use binrw::BinRead;
use glam::Vec3;

use super::{
    archive::{Entry, Target},
    loader::{Loader, any},
    machinery::Fixtures,
};
use crate::format::{
    FileError,
    collection::{CharRecord, DoorEvent, DoorRecord, PatrolRecord, RecordHeader, VolumeRecord},
    level::AisaEntry,
    primitive::{Link, Text, at},
};

const PATROL_JOB: u32 = 3;
const IS_PLAYER: u32 = 1;
/// Where the events of a console and of a laser start in their records.
const CONSOLE_EVENTS: u64 = 0x124;
const LASER_EVENTS: u64 = 0x79;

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

#[derive(BinRead)]
struct Turret {
    class: Text<63>,
    id: u16,
}

/// A console or a laser, whose events are a door's.
#[derive(BinRead)]
struct Switch<const EVENTS: u64> {
    class: Text<63>,
    id: u16,
    #[br(seek_before = at(EVENTS))]
    _count: u16,
    #[br(count = _count)]
    events: Vec<DoorEvent>,
}

impl References {
    pub(super) fn load<'a>(
        loader: &mut Loader<'a>,
        root: Entry<'a>,
        setups: Link,
        fixtures: &Fixtures,
    ) -> Result<Self, FileError> {
        let mut references = Self::default();
        let patrols = loader.records::<PatrolRecord>("PATR", any)?;
        references.patrol_ids.extend(patrols.iter().map(|(_, path)| i32::from(path.id as i16)));
        references.add_characters(loader)?;
        references.add_machinery(loader)?;
        if let Ok(Target::Found(aisa)) = root.follow(setups, "AISA") {
            references.add_setups(&aisa.short_array().unwrap_or_default());
        }
        if !fixtures.consoles.is_empty() {
            references.add_switches::<CONSOLE_EVENTS>(loader, "CONS", Numbered::Console);
        }
        if !fixtures.lasers.is_empty() {
            references.add_switches::<LASER_EVENTS>(loader, "TRIG", Numbered::Laser);
        }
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
        for (header, turret) in loader.records::<Turret>("TURR", any)? {
            let class = Named::Class("TURR", turret.class.to_string());
            self.add(&format!("turret {}", turret.id), &header, [class]);
        }
        for (header, door) in loader.records::<DoorRecord>("DOOR", any)? {
            let class = Named::Class("DOOR", door.class.to_string());
            let named = [class].into_iter().chain(door.events.iter().filter_map(named_by));
            self.add(&format!("door {}", door.id), &header, named);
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

    fn add_switches<const EVENTS: u64>(
        &mut self,
        loader: &mut Loader,
        tag: &'static str,
        kind: Numbered,
    ) {
        let records = loader.records::<Switch<EVENTS>>(tag, any);
        for (header, switch) in loader.tolerate(records).into_iter().flatten() {
            let class = Named::Class(tag, switch.class.to_string());
            let named = [class].into_iter().chain(switch.events.iter().filter_map(named_by));
            self.add(&format!("{kind} {}", switch.id), &header, named);
        }
    }
}

/// Alarms have no records of their own.
fn named_by(event: &DoorEvent) -> Option<Named> {
    let (kind, id) = match *event {
        DoorEvent::Script(ref name) => return Some(Named::Function(name.to_string())),
        DoorEvent::Lock(id) | DoorEvent::Unlock(id) => (Numbered::Door, id),
        DoorEvent::Machinery { kind: 2 | 3, id } => (Numbered::Turret, id),
        DoorEvent::Machinery { kind: 4 | 5, id } => (Numbered::Console, id),
        DoorEvent::Machinery { kind: 8 | 9, id } => (Numbered::Laser, id),
        DoorEvent::Nothing | DoorEvent::Machinery { .. } => return None,
    };
    Some(Named::Id(kind, id.into()))
}
