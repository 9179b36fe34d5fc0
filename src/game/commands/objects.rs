//! Commands for OBOA objects and the level's quads.

use super::{Table, animation, id_range, ids, objects_between};
use crate::{
    bsl::Reply,
    game::{
        Game, describe,
        message::Tone,
        table::{Arguments, Outcome, action, parameters::*, query, readout, when},
    },
    sim::playback::Playback,
};

pub const COMMANDS: Table = &[
    action(
        "obj_create",
        &[FIRST, LAST.optional()],
        "Bring the objects with these script ids into the world.",
        |game, args| {
            for index in range(game, args)? {
                game.world.create_object(&game.document, index);
            }
            Ok(())
        },
    ),
    action("obj_kill", &[FIRST, LAST.optional()], "Remove them.", |game, args| {
        for index in range(game, args)? {
            game.world.kill_object(index);
        }
        Ok(())
    }),
    action(
        "obj_hide",
        &[FIRST, LAST.optional()],
        "Stop drawing them, and turn their collision off.",
        |game, args| show(game, args, false),
    ),
    action(
        "obj_show",
        &[FIRST, LAST.optional()],
        "Draw them again. Collision returns unless they have NoCollision.",
        |game, args| show(game, args, true),
    ),
    action(
        "obj_force_draw",
        &[FIRST, LAST.optional()],
        "Never cull them. Nothing that could be seen is culled here anyway.",
        |game, args| range(game, args).map(drop),
    ),
    action(
        "obj_shade",
        &[FIRST, LAST, Kind::Vector.named("R G B")],
        "Tint them; channels run from 0 to 1.",
        |game, args| {
            let (tint, objects) = (args.vector(2)?, range(game, args)?);
            game.looks.object_tints.extend(objects.into_iter().map(|index| (index, tint)));
            Ok(())
        },
    ),
    action(
        "env_anim",
        &[FIRST, LAST.optional()],
        "Start the OBAN that each of these objects holds.",
        animate,
    ),
    query(
        "env_anim_block",
        &[FIRST, LAST.optional()],
        "Wait until theirs have ended, then start them.",
        |game, args| {
            let objects = range(game, args)?;
            after_playing(game, &objects, args, animate)
        },
    ),
    action(
        "env_setanim",
        &[OBJECT_ID, OBAN],
        "Give an object another OBAN, and start it.",
        set_animation,
    ),
    query(
        "env_setanim_block",
        &[OBJECT_ID, OBAN],
        "Wait until its OBAN has ended, then do the same.",
        |game, args| {
            let objects = objects_between(&game.document, args.int(0)?, args.int(0)?)?;
            after_playing(game, &objects, args, set_animation)
        },
    ),
    action(
        "debug_env_anim",
        &[OBAN.optional()],
        "Draw an OBAN's path; with no name, stop.",
        |game, args| {
            game.looks.traced_animation = args
                .optional(0, Arguments::text)?
                .map(|name| animation(game, &name))
                .transpose()?;
            Ok(())
        },
    ),
    action(
        "env_show",
        &[Kind::QuadId.named("ID"), ON],
        "Show or hide the quads with this script id. Hidden quads do not collide.",
        |game, args| {
            let quads = ids::quads(&game.document, args.int(0)?)?;
            game.world.show_quads(quads, args.bool(1)?);
            Ok(())
        },
    ),
    action(
        "env_shade",
        &[integer("FIRST"), LAST, Kind::Vector.named("R G B")],
        "Replace the baked light of the quads with these script ids.",
        |game, args| {
            let ids = id_range(args.int(0)?, args.int(1)?);
            let light = args.vector(2)?;
            let scripted = &game.document.environment.scripted;
            let found = Vec::from_iter(scripted.range(ids.clone()).map(|(&id, _)| id));
            if found.is_empty() {
                let (first, last) = ids.into_inner();
                let text = format!("`env_shade` finds no quad with an id from {first} to {last}");
                game.say_once(Tone::Note, text);
            }
            for id in found {
                game.looks.quad_light.insert(id, light);
            }
            Ok(())
        },
    ),
    readout(
        "ph_status",
        &[],
        "Print the bodies in use by kind, the peak, and those refused.",
        |game, _| {
            game.print(describe::budget(&game.world));
            for body in describe::refused(&game.world) {
                game.print(format!("refused: {}", game.name(body)));
            }
            Ok(())
        },
    ),
];

fn range(game: &mut Game, args: Arguments) -> Outcome<Vec<usize>> {
    let first = args.int(0)?;
    let last = args.optional(1, Arguments::int)?.unwrap_or(first);
    if let Some(remark) = ids::backwards(first, last) {
        game.say_once(Tone::Note, remark);
    }
    objects_between(&game.document, first, last)
}

/// Those of `objects` that are in the world, of which there must be some.
fn existing(game: &Game, mut objects: Vec<usize>) -> Outcome<Vec<usize>> {
    if objects.iter().all(|&index| !game.world.objects[index].created) {
        objects.first().map(|&first| game.present_object(first)).transpose()?;
    }
    objects.retain(|&index| game.world.objects[index].created);
    Ok(objects)
}

fn show(game: &mut Game, args: Arguments, shown: bool) -> Outcome {
    let objects = range(game, args)?;
    for index in existing(game, objects)? {
        game.world.show_object(&game.document, index, shown);
    }
    Ok(())
}

fn animate(game: &mut Game, args: Arguments) -> Outcome {
    let objects = range(game, args).and_then(|objects| existing(game, objects))?;
    if objects.iter().all(|&index| game.world.objects[index].playback.is_none()) {
        return Err(format!(
            "{} has no OBAN; `env_setanim` gives it one",
            game.document.objects[objects[0]].label()
        ));
    }
    for index in objects {
        game.world.start_animation(index);
    }
    Ok(())
}

fn set_animation(game: &mut Game, args: Arguments) -> Outcome {
    let animation = animation(game, &args.text(1)?)?;
    for index in existing(game, objects_between(&game.document, args.int(0)?, args.int(0)?)?)? {
        game.world.set_animation(index, animation.clone());
        game.world.start_animation(index);
    }
    Ok(())
}

/// Assumed to block as the camera's commands do: before starting, not after.
fn after_playing(
    game: &mut Game,
    objects: &[usize],
    args: Arguments,
    then: fn(&mut Game, Arguments) -> Outcome,
) -> Outcome<Reply> {
    let objects = objects.iter().map(|&index| &game.world.objects[index]).filter(|it| it.created);
    let playing = objects.filter_map(|object| object.playback.as_ref().filter(|it| it.playing));
    match playing.map(Playback::loops).max() {
        Some(true) => {
            Ok(Reply::Stall("waits for the end of an OBAN that loops; type `sim_skip`".into()))
        }
        busy => when(busy.is_none(), || then(game, args)),
    }
}
