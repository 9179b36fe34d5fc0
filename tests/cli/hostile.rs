//! Files and surroundings that are as bad as they can be, each under a 1 GB cap on memory.

use std::{fs::File, process::Command};

use super::{Desk, Ran, damage::instance, repo};

impl Desk {
    /// A shell command, in which `onisim` is the program.
    pub fn shell(&self, line: &str) -> Ran {
        let script = format!("ulimit -v 1048576; onisim() {{ \"$0\" \"$@\"; }}; {line}");
        let mut shell = Command::new("sh");
        // Each thread reserves addresses that it never uses, and the cap counts those.
        shell.env("RAYON_NUM_THREADS", "2").args(["-c", &script, env!("CARGO_BIN_EXE_onisim")]);
        self.run(shell, b"")
    }

    fn with_lab(&self) -> Vec<u8> {
        self.copy("data/lab/level1_Final.raw", "level1_Final.raw");
        std::fs::read(repo("data/lab/level1_Final.dat")).unwrap()
    }
}

#[test]
fn false_counts_cycles_and_wild_numbers_are_named() {
    let desk = Desk::new();
    let dat = desk.with_lab();
    for (at, value, message) in [
        (0x14, u32::MAX, "it claims 4294967295 instances; the limit is"),
        (instance(&dat, "AGQG") + 0x1C, u32::MAX, "cut short"),
        (instance(&dat, "AGQG") + 0x20, 1 << 30, "it names point 1073741824"),
        (instance(&dat, "OTIT") + 0x20, 0, "its nodes form a cycle"),
        (instance(&dat, "PNTA") + 0x40, f32::INFINITY.to_bits(), "holds inf"),
        (instance(&dat, "PNTA") + 0x40, 1e30_f32.to_bits(), "holds 1e30"),
    ] {
        let mut dat = dat.clone();
        dat[at..at + 4].copy_from_slice(&value.to_le_bytes());
        desk.write("level1_Final.dat", dat)
            .shell("onisim info level1_Final.dat")
            .expect(2, &["level1_Final.dat: ", message]);
    }
}

#[test]
fn what_is_beyond_a_limit_is_refused_by_name() {
    let physics = |inside: String| format!("<Oni><Physics>{inside}</Physics></Oni>");
    let main = |inside: &str| format!("func void main {{\n{inside}\n}}\n");
    let locals = String::from_iter((0..200).map(|number| format!("var int v{number};\n")));
    let attributes = String::from_iter((0..100_000).map(|number| format!(" a{number}=''")));
    let laughs = format!(
        "<!DOCTYPE a [<!ENTITY b '{}'>]><Oni>{}</Oni>",
        "ha".repeat(99_999),
        "&b;".repeat(99_999)
    );
    for (name, text, option, code, message) in [
        ("deep.xml", "<a>".repeat(500_000), "--with", 2, "128 elements nested"),
        ("wide.xml", format!("<a{attributes}/>"), "--with", 2, "64 attributes"),
        ("laughs.xml", laughs, "--with", 2, "DTD"),
        ("many.xml", physics("<Object/>".repeat(100_000)), "--with", 2, "the limit is 4096"),
        (
            "odd.xml",
            physics(format!("<Object>{}</Object>", "<Odd/>".repeat(200_000))),
            "--with",
            0,
            "further warnings",
        ),
        (
            "many.obj",
            format!("v 0 0 0\nv 1 0 0\nv 0 1 0\n{}", "f 1 2 3\n".repeat(300_000)),
            "",
            2,
            "limit of 262144 triangles",
        ),
        ("large.bsl", ";".repeat(5 << 20), "--scripts", 2, "limit of 4 MB"),
        ("deep.bsl", main(&"{".repeat(100_000)), "--scripts", 1, "nested more than 64 deep"),
        (
            "bomb.bsl",
            main("fork main\nfork main\nsleep 9999"),
            "--scripts",
            0,
            "limit of 1024 script threads",
        ),
        (
            "hoard.bsl",
            main(&format!("{locals}fork main\nfork main\nsleep 9999")),
            "--scripts",
            0,
            "over its share",
        ),
        ("flood.bsl", main("dprint spam\nfork main"), "--scripts", 0, "the rest are left out"),
        ("long.oniconsole", "a".repeat(1 << 20), "", 1, "long.oniconsole:1: the line is longer"),
        (
            "big.oniconsole",
            "sim_screenshot \"a.png\" 99999 99999".into(),
            "",
            1,
            "from 16 to 8192 pixels",
        ),
        ("slow.oniconsole", "sleep 2000000000".into(), "", 1, "more than the limit"),
        ("far.oniconsole", "goto 0 99999999999 0".into(), "", 1, "not a number within"),
    ] {
        Desk::new()
            .write(name, text)
            .shell(&format!("onisim run -c 'sleep 2' {option} {name}"))
            .expect(code, &[message]);
    }
    let desk = Desk::new();
    File::create(desk.path("huge.dat")).unwrap().set_len(3 << 30).unwrap();
    desk.shell("onisim info huge.dat").expect(2, &["huge.dat", "limit of 512 MB"]);
    desk.shell("onisim run </dev/zero").expect(2, &["a line of over 64 MB"]);
}

#[test]
fn a_closed_pipe_fails_quietly_and_a_full_disk_is_told() {
    let desk = Desk::new();
    for command in
        ["info", "run --json -c where", "check --explain object-hovers", "completions bash"]
    {
        desk.shell(&format!("onisim {command} >/dev/full")).expect(2, &["No space left"]);
    }
    desk.shell("onisim run --trace /dev/full -c 'sleep 60'")
        .expect(2, &["/dev/full: No space left"]);
    desk.write("talk.bsl", "func void main { dprint hello; sleep 1; fork main }");
    let cut = desk.shell(
        "{ onisim run --scripts talk.bsl -c 'sleep 2000000'; echo \"ended $?\" >&2; } | head -n 1",
    );
    assert!(!cut.expect(0, &["hello", "ended 2"]).err.contains("error"));

    // A cap on the size of files stands in for a disk that fills in the middle of one.
    desk.write("view.png", "earlier");
    desk.shell("trap '' XFSZ; ulimit -f 8; onisim run -c 'sim_screenshot \"view.png\"'")
        .expect(1, &["cannot write view.png"]);
    assert_eq!(desk.read("view.png"), "earlier");
    assert_eq!(desk.path("").read_dir().unwrap().count(), 2, "no half-written file is left");
}

#[test]
fn control_characters_in_names_never_reach_the_terminal() {
    let desk = Desk::new();
    let mut dat = desk.with_lab();
    while let Some(at) = dat.windows(14).position(|window| window == b"hovering_crate") {
        dat[at..at + 14].copy_from_slice(b"\x1b[2J\x07\r\nFAKE\xc2\x9b!");
    }
    desk.write("level1_Final.dat", dat);
    for command in
        ["info", "check --all", "run -c 'sleep 60; sim_why 145; sim_object 145'", "info --json"]
    {
        let ran = desk.shell(&format!("onisim {command} level1_Final.dat"));
        let text = ran.out + &ran.err;
        assert!(text.contains("FAKE") && !text.contains("\nFAKE"), "{command}: {text}");
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{command}");
    }
}

#[test]
fn a_quote_in_a_name_never_becomes_a_command() {
    let desk = Desk::new();
    let name = "a.obj\"; sim_record \"made.oniconsole\"; dmsg \".obj";
    desk.copy("data/examples/crate.obj", "a.obj").copy("data/examples/crate.obj", name);
    desk.onisim(&["run", name, "-c", "sleep 1"]).expect(2, &["has a quote or a line end"]);
    assert!(!desk.path("made.oniconsole").exists());
}
