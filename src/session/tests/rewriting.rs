//! What is exported unchanged has the bytes that OniSplit gave it.

use std::fs;

use super::lab_with;
use crate::{
    document::export::{Export, records},
    format::{
        container::{Container, PREFIX},
        name::file_name,
        primitive::Link,
    },
    level::{
        animation::Animation,
        archive::{Archive, Entry, Target},
        mesh::Mesh,
    },
    testing::{city_level, crowd_level, data, lab_level},
};

/// The places of an instance's links; then, of an array, an element's size and the places of its links.
fn links(tag: &[u8; 4]) -> (Vec<usize>, usize, &'static [usize]) {
    match tag {
        b"ONLV" => ((0x48..0x7C).step_by(4).chain([0x300]).collect(), 0, &[]),
        b"M3GM" => ((0x0C..0x2C).step_by(4).collect(), 0, &[]),
        b"OBOA" => (vec![], 240, &[0, 4, 8]),
        b"M3GA" => (vec![], 4, &[0]),
        b"AISA" => (vec![], 352, &[0x28, 0x150]),
        b"ONOA" => (vec![], 8, &[4]),
        _ => (vec![], 0, &[]),
    }
}

/// An instance's bytes without its links and final padding, then those of each unnamed instance
/// that it links to. A named one gives its name.
fn flatten(entry: Entry, into: &mut Vec<(String, Vec<u8>)>) {
    let mut bytes = entry.bytes().to_vec();
    let (mut places, stride, offsets) = links(&entry.tag().0);
    if stride > 0 {
        let count = if stride > 8 {
            u16::from_le_bytes([bytes[0x1E], bytes[0x1F]])
        } else {
            u16::from_le_bytes([bytes[0x1C], bytes[0x1D]])
        };
        places.extend(
            (0..usize::from(count))
                .flat_map(|n| offsets.iter().map(move |at| 0x20 + n * stride + at)),
        );
    }
    for at in places {
        let link = Link(u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()));
        bytes[at..at + 4].fill(0);
        match entry.resolve(link).unwrap() {
            Target::Found(found) if found.name().is_empty() => flatten(found, into),
            Target::Found(found) => into.push((found.name().into(), vec![])),
            Target::Absent(name) => into.push((name.into(), vec![])),
            _ => {}
        }
    }
    while matches!(bytes.last(), Some(0 | 0xAD | 0xDE)) {
        bytes.pop();
    }
    into.push((entry.tag().to_string(), bytes.get(PREFIX..).unwrap_or_default().to_vec()));
}

#[track_caller]
fn assert_same_payloads(original: Entry, written: Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(file_name(original.name()));
    fs::write(&path, written).unwrap();
    let (mut archive, container): (_, Container) =
        (Archive::default(), crate::testing::container(&path));
    let handle = archive.add(container);
    let [mut before, mut after] = [vec![], vec![]];
    flatten(original, &mut before);
    flatten(archive.entry(handle).unwrap(), &mut after);
    for (before, after) in before.iter().zip(&after) {
        let differs = before.1.iter().zip(&after.1).position(|(a, b)| a != b);
        assert!(
            before == after,
            "{}: {} and {} differ at {differs:?}; {} and {} bytes",
            original.name(),
            before.0,
            after.0,
            before.1.len(),
            after.1.len()
        );
    }
    assert_eq!(before.len(), after.len());
}

#[test]
fn every_level_mesh_and_animation_is_rewritten_as_onisplit_wrote_it() {
    let with = |path| (**lab_with(&data(path)).session.game().level()).clone();
    for level in [
        lab_level(),
        crowd_level(),
        city_level(),
        with("mods/loose"),
        with("mods/edited/ONLVlab.oni"),
    ] {
        let (archive, root) = (&level.archive, level.archive.level().unwrap());
        let name = file_name(root.name());
        assert_same_payloads(root, Export::of(&level).unwrap().files.remove(&name).unwrap());
        for mesh in archive.starting_with("M3GM") {
            assert_same_payloads(
                mesh,
                records::mesh_file(&Mesh::read(archive, mesh).unwrap()).unwrap(),
            );
        }
        for oban in archive.starting_with("OBAN") {
            assert_same_payloads(
                oban,
                records::animation_file(&Animation::load(oban).unwrap()).unwrap(),
            );
        }
    }
}
