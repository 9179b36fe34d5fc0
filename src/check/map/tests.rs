use glam::{Vec3, vec3};

use super::*;
use crate::{
    check::{Code, Finding, check},
    level::Level,
    render::canvas::Colour,
    testing::{Trial, arena, city_level, data, lab_level, open},
};

/// Draws a level's map, with warnings at these places instead of its own findings.
fn drawn(
    level: Level,
    places: &[Vec3],
    inspect: impl FnOnce(&Map, &dyn Fn(usize, Vec3) -> Colour),
) {
    let mut report = check(Trial::of(arena([])).session.game(), None);
    let warning = |&at: &Vec3| Finding::new(Code::UnreachableOnFoot, String::new()).at(at);
    report.findings = places.iter().map(warning).collect();
    let trial = Trial::of(level);
    let map = Map::new(trial.session.game(), &report);
    let canvas = map.draw();
    inspect(&map, &|storey, at| {
        let pixel = map.sheet.pixel(storey, at).as_ivec2();
        Colour(canvas.pixels[(pixel.y * canvas.width() + pixel.x) as usize])
    });
}

#[test]
fn the_warehouse_has_two_plans_and_no_roof_and_each_finding_is_on_its_own() {
    let [under_gallery, on_gallery, high_in_the_hall] =
        [vec3(-20.0, 0.0, 80.0), vec3(50.0, 40.0, 80.0), vec3(-50.0, 60.0, -20.0)];
    let level = open(&data("warehouse/level1_Final.dat"));
    drawn(level, &[under_gallery, on_gallery, high_in_the_hall], |map, colour| {
        assert_eq!(map.storeys.0, [0.0, 40.0]);
        let on_both = |at| [0, 1].map(|storey| colour(storey, at));
        let mark = ink::of_severity(Severity::Warning);
        assert_eq!(on_both(under_gallery), [mark, ink::CUT_OFF]);
        assert_eq!(on_both(on_gallery), [ink::FLOOR, mark]);
        assert_eq!(on_both(high_in_the_hall), [mark, ink::BELOW]);
        assert_eq!(on_both(vec3(85.0, 0.0, 2.5)), [ink::SLOPE; 2], "the stairs");
        assert_eq!(on_both(vec3(-30.0, 0.0, -130.0))[0], ink::WALL, "the office's wall");
        assert_eq!(on_both(vec3(-15.0, 0.0, -130.0)), [ink::FLOOR, ink::BELOW], "not its roof");
        assert_eq!(map.title(1, &map.marks_on(1)), "Storey 2, floor at y = 40: 1 warning");
    });
}

#[test]
fn storeys_are_the_large_floors_that_are_in_play() {
    drawn(lab_level(), &[], |map, _| assert_eq!(map.storeys.0, [0.0, 40.0]));
    drawn(city_level(), &[], |map, _| {
        assert_eq!(map.storeys.0, [0.0, 36.0, 72.0, 108.0, 144.0, 180.0]);
    });
}

#[test]
fn empty_space_is_cut_out_and_a_level_without_floors_still_has_its_marks() {
    let far_apart = [vec3(-4000.0, 0.0, 9.0e8), vec3(4000.0, 0.0, -50.0)];
    drawn(arena([]), &far_apart, |map, colour| {
        assert!(map.sheet.scale > 1.0 && map.sheet.size.max_element() < 2000);
        assert_eq!(colour(0, far_apart[1]), ink::of_severity(Severity::Warning));
    });
}
