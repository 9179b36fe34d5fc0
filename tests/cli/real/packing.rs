//! Every kind of export, packed by OniSplit with the commands that `sim_export` prints.

use serde_json::{Value, json};

use super::OniSplit;
use crate::{Desk, repo};

const LEVEL: &str = "level1_Final.dat";

fn desk_with_sources() -> Desk {
    let desk = Desk::new();
    for name in ["level0_Final.dat", "level0_Final.raw", LEVEL, "level1_Final.raw"] {
        desk.copy(&format!("data/lab/{name}"), name);
    }
    for name in ["crate.obj", "Tür.obj", "a<b & 100%.obj", &format!("{}.obj", "long".repeat(20))] {
        desk.copy("data/examples/crate.obj", name);
    }
    desk.textured_crate("painted.obj", "béton.png").textured_crate("glazed.obj", "glass pane.png");
    desk.copy("tests/data/lab/oni/TXMPwood.oni", "mod/TXMPnewtex.oni");
    desk.write("one.xml", "<Oni><Physics><Object><Geometry>Tür.obj</Geometry><Physics>Newton</Physics><ScriptId>900</ScriptId><Position>0 20 40</Position></Object></Physics></Oni>");
    desk
}

/// What `info` says of a level that an export must keep.
fn figures(info: &Value) -> Value {
    let objects = info["objects"].as_array().unwrap().iter();
    let object = |it: &Value| {
        json!([it["script_id"], it["position"], it["radius"], it["flags"], it["animation"]])
    };
    json!([info["quads"], info["animations"], info["missing"], Vec::from_iter(objects.map(object))])
}

#[test]
fn onisplit_packs_every_kind_of_export_into_the_level_that_it_describes() {
    let Some(onisplit) = OniSplit::for_test("the packing of exports") else { return };
    let long = format!("sim_spawn \"{}.obj\"", "long".repeat(20));
    let (loose, edited) =
        (repo("tests/data/mods/loose"), repo("tests/data/mods/edited/ONLVlab.xml"));
    let mut kinds = vec![
        (None, "", 0),
        (None, "sim_fit 145; sim_fit 146 4; sim_remove 110; sim_object 107 rotation 10 20 30", -1),
        (None, "sim_spawn \"crate.obj\"; sim_spawn \"Tür.obj\"; sim_spawn \"a<b & 100%.obj\"", 3),
        (None, &long, 1),
        (None, "sim_spawn \"painted.obj\"; sim_spawn \"glazed.obj\"", 2),
        (Some("mod"), "sim_shape box 900 0 20 40 5 5 5 newtex", 1),
        (Some("one.xml"), "", 1),
        (Some(&loose), "", 0),
        (Some(&edited), "", 1),
    ];
    if cfg!(feature = "props") {
        kinds.push((None, "prop_rigid 145; prop_bake 145 tumble 40; prop_bake 0 rider 9", 0));
        kinds.push((
            None,
            "prop_rope 220 5 600 40 470 615 40 470; prop_cloth 230 672 20 480 14 14 4",
            6,
        ));
    }
    for (with, lines, added) in kinds {
        let desk = desk_with_sources();
        let mods = Vec::from_iter(with.into_iter().flat_map(|path| ["--with", path]));
        let export = [&["run", LEVEL, "-c", lines, "-c", "sim_export \"my export\""], &mods[..]];
        let printed = desk.onisim(&export.concat()).expect(0, &[]).out.clone();
        let commands =
            Vec::from_iter(printed.lines().filter_map(|line| line.strip_prefix("  OniSplit ")));
        assert_eq!(commands.len(), 2);
        for words in commands.into_iter().map(|command| shlex::split(command).unwrap()) {
            let ran = onisplit.run(&desk, &Vec::from_iter(words.iter().map(String::as_str)));
            assert!(!ran.expect(0, &[]).err.contains("Exception"), "{lines}: {}", ran.err);
        }
        for name in ["level0_Final.dat", "level0_Final.raw"] {
            desk.copy(&format!("data/lab/{name}"), &format!("new/{name}"));
        }

        let info = |level: &[&str]| {
            desk.onisim(&[&["info", "--json"], level].concat()).expect(0, &[]).json()
        };
        let (before, packed) = (info(&[LEVEL]), info(&["new/level1_Final.dat"]));
        let count = |info: &Value| info["objects"].as_array().unwrap().len() as i32;
        assert_eq!(
            figures(&packed),
            figures(&info(&[LEVEL, "--with", "my export"])),
            "{with:?} {lines}"
        );
        assert_eq!(
            (count(&packed), &packed["missing"]),
            (count(&before) + added, &before["missing"]),
            "{with:?} {lines}"
        );
        let again = onisplit.run(&desk, &["-export", "again", "new/level1_Final.dat"]);
        assert!(!again.expect(0, &[]).err.contains("Exception"), "{lines}: {}", again.err);
    }
}

#[cfg(feature = "props")]
#[test]
fn a_scene_plays_from_the_packed_level_by_its_own_script_as_it_was_staged() {
    let Some(onisplit) = OniSplit::for_test("the packing of a scene") else { return };
    let desk = desk_with_sources().with_onisplit(onisplit.command());
    let scene = desk.copy("data/examples/delivery.oniconsole", "s.oniconsole").read("s.oniconsole");
    desk.write("s.oniconsole", scene + "sim_pack \"game/level1_Final.dat\"");
    let staging = desk.onisim(&["run", LEVEL, "s.oniconsole", "--trace", "staged"]);
    assert_eq!(staging.expect(0, &[]).out.matches("the largest error is 0.0").count(), 2);

    desk.write("game/IGMD/lab/delivery.bsl", desk.read("game/delivery.bsl"));
    desk.write(
        "game/IGMD/lab/main.bsl",
        "func void main(void) { delivery_setup(); delivery_play(); }",
    );
    let ticks = desk.read("staged").lines().count();
    let playing =
        ["run", "game/level1_Final.dat", "--trace", "played", "-c", &format!("sleep {ticks}")];
    desk.onisim(&playing).expect(0, &[]);
    let places = |state: &str| {
        let state: Value = serde_json::from_str(state).unwrap();
        let ours = state["objects"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it["script_id"].as_u64() >= Some(200));
        let place =
            |it: &Value| serde_json::from_value::<[f64; 3]>(it["position"].clone()).unwrap();
        Vec::from_iter(ours.map(place))
    };
    for (staged, played) in
        desk.read("staged").lines().map(places).zip(desk.read("played").lines().map(places))
    {
        assert_eq!([staged.len(), played.len()], [19; 2]);
        for (a, b) in staged.iter().zip(played) {
            assert!(
                a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt() <= 0.1,
                "{a:?} {b:?}"
            );
        }
    }
}

#[test]
fn a_texture_made_from_an_image_has_the_pixels_that_onisplit_gives_it() {
    let Some(onisplit) = OniSplit::for_test("the comparison of textures") else { return };
    let desk = Desk::new();
    desk.textured_crate("painted.obj", "paint.tga");
    desk.onisim(&["run", "painted.obj", "-c", "sim_export ours"]).expect(0, &[]);
    onisplit.run(&desk, &["-create:txmp", "theirs", "-format:bgr32", "paint.tga"]).expect(0, &[]);
    let [ours, theirs] = ["ours", "theirs"].map(|folder| {
        onisplit.run(&desk, &["-extract:tga", folder, &format!("{folder}/TXMPpaint.oni")]);
        std::fs::read(desk.path(folder).join("TXMPpaint.tga")).unwrap()
    });
    assert!(ours == theirs);
}

#[test]
fn a_film_plays_the_same_once_onisplit_has_turned_it_into_xml_and_back_and_packed_it() {
    let Some(onisplit) = OniSplit::for_test("the packing of a film") else { return };
    let desk = desk_with_sources();
    let film =
        "sim_film 0 hop 90; sim_play 40 forward 1; sim_play 50 \"stepleft jump\"; sim_export out";
    let end = |level, lines| {
        let state = desk.onisim(&["run", level, "--json", "-c", lines]).expect(0, &[]).json();
        [0, 1, 2].map(|axis| state["characters"][0]["position"][axis].as_f64().unwrap())
    };
    let filmed = end(LEVEL, film);
    for words in [
        &["-extract:xml", "xml", "out/FILMhop.oni"][..],
        &["-create", "again", "xml/FILMhop.xml"],
        &["-export", "level1_Final", LEVEL],
        &["-import:nosep", "level1_Final", "again", "new/level1_Final.dat"],
    ] {
        onisplit.run(&desk, words).expect(0, &[]);
    }
    let played = end("new/level1_Final.dat", "playback 0 hop; sleep 90");
    assert!(filmed.iter().zip(played).all(|(a, b)| (a - b).abs() < 0.01), "{filmed:?} {played:?}");
}
