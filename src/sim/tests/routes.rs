use glam::IVec2;

use super::*;
use crate::{
    level::rooms::Tile,
    sim::ai::{Job, RouteFailure, dynamic_grid::Obstacle},
};

fn sent(from: &str, flag: u32) -> Trial {
    let mut lab = lab();
    lab.run(&format!("goto -70 0 -70; chr_location kicker {from}; chr_lock_active kicker; ai2_setmovementmode kicker run; ai2_movetoflag kicker {flag}"));
    lab
}

fn distance_to(trial: &Trial, name: &str, flag: i32) -> f32 {
    trial
        .character(name)
        .body
        .position
        .distance(trial.session.game().level().flag(flag).unwrap().position)
}

/// PF-1
#[test]
fn a_point_belongs_to_the_room_of_its_own_storey() {
    let level = lab_level();
    let rooms = &level.environment.rooms;
    let floor = |point| rooms.at(point).map(|room| rooms.all[room].bounds.min.y);
    assert_eq!(
        (floor(vec3(340.0, 0.0, 200.0)), floor(vec3(340.0, 40.0, 200.0))),
        (Some(0.0), Some(40.0))
    );
    assert_eq!(
        (floor(vec3(-84.0, 0.0, 0.0)), floor(vec3(-86.0, 0.0, 0.0)), floor(Vec3::Y * -6.0)),
        (Some(0.0), None, None)
    );
    assert!(rooms.all[rooms.at(vec3(272.0, 2.0, 112.0)).unwrap()].is_stairs());
}

/// PF-3
#[test]
fn a_grid_starts_two_tiles_outside_its_room_and_marks_walls() {
    let level = lab_level();
    let room =
        &level.environment.rooms.all[level.environment.rooms.at(vec3(320.0, 0.0, -40.0)).unwrap()];
    assert_eq!(room.centre_of(IVec2::ZERO), room.bounds.min + vec3(-6.0, 0.0, -6.0));
    assert_eq!(
        [-40.0, 0.0].map(|z| room.tile(room.cell_at(vec3(305.0, 0.0, z)))),
        [Tile::Clear, Tile::Impassable]
    );
}

/// PF-2, PF-4, PF-6
#[test]
fn an_ai_goes_round_walls_through_rooms_and_up_stairs() {
    for (from, flag) in [("347 0 -60", 5), ("0 0 0", 34), ("580 0 260", 1)] {
        let mut lab = sent(from, flag);
        assert!(
            distance_to(lab.run("sleep 1500"), "kicker", flag as i32) <= 3.5,
            "to {flag}: {}",
            lab.remarks
        );
    }
    let mut lab = sent("220 0 60", 1);
    let turning = lab.watch(16, |lab| {
        (lab.character("kicker").facing.abs(), lab.character("kicker").body.position.z)
    });
    assert_near(turning[15].0, 16.0 * 3.6, 0.01);
    assert_eq!(turning[15].1, 60.0, "more than 120 degrees off course, it stands and turns");
}

/// PF-6, PF-7
#[test]
fn a_walking_ai_climbs_stairs_too() {
    let mut lab = sent("272 0 60", 34);
    lab.run("ai2_setmovementmode kicker walk");
    assert!(distance_to(lab.run("sleep 2000"), "kicker", 34) <= 3.5, "{}", lab.remarks);
}

/// PF-2, PF-4
#[test]
fn a_failed_route_names_what_refused_it() {
    assert_mentions(&sent("0 0 0", 44).run("sleep 2").remarks, &["kicker found no way", "room"]);
    let mut crowd = Trial::of(crowd_level());
    crowd.run(
        "door_lock 1; goto 0 0 170; chr_location extra_0 0 0 120; ai2_comehere extra_0; sleep 2",
    );
    assert_mentions(&crowd.remarks, &["door 1 is locked"]);
    // Between two blocks, in a gap that the grid has closed.
    let mut lab = lab();
    lab.run("chr_location kicker 588 0 -60; goto 588 0 15; ai2_comehere kicker; sleep 600");
    let failure = lab.character("kicker").brain.last_failure;
    assert!(
        matches!(failure, Some(RouteFailure::TileRefused { tile: Tile::Impassable, .. })),
        "{failure:?}"
    );
}

/// PF-6
#[test]
fn an_ai_gives_up_after_four_new_routes() {
    let mut lab = edited_lab(|level| {
        // A box that the grid does not know of, on top of the goal.
        let obstacle = entry(level, 119);
        obstacle.position = vec3(0.0, 5.0, 0.0);
        obstacle.scale = 1.5;
    });
    lab.run("goto -70 0 -70; chr_location kicker 0 0 -60; chr_lock_active kicker; ai2_movetoflag kicker 0; sleep 20000");
    assert!(
        matches!(lab.character("kicker").brain.last_failure, Some(RouteFailure::Stuck { .. })),
        "{}",
        lab.remarks
    );
}

/// PF-5
#[test]
fn an_object_marks_one_row_of_tiles_that_misses_it() {
    let mut lab = lab();
    lab.run("chr_lock_active walker");
    let level = &lab.session.game().level();
    let room = &level.environment.rooms.all[level.environment.rooms.at(lab.place(103)).unwrap()];
    let cells = |obstacle: Obstacle| {
        let mut cells = Vec::new();
        obstacle.for_each_cell(room, |cell| cells.push(cell));
        cells
    };
    let [character, object] = &Vec::from_iter(lab.world().obstacles(level, room).map(cells))[..]
    else {
        panic!()
    };
    assert_eq!(character.len(), 5 * 5 - 4);
    assert_eq!(
        *object,
        Vec::from_iter((-2..=2).map(|x| room.cell_at(lab.place(103)) + IVec2::new(x, 2)))
    );

    let crowd = Trial::of(crowd_level());
    let level = &crowd.session.game().level();
    assert_eq!(crowd.world().obstacles(level, &level.environment.rooms.all[0]).count(), 31);
}

/// UN-10
#[test]
fn a_patrol_visits_its_flags_seen_or_not_and_a_chump_follows() {
    for lock in ["", "chr_lock_active walker"] {
        let mut lab = lab();
        let distances = lab
            .run(lock)
            .watch(2600, |lab| [82, 83, 84, 85].map(|flag| distance_to(lab, "walker", flag)));
        assert!(
            (0..4).all(|flag| distances[100..].iter().any(|near| near[flag] <= 3.01)),
            "{lock}"
        );
    }
    let mut lab = lab();
    lab.run("ai2_chump; ai2_setmovementmode chump run; chr_teleport 0 5; sleep 900");
    assert!(lab.character("chump").position.distance(lab.feet()) <= 16.0, "{}", lab.remarks);
    lab.run("ai2_spawn sleeper; ai2_spawn sleeper; sim_expect characters.count 6; ai2_spawn sleeper force; sim_expect characters.count 7");
}

#[test]
fn ais_find_their_way_across_the_city() {
    let (mut arrived, mut failures) = (0, Vec::new());
    for (trip, lock) in (0..40).zip(["chr_lock_active citizen_0", ""].into_iter().cycle()) {
        let (from, to) = (trip * 7, 299 - trip * 3);
        let mut city = Trial::of(city_level());
        city.run(&format!(
            "obj_kill 101 190; chr_teleport citizen_0 {from}; {lock}; ai2_setmovementmode citizen_0 run; ai2_movetoflag citizen_0 {to}"
        ));
        while city.character("citizen_0").brain.job != Job::Idle && city.world().tick < 12_000 {
            city.run("sleep 100");
        }
        if distance_to(&city, "citizen_0", to) < 16.0 {
            arrived += 1;
        } else {
            failures.push(format!("{from} to {to}: {}", city.ask("ai2_report citizen_0")));
        }
    }
    assert_eq!(arrived, 40, "{failures:#?}");
}
