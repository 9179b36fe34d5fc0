//! A level's master file, built and packed by a stand-in for OniSplit.

use serde_json::json;

use crate::{Desk, files_under, repo};

const MASTER: &str = "court/court.xml";
const PACK: &str = "sim_pack \"game/level20_Final.dat\"";

impl Desk {
    pub fn with_court() -> Self {
        let desk = Self::new();
        let words = ["sh", &repo("tests/data/court/onisplit.sh"), &desk.path("").to_string_lossy()]
            .map(String::from);
        desk.copy_folder("data/examples/court", "court");
        desk.with_onisplit(shlex::try_join(words.iter().map(String::as_str)).unwrap())
    }

    fn builds(&self) -> usize {
        self.read("calls").matches("-create:level").count()
    }

    fn replace(&self, name: &str, old: &str, new: &str) -> &Self {
        assert!(self.read(name).contains(old), "{name} lacks {old}");
        self.write(name, self.read(name).replace(old, new))
    }

    fn delete_kerb(&self) -> &Self {
        self.copy("data/examples/court/without_kerb.dae", "court/court.dae")
    }
}

#[test]
fn a_save_is_built_however_slowly_and_the_player_and_the_edits_stay() {
    let desk = Desk::with_court();
    let mut run = desk.start(&[MASTER]);
    let before = run.ask("sim_fit 1; goto -50 0 20; sleep 30; where; sim_route 1 2");
    assert!(before.contains("cannot get") && before.contains("kerb in court.dae"), "{before}");

    desk.write("fault", "slow").delete_kerb();
    let after = run.ask("sleep 30; sim_object 1; where; sim_route 1 2");
    assert!(after.starts_with("built and reloaded") && after.contains("an AI gets"), "{after}");
    assert_eq!(
        after.lines().skip(1).take(2).collect::<Vec<_>>(),
        before.lines().take(2).collect::<Vec<_>>()
    );
    assert_eq!(desk.builds(), 2);
}

#[test]
fn scripts_physics_and_a_second_opening_need_no_build_and_nothing_is_put_beside_the_sources() {
    let desk = Desk::with_court();
    let listing = || walkdir::WalkDir::new(desk.path("court")).into_iter().count();
    let (before, mut run) = (listing(), desk.start(&[MASTER]));
    run.ask("sleep 1");
    desk.replace("court/Physics.xml", "-30 10 35", "-31 10 35");
    assert!(run.ask("sim_object 1").contains("at (-31, 10, 35)"));
    desk.write("court/IGMD/court/court_main.bsl", "func main { dprint saved }");
    assert_eq!(run.ask("sleep 2"), "reloaded\nsaved\n");
    desk.write("court/crate.obj", crate::scaled_crate(2));
    assert!(run.ask("sim_fit 1").contains("radius 10"));
    desk.write("court/court.dae", desk.read("court/court.dae"));
    assert_eq!(run.ask("sim_reload"), "reloaded\nreloaded\n");
    desk.onisim(&["info", MASTER]).expect(0, &["level court"]);
    assert_eq!((desk.builds(), listing()), (1, before));
    assert_eq!(files_under(&desk.path("cache")).len(), 1, "no workspace is left");

    desk.replace("court/Flag.xml", "60 0 30", "61 0 30");
    assert_eq!(run.ask("sleep 2"), "built and reloaded\nsaved\n");
}

#[test]
fn a_build_that_goes_wrong_is_told_in_one_line_and_is_not_kept() {
    for (fault, parts) in [
        ("throws", &["Character.xml: line 57, <Team>", "Konko is not a valid value name"][..]),
        ("half", &["court.xml", "wrote only part of AKEVcourt.oni"]),
        ("nothing", &["court.xml", "without writing the level's AKEV"]),
        ("killed", &["court.xml", "exit status: 3", "Reading environment"]),
    ] {
        let desk = Desk::with_court();
        desk.write("fault", fault).replace("court/Character.xml", ">Konoko<", ">Konko<");
        assert_eq!(desk.onisim(&["info", MASTER]).expect(2, parts).err.lines().count(), 1);
        desk.write("fault", "").onisim(&["info", MASTER]).expect(0, &["21 quads"]);
    }
}

#[test]
fn a_save_that_cannot_be_built_loses_no_edit_and_fails_the_run_unless_it_is_mended() {
    for (fault, is_mended) in [("half", true), ("killed", false)] {
        let desk = Desk::with_court();
        let mut run = desk.start(&[MASTER]);
        let fitted = run.ask("sim_fit 1");
        desk.write("fault", fault).delete_kerb();
        assert_eq!(run.ask("sim_object 1"), fitted);
        if is_mended {
            desk.write("fault", "").replace("court/Flag.xml", "60 0 30", "61 0 30");
            assert_eq!(run.ask("sim_object 1"), format!("built and reloaded\n{fitted}"));
        }
        drop(run.child.stdin.take());
        assert_eq!(run.child.wait().unwrap().success(), is_mended);
    }
}

#[test]
fn what_a_build_would_pass_over_in_silence_is_named() {
    let desk = Desk::with_court();
    let nodes = "<Node Id=\"kerb\"/><Node Id=\"Kerb 2\"/></Import>";
    desk.replace(MASTER, "court.dae\" />", &format!("court.dae\">{nodes}"));
    let ran = desk.onisim(&["info", MASTER]);
    assert!(
        !ran.expect(0, &["court.xml: line 6: no node has the id `Kerb 2`"]).err.contains("`kerb`")
    );
    desk.onisim(&["info", "court"]).expect(0, &["name court/court.xml"]);

    desk.write("mod/court_main.bsl", "func main { }");
    let export = ["run", MASTER, "--with", "mod", "-c", "sim_fit 1; sim_export out"];
    assert_eq!(
        desk.onisim(&export).expect(0, &["copy out/M3GMcrate_1.oni"]).out.matches("  copy").count(),
        2
    );
    desk.write(
        "court/shared/OBANhoist.oni",
        std::fs::read(desk.path("out/OBANhoist.oni")).unwrap(),
    );
    let mut run = desk.start(&[MASTER]);
    run.ask("sleep 1");
    desk.replace("court/OBANhoist.xml", ">40 28 0", ">50 28 0");
    assert_eq!(run.ask("sleep 1"), "reloaded\n");
    desk.onisim(&["info", MASTER]).expect(0, &["OBANhoist.xml: it is newer than"]);
}

#[test]
fn a_warning_is_a_finding_with_a_place_even_from_the_cache() {
    let desk = Desk::with_court();
    desk.write("fault", "warns");
    for _ in 0..2 {
        let report = desk.onisim(&["check", MASTER, "--json"]).json();
        let findings = report["findings"].as_array().unwrap();
        let of = |code| findings.iter().find(|it| it["code"] == code).unwrap();
        assert_eq!(of("build-warning")["position"], json!([10.0, 2.0, 0.0]));
        assert!(of("build-warning")["message"].as_str().unwrap().starts_with("court/rooms.dae: "));
        assert_eq!(of("object-hovers")["source"], json!({"object": "floor", "file": "court.dae"}));
    }
    assert_eq!(desk.builds(), 1);
}

#[test]
fn sources_are_found_however_their_paths_are_written_and_one_that_is_absent_is_named() {
    let desk = Desk::with_court();
    std::fs::create_dir(desk.path("my models")).unwrap();
    for name in ["court.dae", "floor.tga", "wall.tga"] {
        std::fs::rename(desk.path("court").join(name), desk.path("my models").join(name)).unwrap();
    }
    desk.onisim(&["info", MASTER]).expect(2, &["court.xml: line 6", "no file court/court.dae"]);
    desk.replace(MASTER, "court.dae", r"..\My Models\court.dae");
    let saved = format!("\u{feff}{}", desk.read(MASTER).replace('\n', "\r\n"));
    desk.write(MASTER, saved).onisim(&["info", MASTER]).expect(0, &["21 quads"]);

    let half = String::from_iter(desk.read("my models/court.dae").split_inclusive('\n').take(99));
    desk.write("my models/court.dae", half);
    desk.onisim(&["info", MASTER]).expect(2, &["court.dae: line 100", "cut short"]);
}

#[test]
fn only_the_user_names_onisplit_and_is_told_how() {
    let desk = Desk::new();
    desk.copy_folder("data/examples/court", "court");
    let advice = ["--onisplit", "ONISPLIT", "OniSplit -create:level FOLDER"];
    desk.onisim(&["info", MASTER]).expect(2, &advice);
    desk.onisim(&["info", MASTER, "--onisplit", "./absent"]).expect(2, &["./absent", "--onisplit"]);
    desk.onisim(&["run", "-c", PACK]).expect(1, &["--onisplit"]);
    desk.onisim(&["info", "court/Flag.xml"]).expect(2, &["only a master file", "--with"]);
}

#[test]
fn a_packed_level_is_written_only_if_it_is_what_is_being_played() {
    let desk = Desk::with_court();
    let pack = |lines| desk.onisim(&["run", MASTER, "-c", lines, "-c", PACK]);
    pack("sim_object 1 position -20 10 35")
        .expect(1, &["object 1 (crate): position", "Nothing is written"]);
    for fault in ["half", "nothing", "killed", "throws"] {
        desk.write("packing-fault", fault);
        pack("").expect(1, &["Nothing is written"]);
    }
    assert!(!desk.path("game").exists());

    desk.write("packing-fault", "");
    pack("").expect(0, &["level20_Final.dat, level20_Final.raw", "for Windows"]);
    desk.onisim(&["diff", MASTER, "game/level20_Final.dat"]).expect(0, &["nothing has changed"]);
    desk.delete_kerb();
    pack("").expect(1, &["3 added", "Nothing is written"]);
    desk.onisim(&["info", "game/level20_Final.dat"]).expect(0, &["21 quads"]);
    pack("sim_fit 1").expect(0, &["packed"]);
    desk.onisim(&["info", "game/level20_Final.dat"]).expect(0, &["18 quads"]);
}

#[test]
fn packing_replaces_no_level_that_it_did_not_write() {
    let desk = Desk::with_court();
    desk.write("game/level20_Final.raw", "the user's");
    desk.onisim(&["run", MASTER, "-c", PACK]).expect(1, &["level20_Final.raw", "move it"]);
    assert_eq!(desk.read("game/level20_Final.raw"), "the user's");

    desk.onisim(&["run", MASTER, "-c", "sim_pack \"level0_Final.dat\""]).expect(1, &["level 0"]);
    desk.write("far/pack.oniconsole", "sim_pack \"../level20_Final.dat\"");
    desk.onisim_in("far", &["run", "../court/court.xml", "pack.oniconsole"]).expect(1, &["folder"]);
    assert!(!desk.path("level20_Final.dat").exists() && !desk.read("calls").contains("-import"));
}

#[test]
fn the_difference_of_two_builds_is_given_as_json() {
    let desk = Desk::with_court();
    desk.copy_folder("data/examples/court", "old").delete_kerb();
    desk.replace("court/Physics.xml", "Newton", "Static");
    let diff = desk.onisim(&["diff", "old/court.xml", MASTER, "--json"]).expect(1, &[]).json();
    assert_eq!(diff["quads"], json!({"added": 0, "removed": 3, "changed": 0}));
    assert_eq!(diff["objects"][0]["script_id"], 1);
    assert_eq!(diff["objects"][0]["changes"], json!(["type Newton is now Static"]));
    assert_eq!(diff["routes"]["gained"], json!([[1, 2], [2, 1], [2, 3], [3, 2]]));
    let gone = diff["findings"]["gone"].as_array().unwrap();
    assert!(gone.iter().any(|finding| finding["code"] == "room-cut-off"));
    desk.onisim(&["diff", "court/crate.obj", "court/load.obj"]).expect(2, &["no level"]);
}

#[cfg(feature = "props")]
#[test]
fn the_next_build_has_all_that_was_made_once_the_advice_of_an_export_is_followed() {
    let desk = Desk::with_court();
    desk.textured_crate("painted.obj", "paint.png");
    let lines = "sim_spawn painted.obj 7 -50 0 -30; sim_remove 2; prop_rigid 1; prop_bake 1 fall 30
        prop_bake 0 stand 20; sim_film 0 stroll 40; sim_play 40 forward; sim_export out";
    let advice = desk.onisim(&["run", MASTER, "-c", lines]).expect(0, &[]).out.clone();
    for step in advice.lines().filter_map(|line| line.strip_prefix("  copy ")) {
        let (from, to) = (step.split(' ').next().unwrap(), step.rsplit(' ').next().unwrap());
        let to = if step.contains(" into ") { from.replace("out", to) } else { to.into() };
        desk.write(&to, std::fs::read(desk.path(from)).unwrap());
    }
    desk.write(
        "court/IGMD/court/court_main.bsl",
        "func main { playback 0 stroll; env_setanim 7 hoist }",
    );
    let built = desk.onisim(&["info", MASTER, "--json"]).expect(0, &[]).json();
    let ids = built["objects"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| json!([it["script_id"], it["animation"]]));
    assert_eq!(Vec::from_iter(ids), [json!([1, "fall"]), json!([7, null])]);
    assert!(!built["missing"].to_string().contains("paint"), "{built}");
    desk.onisim(&["run", MASTER, "-c", "sleep 50; chr_envanim 0 stand"]).expect(0, &[]);
    assert_eq!(built["films"], 1);
}
