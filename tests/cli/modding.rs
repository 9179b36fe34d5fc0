//! Mods and meshes from the command line.

use std::process::Command;

use super::{Desk, root};

#[test]
fn every_command_in_the_guides_prints_what_they_show() {
    for page in ["README.md", "docs/playing.md", "docs/symptoms.md", "docs/trials.md"] {
        follow(&Desk::new(), page);
    }
    #[cfg(unix)]
    follow(&Desk::with_court(), "docs/modding.md");
    if cfg!(feature = "props") {
        follow(&Desk::new(), "docs/props.md");
    }
}

/// `UPDATE_DOCS=1` writes what is printed into the page.
pub fn follow(desk: &Desk, page: &str) {
    const PROMPT: &str = "\n$ ";
    desk.copy("data/examples/crate.obj", "crate.obj").copy("data/examples/cube.obj", "cube.obj");
    desk.copy("data/examples/delivery.oniconsole", "delivery.oniconsole");
    desk.copy_folder("tests/data/warehouse", "tests/data/warehouse");
    let guide = std::fs::read_to_string(root(page)).unwrap();
    let (introduction, examples) = guide.split_once(PROMPT).expect("an example");
    let mut true_guide = introduction.to_owned();
    for example in examples.split(PROMPT) {
        let command = example.lines().next().unwrap();
        let after = example.find("\n```").map_or("", |end| &example[end..]);
        let shown = format!("{command}\n{}", both_streams(desk, command));
        true_guide += &format!("{PROMPT}{}{after}", shown.trim_end());
    }
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return std::fs::write(root(page), true_guide).unwrap();
    }
    assert_eq!(guide, true_guide, "run `UPDATE_DOCS=1 cargo test guides`");
}

/// As a terminal shows them.
fn both_streams(desk: &Desk, line: &str) -> String {
    let words = shlex::split(line).unwrap();
    let is_ours = words[0] == "onisim";
    let (reader, writer) = std::io::pipe().unwrap();
    let mut child = if is_ours { desk.command() } else { Command::new(&words[0]) }
        .args(&words[1..])
        .current_dir(&desk.folder)
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .spawn()
        .unwrap();
    let printed = std::io::read_to_string(reader).unwrap();
    let should_fail = match &*words[1] {
        "test" => printed.contains("FAIL"),
        "diff" => !printed.contains("nothing has changed"),
        _ => false,
    };
    assert_eq!(child.wait().unwrap().code(), Some(should_fail.into()), "{line}: {printed}");
    assert!(
        !printed.is_empty() || !is_ours || line.contains("sim_expect"),
        "`{line}` shows nothing"
    );
    printed
}

#[test]
fn sources_as_people_save_them_give_the_same_world() {
    for (from, name) in [
        ("data/examples/crate.obj", "crate.OBJ"),
        ("tests/data/mods/models/ball.dae", "ball.DAE"),
        ("tests/data/mods/objects/Physics.xml", "Physics.XML"),
    ] {
        let clean = std::fs::read_to_string(root(from)).unwrap().replace('\r', "");
        let saved =
            format!("\u{feff}{}", clean.trim_start_matches('\u{feff}').replace('\n', " \t\r\n"));
        let wide: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let [clean, saved, wide] = [clean.into_bytes(), saved.into_bytes(), wide].map(|bytes| {
            let given: &[&str] = if name.ends_with("XML") { &["--with", name] } else { &[name] };
            let arguments = [&["run", "--json", "-c", "sleep 30"], given].concat();
            Desk::new().write(name, bytes).onisim(&arguments).expect(0, &[]).json()["objects"]
                .clone()
        });
        assert!(clean.is_array() && clean == saved && clean == wide, "{name}");
    }
}

#[test]
fn a_broken_source_is_named_with_its_place() {
    let desk = Desk::new();
    desk.write("mod.xml", "<Oni><Physics>\n<Object Name=\"ball\">\n<Position>1 2,5 3</Position></Object></Physics></Oni>");
    desk.onisim(&["run", "--with", "mod.xml"]).expect(2, &["mod.xml", "3", "2,5"]);
    desk.write("cut.dae", "<COLLADA>\n<asset>").onisim(&["run", "cut.dae"]).expect(2, &["cut.dae"]);
    for wild in ["nan", "-inf", "1e30"] {
        desk.write(
            "wild.obj",
            format!("# a triangle\r\nv 0 0 0\r\n V 1 {wild} 0\r\nv 0 0 1\r\nf 3 1 2"),
        );
        desk.onisim(&["info", "wild.obj"]).expect(2, &["wild.obj", "line 3", "a vertex holds"]);
    }
    desk.write("unused.obj", "v nan 0 0\nv 0 0 0\nv 1 inf 0\nv 0 0 1\nf 2 3 4");
    desk.onisim(&["info", "unused.obj"]).expect(2, &["line 3", "holds inf"]);
}

#[cfg(feature = "props")]
#[test]
fn every_scene_of_props_meets_its_figures_and_is_in_the_guide() {
    let guide = std::fs::read_to_string(root("docs/props.md")).unwrap();
    let files = root("data/examples").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let scenes =
        Vec::from_iter(files.filter(|file| file.extension().is_some_and(|it| it == "oniconsole")));
    assert!(!scenes.is_empty());
    for scene in &scenes {
        assert!(guide.contains(scene.file_name().unwrap().to_str().unwrap()), "{scene:?}");
        assert!(std::fs::read_to_string(scene).unwrap().contains("sim_expect"), "{scene:?}");
    }
    let arguments = ["run"].into_iter().chain(scenes.iter().map(|scene| scene.to_str().unwrap()));
    Desk::new()
        .onisim(&Vec::from_iter(arguments))
        .expect(0, &[&format!("{} passed", scenes.len())]);
}

#[test]
fn xml_is_read_in_the_encoding_that_it_declares() {
    let desk = Desk::new();
    let body = b"<Oni><Physics><Object><Geometry>caf\xE9.obj</Geometry></Object></Physics></Oni>";
    desk.copy("data/examples/crate.obj", "café.obj");
    desk.write("a.xml", [&b"<?xml version='1.0' encoding='windows-1252'?>\n"[..], body].concat());
    desk.onisim(&["info", "--with", "a.xml"]).expect(0, &["café"]);
    desk.onisim(&["info", "--with", "café.obj"]).expect(0, &["café.obj: not used"]);
    desk.write("b.xml", b"<Oni>\n<!-- caf\xE9 --><Physics/></Oni>");
    desk.onisim(&["info", "--with", "b.xml"]).expect(0, &["b.xml: line 2", "encoding"]);
}

#[cfg(unix)]
#[test]
fn a_mods_linked_folder_is_read_once_even_if_it_leads_back() {
    let desk = Desk::new();
    desk.copy("data/examples/crate.obj", "elsewhere/bench.obj").write("mod/readme.txt", "");
    for (target, link) in
        [("elsewhere", "mod/meshes"), ("mod", "elsewhere/back"), ("gone", "mod/old")]
    {
        std::os::unix::fs::symlink(desk.path(target), desk.path(link)).unwrap();
    }
    desk.onisim(&["run", "--with", "mod", "-c", "sim_expect object.146.radius 5"]).expect(0, &[]);
    std::os::unix::fs::symlink(desk.path("gone"), desk.path("mod/M3GMvan.oni")).unwrap();
    desk.onisim(&["info", "--with", "mod"]).expect(2, &["M3GMvan.oni"]);
}
