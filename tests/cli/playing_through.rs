//! Playing a level to its end, and measuring against the game.

use crate::{Desk, repo};

#[test]
fn the_warehouse_plays_from_its_start_through_the_console_and_the_door() {
    let (desk, level) = (Desk::new(), repo("tests/data/warehouse/level1_Final.dat"));
    let to_the_door = "sim_play 1 \"\" 180; sim_play 140 forward";
    let locked =
        desk.onisim(&["run", &level, "-c", to_the_door, "-c", "sim_why; sim_expect outcome none"]);
    locked.expect(0, &["and so does using console 1"]);

    // From (0, 0, -40) to 6 in front of the marker at (30, 9, -89), back to the middle, and through.
    let route = "sim_play 1 \"\" 180; sim_play 54 forward; sim_play 38 stepright; sim_play 1 action
        sleep 70; sim_play 10 backward; sim_play 38 stepleft; sim_play 140 forward";
    let ran = desk.onisim(&["run", &level, "-c", route, "--json"]);
    let state = ran.expect(0, &["Office unlocked", "In the office", "the level is won"]).json();
    assert_eq!(state["outcome"], "win");
    assert_eq!(state["consoles"], serde_json::json!([{ "id": 1, "active": false, "used": true }]));
}

#[test]
fn a_level_starts_at_the_save_point_that_is_asked_for() {
    let desk = Desk::new();
    desk.write("main.bsl", "var int point = save_point;\nfunc main { dprint point }");
    let ran =
        desk.onisim(&["run", "lab", "--scripts", "main.bsl", "--save-point", "3", "-c", "sleep 2"]);
    assert_eq!(ran.expect(0, &[]).out, "3\n");
}

/// As the game saves one (FI-6). Each entry is its tick, its keys and its mouse's motion across.
fn saved_film(
    [x, y, z]: [f32; 3],
    facing: f32,
    ticks: u32,
    entries: &[(u32, u64, f32)],
) -> Vec<u8> {
    let mut file = vec![0; 0x100];
    file.extend([x, y, z, facing, facing, 0.0, 0.0].into_iter().flat_map(f32::to_be_bytes));
    file.extend(ticks.to_be_bytes());
    file.resize(0x13C, 0);
    file.extend((entries.len() as u32).to_be_bytes());
    for (tick, keys, mouse) in entries {
        file.extend(
            [&mouse.to_be_bytes()[..], &[0; 4], &keys.to_be_bytes(), &tick.to_be_bytes(), &[0; 4]]
                .concat(),
        );
    }
    file
}

/// FI-6, FI-7
#[test]
fn measure_compares_the_end_of_a_saved_film_and_names_what_the_run_leaned_on() {
    const FORWARD: u64 = 1 << 21;
    let (desk, level) = (Desk::new(), repo("tests/data/lab/retail-style/level1_Final.dat"));
    desk.write(
        "run.dat",
        saved_film([5.0, 0.0, -30.0], 0.0, 70, &[(10, FORWARD, 0.0), (60, 0, 0.0)]),
    );
    desk.write("end.dat", saved_film([5.0, 0.0, 15.0], 0.0, 3, &[]));
    let measure =
        |more: &[&str]| desk.onisim(&[&["measure", &level, "run.dat", "end.dat"], more].concat());

    // The stand-in covers 0.8 in each of 50 ticks, and the game is said to have covered 45.
    let result = measure(&["--json"]).expect(0, &[]).json();
    assert_eq!(result["expected"], serde_json::json!([5.0, 0.0, 15.0]));
    assert!((result["distance"].as_f64().unwrap() - 5.0).abs() < 1e-3, "{result}");
    assert_eq!(result["assumptions"], serde_json::json!(["UN-6", "UN-7", "UN-23"]));
    measure(&[]).expect(0, &["5 units and 0 degrees apart", "`sim_run_speed`"]);
    measure(&["-c", "sim_run_speed = 0.9"]).expect(0, &["are 0 units"]);

    desk.write("run.dat", saved_film([0.0; 3], 0.0, 20, &[(0, FORWARD, 30.0)]));
    let posed = ["--with", &repo("tests/data/bodies/oni"), "-c", "chr_main_class dummy", "--json"];
    let result = measure(&posed).expect(0, &[]).json();
    assert_eq!(
        result["assumptions"],
        serde_json::json!(["UN-18", "UN-19", "UN-20", "UN-23", "UN-24"])
    );
    assert!((result["got_facing"].as_f64().unwrap() - (360.0 - 0.5_f64.to_degrees())).abs() < 1e-3);
}

#[test]
fn measure_takes_a_compiled_film_and_refuses_what_is_no_film() {
    let (desk, film) = (Desk::new(), repo("tests/data/bodies/oni/FILMdummy_hop.oni"));
    desk.onisim(&["measure", "lab", &film, &film]).expect(0, &["150 ticks of film", "UN-24"]);
    let whole = saved_film([0.0; 3], 0.0, 9, &[(0, 1, 0.0)]);
    desk.write("cut.dat", &whole[..whole.len() - 9])
        .write("end.dat", saved_film([0.0; 3], 0.0, 1, &[]));
    desk.onisim(&["measure", "lab", "cut.dat", &film]).expect(2, &["cut.dat", "cut short"]);
    desk.onisim(&["measure", "lab", "end.dat", &film])
        .expect(0, &["the film of the run comes first"]);
    let mesh = repo("tests/data/bodies/oni/M3GMblock.oni");
    desk.onisim(&["measure", "lab", &film, &mesh]).expect(2, &["it holds no FILM"]);
}
