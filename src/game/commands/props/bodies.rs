//! Commands that make props: single ones, vehicles and ragdolls.

use super::{FIRST_NEW, PROP, Table, first_id, optional_within, within};
use crate::{
    game::{
        Game,
        commands::ids,
        table::{Arguments, Outcome, action, builder, parameters::*},
    },
    props::world::{Material, ragdoll::Ragdoll, vehicle::TOP_SPEED},
};

/// In units a second.
const USUAL_SPEED: f32 = 60.0;

pub const COMMANDS: Table = &[
    builder(
        "prop_rigid",
        &[PROP, float("MASS").optional(), float("FRICTION").optional(), float("BOUNCE").optional()],
        "Hand an object to real physics, as 20 kg with friction 0.6 and no bounce unless given.",
        rigid,
    ),
    action(
        "prop_spin",
        &[PROP, POINT],
        "Add to a prop's spin about each axis, in degrees per tick.",
        |game, args| {
            let (prop, spin) = (game.prop(args, 0)?, args.vector(1)?);
            within("the spin", spin.length(), 0.0..=180.0)?;
            game.prop_world().0.spin(prop, spin);
            Ok(())
        },
    ),
    builder(
        "prop_damp",
        &[PROP, float("RATE")],
        "Make its motion die away at this rate per second, as a stiff drawer's does. Its rope is calmed too.",
        |game, args| {
            let prop = game.prop(args, 0)?;
            let rate = within("the rate", args.float(1)?, 0.0..=1000.0)?;
            game.prop_world().0.damp(prop, rate);
            Ok(())
        },
    ),
    builder(
        "prop_vehicle",
        &[PROP, FIRST_NEW.optional()],
        "Put a prop on four wheels; with FIRST, they are shown as new objects.",
        vehicle,
    ),
    action(
        "prop_drive",
        &[PROP.optional(), Kind::Flag.named("FLAG").optional(), float("SPEED").optional()],
        "Send a vehicle to a flag, where it stops, at up to 60 units a second unless given. With no flag, put the player on it: jump brakes, and the action key gets off. With no id, end any ride.",
        drive,
    ),
    builder(
        "prop_ragdoll",
        &[FIRST_NEW, POINT, float("FACING").optional()],
        "Stand a ragdoll of 13 new objects, numbered from FIRST, on a point.",
        |game, args| {
            let doll =
                Ragdoll::new(args.vector(1)?, args.optional(4, Arguments::float)?.unwrap_or(0.0));
            let parts = game.build(doll.pieces(first_id(args, 0, doll.part_count())?))?;
            let props = game.make_props(&parts, |part| doll.material(part))?;
            game.prop_world().0.articulate(&doll, &props);
            Ok(())
        },
    ),
];

fn rigid(game: &mut Game, args: Arguments) -> Outcome {
    let (index, usual) = (game.object_named(args.value(0)?)?, Material::USUAL);
    let material = Material {
        mass: optional_within(args, 1, "the mass, in kg,", Material::MASS)?.unwrap_or(usual.mass),
        friction: optional_within(args, 2, "the friction", Material::FRICTION)?
            .unwrap_or(usual.friction),
        bounce: optional_within(args, 3, "the bounce", Material::BOUNCE)?.unwrap_or(usual.bounce),
    };
    game.make_props(&[index], |_| material).map(drop)
}

fn vehicle(game: &mut Game, args: Arguments) -> Outcome {
    let prop = game.prop(args, 0)?;
    if game.prop_world().0.is_vehicle(prop) {
        return Err("it has wheels already".into());
    }
    let mut wheels = Vec::new();
    if args.has(1) {
        let pieces = game.prop_world().0.wheel_pieces(prop, first_id(args, 1, 4)?);
        wheels = game.build(pieces)?;
    }
    let (props, level, world) = game.prop_world();
    props.make_vehicle(level, world, prop, wheels);
    Ok(())
}

fn drive(game: &mut Game, args: Arguments) -> Outcome {
    if !args.has(0) {
        let was_riding = match &mut game.props {
            Some(props) => props.dismount(&mut game.world),
            None => false,
        };
        return if was_riding { Ok(()) } else { Err("the player is riding nothing".into()) };
    }
    let prop = game.prop(args, 0)?;
    let flag = args.optional(1, Arguments::int)?.map(|id| ids::flag(game.level(), id));
    let flag = flag.transpose()?.map(|flag| flag.position);
    let speed =
        optional_within(args, 2, "the speed", 1.0..=TOP_SPEED as f32)?.unwrap_or(USUAL_SPEED);
    let (props, _, world) = game.prop_world();
    if !props.is_vehicle(prop) {
        return Err("it has no wheels; `prop_vehicle` gives it some".into());
    }
    match flag {
        Some(goal) => props.send(prop, goal, speed),
        None => props.board(world, prop),
    }
    Ok(())
}
