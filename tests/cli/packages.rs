//! Which files belong to a level.

use crate::{Desk, root, scaled_crate};

fn main_printing(text: &str) -> String {
    format!("func void main(void) {{ dprint(\"{text}\"); }}")
}

#[test]
fn a_packages_scripts_for_another_level_stay_out() {
    for folder in ["bsl", "bsl/common", "BSL/Win_Only", "IGMD"] {
        let desk = Desk::new();
        desk.write(&format!("pack/{folder}/Lab/lab_main.bsl"), main_printing("ours"));
        desk.write(&format!("pack/{folder}/quarry/quarry_main.bsl"), main_printing("theirs"));
        desk.write(&format!("pack/{folder}/quarry/more/z.bsl"), main_printing("deeper"));
        desk.write("pack/oni/level2_Final/z.bsl", main_printing("numbered"));
        assert_eq!(
            desk.onisim(&["run", "--with", "pack", "-c", "sleep 2"]).out,
            "ours\n",
            "{folder}"
        );
        // Named by itself, a folder is meant.
        let named = format!("pack/{folder}/quarry/more");
        assert_eq!(desk.onisim(&["run", "--with", &named, "-c", "sleep 2"]).out, "deeper\n");
    }
}

#[test]
fn a_packages_xml_and_meshes_for_another_level_stay_out() {
    let physics = |mesh| {
        format!("<Oni><Physics><Object><Geometry>{mesh}</Geometry></Object></Physics></Oni>")
    };
    let desk = Desk::new();
    desk.write("pack/oni/level2_Final/Physics.xml", physics("bench"));
    desk.write("pack/oni/level2_Final/bench.obj", scaled_crate(8));
    desk.write("pack/oni/level2_Final/theirs.obj", scaled_crate(8));
    let info = desk.onisim(&["info", "--with", "pack", "--json"]);
    info.expect(0, &["pack: it changes nothing", "another level"]);
    assert_eq!(info.json()["objects"], desk.onisim(&["info", "--json"]).json()["objects"]);

    desk.write("pack/oni/level1_Final/Physics.xml", physics("theirs"));
    desk.onisim(&["info", "--with", "pack"]).expect(2, &["the mesh `theirs` is not in"]);
}

#[test]
fn a_level_or_a_folder_of_the_users_may_be_called_lab() {
    let desk = Desk::new();
    desk.write("lab/notes.bsl", "")
        .onisim(&["run", "lab", "-c", "sim_tour"])
        .expect(0, &["1 of 9"]);
    for kind in ["dat", "raw"] {
        desk.copy(
            &format!("tests/data/crowd/level2_Final.{kind}"),
            &format!("lab/level2_Final.{kind}"),
        );
    }
    assert_eq!(desk.onisim(&["info", "lab", "--json"]).json()["name"], "crowd");
    assert_eq!(desk.onisim(&["info", "--json"]).json()["name"], "lab");

    let namesake = root("data/lab/level1_Final.dat");
    desk.onisim(&["run", namesake.to_str().unwrap(), "-c", "sim_tour"])
        .expect(1, &["built-in lab"]);
}
