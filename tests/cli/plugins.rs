//! Plugins, in the order in which a patched game loads them.

use crate::{Desk, Ran};

/// The plugin's animation lifts object 111 to this height by frame 30. The lab's has not started.
const LIFTED: f64 = 20.0;
const UNMOVED: f64 = 5.0;

impl Desk {
    fn with_packed_lab() -> Self {
        let desk = Self::new();
        for file in ["level0_Final.dat", "level0_Final.raw", "level1_Final.dat", "level1_Final.raw"]
        {
            desk.copy(&format!("data/lab/{file}"), &format!("game/{file}"));
        }
        desk
    }

    /// It holds a new animation, another of a name that the lab has, and a collection of one flag.
    fn plugin(&self, stem: &str) -> &Self {
        self.copy("tests/data/plugin/level1_Plugin.dat", &format!("{stem}.dat"))
            .copy("tests/data/plugin/level1_Plugin.raw", &format!("{stem}.raw"))
    }

    fn play(&self, options: &[&str], line: &str) -> Ran {
        self.onisim(&[&["run", "game/level1_Final.dat", "--json", "-c", line], options].concat())
    }

    /// Whether the plugin's animation wins, and whether its flags do.
    fn winners(&self, options: &[&str]) -> (bool, bool) {
        let state = self.play(options, "sleep 30; chr_envanim 0 hoist").expect(0, &[]).json();
        let mut objects = state["objects"].as_array().unwrap().iter();
        let height = objects.find(|it| it["script_id"] == 111).unwrap()["position"][1].as_f64();
        let is_at = |wanted: f64| (height.unwrap() - wanted).abs() < 0.01;
        assert!(is_at(LIFTED) || is_at(UNMOVED), "{height:?}");
        (is_at(LIFTED), self.play(options, "chr_teleport 0 700").code == 0)
    }
}

#[test]
fn the_first_instance_of_a_name_wins_but_the_last_collection() {
    for (name, is_before) in [
        ("level1_A", true),
        ("level1_Final - Copy", true),
        ("level1_OBJC", false),
        ("level1_a", false),
        ("level0_A", true),
        ("level0_Z", true),
    ] {
        let (beside, given) = (Desk::with_packed_lab(), Desk::with_packed_lab());
        beside.plugin(&format!("game/{name}"));
        given.plugin(&format!("pack/plugin/{name}"));
        let file = format!("pack/plugin/{name}.dat");
        let lost = if is_before { "BINACJBOFlag" } else { "OBANoban_none_anim" };
        for (desk, options) in
            [(&beside, &[][..]), (&given, &["--with", "pack"]), (&given, &["--with", &file])]
        {
            assert_eq!(desk.winners(options), (is_before, !is_before), "{name} {options:?}");
            let said = ["patched game", &format!("{name}.dat: its {lost} would not be used")];
            assert!(!desk.play(options, "sleep 1").expect(0, &said).err.contains("not used"));
        }
    }
}

#[test]
fn of_two_plugins_the_earlier_name_wins() {
    let desk = Desk::with_packed_lab();
    desk.plugin("game/level1_A").plugin("game/level1_B");
    let lost = "level1_B.dat: its BINACJBOFlag, OBANhoist, OBANoban_none_anim would not";
    desk.play(&[], "sleep 1").expect(0, &[lost, "level1_A.dat: its BINACJBOFlag would not"]);
}

#[test]
fn a_plugin_for_another_level_stays_out() {
    let desk = Desk::with_packed_lab();
    desk.plugin("game/level10_A").plugin("level2_A");
    assert!(!desk.play(&[], "chr_envanim 0 hoist").expect(1, &["hoist"]).err.contains("level10"));
    desk.play(&["--with", "level2_A.dat"], "chr_envanim 0 hoist")
        .expect(1, &["level2_A.dat: not used", "another level"]);
}

#[test]
fn a_broken_plugin_costs_only_itself_unless_it_was_asked_for() {
    let desk = Desk::with_packed_lab();
    desk.copy("tests/data/plugin/level1_Plugin.dat", "game/level1_A.dat");
    desk.play(&[], "sleep 1").expect(0, &["it needs level1_A.raw beside it", "left out"]);
    desk.play(&["--with", "game/level1_A.dat"], "sleep 1").expect(2, &["level1_A.raw"]);
}

#[test]
fn a_plugin_that_is_saved_beside_a_running_level_is_loaded() {
    let desk = Desk::with_packed_lab();
    let mut running = desk.start(&["game/level1_Final.dat"]);
    running.ask("sleep 1");
    desk.plugin("game/level1_OBJC");
    assert!(running.ask("chr_teleport 0 700\nwhere").contains("-35"));
}

#[test]
fn a_backup_that_hides_the_level_is_named() {
    for (backup, hides) in [("level1_Final - Copy", true), ("level1_Final_old", false)] {
        let desk = Desk::with_packed_lab();
        for kind in ["dat", "raw"] {
            desk.copy(&format!("data/lab/level1_Final.{kind}"), &format!("game/{backup}.{kind}"));
        }
        let ran = desk.play(&[], "sleep 1");
        assert_eq!(ran.expect(0, &[backup]).err.contains("its ONLVlab takes the place"), hides);
    }
}
