//! Who and what stands in the level at the start: flags, characters, patrols and items.

use std::collections::BTreeSet;

use glam::Vec3;
use strum::VariantArray;

use super::{
    Level,
    archive::{Entry, Target},
    check_numbers,
    classes::{Powerup, USUAL_CLASS},
    loader::{Loader, any},
};
use crate::format::{
    FileError,
    collection::{CharRecord, FlagRecord, PatrolRecord, PatrolStep, RecordHeader},
    level::AisaEntry,
    primitive::{Link, Text},
    text::listed,
};

/// A CHAR record's jobs. Those before the first of these are idle.
const GUARD_JOB: u32 = 2;
const PATROL_JOB: u32 = 3;
/// In the order of [`Powerup`].
const POWERUP_TAGS: [&[u8; 4]; 6] = [b"AMMB", b"AMME", b"HYPO", b"SHLD", b"INVI", b"ALSI"];
const NO_TEAM: &str = "these characters count as Neutral, as the teams are 0 to 7";

#[derive(Clone, Debug)]
pub struct Flag {
    pub id: i32,
    pub note: String,
    pub position: Vec3,
    /// In degrees about Y: 0 faces +Z and 90 faces +X.
    pub facing: f32,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, strum::FromRepr, strum::Display, strum::EnumString,
)]
#[strum(ascii_case_insensitive)]
pub enum Team {
    #[default]
    Konoko,
    Tctf,
    Syndicate,
    Neutral,
    SecurityGuard,
    RogueKonoko,
    Switzerland,
    SyndicateAccessory,
}

/// The hooks of a character that are simulated, numbered as in its record.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CharacterHook {
    Spawn = 0,
    Die = 1,
    Hurt = 4,
    Defeated = 5,
    NoPath = 7,
}

/// A CHAR record or an AISA entry.
#[derive(Clone, Debug, Default)]
pub struct Spawn {
    pub name: String,
    /// Only AISA entries have one.
    pub script_id: Option<i32>,
    pub class: usize,
    pub weapon: Option<usize>,
    pub team: Team,
    pub position: Vec3,
    pub facing: f32,
    pub is_player: bool,
    pub present_at_start: bool,
    pub repeats: bool,
    pub unkillable: bool,
    pub extra_health: i32,
    pub patrol: Option<usize>,
    /// The id of its job's patrol path, if the level has no such path.
    pub missing_patrol: Option<i16>,
    /// One that is not simulated, such as guarding.
    pub has_other_job: bool,
    /// What it drops when it dies, by kind of powerup.
    pub powerups: [u8; 6],
    pub scripts: [String; 8],
}

#[derive(Clone, Debug)]
pub struct Patrol {
    pub name: String,
    pub rejoin_at_nearest: bool,
    pub steps: Vec<PatrolStep>,
}

#[derive(Clone, Debug)]
pub struct PlacedWeapon {
    pub class: usize,
    pub position: Vec3,
    pub facing: f32,
}

#[derive(Clone, Debug)]
pub struct PlacedPowerup {
    pub kind: Powerup,
    pub position: Vec3,
}

impl Level {
    /// Where a patrol step leads and how near it must get, if it leads anywhere that exists.
    pub fn destination(&self, step: PatrolStep) -> Option<(Vec3, f32)> {
        match step {
            PatrolStep::MoveToPoint(point) => Some((point.0, 0.0)),
            PatrolStep::MoveThroughPoint(point, radius) => Some((point.0, radius)),
            PatrolStep::MoveThroughFlag(id, radius) | PatrolStep::MoveNearFlag(id, radius) => {
                Some((self.flag(id.into())?.position, radius))
            }
            _ => Some((self.flag(flag_of(step)?)?.position, 0.0)),
        }
    }
}

pub fn flag_of(step: PatrolStep) -> Option<i32> {
    match step {
        PatrolStep::MoveToFlag(id)
        | PatrolStep::MoveAndFaceFlag(id)
        | PatrolStep::MoveThroughFlag(id, _)
        | PatrolStep::MoveNearFlag(id, _)
        | PatrolStep::MoveToFlagAndWait { flag: id, .. } => Some(id.into()),
        _ => None,
    }
}

pub(super) fn load<'a>(
    loader: &mut Loader<'a>,
    level: &mut Level,
    root: Entry<'a>,
    setups: Link,
) -> Result<(), FileError> {
    load_flags(loader, level)?;
    load_characters(loader, level)?;
    if let Target::Found(aisa) = root.follow(setups, "AISA")? {
        let outcome = load_setups(loader, level, aisa);
        loader.tolerate(outcome);
    }
    if !level.spawns.iter().any(|spawn| spawn.is_player) {
        level.classes.character_or_stand_in(loader, USUAL_CLASS);
    }
    load_items(loader, level)
}

/// One warning for all the records that have the same fault, if any has.
pub(super) fn warn_of(loader: &mut Loader, fault: &str, records: impl Iterator<Item = String>) {
    let mut records = records.peekable();
    if records.peek().is_some() {
        loader.warn(format!("{fault}: {}", listed(records)));
    }
}

fn load_flags(loader: &mut Loader, level: &mut Level) -> Result<(), FileError> {
    for (header, flag) in loader.records::<FlagRecord>("FLAG", any)? {
        let (position, facing) = (header.position.0, header.degrees.0.y);
        level.flags.push(Flag {
            id: flag.id.into(),
            note: flag.note.to_string(),
            position,
            facing,
        });
    }
    let mut ids = BTreeSet::new();
    let shared =
        BTreeSet::from_iter(level.flags.iter().map(|it| it.id).filter(|&id| !ids.insert(id)));
    let fault = "several flags have each of these ids, and only the first is used";
    warn_of(loader, fault, shared.iter().map(i32::to_string));
    Ok(())
}

fn load_characters(loader: &mut Loader, level: &mut Level) -> Result<(), FileError> {
    let patrols = loader.records("PATR", check_patrol)?;
    let records = loader.records::<CharRecord>("CHAR", any)?;
    let mut pathless = Vec::new();
    for (header, record) in &records {
        let mut spawn = character(loader, level, header, record);
        if record.job == PATROL_JOB {
            spawn.patrol = patrols.iter().position(|(_, patrol)| patrol.id as i16 == record.patrol);
            spawn.missing_patrol = spawn.patrol.is_none().then_some(record.patrol);
            let lack = || format!("{} (path {})", record.name, record.patrol);
            pathless.extend(spawn.patrol.is_none().then(lack));
        }
        level.spawns.push(spawn);
    }
    level.patrols.extend(patrols.into_iter().map(|(_, patrol)| Patrol {
        name: patrol.name.to_string(),
        rejoin_at_nearest: patrol.rejoin_at_nearest != 0,
        steps: patrol.steps,
    }));

    let fault = "these characters stand still, as their patrol paths do not exist";
    warn_of(loader, fault, pathless.into_iter());
    let teamless = records.iter().filter(|(_, it)| Team::from_repr(it.team as usize).is_none());
    warn_of(loader, NO_TEAM, teamless.map(|(_, it)| format!("{} (team {})", it.name, it.team)));
    let players = level.spawns.iter().filter(|spawn| spawn.is_player);
    let fault = "these characters are not created, as an earlier one is the player";
    warn_of(loader, fault, players.skip(1).map(|spawn| spawn.name.clone()));
    Ok(())
}

fn load_setups(loader: &mut Loader, level: &mut Level, aisa: Entry) -> Result<(), FileError> {
    let entries = aisa.short_array::<AisaEntry>()?;
    for entry in &entries {
        let spawn = setup(loader, level, aisa, entry);
        level.spawns.extend(loader.tolerate(spawn));
    }
    let placeless = entries.iter().filter(|entry| level.flag(entry.flag.into()).is_none());
    let fault = "these AISA entries appear at the origin, as their flags do not exist";
    warn_of(loader, fault, placeless.map(|it| format!("{} (flag {})", it.script_id, it.flag)));
    let teamless = entries.iter().filter(|entry| Team::from_repr(entry.team.into()).is_none());
    warn_of(loader, NO_TEAM, teamless.map(|it| format!("{} (team {})", it.script_id, it.team)));
    Ok(())
}

fn load_items(loader: &mut Loader, level: &mut Level) -> Result<(), FileError> {
    for (header, name) in loader.records::<Text<32>>("WEAP", any)? {
        let class = level.classes.weapon_or_stand_in(loader, &name.to_string());
        // A weapon's facing is its X angle.
        level.weapons.push(PlacedWeapon {
            class,
            position: header.position.0,
            facing: header.degrees.0.x,
        });
    }
    let mut unknown = BTreeSet::new();
    for (header, tag) in loader.records::<[u8; 4]>("PWRU", any)? {
        let known = POWERUP_TAGS.iter().position(|known| **known == tag);
        unknown.extend(known.is_none().then(|| tag.escape_ascii().to_string()));
        let kind = Powerup::VARIANTS[known.unwrap_or(0)];
        level.powerups.push(PlacedPowerup { kind, position: header.position.0 });
    }
    warn_of(loader, "powerups of these unknown kinds are ammo (IT-3)", unknown.into_iter());
    Ok(())
}

fn check_patrol(patrol: &PatrolRecord) -> Result<(), String> {
    patrol.steps.iter().try_for_each(|step| match *step {
        PatrolStep::MoveToPoint(point) => check_numbers("a point", &point.0.to_array()),
        PatrolStep::MoveThroughPoint(point, radius) => {
            check_numbers("a point", &point.0.extend(radius).to_array())
        }
        PatrolStep::MoveThroughFlag(_, radius) | PatrolStep::MoveNearFlag(_, radius) => {
            check_numbers("a distance", &[radius])
        }
        _ => Ok(()),
    })
}

fn character(
    loader: &mut Loader,
    level: &mut Level,
    header: &RecordHeader,
    record: &CharRecord,
) -> Spawn {
    let has = |flag: u32| record.flags & flag != 0;
    let weapon = record.weapon.to_string();
    let armed = !weapon.is_empty() && !weapon.eq_ignore_ascii_case("none");
    let mut powerups = [0; 6];
    for (count, [_, dropped]) in powerups.iter_mut().zip(record.inventory) {
        *count = dropped.clamp(0, 255) as u8;
    }
    powerups[Powerup::Lsi as usize] = u8::from(has(0x200));
    Spawn {
        name: record.name.to_string(),
        class: level.classes.character_or_stand_in(loader, &record.class.to_string()),
        weapon: armed.then(|| level.classes.weapon_or_stand_in(loader, &weapon)),
        team: Team::from_repr(record.team as usize).unwrap_or(Team::Neutral),
        position: header.position.0,
        facing: header.degrees.0.y,
        is_player: has(1),
        present_at_start: !has(4),
        repeats: has(0x10),
        unkillable: has(0x40),
        extra_health: record.extra_health,
        has_other_job: record.job >= GUARD_JOB && record.job != PATROL_JOB,
        powerups,
        scripts: record.scripts.each_ref().map(Text::to_string),
        ..Spawn::default()
    }
}

fn setup(
    loader: &mut Loader,
    level: &mut Level,
    aisa: Entry,
    entry: &AisaEntry,
) -> Result<Spawn, FileError> {
    let name_of = |link| {
        Ok::<_, FileError>(match aisa.resolve(link)? {
            Target::Found(found) => Some(found.short_name()),
            Target::Absent(name) => name.get(4..),
            Target::Null => None,
        })
    };
    let (position, facing) = level
        .flag(entry.flag.into())
        .map_or((Vec3::ZERO, 0.0), |flag| (flag.position, flag.facing));
    Ok(Spawn {
        name: entry.name.to_string(),
        script_id: Some(entry.script_id.into()),
        class: level
            .classes
            .character_or_stand_in(loader, name_of(entry.class)?.unwrap_or(USUAL_CLASS)),
        weapon: name_of(entry.weapon)?.map(|name| level.classes.weapon_or_stand_in(loader, name)),
        team: Team::from_repr(entry.team.into()).unwrap_or(Team::Neutral),
        position,
        facing,
        repeats: true,
        scripts: entry.scripts.each_ref().map(Text::to_string),
        ..Spawn::default()
    })
}
