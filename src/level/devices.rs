//! Consoles, lasers and turrets (CO, LA, TU). Their fixed parts are among the level's quads.

use std::sync::Arc;

use glam::{Affine3, Vec3};

use super::{
    Level,
    animation::Animation,
    archive::Entry,
    check_numbers, check_points,
    loader::{Loader, any},
};
use crate::format::{
    FileError,
    collection::RecordHeader,
    device::{
        ConsoleClass, ConsoleRecord, LaserClass, LaserRecord, Signal, Trge, TurretClass,
        TurretRecord,
    },
};

/// In place of an id: every door, console, laser or turret.
pub const EVERY: u16 = 65535;
/// Of a console's or a laser's record.
const STARTS_ACTIVE: u16 = 0x08;
const USED_WITH_A_PUNCH: u16 = 0x20;
const RUNS_BACKWARDS: u16 = 0x10;
const GOES_BACK_AND_FORTH: u16 = 0x20;
/// UN-26: the action point of a console without its class.
const STAND_IN_ACTION_POINT: Vec3 = Vec3::new(0.0, 9.0, 6.0);

/// What has a list of events, by its index in the level's list of that kind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Machine {
    Door(usize),
    Console(usize),
    Laser(usize),
}

#[derive(Clone, Debug)]
pub struct Console {
    pub id: u16,
    pub class: String,
    pub starts_active: bool,
    pub is_punched: bool,
    pub position: Vec3,
    /// CO-2.
    pub marker: Vec3,
    /// Level, of unit length, and toward the console.
    pub ahead: Vec3,
    pub events: Vec<Signal>,
}

#[derive(Clone, Debug)]
pub struct Laser {
    pub id: u16,
    pub class: String,
    pub starts_active: bool,
    pub runs_backwards: bool,
    pub goes_back_and_forth: bool,
    /// Red, green and blue.
    pub colour: [u8; 3],
    pub placement: Affine3,
    /// From 0 to 1.
    pub start: f32,
    /// In frames a tick.
    pub speed: f32,
    pub emitters: u16,
    pub ticks_on: u16,
    pub ticks_off: u16,
    /// UN-26: without it the laser does nothing.
    pub rail: Option<Rail>,
    pub events: Vec<Signal>,
}

/// What a laser has from its class.
#[derive(Clone, Debug)]
pub struct Rail {
    pub path: Arc<Animation>,
    beam_start: Vec3,
    beam_direction: Vec3,
}

#[derive(Clone, Debug)]
pub struct Turret {
    pub id: u16,
    pub class: String,
    pub position: Vec3,
    /// TU-2: how long it stays on; 0 is for ever.
    pub ticks_on: u32,
}

impl Console {
    /// CO-4: where its user stands.
    pub fn stand(&self) -> Vec3 {
        self.marker.with_y(self.position.y)
    }
}

impl Rail {
    pub fn last_frame(&self) -> f32 {
        (self.path.frames() - 1) as f32
    }

    /// LA-3: the start of the beam of an emitter at this frame, and its unit direction.
    pub fn ray(&self, placement: &Affine3, frame: i32) -> (Vec3, Vec3) {
        let matrix = *placement * self.path.pose(frame);
        let direction = matrix.transform_vector3(self.beam_direction).normalize_or_zero();
        (matrix.transform_point3(self.beam_start), direction)
    }
}

impl Level {
    pub fn machines(&self) -> impl Iterator<Item = Machine> + use<> {
        let doors = (0..self.doors.len()).map(Machine::Door);
        let consoles = (0..self.consoles.len()).map(Machine::Console);
        doors.chain(consoles).chain((0..self.lasers.len()).map(Machine::Laser))
    }

    pub fn events_of(&self, machine: Machine) -> &[Signal] {
        match machine {
            Machine::Door(index) => &self.doors[index].events,
            Machine::Console(index) => &self.consoles[index].events,
            Machine::Laser(index) => &self.lasers[index].events,
        }
    }

    /// As in "console 3".
    pub fn label_of(&self, machine: Machine) -> String {
        match machine {
            Machine::Door(index) => format!("door {}", self.doors[index].id),
            Machine::Console(index) => format!("console {}", self.consoles[index].id),
            Machine::Laser(index) => format!("laser {}", self.lasers[index].id),
        }
    }

    pub fn place_of(&self, machine: Machine) -> Vec3 {
        match machine {
            Machine::Door(index) => self.doors[index].placement.translation,
            Machine::Console(index) => self.consoles[index].position,
            Machine::Laser(index) => self.lasers[index].placement.translation,
        }
    }

    /// The first that has an event of which this holds.
    pub fn machine_that(&self, is_wanted: impl Fn(&Signal) -> bool) -> Option<Machine> {
        self.machines().find(|&machine| self.events_of(machine).iter().any(&is_wanted))
    }
}

/// Whether an event or a command with the id `named` reaches a device with this id.
pub fn reaches(named: u16, id: u16) -> bool {
    named == id || named == EVERY
}

pub(super) fn load(loader: &mut Loader, level: &mut Level) -> Result<(), FileError> {
    for (header, record) in loader.records("CONS", any)? {
        level.consoles.push(console(loader, &header, record));
    }
    let check_laser =
        |laser: &LaserRecord| check_numbers("its start or speed", &[laser.start, laser.speed]);
    for (header, record) in loader.records("TRIG", check_laser)? {
        level.lasers.push(laser(loader, &header, record));
    }
    for (header, TurretRecord { class, id }) in loader.records("TURR", any)? {
        let entry = loader.archive.find(&format!("TURR{class}"));
        let stored = entry.and_then(|entry| loader.tolerate(entry.peek::<TurretClass>()));
        let ticks_on = stored.map_or(0, |class| class.ticks_on);
        let position = header.position.0;
        level.turrets.push(Turret { id, class: class.to_string(), position, ticks_on });
    }
    Ok(())
}

fn class_named<'a>(loader: &mut Loader<'a>, full_name: String) -> Option<Entry<'a>> {
    let found = loader.archive.find(&full_name);
    if found.is_none() {
        loader.note_missing(full_name);
    }
    found
}

fn console(loader: &mut Loader, header: &RecordHeader, record: ConsoleRecord) -> Console {
    let read = |entry: Entry| {
        let ConsoleClass { action_point, direction } = entry.peek()?;
        let points = [action_point.0, direction.0];
        check_points("its action point", points).map_err(|cause| entry.error(cause))?;
        Ok(points)
    };
    let class = class_named(loader, format!("CONS{}", record.class));
    let stored = class.and_then(|entry| loader.tolerate(read(entry)));
    let [point, direction] = stored.unwrap_or([STAND_IN_ACTION_POINT, Vec3::Z]);
    let placement = header.placement();
    Console {
        id: record.id,
        class: record.class.to_string(),
        starts_active: record.flags & STARTS_ACTIVE != 0,
        is_punched: record.flags & USED_WITH_A_PUNCH != 0,
        position: header.position.0,
        marker: placement.transform_point3(point),
        ahead: -placement.transform_vector3(direction).with_y(0.0).normalize_or(Vec3::Z),
        events: record.events,
    }
}

fn laser(loader: &mut Loader, header: &RecordHeader, record: LaserRecord) -> Laser {
    let class = class_named(loader, format!("TRIG{}", record.class));
    let class = class.or_else(|| loader.archive.starting_with("TRIG").next());
    let rail = class.map(|class| rail(loader, class));
    let [blue, green, red, _] = record.colour;
    Laser {
        id: record.id,
        class: record.class.to_string(),
        starts_active: record.flags & STARTS_ACTIVE != 0,
        runs_backwards: record.flags & RUNS_BACKWARDS != 0,
        goes_back_and_forth: record.flags & GOES_BACK_AND_FORTH != 0,
        colour: [red, green, blue],
        placement: header.placement(),
        start: record.start.clamp(0.0, 1.0),
        speed: record.speed.clamp(0.0, 100.0),
        emitters: record.emitters.clamp(1, 32),
        ticks_on: record.ticks_on,
        ticks_off: record.ticks_off,
        rail: rail.and_then(|rail| loader.tolerate(rail)).flatten(),
        events: record.events,
    }
}

fn rail<'a>(loader: &mut Loader<'a>, class: Entry<'a>) -> Result<Option<Rail>, FileError> {
    let LaserClass { emitter, animation } = class.peek()?;
    let emitter = loader.optional(class, emitter, "TRGE")?;
    let Some((emitter, path)) = emitter.zip(loader.optional(class, animation, "OBAN")?) else {
        return Ok(None);
    };
    let Trge { start, direction } = emitter.peek()?;
    check_points("its beam", [start.0, direction.0]).map_err(|cause| emitter.error(cause))?;
    let path = Arc::new(Animation::load(path)?);
    Ok(Some(Rail { path, beam_start: start.0, beam_direction: direction.0 }))
}
