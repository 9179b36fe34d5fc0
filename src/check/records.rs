//! What the level's own records name, and the level or the loaded files do not have.

use std::collections::{BTreeMap, BTreeSet};

use super::{Code, Finding, Severity, code::Cause};
use crate::{
    bsl::Speller,
    game::commands::ids,
    level::{
        Level,
        devices::EVERY,
        machinery::DoorFlags,
        references::{Named, Numbered, Reference},
    },
};

const NO_LEAF: Cause = Cause::data(
    "A door's leaves are objects that OniSplit makes when it builds the level, so a door that is only added to the collection has no mesh (DO-1).",
    "Build the level again with the door among its objects.",
);

pub fn check(level: &Level) -> Vec<Finding> {
    let absent = level.references.all.iter().filter_map(|reference| absent_id(level, reference));
    let files = absent_classes(level).into_iter().chain(absent_parts(level));
    absent.chain(files).chain(absent_leaves(level)).collect()
}

fn absent_id(level: &Level, Reference { from, position, to }: &Reference) -> Option<Finding> {
    let &Named::Id(kind, id) = to else { return None };
    let (known, takes_every): (Vec<i32>, _) = match kind {
        Numbered::Patrol => (level.references.patrol_ids.clone(), false),
        Numbered::Flag => (level.flags.iter().map(|flag| flag.id).collect(), false),
        Numbered::Volume => (level.volumes.iter().map(|volume| volume.id).collect(), false),
        Numbered::Door => (level.doors.iter().map(|door| door.id.into()).collect(), true),
        Numbered::Console => (level.consoles.iter().map(|it| it.id.into()).collect(), true),
        Numbered::Laser => (level.lasers.iter().map(|it| it.id.into()).collect(), true),
        Numbered::Turret => (level.turrets.iter().map(|it| it.id.into()).collect(), true),
    };
    if known.contains(&id) || (takes_every && id == i32::from(EVERY)) {
        return None;
    }
    let verb = match kind {
        Numbered::Patrol => "has the job of walking",
        Numbered::Flag => "appears at",
        Numbered::Volume => "has as its parent",
        _ => "switches",
    };
    let lack = ids::lacks(&kind.to_string(), id, known);
    let message = format!("{from} {verb} {kind} {id}, but {lack}");
    let finding = Finding::new(Code::ScriptMissingReference, message).subject(lack);
    Some(Finding { position: position.map(Into::into), ..finding })
}

/// The characters, weapons and particles whose classes are stand-ins.
fn users_of_stand_ins(level: &Level) -> Vec<Reference> {
    let (classes, mut users) = (&level.classes, Vec::new());
    let missing = BTreeSet::from_iter(&level.missing);
    let mut add = |from: &dyn Fn() -> String, at, prefix, name: &String| {
        if missing.contains(&format!("{prefix}{name}")) {
            let to = Named::Class(prefix, name.clone());
            users.push(Reference { from: from(), position: Some(at), to });
        }
    };
    for spawn in &level.spawns {
        let (name, at) = (|| format!("character {}", spawn.name), spawn.position);
        add(&name, at, "ONCC", &classes.characters[spawn.class].name);
        if let Some(weapon) = spawn.weapon {
            add(&|| format!("the weapon of {}", name()), at, "ONWC", &classes.weapons[weapon].name);
        }
    }
    for weapon in &level.weapons {
        add(
            &|| "a placed weapon".into(),
            weapon.position,
            "ONWC",
            &classes.weapons[weapon.class].name,
        );
    }
    for placed in &level.particles {
        let at =
            placed.carrier.map_or(placed.placement.translation, |it| level.objects[it].position);
        let class = &classes.particles[placed.class].name;
        add(&|| format!("particle `{}`", placed.tag), at, "BINA3RAP", class);
    }
    users
}

fn absent_classes(level: &Level) -> Vec<Finding> {
    let of_stand_ins = users_of_stand_ins(level);
    let mut users = BTreeMap::<_, Vec<&Reference>>::new();
    for reference in of_stand_ins.iter().chain(&level.references.all) {
        if let Named::Class(prefix, name) = &reference.to {
            users.entry((*prefix, name.as_str())).or_default().push(reference);
        }
    }
    let has_level_0 = level.has_the_games_level_0();
    let mut speller = Speller::default();
    let absent = users.into_iter().filter_map(|((prefix, name), users)| {
        let loaded = || level.archive.starting_with(prefix).map(|it| &it.name()[prefix.len()..]);
        if level.archive.find(&format!("{prefix}{name}")).is_some()
            || loaded().any(|other| other.eq_ignore_ascii_case(name))
        {
            return None;
        }
        let unknown = speller.unknown(prefix, name, loaded());
        let hint =
            unknown.rsplit_once("; did you mean").map(|(_, rest)| format!("; did you mean{rest}"));
        let is_sure = has_level_0 || hint.is_some();
        let doubt = if is_sure { "" } else { "; the game's level 0 may have it" };
        let others = match users.len() - 1 {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        let message = format!(
            "{prefix}{name}, the class of {}{others}, was not found{}",
            users[0].from,
            hint.as_deref().unwrap_or(doubt)
        );
        let finding = Finding::new(Code::ClassNotFound, message).value(users.len() as f32);
        let position = users[0].position.filter(|_| is_sure).map(Into::into);
        let severity = if is_sure { Severity::Warning } else { Severity::Note };
        Some(Finding { position, severity, ..finding })
    });
    absent.collect()
}

/// The meshes and animations of classes. Those of objects are told with their objects.
fn absent_parts(level: &Level) -> impl Iterator<Item = Finding> {
    let of_objects = BTreeSet::from_iter(level.objects.iter().flat_map(|it| &it.absent_links));
    let is_part = |name: &&String| name.starts_with("M3GM") || name.starts_with("OBAN");
    let absent = level.missing.iter().filter(is_part).filter(move |it| !of_objects.contains(it));
    absent.map(|name| {
        let message = format!("a weapon's or a door's class needs {name}, which was not found");
        Finding::new(Code::ObjectFileMissing, message).severity(Severity::Warning)
    })
}

fn absent_leaves(level: &Level) -> impl Iterator<Item = Finding> {
    level.doors.iter().filter_map(|door| {
        let what = match level.leaves(door) {
            [None, _] => "no leaf",
            [_, None] if door.flags.contains(DoorFlags::Double) => "no second leaf",
            _ => return None,
        };
        let message = format!("door {} has {what} among the level's objects", door.id);
        let finding = Finding::new(Code::ObjectFileMissing, message).because(NO_LEAF);
        Some(finding.at(door.placement.translation))
    })
}
