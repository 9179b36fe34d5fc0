//! Mods, edits, exports and reloads.

use std::{fs, sync::Arc};

use glam::{Vec3, vec3};

use super::{export_to, lab_with};
use crate::{
    document::export::Export,
    format::writer::{OniWriter, encode},
    level::{Level, mesh::Mesh, objects::RadiusRule},
    testing::{Trial, assert_mentions, assert_near, data, edited_lab, entry, lab, lab_level},
};

const ONI: RadiusRule = RadiusRule::ONI;

fn placements(level: &Level) -> Vec<(Option<u16>, Vec3, f32)> {
    level
        .objects
        .iter()
        .filter(|entry| entry.is_object())
        .map(|entry| (entry.script_id, entry.position, entry.radius(ONI)))
        .collect()
}

#[test]
fn the_labs_own_physics_file_gives_its_objects_but_the_van() {
    let level = lab_with(&data("mods/objects/Physics.xml")).session.game().level().clone();
    let (found, mut expected) = (placements(&level), placements(&lab_level()));
    expected.retain(|object| object.0 != Some(144));
    assert_eq!((found.len(), found), (45, expected));
    assert_mentions(
        &level.warnings.join("\n"),
        &["gone: object 144 (van)", "`sim_export` keeps them"],
    );
}

#[test]
fn a_level_as_xml_behaves_as_its_oni() {
    let [xml, oni] = ["xml", "oni"].map(|kind| {
        lab_with(&data(&format!("mods/edited/ONLVlab.{kind}")))
            .run("sleep 90")
            .session
            .game()
            .hash()
    });
    assert!(xml == oni && oni != lab().run("sleep 90").session.game().hash());
}

#[test]
fn collada_gives_the_vertices_that_onisplit_gave_in_the_same_order() {
    for name in ["ball", "plank", "off_centre", "push_barrel"] {
        let mut lab = lab();
        let file = data(&format!("mods/models/{name}.dae"));
        let level =
            &lab.run(&format!("sim_spawn \"{}\" 500", file.display())).session.game().level();
        let built = Mesh::read(&level.archive, level.archive.find(&format!("M3GM{name}")).unwrap())
            .unwrap();
        assert_eq!(
            Vec::from_iter(level.objects.last().unwrap().meshes[0].vertices()),
            Vec::from_iter(built.vertices()),
            "{name}"
        );
    }
}

#[test]
fn fitting_gives_the_radius_and_changes_neither_the_look_nor_a_sharer() {
    for radius in [1.0, 2.5, 7.25, 40.0] {
        let mut lab =
            edited_lab(|level| entry(level, 145).meshes = entry(level, 146).meshes.clone());
        let mut before = (**lab.session.game().level()).clone();
        let mut after =
            (**lab.run(&format!("sim_fit 146 {radius}")).session.game().level()).clone();
        assert_eq!(lab.object(146).body.radius(), radius);
        assert_eq!(entry(&mut after, 145).radius(ONI), entry(&mut before, 145).radius(ONI));
        let [old, new] = [&mut before, &mut after].map(|level| entry(level, 146).meshes[0].clone());
        assert!(old.triangles().map(|t| t.corners).eq(new.triangles().map(|t| t.corners)));
        assert!(old.stored_bounds() == new.stored_bounds() && old.name != new.name);
    }
}

#[test]
fn fitting_without_a_radius_rests_the_mesh_on_the_floor() {
    let mut lab = lab();
    let bottom = lab.run("sim_fit 145; sleep 200").object(145).mesh_box();
    assert_near(bottom.centre.y, 5.0, crate::sim::GRAVITY);
}

#[test]
fn a_radius_that_the_rule_cannot_give_is_refused() {
    assert_mentions(&lab().refuse("sim_fit 146 0.5"), &["never gives a radius under 1"]);
    assert_mentions(
        &lab().refuse("sim_object 146 position 0 0 0; sim_fit 146 2"),
        &["near the world's origin"],
    );
}

#[test]
fn a_fitted_object_keeps_its_radius_when_it_is_moved() {
    let mut lab = lab();
    for place in ["-8 3 -2", "2 -4 3", "900 9 900"] {
        lab.run(&format!(
            "sim_object 146 position 185 20 22; sim_fit 146 2; sim_object 146 position {place}"
        ));
        assert_eq!(lab.object(146).body.radius(), 2.0, "{place}");
    }
}

#[test]
fn an_export_takes_along_a_mods_particle_class_and_the_texture_that_it_names() {
    let (folder, level) = (tempfile::tempdir().unwrap(), lab_level());
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    let ghost = level.archive.find("BINA3RAPlab_ghost").unwrap().payload().unwrap();
    let (mut writer, class) = (OniWriter::new(), [&ghost[..], b"\x07puff\0"].concat());
    let fields = encode(&[class.len() as u32, writer.add_raw(&class)]).unwrap();
    write("BINA3RAPsmoke.oni", &writer.finish("BINA3RAPsmoke", fields).unwrap());
    for name in ["TXMPpuff.oni", "TXMPother.oni"] {
        write(name, &fs::read(data("lab/oni/TXMPwood.oni")).unwrap());
    }
    write("Physics.xml", b"<Oni><Physics><Object><Geometry>bench</Geometry><Particles><Particle><Class>smoke</Class>\
        <Transform>1 0 0 0 1 0 0 0 1 0 0 0</Transform></Particle></Particles></Object></Physics></Oni>");
    let files = Export::of(lab_with(folder.path()).session.game().level()).unwrap().files;
    assert!(files.keys().eq(["BINA3RAPsmoke.oni", "ONLVlab.oni", "Physics.xml", "TXMPpuff.oni"]));
}

#[test]
fn undo_takes_back_one_edit_at_a_time() {
    let mut lab = lab();
    let at_first = placements(lab.session.game().level());
    lab.run("sim_object 146 position 100 30 40; sim_remove 145; sim_undo");
    assert!(lab.place(146) == vec3(100.0, 30.0, 40.0) && lab.object(145).created);
    assert_eq!(placements(lab.run("sim_undo").session.game().level()), at_first);
    assert_mentions(&lab.refuse("sim_undo"), &["no edit"]);
}

#[test]
fn an_export_behaves_as_the_edits_did() {
    let (folder, mut live) =
        (tempfile::tempdir().unwrap(), Trial::of(crate::testing::posed_lab_level()));
    let mesh = data("mods/models/plank.dae");
    live.run("sim_fit 145; sim_fit 146 4; sim_object 106 type newton; sim_object 107 rotation 10 20 30; sim_object 108 scale 1.5; sim_object 109 flags nogravity; sim_remove 110");
    live.run(&format!(
        "sim_spawn \"{}\" 500 20 30 40; sim_fit 500 2; {}",
        mesh.display(),
        export_to(folder.path())
    ));
    let mut loaded = lab_with(folder.path());
    assert_eq!(placements(loaded.session.game().level()), placements(live.session.game().level()));
    for trial in [&mut live, &mut loaded] {
        trial.run("sleep 100").run_from(131, 200);
    }
    for id in [106, 107, 108, 109, 145, 146, 500] {
        assert_eq!(live.object(id).matrix, loaded.object(id).matrix, "{id}");
    }
    assert_mentions(&loaded.refuse(&export_to(folder.path())), &["input"]);
}

#[test]
fn an_export_keeps_a_hostile_name_inside_its_folder_and_its_xml() {
    let mut level = lab_level();
    let crate_ = entry(&mut level, 145);

    let mesh = Arc::make_mut(&mut crate_.meshes[0]);
    (mesh.name, mesh.is_foreign) = ("/../..\\<a & b>".into(), true);
    let files = Export::of(&level).unwrap().files;
    assert!(files.len() == 3 && files.keys().all(|name| !name.contains(['/', '\\'])));
    let xml = String::from_utf8(files["Physics.xml"].clone()).unwrap();
    let document = roxmltree::Document::parse(&xml).unwrap();
    assert!(document.descendants().any(|node| node.text() == Some("/../..\\<a & b>")));
}

#[test]
fn a_save_reloads_keeping_the_player_and_the_edits_unless_it_is_broken() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) = (
        folder.path().join("Physics.xml"),
        fs::read_to_string(data("mods/objects/Physics.xml")).unwrap(),
    );
    fs::write(&path, &text).unwrap();
    let mut lab = lab_with(&path);
    let feet = lab.run("sim_fit 146 4; ob_show_debug = 1").run_from(3, 20).feet();
    let mut save = |text: &str| {
        fs::write(&path, text).unwrap();
        lab.attempt("");
        (
            lab.remarks.clone(),
            lab.place(104),
            lab.feet(),
            lab.object(146).body.radius(),
            lab.ask("ob_show_debug"),
        )
    };
    let (said, place, ..) = save(&text[..text.len() / 2]);
    assert_mentions(&said, &["Physics.xml", "goes on as it was"]);
    assert_eq!(place, vec3(910.0, 10.0, 340.0));
    let (_, place, feet_after, radius, switch) = save(&text.replace("910 10 340", "910 25.5 340"));
    assert_eq!((place, feet_after, radius), (vec3(910.0, 25.5, 340.0), feet, 4.0));
    assert!(switch.contains("true") || switch.contains('1'), "{switch}");
}

#[test]
fn a_fitted_radius_that_is_lost_at_the_origin_is_told_and_comes_back() {
    let mut lab = lab();
    lab.run("sim_fit 146 4; sim_object 146 position 0 0 0");
    assert_mentions(&lab.remarks, &["radius of 15 instead of its fitted 4"]);
    lab.run("sim_object 146 position 100 20 40");
    assert_eq!((lab.object(146).body.radius(), &*lab.remarks), (4.0, ""));
}

#[test]
fn an_origin_on_the_floor_is_no_danger_to_a_box() {
    let mut lab = lab();
    let on_the_floor = "sim_object 145 position 160 0 20; sim_object 145";
    assert_mentions(&lab.ask(on_the_floor), &["a push can send it through"]);
    assert!(!lab.run("fix_box_collision = 1").ask(on_the_floor).contains("through"));
}
