//! Rooms and ghosts, in levels that OniSplit built. `tests/data/check/build.py` has the bays.

use super::{findings, levels::packed};
use crate::{
    check::{Code, Finding, Severity},
    testing::{assert_mentions, city_level, crowd_level, lab_level},
};

const OF_ROOMS: [Code; 5] = [
    Code::RoomNotConvex,
    Code::RoomInsideOut,
    Code::RoomCutOff,
    Code::GhostUnlinked,
    Code::RoomFloorMismatch,
];

fn of_rooms(name: &str) -> Vec<Finding> {
    let found = findings(packed(name), None, false).into_iter();
    found.filter(|finding| OF_ROOMS.contains(&finding.code)).collect()
}

fn place(finding: &Finding) -> [f32; 3] {
    finding.position.unwrap()
}

#[test]
fn a_floor_may_be_half_a_unit_below_its_room_and_four_above() {
    let found = of_rooms("gallery");
    let beside_the_hall = |from: f32| {
        let is_there =
            |it: &&Finding| (from..from + 80.0).contains(&place(it)[0]) && place(it)[2] >= 40.0;
        Vec::from_iter(found.iter().filter(is_there))
    };
    assert!(beside_the_hall(0.0).is_empty(), "3 above is allowed");
    for (x, words) in [(120.0, "4.5 above"), (240.0, "10 above"), (360.0, "1.5 below")] {
        let [only] = beside_the_hall(x)[..] else { panic!("{x}: {found:#?}") };
        assert_eq!(only.code, Code::RoomFloorMismatch);
        assert_mentions(&only.message, &[words]);
    }
}

#[test]
fn a_concave_room_is_told_with_the_part_that_is_left() {
    let found = of_rooms("gallery");
    let finding = found.iter().find(|it| it.code == Code::RoomNotConvex).unwrap();
    assert_eq!((place(finding), finding.severity), ([440.0, 0.0, -40.0], Severity::Warning));
    assert_mentions(&finding.message, &["not convex", "x 400 to 440, z -40 to 0", "flag 0"]);
    assert_mentions(&finding.advice, &["Split"]);
}

#[test]
fn each_room_of_the_gallery_that_is_cut_off_has_its_own_cause_at_its_fault() {
    let found = of_rooms("gallery");
    let expected: [(_, &[&str]); 4] = [
        ([80.0, 0.0, 0.0], &["room 5", "room 0", "x 40 to 120, z 0", "no ghost", "triangulated"]),
        ([200.0, 0.0, 3.0], &["room 6", "is 3 from the shared edge", "tolerance is 1"]),
        ([320.0, 22.0, 0.0], &["room 7", "starts 22 above the floor", "tolerance is 18"]),
        ([4040.0, 0.0, -20.0], &["room 9", "no other room meets it"]),
    ];
    for (at, words) in expected {
        assert_mentions(&found.iter().find(|it| place(it) == at).unwrap().message, words);
    }
    assert_eq!(found.iter().filter(|it| it.code == Code::RoomCutOff).count(), expected.len());
}

#[test]
fn each_bay_has_the_findings_of_its_fault_and_no_other() {
    use Code::{GhostUnlinked, RoomCutOff, RoomFloorMismatch, RoomInsideOut, RoomNotConvex};
    let expected: [&[(Code, &str)]; 20] = [
        &[],
        &[(RoomCutOff, "1 out of level")],
        &[(RoomCutOff, "starts 5 below the floor")],
        &[(RoomCutOff, "starts 19 above the floor")],
        &[(RoomCutOff, "is 1.5 from the shared edge")],
        &[(RoomCutOff, "cannot span the gap of 4")],
        &[(RoomCutOff, "has no ghost")],
        &[(RoomCutOff, "instead")],
        &[(RoomCutOff, "wholly covered")],
        &[(RoomCutOff, "has no ghost")],
        &[(RoomCutOff, "has no ghost"), (RoomCutOff, "starts 25 above the floor")],
        &[(GhostUnlinked, "is 3 from the shared edge")],
        &[(RoomNotConvex, "turns inward at (1240, 0, -40)"), (RoomCutOff, "not being convex")],
        &[(RoomInsideOut, "faces down")],
        &[(RoomFloorMismatch, "4.2 above")],
        &[(RoomFloorMismatch, "0.7 below")],
        &[(RoomCutOff, "a wall or a drop parts it from room 0")],
        &[(RoomNotConvex, "none of it")],
        &[(RoomCutOff, "x 1800 to 1880, z -60, but it has no ghost")],
        &[(RoomCutOff, "is 2 from the shared edge")],
    ];
    let found = of_rooms("bays");
    for (bay, expected) in expected.into_iter().enumerate() {
        let here = Vec::from_iter(found.iter().filter(|it| (place(it)[0] / 100.0) as usize == bay));
        let is_found = |&(code, words): &(Code, &str)| {
            here.iter().any(|it| it.code == code && it.message.contains(words))
        };
        assert!(here.len() == expected.len() && expected.iter().all(is_found), "{bay}: {here:#?}");
    }
}

#[test]
fn with_the_advice_followed_only_the_walled_bay_is_left() {
    let [walled] = &of_rooms("mended_bays")[..] else { panic!("{:#?}", of_rooms("mended_bays")) };
    assert_eq!((place(walled), walled.severity), ([1640.0, 0.0, -40.0], Severity::Note));
}

#[test]
fn of_the_sound_levels_only_the_labs_towers_are_cut_off() {
    let heights = |level| {
        let game = crate::testing::Trial::of(level);
        let found = crate::check::rooms::check(&crate::check::Ground::new(game.session.game()));
        assert!(found.iter().all(|it| it.severity == Severity::Note), "{found:#?}");
        Vec::from_iter(found.iter().map(|it| place(it)[1]))
    };
    assert_eq!(heights(lab_level()), [40.0, 80.0, 140.0, 400.0]);
    assert!(heights(crowd_level()).is_empty() && heights(city_level()).is_empty());
}
