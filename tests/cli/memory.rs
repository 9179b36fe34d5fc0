//! Edits and reloads cost what they change.

use std::fs::File;

use crate::{Desk, Piped, root, scaled_crate};

/// The most memory that it has had so far, in MB.
fn peak(run: &Piped) -> f32 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", run.child.id())).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    line.trim().trim_end_matches("kB").trim().parse::<f32>().unwrap() / 1024.0
}

#[test]
fn four_thousand_edits_take_under_20_mb_more_than_none() {
    let kinds: [fn(u32) -> String; 3] = [
        |n| format!("sim_object 146 position {} 20 40\n", n % 100),
        |n| format!("sim_object 146 position {} 20 40; sleep 1\n", n % 100),
        |n| format!("sim_shape box {} {} 20 {} 4 4 4 wood\n", 1000 + n, n % 64 * 15, n / 64 * 9),
    ];
    for edit in kinds {
        let desk = Desk::new();
        let mut run = desk.start(&[]);
        run.ask("sleep 1");
        let with_none = peak(&run);
        run.ask(&String::from_iter((0..4000).map(edit)));
        assert!(peak(&run) - with_none < 20.0, "{with_none} then {}: {}", peak(&run), edit(0));
    }
}

#[test]
fn a_hundred_reloads_of_the_city_take_under_twice_the_memory_of_one() {
    let desk = Desk::new();
    desk.copy("tests/data/city/level3_Final.raw", "level3_Final.raw");
    let packed = File::open(root("tests/data/city/level3_Final.dat.gz")).unwrap();
    let mut level = File::create(desk.path("level3_Final.dat")).unwrap();
    std::io::copy(&mut flate2::read::GzDecoder::new(packed), &mut level).unwrap();
    let mut run =
        desk.write("m/a.obj", scaled_crate(1)).start(&["level3_Final.dat", "--with", "m"]);
    run.ask("sleep 1");
    let mut peaks = Vec::new();
    for round in 0..100 {
        // The level itself, a mod's script, and nothing at all, in turn.
        let line = match round % 5 {
            0 => {
                level.set_modified(std::time::SystemTime::now()).unwrap();
                "sleep 1"
            }
            1 | 2 => {
                desk.write("m/a.bsl", format!("# {}", "x".repeat(round)));
                "sleep 1"
            }
            _ => "sim_reload; sleep 1",
        };
        assert_eq!(run.ask(line), "reloaded\n", "{round}");
        peaks.push(peak(&run));
    }
    assert!(peaks[99] < 2.0 * peaks[0], "{peaks:?}");
}
