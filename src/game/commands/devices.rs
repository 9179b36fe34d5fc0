//! Commands for consoles, lasers, turrets and glass.

use super::{Table, ids};
use crate::{
    bsl::{Reply, Value},
    collide::Sphere,
    game::{
        Game,
        table::{Arguments, Outcome, action, lookup, parameters::*, readout},
    },
    level::devices::{EVERY, Laser},
    sim::{console::ConsoleState, laser::LaserState},
};

const CONSOLE: Parameter = Kind::Console.named("ID");
const LASER: Parameter = Kind::Laser.named("ID");
const TURRET: Parameter = Kind::Turret.named("ID");
const FIRST_QUAD: Parameter = Kind::QuadId.named("FIRST");
/// Ours: `sim_break` without ids reaches this many units from the player's pelvis.
const ARMS_REACH: f32 = 20.0;

pub const COMMANDS: Table = &[
    action("console_activate", &[CONSOLE], "Let a console be used; 65535 is all.", |game, args| {
        switch_consoles(game, args, true)
    }),
    action(
        "console_deactivate",
        &[CONSOLE.optional()],
        "Undo that; without an id, for all.",
        |game, args| switch_consoles(game, args, false),
    ),
    action(
        "console_reset",
        &[CONSOLE.optional()],
        "Make it unused, and active if it was so at the start.",
        |game, args| {
            for index in ids::consoles(&game.document, id_or_all(args)?)? {
                game.world.consoles[index] = ConsoleState::new(&game.document.consoles[index]);
            }
            Ok(())
        },
    ),
    action("sim_use", &[CONSOLE], "Use a console from wherever the player is.", |game, args| {
        for index in ids::consoles(&game.document, args.int(0)?)? {
            game.world.use_console(&game.document, game.world.focus, index);
        }
        Ok(())
    }),
    action("trig_activate", &[LASER], "Switch a laser on.", |game, args| {
        change_lasers(game, args, |state, _| state.active = true)
    }),
    action("trig_deactivate", &[LASER], "Switch it off.", |game, args| {
        change_lasers(game, args, |state, _| state.active = false)
    }),
    action(
        "trig_hide",
        &[LASER],
        "Hide it. It moves on, but nothing sets it off.",
        |game, args| change_lasers(game, args, |state, _| state.hidden = true),
    ),
    action("trig_show", &[LASER], "Undo that.", |game, args| {
        change_lasers(game, args, |state, _| state.hidden = false)
    }),
    action(
        "trig_speed",
        &[LASER, float("FACTOR")],
        "Give it this many times the speed of its record.",
        |game, args| {
            let factor = args.float(1)?;
            change_lasers(game, args, |state, laser| state.speed = laser.speed * factor)
        },
    ),
    action("trig_reset", &[LASER], "Put it back as at the start.", |game, args| {
        change_lasers(game, args, LaserState::reset)
    }),
    action(
        "turret_activate",
        &[TURRET],
        "Switch a turret on. It neither aims nor fires.",
        |game, args| switch_turrets(game, args, true),
    ),
    action("turret_deactivate", &[TURRET], "Switch it off.", |game, args| {
        switch_turrets(game, args, false)
    }),
    action("turret_reset", &[TURRET], "The same, since every turret starts off.", |game, args| {
        switch_turrets(game, args, false)
    }),
    readout("sim_machines", &[], "List the consoles, lasers and turrets.", |game, _| {
        let describer = game.describer();
        let consoles = (0..game.world.consoles.len()).map(|it| describer.console_in_full(it));
        let lasers = (0..game.world.lasers.len()).map(|it| describer.laser_in_full(it));
        let turrets = (0..game.world.turrets.len()).map(|it| describer.turret_summary(it));
        let lines = Vec::from_iter(consoles.chain(lasers).chain(turrets));
        if lines.is_empty() {
            game.print("the level has no console, laser or turret");
        }
        lines.into_iter().for_each(|line| game.print(line));
        Ok(())
    }),
    lookup(
        "env_broken",
        &[FIRST_QUAD, LAST.optional()],
        "The number of script ids in the range whose quads are all broken.",
        |game, args| {
            let groups = quads(game, args)?.into_iter();
            let broken =
                groups.filter(|quads| quads.iter().all(|&quad| game.world.is_broken(quad)));
            Ok(Reply::Value(Value::Int(broken.count() as i32)))
        },
    ),
    action(
        "sim_break",
        &[FIRST_QUAD.optional(), LAST.optional()],
        "Break the glass that has these script ids; without any, that within 20 units of the player.",
        break_glass,
    ),
];

fn id_or_all(args: Arguments) -> Outcome<i32> {
    Ok(args.optional(0, Arguments::int)?.unwrap_or(EVERY.into()))
}

fn switch_consoles(game: &mut Game, args: Arguments, on: bool) -> Outcome {
    for index in ids::consoles(&game.document, id_or_all(args)?)? {
        game.world.consoles[index].active = on;
    }
    Ok(())
}

fn change_lasers(
    game: &mut Game,
    args: Arguments,
    change: impl Fn(&mut LaserState, &Laser),
) -> Outcome {
    for index in ids::lasers(&game.document, args.int(0)?)? {
        change(&mut game.world.lasers[index], &game.document.lasers[index]);
    }
    Ok(())
}

fn switch_turrets(game: &mut Game, args: Arguments, on: bool) -> Outcome {
    for index in ids::turrets(&game.document, args.int(0)?)? {
        game.world.turrets[index].on_since = on.then_some(game.world.tick);
    }
    Ok(())
}

fn quads<'a>(game: &'a Game, args: Arguments) -> Outcome<Vec<&'a [u32]>> {
    let first = args.int(0)?;
    ids::quads_between(&game.document, first, args.optional(1, Arguments::int)?.unwrap_or(first))
}

fn break_glass(game: &mut Game, args: Arguments) -> Outcome {
    let count = if args.has(0) {
        let named = quads(game, args)?.concat();
        named.into_iter().filter(|&quad| game.world.break_quad(&game.document, quad)).count()
    } else {
        let centre = game.world.player().pelvis(&game.world.tuning);
        game.world.break_quads_within(&game.document, Sphere { centre, radius: ARMS_REACH })
    };
    game.print(match count {
        0 => "no whole glass is there; `sim_show_glass = 1` draws what can break".into(),
        1 => "broke 1 quad".into(),
        _ => format!("broke {count} quads"),
    });
    Ok(())
}
