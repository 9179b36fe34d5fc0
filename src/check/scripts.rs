//! Findings from reading the scripts, without running them.

use super::{Code, Finding, Severity};
use crate::{
    bsl::{Program, Use, UseKind, Value, unknown_name},
    format::collection::DoorEvent,
    game::{self, commands, literal_range},
    level::{Level, cast::flag_of, classes::find},
};

pub fn check(level: &Level, program: &Program) -> Vec<Finding> {
    let syntax = program.errors.iter().map(|error| {
        Finding::new(
            Code::ScriptSyntax,
            format!("{}: {}", error.source.place(error.span.start), error.message),
        )
    });
    let mut findings: Vec<Finding> = syntax.collect();
    for (function, used) in program.uses() {
        let place =
            |problem: String| format!("{}: {problem}", function.source.place(used.span.start));
        if program.names().any(|defined| *defined == *used.name) {
            continue;
        }
        let command = commands::find(&used.name).filter(|_| used.kind == UseKind::Call);
        if game::is_ours(&used.name) {
            findings.push(Finding::new(
                Code::ScriptUnknownName,
                place(format!("`{}` is onisim's own; the game does not have it", used.name)),
            ));
        } else if game::status(&used.name).is_none() {
            findings.push(Finding::new(
                Code::ScriptUnknownName,
                place(unknown_name(
                    "name",
                    &used.name,
                    game::names()
                        .chain(["sleep"])
                        .map(String::from)
                        .chain(program.names().map(String::from)),
                )),
            ));
        } else if let Some(Err(problem)) =
            command.map(|command| command.check_count(used.arguments.len()))
        {
            // Which arguments the game lets one leave out is not certain.
            findings.push(
                Finding::new(Code::ScriptUnknownName, place(problem)).severity(Severity::Warning),
            );
        } else if let Some(command) = command {
            let absent = command.parameters.split_whitespace().enumerate().filter_map(
                |(index, parameter)| {
                    absence(level, program, used, index, parameter.trim_matches(['[', ']']))
                },
            );
            findings.extend(
                absent.map(|problem| Finding::new(Code::ScriptMissingReference, place(problem))),
            );
        }
    }

    for patrol in &level.patrols {
        let absent = patrol
            .steps
            .iter()
            .filter_map(|&step| flag_of(step))
            .filter(|&id| level.flag(id).is_none());
        findings.extend(absent.map(|id| {
            Finding::new(
                Code::PatrolUnreachable,
                format!("patrol {} names flag {id}, which the level does not have", patrol.name),
            )
        }));
    }
    // A level that was opened without its scripts lacks every function.
    if !program.initialisers.is_empty() {
        let absent = called_by_level(level)
            .filter(|(_, name)| !name.is_empty() && !program.functions.contains_key(name.as_str()));
        findings.extend(absent.map(|(caller, name)| {
            Finding::new(
                Code::ScriptMissingReference,
                format!(
                    "{caller} calls an {}",
                    unknown_name("function", &name, program.functions.keys())
                ),
            )
        }));
    }
    findings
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
    let (name, text, id) =
        (&*used.name, value.to_string(), value.number().ok().map(|number| number as i32));
    if matches!(value, Value::Text(word) if program.globals.contains_key(word)) {
        return None;
    }
    let among = |what: &str, known: Vec<&String>| {
        find(known.iter().copied(), &text).is_none().then(|| unknown_name(what, &text, known))
    };
    match parameter {
        "FLAG" if name != "begin_cutscene" => id
            .filter(|&id| level.flag(id).is_none())
            .map(|id| format!("the level has no flag {id}")),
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
        "ID" if name.starts_with("door_") => id
            .filter(|&id| id != 65535 && level.doors.iter().all(|door| i32::from(door.id) != id))
            .map(|id| format!("the level has no door {id}")),
        "ID" if name == "env_show" => id
            .filter(|id| !level.environment.scripted.contains_key(id))
            .map(|id| format!("no quad has script id {id}")),
        "ID" if name.starts_with("env_setanim") => commands::objects_between(level, id?, id?).err(),
        "FIRST" if name != "env_shade" => literal_range(&used.arguments)
            .and_then(|ids| commands::objects_between(level, *ids.start(), *ids.end()).err()),
        _ => None,
    }
}

/// Who calls which function.
fn called_by_level(level: &Level) -> impl Iterator<Item = (String, String)> {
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
    [("the game".to_owned(), "main".to_owned())]
        .into_iter()
        .chain(volumes)
        .chain(characters)
        .chain(doors)
}
