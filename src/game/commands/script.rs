//! Commands that print, and that take control from the player.

use super::{Table, particles::remove_dangerous};
use crate::{
    game::{
        Game,
        message::Tone,
        table::{Arguments, Outcome, action, parameters::*, readout},
    },
    sim::{Keys, TICKS_PER_SECOND},
};

const KEY_GROUPS: &[&str] = &[
    "keys_all",
    "keys_attack",
    "keys_crouch",
    "keys_hypo",
    "keys_inventory",
    "keys_jump",
    "keys_movement",
    "keys_pause",
    "keys_reload",
    "keys_walk",
];

pub const COMMANDS: Table = &[
    readout("dmsg", &[TEXT.repeated()], "Show a message on the screen.", |game, args| {
        print(game, args, Tone::Caption)
    }),
    readout("dprint", &[TEXT.repeated()], "Print a line.", |game, args| {
        print(game, args, Tone::Output)
    }),
    readout("console_print", &[TEXT.repeated()], "The same.", |game, args| {
        print(game, args, Tone::Output)
    }),
    readout("dump_docs", &[], "List every function and variable.", |game, _| {
        for name in crate::game::names() {
            game.print(name);
        }
        Ok(())
    }),
    action("input", &[ON], "Switch the player's input on or off.", |game, args| {
        game.input_gate.set_enabled(args.bool(0)?);
        Ok(())
    }),
    action(
        "lock_keys",
        &[Kind::Word(KEY_GROUPS).named("GROUP").optional()],
        "Lock all keys, or let one group through again.",
        lock_keys,
    ),
    action(
        "begin_cutscene",
        &[Kind::Keyword(&["weapon", "keepparticles", "jello"]).named("OPTION").repeated()],
        "Take control away, hold the AIs and letterbox the view.",
        |game, args| {
            if !args.mentions(0, "weapon") {
                game.world.player_mut().holstered = true;
            }
            if !args.mentions(0, "keepparticles") {
                remove_dangerous(game)?;
            }
            cutscene(game, true)
        },
    ),
    action("end_cutscene", &[], "Undo that.", |game, _| cutscene(game, false)),
    action(
        "timer_start",
        &[float("SECONDS"), FUNCTION],
        "Call a function when this time has run out.",
        |game, args| {
            let ticks = (args.float(0)? * TICKS_PER_SECOND as f32).round() as u32;
            let due = game.world.tick.saturating_add(ticks);
            game.requests.start_countdown(due, &args.text(1)?);
            Ok(())
        },
    ),
    action("timer_stop", &[], "Cancel that.", |game, _| {
        game.requests.stop_countdown();
        Ok(())
    }),
];

fn print(game: &mut Game, args: Arguments, tone: Tone) -> Outcome {
    let words: Vec<String> = args.0.iter().map(ToString::to_string).collect();
    game.say(tone, words.join(" "));
    Ok(())
}

fn cutscene(game: &mut Game, on: bool) -> Outcome {
    game.input_gate.set_cutscene(on);
    game.world.tuning.switches.ais_held = on;
    Ok(())
}

fn lock_keys(game: &mut Game, args: Arguments) -> Outcome {
    let Some(group) = args.optional(0, Arguments::text)? else {
        game.input_gate.lock_all_keys();
        return Ok(());
    };
    let keys = match group.to_ascii_lowercase().trim_start_matches("keys_") {
        "movement" => Keys::DIRECTIONS | Keys::TurnLeft | Keys::TurnRight,
        "attack" => Keys::Fire1 | Keys::Punch | Keys::Kick,
        "inventory" => Keys::Swap | Keys::Drop,
        "pause" | "hypo" | "reload" => Keys::empty(),
        "all" => Keys::all(),
        other => Keys::action(other).ok_or_else(|| format!("unknown group of keys `{group}`"))?,
    };
    game.input_gate.allow(keys);
    Ok(())
}
