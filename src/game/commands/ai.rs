//! Commands that spawn AIs and send them about.

use super::{Table, characters::switch, flag};
use crate::{
    bsl::unknown_name,
    game::{
        Game,
        describe::point,
        message::Tone,
        table::{Arguments, Outcome, action, parameters::*, readout},
    },
    level::{
        classes::{Gait, find},
        placements::Spawn,
    },
    sim::{Cause, ai::Job, facing_of},
};

const MODES: &[&str] =
    &["creep", "crouch", "walk", "walk_noaim", "run", "run_noaim", "by_alert_level"];

pub const COMMANDS: Table = &[
    action(
        "ai2_spawn",
        &[Kind::CharacterRecord.named("NAME"), keyword(&["force"])],
        "Create a character from its CHAR record.",
        |game, args| {
            let name = args.text(0)?;
            let names = game.document.spawns.iter().map(|spawn| &spawn.name);
            let record = find(names.clone(), &name)
                .ok_or_else(|| unknown_name("character record", &name, names))?;
            let mut spawned = None;
            if !game.document.spawns[record].is_player {
                spawned = game.world.spawn(&game.document, record, args.mentions(1, "force"));
            }
            if spawned.is_none() {
                let rule = "a record spawns once, unless `force` is given";
                game.say(Tone::Note, format!("`{name}` is not spawned: {rule}"));
            }
            Ok(())
        },
    ),
    action("ai2_spawnall", &[], "Spawn every CHAR record.", |game, _| {
        for (record, spawn) in game.document.spawns.iter().enumerate() {
            if !spawn.is_player && spawn.script_id.is_none() {
                game.world.spawn(&game.document, record, false);
            }
        }
        Ok(())
    }),
    action("ai2_chump", &[], "Spawn a follower called `chump`.", |game, _| {
        let (leader, player) = (game.world.focus, game.world.player());
        let spawn = Spawn {
            name: "chump".into(),
            class: player.class,
            team: player.team,
            position: player.body.position,
            facing: player.facing,
            ..Spawn::default()
        };
        if let Some(index) = game.world.add_character(&game.document, &spawn, None) {
            game.world.characters[index].brain.assign(Job::Follow { leader, is_chump: true });
        }
        Ok(())
    }),
    action(
        "ai2_reset",
        &[Kind::Switch.named("PLAYER_TOO").optional()],
        "Put the AIs back as at the start.",
        |game, args| {
            let player_too = args.optional(0, Arguments::bool)?.unwrap_or(false);
            game.world.reset_ais(&game.document);
            if player_too {
                game.respawn();
            }
            Ok(())
        },
    ),
    action("ai2_kill", &[WHO.repeated()], "Kill these AIs, or all of them.", |game, args| {
        let named = args.0.iter().map(|who| game.who(who)).collect::<Outcome<Vec<_>>>()?;
        let victims = if named.is_empty() { ais(game) } else { named };
        for index in victims {
            game.world.kill(&game.document, index, Cause::Wounds);
        }
        Ok(())
    }),
    action("chr_kill_all_ai", &[], "Kill all AIs.", |game, _| {
        for index in ais(game) {
            game.world.kill(&game.document, index, Cause::Wounds);
        }
        Ok(())
    }),
    action(
        "ai2_movetoflag",
        &[WHO, FLAG, keyword(&["setfacing"])],
        "Find a route to a flag and follow it.",
        |game, args| {
            let (id, level) = (args.int(1)?, game.level().clone());
            let flag =
                flag(&level, id).inspect_err(|_| note_void(game, args, format!("flag {id}")))?;
            let job = Job::GoTo {
                goal: flag.position,
                radius: 0.0,
                facing: args.mentions(2, "setfacing").then_some(flag.facing),
            };
            assign(game, args, job)
        },
    ),
    action(
        "ai2_dopath",
        &[WHO, Kind::Patrol.named("PATH").optional()],
        "Walk a patrol path, by name.",
        |game, args| {
            if !args.has(1) {
                game.say_once(Tone::Note, "`ai2_dopath` without a path does nothing".into());
                return game.character(args).map(drop);
            }
            let (name, names) =
                (args.text(1)?, game.document.patrols.iter().map(|patrol| &patrol.name));
            let path = find(names.clone(), &name)
                .ok_or_else(|| unknown_name("patrol path", &name, names))
                .inspect_err(|_| note_void(game, args, format!("patrol path {name}")))?;
            assign(game, args, Job::patrol(path))
        },
    ),
    action(
        "ai2_comehere",
        &[WHO.optional()],
        "Go to the player; without WHO, every AI does.",
        |game, args| assign(game, args, Job::approach(game.world.player().position)),
    ),
    action("ai2_followme", &[WHO.optional()], "Keep following the player.", |game, args| {
        assign(game, args, Job::Follow { leader: game.world.focus, is_chump: false })
    }),
    action("ai2_idle", &[WHO], "Stand still.", |game, args| assign(game, args, Job::Idle)),
    action(
        "ai2_setjobstate",
        &[WHO],
        "Make what it is doing its job. Without combat, nothing draws it away anyway.",
        |game, args| game.character(args).map(drop),
    ),
    action(
        "ai2_setmovementmode",
        &[WHO, choice("MODE", MODES).optional()],
        "Its gait: `creep`, `walk` or `run`, with or without `_noaim`. Until it is given one, an AI walks.",
        |game, args| {
            let mode = args.optional(1, |args, index| args.choice(index, MODES))?;
            game.character(args)?.brain.gait = match mode.map(|mode| MODES[mode]) {
                Some("creep" | "crouch") => Gait::Crouch,
                Some("run" | "run_noaim") => Gait::Run,
                _ => Gait::Walk,
            };
            Ok(())
        },
    ),
    action("ai2_lookatme", &[WHO.optional()], "Turn to the player.", |game, args| {
        for index in chosen(game, args)? {
            look(game, index, game.world.focus);
        }
        Ok(())
    }),
    action("ai2_lookatchar", &[WHO, WHO], "The first turns to the second.", |game, args| {
        look(game, game.who(args.value(0)?)?, game.who(args.value(1)?)?);
        Ok(())
    }),
    action(
        "ai2_passive",
        &[WHO, ON],
        "It stops patrolling and following, but still takes orders.",
        passive,
    ),
    action("chr_freeze", &[WHO, ON], "The same as `ai2_passive`.", passive),
    action("chr_neutral", &[WHO, ON], "The same as `ai2_passive`.", passive),
    action("ai2_allpassive", &[ON], "The same for every AI.", |game, args| {
        let on = args.bool(0)?;
        for index in ais(game) {
            game.world.characters[index].brain.passive = on;
        }
        Ok(())
    }),
    action(
        "ai2_takecontrol",
        &[ON],
        "Whether the AI's movement, rather than your keys, steers the player.",
        |game, args| {
            game.world.player_mut().brain.steers = args.bool(0)?;
            Ok(())
        },
    ),
    action("chr_lock_active", &[WHO], "Keep it active, seen or not.", |game, args| {
        game.character(args)?.locked_active = true;
        activate(game, args)
    }),
    action("chr_unlock_active", &[WHO], "Release that lock.", |game, args| {
        game.character(args)?.locked_active = false;
        Ok(())
    }),
    action("ai2_active", &[WHO], "Make it active now.", activate),
    action("ai2_inactive", &[WHO], "Make it inactive now.", |game, args| {
        let index = game.who(args.value(0)?)?;
        game.world.deactivate(index);
        Ok(())
    }),
    readout("ai2_report", &[WHO.optional()], "Print what an AI is doing.", report),
    readout("ai2_report_verbose", &[WHO.optional()], "The same.", report),
    readout("ai2_printbnvindex", &[], "Print the room that the player is in.", |game, _| {
        game.print(game.describer().room_summary());
        Ok(())
    }),
    readout(
        "ai2_findconnections",
        &[ignored("DISTANCE")],
        "List the links out of the player's room.",
        |game, _| {
            let level = game.document.clone();
            let rooms = &level.environment.rooms;
            let room = rooms.at(game.world.player().position).ok_or("the player is in no room")?;
            for link in &rooms.links[rooms.all[room].links.clone()] {
                game.print(format!(
                    "room {room} to room {} through {} at {}",
                    link.to,
                    crate::game::describe::quad_name(&level, link.quad),
                    point(link.middle())
                ));
            }
            Ok(())
        },
    ),
];

fn ais(game: &Game) -> Vec<usize> {
    game.world
        .present_characters()
        .filter(|&(index, character)| character.is_ai && index != game.world.focus)
        .map(|(index, _)| index)
        .collect()
}

/// The one named, or else all.
fn chosen(game: &Game, args: Arguments) -> Outcome<Vec<usize>> {
    args.0.first().map_or_else(|| Ok(ais(game)), |who| Ok(vec![game.who(who)?]))
}

/// So that `sim_why` can tell why an AI never set off.
fn note_void(game: &mut Game, args: Arguments, lacked: String) {
    for index in chosen(game, args).unwrap_or_default() {
        game.history.note_order(&game.world, index, Some(lacked.clone()));
    }
}

fn assign(game: &mut Game, args: Arguments, job: Job) -> Outcome {
    for index in chosen(game, args)? {
        game.history.note_order(&game.world, index, None);
        let character = &mut game.world.characters[index];
        character.brain.assign(job);
        if !character.brain.steers {
            game.say(Tone::Note, "the player follows orders only after `ai2_takecontrol 1`");
        }
    }
    Ok(())
}

fn passive(game: &mut Game, args: Arguments) -> Outcome {
    switch(game, args, |character| &mut character.brain.passive)
}

fn activate(game: &mut Game, args: Arguments) -> Outcome {
    let index = game.who(args.value(0)?)?;
    game.world.activate(&game.document, index);
    Ok(())
}

fn look(game: &mut Game, index: usize, at: usize) {
    let characters = &mut game.world.characters;
    characters[index].facing = facing_of(characters[at].position - characters[index].position);
}

fn report(game: &mut Game, args: Arguments) -> Outcome {
    for index in chosen(game, args)? {
        game.print(format!(
            "{}; {}",
            game.describer().character_summary(index),
            game.describer().job_summary(index)
        ));
    }
    Ok(())
}
