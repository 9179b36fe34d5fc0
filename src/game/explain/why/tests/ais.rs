use super::*;
use crate::{
    format::collection::PatrolStep,
    testing::{crowd_level, data, open},
};

const RUNNER: &str = "goto -70 0 -70; chr_lock_active kicker; ai2_setmovementmode kicker run";

fn has_failed(who: &'static str) -> impl Fn(&Trial) -> bool {
    move |trial| trial.character(who).brain.last_failure.is_some()
}

fn kicker(from: &str, action: &str) -> Scene {
    Scene::lab(&format!("{RUNNER}; chr_location kicker {from}"), action).of("kicker")
}

/// The place of flag 1.
fn goal(scene: &mut Scene) -> &mut Vec3 {
    &mut scene.level.flags.iter_mut().find(|flag| flag.id == 1).unwrap().position
}

/// An AI is called through the crowd's only doorway, which is at z = 150.
fn through_the_doorway(setup: &str) -> Scene {
    let mut level = crowd_level();
    level.objects.retain(|entry| entry.is_door());
    let setup = format!("goto 0 0 185; chr_location extra_0 0 0 60; {setup}");
    Scene::new(level, &setup, "sleep 2; ai2_comehere extra_0; sleep 5").of("extra_0")
}

#[test]
fn a_stored_tile_is_traced_to_its_quad() {
    let yard = open(&data("yard/level13_Final.dat"));
    let scene = Scene::new(yard, "", "ai2_movetoflag guard 1; sleep 5").of("guard");
    let scene = scene.says(&["tile 27, 12 of room 0", "because quad 6 ", "PF-4", DATA, "given up"]);
    assert_mentions(&scene.play().remarks, &["guard found no way at tick 1", "quad 6 "]);
}

#[test]
fn a_danger_tile_is_traced_to_its_quad_or_to_the_drop() {
    use crate::game::explain::tile::TileCause;
    let level = lab_level();
    let cause = |at| {
        let rooms = &level.environment.rooms;
        let room = rooms.at(at).unwrap();
        TileCause::of(&level, room, rooms.all[room].cell_at(at))
    };
    let TileCause::DangerQuad(quad) = cause(vec3(920.0, 0.0, 151.0)) else { panic!() };
    assert!(level.quads()[quad].flags.contains(QuadFlags::Danger));
    assert_eq!(cause(vec3(1000.0, 0.0, 170.0)), TileCause::Drop);
}

#[test]
fn a_door_that_bars_a_route_is_named_with_what_bars_it() {
    let failed = || has_failed("extra_0");
    through_the_doorway("door_lock 1")
        .says(&["door 1 is locked", "PF-2"])
        .assert_changed_by(&["door_unlock 1"], failed());
    through_the_doorway("door_jam 1")
        .says(&["door 1 is jammed"])
        .never_says("locked")
        .assert_changed_by(&["door_unjam 1"], failed());
    let why = through_the_doorway("door_lock 1").play().ask("door_unlock 1; sim_why extra_0");
    assert_mentions(&why, &["was locked then", "no longer", "needs its order again"]);
}

#[test]
fn an_obstacle_that_closes_the_way_is_named() {
    // The wall at z = 520 runs from x = 724 to 840, and the crates' rows close the ways round it.
    let mut scene = kicker("838 0 500", "ai2_movetoflag kicker 1; sleep 2");
    *goal(&mut scene) = vec3(838.0, 0.0, 545.0);
    let scene = scene.after("sim_object 106 position 725 5 501; sim_fit 106 16; sim_object 107 position 864 5 493; sim_fit 107 24");
    let scene = scene.says(&["marked by object 107", "+Z side", "PF-5"]).never_says("quad");
    scene.assert_changed_by(&["fix_dynamic_grid = 1"], has_failed("kicker"));
}

#[test]
fn so_is_a_character_that_does() {
    let line = ["walker", "dummy", "sleeper", "char_0"].into_iter().zip([718, 846, 864, 882]);
    let line = line.map(|(who, x)| {
        format!("ai2_idle {who}; chr_lock_active {who}; chr_location {who} {x} 0 522")
    });
    let mut scene = kicker("838 0 500", "sleep 2; ai2_movetoflag kicker 1; sleep 2");
    *goal(&mut scene) = vec3(838.0, 0.0, 545.0);
    let scene = scene.after("ai2_spawn sleeper").after(&Vec::from_iter(line).join("; "));
    scene.says(&["marked by", "an active character marks 5 by 5 tiles"]);
}

#[test]
fn a_goal_or_a_start_in_no_room_and_a_missing_link() {
    kicker("0 0 0", "goto 920 -60 170; sleep 2; ai2_comehere kicker; sleep 1").says(&[
        "the goal (920, -60, 170) is in no room",
        "60 units away",
        DATA,
    ]);
    kicker("-90 0 0", "ai2_movetoflag kicker 1; sleep 1")
        .says(&["it stands at (-90, 0, 0)", "room 0, 10 units away"]);
    kicker("0 0 0", "ai2_movetoflag kicker 44; sleep 1")
        .says(&["has no link at all", "ghost quad"]);
    let mut scene = kicker("0 0 0", "ai2_movetoflag kicker 1; sleep 1");
    goal(&mut scene).y = -20.0;
    scene.says(&["that is flag 1"]);
}

#[test]
fn an_ai_that_ends_short_of_its_goal_has_not_arrived() {
    let mut scene = kicker("305 0 -40", "ai2_movetoflag kicker 1; sleep 120");
    *goal(&mut scene) = vec3(305.0, 0.0, 1.0);
    scene.says(&["units short of (305, 0, 1)", "impassable because quad"]).never_says("arrived");
    kicker("0 0 30", "ai2_movetoflag kicker 0; sleep 120").says(&["arrived at tick"]);
    kicker("0 0 70", "ai2_movetoflag kicker 0; sleep 9").says(&["has not arrived yet"]);
}

#[test]
fn an_ai_that_is_routed_into_an_object_blames_the_grid() {
    let scene = kicker("333 0 440", "ai2_movetoflag kicker 1; sleep 70");
    let mut scene = scene.after("chr_facetoflag kicker 0");
    *goal(&mut scene) = vec3(333.0, 0.0, 484.0);
    let has_hit = |trial: &Trial| {
        trial.session.game().why(crate::sim::BodyId::Character(1)).contains("met the box")
    };
    scene
        .says(&["routed into object 119", "PF-5"])
        .assert_changed_by(&["fix_dynamic_grid = 1"], has_hit);
}

#[test]
fn a_missing_flag_or_path_is_named() {
    let script = "func main { ai2_movetoflag kicker 999; sleep 5; ai2_dopath kicker nowhere }";
    let mut trial = Trial::scripted(lab_level(), Some(script));
    assert_mentions(
        &trial.ask("sleep 2; sim_why kicker"),
        &["flag 999, which the level does not have"],
    );
    assert_mentions(&trial.ask("sleep 9; sim_why kicker"), &["patrol path nowhere"]);
    assert!(!trial.ask("ai2_movetoflag kicker 1; sim_why kicker").contains("does not have"));

    let mut scene = Scene::lab("", "sleep 5").of("walker");
    scene.level.flags.retain(|flag| flag.id != 84);
    scene.says(&["flag 84 of patrol square", DATA]);
    let mut scene = Scene::lab("", "sleep 5").of("kicker");
    scene.level.spawns[1].missing_patrol = Some(8);
    scene.says(&["patrol path 8, which the level does not have"]);
    Scene::lab("", "sleep 5").of("kicker").says(&["no job and no order"]);
}

#[test]
fn what_holds_an_ai_back_is_named() {
    let held = |setup| Scene::lab(setup, "sleep 60").of("walker");
    let stands = |trial: &Trial| trial.character("walker").body.position == vec3(755.0, 0.0, 275.0);
    held("ai2_passive walker 1")
        .says(&["passive"])
        .assert_changed_by(&["ai2_passive walker 0"], stands);
    held("begin_cutscene").says(&["cutscene"]).assert_changed_by(&["end_cutscene"], stands);
    held("sim_inactive_ais_move = 0")
        .assert_changed_by(&["sim_inactive_ais_move = 1", "chr_lock_active walker"], stands);
    let chump = Scene::lab("ai2_chump; ai2_chump_stop = 1; goto 0 0 60", "sleep 60").of("chump");
    chump.assert_changed_by(&["ai2_chump_stop = 0"], |trial| {
        trial.character("chump").position.z == 0.0
    });

    let mut scene = held("");
    scene.level.patrols[0].steps = vec![PatrolStep::MoveToFlagAndWait { flag: 82, ticks: 0 }];
    scene.says(&["0 frames is for good"]);
}
