//! Files that are saved while the program runs, and recordings that are played elsewhere.

use crate::{Desk, scaled_crate};

#[test]
fn a_line_meets_what_was_saved_before_it_and_a_rewind_does_not_bring_the_old_mesh_back() {
    let desk = Desk::new();
    let mut run = desk.write("crate.obj", scaled_crate(1)).start(&["crate.obj"]);
    assert!(run.ask("sim_fit 147; sleep 300").contains("radius 5"));
    for factor in [2, 3] {
        desk.write("crate.obj", scaled_crate(factor));
        let printed = run.ask("sleep 60; sim_rewind 200; sim_object 147");
        assert!(printed.contains(&format!("radius {}", 5 * factor)), "{printed}");
    }
    run.ask("sim_export out");
    desk.onisim(&["run", "--with", "out", "-c", "sim_object 147"]).expect(0, &["radius 15"]);
}

#[test]
fn a_recording_made_across_a_save_replays_in_step() {
    let desk = Desk::new();
    let mut run = desk.write("m/bench.obj", scaled_crate(1)).start(&["--with", "m"]);
    run.ask("save_point = 2; sim_remove 145; chr_teleport 0 131; sleep 60");
    desk.write("m/bench.obj", scaled_crate(4));
    let printed = run.ask("sleep 60; save_point; sim_record \"r.oniconsole\"");
    assert_eq!(printed, "reloaded\nint32: 2\n");
    desk.onisim(&["run", "r.oniconsole"]).expect(0, &["1 of 1 expectations met, 60 ticks"]);
}

#[test]
fn a_mod_folder_that_is_replaced_whole_is_still_watched() {
    let desk = Desk::new();
    let mut run = desk.write("m/bench.obj", scaled_crate(1)).start(&["--with", "m"]);
    run.ask("sleep 1");
    desk.write("new/bench.obj", scaled_crate(2));
    std::fs::rename(desk.path("m"), desk.path("old")).unwrap();
    std::fs::rename(desk.path("new"), desk.path("m")).unwrap();
    assert!(run.ask("sim_fit 146").contains("radius 10"));
    desk.write("m/bench.obj", scaled_crate(3));
    assert!(run.ask("sim_object 146").contains("radius 15"));
}

#[cfg(feature = "props")]
#[test]
fn a_save_loses_neither_a_running_bake_nor_a_cloth() {
    let desk = Desk::new();
    let mut run = desk.write("s.bsl", "func main { }").start(&["--scripts", "s.bsl"]);
    run.ask("prop_rigid 128; prop_bake 128 tumble 200; prop_cloth 900 0 30 40 20 20; sleep 100");
    desk.write("s.bsl", "func main { } # saved");
    let printed = run.ask("sleep 200; sim_export out");
    assert!(
        ["201 frames", "reloaded", "OBANtumble.oni", "cloth"]
            .iter()
            .all(|part| printed.contains(part)),
        "{printed}"
    );
}

#[test]
fn a_recording_holds_no_absolute_path_and_replays_from_any_folder() {
    let desk = Desk::new();
    let mesh = desk.write("home/my name/100%.obj", scaled_crate(1)).path("home/my name/100%.obj");
    let lines = "sim_spawn \"home/my name/100%.obj\" 500 0 20 40; sleep 30; sim_record \"bugs/a.oniconsole\"";
    desk.onisim(&["run", mesh.to_str().unwrap(), "-c", lines]).expect(0, &[]);
    let recording = desk.read("bugs/a.oniconsole");
    assert!(
        !recording.contains(desk.folder.path().file_name().unwrap().to_str().unwrap()),
        "{recording}"
    );
    for (folder, file) in [("bugs", "a.oniconsole"), ("far/away", "../../bugs/a.oniconsole")] {
        desk.onisim_in(folder, &["run", file]).expect(0, &["ok:"]);
    }
    desk.write("home/my name/100%.obj", scaled_crate(2));
    desk.onisim_in("bugs", &["run", "a.oniconsole"]).expect(1, &["100%.obj differs"]);
}

#[test]
fn lines_that_only_read_do_not_count_toward_the_limit_of_a_recording() {
    let desk = Desk::new();
    desk.write(
        "a.oniconsole",
        "chr_is_player(0); chr_is_player(0);\n".repeat(125_001) + "goto 1 2 3",
    );
    assert_eq!(desk.onisim(&["run", "a.oniconsole"]).code, 0);
}
