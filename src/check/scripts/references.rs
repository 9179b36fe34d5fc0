//! What scripts and the level's data name, and the level does not have.

use crate::{
    bsl::{Program, Use, Value, unknown_name},
    check::{Code, Finding},
    format::collection::DoorEvent,
    game::{
        Game,
        commands::{ids, objects_between},
        literal_range,
        table::Command,
    },
    level::{Level, classes::find, placements::flag_of},
};

/// In place of an id: every console, laser or turret.
const ALL_FIXTURES: i32 = 65535;

pub fn check_level(level: &Level, program: &Program) -> Vec<Finding> {
    let mut findings = Vec::new();
    for patrol in &level.patrols {
        let flags = patrol.steps.iter().filter_map(|&step| flag_of(step));
        findings.extend(flags.filter(|&id| level.flag(id).is_none()).map(|id| {
            Finding::new(
                Code::PatrolUnreachable,
                format!("patrol {} names flag {id}, which the level does not have", patrol.name),
            )
        }));
    }
    // A level that was opened without its scripts lacks every function.
    if program.sources().next().is_some() {
        let calls = [("the game".into(), "main".into())].into_iter().chain(called_by_level(level));
        let absent = calls.filter(|(_, name)| !program.functions.contains_key(name.as_str()));
        findings.extend(absent.map(|(caller, name)| {
            let unknown = unknown_name("function", &name, program.functions.keys());
            Finding::new(Code::ScriptMissingReference, format!("{caller} calls an {unknown}"))
        }));
    }
    findings
}

pub fn check_arguments(
    level: &Level,
    program: &Program,
    used: &Use,
    command: &Command<Game>,
) -> Vec<Finding> {
    let parameters = command.parameter_names().enumerate();
    let absent = parameters.filter_map(|(index, name)| absence(level, program, used, index, name));
    let mut findings: Vec<Finding> =
        absent.map(|problem| Finding::new(Code::ScriptMissingReference, problem)).collect();
    if command.parameter_names().next() == Some("FIRST") {
        let ends = written_id(used, 0).zip(written_id(used, 1));
        let backwards = ends.and_then(|(first, last)| ids::backwards(first, last));
        findings.extend(backwards.map(|problem| Finding::new(Code::ScriptMisuse, problem)));
    }
    findings
}

/// These commands are not simulated, but the ids that they take are known.
pub fn check_fixture(level: &Level, used: &Use) -> Option<Finding> {
    let (what, known) = match used.name.split_once('_')? {
        ("console", "activate" | "deactivate" | "reset") => ("console", &level.fixtures.consoles),
        ("trig", _) => ("laser", &level.fixtures.lasers),
        ("turret", _) => ("turret", &level.fixtures.turrets),
        _ => return None,
    };
    let known = || known.iter().copied().map(i32::from);
    let id =
        written_id(used, 0).filter(|&id| id != ALL_FIXTURES && known().all(|own| own != id))?;
    Some(Finding::new(Code::ScriptMissingReference, ids::lacks(what, id, known())))
}

fn written_id(used: &Use, index: usize) -> Option<i32> {
    Some(used.arguments.get(index)?.as_ref()?.number().ok()? as i32)
}

/// What is wrong with an argument that is written out, going by its parameter's name.
fn absence(
    level: &Level,
    program: &Program,
    used: &Use,
    index: usize,
    parameter: &str,
) -> Option<String> {
    let value = used.arguments.get(index)?.as_ref()?;
    let (name, text, id) = (&*used.name, value.to_string(), written_id(used, index));
    if matches!(value, Value::Text(word) if program.globals.contains_key(word)) {
        return None;
    }
    let among = |what: &str, known: Vec<&String>| {
        find(known.iter().copied(), &text).is_none().then(|| unknown_name(what, &text, known))
    };
    match parameter {
        "FLAG" => ids::flag(level, id?).err(),
        "OBAN" => level
            .animation(&text)
            .is_none()
            .then(|| unknown_name("animation", &text, level.animations.keys())),
        "FUNCTION" => (!text.is_empty() && !program.functions.contains_key(text.as_str()))
            .then(|| unknown_name("function", &text, program.functions.keys())),
        "WHO" | "NAME"
            if id.is_none() && (parameter == "WHO" || name == "ai2_spawn") && text != "chump" =>
        {
            among("character", level.spawns.iter().map(|spawn| &spawn.name).collect())
        }
        "NAME" if name.starts_with("trigvolume") => {
            among("trigger volume", level.volumes.iter().map(|volume| &volume.name).collect())
        }
        "PATH" => among("patrol path", level.patrols.iter().map(|patrol| &patrol.name).collect()),
        "ID" if name.starts_with("door_") => ids::doors(level, id?).err(),
        "ID" if name.starts_with("trigvolume") => {
            let known = || level.volumes.iter().map(|volume| volume.id);
            id.filter(|&id| known().all(|own| own != id))
                .map(|id| ids::lacks("trigger volume", id, known()))
        }
        "ID" if name == "env_show" => ids::quads(level, id?).err(),
        "ID" if name.starts_with("env_setanim") => objects_between(level, id?, id?).err(),
        "FIRST" if name != "env_shade" => literal_range(&used.arguments)
            .and_then(|ids| objects_between(level, *ids.start(), *ids.end()).err()),
        _ => None,
    }
}

/// Who calls which function.
pub fn called_by_level(level: &Level) -> impl Iterator<Item = (String, String)> {
    let volumes = level.volumes.iter().flat_map(|volume| {
        volume.scripts.clone().map(|name| (format!("trigger volume {}", volume.name), name))
    });
    let characters = level.spawns.iter().flat_map(|spawn| {
        spawn.scripts.clone().map(|name| (format!("character {}", spawn.name), name))
    });
    let doors = level.doors.iter().flat_map(|door| {
        door.events.iter().filter_map(|event| {
            if let DoorEvent::Script(name) = event {
                Some((format!("door {}", door.id), name.to_string()))
            } else {
                None
            }
        })
    });
    volumes.chain(characters).chain(doors).filter(|(_, name)| !name.is_empty())
}
