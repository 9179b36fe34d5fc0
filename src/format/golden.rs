//! The few retail bytes that the Oni wiki quotes (<https://wiki.oni2.net>, pages `OBD:*`), as
//! tests of the readers. What is not quoted is filled with the retail padding, `AD DE`.

use binrw::BinRead;
use glam::{Mat3, Vec3, vec3};

use super::{
    animation::Oban,
    character::Oncc,
    clip::Trac,
    collection::{self, CharRecord, DoorRecord, RECORD_BODY, RecordHeader, VolumeRecord},
    decode,
    environment::{Akev, OctreeLeaf, QuadCollision, QuadRecord},
    mesh::{M3gm, Pnta, strip_triangles},
    object::{ObjectFlags, OboaEntry},
    particle::Par3,
    primitive::{Array16, HIGH_BIT},
    room::{RoomNode, RoomRecord, RoomSide, decode_grid},
    texture::Txmp,
};

/// `offset: bytes`, with `;` between blocks.
fn bytes(size: usize, blocks: &str) -> Vec<u8> {
    let mut bytes: Vec<u8> = [0xAD, 0xDE].into_iter().cycle().take(size).collect();
    for (offset, hex) in blocks.split(';').filter_map(|block| block.split_once(':')) {
        let start = usize::from_str_radix(offset.trim(), 16).unwrap();
        for (slot, byte) in bytes[start..].iter_mut().zip(hex.split_whitespace()) {
            *slot = u8::from_str_radix(byte, 16).unwrap();
        }
    }
    bytes
}

fn read<T: for<'a> BinRead<Args<'a> = ()>>(from: u64, blocks: &str) -> T {
    decode(&bytes(0x1000, blocks), from).unwrap()
}

#[track_caller]
fn assert_close(actual: Vec3, expected: Vec3) {
    assert!(
        actual.abs_diff_eq(expected, 1e-5 * expected.length().max(1.0)),
        "{actual} is not {expected}"
    );
}

#[test]
fn a_doors_quaternion_gives_its_matrix_only_with_w_negated() {
    assert_eq!(read::<Array16<u8>>(8, "1E: 62 00").items.len(), 98);
    let entry: OboaEntry = read(
        0,
        "00: 01 56 02 00 00 00 00 00 00 00 00 00 00 12 00 00 46 89 00 00 01 00 00 00 00 00 00 00 FF FF 00 00;
         20: 00 00 4F 43 1F 05 F6 42 98 7F CC C3 F2 04 35 3F 74 BC 82 B9 74 BC 82 B9 F3 04 35 3F 00 00 80 3F;
         40: FC FF 7F 3F 00 00 00 00 8A E3 38 BA 8A E3 38 BA 2E DE 4C 32 FC FF 7F BF;
         58: C9 F5 13 2D 00 00 80 3F 2B DE 4C 32 00 00 4F 43 1F 05 F6 42 98 7F CC C3",
    );
    assert_eq!((entry.meshes.index(), entry.animation.index()), (Some(598), None));
    assert_eq!((entry.door_frame, entry.door, entry.script_id), (35142, 1, 65535));
    assert_eq!(entry.flags, ObjectFlags::InUse | ObjectFlags::FaceCollision);
    assert_close(entry.position.0, vec3(207.0, 123.01, -408.99683));
    assert!(Mat3::from_quat(entry.rotation.0).abs_diff_eq(entry.transform.0.matrix3, 1e-5));
}

#[test]
fn the_same_doors_record_has_its_turn_in_degrees() {
    let record = bytes(
        252,
        "00: 52 4F 4F 44 15 19 00 00 08 00 00 00 00 00 4F 43 00 00 D8 42 98 7F CC C3 00 00 00 00 67 85 25 3D 00 00 00 00;
         63: 01 00 00 00 15 00 00 00 4F 43 00 00 F6 42 98 7F CC C3 00 00 61 44; F7: 00 00",
    );
    let (header, door): (RecordHeader, DoorRecord) =
        (decode(&record, 0).unwrap(), decode(&record, RECORD_BODY).unwrap());
    assert!(header.kind == "DOOR" && header.id == 6421);
    assert_close(header.placement().matrix3.x_axis, vec3(1.0, 0.0, -0.000705));
    assert_eq!((door.id, door.flags, door.radius_squared), (1, 0x15, 900.0));
}

#[test]
fn a_mesh_keeps_its_stored_sphere_and_its_strips_alternate() {
    let mesh: M3gm = read(
        8,
        "08: 00 00 00 00 01 DA 00 00 01 F7 00 00 01 F0 00 00 01 ED 00 00 01 0C 01 00 01 11 01 00 01 D8 00 00",
    );
    let links = [
        mesh.points,
        mesh.vertex_normals,
        mesh.face_normals,
        mesh.uvs,
        mesh.strips,
        mesh.face_normal_indices,
        mesh.texture,
    ];
    assert_eq!(links.map(|link| link.index().unwrap()), [218, 247, 240, 237, 268, 273, 216]);
    let points: Pnta = read(
        8,
        "14: 00 00 10 C1 47 BC C9 BE FF FF 6F C1 00 00 10 41 56 BC C9 3E 70 6E 73 41 00 00 00 00 00 00 70 34 40 9C DB 3D;
         38: E6 B6 8C 41 10 00 00 00 00 00 10 C1 1A BC C9 BE FF FF 6F C1",
    );
    assert_eq!(points.points.len(), 16);
    assert_close(points.points[0].0, vec3(-9.0, -0.394013, -15.0));
    assert!((points.radius - points.bounds.min.0.distance(points.bounds.max.0) / 2.0).abs() < 1e-4);

    let strips = [
        &[0, 2, 1, 5, 4, 7, 6][..],
        &[10, 8, 11, 13, 12],
        &[15, 1, 14, 4],
        &[2, 0, 3],
        &[8, 10, 9],
    ];
    let indices: Vec<u32> = strips
        .iter()
        .flat_map(|strip| std::iter::once(strip[0] | HIGH_BIT).chain(strip[1..].iter().copied()))
        .collect();
    let expected = [
        [0, 2, 1],
        [1, 2, 5],
        [1, 5, 4],
        [4, 5, 7],
        [4, 7, 6],
        [10, 8, 11],
        [11, 8, 13],
        [11, 13, 12],
        [15, 1, 14],
        [14, 1, 4],
        [2, 0, 3],
        [8, 10, 9],
    ];
    assert_eq!(Vec::from_iter(strip_triangles(&indices)), expected);
}

#[test]
fn the_vans_initial_transform_is_its_first_key_times_its_fixed_scale() {
    let oban: Oban = read(
        8,
        "14: 00 00 00 00 C2 F5 E8 3F AB D7 AA B3 EC 89 13 35 EC 89 13 35 ED 89 13 B4 C2 F5 E8 BF B1 D7 AA 33 C2 F5 E8 3F EB 89 13 B4;
         3C: 6B 9A 94 44 97 FD 5B C2 5D 06 DA C2 C2 F5 E8 3F 00 00 00 00 00 00 00 00 00 00 00 00 C2 F5 E8 3F 00 00 00 00;
         60: 00 00 00 00 00 00 00 00 C2 F5 E8 3F 00 00 00 00 00 00 00 00 00 00 00 00 50 00 F5 01 00 00 65 00;
         80: F4 04 35 BF 6A 19 C4 B3 CE 3C 03 B4 F3 04 35 BF; 9C: 00 00 00 00",
    );
    assert_eq!(
        (oban.ticks_per_frame, oban.frames, oban.open_frame, oban.keys.len()),
        (80, 501, 0, 101)
    );
    assert!(
        (Mat3::from_quat(oban.keys[0].rotation.0) * oban.fixed.0.matrix3)
            .abs_diff_eq(oban.initial.0.matrix3, 1e-5)
    );
    assert_close(oban.initial.0.translation, vec3(1188.8256, -54.997646, -109.01243));
}

#[test]
fn the_environments_links_and_first_quad() {
    let akev: Akev = read(
        8,
        "08: 01 40 02 00 01 41 02 00 01 42 02 00 01 49 02 00 01 4A 02 00 01 4B 02 00 01 4C 02 00 01 4D 02 00 01 4E 02 00 01 4F 02 00;
         30: 01 53 02 00 01 54 02 00 01 50 02 00 01 51 02 00; 44: 01 52 02 00",
    );
    let links = [
        akev.points,
        akev.quads,
        akev.quad_collision,
        akev.textures,
        akev.rooms,
        akev.script_ids,
        akev.room_nodes,
        akev.adjacencies,
    ];
    assert_eq!(links.map(|link| link.index().unwrap()), [576, 585, 587, 589, 590, 596, 592, 594]);
    let quad: QuadRecord = read(
        0,
        "00: 00 00 00 00 01 00 00 00 02 00 00 00 03 00 00 00 F5 0F 00 00 F3 0F 00 00 F4 0F 00 00 F6 0F 00 00;
         20: 00 00 00 00 00 00 00 00 02 07 09 00 06 15 1E 00 00 00 08 02 FF FF FF FF",
    );
    assert_eq!((quad.points, quad.uvs), ([0, 1, 2, 3], [4085, 4083, 4084, 4086]));
    assert_eq!((quad.colours[3], quad.flags, quad.owner), (0x001E_1506, 0x0208_0000, u32::MAX));
    let collision: QuadCollision = read(
        0,
        "00: 22 28 00 80 C8 9F A0 C4 00 14 5C C1 18 92 F8 C4 60 CA 94 C4 00 40 AB BF 60 5D E7 C4",
    );
    assert_eq!(collision.plane, 10274 | HIGH_BIT);
    assert_close(collision.bounds.max.0, vec3(-1190.3242, -1.3378906, -1850.918));
    let leaf: OctreeLeaf =
        read(0, "00: 00 00 00 00 FF FF FF FF 01 00 00 80; 1C: 7F FE FC 39 00 00 00 00");
    assert!(leaf.quads().is_empty() && leaf.rooms().is_empty());
}

#[test]
fn a_flat_room_its_first_node_and_a_whole_grid() {
    let room: RoomRecord = read(
        0,
        "00: 00 00 00 00 00 00 00 00 00 00 00 00 06 00 00 00 FF FF FF FF FF FF FF FF FF FF FF FF C9 00 00 00;
         20: 16 00 00 00 A0 3A 47 00 F7 01 00 00 00 00 80 40 00 00 20 41 00 00 58 C1 00 80 2A C4 00 40 47 44 00 00 22 42 00 00 19 C4;
         48: FE FF FE FF; 5C: 04 00 00 00",
    );
    assert_eq!(
        (room.sides, room.tiles, room.grid_offset, room.grid_size),
        ([0, 6], [201, 22], 0x47_3AA0, 503)
    );
    assert_eq!(
        (room.tile_size, room.grid_origin, room.is_sloped(), room.bounds.max.0),
        (4.0, [-2, -2], false, vec3(797.0, 40.5, -612.0))
    );
    let node: RoomNode = read(0, "00: 00 00 00 00 01 00 00 00 FF FF FF FF");
    assert_eq!((node.plane, node.behind, node.in_front), (0, 1, -1));
    assert_eq!(read::<RoomSide>(0, "00: 00 00 00 00 00 00 00 00 01 00 00 00").adjacencies, [0, 1]);

    let runs = bytes(
        45,
        "00: 00 FF 00 FF 00 E1 E1 70 E1 E4 11 50 11 E4 E9 14 11 30 11 14 09 11 48 79 14 11 30 11 14 79 48 39 24 19 48 19 64 11 50 11 64 19 48 19 24",
    );
    let tiles: String = decode_grid(&runs, 35 * 26).iter().map(u8::to_string).collect();
    assert_eq!(tiles[..35 * 21], "0".repeat(35 * 21));
    assert_eq!(
        tiles[35 * 24..],
        *"9998888999999941000149999999888899944988889444444100000144444498888944"
    );
}

#[test]
fn konokos_class_a_collection_of_animations_a_texture_and_a_particle() {
    let konoko: Oncc = read(
        8,
        "08: CD CC 0C 3F 8F C2 75 3D CD CC 8C 3F 00 00 80 C0 8F C2 F5 3C 07 00 14 00 00 00 34 42 00 00 07 43",
    );
    assert_eq!(konoko.jump, crate::level::classes::KONOKO);
    let muro: Trac = read(8, "18: 01 0B 06 00 00 00 37 00 64 00 00 00 AD DE AD DE 01 E2 10 00");
    assert_eq!(
        (muro.parent.index(), muro.entries.len(), muro.entries[0].animation.index()),
        (Some(1547), 55, Some(4322))
    );
    let texture: Txmp =
        read(8, "88: 00 10 00 00 80 00 80 00 01 00 00 00 00 00 00 00 00 00 00 00 20 00 00 00");
    assert_eq!(
        (texture.width, texture.height, texture.format, texture.raw_offset),
        (128, 128, 1, 32)
    );

    let bomb = bytes(
        1700,
        "00: 33 52 41 50 9C 06 00 00 9C 06 12 00 01 20 00 00 00 00 00 02 00 00 00 00 01 00 01 00 01 00 00 01 00 00 01 00",
    );
    let complete = |bytes: &[u8]| {
        decode::<Par3>(bytes, 0).map(|class| {
            (class.flags, class.events[0], class.actions.len(), class.emitters[0].0.is_some())
        })
    };
    assert_eq!(complete(&bomb), Ok(([0x2001, 0x200_0000], [0, 1], 1, true)));
    assert!(!complete(&bomb[..1500]).unwrap().3, "a class may end in the middle of its emitters");
}

#[test]
fn collections_of_any_version_are_stepped_through_by_size() {
    let weapons = bytes(
        0x58,
        "00: 43 4A 42 4F 50 00 00 00 24 00 00 00 44 00 00 00 50 41 45 57 41 20 00 00 00 00 00 00 0C 6E DA 41 00 00 50 C1 33 E2 A3 43; 54: 00 00 00 00",
    );
    let [weapon] = collection::records(&weapons).unwrap()[..] else { panic!() };
    assert_close(
        decode::<RecordHeader>(weapon, 0).unwrap().position.0,
        vec3(27.303734, -13.0, 327.76718),
    );

    let player = bytes(
        544,
        "00: 52 41 48 43 87 19 00 00 00 00 00 00 A5 7D 9D 43 00 00 D8 C1 98 09 1E 42 00 00 00 00 00 00 87 43 00 00 00 00 01 00 00 00",
    );
    assert_eq!(decode::<RecordHeader>(&player, 0).unwrap().degrees.0.y, 270.0);
    assert_eq!(decode::<CharRecord>(&player, RECORD_BODY).unwrap().flags, 1);
    let volume: VolumeRecord = read(
        RECORD_BODY,
        "C3: 01 FF FF FF 00 00 F8 41 00 00 4C 42 00 00 08 42 01 00 00 00 00 00 00 00",
    );
    assert_eq!(
        (volume.teams, volume.size.0, volume.id, volume.parent),
        (1, vec3(31.0, 51.0, 34.0), 1, 0)
    );
}
