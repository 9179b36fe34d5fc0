//! Commands for joints, tethers and ropes.

use std::ops::RangeInclusive;

use glam::{Quat, Vec3};

use super::{FIRST_NEW, LENGTH, PROP, Table, first_id, optional_within, within};
use crate::{
    game::{
        Game,
        table::{Arguments, Outcome, action, builder, parameters::*},
    },
    props::world::{Joint, rope::Rope},
};

/// In newtons per metre.
const STIFFNESS: RangeInclusive<f32> = 0.001..=1_000_000.0;
const LINKS: RangeInclusive<u32> = 1..=64;

const OTHER: Parameter = Kind::Object.named("OTHER");
const AXIS: Parameter = Kind::Vector.named("AX AY AZ");

pub const COMMANDS: Table = &[
    builder(
        "prop_weld",
        &[PROP, OTHER],
        "Fix a prop to another object, or to `world`.",
        |game, args| join(game, args, Joint::Weld),
    ),
    builder(
        "prop_slider",
        &[PROP, OTHER, AXIS, float("MIN").optional(), float("MAX").optional()],
        "Let it only slide along an axis, between two distances from where it is.",
        |game, args| {
            let axis = axis(args, 2)?;
            let limits = limits(args.rest(5), *LENGTH.end())?;
            join(game, args, Joint::Slider { axis, limits })
        },
    ),
    builder(
        "prop_hinge",
        &[PROP, OTHER, POINT, AXIS, float("MIN").optional(), float("MAX").optional()],
        "Let it only turn about an axis through a point, between two angles in degrees.",
        |game, args| {
            let (at, axis) = (args.vector(2)?, axis(args, 5)?);
            let limits = limits(args.rest(8), 180.0)?;
            join(game, args, Joint::Hinge { at, axis, limits })
        },
    ),
    action(
        "prop_motor",
        &[PROP, float("ANGLE"), float("SPEED").optional(), float("TORQUE").optional()],
        "Drive its hinge to an angle, and hold it there: at 45 degrees a second unless given, and with at most TORQUE newton metres. A torque of 0 lets it go.",
        |game, args| {
            let (prop, angle) = (game.prop(args, 0)?, args.float(1)?);
            let speed = optional_within(args, 2, "the speed", 0.1..=3600.0)?.unwrap_or(45.0);
            let torque = optional_within(args, 3, "the torque", 0.0..=4e6)?;
            game.prop_world().0.drive_hinge(prop, angle, speed, torque)
        },
    ),
    builder(
        "prop_socket",
        &[PROP, OTHER, POINT],
        "Let it turn freely about a point.",
        |game, args| {
            let at = args.vector(2)?;
            join(game, args, Joint::Socket { at, frame: Quat::IDENTITY, limits: None })
        },
    ),
    builder(
        "prop_tether",
        &[PROP, OTHER, POINT, float("LENGTH").optional(), float("STIFFNESS").optional()],
        "Tie its centre to a point; with a stiffness, in N/m, the tether is elastic.",
        |game, args| {
            let (to, length, stiffness) = tether(args.rest(2))?;
            join(game, args, Joint::Tether { to, length, stiffness })
        },
    ),
    builder("prop_free", &[PROP], "Undo all of its joints.", |game, args| {
        let prop = game.prop(args, 0)?;
        let undone = game.prop_world().0.unjoin(prop);
        if undone == 0 { Err("it has no joints".into()) } else { Ok(()) }
    }),
    builder(
        "prop_rope",
        &[
            FIRST_NEW,
            count("LINKS"),
            POINT,
            Kind::Any.named("ID|TX"),
            float("TY").optional(),
            float("TZ").optional(),
        ],
        "Hang a rope of new objects, numbered from FIRST, from a point to a prop or to a loose end.",
        rope,
    ),
    action(
        "prop_swing",
        &[POINT, float("LENGTH").optional(), float("STIFFNESS").optional()],
        "Hang the player on a tether. The direction keys pump, and jump lets go.",
        |game, args| {
            let (to, length, stiffness) = tether(args)?;
            let distance = to.distance(game.world.player().body.position);
            within("the distance to that point", distance, LENGTH)?;
            let (props, _, world) = game.prop_world();
            props.swing(world, to, length, stiffness);
            Ok(())
        },
    ),
];

fn axis(args: Arguments, index: usize) -> Outcome<Vec3> {
    Ok(args.vector(index)?.try_normalize().ok_or("the axis has no length; 0 1 0 is upright")?)
}

fn limits(args: Arguments, furthest: f32) -> Outcome<Option<[f32; 2]>> {
    let limit = |index| optional_within(args, index, "a limit", -furthest..=furthest);
    match (limit(0)?, limit(1)?) {
        (None, _) => Ok(None),
        (_, None) => Err("give both limits, or neither".into()),
        (Some(low), Some(high)) if low > high => {
            Err(format!("the limits are reversed: the lower one comes first, as in `{high} {low}`"))
        }
        (Some(low), Some(high)) if low > 0.0 || high < 0.0 => Err(format!(
            "the limits count from where the prop is now, so 0 must be from {low} to {high}"
        )),
        (Some(low), Some(high)) => Ok(Some([low, high])),
    }
}

fn tether(args: Arguments) -> Outcome<(Vec3, Option<f32>, Option<f32>)> {
    Ok((
        args.vector(0)?,
        optional_within(args, 3, "the length", LENGTH)?,
        optional_within(args, 4, "the stiffness", STIFFNESS)?,
    ))
}

fn join(game: &mut Game, args: Arguments, joint: Joint) -> Outcome {
    let (prop, name) = (game.prop(args, 0)?, args.value(1)?);
    let is_world = name.to_string().eq_ignore_ascii_case("world");
    let other = (!is_world).then(|| game.object_named(name)).transpose()?;
    let (props, level, world) = game.prop_world();
    props.follow_objects(level, world);
    match other.map_or(Some(props.ground), |index| props.anchor(index)) {
        None => Err(format!("object {name} is outside the world")),
        Some(other) if other == prop => Err("a prop cannot be joined to itself".into()),
        Some(other) => props.join(prop, other, joint),
    }
}

fn rope(game: &mut Game, args: Arguments) -> Outcome {
    let links = within("the number of links", args.count(1)?, LINKS)? as u16;
    let from = args.vector(2)?;
    let load = (!args.has(6)).then(|| game.prop(args, 5)).transpose()?;
    let to = match load {
        Some(load) => game.prop_world().0.knot(load, from),
        None => args.vector(5)?,
    };
    let rope = Rope { from, to, links, load };
    within("the length of a link", rope.link_length(), LENGTH)?;
    let links = game.build(rope.pieces(first_id(args, 0, links)?))?;
    let material = game.prop_world_near(from).0.link_material(rope);
    let props = game.make_props(&links, |_| material)?;
    game.prop_world().0.tie(rope, &props);
    Ok(())
}
