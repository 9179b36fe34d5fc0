//! Commands for doors and trigger volumes.

use super::{Table, ids};
use crate::{
    bsl::{Reply, Value, unknown_name},
    game::{
        Game,
        describe::point,
        table::{Arguments, Outcome, action, lookup, parameters::*, readout},
    },
    level::classes::find,
    sim::{
        Cause,
        door::DoorState,
        volume::{ENTRY, EXIT, SCRIPT_OFF, VOLUME_OFF, VolumeState},
    },
};

const DOOR: Parameter = Kind::Door.named("ID");
const VOLUME: Parameter = Kind::Volume.named("NAME");
const VOLUME_ID: Parameter = Kind::VolumeId.named("ID");
const SCRIPTS: &[&str] = &["entry", "inside", "exit", "all"];
const WHICH: Parameter = choice("WHICH", SCRIPTS);

pub const COMMANDS: Table = &[
    action(
        "door_open",
        &[DOOR],
        "Open the first door with this id, even if it is locked or jammed.",
        |game, args| {
            if let Some(&door) = doors(game, args)?.first() {
                game.world.open_door(&game.document, door, None);
            }
            Ok(())
        },
    ),
    action("door_close", &[DOOR], "Close it.", |game, args| {
        if let Some(&door) = doors(game, args)?.first() {
            game.world.close_door(&game.document, door);
        }
        Ok(())
    }),
    action("door_lock", &[DOOR], "Lock every door with this id; 65535 is all.", |game, args| {
        change(game, args, |door| door.locked = true)
    }),
    action("door_unlock", &[DOOR], "Undo that.", |game, args| {
        change(game, args, |door| door.locked = false)
    }),
    action("door_jam", &[DOOR], "Stop it from opening or closing by itself.", |game, args| {
        change(game, args, |door| door.jammed = true)
    }),
    action("door_unjam", &[DOOR], "Undo that.", |game, args| {
        change(game, args, |door| door.jammed = false)
    }),
    readout("door_printall", &[], "Print every door.", |game, _| print_doors(game, f32::INFINITY)),
    readout("door_printnearby", &[], "Print those within 100 units.", |game, _| {
        print_doors(game, 100.0)
    }),
    action(
        "reset_mechanics",
        &[],
        "Put doors, trigger volumes, consoles, lasers and turrets back as at the start.",
        |game, _| {
            game.world.reset_doors(&game.document);
            game.world.reset_devices(&game.document);
            game.world.volumes = game.document.volumes.iter().map(VolumeState::new).collect();
            Ok(())
        },
    ),
    action(
        "trigvolume_enable",
        &[VOLUME, ON, WHICH.optional()],
        "Switch a volume, or its `entry`, `inside` or `exit` script, or `all` three.",
        |game, args| {
            let (volume, on) = (named(game, args)?, args.bool(1)?);
            let bits = if args.has(2) {
                scripts(args, 2)?.map(|script| SCRIPT_OFF << script).sum()
            } else {
                VOLUME_OFF
            };
            let flags = &mut game.world.volumes[volume].flags;
            *flags = if on { *flags & !bits } else { *flags | bits };
            Ok(())
        },
    ),
    action(
        "trigvolume_setscript",
        &[VOLUME, FUNCTION, WHICH],
        "Point one of its scripts at another function.",
        |game, args| {
            let volume = named(game, args)?;
            let function = args.text(1)?;
            for script in scripts(args, 2)? {
                game.world.volumes[volume].scripts[script] = function.as_str().into();
            }
            Ok(())
        },
    ),
    action(
        "trigvolume_trigger",
        &[VOLUME, WHICH.optional(), WHO.optional()],
        "Fire one of its scripts by hand.",
        |game, args| {
            let volume = named(game, args)?;
            let who = args.0.get(2).map_or(Ok(game.world.focus), |who| game.who(who))?;
            for script in args.optional(1, scripts)?.unwrap_or(ENTRY..=ENTRY) {
                let function = game.world.volumes[volume].scripts[script].clone();
                if let Some(call) = game.call_naming(function, who) {
                    game.requests.call(call);
                }
            }
            Ok(())
        },
    ),
    action("trigvolume_reset", &[VOLUME], "Restore its flags and scripts.", |game, args| {
        let volume = named(game, args)?;
        game.world.volumes[volume] = VolumeState::new(&game.document.volumes[volume]);
        Ok(())
    }),
    lookup(
        "trigvolume_count",
        &[VOLUME_ID],
        "The number of living characters inside.",
        |game, args| {
            let living = inside(game, args)?
                .into_iter()
                .filter(|&index| game.world.characters[index].is_alive());
            Ok(Reply::Value(Value::Int(living.count() as i32)))
        },
    ),
    action("trigvolume_kill", &[VOLUME_ID], "Kill everyone inside.", |game, args| {
        for index in inside(game, args)? {
            game.world.kill(&game.document, index, Cause::Wounds);
        }
        Ok(())
    }),
    action("trigvolume_corpse", &[VOLUME_ID], "Remove the dead inside.", |game, args| {
        for index in inside(game, args)? {
            if !game.world.characters[index].is_alive() {
                game.world.delete_character(index);
            }
        }
        Ok(())
    }),
];

fn doors(game: &Game, args: Arguments) -> Outcome<Vec<usize>> {
    ids::doors(&game.document, args.int(0)?)
}

fn change(game: &mut Game, args: Arguments, change: fn(&mut DoorState)) -> Outcome {
    for door in doors(game, args)? {
        change(&mut game.world.doors[door]);
    }
    Ok(())
}

fn print_doors(game: &mut Game, reach: f32) -> Outcome {
    for door in 0..game.document.doors.len() {
        let position = game.document.doors[door].placement.translation;
        if position.distance(game.world.player().position) <= reach {
            game.print(format!("{} at {}", game.describer().door_summary(door), point(position)));
        }
    }
    Ok(())
}

fn named(game: &Game, args: Arguments) -> Outcome<usize> {
    let (name, names) = (args.text(0)?, game.document.volumes.iter().map(|volume| &volume.name));
    find(names.clone(), &name).ok_or_else(|| unknown_name("trigger volume", &name, names))
}

fn scripts(args: Arguments, index: usize) -> Outcome<std::ops::RangeInclusive<usize>> {
    let which = args.choice(index, SCRIPTS)?;
    Ok(if which > EXIT { ENTRY..=EXIT } else { which..=which })
}

fn inside(game: &Game, args: Arguments) -> Outcome<Vec<usize>> {
    let id = args.int(0)?;
    let volumes = || game.document.volumes.iter().filter(move |volume| volume.id == id);
    if volumes().next().is_none() {
        let known = game.document.volumes.iter().map(|volume| volume.id);
        return Err(ids::lacks("trigger volume", id, known));
    }
    let inside = game
        .world
        .present_characters()
        .filter(|(_, character)| volumes().any(|volume| game.world.is_inside(volume, character)));
    Ok(inside.map(|(index, _)| index).collect())
}
