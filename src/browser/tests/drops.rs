use super::*;
use crate::testing::cube;

fn radius(page: &Page) -> f32 {
    page.app.viewer.session().game().world().objects.last().unwrap().body.radius()
}

#[test]
fn a_level_opens_from_its_files_its_folder_or_one_file_after_another() {
    let shouted = crowd("").map(|(name, bytes)| (name.to_uppercase(), bytes));
    for files in [crowd(""), crowd("/Oni/GameDataFolder/"), shouted] {
        assert_eq!(Page::new().drop(files).reply["level"], "crowd");
    }
    let ([dat, raw], mut page) = (crowd(""), Page::new());
    assert_mentions(&page.drop([dat]).dialog(), &["level2_Final.raw"]);
    assert_eq!(page.drop([raw]).reply["level"], "crowd");

    let court = crate::testing::files_under(&data("court/built"), &["oni"]);
    let loose = court
        .iter()
        .map(|it| (it.file_name().unwrap().to_str().unwrap().into(), std::fs::read(it).unwrap()));
    assert_eq!(page.drop(loose).reply["level"], "court");
}

#[test]
fn the_games_folder_offers_its_levels_and_reads_only_what_it_needs() {
    let copy = crowd("Oni/").map(|(name, bytes)| (name.replace('2', "7"), bytes));
    let mut page = Page::new();
    page.drop(
        crowd("Oni/").into_iter().chain(copy).chain([("Oni/intro.bik".into(), vec![0; 50 << 20])]),
    );
    assert_mentions(&page.dialog(), &["2 crowd", "7 crowd"]);
    assert_eq!(page.act(json!({ "level": 7 })).app.viewer.session().source().number(), Some(7));
    assert!(page.shell.lock().unwrap().bytes_read < 10 << 20);
}

#[test]
fn a_bad_or_huge_file_is_named_and_leaves_the_level_alone() {
    let mut page = Page::new();
    let hash =
        page.drop(crowd("")).run("sim_remove 101; sim_step 20; sim_pause 1").reply["hash"].clone();
    for (bad, cause) in [
        (file("level5_Final.dat", "junk"), "too short"),
        (file("level2_Final.dat", "junk"), "too short"),
        (file("Physics.xml", "<Oni><Physics>"), "Physics.xml"),
        (file("main.bsl", "func {"), "main.bsl"),
        (file("mod.zip", ""), "unpacked first"),
        (file("notes.txt", ""), "none of that"),
        (file("r.oniconsole", " "), "empty"),
        (file("court.xml", "<Oni><Level></Level></Oni>"), "court.xml"),
    ] {
        assert_mentions(&page.drop([bad]).dialog(), &[cause]);
        assert_eq!(page.act("cancel").wait(20).reply["hash"], hash, "{cause}");
    }
    let huge = json!({ "path": "level9_Final.dat", "size": 5_u64 << 30, "number": u32::MAX });
    assert_mentions(
        &page.frame(json!([{ "type": "files", "files": [huge] }])).dialog(),
        &["limit of 512 MB"],
    );
    assert_eq!((&page.reply["hash"], page.downloads().len()), (&hash, 0));
}

#[test]
fn a_mesh_is_added_and_dropping_it_again_is_a_save() {
    let mut page = Page::new();
    let before = page.app.viewer.session().game().level().objects.len();
    assert_eq!(radius(page.drop([file("box.obj", cube(2.0))])), 2.0);
    assert_eq!(radius(page.drop([file("box.obj", cube(3.0))]).wait(20)), 3.0);
    assert_eq!(page.app.viewer.session().game().level().objects.len(), before + 1);
    assert!(page.downloads().is_empty());
}

#[test]
fn a_mod_keeps_the_edits_and_another_level_asks_first() {
    let mut page = Page::new();
    page.run("sim_remove 145")
        .drop([file("My mod/extra.bsl", "func void hello { dprint greeting }")]);
    assert_mentions(&page.run("hello").said(), &["greeting"]);
    assert_mentions(&page.drop(crowd("")).dialog(), &["not exported"]);
    assert_eq!(
        (&page.act("cancel").reply["level"].clone(), &page.reply["hasUnexportedWork"]),
        (&json!("lab"), &json!(true))
    );
    assert_eq!(page.drop(crowd("")).act("proceed").reply["level"], "crowd");
}

#[test]
fn a_recording_asks_for_its_level_by_name_and_plays_in_step() {
    let mut maker = Page::new();
    maker.drop(crowd("away/")).wait(20).act("record");
    let mut page = Page::new();
    assert_mentions(&page.drop(maker.downloads()).dialog(), &["level2_Final.dat"]);
    page.drop(crowd("Oni/GameDataFolder/")).wait(40);
    let tally = page.app.viewer.session().tally();
    assert_eq!((tally.expectations_met, tally.has_failures()), (1, false));
}

#[test]
fn a_file_that_is_dropped_alone_is_a_save_of_its_namesake_in_a_folder() {
    let mut page = Page::new();
    page.drop(crowd("Oni/")).drop([file("crates/box.obj", cube(2.0))]);
    let count = page.app.viewer.session().game().level().objects.len();
    assert_eq!(radius(page.drop([file("Box.obj", cube(3.0))])), 3.0);
    assert_mentions(&page.drop([file("box.obj", "v 1 x")]).dialog(), &["box.obj"]);
    let [dat, _] = crowd("");
    assert_eq!((page.drop([dat]).dialog().as_str(), radius(&page)), ("null", 3.0));
    assert_eq!(page.app.viewer.session().game().level().objects.len(), count);
}

#[test]
fn a_folder_with_a_dat_of_any_name_is_a_level() {
    let renamed =
        crowd("built/").map(|(name, bytes)| (name.replace("level2_Final", "mine"), bytes));
    assert_eq!(Page::new().drop(renamed).reply["level"], "crowd");
}

#[test]
fn a_mesh_asks_for_its_materials() {
    let mesh = format!("mtllib box.mtl\nusemtl skin\n{}", cube(2.0));
    assert_mentions(&Page::new().drop([file("box.obj", mesh)]).said(), &["drop box.mtl"]);
}

#[test]
fn a_save_ends_a_recording_and_is_given_as_the_cause() {
    let (mut maker, mesh) = (Page::new(), file("box.obj", cube(2.0)));
    maker.drop([mesh.clone()]).run("sim_step 200").act("record");
    let mut page = Page::new();
    page.drop(maker.downloads().into_iter().chain([mesh.clone()])).wait(9).drop([mesh]).wait(9);
    let said = page.said();
    assert!(said.contains("a file has been saved") && !said.contains("diverged"), "{said}");
}
