//! Commands that make, place, hurt and drive characters.

use super::{Table, class_named, flag, ids::lacks};
use crate::{
    bsl::{Reply, Value, unknown_name},
    game::{
        Game,
        camera::Moment,
        describe::point,
        table::{
            Arguments, Outcome, action, keys_named, lookup, parameters::*, query, readout, until,
        },
    },
    sim::character::controls::PITCH_LIMIT,
    sim::{BodyId, Cause, character::Character},
};

pub const COMMANDS: Table = &[
    action(
        "chr_teleport",
        &[WHO, FLAG],
        "Move to a flag. The facing does not change.",
        |game, args| {
            let to = flag(&game.document, args.int(1)?)?.position;
            game.character(args)?.teleport(to);
            Ok(())
        },
    ),
    action("chr_facetoflag", &[WHO, FLAG], "Copy a flag's own facing.", |game, args| {
        let facing = flag(&game.document, args.int(1)?)?.facing;
        game.character(args)?.facing = facing;
        Ok(())
    }),
    action(
        "chr_location",
        &[INDEX, POINT.optional()],
        "Move to a point; without one, print where it is.",
        |game, args| {
            let index = game.indexed(args.value(0)?)?;
            match args.optional(1, Arguments::vector)? {
                Some(to) => game.world.characters[index].teleport(to),
                None => print_place(game, index),
            }
            Ok(())
        },
    ),
    action("chr_location_settocamera", &[INDEX], "Move to the game's camera.", |game, args| {
        let (index, eye) = (game.indexed(args.value(0)?)?, game.camera(Moment::NOW).eye);
        game.world.characters[index].teleport(eye);
        Ok(())
    }),
    action("goto", &[POINT], "Move the player.", |game, args| {
        game.world.player_mut().teleport(args.vector(0)?);
        Ok(())
    }),
    action(
        "sim_look",
        &[float("FACING"), float("PITCH").optional()],
        "Turn the player, in degrees: a facing of 0 is +Z and 90 is +X, and a positive pitch is up.",
        |game, args| {
            let pitch = args.optional(1, Arguments::float)?.unwrap_or(0.0);
            let player = game.world.player_mut();
            player.facing = args.float(0)?;
            player.pitch = pitch.clamp(-PITCH_LIMIT, PITCH_LIMIT);
            Ok(())
        },
    ),
    readout(
        "where",
        &[WHO.optional()],
        "Print a position. As in the game, it is one move late.",
        |game, args| {
            let index = args.0.first().map_or(Ok(game.world.focus), |who| game.who(who))?;
            print_place(game, index);
            Ok(())
        },
    ),
    readout("chr_who", &[], "List all characters with their indices.", |game, _| {
        list(game, f32::INFINITY)
    }),
    readout("who", &[], "List those within 200 units.", |game, _| list(game, 200.0)),
    action(
        "chr_holdkey",
        &[WHO, Kind::Action.named("ACTION"), TICKS],
        "Hold an input, such as `forward`, `jump`, `crouch`, `walk` or `fire1`.",
        |game, args| {
            let (key, ticks) = (keys_named(&args.text(1)?)?, args.count(2)?);
            game.character(args)?.controls.hold(key, ticks);
            Ok(())
        },
    ),
    action(
        "chr_nocollision",
        &[WHO, ON],
        "Switch off walls, floors, gravity and other bodies for it.",
        |game, args| switch(game, args, |character| &mut character.no_collision),
    ),
    action(
        "chr_focus",
        &[INDEX],
        "Follow another character; `ai2_takecontrol 0` then gives you its keys.",
        |game, args| {
            game.world.focus = game.indexed(args.value(0)?)?;
            game.world.activate(&game.document, game.world.focus);
            Ok(())
        },
    ),
    lookup("chr_is_player", &[WHO], "True for the player.", |game, args| {
        Ok(Reply::Value(Value::Bool(game.who(args.value(0)?)? == game.world.focus)))
    }),
    action(
        "chr_create",
        &[integer("SCRIPT_ID"), ignored("start")],
        "Create a character from an AISA entry.",
        |game, args| {
            let id = args.int(0)?;
            let record = game.document.spawns.iter().position(|spawn| spawn.script_id == Some(id));
            let known = game.document.spawns.iter().filter_map(|spawn| spawn.script_id);
            let record = record.ok_or_else(|| lacks("AISA entry with script id", id, known))?;
            game.world.spawn(&game.document, record, true);
            Ok(())
        },
    ),
    action("chr_delete", &[WHO], "Remove a character.", |game, args| {
        let index = game.who(args.value(0)?)?;
        if game.world.delete_character(index) {
            Ok(())
        } else {
            Err("the player cannot be deleted".into())
        }
    }),
    action(
        "chr_set_class",
        &[INDEX, Kind::CharacterClass.named("CLASS")],
        "Change its ONCC, by name or number, and with it its body, speed, jump and health.",
        |game, args| set_class(game, game.indexed(args.value(0)?)?, args.value(1)?),
    ),
    action(
        "chr_main_class",
        &[Kind::CharacterClass.named("CLASS")],
        "The same for the player.",
        |game, args| set_class(game, game.world.focus, args.value(0)?),
    ),
    action(
        "chr_changeteam",
        &[WHO, Kind::Team.named("TEAM")],
        "Change its team, by which trigger volumes filter.",
        |game, args| {
            let name = args.text(1)?;
            let unknown = |_| unknown_name("team", &name, Kind::Team.candidates(game));
            let team = name.parse().map_err(unknown)?;
            game.character(args)?.team = team;
            Ok(())
        },
    ),
    action("chr_set_health", &[WHO, integer("POINTS")], "Set its health.", |game, args| {
        set_health(game, game.who(args.value(0)?)?, args.int(1)?)
    }),
    action(
        "chr_health",
        &[INDEX, integer("POINTS").optional()],
        "Set its health, or print it.",
        |game, args| {
            let index = game.indexed(args.value(0)?)?;
            if args.has(1) {
                return set_health(game, index, args.int(1)?);
            }
            game.print(game.world.characters[index].health.to_string());
            Ok(())
        },
    ),
    action("chr_full_health", &[WHO], "Restore its health.", |game, args| {
        let index = game.who(args.value(0)?)?;
        set_health(game, index, game.world.characters[index].max_health)
    }),
    query(
        "chr_wait_health",
        &[WHO, integer("POINTS")],
        "Wait until its health is down to this.",
        |game, args| {
            let (index, points) = (game.who(args.value(0)?)?, args.int(1)?);
            Ok(until(game.world.characters[index].health <= points, || {
                let (name, who) =
                    (game.name(BodyId::Character(index)), game.script_name(index).ok()?);
                Some(format!(
                    "waits until {name} is down to {points} health, and nobody fights here; type `chr_set_health {who} {points}`"
                ))
            }))
        },
    ),
    action("chr_invincible", &[WHO, ON], "It takes no damage.", |game, args| {
        switch(game, args, |character| &mut character.invincible)
    }),
    action(
        "chr_unkillable",
        &[WHO, ON],
        "It takes damage but does not die of it.",
        |game, args| switch(game, args, |character| &mut character.unkillable),
    ),
    action(
        "chr_unstoppable",
        &[WHO, ON.optional()],
        "It is not knocked about; without ON, it is.",
        |game, args| {
            let on = args.optional(1, Arguments::bool)?.unwrap_or(false);
            game.character(args)?.unstoppable = on;
            Ok(())
        },
    ),
    action(
        "fall_front",
        &[],
        "Knock the player down forward. The forward key gets it up.",
        |game, _| fall(game, true),
    ),
    action("fall_back", &[], "Knock the player down backward.", |game, _| fall(game, false)),
];

pub fn switch(game: &mut Game, args: Arguments, field: fn(&mut Character) -> &mut bool) -> Outcome {
    *field(game.character(args)?) = args.bool(1)?;
    Ok(())
}

fn print_place(game: &mut Game, index: usize) {
    let character = &game.world.characters[index];
    game.print(format!(
        "{} is at {}, facing {:.0}",
        character.name,
        point(character.position),
        character.facing.rem_euclid(360.0)
    ));
}

fn list(game: &mut Game, reach: f32) -> Outcome {
    let player = game.world.player().position;
    let near = game
        .world
        .present_characters()
        .filter(|(_, character)| character.position.distance(player) <= reach);
    let lines: Vec<String> =
        near.map(|(index, _)| game.describer().character_summary(index)).collect();
    for line in lines {
        game.print(line);
    }
    Ok(())
}

fn fall(game: &mut Game, face_down: bool) -> Outcome {
    game.world.knock_down(&game.document, game.world.focus, face_down);
    Ok(())
}

fn set_class(game: &mut Game, index: usize, class: &Value) -> Outcome {
    let class = class_named(
        "class",
        class,
        game.document.classes.characters.iter().map(|class| &class.name),
    )?;
    game.world.change_class(&game.document, index, class);
    Ok(())
}

/// The dead stay dead.
fn set_health(game: &mut Game, index: usize, health: i32) -> Outcome {
    if health <= 0 {
        game.world.kill(&game.document, index, Cause::Wounds);
    } else if game.world.characters[index].is_alive() {
        game.world.characters[index].health = health;
    }
    Ok(())
}
