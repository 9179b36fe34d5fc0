//! The lines at the top of a console file that say what to open for it.

use std::path::{Path, PathBuf};

use super::unquoted;
use crate::{
    bsl,
    document::Source,
    files::{Files, folder_of},
    session::lines::LONGEST_LINE,
};

/// The commands that can stand there.
pub const HEADER_COMMANDS: [&str; 5] =
    ["sim_recording", "sim_level", "sim_with", "sim_scripts", "sim_input"];

pub fn named_source(files: &Files, console_file: &Path, text: &str) -> Source {
    let lines = text.lines().take_while(|line| line.len() <= LONGEST_LINE);
    let parsed = lines.filter_map(|line| bsl::parse_line(&bsl::Source::console("", 1, line)).ok());
    let mut source = Source::default();
    for statement in parsed.flatten() {
        let is_of_header = |used: &&bsl::Use| HEADER_COMMANDS.contains(&&*used.name);
        let Some(used) = statement.only_call().filter(is_of_header) else { break };
        let stored = used.arguments.first().cloned().flatten().unwrap_or_default().to_string();
        let path = || {
            files.in_any_case(&PathBuf::from_iter(
                folder_of(console_file).join(unquoted(&stored)).components(),
            ))
        };
        match &*used.name {
            "sim_level" => {
                let built_in = Source::built_in(&stored);
                source.level = built_in.is_none().then(path);
                source.is_proving_ground = built_in.is_some_and(|it| it.is_proving_ground);
            }
            "sim_with" => source.mods.push(path()),
            "sim_scripts" => source.scripts = Some(path()),
            _ => {}
        }
    }
    source
}

/// The first argument of each of its lines that calls `command`.
#[cfg(any(test, feature = "web"))]
pub fn named_by(command: &str, text: &str) -> Vec<String> {
    let lines = text.lines().filter(|line| line.len() <= LONGEST_LINE && line.contains(command));
    let parsed = lines.filter_map(|line| bsl::parse_line(&bsl::Source::console("", 1, line)).ok());
    let name = |statement: std::sync::Arc<bsl::Function>| {
        let call = statement.only_call().filter(|call| &*call.name == command)?;
        Some(unquoted(&call.arguments.first()?.as_ref()?.to_string()))
    };
    parsed.flatten().filter_map(name).collect()
}
