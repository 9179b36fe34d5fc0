use serde_json::json;

use super::{Desk, repo, root};

#[test]
fn every_scenario_passes() {
    let files: Vec<String> = root("tests/scenarios")
        .read_dir()
        .unwrap()
        .map(|file| file.unwrap().path().display().to_string())
        .collect();
    let arguments: Vec<&str> =
        std::iter::once("run").chain(files.iter().map(String::as_str)).collect();
    assert!(
        !Desk::new()
            .onisim(&arguments)
            .expect(0, &[&format!("{} passed, 0 failed", files.len())])
            .out
            .contains("(0 of")
    );
}

#[test]
fn json_is_the_only_output_and_a_trace_has_a_line_for_each_tick() {
    let desk = Desk::new();
    let run = desk
        .onisim(&[
            "run",
            "--json",
            "--fix",
            "unwedge",
            "--trace",
            "t.jsonl",
            "-c",
            "dmsg hello",
            "-c",
            "sleep 30",
        ])
        .expect(0, &[])
        .json();
    assert_eq!(
        json!([run["tick"], run["fixes"], run["output"], run["bodies"]["limit"]]),
        json!([30, ["unwedge"], ["hello"], 128])
    );
    assert_eq!(
        json!([
            run["characters"][0]["player"],
            run["doors"][1]["state"],
            run["objects"].as_array().unwrap().len()
        ]),
        json!([true, "shut", 46])
    );
    let trace: Vec<serde_json::Value> =
        desk.read("t.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        (trace.len(), &trace[29]["hash"], &trace[29]["collisions"][0]["tick"]),
        (30, &run["hash"], &json!(30))
    );
}

#[test]
fn each_file_starts_afresh_and_one_failure_sets_the_exit_code() {
    let desk = Desk::new();
    desk.write("a.oniconsole", "\u{FEFF}  sleep 5 \r\nsim_expect tick 6\r\n")
        .write("B.ONICONSOLE", "sim_expect tick 1\nnonsense\nsleep 9");
    desk.onisim(&["run", "-c", "sleep 1", "a.oniconsole", "B.ONICONSOLE"])
        .expect(1, &["ok: a.oniconsole", "B.ONICONSOLE:2", "1 passed, 1 failed"]);
    let runs = desk
        .onisim(&["run", "lab", "--json", "-c", "sleep 1", "a.oniconsole", "B.ONICONSOLE"])
        .json();
    assert_eq!(json!([runs["runs"][0]["tick"], runs["runs"][1]["tick"]]), json!([6, 1]));
    desk.onisim(&["run", "absent.oniconsole"]).expect(2, &["absent.oniconsole"]);
    desk.onisim(&["run", "--fix", "unwege"]).expect(2, &["a similar value exists: 'unwedge'"]);
}

#[test]
fn a_pipe_takes_lines_as_they_are_saved_and_control_characters_stay_out_of_the_terminal() {
    let ran = Desk::new()
        .piped(&["run"], b"\xEF\xBB\xBFsleep 1\r\ndmsg \"a\x1B[2Jb\"\r\nquit\r\ndmsg late\r\n");
    assert_eq!(ran.expect(0, &[]).out, "a\u{FFFD}[2Jb\n");
}

#[test]
fn a_file_writes_only_inside_the_current_folder_and_never_over_itself() {
    let (desk, elsewhere) = (Desk::new(), Desk::new());
    for line in [
        "sim_screenshot \"../out.png\"".to_owned(),
        format!("sim_screenshot \"{}\"", elsewhere.path("out.png").display()),
    ] {
        desk.write("f.oniconsole", line)
            .onisim(&["run", "f.oniconsole"])
            .expect(1, &["only inside the current folder"]);
    }
    desk.write("f.oniconsole", "sim_record \"f.oniconsole\"")
        .onisim(&["run", "f.oniconsole"])
        .expect(1, &["is an input"]);
    desk.write("f.oniconsole", "sim_screenshot \"shots/a.png\" 32 32")
        .onisim(&["run", "f.oniconsole"])
        .expect(0, &[]);
    assert!(desk.path("shots/a.png").exists() && !elsewhere.path("out.png").exists());
}

#[test]
fn scripts_are_found_in_igmd_and_a_recording_names_its_level() {
    let desk = Desk::new();
    desk.copy("data/lab/level1_Final.dat", "Оni 100%/level1_Final.dat")
        .copy("data/lab/level1_Final.raw", "Оni 100%/level1_Final.raw");
    desk.write("Оni 100%/igmd/LAB/a.BSL", "func main { greet }\nfunc greet { dmsg level }")
        .write("Оni 100%/igmd/Global/g.bsl", "func greet { dmsg global }");
    let lines = "sim_play 40 forward; sim_record \"reports/r.oniconsole\"";
    let original = desk
        .onisim(&["run", "Оni 100%/level1_Final.dat", "--json", "--fix", "all", "-c", lines])
        .expect(0, &[])
        .json();
    let replayed = desk.onisim(&["run", "--json", "reports/r.oniconsole"]).expect(0, &[]).json();
    assert_eq!((&replayed["hash"], &replayed["output"]), (&original["hash"], &json!(["global"])));
}

#[test]
fn info_describes_a_level_and_every_kind_of_single_file() {
    let desk = Desk::new();
    let lab = desk.onisim(&["info", "--json"]).json();
    assert_eq!(
        json!([
            lab["name"],
            lab["quads"],
            lab["rooms"],
            lab["flags"],
            lab["objects"][48]["script_id"]
        ]),
        json!(["lab", 1259, 44, 133, null])
    );
    for (file, part) in [
        ("M3GMplank", "radius far from it: 3"),
        ("OBANvan_anim", "frames: 301"),
        ("AKEVlab", "quads: 1259"),
        ("BINACJBOFlag", "records: 133"),
        ("OFGAdesk", "OFGA"),
    ] {
        desk.onisim(&["info", &repo(&format!("tests/data/lab/oni/{file}.oni"))]).expect(0, &[part]);
    }
    desk.copy("tests/data/lab/oni/ONLVlab.oni", "ONLVlab.oni")
        .onisim(&["info", "ONLVlab.oni"])
        .expect(0, &["hovering_crate"]);
    desk.onisim(&["run", "ONLVlab.oni"]).expect(2, &["ONLVlab.oni", "AKEVlab"]);
    desk.copy("data/lab/level1_Final.dat", "level1_Final.dat")
        .onisim(&["info", "level1_Final.dat"])
        .expect(2, &["needs level1_Final.raw"]);
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_display_it_points_to_run() {
    Desk::new().onisim(&[]).expect(2, &["onisim run"]);
}

#[cfg(feature = "props")]
#[test]
fn the_pinned_recordings_replay_to_the_same_bits_with_and_without_vector_instructions() {
    let desk = Desk::new();
    let packed = std::fs::File::open(root("tests/data/city/level3_Final.dat.gz")).unwrap();
    let mut city = Vec::new();
    std::io::copy(&mut flate2::read::GzDecoder::new(packed), &mut city).unwrap();
    desk.write("data/city/level3_Final.dat", city);
    for file in ["city/level3_Final.raw", "crowd/level2_Final.dat", "crowd/level2_Final.raw"] {
        desk.copy(&format!("tests/data/{file}"), &format!("data/{file}"));
    }
    for file in super::files_under(&super::root("tests/data/bodies")) {
        let file = file.strip_prefix(root("tests")).unwrap().to_str().unwrap();
        desk.copy(&format!("tests/{file}"), file);
    }
    for name in ["lab", "fixes", "crowd", "city", "props", "bodies"] {
        let file = format!("recordings/{name}.oniconsole");
        desk.copy(&format!("tests/{file}"), &file);
        // Scalar code is five times slower in this build, so it is spared the two longest.
        let is_long = ["fixes", "city"].contains(&name);
        for instructions in ["scalar", "baseline", " Best"].into_iter().skip(is_long.into()) {
            with_instructions(&desk, instructions, &file).expect(0, &["1 of 1 expectations met"]);
        }
    }
    with_instructions(&desk, "avx9", "recordings/lab.oniconsole")
        .expect(2, &["ONISIM_SIMD", "scalar"]);
}

#[cfg(feature = "props")]
fn with_instructions(desk: &Desk, instructions: &str, file: &str) -> super::Ran {
    let mut command = desk.command();
    command.env("ONISIM_SIMD", instructions).args(["run", file]);
    desk.run(command, b"")
}

#[test]
fn completions_know_the_subcommands_and_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        Desk::new().onisim(&["completions", shell]).expect(0, &["check", "scripts"]);
    }
}

#[test]
fn only_the_built_in_lab_keeps_quiet_about_its_object_that_is_there_to_fall() {
    let desk = Desk::new();
    assert_eq!(desk.onisim(&["run", "-c", "sleep 300"]).err, "");
    desk.onisim(&["run", "-c", "sleep 300; sim_why 118"]).expect(0, &["fell out of the world"]);
    let level = root("data/lab/level1_Final.dat");
    desk.onisim(&["run", level.to_str().unwrap(), "-c", "sleep 300"]).expect(0, &["object 118"]);
}
