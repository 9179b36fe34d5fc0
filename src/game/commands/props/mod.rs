//! Commands that stage motion with real physics. Level scripts cannot call them.

use std::{fmt::Display, ops::RangeInclusive};

use glam::{Quat, Vec2, Vec3};

use super::Table;
use crate::{
    collide::Aabb,
    game::{
        Game,
        describe::point,
        table::{Arguments, Outcome, action, builder, parameters::*},
    },
    props::world::{Area, Effect, Joint, Material, Sheet, ragdoll::Ragdoll, rope::Rope},
};

/// Of a cloth's side, a link or a tether, in units.
const LENGTH: RangeInclusive<f32> = 0.5..=2000.0;
/// In newtons per metre.
const STIFFNESS: RangeInclusive<f32> = 0.001..=1_000_000.0;
const LINKS: RangeInclusive<u32> = 1..=64;
const CLOTH_LIMIT: usize = 8;
const AREA_LIMIT: usize = 64;
const USUAL_CELLS: u32 = 16;

const PROP: Parameter = Kind::Object.named("ID");
const OTHER: Parameter = Kind::Object.named("OTHER");
const FIRST_NEW: Parameter = Kind::NewId.named("FIRST");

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
        "Make its motion die away at this rate per second, as a stiff drawer's does.",
        |game, args| {
            let (prop, rate) =
                (game.prop(args, 0)?, within("the rate", args.float(1)?, 0.0..=1000.0)?);
            game.prop_world().0.damp(prop, rate);
            Ok(())
        },
    ),
    builder(
        "prop_weld",
        &[PROP, OTHER],
        "Fix a prop to another object, or to `world`.",
        |game, args| join(game, args, Joint::Weld),
    ),
    builder(
        "prop_slider",
        &[
            PROP,
            OTHER,
            Kind::Vector.named("AX AY AZ"),
            float("MIN").optional(),
            float("MAX").optional(),
        ],
        "Let it only slide along an axis, between two distances from where it is.",
        |game, args| {
            join(
                game,
                args,
                Joint::Slider {
                    axis: axis(args, 2)?,
                    limits: limits(args.rest(5), *LENGTH.end())?,
                },
            )
        },
    ),
    builder(
        "prop_hinge",
        &[
            PROP,
            OTHER,
            POINT,
            Kind::Vector.named("AX AY AZ"),
            float("MIN").optional(),
            float("MAX").optional(),
        ],
        "Let it only turn about an axis through a point, between two angles in degrees.",
        |game, args| {
            join(
                game,
                args,
                Joint::Hinge {
                    at: args.vector(2)?,
                    axis: axis(args, 5)?,
                    limits: limits(args.rest(8), 180.0)?,
                },
            )
        },
    ),
    builder(
        "prop_socket",
        &[PROP, OTHER, POINT],
        "Let it turn freely about a point.",
        |game, args| {
            join(
                game,
                args,
                Joint::Socket { at: args.vector(2)?, frame: Quat::IDENTITY, limits: None },
            )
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
        if game.prop_world().0.unjoin(prop) == 0 { Err("it has no joints".into()) } else { Ok(()) }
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
            within(
                "the distance to that point",
                to.distance(game.world.player().body.position),
                LENGTH,
            )?;
            let (props, _, world) = game.prop_world();
            props.swing(world, to, length, stiffness);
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
        &[PROP.optional()],
        "Put the player on a vehicle: jump brakes, and the action key gets off. With no id, end any ride.",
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
    builder(
        "prop_cloth",
        &[
            NEW_ID,
            POINT,
            float("WIDTH"),
            float("DEPTH"),
            count("CELLS").optional(),
            text("TEXTURE").optional(),
        ],
        "Spread a level cloth round a point, and let it fall.",
        cloth,
    ),
    builder(
        "prop_pin",
        &[integer("ID"), POINT],
        "Pin the point of a cloth that is nearest to this one.",
        |game, args| {
            let (id, near) = (args.script_id(0)?, args.vector(1)?);
            let pinned = game.props.as_mut().and_then(|props| props.pin_cloth(id, near));
            game.print(format!("pinned at {}", point(pinned.ok_or_else(|| no_cloth(id))?)));
            Ok(())
        },
    ),
    builder(
        "prop_freeze",
        &[integer("ID")],
        "Turn a cloth into a still object, as an export does.",
        |game, args| {
            let id = args.script_id(0)?;
            let still = game.cloths().into_iter().find(|cloth| cloth.id == id);
            game.build(vec![still.ok_or_else(|| no_cloth(id))?.with_free_id(&game.level)])?;
            game.prop_world().0.remove_cloth(id);
            Ok(())
        },
    ),
    builder(
        "prop_gravity",
        &[POINT, TARGET, Kind::Vector.named("AX AY AZ")],
        "Change gravity in the box between two corners; the usual is 0 -98.1 0 units per second squared.",
        |game, args| area(game, args, Effect::Gravity(args.vector(6)?)),
    ),
    builder(
        "prop_wind",
        &[POINT, TARGET, VELOCITY],
        "Blow through a box, in units per second.",
        |game, args| area(game, args, Effect::Wind(args.vector(6)?)),
    ),
    builder(
        "prop_magnet",
        &[POINT, TARGET, float("PULL"), float("RADIUS")],
        "Pull toward a box's middle: by PULL units per second squared at RADIUS, and by the inverse square beyond.",
        |game, args| {
            area(
                game,
                args,
                Effect::Magnet {
                    pull: args.float(6)?,
                    radius: within("the radius", args.float(7)?, LENGTH)?,
                },
            )
        },
    ),
    builder("prop_calm", &[], "Remove every box of gravity, wind or magnetism.", |game, _| {
        game.props.iter_mut().for_each(|props| props.areas.clear());
        Ok(())
    }),
];

fn within<T: PartialOrd + Display>(what: &str, value: T, range: RangeInclusive<T>) -> Outcome<T> {
    if range.contains(&value) {
        Ok(value)
    } else {
        Err(format!("{what} must be from {} to {}, not {value}", range.start(), range.end()))
    }
}

fn optional_within(
    args: Arguments,
    index: usize,
    what: &str,
    range: RangeInclusive<f32>,
) -> Outcome<Option<f32>> {
    args.optional(index, Arguments::float)?.map(|value| within(what, value, range)).transpose()
}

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

/// The first of `count` script ids.
fn first_id(args: Arguments, index: usize, count: u16) -> Outcome<u16> {
    within("the first id", args.script_id(index)?, 0..=u16::MAX - count - 1)
}

fn no_cloth(id: u16) -> String {
    format!("no cloth has the id {id}")
}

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
    let (links, from) =
        (within("the number of links", args.count(1)?, LINKS)? as u16, args.vector(2)?);
    let load = (!args.has(6)).then(|| game.prop(args, 5)).transpose()?;
    let to =
        load.map_or_else(|| args.vector(5), |load| Ok(game.prop_world().0.knot(load, from)))?;
    let rope = Rope { from, to, links, load };
    within("the length of a link", rope.link_length(), LENGTH)?;
    let links = game.build(rope.pieces(first_id(args, 0, links)?))?;
    let material = game.prop_world_near(from).0.link_material(rope);
    let props = game.make_props(&links, |_| material)?;
    game.prop_world().0.tie(rope, &props);
    Ok(())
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
    let (props, _, world) = game.prop_world();
    props.make_vehicle(world, prop, wheels);
    Ok(())
}

fn drive(game: &mut Game, args: Arguments) -> Outcome {
    if !args.has(0) {
        let was_riding = game.props.as_mut().is_some_and(|props| props.dismount(&mut game.world));
        return if was_riding { Ok(()) } else { Err("the player is riding nothing".into()) };
    }
    let prop = game.prop(args, 0)?;
    let (props, _, world) = game.prop_world();
    if !props.is_vehicle(prop) {
        return Err("it has no wheels; `prop_vehicle` gives it some".into());
    }
    props.board(world, prop);
    Ok(())
}

fn cloth(game: &mut Game, args: Arguments) -> Outcome {
    let (id, side) = (args.script_id(0)?, |index| within("a side", args.float(index)?, LENGTH));
    let cells = args.optional(6, Arguments::count)?.unwrap_or(USUAL_CELLS);
    let sheet = Sheet {
        centre: args.vector(1)?,
        size: Vec2::new(side(4)?, side(5)?),
        cells: within("the number of cells", cells, Sheet::CELLS)?,
        texture: args.optional(7, Arguments::text)?,
    };
    game.level.check_id_is_free(id)?;
    let props = game.prop_world_near(sheet.centre).0;
    within("the number of cloths", props.cloth_count() + 1, 1..=CLOTH_LIMIT)?;
    if props.has_cloth(id) {
        return Err(format!("a cloth has the id {id} already"));
    }
    props.spread_cloth(id, sheet);
    Ok(())
}

fn area(game: &mut Game, args: Arguments, effect: Effect) -> Outcome {
    let bounds = Aabb::between(args.vector(0)?, args.vector(3)?);
    if bounds.size().min_element() <= 0.0 {
        return Err("the two corners must differ in x, y and z".into());
    }
    let areas = &mut game.prop_world_near(bounds.centre()).0.areas;
    within("the number of boxes", areas.len() + 1, 1..=AREA_LIMIT)?;
    areas.push(Area { bounds, effect });
    Ok(())
}
