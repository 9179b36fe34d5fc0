mod advice;
mod again;
mod devices;
mod faults;
mod grouping;
mod levels;
mod records;
mod rooms;
mod views;

use std::sync::Arc;

use glam::{Vec3, vec3};
use strum::VariantArray;

use super::*;
use crate::{
    collide::{Quad, QuadFlags},
    level::Level,
    sim::tests::{dummy::Dummy, forge::level_of},
    testing::{
        Trial, arena, assert_near, city_level, crowd_level, entry, floor, lab_level, quad, wall,
    },
};

fn findings(level: Level, script: Option<&str>, walks: bool) -> Vec<Finding> {
    check(Trial::scripted(level, script).session.game(), walks.then_some(&|_, _| {})).findings
}

/// A closed yard 400 by 200, with a crate that rests as it should.
fn yard(extra: impl IntoIterator<Item = Quad>) -> Level {
    let up = Vec3::Y * 60.0;
    let sides = [
        quad(vec3(-200.0, 0.0, -100.0), Vec3::X * 400.0, up),
        quad(vec3(-200.0, 0.0, -100.0), up, Vec3::Z * 200.0),
        quad(vec3(200.0, 0.0, -100.0), Vec3::Z * 200.0, up),
    ];
    let mut level = arena(
        [floor(0.0, -100.0, 100.0), wall(100.0, 0.0, 60.0)].into_iter().chain(sides).chain(extra),
    );
    level.objects.push(entry(&mut lab_level(), 108).clone());
    level.objects[0].position = vec3(90.0, 5.0, -50.0);
    level.objects[0].transform = level.objects[0].placement();
    level
}

fn edited(mut level: Level, edit: impl FnOnce(&mut Level)) -> Level {
    edit(&mut level);
    level
}

/// Two boxes end to end in a wall turned by 30 degrees, with the faces between them left in.
fn butted_boxes() -> Vec<Quad> {
    let along = crate::sim::heading(30.0);
    let boxes = [-20.0, 20.0].map(|at| crate::collide::Obb {
        centre: along * at + vec3(-60.0, 15.0, 0.0),
        axes: [Vec3::Y.cross(along), Vec3::Y, along],
        half_size: vec3(3.0, 15.0, 20.0),
    });
    let faces = boxes
        .into_iter()
        .flat_map(|solid| solid.faces())
        .map(|(_, [a, b, _, d])| quad(a, b - a, d - a));
    // OniSplit rounds normals, which leaves planes slightly off their corners.
    faces
        .map(|face| Quad {
            plane: crate::collide::Plane { offset: face.plane.offset + 0.02, ..face.plane },
            ..face
        })
        .collect()
}

#[test]
fn no_code_is_raised_by_a_healthy_level() {
    let ramp = [quad(vec3(-200.0, 0.0, 40.0), vec3(0.0, 20.0, 60.0), Vec3::X * 400.0)];
    let mut level = yard(ramp);
    // A lid on the crate, so that it can be stood on.
    let lid = quad(vec3(85.0, 10.0, -55.0), Vec3::Z * 10.0, Vec3::X * 10.0);
    let quads = level
        .quads()
        .all()
        .iter()
        .cloned()
        .chain([Quad { flags: lid.flags | QuadFlags::Invisible, ..lid }]);
    level.environment =
        Arc::new(crate::level::environment::Environment::from_quads(quads.collect()));
    let found = findings(
        level,
        Some(
            "var int id = 108; func main { obj_create 108\n obj_kill id\n fade_in 3\n gl_fog_red = 1 }",
        ),
        true,
    );
    assert!(found.is_empty(), "{found:#?}");
    let of_patrols = [Code::PatrolInvalid, Code::PatrolUnreachable];
    assert!(findings(lab_level(), None, false).iter().all(|it| !of_patrols.contains(&it.code)));
}

#[test]
fn crates_are_not_taken_for_steps_nor_the_space_between_them_for_a_crack() {
    let found = geometry::check(&Ground::new(Trial::of(city_level()).session.game()));
    let is_false = |it: &&Finding| matches!(it.code, Code::RiserBlocks | Code::FloorCrack);
    assert!(!found.iter().any(|it| is_false(&it)), "{:#?}", found.iter().find(is_false));
}

#[test]
fn each_line_of_a_script_is_found_at_fault_only_if_it_is() {
    use Code::{ScriptArgumentCount, ScriptMissingReference, ScriptMisuse, ScriptUnknownName};
    let misspelt = Some((ScriptUnknownName, "did you mean `crates`"));
    let lines = [
        ("if (crate > 0) dmsg x", misspelt),
        ("if (crate eq local) dmsg x", misspelt),
        ("local = 1 + crate", misspelt),
        ("crates = crate", misspelt),
        ("obj_kill crate", misspelt),
        ("fork other(crate)", misspelt),
        ("sleep crate", misspelt),
        ("return crate", misspelt),
        ("if (word eq crate) dmsg crate", None),
        ("word = crate; sleep f60; obj_kill crates; chr_teleport kicker 1", None),
        ("other = 2", Some((ScriptMisuse, "write `other 2`"))),
        ("gl_fog_red .5", Some((ScriptMisuse, "write `gl_fog_red = 0.5`"))),
        ("env_anim 111 1", Some((ScriptMisuse, "runs backwards"))),
        ("door_lock \"1\"", Some((ScriptMisuse, "what is in quotes is text"))),
        ("chr_holdkey 0 jump -1", Some((ScriptMisuse, "-1 is negative"))),
        ("ai2_setmovementmode 0 fly", Some((ScriptMisuse, "not one of: creep"))),
        ("begin_cutscene weapon", None),
        ("door_lock 1 2", Some((ScriptArgumentCount, "`door_lock ID`"))),
        ("env_show 9 0", Some((ScriptMissingReference, "there are 1 to 6 and 11 to 16"))),
        ("door_open 9", Some((ScriptMissingReference, "there are 1 to 2"))),
        ("console_activate 77", Some((ScriptMissingReference, "no console 77; there is only 1"))),
        ("trig_hide 1", Some((ScriptMissingReference, "no laser 1; there are none"))),
        ("console_reset 1; console_activate 65535; console_print 9", None),
    ];
    let consoles = level_of(&Dummy::new().open()).consoles;
    let level = Level { consoles, ..lab_level() };
    let body = Vec::from_iter(lines.map(|(line, _)| line)).join("\n");
    let script = format!(
        "var int crates; var string word; func other(int n) {{}} func int main {{ var int local; {body}\n}}"
    );
    let found = findings(level, Some(&script), false);
    for (number, (line, expected)) in (1..).zip(lines) {
        let place = format!("test.bsl:{number}:");
        match (
            &Vec::from_iter(found.iter().filter(|it| it.message.starts_with(&place)))[..],
            expected,
        ) {
            ([], None) => {}
            ([only], Some((code, part))) if only.code == code && only.message.contains(part) => {}
            (here, _) => panic!("{line}: {here:#?}"),
        }
    }
}

#[test]
fn the_labs_famous_faults_are_found_and_measured() {
    let found = findings(lab_level(), None, false);
    let of = |code, id| {
        found.iter().find(|finding| finding.code == code && finding.script_id == Some(id)).unwrap()
    };
    assert_near(of(Code::ObjectHovers, 145).value.unwrap(), 5.147, 0.148);
    assert_near(of(Code::ObjectWallGap, 146).value.unwrap(), 12.0, 0.02);
    assert_near(of(Code::ObjectSinks, 123).value.unwrap(), 3.603, 0.148);
    let unpushable = found
        .iter()
        .filter(|finding| finding.code == Code::ObjectUnpushable)
        .map(|finding| finding.script_id.unwrap());
    assert_eq!(Vec::from_iter(unpushable), [113, 115]);
    let near = |code, at: Vec3| {
        found
            .iter()
            .find(|finding| {
                finding.code == code && Vec3::from(finding.position.unwrap()).distance(at) < 30.0
            })
            .unwrap()
            .value
    };
    assert_eq!(near(Code::FloorCrack, vec3(979.0, 0.0, 0.0)), Some(4.0));
    assert_eq!(near(Code::SlopeSwallows, vec3(180.0, 0.0, 115.0)), Some(60.0));
    assert_eq!(near(Code::RiserBlocks, vec3(37.5, 5.0, 160.0)), Some(5.0));
    near(Code::FallsOutOfWorld, vec3(1000.0, 0.0, 170.0));
    assert!(
        found
            .iter()
            .filter_map(|finding| finding.position)
            .all(|[x, _, z]| x.abs() > 85.0 || z.abs() > 85.0),
        "the flat station is healthy"
    );

    let crowd = &findings(crowd_level(), None, false)[0];
    assert_eq!(
        (crowd.code, crowd.severity, crowd.value),
        (Code::BodyBudget, Severity::Error, Some(130.0 + 1.0))
    );
}

/// Words that the replay of a finding must print.
fn reason_for(finding: &Finding) -> String {
    let quad = || finding.quad.unwrap();
    match finding.code {
        Code::BodyBudget => "refused: ".into(),
        Code::ObjectFallsForever if finding.blame == Blame::Engine => "BO-3".into(),
        Code::FallsOutOfWorld | Code::ObjectFallsForever => "fell out of the world".into(),
        Code::Wedged | Code::GapWedges | Code::FloorCrack => "wedged".into(),
        Code::ObjectHovers => "hovers".into(),
        Code::ObjectSinks => "is sunk".into(),
        Code::SlopeSwallows => format!("sank into quad {} ", quad()),
        // The floor probe finds no floor on the slope, whether one runs into it or drops onto it.
        Code::SinksThrough => "(CH-4)".into(),
        Code::QuadsInView | Code::TransparentInView => {
            finding.message.split(" are in view").next().unwrap().into()
        }
        Code::RiserBlocks => format!("stopped by quad {} ", quad()),
        Code::UnreachableOnFoot => "jumped".into(),
        Code::HiddenFaceSnags => "stopped dead by".into(),
        code => panic!("{code} has a replay, but no reason is expected of it"),
    }
}

#[test]
fn every_replay_ends_as_its_finding_says() {
    for (level, walks) in [(lab_level(), true), (crowd_level(), false), (city_level(), false)] {
        for finding in
            findings(level.clone(), None, walks).iter().filter(|finding| !finding.replay.is_empty())
        {
            let mut trial = Trial::of(level.clone());
            let why = trial.ask(&finding.replay.join("\n"));
            assert!(why.contains(&reason_for(finding)), "{}: {why}", finding.message);
            assert!(trial.session.tally().expectations_met > 0, "{}", finding.message);
        }
    }
}

#[test]
fn a_walk_does_not_depend_on_the_number_of_threads() {
    let game = Trial::of(lab_level()).session.game().clone();
    let walk = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| serde_json::to_string(&check(&game, Some(&|_, _| {}))).unwrap())
    };
    assert!(walk(1) == walk(3));
}

#[test]
fn the_citys_report_fits_on_a_screen() {
    assert!(check(Trial::of(city_level()).session.game(), None).lines(false).len() <= 40);
}

#[test]
fn the_manual_lists_every_code() {
    let page = include_str!("../../docs/check.md");
    for code in Code::VARIANTS {
        assert!(page.contains(&format!("`{code}`")), "{code}");
    }
}
