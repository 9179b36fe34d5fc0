//! A game's folder as people have it: in any letter case, under any name, and not always whole.

use super::Desk;

const GAME: &str = "Jeux vidéo/鬼 Oni";

fn installed() -> Desk {
    let desk = Desk::new();
    for (from, to) in [
        ("data/lab/level0_Final.dat", "level0_Final.dat"),
        ("data/lab/level0_Final.raw", "level0_Final.raw"),
        ("data/lab/level1_Final.dat", "LEVEL1_FINAL.DAT"),
        ("data/lab/level1_Final.raw", "level1_final.Raw"),
        ("tests/data/crowd/level2_Final.dat", "level12_Final.dat"),
    ] {
        desk.copy(from, &format!("{GAME}/gamedatafolder/{to}"));
    }
    desk.write(
        &format!("{GAME}/gamedatafolder/igmd/Lab/main.bsl"),
        "func void main { dprint started }",
    );
    desk
}

#[test]
fn it_lists_its_levels_and_opens_one_by_number_with_its_scripts() {
    let (desk, data) = (installed(), format!("{GAME}/GameDataFolder"));
    for folder in [GAME, &data] {
        desk.onisim(&[folder]).expect(0, &["   1  lab\n  12  crowd\n"]);
        assert_eq!(desk.onisim(&["info", "--json", folder]).json()["levels"][1]["number"], 12);
        desk.onisim(&["run", folder, "1", "-c", "sleep 1"]).expect(0, &["started"]);
        desk.onisim(&["info", folder, "1"]).expect(0, &["level lab"]);
        desk.onisim(&["check", folder]).expect(2, &["Add a number"]);
        desk.onisim(&["run", folder, "7"]).expect(2, &["no level 7; there are 1, 12"]);
    }
    desk.onisim(&["info", &format!("{data}/level1_Final.dat")]).expect(0, &["level lab"]);
}

#[test]
fn a_missing_raw_or_key_file_is_named() {
    let desk = installed();
    desk.onisim(&["run", GAME, "12"])
        .expect(2, &["level12_Final.dat: it needs level12_Final.raw beside it"]);
    desk.onisim(&["run", "--keys", "mine.txt"]).expect(2, &["mine.txt"]);
}

#[test]
fn a_recording_made_there_replays() {
    let (desk, file) = (installed(), format!("{GAME}/再生.oniconsole"));
    desk.onisim(&["run", GAME, "1", "-c", &format!("sleep 9; sim_record \"{file}\"")])
        .expect(0, &[]);
    desk.onisim(&["run", &file]).expect(0, &["started", "1 of 1 expectations met"]);
}

#[test]
fn a_data_folder_with_one_level_opens_it_with_its_scripts() {
    let (desk, data) = (installed(), format!("{GAME}/gamedatafolder"));
    std::fs::remove_file(desk.path(&format!("{data}/level12_Final.dat"))).unwrap();
    desk.onisim(&["run", &format!("{data}/"), "-c", "sleep 1"]).expect(0, &["started"]);
}
