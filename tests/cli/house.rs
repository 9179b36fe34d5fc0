//! That the repository is as its docs say.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::root;

fn files_under(folder: &str) -> Vec<PathBuf> {
    walkdir::WalkDir::new(root(folder))
        .into_iter()
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.is_file())
        .collect()
}

fn is_test(file: &Path) -> bool {
    file.ends_with("tests.rs")
        || file.ends_with("golden.rs")
        || file.parent().unwrap().ends_with("tests")
}

#[test]
fn a_layer_imports_only_those_before_it() {
    let architecture = fs::read_to_string(root("docs/architecture.md")).unwrap();
    let layers: Vec<&str> = architecture
        .lines()
        .filter_map(|row| row.strip_prefix("| `")?.split('`').next())
        .filter(|name| root("src").join(name).is_dir())
        .collect();
    assert_eq!(
        layers.len(),
        root("src")
            .read_dir()
            .unwrap()
            .filter(|entry| entry.as_ref().unwrap().path().is_dir())
            .count()
    );
    for (place, layer) in layers.iter().enumerate() {
        for file in files_under(&format!("src/{layer}")).into_iter().filter(|file| !is_test(file)) {
            let text = fs::read_to_string(&file).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let imports = code
                .split("use crate::{")
                .skip(1)
                .flat_map(|block| block.split("};").next().unwrap().lines());
            let top_level = imports
                .filter(|line| !line.starts_with("     "))
                .flat_map(|line| line.split(", "))
                .map(str::trim);
            for path in top_level.chain(code.split("crate::").skip(1)) {
                let later = layers[place + 1..]
                    .iter()
                    .find(|later| path.starts_with(&format!("{later}::")));
                assert!(later.is_none(), "{} imports {later:?}", file.display());
            }
        }
    }
}

#[test]
fn every_rule_is_pinned_by_a_test_that_exists_or_is_listed_as_not_simulated() {
    let page = fs::read_to_string(root("docs/fidelity.md")).unwrap();
    let (rules, pins) = page.split_once("## What pins each rule").unwrap();
    let sources: String =
        files_under("src").iter().map(|file| fs::read_to_string(file).unwrap()).collect();
    let is_id = |word: &&str| {
        word.split_once('-').is_some_and(|(kind, number)| {
            kind.len() == 2
                && kind.bytes().all(|b| b.is_ascii_uppercase())
                && number.parse::<u8>().is_ok()
        })
    };
    for id in rules.split(|c: char| !c.is_ascii_alphanumeric() && c != '-').filter(is_id) {
        let row = pins
            .lines()
            .find(|row| row.starts_with(&format!("| {id} |")))
            .unwrap_or_else(|| panic!("{id} has no row"));
        let exists = |test: &str| {
            sources.contains(&format!("fn {test}("))
                || root(&format!("tests/scenarios/{test}.oniconsole")).exists()
        };
        assert!(
            row.contains("Not simulated")
                || (row.contains('`') && row.split('`').skip(1).step_by(2).all(exists)),
            "{row}"
        );
    }
}
