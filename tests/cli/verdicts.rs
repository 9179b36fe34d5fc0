//! Exit code 0 means that all that was asked for was done, and passed.

use serde_json::{Value, json};

use super::{Desk, repo};

/// The errors that the lab is built to show.
const LABS_OWN: [&str; 2] = ["--allow", "falls-out-of-world,object-falls-forever"];

fn codes(report: &Value, severity: &str) -> Vec<String> {
    let findings = report["findings"].as_array().unwrap().iter();
    let mut codes = Vec::from_iter(
        findings
            .filter(|it| it["severity"] == severity)
            .map(|it| it["code"].as_str().unwrap().to_owned()),
    );
    codes.dedup();
    codes
}

#[test]
fn a_failed_line_fails_and_ends_a_run_wherever_it_comes_from() {
    for bad in [
        "sim_fit 1460",
        "sim_expect player.positon.y 5",
        "dmsg(",
        "schedule chr_teleport(0, 999) at 2; sleep 5",
    ] {
        let (desk, lines) = (Desk::new(), format!("sleep 1\n{bad}\nsim_export out\n"));
        desk.write("f.oniconsole", &lines);
        for (ran, place) in [
            (desk.piped(&["run", "--json"], lines.as_bytes()), "stdin:2"),
            (desk.onisim(&["run", "--json", "-c", &lines]), "-c:2"),
            (desk.onisim(&["run", "--json", "f.oniconsole"]), "f.oniconsole:2"),
        ] {
            assert_eq!(ran.expect(1, &[place]).json()["passed"], false);
            assert!(!desk.path("out").exists(), "{bad} in {place}");
        }
    }
}

#[test]
fn what_was_not_loaded_or_not_met_fails() {
    let desk = Desk::new();
    desk.write("bad.bsl", "func main { dmsg(1; }")
        .write("late.oniconsole", "sleep 1\nsim_with absent");
    desk.onisim(&["run", "--scripts", "bad.bsl", "-c", "sleep 1"])
        .expect(1, &["bad.bsl:1", "does not compile"]);
    desk.write("empty.oniconsole", "\r\n")
        .onisim(&["run", "empty.oniconsole"])
        .expect(2, &["is empty"]);
    desk.write("own.oniconsole", "quit\nnonsense")
        .onisim(&["run", "own.oniconsole"])
        .expect(0, &[]);
    desk.onisim(&["run", "-c", "quit", "own.oniconsole"]).expect(1, &["left before its end"]);
    desk.onisim(&["run", "late.oniconsole"]).expect(1, &["only at the top"]);
    for (tick, code) in [(0, 0), (5, 1)] {
        desk.onisim(
            &[&["check", "-c", &format!("sim_expect tick {tick}")], &LABS_OWN[..]].concat(),
        )
        .expect(code, &[]);
    }
}

#[test]
fn check_fails_for_what_it_could_not_look_at() {
    let desk = Desk::new();
    desk.copy("data/lab/level1_Final.dat", "level1_Final.dat")
        .copy("data/lab/level1_Final.raw", "level1_Final.raw");
    let errors = |arguments: &[&str], part| {
        codes(
            &desk
                .onisim(&[&["check", "--json"], &LABS_OWN[..], arguments].concat())
                .expect(1, &[part])
                .json(),
            "error",
        )
    };
    assert_eq!(errors(&["level1_Final.dat"], "calls `gate_in`"), ["scripts-not-found"]);
    desk.write("IGMD/Lab_old/a.bsl", "func main {}").write("IGMD/global/a.bsl", "func other {}");
    assert_eq!(errors(&["level1_Final.dat"], "IGMD holds Lab_old"), ["scripts-not-found"]);

    desk.write(
        "typo.xml",
        "<Oni><Physics><Object><Geometri>bench</Geometri></Object></Physics></Oni>",
    );
    assert_eq!(errors(&["--with", "typo.xml"], "<Geometri>"), ["object-dropped"]);
    desk.onisim(&["run", "-c", "sim_fit 146 4; sim_export out"]).expect(0, &[]);
    assert_eq!(errors(&["--with", "out/ONLVlab.oni"], "M3GMbench_146"), ["object-file-missing"]);
}

/// A recording of 90 ticks that depends on a script and on a mesh.
fn recorded() -> (Desk, String) {
    let desk = Desk::new();
    desk.write("main.bsl", "func main { sleep 40\n chr_teleport 0 3 }")
        .copy("data/examples/crate.obj", "crate.obj");
    let lines = "sim_play 20 forward; sim_spawn crate.obj; sleep 70; sim_record old.oniconsole";
    desk.onisim(&["run", "--scripts", "main.bsl", "-c", lines]).expect(0, &[]);
    let text = desk.read("old.oniconsole");
    (desk, text)
}

fn verdict(desk: &Desk, file: &str, code: i32, parts: &[&str]) -> Value {
    let run = desk.onisim(&["run", "--json", file]).expect(code, parts).json();
    json!([run["passed"], run["diverged_at"], run["tick"]])
}

#[test]
fn a_divergence_names_its_tick_and_what_changed_and_the_replay_plays_on() {
    let (desk, text) = recorded();
    desk.write("main.bsl", "\u{FEFF}func main { sleep 40\r\n chr_teleport 0 3 }");
    assert_eq!(verdict(&desk, "old.oniconsole", 0, &[]), json!([true, null, 90]));

    let turned = text.replace("\"forward\" 0 0", "\"forward\" 1 0");
    desk.write("edited.oniconsole", &turned);
    assert_eq!(
        verdict(&desk, "edited.oniconsole", 1, &["Neither the physics nor"]),
        json!([false, 1, 90])
    );
    let header = text.lines().find(|line| line.starts_with("sim_recording")).unwrap();
    for version in [1, 99] {
        let label = format!("sim_recording 1 {version}");
        desk.write("same.oniconsole", text.replace(header, &label))
            .write("other.oniconsole", turned.replace(header, &label));
        assert_eq!(verdict(&desk, "same.oniconsole", 0, &[]), json!([true, null, 90]));
        assert_eq!(
            verdict(&desk, "other.oniconsole", 1, &["The physics has changed"]),
            json!([false, 1, 90])
        );
    }

    desk.write("main.bsl", "func main { sleep 30\n chr_teleport 0 3 }");
    assert_eq!(
        verdict(&desk, "old.oniconsole", 1, &["changed: main.bsl differs."]),
        json!([false, 31, 90])
    );
    std::fs::remove_file(desk.path("crate.obj")).unwrap();
    assert_eq!(verdict(&desk, "old.oniconsole", 1, &["crate.obj is gone"]), json!([false, 20, 90]));
}

#[test]
fn a_recording_that_is_cut_short_anywhere_fails() {
    let (desk, text) = recorded();
    let line_ends = text.trim_end().match_indices('\n').map(|(end, _)| end + 1);
    for end in line_ends.chain([text.rfind(" \"").unwrap(), text.len() - 5]) {
        desk.write("cut.oniconsole", &text[..end]);
        assert!(
            verdict(&desk, "cut.oniconsole", 1, &["cut short"])[1].is_u64(),
            "{}",
            &text[..end]
        );
    }
}

#[test]
fn rerecording_keeps_the_input_and_the_expectations_and_renews_the_checks() {
    let (desk, text) = recorded();
    desk.write("old.oniconsole", text.replace("sim_spawn", "sim_expect tick 20\nsim_spawn"));
    desk.write("main.bsl", "func main { sleep 30\n chr_teleport 0 3 }");
    let played = desk.onisim(&["run", "old.oniconsole", "--json"]).expect(1, &[]).json();
    desk.onisim(&["run", "old.oniconsole", "--rerecord", "sub/new.oniconsole"])
        .expect(0, &["tick 31"]);
    let again = desk.onisim(&["run", "sub/new.oniconsole", "--json"]).expect(0, &["2 of 2"]).json();
    assert_eq!(again["hash"], played["hash"]);

    std::fs::remove_file(desk.path("crate.obj")).unwrap();
    desk.onisim(&["run", "old.oniconsole", "--rerecord", "less.oniconsole"])
        .expect(1, &["crate.obj"]);
    assert_eq!(verdict(&desk, "less.oniconsole", 0, &[]), json!([true, null, 90]));
}

fn assert_migrates(sample: &str, ticks: u32) {
    let (desk, old) = (Desk::new(), repo(&format!("tests/released/{sample}.oniconsole")));
    assert_eq!(verdict(&desk, &old, 1, &["physics", "--rerecord"]), json!([false, 1, ticks]));
    desk.onisim(&["run", &old, "--rerecord", "new.oniconsole"]).expect(0, &[]);
    assert_eq!(verdict(&desk, "new.oniconsole", 0, &[]), json!([true, null, ticks]));
}

#[test]
fn recordings_of_every_release_play_to_their_ends_and_can_be_recorded_again() {
    assert_migrates("0.1.0/edits", 120);
    if cfg!(feature = "props") {
        assert_migrates("0.1.0/props_version_1", 1830);
        assert_migrates("physics-3/bakes", 20);
        let current = repo("tests/released/physics-4/filmed.oniconsole");
        assert_eq!(verdict(&Desk::new(), &current, 0, &[]), json!([true, null, 60]));
    }
}

#[test]
fn the_stand_in_moves_as_it_did_in_the_first_release() {
    let old = repo("tests/released/0.1.0/edits.oniconsole");
    let ran = Desk::new().onisim(&["run", &repo("data/lab/level1_Final.dat"), &old, "--json"]);
    assert_eq!(ran.json()["characters"][0]["position"], json!([188.2272, 18.299994, 35.71296]));
}
