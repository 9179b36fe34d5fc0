//! Our reading of a mesh against OniSplit's.

use std::{collections::BTreeMap, path::Path};

use serde_json::Value;

use super::{OniSplit, files_under, report, setting};
use crate::{Desk, root};

const FIGURES: [&str; 6] =
    ["vertices", "triangles", "min", "max", "radius_at_the_origin", "radius_far_from_it"];
/// How we say that OniSplit does not make one mesh of a file.
const FORETOLD: [&str; 3] =
    ["OniSplit stops", "OniSplit writes no file", "not one mesh to OniSplit"];

#[test]
fn meshes_come_out_as_onisplit_makes_them() {
    let Some(onisplit) = OniSplit::for_test("the comparison of meshes") else { return };
    let outside = setting("ONI_MESHES", "the comparison of outside meshes");
    let folders = [root("tests/data"), root("data")].into_iter().chain(outside.map(Into::into));
    let files = Vec::from_iter(folders.flat_map(|folder| files_under(&folder, &["obj", "dae"])));
    let results: Vec<_> = files.iter().map(|file| compare(&onisplit, file)).collect();

    let (mut counts, mut faults) = (BTreeMap::<_, usize>::new(), String::new());
    for (file, result) in files.iter().zip(results) {
        match result {
            Ok(kind) => *counts.entry(kind).or_default() += 1,
            Err(fault) => faults += &format!("{}: {fault}\n", file.display()),
        }
    }
    report(format_args!("{} meshes: {counts:#?}", files.len()));
    assert!(faults.is_empty() && counts.contains_key("the same"), "{faults}");
}

fn compare(onisplit: &OniSplit, file: &Path) -> Result<String, String> {
    let (desk, file) = (Desk::new(), std::path::absolute(file).unwrap().display().to_string());
    std::fs::create_dir(desk.path("made")).unwrap();
    let theirs = onisplit.run(&desk, &["-create:m3gm", "made", &file]);
    let made = files_under(&desk.path("made"), &["oni"]);
    // It can fail with exit code 0, and after it has written some of a file's meshes.
    let has_failed = theirs.code != 0 || theirs.err.contains("Exception");
    let ours = desk.onisim(&["info", "--json", &file]);
    let foretold = FORETOLD.iter().find(|words| ours.err.contains(*words));
    match (&made[..], foretold) {
        _ if ours.code == 2 && (has_failed || made.is_empty()) => {
            Ok("refused, as by OniSplit".into())
        }
        _ if ours.code == 2 && ["OniSplit", "limit"].iter().any(|why| ours.err.contains(why)) => {
            Ok("refused, for a limit or because OniSplit mangles it".into())
        }
        _ if ours.code != 0 => Err(format!("only we refuse it: {}", ours.err)),
        ([only], None) if !has_failed => {
            let theirs = desk.onisim(&["info", "--json", only.to_str().unwrap()]).json();
            differences(&ours.json(), &theirs).map_or(Ok("the same".into()), Err)
        }
        // Several nodes with one geometry do make one file, by writing over it.
        ([_], Some(words)) if !has_failed && !ours.err.contains(FORETOLD[2]) => {
            Err(format!("we say `{words}`, but it makes one mesh: {}", ours.err))
        }
        (_, Some(words)) => Ok(format!("shown, with the warning `{words}`")),
        (_, None) => {
            Err(format!("unforetold, OniSplit makes {} files: {:.400}", made.len(), theirs.err))
        }
    }
}

fn differences(ours: &Value, theirs: &Value) -> Option<String> {
    let differing = FIGURES.iter().filter(|&&figure| ours[figure] != theirs[figure]);
    let each =
        differing.map(|figure| format!("{figure} is {}, not {}; ", ours[figure], theirs[figure]));
    Some(String::from_iter(each)).filter(|text| !text.is_empty())
}
