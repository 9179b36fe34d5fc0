//! Comparisons with the real thing, which is not in the repository. Each test says that it was
//! skipped unless its variable is set: `ONISPLIT` to an OniSplit command, `ONI_SCRIPTS` to a folder
//! of level scripts, `ONI_MESHES` to one of further meshes, and `ONI_SOURCES` to one of further levels.

mod meshes;
mod packing;
mod scripts;
#[cfg(unix)]
mod sources;

use std::{
    io::Write,
    path::{Path, PathBuf},
    process::Command,
};

use super::{Desk, Ran};

/// Past the harness, which hides what a passing test prints.
fn report(text: impl std::fmt::Display) {
    std::io::stderr().write_all(format!("\n{text}\n").as_bytes()).unwrap();
}

fn setting(variable: &str, test: &str) -> Option<String> {
    let value = std::env::var(variable).ok().filter(|value| !value.is_empty());
    if value.is_none() {
        report(format_args!("skipped: {test}, as {variable} is not set"));
    }
    value
}

fn files_under(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let is_wanted = |file: &PathBuf| {
        file.extension()
            .is_some_and(|found| extensions.iter().any(|it| found.eq_ignore_ascii_case(it)))
    };
    crate::files_under(folder).into_iter().filter(is_wanted).collect()
}

struct OniSplit(Vec<String>);

impl OniSplit {
    fn for_test(test: &str) -> Option<Self> {
        let command = setting("ONISPLIT", test)?;
        let Ok(file) = Path::new(&command).canonicalize() else {
            return Some(Self(shlex::split(&command).unwrap()));
        };
        let needs_mono = !cfg!(windows) && command.to_lowercase().ends_with(".exe");
        let words = needs_mono.then(|| "mono".into()).into_iter();
        Some(Self(words.chain([file.display().to_string()]).collect()))
    }

    fn command(&self) -> String {
        shlex::try_join(self.0.iter().map(String::as_str)).unwrap()
    }

    fn run(&self, desk: &Desk, arguments: &[&str]) -> Ran {
        let mut command = Command::new(&self.0[0]);
        command.args(&self.0[1..]).args(arguments);
        desk.run(command, b"")
    }
}
