//! Findings about what could not be checked, because it was not there or was left out.

use super::{Code, Finding, Severity, objects::about, scripts::called_by_level};
use crate::{
    bsl::{Program, Source},
    format::text::listed,
    game::bake::is_of_a_scene,
    level::Level,
};
use std::path::Path;

pub fn check(level: &Level, program: &Program) -> Vec<Finding> {
    let left_out = level.left_out.iter().map(|why| Finding::new(Code::ObjectDropped, why.clone()));
    let displaced = level.displaced.iter().map(|entry| {
        about(entry, Code::ObjectDisplaced, "is not in the physics file, so it was not checked")
    });
    let lacking =
        level.objects.iter().filter(|entry| !entry.absent_links.is_empty()).map(|entry| {
            let what = format!("needs {}, which was not found", listed(&entry.absent_links));
            about(entry, Code::ObjectFileMissing, &what)
        });
    left_out.chain(displaced).chain(lacking).chain(absent_scripts(level, program)).collect()
}

/// It is an error if there is reason to think that the level has some.
fn absent_scripts(level: &Level, program: &Program) -> Option<Finding> {
    let is_global = |script: &Source| {
        let folder = Path::new(&script.name).parent().and_then(Path::file_name);
        folder.is_some_and(|folder| folder.eq_ignore_ascii_case("global"))
    };
    if level.is_proving_ground
        || program.functions.contains_key("main")
        || !program.sources().all(|script| is_global(script) || is_of_a_scene(script))
    {
        return None;
    }
    let message = format!("no scripts were found in IGMD/{}, so none was checked", level.name);
    let finding =
        |reason: String| Finding::new(Code::ScriptsNotFound, format!("{message}{reason}"));
    Some(match (called_by_level(level).next(), &level.script_folders[..]) {
        (_, others @ [_, ..]) => finding(format!("; IGMD holds {}", listed(others))),
        (Some((caller, function)), _) => finding(format!(", although {caller} calls `{function}`")),
        (None, []) => finding(String::new()).severity(Severity::Warning),
    })
}
