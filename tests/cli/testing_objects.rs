//! `onisim test`, the reports, and meshes on the proving ground.

use serde_json::Value;

use super::{Desk, repo, scaled_crate};

fn centred_crate() -> String {
    std::fs::read_to_string(repo("data/examples/cube.obj")).unwrap()
}

fn pack() -> Desk {
    let desk = Desk::new();
    desk.write("pack/good.obj", centred_crate()).write("pack/more/Large.OBJ", scaled_crate(2));
    desk.textured_crate("pack/bench.obj", "wood.png")
        .write("pack/notes.xml", "<Oni><Other/></Oni>");
    desk
}

fn column(results: &Value, field: &str) -> Vec<Value> {
    results["objects"].as_array().unwrap().iter().map(|object| object[field].clone()).collect()
}

#[test]
fn a_folder_gives_one_table_and_fails_if_an_object_does() {
    let desk = pack();
    let parts =
        ["148 good", "FAILS: hovers", "origin (2)", "sim_fit 149 10 rest", "1 passed, 2 failed"];
    let text = &desk.onisim(&["test", "pack"]).expect(1, &parts).out.clone();
    assert_eq!(text.matches("Nobody can stand on it").count(), 1);
    desk.onisim(&["test", "pack/good.obj"]).expect(0, &["1 passed, 0 failed"]);

    // The command that it gives for watching a trial works as it stands.
    let watch =
        text.lines().find_map(|line| line.strip_prefix("To watch a trial: onisim ")).unwrap();
    let words = shlex::split(&format!("run {watch}")).unwrap();
    desk.onisim(&Vec::from_iter(words.iter().map(String::as_str)))
        .expect(0, &["it hovers 5 above"]);

    let results = desk.onisim(&["test", "pack", "--json"]).expect(1, &[]).json();
    assert_eq!(column(&results, "name"), ["bench", "good", "Large"]);
    assert_eq!(column(&results, "radius"), [5.0, 5.0, 10.0]);
    let replay = results["objects"][2]["trials"][3]["replay"].as_array().unwrap();
    desk.write(
        "r.oniconsole",
        String::from_iter(replay.iter().map(|it| format!("{}\n", it.as_str().unwrap()))),
    );
    desk.onisim(&["run", "r.oniconsole"]).expect(0, &["3 of 3 expectations met"]);
}

#[test]
fn an_unreadable_mesh_does_not_stop_the_others_and_nothing_to_test_does_not_pass() {
    let desk = pack();
    desk.write("pack/bad.obj", "v 1 2\n").write("empty/readme.txt", "");
    desk.onisim(&["test", "pack"]).expect(2, &["bad.obj: line 1", "1 passed, 2 failed"]);
    let results = desk.onisim(&["test", "pack/good.obj", "pack/bad.obj", "--json"]).json();
    assert_eq!(results["passed"], false);
    desk.onisim(&["test", "empty"]).expect(2, &["it holds no mesh"]);
    desk.onisim(&["test", "ground"]).expect(2, &["no object to test"]);
    desk.onisim(&["test", "absent.obj"]).expect(2, &["absent.obj"]);
    desk.onisim(&["test", "pack/good.obj", "-c", "nonsense"]).expect(1, &["nonsense"]);
}

#[test]
fn repaired_meshes_pass_and_keep_their_names_and_textures() {
    let desk = pack();
    let before = desk.read("pack/bench.obj");
    let results = desk.onisim(&["test", "pack", "--repair", "out", "--json"]).expect(0, &[]).json();
    assert_eq!(
        results["repairs"],
        serde_json::json!(["sim_fit 147 5 rest", "sim_fit 149 10 rest"])
    );
    assert_eq!(column(&results, "name"), ["bench", "good", "Large"]);
    assert!(desk.path("out/TXMPwood.oni").exists() && !desk.path("out/ONLVlab.oni").exists());
    assert_eq!(desk.read("pack/bench.obj"), before);
    // The lab has a bench too, which must not be taken for this one.
    for path in ["out", "out/Physics.xml", "out/M3GMbench.oni"] {
        let results = desk.onisim(&["test", path, "--json"]).expect(0, &[]).json();
        assert_eq!(results["objects"][0]["radius"], 5.0);
    }
    desk.onisim(&["test", "out", "--repair", "out"]).expect(2, &["is an input"]);
}

#[test]
fn a_levels_own_objects_are_tried_and_repaired_in_place() {
    let (desk, level) = (Desk::new(), repo("tests/data/warehouse/level1_Final.dat"));
    let before = desk.onisim(&["test", &level, "--json"]).expect(1, &[]).json();
    assert_eq!(
        column(&before, "radius"),
        column(&desk.onisim(&["run", &level, "--json", "-c", "sleep 1"]).json(), "radius")
    );
    let after = desk.onisim(&["test", &level, "--repair", "out", "--json"]).json();
    assert_eq!(
        (&before["objects"][0]["passed"], &after["objects"][0]["passed"]),
        (&false.into(), &true.into())
    );
    desk.onisim(&["run", &level, "--with", "out", "-c", "sim_object 1"])
        .expect(0, &["hover 0, wall gap 0"]);
}

#[test]
fn meshes_open_on_the_proving_ground_and_only_they_are_checked() {
    let desk = pack();
    let state = desk
        .onisim(&["run", "pack", "--json", "-c", "sleep 60; sim_record r.oniconsole"])
        .expect(0, &[])
        .json();
    assert_eq!(column(&state, "script_id"), [147, 148, 149]);
    desk.onisim_in("elsewhere", &["run", "../r.oniconsole"]).expect(0, &["ok: "]);
    let report = desk.onisim(&["check", "pack/bench.obj", "--json"]).expect(0, &[]).json();
    let findings = report["findings"].as_array().unwrap();
    assert!(!findings.is_empty() && findings.iter().all(|finding| finding["script_id"] == 147));

    // The export can be tried among the lab's objects, but its physics file has only the user's.
    desk.onisim(&["run", "pack/good.obj", "-c", "sim_export out"]).expect(0, &[]);
    assert_eq!(desk.read("out/Physics.xml").matches("<Object>").count(), 1);
    desk.onisim(&["run", "lab", "--with", "out", "-c", "sim_object 146-147"])
        .expect(0, &["(bench)", "(good)"]);
}

#[test]
fn a_report_is_one_page_in_which_names_stay_text_and_no_folder_is_given_away() {
    let desk = Desk::new();
    let name = if cfg!(windows) { "a&b'c" } else { "<script>a&b'<img src=x>" };
    desk.write(&format!("{name}.obj"), scaled_crate(1)).write("good.obj", centred_crate());
    let (folder, mesh) = (
        desk.path("").display().to_string(),
        desk.path(&format!("{name}.obj")).display().to_string(),
    );
    desk.onisim(&["test", &folder, "--variants", "--report", "t.html"]).expect(1, &[]);
    desk.onisim(&["check", &mesh, "--report", "c.html"]).expect(0, &[]);
    for (page, filter, pictures) in
        [("t.html", "only-origin", 2), ("c.html", "only-object-hovers", 4)]
    {
        let page = desk.read(page);
        assert!(page.contains("a&amp;b'") && page.contains(&format!("id=\"{filter}\"")));
        assert!(
            !page.contains("<script")
                && !page.contains(&folder)
                && !page.contains("http:")
                && !page.contains("https:")
        );
        assert_eq!(
            [page.matches("<img").count(), page.matches("<img src=\"data:").count()],
            [pictures; 2]
        );
    }
    desk.onisim(&["test", "good.obj", "--report", "good.obj"]).expect(2, &["must end in .html"]);
}
