use std::{borrow::Cow, fs, path::Path};

use serde_json::{Value, json};

use super::{archive::Archive, environment::Planes, texture::Texture, *};
use crate::{
    collide::QuadFlags,
    format::container::Container,
    testing::{Trial, assert_mentions, city_level, crowd_level, data, lab_level, open},
};

#[test]
fn every_level_agrees_with_what_onisplit_read_back() {
    for (level, name) in [(lab_level(), "lab"), (crowd_level(), "crowd"), (city_level(), "city")] {
        let facts: Value =
            serde_json::from_slice(&fs::read(data(name).join("facts.json")).unwrap()).unwrap();
        let rooms = &level.environment.rooms;
        let counts = json!({
            "quads": level.quads().all().len(), "rooms": rooms.all.len(), "room_adjacencies": rooms.links.len(),
            "objects": level.objects.len(), "flags": level.flags.len(), "characters": level.spawns.len(),
            "weapons": level.weapons.len(), "powerups": level.powerups.len(), "doors": level.doors.len(),
            "trigger_volumes": level.volumes.len(), "patrol_paths": level.patrols.len(),
        });
        counts
            .as_object()
            .unwrap()
            .iter()
            .for_each(|(key, count)| assert_eq!(facts["counts"][key], *count, "{name}: {key}"));
        for flag in [
            "Ghost",
            "Invisible",
            "NoCharacterCollision",
            "Stairs",
            "Transparent",
            "Triangle",
            "Vertical",
        ] {
            let count = level
                .quads()
                .all()
                .iter()
                .filter(|quad| quad.flags.contains(QuadFlags::from_name(flag).unwrap()))
                .count();
            assert_eq!(
                facts["quads_with_flag"][flag].as_u64().unwrap_or(0),
                count as u64,
                "{name}: {flag}"
            );
        }
        let vector =
            |value: &Value| Vec3::from(serde_json::from_value::<[f32; 3]>(value.clone()).unwrap());
        for (entry, fact) in level.objects.iter().zip(facts["objects"].as_array().unwrap()) {
            assert_eq!(
                json!([entry.name, entry.script_id.unwrap_or(65535), entry.physics_type as u32]),
                json!([fact["name"], fact["script_id"], fact["physics_type"]])
            );
            assert_eq!(
                (entry.position, entry.meshes.len()),
                (vector(&fact["position"]), fact["geometries"].as_array().unwrap().len())
            );
        }
        for fact in facts["flags"].as_array().unwrap() {
            assert_eq!(
                level.flag(fact["id"].as_i64().unwrap() as i32).unwrap().position,
                vector(&fact["position"])
            );
        }
    }
}

#[test]
fn every_packing_of_the_lab_plays_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let built_in = Path::new(env!("CARGO_MANIFEST_DIR")).join("data/lab");
    fs::copy(built_in.join("level1_Final.dat"), folder.path().join("LEVEL1_final.DAT")).unwrap();
    fs::copy(built_in.join("level1_Final.raw"), folder.path().join("level1_Final.raw")).unwrap();
    let others =
        ["sep/level1_Final.dat", "retail-style/level1_Final.dat", "oni", "oni/ONLVlab.oni"]
            .map(|form| data("lab").join(form));
    let hash = |path: &Path| {
        Trial::of(open(path))
            .run_from(131, 200)
            .run_from(30, 100)
            .run_from(68, 150)
            .run_from(45, 150)
            .session
            .game()
            .hash()
    };
    let expected = hash(&folder.path().join("LEVEL1_final.DAT"));
    others.iter().for_each(|path| assert_eq!(hash(path), expected, "{}", path.display()));
}

#[test]
fn a_plane_reference_with_bit_31_is_negated() {
    let plane = Planes(vec![[0.0, 0.0, 1.0, 612.0]]).get(1 << 31).unwrap();
    assert_eq!(
        (plane.normal.to_array().map(f32::to_bits), plane.offset),
        ([0, 0, (-1.0_f32).to_bits()], -612.0)
    );
}

#[test]
fn all_six_pixel_formats_give_the_test_card() {
    for file in crate::testing::files_under(&data("textures"), &["oni"]) {
        let mut archive = Archive::default();
        let first = archive.add(crate::testing::container(&file));
        let texture = Texture::load(archive.entry(first).unwrap()).unwrap();
        let image = texture.decode().unwrap();
        let card = [
            (4, 2, [255, 0, 0]),
            (20, 2, [0, 255, 0]),
            (4, 12, [0, 0, 255]),
            (20, 12, [255, 255, 255]),
        ];
        for (x, y, colour) in card {
            let pixel = image.get_pixel(x, y).0;
            assert!(
                pixel.iter().zip(colour).all(|(&a, b): (_, u8)| a.abs_diff(b) <= 8),
                "{}: {pixel:?}",
                texture.name
            );
        }
        let has_alpha = texture.name.contains("bgra") || texture.name.contains("rgba");
        assert_eq!(
            image.get_pixel(4, 12).0[3],
            if has_alpha { 0 } else { 255 },
            "{}",
            texture.name
        );
    }
}

fn load(dat: Vec<u8>, raw: &[u8]) -> Result<Level, FileError> {
    let mut archive = Archive::default();
    archive.add(Container::parse("broken.dat".into(), "broken", dat.into(), |_| {
        Ok(Cow::Owned(raw.to_vec()))
    })?);
    archive.choose_level("broken.dat")?;
    Level::from_archive(Arc::new(archive))
}

fn lab_files() -> [Vec<u8>; 2] {
    ["dat", "raw"].map(|extension| {
        fs::read(data("lab/retail-style/level1_Final").with_extension(extension)).unwrap()
    })
}

#[test]
fn a_broken_file_is_named_with_the_instance_and_the_cause() {
    let [dat, raw] = lab_files();
    let error = |dat: &[u8], raw: &[u8]| load(dat.to_vec(), raw).err().unwrap().to_string();
    assert_mentions(&error(&dat[..40], &raw), &["broken.dat", "too short"]);
    assert_mentions(&error(&dat, &raw[..64]), &["broken.dat: ", "past the end of the .raw file"]);
    assert_mentions(
        &error(&[&0x0003_BA70_A8DB_AE11_u64.to_le_bytes(), &dat[8..]].concat(), &raw),
        &["PlayStation 2"],
    );
    let position = [125.0_f32, 30.0, 22.0].map(f32::to_le_bytes).concat();
    let (mut poisoned, at) =
        (dat.clone(), dat.windows(12).position(|window| window == position).unwrap());
    poisoned[at..at + 4].copy_from_slice(&f32::NAN.to_le_bytes());
    assert_mentions(
        &error(&poisoned, &raw),
        &["broken.dat: OBOA #", "hovering_crate", "its position holds NaN"],
    );
}

#[test]
fn reading_the_same_bytes_over_and_over_meets_a_limit() {
    let level = open(&data("crowd/level2_Final.dat"));
    let root = level.archive.level().unwrap();
    let read = || root.read::<crate::format::level::Onlv>().err();
    let error = (0..(80 << 20) / root.bytes().len()).find_map(|_| read()).unwrap();
    assert_mentions(&error.to_string(), &["level2_Final.dat", "more than the limit of 64 MB"]);
    level.archive.renew_allowance();
    assert!(read().is_none());
}
