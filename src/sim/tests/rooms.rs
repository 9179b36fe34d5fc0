use super::{forge::*, *};
use crate::{
    format::{decode, environment::OctreeLeaf, room::decode_grid},
    level::{Level, rooms::Tile},
    sim::ai::RouteFailure,
};

/// In the first room, and at flag 1 in another.
const HERE: Vec3 = Vec3::ZERO;
const THERE: Vec3 = vec3(220.0, 0.0, 0.0);

fn room_at(point: Vec3) -> usize {
    lab_level().environment.rooms.at(point).unwrap()
}

/// `edit` is given the offset of the AKVA record of the room at a point.
fn with_room(point: Vec3, edit: impl FnOnce(Bytes, usize) -> Bytes) -> Level {
    patched_lab(|dat| {
        let record = offset_of(&dat, b"AKVA") + 0x20 + 116 * room_at(point);
        edit(dat, record)
    })
}

fn failure(level: Level, from: Vec3, flag: u32) -> Option<RouteFailure> {
    let mut lab = Trial::of(level);
    let Vec3 { x, y, z } = from;
    lab.run(&format!(
        "goto 980 0 260; chr_location kicker {x} {y} {z}; ai2_movetoflag kicker {flag}"
    ));
    lab.run("sleep 1").character("kicker").brain.last_failure
}

/// PF-1
#[test]
fn a_side_counts_as_upright_until_its_normal_rises_by_a_half() {
    let is_near = |rise: f32| {
        let level = patched_lab(|dat| {
            let word = |at: usize| u32::from_le_bytes(dat.0[at..at + 4].try_into().unwrap());
            let root = word(offset_of(&dat, b"AKVA") + 0x20 + 116 * room_at(HERE)) as usize;
            let reference = word(offset_of(&dat, b"AKBP") + 0x20 + 12 * root);
            let plane = offset_of(&dat, b"PLEA") + 0x20 + 16 * (reference & 0x7FFF_FFFF) as usize;
            // The room's first side becomes one that has the origin 2 in front of it.
            let sign = if reference >> 31 == 0 { 1.0 } else { -1.0 };
            dat.floats(plane, &[(1.0 - rise * rise).sqrt(), rise, 0.0, 2.0].map(|it| it * sign))
        });
        level.environment.rooms.at(HERE) == Some(room_at(HERE))
    };
    assert!(is_near(0.49) && !is_near(0.51));
}

/// PF-1
#[test]
fn a_stair_room_holds_only_what_is_between_its_floor_and_its_ceiling() {
    let stairs = vec3(272.0, 2.0, 112.0);
    let level = with_room(stairs, |dat, record| dat.floats(record + 0x70, &[10.0]));
    let (rooms, index) = (&level.environment.rooms, room_at(stairs));
    let room = &rooms.all[index];
    let middle = room.bounds.centre();
    let floor = |x: f32, z: f32| room.floor_height([middle.x + x, middle.z + z].into());
    let rise = [floor(1.0, 0.0), floor(0.0, 1.0)].map(|height| height - floor(0.0, 0.0));
    let headroom = 10.0 * vec3(rise[0], 1.0, rise[1]).length();
    let holds = |height: f32| rooms.at(middle.with_y(floor(0.0, 0.0) + height)) == Some(index);
    assert_eq!([-1.0, 0.0, headroom - 1.0, headroom + 1.0].map(holds), [false, true, true, false]);
}

/// PF-2
#[test]
fn a_room_without_flag_4_is_no_part_of_a_route() {
    assert_eq!(failure(lab_level(), HERE, 1), None);
    let level = with_room(THERE, |dat, record| dat.word(record + 0x5C, 0));
    let refused = Some(RouteFailure::NotANode { room: room_at(THERE) });
    assert_eq!(level.environment.rooms.at(THERE), Some(room_at(THERE)));
    assert_eq!([failure(level.clone(), HERE, 1), failure(level, THERE, 0)], [refused; 2]);

    let stairs = vec3(272.0, 2.0, 112.0);
    let level = with_room(stairs, |dat, record| dat.word(record + 0x5C, 1));
    let mut into_it = level.environment.rooms.links.iter();
    let link = into_it.position(|link| link.to == room_at(stairs)).unwrap();
    let lab = Trial::of(level.clone());
    let refusal = lab.world().refusal(&level, link);
    assert_eq!(refusal, Some(RouteFailure::NotANode { room: room_at(stairs) }));
}

/// PF-2
#[test]
fn a_door_takes_a_link_whose_middle_is_within_half_the_links_width() {
    let level = crowd_level();
    let rooms = &level.environment.rooms;
    let link = rooms.links[0];
    let half = (link.sill[1] - link.sill[0]) / 2.0;
    let across = half.cross(Vec3::Y);
    assert!(half.length() > 7.0 && rooms.links.len() == 2);
    let doors_at = |offsets: &[Vec3]| {
        let mut doors = vec![level.doors[0].clone(); offsets.len()];
        for (door, &offset) in doors.iter_mut().zip(offsets) {
            door.placement.translation = link.middle() + offset;
        }
        rooms.doors_in_links(&doors)
    };
    assert_eq!(doors_at(&[across * 0.99]), [Some(0); 2]);
    assert_eq!(doors_at(&[across * 1.01]), [None; 2]);
    assert_eq!(doors_at(&[half * 1.01]), [None; 2]);
    assert_eq!(doors_at(&[across * 2.0, across * 0.9, Vec3::ZERO]), [Some(1); 2]);
}

/// PF-2
#[test]
fn a_door_with_two_links_takes_only_a_nearer_or_narrower_one() {
    let mut level = crowd_level();
    let rooms = &mut std::sync::Arc::get_mut(&mut level.environment).unwrap().rooms;
    let (pair, door) = ([rooms.links[0], rooms.links[1]], level.doors[0].placement.translation);
    let mut third_is_taken = |distance: f32, width: f32| {
        rooms.links = vec![pair[0], pair[1], pair[0]];
        for (link, (z, width)) in
            rooms.links.iter_mut().zip([(4.0, 30.0), (4.0, 30.0), (distance, width)])
        {
            link.sill = [-0.5, 0.5].map(|side| door + vec3(side * width, 0.0, z));
        }
        let taken = rooms.doors_in_links(&level.doors);
        assert_eq!(taken[..2], [Some(0); 2], "a displaced link keeps its door");
        taken[2].is_some()
    };
    assert!(third_is_taken(2.0, 60.0) && third_is_taken(4.0, 20.0));
    assert!(!third_is_taken(8.0, 20.0) && !third_is_taken(4.0, 60.0));
}

#[test]
fn runs_that_end_early_leave_the_rest_of_a_grid_clear() {
    assert_eq!(decode_grid(&[0x29, 0x04], 4), [9, 9, 0, 0]);
    let level = with_room(THERE, |dat, record| dat.word(record + 0x28, 1));
    let tiles = level.environment.rooms.all[room_at(THERE)].tiles();
    assert_eq!(tiles.len(), lab_level().environment.rooms.all[room_at(THERE)].tiles().len());
    assert!(tiles[15..].iter().all(|&tile| tile == Tile::Clear) && level.warnings.is_empty());
}

#[test]
fn a_room_without_a_grid_is_clear_whatever_its_tile_size() {
    for (field, tile_size, tiles) in
        [(0x24, 4.0, 9), (0x28, 4.0, 9), (0x24, 0.0, 9), (0x28, 0.0, 0)]
    {
        let level = with_room(THERE, |dat, record| {
            let dat = dat.word(record + field, 0).floats(record + 0x2C, &[tile_size]);
            if tiles == 0 { dat.word(record + 0x1C, 0) } else { dat }
        });
        let room = &level.environment.rooms.all[room_at(THERE)];
        assert!(room.tiles().iter().all(|&tile| tile == Tile::Clear) && level.warnings.is_empty());
        assert_eq!([failure(level.clone(), HERE, 1), failure(level, THERE, 0)], [None; 2]);
    }
}

#[test]
fn one_bad_room_costs_that_room_and_a_warning() {
    let faults = [
        (0x00, 1 << 20, "BSP node"),
        (0x0C, 1 << 20, "sides"),
        (0x1C, u32::MAX, "tiles"),
        (0x24, 1 << 30, "past the end"),
        (0x2C, 0, "0 units wide"),
        (0x30, f32::NAN.to_bits(), "its box"),
    ];
    let (bad, count) = (room_at(THERE), lab_level().environment.rooms.all.len());
    for (field, value, cause) in faults {
        let level = with_room(THERE, |dat, record| dat.word(record + field, value));
        let rooms = &level.environment.rooms;
        assert_mentions(&level.warnings.concat(), &[&format!("room {bad}: "), cause, "left out"]);
        assert_eq!((level.warnings.len(), rooms.all.len()), (1, count));
        assert_eq!((rooms.at(THERE), rooms.at(HERE)), (None, Some(room_at(HERE))));
    }
    let level = with_room(THERE, |dat, record| {
        let root = u32::from_le_bytes(dat.0[record..record + 4].try_into().unwrap());
        let behind = offset_of(&dat, b"AKBP") + 0x20 + 12 * root as usize + 4;
        dat.word(behind, root)
    });
    assert_mentions(&level.warnings.concat(), &[&format!("room {bad}: "), "cycle"]);
    assert_eq!(level.environment.rooms.at(HERE), Some(room_at(HERE)));
}

/// WO-5
#[test]
fn only_16_bits_say_where_a_leafs_rooms_start() {
    let bytes = Bytes::zeros(36).word(0x20, 65_540 << 8 | 3);
    assert_eq!(decode::<OctreeLeaf>(&bytes.0, 0).unwrap().rooms(), 4..7);
}
