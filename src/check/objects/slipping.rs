//! An object whose origin is on the floor, pushed until it falls through.
//!
//! A pusher climbs its sphere and so becomes its nearest contact. The slide along the pusher leaves
//! a move into the floor too small to count (BO-2), and a floor that the origin is behind is ignored
//! (BO-3). Whether one push does that is a matter of last bits, so many are tried.

use glam::Vec3;

use super::about;
use crate::{
    check::{Code, Finding, Severity, code::Cause, trial::Ground},
    game::{describe, forecast::Footing, has_left_the_level},
    level::objects::ObjectEntry,
    sim::{BodyId, Event, Input, Keys, Party, character::ROOT_RADIUS, heading},
};

/// In units. An origin that is higher takes more neglected slides than a push was seen to give.
const HIGHEST_ORIGIN: f32 = 0.05;
const DIRECTIONS: u32 = 48;
/// Long enough to push it across a large hall.
const LONGEST_PUSH: u32 = 1500;
/// After this many ticks without a touch, the player has passed it by.
const PATIENCE: u32 = 45;
/// Long enough for the fall to be plain to see.
const FALL_TICKS: u32 = 30;

struct Push {
    start: Vec3,
    facing: f32,
    /// Until it is through the floor, and until the trial ends.
    ticks: [u32; 2],
    end: Vec3,
}

const ORIGIN_ON_THE_FLOOR: Cause = Cause::engine(
    "A floor does not hold an object whose origin is behind it by even a hair (BO-3), and a push at a wall can take it there (BO-2).",
    "`sim_fit ID` moves its origin to its middle and stands it on the floor, and `sim_export` writes the files.",
);

pub fn falls_through(entry: &ObjectEntry, floor: u32, what: &str) -> Finding {
    about(entry, Code::ObjectFallsForever, what).quad(floor).because(ORIGIN_ON_THE_FLOOR)
}

pub fn check(ground: &Ground, index: usize, footing: Footing) -> Option<Finding> {
    let entry = &ground.level.objects[index];
    if footing.support != Some(Party::Quad(footing.floor)) || footing.height > HIGHEST_ORIGIN {
        return None;
    }
    // Along the axes first, where the pusher does not slide off before a wall is reached.
    let turns = (0..DIRECTIONS).map(|turn| turn % 4 * (DIRECTIONS / 4) + turn / 4);
    let mut facings = turns.map(|turn| 360.0 * turn as f32 / DIRECTIONS as f32);
    let fall = facings.find_map(|facing| push(ground, index, facing));
    let finding = |verb: &str| {
        let floor = describe::quad(&ground.level, footing.floor);
        let what =
            format!("has its origin on {floor}, and {verb} through it when pushed into a wall");
        falls_through(entry, footing.floor, &what)
    };
    let Some(Push { start: Vec3 { x, y, z }, facing, ticks: [pushing, all], end }) = fall else {
        return footing.can_slip_through.then(|| finding("may fall").severity(Severity::Warning));
    };
    let replay = entry.script_id.map(|id| {
        let lines = [
            format!("sim_alone {x} {y} {z} {facing}"),
            format!("obj_create {id}"),
            "ob_show_debug = 1".into(),
            format!("chr_holdkey 0 forward {pushing}"),
            format!("sleep {all}"),
            format!("sim_expect \"object.{id}.position.y\" {} 0.3", end.y),
            format!("sim_why {id}"),
        ];
        ground.preamble().into_iter().chain(lines).collect()
    });
    Some(Finding { replay: replay.unwrap_or_default(), ..finding("falls") })
}

/// The player runs straight at it. `None` if it stays on the floor.
fn push(ground: &Ground, index: usize, facing: f32) -> Option<Push> {
    let (mut world, level) = (ground.world.clone(), &*ground.level);
    let (origin, radius) = (level.objects[index].position, world.objects[index].body.radius());
    let start = ground.floor(origin - heading(facing) * (radius + ROOT_RADIUS), 2.0, 2.0)?;
    if !ground.has_room(start) {
        return None;
    }
    world.player_mut().teleport(start);
    world.player_mut().facing = facing;
    world.create_object(level, index);

    let (mut pushing, mut last_touch) = (0, 0);
    loop {
        world.step(level, Input { keys: Keys::Forward, ..Input::default() });
        pushing += 1;
        let is_push =
            |event: &Event| matches!(event, Event::Pushed { body: BodyId::Object(_), .. });
        if world.events.drain(..).any(|event| is_push(&event)) {
            last_touch = pushing;
        }
        if world.floor_crossed_by(level, &world.objects[index].body).is_some() {
            break;
        }
        if pushing == LONGEST_PUSH || pushing > last_touch + PATIENCE {
            return None;
        }
    }
    let mut all = pushing;
    while all < pushing + FALL_TICKS && !has_left_the_level(&world.objects[index].body, level) {
        world.step(level, Input::default());
        all += 1;
    }
    Some(Push { start, facing, ticks: [pushing, all], end: world.objects[index].body.position })
}
