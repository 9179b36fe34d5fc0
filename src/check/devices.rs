//! Findings about consoles and lasers (CO, LA).

use glam::Vec3;

use super::{Code, Finding, Severity, code::Cause, scripts::written_id, trial::Ground};
use crate::{
    bsl::Program,
    format::device::Signal,
    game::bake::has_own_scripts,
    game::describe::{point, tenths},
    level::{
        Level,
        devices::{Console, Machine, reaches},
    },
    sim::{
        Event, Input, Keys,
        console::{Attempt, REACH_UP},
        facing_of,
    },
};

/// CO-3: the places that are tried, in units in front of the marker and beside it.
const DISTANCES: [f32; 6] = [4.0, 2.0, 6.0, 8.0, 9.5, 0.0];
const SIDES: [f32; 5] = [0.0, 4.0, -4.0, 7.0, -7.0];
/// Longer than CO-4 lets an attempt take.
const PATIENCE: u32 = 600;
/// A beam that is shorter than this many units at every frame is inside something.
const SHORTEST_BEAM: f32 = 1.0;
const FRAMES_TRIED: i32 = 64;

const NEVER_ON: Cause = Cause::data(
    "A laser with a time off and no time on is never on (LA-4).",
    "Give it a TimeOn, or make TimeOff 0.",
);

pub fn check(ground: &Ground) -> Vec<Finding> {
    let level = &*ground.level;
    let consoles = (0..level.consoles.len()).filter_map(|index| unusable(ground, index));
    let lasers = (0..level.lasers.len()).flat_map(|it| blind(ground, it).or(repeats(level, it)));
    let idle = level.machines().filter_map(|it| never_active(level, &ground.program, it));
    consoles.chain(lasers).chain(idle).collect()
}

fn about(level: &Level, machine: Machine, code: Code, what: &str) -> Finding {
    let at = level.place_of(machine);
    Finding::new(code, format!("{}, at {}, {what}", level.label_of(machine), point(at))).at(at)
}

/// Where the player could stand to press the key.
pub fn places_before<'a>(ground: &'a Ground, console: &'a Console) -> impl Iterator<Item = Vec3> {
    let pelvis = ground.world.player().pelvis_height(&ground.world.tuning);
    let offsets = SIDES.into_iter().flat_map(move |side| {
        DISTANCES.map(|back| Vec3::Y.cross(console.ahead) * side - console.ahead * back)
    });
    let feet = offsets.map(move |offset| console.marker + offset - Vec3::Y * pelvis);
    feet.filter_map(|at| ground.floor(at, REACH_UP, REACH_UP)).filter(|&at| ground.has_room(at))
}

/// A stand-in's marker is only a guess, so nothing is said of it.
fn unusable(ground: &Ground, index: usize) -> Option<Finding> {
    let (level, machine) = (&*ground.level, Machine::Console(index));
    let console = &level.consoles[index];
    if level.missing.contains(&format!("CONS{}", console.class)) {
        return None;
    }
    let mut nearest_miss = None;
    for start in places_before(ground, console) {
        match attempt(ground, index, start) {
            (Some(Attempt::Used), _) => return None,
            (Some(Attempt::TimedOut(distance)), ticks) => {
                nearest_miss = Some((start, ticks, Some(distance)))
            }
            (_, ticks) => _ = nearest_miss.get_or_insert((start, ticks, None)),
        }
    }
    let Some((start, ticks, distance)) = nearest_miss else {
        let what = format!(
            "has no floor with room to stand in reach of its marker, {}",
            point(console.marker)
        );
        return Some(about(level, machine, Code::ConsoleUnusable, &what));
    };
    let what = match distance {
        Some(distance) => format!(
            "is used from {}, and the player gets no nearer to that than {} units",
            point(console.stand()),
            tenths(distance)
        ),
        None => "is behind something, or nearer another console, from every place in reach".into(),
    };
    let (Vec3 { x, y, z }, id) = (start, console.id);
    let mut replay = ground.preamble();
    replay.extend([
        format!("sim_alone {x} {y} {z} {}", facing_of(console.ahead)),
        format!("console_activate {id}"),
        "chr_holdkey 0 action 1".into(),
        format!("sleep {ticks}"),
        format!("sim_expect \"console.{id}.used\" false"),
        "sim_why".into(),
    ]);
    Some(Finding { replay, ..about(level, machine, Code::ConsoleUnusable, &what) })
}

/// What comes of a press of the key, and after how many ticks.
fn attempt(ground: &Ground, index: usize, start: Vec3) -> (Option<Attempt>, u32) {
    let mut world = ground.world_with_player(start, facing_of(ground.level.consoles[index].ahead));
    world.consoles[index].active = true;
    for tick in 1..=PATIENCE {
        let keys = if tick == 1 { Keys::Action } else { Keys::empty() };
        world.step(&ground.level, Input { keys, ..Input::default() });
        for event in world.events.drain(..) {
            if let Event::Console { console, attempt, .. } = event {
                return ((console == index).then_some(attempt), tick);
            }
        }
    }
    (None, PATIENCE)
}

fn blind(ground: &Ground, index: usize) -> Option<Finding> {
    let (level, machine) = (&*ground.level, Machine::Laser(index));
    let laser = &level.lasers[index];
    if laser.ticks_on == 0 && laser.ticks_off > 0 {
        return Some(about(level, machine, Code::LaserBlind, "is never on").because(NEVER_ON));
    }
    let frames = laser.rail.as_ref()?.path.frames();
    let tried = (0..frames).step_by((frames / FRAMES_TRIED + 1) as usize);
    let mut beams = tried.filter_map(|frame| ground.world.beam_at(level, index, frame));
    beams
        .all(|beam| beam.span.length() < SHORTEST_BEAM)
        .then(|| about(level, machine, Code::LaserBlind, "has a beam that ends where it starts"))
}

fn repeats(level: &Level, index: usize) -> Option<Finding> {
    let laser = &level.lasers[index];
    let function = laser.events.iter().find_map(|event| match event {
        Signal::Script(name) if laser.emitters > 1 => Some(name),
        _ => None,
    })?;
    let what = format!("has {} emitters, so it calls `{function}` on every frame", laser.emitters);
    Some(
        about(level, Machine::Laser(index), Code::LaserRepeats, &what).value(laser.emitters.into()),
    )
}

fn never_active(level: &Level, program: &Program, machine: Machine) -> Option<Finding> {
    let (starts_active, id, command) = match machine {
        Machine::Door(_) => return None,
        Machine::Console(it) => {
            (level.consoles[it].starts_active, level.consoles[it].id, "console_activate")
        }
        Machine::Laser(it) => {
            (level.lasers[it].starts_active, level.lasers[it].id, "trig_activate")
        }
    };
    let activates = |signal: &Signal| match (machine, signal) {
        (Machine::Console(_), &Signal::ConsoleOn(named))
        | (Machine::Laser(_), &Signal::LaserOn(named)) => reaches(named, id),
        _ => false,
    };
    let mut calls = program.uses().filter(|(_, used)| &*used.name == command);
    let may_be_named = |named: Option<i32>| named.is_none_or(|named| reaches(named as u16, id));
    let is_idle = !starts_active
        && has_own_scripts(program)
        && level.machine_that(activates).is_none()
        && !calls.any(|(_, used)| may_be_named(written_id(used, 0)));
    is_idle.then(|| {
        let is_scenery = level.events_of(machine).is_empty();
        about(level, machine, Code::NeverActivated, "starts inactive, and nothing activates it")
            .advising("COMMAND", &format!("{command} {id}"))
            .severity(if is_scenery { Severity::Note } else { Severity::Warning })
    })
}
