//! An export holds all that it should and nothing else, and replaces only an earlier export.

use std::{collections::BTreeMap, fs};

use serde_json::Value;

use super::{Desk, Ran, repo};

impl Desk {
    fn export(&self, lines: &str, folder: &str) -> Ran {
        self.onisim(&["run", "-c", lines, "-c", &format!("sim_export \"{folder}\"")])
    }

    /// Every file and folder in it, hidden ones too.
    pub fn everything(&self) -> BTreeMap<String, Vec<u8>> {
        let entries =
            walkdir::WalkDir::new(&self.folder).min_depth(1).into_iter().map(Result::unwrap);
        let name = |entry: &walkdir::DirEntry| {
            entry.path().strip_prefix(&self.folder).unwrap().display().to_string()
        };
        entries
            .map(|entry| {
                (name(&entry).replace('\\', "/"), fs::read(entry.path()).unwrap_or_default())
            })
            .collect()
    }

    fn info_with(&self, path: &str) -> Value {
        self.onisim(&["info", "--with", path, "--json"]).expect(0, &[]).json()
    }
}

fn object(info: &Value, id: u16) -> &Value {
    info["objects"].as_array().unwrap().iter().find(|object| object["script_id"] == id).unwrap()
}

fn physics(objects: &[(&str, u16)]) -> String {
    let object = |(mesh, id): &(&str, u16)| {
        format!(
            "<Object><Geometry>{mesh}</Geometry><ScriptId>{id}</ScriptId><Position>50 9 {id}</Position></Object>"
        )
    };
    format!("<Oni><Physics>{}</Physics></Oni>", String::from_iter(objects.iter().map(object)))
}

#[test]
fn a_later_export_leaves_nothing_of_an_earlier_one_and_all_of_the_users() {
    for own_file in [None, Some("out/notes/mine.txt")] {
        let (desk, fresh) = (Desk::new(), Desk::new());
        desk.export("sim_fit 146 4; sim_shape box 900 0 20 40 5 5 5", "out").expect(0, &[]);
        for desk in [&desk, &fresh] {
            own_file.map(|name| desk.write(name, "mine"));
            desk.export("sim_fit 145", "out").expect(0, &[]);
        }
        assert!(desk.everything() == fresh.everything(), "{:?}", desk.everything().keys());
    }
}

#[test]
fn whatever_is_in_the_way_stops_all_of_an_export() {
    type Obstacle<'a> = &'a dyn Fn(&Desk);
    let lock = |desk: &Desk| {
        let mut permissions = desk.path("out/ONLVlab.oni").metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(desk.path("out/ONLVlab.oni"), permissions).unwrap();
    };
    let obstacles: [(Obstacle, &str); 6] = [
        (&|desk| _ = desk.write("out/Physics.xml", "edited"), "Physics.xml has been changed"),
        (&|desk| _ = desk.write("out/M3GMbench_146.oni", "edited"), "146.oni has been changed"),
        (
            &|desk| fs::remove_file(desk.path("out/onisim-export.txt")).unwrap(),
            "not from an earlier export",
        ),
        (&|desk| _ = desk.write("out/M3GMbox.oni/inside", ""), "M3GMbox.oni is a folder"),
        (&|desk| _ = desk.write("out/onisim-export.txt", "mine"), "not as an export left it"),
        (&lock, "ONLVlab.oni is read-only"),
    ];
    for (obstruct, refusal) in obstacles {
        let desk = Desk::new();
        desk.export("sim_fit 146 4", "out").expect(0, &[]);
        obstruct(&desk);
        let before = desk.everything();
        desk.export("sim_shape box 900 0 20 40 5 5 5", "out").expect(1, &[refusal]);
        assert!(desk.everything() == before, "{refusal}");
    }
}

#[test]
fn a_list_of_contents_cannot_name_a_file_elsewhere() {
    let desk = Desk::new();
    desk.export("", "out").expect(0, &[]);
    desk.write("Physics.xml", desk.read("out/Physics.xml"));
    let forged = desk.read("out/onisim-export.txt").replace(" Physics.xml", " ../Physics.xml");
    desk.write("out/onisim-export.txt", forged)
        .export("", "out")
        .expect(1, &["not as an export left it"]);
    assert!(desk.path("Physics.xml").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_or_a_kill_leaves_the_earlier_export_and_no_other_file() {
    for own_file in [None, Some("out/mine.txt")] {
        let desk = Desk::new();
        desk.export("sim_fit 146 4", "out").expect(0, &[]);
        own_file.map(|name| desk.write(name, "mine"));
        let before = desk.everything();
        // Passing the cap on a file's size kills, unless that signal is ignored.
        for (trap, code) in [("trap '' XFSZ;", 1), ("", 128 + 25)] {
            for folder in ["out", "new"] {
                let lines = format!("-c 'sim_fit 146 8' -c 'sim_export {folder}'");
                desk.shell(&format!(
                    "{trap} ulimit -c 0; ulimit -f 16; onisim run {lines}; exit $?"
                ))
                .expect(code, &[]);
                assert!(desk.everything() == before, "{trap} {:?}", desk.everything().keys());
            }
        }
    }
}

#[test]
fn objects_that_a_physics_file_lacks_are_exported_unless_that_is_declined() {
    let desk = Desk::new();
    desk.write("one.xml", physics(&[("bench", 900), ("bench", 146)]));
    let count = |info: &Value| info["objects"].as_array().unwrap().len();
    let lab = desk.onisim(&["info", "--json"]).json();
    desk.onisim(&[
        "run",
        "--with",
        "one.xml",
        "-c",
        "sim_remove 146; sim_export kept; sim_export dropped drop",
    ])
    .expect(0, &["keeps the objects", "object 144 (van)"]);
    let kept = desk.info_with("kept");
    assert_eq!((count(&kept), object(&kept, 124)), (count(&lab) + 1 - 1, object(&lab, 124)));
    assert_eq!(count(&desk.info_with("dropped")), 1 + 3, "one object, and the doors' leaves");
}

#[test]
fn textures_come_along_from_a_mod_from_beside_a_mesh_and_from_an_image() {
    let desk = Desk::new();
    let wood = "tests/data/lab/oni/TXMPwood.oni";
    desk.copy(wood, "mod/TXMPnewtex.oni").copy(wood, "mod/TXMPunused.oni");
    desk.textured_crate("art/a.obj", "béton.png")
        .textured_crate("art/b.obj", "oak.png")
        .copy(wood, "art/TXMPoak.oni");
    let lines = "sim_shape box 900 0 20 40 5 5 5 newtex; sim_shape ball 901 0 20 60 5 5 5; sim_spawn art/a.obj; sim_spawn art/b.obj; sim_export out";
    desk.onisim(&["run", "--with", "mod", "-c", lines])
        .expect(0, &["TXMPbéton is TXMPbeton", "oak.png: it is not used"]);
    let files = desk.everything();
    assert!(
        files["out/TXMPnewtex.oni"] == files["mod/TXMPnewtex.oni"]
            && files["out/TXMPoak.oni"] == files["art/TXMPoak.oni"]
    );
    assert!(!files.contains_key("out/TXMPunused.oni"));
    desk.onisim(&["info", "out/TXMPbeton.oni"]).expect(0, &["width: 8", "height: 4"]);
    assert_eq!(
        desk.info_with("out")["missing"],
        desk.onisim(&["info", "--json"]).json()["missing"]
    );

    desk.onisim(&["run", "--with", "out/Physics.xml", "-c", "sim_export again"])
        .expect(0, &["TXMPbeton.oni", "TXMPnewtex.oni"]);
    desk.export("sim_shape box 900 0 20 40 5 5 5 nowhere", "lacking")
        .expect(0, &["not found", "TXMPnowhere"]);
}

#[test]
fn every_mesh_gets_a_name_of_its_own_that_can_be_packed() {
    let desk = Desk::new();
    let long = format!("{}.obj", "long".repeat(20));
    let names = [
        "café.obj",
        "cafe.obj",
        "CAFE.obj",
        "a/bench.obj",
        "b/bench.obj",
        "100%.obj",
        "ящик.obj",
        &long,
    ];
    for (radius, name) in (2..).zip(names) {
        desk.write(
            &format!("{radius}/{name}"),
            format!("v 1 0 0\nv 0 1 0\nv 0 0 {radius}\nf 1 2 3"),
        );
    }
    let paths = Vec::from_iter(
        (2..).zip(names).map(|(radius, name)| (format!("{radius}/{name}"), 900 + radius)),
    );
    desk.write(
        "all.xml",
        physics(&Vec::from_iter(paths.iter().map(|(path, id)| (path.as_str(), *id)))),
    );
    desk.onisim(&["run", "--with", "all.xml", "-c", "sim_export out"]).expect(0, &[]);
    for exported in ["out", "out/Physics.xml"] {
        let info = desk.info_with(exported);
        paths.iter().for_each(|(path, id)| {
            assert_eq!(object(&info, *id)["radius"], f64::from(id - 900), "{path}")
        });
        assert_eq!(object(&info, 146)["radius"], 15.0, "the level's own bench");
    }
    let written =
        Vec::from_iter(desk.everything().into_keys().filter(|name| name.starts_with("out/")));
    assert!(
        written.iter().all(|name| name.is_ascii() && name.len() <= "out/.oni".len() + 63),
        "{written:?}"
    );
}

#[cfg(unix)]
#[test]
fn the_printed_command_gives_a_shell_the_folder_and_nothing_to_run() {
    for folder in ["plain out", "a $(echo X) `b` it's", "-dash", "back\\slash!"] {
        let printed = Desk::new().export("", folder).out;
        let command = printed.split_once("nosep level1_Final ").unwrap().1;
        let word = command.split_once(" new/").unwrap().0;
        let echoed =
            std::process::Command::new("sh").args(["-c", &format!("printf %s {word}")]).output();
        assert_eq!(
            String::from_utf8(echoed.unwrap().stdout).unwrap().trim_start_matches("./"),
            folder
        );
    }
}

#[test]
fn the_printed_commands_never_unpack_over_a_folder_of_the_users() {
    let desk = Desk::new();
    for file in super::root("tests/data/lab/oni").read_dir().unwrap().map(Result::unwrap) {
        let name = file.file_name().into_string().unwrap();
        desk.copy(&format!("tests/data/lab/oni/{name}"), &format!("level1_Final/{name}"));
    }
    for name in ["level1_Final.dat", "level1_Final.raw"] {
        desk.copy(&format!("data/lab/{name}"), &format!("my game/{name}"));
    }
    let printed =
        |level| desk.onisim(&["run", level, "-c", "sim_export out"]).expect(0, &[]).out.clone();
    for level in ["level1_Final", "level1_Final/ONLVlab.oni"] {
        let commands = printed(level);
        assert!(
            !commands.contains("-export") && commands.contains(":nosep level1_Final \"out\""),
            "{commands}"
        );
    }
    assert!(
        printed("my game/level1_Final.dat")
            .contains("-export level1_Final_2 \"my game/level1_Final.dat\"")
    );
}

#[test]
fn a_trace_may_go_into_the_folder_of_an_export() {
    let desk = Desk::new();
    desk.export("", "out").expect(0, &[]);
    desk.onisim(&["run", "--trace", "out/t.jsonl", "-c", "sleep 3; sim_export out; sleep 2"])
        .expect(0, &[]);
    assert_eq!(desk.read("out/t.jsonl").lines().count(), 5);
}

#[test]
fn an_export_of_the_first_release_opens_whole() {
    let desk = Desk::new();
    let folder = repo("tests/released/0.1.0/export");
    for path in [folder.clone(), format!("{folder}/Physics.xml")] {
        let info = desk.info_with(&path);
        assert_eq!(
            (&object(&info, 146)["radius"], &object(&info, 200)["radius"]),
            (&4.0.into(), &5.0.into())
        );
        assert_eq!(object(&info, 122)["animation"], "tumble");
        assert_eq!(info["objects"].as_array().unwrap().len(), 49 + 1 - 1, "{path}");
    }
}

#[test]
fn an_export_with_bakes_from_before_posed_bodies_opens_whole() {
    let (desk, folder) = (Desk::new(), repo("tests/released/physics-3/export"));
    let info = desk.info_with(&folder);
    assert_eq!(object(&info, 146)["radius"], 4.0);
    assert_eq!(object(&info, 125)["animation"], "tilted");
    let ride = "chr_envanim 0 rider; sleep 40; sim_expect \"player.position.z\" 19.3 0.1";
    desk.onisim(&["run", "lab", "--with", &folder, "-c", ride]).expect(0, &[]);
}

#[test]
fn an_export_with_a_film_from_the_first_posed_bodies_opens_whole() {
    let (desk, folder) = (Desk::new(), repo("tests/released/physics-4/export"));
    let info = desk.info_with(&folder);
    assert_eq!(
        (&object(&info, 146)["radius"], &object(&info, 125)["animation"]),
        (&4.0.into(), &"tilted".into())
    );
    let hop = "playback 0 hop; sleep 50; sim_expect \"player.position.y\" 15.77 0.01";
    desk.onisim(&["run", "lab", "--with", &folder, "-c", hop]).expect(0, &[]);
}

#[test]
fn a_scenes_script_is_not_taken_for_the_levels_own() {
    let (desk, level) = (Desk::new(), crate::repo("tests/data/crowd/level2_Final.dat"));
    desk.onisim(&["run", &level, "-c", "prop_bake 101 a 30; sim_export out"])
        .expect(0, &["bakes.bsl"]);
    let checked = desk.onisim(&["check", &level, "--with", "out"]);
    assert!(!checked.expect(1, &["scripts-not-found"]).out.contains("`main`"));
    let played = desk.onisim(&["run", &level, "--with", "out", "-c", "sleep 5; env_anim 101"]);
    assert!(!played.expect(0, &[]).err.contains("script"), "{}", played.err);
}
