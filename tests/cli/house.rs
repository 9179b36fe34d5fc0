//! That the repository is as its docs say.

use std::fs;

use super::{files_under, root};

#[test]
fn every_rule_is_pinned_by_a_test_that_exists_or_is_listed_as_not_simulated() {
    let page = fs::read_to_string(root("docs/fidelity.md")).unwrap();
    let (rules, pins) = page.split_once("## What pins each rule").unwrap();
    let sources: String = ["src", "tests/cli"]
        .map(|folder| files_under(&root(folder)))
        .concat()
        .iter()
        .map(|file| fs::read_to_string(file).unwrap())
        .collect();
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
