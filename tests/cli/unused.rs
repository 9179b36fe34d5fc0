//! No file of a mod is ignored in silence, and none that is used is said not to be.

use crate::{Desk, scaled_crate};

const FLAGS_XML: &str = "tests/data/plugin/sources/BINACJBOFlag.xml";
const SCRIPT: &str = "func void main(void) {}";

impl Desk {
    /// The lines of standard error when the lab is run with these mods.
    fn remarks(&self, mods: &[&str]) -> Vec<String> {
        let options = mods.iter().flat_map(|&path| ["--with", path]);
        let ran = self.onisim(&Vec::from_iter(["run", "-c", "sleep 1"].into_iter().chain(options)));
        ran.expect(0, &[]).err.lines().map(String::from).collect()
    }

    #[track_caller]
    fn expect_one_remark(&self, mods: &[&str], parts: &[&str]) {
        let remarks = self.remarks(mods);
        let is_as_wanted = |line: &String| parts.iter().all(|part| line.contains(part));
        assert!(matches!(&remarks[..], [line] if is_as_wanted(line)), "{parts:?}: {remarks:#?}");
    }
}

#[test]
fn each_kind_of_idle_file_is_named_once_with_its_reason() {
    let (mesh, texture) =
        ("tests/data/lab/oni/M3GMball.oni", "tests/data/textures/TXMPbgr_flat.oni");
    for (source, name, tone, reason) in [
        (FLAGS_XML, "BINACJBOFlag.xml", "warning", "OniSplit -create"),
        (FLAGS_XML, "patches/BINACJBOFlag.oni-patch", "warning", "XmlTools"),
        (FLAGS_XML, "inner.ZIP", "warning", "unpacked"),
        (FLAGS_XML, "lab_main.bsl.txt", "warning", "no such file"),
        (FLAGS_XML, "wall.tga", "warning", "-create:txmp"),
        ("data/examples/crate.obj", "bnch.obj", "warning", "sim_spawn"),
        ("tests/data/lab/oni/ONLVlab.oni", "ONLVlad.oni", "warning", "another name"),
        (mesh, "M3GMbnch.oni", "note", "needs that name"),
        (texture, "TXMPwal.oni", "note", "needs that name"),
        (mesh, "level2_Final/M3GMbench.oni", "note", "another level"),
        (FLAGS_XML, "bsl/quarry/quarry_main.bsl", "note", "another level"),
    ] {
        let desk = Desk::new();
        desk.write("mod/main.bsl", SCRIPT).copy(source, &format!("mod/{name}"));
        let file = name.rsplit('/').next().unwrap();
        desk.expect_one_remark(&["mod"], &[tone, file, "not used", reason]);
    }
}

#[test]
fn files_that_are_used_and_paperwork_draw_no_remark() {
    let desk = Desk::new();
    desk.write("mod/Mod_Info.cfg", "").write("mod/README.txt", "").write("mod/main.bsl", SCRIPT);
    desk.copy("tests/data/lab/oni/M3GMball.oni", "mod/M3GMbench.oni");
    desk.write("mod/images/.keep", "").textured_crate("mod/images/van.obj", "paint.png");
    desk.copy("tests/data/plugin/sources/OBANhoist.xml", "mod/OBANhoist.xml");
    assert_eq!(desk.remarks(&["mod"]), [""; 0]);
}

#[test]
fn a_file_that_another_takes_the_place_of_is_named() {
    let desk = Desk::new();
    for folder in ["first", "second"] {
        desk.copy("tests/data/lab/oni/M3GMball.oni", &format!("{folder}/M3GMbench.oni"));
        desk.write(&format!("{folder}/main.bsl"), SCRIPT);
    }
    desk.copy("tests/data/lab/oni/M3GMball.oni", "first/M3GMvan.oni");
    desk.expect_one_remark(&["first", "second"], &["first", "bench.oni", "main.bsl", "later file"]);
    desk.write("second/M3GMbench.obj", scaled_crate(2));
    desk.expect_one_remark(&["second"], &["M3GMbench.obj", "compile it again"]);
}

#[test]
fn an_exports_xml_is_named_only_once_it_has_been_changed() {
    let desk = Desk::new();
    desk.onisim(&["run", "-c", "sim_fit 145; sim_export out"]).expect(0, &[]);
    assert_eq!(desk.remarks(&["out"]), [""; 0]);

    let edited = desk.read("out/Physics.xml").replace("185 20 22", "0 20 50");
    desk.write("out/Physics.xml", edited);
    desk.expect_one_remark(&["out"], &["warning", "Physics.xml: not used", "a later --with"]);
    let as_advised = ["run", "--with", "out", "--with", "out/Physics.xml", "-c", "sim_object 146"];
    let ran = desk.onisim(&as_advised);
    assert!(!ran.expect(0, &["(0, 20, 50)"]).err.contains("not used"), "{}", ran.err);
}

#[test]
fn a_mod_that_changes_nothing_says_so() {
    let desk = Desk::new();
    desk.write("empty/Mod_Info.cfg", "").copy("data/examples/crate.obj", "bnch.obj");
    desk.expect_one_remark(&["empty"], &["warning", "empty: it changes nothing"]);
    desk.expect_one_remark(&["bnch.obj"], &["warning", "bnch.obj: not used", "sim_spawn"]);
}

#[test]
fn a_file_that_must_be_prepared_first_is_refused_with_the_way_on() {
    let desk = Desk::new();
    for (name, way_on) in [("a.zip", "unpacked"), ("a.7Z", "unpacked"), ("a.oni-patch", "XmlTools")]
    {
        desk.write(name, "PK");
        desk.onisim(&["info", "--with", name]).expect(2, &[name, way_on]);
        desk.onisim(&["info", name]).expect(2, &[name, way_on]);
    }
}

#[test]
fn xml_may_name_its_template_in_an_attribute() {
    let desk = Desk::new();
    desk.copy("tests/data/plugin/sources/OBANoban_none_anim.xml", "mod/OBANoban_none_anim.xml");
    assert!(desk.read("mod/OBANoban_none_anim.xml").contains("<Instance"));
    for path in ["mod", "mod/OBANoban_none_anim.xml"] {
        let lines = "sleep 30; sim_expect object.111.position.y 20";
        desk.onisim(&["run", "--with", path, "-c", lines]).expect(0, &[]);
    }
}

#[test]
fn another_levels_export_changes_nothing_and_says_so() {
    let desk = Desk::new();
    let crowd = super::repo("tests/data/crowd/level2_Final.dat");
    desk.onisim(&["run", &crowd, "-c", "sim_export out"]).expect(0, &[]);
    let said = ["(bench)", "ONLVcrowd.oni: not used", "Physics.xml: not used", "changes nothing"];
    desk.onisim(&["run", "lab", "--with", "out", "-c", "sim_object 146"]).expect(0, &said);
}

#[test]
fn text_in_quotes_is_not_taken_for_a_variable() {
    let desk = Desk::new();
    desk.write("q.bsl", "var int n = 3;\nvar int m = 7;\nfunc main { n = \"m\"; }");
    desk.onisim(&["run", "--scripts", "q.bsl", "-c", "sleep 2"]).expect(0, &["\"m\" is text"]);
    desk.onisim(&["check", "--scripts", "q.bsl"]).expect(1, &["q.bsl:3: a number is needed"]);
}
