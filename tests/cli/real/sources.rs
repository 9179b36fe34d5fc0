//! Master files, from OniSplit's build to a packed level.

use std::path::PathBuf;

use super::{OniSplit, files_under, report, setting};
use crate::{Desk, modding::follow, root};

fn desk_for(test: &str) -> Option<Desk> {
    Some(Desk::new().with_onisplit(OniSplit::for_test(test)?.command()))
}

#[test]
fn each_master_file_runs_and_is_packed_for_both_systems_with_no_difference() {
    let test = "the building of master files";
    let Some(desk) = desk_for(test) else { return };
    let further = setting("ONI_SOURCES", "further master files").map(PathBuf::from);
    let folders = [root("data")].into_iter().chain(further);
    let mut masters = Vec::from_iter(folders.flat_map(|folder| files_under(&folder, &["xml"])));
    masters
        .retain(|file| String::from_utf8_lossy(&std::fs::read(file).unwrap()).contains("<Rooms>"));
    assert!(masters.len() >= 2);
    for master in masters.iter().map(|master| master.to_str().unwrap()) {
        let play = |level: &str| {
            let lines = "chr_holdkey 0 forward 200; sleep 300";
            let state = desk.onisim(&["run", level, "--json", "-c", lines]).expect(0, &[]).json();
            state["characters"][0]["position"].clone()
        };
        for platform in ["windows", "mac"] {
            let packed = format!("{platform}/level20_Final.dat");
            let line = format!("sim_pack \"{packed}\" {platform}");
            desk.onisim(&["run", master, "-c", &line]).expect(0, &["packed"]);
            desk.onisim(&["diff", master, &packed]).expect(0, &["nothing has changed"]);
            assert_eq!(play(master), play(&packed), "{master}");
        }
    }
    report(format_args!("{} master files were built and packed", masters.len()));
}

#[test]
fn the_guide_reads_the_same_with_onisplit_as_with_its_stand_in() {
    let Some(desk) = desk_for("the guide with OniSplit") else { return };
    desk.copy_folder("data/examples/court", "court");
    follow(&desk, "docs/modding.md");

    // The sources now hold the repair, so a build without onisim has it too.
    let onisplit = OniSplit::for_test("").unwrap();
    let guide = std::fs::read_to_string(root("docs/modding.md")).unwrap();
    for command in guide.lines().filter_map(|line| line.strip_prefix("    OniSplit ")) {
        onisplit.run(&desk, &Vec::from_iter(command.split(' '))).expect(0, &[]);
    }
    desk.onisim(&["diff", "game/level20_Final.dat", "own/level20_Final.dat"])
        .expect(0, &["nothing has changed"]);
}

#[test]
fn what_stops_onisplit_is_traced_to_the_file_and_the_line() {
    let Some(desk) = desk_for("OniSplit's failures") else { return };
    for (file, old, new, place) in [
        ("Flag.xml", "-60 0 30", "-60 0,5 30", "Flag.xml: line 33, <Position>"),
        ("Character.xml", ">Konoko<", ">Konko<", "Character.xml: line 57, <Team>"),
        ("Character.xml", "IsPlayer", "IsPlyer", "Character.xml: line 11, <Flags>"),
        ("court.xml", "<Sky>clear</Sky>", "", "court.xml: line 13, <Objects>"),
        ("court.xml", "court.dae", "crate.obj", "court.xml: line 6, <Import>"),
        (
            "court.xml",
            "<Import>Flag.xml</Import>",
            "<Import Path=\"Flag.xml\"/>",
            "line 14, <Import>: among",
        ),
        ("court.xml", "Rooms>", "Room>", "line 4, <Environment>: OniSplit needs <Rooms>"),
        (
            "court.dae",
            ">wall.tga<",
            ">béton.tga<",
            "rename the image, object or file behind TXMPbéton",
        ),
        ("wall.tga", "", "", "wall.tga: OniSplit stopped"),
    ] {
        desk.copy_folder("data/examples/court", "court")
            .copy("data/examples/court/wall.tga", "court/béton.tga");
        let name = format!("court/{file}");
        let text = if old.is_empty() { "junk".into() } else { desk.read(&name).replace(old, new) };
        let ran = desk.write(&name, text).onisim(&["info", "court/court.xml"]);
        assert_eq!(ran.expect(2, &[place]).err.lines().count(), 1);
    }
}
