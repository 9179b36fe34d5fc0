//! The game's own scripts, run in the lab. They name much that the lab lacks, so what is held against
//! us is only a syntax error, or a call refused for its form.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use super::{files_under, report, setting};
use crate::Desk;

const REFUSALS_OF_FORM: [&str; 8] = [
    "too few arguments",
    "too many arguments",
    "is missing",
    "is not one of",
    "unknown event",
    "unknown group of keys",
    "not a number of ticks",
    "stopped: ",
];

fn levels(test: &str) -> Option<BTreeSet<PathBuf>> {
    let files = files_under(&std::path::absolute(setting("ONI_SCRIPTS", test)?).unwrap(), &["bsl"]);
    // The public copy of the retail scripts has a folder of deliberate mistakes beside them.
    let folders = files.iter().filter_map(|file| file.parent());
    Some(folders.filter(|folder| !folder.ends_with("test")).map(Path::to_owned).collect())
}

#[test]
fn every_levels_scripts_compile_and_no_call_is_refused_for_its_form() {
    let Some(levels) = levels("the run of level scripts") else { return };
    let functions: usize = levels.iter().map(|level| run_level(level)).sum();
    report(format_args!("{} folders of scripts, with {functions} functions", levels.len()));
    assert!(functions > 0);
}

/// Plays a minute, and then calls each function once. Returns how many there are.
fn run_level(folder: &Path) -> usize {
    let (desk, scripts) = (Desk::new(), folder.to_str().unwrap());
    let functions = function_names(folder);
    let calls = functions.iter().map(|name| format!("sim_alone 0 0 0\nfork {name}\nsleep 6000\n"));
    desk.write(
        "calls.oniconsole",
        String::from_iter(["sleep 3600\n".into()].into_iter().chain(calls)),
    );
    let ran = desk.onisim(&["run", "lab", "--scripts", scripts, "calls.oniconsole"]);
    let errors = ran.expect(0, &[]).err.lines().filter(|line| line.starts_with("error"));
    // One of the game's cutscenes twice names a film, and nobody to play it.
    let is_its_own_slip = |line: &str| folder.ends_with("state") && line.contains("`playback WHO");
    for line in errors.filter(|line| !is_its_own_slip(line)) {
        assert!(!REFUSALS_OF_FORM.iter().any(|words| line.contains(words)), "{scripts}: {line}");
    }
    let info = desk.onisim(&["info", "lab", "--scripts", scripts, "--json"]).json();
    assert!(info["script_functions"].as_u64().unwrap() >= functions.len() as u64, "{scripts}");
    functions.len()
}

#[test]
fn every_call_is_simulated_or_is_presentation_or_combat() {
    let Some(levels) = levels("the count of calls") else { return };
    let mut counts = BTreeMap::<String, u64>::new();
    for level in levels {
        let arguments = ["check", "ground", "--scripts", level.to_str().unwrap(), "--json"];
        let scripts = Desk::new().onisim(&arguments).json()["scripts"].take();
        *counts.entry("in all".into()).or_default() += scripts["calls"].as_u64().unwrap();
        for (reason, count) in scripts["reasons"].as_object().unwrap() {
            *counts.entry(reason.clone()).or_default() += count.as_u64().unwrap();
        }
    }
    report(format_args!("calls: {counts:?}"));
    assert!(counts.keys().eq(["combat", "in all", "presentation"]), "{counts:?}");
}

/// Found without our parser, so that one that it skips is missed.
fn function_names(folder: &Path) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for file in files_under(folder, &["bsl"]).iter().filter(|file| file.parent() == Some(folder)) {
        let text = String::from_utf8_lossy(&std::fs::read(file).unwrap()).into_owned();
        let code = text.split(['\r', '\n']).map(|line| line.split('#').next().unwrap());
        let words = code.flat_map(|line| line.split([' ', '\t', '(', '{', '}', ';']));
        let words = Vec::from_iter(
            words.filter(|word| !["", "void", "bool", "int", "float", "string"].contains(word)),
        );
        names.extend(
            words.windows(2).filter(|pair| pair[0] == "func").map(|pair| pair[1].to_owned()),
        );
    }
    names
}
