//! Pictures, recordings and traces never cost the user a file.

use std::fs;

use super::Desk;

const WRITERS: [(&str, &str); 3] = [
    ("a.png", "sim_screenshot \"a.png\" 32 32"),
    ("a.gif", "sleep 3; sim_clip \"a.gif\" 3 32 32"),
    ("a.oniconsole", "sim_record \"a.oniconsole\""),
];

#[test]
fn a_console_file_replaces_only_what_onisim_wrote_and_nobody_changed() {
    for (name, line) in WRITERS {
        let desk = Desk::new();
        desk.write("f.oniconsole", line);
        (0..2).for_each(|_| _ = desk.onisim(&["run", "f.oniconsole"]).expect(0, &[]));
        let edited = [fs::read(desk.path(name)).unwrap(), b"# mine\n".into()].concat();
        for mine in [edited, b"mine".into()] {
            desk.write(name, &mine)
                .onisim(&["run", "f.oniconsole"])
                .expect(1, &[name, "may not replace"]);
            assert!(fs::read(desk.path(name)).unwrap() == mine);
        }
        desk.onisim(&["run", "-c", line]).expect(0, &[]);
    }
}

#[test]
fn no_input_of_a_run_is_written_over() {
    let desk = Desk::new();
    desk.onisim(&["run", "-c", WRITERS[2].1]).expect(0, &[]);
    desk.write("f.oniconsole", WRITERS[2].1)
        .write("keys.txt", "bind w to jump")
        .write("main.txt", "func main {}");
    desk.textured_crate("crate.obj", "a.png");
    desk.write("odd.obj", desk.read("crate.obj").replace("crate.mtl", "odd.txt"))
        .write("odd.txt", "");
    let before = desk.everything();
    for (arguments, code) in [
        (&["run", "f.oniconsole", "a.oniconsole"][..], 1),
        (&["run", "a.oniconsole", "--rerecord", "a.oniconsole"], 2),
        (&["run", "--keys", "keys.txt", "--trace", "keys.txt", "-c", "sleep 1"], 2),
        (&["run", "--scripts", "main.txt", "--trace", "main.txt", "-c", "sleep 1"], 2),
        (&["run", "--trace", "odd.txt", "-c", "sim_spawn odd.obj; sleep 1"], 2),
        (&["run", "crate.obj", "-c", WRITERS[0].1], 1),
        (&["check", "crate.obj", "--map", "a.png"], 2),
    ] {
        desk.onisim(arguments).expect(code, &["is an input"]);
        assert!(desk.everything() == before, "{arguments:?}");
    }
}

#[test]
fn a_trace_replaces_nothing_unless_the_run_gets_to_its_end() {
    let desk = Desk::new();
    desk.write("notes.txt", "mine")
        .write("a.oniconsole", "sleep 5")
        .write("b.oniconsole", "sim_level absent.dat");
    let before = desk.everything();
    for paths in [&["absent.dat"][..], &["a.oniconsole", "b.oniconsole"]] {
        desk.onisim(&[&["run", "--trace", "notes.txt"], paths].concat()).expect(2, &["absent.dat"]);
        assert!(desk.everything() == before);
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through_and_permissions_are_kept_and_obeyed() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    for (name, first, second) in [
        ("a.png", WRITERS[0].1, "sim_screenshot \"a.png\" 16 16"),
        ("Physics.xml", "sim_export \".\"", "sim_remove 146; sim_export \".\""),
    ] {
        let desk = Desk::new();
        desk.onisim(&["run", "-c", first]).expect(0, &[]);
        let (link, target) = (desk.path(name), desk.path("target"));
        fs::rename(&link, &target).and_then(|()| symlink(&target, &link)).unwrap();
        let earlier = fs::read(&target).unwrap();
        for (mode, code) in [(0o444, 1), (0o600, 0)] {
            fs::set_permissions(&target, PermissionsExt::from_mode(mode)).unwrap();
            desk.onisim(&["run", "-c", second]).expect(code, &[]);
            assert_eq!(fs::read(&target).unwrap() == earlier, code == 1, "{name}");
            assert!(
                link.is_symlink()
                    && target.metadata().unwrap().permissions().mode() & 0o777 == mode
            );
        }
    }
}
